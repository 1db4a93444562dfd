//! The little of an ods file's styles that bears on what a cell says.

use std::collections::{HashMap, HashSet};

use crate::read::shown::Font;
use crate::read::xml::Node;

#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub font: Font,
    pub has_format: bool,
    /// Its number format has a section that divides by thousands.
    pub is_divided: bool,
    /// It is the style of a table that is not shown.
    pub is_hidden: bool,
}

/// One pass is enough: a style's parent, and the sections of a number format, are written before
/// it.
#[derive(Default)]
pub(super) struct OdsStyles {
    styles: HashMap<String, Style>,
    divided_formats: HashSet<String>,
    /// The name of the style or number format that is being read.
    open: String,
}

impl OdsStyles {
    pub(super) fn get(&self, name: Option<impl AsRef<str>>) -> Option<Style> {
        Some(self.styles.get(name?.as_ref()).copied().unwrap_or_default())
    }

    pub(super) fn visit(&mut self, node: &Node<'_>) {
        let Node::Open(element, tag) = *node else { return };
        let is_divided = |name| tag.get(name).is_some_and(|it| self.divided_formats.contains(&*it));
        match element {
            "style" => {
                let mut style = self.get(tag.get("parent-style-name")).unwrap_or_default();
                if tag.get("data-style-name").is_some() {
                    style.has_format = tag.get("data-style-name").is_some_and(|name| name != "N0");
                    style.is_divided = is_divided("data-style-name");
                }
                self.open = tag.get("name").unwrap_or_default().into();
                self.styles.insert(self.open.clone(), style);
            }
            _ if element.ends_with("-style") => {
                self.open = tag.get("name").unwrap_or_default().into()
            }
            "number" | "map"
                if tag.get("display-factor").is_some_and(|it| it != "1")
                    || is_divided("apply-style-name") =>
            {
                self.divided_formats.insert(self.open.clone());
            }
            _ => {}
        }
        match (element, self.styles.get_mut(&self.open)) {
            ("text-properties", Some(Style { font, .. })) => {
                // For part of a text, LibreOffice may write only the line's type.
                let line = tag
                    .get("text-line-through-style")
                    .or_else(|| tag.get("text-line-through-type"));
                font.struck = line.map(|it| it != "none").or(font.struck);
                font.raised =
                    tag.get("text-position").map_or(font.raised, |it| !it.starts_with('0'));
            }
            ("table-properties", Some(style)) => {
                style.is_hidden = tag.flag("display") == Some(false)
            }
            _ => {}
        }
    }
}
