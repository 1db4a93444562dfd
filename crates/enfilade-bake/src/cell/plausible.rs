//! Tells a wrong value from a column that holds something else altogether.

use enfilade_runtime::tables::{Field, Kind, Scalar};
use enfilade_sheet::{Cell, as_flag, is_none};

use crate::diagnostic::Fault;
use crate::diagnostic::suggest::closest;

/// Whether a cell may have been meant for a field, be it right or wrong.
pub fn could_be_value(cell: &Cell<'_>, field: &Field<'_>) -> bool {
    let text = cell.shown();
    let is_empty = is_none(&text) || text == "()";
    Fault::of_any(cell).is_some()
        || match field.kind {
            Kind::NUMBER | Kind::INTEGER | Kind::CURVE | Kind::DATE => {
                is_empty || text.contains(char::is_numeric)
            }

            Kind::FLAG => as_flag(&text).is_some(),
            Kind::Map(_, Scalar::Reference(_)) => {
                is_empty || text.contains([':', '：', '=', '>', '→', '"'])
            }
            Kind::TEXT if !field.choices.is_empty() => {
                closest(&text, field.choices.lines()).is_some()
            }
            _ => true,
        }
}
