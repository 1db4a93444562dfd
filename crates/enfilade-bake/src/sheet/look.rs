//! What a cell's formatting says about its value.

use super::general;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    /// Text that the number format shows beside the number: the `cm` of `0 "cm"`.
    pub suffix: Option<String>,
    /// A true percentage format, which shows 0.33 as 33%.
    pub percent: bool,
    /// The format opens with digits, so the letters in `0.00s` or `0 m/s` make no date.
    pub numeric: bool,
    /// The digits that `000` pads to.
    pub padded: usize,
    pub struck: bool,
}

impl Look {
    pub(crate) fn plain() -> &'static Self {
        static PLAIN: Look =
            Look { suffix: None, percent: false, numeric: false, padded: 0, struck: false };
        &PLAIN
    }

    /// Reads the part of a number format that positive numbers use.
    pub(crate) fn of_format(format: &str) -> Self {
        let mut look = Self::default();
        if format.bytes().all(|byte| byte == b'0') {
            look.padded = format.len();
        }
        let format = format.replace("General", "0").replace("GENERAL", "0");
        let (mut literal, mut saw_letter) = (String::new(), false);
        let mut symbols = format.chars().peekable();
        while let Some(symbol) = symbols.next() {
            match symbol {
                ';' => break,
                '"' => literal.extend(symbols.by_ref().take_while(|&c| c != '"')),
                '\\' => literal.extend(symbols.next()),
                '[' => saw_letter |= is_elapsed_time(symbols.by_ref().take_while(|&c| c != ']')),
                '_' | '*' => drop(symbols.next()),
                '0' | '#' | '?' => look.numeric |= !saw_letter,
                '%' => look.percent = true,
                'E' | 'e' if symbols.next_if(|c| "+-".contains(*c)).is_some() => {}
                '/' if symbols.peek().is_some_and(|c| "0123456789#?".contains(*c)) => {}
                '.' | ',' | '@' | '(' | ')' | '+' | '-' | '1'..='9' => {}
                symbol => {
                    saw_letter |= symbol.is_alphabetic() && symbol != 'x';
                    literal.push(symbol);
                }
            }
        }
        let literal = literal.trim_matches(|c: char| c.is_whitespace() || "()+-.".contains(c));
        // Under a condition or a division by 1000, the unit shown is not that of the saved number.
        // The whole format then stands as its unit, which is unknown and so refused.
        let is_scaled = format
            .split([';', '"'])
            .next()
            .is_some_and(|it| it.trim_end_matches([' ', '\\']).ends_with(','));
        let is_plain = !(is_scaled || ["[<", "[>", "[="].iter().any(|it| format.contains(it)));
        look.suffix = (look.numeric && !literal.is_empty())
            .then(|| if is_plain { literal } else { &format }.into());
        look
    }

    pub(crate) fn show(&self, number: f64) -> String {
        match &self.suffix {
            _ if self.percent => format!("{}%", general(number * 100.0)),
            Some(suffix) if suffix == "%" => format!("{}%", general(number)),
            Some(suffix) => format!("{} {suffix}", general(number)),
            None => format!("{:0>1$}", general(number), self.padded.min(64)),
        }
    }
}

/// `[h]` or `[mm]`, as opposed to a colour, a condition or a locale.
fn is_elapsed_time(bracketed: impl Iterator<Item = char>) -> bool {
    bracketed.filter(|c| !"hmsHMS".contains(*c)).count() == 0
}

#[cfg(test)]
mod tests {
    use super::Look;

    #[test]
    fn units_are_found_however_they_are_quoted() {
        for (format, suffix) in [
            ("0 \"cm\"", Some("cm")),
            ("0.00\\s", Some("s")),
            ("0 m/s", Some("m/s")),
            ("0 deg", Some("deg")),
            ("0\"%\"", Some("%")),
            ("General\" ms\"", Some("ms")),
            ("\"x\"0.0", Some("x")),
            ("[Red]#,##0.0_)\\ \"ft\";(0)", Some("ft")),
            ("0.0,\"m\"", Some("0.0,\"m\"")),
            ("[>9]0\"km\";0\"m\"", Some("[>9]0\"km\";0\"m\"")),
            ("0.00E+00", None),
            ("# ?/?", None),
            ("General", None),
            ("@", None),
        ] {
            assert_eq!(Look::of_format(format).suffix.as_deref(), suffix, "{format}");
        }
    }

    #[test]
    fn a_quoted_percent_sign_is_no_percentage_format() {
        assert!(Look::of_format("0.0%").percent);
        assert!(!Look::of_format("0\"%\"").percent);
    }

    #[test]
    fn dates_and_times_are_not_numeric() {
        for format in ["d-mmm", "mm:ss.0", "[h]:mm", "[ss].00", "[$-409]d/m/yy"] {
            assert!(!Look::of_format(format).numeric, "{format}");
        }
    }
}
