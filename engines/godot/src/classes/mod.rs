//! The classes that Godot sees. One cannot be generic, so a macro declares each for 3D and for 2D.

mod director;
mod enemy;
mod shot;
mod target;

use enemy::{EnfiladeEnemy, EnfiladeEnemy2D};
pub(crate) use shot::{EnfiladeShot, EnfiladeShot2D};
use target::{EnfiladeTarget, EnfiladeTarget2D};

/// Has an enemy or a target join and leave with the tree.
macro_rules! follows_the_tree {
    ($Class:ident: $Interface:ident, $Notification:ident, $space:ident) => {
        #[godot_api]
        impl $Interface for $Class {
            fn on_notification(&mut self, what: $Notification) {
                // The first comes once the whole scene is in the tree, and before its parent is ready.
                if what == $Notification::POST_ENTER_TREE {
                    let node = self.to_gd().into_dyn().upcast();
                    let base = self.base().clone();
                    let locate = Box::new(move || base.get_global_position().to_point());
                    self.member().join(node, Space::$space, locate);
                } else if what == $Notification::EXIT_TREE {
                    let node = self.to_gd().upcast();
                    self.member().leave(&node);
                } else if what == $Notification::PAUSED || what == $Notification::UNPAUSED {
                    // These come whenever `can_process` changes, and so for disabling too.
                    self.member().set_enabled(what == $Notification::UNPAUSED);
                }
            }
        }
    };
}

use follows_the_tree;
