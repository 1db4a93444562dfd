//! The `[sheets]` sections, indexed so that a sheet finds its own without trying the others.

use std::collections::{BTreeSet, HashMap};

use enfilade_runtime::name;

use super::SheetRules;

/// Every `[sheets."…"]` section, in order of name.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    all: Vec<SheetRules>,
    /// The positions of the sections that have each address.
    by_address: HashMap<Address, Vec<usize>>,
    /// What follows the colon in each `Sheet: Part`, by the key of the sheet's name.
    parts: HashMap<String, BTreeSet<String>>,
}

/// One thing that a section's name can mean. A sheet is given by its key, and `None` stands for
/// every sheet of the file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Address {
    Sheet(String),
    /// Any file whose path ends in this one.
    Path(Vec<String>, Option<String>),
    /// The file whose whole path is this, where the section's own path has more folders before it.
    EndOfPath(Vec<String>, Option<String>),
}

impl FromIterator<SheetRules> for Sections {
    fn from_iter<I: IntoIterator<Item = SheetRules>>(all: I) -> Self {
        let mut sections = Self { all: Vec::from_iter(all), ..Self::default() };
        for (at, rules) in sections.all.iter().enumerate() {
            let pattern = &*rules.pattern.value;
            for address in addresses_of(pattern) {
                sections.by_address.entry(address).or_default().push(at);
            }
            if let Some((whole, part)) = split_part(pattern) {
                for sheet in [whole].into_iter().chain(whole.split_once('!').map(|it| it.1)) {
                    sections.parts.entry(name::key(sheet)).or_default().insert(part.into());
                }
            }
        }
        sections
    }
}

impl Sections {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &SheetRules> {
        self.all.iter()
    }

    /// The one that counts for a sheet.
    pub(super) fn chosen(&self, file: &str, sheet: &str) -> Option<&SheetRules> {
        self.fitting(file, sheet).pop().map(|at| &self.all[at])
    }

    /// The positions of those that name a sheet, the most exact last. The longer name of two that
    /// have the file's path is the more exact.
    pub(crate) fn fitting(&self, file: &str, sheet: &str) -> Vec<usize> {
        if self.all.is_empty() {
            return Vec::new();
        }
        let (path, key) = (path_of(file), name::key(sheet));
        let mut addresses = vec![Address::Sheet(key.clone())];
        for sheet in [None, Some(key)] {
            addresses.extend(ends_of(&path).map(|end| Address::Path(end, sheet.clone())));
            addresses.push(Address::EndOfPath(path.clone(), sheet));
        }
        let fitting = addresses.iter().filter_map(|address| self.by_address.get(address));
        let mut fitting = Vec::from_iter(fitting.flatten().copied());
        fitting.sort_by_key(|&at| {
            let pattern = &self.all[at].pattern.value;
            (if name::matches(pattern, sheet) { 0 } else { pattern.len() }, at)
        });
        fitting
    }

    /// The names under which a sheet is read again: one for each section named `Sheet: Part`.
    pub(crate) fn parts_of(&self, file: &str, sheet: &str) -> Vec<String> {
        let mut names = Vec::new();
        for part in self.parts.get(&name::key(sheet)).into_iter().flatten() {
            let name = format!("{sheet}: {part}");
            let is_of_part = |&at: &usize| {
                split_part(&self.all[at].pattern.value).is_some_and(|(_, own)| own == part)
            };
            names.extend(self.fitting(file, &name).pop().filter(is_of_part).map(|at| (at, name)));
        }
        names.sort();
        names.into_iter().map(|(_, name)| name).collect()
    }
}

/// A section's name is `Sheet`, `file` or `file!Sheet`.
fn addresses_of(pattern: &str) -> Vec<Address> {
    let (path, sheet) = match pattern.split_once('!') {
        Some((file, sheet)) => (path_of(file), Some(name::key(sheet))),
        None => (path_of(pattern), None),
    };
    let ends = ends_of(&path).skip(1).map(|end| Address::EndOfPath(end, sheet.clone()));
    let mut addresses = Vec::from_iter(ends);
    addresses.extend([Address::Sheet(name::key(pattern)), Address::Path(path, sheet)]);
    addresses
}

fn split_part(pattern: &str) -> Option<(&str, &str)> {
    pattern.rsplit_once(':').map(|(whole, part)| (whole, part.trim()))
}

fn path_of(file: &str) -> Vec<String> {
    file.split(['/', '\\']).filter(|&part| part != ".").map(str::to_lowercase).collect()
}

/// The whole path, and then with one folder fewer each time.
fn ends_of(path: &[String]) -> impl Iterator<Item = Vec<String>> {
    (0..path.len()).map(|start| path[start..].to_vec())
}

#[cfg(test)]
mod tests {
    use crate::Settings;

    fn settings(patterns: &[&str]) -> Settings {
        let text = String::from_iter(patterns.iter().map(|it| format!("[sheets.'{it}']\n")));
        Settings::parse("enfilade.toml", text.as_bytes()).unwrap()
    }

    #[test]
    fn the_section_with_most_of_the_path_counts() {
        let settings =
            settings(&["Loot", "a.xlsx", "a.xlsx!Loot", r"old\A.xlsx!loot", "./data/b.xlsx!Loot"]);
        for (file, sheet, expected) in [
            ("c.xlsx", "LOOT", Some("Loot")),
            ("c.xlsx", "Guns", None),
            ("a.xlsx", "Guns", Some("a.xlsx")),
            ("new/a.xlsx", "Loot", Some("a.xlsx!Loot")),
            ("game/old/a.xlsx", "Loot", Some(r"old\A.xlsx!loot")),
            ("b.xlsx", "Loot", Some("./data/b.xlsx!Loot")),
            ("other/b.xlsx", "Loot", Some("Loot")),
            ("ba.xlsx", "Guns", None),
        ] {
            let chosen = settings.for_sheet(file, sheet).map(|rules| &*rules.pattern.value);
            assert_eq!(chosen, expected, "{file}!{sheet}");
        }
    }

    #[test]
    fn a_sheet_has_the_parts_that_name_it() {
        let patterns = ["Data: 2", "data:2", "a.xlsx!Data: Loot", "OldData: 3", "c.xlsx"];
        let sections = settings(&patterns).sheets;
        assert_eq!(sections.parts_of("a.xlsx", "Data"), ["Data: Loot", "Data: 2"]);
        assert_eq!(sections.parts_of("b.xlsx", "Data"), ["Data: 2"]);
        assert_eq!(sections.parts_of("c.xlsx", "Data"), [""; 0]);
    }
}
