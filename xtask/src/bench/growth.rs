//! Odd inputs at two sizes. A bake whose time follows its input takes ten times as long for ten
//! times as much.

use std::fmt::Write;

use enfilade_bake::{Input, Options, bake};
use rust_xlsxwriter::{Format, Workbook};

use super::bake::peak_megabytes;
use super::{Goal, cost, figure, race};
use crate::Result;

const HEADER: &str = "Name,Inherits,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
                          EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag";

pub(super) fn run() -> Result {
    tenfold("repeated headers", 1_000, repeated_headers)?;
    tenfold("sheets of 100 styles", 30, styled_sheets)?;
    let peak = |sheets| peak_megabytes(&styled_sheets(sheets)?.bytes);
    if let Some((large, small)) = peak(300)?.zip(peak(30)?) {
        let detail = format!("{large:.0} MB against {small:.0} MB");
        figure("  its peak memory", large / small, "times as much", Goal::AtMost(10.0), &detail);
    }
    let (accented, plain) = ([noted("élève très rusé")], [noted("eleve tres ruse....")]);
    let options = Options::default();
    bake(&accented, &options).baked.ok_or("the CSV with accents does not bake")?;
    let times = race(9, || bake(&accented, &options), || bake(&plain, &options));
    cost("bake, a UTF-8 CSV against an ASCII one", times, Goal::AtMost(1.5));
    Ok(())
}

/// Many rows with this note, in UTF-8 with no byte order mark to say so.
fn noted(note: &str) -> Input {
    let row = |row| format!("enemy_{row},,9,20,2,0.75,0.33,0.5,0.075,{note}\n");
    let rows = String::from_iter((0..20_000).map(row));
    Input::new("enemies.csv", format!("{HEADER},Notes\n{rows}"))
}

/// Races a sound input of ten times some size against one of that size.
fn tenfold(name: &str, size: u32, input: fn(u32) -> Result<Input>) -> Result {
    let (large, small, options) = ([input(10 * size)?], [input(size)?], Options::default());
    if let Some(problem) = bake(&large, &options).diagnostics.first() {
        return Err(format!("the input with {name} has a problem: {problem}").into());
    }
    let times = race(9, || bake(&large, &options), || bake(&small, &options));
    cost(&format!("bake, {} {name} against {size}", 10 * size), times, Goal::AtMost(15.0));
    Ok(())
}

/// Each header is followed by a row that only inherits from the next, so that only the names of
/// all the others tell it from a row of descriptions.
fn repeated_headers(count: u32) -> Result<Input> {
    let mut csv = String::new();
    for row in 1..count {
        writeln!(csv, "{HEADER}\nenemy_{row},enemy_{},,,,,,,", row + 1)?;
    }
    writeln!(csv, "{HEADER}\nenemy_{count},,9,20,2,0.75,0.33,0.5,0.075")?;
    Ok(Input::new("enemies.csv", csv))
}

/// Years of pasting leave a workbook with thousands of styles, which all its sheets share.
fn styled_sheets(count: u32) -> Result<Input> {
    let mut workbook = Workbook::new();
    let enemies = workbook.add_worksheet().set_name("Archetypes")?;
    enemies.write_row(0, 0, HEADER.split(','))?;
    enemies.write_row(1, 0, "rifleman,,9,20,2,0.75,0.33,0.5,0.075".split(','))?;
    for sheet in 0..count {
        let scratch = workbook.add_worksheet();
        for row in 0..100 {
            let format =
                Format::new().set_num_format("0.0 \"m\"").set_font_color(1 + 100 * sheet + row);
            scratch.write_with_format(row, 0, row, &format)?;
        }
    }
    Ok(Input::new("enemies.xlsx", workbook.save_to_buffer()?))
}
