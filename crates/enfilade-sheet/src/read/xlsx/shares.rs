//! Divides a workbook between the cores.
//!
//! calamine reads a sheet from start to end, and that is most of a large bake. So each core gets an
//! uncompressed copy of the workbook, in which every sheet has only that core's share of the rows.

use std::io::{self, BufRead, Cursor, Read, Write};

use memchr::{memchr, memmem};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::read::{Refusal, archive};

/// Each share repeats the workbook's texts and styles, so more of them gain little.
const MOST_SHARES: usize = 4;
/// Less XML than this is not worth a share of its own.
const LEAST_BYTES: u64 = 1 << 20;
/// So much is looked through at a time.
const CHUNK_BYTES: u64 = 1 << 16;

/// Parts that can be large, and hold no cell.
const UNREAD: [&str; 7] =
    ["media/", "drawings/", "embeddings/", "pivotcache/", "externallinks/", "model/", "calcchain"];

type Share = ZipWriter<Cursor<Vec<u8>>>;

/// How many shares suit a workbook on this machine.
pub(super) fn count(bytes: &[u8]) -> Result<usize, Refusal> {
    let worth_it = archive::declared_size(&archive::open(bytes)?)? / LEAST_BYTES;
    Ok((worth_it as usize).min(rayon::current_num_threads()).clamp(1, MOST_SHARES))
}

/// So many workbooks, whose sheets have all the rows between them, in order.
pub(super) fn divide(bytes: &[u8], count: usize) -> Result<Vec<Vec<u8>>, Refusal> {
    if archive::open(bytes)?.has_duplicate_names() {
        return Err(Refusal::damaged("two of its parts have one name"));
    }
    let mut shares = Vec::from_iter((0..count).map(|_| Share::new(Cursor::default())));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    archive::unpack(bytes, |name, size, part| {
        let lower = name.to_ascii_lowercase().replace('\\', "/");
        if UNREAD.iter().any(|unread| lower.contains(unread)) {
            return Ok(());
        }
        for share in &mut shares {
            share.start_file(name, stored)?;
        }
        if lower.contains("worksheets/") && lower.ends_with(".xml") {
            return deal_rows(part, size, &mut shares);
        }
        let mut whole = Vec::new();
        part.read_to_end(&mut whole)?;
        shares.iter_mut().try_for_each(|share| share.write_all(&whole))
    })?;
    shares.into_iter().map(|it| Ok(it.finish().map_err(Refusal::damaged)?.into_inner())).collect()
}

/// Gives each share about as much of a sheet's XML, cut between rows.
fn deal_rows(sheet: &mut dyn BufRead, size: u64, shares: &mut [Share]) -> io::Result<()> {
    let portion = size / shares.len() as u64;
    for at in 1..shares.len() {
        let row = copy_up_to_a_row(sheet, portion, &mut shares[at - 1])?;
        shares[at].write_all(b"<worksheet><sheetData>")?;
        match row {
            Some(row) => {
                shares[at - 1].write_all(b"</sheetData>")?;
                shares[at].write_all(&row)?;
            }
            None => shares[at].write_all(b"</sheetData>")?,
        }
    }
    io::copy(sheet, &mut shares[shares.len() - 1]).map(drop)
}

/// Copies at least a portion, up to a row that says its own number, and gives that row's tag. Any
/// other row counts on from the one above, and cannot be parted from it. With no such row, or after
/// XML that is not plain, it copies all the rest.
fn copy_up_to_a_row(
    sheet: &mut dyn BufRead,
    mut portion: u64,
    share: &mut Share,
) -> io::Result<Option<Vec<u8>>> {
    let mut tags = Vec::new();
    loop {
        tags.clear();
        Read::take(&mut *sheet, portion.min(CHUNK_BYTES)).read_to_end(&mut tags)?;
        sheet.read_until(b'>', &mut tags)?;
        if portion == 0 && tags.trim_ascii_start().starts_with(b"<row r=") {
            return Ok(Some(tags));
        }
        share.write_all(&tags)?;
        if tags.is_empty() || !is_plain(&tags) {
            return io::copy(sheet, share).map(|_| None);
        }
        portion = portion.saturating_sub(tags.len() as u64);
    }
}

/// Whether what looks like a row after these tags is one, and reads alike without them. It may not
/// after the last row, in a comment, CDATA or an instruction, or under another encoding.
fn is_plain(tags: &[u8]) -> bool {
    let is_usual_declaration = |at: usize| {
        let end = memchr(b'>', &tags[at..]).map_or(tags.len(), |length| at + length);
        let tag = String::from_utf8_lossy(&tags[at..end]).to_ascii_lowercase();
        tag.starts_with("<?xml ") && (tag.contains("utf-8") || !tag.contains("encoding"))
    };
    [&b"<!"[..], b"</sheetData", b"<sheetData/"].iter().all(|it| memmem::find(tags, it).is_none())
        && memmem::find_iter(tags, b"<?").all(is_usual_declaration)
}

#[cfg(test)]
mod tests {
    use calamine::{Data, Reader, Xlsx};

    use super::*;

    fn cells(workbook: &[u8]) -> Vec<((u32, u32), Data)> {
        let mut workbook = Xlsx::new(Cursor::new(workbook)).unwrap();
        let (mut reader, mut cells) = (workbook.worksheet_cells_reader("Sheet1").unwrap(), vec![]);
        while let Some(cell) = reader.next_cell().unwrap() {
            cells.push((cell.get_position(), cell.get_value().clone().into()));
        }
        cells
    }

    /// A workbook with this XML for its rows.
    fn workbook(rows: &str) -> Vec<u8> {
        let blank = rust_xlsxwriter::Workbook::new().save_to_buffer().unwrap();
        let mut new = Share::new(Cursor::default());
        archive::unpack(&blank, |name, _, part| {
            new.start_file(name, SimpleFileOptions::default())?;
            let rows = format!("<sheetData>{rows}</sheetData>");
            new.write_all(io::read_to_string(part)?.replace("<sheetData/>", &rows).as_bytes())
        })
        .unwrap();
        new.finish().unwrap().into_inner()
    }

    #[test]
    fn the_shares_have_every_cell_once_and_in_its_place() {
        type Row = fn(u32) -> String;
        let spellings: [(Row, bool); 4] = [
            (|n| format!("<row r=\"{n}\"><c r=\"B{n}\"><v>{n}</v></c></row>"), true),
            (|n| format!("\n <row r='{}'>\n  <c><v>{n}</v></c>\n </row>", 3 * n), true),
            (|n| format!("<row><c><v>{n}</v></c></row>"), false),
            (
                |n| format!("<x:row xmlns:x=\"x\" r=\"{n}\"><x:c><x:v>{n}</x:v></x:c></x:row>"),
                false,
            ),
        ];
        for (row, can_be_cut) in spellings {
            for (rows, count) in [(0, 2), (1, 4), (7, 3), (500, 1), (500, 2), (500, 4)] {
                let whole = workbook(&String::from_iter((1..=rows).map(row)));
                let shares =
                    Vec::from_iter(divide(&whole, count).unwrap().iter().map(|it| cells(it)));
                assert_eq!(shares.concat(), cells(&whole));
                assert_eq!(shares.concat().len(), rows as usize);
                if can_be_cut && rows == 500 {
                    assert!(shares.iter().all(|share| share.len() > 400 / count));
                }
            }
        }
    }

    #[test]
    fn what_only_looks_like_a_row_is_no_place_to_cut() {
        let row = |n| format!("<row r=\"{n}\"><c><v>{n}</v></c></row>");
        let others = String::from_iter((2..200).map(row));
        for rest in [
            format!("<!-- {others} -->"),
            format!("<?note {others} ?>"),
            format!("<row><c t=\"inlineStr\"><is><t><![CDATA[{others}]]></t></is></c></row>"),
            format!("</sheetData><sheetData>{others}"),
        ] {
            let whole = workbook(&(row(1) + &rest));
            let shares = Vec::from_iter(divide(&whole, 3).unwrap().iter().map(|it| cells(it)));
            assert_eq!(shares.concat(), cells(&whole));
        }
        assert!(is_plain(br#"<?xml version="1.0" encoding="UTF-8"?><worksheet>"#));
        assert!(!is_plain(br#"<?xml version="1.0" encoding="ISO-8859-1"?><worksheet>"#));
    }
}
