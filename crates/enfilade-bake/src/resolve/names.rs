//! Reads a row's name, and says why it cannot have that one.

use enfilade_sheet::{Line, Position};

use super::Row;
use crate::cell::checked_name;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic, Fault};
use crate::find::Block;

pub(super) fn read_name(block: &Block<'_>, line: Line<'_>) -> Result<String, Box<Diagnostic>> {
    let refuse = |column, fault: Fault| {
        let subject = format!("the name in {}", block.sheet.grid.line_name(line.number));
        let problem = fault.about(&subject).of_field("name");
        Box::new(block.locate(Position { line: line.number, column }, problem))
    };
    for column in block.keys() {
        let fault = match line.get(column) {
            Some(cell) => Fault::of_any(&cell),
            None => Some(missing_name(block, line)),
        };
        if let Some(fault) = fault {
            return Err(refuse(column, fault));
        }
    }
    checked_name(&block.name_of(line).unwrap_or_default()).map_err(|flaw| {
        let help = "use a short name on one line, like heavy_gunner";
        refuse(block.key, Fault::new(Code::InvalidName, flaw, help))
    })
}

fn missing_name(block: &Block<'_>, line: Line<'_>) -> Fault {
    if block.name_of(line).is_some() {
        let help = "fill in each column of the key, or type # if the row is scratch";
        return Fault::new(Code::MissingName, "lacks one of its parts", help);
    }
    let mut help = String::from("type a name, or # if the row is scratch");
    if block.fields.iter().any(|field| field.may_continue) {
        help += "; to go on with a list, it must be straight under its row and hold only items";
    }
    Fault::new(Code::MissingName, "is blank, but the row has values", help)
}

pub(super) fn duplicate(again: &Row<'_>, first: &Row<'_>) -> Diagnostic {
    let problem = |place: &str| {
        Diagnostic::new(Code::DuplicateName, format!("{} has the same name as {} at {place}", quote(&again.name), quote(&first.name)))
            .with_help("rename one, or start it with # to switch it off; case, spaces, _ and - make no difference")
            .of_row(&again.name)
            .of_field("name")
    };
    let Some(((block, line), (first_block, first_line))) = again.home.zip(first.home) else {
        return problem("another row");
    };
    let cell = Position { line: line.number, column: block.key };
    let (other, sheet) =
        (Position { line: first_line.number, column: first_block.key }, first_block.sheet);
    if sheet.number == block.sheet.number {
        problem(&format!("{}!{}", sheet.name, sheet.grid.place(other)))
            .at_both(sheet, [cell, other], block.anchor(), "first here")
            .labelled("and again here")
    } else {
        block.locate(cell, problem(&first_block.address(other)))
    }
}
