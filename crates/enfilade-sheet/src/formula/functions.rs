//! The functions and operators that are calculated, each in the forms that are proven.
//! `.ci/libreoffice` holds them against LibreOffice, and fails for one that it has no case of.

use super::translate::ValueKind::{self, Any, Flag, Number, Text};

/// One way to call some functions. Its formulas are for the engine, with `$0` for the first argument.
pub(super) struct Form {
    /// With spaces between them.
    names: &'static str,
    /// A letter for each parameter, as `fits` in `call.rs` lists them. Those after a `*` come once
    /// or more.
    parameters: &'static str,
    pub result: ValueKind,
    /// Holds where spreadsheets differ, from each other or from the engine.
    pub doubt: Option<&'static str>,
    /// What is calculated instead, where the engine's own function is wrong or slow.
    pub rewrite: Option<&'static str>,
    /// Where `$p`, a place in a row or a column, comes from: a search for `$0` in this range.
    pub search: Option<(Search, &'static str)>,
}

#[derive(Clone, Copy)]
pub(super) enum Search {
    Exact,
    Wildcards,
    Sorted,
}

const fn form(names: &'static str, parameters: &'static str, result: ValueKind) -> Form {
    Form { names, parameters, result, doubt: None, rewrite: None, search: None }
}

impl Form {
    const fn unless(self, doubt: &'static str) -> Self {
        Self { doubt: Some(doubt), ..self }
    }

    const fn by(self, rewrite: &'static str) -> Self {
        Self { rewrite: Some(rewrite), ..self }
    }

    const fn finding(self, search: Search, range: &'static str) -> Self {
        Self { search: Some((search, range)), ..self }
    }

    pub(super) fn parameter(&self, at: usize) -> Option<u8> {
        let (once, repeated) = self.parameters.split_once('*').unwrap_or((self.parameters, ""));
        once.bytes().chain(repeated.bytes().cycle()).nth(at)
    }

    pub(super) fn takes(&self, count: usize) -> bool {
        match self.parameters.split_once('*') {
            Some((once, repeated)) => {
                count > once.len() && (count - once.len()).is_multiple_of(repeated.len())
            }
            None => count == self.parameters.len(),
        }
    }
}

const OTHER_SHAPE: &str =
    "OR(ROWS($1)-ROWS($2),COLUMNS($1)-COLUMNS($2),MIN(ROWS($1),COLUMNS($1))-1)";

const fn vlookup(parameters: &'static str, search: Search) -> Form {
    form("VLOOKUP", parameters, Any)
        .finding(search, "INDEX($1,0,1)")
        .unless("$2+0<1")
        .by("INDEX($1,$p,$2)")
}

const fn hlookup(parameters: &'static str, search: Search) -> Form {
    form("HLOOKUP", parameters, Any)
        .finding(search, "INDEX($1,1,0)")
        .unless("$2+0<1")
        .by("INDEX($1,$2,$p)")
}

const fn xlookup(parameters: &'static str, rewrite: &'static str) -> Form {
    form("XLOOKUP", parameters, Any).finding(Search::Exact, "$1").unless(OTHER_SHAPE).by(rewrite)
}

#[rustfmt::skip]
const FUNCTIONS: &[Form] = &[
    form("PI ROW COLUMN", "", Number),
    form("ROW COLUMN", "e", Number),
    form("ABS SIGN TRUNC SQRT EXP LN LOG LOG10 RADIANS DEGREES SIN COS TAN ATAN", "n", Number),
    form("FLOOR.MATH CEILING.MATH", "n", Number),
    form("ROUND ROUNDUP ROUNDDOWN TRUNC LOG", "nn", Number),
    // INT(4.35*100) is 435.
    form("INT", "n", Number).by("FLOOR.MATH($0)"),
    form("FLOOR CEILING", "nn", Number).unless("$1+0<=0"),
    form("FLOOR.MATH CEILING.MATH", "ns", Number),
    form("FLOOR.MATH CEILING.MATH", "nsn", Number),
    // At a step's very edge the last bit decides, unless the numbers are exact in binary.
    form("MOD", "nn", Number)
        .unless("IF(OR(MOD($0*1024,1),MOD($1*1024,1)),ABS($0/$1-ROUND($0/$1,0))<1E-9)*ABS($0)"),
    form("MROUND", "nn", Number).unless("SIGN($0)*SIGN($1)<0").by("IF($1+0,ROUND($0/$1,0)*$1,0)"),
    form("POWER", "nn", Number).unless("IF($0+0,OR(IF($0+0<0,MOD($1,1)),ABS($1*LOG10(ABS($0)))>300),$1+0<=0)"),

    form("TRUE FALSE", "", Flag),
    form("NOT", "b", Flag),
    form("AND OR", "*l", Flag),
    form("IF", "bv", Any),
    form("IF", "bvv", Any),
    form("IFERROR IFNA", "xv", Any),
    form("CHOOSE", "n*v", Any),
    form("ISBLANK", "e", Flag),
    form("ISTEXT ISERROR ISNA", "v", Flag),
    form("ISNUMBER", "q", Flag).unless("ISLOGICAL($0)"),
    form("NA", "", Any),

    form("CONCATENATE", "*t", Text),
    form("CONCAT", "*j", Text),
    form("TEXTJOIN", "tb*j", Text),
    form("LEN", "t", Number),
    form("LEFT RIGHT LOWER", "t", Text),
    form("LEFT RIGHT", "tn", Text),
    form("MID", "tnn", Text),
    form("UPPER", "t", Text).unless("LEN(UPPER($0))-LEN($0)"),
    // The engine trims only the ends, but of tabs and hard spaces too.
    form("TRIM", "t", Text)
        .unless(r#"OR(ISNUMBER(FIND("     ",TRIM($0))),LEN(SUBSTITUTE($0," ",""))-LEN(SUBSTITUTE(TRIM($0)," ","")))"#)
        .by(r#"SUBSTITUTE(SUBSTITUTE(TRIM($0),"  "," "),"  "," ")"#),

    form("SUM MIN MAX AVERAGE MEDIAN PRODUCT", "*a", Number),
    form("COUNT SUMPRODUCT", "*m", Number),
    form("COUNTA", "*r", Number),
    form("COUNTIF", "rc", Number),
    form("COUNTIFS", "*rc", Number),
    form("SUMIF AVERAGEIF", "mc", Number),
    form("SUMIF AVERAGEIF", "rcm", Number).unless("OR(ROWS($0)-ROWS($2),COLUMNS($0)-COLUMNS($2))"),
    form("SUMIFS", "m*rc", Number),

    // 0 asks for a whole row or column, and the engine's columns end where the sheet does.
    form("INDEX", "rn", Any).unless("OR($1+0<1,$1+0>ROWS($0)*COLUMNS($0),MIN(ROWS($0),COLUMNS($0))-1)"),
    form("INDEX", "rnn", Any).unless("OR($1+0<1,$2+0<1,$1+0>ROWS($0),$2+0>COLUMNS($0))"),
    form("MATCH", "kr0", Number).finding(Search::Wildcards, "$1").by("$p"),
    form("MATCH", "kr1", Number).finding(Search::Sorted, "$1").by("$p"),
    form("MATCH", "kr", Number).finding(Search::Sorted, "$1").by("$p"),
    vlookup("krn0", Search::Wildcards), vlookup("krn1", Search::Sorted), vlookup("krn", Search::Sorted),
    hlookup("krn0", Search::Wildcards), hlookup("krn1", Search::Sorted), hlookup("krn", Search::Sorted),
    form("LOOKUP", "krr", Any).finding(Search::Sorted, "$1").unless(OTHER_SHAPE).by("INDEX($2,$p)"),
    xlookup("krr", "INDEX($2,$p)"),
    xlookup("krrv", "IF(ISNA($p),$3,INDEX($2,$p))"),
    xlookup("krrv0", "IF(ISNA($p),$3,INDEX($2,$p))"),
];

#[rustfmt::skip]
const OPERATORS: &[Form] = &[
    form("+", "nn", Number).by("($0+$1)"),
    form("*", "nn", Number).by("($0*$1)"),
    form("/", "nn", Number).by("($0/$1)"),
    form("%", "n", Number).by("($0/100)"),
    form("&", "tt", Text).by("($0&$1)"),
    form("-", "n", Number).by("(0-$0)"),
    // Of two numbers that differ only by noise, LibreOffice makes the difference 0. Excel does so
    // only in a formula's last step. Signs are quicker for the engine than comparisons.
    form("-", "nn", Number).unless("($0-$1)*MIN(SIGN(ABS($0-$1)*2^48-ABS($0)),0)").by("($0-$1)"),
    form("last-", "nn", Number).by("IF(SIGN(ABS($0-$1)*2^48-ABS($0))+1,$0-$1,0)"),
    // A number that is to be rounded, times `$2`, unless it and its step are exact in binary.
    form("nudge", "nnn", Number).by("IF(OR(MOD($0*1024,1),MOD($1*1024,1)),$0*$2,$0+0)"),
    // What SWITCH holds its subject against. LibreOffice skips an error, and mixes no types.
    form("case", "kk", Any).unless("OR(ISERROR($1),ISBLANK($1),IF(ISBLANK($0),NOT(ISTEXT($1)),ISTEXT($0)-ISTEXT($1)))").by("$1"),
];

/// They are calculated as a row of `IF`s.
const CHAINS: [&str; 2] = ["IFS", "SWITCH"];

/// They round their first argument, to the digits or the step in any second.
#[rustfmt::skip]
pub(super) const ROUNDING: [&str; 10] = [
    "ROUND", "ROUNDUP", "ROUNDDOWN", "TRUNC", "INT", "FLOOR", "CEILING", "FLOOR.MATH", "CEILING.MATH", "MROUND",
];

/// The literal that an argument stands for if it is left empty, where spreadsheets agree on one.
pub(super) fn left_empty(function: &str, argument: usize) -> Option<&'static str> {
    match (function, argument) {
        ("VLOOKUP" | "HLOOKUP", 3)
        | ("MATCH", 2)
        | ("XLOOKUP", 4)
        | ("IF", 1 | 2)
        | ("IFERROR" | "IFNA" | "ROUND" | "ROUNDUP" | "ROUNDDOWN" | "TRUNC", 1)
        | ("SUM", _) => Some("0"),
        ("XLOOKUP", 3) => Some("#N/A"),
        _ => None,
    }
}

/// Their results change with no cell changing.
pub(super) const VOLATILE: [&str; 5] = ["RAND", "RANDBETWEEN", "RANDARRAY", "NOW", "TODAY"];

/// They use cells that their references do not show.
pub(super) const ROAMING: [&str; 2] = ["INDIRECT", "OFFSET"];

pub(super) fn forms_of(name: &str) -> impl Iterator<Item = &'static Form> {
    FUNCTIONS.iter().chain(OPERATORS).filter(move |form| form.names.split(' ').any(|it| it == name))
}

/// Whether an argument of a function may be a range.
pub(super) fn takes_range(function: &str, argument: usize) -> bool {
    forms_of(function).any(|form| form.parameter(argument).is_some_and(|it| b"rmalj".contains(&it)))
}

/// The names of the functions that are calculated. Some come more than once.
pub fn vouched_functions() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().flat_map(|form| form.names.split(' ')).chain(CHAINS)
}
