//! Traces each resolved value back to its cell, ancestor or setting.

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade_runtime::tables::{Field, Kind, Preset};
use enfilade_sheet::{Cell, Position, is_dash};

use super::{Row, Source, Sourced, Sources};
use crate::cell;
use crate::diagnostic::words;
use crate::field;
use crate::find::Meaning;
use crate::quantity::{Notation, number};
use crate::resolve::{Origin, Parent, Resolved, Rows};
use crate::schema::{BuiltIn, Table, in_force};
use crate::settings::Settings;

impl Sources {
    /// The Fields table is resolved before the others, and apart from them.
    pub fn of(resolved: &Resolved<'_>, fields: &Resolved<'_>, settings: &Settings) -> Self {
        let (mut all, mut workbooks) = (BTreeMap::new(), BTreeMap::new());
        for rows in resolved.0.iter().chain([&fields[BuiltIn::Fields]]) {
            for (block, _) in rows.rows.iter().filter_map(|row| row.home) {
                if let Some(formulas) = block
                    .sheet
                    .formulas
                    .as_ref()
                    .filter(|_| !workbooks.contains_key(&block.sheet.file))
                {
                    workbooks.insert(block.sheet.file.clone(), formulas.calculation.clone());
                }
            }
            let names = Vec::from_iter(rows.rows.iter().map(|row| Arc::<str>::from(&*row.name)));
            let fields =
                Vec::from_iter(in_force(rows.fields).map(|(at, it)| (at, Arc::from(it.name))));
            let tracer = Tracer { resolved, rows, settings, names, fields };
            // An enemy with no bullets has a row among the guns too, which is not baked.
            let is_real =
                |&row: &u32| rows.rows[row as usize].baked || rows.name(row).starts_with('_');
            all.extend(
                (0..rows.rows.len() as u32)
                    .filter(is_real)
                    .map(|row| tracer.row(row))
                    .map(|row| ((rows.table.clone(), row.key(rows.table)), row)),
            );
        }
        Self { rows: all, workbooks, ..Self::default() }
    }
}

struct Tracer<'a> {
    resolved: &'a Resolved<'a>,
    rows: &'a Rows<'a>,
    settings: &'a Settings,
    names: Vec<Arc<str>>,
    fields: Vec<(usize, Arc<str>)>,
}

impl Tracer<'_> {
    fn row(&self, row: u32) -> Row {
        let (own, name) = (&self.rows.rows[row as usize], self.names[row as usize].clone());
        let address = |meaning: Option<Meaning>| {
            let (block, line) = own.home?;
            let column =
                meaning.map_or(Some(block.key), |meaning| Some(block.column(meaning)?.index))?;
            Some(block.sheet.grid.place(Position { line: line.number, column }).to_string().into())
        };
        let parent = match own.parent {
            Parent::Row(parent) => Some(self.names[parent as usize].clone()),
            _ => None,
        };

        let mut values = vec![Sourced {
            field: "name".into(),
            text: name.clone(),
            number: None,
            source: Source::Own(name.clone()),
            literal: Some(name.clone()),
            cell: address(None),
        }];
        values.extend(self.rows.table.inherits().map(|field| Sourced {
            field: field.name.into(),
            text: parent.clone().unwrap_or("none".into()),
            number: None,
            source: parent.clone().map_or(Source::Default, Source::Own),
            literal: parent.clone(),
            cell: address(Some(Meaning::Inherits)),
        }));
        values.extend(self.fields.iter().map(|&(at, ref field)| {
            let declared = self.declared_number(row, at);
            let text: Arc<str> = declared.map_or_else(|| self.text(row, at), words::exact).into();
            let number = match self.rows.value(row, at) {
                cell::Value::Number(number) => Some(*number),
                _ => declared,
            };
            let source = match (self.rows.origin(row, at), self.rows.setting(row, at)) {
                (_, Some(setting)) => Source::Setting(self.settings.line_of(setting.offset)),
                (Origin::Cell(from), _) if from == row => {
                    Source::Own(self.typed(row, at).map_or_else(|| text.clone(), Arc::from))
                }
                (Origin::Cell(from), _) => Source::Ancestor(self.names[from as usize].clone()),
                _ => Source::Default,
            };
            let literal = match (&source, number) {
                (Source::Own(_), Some(number)) => Some(exact(number, &self.rows.fields[at]).into()),
                (Source::Own(_), None) if text.is_empty() => Some("\"\"".into()),
                (Source::Own(_), None) => Some(text.clone()),
                // It is as good as blank only while there is nothing to inherit.
                _ => self.has_dash(row, at).then(|| "-".into()),
            };
            let cell = address(Some(Meaning::Field(at)));
            Sourced { field: field.clone(), text, number, source, literal, cell }
        }));
        let place = own.home.map(|(block, line)| {
            (
                block.sheet.file.as_str().into(),
                block.sheet.name.as_str().into(),
                block.sheet.grid.line_name(line.number),
            )
        });
        Row {
            order: row as usize,
            is_numbered: own.home.is_some_and(|(block, _)| block.is_numbered),
            is_template: name.starts_with('_'),
            name,
            parent: self.rows.giver(row).map(|giver| self.names[giver as usize].clone()),
            place,
            values,
        }
    }

    fn has_dash(&self, row: u32, at: usize) -> bool {
        let own = self.rows.rows[row as usize]
            .home
            .and_then(|(block, line)| line.get(block.column(Meaning::Field(at))?.index)?.text());
        own.is_some_and(is_dash)
    }

    /// A bound or default in the Fields table, in the declared unit. To that table it is only text,
    /// which is `0,5` in one version and `50%` in the next.
    fn declared_number(&self, row: u32, at: usize) -> Option<f64> {
        if self.rows.table.built_in != Some(BuiltIn::Fields)
            || self.rows.origin(row, at) != Origin::Cell(row)
        {
            return None;
        }
        let table = Table::declared(&self.text(row, field!(Fields.table).position));
        let mut fields = self.resolved.0.iter().find(|it| *it.table == table)?.fields.iter();
        let field = fields.rfind(|it| it.custom && it.name == self.rows.name(row))?;
        match field.default {
            _ if at == field!(Fields.min).position => Some(field.min),
            _ if at == field!(Fields.max).position => Some(field.max),
            Some(Preset::Number(number)) if at == field!(Fields.default).position => Some(number),
            _ => None,
        }
    }

    fn text(&self, row: u32, at: usize) -> String {
        let (field, value) = (&self.rows.fields[at], self.rows.value(row, at));
        match value {
            cell::Value::Blank => "blank".into(),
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
                Vec::from_iter(placed).join(", ")
            }
            value => words::value(&self.resolved.baked(value, field), field),
        }
    }

    /// A number as the designer sees it, with the unit of its header if it has none of its own.
    fn typed(&self, row: u32, at: usize) -> Option<String> {
        let field: &Field<'_> = &self.rows.fields[at];
        let cell: Cell<'_> = self.rows.cell(row, at).filter(|_| field.kind == Kind::NUMBER)?;
        let (shown, (block, _)) = (cell.shown(), self.rows.rows[row as usize].home?);
        let (_, rest) = number::parse(&shown, Notation::DecimalPoint).ok()?;
        if !rest.is_empty() {
            return Some(shown.to_string());
        }
        let unit = block
            .column(Meaning::Field(at))?
            .unit
            .unwrap_or_else(|| self.settings.bare_unit(field));
        let units = &self.settings.units;
        let name = units.name_of(unit).filter(|_| unit != units.of_field(field))?;
        Some(format!("{shown}{}{name}", if name == "%" { "" } else { " " }))
    }
}

/// Every digit, and the unit, so that no setting can make it another number.
pub fn exact(number: f64, field: &Field<'_>) -> String {
    match field.unit {
        "" | "ratio" => number.to_string(),
        unit => format!("{number} {unit}"),
    }
}
