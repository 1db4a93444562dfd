//! Good containers around bad contents, so that no checksum stops the fuzzer.

use std::io::{Cursor, Write};

use enfilade_bake::Input;
use zip::write::SimpleFileOptions;

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A baked file or a save with its length and checksum put right.
pub fn repaired(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    if let length @ 20.. = file.len() {
        file[12..16].copy_from_slice(&(length as u32).to_le_bytes());
        let checksum = crc32fast::hash(&[&file[..16], &file[20..]].concat());
        file[16..20].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

/// A recording with its start and each of its blocks put right. A length is cut to what is left.
pub fn repaired_recording(file: &[u8]) -> Vec<u8> {
    let word = |bytes: &[u8]| bytes.first_chunk().map_or(0, |it| u32::from_le_bytes(*it) as usize);
    let (start, mut rest) = file.split_at(file.get(12..).map_or(0, word).min(file.len()));
    let (mut file, mut blocks) = (repaired(start), crc32fast::Hasher::new());
    while let Some((header, after)) = rest.split_at_checked(12) {
        let calls;
        (calls, rest) = after.split_at(word(header).min(after.len()));
        blocks.update(calls);
        let header = [calls.len() as u32, !(calls.len() as u32), blocks.clone().finalize()];
        file.extend([header.map(u32::to_le_bytes).as_flattened(), calls].concat());
    }
    [&file, rest].concat()
}

fn stored() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, content) in parts {
        archive.start_file(name, stored()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An ods workbook with this `content.xml`.
pub fn ods(content: &[u8]) -> Vec<u8> {
    zipped(&[("content.xml", content)])
}

/// An xlsx workbook of one sheet. `settings` follows the list of sheets in `workbook.xml`.
pub fn xlsx([sheet, styles, strings, table, settings]: [&[u8]; 5]) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("{RELATIONS}/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let sheets = format!(
        r#"<workbook xmlns:r="{RELATIONS}"><sheets><sheet name="Enemies" sheetId="1" r:id="a"/></sheets>"#
    );
    zipped(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", &[sheets.as_bytes(), settings, b"</workbook>"].concat()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml").as_bytes()),
        ("xl/worksheets/sheet1.xml", sheet),
        ("xl/worksheets/_rels/sheet1.xml.rels", relation("table", "../table.xml").as_bytes()),
        ("xl/styles.xml", styles),
        ("xl/sharedStrings.xml", strings),
        ("xl/table.xml", table),
    ])
}

/// The same from one run of bytes, in which a form feed ends each part.
pub fn xlsx_of_parts(data: &[u8]) -> Vec<u8> {
    let mut parts = data.split(|&byte| byte == b'\x0C');
    xlsx(std::array::from_fn(|_| parts.next().unwrap_or_default()))
}

/// A workbook with a picture of so many bytes added.
pub fn with_picture(workbook: Vec<u8>, size: usize) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new_append(Cursor::new(workbook)).unwrap();
    archive.start_file("xl/media/image1.png", stored()).unwrap();
    archive.write_all(&vec![0; size]).unwrap();
    archive.finish().unwrap().into_inner()
}

/// Well-formed CSV files. `=` at the start of a line starts one and names it, and `|` parts the
/// cells.
pub fn sheets(text: &str) -> Vec<Input> {
    let sheets = text.split("\n=").filter_map(|sheet| sheet.split_once('\n'));
    Vec::from_iter(sheets.map(|(name, grid)| {
        // A file's name comes from the user's own disk, so it is kept plain.
        let name = name.replace(|it: char| !it.is_alphanumeric(), "");
        Input::new(format!("{name}.csv"), csv(grid.lines().map(|it| it.split('|'))))
    }))
}

/// A CSV file with these cells, whatever they hold.
pub fn csv<'a>(lines: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>) -> String {
    let quote = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
    let lines = lines.into_iter().map(|line| Vec::from_iter(line.into_iter().map(quote)).join(","));
    Vec::from_iter(lines).join("\n")
}
