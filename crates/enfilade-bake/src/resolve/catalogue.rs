//! Lists each table's rows by name, and finds the one that a cell refers to.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;

use enfilade_runtime::name;
use enfilade_runtime::tables::TableId;
use enfilade_sheet::{Line, composed, is_off, switched_on};

use super::names::{duplicate, read_name};
use super::{Parent, Row};
use crate::cell::{Directory, Value};
use crate::diagnostic::suggest::did_you_mean;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault, Report};
use crate::field;
use crate::find::{Block, Meaning};
use crate::schema::{BuiltIn, DEFAULT_POOL, Schema, Table};

/// How many names are compared in all for "did you mean", so that a sheet with a mistake in
/// every row does not take quadratic time.
const SUGGESTION_BUDGET: usize = 200_000;

/// The names of all tables.
pub(super) struct Catalogue<'a> {
    schema: &'a Schema<'a>,
    tables: Vec<Index>,
    budget: Cell<usize>,
    suggestions: RefCell<HashMap<(usize, String), Option<String>>>,
}

#[derive(Default)]
struct Index {
    /// Sorted by key.
    entries: Vec<Named>,
    /// The place of each among them, for a table that is referred to.
    places: OnceCell<HashMap<Box<str>, usize>>,
    /// Some row could not be named, so a reference that is not found may be to that row.
    has_gaps: bool,
    /// The rows that are switched off, by the keys that their names would have.
    off: HashMap<String, SwitchedOff>,
    /// A sheet that is named for the table, but switched off.
    off_sheet: Option<String>,
    ids: Option<OwnIds>,
}

/// The ids in a table whose rows are numbered all the same.
struct OwnIds {
    /// The edit that makes them the rows' names.
    help: String,
    /// The row of each id, by its key; `None` if several have it.
    rows: HashMap<String, Option<u32>>,
}

struct SwitchedOff {
    address: String,
    /// The item of `skip_rows` that it fits, unless it is switched off in its sheet.
    skipped_by: Option<String>,
    is_reported: Cell<bool>,
}

struct Named {
    key: Box<str>,
    spelling: Box<str>,
    row: u32,
}

impl<'a> Catalogue<'a> {
    /// The rows of each table, as yet without values.
    pub(super) fn collect(
        blocks: &'a [Block<'a>],
        schema: &'a Schema<'a>,
        report: &mut Report,
    ) -> (Vec<Vec<Row<'a>>>, Self) {
        let (rows, tables) =
            schema.tables.iter().map(|table| collect_table(table, blocks, schema, report)).unzip();
        (
            rows,
            Self {
                schema,
                tables,
                budget: Cell::new(SUGGESTION_BUDGET),
                suggestions: RefCell::default(),
            },
        )
    }

    /// The rows that are baked: by name or, where the team's own are numbered, by number.
    pub(super) fn baked_order(&self, table: &Table, rows: &[Row<'_>]) -> Vec<u32> {
        let by_name = self.tables[table.index()].entries.iter().map(|named| named.row);
        let mut order = Vec::from_iter(by_name.filter(|&row| rows[row as usize].baked));
        let (count, number) = (order.len(), |&row: &u32| name::number(&rows[row as usize].name));
        if table.is_own() && order.iter().all(|row| number(row).is_some_and(|it| it <= count)) {
            order.sort_by_cached_key(number);
        }
        order
    }

    fn find(&self, table: &Table, text: &str) -> Option<&Named> {
        let key = if text.is_ascii() { name::key(text) } else { name::key(&composed(text)) };
        let Index { entries, places, .. } = &self.tables[table.index()];
        let keys = entries.iter().map(|named| named.key.clone());
        places.get_or_init(|| keys.zip(0..).collect()).get(&*key).map(|&at| &entries[at])
    }

    /// Any row, even a template; or `None` if its absence has been reported already.
    pub(super) fn lookup(&self, table: &Table, text: &str) -> Result<Option<u32>, Fault> {
        let (index, row) = (&self.tables[table.index()], self.find(table, text).map(|it| it.row));
        if let Some(ids) = &index.ids {
            let by_id = ids.rows.get(&name::key(&composed(text))).copied();
            // Where the id and the position are of one row, either reading is right.
            if by_id != row.map(Some) {
                let (text, title) = (quote(text), table.title());
                let complaint = format!(
                    "names {text}, but the rows of {title} go by their positions, and not by their ids"
                );
                return Err(Fault::new(Code::UnknownReference, complaint, ids.help.clone()));
            }
        }
        if row.is_some() {
            return Ok(row);
        }
        if let Some(off) = index.off.get(&key_when_on(text)) {
            // Only the first reference to it is reported, since one edit mends them all.
            if off.is_reported.replace(true) {
                return Ok(None);
            }
            let (state, remedy) = match &off.skipped_by {
                Some(item) => {
                    ("skipped by the settings", format!("take {} out of skip_rows", quote(item)))
                }
                None => ("switched off", format!("switch it on again at {}", off.address)),
            };
            let complaint = format!("names {}, which is {state}", quote(text));
            let help = format!("{remedy}, or change every cell that names it");
            return Err(Fault::new(Code::UnknownReference, complaint, help));
        }
        let help = match self.suggest(table, text) {
            Some(question) => question,
            None if index.has_gaps => return Ok(None),
            None if index.entries.is_empty() => match &index.off_sheet {
                Some(sheet) => format!("the sheet {} is switched off", quote(sheet)),
                None => format!("add that row to a sheet named {}", table.title()),
            },
            None => {
                let names = index.entries.iter().map(|named| &named.spelling);
                format!("{} has {}", table.title(), words::list(names, "and"))
            }
        };
        let complaint = format!("names {}, but there is no such {}", quote(text), table.singular());
        Err(Fault::new(Code::UnknownReference, complaint, help))
    }

    fn suggest(&self, table: &Table, text: &str) -> Option<String> {
        let entries = &self.tables[table.index()].entries;
        let mut known = self.suggestions.borrow_mut();
        let suggestion = known.entry((table.index(), text.into())).or_insert_with(|| {
            // A short table is always searched: that stays linear.
            let cost = if entries.len() <= 16 { 0 } else { entries.len() };
            if cost > 0 && self.budget.replace(self.budget.get().saturating_sub(cost)) == 0 {
                return None;
            }
            did_you_mean(text, entries.iter().map(|named| &*named.spelling))
        });
        suggestion.clone()
    }
}

impl Directory for Catalogue<'_> {
    fn refer(&self, table: TableId, text: &str) -> Result<Value, Fault> {
        match self.lookup(self.schema.table_at(table), text)? {
            Some(_) if text.starts_with('_') => Err(Fault::new(
                Code::UnknownReference,
                format!("names {}, which is a template and is not baked", quote(text)),
                "name a row that inherits from it, or take the _ off its name",
            )),
            row => Ok(row.map_or(Value::Broken, Value::Row)),
        }
    }

    fn has(&self, table: TableId, text: &str) -> bool {
        self.find(self.schema.table_at(table), text).is_some()
    }
}

fn collect_table<'a>(
    table: &Table,
    blocks: &'a [Block<'a>],
    schema: &Schema<'_>,
    report: &mut Report,
) -> (Vec<Row<'a>>, Index) {
    let mut rows = Vec::new();
    for block in blocks.iter().filter(|block| block.table == table) {
        rows.extend(block.lines.iter().zip(rows.len() + 1..).map(|(&line, number)| {
            let name =
                if block.is_numbered { Ok(number.to_string()) } else { read_name(block, line) };
            let name = name.map_err(|problem| report.add(*problem)).unwrap_or_default();
            let baked = !name.is_empty() && !name.starts_with('_');
            Row { name, home: Some((block, line)), parent: Parent::None, baked }
        }));
    }
    if table.built_in == Some(BuiltIn::Tickets)
        && !rows.iter().any(|row| name::matches(&row.name, DEFAULT_POOL))
    {
        rows.push(Row { name: DEFAULT_POOL.into(), home: None, parent: Parent::None, baked: true });
    }

    let named = (0..).zip(&rows).filter(|(_, row)| !row.name.is_empty());
    let mut entries = Vec::from_iter(named.map(|(row, Row { name, home, .. })| Named {
        key: (name::key(name) + &scope(*home)).into(),
        spelling: name.as_str().into(),
        row,
    }));
    // Having no enemies at all is reported by itself.
    let has_gaps = report.incomplete
        || entries.len() < rows.len()
        || table.built_in == Some(BuiltIn::Archetypes)
            && rows.is_empty()
            && !schema.has_own_tables();
    entries.sort_by(|a, b| a.key.cmp(&b.key));
    entries.dedup_by(|again, first| {
        let is_duplicate = again.key == first.key;
        if is_duplicate {
            rows[again.row as usize].baked = false;
            report.add(duplicate(&rows[again.row as usize], &rows[first.row as usize]));
        }
        is_duplicate
    });
    let mut sheets = report.summary.sheets.iter().map(|(_, sheet)| sheet);
    let off_sheet = sheets.find(|it| is_off(it) && table.is_called(&key_when_on(it))).cloned();
    let ids = own_ids(&rows);
    let (places, off) = (OnceCell::new(), switched_off(table, blocks));
    (rows, Index { entries, places, has_gaps, off, off_sheet, ids })
}

fn own_ids(rows: &[Row<'_>]) -> Option<OwnIds> {
    let mut blocks = rows.iter().filter_map(|row| Some(row.home?.0));
    let (block, column) = blocks.find_map(|block| Some((block, block.ids?)))?;
    let help = match block.header.get(column) {
        Some(header) => format!(
            "set key = {} for the sheet {} in enfilade.toml; if ids repeat, list more columns, as in key = [\"Id\", \"Level\"]",
            quote(&header.shown()),
            quote(&block.sheet.name)
        ),
        None => format!("type Id over its ids, at {}", block.address(block.header_cell(column))),
    };
    let mut by_id = HashMap::new();
    for (row, Row { name, home, .. }) in (0..).zip(rows) {
        let id = match home.and_then(|(block, line)| Some(line.get(block.ids?))) {
            Some(cell) => cell.map(|cell| cell.label()),
            None => Some(name.into()),
        };
        if let Some(id) = id {
            let entry = by_id.entry(name::key(&composed(&id)));
            entry.and_modify(|only| *only = None).or_insert(Some(row));
        }
    }
    Some(OwnIds { help, rows: by_id })
}

fn switched_off(table: &Table, blocks: &[Block<'_>]) -> HashMap<String, SwitchedOff> {
    let rows = blocks.iter().filter(|block| block.table == table && !block.is_numbered).flat_map(
        |block| {
            // With no values, it is a section title.
            let filled = block
                .off
                .iter()
                .filter(|&&line| line.cells().nth(1).is_some() || block.skipped_by(line).is_some());
            filled.filter_map(|&line| {
                let (name, first) = (block.name_of(line)?, line.get(block.key)?);
                let skipped_by = block.skipped_by(line).filter(|_| !is_off(&name));
                let off = SwitchedOff {
                    address: block.address(first.position),
                    skipped_by: skipped_by.map(|it| it.value.clone()),
                    is_reported: Cell::new(false),
                };
                Some((key_when_on(&name), off))
            })
        },
    );
    rows.collect()
}

fn key_when_on(name: &str) -> String {
    name::key(&composed(switched_on(name)))
}

/// Two tables may each have a field of one name, so a field's key includes its table.
fn scope(home: Option<(&Block<'_>, Line<'_>)>) -> String {
    let Some((block, line)) =
        home.filter(|(block, _)| block.table.built_in == Some(BuiltIn::Fields))
    else {
        return String::new();
    };
    let column = block.column(Meaning::Field(field!(Fields.table).position));
    let cell = column.and_then(|column| line.get(column.index));
    let table = cell.map_or_else(|| BuiltIn::Archetypes.into(), |it| Table::declared(&it.shown()));
    format!(" {}", name::key(&composed(table.title())))
}
