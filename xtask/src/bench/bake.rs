//! A whole bake, against one bare streaming pass of calamine over the same bytes.

use std::hint::black_box;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use calamine::{Reader, Xlsx, XlsxError};
use enfilade_bake::{Input, Options, bake};

use super::workbooks::{Style, workbook};
use super::{Goal, cost, figure, race};
use crate::Result;

pub(super) fn run() -> Result {
    for (style, name) in [
        (Style::Clean, "clean"),
        (Style::Own, "an own table"),
        (Style::Fancy, "formulas and formats"),
        (Style::Wrong, "an error in every row"),
    ] {
        let is_plain = matches!(style, Style::Clean | Style::Own);
        let goal = |most: f64| if is_plain { Goal::AtMost(most) } else { Goal::None };
        for (rows, rounds) in [(10_000, 15), (100_000, 5)] {
            let inputs = [Input::new("enemies.xlsx", workbook(rows, style)?)];
            let options = Options::default();
            let problems = bake(&inputs, &options).diagnostics.len();
            let expected = match style {
                Style::Clean | Style::Own | Style::Fancy => 0,
                Style::Wrong => rows as usize,
            };
            if problems != expected {
                return Err(format!("the workbook with {name} has {problems} problems").into());
            }
            stream(&inputs[0].bytes)?;
            let times = race(rounds, || bake(&inputs, &options), || stream(&inputs[0].bytes));
            cost(&format!("bake, {rows} rows, {name}"), times, goal(1.2));
            if let Some(peak) =
                (rows == 100_000).then(|| peak_megabytes(&inputs[0].bytes)).transpose()?.flatten()
            {
                figure("  its peak memory", peak, "MB", goal(120.0), "");
            }
        }
    }
    Ok(())
}

fn stream(bytes: &[u8]) -> std::result::Result<(), XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    for name in workbook.sheet_names() {
        let mut cells = workbook.worksheet_cells_reader(&name)?;
        while let Some(cell) = cells.next_cell()? {
            black_box(cell);
        }
    }
    Ok(())
}

/// The most that a process holds while it bakes a workbook; `None` where the system does not say.
pub(super) fn peak_megabytes(workbook: &[u8]) -> Result<Option<f64>> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, workbook)?;
    let child =
        Command::new(std::env::current_exe()?).arg("peak-of-bake").arg(file.path()).output()?;
    Ok(String::from_utf8(child.stdout)?.trim().parse().ok())
}

/// The most megabytes that a running process has held.
pub(super) fn peak_of(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(peak.trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// The child's side of [`peak_megabytes`].
pub(crate) fn print_peak(workbook: &Path) -> Result {
    black_box(bake(&[Input::new("enemies.xlsx", std::fs::read(workbook)?)], &Options::default()));
    println!("{}", peak_of(std::process::id()).ok_or("no peak")?);
    Ok(())
}
