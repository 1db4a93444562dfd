//! The saved project, the cells that have been set over it, and the stage that follows.

use std::sync::Arc;

use enfilade_bake::files::Project;
use enfilade_bake::sources::{Source, Sources};
use enfilade_bake::{Outcome, Severity, words};
use enfilade_sim::EnemyMovement;
use enfilade_tools::what_if::{Address, OpenProject, Tunable};

use super::order::{Order, Tweak};
use super::sliders;
use super::stage::{Selection, Stage, encounters};
use crate::refusal::Refusal;

/// A text in a cell, as `sim --set` would put it.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub address: Address,
    pub text: String,
    /// What the workbook has there: in the field's unit, and as the designer sees it.
    pub saved: Arc<str>,
    pub was: String,
}

/// All that the page has asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    selection: Selection,
    pub changes: Vec<Change>,
}

/// Overrides, and the stage that was baked with them.
pub(crate) struct Applied {
    pub overrides: Overrides,
    pub stage: Arc<Stage>,
    pub sources: Sources,
    /// The warnings that the saved project does not have.
    pub warnings: Vec<String>,
}

/// It always holds a fight that can be played: whatever fails leaves it as it was.
pub struct Tuning {
    pub(crate) open_project: OpenProject,
    pub(crate) applied: Applied,
    pub(crate) tunables: Vec<Tunable>,
    /// Why the last save is not in play.
    pub(crate) problem: Option<String>,
    /// Why the last tweak was refused.
    pub(crate) refusal: Option<String>,
    /// What the Save button last did, until the next tweak.
    pub(crate) written: Option<String>,
    /// How many saves have been taken up, and the number of the last tweak.
    pub(crate) saves: u32,
    pub(crate) answered: u32,
    seed: u64,
}

impl Tuning {
    /// The names that [`Self::new`] takes for an encounter.
    pub fn encounters(open_project: &OpenProject) -> Vec<String> {
        encounters(open_project.present()).into_iter().map(|encounter| encounter.name).collect()
    }

    /// A project as it was saved.
    pub fn new(
        open_project: OpenProject,
        encounter: Option<String>,
        seed: u64,
    ) -> Result<Self, Refusal> {
        let overrides = Overrides {
            selection: Selection { encounter, ..Selection::default() },
            changes: Vec::new(),
        };
        let applied = apply(&open_project, overrides, seed)?;
        let tunables = sliders::tunables(&open_project, &applied.stage);
        let (problem, refusal, written) = (None, None, None);
        Ok(Self {
            open_project,
            applied,
            tunables,
            problem,
            refusal,
            written,
            saves: 0,
            answered: 0,
            seed,
        })
    }

    /// What is to be played.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.applied.stage
    }

    /// Takes up a save, or keeps its problems to show. A cell that was retyped loses what was set
    /// over it, and whatever else no longer fits is given up.
    pub fn save(&mut self, saved: Result<OpenProject, String>) {
        let open_project = match saved {
            Ok(open_project) => open_project,
            Err(problem) => return self.problem = Some(problem),
        };
        let Overrides { selection, changes } = self.applied.overrides.clone();
        let changes = Vec::from_iter(changes.into_iter().filter_map(|change| {
            let address = open_project.address(&change.address.in_full()).ok()?;
            let is_as_it_was = address.value_in(open_project.sources())?.text == change.saved;
            is_as_it_was.then_some(Change { address, ..change })
        }));
        let encounter =
            Selection { encounter: selection.encounter.clone(), ..Selection::default() };
        let selections = [selection, encounter, Selection::default()];
        let tries = selections
            .iter()
            .flat_map(|picked| [(picked.clone(), changes.clone()), (picked.clone(), Vec::new())]);
        let mut first_refusal = None;
        for (selection, changes) in tries {
            match apply(&open_project, Overrides { selection, changes }, self.seed) {
                Ok(applied) => {
                    self.tunables = sliders::tunables(&open_project, &applied.stage);
                    (self.open_project, self.applied, self.problem) = (open_project, applied, None);
                    self.refusal = first_refusal.map(|why| {
                        format!(
                            "Some of what was set here is undone, since with the new save {why}."
                        )
                    });
                    self.saves += 1;
                    return;
                }
                Err(why) => first_refusal = first_refusal.or(Some(why)),
            }
        }
        self.problem = first_refusal.map(|why| words::printable(&why.to_string()));
    }

    /// Carries out the orders that tune, with one bake for each run of moves of one slider.
    pub fn tune(&mut self, orders: Vec<Order>) {
        let tweaks = orders.into_iter().filter_map(|order| match order {
            Order::Tune { number, tweak } => Some((number, tweak)),
            Order::Join | Order::Step { .. } | Order::Restart { .. } => None,
        });
        let mut tweaks = tweaks.peekable();
        while let Some((number, tweak)) = tweaks.next() {
            let next = tweaks.peek().map(|(_, next)| next);
            if !matches!((&tweak, next), (Tweak::Slide { cell, .. }, Some(Tweak::Slide { cell: next, .. })) if cell == next)
            {
                self.answered = number;
                self.written = None;
                let undone = if matches!(tweak, Tweak::Save) { "Not saved" } else { "Not changed" };
                self.refusal = self.tweak(tweak).err().map(|why| format!("{undone}: {why}."));
            }
        }
    }

    fn tweak(&mut self, tweak: Tweak) -> Result<(), Refusal> {
        let mut overrides = self.applied.overrides.clone();
        let changes_the_rows = matches!(tweak, Tweak::Encounter(_) | Tweak::Difficulty(_));
        match tweak {
            Tweak::Encounter(name) => {
                overrides.selection = Selection { encounter: Some(name), ..Selection::default() }
            }
            Tweak::Difficulty(name) => overrides.selection.difficulty = Some(name),
            Tweak::EnemyMovement(name) => {
                let movement = EnemyMovement::named(&name).ok_or("there is no such movement")?;
                overrides.selection.enemy_movement = Some(movement);
            }
            Tweak::Slide { cell, value } => {
                let tunable = self.tunable(&cell)?;
                self.set(&mut overrides, tunable, tunable.text(value));
            }
            Tweak::Type { cell, text } => self.set(&mut overrides, self.tunable(&cell)?, text),
            Tweak::Save => return self.write(),
            Tweak::Undo(cell) => {
                overrides.changes.retain(|change| {
                    cell.as_ref().is_some_and(|cell| *cell != change.address.in_full())
                });
            }
        }
        self.applied = apply(&self.open_project, overrides, self.seed)?;
        if changes_the_rows {
            self.tunables = sliders::tunables(&self.open_project, &self.applied.stage);
        }
        Ok(())
    }

    /// Writes the changes into the workbook. If that fails, every slider stays where it is.
    fn write(&mut self) -> Result<(), Refusal> {
        let changes = &self.applied.overrides.changes;
        let cells =
            Vec::from_iter(changes.iter().map(|change| (&change.address, change.text.as_str())));
        let (written, saved) = self.open_project.write(&cells)?;
        let files = written.iter().map(|it| {
            format!("{}; the old one is kept as {}", it.file, Project::name_of(&it.backup))
        });
        let count = words::count(cells.len(), "cell", "cells");
        self.written = (!written.is_empty())
            .then(|| format!("Saved {count} in {}.", words::list(files, "and")));
        self.applied.overrides.changes.clear();
        self.save(Ok(saved));
        Ok(())
    }

    fn tunable(&self, cell: &str) -> Result<&Tunable, Refusal> {
        Ok(self
            .tunables
            .iter()
            .find(|tunable| tunable.address.in_full() == cell)
            .ok_or("there is no such slider")?)
    }

    fn set(&self, overrides: &mut Overrides, tunable: &Tunable, text: String) {
        let saved = tunable.address.value_in(self.open_project.sources());
        overrides.changes.retain(|change| change.address != tunable.address);
        // An inherited value that is typed again is a change: it no longer follows its parent.
        let is_back = tunable.present.is_some_and(|present| tunable.text(present) == text)
            && !saved.is_some_and(|value| matches!(value.source, Source::Ancestor(_)));
        if !is_back {
            let saved = saved.map_or_else(Arc::default, |value| value.text.clone());
            let was =
                tunable.present.map_or_else(|| saved.to_string(), |present| tunable.text(present));
            overrides.changes.push(Change { address: tunable.address.clone(), text, saved, was });
        }
    }
}

fn apply(
    open_project: &OpenProject,
    mut overrides: Overrides,
    seed: u64,
) -> Result<Applied, Refusal> {
    let cells = Vec::from_iter(
        overrides.changes.iter().map(|change| (&change.address, change.text.as_str())),
    );
    let Outcome { baked, diagnostics, .. } = open_project.bake(&cells);
    let of = |severity| {
        diagnostics
            .iter()
            .filter(move |problem| problem.severity == severity)
            .map(|problem| problem.sentence())
    };
    let mut baked = baked.ok_or_else(|| words::list(of(Severity::Error), "and"))?;
    let stage = Stage::new(&baked, &overrides.selection, seed)?;
    // Keep the name, so that a save which adds an encounter does not switch to it.
    overrides.selection.encounter = Some(stage.encounter.name.clone());
    let (sources, warnings) =
        (baked.sources.take().unwrap_or_default(), of(Severity::Warning).collect());
    Ok(Applied { overrides, stage: Arc::new(stage), sources, warnings })
}
