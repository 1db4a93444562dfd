//! All that the page's panel shows, but for the figures.

use enfilade_bake::words::printable;
use enfilade_report::Scene;
use serde_json::json;

use crate::sliders::Slider;
use crate::tuning::{Change, Granted};
use crate::{Tuning, message};

impl Tuning {
    /// The message that describes it.
    pub fn setup(&self) -> String {
        let Granted { wishes, stage, sources, warnings } = &self.granted;
        let (difficulties, pools) = (stage.tables.difficulties(), stage.tables.pools());
        let sliders = self.dials.iter().map(|dial| {
            let is_set = wishes.changes.iter().any(|it| it.address == dial.address);
            Slider::new(dial, self.workbench.present(), sources, is_set)
        });
        let setup = json!({
            "encounters": Self::encounters(&self.workbench),
            "encounter": stage.encounter.name,
            "difficulties": Vec::from_iter(difficulties.iter().map(|(id, _)| difficulties.name(id))),
            "difficulty": stage.encounter.difficulty.map(|id| difficulties.name(id)),
            "pools": Vec::from_iter(pools.iter().map(|(id, _)| pools.name(id))),
            "scene": Scene::from(&stage.encounter),
            "gun": stage.gun.as_ref().ok(),
            "why_no_gun": stage.gun.as_ref().err(),
            "sliders": Vec::from_iter(sliders),
            "changes": Vec::from_iter(wishes.changes.iter().map(line)),
            "warnings": warnings,
            "problem": self.problem,
            "refusal": self.refusal,
            "saves": self.saves,
            "answered": self.answered,
        });
        message("setup", &setup)
    }
}

/// It starts with a word of ours and has no tab, so pasted into a sheet it is one cell, and text.
fn line(Change { address, text, was, .. }: &Change) -> String {
    let text = if text.trim().is_empty() { "a blank" } else { text };
    printable(&format!("Set {address} to {text} (was {was}) at {}", address.place()))
}
