//! What the reader of each format is given: the file, and a way to ask its caller about it.

use encoding_rs::Encoding;

/// The caller's part in reading a file: it answers questions, and is told what was skipped or
/// assumed.
pub trait Guide {
    /// Whether to read a sheet at all. One that is not read may hold anything.
    fn wants(&mut self, sheet: &str) -> bool;
    /// The encoding of a CSV file that has no byte order mark.
    fn encoding_of(&self, sheet: &str) -> Option<&'static Encoding>;
    /// Whether a text is a known header. This helps to choose a CSV file's separator.
    fn is_header(&self, text: &str) -> bool;
    /// Reports something that was not read.
    fn skip(&mut self, what: String);
    /// Reports a guess about something that the file does not say.
    fn assume(&mut self, assumption: String);
}

/// One file being read.
pub(super) struct Reading<'a> {
    pub file: &'a str,
    pub bytes: &'a [u8],
    pub guide: &'a mut dyn Guide,
}
