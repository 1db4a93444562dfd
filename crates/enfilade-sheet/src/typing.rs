//! Values typed into sheets that have been read, with no file changing.

use crate::{Content, Formatting, Grid, Look, Marks, Position, Sheet, Stored};

/// A cell of one of a project's files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub file: String,
    pub sheet: String,
    /// As the spreadsheet has it.
    pub position: Position,
}

/// The sheet of which `Sheet: Part` is a part. Excel allows no colon in a sheet's own name.
pub fn whole_sheet(name: &str) -> &str {
    name.split(": ").next().unwrap_or(name)
}

impl Spot {
    pub fn new(file: &str, sheet: &str, position: Position) -> Self {
        Self { file: file.into(), sheet: whole_sheet(sheet).into(), position }
    }

    pub fn is_on(&self, sheet: &Sheet) -> bool {
        self.file == sheet.file && self.sheet == whole_sheet(&sheet.name)
    }
}

/// Puts values into cells, which keep their formats, and recalculates what follows from them. Gives the
/// numbers of the sheets that this reaches.
pub fn type_in(sheets: &mut [Sheet], typed: &[(Spot, Stored)]) -> Vec<usize> {
    let mut reached = Vec::new();
    for sheet in sheets.iter_mut() {
        let (own, mut new) = (typed.iter().filter(|(spot, _)| spot.is_on(sheet)), Grid::default());
        let own = Vec::from_iter(own);
        for &&(Spot { position, .. }, ref value) in &own {
            let old = sheet.grid.get(position);
            let marks = old.map_or(Marks::NONE, |old| old.marks.only(Marks::DURATION));
            let old = old.filter(|old| matches!(old.content, Content::Number(_)));
            let look = new.intern(old.map_or(Look::plain(), |old| old.look));
            let (content, formatting) = match value {
                Stored::Blank => continue,
                Stored::Number(number) => (Content::Number(*number), Formatting { look, marks }),
                Stored::Flag(flag) => (Content::Flag(*flag), Formatting::default()),
                Stored::Text(text) | Stored::Error(text) => {
                    (Content::Text(text), Formatting::default())
                }
            };
            new.push(position, content, formatting);
        }
        sheet.grid.overwrite(own.iter().map(|(spot, _)| spot.position), &new);
        reached.extend((!own.is_empty()).then_some(sheet.number));
    }
    for of_file in sheets.chunk_by_mut(|a, b| a.file == b.file) {
        let Some(calculation) = of_file[0].formulas.as_ref().map(|it| it.calculation.clone())
        else {
            continue;
        };
        let own = typed.iter().filter(|(spot, _)| spot.file == of_file[0].file);
        let own =
            Vec::from_iter(own.filter_map(|(spot, value)| {
                Some((calculation.book.cell_at(spot)?, value.clone()))
            }));
        if !own.is_empty() {
            let results = calculation.what_if(&own);
            let apply = |sheet: &mut Sheet| {
                calculation.apply_results(&results, sheet).then_some(sheet.number)
            };
            reached.extend(of_file.iter_mut().filter_map(apply));
        }
    }
    reached
}
