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
