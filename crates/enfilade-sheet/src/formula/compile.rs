//! Resolves a formula's names, tables and sheets, and decides whether it is vouched for.
//!
//! The engine gets plain references in R1C1 form, and only forms that are proven.

use std::ops::RangeInclusive;

use super::call::{HAS_FLAGS, filled};
use super::functions::{ROAMING, ROUNDING, VOLATILE, takes_range, vouched_functions};
use super::reference::{Coordinate, Reference, Span};
use super::rounding::Nudges;
use super::syntax::Piece;
use super::translate::{Expression, Token, ValueKind, function_of, translate};
use super::{Obstacle, Shape, Workbook};
use crate::Position;

/// Excel's own limit on nested functions. The engine recurses for each, and for each operator.
const DEEPEST: usize = 64;
/// With its names written out, which may double it at each of many steps.
const MOST_PIECES: usize = 1024;
/// A range that ends this far down stands for the whole column.
const OPEN_END: i64 = 65_535;

pub(super) struct Compiled {
    /// What the engine is given.
    pub text: Result<String, Obstacle>,
    /// The same for a running total, from the result of its copy in the cell above.
    pub continued: Option<String>,
    /// The cells that it uses, each with its page.
    pub uses: Vec<(usize, Reference)>,
    /// It may use any other cell too.
    pub roams: bool,
    /// The lines on which it is valid, where it takes one cell of a column by its own line.
    pub lines: RangeInclusive<u32>,
    /// It only points at a cell.
    pub is_link: bool,
    /// How many times it calls a function that rounds.
    pub roundings: usize,
}

/// A piece whose names and tables are resolved.
enum Term<'a> {
    Cells(usize, Reference),
    Piece(&'a Piece),
}

static OPEN: Piece = Piece::Open(String::new());
static CLOSE: Piece = Piece::Close;

struct Compiler<'a> {
    book: &'a Workbook,
    page: usize,
    terms: Vec<Term<'a>>,
    obstacle: Option<Obstacle>,
    roams: bool,
    lines: RangeInclusive<u32>,
}

pub(super) fn compile(
    book: &Workbook,
    page: usize,
    shape: &Shape,
    nudges: Option<Nudges>,
) -> Compiled {
    let mut compiler = Compiler {
        book,
        page,
        terms: Vec::new(),
        obstacle: book.rules.refusal.map(Obstacle::Other),
        roams: shape.formula.0.is_empty(),
        lines: 0..=u32::MAX,
    };
    if shape.formula.0.is_empty() || shape.array.is_some_and(|cells| cells > 1) {
        compiler.refuse(Obstacle::Array);
    }
    compiler.resolve(&shape.formula.0, 0);
    compiler.check(shape.array.is_some());
    let text =
        compiler.obstacle.take().map_or_else(|| translate(book, &compiler.tokens(), nudges), Err);
    let continued = compiler.continued();
    let Compiler { terms, roams, lines, .. } = compiler;
    let is_link = match &terms[..] {
        [Term::Cells(_, to)] | [Term::Piece(Piece::Operator('+')), Term::Cells(_, to)] => {
            to.is_one_cell()
        }
        _ => false,
    };
    let rounds = |term: &&Term<'_>| matches!(term, Term::Piece(Piece::Open(name)) if ROUNDING.contains(&&*function_of(name)));
    let roundings = terms.iter().filter(rounds).count();
    let uses = terms.into_iter().filter_map(|term| match term {
        Term::Cells(page, reference) => Some((page, reference)),
        Term::Piece(_) => None,
    });
    Compiled { text, continued, uses: uses.collect(), roams, lines, is_link, roundings }
}

impl<'a> Compiler<'a> {
    fn refuse(&mut self, obstacle: Obstacle) {
        self.obstacle.get_or_insert(obstacle);
    }

    fn refuse_unknown(&mut self, piece: &str) {
        self.roams = true;
        self.refuse(Obstacle::NotUnderstood(piece.into()));
    }

    fn keep_to(&mut self, [first, last]: [u32; 2]) {
        self.lines = first.max(*self.lines.start())..=last.min(*self.lines.end());
    }

    fn resolve(&mut self, pieces: &'a [Piece], depth: usize) {
        for piece in pieces {
            match piece {
                _ if self.terms.len() > MOST_PIECES || depth > DEEPEST => {
                    return self.refuse_unknown("a formula of this length");
                }
                Piece::Reference(reference) if reference.is_outside() => {
                    self.refuse(Obstacle::OutsideLink)
                }
                Piece::Reference(reference) => self.add_cells(reference.clone()),
                Piece::Name { sheet, name } => self.resolve_name(sheet.as_deref(), name, depth),
                Piece::TablePart { table, part } => self.resolve_table(table, part),
                Piece::Other(other) if other.contains('[') => self.refuse(Obstacle::OutsideLink),
                Piece::Other(other) if other.starts_with('{') => self.refuse(Obstacle::Array),
                Piece::Other(other) => self.refuse_unknown(other),
                Piece::Space(_) => {}
                _ => self.terms.push(Term::Piece(piece)),
            }
        }
    }

    fn add_cells(&mut self, reference: Reference) {
        match reference.sheet.as_deref().map_or(Some(self.page), |sheet| self.book.page(sheet)) {
            Some(page) => self.terms.push(Term::Cells(page, reference)),
            None => {
                self.refuse_unknown(&format!("the sheet {}", reference.sheet.unwrap_or_default()))
            }
        }
    }

    fn resolve_name(&mut self, sheet: Option<&str>, name: &str, depth: usize) {
        let page = sheet.and_then(|sheet| self.book.page(sheet)).unwrap_or(self.page);
        let Some(at) = self.book.find_name(name, page) else {
            // To LibreOffice, a table's bare name takes in its header.
            return self
                .resolve_table(name, if self.book.rules.is_libreoffice { "[#All]" } else { "" });
        };
        let formula = &self.book.names[at].formula;
        let mut ends =
            formula.references().flat_map(|it| [it.lines, it.columns]).flatten().flatten();
        if ends.any(|end| !end.is_fixed) {
            // What such a name means depends on which cell was selected when it was defined.
            return self.refuse_unknown(name);
        }
        match (self.book.cell_of_name(at), &*formula.0) {
            (Some(cell), _) => {
                let Position { line, column } = cell.position;
                let [lines, columns] = [line, column].map(|it| Some([Coordinate::fixed(it); 2]));
                self.terms.push(Term::Cells(cell.page, Reference { sheet: None, lines, columns }));
            }
            (None, pieces @ [_]) => self.resolve(pieces, depth + 1),
            (None, pieces) => {
                self.terms.push(Term::Piece(&OPEN));
                self.resolve(pieces, depth + 1);
                self.terms.push(Term::Piece(&CLOSE));
            }
        }
    }

    fn resolve_table(&mut self, name: &str, part: &str) {
        let book = self.book;
        let mut tables = book.tables.iter().filter(|table| match name {
            "" => book.page(&table.sheet) == Some(self.page),
            _ => table.name.to_lowercase() == name.to_lowercase(),
        });
        let table = tables.next().filter(|_| tables.next().is_none());
        let Some((table, reference)) = table.and_then(|it| Some((it, it.reference(part)?))) else {
            return self.refuse_unknown(if name.is_empty() { part } else { name });
        };
        if reference.lines == Some([Coordinate::OWN; 2]) {
            self.keep_to(table.data());
        }
        self.add_cells(reference);
    }

    /// Finds any function that is not vouched for, and any range where one value is wanted.
    fn check(&mut self, is_array: bool) {
        // Each open bracket: its function, and the argument that has been reached.
        let mut open: Vec<(String, usize)> = Vec::new();
        let takes_range = |(function, argument): &(String, usize)| {
            takes_range(function, *argument) || !function.is_empty() && !is_vouched(function)
        };
        for at in 0..self.terms.len() {
            match self.terms[at] {
                Term::Cells(_, ref range) if !range.is_one_cell() => {
                    let is_argument = matches!(
                        self.terms.get(at.saturating_sub(1)..at + 2),
                        Some([
                            Term::Piece(Piece::Open(_) | Piece::Comma),
                            _,
                            Term::Piece(Piece::Comma | Piece::Close)
                        ])
                    );
                    if !(is_argument && open.last().is_some_and(takes_range)) {
                        self.narrow(at, is_array || open.iter().any(takes_range));
                    }
                }
                Term::Piece(Piece::Open(name)) => {
                    let function = function_of(name);
                    self.vouch(&function);
                    open.push((function, 0));
                }
                Term::Piece(Piece::Comma) => open.iter_mut().rev().take(1).for_each(|it| it.1 += 1),
                Term::Piece(Piece::Close) => drop(open.pop()),
                _ => {}
            }
            if open.len() > DEEPEST {
                return self.refuse_unknown("a formula of this depth");
            }
        }
    }

    fn vouch(&mut self, function: &str) {
        self.roams |= ROAMING.contains(&function);
        if VOLATILE.contains(&function) {
            self.refuse(Obstacle::Volatile(function.into()));
        } else if !function.is_empty() && !is_vouched(function) {
            self.refuse(Obstacle::Function(function.into()));
        }
    }

    /// Where one value is wanted, a column stands for its cell on the formula's own line.
    fn narrow(&mut self, at: usize, may_be_array: bool) {
        let Term::Cells(_, range) = &mut self.terms[at] else { return };
        let is_column = range.columns.is_some_and(|[first, last]| first == last);
        if may_be_array || !is_column || range.lines.iter().flatten().any(|end| !end.is_fixed) {
            return self.refuse(Obstacle::Array);
        }
        let area = range.area(Position::default());
        range.lines = Some([Coordinate::OWN; 2]);
        self.keep_to([area.first.line, area.last.line]);
    }

    /// `SUM(B$2:B9)` is the cell above and `B9`, which saves adding up the column for each line.
    fn continued(&self) -> Option<String> {
        let [Term::Piece(Piece::Open(name)), Term::Cells(page, range), Term::Piece(Piece::Close)] =
            &self.terms[..]
        else {
            return None;
        };
        let ([top, bottom], [left, right]) = (range.lines?, range.columns?);
        let (page, first, last) = (page_name(*page), r1c1(bottom, left), r1c1(bottom, right));
        let is_running = function_of(name) == "SUM" && top.is_fixed && !bottom.is_fixed;
        let (total, line) =
            (format!("IF({HAS_FLAGS},$!,SUM(R[-1]C[0],$0))"), format!("{page}!{first}:{last}"));
        is_running.then(|| filled(&total, &[&line], ""))
    }

    fn tokens(&self) -> Vec<Token<'a>> {
        // The engine visits every cell of a range, so whole columns end where the sheets do.
        let is_open =
            |span: Span| span.is_none_or(|[_, last]| last.is_fixed && last.number >= OPEN_END);
        let end_of_open = |span: fn(&Reference) -> Span, end: fn(Position) -> u32| {
            let ends = self.terms.iter().filter_map(|term| match term {
                Term::Cells(page, range) if is_open(span(range)) => {
                    Some(end(self.book.pages[*page].grid.end()))
                }
                _ => None,
            });
            Coordinate::fixed(ends.max().unwrap_or(0).saturating_add(1))
        };
        let bottom = end_of_open(|range| range.lines, |end| end.line);
        let right = end_of_open(|range| range.columns, |end| end.column);
        let closed = |span: Span, last: Coordinate| match span {
            Some([first, own])
                if !is_open(span) || !(first.number..own.number).contains(&last.number) =>
            {
                [first, own]
            }
            _ => [span.map_or(Coordinate::fixed(0), |[first, _]| first), last],
        };

        let token = |term: &Term<'a>| match *term {
            Term::Cells(page, ref range) => {
                let (lines, columns) = (closed(range.lines, bottom), closed(range.columns, right));
                let [first, last] = [0, 1].map(|end| r1c1(lines[end], columns[end]));
                Token::Cells(match range.is_one_cell() {
                    true => {
                        Expression::simple(format!("{}!{first}", page_name(page)), ValueKind::Cell)
                    }
                    false => Expression::simple(
                        format!("{}!{first}:{last}", page_name(page)),
                        ValueKind::Range,
                    ),
                })
            }
            Term::Piece(piece) => Token::Piece(piece),
        };
        self.terms.iter().map(token).collect()
    }
}

fn is_vouched(function: &str) -> bool {
    vouched_functions().any(|it| it == function)
}

/// What the engine calls a page. It refuses some names that a sheet may have.
pub(super) fn page_name(page: usize) -> String {
    format!("Page_{page}")
}

fn r1c1(line: Coordinate, column: Coordinate) -> String {
    let [line, column] = [line, column].map(|Coordinate { number, is_fixed }| match is_fixed {
        true => (number + 1).to_string(),
        false => format!("[{number}]"),
    });
    format!("R{line}C{column}")
}
