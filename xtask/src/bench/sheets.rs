//! Sheets of plain cells, written in each format.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use rust_xlsxwriter::Workbook;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::Result;

/// No cell has a comma, a quote or any of XML's marks.
#[derive(Clone)]
pub(super) struct TextSheet {
    name: String,
    /// The header first, with commas between cells.
    pub lines: Vec<String>,
}

impl TextSheet {
    pub(super) fn new(name: &str, header: &str, rows: impl IntoIterator<Item = String>) -> Self {
        Self { name: name.into(), lines: [header.into()].into_iter().chain(rows).collect() }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Xlsx,
    Ods,
    Csv,
}

impl Format {
    pub(super) const ALL: [Self; 3] = [Self::Xlsx, Self::Ods, Self::Csv];

    pub(super) fn name(self) -> &'static str {
        ["xlsx", "ods", "csv"][self as usize]
    }

    /// Gives the path of the workbook, or of the folder of CSV files.
    pub(super) fn write(self, sheets: &[TextSheet], stem: &Path) -> Result<PathBuf> {
        let path =
            if matches!(self, Self::Csv) { stem.into() } else { stem.with_extension(self.name()) };
        match self {
            Self::Xlsx => write_xlsx(sheets, &path)?,
            Self::Ods => write_ods(sheets, &path)?,
            Self::Csv => {
                fs::create_dir_all(&path)?;
                for TextSheet { name, lines } in sheets {
                    fs::write(path.join(format!("{name}.csv")), lines.join("\n"))?;
                }
            }
        }
        Ok(path)
    }
}

fn write_xlsx(sheets: &[TextSheet], path: &Path) -> Result {
    let mut workbook = Workbook::new();
    for TextSheet { name, lines } in sheets {
        let sheet = workbook.add_worksheet().set_name(name)?;
        for (row, line) in (0..).zip(lines) {
            for (column, text) in (0..).zip(line.split(',')) {
                match text.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number)?,
                    Err(_) => sheet.write(row, column, text)?,
                };
            }
        }
    }
    Ok(workbook.save(path)?)
}

fn write_ods(sheets: &[TextSheet], path: &Path) -> Result {
    let cell = |text: &str| {
        let kind = match text.parse::<f64>() {
            _ if text.is_empty() => return "<table:table-cell/>".into(),
            Ok(number) => format!("\"float\" office:value=\"{number}\""),
            Err(_) => "\"string\"".into(),
        };
        format!(
            "<table:table-cell office:value-type={kind}><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let row = |line: &String| {
        format!(
            "<table:table-row>{}</table:table-row>",
            String::from_iter(line.split(',').map(cell))
        )
    };
    let tables = sheets.iter().map(|TextSheet { name, lines }| {
        format!(
            "<table:table table:name=\"{name}\">{}</table:table>",
            String::from_iter(lines.iter().map(row))
        )
    });
    write_ods_tables(&String::from_iter(tables), path)
}

/// Writes an ods file round some `<table:table>` elements.
pub(super) fn write_ods_tables(tables: &str, path: &Path) -> Result {
    let namespace =
        |name| format!(" xmlns:{name}=\"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0\"");
    let content = format!(
        "<office:document-content{}><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>\
         </office:document-content>",
        ["office", "table", "text"].map(namespace).concat()
    );
    let (mut archive, options) =
        (ZipWriter::new(File::create(path)?), SimpleFileOptions::default());
    archive.start_file("mimetype", options.compression_method(CompressionMethod::Stored))?;
    archive.write_all(b"application/vnd.oasis.opendocument.spreadsheet")?;
    archive.start_file("content.xml", options)?;
    archive.write_all(content.as_bytes())?;
    Ok(archive.finish().map(drop)?)
}
