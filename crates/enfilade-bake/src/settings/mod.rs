//! `enfilade.toml`: where the files are, and how to read a sheet that was not made for Enfilade.

mod allow;
mod export_format;
mod file;
mod meaning;
mod parse;
mod sections;
mod values;

use std::path::PathBuf;

use encoding_rs::Encoding;
use enfilade_runtime::name;
use enfilade_runtime::tables::Field;
use enfilade_sheet::{Area, composed};

pub use export_format::ExportFormat;
pub use sections::Sections;
pub use values::Setting;

use crate::diagnostic::{Code, Diagnostic};
use crate::files::Recordings;
use crate::quantity::{Unit, Units};

/// A project's settings. The default is a project without a settings file.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The workbooks, CSV files and folders to read, relative to the settings file.
    pub inputs: Vec<PathBuf>,
    /// The baked file, relative to the settings file.
    pub output: Option<PathBuf>,
    /// Each `[[export]]`, and its folder relative to the settings file.
    pub exports: Vec<(ExportFormat, PathBuf)>,
    /// Where the files that cells name are looked for. With none, as in an old revision, they are not.
    pub folder: Option<PathBuf>,
    /// Where the recordings that Encounters names come from.
    pub recordings: Recordings,
    pub length_unit: Option<(String, Unit)>,
    pub allow: Vec<Code>,
    pub units: Units,
    pub sheets: Sections,
    encoding: Option<&'static Encoding>,
    ignore_columns: Vec<String>,
    source: SettingsText,
}

/// The settings file, for diagnostics to point into.
#[derive(Clone, Debug, Default)]
struct SettingsText {
    name: String,
    text: String,
    /// The offset at which each line starts.
    starts: Vec<usize>,
}

/// One `[sheets."…"]` section.
#[derive(Clone, Debug)]
pub struct SheetRules {
    /// `Sheet` or `file!Sheet`.
    pub pattern: Setting<String>,
    pub role: Option<Role>,
    /// The headers of the columns that name the rows, if they are given.
    pub key: Vec<Setting<String>>,
    pub range: Option<Area>,
    pub encoding: Option<&'static Encoding>,
    /// A header in the sheet, and the header to read it as.
    pub columns: Vec<(String, Setting<String>)>,
    /// A field, and the text of the cell that stands in for its blanks.
    pub defaults: Vec<(String, Setting<String>)>,
    /// The names of rows to pass over, in which `*` stands for anything.
    pub skip_rows: Vec<Setting<String>>,
}

#[derive(Clone, Debug)]
pub enum Role {
    /// The name of a table. It may be one of the team's own, so it is checked once Fields has been
    /// read.
    Table(Setting<String>),
    /// Each row is an enemy and the gun that it carries.
    Armed,
    Ignored,
}

impl SheetRules {
    /// Whether the sheet is to be ignored, if these rules say.
    pub(crate) fn ignored(&self) -> Option<bool> {
        self.role.as_ref().map(|role| matches!(role, Role::Ignored))
    }

    /// The item of `skip_rows` that a row's name fits.
    pub(crate) fn skips(&self, row: &str) -> Option<&Setting<String>> {
        // Patterns keep their separators, which `name::key` would drop: `test_*` must not match
        // `testudo`.
        let plain = |text: &str| composed(text).to_lowercase().replace([' ', '-'], "_");
        self.skip_rows.iter().find(|Setting { value, .. }| {
            name::matches(value, row) || fits_pattern(&plain(row), &plain(value))
        })
    }
}

impl Settings {
    /// The name of the settings file.
    pub const FILE_NAME: &'static str = "enfilade.toml";

    /// The JSON schema of the settings file, indented.
    pub fn json_schema() -> String {
        format!("{:#}\n", file::schema().as_value())
    }

    pub fn for_sheet(&self, file: &str, sheet: &str) -> Option<&SheetRules> {
        self.sheets.chosen(file, sheet)
    }

    /// The encoding of a CSV file that has no byte order mark.
    pub(crate) fn encoding_of(&self, file: &str, sheet: &str) -> Option<&'static Encoding> {
        self.for_sheet(file, sheet).and_then(|rules| rules.encoding).or(self.encoding)
    }

    pub(crate) fn ignores_column(&self, header: &str) -> bool {
        self.ignore_columns.iter().any(|pattern| fits_pattern(&name::key(header), pattern))
    }

    /// The unit of a number that has none from its cell or its header.
    pub(crate) fn bare_unit(&self, field: &Field<'_>) -> Unit {
        // A field of the team's own that is declared in another unit keeps that unit.
        let length = self.length_unit.as_ref().and_then(|&(_, length)| match field.unit {
            "m" => Some(length),
            "m/s" => length.per(Unit::SECOND),
            _ => None,
        });
        length.unwrap_or_else(|| self.units.of_field(field))
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.source.line_of(offset)
    }

    /// Puts a problem on the line of a setting.
    pub(crate) fn locate(&self, offset: usize, problem: Diagnostic) -> Diagnostic {
        self.source.locate(offset, problem)
    }
}

impl SettingsText {
    fn new(name: &str, text: String) -> Self {
        let starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name: name.into(), text, starts }
    }

    fn refuse(
        &self,
        offset: usize,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        self.locate(offset, Diagnostic::new(Code::InvalidSettings, message).with_help(help))
    }

    fn locate(&self, offset: usize, problem: Diagnostic) -> Diagnostic {
        let line = self.line_of(offset);
        let text = self.starts.get(line - 1).and_then(|&start| self.text[start..].lines().next());
        problem.on_line(&self.name, line, text.unwrap_or_default())
    }

    fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).max(1)
    }
}

/// Whether a text fits a pattern in which `*` stands for anything.
fn fits_pattern(text: &str, pattern: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return text == pattern };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    let after = |text, part| str::split_once(text, part).map(|(_, after)| after);
    inner.and_then(|inner| middle.split('*').try_fold(inner, after)).is_some()
}

#[cfg(test)]
mod tests {
    use super::fits_pattern;

    #[test]
    fn a_star_stands_for_anything() {
        for pattern in ["debugcolour", "debug*", "*colour", "*", "d*g*l*r", "debug*colour"] {
            assert!(fits_pattern("debugcolour", pattern), "{pattern}");
        }
        for pattern in ["debug", "*debug", "d*x*r", "debugcolour*r"] {
            assert!(!fits_pattern("debugcolour", pattern), "{pattern}");
        }
    }
}
