//! Where a workbook keeps its parts, and what it says of itself as a whole.

use std::collections::HashMap;

use crate::Position;
use crate::formula::{DefinedName, Formula, Grammar, Rules};
use crate::read::Refusal;
use crate::read::archive::Archive;
use crate::read::relations::{part_of_kind, relations, workbook_part};
use crate::read::results::Freshness;
use crate::read::xml::{Node, Tag, walk};

#[derive(Default)]
pub(super) struct Package {
    /// The part of each sheet, by the sheet's name.
    pub sheets: HashMap<String, String>,
    pub strings: String,
    pub styles: String,
    pub results: Freshness,
    pub names: Vec<DefinedName>,
    /// Its days count from 1904.
    pub is_1904: bool,
    pub rules: Rules,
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
        let workbook = workbook_part(&relations(archive, "")?);
        let related = relations(archive, &workbook)?;
        let by_id = HashMap::<&str, &str>::from_iter(related.iter().map(|it| (&*it.id, &*it.part)));
        let mut package = Self {
            strings: part_of_kind(&related, "sharedStrings", "xl/sharedStrings.xml"),
            styles: part_of_kind(&related, "styles", "xl/styles.xml"),
            ..Self::default()
        };
        let (mut order, mut open) = (Vec::new(), None);
        walk(archive, &workbook, |node| match node {
            Node::Open("sheet", tag) => {
                let part = tag.get("id").and_then(|id| by_id.get(&*id).copied());
                package.sheets.extend(tag.get("name").zip(part).map(|(a, b)| (a.into(), b.into())));
                order.push(tag.get("name").unwrap_or_default().into_owned());
            }
            Node::Open("workbookPr", tag) => package.is_1904 |= tag.flag("date1904") == Some(true),
            Node::Open("fileVersion", tag) => {
                package.rules.is_libreoffice = tag.get("appName").is_some_and(|it| it == "Calc");
            }
            Node::Open("calcPr", tag) => {
                package.results = freshness(tag);
                package.rules.refusal = (tag.flag("fullPrecision") == Some(false))
                    .then_some("the workbook has precision as displayed");
            }
            Node::Open("definedName", tag) => {
                let sheet =
                    tag.number("localSheetId").and_then(|at| order.get(at as usize).cloned());
                open = tag.get("name").map(|name| (name.into_owned(), sheet, String::new()));
            }
            Node::Text(text) => open.iter_mut().for_each(|(.., formula)| formula.push_str(text)),
            Node::Close("definedName") => {
                package.names.extend(open.take().map(|(name, sheet, text)| {
                    let formula = Formula::parse(
                        text.trim_start_matches('='),
                        Position::default(),
                        Grammar::Excel,
                    );
                    DefinedName { name, sheet, formula }
                }))
            }
            _ => {}
        })?;
        Ok(package)
    }
}
