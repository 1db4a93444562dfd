//! The simulator's figures in words, and whether two of them differ.

pub use enfilade_bake::words::short;
use enfilade_sim::balance::Figure;
use enfilade_sim::{Playtest, Restraint, Statistics};

/// What a ticket is, for wherever a designer first meets the word.
pub const TICKET: &str =
    "Only a few enemies may attack at once. One that has its turn holds a ticket.";

/// Something that the simulator measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    TimeToKill,
    Survival,
    TimeToClear,
    DamageTaken,
    DamagePerSecond,
    PeakDamage,
    HitRate,
}

impl Measure {
    /// Those by which two tunings are compared, in the order that they are shown.
    pub const COMPARED: [Self; 6] = [
        Self::TimeToKill,
        Self::Survival,
        Self::TimeToClear,
        Self::DamageTaken,
        Self::PeakDamage,
        Self::HitRate,
    ];

    /// Its key in JSON, and the words that people read.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::TimeToKill => ("time_to_kill", "player dies after"),
            Self::Survival => ("survival", "player survives"),
            Self::TimeToClear => ("time_to_clear", "player wins after"),
            Self::DamageTaken => ("damage_taken", "damage taken"),
            Self::DamagePerSecond => ("damage_per_second", "damage a second"),
            Self::PeakDamage => ("peak_damage", "most damage in one second"),
            Self::HitRate => ("hit_rate", "enemy shots that hit"),
        }
    }

    pub fn key(self) -> &'static str {
        self.names().0
    }

    pub fn words(self) -> &'static str {
        self.names().1
    }
}

impl From<Figure> for Measure {
    fn from(figure: Figure) -> Self {
        match figure {
            Figure::TimeToKill => Self::TimeToKill,
            Figure::Survival => Self::Survival,
            Figure::TimeToClear => Self::TimeToClear,
            Figure::DamageTaken => Self::DamageTaken,
            Figure::PeakDamage => Self::PeakDamage,
        }
    }
}

/// What some fights say of one measure.
#[derive(Clone, Copy)]
pub struct Reading {
    pub measure: Measure,
    /// `None` is a time beyond the horizon.
    pub value: Option<f64>,
    /// The 95% interval. An end that the fights cannot bound is `None`.
    pub interval: [Option<f64>; 2],
    /// The seconds that the fights could last.
    pub horizon: f64,
}

impl Reading {
    pub fn of(measure: Measure, result: &Statistics) -> Self {
        let within = result.intervals;
        let (value, interval) = match measure {
            Measure::TimeToKill => (result.time_to_kill.median, within.time_to_kill),
            Measure::Survival => (Some(result.survival), within.survival.map(Some)),
            Measure::TimeToClear => {
                (result.time_to_clear.and_then(|times| times.median), within.time_to_clear)
            }
            Measure::DamageTaken => (Some(result.damage_taken), within.damage_taken),
            Measure::DamagePerSecond => (Some(result.damage_per_second), within.damage_per_second),
            Measure::PeakDamage => (Some(result.peak_damage.p90), within.peak_damage),
            Measure::HitRate => (Some(result.hit_rate), within.hit_rate.map(Some)),
        };
        Self { measure, value, interval, horizon: result.horizon }
    }

    /// `76%`, or in detail `75.5% (likely between 69.1% and 80.9%)`.
    pub fn text(&self, details: bool) -> String {
        let number = |value: f64| match self.measure {
            Measure::TimeToKill | Measure::TimeToClear => format!("{value:.1} s"),
            Measure::Survival | Measure::HitRate if details => format!("{:.1}%", 100.0 * value),
            Measure::Survival | Measure::HitRate => percent(value),
            _ if details => format!("{value:.1}"),
            _ => amount(value),
        };
        // It is read after its label: "player dies after more than 60 s".
        let figure = match self.value {
            Some(value) => number(value),
            None if self.measure == Measure::TimeToKill && self.horizon.is_finite() => {
                format!("more than {} s", short(self.horizon))
            }
            None => "usually never".into(),
        };
        let likely = likely(self.interval.map(|end| end.map(number))).filter(|_| details);
        likely.map_or(figure.clone(), |likely| format!("{figure} ({likely})"))
    }
}

/// What is said of a time that most fights do not reach.
pub fn beyond(measure: Measure, horizon: f64) -> String {
    match measure {
        Measure::TimeToClear => "usually does not win".into(),
        _ if horizon.is_finite() => format!("usually survives {} s", short(horizon)),
        _ => "usually survives".into(),
    }
}

/// An interval in words, unless it says no more than its figure. An open end is `None`.
pub fn likely(ends: [Option<String>; 2]) -> Option<String> {
    match ends {
        [Some(low), Some(high)] if low == high => None,
        [Some(low), Some(high)] => Some(format!("likely between {low} and {high}")),
        [Some(low), None] => Some(format!("likely {low} or more")),
        [None, Some(high)] => Some(format!("likely {high} or less")),
        [None, None] => None,
    }
}

/// `98`, or `6.9` where a whole number would be too coarse.
pub fn amount(value: f64) -> String {
    format!("{value:.*}", usize::from(value != 0.0 && value.abs() < 9.95))
}

/// `76%` or `6.9%`. Only none is `0%`, and only all is `100%`.
pub fn percent(part: f64) -> String {
    match 100.0 * part {
        percent if percent > 0.0 && percent < 0.05 => "under 0.1%".into(),
        percent if (99.5..100.0).contains(&percent) => format!("{:.1}%", percent.min(99.9)),
        percent => amount(percent) + "%",
    }
}

/// A value such as `0.3000300030003 s`, as `0.30003 s`. What is no number stays as it is.
pub fn short_value(value: &str) -> String {
    let (digits, unit) = value.split_at(value.find([' ', '%']).unwrap_or(value.len()));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    match digits.parse::<f64>() {
        Ok(number) if decimals > 4 => short(number) + unit,
        _ => value.into(),
    }
}

/// The measures that differ between two tunings by more than chance would explain.
pub fn moved(old: impl Fn(Measure) -> Reading, new: impl Fn(Measure) -> Reading) -> Vec<Measure> {
    // A player who always dies takes all the health there is, whatever the tuning.
    let always_dies =
        [old(Measure::Survival), new(Measure::Survival)].map(|it| it.value) == [Some(0.0); 2];
    let has_moved = |&measure: &Measure| {
        let (old, new) = (old(measure), new(measure));
        differ((old.value, old.interval), (new.value, new.interval))
            && !(always_dies && measure == Measure::DamageTaken)
    };
    Measure::COMPARED.into_iter().filter(has_moved).collect()
}

/// Whether two figures differ by more than their intervals allow for. `None` is beyond all others.
pub fn differ(a: (Option<f64>, [Option<f64>; 2]), b: (Option<f64>, [Option<f64>; 2])) -> bool {
    let number = |end: Option<f64>| end.unwrap_or(f64::INFINITY);
    let (lesser, greater) = if number(a.0) < number(b.0) { (a, b) } else { (b, a) };
    let (high, low) = (number(lesser.1[1]), number(greater.1[0]));
    match (lesser.0, greater.0) {
        (Some(less), Some(more)) => more - less > (high - less).hypot(more - low),
        _ => high < low,
    }
}

/// `mercy makes 34% of the shots miss`, if it or warning shots decide the figures.
pub fn restraint(Restraint { mercy, warning_shots }: Restraint) -> Option<String> {
    let whole = |part: f64| format!("{:.0}% of the shots", 100.0 * part);
    let reasons = [
        mercy.map(|part| format!("mercy makes {} miss", whole(part))),
        warning_shots.map(|part| format!("{} are warning shots", whole(part))),
    ];
    reasons.into_iter().flatten().reduce(|first, second| format!("{first}, and {second}"))
}

/// `12% of the fights are still going after 600 s`, if any is.
pub fn undecided(part: f64, seconds: f64) -> Option<String> {
    let (share, seconds) = (percent(part), short(seconds));
    (part > 0.0).then(|| format!("{share} of the fights are still going after {seconds} s"))
}

/// What the game reported of a recorded player's damage, beside the fights that predict it.
pub fn reported_damage(playtest: &Playtest, result: &Statistics) -> String {
    let Some(reported) = result.reported_damage else {
        return "the game reported no damage".into();
    };
    let whole = playtest.survey.reported_by(playtest.survey.length);
    let (same, all) = (amount(reported), amount(whole));
    let rest = (same != all).then(|| format!(", and {all} in the whole recording"));
    format!("the game reported {same} damage in the same time{}", rest.unwrap_or_default())
}

/// Says so if a recording was cut short.
pub fn cut_short(playtest: &Playtest) -> Option<String> {
    let words = "the recording was cut short, as by a crash, and plays as far as it goes";
    playtest.survey.is_cut_short.then(|| words.into())
}

/// What an archetype with no weapon is given.
pub fn reference_rifle() -> String {
    let rifle = enfilade_sim::reference_rifle();
    format!(
        "{}°, {} m/s, {} rpm, {} rounds, {} s reload, damage {}",
        rifle.spread,
        rifle.muzzle_velocity.unwrap_or_default(),
        rifle.fire_rate,
        rifle.magazine_size,
        rifle.reload_time,
        rifle.damage,
    )
}

#[test]
fn a_difference_must_be_beyond_both_intervals() {
    let at = |figure: f64| (Some(figure), [Some(figure - 3.0), Some(figure + 4.0)]);
    let alive = |perhaps| (None, [perhaps, None]);
    assert!(!differ(at(10.0), at(14.9)) && differ(at(15.1), at(10.0)));
    assert!(!differ(at(10.0), alive(Some(13.0))) && differ(at(10.0), alive(Some(15.0))));
    assert!(!differ(alive(None), alive(Some(50.0))));
}

#[test]
fn numbers_are_shown_without_dust() {
    assert_eq!(short_value("0.3000300030003 s"), "0.30003 s");
    assert_eq!(short_value("30.000000000000004%"), "30%");
    assert_eq!([short(0.33_f32 * 1.2), short(100.0_f32 / 3.0)], ["0.396", "33.3333"]);
    assert_eq!(short(12_345_678.25), "12345678");
    for kept in ["9007199254740993", "1.10", "1.2.3456789", "0.0000125", "none", ""] {
        assert_eq!(short_value(kept), kept);
    }
}

#[test]
fn only_none_and_all_round_to_none_and_all() {
    let shown = [0.0, 0.0001, 0.069, 0.756, 0.995, 0.99999, 1.0].map(percent);
    assert_eq!(shown, ["0%", "under 0.1%", "6.9%", "76%", "99.5%", "99.9%", "100%"]);
}
