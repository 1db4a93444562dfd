//! One encounter on one set of tables, ready to be played.

use enfilade_bake::Baked;
use enfilade_runtime::{Tables, name};
use enfilade_sim::balance::Bound;
use enfilade_sim::{Encounter, EnemyMovement, Group, Runs, Simulation};

use crate::drawing::size::check_size;
use crate::refusal::Refusal;

/// Every enemy is drawn with its label in every frame.
const MOST_ENEMIES: u64 = 200;
/// Of the archetypes that are offered one by one, where a project has no encounters.
const MOST_DUELS: usize = 200;
/// What a person deals in a second, in an encounter whose own player does not shoot.
const FALLBACK_DAMAGE: f32 = 50.0;

/// What the designer has picked on the page. `None` leaves it to the sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Selection {
    pub encounter: Option<String>,
    pub difficulty: Option<Option<String>>,
    pub enemy_movement: Option<EnemyMovement>,
}

/// It is replaced whole by each save and each move of a slider.
pub struct Stage {
    pub(crate) tables: Tables,
    pub(crate) encounter: Encounter,
    /// None where the selection has changed the encounter, since they are not about that fight.
    pub(crate) bounds: Vec<Bound>,
    /// What a person deals in a second, or why he cannot shoot.
    pub(crate) gun: Result<f32, String>,
    simulated: Simulation,
    played: Simulation,
}

/// The project's encounters or, if it has none, each archetype alone. Nobody can take over in a
/// recording, so those are left out.
pub(crate) fn encounters(baked: &Baked) -> Vec<Encounter> {
    let staged =
        Vec::from_iter(baked.encounters.iter().filter(|it| it.playtest.is_none()).cloned());
    if !staged.is_empty() {
        return staged;
    }
    let rows = baked.tables.archetypes();
    let duels = rows.iter().map(|(id, _)| baked.scene(rows.name(id), &[Group::one(id)]));
    duels.take(MOST_DUELS).collect()
}

impl Stage {
    pub(crate) fn new(baked: &Baked, selection: &Selection, seed: u64) -> Result<Self, Refusal> {
        let (tables, all) = (baked.tables.clone(), encounters(baked));
        let at = match &selection.encounter {
            Some(wanted) => all.iter().position(|encounter| name::matches(&encounter.name, wanted)),
            // One in which he shoots back is the most like a game.
            None => all
                .iter()
                .position(|encounter| encounter.player.damage_per_second > 0.0)
                .or(Some(0)),
        };
        let at = at.filter(|&at| at < all.len()).ok_or("there is no such encounter")?;
        let mut encounter = all[at].clone();
        if let Some(wanted) = &selection.difficulty {
            let find = |name| tables.difficulties().find(name).ok_or("there is no such difficulty");
            encounter.difficulty = wanted.as_deref().map(find).transpose()?;
        }
        encounter.enemy_movement = selection.enemy_movement.unwrap_or(encounter.enemy_movement);
        let row = baked.encounters.iter().position(|own| *own == encounter);
        let bounds = row.map(|at| baked.bounds(at)).unwrap_or_default();

        let refuse = |why: Refusal| format!("{} cannot be played: {why}", encounter.name);
        check_size(&tables, &encounter, MOST_ENEMIES, "`play`").map_err(refuse)?;
        let runs = Runs { seed, fps: Some(60.0), ..Runs::usual(&encounter) };
        let simulated =
            Simulation::new(&tables, &encounter, runs).map_err(|why| refuse(why.into()))?;

        let mut armed = encounter.clone();
        if armed.player.damage_per_second == 0.0 {
            armed.player.damage_per_second = FALLBACK_DAMAGE;
        }
        let (played, gun) = match Simulation::new(&tables, &armed, runs) {
            Ok(played) => (played, Ok(armed.player.damage_per_second)),
            Err(why) => (simulated.clone(), Err(why.to_string())),
        };
        Ok(Self { tables, encounter, bounds, gun, simulated, played })
    }

    pub(crate) fn simulation(&self, is_simulated: bool) -> &Simulation {
        if is_simulated { &self.simulated } else { &self.played }
    }
}
