//! What an export gives.

/// One file of an export.
#[derive(Clone, Debug)]
pub struct ExportedFile {
    /// Its name, without a folder.
    pub name: String,
    /// Its contents.
    pub text: String,
    /// It says nothing, and is worth writing only over an earlier export's.
    pub is_idle: bool,
}
