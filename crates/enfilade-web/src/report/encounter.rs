//! One encounter: its figures, its bounds, and a replay.

use enfilade_runtime::Tables;
use enfilade_sim::Encounter;
use enfilade_sim::balance::Bound;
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
    pub(crate) fn new(
        tables: &Tables,
        encounter: &Encounter,
        bounds: &[Bound],
    ) -> Result<Self, Refusal> {
        let most =
            if encounter.playtest.is_some() { budget::RECORDED_ENEMIES } else { budget::ENEMIES };
        check_size(tables, encounter, most, "a report")?;
        let outlook = Outlook::new(tables, encounter)?.judged(tables, encounter, bounds)?;
        Ok(Self { outlook, replay: Replay::usual(tables, encounter)? })
    }
}
