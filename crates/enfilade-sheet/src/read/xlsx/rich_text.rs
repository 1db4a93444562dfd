//! The runs of a shared or an inline string, of which calamine gives only the letters.

use std::collections::HashMap;

use crate::read::Refusal;
use crate::read::archive::Archive;
use crate::read::shown::{Font, TextRuns};
use crate::read::xml::{Node, walk};

/// Collects the fonts of one string from its XML.
#[derive(Default)]
pub(super) struct RichText {
    pub runs: TextRuns,
    font: Font,
    in_text: bool,
    /// Inside a guide to pronunciation, which is not part of the text.
    in_phonetics: bool,
}

impl RichText {
    pub(super) fn visit(&mut self, node: &Node<'_>) {
        match *node {
            Node::Close("r") => self.font = Font::default(),
            // A run with a font of its own takes nothing from the cell's.
            Node::Open("rPr", _) => self.font.struck = Some(false),
            Node::Open("strike", tag) => self.font.struck = tag.flag("val").or(Some(true)),
            Node::Open("vertAlign", tag) => {
                self.font.raised = tag.get("val").is_some_and(|it| it != "baseline");
            }
            Node::Open("rPh", _) | Node::Close("rPh") => self.in_phonetics ^= true,
            Node::Open("t", _) | Node::Close("t") => self.in_text ^= true,
            Node::Text(text) if self.in_text && !self.in_phonetics => {
                self.runs.add(text, self.font)
            }
            _ => {}
        }
    }
}

/// The shared strings that are not plain, by their numbers.
pub(super) fn shared(
    archive: &mut Archive<'_>,
    part: &str,
) -> Result<HashMap<u32, TextRuns>, Refusal> {
    let (mut found, mut number, mut string) = (HashMap::new(), 0, RichText::default());
    walk(archive, part, |node| match node {
        Node::Close("si") => {
            let runs = std::mem::take(&mut string).runs;
            found.extend((!runs.is_plain()).then_some((number, runs)));
            number += 1;
        }
        node => string.visit(&node),
    })?;
    Ok(found)
}
