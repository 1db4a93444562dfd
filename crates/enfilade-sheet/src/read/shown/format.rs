//! A number format: its sections, and which of them shows a number.

use super::condition::Condition;
use super::section::{Section, sections};
use crate::Look;

#[derive(Debug)]
pub(in crate::read) struct NumberFormat {
    /// The first section whose condition holds shows the number. The last is an unclear one with no
    /// condition, so one always does.
    numbers: Vec<Section>,
    /// The section for cells that hold text.
    text: Option<Look>,
}

impl NumberFormat {
    pub(in crate::read) fn new(code: &str) -> Self {
        let mut numbers = sections(code);
        let has_text = numbers.len() == 4 || numbers.last().is_some_and(|it| it.is_for_text);
        let text = numbers.pop_if(|_| has_text).map(|section| section.look);

        let is_conditional = numbers.iter().any(|section| section.condition.is_some());
        let zero = |operator| Condition::new(operator, "0");
        match &mut numbers[..] {
            [] => numbers.push(Section::of(Look::default())),
            [_] => {}
            [first, second] if !is_conditional => {
                (first.condition, second.look.unsigned) = (zero(">="), true);
            }
            [first, second, _] if !is_conditional => {
                (first.condition, second.condition) = (zero(">"), zero("<"));
                second.look.unsigned = true;
            }
            [first, _] if first.condition.is_some() => {}
            [first, second, _] if first.condition.is_some() => {
                second.condition = second.condition.or(zero("<"));
            }
            _ => numbers.clear(),
        }
        // Excel and LibreOffice differ on when a conditional section gets a minus of its own.
        for (at, section) in numbers.iter_mut().enumerate().filter(|_| is_conditional) {
            section.look.unsigned = at > 0 || !section.condition.is_some_and(|it| it.holds(0.0));
        }
        numbers.push(Section::of(Look::unclear(code)));
        Self { numbers, text }
    }

    /// The index of the section that shows a number.
    pub(in crate::read) fn section_of(&self, number: f64) -> usize {
        let applies = |it: &Section| it.condition.is_none_or(|it| it.holds(number));
        self.numbers.iter().position(applies).unwrap_or(self.numbers.len() - 1)
    }

    pub(in crate::read) fn look(&self, section: usize) -> &Look {
        &self.numbers[section].look
    }

    pub(in crate::read) fn is_date(&self, section: usize) -> bool {
        self.numbers[section].is_date
    }

    /// Whether a section shows a time with no day.
    pub(in crate::read) fn is_time(&self, section: usize) -> bool {
        let own = &self.numbers[section];
        own.is_date && (own.has_hours || own.has_seconds || own.is_elapsed) && !own.has_day
    }

    /// Whether a time of so many days is shown down to its seconds, with nothing wrapped round.
    pub(in crate::read) fn is_duration(&self, days: f64) -> bool {
        let own = &self.numbers[self.section_of(days)];
        let wraps_at = match own {
            Section { is_elapsed: true, .. } => f64::INFINITY,
            Section { has_hours: true, .. } => 86_400.0,
            _ => 3600.0,
        };
        // Spreadsheets differ on `[ss].0`.
        own.has_minutes && own.has_seconds && !own.has_half_day && days * 86_400.0 + 1e-4 < wraps_at
    }

    pub(in crate::read) fn text(&self) -> Option<&Look> {
        self.text.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Digits;

    fn look(code: &str, number: f64) -> Look {
        let format = NumberFormat::new(code);
        format.look(format.section_of(number)).clone()
    }

    #[test]
    fn units_are_found_however_they_are_quoted() {
        for (code, unit) in [
            ("0 \"cm\"", Some("cm")),
            ("0.00\\s", Some("s")),
            ("0 m/s", Some("m/s")),
            ("0 deg", Some("deg")),
            ("0\"%\"", Some("%")),
            ("General\" ms\"", Some("ms")),
            ("\"x\"0.0", Some("x")),
            ("[Red]#,##0.0_)\\ \"ft\";(0)", Some("ft")),
            ("#,##0[$ms-409]", Some("ms")),
            ("[>9]0\"km\";0\"m\"", Some("m")),
            ("0\" a;b\"", Some("a;b")),
            ("0.0%", None),
            ("0.00E+00", None),
            ("# ?/?", None),
            ("General", None),
            ("@", None),
        ] {
            assert_eq!(look(code, 5.0).unit(), unit, "{code}");
        }
    }

    #[test]
    fn a_label_is_what_is_shown() {
        for (code, number, label) in [
            ("\"EN-\"000", 7.0, "EN-007"),
            ("0.00", 1.1, "1.10"),
            ("0.0#", 2.0, "2.0"),
            ("#,##0", 1234566.5, "1,234,567"),
            ("0%", 0.33, "33%"),
            ("0.0,\" s\"", 1500.0, "1.5 s"),
            ("0;(0)", -3.0, "(3)"),
            ("[=1]\"army\";\"raiders\"", 2.0, "raiders"),
            ("General", -0.5, "-0.5"),
        ] {
            assert_eq!(look(code, number).label(number).as_deref(), Some(label), "{code}");
        }
    }

    #[test]
    fn what_is_not_understood_says_so() {
        for code in ["0\"00\"", "0\"m\"00", "[DBNum1]0", "[<0]0;[>9]0", "0;[>9]0", "0%%", "0 \"m"] {
            assert_eq!(look(code, 5.0).digits, Digits::Unclear(code.into()));
        }
    }

    #[test]
    fn dates_and_times_are_not_numbers() {
        for code in ["d-mmm", "mm:ss.0", "[h]:mm", "[ss].00", "[$-409]d/m/yy"] {
            assert!(NumberFormat::new(code).is_date(0), "{code}");
        }
    }
}
