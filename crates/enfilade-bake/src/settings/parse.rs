//! Reads the settings file, and reports all its mistakes, each on its line.

use std::path::PathBuf;

use encoding_rs::Encoding;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{ExportFormat, Role, Setting, Settings, SheetRules, Source};
use crate::diagnostic::suggest::closest;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::quantity::{Dimension, Notation, Unit, Units, number};
use crate::schema::Table;
use crate::sheet::Area;

type Item<'a> = Spanned<DeValue<'a>>;

const KEYS: &[&str] = &[
    "inputs",
    "output",
    "length_unit",
    "encoding",
    "allow",
    "ignore_columns",
    "units",
    "sheets",
    "export",
];
const SHEET_KEYS: &[&str] =
    &["table", "key", "range", "encoding", "columns", "defaults", "skip_rows"];

impl Settings {
    /// Parses a settings file. `name` is what diagnostics call it.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Vec<Diagnostic>> {
        // Notepad and PowerShell write a byte order mark, and may write UTF-16.
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Source { name: name.into(), text: text.into_owned() };
        let mut parser = Parser { source: &source, problems: Vec::new() };
        let settings = match DeTable::parse(&source.text) {
            _ if malformed => {
                let offset = source.text.find('\u{fffd}').unwrap_or(0);
                parser.refuse(offset, "this line is not UTF-8", "save the file as UTF-8")
            }
            Ok(table) => Some(parser.settings(table.get_ref())),
            Err(error) => parser.refuse(
                error.span().map_or(0, |span| span.start),
                format!("this line is not valid TOML: {}", error.message().trim()),
                "put text in quotes, and write paths with /, as in inputs = [\"data/enemies.xlsx\"]",
            ),
        };
        let mut problems = parser.problems;
        problems.sort_by_key(|problem| problem.line);
        let settings = settings.filter(|_| problems.is_empty()).ok_or(problems)?;
        Ok(Self { source, ..settings })
    }
}

struct Parser<'a> {
    source: &'a Source,
    problems: Vec<Diagnostic>,
}

impl Parser<'_> {
    fn settings(&mut self, table: &DeTable<'_>) -> Settings {
        self.check_keys(table, KEYS);
        let mut units = Units::default();
        for (name, item) in self.entries(table.get("units")) {
            if let Some(unit) = self.unit(&name, item) {
                units.define(&name, unit);
            }
        }
        let ignored = self.texts(table.get("ignore_columns"));
        let allowed = self.texts(table.get("allow"));
        let sheets = self.entries(table.get("sheets"));
        Settings {
            inputs: self.texts(table.get("inputs")).into_iter().map(|it| it.value.into()).collect(),
            output: table.get("output").and_then(|item| self.text(item)).map(|it| it.value.into()),
            length_unit: table.get("length_unit").and_then(|item| self.length_unit(item, &units)),
            encoding: table.get("encoding").and_then(|item| self.encoding(item)),
            allow: allowed.iter().filter_map(|name| self.warning(name)).collect(),
            ignore_columns: ignored
                .iter()
                .map(|it| enfilade_runtime::name::key(&it.value))
                .collect(),
            sheets: sheets.into_iter().filter_map(|(name, item)| self.sheet(name, item)).collect(),
            exports: self
                .items(table.get("export"))
                .into_iter()
                .filter_map(|it| self.export(it))
                .collect(),
            units,
            source: Source::default(),
        }
    }

    fn unit(&mut self, name: &str, item: &Item<'_>) -> Option<Unit> {
        let Setting { value, offset } = self.text(item)?;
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

    fn length_unit(&mut self, item: &Item<'_>, units: &Units) -> Option<(String, Unit)> {
        let Setting { value, offset } = self.text(item)?;
        match units.parse(&value).filter(|unit| unit.dimension == Dimension::LENGTH) {
            Some(unit) => Some((value, unit)),
            None => {
                let message = format!("{} is not a unit of length", quote(&value));
                self.refuse(offset, message, "use m, cm, uu, ft, or a unit from [units]")
            }
        }
    }

    fn encoding(&mut self, item: &Item<'_>) -> Option<&'static Encoding> {
        let Setting { value, offset } = self.text(item)?;
        Encoding::for_label_no_replacement(value.as_bytes()).or_else(|| {
            let usual = "utf-8 utf-16le utf-16be windows-1250 windows-1251 windows-1252 gbk big5 shift_jis euc-kr";
            let help = format!("use a name such as {}", words::list(usual.split(' '), "or"));
            self.refuse(offset, format!("there is no encoding {}", quote(&value)), help)
        })
    }

    fn warning(&mut self, name: &Setting<String>) -> Option<Code> {
        let is_warning = |code: &Code| code.severity() == Severity::Warning;
        let code = Code::from_name(&name.value);
        code.filter(is_warning).or_else(|| {
            let what =
                if code.is_some() { "an error, which cannot be allowed" } else { "not a warning" };
            let warnings = Code::ALL.iter().copied().filter(is_warning).map(Code::name);
            let help = choose(&name.value, &Vec::from_iter(warnings));
            self.refuse(name.offset, format!("{} is {what}", quote(&name.value)), help)
        })
    }

    fn sheet(&mut self, pattern: String, item: &Item<'_>) -> Option<SheetRules> {
        let table = self.table(item)?;
        self.check_keys(table, SHEET_KEYS);
        let columns = self.entries(table.get("columns"));
        let defaults = self.entries(table.get("defaults"));
        Some(SheetRules {
            pattern: Setting { value: pattern, offset: item.span().start },
            role: table.get("table").and_then(|item| self.role(item)),
            skip_rows: self.texts(table.get("skip_rows")),
            key: table.get("key").and_then(|item| self.text(item)),
            range: table.get("range").and_then(|item| self.range(item)),
            encoding: table.get("encoding").and_then(|item| self.encoding(item)),
            columns: columns
                .into_iter()
                .filter_map(|(key, it)| Some((key, self.text(it)?)))
                .collect(),
            defaults: defaults
                .into_iter()
                .filter_map(|(key, it)| Some((key, self.cell(it)?)))
                .collect(),
        })
    }

    fn export(&mut self, item: &Item<'_>) -> Option<(ExportFormat, PathBuf)> {
        let table = self.table(item)?;
        let known = self.problems.len();
        self.check_keys(table, &["to", "folder"]);
        let Some((to, folder)) = table.get("to").zip(table.get("folder")) else {
            let help = "write to = \"unreal-csv\" and folder = \"Content/Data\" under it";
            let is_said = self.problems.len() > known;
            return if is_said {
                None
            } else {
                self.refuse(item.span().start, "an export needs to and folder", help)
            };
        };
        let (Setting { value, offset }, folder) = (self.text(to)?, self.text(folder)?);
        let format = ExportFormat::named(&value).or_else(|| {
            let help =
                choose(&value, &Vec::from_iter(ExportFormat::ALL.iter().map(|it| it.name())));
            self.refuse(offset, format!("there is no export to {}", quote(&value)), help)
        });
        Some((format?, folder.value.into()))
    }

    fn role(&mut self, item: &Item<'_>) -> Option<Role> {
        let items = self.items(Some(item));
        let tables = Vec::from_iter(items.into_iter().map(|it| self.text(it)));
        let tables: Vec<_> = tables.into_iter().collect::<Option<_>>()?;
        let has = |table| tables.iter().any(|it| Table::named(&it.value) == Some(table));
        match &tables[..] {
            [table] if table.value.eq_ignore_ascii_case("ignore") => Some(Role::Ignored),
            [table] => Some(Role::Table(table.clone())),
            [_, _] if has(Table::Archetypes) && has(Table::Weapons) => Some(Role::Armed),
            _ => self.refuse(
                item.span().start,
                "a sheet holds one table, or enemies with their guns",
                "name one table, or write [\"archetypes\", \"weapons\"]",
            ),
        }
    }

    fn range(&mut self, item: &Item<'_>) -> Option<Area> {
        let Setting { value, offset } = self.text(item)?;
        Area::parse(&value).filter(|_| value.contains(':')).or_else(|| {
            let help = "give its corners, like \"B3:K40\"; \"B3:K\" runs to the last row";
            self.refuse(offset, format!("{} is not a range of cells", quote(&value)), help)
        })
    }

    /// A default, as the text that a cell would have.
    fn cell(&mut self, item: &Item<'_>) -> Option<Setting<String>> {
        let value = match item.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().into(),
            // An exponent keeps `1.250` from ever being a thousand.
            DeValue::Float(number) => format!("{:e}", number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(flag) => flag.to_string(),
            _ => return self.text(item),
        };
        Some(Setting { value, offset: item.span().start })
    }

    fn text(&mut self, item: &Item<'_>) -> Option<Setting<String>> {
        let offset = item.span().start;
        match item.get_ref().as_str().map(str::trim) {
            Some("") => self.refuse(offset, "this text is empty", "fill it in, or remove it"),
            Some(text) => Some(Setting { value: text.into(), offset }),
            None if item.get_ref().as_array().is_some() => {
                self.refuse(offset, "this must be one text, not a list", "remove the brackets")
            }
            None => self.refuse(offset, "this must be text", "put it in quotes"),
        }
    }

    /// The items of a list; a lone value stands for a list of one.
    fn items<'i, 't>(&self, item: Option<&'i Item<'t>>) -> Vec<&'i Item<'t>> {
        let list = item.and_then(|item| item.get_ref().as_array());
        list.map_or_else(|| Vec::from_iter(item), |items| items.iter().collect())
    }

    fn texts(&mut self, item: Option<&Item<'_>>) -> Vec<Setting<String>> {
        self.items(item).into_iter().filter_map(|item| self.text(item)).collect()
    }

    fn table<'i, 't>(&mut self, item: &'i Item<'t>) -> Option<&'i DeTable<'t>> {
        item.get_ref().as_table().or_else(|| {
            let help = "write a [section], or { name = \"value\" }";
            self.refuse(item.span().start, "this must be a table of settings", help)
        })
    }

    fn entries<'i, 't>(&mut self, item: Option<&'i Item<'t>>) -> Vec<(String, &'i Item<'t>)> {
        let entries = item.and_then(|item| self.table(item)).into_iter().flatten();
        entries.map(|(key, item)| (key.get_ref().to_string(), item)).collect()
    }

    fn check_keys(&mut self, table: &DeTable<'_>, known: &[&str]) {
        for key in table.keys().filter(|key| !known.contains(&&**key.get_ref())) {
            let help = if KEYS.contains(&&**key.get_ref()) {
                "move it above the first [section]".into()
            } else {
                choose(key.get_ref(), known)
            };
            let message = format!("there is no setting {} here", quote(key.get_ref()));
            self.refuse::<()>(key.span().start, message, help);
        }
    }

    fn refuse<T>(
        &mut self,
        offset: usize,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        let problem = Diagnostic::new(Code::InvalidSettings, message).with_help(help);
        self.problems.push(self.source.locate(offset, problem));
        None
    }
}

fn choose(typed: &str, known: &[&str]) -> String {
    match closest(typed, known.iter().copied()) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("use {}", words::list(known, "or")),
    }
}
