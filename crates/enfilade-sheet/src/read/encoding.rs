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
    let stated = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(setting);
    // The detector would say UTF-8 too, but only after scoring every other encoding.
    let known = stated.or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let encoding = known.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    let (text, malformed) = encoding.decode_with_bom_removal(bytes);
    if let Some(at) = text.find('\0').filter(|_| setting.is_none()) {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Refusal::unreadable(
            format!("is neither a workbook nor plain text: line {line} has a NUL character"),
            "save the table as .xlsx or as CSV UTF-8; if it is UTF-16 with no byte order mark, set \
             encoding = \"utf-16le\" (or \"utf-16be\") in enfilade.toml",
        ));
    }
    if malformed {
        return Err(Refusal::unreadable(
            format!("is not all in the encoding {}", encoding.name()),
            "save it again as CSV UTF-8, or name its encoding in enfilade.toml",
        ));
    }
    Ok((text, known.is_none().then(|| encoding.name())))
}
