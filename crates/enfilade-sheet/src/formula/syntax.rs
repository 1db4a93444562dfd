//! A formula as a row of pieces, whichever type of file it was spelled for.

use std::collections::HashSet;
use std::sync::Arc;

use super::reference::{Reference, write_sheet};
use super::{DefinedName, ExcelTable};
use crate::{Area, Position};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    /// `SUM(Guns!B2:B9,1)`
    Excel,
    /// `SUM([$Guns.B2:.B9];1)`
    OpenDocument,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Piece {
    Reference(Reference),
    /// A defined name, or an Excel table.
    Name {
        sheet: Option<String>,
        name: String,
    },
    /// `Guns[[#This Row],[Damage]]`, as the table and all from the first bracket on.
    TablePart {
        table: String,
        part: String,
    },
    /// A function's name and the bracket after it. A bare bracket has no name.
    Open(String),
    Comma,
    Close,
    /// A number, a quoted text, a flag or an error.
    Literal(String),
    Operator(char),
    Space(String),
    /// A name in another workbook, a constant array, or whatever else is not understood.
    Other(String),
}

/// A formula, with its references relative to its cell. Two are equal if one is a copy of the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula(pub(super) Arc<[Piece]>);

impl Formula {
    /// From its text without the `=`, in the cell `own`.
    pub(crate) fn parse(mut text: &str, own: Position, dialect: Dialect) -> Self {
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            let (piece, length) = piece(text, first, own, dialect);
            pieces.push(piece);
            text = &text[length..];
        }
        Self(pieces.into())
    }

    /// As xlsx spells it in the cell `own`, without the `=`.
    pub fn text(&self, own: Position) -> String {
        let mut text = String::new();
        for piece in self.0.iter() {
            match piece {
                Piece::Reference(reference) => reference.write(own, &mut text),
                Piece::Name { sheet, name } => {
                    write_sheet(sheet.as_deref(), &mut text);
                    text.push_str(name);
                }
                Piece::TablePart { table, part } => text.extend([&**table, part]),
                Piece::Open(function) => text.extend([function, "("]),
                Piece::Comma => text.push(','),
                Piece::Close => text.push(')'),
                Piece::Operator(operator) => text.push(*operator),
                Piece::Literal(own) | Piece::Space(own) | Piece::Other(own) => text.push_str(own),
            }
        }
        text
    }

    /// As a spreadsheet shows it in the cell `own`.
    pub fn shown(&self, own: Position) -> String {
        let text = self.text(own).replace("_xlfn.", "").replace("[#This Row],", "@");
        format!("={}", if text.is_empty() { "…" } else { &text })
    }

    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Reference(reference) => Some(reference),
            _ => None,
        })
    }

    /// The same formula with other references, unless one cannot be given.
    pub fn with_references(
        &self,
        mut change: impl FnMut(&Reference) -> Option<Reference>,
    ) -> Option<Self> {
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Reference(reference) => change(reference).map(Piece::Reference),
            other => Some(other.clone()),
        });
        pieces.collect::<Option<_>>().map(Self)
    }

    /// Whether two differ in nothing but their references.
    pub fn is_alike(&self, other: &Self) -> bool {
        let is_same = |pair: (&Piece, &Piece)| {
            matches!(pair, (Piece::Reference(_), Piece::Reference(_))) || pair.0 == pair.1
        };
        self.0.len() == other.0.len() && self.0.iter().zip(other.0.iter()).all(is_same)
    }

    /// Whether all of it is understood, so that it can be moved to another cell.
    pub fn is_understood(&self) -> bool {
        let is_unclear = |piece: &Piece| match piece {
            Piece::Other(other) => !other.starts_with('{'),
            Piece::Reference(reference) => reference.is_outside(),
            _ => false,
        };
        !self.0.is_empty() && !self.0.iter().any(is_unclear)
    }

    /// Whether it is `SUM(B2:B9)` or its kind, over cells before `own` in its column or row.
    pub(crate) fn is_summary(&self, own: Position) -> bool {
        const FUNCTIONS: [&str; 8] =
            ["SUM", "AVERAGE", "SUBTOTAL", "AGGREGATE", "MEDIAN", "MIN", "MAX", "COUNT"];
        let [Piece::Open(function), before @ .., Piece::Reference(range), Piece::Close] = &*self.0
        else {
            return false;
        };
        let Area { first, last } = range.area(own);
        FUNCTIONS.contains(&function.as_str())
            && before.iter().all(|piece| matches!(piece, Piece::Literal(_) | Piece::Comma))
            && range.sheet.is_none()
            && first != last
            && last < own
            && (first.column == own.column && last.column == own.column
                || first.line == own.line && last.line == own.line)
    }

    /// Adds the sheets that it uses, in lower case, through names and tables too.
    pub(crate) fn add_sheets_used(
        &self,
        names: &[DefinedName],
        tables: &[ExcelTable],
        used: &mut HashSet<String>,
    ) {
        let (mut waiting, mut seen) = (vec![self], HashSet::new());
        while let Some(formula) = waiting.pop() {
            for piece in formula.0.iter() {
                match piece {
                    Piece::Reference(it) => used.extend(it.sheet.as_deref().map(str::to_lowercase)),
                    Piece::Name { name, .. } | Piece::TablePart { table: name, .. }
                        if seen.insert(name) =>
                    {
                        let is_it = |own: &str| own.to_lowercase() == name.to_lowercase();
                        waiting.extend(
                            names.iter().filter(|it| is_it(&it.name)).map(|it| &it.formula),
                        );
                        used.extend(
                            tables
                                .iter()
                                .filter(|it| is_it(&it.name))
                                .map(|it| it.sheet.to_lowercase()),
                        );
                    }
                    _ => {}
                }
            }
        }
    }

    /// Whether it compares or tests anything, so that it may come to a flag.
    pub(super) fn has_logic(&self) -> bool {
        self.0.iter().any(|piece| match piece {
            Piece::Operator(operator) => "<=>".contains(*operator),
            Piece::Literal(name) | Piece::Open(name) => {
                name.starts_with("IS") || ["TRUE", "AND", "OR", "NOT"].contains(&&**name)
            }
            _ => false,
        })
    }

    /// The number that is all of it.
    pub(super) fn as_number(&self) -> Option<f64> {
        let text = self.text(Position::default());
        let (digits, size) = text.strip_suffix('%').map_or((&*text, 1.0), |digits| (digits, 100.0));
        digits.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number / size)
    }
}

/// The piece that a text starts with, and its length.
fn piece(text: &str, first: char, own: Position, dialect: Dialect) -> (Piece, usize) {
    let whole = |make: fn(String) -> Piece, length: usize| (make(text[..length].into()), length);
    match (first, dialect) {
        ('(', _) => (Piece::Open(String::new()), 1),
        (')', _) => (Piece::Close, 1),
        (',', Dialect::Excel) | (';', Dialect::OpenDocument) => (Piece::Comma, 1),
        ('+' | '-' | '*' | '/' | '^' | '&' | '%' | '=' | '<' | '>', _) => {
            (Piece::Operator(first), 1)
        }
        ('"', _) => whole(Piece::Literal, quoted_length(text, '"')),
        ('{', _) => whole(Piece::Other, text.find('}').map_or(text.len(), |end| end + 1)),
        ('#', _) if text.starts_with("#N/A") => whole(Piece::Literal, 4),
        ('#', _) if text.starts_with("#REF!") => whole(Piece::Other, 5),
        ('[', Dialect::OpenDocument) => {
            let length = bracketed_length(text, dialect);
            let reference =
                text[1..length].strip_suffix(']').and_then(|it| open_reference(it, own));
            reference
                .map_or_else(|| whole(Piece::Other, length), |it| (Piece::Reference(it), length))
        }
        _ if first.is_whitespace() => whole(Piece::Space, text.len() - text.trim_start().len()),
        _ => operand(text, own, dialect).unwrap_or_else(|| whole(Piece::Other, first.len_utf8())),
    }
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && !"_.$\\?".contains(c)).unwrap_or(text.len())
}

/// A reference, a number, a function or a name, with any sheet before it.
fn operand(text: &str, own: Position, dialect: Dialect) -> Option<(Piece, usize)> {
    let book = if text.starts_with('[') { bracketed_length(text, dialect) } else { 0 };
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
    Some(match reference.filter(|_| dialect == Dialect::Excel) {
        Some((reference, end)) => (Piece::Reference(reference), end),
        None if rest.starts_with('[') && sheet.is_none() => {
            let length = bracketed_length(rest, dialect);
            (Piece::TablePart { table: word.into(), part: rest[..length].into() }, end + length)
        }
        None if word.is_empty() => return None,
        None if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            let has_sign = word.ends_with(['e', 'E']) && rest.starts_with(['+', '-']);
            let end = if has_sign { end + 1 + word_length(&rest[1..]) } else { end };
            (Piece::Literal(text[..end].into()), end)
        }
        None if rest.starts_with('(') && sheet.is_none() => {
            (Piece::Open(function_name(word, dialect)), end + 1)
        }
        None if ["TRUE", "FALSE"].iter().any(|flag| word.eq_ignore_ascii_case(flag)) => {
            (Piece::Literal(word.to_uppercase()), end)
        }
        None => (Piece::Name { sheet, name: word.into() }, end),
    })
}

/// What xlsx calls a function.
fn function_name(name: &str, dialect: Dialect) -> String {
    match (name, dialect) {
        (_, Dialect::Excel) => name.into(),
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
fn bracketed_length(text: &str, dialect: Dialect) -> usize {
    let (mut depth, mut is_escaped) = (0, false);
    let closes = |&(_, letter): &(usize, char)| {
        let counts = !is_escaped;
        is_escaped = counts && letter == '\'' && dialect == Dialect::Excel;
        depth += i32::from(counts && letter == '[') - i32::from(counts && letter == ']');
        depth == 0
    };
    text.char_indices().find(closes).map_or(text.len(), |(at, _)| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_b5(text: &str, dialect: Dialect) -> Formula {
        Formula::parse(text, (4, 1).into(), dialect)
    }

    #[test]
    fn a_copy_moves_only_the_references_that_are_not_fixed() {
        let text = "LOG10(A5)+$A$1*'Bob''s A1'!C$2:$D9&\"A1\"\"B2\"-SUM(E:E,2:$3, 1E+3,T[[A1]])";
        let moved = "LOG10(B7)+$A$1*'Bob''s A1'!D$2:$D11&\"A1\"\"B2\"-SUM(F:F,4:$3, 1E+3,T[[A1]])";
        let formula = in_b5(text, Dialect::Excel);
        assert_eq!([(4, 1), (6, 2)].map(|own| formula.text(own.into())), [text, moved]);
    }

    #[test]
    fn a_copy_moves_references_among_pieces_that_are_not_understood() {
        let formula = in_b5("SUM(A1:INDEX(A:A,2))+[1]Q1!A1+éA1+a.B2+ZZZ1+#REF!", Dialect::Excel);
        assert_eq!(
            formula.text((6, 2).into()),
            "SUM(B3:INDEX(B:B,2))+'[1]Q1'!B3+éA1+a.B2+ZZZ1+#REF!"
        );
    }

    #[test]
    fn both_dialects_give_one_formula() {
        assert_eq!(
            in_b5(
                "COM.MICROSOFT.FLOOR(SUM([$'Big guns'.B2:.$C$9];[.A:.A]);step)",
                Dialect::OpenDocument
            ),
            in_b5("FLOOR(SUM('Big guns'!B2:$C$9,A:A),step)", Dialect::Excel)
        );
    }

    #[test]
    fn links_to_other_workbooks_and_stray_text_are_not_understood() {
        for text in ["[1]!rate", "'[1]Big guns'!A1:B2", "A1:INDEX(B:B,2)", "#REF!", "'é", "é§"] {
            let formula = in_b5(text, Dialect::Excel);
            assert_eq!((formula.is_understood(), &*formula.text((4, 1).into())), (false, text));
        }
        assert!(!in_b5("['file:///a.ods'#$Guns.A1]", Dialect::OpenDocument).is_understood());
    }

    #[test]
    fn a_summary_is_of_the_cells_before_it() {
        let sums_up = |text| in_b5(text, Dialect::Excel).is_summary((4, 1).into());
        assert!(["SUM(B2:B4)", "SUBTOTAL(101,B$2:B4)"].into_iter().all(sums_up));
        assert!(!["SUM(C2:C4)", "SUM(B6:B9)", "MAX(B2:B4)*2", "MAX(1,2)"].into_iter().any(sums_up));
    }
}
