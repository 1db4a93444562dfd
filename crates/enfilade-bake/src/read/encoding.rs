//! Turns the bytes of a text file into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Refusal;

/// The text, and the name of its encoding if that was a guess.
pub(super) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<&'static str>), Refusal> {
    let (encoding, body, guessed) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (encoding, &bytes[mark..], false),
        None => {
            let encoding = guess(bytes);
            (encoding, bytes, encoding != UTF_8)
        }
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(body);
    match text {
        Some(text) if !is_binary(&text) => Ok((text, guessed.then(|| encoding.name()))),
        None if !guessed => Err(Refusal::damaged(format!("it is not all {}", encoding.name()))),
        _ => Err(Refusal::unreadable(
            "is neither a workbook nor text",
            "save the table as an Excel workbook (.xlsx) or as CSV UTF-8",
        )),
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Headers are Latin letters, which leave every other byte of UTF-16 zero.
    let pairs = bytes[..bytes.len().min(512)].as_chunks::<2>().0;
    let mostly_zero =
        |half: usize| pairs.iter().filter(|it| it[half] == 0).count() * 2 > pairs.len();
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(64);
        let end = bytes.len().min(start + (1 << 20));
        detector.feed(&bytes[start..end], end == bytes.len());
        detector.guess(None, Utf8Detection::Deny)
    }
}

fn is_binary(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(4096)];
    let controls =
        head.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    head.contains(&0) && controls.count() * 100 > head.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "Name,Accuracy\nÉclaireur,1\nTireur d'élite,1\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let western = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
        for (bytes, guess) in [
            (text.as_bytes().to_vec(), None),
            ([b"\xEF\xBB\xBF", text.as_bytes()].concat(), None),
            ([b"\xFF\xFE", &little[..]].concat(), None),
            (little, Some("UTF-16LE")),
            (big, Some("UTF-16BE")),
            (western, Some("windows-1252")),
        ] {
            assert_eq!(decode(&bytes).unwrap(), (text.into(), guess));
        }
    }

    #[test]
    fn a_picture_is_not_text() {
        assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\x01\0\x08\x06").is_err());
    }
}
