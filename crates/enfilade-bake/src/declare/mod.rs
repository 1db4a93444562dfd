//! The rows of the Fields table become the team's own fields and tables. From here on they
//! are like any other.

mod declarer;
mod limits;
mod literal;
mod tables;

use declarer::Declarer;
use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, TableId};
pub(crate) use tables::check_against;

use crate::cell::Value;
use crate::diagnostic::suggest::did_you_mean;
use crate::diagnostic::words::{list, quote};
use crate::diagnostic::{Code, Fault, Report};
use crate::field;
use crate::resolve::Rows;
use crate::schema::{Declaration, FieldType, ItemType, Literal, Table, implied_scales};
use crate::settings::Settings;

/// Headers that mean something else.
const RESERVED: [&str; 3] = ["name", "rowname", "inherits"];

/// The fields that the rows of the Fields table declare, in order of name, and then the scales that
/// they imply; `None` if there are too many.
pub(crate) fn declarations(
    rows: &Rows<'_>,
    settings: &Settings,
    report: &mut Report,
) -> Option<Vec<Declaration>> {
    let all = &tables::declared(rows, report)?;
    let declared = rows
        .sorted
        .iter()
        .map(|&row| Declarer { rows, row, all, settings, report, is_sound: true }.declare());
    let mut declared = Vec::from_iter(declared.flatten());
    declared.extend(implied_scales(&declared, all));
    // References count on the tables' positions, so none may drop out with its only field.
    let has_a_field =
        |table: &Table| !table.is_own() || declared.iter().any(|it| it.table == *table);
    all.iter().all(has_a_field).then_some(declared)
}

impl Declarer<'_> {
    fn declare(mut self) -> Option<Declaration> {
        let name = self.rows.name(self.row).to_owned();
        let table = tables::of_row(self.rows, self.row).ok()?;
        let table = self.all.iter().find(|it| **it == table)?.clone();
        // A later release may add an optional field of this name, and the team's must keep working.
        let built_in =
            table.built_in_fields().iter().find(|field| name::matches(field.name, &name));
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
        let field_type = FieldType::named(&self.text(field!(Fields.type)));
        self.is_sound &= field_type.is_some();
        let field_type = field_type.unwrap_or_default();
        let [is_reference, is_choice, is_file] =
            [ItemType::Reference, ItemType::Choice, ItemType::File].map(|it| field_type.has(it));
        if is_file && (is_reference || is_choice) {
            let complaint = format!(
                "is {field_type}, but a file cannot be paired with a reference or a choice"
            );
            let help = "make the other half text";
            self.refuse(field!(Fields.type), Code::ConflictingValues, complaint, help);
        }
        let refers_to = is_reference.then(|| self.referred_table()).flatten();
        let kind = field_type.kind(refers_to).unwrap_or(Kind::TEXT);

        let is_numeric = kind.item().is_numeric();
        for (field, applies) in [
            (field!(Fields.unit), is_numeric),
            (field!(Fields.min), is_numeric),
            (field!(Fields.max), is_numeric),
            (field!(Fields.choices), is_choice),
            (field!(Fields.refers_to), is_reference || is_file),
            (field!(Fields.length), !kind.is_scalar()),
        ] {
            if self.is_sound && !applies && !self.text(field).is_empty() {
                self.refuse(
                    field,
                    Code::ConflictingValues,
                    format!("is set, but a field of type {field_type} has none"),
                    "clear it, or change the type",
                );
            }
        }
        let widest = Field::of(kind);
        let mut declaration = Declaration {
            table,
            row: self.row,
            kind,
            unit: self.text(field!(Fields.unit)),
            range: (widest.min, widest.max),
            range_cells: [field!(Fields.min), field!(Fields.max)].map(|bound| self.address(bound)),
            default: None,
            choices: if is_choice { self.choices() } else { String::new() },
            files: if is_file { self.files() } else { String::new() },
            field_type,
            length: self.length(),
            help: self.text(field!(Fields.help)),
            name,
            is_implied: false,
        };
        if is_numeric {
            let [min, max] = [field!(Fields.min), field!(Fields.max)]
                .map(|bound| self.bound(bound, &declaration));
            declaration.range = (min.unwrap_or(widest.min), max.unwrap_or(widest.max));
            if declaration.range.0 > declaration.range.1 {
                self.refuse(
                    field!(Fields.min),
                    Code::ConflictingValues,
                    "is above its max".into(),
                    "swap them",
                );
            }
        }
        declaration.default = self.default(&declaration);

        let anything = Declaration {
            kind: Kind::TEXT,
            choices: String::new(),
            files: String::new(),
            field_type: FieldType::default(),
            default: Some(Literal::Broken),
            ..declaration.clone()
        };
        Some(if self.is_sound { declaration } else { anything })
    }

    fn referred_table(&mut self) -> Option<TableId> {
        let wanted = self.text(field!(Fields.refers_to));
        let baked = || self.all.iter().filter(|table| table.id().is_some());
        let found = baked().find(|table| table.is_called(&wanted));
        if found.is_none() && self.is_sound {
            let help = did_you_mean(&wanted, baked().map(Table::title))
                .unwrap_or_else(|| format!("name {}", list(baked().map(Table::title), "or")));
            match &*wanted {
                "" => self.refuse(
                    field!(Fields.refers_to),
                    Code::MissingValue,
                    "is blank, but a reference needs a table".into(),
                    &help,
                ),
                _ => {
                    let complaint = format!("names {}, but no such table is baked", quote(&wanted));
                    self.refuse(field!(Fields.refers_to), Code::UnknownReference, complaint, &help);
                }
            }
        }
        found?.id()
    }

    fn default(&mut self, declaration: &Declaration) -> Option<Literal> {
        let is_optional =
            *self.rows.column(field!(Fields.optional)).value(self.row) == Value::Flag(true);
        let text = self.text(field!(Fields.default));
        let says_none = name::matches(&text, "none")
            && !matches!(declaration.field_type, FieldType::One(ItemType::Text | ItemType::Choice));
        if is_optional && (text.is_empty() || says_none)
            || says_none && declaration.kind.is_reference()
        {
            return Some(Literal::Nothing);
        }
        if is_optional && self.is_sound {
            let complaint = "is yes, but the field has a default, so a blank is never null".into();
            self.refuse(
                field!(Fields.optional),
                Code::ConflictingValues,
                complaint,
                "clear one of the two",
            );
        }
        self.literal(declaration)
    }
}
