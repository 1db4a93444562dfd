//! One cell element of an ods file, which has both a value and the text that was shown for it.

use super::styles::Style;
use crate::cell::seconds_in;
use crate::read::date;
use crate::read::results::WrittenFormula;
use crate::read::shown::{Font, TextRuns, is_meaningful, look_of_text};
use crate::read::xml::Tag;
use crate::{Area, Content, Digits, Look, Marks, Position, Stored, is_error};

#[derive(Default)]
pub(super) struct OdsCell {
    pub column: u32,
    pub repeats: u32,
    /// `None` if it takes the style of its row or column.
    pub style: Option<Style>,
    pub formula: Option<WrittenFormula>,
    kind: String,
    value: String,
    /// `None` if it has no paragraph at all.
    shown: Option<String>,
    runs: TextRuns,
}

/// A formula without its `of:=`.
pub(super) fn without_prefix(formula: &str) -> &str {
    formula
        .strip_prefix("of:")
        .unwrap_or(formula)
        .split_once('=')
        .filter(|(before, _)| !before.contains(['(', '[', '"']))
        .map_or(formula, |(_, formula)| formula)
}

impl OdsCell {
    pub(super) fn new(tag: Tag<'_>, at: Position) -> Self {
        let any_of =
            |names: &[&str]| names.iter().find_map(|name| tag.get(name)).unwrap_or_default().into();
        let formula = tag.get("formula");
        let spans = tag
            .number("number-matrix-rows-spanned")
            .zip(tag.number("number-matrix-columns-spanned"));
        let last = |first: u32, count: u32| first.saturating_add(count.clamp(1, 1 << 14) - 1);
        let filled = spans.map(|(lines, columns)| Area {
            first: at,
            last: (last(at.line, lines), last(at.column, columns)).into(),
        });
        Self {
            kind: any_of(&["calcext:value-type", "value-type"]),
            value: match tag.get("date-value").or_else(|| tag.get("time-value")) {
                Some(stored) => date::of_iso(&stored),
                None => any_of(&["value", "boolean-value", "string-value"]),
            },
            formula: formula.map(|text| WrittenFormula {
                text: without_prefix(&text).into(),
                shared: None,
                filled,
            }),
            ..Self::default()
        }
    }

    pub(super) fn open_paragraph(&mut self) {
        match &mut self.shown {
            Some(shown) => shown.push('\n'),
            None => self.shown = Some(String::new()),
        }
    }

    pub(super) fn add_text(&mut self, text: &str, font: Font) {
        self.shown.get_or_insert_default().push_str(text);
        self.runs.add(text, font);
    }

    pub(super) fn content(&self) -> Option<Content<'_>> {
        let shown = self.shown.as_deref().unwrap_or_default();
        let value = if self.value.is_empty() { shown } else { &self.value };
        Some(match (self.kind.as_str(), &self.formula) {
            // Some writers save an error as the number 0, with the error as its text.
            (kind, _) if kind == "error" || is_error(shown.trim()) => Content::Error(shown),
            ("float" | "percentage" | "currency", _) if !value.is_empty() => {
                value.parse().map_or(Content::Text(value), Content::Number)
            }
            ("boolean", _) => Content::Flag(value.eq_ignore_ascii_case("true")),
            ("date" | "time", _) => Content::Date(value),
            // A formula whose result is no text at all is saved with no type, but with a paragraph.
            (kind, Some(formula))
                if value.is_empty() && kind != "string" && self.shown.is_none() =>
            {
                Content::Formula(&formula.text)
            }
            _ if value.is_empty() && self.formula.is_none() => return None,
            _ => match shown.split_once(value) {
                Some((before, after)) if is_meaningful(before) || is_meaningful(after) => {
                    Content::Text(shown)
                }
                _ => Content::Text(value),
            },
        })
    }

    /// What it stores, where that is not its content.
    pub(super) fn stored(&self, content: Content<'_>) -> Option<Stored> {
        match content {
            Content::Date(text) => date::serial(text).map(Stored::Number),
            Content::Text(text) if !self.value.is_empty() && self.value != text.trim() => {
                Some(Stored::Text(self.value.clone()))
            }
            Content::Text(text) if text.trim() != text => Some(content.into()),
            _ => None,
        }
    }

    pub(super) fn look(&self, content: Content<'_>, style: Style) -> Look {
        let percent = self.kind == "percentage";
        match (content, self.shown.as_deref()) {
            (Content::Number(number), Some(shown)) if !self.value.is_empty() => {
                // A formula with no format is shown in that of what it uses, but saved as a float.
                let inherits = self.formula.is_some() && !style.has_format && shown.contains('%');
                look_of_text(shown, number, percent || inherits, style.is_divided)
            }
            (Content::Text(text), Some(shown))
                if !shown.contains(text.lines().next().unwrap_or_default()) =>
            {
                Look { before: shown.into(), digits: Digits::None, ..Look::default() }
            }
            // Only a saved text tells what its format does.
            (Content::Formula(_), _) if style.has_format => {
                Look::unclear("a format that was saved with no result")
            }
            _ => Look { percent, ..Look::default() },
        }
    }

    pub(super) fn marks(&self, style: Style) -> Marks {
        let duration = Marks::DURATION.when(self.kind == "time" && self.shows_its_seconds());
        self.runs.marks(style.font.struck == Some(true)).and(duration)
    }

    /// Whether its text, with the last part as seconds, is the time that it stores.
    fn shows_its_seconds(&self) -> bool {
        let shown = self.shown.as_deref().filter(|text| text.contains(':'));
        let shown = shown.and_then(|text| seconds_in(&text.replace(',', ".")));
        shown.zip(seconds_in(&self.value)).is_some_and(|(shown, own)| (shown - own).abs() < 1.0)
    }
}
