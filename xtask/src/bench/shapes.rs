//! Commands as processes on projects of odd shapes, each against a smaller project or a bake.

use super::commands::Cost;
use super::sheets::{Format, TextSheet, write_ods_tables};
use super::{Goal, figure, studio};
use crate::{Result, shell};

/// A command line, and the exit code that it must end with. A word in capitals is one of [`PROJECTS`].
type Run = (&'static str, i32);

enum Most {
    Time(f64),
    Memory(f64),
}

/// What each is called, the two runs, and how many times the second's cost the first may have.
const RACES: [(&str, Run, Run, Most); 9] = [
    // Both are past the limit on tables, so they are drafted whole and not checked.
    (
        "adopt, 3000 linked files against 300",
        ("adopt LINKED3000", 1),
        ("adopt LINKED300", 1),
        LINEAR,
    ),
    (
        "adopt, 3000 files of one set of names",
        ("adopt ALIKE3000", 1),
        ("adopt ALIKE300", 1),
        LINEAR,
    ),
    ("adopt, 3000 files of one table", ("adopt PARTS3000", 0), ("adopt PARTS300", 0), LINEAR),
    (
        "bake, 5000 choices against 500",
        ("bake CHOICES5000 -o o.enf", 0),
        ("bake CHOICES500 -o o.enf", 0),
        LINEAR,
    ),
    (
        "diff of 1000 columns, against a bake",
        ("diff WIDE1 WIDE2", 0),
        ("bake WIDE1 -o o.enf", 0),
        Most::Time(3.0),
    ),
    (
        "diff of a chain of 4000, against a bake",
        ("diff CHAIN1 CHAIN2", 0),
        ("bake CHAIN1 -o o.enf", 0),
        Most::Time(3.0),
    ),
    (
        "dump of 3000 heirs to a list of 3000",
        ("dump HEIRS", 0),
        ("bake HEIRS -o o.enf", 0),
        Most::Memory(2.0),
    ),
    ("refusing a repeated cell, against a bake", ("check REPEATED", 1), BAKE, Most::Time(1.0)),
    ("refusing 12100 lines, against a bake", (GRID, 2), BAKE, Most::Time(2.0)),
];
const LINEAR: Most = Most::Time(15.0);
const BAKE: Run = ("bake STUDIO -o o.enf", 0);
/// Each of 121 combinations would have a line for each of 100 encounters.
const GRID: &str = "sim STUDIO --set enemy_0.health=1,2,3,4,5,6,7,8,9,10,11 \
                    --set enemy_1.health=1,2,3,4,5,6,7,8,9,10,11";

/// A folder of CSV files, and its size or the value in which its versions differ.
type Project = (&'static str, fn(u32) -> Vec<TextSheet>, u32);

const PROJECTS: [Project; 14] = [
    ("LINKED300", linked, 300),
    ("LINKED3000", linked, 3000),
    ("ALIKE300", alike, 300),
    ("ALIKE3000", alike, 3000),
    ("PARTS300", parts, 300),
    ("PARTS3000", parts, 3000),
    ("CHOICES500", choices, 500),
    ("CHOICES5000", choices, 5000),
    ("WIDE1", wide, 1),
    ("WIDE2", wide, 2),
    ("CHAIN1", chain, 1),
    ("CHAIN2", chain, 2),
    ("HEIRS", heirs, 3000),
    ("STUDIO", studio::sheets, 1),
];

/// Thirty million cells, in under a kilobyte.
const REPEATED: &str = r#"<table:table table:name="Archetypes">
<table:table-row table:number-rows-repeated="30000">
<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>
</table:table-row></table:table>"#;

pub(super) fn run() -> Result {
    let (enfilade, folder) = (shell::release_command()?, tempfile::tempdir()?);
    let mut paths = vec![("REPEATED", folder.path().join("repeated.ods"))];
    write_ods_tables(REPEATED, &paths[0].1)?;
    for (name, sheets, size) in PROJECTS {
        paths.push((name, Format::Csv.write(&sheets(size), &folder.path().join(name))?));
    }
    for (name, ours, baseline, most) in RACES {
        let cost = |(line, code): Run| Cost::of(&enfilade, line, &paths, code, 3);
        let (ours, baseline) = (cost(ours)?, cost(baseline)?);
        let (ratio, unit, most) = match most {
            Most::Time(most) => (ours.seconds / baseline.seconds, "times as long", most),
            Most::Memory(most) => (ours.megabytes / baseline.megabytes, "times the memory", most),
        };
        figure(name, ratio, unit, Goal::AtMost(most), &ours.against(&baseline));
    }
    Ok(())
}

/// Files of twenty rows, with `{}` in the header for the file's number.
fn files(count: u32, header: &str, row: impl Fn(u32, u32) -> String) -> Vec<TextSheet> {
    let file = |file: u32| {
        let header = header.replace("{}", &file.to_string());
        TextSheet::new(&format!("set{file}"), &header, (1..=20).map(|at| row(file, at)))
    };
    (0..count).map(file).collect()
}

/// Each file's last column names the rows of the next file.
fn linked(count: u32) -> Vec<TextSheet> {
    files(count, "id,label,price{},slot,next", |file, at| {
        format!("item_{file}_{at},Item {at},{at},slot{},item_{}_{at}", at % 3, (file + 1) % count)
    })
}

/// Each file's last column could name the rows of any.
fn alike(count: u32) -> Vec<TextSheet> {
    files(count, "id,price{},next", |_, at| format!("item_{at},{at},item_{}", at % 20 + 1))
}

fn parts(count: u32) -> Vec<TextSheet> {
    let header = "Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
                  EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,Gold";
    files(count, header, |file, at| format!("enemy_{file}_{at},9,20,2,0.75,0.33,0.5,0.075,{at}"))
}

/// A table called Items, and the rows of Fields that declare it.
fn items(
    fields: impl IntoIterator<Item = String>,
    header: &str,
    rows: impl IntoIterator<Item = String>,
) -> Vec<TextSheet> {
    let fields = fields.into_iter().map(|field| format!("{field},Items"));
    vec![
        TextSheet::new("Fields", "Name,Type,Choices,Table", fields),
        TextSheet::new("Items", header, rows),
    ]
}

fn joined(count: u32, joint: &str, item: impl Fn(u32) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(joint)
}

fn choices(count: u32) -> Vec<TextSheet> {
    let field = format!("kind,choice,{}", joined(count, "|", |at| format!("kind{at}")));
    items([field], "Name,Kind", (0..count).map(|at| format!("item{at},kind{at}")))
}

/// The versions differ in every cell of the first row.
fn wide(version: u32) -> Vec<TextSheet> {
    let row = |row| {
        let cells = joined(1000, ",", |at| (if row == 0 { at + version } else { at }).to_string());
        format!("item{row},{cells}")
    };
    let header = format!("Name,{}", joined(1000, ",", |at| format!("stat{at}x")));
    items((0..1000).map(|at| format!("stat{at}x,integer,")), &header, (0..20).map(row))
}

/// The versions differ in the one price, which each row inherits from the one before.
fn chain(version: u32) -> Vec<TextSheet> {
    let heirs = (1..4000).map(|at| format!("item{at},item{},", at - 1));
    let rows = [format!("item0,,{version}")].into_iter().chain(heirs);
    items(["price,integer,".into()], "Name,Inherits,Price", rows)
}

fn heirs(count: u32) -> Vec<TextSheet> {
    let first = format!("item0,,{}", joined(count, "|", |at| at.to_string()));
    let rows = [first].into_iter().chain((1..count).map(|at| format!("item{at},item0,")));
    items(["steps,list of integer,".into()], "Name,Inherits,Steps", rows)
}
