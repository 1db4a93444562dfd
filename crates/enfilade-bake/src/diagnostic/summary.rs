//! What a run read, skipped and assumed.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::words;

/// Everything that the bake decided without being told. It displays as a few lines.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(description = "Everything that the bake decided without being told.")]
pub struct Summary {
    /// Each table that was found, and where.
    pub read: Vec<String>,
    /// Sheets, columns and rows that are not baked.
    pub skipped: Vec<String>,
    /// Guesses and defaults: units, encodings, key columns.
    pub assumed: Vec<String>,
    /// The file and name of every sheet, read or not.
    #[serde(skip)]
    pub sheets: Vec<(String, String)>,
}

impl Summary {
    pub fn skip(&mut self, what: String) {
        if self.skipped.last() != Some(&what) {
            self.skipped.push(what);
        }
    }

    pub fn assume(&mut self, assumption: String) {
        if !self.assumed.contains(&assumption) {
            self.assumed.push(assumption);
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST: usize = 10;
        for (verb, items) in
            [("read", &self.read), ("skipped", &self.skipped), ("assumed", &self.assumed)]
        {
            for item in items.iter().take(MOST) {
                writeln!(f, "{verb:>9} {}", words::printable(item))?;
            }
            if items.len() > MOST {
                writeln!(f, "{verb:>9} {} more; --format json lists them", items.len() - MOST)?;
            }
        }
        Ok(())
    }
}
