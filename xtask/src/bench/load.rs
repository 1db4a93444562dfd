//! The baked file: its size, and loading it against serde_json parsing its dump.

use enfilade_bake::{Input, Options, bake, dump};
use enfilade_runtime::Tables;
use serde_json::Value;

use super::workbooks::{Style, workbook};
use super::{Goal, figure, race, speed};
use crate::Result;

pub(super) fn run() -> Result {
    for (rows, rounds) in [(10_000, 31), (100_000, 7)] {
        let inputs = [Input::new("enemies.xlsx", workbook(rows, Style::Clean)?)];
        let baked = bake(&inputs, &Options::default()).baked.ok_or("the workbook does not bake")?;
        let mut json = Vec::new();
        dump(&baked.tables, &mut json)?;
        serde_json::from_slice::<Value>(&json)?;

        let size = baked.bytes.len() as f64 / f64::from(rows);
        figure(&format!("baked file, {rows} rows"), size, "bytes a row", Goal::AtMost(72.0), "");
        let times =
            race(rounds, || Tables::load(&baked.bytes), || serde_json::from_slice::<Value>(&json));
        speed(&format!("load, {rows} rows"), times, Goal::AtLeast(20.0));
    }
    Ok(())
}
