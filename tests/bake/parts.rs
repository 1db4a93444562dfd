//! Workbooks as other programs write them, made by editing their XML.

use std::io::{Cursor, Write};

use enfilade_bake::Input;
use rust_xlsxwriter::Formula;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::support::*;

pub(crate) fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `edit` is given each part's name and text.
pub(crate) fn rewritten(input: &Input, edit: impl Fn(&str, String) -> String) -> Input {
    let mut archive = ZipArchive::new(Cursor::new(&input.bytes)).unwrap();
    let parts = Vec::from_iter((0..archive.len()).map(|index| {
        let mut part = archive.by_index(index).unwrap();
        let name = String::from_utf8(part.name_raw().into()).unwrap();
        let text = edit(&name, std::io::read_to_string(&mut part).unwrap());
        (name, text)
    }));
    let parts = Vec::from_iter(parts.iter().map(|(name, text)| (&**name, text.as_bytes())));
    Input::new(&input.name, zipped(&parts))
}

/// The workbook, with these attributes for its calculation.
pub(crate) fn calculated(input: &Input, attributes: &str) -> Input {
    rewritten(input, |_, xml| xml.replace("calcId=\"124519\" fullCalcOnLoad=\"1\"", attributes))
}

/// Sheets as Excel saves them, in which `=B2*2→18` is a formula and its result.
pub(crate) fn recalculated(sheets: &[(&str, &str)]) -> Input {
    calculated(&scripted(sheets), "calcId=\"191029\"")
}

/// The same, as a script saves them.
pub(crate) fn scripted(sheets: &[(&str, &str)]) -> Input {
    book(sheets.iter().map(|(name, grid)| {
        let mut sheet = worksheet(name, grid);
        for (row, line) in (0..).zip(grid.lines()) {
            for (column, text) in (0..).zip(line.split('|')) {
                if let Some((formula, result)) = text.split_once('→') {
                    sheet.write(row, column, Formula::new(formula).set_result(result)).unwrap();
                }
            }
        }
        sheet
    }))
}

/// A row of an ods file. A cell is its text, or else its whole element.
pub(crate) fn ods_row<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    let cells = cells.into_iter().map(|cell| match cell.starts_with('<') {
        true => cell.into(),
        false => format!("<table:table-cell><text:p>{cell}</text:p></table:table-cell>"),
    });
    format!("<table:table-row>{}</table:table-row>", String::from_iter(cells))
}

/// An ods file with these rows under the usual header.
pub(crate) fn ods(rows: &str) -> Input {
    ods_between("", rows, "")
}

pub(crate) fn ods_between(styles: &str, rows: &str, more_tables: &str) -> Input {
    let header = ods_row(HEADER.split('|'));
    let xml = format!(
        "<d>{styles}<table:table table:name=\"Enemies\">{header}{rows}</table:table>{more_tables}</d>"
    );
    Input::new("enemies.ods", zipped(&[("content.xml", xml.as_bytes())]))
}
