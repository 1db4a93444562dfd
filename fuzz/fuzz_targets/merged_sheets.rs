//! Base, ours and theirs, a line for each. Its first byte turns the columns round, and each four
//! after that are a row: which one it is, and which of three values it has in three of its fields.

#![no_main]

use std::collections::BTreeMap;
use std::{env, fs, process};

use enfilade_fuzz::{cells, containers};
use enfilade_tools::diff::Sides;
use enfilade_tools::load;

const FIELDS: [&str; 8] = [
    "aim_lead",
    "accuracy",
    "max_fire_distance",
    "max_bullets_per_fire_task",
    "min_time_between_bursts",
    "enemy_recognition_time",
    "muzzle_velocity_multiplier",
    "aim_tracking_lag",
];
/// The rows that come and go. One more is in every version, so that none is empty.
const ROWS: u8 = 6;

type Row = [u8; 3];

/// No two rows share a value, so none is taken for another that was renamed.
fn cell(row: u8, choices: Row, field: usize) -> String {
    match (field, choices.get(field).copied().unwrap_or(0)) {
        (0, 0) => String::new(),
        (2 | 3, choice) => format!("{}{}", choice + 1, row + 1),
        (_, choice) => format!("0.{}{}", choice + 1, row + 1),
    }
}

fn version(line: &[u8]) -> (BTreeMap<u8, Row>, String) {
    let (&turn, listed) = line.split_first().unwrap_or((&0, &[]));
    let order = Vec::from_iter((0..FIELDS.len()).map(|at| (at + usize::from(turn)) % FIELDS.len()));
    let mut lines = vec![vec!["name".to_owned()]];
    lines[0].extend(order.iter().map(|&field| FIELDS[field].into()));

    let mut rows = BTreeMap::new();
    let listed = listed.chunks_exact(4).map(|it| (it[0] % ROWS, [it[1] % 3, it[2] % 3, it[3] % 3]));
    for (row, choices) in listed.chain([(ROWS, [0; 3])]) {
        if !rows.contains_key(&row) {
            let values = order.iter().map(|&field| cell(row, choices, field));
            lines.push([format!("enemy{row}")].into_iter().chain(values).collect());
        }
        rows.entry(row).or_insert(choices);
    }
    (rows, containers::csv(lines.iter().map(|line| line.iter().map(String::as_str))))
}

/// Whichever side changed it, unless both did and they differ.
fn changed<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
}

/// The merged cells by row and field, unless there is a conflict.
fn expected(versions: [&BTreeMap<u8, Row>; 3]) -> Option<BTreeMap<(String, String), String>> {
    let mut merged = BTreeMap::new();
    for row in 0..=ROWS {
        let sides = versions.map(|rows| rows.get(&row).copied());
        if sides[1].is_none() || sides[2].is_none() {
            changed(sides)?;
        }
        for (field, name) in FIELDS.into_iter().enumerate() {
            let texts = sides.map(|it| it.map_or(String::new(), |it| cell(row, it, field)));
            merged.insert((format!("enemy{row}"), name.into()), changed(texts)?);
        }
    }
    merged.retain(|_, text| !text.is_empty());
    Some(merged)
}

fn found(file: &[u8]) -> BTreeMap<(String, String), String> {
    let sheet = cells::sheet(file).expect("the merged file reads");
    let text = |line: u32, column: u32| sheet.grid.stored((line, column).into()).to_string();
    let values = cells::of(&sheet).into_iter().filter(|(at, _)| at.line > 0 && at.column > 0);
    values
        .map(|(at, (value, _))| ((text(at.line, 0), text(0, at.column)), value.to_string()))
        .collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut lines = data.split(|&byte| byte == b'\n');
    let versions: [_; 3] = std::array::from_fn(|_| version(lines.next().unwrap_or_default()));
    let root = env::temp_dir().join(format!("enfilade-fuzz-{}", process::id()));
    let paths = ["base", "ours", "theirs"].map(|side| root.join(side).join("archetypes.csv"));
    for (path, (_, file)) in paths.iter().zip(&versions) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, file).unwrap();
    }

    let options = load::options();
    let sides = Sides::load(paths.each_ref().map(|it| it.as_path()), None, &options).unwrap();
    let planned = sides.and_then(|sides| sides.plan(&options, &|_, _, _| {})).unwrap();
    let written = planned.write().unwrap();
    let merged = fs::read(&paths[1]).unwrap();
    fs::remove_dir_all(root).unwrap();

    let expected = expected(versions.each_ref().map(|(rows, _)| rows));
    assert_eq!(planned.merge.conflicts.is_empty(), expected.is_some(), "whether it is clean");
    if let Some(expected) = expected {
        written.expect("a clean merge is written");
        assert_eq!(found(&merged), expected);
    }
});
