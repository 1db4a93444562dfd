//! Enfilade's runtime as Godot nodes. It holds no rule of the fight: it passes on what the scene
//! says, and turns the director's events into signals.
//!
//! A signal's handler may call any node, or free it. So whoever emits gives up its borrow
//! first, and a node is looked for again before each signal. Nodes work from notifications, since a
//! script that extends one would replace its `_ready` or `_physics_process`.
//!
//! `classes` declares what Godot sees, once for both 3D and 2D. The rest is the same code for both.
//! The comments on classes and their members are Godot's built-in help.

#![expect(unreachable_pub, reason = "godot-rust declares the accessors of properties `pub`")]

mod binder;
mod classes;
mod enemy;
mod events;
mod fight;
mod loader;
mod problem;
mod recorder;
mod roster;
mod save;
mod seat;
mod space;
mod tables;
mod target;
mod tick;
mod values;
mod words;

// The entry point is unsafe to declare, since Godot cannot vouch for the scripts that call it.
#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct Enfilade;

    #[gdextension(entry_symbol = enfilade_godot_init)]
    unsafe impl ExtensionLibrary for Enfilade {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::loader::register();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::loader::unregister();
            }
        }
    }
}
