//! ods, read straight from its XML. calamine expands repeated rows and cells, so a file of 538
//! bytes can make it allocate a gigabyte.

mod cell;
mod styles;
mod table;

use super::book::{Definitions, bind};
use super::xml::{Node, Tag, walk};
use super::{Reading, Refusal, archive};
use crate::formula::{DefinedName, Formula, Grammar, Page, Rules};
use crate::{Position, Sheet};
use styles::OdsStyles;
use table::OdsTable;

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let Reading { file, bytes, .. } = *reading;
    let room = reading.guide.room();
    let Contents { pages, definitions, linked_copies } =
        read_sheets(bytes, room, |name| reading.guide.wants(name))?;
    for name in linked_copies {
        reading.guide.skip(format!("{file} › {name}, which is a copy of a linked workbook"));
    }
    Ok(bind(pages, definitions, |used| {
        Ok(read_sheets(bytes, room, |name| used.contains(&name.to_lowercase()))?.pages)
    }))
}

struct Contents {
    /// Those that are wanted.
    pages: Vec<Page>,
    definitions: Definitions,
    /// The names of the hidden copies that LibreOffice keeps of linked workbooks.
    linked_copies: Vec<String>,
}

fn defined_name(tag: Tag<'_>, sheet: Option<String>) -> Option<DefinedName> {
    let range = tag.get("cell-range-address").map(|address| format!("[{address}]"));
    let text = range.or_else(|| Some(cell::without_prefix(&tag.get("expression")?).into()))?;
    let formula = Formula::parse(&text, Position::default(), Grammar::OpenDocument);
    Some(DefinedName { name: tag.get("name")?.into(), sheet, formula })
}

/// From the calculation settings, which leave out what is the format's default.
fn rules(settings: Option<Tag<'_>>) -> Rules {
    let flag = |name, default| settings.and_then(|tag| tag.flag(name)).unwrap_or(default);
    Rules {
        is_libreoffice: true,
        refusal: flag("precision-as-shown", false).then_some("the workbook has precision as shown"),
        heeds_case: flag("case-sensitive", true),
        searches_otherwise: !flag("use-wildcards", false)
            || !flag("search-criteria-must-apply-to-whole-cell", true),
    }
}

/// `room` is how many cells they may have in all.
fn read_sheets(
    bytes: &[u8],
    room: usize,
    mut wants: impl FnMut(&str) -> bool,
) -> Result<Contents, Refusal> {
    let archive = &mut archive::open(bytes)?;
    if archive::find(archive, "content.xml").is_none() {
        return Err(Refusal::damaged("it has no content"));
    }
    let mut styles = OdsStyles::default();
    walk(archive, "styles.xml", |node| styles.visit(&node))?;

    let (mut tables, mut linked_copies, mut open) =
        (Vec::<OdsTable>::new(), Vec::new(), None::<OdsTable>);
    let (mut definitions, mut last_sheet) = (Definitions::default(), None);
    definitions.rules = rules(None);
    // Above 0 while inside an element whose text is no cell's, such as a comment.
    let mut skipped_depth = 0usize;
    walk(archive, "content.xml", |node| match (node, &mut open) {
        (Node::Open("named-range" | "named-expression", tag), table) => {
            let is_in_sheet = table.is_some() || skipped_depth > 0;
            definitions.names.extend(defined_name(tag, last_sheet.clone().filter(|_| is_in_sheet)));
            skipped_depth += usize::from(skipped_depth > 0);
        }
        (Node::Open(..), _) if skipped_depth > 0 => skipped_depth += 1,
        (Node::Close(_), _) if skipped_depth > 0 => skipped_depth -= 1,
        (Node::Text(_), _) if skipped_depth > 0 => {}
        (Node::Open("calculation-settings", tag), None) => definitions.rules = rules(Some(tag)),
        // The last values of a DDE link are in a table of their own.
        (Node::Open("dde-links", _), None) => skipped_depth = 1,
        (Node::Open("table", tag), None) => {
            let table = OdsTable::new(tag, &styles);
            last_sheet = Some(table.name.clone());
            skipped_depth = usize::from(!wants(&table.name));
            open = (skipped_depth == 0).then_some(table);
        }
        (Node::Open("table-source", _), Some(table)) if table.is_invisible => {
            linked_copies.extend(open.take().map(|table| table.name));
            skipped_depth = 2;
        }
        (Node::Close("table"), Some(_)) => tables.extend(open.take()),
        (Node::Open(name, tag), Some(_)) if name == "annotation" || tag.has_prefix("draw") => {
            skipped_depth = 1
        }
        (node, Some(table)) => table.visit(node, &styles),
        (node, None) => styles.visit(&node),
    })?;
    if open.is_some() {
        return Err(Refusal::damaged("a sheet has no end"));
    }
    if tables.iter().fold(0, |sum, table| table.cell_count.saturating_add(sum)) > room {
        return Err(Refusal::too_many_cells());
    }
    Ok(Contents {
        pages: tables.into_iter().map(OdsTable::finish).collect(),
        definitions,
        linked_copies,
    })
}
