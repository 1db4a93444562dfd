//! One enemy: what it sees going in, and its signals coming out.

use std::time::Duration;

use enfilade_runtime::tables::TableKind;
use enfilade_runtime::{Arms, Director, EnemyId, Observation, Tables};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::director::EnfiladeDirector;
use crate::problem::{OrLog, Result};
use crate::seat::Seat;
use crate::shot::EnfiladeShot;
use crate::target::EnfiladeTarget;
use crate::values::{self, find};
use crate::words;

/// An enemy's part in the fight. Put it at the muzzle: its shots start here.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub(crate) struct EnfiladeEnemy {
    base: Base<Node3D>,
    /// Its row of Archetypes. It may change mid-fight, for a boss's next phase.
    #[export]
    #[var(set)]
    pub(crate) archetype: GString,
    /// A row of Weapons, in place of its archetype's own.
    #[export]
    #[var(set)]
    pub(crate) weapon: GString,
    /// Whom it attacks.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<EnfiladeTarget>>>,
    /// Whether it has a line of sight to its target.
    #[export]
    #[init(val = true)]
    sees_target: bool,
    /// Whether it is on its target's screen.
    #[export]
    on_screen: bool,
    /// It is stunned, vaulting or in a cutscene. This interrupts its burst or attack.
    #[export]
    busy: bool,
    /// Scales its cone of fire: above 1 while it runs, say.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    spread_scale: f32,
    /// Not a `Gd`, since a target may be freed at any time.
    target_id: Option<InstanceId>,
    pub(crate) seat: Seat<EnemyId>,
}

#[godot_api]
impl INode3D for EnfiladeEnemy {
    fn on_notification(&mut self, what: Node3DNotification) {
        // The first comes once the whole scene is in the tree, and before its parent is ready.
        if what == Node3DNotification::POST_ENTER_TREE {
            self.join();
        } else if what == Node3DNotification::EXIT_TREE {
            self.leave();
        }
    }
}

#[godot_api]
impl EnfiladeEnemy {
    /// It has a ticket, and attacks as soon as the stagger allows.
    #[signal]
    pub(crate) fn ticket_granted(pool: GString);
    /// Its burst or attack is over. `cut_short` is empty, or says why it ended early.
    #[signal]
    pub(crate) fn ticket_released(pool: GString, cut_short: GString);
    /// It warns of a burst, whose first shot comes after this long.
    #[signal]
    pub(crate) fn windup_started(seconds: f64);
    /// It fires one pellet.
    #[signal]
    pub(crate) fn shot_fired(shot: Gd<EnfiladeShot>);
    /// A burst that had no ticket is over: one that was ordered, or fallback fire.
    #[signal]
    pub(crate) fn burst_ended(cut_short: GString);
    /// Its magazine will be full after this long.
    #[signal]
    pub(crate) fn reload_started(seconds: f64);
    /// It starts the windup of an attack.
    #[signal]
    pub(crate) fn attack_started(attack: GString);
    /// Hurt what is within `blast_radius` of `point`. The radius is INF for a blow that cannot miss.
    #[signal]
    pub(crate) fn attack_landed(attack: GString, damage: f64, point: Vector3, blast_radius: f64);
    /// An attack is over. If it was cut short, it may not have landed.
    #[signal]
    pub(crate) fn attack_ended(attack: GString, cut_short: GString);
    /// It was denied a ticket, and should do this task meanwhile.
    #[signal]
    pub(crate) fn fallback_given(task: GString);
    /// From now on it should "advance", "retreat" or "hold".
    #[signal]
    pub(crate) fn advice_changed(advice: GString);

    /// A field of its archetype, or of the one that stands in for it on this difficulty.
    #[func]
    fn get_field(&self, field: GString) -> Variant {
        self.call(|fight, id| {
            let row = fight.status(id)?.stand_in.index();
            values::field(fight.tables().view(TableKind::Archetypes), row, &field)
        })
    }

    /// What it is doing and why, as the overlay shows it.
    #[func]
    fn get_status(&self) -> VarDictionary {
        self.call(|fight, id| {
            let (status, tables) = (fight.status(id)?, fight.tables());
            Ok(vdict! {
                "state" => words::state(status.reason),
                "denial" => words::denial(status.reason),
                "ticket" => status.ticket.map_or("", |pool| tables.pools().name(pool)),
                "score" => status.score,
                "waited" => status.waited.as_secs_f64(),
                "bullets_fired" => status.bullets_fired,
                "rounds_left" => status.rounds_left,
                "advice" => status.advice.name(),
                "stand_in" => tables.archetypes().name(status.stand_in),
                "suppressing" => status.is_suppressing,
            })
        })
    }

    /// Where it aims, for a laser or a head. Vector3.INF until it has seen its target.
    #[func]
    fn get_aim_point(&self) -> Vector3 {
        self.call(|fight, id| Ok(fight.aim_point(id)?)).map_or(Vector3::INF, Vector3::from_array)
    }

    /// Has it fire one burst, with no ticket, recognition or pause.
    #[func]
    fn order_burst(&self) {
        self.call(|fight, id| Ok(fight.order_burst(id)?));
    }

    /// Has it make one of its attacks, with no ticket or cooldown.
    #[func]
    fn order_attack(&self, attack: GString) {
        self.call(|fight, id| {
            Ok(fight.order_attack(id, find(fight.tables().attacks(), "attack", &attack)?)?)
        });
    }

    /// Keeps its windup going for at least this long, and says whether there is one. Give INF when
    /// an animation starts, and 0 when it is ready.
    #[func]
    fn prolong_windup(&self, seconds: f64) -> bool {
        self.call(|fight, id| {
            if !(0.0..).contains(&seconds) {
                return Err("seconds is out of range".into());
            }
            let length = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            Ok(fight.prolong_windup(id, length)?)
        })
    }

    /// Has it reload now, unless its magazine is full.
    #[func]
    fn reload(&self) {
        self.call(|fight, id| Ok(fight.reload(id)?));
    }

    /// Fills its magazine at once.
    #[func]
    fn refill(&self) {
        self.call(|fight, id| Ok(fight.refill(id)?));
    }

    #[func]
    fn set_archetype(&mut self, archetype: GString) {
        let old = std::mem::replace(&mut self.archetype, archetype);
        let refit = self.refit(|this, fight, id| {
            let archetype = find(fight.tables().archetypes(), "archetype", &this.archetype)?;
            Ok(fight.set_archetype(id, archetype)?)
        });
        if refit.or_log(&self.base()).is_none() {
            self.archetype = old;
        }
    }

    #[func]
    fn set_weapon(&mut self, weapon: GString) {
        let old = std::mem::replace(&mut self.weapon, weapon);
        let refit =
            self.refit(|this, fight, id| Ok(fight.set_arms(id, this.arms(fight.tables())?)?));
        if refit.or_log(&self.base()).is_none() {
            self.weapon = old;
        }
    }

    #[func]
    fn get_target(&self) -> Option<Gd<EnfiladeTarget>> {
        Gd::try_from_instance_id(self.target_id?).ok()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<EnfiladeTarget>>) {
        self.target_id = target.map(|target| target.instance_id());
    }
}

impl EnfiladeEnemy {
    fn join(&mut self) {
        self.seat.director = EnfiladeDirector::nearest(&self.base()).or_log(&self.base());
        let Some(mut director) = self.seat.director() else { return };
        let mut director = director.bind_mut();
        director.enemies.push(self.to_gd());
        director.fight().into_iter().for_each(|fight| self.enrol(fight));
    }

    fn leave(&mut self) {
        if self.seat.is_taken() {
            self.call(|fight, id| Ok(fight.despawn(id)?));
        }
        if let Some(mut director) = std::mem::take(&mut self.seat).director() {
            let this = self.to_gd();
            director.bind_mut().enemies.retain(|enemy| *enemy != this);
        }
    }

    /// Spawns it in the fight, unless it is there.
    pub(crate) fn enrol(&mut self, fight: &mut Director) {
        if self.seat.id.is_none() {
            self.seat.id = self.spawn(fight).or_log(&self.base());
        }
    }

    fn spawn(&self, fight: &mut Director) -> Result<EnemyId> {
        let archetype = find(fight.tables().archetypes(), "archetype", &self.archetype)?;
        Ok(fight.spawn_armed(archetype, self.arms(fight.tables())?)?)
    }

    fn arms(&self, tables: &Tables) -> Result<Arms> {
        if self.weapon.is_empty() {
            return Ok(Arms::Own);
        }
        find(tables.weapons(), "weapon", &self.weapon).map(Arms::Row)
    }

    /// Passes a new name on to the fight. One who could not join under the old name tries again.
    fn refit(&mut self, change: impl FnOnce(&Self, &mut Director, EnemyId) -> Result) -> Result {
        let Some(mut director) = self.seat.director() else { return Ok(()) };
        let mut director = director.bind_mut();
        let Some(fight) = director.fight() else { return Ok(()) };
        match self.seat.id {
            Some(id) => change(self, fight, id)?,
            None => self.enrol(fight),
        }
        Ok(())
    }

    pub(crate) fn report(&self, fight: &mut Director) {
        let Some(id) = self.seat.id else { return };
        // Another director's id could name a stranger here.
        let target = self.get_target().and_then(|target| {
            let target = target.bind();
            target.seat.id.filter(|_| target.seat.director() == self.seat.director())
        });
        let seen = Observation::new(id, self.base().get_global_position().to_array(), target)
            .with_sight(self.sees_target && target.is_some())
            .with_on_screen(self.on_screen)
            .with_busy(self.busy)
            .with_spread_scale(self.spread_scale);
        fight.observe(seen).map_err(Into::into).or_log(&self.base());
    }

    fn call<T: Default>(&self, call: impl FnOnce(&mut Director, EnemyId) -> Result<T>) -> T {
        self.seat.call(call).or_log(&self.base()).unwrap_or_default()
    }
}
