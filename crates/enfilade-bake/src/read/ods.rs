//! ods, streamed. calamine expands repeated rows and cells, so 538 bytes can take it a gigabyte.

use std::collections::HashMap;
use std::io::BufReader;

use quick_xml::events::{BytesStart, Event};

use super::{Reading, Refusal, archive};
use crate::quantity::{Notation, number};
use crate::sheet::{Area, Content, Grid, Look, Position, Sheet};

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let mut archive = archive::open(&reading.input.bytes)?;
    let content = archive.by_name("content.xml").map_err(Refusal::damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;

    let (mut sheets, mut table, mut buffer) = (Vec::new(), None::<Table>, Vec::new());
    // Inside a comment or a drawing, text is not the cell's.
    let mut aside = 0usize;
    loop {
        buffer.clear();
        match (xml.read_event_into(&mut buffer).map_err(Refusal::damaged)?, &mut table) {
            (Event::Eof, None) => break,
            (Event::Eof, Some(_)) => return Err(Refusal::damaged("a sheet has no end")),
            (Event::Start(_), _) if aside > 0 => aside += 1,
            (Event::End(_), _) if aside > 0 => aside -= 1,
            (Event::Start(tag), None) if tag.name().as_ref() == "table:table" => {
                let name = attribute(&tag, "table:name").unwrap_or_default();
                aside = usize::from(!reading.wants(&name));
                table = (aside == 0).then(|| Table { name, ..Table::default() });
            }
            (Event::End(tag), Some(_)) if tag.name().as_ref() == "table:table" => {
                sheets.extend(table.take().map(Table::finish));
            }
            (Event::Start(tag), Some(table)) => aside = usize::from(!table.open(&tag)),
            (Event::End(tag), Some(table)) => table.close(tag.name().as_ref()),
            (Event::Text(text), Some(table)) if aside == 0 => table.add_text(&text),
            (Event::GeneralRef(entity), Some(table)) if aside == 0 => {
                table.add_text(
                    &quick_xml::escape::unescape(&format!("&{};", &*entity)).unwrap_or_default(),
                );
            }
            _ => {}
        }
    }
    let file = &reading.input.name;
    reading.summary.assume(format!(
        "{file} has no strike-through, and its number formats are what its saved text shows: ods is read by value"
    ));
    Ok(sheets)
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(quick_xml::escape::unescape(&value).ok()?.into_owned())
}

fn count(tag: &BytesStart<'_>, name: &str) -> u32 {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

#[derive(Default)]
struct Table {
    name: String,
    grid: Grid,
    merged: Vec<Area>,
    looks: HashMap<Look, usize>,
    line: u32,
    column: u32,
    /// How many times the open row is repeated.
    lines: u32,
    /// The open row's cells that hold something.
    row: Vec<Entry>,
    cell: Option<Entry>,
    in_paragraph: bool,
}

#[derive(Default)]
struct Entry {
    column: u32,
    repeats: u32,
    kind: String,
    value: Option<String>,
    formula: Option<String>,
    shown: String,
    has_paragraph: bool,
}

impl Table {
    /// Says whether what is inside the element matters.
    fn open(&mut self, tag: &BytesStart<'_>) -> bool {
        match tag.name().as_ref() {
            "table:table-row" => {
                (self.lines, self.column) = (count(tag, "table:number-rows-repeated"), 0)
            }
            "table:table-cell" | "table:covered-table-cell" => self.open_cell(tag),
            "text:p" => {
                self.in_paragraph = true;
                if self
                    .cell
                    .as_mut()
                    .is_some_and(|it| std::mem::replace(&mut it.has_paragraph, true))
                {
                    self.add_text("\n");
                }
            }
            "text:s" | "text:tab" => self.add_text(" "),
            "text:line-break" => self.add_text("\n"),
            name => return !(name == "office:annotation" || name.starts_with("draw:")),
        }
        true
    }

    fn open_cell(&mut self, tag: &BytesStart<'_>) {
        let first = Position { line: self.line, column: self.column };
        let last = Position {
            line: first.line.saturating_add(count(tag, "table:number-rows-spanned") - 1),
            column: first.column.saturating_add(count(tag, "table:number-columns-spanned") - 1),
        };
        self.merged.extend((last != first).then_some(Area { first, last }));
        let any_of = |names: &[&str]| names.iter().find_map(|name| attribute(tag, name));
        let entry = Entry {
            column: self.column,
            repeats: count(tag, "table:number-columns-repeated"),
            kind: any_of(&["calcext:value-type", "office:value-type"]).unwrap_or_default(),
            value: any_of(&["office:value", "office:boolean-value", "office:string-value"]),
            formula: attribute(tag, "table:formula"),
            ..Entry::default()
        };
        self.column = self.column.saturating_add(entry.repeats);
        self.cell = Some(entry);
    }

    fn add_text(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|_| self.in_paragraph) {
            cell.shown.push_str(text);
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "text:p" => self.in_paragraph = false,
            "table:table-cell" | "table:covered-table-cell" => {
                self.row.extend(self.cell.take().filter(|cell| cell.content().is_some()));
            }
            "table:table-row" => self.close_row(),
            _ => {}
        }
    }

    fn close_row(&mut self) {
        let lines = self.line..self.line.saturating_add(self.lines);
        self.line = lines.end;
        let row = std::mem::take(&mut self.row);
        let cells =
            Vec::from_iter(row.iter().filter_map(|it| Some((it, it.content()?, self.look(it)))));
        for line in lines.take_while(|_| !cells.is_empty()) {
            for &(cell, content, look) in &cells {
                for column in cell.column..cell.column.saturating_add(cell.repeats) {
                    self.grid.push(Position { line, column }, content, look);
                    if self.grid.overflowed {
                        return;
                    }
                }
            }
        }
    }

    /// A number's saved text shows the unit of its format.
    fn look(&mut self, cell: &Entry) -> usize {
        let percent = cell.kind == "percentage";
        let shown = number::parse(cell.shown.trim(), Notation::DecimalPoint).ok();
        let suffix = shown
            .map(|(_, rest)| rest.into_owned())
            .filter(|it| !it.is_empty() && !it.contains(char::is_numeric));
        let look =
            Look { percent, suffix: suffix.filter(|_| cell.kind == "float"), ..Look::default() };
        *self.looks.entry(look).or_insert_with_key(|look| {
            self.grid.looks.push(look.clone());
            self.grid.looks.len() - 1
        })
    }

    fn finish(mut self) -> Sheet {
        self.grid.finish(&self.merged);
        Sheet::new(&self.name, self.grid)
    }
}

impl Entry {
    fn content(&self) -> Option<Content<'_>> {
        let value = self.value.as_deref().filter(|value| !value.is_empty()).unwrap_or(&self.shown);
        Some(match (self.kind.as_str(), &self.formula) {
            ("float" | "percentage" | "currency", _) if !value.is_empty() => {
                value.parse().map_or(Content::Text(value), Content::Number)
            }
            ("boolean", _) => Content::Flag(value.eq_ignore_ascii_case("true")),
            ("date" | "time", _) => Content::Date(&self.shown),
            ("error", _) => Content::Error(&self.shown),
            // A formula whose result is no text at all is saved with no type, but with a paragraph.
            (kind, Some(formula))
                if value.is_empty() && kind != "string" && !self.has_paragraph =>
            {
                Content::Formula(formula.split_once('=').map_or(formula, |(_, formula)| formula))
            }
            _ if value.trim().is_empty() => return None,
            _ => Content::Text(value),
        })
    }
}
