//! Good containers around bad contents, so that no checksum stops the fuzzer.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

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

/// An ods workbook with this `content.xml`.
pub fn ods(content: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    archive.start_file("content.xml", stored).unwrap();
    archive.write_all(content).unwrap();
    archive.finish().unwrap().into_inner()
}

/// A CSV file with these cells, whatever they hold.
pub fn csv<'a>(lines: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>) -> String {
    let quote = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
    let lines = lines.into_iter().map(|line| Vec::from_iter(line.into_iter().map(quote)).join(","));
    Vec::from_iter(lines).join("\n")
}
