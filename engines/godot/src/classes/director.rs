//! A director's node.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{EnfiladeEnemy, EnfiladeEnemy2D, EnfiladeTarget, EnfiladeTarget2D};
use crate::fight::{Fight, Hosts};
use crate::problem::OrLog;
use crate::save;
use crate::space::{Point, Space};
use crate::tables::EnfiladeTables;
use crate::tick::tick;

macro_rules! director {
    (
        $Director:ident: $Vector:ident, $Enemy:ident, $Target:ident, $space:ident,
        #[doc = $help:tt]
        $Kind:ident { $setting:ident: $Setting:ident }, $get_setting:ident, $set_setting:ident
    ) => {
        /// Runs a fight. Enemies and targets join the director that is nearest to them in the tree.
        #[derive(GodotClass)]
        #[class(init, base = Node)]
        struct $Director {
            base: Base<Node>,
            /// A baked .enf file. Others may be swapped in mid-fight.
            #[export]
            #[var(get, set)]
            tables: PhantomVar<Option<Gd<EnfiladeTables>>>,
            /// A row of Difficulties. With none, the rows apply as they are written.
            #[export]
            #[var(get, set)]
            difficulty: PhantomVar<GString>,
            #[doc = $help]
            #[export]
            #[var(get, set)]
            $setting: PhantomVar<$Setting>,
            /// The same seed and inputs give the same fight. With 0, each start draws a new one.
            #[export]
            #[var(get, set)]
            random_seed: PhantomVar<i64>,
            /// In a debug build, takes up the file whenever it is baked again.
            #[export]
            #[var(get, set)]
            watch_tables: PhantomVar<bool>,
            /// A file to record the fight in from the next tick, such as user://playtest.enr. If
            /// it exists, the name gets a number. Clear this to end the file.
            #[export]
            #[var(get, set)]
            record_to: PhantomVar<GString>,
            #[init(val = Fight::new(Space::$space))]
            fight: Fight,
            is_ticking: bool,
        }

        #[godot_api]
        impl INode for $Director {
            fn on_notification(&mut self, what: NodeNotification) {
                if what == NodeNotification::ENTER_TREE {
                    let mut node = self.to_gd();
                    self.fight.enter(&mut node);
                } else if what == NodeNotification::INTERNAL_PHYSICS_PROCESS {
                    let node = self.to_gd().into_dyn().upcast();
                    self.is_ticking = true;
                    let open_to_handlers = self.base_mut();
                    tick(node);
                    drop(open_to_handlers);
                    self.is_ticking = false;
                } else if what == NodeNotification::PREDELETE && self.is_ticking {
                    // A handler frees it, and the tick is still on the stack.
                    self.base_mut().cancel_free();
                    self.base_mut().queue_free();
                } else if what == NodeNotification::PREDELETE {
                    let node = self.base().clone();
                    self.fight.finish_recording(&node);
                }
            }
        }

        #[godot_api]
        impl $Director {
            /// The fight has taken up new tables. Read your own fields again.
            #[signal]
            fn tables_changed();
            /// Any enemy's `attack_thrown`. `enemy` and `target` are null if they have left.
            #[signal]
            fn attack_thrown(
                attack: GString,
                point: $Vector,
                fuse: f64,
                enemy: Option<Gd<$Enemy>>,
                target: Option<Gd<$Target>>,
            );
            /// Any enemy's `attack_landed`, even if it has left since it threw. `enemy` is then
            /// null, as is a `target` that has left.
            #[signal]
            fn attack_landed(
                attack: GString,
                damage: f64,
                point: $Vector,
                blast_radius: f64,
                enemy: Option<Gd<$Enemy>>,
                target: Option<Gd<$Target>>,
            );

            /// The seconds that the fight has lasted.
            #[func]
            fn get_time(&self) -> f64 {
                self.fight.director.as_ref().map_or(0.0, |fight| fight.now().as_secs_f64())
            }

            /// The enemies in the fight, in the order that they joined.
            #[func]
            fn get_enemies(&self) -> Array<Gd<$Enemy>> {
                let joined = self.fight.enemies.iter().filter(|it| it.state.get().id.is_some());
                joined.filter_map(|it| (*it.node).clone().try_cast().ok()).collect()
            }

            /// Adds an offset to every position that the fight remembers. Call it when you move
            /// all your nodes by that much.
            #[func]
            fn shift_world(&mut self, offset: $Vector) {
                let fight = self.fight.director.as_mut();
                let shifted = fight.map_or(Ok(()), |fight| fight.shift_world(offset.to_point()));
                shifted.map_err(Into::into).or_log(&self.base());
            }

            /// The whole fight, for a saved game. It knows enemies and targets by their paths from
            /// here.
            #[func]
            fn save(&mut self) -> VarDictionary {
                let node = self.to_gd();
                save::write(&mut self.fight, &node).or_log(&node).unwrap_or_default()
            }

            /// Takes up a saved fight, once its nodes are in the tree. If it fails, nothing changes.
            #[func]
            fn restore(&mut self, saved: VarDictionary) -> bool {
                let node = self.to_gd();
                self.fight.restore(&saved, &node).or_log(&node).is_some()
            }

            /// The path on the disk of the file that it is recording in, or last did.
            #[func]
            fn get_recording_file(&self) -> GString {
                GString::from(&*self.fight.recorder.last_file.to_string_lossy())
            }

            #[func]
            fn get_record_to(&self) -> GString {
                self.fight.recorder.path.clone()
            }

            #[func]
            fn set_record_to(&mut self, path: GString) {
                let node = self.to_gd();
                self.fight.record_to(path, &node);
            }

            #[func]
            fn get_tables(&self) -> Option<Gd<EnfiladeTables>> {
                self.fight.tables.clone()
            }

            #[func]
            fn set_tables(&mut self, tables: Option<Gd<EnfiladeTables>>) {
                let node = self.to_gd();
                self.fight.set_tables(tables, &node);
            }

            #[func]
            fn get_difficulty(&self) -> GString {
                self.fight.difficulty.clone()
            }

            #[func]
            fn set_difficulty(&mut self, name: GString) {
                let node = self.to_gd();
                self.fight.set_difficulty(name, &node).or_log(&node);
            }

            #[func]
            fn $get_setting(&self) -> $Setting {
                match self.fight.space {
                    Space::$Kind { $setting } => $setting,
                    _ => $Setting::default(),
                }
            }

            #[func]
            fn $set_setting(&mut self, $setting: $Setting) {
                let (node, space) = (self.to_gd(), Space::$Kind { $setting });
                self.fight.set_space(space, stringify!($setting), &node).or_log(&node);
            }

            #[func]
            fn get_random_seed(&self) -> i64 {
                self.fight.random_seed
            }

            #[func]
            fn set_random_seed(&mut self, seed: i64) {
                self.fight.random_seed = seed;
            }

            #[func]
            fn get_watch_tables(&self) -> bool {
                self.fight.watch_tables
            }

            #[func]
            fn set_watch_tables(&mut self, is_watching: bool) {
                self.fight.watch_tables = is_watching;
            }
        }

        #[godot_dyn]
        impl Hosts for $Director {
            fn fight(&mut self) -> &mut Fight {
                &mut self.fight
            }
        }
    };
}

director! {
    EnfiladeDirector: Vector3, EnfiladeEnemy, EnfiladeTarget, SOLID,
    /// Which way is up, for flattened spread and for capsules. Set it before the fight starts.
    Solid { up: Vector3 }, get_up, set_up
}

director! {
    EnfiladeDirector2D: Vector2, EnfiladeEnemy2D, EnfiladeTarget2D, FLAT,
    /// How many pixels make one of the sheet's metres. Set it before the fight starts.
    Flat { pixels_per_metre: f32 }, get_pixels_per_metre, set_pixels_per_metre
}
