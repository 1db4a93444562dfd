//! The elements of an XML part as slices of its text, and how to patch them.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use crate::edit::patch::Patch;
use crate::{Area, Refusal};

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub whole: &'a str,
    /// Its name and attributes, without the brackets.
    tag: &'a str,
    /// With its prefix.
    name: &'a str,
    /// `None` if it closes itself.
    inner: Option<&'a str>,
}

/// The outermost elements of a text.
fn elements(text: &str) -> Result<Vec<Element<'_>>, Refusal> {
    let (mut xml, mut found) = (Reader::from_str(text), Vec::new());
    let done = |xml: &Reader<&[u8]>| text.len() - xml.get_ref().len();
    loop {
        let (tag, closer) = match xml.read_event().map_err(Refusal::damaged)? {
            Event::Start(tag) => (tag, ">"),
            Event::Empty(tag) => (tag, "/>"),
            Event::Eof => return Ok(found),
            _ => continue,
        };
        let opened = done(&xml);
        let start = opened - closer.len() - tag.len();
        let mut inner = None;
        if closer == ">" {
            xml.read_to_end(tag.name()).map_err(Refusal::damaged)?;
            inner = text[opened..done(&xml)].rsplit_once('<').map(|(inner, _)| inner);
        }
        found.push(Element {
            whole: &text[start - 1..done(&xml)],
            tag: &text[start..][..tag.len()],
            name: &text[start..][..tag.name().as_ref().len()],
            inner,
        });
    }
}

/// The first of some elements that has this name.
pub(super) fn named<'a>(elements: &[Element<'a>], name: &str) -> Option<Element<'a>> {
    elements.iter().copied().find(|it| it.name() == name)
}

impl<'a> Element<'a> {
    pub(super) fn root(part: &'a str) -> Result<Self, Refusal> {
        elements(part)?.pop().ok_or_else(|| Refusal::damaged("a part is empty"))
    }

    pub(super) fn children(self) -> Result<Vec<Self>, Refusal> {
        elements(self.inner())
    }

    pub(super) fn children_named(self, name: &str) -> Result<Vec<Self>, Refusal> {
        Ok(self.children()?.into_iter().filter(|it| it.name() == name).collect())
    }

    /// As it is written, escapes and all.
    pub(super) fn inner(self) -> &'a str {
        self.inner.unwrap_or_default()
    }

    pub(super) fn text(self) -> Result<String, Refusal> {
        let (mut xml, mut text) = (Reader::from_str(self.inner()), String::new());
        loop {
            match xml.read_event().map_err(Refusal::damaged)? {
                Event::Text(piece) => text += &piece.xml10_content(),
                Event::CData(piece) => text += &piece.xml10_content(),
                Event::GeneralRef(entity) => {
                    text += &unescape(&format!("&{};", &*entity)).map_err(Refusal::damaged)?;
                }
                Event::Eof => return Ok(text),
                _ => {}
            }
        }
    }

    /// Without its prefix.
    pub(super) fn name(self) -> &'a str {
        &self.name[self.prefix().len()..]
    }

    /// `x:`, or nothing. New children take their parent's.
    pub(super) fn prefix(self) -> &'a str {
        &self.name[..self.name.find(':').map_or(0, |at| at + 1)]
    }

    pub(super) fn get(self, name: &str) -> Option<Cow<'a, str>> {
        unescape(self.attribute(name)?.1).ok()
    }

    pub(super) fn number(self, name: &str) -> Option<u32> {
        self.get(name)?.trim().parse().ok()
    }

    /// Its `ref`.
    pub(super) fn area(self) -> Option<Area> {
        Area::parse(&self.get("ref")?)
    }

    /// An attribute from the space before it to its last quote, and its value as written.
    fn attribute(self, name: &str) -> Option<(&'a str, &'a str)> {
        let mut all = Attributes::new(self.tag, self.name.len());
        all.with_checks(false);
        let mut start = self.name.len();
        for attribute in all.map_while(Result::ok) {
            let Cow::Borrowed(value) = attribute.value else { return None };
            let end = value.as_ptr().addr() - self.tag.as_ptr().addr() + value.len() + 1;
            let key = attribute.key;
            if key.as_namespace_binding().is_none() && key.local_name().as_ref() == name {
                return Some((&self.tag[start..end], value));
            }
            start = end;
        }
        None
    }
}

impl<'a> Patch<'a> {
    pub(super) fn remove(&mut self, element: Element<'a>) {
        self.replace(element.whole, "");
    }

    /// Sets or removes an attribute. The value must need no escaping.
    pub(super) fn set(&mut self, element: Element<'a>, name: &str, value: Option<&str>) {
        match (element.attribute(name), value) {
            (Some((_, old)), Some(value)) => self.replace(old, value),
            (Some((whole, _)), None) => self.replace(whole, ""),
            (None, Some(value)) => self.insert_after(element.tag, format!(" {name}=\"{value}\"")),
            (None, None) => {}
        }
    }

    pub(super) fn set_area(&mut self, element: Element<'a>, Area { first, last }: Area) {
        self.set(element, "ref", Some(&format!("{first}:{last}")));
    }

    pub(super) fn set_inner(&mut self, element: Element<'a>, xml: String) {
        match element.inner {
            Some(inner) => self.replace(inner, xml),
            None => self.insert(element, None, xml),
        }
    }

    /// Adds a child after another, or else as the first.
    pub(super) fn insert(&mut self, parent: Element<'a>, after: Option<Element<'a>>, xml: String) {
        match (after, parent.inner) {
            _ if xml.is_empty() => {}
            (Some(sibling), _) => self.insert_after(sibling.whole, xml),
            (None, Some(inner)) => self.replace(&inner[..0], xml),
            // Between the two characters of `/>`, so that any number of children share one end tag.
            (None, None) => {
                let (slash, bracket) = parent.whole[parent.whole.len() - 2..].split_at(1);
                self.replace(slash, ">");
                self.insert_after(slash, xml);
                self.replace(bracket, format!("</{}>", parent.name));
            }
        }
    }
}
