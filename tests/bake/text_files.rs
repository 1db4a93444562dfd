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

#[test]
fn a_guessed_encoding_is_remarked_only_where_it_decides_something() {
    let western = |text: String| read("", &WINDOWS_1252.encode(&text).0);
    let in_a_note = western(csv(",Notes", ",tireur d'élite"));
    assert_eq!(problems(&in_a_note), [""; 0]);
    assert_eq!(baked(in_a_note).bytes, reference());
    assert_eq!(
        problems(&western(csv(",FallbackTasks", ",déplacer"))),
        ["guessed-encoding enemies!I2"]
    );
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
    assert_eq!(problems(&read("encoding = \"utf-8\"", &GBK.encode(&text).0)), ["unreadable-file"]);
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
