//! Each command as a process, on a studio's project and on ten times that, beside a bake of the same.
//! GNU `time` gives the CPU time and the peak memory.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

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
            let cost = |line: &str| {
                let words = line.split(' ').map(|word| {
                    paths.iter().find(|it| it.0 == word).map_or(Path::new(word), |it| &it.1)
                });
                Cost::of(&enfilade, &Vec::from_iter(words), if scale == 1 { 3 } else { 1 })
            };
            for (name, line) in COMMANDS {
                let (bake, ours) = (cost("bake BASE -o out/studio.enf")?, cost(line)?);
                let detail = format!(
                    "{:.2} s and {:.0} MB, against {:.2} s and {:.0} MB",
                    ours.seconds, ours.megabytes, bake.seconds, bake.megabytes
                );
                let work = format!("{name}, {} × {scale}", format.name());
                figure(&work, ours.seconds / bake.seconds, "bakes", Goal::None, &detail);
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

struct Cost {
    seconds: f64,
    megabytes: f64,
}

impl Cost {
    /// The median of some runs, each in an empty folder.
    fn of(program: &Path, arguments: &[&Path], runs: usize) -> Result<Self> {
        let (mut seconds, mut megabytes) = (Vec::new(), Vec::new());
        for _ in 0..runs {
            let folder = tempfile::tempdir()?;
            let mut command = Command::new("time");
            command.args(["--output=cost", "--format=%U %S %M"]).arg(program).args(arguments);
            shell::run(command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()))?;
            let said = fs::read_to_string(folder.path().join("cost"))?;
            let numbers = said
                .split_whitespace()
                .map(str::parse)
                .collect::<std::result::Result<Vec<f64>, _>>()?;
            let [user, system, kilobytes] = numbers[..] else {
                return Err("`time` is not GNU's".into());
            };
            seconds.push(user + system);
            megabytes.push(kilobytes / 1e3);
        }
        Ok(Self { seconds: median(seconds), megabytes: median(megabytes) })
    }
}
