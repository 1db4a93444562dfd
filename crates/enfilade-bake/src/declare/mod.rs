//! Stage 5: the rows of the Fields table become the team's own fields. From here on they are
//! fields like any other.

use std::collections::HashSet;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, TableKind};

use crate::cell::{CellReader, Directory, Value, unbracketed, unquoted};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault, Report};
use crate::quantity::Notation;
use crate::resolve::{Column, Rows};
use crate::schema::{Declaration, Literal, Table};
use crate::settings::Settings;

/// Headers that mean something else.
const RESERVED: [&str; 9] =
    ["name", "id", "rowname", "inherits", "note", "notes", "comment", "comments", "description"];

/// The fields that the rows of the Fields table declare, in order of name.
pub(crate) fn declarations(
    rows: &Rows<'_>,
    settings: &Settings,
    report: &mut Report,
) -> Vec<Declaration> {
    let declared = rows
        .sorted
        .iter()
        .map(|&row| Declarer { rows, row, settings, report, is_sound: true }.declare());
    declared.flatten().collect()
}

struct Declarer<'a> {
    rows: &'a Rows<'a>,
    row: u32,
    settings: &'a Settings,
    report: &'a mut Report,
    is_sound: bool,
}

impl Declarer<'_> {
    fn declare(mut self) -> Option<Declaration> {
        let name = self.rows.name(self.row).to_owned();
        let table = Table::named(&self.text("table")).unwrap_or(Table::Archetypes);
        // A later release may add an optional field of this name, and the team's must keep working.
        let built_in = table.fields().iter().find(|field| name::matches(field.name, &name));
        if let Some(field) = built_in.filter(|field| field.default.is_some()) {
            let (field, title) = (field.name, table.title());
            self.report.summary.assume(format!(
                "{field} in {title} is the team's own field, and the built-in one keeps its default"
            ));
        }
        if RESERVED.contains(&&*name::key(&name)) || built_in.is_some_and(|it| it.default.is_none())
        {
            let fault = Fault::new(
                Code::InvalidName,
                "is a header that already has a meaning",
                "choose another name",
            );
            self.report
                .add(self.rows.locate_name(self.row, self.rows.blame(self.row, "name", fault)));
            return None;
        }
        let type_name = self.text("type");
        let kind = match &*type_name {
            "number" => Kind::Number,
            "integer" => Kind::Integer,
            "yes/no" => Kind::Flag,
            _ => Kind::Text,
        };
        self.is_sound &= !type_name.is_empty();

        let is_numeric = matches!(kind, Kind::Number | Kind::Integer);
        for (field, applies) in [
            ("unit", is_numeric),
            ("min", is_numeric),
            ("max", is_numeric),
            ("choices", type_name == "choice"),
        ] {
            if self.is_sound && !applies && !self.text(field).is_empty() {
                self.refuse(
                    field,
                    Code::ConflictingValues,
                    format!("is set, but a field of type {type_name} has none"),
                    "clear it, or change the type",
                );
            }
        }
        let widest = Field::of(kind);
        let mut declaration = Declaration {
            table,
            kind,
            unit: self.text("unit"),
            range: (widest.min, widest.max),
            range_cells: ["min", "max"].map(|bound| self.address(bound)),
            default: None,
            choices: if type_name == "choice" { self.choices() } else { String::new() },
            help: self.text("help"),
            name,
        };
        if is_numeric {
            let [min, max] = ["min", "max"].map(|bound| match self.literal(bound, &declaration) {
                Some(Literal::Number(number)) => Some(number),
                _ => None,
            });
            declaration.range = (min.unwrap_or(widest.min), max.unwrap_or(widest.max));
            if declaration.range.0 > declaration.range.1 {
                self.refuse("min", Code::ConflictingValues, "is above its max".into(), "swap them");
            }
        }
        declaration.default = self.literal("default", &declaration);

        let anything = Declaration {
            kind: Kind::Text,
            choices: String::new(),
            default: Some(Literal::Broken),
            ..declaration.clone()
        };
        Some(if self.is_sound { declaration } else { anything })
    }

    fn text(&mut self, field: &str) -> String {
        match Column::of(self.rows, field).value(self.row) {
            Value::Text(text) => text.to_string(),
            value => {
                self.is_sound &= *value != Value::Broken;
                String::new()
            }
        }
    }

    fn address(&self, field: &str) -> Option<String> {
        let cell = self.rows.cell(self.row, self.rows.position(field))?;
        Some(self.rows.rows[self.row as usize].home?.0.address(cell.position))
    }

    fn choices(&mut self) -> String {
        let text = self.text("choices");
        let choices = Vec::from_iter(
            unbracketed(&text)
                .split([',', ';', '|', '\n'])
                .map(unquoted)
                .filter(|it| !it.is_empty()),
        );
        let mut keys = HashSet::new();
        if let Some(again) = choices.iter().find(|choice| !keys.insert(name::key(choice))) {
            self.refuse(
                "choices",
                Code::InvalidValue,
                format!("has {} twice", quote(again)),
                "keep one of them",
            );
        } else if choices.is_empty() && self.is_sound {
            self.refuse(
                "choices",
                Code::MissingValue,
                "is blank, but a choice needs some".into(),
                "list them, as in raiders, army",
            );
        }
        choices.join("\n")
    }

    /// A bound or the default, read as a cell of the field itself is.
    fn literal(&mut self, of: &str, declaration: &Declaration) -> Option<Literal> {
        let column = Column::of(self.rows, of);
        self.text(of);
        let cell = self.rows.cell(self.row, column.field).filter(|_| self.is_sound)?;
        let (field, units) = (&declaration.field(), &self.settings.units);
        let notation = self.rows.rows[self.row as usize]
            .home
            .map_or(Notation::Workbook, |(block, _)| block.notation);
        let unit = units.of_field(field);
        let reader = CellReader {
            bare_length: unit,
            field,
            units,
            unit,
            header_unit: None,
            bare_unit: unit,
            notation,
            hides_percent: false,
            from_unreal: false,
        };
        let fault = match reader.read(&cell, &NoRows) {
            Ok((Value::Number(number), _)) if !(field.min..=field.max).contains(&number) => {
                let complaint = format!(
                    "is {}, but it must be {}",
                    words::amount(number, field),
                    words::range(field)
                );
                Fault::new(Code::OutOfRange, complaint, "change it, or the field's range")
            }
            Ok((Value::Number(number), _)) => return Some(Literal::Number(number)),
            Ok((Value::Flag(flag), _)) => return Some(Literal::Flag(flag)),
            Ok((Value::Text(text), _)) => return Some(Literal::Text(text.to_string())),
            Ok(_) => return None,
            Err(fault) => fault,
        };
        self.refuse(of, fault.code, fault.complaint, &fault.help);
        None
    }

    fn refuse(&mut self, field: &str, code: Code, complaint: String, help: &str) {
        self.is_sound = false;
        self.report.add(Column::of(self.rows, field).blame(self.row, code, complaint, help));
    }
}

/// A custom field refers to no table.
struct NoRows;

impl Directory for NoRows {
    fn refer(&self, _: TableKind, _: &str) -> Result<Value, Fault> {
        Ok(Value::Broken)
    }

    fn has(&self, _: TableKind, _: &str) -> bool {
        false
    }
}
