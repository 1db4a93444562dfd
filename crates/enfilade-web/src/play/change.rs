//! A value that is set over a cell, and what becomes of it when the workbook is saved again.

use enfilade_bake::sources::Source;
use enfilade_bake::words::printable;
use enfilade_tools::what_if::{Address, OpenProject, Tunable};
use serde::{Deserialize, Serialize};

/// A text in a cell of the open project, as `sim --set` would put it.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub address: Address,
    pub typed: Typed,
}

/// The part of a change that outlives a version of the workbook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Typed {
    /// Its address in full.
    pub cell: String,
    /// Its address for people: `rifleman.accuracy`.
    name: String,
    text: String,
    /// The workbook's value: in the field's unit, and as the designer sees it.
    saved: String,
    was: String,
    /// What the cell itself holds. It is empty where the value is inherited, or a default.
    contents: String,
}

impl Change {
    pub(crate) fn new(open_project: &OpenProject, tunable: &Tunable, text: String) -> Self {
        let address = tunable.address.clone();
        let saved = saved_value(open_project, &address);
        let typed = Typed {
            cell: address.in_full(),
            name: address.to_string(),
            text,
            was: tunable.present.map_or_else(|| saved.clone(), |present| tunable.text(present)),
            saved,
            contents: contents(open_project, &address),
        };
        Self { address, typed }
    }

    pub(crate) fn cell(&self) -> (&Address, &str) {
        (&self.address, &self.typed.text)
    }

    /// It starts with "Set" and has no tab, so a spreadsheet takes it as one cell of text and never
    /// as a formula.
    pub(crate) fn words(&self) -> String {
        let (Typed { name, was, .. }, place) = (&self.typed, self.address.place());
        printable(&format!("Set {name} to {} (was {was}) at {place}", self.typed.shown()))
    }
}

impl Typed {
    /// The change in another version of the workbook, or `None` if that has its value now. A cell
    /// that was retyped with anything else wins, and the error is a notice that says so. One that
    /// only follows a parent or a constant has not been retyped.
    pub(crate) fn carried_to(self, open_project: &OpenProject) -> Result<Option<Change>, String> {
        let address = open_project.address(&self.cell).map_err(|why| self.given_up(&why))?;
        if saved_value(open_project, &address) == self.saved {
            return Ok(Some(Change { address, typed: self }));
        }
        let tunable = open_project.tunable(&address).map_err(|why| self.given_up(&why))?;
        let change = Change::new(open_project, &tunable, self.text.clone());
        if change.typed.contents == self.contents {
            Ok(Some(change))
        } else if change.typed.was == self.text {
            Ok(None)
        } else {
            Err(self.given_up(&format!("the workbook now has {} there", change.typed.was)))
        }
    }

    pub(crate) fn given_up(&self, why: &str) -> String {
        printable(&format!("{} was set to {} here, and is undone: {why}.", self.name, self.shown()))
    }

    fn shown(&self) -> &str {
        if self.text.trim().is_empty() { "a blank" } else { &self.text }
    }
}

fn saved_value(open_project: &OpenProject, address: &Address) -> String {
    address.value_in(open_project.sources()).map(|value| value.text.to_string()).unwrap_or_default()
}

fn contents(open_project: &OpenProject, address: &Address) -> String {
    let source = address.value_in(open_project.sources()).map(|value| &value.source);
    open_project.formula_in(address).unwrap_or_else(|| match source {
        Some(Source::Own(text)) => text.to_string(),
        _ => String::new(),
    })
}
