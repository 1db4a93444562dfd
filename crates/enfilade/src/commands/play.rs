//! `play`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::thread;

use enfilade_bake::{Code, Diagnostic, Severity};
use enfilade_runtime::name;
use enfilade_sim::Runs;
use enfilade_tools::lookup;
use enfilade_web::play::{Kept, Saves, Tuning, Workers, serve};

use crate::arguments::Play;
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{human, terminal};
use crate::saves::{SaveWatcher, Stamp, settled};

pub(super) fn run(arguments: &Play) -> Result {
    let Play { inputs, encounter, port, seed, no_open } = arguments;
    let stamp = Stamp::of(&inputs.paths);
    let (project, open_project) = load::open_project(&inputs.paths)?;
    let stamp = stamp.with(project.settings.recordings.paths());
    lookup::require_enemies(&open_project.present().tables)?;
    let known = Tuning::encounters(&open_project);
    let mut recorded = open_project.present().encounters.iter().filter(|it| it.playtest.is_some());
    if let Some(it) = recorded.find(|it| encounter.iter().any(|own| name::matches(&it.name, own))) {
        return Err(Failure::call(format!(
            "{} is a recording, in which nobody can take over: `enfilade report` shows its replay",
            it.name
        )));
    }
    if let Some(wanted) = encounter
        && !known.iter().any(|own| name::matches(own, wanted))
    {
        return Err(lookup::unknown("encounter", wanted, known.iter().map(String::as_str)).into());
    }
    let tuning = Tuning::new(open_project, encounter.clone(), seed.unwrap_or(Runs::default().seed));
    let mut tuning = tuning.map_err(|why| Failure::call(why.to_string()))?;
    let mut kept = Kept::beside(&project);
    kept.restore(&mut tuning, encounter.is_some());

    let (listener, address) = listen(port.unwrap_or(0))?;
    let ((workers, saves), paths) = (Workers::start(tuning, kept), inputs.paths.clone());
    thread::spawn(move || follow(&paths, stamp, &saves));
    terminal::print(&format!("{address}\n"))?;
    terminal::status("playing", "each save changes the fight; Ctrl+C stops");
    if !no_open {
        // Some openers return only when the browser is closed.
        thread::spawn(move || {
            if open::that(&address).is_err() {
                terminal::status("open", &format!("{address} in a browser: none could be started"));
            }
        });
    }
    serve(listener, workers).map_err(|error| Failure::call(error.to_string()))
}

fn listen(port: u16) -> Result<(TcpListener, String)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let bound =
        listener.and_then(|socket| Ok((format!("http://{}/", socket.local_addr()?), socket)));
    bound.map(|(address, listener)| (listener, address)).map_err(|error| {
        let why = match error.kind() {
            ErrorKind::AddrInUse => "another program is using it, perhaps `enfilade play`".into(),
            _ => error.to_string(),
        };
        Failure::call(format!(
            "cannot listen on port {port}: {why}; leave out --port to get a free one"
        ))
    })
}

/// Hands over each save, for ever.
fn follow(paths: &[PathBuf], mut last: Stamp, saves: &Saves) {
    let (mut watcher, mut complaint) = (SaveWatcher::new(), None);
    loop {
        watcher.wait(&last);
        // A file that could not be read may only have been locked.
        if complaint.is_none() && last.is_current(paths) {
            continue;
        }
        let read = || load::open_project_or_problems(paths);
        let (stamp, opened) = settled(paths, &last, read);
        let before = complaint.take();
        last = stamp;
        match opened.map(|opened| opened.result) {
            Ok(Ok((_, open_project))) => {
                saves.send(Ok(open_project));
                terminal::status("saved", "and sent to the fight");
            }
            Ok(Err(mut problems)) => {
                problems.retain(|problem| problem.severity == Severity::Error);
                terminal::say(&human::problems(&problems));
                saves.send(Err(problems));
            }
            Err(Failure::Call(why)) => {
                if before.as_ref() != Some(&why) {
                    saves.send(Err(vec![Diagnostic::new(Code::UnreadableFile, &why)]));
                    terminal::error(&format!("{why}; still trying"));
                }
                complaint = Some(why);
            }
            Err(Failure::Data) => {}
        }
    }
}
