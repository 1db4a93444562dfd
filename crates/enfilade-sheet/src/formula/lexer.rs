//! Cuts a formula's text into pieces, in the grammar of xlsx or of ods.

use super::reference::Reference;
use super::syntax::{Grammar, Piece};
use crate::Position;

/// The piece that a text starts with, and its length.
pub(super) fn first_piece(
    text: &str,
    first: char,
    own: Position,
    grammar: Grammar,
) -> (Piece, usize) {
    let whole = |make: fn(String) -> Piece, length: usize| (make(text[..length].into()), length);
    match (first, grammar) {
        ('(', _) => (Piece::Open(String::new()), 1),
        (')', _) => (Piece::Close, 1),
        (',', Grammar::Excel) | (';', Grammar::OpenDocument) => (Piece::Comma, 1),
        ('+' | '-' | '*' | '/' | '^' | '&' | '%' | '=' | '<' | '>', _) => {
            (Piece::Operator(first), 1)
        }
        ('"', _) => whole(Piece::Literal, quoted_length(text, '"')),
        ('{', _) => whole(Piece::Other, text.find('}').map_or(text.len(), |end| end + 1)),
        ('#', _) if text.starts_with("#N/A") => whole(Piece::Literal, 4),
        ('#', _) if text.starts_with("#REF!") => whole(Piece::Other, 5),
        ('[', Grammar::OpenDocument) => {
            let length = bracketed_length(text, grammar);
            let reference =
                text[1..length].strip_suffix(']').and_then(|it| open_reference(it, own));
            reference
                .map_or_else(|| whole(Piece::Other, length), |it| (Piece::Reference(it), length))
        }
        _ if first.is_whitespace() => whole(Piece::Space, text.len() - text.trim_start().len()),
        _ => operand(text, own, grammar).unwrap_or_else(|| whole(Piece::Other, first.len_utf8())),
    }
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && !"_.$\\?".contains(c)).unwrap_or(text.len())
}

/// A reference, a number, a function or a name, with any sheet before it.
fn operand(text: &str, own: Position, grammar: Grammar) -> Option<(Piece, usize)> {
    let book = if text.starts_with('[') { bracketed_length(text, grammar) } else { 0 };
    let prefix = match text.starts_with('\'') {
        true => quoted_length(text, '\''),
        false => book + word_length(&text[book..]),
    };
    let sheet = text[prefix..].starts_with('!').then(|| unquoted(&text[..prefix]));
    let start = if sheet.is_some() { prefix + 1 } else { 0 };
    let end = start + word_length(&text[start..]);
    let (word, rest) = (&text[start..end], &text[end..]);

    let range_end = rest.strip_prefix(':').map(|last| end + 1 + word_length(last));
    let is_ended = |&end: &usize| !text[end..].starts_with(['(', '[', '!']);
    let reference = range_end
        .into_iter()
        .chain([end])
        .filter(is_ended)
        .find_map(|end| Some((Reference::parse(sheet.clone(), &text[start..end], own)?, end)));
    if reference.is_none() && sheet.as_ref().is_some_and(|sheet| sheet.contains('[')) {
        return Some((Piece::Other(text[..end].into()), end));
    }
    Some(match reference.filter(|_| grammar == Grammar::Excel) {
        Some((reference, end)) => (Piece::Reference(reference), end),
        None if rest.starts_with('[') && sheet.is_none() => {
            let length = bracketed_length(rest, grammar);
            (Piece::TablePart { table: word.into(), part: rest[..length].into() }, end + length)
        }
        None if word.is_empty() => return None,
        None if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            let has_sign = word.ends_with(['e', 'E']) && rest.starts_with(['+', '-']);
            let end = if has_sign { end + 1 + word_length(&rest[1..]) } else { end };
            (Piece::Literal(text[..end].into()), end)
        }
        None if rest.starts_with('(') && sheet.is_none() => {
            (Piece::Open(function_name(word, grammar)), end + 1)
        }
        None if ["TRUE", "FALSE"].iter().any(|flag| word.eq_ignore_ascii_case(flag)) => {
            (Piece::Literal(word.to_uppercase()), end)
        }
        None => (Piece::Name { sheet, name: word.into() }, end),
    })
}

/// What xlsx calls a function.
fn function_name(name: &str, grammar: Grammar) -> String {
    match (name, grammar) {
        (_, Grammar::Excel) => name.into(),
        // These round a negative number the other way than Excel's of the same names.
        ("FLOOR" | "CEILING", _) => format!("_xlfn.{name}.MATH"),
        _ => name.trim_start_matches("COM.MICROSOFT.").into(),
    }
}

/// `$Guns.B2:.B9` or `$'Big guns'.B2`.
fn open_reference(text: &str, own: Position) -> Option<Reference> {
    let corner = |text: &str| {
        let (sheet, cell) = text.rsplit_once('.')?;
        Some((unquoted(sheet.trim_start_matches('$')), cell.to_owned()))
    };
    let (first, last) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
    let is_outside = text.starts_with('\'') && text[quoted_length(text, '\'')..].starts_with('#');
    let (sheet, mut cells) = corner(first).filter(|_| !is_outside)?;
    if let Some(last) = last {
        let (_, cell) = corner(last).filter(|(other, _)| other.is_empty() || *other == sheet)?;
        cells.extend([":", &cell]);
    }
    Reference::parse(Some(sheet).filter(|sheet| !sheet.is_empty()), &cells, own)
}

fn unquoted(sheet: &str) -> String {
    let inner = sheet.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    inner.map_or_else(|| sheet.into(), |name| name.replace("''", "'"))
}

/// Up to the quote that closes the first. Two in a row stand for one.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_open = false;
    let closes = |&(at, letter): &(usize, char)| {
        is_open ^= letter == quote;
        !is_open && !text[at + 1..].starts_with(quote)
    };
    text.char_indices().find(closes).map_or(text.len(), |(at, _)| at + 1)
}

/// Up to the bracket that closes the first. In a table's column, `'` escapes what follows it.
fn bracketed_length(text: &str, grammar: Grammar) -> usize {
    let (mut depth, mut is_escaped) = (0, false);
    let closes = |&(_, letter): &(usize, char)| {
        let counts = !is_escaped;
        is_escaped = counts && letter == '\'' && grammar == Grammar::Excel;
        depth += i32::from(counts && letter == '[') - i32::from(counts && letter == ']');
        depth == 0
    };
    text.char_indices().find(closes).map_or(text.len(), |(at, _)| at + 1)
}
