//! The names that spreadsheets give to a sheet that is saved or downloaded as a CSV file.

/// The sheets that a file's stem may stand for, longest first. Google Sheets writes
/// `Workbook - Sheet` and LibreOffice `workbook-Sheet`, and either name may have a dash of its own.
pub fn sheet_names_in(stem: &str) -> impl Iterator<Item = &str> {
    // A browser numbers a second download: `(1)`.
    let numbered = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let stem = match numbered {
        Some((before, number)) if number.parse::<u32>().is_ok() => before.trim_end(),
        _ => stem,
    };
    let dash = if stem.contains(" - ") { " - " } else { "-" };
    stem.match_indices(dash).filter(|&(at, _)| at > 0).map(move |(at, _)| &stem[at + dash.len()..])
}
