//! Formats, separators, and files that are not what their names say.

use enfilade_bake::{Code, Input, Options, bake};

use crate::parts::*;
use crate::support::*;

#[test]
fn every_format_that_libreoffice_saves_bakes_the_same() {
    let expected = baked(run(Input::new("a", *include_bytes!("fixtures/armed.xlsx")))).bytes;
    let xls = run(Input::new("misnamed.CSV", *include_bytes!("fixtures/armed.xls")));
    assert_eq!(problems(&xls), [""; 0]);
    assert_eq!(baked(xls).bytes, expected);
    let ods = run(Input::new("misnamed.CSV", *include_bytes!("fixtures/armed.ods")));
    assert_eq!(problems(&ods), [""; 0]);
    assert_eq!(baked(ods).bytes, expected);
}

#[test]
fn ods_costs_only_what_it_holds() {
    let number = |(kind, value, shown): (&str, f64, &str)| {
        format!(
            "<table:table-cell office:value-type=\"{kind}\" office:value=\"{value}\"><text:p>{shown}</text:p></table:table-cell>"
        )
    };
    let cells = [
        ("float", 9.0, "9"),
        ("float", 2000.0, "2,000 cm"),
        ("float", 2.0, "2"),
        ("float", 0.75, "0,8"),
        ("percentage", 0.33, "33%"),
        ("float", 0.5, ".5"),
        ("float", 0.075, "7.5E-02"),
    ];
    let name = "<table:table-cell><office:annotation><text:p>hm</text:p></office:annotation><text:p>rifle<text:span>m&#97;n</text:span></text:p></table:table-cell>";
    let repeated = |inner: &str| {
        format!(
            "<table:table-row table:number-rows-repeated=\"1048000\"><table:table-cell table:number-columns-repeated=\"16384\">{inner}</table:table-cell></table:table-row>"
        )
    };
    let rifleman =
        format!("<table:table-row>{name}{}</table:table-row>", cells.map(number).concat());
    assert_eq!(baked(run(ods(&(rifleman + &repeated("<text:p> </text:p>"))))).bytes, reference());
    assert_eq!(
        problems(&run(ods(&repeated("<text:p>1</text:p>").replace("16384", "1")))),
        ["too-large"]
    );
}

#[test]
fn sheets_that_are_too_large_together_are_refused_before_they_are_filled_in() {
    let block = "<table:table-row table:number-rows-repeated=\"19000\"><table:table-cell \
                 table:number-columns-repeated=\"1000\"><text:p>1</text:p></table:table-cell></table:table-row>";
    let more = |name| format!("</table:table><table:table table:name=\"{name}\">{block}");
    let outcome = run(ods(&String::from_iter((0..100).map(|number| more(format!("S{number}"))))));
    assert_eq!(problems(&outcome), ["too-large"]);
    assert!(outcome.diagnostics[0].message.contains("20 million"));
}

#[test]
fn any_usual_separator_and_line_ending_will_do() {
    let plain = enemies("", "");
    for text in [
        plain.replace('|', "\t").replace('\n', "\r"),
        plain.replace('|', ", ") + "\r\n\r\n\u{1a}",
        format!("\u{feff}sep=;\r\n{}", plain.replace('|', ";").replace('.', ",")),
        format!("\"{}\"", plain.replace('.', ",").replace('|', "\",\"").replace('\n', "\"\n\"")),
        format!("Enemies, pass 4\n\n{}", plain.replace(".", ",").replace("|20|", "|2.000 cm|")),
    ] {
        assert_eq!(
            baked(run(Input::new("really-csv.xlsx", text.clone()))).bytes,
            reference(),
            "{text}"
        );
    }
}

#[test]
fn a_file_that_is_no_workbook_says_what_it_is() {
    let workbook = book([worksheet("Archetypes", &enemies("", ""))]).bytes;
    let encrypted = |streams: &str| {
        Vec::from_iter(
            b"\xD0\xCF\x11\xE0".iter().copied().chain(streams.bytes().flat_map(|it| [it, 0])),
        )
    };
    for (bytes, words) in [
        (b" \n".to_vec(), "is empty"),
        (b"version https://git-lfs.github.com/spec/v1".to_vec(), "LFS"),
        (b"\n<!DOCTYPE HTML><title>Sign in</title>".to_vec(), "web page"),
        (workbook[..workbook.len() / 2].to_vec(), "half saved"),
        (encrypted("EncryptedPackage"), "password"),
        (encrypted("EncryptedPackage DRMEncryptedDataSpace"), "sensitivity label"),
        (zipped(&[("META-INF/manifest.xml", b"<manifest:encryption-data>")]), "password"),
        (zipped(&[("word/document.xml", b"")]), "not a workbook"),
        (b"\xD0\xCF\x11\xE0 and no more".to_vec(), "damaged"),
        (vec![0; 600], "neither"),
        (reference(), "already baked"),
    ] {
        let outcome = run(Input::new("enemies.xlsx", bytes));
        assert_eq!(problems(&outcome), ["unreadable-file"], "{words}");
        assert!(outcome.diagnostics[0].message.contains(words), "{}", outcome.diagnostics[0]);
    }
}

#[test]
fn one_damaged_digit_is_not_read_as_another_number() {
    let mut stored =
        rewritten(&book([worksheet("Archetypes", &enemies("", ""))]), |_, xml| xml).bytes;
    assert_eq!(baked(run(Input::new("a", stored.clone()))).bytes, reference());
    let at = stored.windows(4).position(|it| it == b"0.33").unwrap();
    stored[at + 2] = b'8';
    assert_eq!(problems(&run(Input::new("a", stored))), ["unreadable-file"]);
}

#[test]
fn a_workbook_with_two_versions_of_a_sheet_is_refused() {
    let sheets = [worksheet("Archetypes", &enemies("", "")), worksheet("Notes", "a")];
    let mut bytes = book(sheets).bytes;
    while let Some(at) = bytes.windows(10).position(|it| it == b"sheet2.xml") {
        bytes[at + 5] = b'1';
    }
    let said = &run(Input::new("a", bytes)).diagnostics[0].message;
    assert!(said.contains("two of its parts have one name"), "{said}");
}

#[test]
fn a_file_that_unpacks_past_the_limit_is_refused_unread() {
    let mut bomb = zipped(&[("xl/workbook.xml", b"small")]);
    let directory = bomb.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bomb[directory + 24..directory + 28].copy_from_slice(&(2u32 << 30).to_le_bytes());
    assert_eq!(problems(&run(Input::new("a", bomb))), ["too-large"]);
}

#[test]
fn an_unreadable_file_hides_no_other_problem_and_causes_none() {
    let archetypes = Input::new("enemies.csv", enemies("|Weapon", "|rifle").replace("0.33", "33"));
    let outcome = bake(&[archetypes, Input::new("weapons.xlsx", "")], &Options::default());
    let codes = Vec::from_iter(outcome.diagnostics.iter().map(|it| it.code));
    assert_eq!(codes, [Code::UnreadableFile, Code::OutOfRange]);
}

#[test]
fn a_note_has_no_say_in_how_numbers_are_written() {
    let csv = format!("{HEADER}|Notes\nrifleman|9|8.125|2|1|1|1|0|3,4");
    let tables = baked(run(Input::new("enemies.csv", csv))).tables;
    assert_eq!(tables.archetypes().by_name("rifleman").unwrap().max_fire_distance, Some(8.125));
}
