//! The team's own fields that some scenes need: `health` and `move_speed`.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Scaled, TableKind, Value};

use crate::encounter::Encounter;
use crate::error::{Error, within};
use crate::movement::EnemyMovement;

impl Encounter {
    /// The damage that kills an enemy: infinite, where the player does not shoot.
    pub fn health_of(&self, enemy: Scaled<'_>, tables: &Tables) -> Result<f64, Error> {
        if !self.player.shoots() {
            return Ok(f64::INFINITY);
        }
        let row = "name health, type number and default 100";
        let health = own_number(enemy, "health", "a player who shoots back", row)?;
        let name = tables.archetypes().name(enemy.stand_in());
        within(&format!("{name}'s health"), health, 0.0, 1e12)?;
        Ok(health)
    }

    /// The most metres a second at which an enemy moves. One that follows the player has no limit,
    /// unless its `move_speed` is known as a speed.
    pub fn speed_of(&self, enemy: Scaled<'_>, tables: &Tables) -> Result<f64, Error> {
        match self.enemy_movement {
            EnemyMovement::Stand => Ok(0.0),
            EnemyMovement::Follow => Ok(self.move_speed(enemy, tables).unwrap_or(f64::INFINITY)),
            EnemyMovement::Advised => self.move_speed(enemy, tables),
        }
    }

    fn move_speed(&self, enemy: Scaled<'_>, tables: &Tables) -> Result<f64, Error> {
        let row = "name move_speed, type number, unit m/s and default 4";
        let number = own_number(enemy, "move_speed", "`advised` movement", row)?;
        let view = tables.view(TableKind::Archetypes);
        let declared = view.find_field("move_speed").and_then(|at| view.fields().nth(at));
        let unit = declared.map_or("", |field| field.unit);
        let worth = self.move_speed_unit.or(matches!(unit, "" | "m/s").then_some(1.0));
        let refusal =
            || Error(format!("move_speed is in {unit:?}, which is not known as a speed: use m/s"));
        let speed = number * f64::from(worth.ok_or_else(refusal)?);
        let name = tables.archetypes().name(enemy.stand_in());
        within(&format!("{name}'s move_speed in m/s"), speed, 0.0, 1000.0)?;
        Ok(speed)
    }
}

/// One of the team's own numbers as it is scaled, which a scene needs.
fn own_number(enemy: Scaled<'_>, field: &str, needed_by: &str, row: &str) -> Result<f64, Error> {
    match enemy.custom_by_name(field) {
        Some(Value::Number(number)) => Ok(number),
        Some(Value::Integer(number)) => Ok(number as f64),
        _ => Err(Error(format!(
            "{needed_by} needs each archetype's {field}, as a number: declare it in the Fields sheet \
             with a row of {row}, and give Archetypes a {field} column"
        ))),
    }
}
