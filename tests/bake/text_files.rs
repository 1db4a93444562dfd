//! CSV files: their encodings, and what a text editor leaves in them.

use encoding_rs::{GBK, WINDOWS_1252};
use enfilade_bake::{Input, Outcome};

use crate::support::*;

fn csv(headers: &str, rest: &str) -> String {
    enemies(headers, rest).replace('|', ",")
}

fn read(settings: &str, bytes: &[u8]) -> Outcome {
    with_settings(settings, &[Input::new("enemies.csv", bytes)])
}

/// What the rows of Stats hold in their text field, given the file that has them.
fn stats(file: Input) -> Vec<String> {
    let fields = Input::new("Fields.csv", "Name,Table,Type\nvalue,Stats,text");
    let outcome = with_settings("", &[fields, file]);
    assert_eq!(problems(&outcome), [""; 0]);
    let mut json = Vec::new();
    enfilade_export::dump(&baked(outcome).tables, &mut json).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let rows = json["custom"]["stats"].as_object().unwrap().values();
    rows.map(|row| row["value"].as_str().unwrap().into()).collect()
}

#[test]
fn bytes_that_do_not_decode_matter_only_in_a_cell_that_is_read() {
    let western = |text: String| read("", &WINDOWS_1252.encode(&text).0);
    for text in [
        csv(",Notes", ",tireur d'élite"),
        csv(",# durée", ",é\n# éclaireur,1"),
        format!("Réglages\n{}", csv("", "")),
    ] {
        let outcome = western(text);
        assert_eq!(problems(&outcome), [""; 0]);
        assert_eq!(baked(outcome).bytes, reference());
    }
    for (text, cell) in [
        (csv(",FallbackTasks", ",déplacer"), "I2"),
        (csv(",Portée", ",1"), "I1"),
        (csv("", "").replace("rifleman", "éclaireur"), "A2"),
    ] {
        let problem = format!("unreadable-file enemies!{cell}");
        assert_says(western(text), &problem, "encoding = \"windows-1252\"");
    }
    assert_eq!(stats(Input::new("Stats.csv", "Name,Value\na,\u{fffd}")), ["\u{fffd}"]);
}

#[test]
fn a_list_in_a_cell_does_not_choose_the_separator() {
    for name in ["Stats.tsv", "Stats.txt", "Stats.csv"] {
        let text = "Name\tValue\na\tHat,Weapon,Name\nb\tHat,Weapon,Name";
        assert_eq!(stats(Input::new(name, text)), ["Hat,Weapon,Name"; 2]);
    }
}

#[test]
fn a_separator_that_is_in_doubt_is_asked_for() {
    let text = "Name;Value;# a,b,c\na;1;2,3,4";
    assert_eq!(stats(Input::new("Stats.csv", format!("sep=;\n{text}"))), ["1"]);
    assert_says(read("", text.as_bytes()), "unreadable-file", "sep=;");
}

#[test]
fn quotes_between_tabs_swallow_no_rows() {
    for cells in [["\"Halt!\" he said", "\"b\""], ["\"open", "barrel 12\""], ["\"", "b"]] {
        let text = format!("Name\tValue\na\t{}\nb\t{}\n", cells[0], cells[1]);
        assert_eq!(stats(Input::new("Stats.tsv", text)), cells);
    }
    let from_excel = "Name\tValue\na\t\"two\nlines\"\nb\t\"12\"\"\"";
    assert_eq!(stats(Input::new("Stats.tsv", from_excel)), ["two\nlines", "12\""]);
}

#[test]
fn a_download_is_the_sheet_that_it_is_named_after() {
    for stem in ["Tuning - Stats", "v2 - Tuning - Stats (1)", "my-tuning-Stats", "tuning-stats(2)"]
    {
        assert_eq!(stats(Input::new(format!("{stem}.csv"), "Name,Value\na,b")), ["b"]);
    }
    let outcome = with_settings(
        "sheets.Drops.key = \"Who\"\nsheets.boss-weapons.key = \"Name\"",
        &[
            Input::new("Tuning - Fields.csv", "Name,Table,Type\na,Drops,text\nb,Loot drops,text"),
            Input::new("Tuning - Drops.csv", "A,Who\nx,y"),
            Input::new("loot-drops.csv", "Name,B\nx,y"),
            Input::new("boss-weapons.csv", csv("", "")),
            Input::new("Tuning - #old.csv", csv("", "")),
        ],
    );
    assert_eq!(problems(&outcome), [""; 0]);
    assert_eq!(outcome.summary.read.len(), 4);
}

#[test]
fn a_name_that_only_ends_like_a_download_does_not_join_a_table_unasked() {
    for named in ["weapons.csv", "Tuning - Weapons.csv"] {
        let inputs = [
            Input::new("enemies.csv", enemies("", "")),
            Input::new(named, WEAPONS),
            Input::new("player-weapons.csv", WEAPONS.replace("assault_rifle", "railgun")),
        ];
        assert_says(with_settings("", &inputs), "guessed-table", "\"player-weapons\" would be");
    }
}

#[test]
fn the_zero_of_the_accounting_format_is_no_blank() {
    for zero in [" -   ", " - "] {
        let outcome = read("", csv(",TicketCost", &format!(",{zero}")).as_bytes());
        assert_says(outcome, "invalid-value enemies!I2", "accounting format");
    }
    assert_eq!(baked(read("", csv(",TicketCost", ", -").as_bytes())).bytes, reference());
}

#[test]
fn a_long_number_as_a_text_gives_its_digits_or_an_error() {
    let with = |number: f64, format: &str| {
        let mut sheet = worksheet("Stats", "Name|Value\na");
        let format = rust_xlsxwriter::Format::new().set_num_format(format);
        sheet.write_with_format(1, 1, number, &format).unwrap();
        book([sheet])
    };
    for format in ["General", "0"] {
        for digits in ["990573510036133", "1234567890123450", "9007199254740991"] {
            assert_eq!(stats(with(digits.parse().unwrap(), format)), [digits]);
        }
        let fields = Input::new("Fields.csv", "Name,Table,Type\nvalue,Stats,text");
        let outcome = with_settings("", &[fields, with(1.234_567_890_123_45e18, format)]);
        assert_eq!(problems(&outcome), ["unclear-format Stats!B2"]);
    }
    assert_eq!(stats(with(1e-9, "General")), ["0.000000001"]);
    assert_eq!(stats(with(1.005, "0.00")), ["1.01"]);
}

#[test]
fn the_settings_name_the_encoding_of_files_that_have_no_mark() {
    let text = csv("", "").replace("rifleman", "士兵");
    let marked = format!("\u{feff}{text}");
    for (settings, bytes) in [
        ("encoding = \"gbk\"", &*GBK.encode(&text).0),
        ("encoding = \"gbk\"", marked.as_bytes()),
        ("encoding = \"big5\"\nsheets.enemies.encoding = \"GB2312\"", &GBK.encode(&text).0),
        ("", text.as_bytes()),
    ] {
        let outcome = read(settings, bytes);
        assert_eq!(problems(&outcome), [""; 0], "{settings}");
        assert!(baked(outcome).tables.archetypes().by_name("士兵").is_some());
    }
    assert_eq!(problems(&read("encoding = \"chinese simple\"", b"")), ["invalid-settings line 1"]);
    assert_eq!(
        problems(&read("encoding = \"utf-8\"", &GBK.encode(&text).0)),
        ["unreadable-file enemies!A2"]
    );
}

#[test]
fn utf_16_with_no_mark_asks_for_the_setting() {
    let bytes = Vec::from_iter(csv("", "").encode_utf16().flat_map(u16::to_le_bytes));
    let help = read("", &bytes).diagnostics.remove(0).help.unwrap();
    assert!(help.contains("encoding = \"utf-16le\""), "{help}");
    assert_eq!(baked(read("encoding = \"utf-16le\"", &bytes)).bytes, reference());
}

#[test]
fn a_stray_nul_is_given_its_line() {
    let message = read("", csv(",Notes", ",padded\0").as_bytes()).diagnostics.remove(0).message;
    assert!(message.ends_with("line 2 has a NUL character"), "{message}");
}

#[test]
fn an_unfinished_merge_is_refused() {
    for rest in ["\n<<<<<<< HEAD\n=======\n>>>>>>> tuning", "\n>>>>>>> tuning,,,,,,,"] {
        let message = read("", csv("", rest).as_bytes()).diagnostics.remove(0).message;
        assert_eq!(message, "enemies.csv has a merge conflict on line 3");
    }
    assert_eq!(baked(read("", csv("", "\n<<<<<<< Bosses >>>>>>>").as_bytes())).bytes, reference());
}

#[test]
fn rows_between_stray_quotes_are_not_lost() {
    for rest in
        [format!(",\"too strong\n{SNIPER},barrel 12\""), format!(",\"\n{SNIPER},\nboss,9,\"")]
    {
        let outcome = read("", csv(",Notes", &rest).as_bytes());
        assert!(outcome.diagnostics[0].message.contains("stray quote in I2"), "{rest}");
    }
    let note = ",\"tried 5, 6, 7, 8, 10, 11, 12, 13,\nand then, at last, 9\"";
    assert_eq!(baked(read("", csv(",Notes", note).as_bytes())).bytes, reference());
}
