//! Units, and conversion between those that measure the same thing.

use std::f64::consts::PI;

use enfilade_runtime::name;
use enfilade_runtime::tables::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Base {
    Count,
    Ratio,
    Length,
    Time,
    Angle,
}

/// What a unit measures: a base, perhaps per another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimension(Base, Option<Base>);

impl Dimension {
    const COUNT: Self = Self(Base::Count, None);
    pub const RATIO: Self = Self(Base::Ratio, None);
    pub(crate) const LENGTH: Self = Self(Base::Length, None);
    pub(crate) const TIME: Self = Self(Base::Time, None);
    const SPEED: Self = Self(Base::Length, Some(Base::Time));
    const ANGLE: Self = Self(Base::Angle, None);
    const RATE: Self = Self(Base::Count, Some(Base::Time));
    const TURN_RATE: Self = Self(Base::Angle, Some(Base::Time));

    /// What it measures, and units to try.
    pub(crate) fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::COUNT => ("a plain number", "no unit"),
            Self::RATIO => ("a ratio", "%, x or no unit"),
            Self::LENGTH => ("a length", "m, cm, uu or ft"),
            Self::TIME => ("a time", "s or ms"),
            Self::SPEED => ("a speed", "m/s, cm/s or km/h"),
            Self::ANGLE => ("an angle", "deg, ° or mrad"),
            Self::RATE => ("a rate", "rpm or /s"),
            Self::TURN_RATE => ("a rate of turn", "deg/s or rad/s"),
            _ => ("a rate", "the field's own unit"),
        }
    }
}

/// A unit's size is kept as a fraction, so that 2000 cm is exactly 20 m.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub dimension: Dimension,
    times: f64,
    per: f64,
}

const fn unit(dimension: Dimension, times: f64, per: f64) -> Unit {
    Unit { dimension, times, per }
}

impl Unit {
    pub const PLAIN: Self = unit(Dimension::COUNT, 1.0, 1.0);
    pub const RATIO: Self = unit(Dimension::RATIO, 1.0, 1.0);
    pub(crate) const PERCENT: Self = unit(Dimension::RATIO, 1.0, 100.0);
    pub(crate) const METRE: Self = unit(Dimension::LENGTH, 1.0, 1.0);
    pub(crate) const SECOND: Self = unit(Dimension::TIME, 1.0, 1.0);

    /// A number in this unit, in another unit of the same dimension.
    pub fn convert(self, number: f64, to: Self) -> Option<f64> {
        // A factor such as `2x` also suits a plain number; a percentage does not.
        let factor = self == Self::RATIO && to == Self::PLAIN;
        let (times, per) = (self.times * to.per, self.per * to.times);
        (self.dimension == to.dimension || factor)
            .then(|| if times == per { number } else { number * times / per })
    }

    /// Whether a number in this unit, under the fire rate, is the time between shots. Minutes are
    /// not: `600 min` is a mistyped `600/min`.
    pub(crate) fn is_interval_of(self, field: &Field<'_>) -> bool {
        is_fire_rate(field) && self.convert(1.0, Self::SECOND).is_some_and(|size| size <= 1.0)
    }

    /// Whether it is a real unit, and not just a count or a factor.
    pub fn is_telling(self) -> bool {
        self != Self::PLAIN && self != Self::RATIO
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { times: self.times * factor, ..self }
    }

    pub(crate) fn per(self, other: Self) -> Option<Self> {
        let (Dimension(top, None), Dimension(bottom, None)) = (self.dimension, other.dimension)
        else {
            return None;
        };
        Some(unit(Dimension(top, Some(bottom)), self.times * other.per, self.per * other.times))
    }
}

/// Whether this is the fire rate, the one field that also takes its inverse: the time between
/// shots.
pub(crate) fn is_fire_rate(field: &Field<'_>) -> bool {
    !field.custom && field.unit == "rpm"
}

/// Whether a field is a length or a speed that is baked in metres.
pub fn is_in_metres(field: &Field<'_>) -> bool {
    matches!(field.unit, "m" | "m/s")
}

fn built_in(name: &str) -> Option<Unit> {
    use Dimension as D;
    Some(match name {
        "m" | "metre" | "metres" | "meter" | "meters" => Unit::METRE,
        "cm" | "uu" | "centimetre" | "centimetres" | "centimeter" | "centimeters" => {
            unit(D::LENGTH, 1.0, 100.0)
        }
        "mm" => unit(D::LENGTH, 1.0, 1000.0),
        "km" => unit(D::LENGTH, 1000.0, 1.0),
        "in" | "inch" | "inches" => unit(D::LENGTH, 254.0, 10_000.0),
        "ft" | "foot" | "feet" => unit(D::LENGTH, 3048.0, 10_000.0),
        "yd" | "yard" | "yards" => unit(D::LENGTH, 9144.0, 10_000.0),
        "s" | "sec" | "secs" | "second" | "seconds" => Unit::SECOND,
        "ms" | "msec" | "millisecond" | "milliseconds" => unit(D::TIME, 1.0, 1000.0),
        "min" | "mins" | "minute" | "minutes" => unit(D::TIME, 60.0, 1.0),
        "h" | "hour" | "hours" => unit(D::TIME, 3600.0, 1.0),
        "%" | "pct" | "percent" => Unit::PERCENT,
        "x" | "×" | "ratio" | "factor" | "multiplier" => Unit::RATIO,
        "°" | "º" | "deg" | "degs" | "degree" | "degrees" => unit(D::ANGLE, 1.0, 1.0),
        "rad" | "radian" | "radians" => unit(D::ANGLE, 180.0, PI),
        "mrad" => unit(D::ANGLE, 180.0, 1000.0 * PI),
        "moa" => unit(D::ANGLE, 1.0, 60.0),
        "rpm" => unit(D::RATE, 1.0, 60.0),
        "rps" | "hz" => unit(D::RATE, 1.0, 1.0),
        "mps" => unit(D::SPEED, 1.0, 1.0),
        "kph" | "kmh" => unit(D::SPEED, 1000.0, 3600.0),
        "mph" => unit(D::SPEED, 44_704.0, 100_000.0),
        "count" | "shot" | "shots" | "round" | "rounds" | "bullet" | "bullets" | "pellet"
        | "pellets" | "ticket" | "tickets" | "hp" | "dmg" | "points" => Unit::PLAIN,
        _ => return None,
    })
}

/// In kilograms. No built-in field is a mass, so these words mean one only beside a field that is
/// declared in one of them: elsewhere `g` may be gold, and the settings may define `t` as a tick.
fn mass(name: &str) -> Option<f64> {
    Some(match singular(name).as_str() {
        "kg" | "kilo" | "kilogram" => 1.0,
        "g" | "gram" => 0.001,
        "t" | "tonne" => 1000.0,
        "lb" | "pound" => 0.453_592_37,
        "oz" | "ounce" => 0.028_349_523_125,
        _ => return None,
    })
}

pub fn is_mass(name: &str) -> bool {
    name.len() > 1 && mass(name).is_some()
}

fn singular(name: &str) -> String {
    name.trim().trim_end_matches('.').to_lowercase().trim_end_matches('s').into()
}

/// The built-in units and the team's own.
#[derive(Clone, Debug, Default)]
pub struct Units(Vec<(String, Unit)>);

impl Units {
    pub(crate) fn define(&mut self, name: &str, unit: Unit) {
        self.0.push((name.trim().to_lowercase(), unit));
    }

    /// `cm`, `km/h`, `/s`, `per m`, `rounds per minute`.
    pub fn parse(&self, text: &str) -> Option<Unit> {
        let text = text.trim().trim_end_matches('.').to_lowercase();
        let single = |name: &str| {
            let own = self.0.iter().find(|(own, _)| own == name.trim());
            own.map(|&(_, unit)| unit).or_else(|| built_in(name.trim()))
        };
        single(&text).or_else(|| {
            let (top, bottom) = text.split_once('/').or_else(|| text.split_once("per"))?;
            let top = if matches!(top.trim(), "" | "1") { Unit::PLAIN } else { single(top)? };
            top.per(single(bottom)?)
        })
    }

    /// Parses a unit that is written for a field. The field's declared unit may be any word, such
    /// as `coins`, and is accepted too.
    pub fn parse_for(&self, text: &str, field: &Field<'_>) -> Option<Unit> {
        if !field.unit.is_empty() && name::matches(text, field.unit) {
            return Some(self.of_field(field));
        }
        self.parse(text).or_else(|| {
            if field.unit.is_empty() || self.parse(field.unit).is_some() {
                None
            } else if singular(text) == singular(field.unit) {
                Some(Unit::PLAIN)
            } else {
                Some(unit(Dimension::COUNT, mass(text)?, mass(field.unit)?))
            }
        })
    }

    /// The usual name of a unit.
    pub fn name_of(&self, unit: Unit) -> Option<String> {
        const USUAL: &str = "m cm mm km in ft yd s ms min h % deg rad mrad moa rpm mph";
        let single = || USUAL.split(' ').chain(self.0.iter().map(|(name, _)| name.as_str()));
        let rates = single()
            .chain([""])
            .flat_map(|top| ["s", "min", "h"].map(|time| format!("{top}/{time}")));
        single().map(String::from).chain(rates).find(|name| self.parse(name) == Some(unit))
    }

    /// The unit that a field's numbers are baked in. One that is unknown converts to no other.
    pub fn of_field(&self, field: &Field<'_>) -> Unit {
        self.parse(field.unit).unwrap_or(Unit::PLAIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(number: f64, from: &str, to: &str) -> Option<f32> {
        let units = Units::default();
        units.parse(from)?.convert(number, units.parse(to)?).map(|number| number as f32)
    }

    #[test]
    fn conversions_give_the_number_that_would_have_been_typed() {
        for (number, from, to, expected) in [
            (2000.0, "uu", "m", 20.0),
            (65.6, "ft", "m", 19.99488),
            (75.0, "MS", "s", 0.075),
            (33.0, "%", "ratio", 0.33),
            (26.0, "mrad", "deg", 1.489_690_3),
            (10.0, "/s", "rpm", 600.0),
            (600.0, "rounds per minute", "rpm", 600.0),
            (900.0, "km/h", "m/s", 250.0),
            (0.001, "/cm", "per m", 0.1),
        ] {
            assert_eq!(convert(number, from, to), Some(expected), "{number} {from}");
        }
    }

    #[test]
    fn a_unit_of_another_kind_does_not_convert() {
        for (from, to) in [("m", "s"), ("m", "m/s"), ("%", "count"), ("deg", "deg/s")] {
            assert_eq!(convert(1.0, from, to), None, "{from} to {to}");
        }
    }
}
