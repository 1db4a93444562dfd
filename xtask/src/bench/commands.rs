//! Each command as a process, on a studio's project and on ten times that, beside a bake of the same.
//! Bash gives the CPU time, to the millisecond, and GNU `time` the peak memory.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::sheets::{Format, TextSheet};
use super::{Goal, figure, median, studio};
use crate::Result;
use crate::shell;

/// What each is called, and its arguments. `BASE`, `OURS` and `THEIRS` stand for versions of the project.
const COMMANDS: [(&str, &str); 13] = [
    ("check", "check BASE"),
    ("dump", "dump BASE"),
    ("explain", "explain enemy_0 BASE"),
    ("schema", "schema archetypes BASE"),
    ("template", "template BASE -o out/blank.xlsx"),
    ("export to C#", "export BASE --to csharp -o out"),
    ("export to Unreal", "export BASE --to unreal-csv -o out"),
    ("sim of one encounter", "sim BASE --encounter fight_0"),
    (
        "the same with ten values",
        "sim BASE --encounter fight_0 --set enemy_0.accuracy=0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9,1",
    ),
    ("diff", "diff BASE OURS"),
    ("diff of three", "diff BASE OURS THEIRS"),
    ("report", "report BASE -o out/report.html"),
    ("adopt", "adopt BASE"),
];

pub(super) fn run() -> Result {
    let enfilade = shell::release_command()?;
    for scale in [1, 10] {
        let base = studio::sheets(scale);
        let versions =
            [("BASE", base.clone()), ("OURS", retuned(&base, 1)), ("THEIRS", retuned(&base, 4))];
        for format in Format::ALL {
            let folder = tempfile::tempdir()?;
            let mut paths = Vec::new();
            for (name, sheets) in &versions {
                paths.push((*name, format.write(sheets, &folder.path().join(name))?));
            }
            let cost = |line| Cost::of(&enfilade, line, &paths, 0, if scale == 1 { 3 } else { 1 });
            for (name, line) in COMMANDS {
                let (bake, ours) = (cost("bake BASE -o out/studio.enf")?, cost(line)?);
                let work = format!("{name}, {} × {scale}", format.name());
                figure(
                    &work,
                    ours.seconds / bake.seconds,
                    "bakes",
                    Goal::None,
                    &ours.against(&bake),
                );
            }
        }
    }
    Ok(())
}

/// With a shorter pause for the archetype on one line.
fn retuned(sheets: &[TextSheet], line: usize) -> Vec<TextSheet> {
    let mut sheets = sheets.to_vec();
    sheets[0].lines[line] = sheets[0].lines[line].replace(",2,0.75,", ",1,0.75,");
    sheets
}

pub(super) struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    /// The median of some runs, each in an empty folder. Each must end with this exit code.
    /// `paths` has the words of the line that stand for paths.
    pub(super) fn of(
        program: &Path,
        line: &str,
        paths: &[(&str, PathBuf)],
        code: i32,
        runs: usize,
    ) -> Result<Self> {
        const TIMED: &str = r#"LC_ALL=C TIMEFORMAT="%3U %3S"; time "$0" "$@" &> /dev/null"#;
        let argument =
            |word| paths.iter().find(|it| it.0 == word).map_or(Path::new(word), |it| &it.1);
        let (mut seconds, mut megabytes) = (Vec::new(), Vec::new());
        for _ in 0..runs {
            let folder = tempfile::tempdir()?;
            let mut command = Command::new("time");
            command.args(["--quiet", "--format=%M", "bash", "-c", TIMED]).arg(program);
            let ran = command.args(line.split(' ').map(argument)).current_dir(&folder).output();
            let ran = ran.map_err(|error| format!("cannot run GNU `time`: {error}"))?;
            if ran.status.code() != Some(code) {
                return Err(format!("{command:?} ended with {}", ran.status).into());
            }
            let said = String::from_utf8(ran.stderr)?;
            let numbers = Vec::<f64>::from_iter(said.split_whitespace().flat_map(str::parse));
            let [user, system, kilobytes] = numbers[..] else {
                return Err(format!("`time` said {said}").into());
            };
            seconds.push(user + system);
            megabytes.push(kilobytes / 1e3);
        }
        Ok(Self { seconds: median(seconds), megabytes: median(megabytes) })
    }

    pub(super) fn against(&self, other: &Self) -> String {
        let [ours, theirs] =
            [self, other].map(|it| format!("{:.3} s and {:.0} MB", it.seconds, it.megabytes));
        format!("{ours}, against {theirs}")
    }
}
