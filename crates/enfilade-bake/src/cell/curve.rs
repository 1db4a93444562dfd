//! A cell that gives a factor for each of some distances: `4 m: 2, 20 m: 1`.

use enfilade_runtime::tables::Kind;
use enfilade_sheet::is_none;

use super::{CellReader, Entry, Value, list};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::quantity::Unit;
use crate::quantity::number;

const FORM: &str = "write each distance, a colon and its factor, nearest first: 4 m: 2, 20 m: 1";
const BETWEEN_POINTS: [char; 6] = [';', '|', '\n', '，', '、', '；'];

impl CellReader<'_> {
    /// The curve, and whether the unit of all its distances was assumed.
    pub(super) fn curve(&self, text: &str) -> Result<(Value, bool), Fault> {
        let text = with_colons(text);
        let (mut curve, mut units) = (Vec::new(), Vec::new());
        for (distance, factor) in points(&text)? {
            let (metres, unit) = self.distance(distance)?;
            // The baked file keeps an f32, in which two close distances are one.
            if let Some(&(before, _)) =
                curve.last().filter(|it: &&(f64, _)| it.0 as f32 >= metres as f32)
            {
                let [metres, before] = [metres, before].map(|it| words::amount(it, self.field));
                let complaint = format!("has {metres} after {before}, but its distances must rise");
                let help = "put the points in order, nearest first, with each distance once";
                return Err(Fault::new(Code::InvalidValue, complaint, help));
            }
            curve.push((metres, self.factor(factor)?));
            units.extend((metres > 0.0).then_some(unit));
        }

        let assumed = self.header_unit.unwrap_or(self.bare_unit);
        if units.contains(&None) && units.iter().flatten().any(|&unit| unit != assumed) {
            let complaint = "gives a unit to only some of its distances";
            return Err(Fault::new(Code::AmbiguousUnit, complaint, "give each distance its unit"));
        }
        let is_bare =
            self.header_unit.is_none() && !units.is_empty() && units.iter().all(Option::is_none);
        let point = |(metres, factor)| Entry::new(Value::Number(metres), Value::Number(factor));
        Ok((Value::Map(Vec::from_iter(curve.into_iter().map(point)).into()), is_bare))
    }

    /// In metres, and the unit that was typed after it.
    fn distance(&self, text: &str) -> Result<(f64, Option<Unit>), Fault> {
        let (number, own) = self.part(text, "distance")?;
        let unit = own.or(self.header_unit).unwrap_or(self.bare_unit);
        let Some(metres) = unit.convert(number, self.unit) else {
            let found = unit.dimension.describe().0;
            let complaint = format!("has the distance {}, which is {found}", quote(text));
            return Err(Fault::new(Code::WrongUnit, complaint, FORM));
        };
        let end = f64::from(Kind::CURVE_END);
        if !(0.0..=end).contains(&metres) {
            let end = words::amount(end, self.field);
            let complaint =
                format!("has the distance {}, but each must be between 0 and {end}", quote(text));
            return Err(Fault::new(Code::OutOfRange, complaint, FORM));
        }
        Ok((metres + 0.0, own))
    }

    fn factor(&self, text: &str) -> Result<f64, Fault> {
        let refuse = |code, flaw: &str, help| {
            Err(Fault::new(code, format!("has the factor {}, {flaw}", quote(text)), help))
        };
        let meaning = "1 leaves the spread as it is, and 2 or 200% doubles it";
        if text.starts_with(['+', '＋']) {
            return refuse(Code::RelativeValue, "which is a change, not a factor", meaning);
        }
        let factor = match self.part(text.trim_matches(['x', 'X', '×', '*', ' ']), "factor")? {
            (number, None) => number,
            (number, Some(Unit::PERCENT)) => number / 100.0,
            _ => return refuse(Code::WrongUnit, "but a factor has no unit", FORM),
        };
        let (min, max) = (self.field.min, self.field.max);
        if !(min..=max).contains(&factor) {
            return refuse(
                Code::OutOfRange,
                &format!("but each must be between {min} and {max}"),
                meaning,
            );
        }
        Ok(factor + 0.0)
    }

    fn part(&self, text: &str, what: &str) -> Result<(f64, Option<Unit>), Fault> {
        self.number_and_unit(text).map_err(|fault| {
            let complaint = format!("has the {what} {}, which cannot be read", quote(text));
            let has_word = number::parse(text, self.notation)
                .is_ok_and(|(_, rest)| rest.chars().all(char::is_alphabetic));
            match fault.code {
                Code::AmbiguousNumber => {
                    Fault { complaint: format!("has a {what} that {}", fault.complaint), ..fault }
                }
                _ if has_word && what == "distance" => {
                    Fault::new(Code::InvalidValue, complaint, self.unit_help())
                }
                _ => Fault::new(Code::InvalidValue, complaint, FORM),
            }
        })
    }
}

/// The text with a colon in each point, whichever mark was typed, and no brackets round it.
fn with_colons(text: &str) -> String {
    let text = list::unbracketed(text);
    // Unreal's array of vectors: `(X=400,Y=2),(X=2000,Y=1)`.
    let text = match text.strip_prefix("(X=").and_then(|it| it.strip_suffix(')')) {
        Some(vectors) => vectors.replace(",Y=", ":").replace("),(X=", ";"),
        None => text.into(),
    };
    ["->", "=>", "→", "=", "："].iter().fold(text, |text, mark| text.replace(mark, ":"))
}

/// The distance and the factor of each point. A comma may be a decimal one, so the colons are
/// found first: between two of them stand one factor and the next distance.
fn points(text: &str) -> Result<Vec<(&str, &str)>, Fault> {
    if text.is_empty() || is_none(text) {
        return Ok(Vec::new());
    }
    let no_curve = || {
        Fault::new(Code::InvalidValue, format!("is {}, which is not a curve", quote(text)), FORM)
    };
    let (mut distance, mut rest) = text.split_once(':').ok_or_else(no_curve)?;
    let mut points = Vec::new();
    while let Some((between, after)) = rest.split_once(':') {
        let between = between.trim();
        let Some((factor, next)) = part_points(between) else {
            if !between.contains(',') {
                return Err(no_curve());
            }
            let complaint =
                format!("has {}, in which any comma could end the factor", quote(between));
            let help = "put a semicolon between the points: 4 m: 1,5; 20 m: 1";
            return Err(Fault::new(Code::AmbiguousNumber, complaint, help));
        };
        points.push((bare(distance), bare(factor)));
        (distance, rest) = (next, after);
    }
    points.push((bare(distance), bare(rest)));
    Ok(points)
}

/// Parts a factor from the next distance, at the least ambiguous separator between them.
fn part_points(text: &str) -> Option<(&str, &str)> {
    let at_space = || {
        let mut spaces = text.match_indices(' ').map(|(at, _)| text.split_at(at));
        spaces.find(|(_, next)| next[1..].starts_with(|c: char| c.is_ascii_digit()))
    };
    let at_only_comma = || text.split_once(',').filter(|(_, next)| !next.contains(','));
    let marked = text.split_once(BETWEEN_POINTS).or_else(|| text.split_once(", "));
    marked.or_else(|| text.split_once(" / ")).or_else(at_space).or_else(at_only_comma)
}

/// A number without the quotes, brackets and separators round it.
fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || BETWEEN_POINTS.contains(&c) || "\"()[]".contains(c)
    })
    .trim_end_matches([',', ')', ']'])
}
