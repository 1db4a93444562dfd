//! Standard output and standard error. All of a user's text passes through here, and stays text.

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
    stream_json(|to| {
        let mut to = io::BufWriter::new(to);
        serde_json::to_writer_pretty(&mut to, value)?;
        to.write_all(b"\n").and_then(|()| to.flush())
    })
}

pub(crate) fn print_json_text(json: &str) -> Result {
    stream_json(|to| to.write_all(json.as_bytes()))
}

/// Prints JSON as it is written, so that it never has to fit in memory.
pub(crate) fn stream_json(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let mut lines = SafeJson(Vec::new());
    printed(write(&mut lines).and_then(|()| lines.flush()))
}

/// Passes JSON on to standard output in whole lines, with escapes for what it allows raw but a terminal
/// or a CI runner would act on. It holds the start of the next line.
struct SafeJson(Vec<u8>);

impl SafeJson {
    fn pass_on(&mut self, length: usize) -> io::Result<()> {
        let json = String::from_utf8_lossy(&self.0[..length]).replace("##[", "#\\u0023[");
        self.0.drain(..length);
        let mut out = io::stdout().lock();
        json.split_inclusive(is_raw_control).try_for_each(|part| {
            match part.strip_suffix(is_raw_control) {
                Some(plain) => {
                    write!(out, "{plain}\\u{:04x}", part.chars().next_back().map_or(0, u32::from))
                }
                None => out.write_all(part.as_bytes()),
            }
        })
    }
}

impl Write for SafeJson {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let end = bytes.iter().rposition(|&byte| byte == b'\n').map(|at| self.0.len() + at + 1);
        self.0.extend(bytes);
        self.pass_on(end.unwrap_or(0)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on(self.0.len()).and_then(|()| io::stdout().flush())
    }
}

fn is_raw_control(letter: char) -> bool {
    matches!(letter, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}')
}

/// Writes to standard output.
pub(crate) fn print_raw(text: &str) -> Result {
    let mut out = io::stdout().lock();
    printed(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// A reader that has seen enough, such as `head`, is no failure.
fn printed(result: io::Result<()>) -> Result {
    match result {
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
