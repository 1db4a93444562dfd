//! A formula as a row of pieces, whichever type of file it was spelled for.

use std::collections::HashSet;
use std::sync::Arc;

use super::lexer::first_piece;
use super::reference::{Reference, write_sheet};
use super::{DefinedName, ExcelTable};
use crate::{Area, Position};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grammar {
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
    pub(crate) fn parse(mut text: &str, own: Position, grammar: Grammar) -> Self {
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            let (piece, length) = first_piece(text, first, own, grammar);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn in_b5(text: &str, grammar: Grammar) -> Formula {
        Formula::parse(text, (4, 1).into(), grammar)
    }

    #[test]
    fn a_copy_moves_only_the_references_that_are_not_fixed() {
        let text = "LOG10(A5)+$A$1*'Bob''s A1'!C$2:$D9&\"A1\"\"B2\"-SUM(E:E,2:$3, 1E+3,T[[A1]])";
        let moved = "LOG10(B7)+$A$1*'Bob''s A1'!D$2:$D11&\"A1\"\"B2\"-SUM(F:F,4:$3, 1E+3,T[[A1]])";
        let formula = in_b5(text, Grammar::Excel);
        assert_eq!([(4, 1), (6, 2)].map(|own| formula.text(own.into())), [text, moved]);
    }

    #[test]
    fn a_copy_moves_references_among_pieces_that_are_not_understood() {
        let formula = in_b5("SUM(A1:INDEX(A:A,2))+[1]Q1!A1+éA1+a.B2+ZZZ1+#REF!", Grammar::Excel);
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
                Grammar::OpenDocument
            ),
            in_b5("FLOOR(SUM('Big guns'!B2:$C$9,A:A),step)", Grammar::Excel)
        );
    }

    #[test]
    fn links_to_other_workbooks_and_stray_text_are_not_understood() {
        for text in ["[1]!rate", "'[1]Big guns'!A1:B2", "A1:INDEX(B:B,2)", "#REF!", "'é", "é§"] {
            let formula = in_b5(text, Grammar::Excel);
            assert_eq!((formula.is_understood(), &*formula.text((4, 1).into())), (false, text));
        }
        assert!(!in_b5("['file:///a.ods'#$Guns.A1]", Grammar::OpenDocument).is_understood());
    }

    #[test]
    fn a_summary_is_of_the_cells_before_it() {
        let sums_up = |text| in_b5(text, Grammar::Excel).is_summary((4, 1).into());
        assert!(["SUM(B2:B4)", "SUBTOTAL(101,B$2:B4)"].into_iter().all(sums_up));
        assert!(!["SUM(C2:C4)", "SUM(B6:B9)", "MAX(B2:B4)*2", "MAX(1,2)"].into_iter().any(sums_up));
    }
}
