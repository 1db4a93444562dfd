//! A cell under a numeric field: which unit its number is in, and what that makes it.

use enfilade_runtime::tables::{Field, Kind};
use enfilade_sheet::{Cell, Content};

use super::CellReader;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::quantity::Unit;
use crate::quantity::number::{self, NotRead};
use crate::schema::range_help;

/// A number in its field's unit.
pub struct Measure {
    pub number: f64,
    /// In the cell's own unit.
    pub typed: f64,
    /// Neither the cell nor its header gave a unit.
    pub bare: bool,
}

impl CellReader<'_> {
    pub fn measure(&self, cell: &Cell<'_>) -> Result<Measure, Fault> {
        self.refuse_rich_text(cell)?;
        let (number, own_unit) = match (cell.seconds(), cell.content) {
            (Some(seconds), _) => (seconds, Some(Unit::SECOND)),
            (_, Content::Number(number)) => self.as_shown(number, cell.look)?,
            (_, Content::Text(text)) => self.number_and_unit(text)?,
            _ => return Err(self.not_a_number(&cell.shown())),
        };
        if !number.is_finite() {
            return Err(self.not_a_number(&cell.shown()));
        }
        self.check_percentage(cell, number, own_unit)?;
        let stated = own_unit.or(self.header_unit);
        let unit = stated.unwrap_or(self.bare_unit);
        // The team's own number with no unit takes 25% as the spreadsheet does: 0.25.
        let is_part = own_unit == Some(Unit::PERCENT) && self.field.custom && !self.has_unit();
        let wanted = is_part.then(|| self.units.parse("ratio")).flatten().unwrap_or(self.unit);
        let converted = match unit.convert(number, Unit::SECOND) {
            Some(seconds) if unit.is_interval_of(self.field) => Some(per_minute(seconds, cell)?),
            _ => unit.convert(number, wanted),
        };
        let typed = number;
        let number = converted.ok_or_else(|| {
            if cell.text().is_some_and(|text| self.is_change(text)) {
                return relative(&cell.shown());
            }
            let (found, (wanted, examples)) =
                (unit.dimension.describe().0, self.unit.dimension.describe());
            let complaint =
                format!("is {}, which is {found}, but it must be {wanted}", cell.shown());
            Fault::new(Code::WrongUnit, complaint, format!("use {examples}"))
        })?;

        // 7% is 0.07 × 100 to the computer, which is 7.000000000000001.
        let is_converted = number != typed || cell.look.thousands > 0;
        let number =
            if self.field.custom && is_converted { number::as_decimal(number) } else { number };
        let number = without_noise(number.clamp(f64::MIN, f64::MAX), self.field);
        if self.field.kind == Kind::INTEGER && number.fract() != 0.0 {
            let nearest = [number.floor(), number.ceil()].map(words::number);
            let complaint = format!("is {}, but it must be a whole number", cell.shown());
            let help = format!("type {}", words::list(nearest, "or"));
            return Err(Fault::new(Code::InvalidValue, complaint, help));
        }
        Ok(Measure { number, typed, bare: stated.is_none() })
    }

    /// Percentages that are often typed to mean something else.
    fn check_percentage(
        &self,
        cell: &Cell<'_>,
        number: f64,
        own_unit: Option<Unit>,
    ) -> Result<(), Fault> {
        let is_bare = own_unit.is_none() && self.header_unit == Some(Unit::PERCENT);
        let is_small = number > 0.0 && number < 1.0 && !self.field.custom;
        let other = match own_unit {
            _ if is_bare && is_small => number * 100.0,
            Some(Unit::PERCENT) if cell.text().is_some_and(|text| text.starts_with('+')) => {
                100.0 + number
            }
            _ => return Ok(()),
        };
        let (one, other) = (words::number(number), words::number(other));
        let complaint = format!("is {}, which could mean {one}% or {other}%", cell.shown());
        let help = "type the one that you mean, with its % sign";
        Err(Fault::new(Code::AmbiguousUnit, complaint, help))
    }

    pub(super) fn number_and_unit(&self, text: &str) -> Result<(f64, Option<Unit>), Fault> {
        match number::parse(&number::without_currency(text, self.field.unit), self.notation) {
            Ok((number, rest)) if rest.is_empty() => Ok((number, None)),
            Ok((number, rest)) => match self.named_unit(&rest) {
                Some(unit) => Ok((number, Some(unit))),
                None => Err(self.not_a_number(text)),
            },
            Err(NotRead::NoNumber) => Err(self.not_a_number(text)),
            Err(NotRead::Ambiguous(small)) => {
                let (small, large) = (words::number(small), words::number(small * 1000.0));
                let complaint = format!("is {}, which could mean {small} or {large}", quote(text));
                let help = format!(
                    "type {large} without a separator, or {small} with a fourth decimal: {small:0<0$}",
                    small.find('.').map_or(0, |point| point + 5)
                );
                Err(Fault::new(Code::AmbiguousNumber, complaint, help))
            }
        }
    }

    pub(super) fn named_unit(&self, name: &str) -> Option<Unit> {
        self.units.parse_for(name, self.field)
    }

    pub(super) fn unit_help(&self) -> String {
        if self.unit == Unit::PLAIN && self.has_unit() {
            return format!(
                "the field is declared in {}: give the number in that",
                self.field.unit
            );
        }
        format!("use {}, or define the unit in enfilade.toml", self.unit.dimension.describe().1)
    }

    /// Whether the field has a unit, be it only a word of the team's own.
    pub(super) fn has_unit(&self) -> bool {
        !self.field.unit.is_empty()
    }

    /// `*2`, `/ 2`, `+= 2`, `2*`: a number, and what to do with it.
    fn is_change(&self, text: &str) -> bool {
        let operand = text.trim_matches(|c| "+-−*×xX/÷= ".contains(c));
        operand != text && number::parse(operand, self.notation).is_ok_and(|it| it.1.is_empty())
    }

    /// The two ends of `1.5-3`, `1 to 3 s` or `1/3`.
    fn two_numbers<'t>(&self, text: &'t str) -> Option<[&'t str; 2]> {
        let marks = ["...", "..", "…", "-", "–", "—", "~", "to", "or", "/", ", ", ";"];
        let pairs = marks.iter().filter_map(|mark| text.split_once(mark));
        let mut pairs = pairs.map(|(one, other)| [one.trim(), other.trim()]);
        pairs.find(|pair| pair.iter().all(|end| number::parse(end, self.notation).is_ok()))
    }

    /// A spreadsheet makes a date of `3-9`.
    pub(super) fn with_range_help(&self, mut fault: Fault) -> Fault {
        if let Some(help) = range_help(self.field).filter(|_| fault.code == Code::DateValue) {
            fault.help = format!(
                "{help}. The spreadsheet made a date of what was typed, so set the cell's format to General first"
            );
        }
        fault
    }

    fn not_a_number(&self, text: &str) -> Fault {
        if is_date(text) {
            return self.with_range_help(Fault::date(text));
        }
        if text.starts_with('=') {
            return Fault::uncalculated(text);
        }
        if self.is_change(text) {
            return relative(text);
        }
        if let Some([one, other]) = self.two_numbers(text) {
            let complaint = format!("is {}, but a cell holds one number", quote(text));
            let help = if text.contains('/') {
                "type one; a fraction needs =, as in =1/3".into()
            } else {
                range_help(self.field)
                    .unwrap_or_else(|| format!("type one, such as {one} or {other}"))
            };
            return Fault::new(Code::InvalidValue, complaint, help);
        }
        let has_word = number::parse(text, self.notation)
            .is_ok_and(|(_, rest)| rest.chars().all(|c| c.is_alphabetic() || c == '/'));
        if has_word && self.has_unit() {
            let complaint = format!("is {}, whose unit is unknown", quote(text));
            return Fault::new(Code::InvalidValue, complaint, self.unit_help());
        }
        let mut help = words::type_a_number(self.field);
        if self.takes_hitscan() {
            help += ", or hitscan";
        } else if self.takes_none() {
            help += ", or none";
        }
        Fault::new(Code::InvalidValue, format!("is {}, which is not a number", quote(text)), help)
    }
}

/// The rate of shots that are some seconds apart.
fn per_minute(seconds: f64, cell: &Cell<'_>) -> Result<f64, Fault> {
    Some(60.0 / seconds).filter(|rate| rate.is_finite() && *rate > 0.0).ok_or_else(|| {
        let complaint = format!("is {}, but the time between shots must be above 0", cell.shown());
        Fault::new(
            Code::OutOfRange,
            complaint,
            "type a time such as 0.1 s, or a rate such as 600 rpm",
        )
    })
}

fn relative(text: &str) -> Fault {
    let complaint = format!("is {}, which is a change to a value, not a value", quote(text));
    Fault::new(Code::RelativeValue, complaint, "type the result, or a formula that gives it")
}

/// Spreadsheets show 15 digits: what they show as a whole number or a bound is one.
fn without_noise(number: f64, field: &Field<'_>) -> f64 {
    // Past 14 digits, a fraction that is typed would pass for noise.
    let is_near = |to: f64| (number - to).abs() <= (5e-15 * to.abs().max(1.0)).min(1e-3);
    if field.kind == Kind::INTEGER && is_near(number.round()) {
        number.round() + 0.0
    } else if number < field.min && is_near(field.min) {
        field.min
    } else if number > field.max && is_near(field.max) {
        field.max
    } else {
        // Adding 0 turns -0 into 0, which has other bits.
        number + 0.0
    }
}

/// A date as a spreadsheet writes one into a CSV file: `03-Jan`, `1/3/2026`, `2026-01-03`.
fn is_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar mär mrz apr may mai jun jul aug sep oct okt nov dec dez";
    let lower = text.to_lowercase();
    let parts: Vec<&str> = lower.split(['-', '/', '.', ' ']).filter(|it| !it.is_empty()).collect();
    let has_three_numbers = ['-', '/', '.'].into_iter().any(|mark| {
        let [one, two, rest] = Vec::from_iter(lower.splitn(3, mark).map(str::trim))[..] else {
            return false;
        };
        // A time of day may follow.
        let three = rest.split([' ', 't', mark]).next().unwrap_or_default();
        [one, two, three].iter().all(|part| part.parse::<u16>().is_ok())
    });
    let has_month = parts.iter().any(|part| MONTHS.split(' ').any(|month| month == *part));
    has_three_numbers || has_month && (2..=3).contains(&parts.len())
}
