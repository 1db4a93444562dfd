//! Each input becomes sheets of cells, less those that are switched off.

use encoding_rs::Encoding;
use enfilade_runtime::tables::format::MAGIC;
use enfilade_sheet::{Edits, Guide, Refusal, Sheet, is_off, limits, sheet_names_in};

use crate::diagnostic::{Code, Diagnostic, Report, Summary};
use crate::settings::Settings;

/// The bytes of a workbook or a CSV file, and what diagnostics should call it.
#[derive(Clone, Debug)]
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

    /// Every sheet that it has, switched off or not, with no formula calculated.
    pub fn all_sheets(&self, settings: &Settings) -> Result<Vec<Sheet>, Refusal> {
        let guide = &mut self.guide_to_all(settings);
        let sheets = enfilade_sheet::read(&self.name, &self.bytes, guide)?;
        Ok(sheets.into_iter().map(|sheet| Sheet { file: self.name.clone(), ..sheet }).collect())
    }

    pub fn refused(&self, refusal: Refusal) -> Diagnostic {
        refused(&self.name, refusal)
    }

    pub fn edited(&self, edits: &Edits, settings: &Settings) -> Result<Self, Refusal> {
        let guide = &mut self.guide_to_all(settings);
        Ok(Self::new(&self.name, enfilade_sheet::edit(&self.name, &self.bytes, edits, guide)?))
    }

    fn guide_to_all<'a>(&'a self, settings: &'a Settings) -> FileGuide<'a> {
        FileGuide { file: &self.name, settings, summary: None, room: limits::CELLS }
    }
}

/// Adds the sheets of an input to those of the inputs before it. `room` is how many more cells they may have.
/// `known` is what [`Input::all_sheets`] gave, if it has been asked.
pub(crate) fn read(
    input: &Input,
    known: Option<Vec<Sheet>>,
    settings: &Settings,
    all: &mut Vec<Sheet>,
    room: &mut usize,
    report: &mut Report,
) {
    let file = input.name.as_str();
    let mut guide = FileGuide { file, settings, summary: Some(&mut report.summary), room: *room };
    // A sheet that is switched off may be of any size, so what is too large is read again without it.
    let fits = |sheets: &Vec<Sheet>| {
        sheets.iter().all(|sheet| !sheet.grid.overflowed)
            && sheets.iter().map(|sheet| sheet.grid.cell_count()).sum::<usize>() <= *room
    };
    let sheets = if let Some(mut sheets) = known.filter(fits) {
        sheets.retain(|sheet| guide.wants(&sheet.name));
        Ok(sheets)
    } else if input.bytes.starts_with(&MAGIC) {
        Err(Refusal::unreadable("is already baked", "give the workbook that it was baked from"))
    } else {
        enfilade_sheet::read(file, &input.bytes, &mut guide)
    };
    let sheets = match sheets {
        Ok(sheets) => sheets,
        Err(refusal) => return report.add_gap(refused(file, refusal)),
    };
    for sheet in sheets {
        *room -= sheet.grid.cell_count();
        let mut parts = parts_of(&sheet, file, settings);
        parts.retain(|part| guide.wants(&part.name));
        for sheet in [sheet].into_iter().chain(parts) {
            all.push(Sheet { number: all.len(), file: file.into(), ..sheet });
        }
    }
}

pub(crate) fn refused(file: &str, refusal: Refusal) -> Diagnostic {
    let code = if refusal.is_too_large { Code::TooLarge } else { Code::UnreadableFile };
    Diagnostic::new(code, format!("{file} {}", refusal.reason))
        .with_help(refusal.help)
        .in_file(file)
}

/// What the settings say of one file.
struct FileGuide<'a> {
    file: &'a str,
    settings: &'a Settings,
    /// Without one, no sheet is passed over.
    summary: Option<&'a mut Summary>,
    room: usize,
}

impl Guide for FileGuide<'_> {
    fn wants(&mut self, sheet: &str) -> bool {
        let (file, Some(summary)) = (self.file, &mut self.summary) else { return true };
        let off = self.settings.for_sheet(file, sheet).and_then(|rules| rules.ignored());
        let off = off.unwrap_or_else(|| is_off(sheet.trim_start()));
        summary.sheets.push((file.into(), sheet.into()));
        if off {
            summary.skip(format!("{file} › {sheet}, which is switched off"));
        }
        !off
    }

    /// The stem, unless it ends in the name of a sheet that has settings or is switched off.
    fn name_of<'a>(&self, stem: &'a str) -> &'a str {
        let has_settings = |sheet: &str| self.settings.for_sheet(self.file, sheet).is_some();
        // `loot-drops` is more likely one name, and Fields has not yet said whether it is a table's.
        let is_apart =
            |sheet: &&str| stem.contains(" - ") || !sheet.starts_with(char::is_lowercase);
        let mut downloaded = sheet_names_in(stem).filter(is_apart);
        let sheet = downloaded.find(|sheet| has_settings(sheet) || is_off(sheet));
        sheet.filter(|_| !has_settings(stem) && !is_off(stem)).unwrap_or(stem)
    }

    fn encoding_of(&self, sheet: &str) -> Option<&'static Encoding> {
        self.settings.encoding_of(self.file, sheet)
    }

    fn room(&self) -> usize {
        self.room
    }

    fn skip(&mut self, what: String) {
        if let Some(summary) = &mut self.summary {
            summary.skip(what);
        }
    }
}

/// A sheet that holds several tables is read once for each.
///
/// This gives a copy of it for each section that is named `Sheet: Part`, under that name. Excel allows no
/// colon in a sheet's own.
fn parts_of(sheet: &Sheet, file: &str, settings: &Settings) -> Vec<Sheet> {
    let names = settings.sheets.parts_of(file, &sheet.name);
    names.into_iter().map(|name| Sheet { name, ..sheet.clone() }).collect()
}
