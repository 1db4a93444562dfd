//! Stage 1: the bytes of each file become sheets of cells.

mod archive;
mod binary;
mod csv;
mod csv_damage;
mod encoding;
mod formula;
mod ods;
mod parts;
mod shown;
mod sniff;
mod values;
mod xlsx;
mod xml;

use std::panic::{AssertUnwindSafe, catch_unwind};

use sniff::Format;

use crate::diagnostic::{Code, Diagnostic, Report, Summary};
use crate::settings::Settings;
use crate::sheet::{Sheet, is_off, limits};

/// The bytes of a workbook or a CSV file, and what diagnostics should call it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// Usually its path. A CSV file's sheet is named after its stem.
    pub name: String,
    /// Its contents, which also decide its format.
    pub bytes: Vec<u8>,
}

impl Input {
    /// An input with this name and these contents.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// Why a whole file cannot be read: words that follow its name, and advice.
#[derive(Debug)]
pub(crate) struct Refusal {
    code: Code,
    reason: String,
    help: &'static str,
}

impl Refusal {
    pub(crate) fn of(self, file: &str) -> Diagnostic {
        Diagnostic::new(self.code, format!("{file} {}", self.reason))
            .with_help(self.help)
            .in_file(file)
    }

    pub(crate) fn oversized() -> Self {
        Self::too_large("is larger than the limit of 256 MiB")
    }

    fn unreadable(reason: impl Into<String>, help: &'static str) -> Self {
        Self { code: Code::UnreadableFile, reason: reason.into(), help }
    }

    fn damaged(detail: impl std::fmt::Display) -> Self {
        let detail = crate::diagnostic::words::shorten(&detail.to_string(), 100);
        Self::unreadable(
            format!("is damaged or only half saved ({detail})"),
            "save it again from the spreadsheet, or restore an earlier copy",
        )
    }

    fn password() -> Self {
        Self::unreadable("has a password", "open it, and save a copy without the password")
    }

    fn too_large(reason: impl Into<String>) -> Self {
        let help = "move what is not tuning, such as pictures and logs, to another file";
        Self { code: Code::TooLarge, reason: reason.into(), help }
    }
}

/// One file being read.
struct Reading<'a> {
    input: &'a Input,
    settings: &'a Settings,
    /// Tells a CSV file's separator by the headers that it brings out.
    is_header: fn(&str) -> bool,
    summary: &'a mut Summary,
}

impl Reading<'_> {
    /// Whether to read a sheet at all. One that is switched off may hold anything.
    fn wants(&mut self, sheet: &str) -> bool {
        let file = &self.input.name;
        let off = self.settings.for_sheet(file, sheet).and_then(|rules| rules.ignored());
        let off = off.unwrap_or_else(|| is_off(sheet.trim_start()));
        self.summary.sheets.push((file.clone(), sheet.into()));
        if off {
            self.summary.skip(format!("{file} › {sheet}, which is switched off"));
        }
        !off
    }

    fn sheets(&mut self) -> Result<Vec<Sheet>, Refusal> {
        if self.input.bytes.len() as u64 > limits::FILE_BYTES {
            return Err(Refusal::oversized());
        }
        match sniff::format(&self.input.bytes)? {
            Format::Xlsx(survey) => xlsx::read(self, survey),
            Format::Xlsb => binary::read_xlsb(self),
            Format::Xls => binary::read_xls(self),
            Format::Ods => ods::read(self),
            Format::Text => csv::read(self),
        }
    }
}

/// Adds the sheets of an input to those of the inputs before it.
pub(crate) fn read(
    input: &Input,
    settings: &Settings,
    is_header: fn(&str) -> bool,
    all: &mut Vec<Sheet>,
    report: &mut Report,
) {
    let mut reading = Reading { input, settings, is_header, summary: &mut report.summary };
    // calamine can panic on odd files.
    let sheets = catch_unwind(AssertUnwindSafe(|| reading.sheets()));
    match sheets.unwrap_or_else(|_| Err(Refusal::damaged("its contents make no sense"))) {
        Ok(sheets) => {
            for sheet in sheets {
                let mut parts = parts::of(&sheet, &input.name, settings);
                let mut reading =
                    Reading { input, settings, is_header, summary: &mut report.summary };
                parts.retain(|part| reading.wants(&part.name));
                for sheet in [sheet].into_iter().chain(parts) {
                    all.push(Sheet { number: all.len(), file: input.name.clone(), ..sheet });
                }
            }
        }
        Err(refusal) => report.add_gap(refusal.of(&input.name)),
    }
}
