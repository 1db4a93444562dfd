//! The two threads beside the fight: one bakes, and one simulates. Each skips to the latest question.

use std::sync::{Arc, mpsc};
use std::thread;

use enfilade_bake::Diagnostic;
use enfilade_tools::what_if::OpenProject;
use tokio::sync::watch;

use super::forecast::{Forecaster, Question};
use super::kept::Kept;
use super::message::message;
use super::order::Order;
use super::stage::Stage;
use super::tuning::Tuning;

enum Job {
    Save(Box<Result<OpenProject, Vec<Diagnostic>>>),
    Tune(Order),
}

/// What the threads last gave. The texts are messages to the page.
#[derive(Clone)]
pub struct Workers {
    jobs: mpsc::Sender<Job>,
    pub(crate) stage: watch::Receiver<Arc<Stage>>,
    pub(crate) setup: watch::Receiver<String>,
    pub(crate) outlook: watch::Receiver<String>,
    pub(crate) checked: watch::Receiver<String>,
}

/// Where the command hands in each save.
pub struct Saves(mpsc::Sender<Job>);

impl Saves {
    /// A project that bakes, or the problems of one that does not.
    pub fn send(&self, saved: Result<OpenProject, Vec<Diagnostic>>) {
        // Without its thread, the server is already on its way out.
        let _ = self.0.send(Job::Save(Box::new(saved)));
    }
}

impl Workers {
    /// Starts both threads.
    pub fn start(tuning: Tuning, kept: Kept) -> (Self, Saves) {
        let ((jobs, queue), (asks, questions)) = (mpsc::channel(), mpsc::channel());
        let (stages, stage) = watch::channel(tuning.stage().clone());
        let (setups, setup) = watch::channel(tuning.setup());
        let (outlooks, outlook) = watch::channel(message("outlook", &()));
        let (checks, checked) = watch::channel(message("checked", &()));
        let (pending, current) = (outlooks.clone(), stage.clone());
        thread::spawn(move || {
            bake(tuning, kept, &queue, |tuning, is_new| {
                if is_new {
                    stages.send_replace(tuning.stage().clone());
                    pending.send_replace(message("outlook", &()));
                    let _ = asks.send(Question::of(tuning));
                }
                setups.send_replace(tuning.setup());
            });
        });
        thread::spawn(move || Forecaster::new(current, outlooks, checks).answer(&questions));
        (Self { jobs: jobs.clone(), stage, setup, outlook, checked }, Saves(jobs))
    }

    pub(crate) fn tune(&self, order: Order) {
        let _ = self.jobs.send(Job::Tune(order));
    }
}

/// `publish` is told whether the stage has changed.
fn bake(
    mut tuning: Tuning,
    mut kept: Kept,
    queue: &mpsc::Receiver<Job>,
    publish: impl Fn(&Tuning, bool),
) {
    kept.store(&mut tuning);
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
        kept.store(&mut tuning);
        publish(&tuning, !Arc::ptr_eq(&before, tuning.stage()));
    }
}
