//! `play` on the starter, as its page sees it: from a save or a slider to new figures, and a frame.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tungstenite::WebSocket;

use super::{Goal, cost, duration, figure, median, race, seconds};
use crate::Result;
use crate::shell::{self, output};

const ROUNDS: usize = 15;

pub(super) fn run() -> Result {
    let (program, folder) = (shell::release_command()?, tempfile::tempdir()?);
    let enfilade = |line: &str| {
        let mut command = Command::new(&program);
        command.args(line.split(' ')).current_dir(&folder).stderr(Stdio::null());
        command
    };
    enfilade("init").status()?;
    let mut child = enfilade("play --no-open").stdout(Stdio::piped()).spawn()?;
    let mut address = String::new();
    BufReader::new(child.stdout.take().ok_or("no output")?).read_line(&mut address)?;
    let sim = || output(&mut enfilade("sim --encounter assault")).expect("the starter has it");
    let measured = measure(&address, &folder.path().join("data/enemies.xlsx"), sim);
    child.kill()?;
    child.wait()?;
    measured
}

fn measure(address: &str, workbook: &Path, sim: impl Fn() -> String) -> Result {
    let host = address.trim().trim_start_matches("http://").trim_end_matches('/');
    let stream = TcpStream::connect(host)?;
    stream.set_nodelay(true)?;
    let mut page = Page(tungstenite::client(format!("ws://{host}/socket"), stream)?.0);
    page.send(json!("join"));
    page.wait_for(|it| it["body"]["is_final"] == true);

    let (starter, saving) = (fs::read(workbook)?, workbook.with_extension("tmp"));
    let versions = (0..ROUNDS).map(|round| with_accuracy(&starter, accuracy(round)));
    let mut versions = versions.collect::<Result<Vec<_>>>()?.into_iter().zip(0..);
    let save = || {
        let (bytes, round) = versions.next().expect("one for each round");
        fs::write(&saving, bytes).and_then(|()| fs::rename(&saving, workbook)).expect("a save");
        page.wait_for_figures_at(accuracy(round));
    };
    report("play, from a save to new figures", race(ROUNDS, save, &sim));

    let mut rounds = 0..;
    let slide = || {
        let value = accuracy(rounds.next().unwrap_or_default());
        let tweak = json!({ "slide": { "cell": CELL, "value": value } });
        page.send(json!({ "tune": { "number": 1, "tweak": tweak } }));
        page.wait_for_figures_at(value);
    };
    report("play, from a slider to new figures", race(ROUNDS, slide, &sim));

    let mut frame = || {
        page.send(json!({ "step": { "frames": 1, "hands": {} } }));
        page.wait_for(|it| it["type"] == "frame");
    };
    let taken = median((0..1200).map(|_| seconds(&mut frame)).collect());
    figure(
        "play, a frame there and back",
        6000.0 * taken,
        "% of 1/60 s",
        Goal::None,
        &duration(taken),
    );
    Ok(())
}

fn report(work: &str, times: (f64, f64)) {
    figure(work, times.0, "s", Goal::AtMost(1.0), "");
    cost("  against `sim` of that encounter", times, Goal::None);
}

const CELL: &str = "Archetypes.rifleman.accuracy";

fn accuracy(round: usize) -> f64 {
    (26 + round) as f64 / 100.0
}

/// The starter, with another accuracy for its rifleman.
fn with_accuracy(starter: &[u8], accuracy: f64) -> Result<Vec<u8>> {
    let mut old = zip::ZipArchive::new(Cursor::new(starter))?;
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for at in 0..old.len() {
        let (mut file, mut text) = (old.by_index(at)?, String::new());
        file.read_to_string(&mut text)?;
        new.start_file(file.name()?, zip::write::SimpleFileOptions::default())?;
        new.write_all(text.replace("<v>0.33</v>", &format!("<v>{accuracy}</v>")).as_bytes())?;
    }
    Ok(new.finish()?.into_inner())
}

struct Page(WebSocket<TcpStream>);

impl Page {
    fn send(&mut self, order: Value) {
        self.0.send(order.to_string().into()).expect("the command is running");
    }

    fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) {
        let mut next = || self.0.read().expect("the command is running").into_data();
        while !is_it(&serde_json::from_slice(&next()).expect("it speaks JSON")) {}
    }

    /// Until the fight has this accuracy, and its figures and bounds have come.
    fn wait_for_figures_at(&mut self, accuracy: f64) {
        let has_it = |slider: &Value| slider["cell"] == CELL && slider["value"] == accuracy;
        self.wait_for(|it| {
            it["body"]["sliders"].as_array().is_some_and(|all| all.iter().any(has_it))
        });
        self.wait_for(|it| it["body"]["is_final"] == true);
    }
}
