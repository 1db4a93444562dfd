//! One encounter: its figures, and a replay of its median run.

use enfilade_runtime::Tables;
use enfilade_sim::Encounter;
use serde::Serialize;

use super::budget;
use crate::drawing::outlook::Outlook;
use crate::drawing::replay::Replay;
use crate::drawing::size::check_size;
use crate::refusal::Refusal;

#[derive(Debug, Serialize)]
pub(crate) struct PlayedEncounter {
    #[serde(flatten)]
    outlook: Outlook,
    replay: Replay,
}

impl PlayedEncounter {
    pub(crate) fn new(tables: &Tables, encounter: &Encounter) -> Result<Self, Refusal> {
        let most =
            if encounter.playtest.is_some() { budget::RECORDED_ENEMIES } else { budget::ENEMIES };
        check_size(tables, encounter, most, "a report")?;
        let outlook = Outlook::new(tables, encounter)?;
        Ok(Self { replay: Replay::of_run(tables, encounter, outlook.median_run)?, outlook })
    }
}
