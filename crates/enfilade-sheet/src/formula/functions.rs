//! The functions that are calculated. `.ci/libreoffice` proves each against LibreOffice, and fails
//! for one that it has no case of.

/// Which of a function's arguments may be ranges.
#[derive(Clone, Copy)]
pub(super) enum Ranges {
    None,
    All,
    At(&'static [usize]),
    /// Every other one from this on: the ranges that criteria are about.
    EveryOtherFrom(usize),
    /// The first, and those that criteria are about.
    FirstAndOdd,
}

impl Ranges {
    pub(super) fn has(self, argument: usize) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::At(arguments) => arguments.contains(&argument),
            Self::EveryOtherFrom(first) => {
                argument >= first && (argument - first).is_multiple_of(2)
            }
            Self::FirstAndOdd => argument == 0 || argument % 2 == 1,
        }
    }
}

#[rustfmt::skip]
const VOUCHED: &[(&[&str], Ranges)] = &[
    (&[
        "ABS", "SIGN", "INT", "TRUNC", "ROUND", "ROUNDUP", "ROUNDDOWN", "MROUND", "FLOOR", "CEILING",
        "FLOOR.MATH", "CEILING.MATH", "MOD", "POWER", "SQRT", "EXP", "LN", "LOG", "LOG10", "PI",
        "RADIANS", "DEGREES", "SIN", "COS", "TAN", "ATAN",
        "IF", "IFS", "IFERROR", "IFNA", "SWITCH", "CHOOSE", "NOT", "TRUE", "FALSE",
        "ISBLANK", "ISNUMBER", "ISTEXT", "ISERROR", "ISNA", "ROW", "COLUMN",
        "CONCATENATE", "LEFT", "RIGHT", "MID", "LEN", "UPPER", "LOWER", "TRIM",
    ], Ranges::None),
    (&[
        "SUM", "MIN", "MAX", "AVERAGE", "MEDIAN", "PRODUCT", "SUMPRODUCT", "COUNT", "COUNTA", "AND",
        "OR", "CONCAT", "TEXTJOIN",
    ], Ranges::All),
    (&["SUMIF", "AVERAGEIF", "COUNTIF", "COUNTIFS"], Ranges::EveryOtherFrom(0)),
    (&["SUMIFS"], Ranges::FirstAndOdd),
    (&["INDEX"], Ranges::At(&[0])),
    (&["VLOOKUP", "HLOOKUP", "MATCH"], Ranges::At(&[1])),
    (&["LOOKUP", "XLOOKUP"], Ranges::At(&[1, 2])),
];

/// Their results change with no cell changing.
pub(super) const VOLATILE: [&str; 5] = ["RAND", "RANDBETWEEN", "RANDARRAY", "NOW", "TODAY"];

/// They use cells that their references do not show.
pub(super) const ROAMING: [&str; 2] = ["INDIRECT", "OFFSET"];

/// A function's ranges, if it is vouched for.
pub(super) fn ranges_of(function: &str) -> Option<Ranges> {
    VOUCHED.iter().find(|(names, _)| names.contains(&function)).map(|&(_, ranges)| ranges)
}

pub fn vouched_functions() -> impl Iterator<Item = &'static str> {
    VOUCHED.iter().flat_map(|(names, _)| names.iter().copied())
}
