//! One section of a number format, from its symbols. Any that is not known makes it unclear.

use super::condition::Condition;
use crate::{Digits, Look};

#[derive(Debug, Default)]
pub(super) struct Section {
    pub condition: Option<Condition>,
    pub look: Look,
    pub is_date: bool,
    /// It has days or years.
    pub has_day: bool,
    pub has_hours: bool,
    /// Or months, where it has no other part of a time.
    pub has_minutes: bool,
    pub has_seconds: bool,
    /// Its first part is in brackets, and does not wrap round.
    pub is_elapsed: bool,
    /// It has the `A` of `AM/PM`.
    pub has_half_day: bool,
    pub is_for_text: bool,
}

impl Section {
    fn add_time_letter(&mut self, letter: char) {
        match letter.to_ascii_lowercase() {
            'h' => self.has_hours = true,
            'm' => self.has_minutes = true,
            's' => self.has_seconds = true,
            'a' => self.has_half_day = true,
            _ => {}
        }
    }

    pub(super) fn of(look: Look) -> Self {
        Self { look, ..Self::default() }
    }
}

/// Whether text that a format puts beside a value changes its meaning, as a unit does and a bullet
/// does not.
pub(in crate::read) fn is_meaningful(text: &str) -> bool {
    text.contains(|c: char| c.is_alphanumeric() || "%°×'\"′″".contains(c))
}

pub(super) fn sections(code: &str) -> Vec<Section> {
    let (mut all, mut parser) = (Vec::new(), SectionParser::default());
    let mut rest = code;
    while let Some(symbol) = rest.chars().next() {
        if symbol == ';' {
            all.push(std::mem::take(&mut parser).finish(code));
        }
        rest = parser.take(symbol, rest).unwrap_or_else(|| {
            parser.is_unclear = true;
            ""
        });
    }
    all.push(if code.is_empty() { Section::default() } else { parser.finish(code) });
    all
}

#[derive(Default)]
struct SectionParser {
    section: Section,
    /// The placeholders and what joins them: `#,##0.0,`.
    pattern: String,
    is_unclear: bool,
    has_currency: bool,
}

impl SectionParser {
    /// Consumes one token from the start of `code` and gives the rest, or `None` if the token is
    /// unfinished.
    fn take<'a>(&mut self, symbol: char, code: &'a str) -> Option<&'a str> {
        let mut rest = &code[symbol.len_utf8()..];
        let next = rest.chars().next();
        let follows_digits = !self.pattern.is_empty() && self.section.look.after.is_empty();
        match symbol {
            ';' => {}
            '"' => return rest.split_once('"').map(|(text, rest)| self.literal(text, rest)),
            '[' => return rest.split_once(']').map(|(inside, rest)| self.bracketed(inside, rest)),
            '\\' | '_' | '*' => {
                let (letter, rest) = rest.split_at(next?.len_utf8());
                // `_` leaves a gap as wide as the letter, and `*` fills the cell with it.
                let is_gap = symbol == '_' || symbol == '*' && !is_meaningful(letter);
                return Some(self.literal(if is_gap { " " } else { letter }, rest));
            }
            'G' | 'g' if code.get(..7).is_some_and(|it| it.eq_ignore_ascii_case("general")) => {
                self.placeholder('G');
                rest = &code[7..];
            }
            '@' => {
                self.section.is_for_text = true;
                self.placeholder('G');
            }
            '0' | '#' | '?' => self.placeholder(symbol),
            '.' if follows_digits || next.is_some_and(|it| "0#?".contains(it)) => {
                self.placeholder(symbol);
            }
            ',' if follows_digits => self.placeholder(symbol),
            // The two spreadsheets disagree on whether such a comma divides.
            ',' if !self.pattern.is_empty() => self.is_unclear = true,
            'E' | 'e' if follows_digits && matches!(next, Some('+' | '-')) => {
                self.placeholder('E');
                rest = &rest[1..];
            }
            '/' if follows_digits
                && next.is_some_and(|it| "#?".contains(it) || it.is_ascii_digit()) =>
            {
                self.placeholder(symbol);
            }
            '1'..='9' if follows_digits && self.pattern.contains('/') => self.placeholder('?'),
            '%' => {
                self.is_unclear |= std::mem::replace(&mut self.section.look.percent, true);
                self.literal("%", rest);
            }
            _ => {
                // After digits, the letters of `0.00s` or `0 m/s` are meant as a unit, but
                // LibreOffice drops a format that has more of a date than the `s`.
                let is_lone_s = symbol == 's' && self.section.look.after.trim().is_empty();
                let has_digits = !self.pattern.is_empty();
                self.section.is_date |= !has_digits && is_date_letter(symbol);
                self.section.add_time_letter(symbol);
                self.section.has_day |= "dDyY".contains(symbol);
                self.section.look.disputed |= has_digits && is_date_letter(symbol) && !is_lone_s;
                self.literal(&code[..symbol.len_utf8()], rest);
            }
        }
        Some(rest)
    }

    fn literal<'a>(&mut self, text: &str, rest: &'a str) -> &'a str {
        let look = &mut self.section.look;
        if self.pattern.is_empty() { &mut look.before } else { &mut look.after }.push_str(text);
        rest
    }

    /// Adds a symbol to the digits. Text between two of them makes the format unclear, unless it is
    /// a space, as in the fraction `# ?/?`.
    fn placeholder(&mut self, symbol: char) {
        let between = std::mem::take(&mut self.section.look.after);
        self.is_unclear |= !between.trim().is_empty();
        self.pattern.extend((!between.is_empty()).then_some(' '));
        self.pattern.push(symbol);
    }

    fn bracketed<'a>(&mut self, inside: &str, rest: &'a str) -> &'a str {
        const COLOURS: &str = "black blue cyan green magenta red white yellow color";
        let lower = inside.to_lowercase();
        let bound = inside.trim_start_matches(['<', '=', '>']);
        if let Some(currency) = inside.strip_prefix('$') {
            self.has_currency |= !currency.starts_with('-');
            // What follows the dash is a locale.
            self.literal(currency.split('-').next().unwrap_or_default(), rest);
        } else if bound.len() < inside.len() {
            self.section.condition = Condition::new(&inside[..inside.len() - bound.len()], bound);
            self.is_unclear |= self.section.condition.is_none();
        } else if lower.chars().all(|c| "hms".contains(c)) {
            (self.section.is_date, self.section.is_elapsed) = (true, true);
            lower.chars().for_each(|letter| self.section.add_time_letter(letter));
        } else {
            let word = lower.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
            self.is_unclear |= !COLOURS.split(' ').any(|colour| colour == word);
        }
        rest
    }

    fn finish(mut self, code: &str) -> Section {
        let look = &mut self.section.look;
        let pattern = self.pattern.trim_end_matches(',');
        look.thousands = (self.pattern.len() - pattern.len()).min(100) as u8;
        let adds_digits =
            look.before.trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '.')
                && !look.before.contains(char::is_alphabetic)
                || look.after.trim_start_matches([' ', '.', ',']).starts_with(char::is_numeric);
        let is_unclear = self.is_unclear
            || self.section.is_date
            || !pattern.is_empty() && adds_digits
            || look.thousands > 0 && look.percent;
        let digits = digits(pattern).filter(|digits| {
            !is_unclear && (look.thousands == 0 || matches!(digits, Digits::Fixed { .. }))
        });
        look.digits = digits.unwrap_or_else(|| Digits::Unclear(code.into()));
        // LibreOffice has no currencies in fractions or exponents.
        look.disputed |= self.has_currency && look.digits == Digits::Recast;
        self.section
    }
}

fn is_date_letter(symbol: char) -> bool {
    "abdeghmsy".contains(symbol.to_ascii_lowercase())
}

fn digits(pattern: &str) -> Option<Digits> {
    let is_run =
        |text: &str, others: &str| text.chars().all(|c| "0#?".contains(c) || others.contains(c));
    let count = |text: &str, of: &[char]| text.matches(of).count().min(64) as u8;
    if let Some((top, bottom)) = pattern.split_once('/') {
        let (whole, top) = top.split_once(' ').unwrap_or(("", top));
        return (is_run(whole, ",") && is_run(top, "") && is_run(bottom, ""))
            .then_some(Digits::Recast);
    }
    let (mantissa, exponent) = pattern.split_once('E').unzip();
    let mantissa = mantissa.unwrap_or(pattern);
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    match (pattern, exponent) {
        ("", _) => Some(Digits::None),
        ("G", _) => Some(Digits::General),
        // `# ##0` groups thousands with spaces.
        _ if !is_run(whole, ", ") || !is_run(decimals, "") => None,
        _ if whole.contains(' ') => {
            whole.split(' ').skip(1).all(|group| group.len() == 3).then_some(Digits::Recast)
        }
        (_, Some(exponent)) => {
            (is_run(exponent, "") && !exponent.is_empty()).then_some(Digits::Recast)
        }
        (_, None) => Some(Digits::Fixed {
            whole: count(whole, &['0']),
            decimals: [count(decimals, &['0']), count(decimals, &['0', '#', '?'])],
            grouped: whole.contains(','),
        }),
    }
}
