//! What the page needs to draw the slider of one number.

use enfilade_bake::sources::Sources;
use enfilade_tools::what_if::{Address, OpenProject, Tunable};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Slider<'a> {
    cell: String,
    table: &'a str,
    row: &'a str,
    field: String,
    help: &'a str,
    /// If its cell has a formula, a sentence that says what feeds it.
    formula: Option<String>,
    unit: &'a str,
    /// Either is `None` where the cell says `none` or the like, and `text` then has the word.
    saved: Option<f64>,
    value: Option<f64>,
    text: Option<&'a str>,
    /// It was set here, and does not merely follow its parent.
    is_set: bool,
    range: [f64; 2],
    step: f64,
}

impl<'a> Slider<'a> {
    pub(crate) fn new(
        tunable: &'a Tunable,
        open_project: &'a OpenProject,
        sources: &'a Sources,
        is_set: bool,
    ) -> Self {
        let Tunable { address, present, .. } = tunable;
        let ((range, step), value) = (travel(tunable), tunable.value_in(sources));
        let (table, row, field) = match address {
            Address::Field(own) => (own.table.title(), &*own.row, own.field.clone()),
            // `Constants!B4` alone says little.
            Address::Constant(own) if own.name.contains('!') => {
                ("", "constants", format!("{} {}", own.label, own.name))
            }
            Address::Constant(own) => ("", "constants", own.name.clone()),
        };
        Self {
            cell: address.in_full(),
            table,
            row,
            field,
            help: address.declared(open_project.present()).help,
            formula: open_project.formula_in(address),
            unit: tunable.suffix.trim(),
            saved: *present,
            value,
            text: address.value_in(sources).filter(|_| value.is_none()).map(|cell| &*cell.text),
            is_set,
            range,
            step,
        }
    }
}

/// A slider's ends and its step. A tunable's range suits a search, but would put the saved value at
/// one end of a slider. What lies beyond can be typed.
fn travel(tunable: &Tunable) -> ([f64; 2], f64) {
    let [low, high] = tunable.range;
    let reach = match tunable.present.map(f64::abs).filter(|&size| size > 0.0) {
        _ if high <= tunable.shown(1.0) => f64::INFINITY,
        Some(present) if tunable.is_integer => (4.0 * present).max(8.0),
        Some(present) => 4.0 * present,
        None => low.max(0.0) + tunable.shown(5.0),
    };
    let [low, high] = [low.max(-reach), high.min(reach)];
    let step = 10_f64.powf(((high - low) / 30.0).log10().floor()).max(if tunable.is_integer {
        1.0
    } else {
        1e-6
    });
    ([(low / step).ceil() * step, high], step)
}
