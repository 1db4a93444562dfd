//! Turns the bytes of a text file into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::Refusal;

/// The text, and the name of its encoding if that was a guess. A byte order mark decides, then
/// the settings; else it is UTF-8 if it can be.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    setting: Option<&'static Encoding>,
) -> Result<(Cow<'a, str>, Option<&'static str>), Refusal> {
    let encoding = setting.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    let (text, used, malformed) = encoding.decode(bytes);
    if setting.is_none() && text.contains('\0') {
        return Err(Refusal::unreadable(
            "is neither a workbook nor text that says its encoding",
            "save the table as .xlsx or as CSV UTF-8; if it is UTF-16 with no byte order mark, set \
             encoding = \"utf-16le\" (or \"utf-16be\") in enfilade.toml",
        ));
    }
    if malformed {
        return Err(Refusal::unreadable(
            format!("is not all in the encoding {}", used.name()),
            "save it again as CSV UTF-8, or name its encoding in enfilade.toml",
        ));
    }
    let is_guess = setting.is_none() && used == encoding && used != UTF_8;
    Ok((text, is_guess.then(|| used.name())))
}
