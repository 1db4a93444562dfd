//! What a line under a header can be. Only data is baked.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Data,
    /// More items for the lists of the row above it.
    Continuation,
    /// Nothing in the columns that are read.
    Scratch,
    /// It has an error of its own, and is not read.
    Refused,
    /// The column of notes, in a sheet with one row a column.
    Notes,
    Off,
    /// Named in the settings' `skip_rows`.
    Skipped,
    Units,
    Types,
    /// Types, by words that a row could hold too.
    TypesOrData,
    Descriptions,
    Title,
    Total,
}
