//! Carries changes to a decoded text over to its bytes.
//!
//! Encoding all of it again would lose the bytes that did not decode, and respell the characters
//! that an encoding has twice.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::edit::patch::Splice;

pub(super) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    encoding: &'static Encoding,
    mark: &'a [u8],
    body: &'a [u8],
}

impl<'a> Decoded<'a> {
    /// A byte order mark overrules the setting.
    pub(super) fn new(bytes: &'a [u8], setting: Option<&'static Encoding>) -> Self {
        let (encoding, length) = Encoding::for_bom(bytes).unwrap_or((setting.unwrap_or(UTF_8), 0));
        let (mark, body) = bytes.split_at(length);
        Self { text: encoding.decode_without_bom_handling(body).0, encoding, mark, body }
    }

    pub(super) fn can_hold(&self, text: &str) -> bool {
        self.encoding.decode_without_bom_handling(&self.encode(text)).0 == text
    }

    /// The file's bytes, with splices that are in the order of its text.
    pub(super) fn splice(&self, splices: &[Splice]) -> Option<Vec<u8>> {
        let (mut bytes, mut done) = (self.mark.to_vec(), 0);
        let mut place_of = self.places();
        for Splice { old, new } in splices {
            bytes.extend(self.body.get(done..place_of(old.start)?)?);
            bytes.extend(&*self.encode(new));
            done = place_of(old.end)?;
        }
        bytes.extend(self.body.get(done..)?);
        Some(bytes)
    }

    /// From rising offsets in the text to those in the body.
    fn places(&self) -> impl FnMut(usize) -> Option<usize> {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut read, mut written) = (0, 0);
        move |offset| {
            if matches!(self.text, Cow::Borrowed(_)) {
                return Some(offset);
            }
            if offset == self.text.len() {
                return Some(self.body.len());
            }
            while written < offset {
                written +=
                    decoder.decode_to_utf8(self.body.get(read..=read)?, &mut [0; 32], false).2;
                read += 1;
            }
            // A character that is cut short comes out only with the separator after it.
            read.checked_sub(self.encode(self.text.get(offset..written)?).len())
        }
    }

    fn encode<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0
        }
    }
}
