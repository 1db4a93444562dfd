//! Shows that long work is going on. Work that ends soon shows nothing, nor does any off a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use enfilade_bake::words::printable;
use enfilade_tools::progress::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);
/// The usual Braille dots are not in the fonts of Windows' classic console.
const SPINNER: &str = r"|/-\ ";

/// Runs some work with a spinner. Giving that a length makes it a bar.
pub(crate) fn during<T>(work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = ProgressBar::hidden();
    if !io::stderr().is_terminal() {
        return work(&bar);
    }
    let (done, waiting) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            let mut pause = PATIENCE;
            while waiting.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let template = bar
                    .length()
                    .map_or("{spinner} {wide_msg}", |_| "{spinner} {msg} {bar:30} {percent}%");
                bar.set_style(
                    ProgressStyle::with_template(template)
                        .unwrap_or_else(|_| ProgressStyle::default_spinner())
                        .tick_chars(SPINNER),
                );
                if std::mem::replace(&mut pause, TICK) == PATIENCE {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let result = work(bar);
        drop(done);
        result
    })
}

/// Runs some work that says how far it has come, with a bar.
pub(crate) fn of_steps<T>(work: impl FnOnce(Progress<'_>) -> T) -> T {
    during(|bar| {
        work(&|doing, done, steps| {
            bar.set_message(printable(doing));
            bar.set_length(steps as u64);
            bar.set_position(done as u64);
        })
    })
}
