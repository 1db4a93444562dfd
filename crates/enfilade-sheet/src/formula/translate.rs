//! Parses a formula's terms as Excel does, and spells them for the engine.

use super::call::Call;
use super::functions::{ROUNDING, left_empty};
use super::rounding::Nudges;
use super::syntax::Piece;
use super::{Obstacle, Workbook};

/// The binary operators, from those that bind least. All group from the left, even `^`.
const LEVELS: [&[&str]; 5] =
    [&["<=", ">=", "<>", "=", "<", ">"], &["&"], &["+", "-"], &["*", "/"], &["^"]];

/// What is known of a value before it is calculated. Any may turn out to be an error.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueKind {
    Number,
    Text,
    Flag,
    Any,
    Cell,
    Range,
}

/// A part of a formula, as the engine is given it.
#[derive(Clone)]
pub(super) struct Expression {
    pub text: String,
    pub kind: ValueKind,
    /// It costs nothing to repeat.
    pub is_simple: bool,
    /// It may be the 0 of an empty argument, as `IF(a,,b)` is. Only as a number is that surely 0.
    pub may_be_empty: bool,
}

impl Expression {
    pub(super) fn simple(text: impl Into<String>, kind: ValueKind) -> Self {
        Self { text: text.into(), kind, is_simple: true, may_be_empty: false }
    }
}

pub(super) enum Token<'a> {
    Cells(Expression),
    Piece(&'a Piece),
}

type Parsed = Result<Expression, Obstacle>;

pub(super) fn translate(
    book: &Workbook,
    tokens: &[Token<'_>],
    nudges: Option<Nudges>,
) -> Result<String, Obstacle> {
    let mut parser = Parser { book, tokens, names: 0, nudges, roundings: 0 };
    let value = parser.binary(0)?;
    if parser.tokens.is_empty() { Ok(value.text) } else { Err(malformed()) }
}

pub(super) fn function_of(name: &str) -> String {
    name.trim_start_matches("_xlfn.").to_uppercase()
}

fn malformed() -> Obstacle {
    Obstacle::NotUnderstood("a gap or a stray sign in it".into())
}

struct Parser<'a> {
    book: &'a Workbook,
    tokens: &'a [Token<'a>],
    /// How many values have been given a name.
    names: usize,
    nudges: Option<Nudges>,
    /// How many numbers have been nudged.
    roundings: usize,
}

impl Parser<'_> {
    fn take(&mut self, wanted: &[Piece]) -> bool {
        let is_next = |(at, wanted): (usize, &Piece)| matches!(self.tokens.get(at), Some(Token::Piece(piece)) if *piece == wanted);
        let is_there = wanted.iter().enumerate().all(is_next);
        self.tokens = &self.tokens[if is_there { wanted.len() } else { 0 }..];
        is_there
    }

    fn take_operator(&mut self, operator: &str) -> bool {
        self.take(&Vec::from_iter(operator.chars().map(Piece::Operator)))
    }

    fn call(&mut self) -> Call<'_> {
        Call::new(self.book, &mut self.names)
    }

    fn binary(&mut self, level: usize) -> Parsed {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        let heeds_case = self.book.rules.heeds_case;
        let mut left = self.binary(level + 1)?;
        while let Some(&operator) = operators.iter().find(|it| self.take_operator(it)) {
            let right = self.binary(level + 1)?;
            left = match operator {
                _ if level == 0 => self.call().comparison(left, operator, right, heeds_case),
                "^" => self.call().function("POWER", vec![left, right]),
                "-" if self.tokens.is_empty() => self.call().function("last-", vec![left, right]),
                _ => self.call().function(operator, vec![left, right]),
            }?;
        }
        Ok(left)
    }

    /// A sign binds more than `^`, so `-2^2` is 4.
    fn signed(&mut self) -> Parsed {
        let mut operators = Vec::new();
        while let Some(sign) = ["+", "-"].into_iter().find(|it| self.take_operator(it)) {
            operators.extend((sign == "-").then_some(sign));
        }
        let value = self.operand()?;
        while self.take_operator("%") {
            operators.push("%");
        }
        operators.iter().try_fold(value, |value, it| self.call().function(it, vec![value]))
    }

    fn operand(&mut self) -> Parsed {
        let (first, rest) = self.tokens.split_first().ok_or_else(malformed)?;
        self.tokens = rest;
        match first {
            Token::Cells(cells) => Ok(cells.clone()),
            Token::Piece(Piece::Literal(text)) => literal(text),
            Token::Piece(Piece::Open(name)) => {
                let function = function_of(name);
                let mut arguments = self.arguments(&function)?;
                if let Some(nudges) = self.nudges.filter(|_| ROUNDING.contains(&&*function)) {
                    self.nudge(&mut arguments, nudges)?;
                }
                match (&*function, arguments.len()) {
                    ("", 1) => arguments.pop().ok_or_else(malformed),
                    (flag @ ("TRUE" | "FALSE"), 0) => literal(flag),
                    ("IFS", _) => self.chain(None, &arguments),
                    ("SWITCH", 3..) => self.chain(arguments.first(), &arguments[1..]),
                    (function, _) => self.call().function(function, arguments),
                }
            }
            Token::Piece(_) => Err(malformed()),
        }
    }

    fn arguments(&mut self, function: &str) -> Result<Vec<Expression>, Obstacle> {
        let mut arguments = Vec::new();
        while !self.take(&[Piece::Close]) {
            if !arguments.is_empty() && !self.take(&[Piece::Comma]) {
                return Err(malformed());
            }
            arguments.push(match self.tokens.first() {
                Some(Token::Piece(Piece::Comma | Piece::Close)) => empty(function, arguments.len()),
                _ => self.binary(0),
            }?);
        }
        Ok(arguments)
    }

    /// Moves the number that is to be rounded by a little more than its noise.
    fn nudge(&mut self, arguments: &mut [Expression], nudges: Nudges) -> Result<(), Obstacle> {
        let Some((number, rest)) = arguments.split_first_mut() else { return Ok(()) };
        let factor = literal(&nudges.factor(self.roundings).to_string())?;
        let step = rest.first().cloned().map_or_else(|| literal("1"), Ok)?;
        self.roundings += 1;
        *number = match nudges.doubts_exact {
            true => self.call().function("*", vec![number.clone(), factor]),
            false => self.call().function("nudge", vec![number.clone(), step, factor]),
        }?;
        Ok(())
    }

    /// Pairs of a test and a result, and then any default. With a `subject`, a test is a value of it.
    fn chain(&mut self, subject: Option<&Expression>, arguments: &[Expression]) -> Parsed {
        let pairs = arguments.chunks_exact(2);
        let last = pairs.remainder().first().cloned().map_or_else(|| literal("#N/A"), Ok)?;
        pairs.rev().try_fold(last, |otherwise, pair| {
            let test = match subject {
                Some(subject) => {
                    let case =
                        self.call().function("case", vec![subject.clone(), pair[0].clone()])?;
                    self.call().comparison(subject.clone(), "=", case, false)?
                }
                None => pair[0].clone(),
            };
            self.call().function("IF", vec![test, pair[1].clone(), otherwise])
        })
    }
}

fn empty(function: &str, argument: usize) -> Parsed {
    let unproven = || match function {
        "" => malformed(),
        _ => Obstacle::Function(format!("{function} with argument {} left empty", argument + 1)),
    };
    let value = literal(left_empty(function, argument).ok_or_else(unproven)?)?;
    Ok(Expression { may_be_empty: value.kind == ValueKind::Number, ..value })
}

fn literal(text: &str) -> Parsed {
    Ok(match (text, text.parse::<f64>()) {
        ("TRUE" | "FALSE", _) => Expression::simple(text, ValueKind::Flag),
        ("#N/A", _) => Expression::simple("NA()", ValueKind::Any),
        (_, Ok(number)) if number.is_finite() => {
            Expression::simple(number.to_string(), ValueKind::Number)
        }
        _ if text.starts_with('"') && text.matches('"').count().is_multiple_of(2) => {
            Expression::simple(text, ValueKind::Text)
        }
        _ => return Err(Obstacle::NotUnderstood(text.into())),
    })
}
