//! Defined names.

use std::collections::{BTreeMap, BTreeSet};

use super::Sheets;
use super::contents::escape;
use super::markup::{Element, named};
use super::obstacles::formula_fits;
use crate::edit::NameEdit;
use crate::edit::patch::Patch;
use crate::{Position, Refusal};

/// `children` are the workbook's.
pub(super) fn edit<'a>(
    workbook: Element<'a>,
    children: &[Element<'a>],
    sheets: &Sheets,
    edits: &[NameEdit],
    patch: &mut Patch<'a>,
) -> Result<(), Refusal> {
    let mut wanted = BTreeMap::new();
    for edit in edits {
        if !edit.formula.as_deref().is_none_or(formula_fits) {
            return Err(refusal(edit, "give it a formula of up to 8,192 characters"));
        }
        let scope = edit.sheet.as_ref().map(|name| sheets.get(name)).transpose()?;
        wanted.insert((edit.name.to_lowercase(), scope.map(|it| it.index)), edit);
    }

    let list = named(children, "definedNames");
    let old = list.map_or(Ok(Vec::new()), Element::children)?;
    let (mut known, mut removed) = (BTreeSet::new(), Vec::new());
    for &name in &old {
        let key =
            (name.get("name").unwrap_or_default().to_lowercase(), name.number("localSheetId"));
        match wanted.get(&key).map(|edit| &edit.formula) {
            Some(Some(formula)) => patch.set_inner(name, escape(formula)),
            Some(None) => removed.push(name),
            None => {}
        }
        known.insert(key);
    }

    let x = list.unwrap_or(workbook).prefix();
    let new = wanted.iter().filter(|(key, _)| !known.contains(key));
    let new: String = new.map(|(key, edit)| define(edit, key.1, x)).collect::<Result<_, _>>()?;
    match list {
        // The schema allows no empty list.
        Some(list) if new.is_empty() && !old.is_empty() && removed.len() == old.len() => {
            patch.remove(list);
        }
        Some(list) => {
            removed.into_iter().for_each(|name| patch.remove(name));
            patch.insert(list, old.last().copied(), new);
        }
        None if new.is_empty() => {}
        None => {
            let before = ["externalReferences", "functionGroups", "sheets"];
            let after = before.iter().find_map(|name| named(children, name));
            patch.insert(workbook, after, format!("<{x}definedNames>{new}</{x}definedNames>"));
        }
    }
    Ok(())
}

fn define(edit: &NameEdit, scope: Option<u32>, x: &str) -> Result<String, Refusal> {
    let NameEdit { name, formula: Some(formula), .. } = edit else { return Ok(String::new()) };
    if !is_name(name) {
        return Err(refusal(
            edit,
            "start it with a letter, use no spaces, and avoid a cell's address",
        ));
    }
    let scope = scope.map_or(String::new(), |index| format!(r#" localSheetId="{index}""#));
    Ok(format!(r#"<{x}definedName name="{name}"{scope}>{}</{x}definedName>"#, escape(formula)))
}

fn is_name(name: &str) -> bool {
    let letters = name.replace(|it: char| it.is_ascii_digit(), "").to_ascii_uppercase();
    let is_address = Position::parse(name).is_some_and(Position::is_on_a_sheet)
        || matches!(&*letters, "R" | "C" | "RC");
    name.starts_with(|it: char| it.is_alphabetic() || "_\\".contains(it))
        && name.chars().all(|it| it.is_alphanumeric() || "_\\.?".contains(it))
        && name.chars().count() <= 255
        && !is_address
}

fn refusal(edit: &NameEdit, help: &'static str) -> Refusal {
    Refusal::unreadable(format!("cannot take the defined name {}", edit.name), help)
}
