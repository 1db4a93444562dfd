//! The Excel tables of a sheet.

use crate::formula::ExcelTable;
use crate::read::Refusal;
use crate::read::archive::Archive;
use crate::read::relations::relations;
use crate::read::xml::{Node, walk};

pub(super) fn read(
    archive: &mut Archive<'_>,
    sheet: &str,
    part: &str,
) -> Result<Vec<ExcelTable>, Refusal> {
    let mut found = Vec::new();
    for related in relations(archive, part)?.iter().filter(|it| it.kind == "table") {
        let mut table = None;
        walk(archive, &related.part, |node| match (node, &mut table) {
            (Node::Open("table", tag), None) => {
                table = tag.area().map(|area| ExcelTable {
                    name: tag
                        .get("displayName")
                        .or_else(|| tag.get("name"))
                        .unwrap_or_default()
                        .into(),
                    sheet: sheet.into(),
                    area,
                    header_lines: tag.number("headerRowCount").unwrap_or(1),
                    total_lines: tag.number("totalsRowCount").unwrap_or(0),
                    columns: Vec::new(),
                });
            }
            (Node::Open("tableColumn", tag), Some(table)) => {
                table.columns.push(tag.get("name").unwrap_or_default().replace("_x000a_", "\n"));
            }
            _ => {}
        })?;
        found.extend(table);
    }
    Ok(found)
}
