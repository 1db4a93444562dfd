//! Where a workbook keeps its parts, and what it says of itself as a whole.

use std::collections::HashMap;

use crate::read::Refusal;
use crate::read::archive::Archive;
use crate::read::xml::{Node, Tag, walk};

#[derive(Default)]
pub(super) struct Package {
    /// The part of each sheet, by the sheet's name.
    pub sheets: HashMap<String, String>,
    pub strings: String,
    pub styles: String,
    pub results: Freshness,
    /// What each defined name stands for, by the name in lower case.
    pub names: HashMap<String, String>,
}

/// How far the saved results of formulas can be trusted.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Freshness {
    #[default]
    Current,
    /// Cells may have changed since they were calculated.
    Stale,
    /// A script wrote them, and put 0 for those that it was not given.
    Scripted,
}

impl Freshness {
    fn of(settings: Tag<'_>) -> Self {
        // In manual mode, only this number tells XlsxWriter and its ports from today's Excel.
        const XLSXWRITER: u32 = 124_519;
        let is_stale =
            ["calcOnSave", "calcCompleted"].iter().any(|it| settings.flag(it) == Some(false));
        let is_scripted = settings.flag("fullCalcOnLoad") == Some(true)
            || is_stale && settings.number("calcId") == Some(XLSXWRITER);
        match (is_scripted, is_stale) {
            (true, _) => Self::Scripted,
            (false, true) => Self::Stale,
            (false, false) => Self::Current,
        }
    }
}

impl Package {
    pub(super) fn read(archive: &mut Archive<'_>) -> Result<Self, Refusal> {
        let part = |relations: &[Relation], kind: &str, usual: &str| {
            relations.iter().find(|it| it.kind == kind).map_or(usual, |it| &it.part).to_owned()
        };
        let workbook = part(&relations(archive, "")?, "officeDocument", "xl/workbook.xml");
        let related = relations(archive, &workbook)?;
        let by_id = HashMap::<&str, &str>::from_iter(related.iter().map(|it| (&*it.id, &*it.part)));
        let mut package = Self {
            strings: part(&related, "sharedStrings", "xl/sharedStrings.xml"),
            styles: part(&related, "styles", "xl/styles.xml"),
            ..Self::default()
        };
        let mut name = None;
        walk(archive, &workbook, |node| match node {
            Node::Open("sheet", tag) => {
                let part = tag.get("id").and_then(|id| by_id.get(&*id).copied());
                package.sheets.extend(tag.get("name").zip(part).map(|(a, b)| (a.into(), b.into())));
            }
            Node::Open("calcPr", tag) => package.results = Freshness::of(tag),
            Node::Open("definedName", tag) => name = tag.get("name").map(|it| it.to_lowercase()),
            Node::Close("definedName") => name = None,
            Node::Text(text) => {
                if let Some(name) = &name {
                    package.names.entry(name.clone()).or_default().push_str(text);
                }
            }
            _ => {}
        })?;
        Ok(package)
    }
}

pub(super) struct Relation {
    id: String,
    /// The last word of its type.
    pub kind: String,
    pub part: String,
}

/// The parts that a part refers to.
pub(super) fn relations(archive: &mut Archive<'_>, part: &str) -> Result<Vec<Relation>, Refusal> {
    let (folder, file) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
    let mut found = Vec::new();
    walk(archive, &format!("{folder}_rels/{file}.rels"), |node| {
        if let Node::Open("Relationship", tag) = node {
            let [id, kind, target] =
                ["Id", "Type", "Target"].map(|it| tag.get(it).unwrap_or_default());
            let kind = kind.rsplit('/').next().unwrap_or_default().into();
            found.push(Relation { id: id.into(), kind, part: join(folder, &target) });
        }
    })?;
    Ok(found)
}

fn join(folder: &str, target: &str) -> String {
    let mut steps = Vec::new();
    let start = if target.starts_with('/') { "" } else { folder };
    for step in start.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}
