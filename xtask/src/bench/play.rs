//! `play` as its page sees it: from a save or a slider to new figures, and a frame.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::WebSocket;

use super::bake::{peak_megabytes, peak_of};
use super::sheets::Format;
use super::{Goal, cost, duration, figure, median, race, seconds, studio};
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
    let mut starter = Page::open(enfilade("play --no-open"), "Archetypes.rifleman.accuracy")?;
    let sim = || output(&mut enfilade("sim --encounter assault")).expect("the starter has it");
    measure(&mut starter, &folder.path().join("data/enemies.xlsx"), sim)?;

    for scale in [1, 10] {
        let workbook = Format::Xlsx.write(&studio::sheets(scale), &folder.path().join("studio"))?;
        let mut page = Page::open(enfilade("play studio.xlsx --no-open"), STUDIO_CELL)?;
        let times = race(ROUNDS, || page.slide(), || starter.slide());
        cost(
            &format!("play, a slider, studio × {scale}, against the starter"),
            times,
            Goal::AtMost(2.0),
        );
        let peaks = peak_of(page.command.id()).zip(peak_megabytes(&fs::read(workbook)?)?);
        if let Some((play, bake)) = peaks {
            let detail = format!("{play:.0} MB, against {bake:.0} MB");
            figure("  its peak memory", play / bake, "bakes", Goal::AtMost(2.0), &detail);
        }
    }
    Ok(())
}

fn measure(page: &mut Page, workbook: &Path, sim: impl Fn() -> String) -> Result {
    let (starter, saving) = (fs::read(workbook)?, workbook.with_extension("tmp"));
    let versions = (0..ROUNDS).map(|round| with_accuracy(&starter, accuracy(round)));
    let mut versions = versions.collect::<Result<Vec<_>>>()?.into_iter().zip(0..);
    let save = || {
        let (bytes, round) = versions.next().expect("one for each round");
        fs::write(&saving, bytes).and_then(|()| fs::rename(&saving, workbook)).expect("a save");
        page.wait_for_figures_at(accuracy(round));
    };
    report("play, from a save to new figures", race(ROUNDS, save, &sim));
    report("play, from a slider to new figures", race(ROUNDS, || page.slide(), &sim));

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

const STUDIO_CELL: &str = "Archetypes.enemy_0.accuracy";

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

/// A running `play`, and a socket that stands in for its page.
struct Page {
    command: Child,
    socket: WebSocket<TcpStream>,
    /// The slider that is moved, and how often it has been.
    cell: &'static str,
    slides: usize,
}

impl Drop for Page {
    fn drop(&mut self) {
        self.command.kill().and_then(|()| self.command.wait()).ok();
    }
}

impl Page {
    fn open(mut play: Command, cell: &'static str) -> Result<Self> {
        let (mut command, mut address) = (play.stdout(Stdio::piped()).spawn()?, String::new());
        BufReader::new(command.stdout.take().ok_or("no output")?).read_line(&mut address)?;
        let host = address.trim().trim_start_matches("http://").trim_end_matches('/');
        let stream = TcpStream::connect(host)?;
        stream.set_nodelay(true)?;
        let socket = tungstenite::client(format!("ws://{host}/socket"), stream)?.0;
        let mut page = Self { command, socket, cell, slides: 0 };
        page.send(json!("join"));
        page.wait_for(|it| it["body"]["is_final"] == true);
        Ok(page)
    }

    fn slide(&mut self) {
        let value = accuracy(self.slides % ROUNDS);
        self.slides += 1;
        let tweak = json!({ "slide": { "cell": self.cell, "value": value } });
        self.send(json!({ "tune": { "number": 1, "tweak": tweak } }));
        self.wait_for_figures_at(value);
    }

    fn send(&mut self, order: Value) {
        self.socket.send(order.to_string().into()).expect("the command is running");
    }

    fn wait_for(&mut self, mut is_it: impl FnMut(&Value) -> bool) {
        let mut next = || self.socket.read().expect("the command is running").into_data();
        while !is_it(&serde_json::from_slice(&next()).expect("it speaks JSON")) {}
    }

    /// Until the fight has this accuracy, and its figures and bounds have come.
    fn wait_for_figures_at(&mut self, accuracy: f64) {
        let cell = self.cell;
        let has_it = |slider: &Value| slider["cell"] == cell && slider["value"] == accuracy;
        // A small fight's figures can come before a large project's sliders.
        let (mut is_set, mut is_final) = (false, false);
        self.wait_for(|it| {
            is_set |= it["body"]["sliders"].as_array().is_some_and(|all| all.iter().any(has_it));
            is_final |= it["body"]["is_final"] == true;
            is_set && is_final
        });
    }
}
