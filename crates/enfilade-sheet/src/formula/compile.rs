//! Resolves a formula's names, tables and sheets, and decides whether it is vouched for.
//!
//! The engine gets plain references in R1C1 form, and only forms that are proven.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::functions::{ROAMING, Ranges, VOLATILE, ranges_of};
use super::reference::{Coordinate, Reference, Span};
use super::syntax::Piece;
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
    /// The cells that it uses, each with its page.
    pub uses: Vec<(usize, Reference)>,
    /// It may use any other cell too.
    pub roams: bool,
    /// The lines on which it is valid, where it takes one cell of a column by its own line.
    pub lines: RangeInclusive<u32>,
    /// It only points at a cell.
    pub is_link: bool,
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

pub(super) fn compile(book: &Workbook, page: usize, shape: &Shape) -> Compiled {
    let mut compiler = Compiler {
        book,
        page,
        terms: Vec::new(),
        obstacle: book.obstacle.clone(),
        roams: shape.formula.0.is_empty(),
        lines: 0..=u32::MAX,
    };
    if shape.formula.0.is_empty() || shape.array.is_some_and(|cells| cells > 1) {
        compiler.refuse(Obstacle::Array);
    }
    compiler.resolve(&shape.formula.0, 0);
    compiler.check(shape.array.is_some());
    let text = compiler.text();
    let Compiler { terms, obstacle, roams, lines, .. } = compiler;
    let is_link = match &terms[..] {
        [Term::Cells(_, to)] | [Term::Piece(Piece::Operator('+')), Term::Cells(_, to)] => {
            to.is_one_cell()
        }
        _ => false,
    };
    let uses = terms.into_iter().filter_map(|term| match term {
        Term::Cells(page, reference) => Some((page, reference)),
        Term::Piece(_) => None,
    });
    Compiled { text: obstacle.map_or(Ok(text), Err), uses: uses.collect(), roams, lines, is_link }
}

fn function_of(name: &str) -> String {
    name.trim_start_matches("_xlfn.").to_uppercase()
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
        let Some(at) = self.book.find_name(name, page) else { return self.resolve_table(name, "") };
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
            return self.refuse_unknown(&[name, part].concat());
        };
        if reference.lines == Some([Coordinate::OWN; 2]) {
            self.keep_to(table.data());
        }
        self.add_cells(reference);
    }

    /// Finds any function or form that is not vouched for.
    fn check(&mut self, is_array: bool) {
        // Each open bracket: its function's ranges, and the argument that has been reached.
        let mut open: Vec<(Ranges, usize)> = Vec::new();
        for at in 0..self.terms.len() {
            let before = at.checked_sub(1).map(|before| &self.terms[before]);
            let starts_argument =
                matches!(before, Some(Term::Piece(Piece::Open(_) | Piece::Comma)));
            let follows_operand = before.is_some()
                && !starts_argument
                && !matches!(before, Some(Term::Piece(Piece::Operator(it))) if *it != '%');
            match self.terms[at] {
                Term::Cells(..) | Term::Piece(Piece::Open(_) | Piece::Literal(_))
                    if follows_operand =>
                {
                    self.refuse(Obstacle::NotUnderstood("a space between two values".into()));
                }
                Term::Cells(_, ref range) if !range.is_one_cell() => {
                    let next = self.terms.get(at + 1);
                    let is_argument = starts_argument
                        && matches!(next, Some(Term::Piece(Piece::Comma | Piece::Close)));
                    let takes_range = |&(ranges, argument): &(Ranges, usize)| ranges.has(argument);
                    if !(is_argument && open.last().is_some_and(takes_range)) {
                        self.narrow(at, is_array || open.iter().any(takes_range));
                    }
                }
                Term::Piece(Piece::Open(name)) => open.push((self.vouch(&function_of(name)), 0)),
                Term::Piece(Piece::Comma) => match open.last_mut() {
                    Some((_, argument)) => *argument += 1,
                    None => self.refuse(Obstacle::Array),
                },
                Term::Piece(Piece::Close) if open.pop().is_none() => self.refuse_unknown(")"),
                _ => {}
            }
            if open.len() > DEEPEST {
                return self.refuse_unknown("a formula of this depth");
            }
        }
    }

    fn vouch(&mut self, function: &str) -> Ranges {
        self.roams |= ROAMING.contains(&function);
        ranges_of(function).unwrap_or_else(|| {
            match function {
                "" => {}
                _ if VOLATILE.contains(&function) => {
                    self.refuse(Obstacle::Volatile(function.into()))
                }
                _ => self.refuse(Obstacle::Function(function.into())),
            }
            if function.is_empty() { Ranges::None } else { Ranges::All }
        })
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

    fn text(&self) -> String {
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
            Some([first, own]) if !is_open(span) || first.number > last.number => [first, own],
            _ => [span.map_or(Coordinate::fixed(0), |[first, _]| first), last],
        };

        let mut text = String::new();
        for term in &self.terms {
            match term {
                Term::Cells(page, range) => {
                    let (lines, columns) =
                        (closed(range.lines, bottom), closed(range.columns, right));
                    let _ = write!(text, "{}!{}", page_name(*page), r1c1(lines[0], columns[0]));
                    if !range.is_one_cell() {
                        text.extend([":", &r1c1(lines[1], columns[1])]);
                    }
                }
                Term::Piece(Piece::Open(name)) => text.extend([&function_of(name), "("]),
                Term::Piece(Piece::Comma) => text.push(','),
                Term::Piece(Piece::Close) => text.push(')'),
                Term::Piece(Piece::Operator(operator)) => text.push(*operator),
                Term::Piece(Piece::Literal(literal)) => text.push_str(literal),
                Term::Piece(_) => {}
            }
        }
        text
    }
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
