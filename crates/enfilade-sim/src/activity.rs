//! How an enemy of a recording spends its time.

use enfilade_runtime::Reason;

/// What an enemy is doing, or why it is not attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It winds up, fires or strikes.
    Attacking,
    NoSight,
    TooFar,
    TooNear,
    WaitingForTicket,
    /// It recognises the player, pauses between bursts, or reloads.
    Pausing,
    /// The game has marked it busy, or holds its fire.
    Held,
    NoTarget,
    OtherTarget,
}

impl Activity {
    /// Each with its name in JSON, and its heading in a table.
    pub const ALL: [(Self, &str, &str); 9] = [
        (Self::Attacking, "attacking", "attacking"),
        (Self::NoSight, "no_sight", "no sight"),
        (Self::TooFar, "too_far", "too far"),
        (Self::TooNear, "too_near", "too near"),
        (Self::WaitingForTicket, "waiting_for_ticket", "waiting for a ticket"),
        (Self::Pausing, "pausing", "pausing"),
        (Self::Held, "held", "held"),
        (Self::NoTarget, "no_target", "no target"),
        (Self::OtherTarget, "other_target", "on another target"),
    ];

    pub(crate) fn of(reason: Option<Reason>) -> Self {
        match reason {
            None | Some(Reason::Attacking | Reason::WindingUp) => Self::Attacking,
            Some(Reason::NoSight) => Self::NoSight,
            Some(Reason::TooFar) => Self::TooFar,
            Some(Reason::TooNear) => Self::TooNear,
            Some(Reason::Waiting | Reason::Denied(_) | Reason::Staggered) => Self::WaitingForTicket,
            Some(Reason::Recognising | Reason::Resting | Reason::Reloading) => Self::Pausing,
            Some(Reason::Busy | Reason::HoldingFire | Reason::BadPosition) => Self::Held,
            Some(Reason::NoTarget) => Self::NoTarget,
            Some(new) => unreachable!("{new:?} is no activity"),
        }
    }
}

/// The seconds of each [`Activity`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Times([f64; Activity::ALL.len()]);

impl Times {
    pub fn of(&self, activity: Activity) -> f64 {
        self.0[activity as usize]
    }

    /// How long it was in the fight.
    pub fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    pub(crate) fn spend(&mut self, activity: Activity, seconds: f64) {
        self.0[activity as usize] += seconds;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += more);
    }

    pub(crate) fn per(self, runs: f64) -> Self {
        Self(self.0.map(|seconds| seconds / runs))
    }
}

#[test]
fn every_reason_is_an_activity() {
    let reasons = enfilade_runtime::variants::reasons().into_iter();
    let found = Vec::from_iter(reasons.map(|reason| Activity::of(Some(reason))));
    let missing = Activity::ALL.iter().filter(|(it, ..)| !found.contains(it));
    assert_eq!(Vec::from_iter(missing.map(|it| it.0)), [Activity::OtherTarget]);
}
