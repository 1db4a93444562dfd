//! What the simulator says: of the fight as it is tuned, of that fight as it is saved, and of every
//! test after a save.

use std::cell::Cell;
use std::sync::{Arc, mpsc};

use enfilade_sim::Runs;
use enfilade_tools::balance::Tester;
use enfilade_tools::what_if::OpenProject;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::message::message;
use super::stage::{Selection, Stage};
use super::tuning::Tuning;
use crate::drawing::outlook::Outlook;
use crate::drawing::problem::Problem;
use crate::refusal::Refusal;

/// A stage, and what it was made from.
pub(crate) struct Question {
    stage: Arc<Stage>,
    open_project: Arc<OpenProject>,
    selection: Selection,
    saves: u32,
    /// No slider is set.
    is_saved: bool,
}

impl Question {
    pub(crate) fn of(tuning: &Tuning) -> Self {
        let overrides = &tuning.applied.overrides;
        Self {
            stage: tuning.stage().clone(),
            open_project: tuning.open_project.clone(),
            selection: overrides.selection.clone(),
            saves: tuning.saves,
            is_saved: overrides.changes.is_empty(),
        }
    }
}

pub(crate) struct Forecaster {
    current: watch::Receiver<Arc<Stage>>,
    outlooks: watch::Sender<String>,
    checks: watch::Sender<String>,
    /// The outlook of the saved workbook, for one save and one selection. It is null if only the
    /// sliders let that fight be played.
    saved: Option<((u32, Selection), Value)>,
    tester: Tester,
    /// The last save whose tests have all been played.
    checked: u32,
}

impl Forecaster {
    pub(crate) fn new(
        current: watch::Receiver<Arc<Stage>>,
        outlooks: watch::Sender<String>,
        checks: watch::Sender<String>,
    ) -> Self {
        Self { current, outlooks, checks, saved: None, tester: Tester::default(), checked: 0 }
    }

    /// Answers the latest question, for as long as there are any.
    pub(crate) fn answer(mut self, questions: &mpsc::Receiver<Question>) {
        while let Ok(first) = questions.recv() {
            let question = questions.try_iter().last().unwrap_or(first);
            self.forecast(&question);
            if question.saves != self.checked {
                self.check(&question);
            }
        }
    }

    /// The figures go first, since a bound that is close can take many more runs.
    fn forecast(&mut self, question: &Question) {
        let Stage { tables, encounter, bounds, .. } = &*question.stage;
        let outlook = Outlook::new(tables, encounter);
        let subject = (question.saves, question.selection.clone());
        if question.is_saved {
            self.saved = Some((subject, json!(outlook.as_ref().ok())));
        } else if self.saved.as_ref().is_none_or(|(known, _)| *known != subject) {
            let saved = Stage::new(question.open_project.present(), &question.selection, 0)
                .and_then(|stage| Outlook::new(&stage.tables, &stage.encounter));
            self.saved = Some((subject, json!(saved.ok())));
        }

        // Outdated figures are sent too, to show a slider's trend while it is dragged. The stage is
        // compared under the channel's lock, so that no figures are marked final once a newer one
        // has been announced.
        let is_current = || Arc::ptr_eq(&question.stage, &self.current.borrow());
        let send = |outlook: &Result<Outlook, Refusal>, is_judged: bool| {
            self.outlooks.send_modify(|text| {
                let forecast = json!({
                    "result": outlook.as_ref().ok(),
                    "refusal": outlook.as_ref().err().map(ToString::to_string),
                    "saved": self.saved.as_ref().map(|(_, outlook)| outlook),
                    "runs": Runs::default().count,
                    "is_saved": question.is_saved,
                    "is_final": is_judged && is_current(),
                });
                *text = message("outlook", &forecast);
            });
        };
        send(&outlook, false);
        if is_current() {
            send(&outlook.and_then(|outlook| outlook.judged(tables, encounter, bounds)), true);
        }
    }

    /// Tells what `check` says of a save: its warnings at once, and then its tests. Those give way
    /// to a slider, and are taken up again after it.
    fn check(&mut self, Question { stage, open_project, saves, .. }: &Question) {
        let send = |of_tests: &[_], is_done: bool| {
            let problems = Problem::all(of_tests.iter().chain(open_project.warnings()));
            let checked = json!({ "saves": saves, "problems": problems, "is_done": is_done });
            self.checks.send_replace(message("checked", &checked));
        };
        send(&[], false);
        let gave_way = Cell::new(false);
        let is_outdated = || {
            gave_way.set(!Arc::ptr_eq(stage, &self.current.borrow()));
            gave_way.get()
        };
        let (baked, settings) = (open_project.present(), open_project.settings());
        let problems = self.tester.test(baked, settings, &is_outdated, &|_, _, _| {});
        if !gave_way.get() {
            send(&problems, true);
            self.checked = *saves;
        }
    }
}
