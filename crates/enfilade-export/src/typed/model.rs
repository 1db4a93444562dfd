//! What the templates write: each table, field, choice and name, with its identifier. It holds no value,
//! so retuning changes no code.

use std::collections::{BTreeMap, HashMap, HashSet};

use enfilade_bake::diagnostic::{Code, Diagnostic};
use enfilade_bake::schema::{Table, in_force, is_optional};
use enfilade_bake::words::quote;
use enfilade_bake::{Baked, field};
use enfilade_runtime::name;
use enfilade_runtime::tables::{Absent, Field, Kind, Preset, Scalar, TableKind, View};

use super::identifier::{Case, Scope};
use super::{Language, type_stem};
use crate::locate::{Place, Unexportable};

pub(super) struct Model<'a> {
    /// In the order of the baked file.
    pub tables: Vec<TypedTable<'a>>,
    pub groups: Vec<Group<'a>>,
}

pub(super) struct TypedTable<'a> {
    pub kind: TableKind,
    /// Its name in the baked file.
    pub title: &'a str,
    pub member: String,
    pub row_type: String,
    pub help: String,
    pub row_help: String,
    /// It is one row, whose fields are read straight from it.
    pub is_constants: bool,
    pub fields: Vec<TypedField<'a>>,
}

pub(super) struct TypedField<'a> {
    pub name: &'a str,
    pub member: String,
    pub help: String,
    pub shape: Shape,
    pub is_optional: bool,
    pub is_built_in: bool,
    /// The position of the table that its references are to.
    pub refers_to: Option<usize>,
    /// The name of its enum, if it has choices.
    pub enum_type: String,
    pub choices: Vec<Constant<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    One(Part),
    List(Part),
    Map(Part, Part),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    /// A built-in field's number, which has 32 bits.
    Single,
    Double,
    Integer,
    Flag,
    Text,
    Date,
    Choice,
    /// Of the table at this position.
    Row(usize),
}

/// The constants for one kind of name.
pub(super) struct Group<'a> {
    /// What they are of: `Archetype`, `Task` or `Field`, say.
    pub of: &'static str,
    pub identifier: String,
    pub help: String,
    pub constants: Vec<Constant<'a>>,
}

pub(super) struct Constant<'a> {
    pub identifier: String,
    pub name: &'a str,
}

impl Constant<'_> {
    /// What `enf_key` gives for its name.
    pub(super) fn key(&self) -> u32 {
        1 << 31 | name::fingerprint(self.name)
    }
}

impl TypedField<'_> {
    pub(super) fn enum_help(&self) -> String {
        format!("The choices of {}.", self.name)
    }
}

impl TypedTable<'_> {
    /// What the runtime calls one of its rows, if it is built in.
    pub(super) fn built_in_row(&self) -> Option<&'static str> {
        let rows = ["Archetype", "Weapon", "Pool", "Attack", "Difficulty", "Modifier"];
        rows.get(self.kind as usize).copied()
    }
}

impl<'a> Model<'a> {
    /// With each name that has no identifier in the language.
    pub(super) fn new(baked: &'a Baked, language: &Language) -> (Self, Vec<Unexportable>) {
        let reserved = &HashSet::from_iter(language.reserved.split_whitespace());
        let (types, members) = (Scope::new(reserved), Scope::new(reserved));
        let mut builder =
            Builder { baked, language, reserved, types, members, refusals: Vec::new() };
        let all = Vec::from_iter(baked.views());
        let mut tables =
            Vec::from_iter(all.iter().map(|(table, view)| builder.table(table, *view)));
        let groups = builder.groups(&all, &tables);
        for (typed, (table, _)) in tables.iter_mut().zip(&all) {
            typed.fields = builder.fields(table, &typed.row_type);
        }
        // A reference needs a row to lead to.
        let fields = tables.iter().flat_map(|table| &table.fields);
        for referred in Vec::from_iter(fields.filter_map(|field| field.refers_to)) {
            tables[referred].is_constants = false;
        }
        (Self { tables, groups }, builder.refusals)
    }

    /// Every field that has an enum.
    pub(super) fn enums(&self) -> impl Iterator<Item = &TypedField<'a>> {
        self.tables.iter().flat_map(|table| &table.fields).filter(|it| !it.choices.is_empty())
    }
}

struct Builder<'a, 'b> {
    baked: &'a Baked,
    language: &'b Language,
    reserved: &'b HashSet<&'b str>,
    types: Scope<'b>,
    /// Those of the struct that holds the tables.
    members: Scope<'b>,
    refusals: Vec<Unexportable>,
}

impl<'a> Builder<'a, '_> {
    fn accept(
        &mut self,
        claim: Result<String, String>,
        name: &str,
        table: &Table,
        place: Place,
    ) -> String {
        claim.unwrap_or_else(|flaw| {
            let message = format!("the name {} cannot be exported: {flaw}", quote(name));
            let problem = Diagnostic::new(Code::Unexportable, message)
                .with_help("give it letters or digits that tell it from every other");
            self.refusals.push(Unexportable { table: table.clone(), place, problem });
            String::new()
        })
    }

    fn table(&mut self, table: &Table, view: View<'a>) -> TypedTable<'a> {
        let title = table.title();
        let member = self.members.claim(title, self.language.member, "table");
        let row_type =
            self.types.claim(&format!("{} row", type_stem(table)), Case::Pascal, "table");
        // A flaw of the table's name is reported once, for its member.
        let row_type =
            row_type.or_else(|flaw| member.as_ref().map_or(Ok(String::new()), |_| Err(flaw)));
        TypedTable {
            kind: view.id().kind(),
            title: view.title(),
            member: self.accept(member, title, table, Place::TableName),
            row_type: self.accept(row_type, title, table, Place::TableName),
            help: if table.is_own() { format!("The table {title}.") } else { table.help().into() },
            row_help: format!("A row of {title}."),
            is_constants: self.baked.constants.contains(table) && view.names().len() == 1,
            fields: Vec::new(),
        }
    }

    /// Those that are in force. An implied scale is left out, as it is baked only while it is not 1.
    fn declared(&self, table: &Table) -> Vec<(usize, Field<'a>)> {
        let all = self.baked.baked_fields_of(table);
        let declared = in_force(&all).filter(|(_, field)| !self.baked.is_implied(table, field));
        declared.map(|(at, field)| (at, *field)).collect()
    }

    fn fields(&mut self, table: &Table, row_type: &str) -> Vec<TypedField<'a>> {
        let mut members = Scope::new(self.reserved);
        // C# has no member with the name of its class.
        members.claim(row_type, Case::Pascal, "table").ok();
        let declared = self.declared(table).into_iter();
        declared.map(|(at, field)| self.field(&field, at, table, &mut members)).collect()
    }

    fn field(
        &mut self,
        field: &Field<'a>,
        at: usize,
        table: &Table,
        members: &mut Scope<'_>,
    ) -> TypedField<'a> {
        let (name, place) = (field.name, Place::FieldName { field: at });
        let member =
            self.accept(members.claim(name, self.language.member, "field"), name, table, place);
        let (mut enum_type, mut choices) = (String::new(), Vec::new());
        if !field.choices.is_empty() && !member.is_empty() {
            let words = format!("{} {name} {}", type_stem(table), self.language.enum_suffix);
            let claim = self.types.claim(&words, Case::Pascal, "choice");
            enum_type = self.accept(claim, name, table, place);
            let names = field.choices.lines().map(|choice| (choice, Place::Choices { field: at }));
            choices = self.constants(names, self.language.variant, "choice", table);
        }
        let is_built_in_blank = field.kind.is_scalar()
            && (field.absent != Absent::Never || field.default == Some(Preset::Nothing));
        TypedField {
            name,
            member,
            help: help(field),
            shape: match (field.kind, field.key()) {
                (_, Some(key)) => Shape::Map(part(&key), part(&field.item())),
                (Kind::List(_), _) => Shape::List(part(&field.item())),
                _ => Shape::One(part(field)),
            },
            is_optional: is_optional(field) || is_built_in_blank,
            is_built_in: !field.custom,
            refers_to: field.kind.refers_to().map(|table| table.index()),
            enum_type,
            choices,
        }
    }

    fn constants(
        &mut self,
        names: impl Iterator<Item = (&'a str, Place)>,
        case: Case,
        noun: &str,
        table: &Table,
    ) -> Vec<Constant<'a>> {
        let (mut scope, mut keys) = (Scope::new(self.reserved), HashMap::new());
        let constants = names.map(|(name, place)| {
            let twin =
                keys.insert(name::fingerprint(name), name).filter(|_| self.language.has_keys);
            let claim = match twin {
                Some(twin) => Err(format!("by chance it has the same key as {}", quote(twin))),
                None => scope.claim(name, case, noun),
            };
            Constant { identifier: self.accept(claim, name, table, place), name }
        });
        constants.collect()
    }

    /// The names of each built-in table's rows, of the fallback tasks, and of the fields that are scaled.
    fn groups(&mut self, all: &[(Table, View<'a>)], typed: &[TypedTable<'a>]) -> Vec<Group<'a>> {
        let mut groups = Vec::new();
        for ((table, view), of) in all.iter().zip(typed.iter().filter_map(TypedTable::built_in_row))
        {
            let names = view.names().enumerate().map(|(row, name)| (name, Place::RowName { row }));
            groups.push(self.group(of, &format!("the rows of {}", table.title()), names, table));
        }
        let (archetypes, field) = (&all[0].0, field!(Archetypes.fallback_tasks).position);
        let mut tasks = BTreeMap::new();
        for (id, row) in self.baked.tables.archetypes().iter() {
            for (task, _) in row.fallback_tasks.iter() {
                tasks
                    .entry(name::key(task))
                    .or_insert((&**task, Place::Value { row: id.index(), field }));
            }
        }
        groups.push(self.group("Task", "the fallback tasks", tasks.into_values(), archetypes));
        let scaled = self
            .declared(archetypes)
            .into_iter()
            .filter(|(_, it)| it.custom && it.kind.is_numeric());
        let scaled = scaled.map(|(field, it)| (it.name, Place::FieldName { field }));
        groups.push(self.group(
            "Field",
            "the team's fields that can be read as scaled",
            scaled,
            archetypes,
        ));
        groups.retain(|group| !group.constants.is_empty());
        groups
    }

    fn group(
        &mut self,
        of: &'static str,
        what: &str,
        names: impl Iterator<Item = (&'a str, Place)>,
        table: &Table,
    ) -> Group<'a> {
        let plural = if self.language.has_keys { "keys" } else { "names" };
        let words = format!("{of} {plural}");
        // Rows' types all end in `Row`, and enums are named after this.
        self.types.claim(&words, self.language.group, "table").ok();
        Group {
            of,
            identifier: self.language.group.of(&words),
            help: format!("The {plural} of {what}."),
            constants: self.constants(names, self.language.constant, of, table),
        }
    }
}

fn part(field: &Field<'_>) -> Part {
    match field.kind.item() {
        Scalar::Number if field.custom => Part::Double,
        Scalar::Number => Part::Single,
        Scalar::Integer => Part::Integer,
        Scalar::Flag => Part::Flag,
        Scalar::Text if field.choices.is_empty() => Part::Text,
        Scalar::Text => Part::Choice,
        Scalar::Date => Part::Date,
        Scalar::Reference(table) => Part::Row(table.index()),
    }
}

fn help(field: &Field<'_>) -> String {
    let mut help =
        if field.help.is_empty() { format!("The field {}", field.name) } else { field.help.into() };
    if help.ends_with(char::is_alphanumeric) {
        help.push('.');
    }
    match field.unit {
        "" => help,
        "ratio" => format!("{help} It is a ratio."),
        unit => format!("{help} Its unit is {unit}."),
    }
}
