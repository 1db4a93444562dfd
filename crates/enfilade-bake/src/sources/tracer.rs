//! Traces each resolved value back to its cell, ancestor or setting.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use enfilade_runtime::tables::{Field, Kind, Preset};
use enfilade_sheet::{Grid, is_dash};

use super::column::{Kept, KeptColumn, KeptSource};
use super::row::{Columns, Home, HomeColumn};
use super::{Row, Sources};
use crate::cell;
use crate::diagnostic::words;
use crate::field;
use crate::find::{Block, Meaning};
use crate::resolve::{self, Parent, Resolved, Rows};
use crate::schema::{BuiltIn, Table, in_force};
use crate::settings::Settings;

impl Sources {
    /// The Fields table is resolved before the others, and apart from them.
    pub fn of(resolved: &Resolved<'_>, fields: &Resolved<'_>, settings: &Settings) -> Self {
        let mut workbooks = BTreeMap::new();
        let tables = resolved.0.iter().chain([&fields[BuiltIn::Fields]]).map(|rows| {
            let tracer = Tracer::new(resolved, rows, settings);
            for sheet in tracer.runs.iter().filter_map(|run| Some(run.block?.sheet)) {
                if let Some(formulas) = &sheet.formulas {
                    workbooks.entry(sheet.file.clone()).or_insert(formulas.calculation.clone());
                }
            }
            (rows.table.clone(), tracer.rows())
        });
        let sources = Self::new(tables);
        Self { workbooks, ..sources }
    }
}

struct Tracer<'a> {
    resolved: &'a Resolved<'a>,
    rows: &'a Rows<'a>,
    settings: &'a Settings,
    runs: Vec<Run<'a>>,
    /// For each row of the Fields table, the field that it declares. Empty for any other table.
    declared: Vec<Option<&'a Field<'a>>>,
}

/// Some neighbouring rows that are under one header, or in no sheet.
struct Run<'a> {
    block: Option<&'a Block<'a>>,
    first: u32,
    rows: &'a [resolve::Row<'a>],
}

impl<'a> Tracer<'a> {
    fn new(resolved: &'a Resolved<'a>, rows: &'a Rows<'a>, settings: &'a Settings) -> Self {
        let block = |row: &resolve::Row<'a>| row.home.map(|(block, _)| block);
        let address = |row: &resolve::Row<'a>| block(row).map(std::ptr::from_ref);
        let (mut runs, mut first) = (Vec::new(), 0);
        for rows in rows.rows.chunk_by(|a, b| address(a) == address(b)) {
            runs.push(Run { block: block(&rows[0]), first, rows });
            first += rows.len() as u32;
        }
        let mut tracer = Self { resolved, rows, settings, runs, declared: Vec::new() };
        if rows.table.built_in == Some(BuiltIn::Fields) {
            tracer.declared = tracer.declared_fields();
        }
        tracer
    }

    fn declared_fields(&self) -> Vec<Option<&'a Field<'a>>> {
        let mut all = HashMap::new();
        for Rows { table, fields, .. } in &self.resolved.0 {
            all.extend(fields.iter().filter(|it| it.custom).map(|it| ((*table, it.name), it)));
        }
        let declared = |row: u32| {
            let table = Table::declared(&self.text(row, field!(Fields.table).position));
            all.get(&(&table, self.rows.name(row))).copied()
        };
        (0..self.rows.rows.len() as u32).map(declared).collect()
    }

    fn rows(&self) -> Vec<Row> {
        let names = Vec::from_iter(self.rows.rows.iter().map(|row| Arc::<str>::from(&*row.name)));
        let (mut columns, mut meanings) = (vec![KeptColumn::of_names(&names)], Vec::new());
        if let Some(field) = self.rows.table.inherits() {
            columns.push(self.parents(&field));
            meanings.push(Meaning::Inherits);
        }
        for (at, _) in in_force(self.rows.fields) {
            columns.push(self.column(at));
            meanings.push(Meaning::Field(at));
        }
        let columns = Columns::new(columns, names.clone());

        let mut rows = Vec::with_capacity(names.len());
        for run in &self.runs {
            let home = run.block.map(|block| Arc::new(self.home(block, &meanings)));
            for (order, own) in (run.first..).zip(run.rows) {
                let mut row = columns.row(order as usize);
                row.is_template = own.name.starts_with('_');
                row.is_numbered = run.block.is_some_and(|block| block.is_numbered);
                row.parent = self.rows.giver(order).map(|giver| names[giver as usize].clone());
                row.home = home.clone().zip(own.home.map(|(_, line)| line.number));
                // An enemy with no bullets has a row among the guns too, which is not baked.
                if own.baked || row.is_template {
                    rows.push(row);
                }
            }
        }
        rows
    }

    fn home(&self, block: &Block<'_>, meanings: &[Meaning]) -> Home {
        let fields = meanings.iter().map(|&meaning| {
            let (column, field) = (block.column(meaning)?, block.field(meaning));
            let (units, is_number) = (&self.settings.units, field.kind == Kind::NUMBER);
            let unit = is_number.then(|| column.unit.unwrap_or(self.settings.bare_unit(&field)));
            let unit = unit.filter(|&unit| unit != units.of_field(&field));
            Some(HomeColumn { index: column.index, unit: unit.and_then(|it| units.name_of(it)) })
        });
        let name = Some(HomeColumn { index: block.key, unit: None });
        let columns = Vec::from_iter([name].into_iter().chain(fields));
        let by_index = (0..).zip(&columns).filter_map(|(at, it)| Some((it.as_ref()?.index, at)));
        let mut axes = Grid::default();
        if block.sheet.grid.is_flipped() {
            axes.flip();
        }
        let (file, sheet) = (block.sheet.file.clone(), block.sheet.name.clone());
        Home { file, sheet, axes, by_index: by_index.collect(), columns }
    }

    fn parents(&self, field: &Field<'_>) -> KeptColumn {
        let mut column = KeptColumn::new(field);
        let none = column.keep_text("none");
        // One more than the last heir is enough, as it stands for all further rows.
        let heirs = self.rows.rows.iter().rposition(|row| row.parent != Parent::None);
        for row in self.rows.rows.iter().take(heirs.map_or(1, |last| last + 2)) {
            match row.parent {
                Parent::Row(parent) => {
                    let name = column.keep_text(self.rows.name(parent));
                    column.push(name, KeptSource::Own);
                }
                Parent::None | Parent::Broken => column.push(none, KeptSource::Default),
            }
        }
        column
    }

    fn column(&self, at: usize) -> KeptColumn {
        let field = &self.rows.fields[at];
        let (mut column, mut lists) = (KeptColumn::new(field), HashMap::new());
        let header = |run: &Run<'a>| run.block?.column(Meaning::Field(at));
        let varies = self.rows.has_column(at) || self.runs.iter().any(|it| header(it).is_some());
        for run in &self.runs {
            let header = header(run);
            for (row, own) in (run.first..).zip(run.rows) {
                let origin = self.origin(row, at);
                if let Some(((block, line), header)) = own.home.zip(header) {
                    let cell = match origin {
                        KeptSource::Own if field.kind != Kind::NUMBER => None,
                        KeptSource::Own => block.cells_of(line, header).next(),
                        _ => line.get(header.index).filter(|it| it.text().is_some_and(is_dash)),
                    };
                    cell.into_iter().for_each(|cell| column.keep_cell(cell));
                }
                let value = self.rows.value(row, at);
                let mut keep_text = || column.keep_text(&self.text(row, at));
                let kept = match (value, self.declared_number(row, at)) {
                    (_, Some(number)) => Kept::Declared(number),
                    (&cell::Value::Number(number), _) => Kept::Number(number),
                    // Any number of rows may inherit one long list.
                    (_, None) => match shared(value).filter(|_| origin != KeptSource::Own) {
                        Some(list) => *lists.entry(list).or_insert_with(keep_text),
                        None => keep_text(),
                    },
                };
                column.push(kept, origin);
                if !varies {
                    return column;
                }
            }
        }
        column
    }

    fn origin(&self, row: u32, at: usize) -> KeptSource {
        match (self.rows.origin(row, at), self.rows.setting(row, at)) {
            (_, Some(setting)) => KeptSource::Setting(self.settings.line_of(setting.offset) as u32),
            (resolve::Origin::Cell(from), _) if from == row => KeptSource::Own,
            (resolve::Origin::Cell(from), _) => KeptSource::Ancestor(from),
            _ => KeptSource::Default,
        }
    }

    /// A bound or default in the Fields table, in the declared unit. To that table it is only text,
    /// which is `0,5` in one version and `50%` in the next.
    fn declared_number(&self, row: u32, at: usize) -> Option<f64> {
        let field = (*self.declared.get(row as usize)?)?;
        match field.default {
            _ if self.rows.origin(row, at) != resolve::Origin::Cell(row) => None,
            _ if at == field!(Fields.min).position => Some(field.min),
            _ if at == field!(Fields.max).position => Some(field.max),
            Some(Preset::Number(number)) if at == field!(Fields.default).position => Some(number),
            _ => None,
        }
    }

    fn text(&self, row: u32, at: usize) -> Cow<'a, str> {
        let (field, value) = (&self.rows.fields[at], self.rows.value(row, at));
        match value {
            cell::Value::Blank => "blank".into(),
            cell::Value::Text(_) | cell::Value::Row(_) => {
                self.resolved.name_of(value, field).into()
            }
            cell::Value::Map(enemies)
                if enemies.iter().any(|it| it.distance.is_some() || !it.modifiers.is_empty()) =>
            {
                let placed = enemies.iter().map(|enemy| {
                    let name = self.resolved.name_of(&enemy.key, field);
                    let count = enemy.value.number().unwrap_or_default();
                    let at = enemy.distance.map(|metres| format!("@{}m", metres as f32));
                    let rows = &self.resolved[BuiltIn::Modifiers];
                    let added = enemy.modifiers.iter().map(|&row| format!("+{}", rows.name(row)));
                    let added = String::from_iter(added);
                    format!("{name}{added}:{count}{}", at.unwrap_or_default())
                });
                Vec::from_iter(placed).join(", ").into()
            }
            value => words::value(&self.resolved.baked(value, field), field).into(),
        }
    }
}

/// The address of a value that its copies share.
fn shared(value: &cell::Value) -> Option<*const ()> {
    match value {
        cell::Value::Text(text) => Some(Arc::as_ptr(text).cast()),
        cell::Value::List(items) => Some(Arc::as_ptr(items).cast()),
        cell::Value::Map(entries) => Some(Arc::as_ptr(entries).cast()),
        _ => None,
    }
}
