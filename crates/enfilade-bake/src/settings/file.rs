//! The settings as they are written. The comments on these types are the help that editors show.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use super::allow::{RETIRED, allowable};
use super::values::{List, Text, choices};
use super::{ExportFormat, Setting};

/// Enfilade's settings. Paths are relative to this file.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "enfilade.toml")]
pub(super) struct SettingsFile {
    /// The workbooks, CSV files and folders to read when the command line names none.
    pub inputs: List<Text>,
    /// The baked file of those inputs.
    pub output: Option<Text>,
    /// What a length or speed means when neither its cell nor its header has a unit.
    #[schemars(example = &"cm")]
    pub length_unit: Option<Setting<Text>>,
    /// The encoding of CSV files with no byte order mark, by its name on the web.
    #[schemars(example = &"windows-1252")]
    pub encoding: Option<Setting<Text>>,
    /// Warnings to silence, and doubts to bake in spite of.
    #[schemars(transform = name_codes)]
    pub allow: List<Text>,
    /// Headers to pass over; * stands for anything.
    pub ignore_columns: List<Text>,
    /// Your own units, each as an amount of a built-in one: px = "0.03 m".
    pub units: BTreeMap<String, Setting<Text>>,
    /// How to read each sheet, by its name or by file!sheet.
    pub sheets: BTreeMap<String, Setting<SheetSection>>,
    /// Exports that every bake keeps current.
    pub export: List<ExportSection>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table of settings")]
pub(super) struct SheetSection {
    /// The table that it holds, or "ignore". With ["archetypes", "weapons"], each row is an enemy
    /// and the gun that it carries.
    pub table: Option<Setting<List<Text>>>,
    /// The header of the column of names. With several, a row's name is their cells joined with _.
    pub key: List<Text>,
    /// The only cells to read: B3:K40, or B3:K to the last row.
    pub range: Option<Setting<Text>>,
    /// The encoding of this CSV file, where the files differ.
    pub encoding: Option<Setting<Text>>,
    /// For each of its headers, the header to read it as, with a unit if it has none of its own.
    pub columns: BTreeMap<String, Setting<Text>>,
    /// For a field, what its blank cells mean when they inherit nothing.
    pub defaults: BTreeMap<String, Setting<DefaultValue>>,
    /// The names of rows to pass over; * stands for anything.
    pub skip_rows: List<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of settings")]
pub(super) struct ExportSection {
    /// The format.
    #[schemars(extend("enum" = Vec::from_iter(ExportFormat::ALL.iter().map(|it| it.name()))))]
    pub to: Setting<Text>,
    /// Where its files go.
    pub folder: Text,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "this must be what a cell could hold")]
pub(super) enum DefaultValue {
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(Text),
}

impl From<DefaultValue> for String {
    fn from(typed: DefaultValue) -> Self {
        match typed {
            DefaultValue::Flag(flag) => flag.to_string(),
            DefaultValue::Whole(number) => number.to_string(),
            // An exponent keeps `1.250` from ever being a thousand.
            DefaultValue::Number(number) => format!("{number:e}"),
            DefaultValue::Text(text) => text.into(),
        }
    }
}

fn name_codes(list: &mut Schema) {
    choices(list, &[&allowable()[..], &RETIRED].concat());
}

/// In draft 7, which is the latest that every editor of TOML knows.
pub(super) fn schema() -> Schema {
    let settings = SchemaSettings::draft07().with(|it| it.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<SettingsFile>()
}
