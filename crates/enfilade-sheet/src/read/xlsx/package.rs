//! Where a workbook keeps its parts, and what it says of itself as a whole.

use std::collections::HashMap;

use crate::read::Refusal;
use crate::read::archive::Archive;
use crate::read::relations::{Relation, relations};
use crate::read::results::Freshness;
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

fn freshness(settings: Tag<'_>) -> Freshness {
    // In manual mode, only this number tells XlsxWriter and its ports from today's Excel.
    const XLSXWRITER: u32 = 124_519;
    let is_stale =
        ["calcOnSave", "calcCompleted"].iter().any(|it| settings.flag(it) == Some(false));
    let is_scripted = settings.flag("fullCalcOnLoad") == Some(true)
        || is_stale && settings.number("calcId") == Some(XLSXWRITER);
    Freshness::new(is_scripted, is_stale)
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
            Node::Open("calcPr", tag) => package.results = freshness(tag),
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
