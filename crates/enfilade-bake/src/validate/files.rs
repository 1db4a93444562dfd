//! Each file that a cell names must exist.

use std::collections::HashSet;

use crate::cell::Value;
use crate::diagnostic::suggest::closest;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Fault, Report};
use crate::files::assets::{Assets, MissingPart};
use crate::resolve::{Resolved, Rows};

/// Past this many missing files, no name is suggested, so that a moved folder is quickly told of.
const MOST_SUGGESTIONS: usize = 20;

pub(super) fn check(tables: &Resolved<'_>, report: &mut Report) {
    let Some(folder) = &tables.0[0].settings.folder else { return };
    let mut checker = Checker { assets: Assets::new(folder), missing: 0 };
    for rows in &tables.0 {
        for field in (0..rows.fields.len()).filter(|&at| !rows.fields[at].files.is_empty()) {
            checker.check_column(rows, field, report);
        }
    }
}

struct Checker<'a> {
    assets: Assets<'a>,
    missing: usize,
}

impl Checker<'_> {
    fn check_column(&mut self, rows: &Rows<'_>, field: usize, report: &mut Report) {
        let (declared, mut found) = (&rows.fields[field], HashSet::new());
        let parts = [declared.key().unwrap_or(declared.item()), declared.item()];
        for &row in &rows.sorted {
            for (value, part) in rows.value(row, field).scalars().zip(parts.iter().cycle()) {
                let Value::Text(name) = value else { continue };
                if part.files.is_empty() || found.contains(name) {
                    continue;
                }
                let Some(fault) = self.fault(part.files, name) else {
                    found.insert(name);
                    continue;
                };
                report.add(rows.blame_source(row, field, fault));
                break;
            }
        }
    }

    fn fault(&mut self, pattern: &str, name: &str) -> Option<Fault> {
        let path = Assets::path(pattern, name);
        let MissingPart { part, others } = self.assets.find(&path).err()?;
        self.missing += 1;
        let near = (self.missing <= MOST_SUGGESTIONS).then(|| closest(&part, others)).flatten();
        let help = match near {
            _ if name.contains('\\') => "part folders with /, which works on every platform".into(),
            Some(near) if near.to_lowercase() == part.to_lowercase() => {
                format!("on the disk it is {near}, and letter case counts on most platforms")
            }
            Some(near) if pattern == "*" => format!("its folder has {near}"),
            None if pattern == "*" => {
                "add the file, or type its path from the project's folder".into()
            }
            Some(near) => {
                format!("its folder has {near}; the cell holds what stands for * in {pattern}")
            }
            None => format!("add the file, or type what stands for * in {pattern}"),
        };
        let complaint = format!("names {}, but there is no file {path}", quote(name));
        Some(Fault::new(Code::UnknownReference, complaint, help))
    }
}
