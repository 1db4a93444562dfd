//! All that the page's panel shows, but for the figures.

use serde_json::json;

use super::message::message;
use super::sliders::Slider;
use super::tuning::{Applied, Tuning};
use crate::drawing::figures::SceneSummary;
use crate::drawing::problem::Problem;

impl Tuning {
    /// The message that describes it.
    pub fn setup(&self) -> String {
        let Applied { overrides, stage, sources, warnings } = &self.applied;
        let (difficulties, pools) = (stage.tables.difficulties(), stage.tables.pools());
        let sliders = self.cards.tunables.iter().map(|tunable| {
            let is_set = overrides.changes.iter().any(|change| change.address == tunable.address);
            Slider::new(tunable, &self.open_project, sources, is_set)
        });
        let changes = overrides.changes.iter();
        let changes = changes.map(|it| json!({ "cell": it.typed.cell, "words": it.words() }));
        let setup = json!({
            "encounters": Self::encounters(&self.open_project),
            "encounter": stage.encounter.name,
            "difficulties": Vec::from_iter(difficulties.iter().map(|(id, _)| difficulties.name(id))),
            "difficulty": stage.encounter.difficulty.map(|id| difficulties.name(id)),
            "pools": Vec::from_iter(pools.iter().map(|(id, _)| pools.name(id))),
            "scene": SceneSummary::from(&stage.encounter),
            "gun": stage.gun.as_ref().ok(),
            "why_no_gun": stage.gun.as_ref().err(),
            "sliders": Vec::from_iter(sliders),
            "cards": self.cards.cards,
            "changes": Vec::from_iter(changes),
            "warnings": warnings,
            "mistakes": Problem::all(&self.mistakes),
            "notices": self.notices,
            "refusal": self.refusal,
            "written": self.written,
            "saves": self.saves,
            "answered": self.answered,
        });
        message("setup", &setup)
    }
}
