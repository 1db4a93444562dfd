//! The two threads beside the fight: one bakes, and one simulates. Each skips to the latest question.

use std::sync::{Arc, mpsc};
use std::thread;

use enfilade_sim::Runs;
use enfilade_tools::what_if::OpenProject;
use serde_json::json;
use tokio::sync::watch;

use super::message::message;
use super::order::Order;
use super::stage::Stage;
use super::tuning::Tuning;
use crate::drawing::outlook::Outlook;
use crate::refusal::Refusal;

enum Job {
    Save(Box<Result<OpenProject, String>>),
    Tune(Order),
}

/// What the threads last gave. The two texts are messages to the page.
#[derive(Clone)]
pub struct Workers {
    jobs: mpsc::Sender<Job>,
    pub(crate) stage: watch::Receiver<Arc<Stage>>,
    pub(crate) setup: watch::Receiver<String>,
    pub(crate) outlook: watch::Receiver<String>,
}

/// Where the command input in each save.
pub struct Saves(mpsc::Sender<Job>);

impl Saves {
    /// A project that bakes, or the problems of one that does not.
    pub fn send(&self, saved: Result<OpenProject, String>) {
        // Without its thread, the server is already on its way out.
        let _ = self.0.send(Job::Save(Box::new(saved)));
    }
}

impl Workers {
    /// Starts both threads.
    pub fn start(tuning: Tuning) -> (Self, Saves) {
        let ((jobs, queue), (asks, questions)) = (mpsc::channel(), mpsc::channel());
        let (stages, stage) = watch::channel(tuning.stage().clone());
        let (setups, setup) = watch::channel(tuning.setup());
        let (outlooks, outlook) = watch::channel(message("outlook", &()));
        let (pending, current) = (outlooks.clone(), stage.clone());
        thread::spawn(move || {
            bake(tuning, &queue, |tuning, is_new| {
                if is_new {
                    stages.send_replace(tuning.stage().clone());
                    pending.send_replace(message("outlook", &()));
                    let _ = asks.send((
                        tuning.stage().clone(),
                        tuning.applied.overrides.changes.is_empty(),
                    ));
                }
                setups.send_replace(tuning.setup());
            });
        });
        thread::spawn(move || simulate(&questions, &current, &outlooks));
        (Self { jobs: jobs.clone(), stage, setup, outlook }, Saves(jobs))
    }

    pub(crate) fn tune(&self, order: Order) {
        let _ = self.jobs.send(Job::Tune(order));
    }
}

/// `publish` is told whether the stage has changed.
fn bake(mut tuning: Tuning, queue: &mpsc::Receiver<Job>, publish: impl Fn(&Tuning, bool)) {
    publish(&tuning, true);
    while let Ok(first) = queue.recv() {
        let (before, mut orders) = (tuning.stage().clone(), Vec::new());
        for job in [first].into_iter().chain(queue.try_iter()) {
            match job {
                Job::Save(saved) => tuning.save(*saved),
                Job::Tune(order) => orders.push(order),
            }
        }
        tuning.tune(orders);
        publish(&tuning, !Arc::ptr_eq(&before, tuning.stage()));
    }
}

/// A question is a stage, and whether it is as it was saved. The figures go first, since a bound that
/// is close can take many more runs.
fn simulate(
    questions: &mpsc::Receiver<(Arc<Stage>, bool)>,
    current: &watch::Receiver<Arc<Stage>>,
    answers: &watch::Sender<String>,
) {
    while let Ok(first) = questions.recv() {
        let (stage, is_saved) = questions.try_iter().last().unwrap_or(first);
        let is_current = || Arc::ptr_eq(&stage, &current.borrow());
        // Outdated figures are sent too, to show a slider's trend while it is dragged. `is_current`
        // is called under the channel's lock, so that no figures are marked final once a newer
        // stage has been announced.
        let answer = |outlook: &Result<Outlook, Refusal>, is_judged: bool| {
            answers.send_modify(|text| {
                let forecast = json!({
                    "result": outlook.as_ref().ok(),
                    "refusal": outlook.as_ref().err().map(ToString::to_string),
                    "runs": Runs::default().count,
                    "is_saved": is_saved && is_current(),
                    "is_final": is_judged && is_current(),
                });
                *text = message("outlook", &forecast);
            });
        };
        let Stage { tables, encounter, bounds, .. } = &*stage;
        let outlook = Outlook::new(tables, encounter);
        answer(&outlook, false);
        if is_current() {
            answer(&outlook.and_then(|outlook| outlook.judged(tables, encounter, bounds)), true);
        }
    }
}
