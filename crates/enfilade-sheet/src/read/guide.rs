//! What the reader of each format is given: the file, and a way to ask its caller about it.

use encoding_rs::Encoding;

/// The caller's part in reading a file: it answers questions, and is told what was skipped.
pub trait Guide {
    /// Whether to read a sheet at all. One that is not read may hold anything.
    fn wants(&mut self, sheet: &str) -> bool;
    /// What the sheet of a CSV file with this stem is called.
    fn name_of<'a>(&self, stem: &'a str) -> &'a str;
    /// The encoding of a CSV file that has no byte order mark.
    fn encoding_of(&self, sheet: &str) -> Option<&'static Encoding>;
    /// How many more cells the project has room for.
    fn room(&self) -> usize {
        crate::limits::CELLS
    }
    /// Reports something that was not read.
    fn skip(&mut self, what: String);
}

/// One file being read.
pub(super) struct Reading<'a> {
    pub file: &'a str,
    pub bytes: &'a [u8],
    pub guide: &'a mut dyn Guide,
}
