//! A look from the text that was saved beside a number, in whatever language it was made.

use crate::{Digits, Look};

/// Finds the scale at which the digits in `text` are the stored `number`. `is_divided` says that
/// the cell's format has a section which divides by thousands.
pub(in crate::read) fn look_of_text(
    text: &str,
    number: f64,
    percent: bool,
    is_divided: bool,
) -> Look {
    let Some(first) = text.find(|c: char| c.is_ascii_digit()) else {
        // `#` shows nothing of a number that it rounds to 0, but the unit is still there.
        return Look {
            before: text.into(),
            digits: Digits::None,
            unsigned: true,
            ..Look::default()
        };
    };
    let is_decimal_mark = |before: &&str| !before.ends_with(char::is_alphabetic);
    let before =
        text[..first].strip_suffix(['.', ',']).filter(is_decimal_mark).unwrap_or(&text[..first]);
    let (digits, after) = text[before.len()..].split_at(digits_length(&text[before.len()..]));
    let mut look =
        Look { before: before.into(), after: after.into(), unsigned: true, ..Look::default() };

    // `1.500` is one and a half, or in German fifteen hundred: the stored number says which.
    let readings = ['.', ','].map(|mark| ShownNumber::of(digits, mark));
    // Each is whether it is a percentage, and how many times it is divided by 1000.
    let mut scales = [(true, 0), (false, 0), (false, 1), (false, 2), (false, 3)];
    if is_divided && digits.contains(|c| matches!(c, '1'..='9')) {
        scales[1..].rotate_left(1);
    }
    let has_stray_point = before.trim_start_matches('-').starts_with('.');
    let has_sign = text.contains('%');
    let mut scales =
        scales.into_iter().filter(|&(is_percent, _)| !is_percent || percent && has_sign);
    let fit = scales.find_map(|scale| {
        (look.percent, look.thousands) = scale;
        let size = look.scaled(number).abs();
        readings.iter().flatten().find(|it| (it.size - size).abs() <= it.step / 2.0 + size * 1e-14)
    });
    let hides_scale =
        is_divided && number != 0.0 && fit.is_some_and(|it| it.size == 0.0) && look.thousands == 0;
    let is_clear =
        !hides_scale && !has_stray_point && !after.contains(|c: char| c.is_ascii_digit());
    match fit.filter(|_| is_clear) {
        Some(reading) => Look { digits: reading.digits.clone(), ..look },
        None => Look { digits: Digits::Unclear(text.into()), percent, thousands: 0, ..look },
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ".,'’".contains(letter)
}

/// How much of a text is one number: `1 234,5`, `7.5E-02`, `60 1/2`.
fn digits_length(text: &str) -> usize {
    let mut length = 0;
    for (at, letter) in text.char_indices() {
        let gap = &text[length..at];
        let joins = matches!(gap, "/" | "E+" | "E-" | "e+" | "e-") || gap.chars().all(is_separator);
        match letter {
            '0'..='9' if joins => length = at + 1,
            _ if gap.len() > 8 => break,
            _ => {}
        }
    }
    length
}

/// What some digits mean, given one choice of decimal mark.
struct ShownNumber {
    size: f64,
    /// What the last digit is worth.
    step: f64,
    digits: Digits,
}

impl ShownNumber {
    fn of(text: &str, decimal_mark: char) -> Option<Self> {
        if let Some((top, bottom)) = text.split_once('/') {
            let (whole, top) = top.rsplit_once(' ').unwrap_or(("0", top));
            let [top, bottom] = [top, bottom].map(|it| it.parse::<f64>().ok());
            let size = Self::of(whole.trim_end(), decimal_mark)?.size + top? / bottom?;
            return Some(Self { size, step: bottom?.recip(), digits: Digits::Recast });
        }
        if let Some((mantissa, exponent)) = text.split_once(['E', 'e']) {
            let (Self { size, step, .. }, power) =
                (Self::of(mantissa, decimal_mark)?, 10f64.powi(exponent.parse().ok()?));
            return Some(Self { size: size * power, step: step * power, digits: Digits::Recast });
        }
        let (whole, decimals) = text.split_once(decimal_mark).unwrap_or((text, ""));
        let groups = Vec::from_iter(whole.split(is_separator));
        let size = format!("0{}.{decimals}", groups.concat()).parse().ok()?;
        let count = |text: &str| text.len().min(64) as u8;
        let digits = Digits::Fixed {
            whole: if whole.starts_with('0') { count(&groups.concat()) } else { 0 },
            decimals: [count(decimals); 2],
            grouped: groups.len() > 1,
        };
        let step = 0.1f64.powi(count(decimals).into());
        let has_leading_digit = whole.starts_with(|c| matches!(c, '1'..='9'));
        let is_grouped_well = groups[1..].iter().all(|group| group.len() == 3 && has_leading_digit);
        is_grouped_well.then_some(Self { size, step, digits })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_number_settles_what_the_text_means() {
        for (text, number, is_divided, shown) in [
            ("500ms", 500.0, false, "500 ms"),
            ("ms 500", 500.0, false, "500 ms"),
            ("0,50 s", 500.0, false, "0.5 s"),
            ("1.500 s", 1500.0, false, "1500 s"),
            ("1.500 s", 1500.0, true, "1.5 s"),
            ("1\u{202f}234,6 m", 1234.56, false, "1234.56 m"),
            ("60  1/2 ft", 60.5, false, "60.5 ft"),
            ("7.5E-02 s", 0.075, false, "0.075 s"),
            (".3 s", 0.33, false, "0.33 s"),
        ] {
            assert_eq!(look_of_text(text, number, false, is_divided).show(number), shown, "{text}");
        }
    }

    #[test]
    fn a_text_with_another_number_is_unclear() {
        for text in ["500", "0m05", "5 of 9", "1-2"] {
            assert_eq!(look_of_text(text, 5.0, false, false).digits, Digits::Unclear(text.into()));
        }
    }
}
