//! What a line under a header can be. Only data is baked.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Data,
    /// More items for the lists of the row above it.
    Continuation,
    /// Nothing in the columns that are read.
    Scratch,
    Off,
    /// Named in the settings' `skip_rows`.
    Skipped,
    Units,
    Types,
    Descriptions,
    Title,
    Total,
}
