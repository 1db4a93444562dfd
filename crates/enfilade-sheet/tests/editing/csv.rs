use encoding_rs::{Encoding, SHIFT_JIS, WINDOWS_1252};
use enfilade_sheet::{Entry, edit, is_editable};

use crate::{All, BLANK, edits, number, text};

fn edited(old: &str, cells: &[(&str, Entry)], removed: &[u32]) -> String {
    let new = edit("a.csv", old.as_bytes(), &edits(cells, removed), &mut All(None));
    new.map_or_else(|it| it.reason, |it| String::from_utf8(it).unwrap())
}

#[test]
fn lines_are_numbered_as_they_are_read() {
    let old = "sep=;\r\na;\"b\r\nc\"\r\n\r\nd;1\ne;2\r\u{1a}";
    let new = edited(old, &[("B3", number(0.5)), ("B4", text("0,5"))], &[]);
    assert_eq!(new, "sep=;\r\na;\"b\r\nc\"\r\n\r\nd;0.5\ne;0,5\r\u{1a}");
}

#[test]
fn a_cell_keeps_its_quotes_and_padding() {
    for (old, entry, new) in [
        ("\"1\"", text("x"), "\"x\""),
        ("\"1\" ", BLANK, "\"\" "),
        ("  1 ", text("x"), "  x "),
        (" 1 ", text("x,y"), "\"x,y\" "),
        (" 1 ", text("-"), " -"),
        (" \"1\"", text("x"), " \"x\""),
        ("=\"007\"", text("008"), "=\"008\""),
        ("1", text("5\" gun"), "\"5\"\" gun\""),
    ] {
        let file = |cell| format!("a,b,c\nd,{cell},e\n");
        assert_eq!(edited(&file(old), &[("B2", entry)], &[]), file(new));
    }
}

#[test]
fn new_cells_follow_a_file_that_quotes_all() {
    let new = edited("\"a\",\"b\"\n", &[("A2", number(1.0))], &[]);
    assert_eq!(new, "\"a\",\"b\"\n\"1\",\"\"\n");
}

#[test]
fn the_table_stays_square_where_it_was() {
    let old = "title\n\na,b,c\nd,e\nf,g,h";
    assert_eq!(edited(old, &[("C4", text("x"))], &[]), "title\n\na,b,c\nd,e,x\nf,g,h");
    assert_eq!(edited(old, &[("D3", text("x"))], &[]), "title\n\na,b,c,x\nd,e\nf,g,h,");
    assert_eq!(edited(old, &[("B7", text("x"))], &[]), format!("{old}\n,,\n,x,"));
    assert_eq!(edited(old, &[("C4", BLANK), ("Z9", BLANK)], &[]), old);
}

#[test]
fn a_last_line_end_is_neither_added_nor_lost() {
    for end in ["", "\r\n"] {
        let old = format!("a,b\r\nc,d{end}");
        assert_eq!(edited(&old, &[("A2", BLANK)], &[1]), format!("a,b{end}"));
        assert_eq!(edited(&old, &[("A3", text("x"))], &[1]), format!("a,b\r\nx,{end}"));
        assert_eq!(edited(&old, &[("A3", text("x"))], &[]), format!("a,b\r\nc,d\r\nx,{end}"));
    }
}

#[test]
fn tabs_are_quoted_only_where_quotes_enclose() {
    assert_eq!(edited("a\tb\nc\td", &[("B2", text("x\ny"))], &[]), "a\tb\nc\t\"x\ny\"");
    let old = "a\tb\n\"Halt!\" he said\td";
    assert_eq!(edited(old, &[("B1", text("\"x"))], &[]), old.replace('b', "\"x"));
    assert!(edited(old, &[("B2", text("x\ny"))], &[]).contains("in B2"));
}

#[test]
fn bytes_elsewhere_stay_even_if_they_do_not_decode() {
    let edited = |old: &[u8], encoding: Option<&'static Encoding>, new| {
        edit("a.txt", old, &edits(&[("B2", text(new))], &[]), &mut All(encoding))
            .map_err(|it| it.reason)
    };
    assert_eq!(edited(b"a,b\n\xE9,\xE9,\xFF", None, "x").unwrap(), b"a,b\n\xE9,x,\xFF");
    assert_eq!(edited(b"a,b\nc,d", Some(WINDOWS_1252), "é").unwrap(), b"a,b\nc,\xE9");
    assert!(edited(b"a,b\nc,d", Some(WINDOWS_1252), "兵").unwrap_err().contains("in B2"));
    // The second byte of ポ is a bar, and ≒ has two spellings.
    let new = edited(b"\x87\x90|b\n\x83||d\n", Some(SHIFT_JIS), "ポ").unwrap();
    assert_eq!(new, b"\x87\x90|b\n\x83||\x83|\n");
    let new = edited(b"\xFF\xFEa\0,\0b\0\n\0\0\xD8,\0\0\xD8\n\0", None, "x").unwrap();
    assert_eq!(new, b"\xFF\xFEa\0,\0b\0\n\0\0\xD8,\0x\0\n\0");
}

#[test]
fn what_csv_cannot_hold_is_refused() {
    assert!(edited("a,b", &[("B1", Entry::Result(None))], &[]).contains("formula"));
    assert!(edited("a,\"b\nc,d", &[("A1", BLANK)], &[]).contains("never closed"));
    assert!(
        edited("a\nb", &[("A1", text("x;y")), ("A2", text("x;z"))], &[]).contains("same table")
    );
    assert!(is_editable(b"a,b") && !is_editable(b"\xD0\xCF\x11\xE0") && !is_editable(b""));
}

#[test]
fn a_text_that_would_be_read_as_another_is_refused() {
    for new in ["=\"007\"", " \"x\""] {
        assert!(edited("a,b\nc,d\ne,f\n", &[("B3", text(new))], &[1]).contains("in B3"), "{new}");
    }
    assert_eq!(edited("a,b\nc,d\ne,f\n", &[("B3", text(" x\ry"))], &[1]), "a,b\ne,\" x\ry\"\n");
}
