//! ods, read straight from its XML. calamine expands repeated rows and cells, so a file of 538
//! bytes can make it allocate a gigabyte.

mod cell;
mod styles;
mod table;

use std::collections::HashMap;

use super::formula::{SheetWithLinks, mark_blank_links};
use super::xml::{Node, walk};
use super::{Reading, Refusal, archive};
use crate::Sheet;
use styles::OdsStyles;
use table::OdsTable;

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let Reading { file, bytes, .. } = *reading;
    let (sheets, linked_copies) = read_sheets(bytes, |name| reading.guide.wants(name))?;
    for name in linked_copies {
        reading.guide.skip(format!("{} › {name}, which is a copy of a linked workbook", file));
    }
    Ok(mark_blank_links(sheets, |missing| {
        let wanted = |name: &str| missing.contains(&name.to_lowercase());
        read_sheets(bytes, wanted).unwrap_or_default().0
    }))
}

/// The sheets that are wanted, and the names of the hidden copies that LibreOffice keeps of linked
/// workbooks.
fn read_sheets(
    bytes: &[u8],
    mut wants: impl FnMut(&str) -> bool,
) -> Result<(Vec<SheetWithLinks>, Vec<String>), Refusal> {
    let archive = &mut archive::open(bytes)?;
    if archive::find(archive, "content.xml").is_none() {
        return Err(Refusal::damaged("it has no content"));
    }
    let mut styles = OdsStyles::default();
    walk(archive, "styles.xml", |node| styles.visit(&node))?;

    let (mut tables, mut linked_copies, mut open) = (Vec::new(), Vec::new(), None::<OdsTable>);
    let mut names = HashMap::new();
    // Above 0 while inside an element whose text is no cell's, such as a comment.
    let mut skipped_depth = 0usize;
    walk(archive, "content.xml", |node| match (node, &mut open) {
        (Node::Open(..), _) if skipped_depth > 0 => skipped_depth += 1,
        (Node::Close(_), _) if skipped_depth > 0 => skipped_depth -= 1,
        (Node::Text(_), _) if skipped_depth > 0 => {}
        (Node::Open("named-range", tag), _) => {
            let name = tag.get("name").map(|name| name.to_lowercase());
            names.extend(name.zip(tag.get("cell-range-address").map(|it| format!("[{it}]"))));
        }
        // The last values of a DDE link are in a table of their own.
        (Node::Open("dde-links", _), None) => skipped_depth = 1,
        (Node::Open("table", tag), None) => {
            let table = OdsTable::new(tag, &styles);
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
    Ok((tables.into_iter().map(|table| table.finish(&names)).collect(), linked_copies))
}
