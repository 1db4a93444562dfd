//! What a file is, going by its bytes and never by its name.

use super::Refusal;
use super::archive::{self, Survey};

pub(super) enum Format {
    Xlsx(Survey),
    Text,
}

const SAVE_AS: &str = "save the table as an Excel workbook (.xlsx) or as CSV";

pub(super) fn format(bytes: &[u8]) -> Result<Format, Refusal> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return zipped(bytes);
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Refusal::password());
    }
    impostor(bytes).map_or(Ok(Format::Text), Err)
}

fn zipped(bytes: &[u8]) -> Result<Format, Refusal> {
    let survey = archive::survey(bytes)?;
    Ok(Format::Xlsx(survey))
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
    } else if bytes.starts_with(&enfilade_runtime::tables::format::MAGIC) {
        ("is already baked", "give the workbook that it was baked from")
    } else {
        return None;
    };
    Some(Refusal::unreadable(reason, help))
}
