//! Stage 1: the bytes of each file become sheets of cells.

mod archive;
mod binary;
mod csv;
mod encoding;
mod grid;
mod look;
mod ods;
mod position;
mod sniff;
mod xlsx;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use grid::{Cell, Content, Grid, Line};
pub(crate) use look::Look;
pub(crate) use position::{Area, Position, column_letters};
use sniff::Format;

use crate::diagnostic::Report;
use crate::{Code, Diagnostic, Input, Options, Settings, Summary, limits};

pub(crate) struct Sheet {
    /// Its place among the sheets of all inputs.
    pub number: usize,
    pub file: String,
    pub name: String,
    pub grid: Grid,
    /// If it is a CSV file.
    pub separator: Option<u8>,
    /// The format does not say which cells are shown as percentages.
    pub hides_percent: bool,
    /// How many cells the lines of a CSV file have, blank ones included: each line where that
    /// changes, and the new count.
    widths: Vec<(u32, u32)>,
}

impl Sheet {
    fn new(name: &str, grid: Grid) -> Self {
        Self {
            number: 0,
            file: String::new(),
            name: name.into(),
            grid,
            separator: None,
            hides_percent: false,
            widths: Vec::new(),
        }
    }

    pub(crate) fn is_csv(&self) -> bool {
        self.separator.is_some()
    }

    /// How many cells a line of a CSV file has.
    pub(crate) fn width(&self, line: u32) -> Option<u32> {
        let changes = self.widths.partition_point(|&(from, _)| from <= line);
        Some(self.widths[changes.checked_sub(1)?].1)
    }

    /// `enemies.xlsx › Weapons`.
    pub(crate) fn title(&self) -> String {
        format!("{} › {}", self.file, self.name)
    }
}

/// A sheet, column or row whose name starts like a comment is switched off.
pub(crate) fn is_off(name: &str) -> bool {
    name.starts_with('#') || name.starts_with("//")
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

/// Every sheet of every input that can be read.
pub(crate) fn read(inputs: &[Input], options: &Options, report: &mut Report) -> Vec<Sheet> {
    let settings = &options.settings;
    let mut all: Vec<Sheet> = Vec::new();
    for input in inputs {
        options.tell(&format!("reading {}", input.name));
        let mut reading = Reading { input, settings, summary: &mut report.summary };
        // calamine can panic on odd files.
        let sheets = catch_unwind(AssertUnwindSafe(|| reading.sheets()));
        match sheets.unwrap_or_else(|_| Err(Refusal::damaged("its contents make no sense"))) {
            Ok(sheets) => {
                for sheet in sheets {
                    all.push(Sheet { number: all.len(), file: input.name.clone(), ..sheet });
                }
            }
            Err(refusal) => report.add_gap(refusal.of(&input.name)),
        }
    }
    all
}
