//! Checks and reads the tables, for the script from `enfilade export --to gdscript`.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::typed::{Cells, Declared, TableName};
use enfilade_runtime::tables::{Date, TableId, TableKind, View};
use godot::classes::GDScript;
use godot::prelude::*;

use crate::problem::{OrLog, Result};
use crate::tables::EnfiladeTables;

/// What the generated `GameTables` fills its rows with. A game has no need to call it.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub(crate) struct EnfiladeBinder {
    /// `None` after a failure, which has been logged.
    tables: Option<Tables>,
    path: GString,
    opened: Vec<Opened>,
}

struct Opened {
    table: TableId,
    row_class: Gd<GDScript>,
    rows: Vec<Gd<Object>>,
}

#[godot_api]
impl EnfiladeBinder {
    /// One for these tables.
    #[func]
    fn of(tables: Gd<EnfiladeTables>) -> Gd<Self> {
        let path = tables.get_path();
        let tables = tables.bind().loaded().cloned().or_log_in(&path);
        Gd::from_object(Self { tables, path, opened: Vec::new() })
    }

    /// Puts the rows of a table of your own in a dictionary, with only their names so far.
    #[func]
    fn open(&mut self, title: String, row_class: Gd<GDScript>, by_name: Variant) {
        self.attempt(|opened, tables| {
            opened.push(named_rows(TableName::Own(&title).find(tables)?, row_class, &by_name));
            Ok(())
        });
    }

    /// The same for a built-in table.
    #[func]
    fn open_built_in(&mut self, title: String, row_class: Gd<GDScript>, by_name: Variant) {
        self.attempt(|opened, tables| {
            let kind = TableKind::ALL.iter().find(|kind| kind.name() == title);
            let view = tables.view(*kind.ok_or("the script is for another version of the addon")?);
            opened.push(named_rows(view, row_class, &by_name));
            Ok(())
        });
    }

    /// Takes an object for the one row of a table of constants.
    #[func]
    fn open_constants(&mut self, title: String, row_class: Gd<GDScript>, row: Gd<Object>) {
        self.attempt(|opened, tables| {
            let view = TableName::Own(&title).find(tables)?;
            view.require_one_row()?;
            opened.push(Opened { table: view.id(), row_class, rows: vec![row] });
            Ok(())
        });
    }

    /// Checks one field against what is declared of it, and sets a property of each row.
    #[func]
    fn read(&mut self, row_class: Gd<GDScript>, property: StringName, declared: VarDictionary) {
        self.attempt(|opened, tables| {
            let find = |class| {
                opened.iter().find(|it| it.row_class == class).ok_or("a table was not opened")
            };
            let text = |key: &str| declared.get(key).map(|it| it.to_string());
            let (own, type_name) = (find(row_class)?, text("type").unwrap_or_default());
            let referred =
                declared.get("refers_to").and_then(|it| it.try_to().ok()).map(find).transpose()?;
            let choices = declared.get("choices").and_then(|it| it.try_to::<VarArray>().ok());
            let choices =
                Vec::from_iter(choices.unwrap_or_default().iter_shared().map(|it| it.to_string()));
            let cells = tables.view_at(own.table).ok_or("a table is gone")?.cells(&Declared {
                field: &text("field").unwrap_or_else(|| property.to_string()),
                type_name: &type_name,
                refers_to: referred.map(|it| it.table),
                choices: &Vec::from_iter(choices.iter().map(String::as_str)),
                is_optional: declared.contains_key("optional"),
                is_built_in: declared.contains_key("built_in"),
            })?;
            let values = values(&cells, &type_name, referred.map_or(&[], |it| &it.rows));
            for (mut row, at) in own.rows.iter().cloned().zip(cells.of_row) {
                values.get(at as usize).inspect(|value| set(&mut row, &property, value));
            }
            Ok(())
        });
    }

    /// Whether all has been as it was declared.
    #[func]
    fn is_sound(&self) -> bool {
        self.tables.is_some()
    }
}

impl EnfiladeBinder {
    fn attempt(&mut self, work: impl FnOnce(&mut Vec<Opened>, &Tables) -> Result) {
        self.tables
            .take_if(|tables| work(&mut self.opened, tables).or_log_in(&self.path).is_none());
    }
}

fn named_rows(view: View, mut row_class: Gd<GDScript>, by_name: &Variant) -> Opened {
    let rows = view.names().filter_map(|name| {
        let (mut row, name) =
            (row_class.instantiate(&[]).try_to::<Gd<Object>>().ok()?, name.to_variant());
        row.set("name", &name);
        by_name.call("set", &[name, row.to_variant()]);
        Some(row)
    });
    Opened { table: view.id(), rows: rows.collect(), row_class }
}

/// Each of a column's values. `referred` are the rows that its references are to.
fn values(cells: &Cells, type_name: &str, referred: &[Gd<Object>]) -> Vec<Variant> {
    let mut words = cells.words.iter().copied();
    let mut next = |part: &str| {
        let word = words.next().unwrap_or_default();
        match part {
            "number" => f64::from_bits(word as u64).to_variant(),
            "yes/no" => (word != 0).to_variant(),
            "text" => cells.texts[word as usize].as_ref().to_variant(),
            "date" => Date::from_seconds(word).unwrap_or(Date::MIN).to_string().to_variant(),
            "reference" => referred.get(word as usize).cloned().to_variant(),
            _ => word.to_variant(),
        }
    };
    let parts = Vec::from_iter(type_name.split(' '));
    let values = (0..cells.value_count).map(|_| match parts[..] {
        ["list", "of", item] => {
            VarArray::from_iter((0..next("integer").to()).map(|_: i64| next(item))).to_variant()
        }
        ["map", "of", key, "to", value] => {
            let mut entries = VarDictionary::new();
            (0..next("integer").to()).for_each(|_: i64| entries.set(&next(key), &next(value)));
            entries.to_variant()
        }
        _ => next(type_name),
    });
    values.collect()
}

/// A typed array or dictionary takes an untyped one only through `assign`. Each row gets its own.
fn set(row: &mut Gd<Object>, property: &StringName, value: &Variant) {
    if !matches!(value.get_type(), VariantType::ARRAY | VariantType::DICTIONARY) {
        return row.set(property, value);
    }
    let (held, copy) = (row.get(property), value.call("duplicate", &[]));
    if held.is_nil() { row.set(property, &copy) } else { drop(held.call("assign", &[copy])) }
}
