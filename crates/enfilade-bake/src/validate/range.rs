//! Words for a number that is out of range, with a guess at the unit that was meant.

use enfilade_runtime::tables::{Field, Kind};

use crate::diagnostic::words::{self, amount};
use crate::diagnostic::{Code, Diagnostic, Fault};
use crate::resolve::{Parent, Rows};
use crate::schema::range_help;

/// The numbers that a spreadsheet keeps for the days from 2020 to 2050.
const DATES: std::ops::Range<f64> = 43_831.0..54_789.0;

pub(super) fn out_of_range(rows: &Rows<'_>, row: u32, field: usize, number: f64) -> Diagnostic {
    let declared = &rows.fields[field];
    let typed = rows.shown(row, field).unwrap_or_default();
    let range = words::range(declared);
    let is_as_typed =
        typed.replace(',', ".").parse().map(words::number) == Ok(words::number(number));
    let complaint = match declared.kind {
        Kind::NUMBER | Kind::INTEGER if is_as_typed => {
            format!("is {}, but it must be {range}", amount(number, declared))
        }
        Kind::NUMBER | Kind::INTEGER => {
            let typed = words::shorten(&typed, 40);
            let meant = amount(number, declared);
            let found =
                if typed == meant { typed } else { format!("{typed}, which makes {meant}") };
            format!("is {found}, but it must be {range}")
        }
        _ if declared.custom => {
            format!("has {}, but each item must be {range}", amount(number, declared))
        }
        _ => format!("has the amount {}, but each must be {range}", words::number(number)),
    };
    let as_date = || {
        let help =
            range_help(declared).filter(|_| DATES.contains(&number) && number.fract() == 0.0)?;
        Some(format!("this may be the date that a spreadsheet makes of 3-9; {help}"))
    };
    let help = is_as_typed.then(|| as_date().or_else(|| other_unit(number, declared))).flatten();
    let mut help = help.unwrap_or_else(|| match rows.parent(rows.source(row, field)) {
        Parent::Row(_) if number < 0.0 && declared.min >= 0.0 => {
            "type the value itself: a cell cannot take away from an inherited one".into()
        }
        // Under a header in percent, a bare 1 would be read as 1%.
        _ if number > declared.max && declared.unit == "ratio" && !is_as_typed => {
            format!("{}% is the most", words::number(100.0 * declared.max))
        }
        _ if number > declared.max => format!("{} is the most", amount(declared.max, declared)),
        _ => format!("keep to a number {range}"),
    });
    if let (bound, Some(cell)) = rows.bound_passed(field, number) {
        let stop = if help.ends_with('?') { "" } else { "." };
        help += &format!("{stop} That {bound} is declared at {cell}");
    }
    let fault = Fault::new(Code::OutOfRange, complaint, help);

    let first_sentence = declared.help.split_inclusive(". ").next().unwrap_or_default();
    rows.blame_source(row, field, fault).labelled(first_sentence.trim_end())
}

/// The smaller unit in which the number would have been in range, and not absurdly small: 1.2 is
/// a little over 1, rather than 1.2%.
fn other_unit(number: f64, field: &Field<'_>) -> Option<String> {
    let (suffix, per, least) = match field.unit {
        "ratio" => ("%", 100.0, 0.05),
        "s" => (" ms", 1000.0, 0.01),
        "m" => (" cm", 100.0, 0.05),
        "m/s" => (" cm/s", 100.0, 0.5),
        "deg" if number <= 90.0 && number > field.max => {
            return Some(format!(
                "if that is the whole cone's width, type {}",
                words::number(number / 2.0)
            ));
        }
        _ => return None,
    };
    let meant = number / per;
    (meant > 0.0 && meant >= f64::min(least, field.max / 20.0) && field.allows(meant as f32))
        .then(|| format!("did you mean {}{suffix}?", words::number(number)))
}
