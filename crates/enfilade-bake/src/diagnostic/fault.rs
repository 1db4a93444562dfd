//! Why a cell cannot be read.

use enfilade_sheet::{Cell, Content, Marks};

use super::{Code, Diagnostic, words};

/// What is wrong with a cell: words that follow "sniper's accuracy", and advice.
#[derive(Debug)]
pub struct Fault {
    pub code: Code,
    pub complaint: String,
    pub help: String,
}

impl Fault {
    pub fn new(code: Code, complaint: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, complaint: complaint.into(), help: help.into() }
    }

    /// As a sentence that starts with its subject.
    pub fn about(self, subject: &str) -> Diagnostic {
        Diagnostic::new(self.code, format!("{subject} {}", self.complaint)).with_help(self.help)
    }

    pub fn date(date: &str) -> Self {
        let help = "the spreadsheet made a date of what was typed: set the cell's format to \
                    General, and type it again (a fraction needs =, as in =1/3)";
        Self::new(
            Code::DateValue,
            format!("is the date or time {}", words::shorten(date, 30)),
            help,
        )
    }

    pub fn uncalculated(formula: &str) -> Self {
        let formula = words::shorten(formula, 60);
        let complaint =
            format!("is {formula}, which has no saved result to go by, and cannot be calculated");
        let help = "type the value, or use a simpler formula. A result that Excel saved does for a \
                    bake, but not for trying other values in the cells that feed it";
        Self::new(Code::UncalculatedFormula, complaint, help)
    }

    fn undecoded(text: &str) -> Self {
        let complaint = format!("is {}, with bytes that need another encoding", words::quote(text));
        let help = "save the file as CSV UTF-8, or put this line at the top of enfilade.toml: \
                    encoding = \"windows-1252\". That is for Western Europe and the Americas; others \
                    are \"windows-1250\", \"windows-1251\", \"gbk\", \"big5\", \"shift_jis\" and \"euc-kr\"";
        Self::new(Code::UnreadableFile, complaint, help)
    }

    /// What makes a cell unfit for any field.
    pub fn of_any(cell: &Cell<'_>) -> Option<Self> {
        match cell.content {
            _ if cell.marks.has(Marks::UNDECODED) => Some(Self::undecoded(&cell.shown())),
            _ if cell.marks.has(Marks::PADDED_DASH) => Some(Self::new(
                Code::InvalidValue,
                "is a dash between spaces, which is how the accounting format writes 0",
                "type 0, or set the column's format to General and save again; for a blank, clear the cell",
            )),
            Content::Date(date) => Some(Self::date(date)),
            Content::Formula(_) => Some(Self::uncalculated(&cell.shown())),
            Content::Error(error) => Some(Self::new(
                Code::CellError,
                format!("shows the error {}", words::shorten(error, 30)),
                "mend the formula in this cell, or in the cells that it uses",
            )),
            Content::Number(_) | Content::Text(_) | Content::Flag(_) => None,
        }
    }
}
