//! What the settings' texts stand for: units, encodings, codes, tables and ranges. Every mistake
//! among them is reported, on its line.

use std::collections::BTreeMap;
use std::path::PathBuf;

use encoding_rs::Encoding;
use enfilade_runtime::name;
use enfilade_sheet::Area;

use super::allow::{RETIRED, allowable};
use super::file::{ExportSection, SettingsFile, SheetSection};
use super::values::{List, Text};
use super::{ExportFormat, Role, Setting, Settings, SettingsText, SheetRules};
use crate::diagnostic::suggest::did_you_mean;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic};
use crate::quantity::{Dimension, Notation, Unit, Units, number};
use crate::schema::BuiltIn;

pub(super) fn of(file: SettingsFile, source: SettingsText) -> Result<Settings, Vec<Diagnostic>> {
    let mut interpreter = Interpreter { source, problems: Vec::new() };
    let mut units = Units::default();
    for (name, size) in file.units {
        if let Some(unit) = interpreter.unit(&name, size.into_text()) {
            units.define(&name, unit);
        }
    }
    let settings = Settings {
        recordings: Default::default(),
        folder: None,
        inputs: file.inputs.texts().map(|path| path.value.into()).collect(),
        output: file.output.map(|path| path.0.into()),
        length_unit: file
            .length_unit
            .and_then(|name| interpreter.length_unit(name.into_text(), &units)),
        encoding: file.encoding.and_then(|name| interpreter.encoding(name.into_text())),
        allow: file.allow.texts().filter_map(|name| interpreter.allowed(&name)).collect(),
        ignore_columns: file
            .ignore_columns
            .texts()
            .map(|pattern| name::key(&pattern.value))
            .collect(),
        sheets: file
            .sheets
            .into_iter()
            .map(|(name, section)| interpreter.sheet(name, section))
            .collect(),
        exports: file
            .export
            .0
            .into_iter()
            .filter_map(|export| interpreter.export(export.value))
            .collect(),
        units,
        source: interpreter.source,
    };
    interpreter.problems.sort_by_key(|problem| problem.line);
    if interpreter.problems.is_empty() { Ok(settings) } else { Err(interpreter.problems) }
}

/// Gives each setting its meaning, and collects the mistakes so that all are reported at once.
struct Interpreter {
    source: SettingsText,
    problems: Vec<Diagnostic>,
}

impl Interpreter {
    fn unit(&mut self, name: &str, Setting { value, offset }: Setting<String>) -> Option<Unit> {
        let built_in = Units::default();
        if built_in.parse(name).is_some() || !name.starts_with(char::is_alphabetic) {
            let message = format!("{} cannot be the name of a new unit", quote(name));
            return self.refuse(offset, message, "use a word that is not a built-in unit");
        }
        let size = number::parse(&value, Notation::Workbook).ok();
        let size = size.filter(|(number, _)| number.is_normal() && *number > 0.0);
        size.and_then(|(number, unit)| Some(built_in.parse(&unit)?.scaled(number))).or_else(|| {
            let message = format!("{} is not a size with a built-in unit", quote(&value));
            self.refuse(offset, message, "write it like px = \"0.03 m\"")
        })
    }

    fn length_unit(&mut self, name: Setting<String>, units: &Units) -> Option<(String, Unit)> {
        match units.parse(&name.value).filter(|unit| unit.dimension == Dimension::LENGTH) {
            Some(unit) => Some((name.value, unit)),
            None => {
                let message = format!("{} is not a unit of length", quote(&name.value));
                self.refuse(name.offset, message, "use m, cm, uu, ft, or a unit from [units]")
            }
        }
    }

    fn encoding(
        &mut self,
        Setting { value, offset }: Setting<String>,
    ) -> Option<&'static Encoding> {
        Encoding::for_label_no_replacement(value.as_bytes()).or_else(|| {
            let usual = "utf-8 utf-16le utf-16be windows-1250 windows-1251 windows-1252 gbk big5 shift_jis euc-kr";
            let help = format!("use a name such as {}", words::list(usual.split(' '), "or"));
            self.refuse(offset, format!("there is no encoding {}", quote(&value)), help)
        })
    }

    fn allowed(&mut self, name: &Setting<String>) -> Option<Code> {
        if RETIRED.iter().any(|retired| name::matches(retired, &name.value)) {
            return None;
        }
        let code = Code::from_name(&name.value);
        code.filter(|code| code.can_be_allowed()).or_else(|| {
            let what =
                if code.is_some() { "an error that cannot be allowed" } else { "not a code" };
            let help = choose(&name.value, &allowable());
            self.refuse(name.offset, format!("{} is {what}", quote(&name.value)), help)
        })
    }

    fn sheet(&mut self, pattern: String, section: Setting<SheetSection>) -> SheetRules {
        let Setting { value: section, offset } = section;
        SheetRules {
            pattern: Setting { value: pattern, offset },
            role: section.table.and_then(|tables| self.role(tables)),
            key: self.key(section.key),
            range: section.range.and_then(|range| self.range(range.into_text())),
            encoding: section.encoding.and_then(|name| self.encoding(name.into_text())),
            columns: entries(section.columns),
            defaults: entries(section.defaults),
            skip_rows: section.skip_rows.texts().collect(),
        }
    }

    fn key(&mut self, headers: List<Text>) -> Vec<Setting<String>> {
        let mut key = Vec::<Setting<String>>::new();
        for header in headers.texts() {
            if key.iter().any(|other| name::matches(&other.value, &header.value)) {
                let message = format!("the key has {} twice", quote(&header.value));
                self.refuse::<()>(header.offset, message, "name each column once");
            }
            key.push(header);
        }
        key
    }

    fn export(
        &mut self,
        ExportSection { to, folder }: ExportSection,
    ) -> Option<(ExportFormat, PathBuf)> {
        let Setting { value, offset } = to.into_text();
        let format = ExportFormat::named(&value).or_else(|| {
            let help = choose(
                &value,
                &Vec::from_iter(ExportFormat::ALL.iter().map(|format| format.name())),
            );
            self.refuse(offset, format!("there is no export to {}", quote(&value)), help)
        });
        Some((format?, folder.0.into()))
    }

    fn role(&mut self, Setting { value, offset }: Setting<List<Text>>) -> Option<Role> {
        let tables = Vec::from_iter(value.texts());
        let has = |table| tables.iter().any(|listed| BuiltIn::named(&listed.value) == Some(table));
        match &tables[..] {
            [table] if table.value.eq_ignore_ascii_case("ignore") => Some(Role::Ignored),
            [table] => Some(Role::Table(table.clone())),
            [_, _] if has(BuiltIn::Archetypes) && has(BuiltIn::Weapons) => Some(Role::Armed),
            _ => self.refuse(
                offset,
                "a sheet holds one table, or enemies with their guns",
                "name one table, or write [\"archetypes\", \"weapons\"]",
            ),
        }
    }

    fn range(&mut self, Setting { value, offset }: Setting<String>) -> Option<Area> {
        Area::parse(&value).filter(|_| value.contains(':')).or_else(|| {
            let help = "give its corners, like \"B3:K40\"; \"B3:K\" runs to the last row";
            self.refuse(offset, format!("{} is not a range of cells", quote(&value)), help)
        })
    }

    fn refuse<T>(
        &mut self,
        offset: usize,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.problems.push(self.source.refuse(offset, message, help));
        None
    }
}

fn entries(table: BTreeMap<String, Setting<impl Into<String>>>) -> Vec<(String, Setting<String>)> {
    table.into_iter().map(|(key, setting)| (key, setting.into_text())).collect()
}

pub(super) fn choose(typed: &str, known: &[&str]) -> String {
    did_you_mean(typed, known.iter().copied())
        .unwrap_or_else(|| format!("use {}", words::list(known, "or")))
}
