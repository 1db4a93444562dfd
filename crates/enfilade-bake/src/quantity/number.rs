//! Numbers typed as text: decimal commas, grouped thousands, and a unit after them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// How a sheet's `1,250` and `1.250` are to be read. No other number depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A point is decimal, and a comma could be either.
    Workbook,
    DecimalPoint,
    DecimalComma,
    /// Both could be either.
    Mixed,
}

impl Notation {
    /// Goes by the numbers in a CSV file that can be read only one way.
    pub fn of_csv<'a>(cells: impl Iterator<Item = &'a str>, separator: u8) -> Self {
        match decimal_marks(cells) {
            (true, false) => Self::DecimalPoint,
            (false, true) => Self::DecimalComma,
            (false, false) if separator != b';' => Self::Workbook,
            _ => Self::Mixed,
        }
    }

    /// Goes by the numbers that a workbook keeps as text. Several people may have typed those, so
    /// a decimal comma puts the points in doubt, and settles nothing.
    pub(crate) fn of_workbook<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let (_, commas) = decimal_marks(cells);
        if commas { Self::Mixed } else { Self::Workbook }
    }
}

/// Whether any number surely has a decimal point, and whether any surely has a decimal comma.
fn decimal_marks<'a>(cells: impl Iterator<Item = &'a str>) -> (bool, bool) {
    let (mut points, mut commas) = (false, false);
    for cell in cells {
        let has_unseen_mark = !points && cell.contains('.') || !commas && cell.contains(',');
        let (digits, rest) = split(cell);
        let is_number =
            has_unseen_mark && !rest.trim().contains(|c: char| c.is_numeric() || c == ' ');
        match is_number.then(|| decimal_mark(digits, Notation::Mixed)) {
            Some(Ok(Some('.'))) => points = true,
            Some(Ok(Some(','))) => commas = true,
            _ => {}
        }
    }
    (points, commas)
}

#[derive(Clone, Debug, PartialEq)]
pub enum NotRead {
    NoNumber,
    /// It is this number, or a thousand times it.
    Ambiguous(f64),
}

/// The number that a text starts with, and what follows it.
pub fn parse(text: &str, notation: Notation) -> Result<(f64, Cow<'_, str>), NotRead> {
    if !text.is_ascii() {
        let text = narrow(text);
        return parse_narrow(&text, notation)
            .map(|(number, rest)| (number, rest.to_owned().into()));
    }
    parse_narrow(text, notation).map(|(number, rest)| (number, rest.into()))
}

/// Full-width forms and odd spaces become ASCII. Full NFKC would also make 22 of `2²`.
fn narrow(text: &str) -> String {
    let narrowed = text.chars().map(|letter| match letter {
        '−' => '-',
        '’' => '\'',
        '！'..='～' => letter.nfkc().next().unwrap_or(letter),
        letter if letter.is_whitespace() => ' ',
        letter => letter,
    });
    narrowed.collect()
}

fn parse_narrow(text: &str, notation: Notation) -> Result<(f64, &str), NotRead> {
    if let Some(factor) = text.strip_prefix(['x', '×']) {
        let factor = factor.trim_start();
        let bare = parse_digits(factor, notation).ok().filter(|(_, rest)| rest.is_empty());
        return bare.map(|(number, _)| (number, "x")).ok_or(NotRead::NoNumber);
    }
    parse_digits(text, notation)
}

fn parse_digits(text: &str, notation: Notation) -> Result<(f64, &str), NotRead> {
    let (decimal, rest) = decimal(text, notation)?;
    Ok((decimal.parse().map_err(|_| NotRead::NoNumber)?, rest.trim()))
}

/// The number that a text starts with, with every digit, as Rust would write it.
pub(crate) fn decimal_in(text: &str, notation: Notation) -> Option<String> {
    let text = narrow(text);
    decimal(text.trim_start_matches(['x', '×', ' ']), notation)
        .ok()
        .map(|(digits, _)| digits.into())
}

fn decimal(text: &str, notation: Notation) -> Result<(Cow<'_, str>, &str), NotRead> {
    let (digits, rest) = split(text);
    let (exponent, rest) = rest.split_at(exponent_length(rest));
    let mark = decimal_mark(digits, notation)?;
    let has_groups = digits.contains([',', ' ', '\'']) || mark.is_none() && digits.contains('.');
    if !has_groups {
        return Ok((text[..digits.len() + exponent.len()].into(), rest));
    }
    let kept = digits.chars().filter_map(|letter| match letter {
        _ if Some(letter) == mark => Some('.'),
        '.' | ',' | ' ' | '\'' => None,
        _ => Some(letter),
    });
    Ok((kept.chain(exponent.chars()).collect(), rest))
}

/// `700` of `$700`, and `-5` of `-$5`, where the field's unit is that sign.
pub fn without_currency<'a>(text: &'a str, unit: &str) -> Cow<'a, str> {
    let is_sign = unit.ends_with(|last: char| !last.is_alphanumeric());
    let (minus, rest) = text.split_at(if text.starts_with('-') { 1 } else { 0 });
    match rest.strip_prefix(unit).filter(|_| is_sign) {
        Some(digits) => format!("{minus}{}", digits.trim_start()).into(),
        None => text.into(),
    }
}

/// A number to the 15 digits that a spreadsheet shows, without the noise of arithmetic.
pub fn as_decimal(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// The sign, digits and separators that a text starts with, and the rest.
fn split(text: &str) -> (&str, &str) {
    let sign = usize::from(text.starts_with(['+', '-']));
    let end = text[sign..].find(|c| !matches!(c, '0'..='9' | '.' | ',' | ' ' | '\''));
    let run = &text[..end.map_or(text.len(), |end| sign + end)];
    text.split_at(run.trim_end_matches([' ', '\'', ',']).len())
}

fn exponent_length(text: &str) -> usize {
    let Some(signed) = text.strip_prefix(['e', 'E']) else { return 0 };
    let digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    match digits.bytes().take_while(u8::is_ascii_digit).count() {
        0 => 0,
        count => text.len() - digits.len() + count,
    }
}

/// Which separator marks the decimals, if any does. All others must group thousands.
fn decimal_mark(digits: &str, notation: Notation) -> Result<Option<char>, NotRead> {
    let digits = digits.trim_start_matches(['+', '-']);
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = |text: &str| {
        let Some(separator) = text.chars().find(|c| !c.is_ascii_digit()) else { return false };
        let mut groups = text.split(separator);
        let first = groups.next().unwrap_or_default();
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups.all(|group| group.len() == 3 && is_digits(group))
    };
    let decimal = digits.rfind(['.', ',']).and_then(|at| {
        let (whole, mark, fraction) =
            (&digits[..at], digits.as_bytes()[at] as char, &digits[at + 1..]);
        let whole_fits = is_digits(whole) || is_grouped(whole) && !whole.contains(mark);
        (whole_fits && is_digits(fraction)).then_some(mark)
    });
    match (decimal, is_grouped(digits), notation) {
        (Some(mark), false, _) => Ok(Some(mark)),
        (None, true, _) => Ok(None),
        (None, false, _) => is_digits(digits).then_some(None).ok_or(NotRead::NoNumber),
        (Some('.'), true, Notation::Workbook | Notation::DecimalPoint) => Ok(Some('.')),
        (Some(','), true, Notation::DecimalComma) => Ok(Some(',')),
        (Some(_), true, Notation::DecimalPoint | Notation::DecimalComma) => Ok(None),
        (Some(_), true, _) => {
            Err(NotRead::Ambiguous(digits.replace(',', ".").parse().unwrap_or(0.0)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Notation::*;
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (text, number, rest) in [
            ("20", 20.0, ""),
            ("2E1", 20.0, ""),
            ("２０ｍ", 20.0, "m"),
            ("+.5x", 0.5, "x"),
            ("×0,5", 0.5, "x"),
            ("−3", -3.0, ""),
            ("0,075", 0.075, ""),
            ("12,5\u{a0}%", 12.5, "%"),
            ("1.250", 1.25, ""),
            ("1,250.5", 1250.5, ""),
            ("1.250,5", 1250.5, ""),
            ("1,250,000", 1_250_000.0, ""),
            ("1\u{202f}250 cm", 1250.0, "cm"),
            ("1'250", 1250.0, ""),
            ("7,5e-2", 0.075, ""),
            ("10/s", 10.0, "/s"),
            ("2²", 2.0, "²"),
        ] {
            assert_eq!(parse(text, Workbook), Ok((number, rest.into())), "{text}");
        }
    }

    #[test]
    fn what_is_not_a_number_is_not_guessed_at() {
        for text in ["about 20", "NaN", "inf", "n/a", "-", ".", "1 2", "1.2.3", "1,2,3", "x", "e5"]
        {
            assert_eq!(parse(text, Workbook), Err(NotRead::NoNumber), "{text}");
        }
    }

    #[test]
    fn three_digits_after_a_separator_depend_on_the_notation() {
        let read = |text, notation| parse(text, notation).map(|(number, _)| number);
        assert_eq!(read("1,250", Workbook), Err(NotRead::Ambiguous(1.25)));
        assert_eq!(read("1.250", Mixed), Err(NotRead::Ambiguous(1.25)));
        assert_eq!(read("1,250", DecimalPoint), Ok(1250.0));
        assert_eq!(read("1,250", DecimalComma), Ok(1.25));
        assert_eq!(read("1.250", DecimalComma), Ok(1250.0));
    }

    #[test]
    fn a_csv_files_other_numbers_settle_its_notation() {
        let of = |cells: &[&str]| Notation::of_csv(cells.iter().copied(), b',');
        assert_eq!(of(&["1,250", "0.5 s"]), DecimalPoint);
        assert_eq!(of(&["1.250", "0,5", "v1.2", "3. try this"]), DecimalComma);
        assert_eq!(of(&["0.5", "0,5"]), Mixed);
        assert_eq!(of(&["1,250", "9"]), Workbook);
    }
}
