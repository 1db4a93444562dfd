//! Stage 4: lines become named rows whose every field has a value, and remembers its cell.

mod bare_lengths;
mod column;
mod doubts;
mod guests;
mod guns;
mod inherit;
mod names;
mod relative;
mod slots;
mod stand_ins;
mod values;

use std::borrow::Cow;
use std::rc::Rc;

use enfilade_runtime::tables::{Field, Kind, Preset};

pub(crate) use column::Column;
use names::Catalogue;
pub(crate) use slots::Origin;
use slots::Slots;
use stand_ins::StandIns;
pub(crate) use values::reader;

use crate::cell::{Directory, Entry, Value};
use crate::diagnostic::{Diagnostic, Fault, Report};
use crate::find::{Block, Meaning};
use crate::schema::{DEFAULT_POOL, DEFAULT_POOL_TICKETS, Schema, Table, TableDef};
use crate::settings::{Setting, Settings};
use crate::sheet::{Cell, Line, Position};

/// All the tables, in the order of their schema.
pub(crate) struct Resolved<'a>(pub Vec<Rows<'a>>);

impl<'a> std::ops::Index<Table> for Resolved<'a> {
    type Output = Rows<'a>;

    fn index(&self, table: Table) -> &Rows<'a> {
        &self.0[self.0[0].schema.built_in_table(table).index()]
    }
}

/// One table. A row's number is its place in reading order.
pub(crate) struct Rows<'a> {
    pub table: &'a TableDef,
    pub fields: &'a [Field<'a>],
    pub rows: Vec<Row<'a>>,
    /// The rows that are baked, in the order of the baked file.
    pub sorted: Vec<u32>,
    /// For each field.
    slots: Vec<Slots>,
    pub schema: &'a Schema<'a>,
    pub settings: &'a Settings,
}

pub(crate) struct Row<'a> {
    /// Empty if it has none that can be used.
    pub name: String,
    /// Where it was typed. The pool that exists by default is nowhere.
    pub home: Option<(&'a Block<'a>, Line<'a>)>,
    pub parent: Parent,
    /// Not a template, not refused for its name, and not a gun that its own enemy does without.
    /// Only such rows must be complete.
    pub baked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Parent {
    None,
    Row(u32),
    /// Unknown, or part of a cycle; that has been reported.
    Broken,
}

pub(crate) fn resolve<'a>(
    blocks: &'a [Block<'a>],
    schema: &'a Schema<'a>,
    settings: &'a Settings,
    report: &mut Report,
) -> Resolved<'a> {
    let (rows, catalogue) = Catalogue::collect(blocks, schema, report);
    let (mut tables, mut enemy_order) = (Resolved(Vec::new()), Vec::new());
    for (table, rows) in schema.tables.iter().zip(rows) {
        let fields = schema.fields(table);
        let mut rows = Rows {
            table,
            fields,
            sorted: catalogue.baked_order(table, &rows),
            slots: fields
                .iter()
                .map(|it| Slots::new(default_of(it, &catalogue), rows.len()))
                .collect(),
            rows,
            schema,
            settings,
        };
        let stand_ins = StandIns::read(&mut rows, &catalogue, report);
        values::read(&mut rows, &catalogue, report);
        doubts::report(&rows, report);
        if table.kind == Table::Weapons {
            let enemies = &mut tables.0[schema.built_in_table(Table::Archetypes).index()];
            guns::hand_out(enemies, &enemy_order, &mut rows, &stand_ins, report);
        }
        let order = inherit::inherit(&mut rows, &stand_ins, report);
        if table.kind == Table::Archetypes {
            enemy_order = order;
        }
        relative::refuse(&mut rows, &stand_ins, report);
        tables.0.push(rows);
    }
    guns::refuse_references(&mut tables, report);
    guests::warn(&tables, blocks, report);
    tables
}

fn default_of(field: &Field<'_>, catalogue: &Catalogue<'_>) -> Value {
    let text = |text: &str| Value::Text(Rc::new(text.into()));
    let row = |name: &str| {
        field.refers_to.and_then(|it| catalogue.refer(it, name).ok()).unwrap_or(Value::Broken)
    };
    match (field.kind, field.default) {
        (_, None) => Value::Blank,
        (_, Some(Preset::Number(number))) => Value::Number(number),
        (_, Some(Preset::Flag(flag))) => Value::Flag(flag),
        (_, Some(Preset::Nothing)) if field.custom => Value::Nothing,
        (Kind::Reference(_), Some(Preset::Name(name))) => row(name),
        (Kind::References(_), Some(Preset::Name(names))) => {
            let entries = Vec::from_iter(names.lines().map(|it| Entry {
                name: row(it),
                amount: 1.0,
                distance: None,
            }));
            if entries.iter().any(|it| it.name == Value::Broken) {
                Value::Broken
            } else {
                Value::List(entries.into())
            }
        }
        (Kind::Weights, Some(Preset::Name(name))) => {
            Value::List(vec![Entry { name: text(name), amount: 1.0, distance: None }].into())
        }
        (_, Some(Preset::Name(name))) => text(name),
        (Kind::References(_) | Kind::Counts(_) | Kind::Weights, _) => Value::List(Rc::default()),
        (Kind::Curve, _) => Value::Curve(Rc::default()),
        (Kind::Pairs(_), _) => Value::Pairs(Rc::default()),
        _ => Value::Nothing,
    }
}

impl<'a> Rows<'a> {
    pub(crate) fn value(&self, row: u32, field: usize) -> &Value {
        self.slots[field].value(row)
    }

    pub(crate) fn origin(&self, row: u32, field: usize) -> Origin {
        self.slots[field].origin(row)
    }

    pub(crate) fn default(&self, field: usize) -> &Value {
        &self.slots[field].default
    }

    /// Whether any row can differ from the field's default.
    pub(crate) fn has_column(&self, field: usize) -> bool {
        self.slots[field].is_open()
    }

    /// Marks a value as reported, so that nothing else is said of it.
    pub(crate) fn condemn(&mut self, row: u32, field: usize) {
        let origin = self.origin(row, field);
        self.slots[field].set(row, Value::Broken, origin);
    }

    /// The position of a built-in field.
    pub(crate) fn position(&self, name: &str) -> usize {
        self.fields.iter().position(|field| field.name == name).expect("a built-in field's name")
    }

    pub(crate) fn name(&self, row: u32) -> &str {
        &self.rows[row as usize].name
    }

    /// A row's name; or where it is, if it has none.
    pub(crate) fn subject(&self, row: u32) -> String {
        match &self.rows[row as usize] {
            Row { name, home: Some((block, line)), .. } if name.is_empty() => {
                block.sheet.grid.line_name(line.number)
            }
            Row { name, .. } => name.clone(),
        }
    }

    /// The row in which a row's value was typed: an ancestor, or the row itself.
    pub(crate) fn source(&self, row: u32, field: usize) -> u32 {
        match self.origin(row, field) {
            Origin::Cell(source) | Origin::Setting(source) => source,
            Origin::Default => row,
        }
    }

    /// The cell in which a row's value was typed.
    pub(crate) fn cell(&self, row: u32, field: usize) -> Option<Cell<'a>> {
        let Origin::Cell(source) = self.origin(row, field) else { return None };
        let (block, line) = self.rows[source as usize].home?;
        line.get(block.column(Meaning::Field(field))?.index)
    }

    /// The setting that stands in for a row's blank cell.
    pub(crate) fn setting(&self, row: u32, field: usize) -> Option<&'a Setting<String>> {
        let Origin::Setting(source) = self.origin(row, field) else { return None };
        stand_ins::setting(self.rows[source as usize].home?.0, field)
    }

    /// A row's value as it was typed, in a cell or in the settings.
    pub(crate) fn shown(&self, row: u32, field: usize) -> Option<Cow<'a, str>> {
        let setting = || self.setting(row, field).map(|setting| setting.value.as_str().into());
        self.cell(row, field).map(|cell| cell.shown()).or_else(setting)
    }

    /// Puts a problem where a row's value was typed, or else on the row's own cell for it.
    pub(crate) fn locate(&self, row: u32, field: usize, problem: Diagnostic) -> Diagnostic {
        match self.setting(row, field) {
            Some(setting) => {
                self.settings.locate(setting.offset, problem.of_field(self.fields[field].name))
            }
            None => self.locate_own(self.source(row, field), Meaning::Field(field), problem),
        }
    }

    /// Puts a problem on a row's own cell, or on its name if the sheet lacks that column.
    pub(crate) fn locate_own(&self, row: u32, meaning: Meaning, problem: Diagnostic) -> Diagnostic {
        let Some((block, _)) = self.rows[row as usize].home else { return problem };
        let column = block.column(meaning).map(|column| column.index);
        self.locate_in(row, column, problem.of_field(block.field(meaning).name))
    }

    pub(crate) fn locate_name(&self, row: u32, problem: Diagnostic) -> Diagnostic {
        self.locate_in(row, None, problem.of_field("name"))
    }

    fn locate_in(&self, row: u32, column: Option<u32>, problem: Diagnostic) -> Diagnostic {
        let Row { name, home, .. } = &self.rows[row as usize];
        let problem = if name.is_empty() { problem } else { problem.of_row(name) };
        let Some((block, line)) = home else { return problem };
        let column = column.unwrap_or(block.key);
        block.locate(Position { line: line.number, column }, problem)
    }

    /// A cell's fault as a sentence about its row and field.
    pub(crate) fn blame(&self, row: u32, field: &str, fault: Fault) -> Diagnostic {
        let message = format!("{}'s {field} {}", self.subject(row), fault.complaint);
        Diagnostic::new(fault.code, message).with_help(fault.help)
    }
}

impl Resolved<'_> {
    pub(crate) fn note_default_pool(&self, report: &mut Report) {
        let has_enemies = !self[Table::Archetypes].rows.is_empty();
        if has_enemies && self[Table::Tickets].rows.iter().any(|row| row.home.is_none()) {
            let (pool, tickets) = (DEFAULT_POOL, DEFAULT_POOL_TICKETS);
            report
                .summary
                .assume(format!("a pool {pool} of {tickets} tickets, as Tickets has no such row"));
        }
    }

    /// The names of some pairs of a field's rows, in the order of the baked file.
    pub(crate) fn names_of(&self, pairs: &[(u32, u32)], field: &Field<'_>) -> Vec<(&str, &str)> {
        let name = |row| field.refers_to.map_or("", |table| self.0[table.index()].name(row));
        let mut names = Vec::from_iter(pairs.iter().map(|&(one, other)| (name(one), name(other))));
        names.sort_by(|a, b| enfilade_runtime::name::compare(a.0, b.0));
        names
    }

    /// The name that a text, a reference or an item of a list stands for.
    pub(crate) fn name_of<'s>(&'s self, value: &'s Value, field: &Field<'_>) -> &'s str {
        match (value, field.refers_to) {
            (Value::Text(text), _) => text,
            (Value::Row(row), Some(table)) => self.0[table.index()].name(*row),
            _ => "",
        }
    }
}
