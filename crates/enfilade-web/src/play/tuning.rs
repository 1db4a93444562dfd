//! The saved project, the cells that have been set over it, and the stage that follows.

use std::sync::Arc;

use enfilade_bake::sources::{Source, Sources};
use enfilade_bake::{Outcome, Severity, words};
use enfilade_sim::EnemyMovement;
use enfilade_tools::what_if::{Address, Dial, Workbench};

use crate::order::Tweak;
use crate::sliders::{self, key};
use crate::stage::{Choice, Stage, encounters};
use crate::{Order, Refusal};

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
pub(crate) struct Wishes {
    choice: Choice,
    pub changes: Vec<Change>,
}

/// Wishes, and what they came to.
pub(crate) struct Granted {
    pub wishes: Wishes,
    pub stage: Arc<Stage>,
    pub sources: Sources,
    /// Those that the saved project does not have.
    pub warnings: Vec<String>,
}

/// It always holds a fight that can be played: whatever fails leaves it as it was.
pub struct Tuning {
    pub(crate) workbench: Workbench,
    pub(crate) granted: Granted,
    pub(crate) dials: Vec<Dial>,
    /// Why the last save is not in play.
    pub(crate) problem: Option<String>,
    /// Why the last tweak was refused.
    pub(crate) refusal: Option<String>,
    /// How many saves have been taken up, and the number of the last tweak.
    pub(crate) saves: u32,
    pub(crate) answered: u32,
    seed: u64,
}

impl Tuning {
    /// The names that [`Self::new`] takes for an encounter.
    pub fn encounters(workbench: &Workbench) -> Vec<String> {
        encounters(workbench.present()).into_iter().map(|it| it.name).collect()
    }

    /// A project as it was saved.
    pub fn new(
        workbench: Workbench,
        encounter: Option<String>,
        seed: u64,
    ) -> Result<Self, Refusal> {
        let wishes =
            Wishes { choice: Choice { encounter, ..Choice::default() }, changes: Vec::new() };
        let granted = grant(&workbench, wishes, seed)?;
        let dials = sliders::dials(&workbench, &granted.stage);
        let (problem, refusal) = (None, None);
        Ok(Self { workbench, granted, dials, problem, refusal, saves: 0, answered: 0, seed })
    }

    /// What is to be played.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.granted.stage
    }

    /// Takes up a save, or keeps its problems to show. A cell that was retyped loses what was set
    /// over it, and whatever else no longer fits is given up.
    pub fn save(&mut self, saved: Result<Workbench, String>) {
        let workbench = match saved {
            Ok(workbench) => workbench,
            Err(problem) => return self.problem = Some(problem),
        };
        let Wishes { choice, changes } = self.granted.wishes.clone();
        let changes = Vec::from_iter(changes.into_iter().filter_map(|change| {
            let address = workbench.address(&key(&change.address)).ok()?;
            let is_as_it_was = address.value_in(workbench.sources())?.text == change.saved;
            is_as_it_was.then_some(Change { address, ..change })
        }));
        let encounter = Choice { encounter: choice.encounter.clone(), ..Choice::default() };
        let choices = [choice, encounter, Choice::default()];
        let tries =
            choices.iter().flat_map(|it| [(it.clone(), changes.clone()), (it.clone(), Vec::new())]);
        let mut first_refusal = None;
        for (choice, changes) in tries {
            match grant(&workbench, Wishes { choice, changes }, self.seed) {
                Ok(granted) => {
                    self.dials = sliders::dials(&workbench, &granted.stage);
                    (self.workbench, self.granted, self.problem) = (workbench, granted, None);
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
                self.refusal = self.tweak(tweak).err().map(|why| format!("Not changed: {why}."));
            }
        }
    }

    fn tweak(&mut self, tweak: Tweak) -> Result<(), Refusal> {
        let mut wishes = self.granted.wishes.clone();
        let changes_the_rows = matches!(tweak, Tweak::Encounter(_) | Tweak::Difficulty(_));
        match tweak {
            Tweak::Encounter(name) => {
                wishes.choice = Choice { encounter: Some(name), ..Choice::default() }
            }
            Tweak::Difficulty(name) => wishes.choice.difficulty = Some(name),
            Tweak::EnemyMovement(name) => {
                let movement = EnemyMovement::named(&name).ok_or("there is no such movement")?;
                wishes.choice.enemy_movement = Some(movement);
            }
            Tweak::Slide { cell, value } => {
                let dial = self.dial(&cell)?;
                self.set(&mut wishes, dial, dial.text(value));
            }
            Tweak::Type { cell, text } => self.set(&mut wishes, self.dial(&cell)?, text),
            Tweak::Undo(cell) => {
                wishes
                    .changes
                    .retain(|it| cell.as_ref().is_some_and(|cell| *cell != key(&it.address)));
            }
        }
        self.granted = grant(&self.workbench, wishes, self.seed)?;
        if changes_the_rows {
            self.dials = sliders::dials(&self.workbench, &self.granted.stage);
        }
        Ok(())
    }

    fn dial(&self, cell: &str) -> Result<&Dial, Refusal> {
        Ok(self
            .dials
            .iter()
            .find(|it| key(&it.address) == cell)
            .ok_or("there is no such slider")?)
    }

    fn set(&self, wishes: &mut Wishes, dial: &Dial, text: String) {
        let saved = dial.address.value_in(self.workbench.sources());
        wishes.changes.retain(|it| it.address != dial.address);
        // An inherited value that is typed again is a change: it no longer follows its parent.
        let is_back = dial.present.is_some_and(|it| dial.text(it) == text)
            && !saved.is_some_and(|it| matches!(it.source, Source::Ancestor(_)));
        if !is_back {
            let saved = saved.map_or_else(Arc::default, |it| it.text.clone());
            let was = dial.present.map_or_else(|| saved.to_string(), |it| dial.text(it));
            wishes.changes.push(Change { address: dial.address.clone(), text, saved, was });
        }
    }
}

fn grant(workbench: &Workbench, mut wishes: Wishes, seed: u64) -> Result<Granted, Refusal> {
    let cells = Vec::from_iter(wishes.changes.iter().map(|it| (&it.address, it.text.as_str())));
    let Outcome { baked, diagnostics, .. } = workbench.bake(&cells);
    let of = |severity| {
        diagnostics.iter().filter(move |it| it.severity == severity).map(|it| it.sentence())
    };
    let mut baked = baked.ok_or_else(|| words::list(of(Severity::Error), "and"))?;
    let stage = Stage::new(&baked, &wishes.choice, seed)?;
    // Or a save that adds an encounter could switch to it.
    wishes.choice.encounter = Some(stage.encounter.name.clone());
    let (sources, warnings) =
        (baked.sources.take().unwrap_or_default(), of(Severity::Warning).collect());
    Ok(Granted { wishes, stage: Arc::new(stage), sources, warnings })
}
