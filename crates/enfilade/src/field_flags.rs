//! The flags that stand for the cells of an encounter's scene.

use clap::Args;
use enfilade_bake::quantity::quantity;
use enfilade_runtime::name;
use enfilade_sim::{Encounter, EnemyMovement};

use crate::failure::{self, Failure};

/// Each replaces the encounter's cell of that name.
#[derive(Args)]
#[command(next_help_heading = "The scene")]
pub(crate) struct Scene {
    /// They stand evenly across this arc in front of him [default: 360°]
    #[arg(long, value_name = "ANGLE", value_parser = number("deg"))]
    arc: Option<f32>,
    /// `follow`, `stand` or `advised` [default: follow]
    #[arg(long, value_name = "HOW")]
    enemy_movement: Option<String>,
    /// How fast he moves [default: 5 m/s]
    #[arg(long, value_name = "SPEED", value_parser = number("m/s"))]
    player_speed: Option<f32>,
    /// The damage that kills him [default: 100]
    #[arg(long, value_name = "HEALTH", value_parser = number(""))]
    player_health: Option<f32>,
    /// His radius [default: 0.3 m]
    #[arg(long, value_name = "LENGTH", value_parser = number("m"))]
    player_radius: Option<f32>,
    /// He is an upright capsule this tall, or with `none` a sphere [default: none]
    #[arg(long, value_name = "LENGTH", value_parser = optional("m"))]
    player_height: Option<Optional>,
    /// He heals once he has been unhurt this long [default: 0 s]
    #[arg(long, value_name = "TIME", value_parser = number("s"))]
    player_regen_delay: Option<f32>,
    /// The health that he then regains in a second [default: 0]
    #[arg(long, value_name = "HEALTH", value_parser = number(""))]
    player_regen_rate: Option<f32>,
    /// How long he stays in the open, or `none` [default: none]
    #[arg(long, value_name = "TIME", value_parser = optional("s"))]
    player_exposed_time: Option<Optional>,
    /// How long he then stays in cover, or `none` [default: none]
    #[arg(long, value_name = "TIME", value_parser = optional("s"))]
    player_cover_time: Option<Optional>,
    /// What he deals to the nearest enemy while in the open [default: 0]
    #[arg(long, value_name = "DAMAGE", value_parser = number(""))]
    player_damage_per_second: Option<f32>,
}

/// A number, or `none` to take away the encounter's.
#[derive(Clone, Copy)]
struct Optional(Option<f32>);

fn number(unit: &'static str) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| quantity(text, unit).map(|it| it as f32)
}

fn optional(unit: &'static str) -> impl Fn(&str) -> Result<Optional, String> + Clone {
    move |text| (!name::matches(text, "none")).then(|| number(unit)(text)).transpose().map(Optional)
}

impl Scene {
    pub(super) fn apply(&self, encounter: &mut Encounter) -> failure::Result {
        if let Some(wanted) = &self.enemy_movement {
            let names = EnemyMovement::ALL.iter().map(|it| it.name());
            encounter.enemy_movement = EnemyMovement::named(wanted)
                .ok_or_else(|| Failure::unknown("enemy movement", wanted, names))?;
        }
        let Encounter { player, arc, .. } = encounter;
        for (flag, cell) in [
            (self.arc, arc),
            (self.player_speed, &mut player.speed),
            (self.player_health, &mut player.health),
            (self.player_radius, &mut player.radius),
            (self.player_regen_delay, &mut player.regen_delay),
            (self.player_regen_rate, &mut player.regen_rate),
            (self.player_damage_per_second, &mut player.damage_per_second),
        ] {
            *cell = flag.unwrap_or(*cell);
        }
        for (flag, cell) in [
            (self.player_height, &mut player.height),
            (self.player_exposed_time, &mut player.exposed_time),
            (self.player_cover_time, &mut player.cover_time),
        ] {
            *cell = flag.map_or(*cell, |it| it.0);
        }
        Ok(())
    }
}
