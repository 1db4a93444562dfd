//! Records a fight as a replay.

use enfilade_runtime::{EventKind, Interruption, Reason, Shot, Tables};
use enfilade_sim::{Encounter, Fight, Happening, Moment, Runs, Simulation};

use super::replay::{
    AttackRecord, EnemyRecord, GrenadeRecord, PelletRecord, PelletResult, Replay, Span,
    TicketRecord,
};
use super::track::{Track, rounded};
use crate::refusal::Refusal;

/// The seconds that it goes on after the fight is decided.
const AFTERMATH: f64 = 0.5;
/// The seconds between the places that are kept of a recording's enemies. A game's never walk
/// straight, so each frame would be a corner.
const RECORDED_STRIDE: f64 = 0.1;

fn close(span: Option<&mut Span>, time: f64) {
    if let Some(span) = span {
        span.to.get_or_insert(time);
    }
}

fn ground([x, y, _]: [f32; 3]) -> [f64; 2] {
    [x, y].map(rounded)
}

/// A simulation at 60 frames a second, even of a still scene, so that there are frames to draw.
pub(crate) fn simulation(tables: &Tables, encounter: &Encounter) -> Result<Simulation, Refusal> {
    Ok(Simulation::new(tables, encounter, Runs { fps: Some(60.0), ..Runs::usual(encounter) })?)
}

/// A run played until it is decided: when the player died, or else when the last enemy did.
fn outcome(mut fight: Fight) -> (Option<f64>, Option<f64>) {
    while !fight.is_out_of_time() && !fight.is_decided() {
        fight.step(None);
    }
    let [died, cleared] =
        [fight.died_at(), fight.cleared_at()].map(|time| Some(rounded(time?.as_secs_f64())));
    (died, cleared.filter(|_| died.is_none() && fight.is_decided()))
}

impl Replay {
    /// One run of an encounter, until it is decided.
    pub(crate) fn of_run(
        tables: &Tables,
        encounter: &Encounter,
        run: u32,
    ) -> Result<Self, Refusal> {
        let simulation = simulation(tables, encounter)?;
        let (died, cleared) = outcome(Fight::new(&simulation, run));
        let mut fight = Fight::new(&simulation, run);
        let (mut replay, mut end) =
            (Self::new(&fight), died.or(cleared).unwrap_or(f64::INFINITY) + AFTERMATH);
        while replay.end < end && !fight.is_out_of_time() && !replay.is_full() {
            fight.step(None);
            replay.record(&fight);
            // He has not won while a grenade or a bullet may yet kill him.
            if !fight.is_decided() {
                end = end.max(replay.end + AFTERMATH);
            }
        }
        Ok(Self { died, cleared, is_cut: replay.is_full(), ..replay })
    }

    /// Starts to record a fight that has not yet been stepped.
    pub(crate) fn new(fight: &Fight) -> Self {
        let enemies = fight
            .enemies()
            .iter()
            .map(|fighter| EnemyRecord { name: fight.name_of(fighter), ..EnemyRecord::default() });
        let mut replay = Self { enemies: enemies.collect(), ..Self::default() };
        replay.record(fight);
        replay
    }

    /// Adds the fight's last frame. It must be called after every step.
    pub(crate) fn record(&mut self, fight: &Fight) {
        let now = fight.now().as_secs_f64();
        fight.moments().iter().for_each(|moment| self.note(moment, fight));
        (self.end, self.moments) = (now, self.moments + fight.moments().len());
        self.died = fight.died_at().map(|time| rounded(time.as_secs_f64()));

        let follow = |tracks: &mut [Track; 2], place: [f32; 3]| {
            tracks.iter_mut().zip(place).for_each(|(track, part)| track.push(now, part.into()));
        };
        follow(&mut self.place, fight.place());
        if let Some(wound) = fight.moments().iter().find(|moment| moment.reached_him) {
            self.health.jump(wound.time.as_secs_f64(), fight.health());
        }
        self.health.push(now, fight.health());
        let is_due = now >= self.next_places;
        if is_due && fight.is_recorded() {
            self.next_places = now + RECORDED_STRIDE;
            self.places += fight.enemies().iter().filter(|fighter| fighter.is_alive).count();
        }
        for (enemy, fighter) in
            self.enemies.iter_mut().zip(fight.enemies()).filter(|(_, it)| it.has_spawned)
        {
            if is_due || enemy.spawned.is_none() {
                follow(&mut enemy.place, fighter.place);
            }
            enemy.spawned.get_or_insert(rounded(now));
            if let Some(part) = fighter.health_part() {
                enemy.health.push(now, part);
            }
            let reason = || fight.director().status(fighter.id).ok()?.reason;
            if !(fighter.is_blocked && reason() == Some(Reason::HoldingFire)) {
                close(enemy.holds.last_mut(), rounded(now));
            } else if enemy.holds.last().is_none_or(|hold| hold.to.is_some()) {
                enemy.holds.push(Span { from: rounded(now), to: None });
            }
            if enemy.windups.last().is_some_and(|windup| windup.to.is_none()) {
                follow(&mut enemy.aim, fight.aim_point(fighter).unwrap_or(fight.place()));
            }
        }
    }

    fn note(&mut self, moment: &Moment, fight: &Fight) {
        let (time, enemy) = (rounded(moment.time.as_secs_f64()), &mut self.enemies[moment.enemy]);
        if moment.reached_him {
            enemy.wounds.push(time);
        }
        if moment.cut_short == Some(Interruption::HeldTooLong) {
            enemy.overruns.push(time);
        }
        match &moment.what {
            Happening::Event(kind) => {
                enemy.note(kind, time, moment, fight);
                if let EventKind::Shot(shot) = kind {
                    self.pellets.push(PelletRecord::new(self.fired, shot, time, fight));
                    self.fired += 1;
                }
            }
            Happening::Hit { shot, .. } => {
                if let Ok(at) = self.pellets.binary_search_by_key(shot, |pellet| pellet.number) {
                    self.pellets[at].fate = PelletResult::Hit;
                }
            }
            // It is in the enemy's name.
            Happening::Modified(_) => {}
            // Its first place says so.
            Happening::Spawned => {}
            Happening::Died => {
                enemy.died = Some(time);
                enemy.stand_down(time);
            }
            Happening::Cover(true) => self.cover.push(Span { from: time, to: None }),
            Happening::Cover(false) => close(self.cover.last_mut(), time),
        }
    }
}

impl EnemyRecord {
    fn note(&mut self, kind: &EventKind, time: f64, moment: &Moment, fight: &Fight) {
        let (tables, span) = (fight.director().tables(), Span { from: time, to: None });
        match *kind {
            EventKind::TicketGranted { pool, .. } => {
                self.tickets.push(TicketRecord { span, pool: tables.pools().name(pool).into() });
            }
            EventKind::TicketReleased(_) | EventKind::AttackEnded(_) => self.stand_down(time),
            EventKind::WindupStarted(_) => self.windups.push(span),
            EventKind::Shot(_) | EventKind::BurstEnded => self.end_windup(time),
            EventKind::AttackStarted(id) => {
                let row = fight.attack(moment.enemy, id);
                let lands = row.as_ref().filter(|it| it.weapon.is_none() && it.fuse == 0.0);
                self.attacks.push(AttackRecord {
                    span,
                    due: rounded(time + row.as_ref().map_or(0.0, |it| it.windup.into())),
                    name: tables.attacks().name(id).into(),
                    point: ground(fight.place()),
                    blast_radius: lands.and_then(|it| it.blast_radius),
                    hurt: None,
                });
            }
            EventKind::AttackThrown { attack: id, point, fuse, .. } => {
                self.end_windup(time);
                let attack = AttackRecord {
                    span,
                    due: rounded((moment.time + fuse).as_secs_f64()),
                    name: tables.attacks().name(id).into(),
                    point: ground(point),
                    blast_radius: tables.attacks().get(id).and_then(|it| it.blast_radius),
                    hurt: None,
                };
                let origin = ground(fight.enemies()[moment.enemy].place);
                self.grenades.push(GrenadeRecord { attack, origin });
            }
            EventKind::AttackLanded { point, .. } => {
                let mut thrown = self.grenades.iter_mut().map(|grenade| &mut grenade.attack);
                let due = thrown.find(|it| it.hurt.is_none() && it.due <= time);
                if let Some(attack) = due.or(self.attacks.last_mut()) {
                    (attack.span.to, attack.point) = (Some(time), ground(point));
                    attack.hurt = Some(moment.reached_him);
                }
            }
            EventKind::ReloadStarted(_)
            | EventKind::Fallback(_)
            | EventKind::Advice(_)
            | EventKind::ModifierEnded(_) => {}
            ref new => unreachable!("{new:?} is neither drawn nor left out"),
        }
    }

    /// Ends all that it has under way. What it has thrown burns on.
    fn stand_down(&mut self, time: f64) {
        close(self.tickets.last_mut().map(|ticket| &mut ticket.span), time);
        self.end_windup(time);
    }

    fn end_windup(&mut self, time: f64) {
        close(self.windups.last_mut(), time);
        close(self.attacks.last_mut().map(|attack| &mut attack.span), time);
    }
}

impl PelletRecord {
    fn new(number: usize, shot: &Shot, time: f64, fight: &Fight) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| fight.place()[axis] - shot.origin[axis]);
        Self {
            number,
            time,
            origin: ground(shot.origin),
            // A millimetre at a hundred metres.
            direction: shot.direction.map(|part| (f64::from(part) * 1e5).round() / 1e5),
            speed: shot.speed.map(rounded),
            range: rounded(x.hypot(y).hypot(z)),
            fate: if shot.miss { PelletResult::Deliberate } else { PelletResult::Miss },
        }
    }
}

#[test]
fn every_kind_of_event_is_drawn_or_left_out() {
    use enfilade_runtime::variants;

    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let tables = Tables::load(&baked).unwrap();
    let duel = Encounter::new("").with(tables.archetypes().id_at(0).unwrap(), 1, None);
    let mut fight = Fight::new(&simulation(&tables, &duel).unwrap(), 0);
    let moment = (0..600).find_map(|_| fight.step(None).first().cloned()).unwrap();
    let mut enemy = EnemyRecord::default();
    variants::events().iter().for_each(|event| enemy.note(&event.kind, 0.0, &moment, &fight));
    assert_eq!(
        [enemy.tickets.len(), enemy.windups.len(), enemy.attacks.len(), enemy.grenades.len()],
        [1; 4]
    );
}
