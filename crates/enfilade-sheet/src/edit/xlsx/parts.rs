//! The parts of a zipped workbook. Those that do not change are copied without being unpacked.

use std::collections::HashMap;
use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;

use super::markup::Element;
use crate::Refusal;
use crate::edit::patch::Patch;
use crate::read::archive::{self, Archive};
use crate::read::relations::{Relation, list_of, relations};

pub(super) struct Parts<'a> {
    bytes: &'a [u8],
    archive: Archive<'a>,
    /// By index in the archive. `None` is a part that is dropped.
    changed: HashMap<usize, Option<String>>,
}

impl<'a> Parts<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        Ok(Self { bytes, archive: archive::open(bytes)?, changed: HashMap::new() })
    }

    pub(super) fn relations(&mut self, part: &str) -> Result<Vec<Relation>, Refusal> {
        relations(&mut self.archive, part)
    }

    /// A part as it was before any change.
    pub(super) fn text(&mut self, part: &str) -> Result<String, Refusal> {
        let index = self.index(part)?;
        io::read_to_string(self.archive.by_index(index).map_err(Refusal::damaged)?).map_err(|_| {
            Refusal::unreadable("has a part that is not UTF-8", "open it in Excel, and save it")
        })
    }

    /// Patches a part, given its root element. A part can be changed only once.
    pub(super) fn change<T>(
        &mut self,
        part: &str,
        change: impl for<'t> FnOnce(Element<'t>, &mut Patch<'t>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (index, old) = (self.index(part)?, self.text(part)?);
        let mut patch = Patch::new(&old);
        let outcome = change(Element::root(&old)?, &mut patch)?;
        let new = patch.apply()?;
        if new != old && self.changed.insert(index, Some(new)).is_some() {
            return Err(Refusal::damaged(format!("{part} is used twice")));
        }
        Ok(outcome)
    }

    /// Drops a part, with its content type and its owner's relationship to it.
    pub(super) fn remove(&mut self, owner: &str, relation: &Relation) -> Result<(), Refusal> {
        self.changed.extend(archive::find(&mut self.archive, &relation.part).map(|it| (it, None)));
        self.unlist(&list_of(owner), |it| it.get("Id").is_some_and(|id| id == relation.id))?;
        let name = format!("/{}", relation.part);
        self.unlist("[Content_Types].xml", |it| {
            it.get("PartName").is_some_and(|own| own.eq_ignore_ascii_case(&name))
        })
    }

    pub(super) fn finish(mut self) -> Result<Vec<u8>, Refusal> {
        if self.changed.is_empty() {
            return Ok(self.bytes.into());
        }
        self.zip().map_err(Refusal::damaged)
    }

    fn index(&mut self, part: &str) -> Result<usize, Refusal> {
        let index = archive::find(&mut self.archive, part);
        index.ok_or_else(|| Refusal::damaged(format!("{part} is missing")))
    }

    fn unlist(&mut self, list: &str, goes: impl Fn(Element<'_>) -> bool) -> Result<(), Refusal> {
        self.change(list, |root, patch| {
            root.children()?.into_iter().filter(|&it| goes(it)).for_each(|it| patch.remove(it));
            Ok(())
        })
    }

    fn zip(&mut self) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::with_capacity(self.bytes.len())));
        zip.set_raw_comment(self.archive.comment().into())?;
        for index in 0..self.archive.len() {
            let part = self.archive.by_index_raw(index)?;
            match self.changed.get(&index) {
                None => zip.raw_copy_file(part)?,
                Some(None) => {}
                // It keeps its date too, so the same edit always gives the same bytes.
                Some(Some(text)) => {
                    zip.start_file(String::from_utf8_lossy(part.name_raw()), part.options())?;
                    zip.write_all(text.as_bytes())?;
                }
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}
