//! An enemy's node.

use enfilade_runtime::{Director, EnemyId};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use super::{EnfiladeShot, EnfiladeShot2D, EnfiladeTarget, EnfiladeTarget2D, follows_the_tree};
use crate::enemy::{self, Enemy};
use crate::problem::{OrLog, Result};
use crate::seat::{Carries, Member};
use crate::space::{Point, Space};
use crate::values::find;

macro_rules! enemy {
    ($Enemy:ident: $Base:ident, $Vector:ident, $Target:ident, $Shot:ident) => {
        /// An enemy's part in the fight. Put it at the muzzle: its shots start here.
        #[derive(GodotClass)]
        #[class(init, base = $Base)]
        pub(crate) struct $Enemy {
            base: Base<$Base>,
            /// Its row of Archetypes. It may change mid-fight, for a boss's next phase.
            #[export]
            #[var(get, set)]
            archetype: PhantomVar<GString>,
            /// A row of Weapons, in place of its archetype's own.
            #[export]
            #[var(get, set)]
            weapon: PhantomVar<GString>,
            /// Rows of Modifiers that are added when it joins. A new list takes the old one's place.
            #[export]
            #[var(get, set)]
            starting_modifiers: PhantomVar<PackedStringArray>,
            /// Whom it attacks.
            #[export]
            #[var(get, set)]
            target: PhantomVar<Option<Gd<$Target>>>,
            /// Whether it has a line of sight to its target.
            #[export]
            #[var(get, set)]
            sees_target: PhantomVar<bool>,
            /// Whether it is on its target's screen.
            #[export]
            #[var(get, set)]
            on_screen: PhantomVar<bool>,
            /// It is stunned, vaulting or in a cutscene. This interrupts its burst or attack.
            #[export]
            #[var(get, set)]
            busy: PhantomVar<bool>,
            /// A friend is in the way, or it has yet to turn. Its burst waits, and keeps its ticket.
            #[export]
            #[var(get, set)]
            hold_fire: PhantomVar<bool>,
            /// Scales its cone of fire: above 1 while it runs, say.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            #[var(get, set)]
            spread_scale: PhantomVar<f32>,
            enemy: Enemy,
        }

        #[godot_api]
        impl $Enemy {
            /// It has a ticket, and attacks as soon as the stagger allows.
            #[signal]
            fn ticket_granted(pool: GString);
            /// Its burst or attack is over. `cut_short` is empty, or says why it ended early.
            #[signal]
            fn ticket_released(pool: GString, cut_short: GString);
            /// It warns of a burst, whose first shot comes after this long.
            #[signal]
            fn windup_started(seconds: f64);
            /// It fires one pellet.
            #[signal]
            fn shot_fired(shot: Gd<$Shot>);
            /// A burst that had no ticket is over: one that was ordered, or fallback fire.
            #[signal]
            fn burst_ended(cut_short: GString);
            /// Its magazine will be full after this long.
            #[signal]
            fn reload_started(seconds: f64);
            /// It starts the windup of an attack.
            #[signal]
            fn attack_started(attack: GString);
            /// It lets go of an attack, which will land at `point` after `fuse` seconds.
            #[signal]
            fn attack_thrown(attack: GString, point: $Vector, fuse: f64);
            /// Hurt what is within `blast_radius` of `point`. The radius is INF for a blow that
            /// cannot miss. A fuse may outlast this node, so the director has this signal too.
            #[signal]
            fn attack_landed(attack: GString, damage: f64, point: $Vector, blast_radius: f64);
            /// An attack is over. If it was cut short, it may not have landed.
            #[signal]
            fn attack_ended(attack: GString, cut_short: GString);
            /// It was denied a ticket, and should do this task meanwhile.
            #[signal]
            fn fallback_given(task: GString);
            /// From now on it should "advance", "retreat" or "hold".
            #[signal]
            fn advice_changed(advice: GString);
            /// The duration of one of its modifiers has run out.
            #[signal]
            fn modifier_ended(modifier: GString);

            /// A field of its archetype, or of the one that stands in for it on this difficulty, as
            /// it is written.
            #[func]
            fn get_field(&self, field: GString) -> Variant {
                self.call(|fight, id| enemy::field(fight, id, &field))
            }

            /// One of your own fields, such as health, as its difficulty and modifiers scale it now.
            #[func]
            fn get_scaled_field(&self, field: GString) -> Variant {
                self.call(|fight, id| enemy::scaled_field(fight, id, &field))
            }

            /// What it is doing and why, as the overlay shows it.
            #[func]
            fn get_status(&self) -> VarDictionary {
                self.call(|fight, id| enemy::status(fight, id, &self.base()))
            }

            /// Where it aims, for a laser or a head. It is INF until it has seen its target.
            #[func]
            fn get_aim_point(&self) -> $Vector {
                let point = self.call(|fight, id| Ok(fight.aim_point(id)?));
                point.map_or($Vector::INF, Point::from_point)
            }

            /// The modifiers that it has now: its archetype's own, and then those that were added.
            #[func]
            fn get_modifiers(&self) -> PackedStringArray {
                self.call(|fight, id| enemy::modifier_names(fight, id))
            }

            /// Gives it a modifier, for its duration or until it is removed. Adding one again
            /// starts its duration again.
            #[func]
            fn add_modifier(&self, modifier: GString) {
                self.call(|fight, id| {
                    Ok(fight.add_modifier(id, enemy::modifier(fight.tables(), &modifier)?)?)
                });
            }

            /// Takes away a modifier that was added. Its archetype's own always stay.
            #[func]
            fn remove_modifier(&self, modifier: GString) {
                self.call(|fight, id| {
                    Ok(fight.remove_modifier(id, enemy::modifier(fight.tables(), &modifier)?)?)
                });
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
                    Ok(fight
                        .order_attack(id, find(fight.tables().attacks(), "attack", &attack)?)?)
                });
            }

            /// Keeps its windup going for at least this long, and says whether there is one. Give
            /// INF when an animation starts, and 0 when it is ready.
            #[func]
            fn prolong_windup(&self, seconds: f64) -> bool {
                self.call(|fight, id| Ok(fight.prolong_windup(id, enemy::length(seconds)?)?))
            }

            /// Has it reload now, unless its magazine is full.
            #[func]
            fn reload(&self) {
                self.call(|fight, id| Ok(fight.reload(id)?));
            }

            /// Fills its magazines at once.
            #[func]
            fn refill(&self) {
                self.call(|fight, id| Ok(fight.refill(id)?));
            }

            #[func]
            fn get_archetype(&self) -> GString {
                self.enemy.archetype.clone()
            }

            #[func]
            fn set_archetype(&mut self, archetype: GString) {
                let node = self.to_gd();
                self.enemy.set_archetype(archetype, &node).or_log(&node);
            }

            #[func]
            fn get_weapon(&self) -> GString {
                self.enemy.weapon.clone()
            }

            #[func]
            fn set_weapon(&mut self, weapon: GString) {
                let node = self.to_gd();
                self.enemy.set_weapon(weapon, &node).or_log(&node);
            }

            #[func]
            fn get_starting_modifiers(&self) -> PackedStringArray {
                self.enemy.starting_modifiers.clone()
            }

            #[func]
            fn set_starting_modifiers(&mut self, modifiers: PackedStringArray) {
                let node = self.to_gd();
                self.enemy.set_starting_modifiers(modifiers, &node).or_log(&node);
            }

            #[func]
            fn get_target(&self) -> Option<Gd<$Target>> {
                Gd::try_from_instance_id(self.enemy.seat.state.get().senses.target?).ok()
            }

            #[func]
            fn set_target(&mut self, target: Option<Gd<$Target>>) {
                let target = target.map(|target| target.instance_id());
                self.enemy.seat.state.lock().senses.target = target;
            }

            #[func]
            fn get_sees_target(&self) -> bool {
                self.enemy.seat.state.lock().senses.sees_target
            }

            #[func]
            fn set_sees_target(&mut self, sees_target: bool) {
                self.enemy.seat.state.lock().senses.sees_target = sees_target;
            }

            #[func]
            fn get_on_screen(&self) -> bool {
                self.enemy.seat.state.lock().senses.on_screen
            }

            #[func]
            fn set_on_screen(&mut self, on_screen: bool) {
                self.enemy.seat.state.lock().senses.on_screen = on_screen;
            }

            #[func]
            fn get_busy(&self) -> bool {
                self.enemy.seat.state.lock().senses.busy
            }

            #[func]
            fn set_busy(&mut self, busy: bool) {
                self.enemy.seat.state.lock().senses.busy = busy;
            }

            #[func]
            fn get_hold_fire(&self) -> bool {
                self.enemy.seat.state.lock().senses.hold_fire
            }

            #[func]
            fn set_hold_fire(&mut self, hold_fire: bool) {
                self.enemy.seat.state.lock().senses.hold_fire = hold_fire;
            }

            #[func]
            fn get_spread_scale(&self) -> f32 {
                self.enemy.seat.state.lock().senses.spread_scale
            }

            #[func]
            fn set_spread_scale(&mut self, spread_scale: f32) {
                self.enemy.seat.state.lock().senses.spread_scale = spread_scale;
            }

            fn call<T: Default>(
                &self,
                call: impl FnOnce(&mut Director, EnemyId) -> Result<T>,
            ) -> T {
                self.enemy.seat.call(call).or_log(&self.base()).unwrap_or_default()
            }
        }

        #[godot_dyn]
        impl Carries<Enemy> for $Enemy {
            fn member(&mut self) -> &mut Enemy {
                &mut self.enemy
            }
        }
    };
}

enemy!(EnfiladeEnemy: Node3D, Vector3, EnfiladeTarget, EnfiladeShot);
follows_the_tree!(EnfiladeEnemy: INode3D, Node3DNotification, SOLID);
enemy!(EnfiladeEnemy2D: Node2D, Vector2, EnfiladeTarget2D, EnfiladeShot2D);
follows_the_tree!(EnfiladeEnemy2D: INode2D, CanvasItemNotification, FLAT);
