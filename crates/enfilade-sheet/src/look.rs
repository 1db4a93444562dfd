//! How a number is shown. Every type of file is reduced to this one description.

use std::sync::LazyLock;

use crate::general;
use crate::text::significant;

/// The text round a number's digits, and what was done to them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub before: String,
    pub after: String,
    pub digits: Digits,
    /// A true percentage, which shows 0.33 as 33%. Its sign is in `before` or `after`.
    pub percent: bool,
    /// How many times the number is divided by 1000.
    pub thousands: u8,
    /// The number counts days, and is shown as seconds.
    pub in_days: bool,
    /// A negative number gets no minus, other than one in `before` or `after`.
    pub unsigned: bool,
    /// Excel and LibreOffice show this format differently, though its meaning is clear.
    pub disputed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Digits {
    /// As many as it takes.
    #[default]
    General,
    /// Padded with zeros to `whole` and to `decimals[0]`, and rounded to `decimals[1]`.
    Fixed { whole: u8, decimals: [u8; 2], grouped: bool },
    /// The same number, as a fraction or with an exponent; or one too long to have all its digits.
    Recast,
    /// Only the text is shown, if there is any.
    None,
    /// It is not understood. This is its format, or the text that was saved for it.
    Unclear(String),
}

impl Look {
    pub fn plain() -> &'static Self {
        static PLAIN: Look = Look {
            before: String::new(),
            after: String::new(),
            digits: Digits::General,
            percent: false,
            thousands: 0,
            in_days: false,
            unsigned: false,
            disputed: false,
        };
        &PLAIN
    }

    /// The look of a format, or of a saved text, that is not understood.
    pub(crate) fn unclear(text: &str) -> Self {
        Self { digits: Digits::Unclear(text.into()), ..Self::default() }
    }

    /// This is asked of every cell, so it compares pointers first: comparing two empty texts is
    /// slow on some processors.
    pub fn is_plain(&self) -> bool {
        std::ptr::eq(self, Self::plain()) || self == Self::plain()
    }

    /// Shows the days that a duration stores as seconds.
    pub fn of_duration() -> &'static Self {
        static DURATION: LazyLock<Look> =
            LazyLock::new(|| Look { after: " s".into(), in_days: true, ..Look::default() });
        &DURATION
    }

    /// The text beside the digits, less signs and brackets: the `cm` of `0 "(cm)"`.
    pub fn unit(&self) -> Option<&str> {
        let is_filler =
            |c: char| c.is_whitespace() || "()+-−.".contains(c) || c == '%' && self.percent;
        let mut texts =
            [&self.after, &self.before].map(|it| it.trim_matches(is_filler)).into_iter();
        texts.find(|it| !it.is_empty()).filter(|_| self.digits != Digits::None)
    }

    /// Whether there are words on both sides of the digits, so that neither is all of the unit.
    pub fn is_surrounded(&self) -> bool {
        let is_filler = |c: char| c.is_whitespace() || "()+-−.".contains(c);
        [&self.before, &self.after].iter().all(|text| !text.chars().all(is_filler))
    }

    /// The sign that a number seems to have: `-`, `+`, or none.
    pub fn sign(&self, number: f64) -> Option<char> {
        let has = |sign: &[char]| {
            let before = self.before.trim();
            before.starts_with(sign) || before.ends_with(sign) || self.after.trim().ends_with(sign)
        };
        let in_brackets = self.before.contains('(') && self.after.contains(')');
        let is_negative = has(&['-', '−']) || number < 0.0 && (!self.unsigned || in_brackets);
        if is_negative { Some('-') } else { has(&['+']).then_some('+') }
    }

    /// The number that the digits stand for, before they are rounded.
    pub fn scaled(&self, number: f64) -> f64 {
        if self.in_days {
            // A duration keeps milliseconds.
            return (number * 86_400_000.0).round() / 1000.0;
        }
        let number = number / 1000f64.powi(self.thousands.into());
        if self.percent { number * 100.0 } else { number }
    }

    /// A number for a message: unrounded, with its unit.
    pub fn show(&self, number: f64) -> String {
        match self.unit() {
            _ if self.percent => format!("{}%", general(number * 100.0)),
            Some("%") => format!("{}%", general(self.scaled(number))),
            Some(unit) => format!("{} {unit}", general(self.scaled(number))),
            None => general(number),
        }
    }

    /// A number as a name or a text: `EN-007`. `None` if the exact text cannot be worked out.
    pub fn label(&self, number: f64) -> Option<String> {
        let size = self.scaled(number).abs();
        let digits = match self.digits {
            Digits::General => significant(size).to_string(),
            Digits::Fixed { whole, decimals, grouped } => fixed(size, whole, decimals, grouped),
            Digits::None => String::new(),
            Digits::Recast | Digits::Unclear(_) => return None,
        };
        let minus = if number < 0.0 && !self.unsigned { "-" } else { "" };
        let label = format!("{minus}{}{digits}{}", self.before, self.after);
        Some(label.trim().to_owned()).filter(|label| !label.is_empty())
    }

    /// This look, for a number so long that its last digits are lost. It can then be measured with,
    /// but gives no label.
    pub(crate) fn without_exact_digits(&self) -> Self {
        match self.digits {
            Digits::General | Digits::Fixed { .. } => {
                Self { digits: Digits::Recast, ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    /// Whether two looks give a number the same size and unit.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let is_clear = |it: &Self| !matches!(it.digits, Digits::Unclear(_) | Digits::None);
        // 33% and 0.33 are one number.
        self == other
            || is_clear(self)
                && is_clear(other)
                && (self.unit(), self.thousands) == (other.unit(), other.thousands)
    }
}

fn fixed(size: f64, whole: u8, [least, most]: [u8; 2], grouped: bool) -> String {
    let mut text = significant(size).to_string();
    if text.split_once('.').is_some_and(|(_, decimals)| decimals.len() > usize::from(most)) {
        // Spreadsheets round halves up, where `format!` rounds them to even.
        text = format!("{:.*}", usize::from(most), significant(size).next_up());
    }
    let (left, right) = text.split_once('.').unwrap_or((&text, ""));
    let left = format!("{:0>1$}", left.trim_start_matches('0'), usize::from(whole));
    let right = format!("{:0<1$}", right.trim_end_matches('0'), usize::from(least));
    let groups = left.as_bytes().rchunks(if grouped { 3 } else { usize::MAX }).rev();
    let left = Vec::from_iter(groups.map(String::from_utf8_lossy)).join(",");
    if right.is_empty() { left } else { format!("{left}.{right}") }
}
