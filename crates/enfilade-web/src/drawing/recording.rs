//! What a replay keeps of each thing that happens.

use enfilade_runtime::{EventKind, Shot};
use enfilade_sim::{Fight, Happening, Moment};

use super::{Attack, Enemy, Fate, Pellet, Replay, Span, Ticket};
use crate::rounded;

fn close(span: Option<&mut Span>, time: f64) {
    if let Some(span) = span {
        span.to.get_or_insert(time);
    }
}

fn ground([x, y, _]: [f32; 3]) -> [f64; 2] {
    [x, y].map(rounded)
}

impl Replay {
    pub(super) fn note(&mut self, moment: &Moment, fight: &Fight) {
        let (time, enemy) = (rounded(moment.time.as_secs_f64()), &mut self.enemies[moment.enemy]);
        if moment.reached_him {
            enemy.wounds.push(time);
        }
        match &moment.what {
            Happening::Event(kind) => {
                enemy.note(kind, time, moment, fight);
                if let EventKind::Shot(shot) = kind {
                    self.pellets.push(Pellet::new(self.fired, shot, time, fight));
                    self.fired += 1;
                }
            }
            Happening::Hit { shot, .. } => {
                if let Ok(at) = self.pellets.binary_search_by_key(shot, |it| it.number) {
                    self.pellets[at].fate = Fate::Hit;
                }
            }
            Happening::Died => {
                enemy.died = Some(time);
                enemy.stand_down(time);
            }
            Happening::Cover(true) => self.cover.push(Span { from: time, to: None }),
            Happening::Cover(false) => close(self.cover.last_mut(), time),
        }
    }
}

impl Enemy {
    fn note(&mut self, kind: &EventKind, time: f64, moment: &Moment, fight: &Fight) {
        let (tables, span) = (fight.director().tables(), Span { from: time, to: None });
        match *kind {
            EventKind::TicketGranted { pool, .. } => {
                self.tickets.push(Ticket { span, pool: tables.pools().name(pool).into() });
            }
            EventKind::TicketReleased(_) | EventKind::AttackEnded(_) => self.stand_down(time),
            EventKind::WindupStarted(_) => self.windups.push(span),
            EventKind::Shot(_) | EventKind::BurstEnded => close(self.windups.last_mut(), time),
            EventKind::AttackStarted(id) => self.attacks.push(Attack {
                span,
                due: rounded(
                    time + fight.attack(moment.enemy, id).map_or(0.0, |it| it.windup.into()),
                ),
                name: tables.attacks().name(id).into(),
                point: ground(fight.place()),
                blast_radius: tables.attacks().get(id).and_then(|it| it.blast_radius),
                hurt: None,
            }),
            EventKind::AttackLanded { point, .. } => {
                if let Some(attack) = self.attacks.last_mut() {
                    (attack.span.to, attack.point) = (Some(time), ground(point));
                    attack.hurt = Some(moment.reached_him);
                }
            }
            EventKind::ReloadStarted(_) | EventKind::Fallback(_) | EventKind::Advice(_) => {}
            ref new => unreachable!("{new:?} is neither drawn nor left out"),
        }
    }

    /// Ends all that it has under way.
    fn stand_down(&mut self, time: f64) {
        close(self.tickets.last_mut().map(|it| &mut it.span), time);
        close(self.windups.last_mut(), time);
        close(self.attacks.last_mut().map(|it| &mut it.span), time);
    }
}

impl Pellet {
    fn new(number: usize, shot: &Shot, time: f64, fight: &Fight) -> Self {
        let [x, y] = [0, 1].map(|axis| fight.place()[axis] - shot.origin[axis]);
        Self {
            number,
            time,
            origin: ground(shot.origin),
            // A millimetre at a hundred metres.
            direction: shot.direction.map(|it| (f64::from(it) * 1e5).round() / 1e5),
            speed: shot.speed.map(rounded),
            range: rounded(x.hypot(y)),
            fate: if shot.miss { Fate::Deliberate } else { Fate::Miss },
        }
    }

    /// When it is as far past him as a page draws it.
    pub(super) fn passes_him_at(&self) -> f64 {
        self.time + self.speed.map_or(0.0, |speed| (1.2 * self.range + 3.0) / speed)
    }
}

#[test]
fn every_kind_of_event_is_drawn_or_left_out() {
    use enfilade_runtime::{Tables, variants};

    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let tables = Tables::load(&baked).unwrap();
    let duel =
        enfilade_sim::Encounter::new("").with(tables.archetypes().id_at(0).unwrap(), 1, None);
    let mut fight = Fight::new(&super::simulation(&tables, &duel).unwrap(), 0);
    let moment = (0..600).find_map(|_| fight.step(None).first().cloned()).unwrap();
    let mut enemy = Enemy::default();
    variants::events().iter().for_each(|event| enemy.note(&event.kind, 0.0, &moment, &fight));
    assert_eq!([enemy.tickets.len(), enemy.windups.len(), enemy.attacks.len()], [1; 3]);
}
