//! A frame of 200 enemies through C#, the Godot nodes and Bevy, each against plain timers written
//! there. Each binding has its program in a folder `bench`.
//!
//! A program is given a number of rounds, and the bytes of other work between frames. In each round
//! it plays `scene.bin` to both sides, and prints a line for each: `enfilade` or `timers`, the shots,
//! and the seconds of every frame.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::contest::{FRAMES, OTHER_WORK, Score};
use super::scene::{Scene, Setup};
use super::{Goal, dotnet, speed};
use crate::shell::{self, root};
use crate::{Result, addon, disk};

pub(super) fn run() -> Result {
    let (folder, setup) = (shell::target().join("bench-engines"), Setup::of(200));
    fs::create_dir_all(folder.join(".godot"))?;
    fs::write(folder.join("scene.enf"), setup.baked()?)?;
    fs::write(folder.join("scene.bin"), scene_file(setup))?;
    for programs in ["crates/enfilade-c/bench", "engines/godot/bench"] {
        for (file, name) in disk::files(root().join(programs), ".".into())? {
            fs::copy(file, folder.join(name))?;
        }
    }

    shell::run(&mut shell::command("cargo build --quiet --locked --release --package enfilade-c"))?;
    race("C#", 1.0, || dotnet::program(&folder))?;

    addon::run(false, Some(folder.clone()))?;
    let extensions = "res://addons/enfilade/enfilade.gdextension";
    fs::write(folder.join(".godot/extension_list.cfg"), extensions)?;
    race("Godot, sight on change", 2.0, || Ok(godot(&folder, &[])))?;
    race("Godot, sight every tick", 2.0, || Ok(godot(&folder, &["--every-tick"])))?;

    race("Bevy", 1.0, || Ok(bevy(&folder)))
}

/// Little-endian floats: the number of targets and of enemies, and then each frame. That has the place
/// of each target, and for each enemy its muzzle, kind and target, and 1 or 0 for whether it sees
/// that, is on screen, and has just taken the place of one who died.
fn scene_file(setup: Setup) -> Vec<u8> {
    let mut scene = Scene::new(setup);
    let mut numbers = vec![setup.targets as f32, setup.enemies as f32];
    let mut newcomers = Vec::from_iter(0..setup.enemies);
    for _ in 0..FRAMES {
        scene.advance();
        numbers.extend(scene.targets.as_flattened());
        for (number, walker) in scene.walkers.iter().enumerate() {
            let flags = [walker.sees_target, walker.on_screen, newcomers.contains(&number)];
            numbers.extend(walker.muzzle);
            numbers.extend([walker.kind as f32, walker.target as f32]);
            numbers.extend(flags.map(f32::from));
        }
        newcomers.clone_from(&scene.dying);
    }
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}

fn godot(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("GODOT").unwrap_or("godot".into()));
    // A script that breaks never quits by itself.
    let options = "--headless --no-header --fixed-fps 60 --quit-after 100000 --script frame.gd --";
    command.current_dir(folder).args(options.split(' ')).args(arguments);
    command
}

fn bevy(folder: &Path) -> Command {
    let mut command = shell::command("cargo run --quiet --locked --release --example frame");
    command.arg("--manifest-path").arg(root().join("engines/bevy/Cargo.toml"));
    command.arg("--target-dir").arg(shell::target().join("bevy")).arg("--").current_dir(folder);
    command
}

fn race(engine: &str, goal: f64, program: impl Fn() -> Result<Command>) -> Result {
    for (caches, rounds, other_work) in [("cold", 5, OTHER_WORK), ("warm", 21, 0)] {
        let arguments = [rounds, other_work].map(|number| number.to_string());
        let printed = shell::output(program()?.args(arguments))?;
        let ours = score("enfilade", rounds, &printed)?;
        let baseline = score("timers", rounds, &printed)?;
        ours.check_shots(&baseline)?;
        let work = format!("{engine}: {caches} caches");
        speed(&work, (ours.mean, baseline.mean), Goal::AtLeast(goal));
    }
    Ok(())
}

fn score(side: &str, rounds: usize, printed: &str) -> Result<Score> {
    let (mut samples, mut shots) = (vec![Vec::new(); FRAMES], 0);
    for fight in printed.lines().filter_map(|line| line.strip_prefix(side)) {
        let mut numbers = fight.split_whitespace();
        shots = numbers.next().unwrap_or_default().parse()?;
        for (frame, seconds) in samples.iter_mut().zip(numbers) {
            frame.push(seconds.parse()?);
        }
    }
    if samples.iter().any(|frame| frame.len() != rounds) {
        return Err(format!("the side of {side} did not play every frame").into());
    }
    Ok(Score::new(samples, shots))
}
