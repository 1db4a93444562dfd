//! Edits to xlsx and xlsm.

mod contents;
mod formulas;
mod markup;
mod names;
mod obstacles;
mod parts;
mod rows;
mod sheet;
mod styles;
mod tables;

use std::collections::HashMap;

use markup::{Element, named};
use parts::Parts;

use super::Edits;
use crate::Refusal;
use crate::read::relations::workbook_part;

pub(super) fn edit(bytes: &[u8], edits: &Edits) -> Result<Vec<u8>, Refusal> {
    let mut parts = Parts::open(bytes)?;
    let workbook = workbook_part(&parts.relations("")?);
    let related = parts.relations(&workbook)?;
    let by_id = HashMap::<&str, &str>::from_iter(related.iter().map(|it| (&*it.id, &*it.part)));

    let sheets = parts.change(&workbook, |root, patch| {
        let children = root.children()?;
        let sheets = Sheets::of(&children)?;
        names::edit(root, &children, &sheets, &edits.names, patch)?;
        Ok(sheets)
    })?;

    let mut has_lost_formula = false;
    for (name, edits) in edits.sheets.iter().filter(|(_, it)| !it.cells.is_empty()) {
        let part = by_id.get(&*sheets.get(name)?.relation);
        let part = part.ok_or_else(|| Refusal::damaged("a sheet is missing"))?;
        let tables = tables::read(&mut parts, part)?;
        let edited =
            parts.change(part, |root, patch| sheet::edit(name, root, &tables, edits, patch))?;
        for table in &tables {
            table.grow(edits, &edited, &mut parts)?;
        }
        has_lost_formula |= edited.has_lost_formula;
    }

    // Excel calls a file corrupt if this lists a cell with no formula. It makes a missing one anew.
    if has_lost_formula && let Some(chain) = related.iter().find(|it| it.kind == "calcChain") {
        parts.remove(&workbook, chain)?;
    }
    parts.finish()
}

/// The workbook's sheets, by name.
struct Sheets(HashMap<String, Listing>);

struct Listing {
    index: u32,
    relation: String,
}

impl Sheets {
    fn of(workbook: &[Element<'_>]) -> Result<Self, Refusal> {
        let listed = named(workbook, "sheets").map_or(Ok(Vec::new()), Element::children)?;
        let sheets = (0..).zip(listed).filter_map(|(index, it)| {
            Some((it.get("name")?.into(), Listing { index, relation: it.get("id")?.into() }))
        });
        Ok(Self(sheets.collect()))
    }

    fn get(&self, name: &str) -> Result<&Listing, Refusal> {
        self.0.get(name).ok_or_else(|| {
            Refusal::unreadable(format!("has no sheet named {name}"), "add it in the spreadsheet")
        })
    }
}
