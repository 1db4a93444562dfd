//! A record of one fight, from which any instant of it can be drawn.

use serde::Serialize;

use super::track::Track;

/// A replay with more is cut short.
const MOST_MOMENTS: usize = 5000;
/// So is that of a recording whose enemies have been put in more places than this.
const MOST_PLACES: usize = 60_000;

/// What has happened in a fight. Times are seconds, and places are on the ground.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Replay {
    /// The time of the last frame recorded.
    pub end: f64,
    pub place: [Track; 2],
    pub health: Track,
    pub cover: Vec<Span>,
    pub enemies: Vec<EnemyRecord>,
    pub pellets: Vec<PelletRecord>,
    /// When he died and when the last enemy did. Either may be after the end of a replay that is cut.
    pub died: Option<f64>,
    pub cleared: Option<f64>,
    pub is_cut: bool,
    #[serde(skip)]
    pub moments: usize,
    #[serde(skip)]
    pub fired: usize,
    /// Of a recording: how many places of enemies it has, and when the next are due.
    #[serde(skip)]
    pub places: usize,
    #[serde(skip)]
    pub next_places: f64,
}

/// It has no end while it lasts.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Span {
    pub from: f64,
    pub to: Option<f64>,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct EnemyRecord {
    /// Of the archetype that fights, which may be a substitute, and the modifiers that are added to it.
    pub name: String,
    /// `None` if it has not come by the end, and then it has no place.
    pub spawned: Option<f64>,
    pub place: [Track; 2],
    /// The part that is left. It is empty if he does not shoot.
    pub health: Track,
    /// Only during windups.
    pub aim: [Track; 2],
    pub died: Option<f64>,
    pub tickets: Vec<TicketRecord>,
    /// Before bursts.
    pub windups: Vec<Span>,
    pub attacks: Vec<AttackRecord>,
    pub grenades: Vec<GrenadeRecord>,
    /// While it holds its fire.
    pub holds: Vec<Span>,
    /// When it lost a turn for holding too long.
    pub overruns: Vec<f64>,
    /// When it hurt him.
    pub wounds: Vec<f64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct TicketRecord {
    #[serde(flatten)]
    pub span: Span,
    pub pool: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct AttackRecord {
    /// Its windup.
    #[serde(flatten)]
    pub span: Span,
    /// When it lands, is thrown or fires, unless it is interrupted.
    pub due: f64,
    pub name: String,
    pub point: [f64; 2],
    /// `None` unless it lands at the end of its windup.
    pub blast_radius: Option<f32>,
    /// `None` unless it landed.
    pub hurt: Option<bool>,
}

/// An attack that has been thrown. Its span is its windup no longer, but its fuse.
#[derive(Debug, Serialize)]
pub(crate) struct GrenadeRecord {
    #[serde(flatten)]
    pub attack: AttackRecord,
    /// Where the thrower stood.
    pub origin: [f64; 2],
}

#[derive(Debug, Serialize)]
pub(crate) struct PelletRecord {
    /// How many were fired before it.
    #[serde(skip)]
    pub number: usize,
    pub time: f64,
    pub origin: [f64; 2],
    pub direction: [f64; 3],
    /// `None` for hitscan.
    pub speed: Option<f64>,
    /// How far off he was.
    pub range: f64,
    pub fate: PelletResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PelletResult {
    Hit,
    Miss,
    Deliberate,
}

impl Replay {
    /// Drops what no instant from this time on shows, so that a live fight's replay stays small.
    pub(crate) fn forget_before(&mut self, time: f64) {
        let matters = |span: &Span| span.to.is_none_or(|to| to >= time);
        self.cover.retain(matters);
        self.pellets.retain(|pellet| pellet.passes_him_at() >= time);
        self.place.iter_mut().chain([&mut self.health]).for_each(|track| track.forget_before(time));
        for enemy in &mut self.enemies {
            let tracks = enemy.place.iter_mut().chain(&mut enemy.aim).chain([&mut enemy.health]);
            tracks.for_each(|track| track.forget_before(time));
            enemy.tickets.retain(|ticket| matters(&ticket.span));
            enemy.windups.retain(matters);
            enemy.attacks.retain(|attack| matters(&attack.span));
            enemy.grenades.retain(|grenade| matters(&grenade.attack.span));
            enemy.holds.retain(matters);
            enemy.overruns.retain(|&lost| lost >= time);
            enemy.wounds.retain(|&wounded| wounded >= time);
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.moments >= MOST_MOMENTS || self.places >= MOST_PLACES
    }
}

impl PelletRecord {
    /// When it is as far past him as a page draws it.
    fn passes_him_at(&self) -> f64 {
        self.time + self.speed.map_or(0.0, |speed| (1.2 * self.range + 3.0) / speed)
    }
}
