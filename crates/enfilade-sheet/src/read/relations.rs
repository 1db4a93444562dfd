//! How the parts of an xlsx or xlsb file refer to each other.

use super::Refusal;
use super::archive::Archive;
use super::xml::{Node, walk};

pub(crate) struct Relation {
    pub id: String,
    /// The last word of its type.
    pub kind: String,
    pub part: String,
}

/// The parts that a part refers to.
pub(crate) fn relations(archive: &mut Archive<'_>, part: &str) -> Result<Vec<Relation>, Refusal> {
    let (folder, _) = folder_and_file(part);
    let mut found = Vec::new();
    walk(archive, &list_of(part), |node| {
        if let Node::Open("Relationship", tag) = node {
            let [id, kind, target] =
                ["Id", "Type", "Target"].map(|it| tag.get(it).unwrap_or_default());
            let kind = kind.rsplit('/').next().unwrap_or_default().into();
            found.push(Relation { id: id.into(), kind, part: join(folder, &target) });
        }
    })?;
    Ok(found)
}

/// The part that lists the relations of a part.
pub(crate) fn list_of(part: &str) -> String {
    let (folder, file) = folder_and_file(part);
    format!("{folder}_rels/{file}.rels")
}

/// The first related part of some kind, or else its usual name.
pub(crate) fn part_of_kind(related: &[Relation], kind: &str, usual: &str) -> String {
    related.iter().find(|it| it.kind == kind).map_or(usual, |it| &it.part).into()
}

/// The main part of an xlsx file, given the relations of the file itself.
pub(crate) fn workbook_part(related: &[Relation]) -> String {
    part_of_kind(related, "officeDocument", "xl/workbook.xml")
}

fn folder_and_file(part: &str) -> (&str, &str) {
    part.split_at(part.rfind('/').map_or(0, |at| at + 1))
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
