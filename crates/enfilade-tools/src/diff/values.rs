//! The values of a row, as a comparison reads them.

use enfilade_bake::sources::{Row, Source, Sourced};
use enfilade_runtime::name;

/// A value in the designer's unit, if it is the row's own.
pub(super) fn shown(value: &Sourced) -> &str {
    match &value.source {
        Source::Own(typed) => typed,
        Source::Default | Source::Ancestor(_) | Source::Setting(_) => &value.text,
    }
}

/// The names of the fields that any of some versions of a row has.
pub(super) fn fields<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<&'a str> {
    let mut fields: Vec<&str> = Vec::new();
    for (version, row) in rows.into_iter().enumerate() {
        for value in &row.values {
            let is_known = || {
                fields.contains(&&*value.field)
                    || fields.iter().any(|known| name::matches(known, &value.field))
            };
            if version == 0 || !is_known() {
                fields.push(&value.field);
            }
        }
    }
    fields
}
