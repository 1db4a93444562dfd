//! Who is in a recording and what it uses, found by making its calls with no time passing.

use std::collections::BTreeSet;
use std::time::Duration;

use enfilade_runtime::tables::{ArchetypeId, DifficultyId, ModifierId, WeaponId};
use enfilade_runtime::{Arms, Call, Director, EnemyId, Observation, Recording, TargetId};

use crate::error::Error;
use crate::fields::DISTANCE;
use crate::group::Group;

/// The director cuts a longer step to this.
const LONGEST_STEP: Duration = Duration::from_secs(86_400);

/// One target's part of a recording: from when it is added until it is removed.
#[derive(Debug)]
pub struct Survey {
    pub player: TargetId,
    /// How many targets the recording ever has.
    pub targets: usize,
    pub length: Duration,
    pub is_cut_short: bool,
    /// Every enemy who is there while the player is, in order of spawning.
    pub cast: Vec<CastMember>,
    /// The one in use at the player's first step.
    pub difficulty: Option<DifficultyId>,
    /// Whether the game says what the player's body is.
    pub has_body: bool,
    /// When the game said that the player was hurt, and the sum so far.
    pub reported: Vec<(Duration, f64)>,
    /// The steps, and the enemies in each, over the whole recording.
    pub work: f64,
    /// The seconds that each of the cast shares with the player, added up.
    pub enemy_seconds: f64,
    pub rows: UsedRows,
}

/// An enemy at its first step beside the player.
#[derive(Debug)]
pub struct CastMember {
    pub id: EnemyId,
    /// It is a group of one.
    pub group: Group,
}

/// The rows that a recording names at any time, each once.
#[derive(Debug, Default)]
pub struct UsedRows {
    pub archetypes: Vec<ArchetypeId>,
    pub weapons: Vec<WeaponId>,
    pub modifiers: Vec<ModifierId>,
    pub difficulties: Vec<DifficultyId>,
}

impl Survey {
    /// `target` counts from 1. A difficulty that is given holds throughout, in place of the game's.
    pub(crate) fn of(
        recording: &Recording,
        target: usize,
        difficulty: Option<Option<DifficultyId>>,
    ) -> Result<Self, Error> {
        let targets = recording.targets();
        let player = *targets.get(target.wrapping_sub(1)).ok_or_else(|| {
            Error(match targets.len() {
                0 => "it has no target".into(),
                1 => format!("it has only one target, so there is no target {target}"),
                count => format!("it has {count} targets, so there is no target {target}"),
            })
        })?;
        let is_added = |call: &Call| matches!(call, Call::AddTarget(id, _) if *id == player);
        let mut surveyor = Surveyor {
            survey: Self {
                player,
                targets: targets.len(),
                length: Duration::ZERO,
                is_cut_short: recording.is_cut_short(),
                cast: Vec::new(),
                difficulty: None,
                has_body: false,
                reported: Vec::new(),
                work: 0.0,
                enemy_seconds: 0.0,
                rows: UsedRows::default(),
            },
            director: recording.director(None),
            is_there: !recording.calls().iter().any(is_added),
            place: [0.0; 3],
            seen: Vec::new(),
            unplaced: Vec::new(),
            newcomers: BTreeSet::new(),
            enemies: 0,
        };
        difficulty.map_or(Ok(()), |it| surveyor.director.set_difficulty(it)).map_err(Error::of)?;
        surveyor.start();
        let is_made = |call: &&Call| match call {
            Call::SetDifficulty(_) => difficulty.is_none(),
            other => **other != Call::SetTables,
        };
        recording.calls().iter().filter(is_made).try_for_each(|call| surveyor.take(call))?;
        match surveyor.survey {
            Self { length, .. } if length < Duration::from_millis(1) => {
                Err(Error("no time passes in it while the player is there".into()))
            }
            Self { cast, .. } if cast.is_empty() => {
                Err(Error("it has no enemy while the player is there".into()))
            }
            survey => Ok(survey),
        }
    }

    /// The damage that the game had reported by a time.
    pub fn reported_by(&self, time: Duration) -> f64 {
        // The director's clock drops what is left of a microsecond.
        let count = self.reported.partition_point(|it| it.0 <= time + Duration::from_micros(1));
        self.reported[..count].last().map_or(0.0, |it| it.1)
    }
}

struct Surveyor {
    survey: Survey,
    director: Director,
    is_there: bool,
    place: [f32; 3],
    /// By slot.
    seen: Vec<Option<Observation>>,
    /// The places in the cast of those who have had no target yet. A game may step before it says
    /// where they are, so their distances are taken again once they have one.
    unplaced: Vec<usize>,
    /// Those who have yet to share a step with the player.
    newcomers: BTreeSet<EnemyId>,
    enemies: usize,
}

impl Surveyor {
    fn start(&mut self) {
        let (director, rows) = (&self.director, &mut self.survey.rows);
        self.newcomers = director.enemies().collect();
        self.enemies = self.newcomers.len();
        director.settings().difficulty.into_iter().for_each(|id| add(&mut rows.difficulties, id));
        for group in director.enemies().filter_map(|id| group_of(director, id)) {
            add(&mut rows.archetypes, group.archetype);
            group.modifiers.into_iter().for_each(|id| add(&mut rows.modifiers, id));
        }
        // Those who were there already may have been handed any weapon.
        if self.enemies > 0 {
            rows.weapons = director.tables().weapons().iter().map(|(id, _)| id).collect();
        }
    }

    fn take(&mut self, call: &Call) -> Result<(), Error> {
        let Survey { player, length, reported, has_body, rows, .. } = &mut self.survey;
        rows.note(call);
        match *call {
            Call::Step(duration) => {
                self.step(duration);
                return Ok(());
            }
            Call::Observe(seen) => {
                let slot = seen.enemy.index();
                self.seen.resize(self.seen.len().max(slot + 1), None);
                self.seen[slot] = Some(seen);
                return Ok(());
            }
            Call::AddTarget(id, _) if id == *player => self.is_there = true,
            Call::RemoveTarget(id) if id == *player => self.is_there = false,
            // One follows each addition, jump and shift, before the next step.
            Call::MoveTarget(id, place) if id == *player => self.place = place,
            Call::SetTargetBody(id, _) if id == *player => *has_body = true,
            Call::ReportDamage(id, damage) if id == *player => {
                let before = reported.last().map_or(0.0, |it| it.1);
                reported.push((*length, before + f64::from(damage)));
            }
            Call::Spawn(id, ..) => {
                self.newcomers.insert(id);
                self.enemies += 1;
            }
            Call::Despawn(id) => {
                self.newcomers.remove(&id);
                self.enemies = self.enemies.saturating_sub(1);
            }
            _ => {}
        }
        match call.apply(&mut self.director) {
            // With today's tables the game would be refused these too, and would play on.
            Err(enfilade_runtime::Error::NoSuchMove) => Ok(()),
            Err(_) if matches!(call, Call::AddModifier(..)) => Ok(()),
            Err(enfilade_runtime::Error::BadRecording(why)) => Err(Error(why.to_string())),
            other => other.map(drop).map_err(Error::of),
        }
    }

    fn step(&mut self, duration: Duration) {
        let (survey, settings) = (&mut self.survey, self.director.settings());
        survey.work += self.enemies as f64 + 10.0;
        if !self.is_there || duration.is_zero() {
            return;
        }
        if survey.length.is_zero() {
            survey.difficulty = settings.difficulty;
        }
        survey.length += duration.min(LONGEST_STEP);
        survey.enemy_seconds += self.enemies as f64 * duration.min(LONGEST_STEP).as_secs_f64();
        let first_newcomer = survey.cast.len();
        for id in std::mem::take(&mut self.newcomers) {
            survey.cast.extend(group_of(&self.director, id).map(|group| CastMember { id, group }));
        }
        self.unplaced.extend(first_newcomer..survey.cast.len());
        self.unplaced.retain(|&at| {
            let CastMember { id, group } = &mut survey.cast[at];
            let seen = self.seen.get(id.index()).copied().flatten().filter(|it| it.enemy == *id);
            let has_target = seen.is_some_and(|it| it.target.is_some());
            if has_target || at >= first_newcomer {
                let muzzle = seen.map_or(self.place, |it| it.muzzle);
                group.distance = Some(distance(muzzle, self.place, settings.units_per_metre));
            }
            !has_target && self.director.status(*id).is_ok()
        });
    }
}

/// In metres, to a tenth.
fn distance(from: [f32; 3], to: [f32; 3], units_per_metre: f32) -> f32 {
    let squares = [0, 1, 2].map(|axis| f64::from(from[axis] - to[axis]).powi(2));
    let metres = squares.iter().sum::<f64>().sqrt() / f64::from(units_per_metre);
    let metres = if metres.is_nan() { 0.0 } else { (metres * 10.0).round() / 10.0 };
    metres.clamp(0.1, DISTANCE.max) as f32
}

impl UsedRows {
    fn note(&mut self, call: &Call) {
        if let Call::Spawn(_, _, Arms::Row(id)) | Call::SetArms(_, Arms::Row(id)) = *call {
            add(&mut self.weapons, id);
        }
        match *call {
            Call::Spawn(_, id, _) | Call::SetArchetype(_, id) => add(&mut self.archetypes, id),
            Call::AddModifier(_, id) => add(&mut self.modifiers, id),
            Call::SetDifficulty(Some(id)) => add(&mut self.difficulties, id),
            _ => {}
        }
    }
}

fn add<T: PartialEq>(all: &mut Vec<T>, one: T) {
    if !all.contains(&one) {
        all.push(one);
    }
}

/// An enemy's archetype, and the modifiers that the game has added to it.
fn group_of(director: &Director, id: EnemyId) -> Option<Group> {
    let scaled = director.scaled(id).ok()?;
    let added = scaled.modifiers().filter(|it| !scaled.written().modifiers.contains(it));
    Some(Group { modifiers: added.collect(), ..Group::one(director.status(id).ok()?.archetype) })
}
