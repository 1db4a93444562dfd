//! Cells that are formatted as times.

use rust_xlsxwriter::{Format, Formula};
use serde_json::json;

use crate::adopting::{as_json, checked};
use crate::parts::*;
use crate::support::*;

const DAY: f64 = 86_400.0;

/// The rifleman, whose D2 is a pause of 2 s and whose C2 is a distance.
fn with_time(column: u16, seconds: f64, format: &str) -> enfilade_bake::Outcome {
    let format = Format::new().set_num_format(format);
    edited(|sheet| drop(sheet.write_with_format(1, column, seconds / DAY, &format)))
}

#[test]
fn a_duration_is_its_seconds_under_a_field_of_time() {
    for format in ["mm:ss", "m:ss.0", "h:mm:ss", "[h]:mm:ss", "[mm]:ss"] {
        assert!(baked(with_time(3, 2.0, format)).bytes == reference(), "{format}");
        assert_eq!(problems(&with_time(2, 20.0, format)), ["date-value Archetypes!C2"]);
    }
    let format = Format::new().set_num_format("mm:ss");
    let calculated =
        edited(|sheet| drop(sheet.write_with_format(1, 3, Formula::new("=2/86400"), &format)));
    assert!(baked(calculated).bytes == reference());
}

#[test]
fn a_time_that_may_have_been_typed_as_minutes_and_seconds_is_refused() {
    for format in ["h:mm", "[h]:mm", "mm:ss", "h:mm:ss AM/PM"] {
        assert_says(with_time(3, 5400.0, format), "date-value Archetypes!D2", "type 90 s");
    }
}

#[test]
fn an_ods_time_is_a_duration_if_its_text_shows_its_seconds() {
    let shown = |value: &str, text: &str| {
        let cell = format!(
            "<table:table-cell office:value-type=\"time\" office:time-value=\"{value}\"><text:p>{text}</text:p></table:table-cell>"
        );
        run(ods(&ods_row(RIFLEMAN.split('|').map(|it| if it == "2" { &cell } else { it }))))
    };
    for text in ["00:02", "0:00:02", "00:02,00"] {
        assert!(baked(shown("PT00H00M02S", text)).bytes == reference(), "{text}");
    }
    for text in ["01:30", "30:00", "01:30:00 AM"] {
        assert_eq!(problems(&shown("PT01H30M00S", text)), ["date-value Enemies!D2"]);
    }
}

#[test]
fn durations_are_adopted_as_seconds_and_other_times_are_left_out() {
    let mut sheet = worksheet("Mobs", "Name|HP|Respawn|Wakes\nimp|1\norc|2");
    for (row, seconds) in [(1, 90.0), (2, 45.0)] {
        for (column, days, format) in [(2, seconds / DAY, "mm:ss"), (3, seconds / 360.0, "h:mm")] {
            sheet
                .write_with_format(row, column, days, &Format::new().set_num_format(format))
                .unwrap();
        }
    }
    let (adoption, outcome) = checked(vec![book([sheet])]);
    assert!(
        adoption.settings.contains("\"Wakes\" in column D is not baked"),
        "{}",
        adoption.settings
    );
    assert_eq!(problems(&outcome), ["unknown-column Mobs!D1"]);
    assert_eq!(as_json(outcome)["custom"]["mobs"]["imp"], json!({"hp": 1, "respawn": 90}));
}
