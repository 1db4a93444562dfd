//! How a cell finds the row that it names.

use enfilade_runtime::tables::TableId;

use super::Value;
use crate::diagnostic::{Code, Fault};

/// Finds the rows that references name.
pub trait Directory {
    /// The row as a [`Value::Row`]; or [`Value::Broken`] if its absence has been reported already.
    fn refer(&self, table: TableId, name: &str) -> Result<Value, Fault>;
    fn has(&self, table: TableId, name: &str) -> bool;
}

pub(super) fn unless_a_row_is_called_none(
    value: Value,
    table: TableId,
    rows: &dyn Directory,
) -> Result<Value, Fault> {
    if rows.has(table, "none") {
        let complaint = "is none, which is also the name of a row that it can refer to";
        return Err(Fault::new(Code::InvalidValue, complaint, "rename that row"));
    }
    Ok(value)
}
