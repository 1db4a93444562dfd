//! What a file is, going by its bytes and never by its name.

use std::io::Read;

use memchr::memmem;

use super::Refusal;
use super::archive;

pub(crate) enum FileType {
    Xlsx,
    Xlsb,
    Xls,
    Ods,
    Text,
}

const SAVE_AS: &str = "save the table as an Excel workbook (.xlsx) or as CSV";

pub(crate) fn file_type(bytes: &[u8]) -> Result<FileType, Refusal> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return zipped(bytes);
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return encrypted(bytes).map_or(Ok(FileType::Xls), Err);
    }
    impostor(bytes).map_or(Ok(FileType::Text), Err)
}

/// Excel wraps an encrypted workbook in the container that xls uses.
fn encrypted(bytes: &[u8]) -> Option<Refusal> {
    let has_stream = |name: &str| {
        let name = Vec::from_iter(name.encode_utf16().flat_map(u16::to_le_bytes));
        memmem::find(bytes, &name).is_some()
    };
    if has_stream("DRMEncryptedDataSpace") || has_stream("\tDRMDataSpace") {
        return Some(Refusal::unreadable(
            "has a sensitivity label that encrypts it",
            "in Excel, choose a label without encryption under Sensitivity, and save",
        ));
    }
    has_stream("EncryptedPackage").then(Refusal::password)
}

fn zipped(bytes: &[u8]) -> Result<FileType, Refusal> {
    let mut archive = archive::open(bytes)?;
    let mut has = |name: &str| {
        (0..archive.len()).any(|index| {
            archive
                .by_index_raw(index)
                .is_ok_and(|part| part.name_raw().to_ascii_lowercase().ends_with(name.as_bytes()))
        })
    };
    if has("workbook.bin") {
        return archive::verify(bytes).map(|()| FileType::Xlsb);
    }
    // Its reader checks it while unpacking it.
    if has("workbook.xml") || has("workbook.xml.rels") || has("sheet1.xml") {
        return Ok(FileType::Xlsx);
    }
    archive::verify(bytes)?;
    let mut manifest = Vec::new();
    if let Ok(part) = archive.by_name("META-INF/manifest.xml") {
        part.take(1 << 20).read_to_end(&mut manifest).map_err(Refusal::damaged)?;
    }
    let says = |word: &str| memmem::find(&manifest, word.as_bytes()).is_some();
    if says("encryption-data") {
        Err(Refusal::password())
    } else if says("opendocument.spreadsheet")
        || manifest.is_empty() && archive.index_for_name("content.xml").is_some()
    {
        Ok(FileType::Ods)
    } else {
        Err(Refusal::unreadable(
            "is a zip archive or another kind of document, not a workbook",
            SAVE_AS,
        ))
    }
}

/// Things that end up under a workbook's name, and would otherwise be read as CSV.
fn impostor(bytes: &[u8]) -> Option<Refusal> {
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    let head = text[..text.len().min(1024)].to_ascii_lowercase();
    let starts = |prefixes: &[&[u8]]| prefixes.iter().any(|prefix| head.starts_with(prefix));
    let (reason, help) = if head.is_empty() {
        ("is empty", "the export or download that made it failed: make it again")
    } else if starts(&[b"version https://git-lfs"]) {
        ("is a Git LFS pointer, not the workbook", "run `git lfs pull` to fetch the real file")
    } else if starts(&[b"<!doctype", b"<html", b"<head", b"<table", b"<meta", b"<body", b"<!--"]) {
        (
            "is a web page, not a workbook",
            "a download probably got a sign-in page: sign in, and download it again",
        )
    } else if starts(&[b"<?xml"]) {
        ("is an XML document, not a workbook", SAVE_AS)
    } else if starts(&[b"{\"", b"{\n", b"{\r", b"[{", b"[\n", b"[\r"]) {
        ("is JSON, not a workbook", SAVE_AS)
    } else if starts(&[b"%pdf"]) {
        ("is a PDF document, not a workbook", SAVE_AS)
    } else {
        return None;
    };
    Some(Refusal::unreadable(reason, help))
}
