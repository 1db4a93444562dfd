//! The XML parts of a zipped workbook, as a stream of tags and text.

use std::borrow::Cow;
use std::io::BufReader;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::Refusal;
use super::archive::Archive;
use crate::Area;

/// Names are without their prefixes, which differ from writer to writer.
pub(super) enum Node<'a> {
    Open(&'a str, Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Tag<'a>(&'a BytesStart<'a>);

impl<'a> Tag<'a> {
    /// An attribute. Its prefix counts only if `name` has one.
    pub(super) fn get(self, name: &str) -> Option<Cow<'a, str>> {
        // Most that are asked for are absent, which is quicker to see than to parse the others.
        if !self.0.attributes_raw().contains(name) {
            return None;
        }
        let mut all = self.0.attributes();
        all.with_checks(false);
        let found = all
            .flatten()
            .find(|it| it.key.as_ref() == name || it.key.local_name().as_ref() == name)?;
        match found.value {
            Cow::Borrowed(value) => unescape(value).ok(),
            Cow::Owned(value) => Some(value.into()),
        }
    }

    pub(super) fn number(self, name: &str) -> Option<u32> {
        self.get(name)?.trim().parse().ok()
    }

    /// Its `ref`.
    pub(super) fn area(self) -> Option<Area> {
        Area::parse(&self.get("ref")?)
    }

    pub(super) fn flag(self, name: &str) -> Option<bool> {
        self.get(name).map(|value| matches!(&*value, "1" | "true"))
    }

    pub(super) fn has_prefix(self, prefix: &str) -> bool {
        self.0.name().prefix().is_some_and(|own| own.as_ref() == prefix)
    }
}

/// Visits a part from start to end. One that is not there is empty.
pub(super) fn walk(
    archive: &mut Archive<'_>,
    part: &str,
    mut visit: impl FnMut(Node<'_>),
) -> Result<(), Refusal> {
    let Some(index) = super::archive::find(archive, part) else { return Ok(()) };
    let part = archive.by_index(index).map_err(Refusal::damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(Refusal::damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => visit(Node::Open(tag.local_name().into_inner(), Tag(&tag))),
            Event::End(tag) => visit(Node::Close(tag.local_name().into_inner())),
            Event::Text(text) => visit(Node::Text(&text)),
            Event::CData(text) => visit(Node::Text(&text)),
            Event::GeneralRef(entity) => {
                visit(Node::Text(&unescape(&format!("&{};", &*entity)).unwrap_or_default()));
            }
            _ => {}
        }
    }
}
