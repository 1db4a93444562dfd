//! Benchmarks. Each figure is a ratio to a baseline that is measured in turn with it, so that a
//! busy machine slows both.

mod abi;
mod bake;
mod balance;
mod commands;
mod contest;
mod countdown;
mod director;
mod dotnet;
mod engines;
mod formulas;
mod growth;
mod load;
mod play;
mod scene;
mod shapes;
mod sheets;
mod sim;
mod size;
mod solve;
mod spread;
mod studio;
mod typed;
mod workbooks;

use std::hint::black_box;
use std::io::Write;
use std::time::Instant;

use clap::ValueEnum;

pub(crate) use bake::print_peak;

use crate::Result;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Group {
    Bake,
    Commands,
    Shapes,
    Formulas,
    Balance,
    Load,
    Typed,
    Size,
    Spread,
    Director,
    Abi,
    Engines,
    Sim,
    Solve,
    Play,
}

pub(crate) fn run(groups: &[Group]) -> Result {
    for group in if groups.is_empty() { Group::value_variants() } else { groups } {
        match group {
            Group::Abi => abi::run()?,
            Group::Bake => bake::run().and_then(|()| growth::run())?,
            Group::Balance => balance::run()?,
            Group::Commands => commands::run()?,
            Group::Engines => engines::run()?,
            Group::Formulas => formulas::run()?,
            Group::Load => load::run()?,
            Group::Play => play::run()?,
            Group::Shapes => shapes::run()?,
            Group::Size => size::run()?,
            Group::Sim => sim::run()?,
            Group::Solve => solve::run()?,
            Group::Spread => spread::run(),
            Group::Typed => typed::run()?,
            Group::Director => director::run()?,
        }
    }
    Ok(())
}

/// The seconds that some work takes, not counting the freeing of its result.
fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let taken = start.elapsed().as_secs_f64();
    // glibc puts off merging freed blocks until a large one is asked for. Unless that is done here,
    // the next piece of work pays for this one's garbage.
    drop(result);
    black_box(Vec::<u8>::with_capacity(1 << 16));
    taken
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The median seconds of two pieces of work, run alternately.
fn race<A, B>(
    rounds: usize,
    mut ours: impl FnMut() -> A,
    mut baseline: impl FnMut() -> B,
) -> (f64, f64) {
    let (ours, baseline) =
        (0..rounds).map(|_| (seconds(&mut ours), seconds(&mut baseline))).unzip();
    (median(ours), median(baseline))
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.1} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

#[derive(Clone, Copy)]
enum Goal {
    AtMost(f64),
    AtLeast(f64),
    None,
}

/// Prints one figure, and whether it meets its goal.
fn figure(work: &str, value: f64, unit: &str, goal: Goal, detail: &str) {
    let verdict = |met: bool| if met { "met" } else { "MISSED" };
    let goal = match goal {
        Goal::AtMost(most) => format!("at most {most}: {}", verdict(value <= most)),
        Goal::AtLeast(least) => format!("at least {least}: {}", verdict(value >= least)),
        Goal::None => String::new(),
    };
    let line = format!("{work:<46} {value:>9.2} {unit:<18} {goal:<24} {detail}");
    // Whoever closed the pipe has the figures that they wanted.
    if writeln!(std::io::stdout(), "{}", line.trim_end()).is_err() {
        std::process::exit(0);
    }
}

/// Prints how many times the baseline's time ours takes.
fn cost(work: &str, (ours, baseline): (f64, f64), goal: Goal) {
    let detail = format!("{} against {}", duration(ours), duration(baseline));
    figure(work, ours / baseline, "times as long", goal, &detail);
}

/// Prints how many times as fast as the baseline ours is.
fn speed(work: &str, (ours, baseline): (f64, f64), goal: Goal) {
    let detail = format!("{} against {}", duration(ours), duration(baseline));
    figure(work, baseline / ours, "times as fast", goal, &detail);
}
