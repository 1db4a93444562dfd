//! The saved project, the cells that have been set over it, and the stage that follows.

use std::sync::Arc;

use enfilade_bake::files::Project;
use enfilade_bake::sources::{Source, Sources};
use enfilade_bake::{Code, Diagnostic, Outcome, Severity, words};
use enfilade_sim::EnemyMovement;
use enfilade_tools::what_if::{OpenProject, Tunable};

use super::cards::Cards;
use super::change::{Change, Typed};
use super::order::{Order, Tweak};
use super::stage::{Selection, Stage, encounters};
use crate::refusal::Refusal;

/// All that the page has asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub selection: Selection,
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
    pub(crate) open_project: Arc<OpenProject>,
    pub(crate) applied: Applied,
    pub(crate) cards: Cards,
    /// Why the last save is not in play.
    pub(crate) mistakes: Vec<Diagnostic>,
    /// What has happened to the sliders that nobody asked for, until it is dismissed.
    pub(crate) notices: Vec<String>,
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
        Ok(Self {
            cards: Cards::new(&open_project, &applied.stage),
            open_project: Arc::new(open_project),
            applied,
            mistakes: Vec::new(),
            notices: Vec::new(),
            refusal: None,
            written: None,
            saves: 0,
            answered: 0,
            seed,
        })
    }

    /// What is to be played.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.applied.stage
    }

    /// Takes up a save, or keeps its mistakes to show.
    pub fn save(&mut self, saved: Result<OpenProject, Vec<Diagnostic>>) {
        let Overrides { selection, changes } = self.applied.overrides.clone();
        let typed = changes.into_iter().map(|change| change.typed).collect();
        let carried = saved.and_then(|open_project| {
            self.carry(Arc::new(open_project), selection, typed)
                .map_err(|why| vec![Diagnostic::new(Code::InvalidValue, why.to_string())])
        });
        self.saves += u32::from(carried.is_ok());
        self.mistakes = carried.err().unwrap_or_default();
    }

    /// Plays a project with as much as still fits of what was set over another version of it. Each
    /// thing that is given up gets a notice.
    pub(crate) fn carry(
        &mut self,
        open_project: Arc<OpenProject>,
        selection: Selection,
        typed: Vec<Typed>,
    ) -> Result<(), Refusal> {
        let (mut changes, mut notices) = (Vec::new(), Vec::new());
        for typed in typed {
            match typed.carried_to(&open_project) {
                Ok(change) => changes.extend(change),
                Err(notice) => notices.push(notice),
            }
        }
        let overrides = Overrides { selection, changes };
        self.applied = apply(&open_project, overrides.clone(), self.seed)
            .or_else(|_| apply_what_fits(&open_project, overrides, self.seed, &mut notices))?;
        self.cards = Cards::new(&open_project, &self.applied.stage);
        (self.open_project, self.refusal) = (open_project, None);
        self.notices.extend(notices);
        Ok(())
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
            Tweak::Dismiss => {
                self.notices.clear();
                return Ok(());
            }
            Tweak::Undo(cell) => {
                overrides
                    .changes
                    .retain(|change| cell.as_ref().is_some_and(|cell| *cell != change.typed.cell));
            }
        }
        self.applied = apply(&self.open_project, overrides, self.seed)?;
        if changes_the_rows {
            self.cards = Cards::new(&self.open_project, &self.applied.stage);
        }
        Ok(())
    }

    /// Writes the changes into the workbook. If that fails, every slider stays where it is.
    fn write(&mut self) -> Result<(), Refusal> {
        if !self.mistakes.is_empty() {
            return Err("the workbook has a mistake. Mend that and save it first".into());
        }
        let cells = Vec::from_iter(self.applied.overrides.changes.iter().map(Change::cell));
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
            .cards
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
        // So is a formula's saved result, once a slider has moved what feeds it.
        let is_unmoved = |it: Applied| tunable.value_in(&it.sources) == tunable.present;
        if !(is_back
            && apply(&self.open_project, overrides.clone(), self.seed).is_ok_and(is_unmoved))
        {
            overrides.changes.push(Change::new(&self.open_project, tunable, text));
        }
    }
}

fn apply(
    open_project: &OpenProject,
    mut overrides: Overrides,
    seed: u64,
) -> Result<Applied, Refusal> {
    let cells = Vec::from_iter(overrides.changes.iter().map(Change::cell));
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

/// Starts from the saved project, and adds each change that its bake accepts.
fn apply_what_fits(
    open_project: &OpenProject,
    Overrides { selection, mut changes }: Overrides,
    seed: u64,
    notices: &mut Vec<String>,
) -> Result<Applied, Refusal> {
    let as_saved = |selection| apply(open_project, Overrides { selection, changes: vec![] }, seed);
    let encounter = Selection { encounter: selection.encounter.clone(), ..Selection::default() };
    let mut applied = match as_saved(selection) {
        Ok(applied) => applied,
        Err(why) => {
            let applied = as_saved(encounter).or_else(|_| as_saved(Selection::default()))?;
            let name = &applied.stage.encounter.name;
            notices.push(format!("The fight is now {name} as the workbook has it, since {why}."));
            applied
        }
    };
    // One change may need a later one, as a least distance needs a greatest that is beyond it.
    loop {
        let (count, mut refusals) = (changes.len(), Vec::new());
        changes.retain(|change| {
            let mut overrides = applied.overrides.clone();
            overrides.changes.push(change.clone());
            apply(open_project, overrides, seed)
                .map(|with_it| applied = with_it)
                .map_err(|why| refusals.push(change.typed.given_up(&why.to_string())))
                .is_err()
        });
        if changes.len() == count {
            notices.extend(refusals);
            return Ok(applied);
        }
    }
}
