//! Standard output and standard error. All of a user's text passes through here, and stays text.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use enfilade_bake::words::{inert, printable};
use serde::Serialize;

use crate::failure::{Failure, Result};

pub(crate) fn has_colour() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// Writes to standard error. If that is closed, there is nobody to tell.
pub(crate) fn say(lines: &str) {
    // Windows' classic console shows escape codes raw, unless anstream prepares it.
    let _ = anstream::stderr().write_all(inert(lines).as_bytes());
}

/// One line in the form of the summary: `    baked data/enemies.enf`.
pub(crate) fn status(verb: &str, what: &str) {
    say(&format!("{verb:>9} {}\n", enfilade_bake::words::printable(what)));
}

/// Writes a result for people to standard output.
pub(crate) fn print(lines: &str) -> Result {
    print_raw(&inert(lines))
}

pub(crate) fn print_json(value: &impl Serialize) -> Result {
    let json =
        serde_json::to_string_pretty(value).map_err(|error| Failure::call(error.to_string()))?;
    print_json_text(&(json + "\n"))
}

/// Prints JSON, with escapes for what it allows raw but a terminal or a CI runner would act on.
pub(crate) fn print_json_text(json: &str) -> Result {
    let mut safe = String::with_capacity(json.len());
    for part in json.replace("##[", "#\\u0023[").split_inclusive(is_raw_control) {
        let (plain, control) = part.split_at(part.find(is_raw_control).unwrap_or(part.len()));
        safe.push_str(plain);
        for control in control.chars() {
            let _ = write!(safe, "\\u{:04x}", u32::from(control));
        }
    }
    print_raw(&safe)
}

fn is_raw_control(letter: char) -> bool {
    matches!(letter, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}')
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub(crate) fn print_raw(text: &str) -> Result {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::call(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Says why a call failed.
pub(crate) fn error(message: &str) {
    say(&format!("error: {}\n", printable(message)));
}

/// Says which workbooks were changed, and where to get each back.
pub(crate) fn tell_written(files: &[enfilade_tools::write::Written]) {
    for written in files {
        let backup = enfilade_bake::files::Project::name_of(&written.backup);
        status("wrote", &format!("{}; the old one is kept as {backup}", written.file));
    }
}
