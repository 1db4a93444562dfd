//! A sheet that is read whole, and then divided between the cores. Each byte picks a piece of its XML.

#![no_main]

use enfilade_fuzz::{bake, cells, containers};

/// The reader takes a core for each MiB of a workbook, whichever part they are in.
const PICTURE_BYTES: usize = 3 << 20;

/// `N` stands for the piece's number.
const PIECES: [&str; 16] = [
    r#"<row r="N"><c r="BN"><v>N</v></c><c><v>1</v></c></row>"#,
    "\n <row r='N'>\n  <c><v>N</v></c>\n </row>",
    r#"<row r="N"/>"#,
    r#"<row r="3"><c><v>N</v></c></row>"#,
    r#"<row spans="1:1" r="N"><c><v>N</v></c></row>"#,
    r#"<row r="N"><c r="C2"><v>N</v></c></row>"#,
    r#"<row r="N"><c t="inlineStr"><is><t xml:space="preserve"> é&gt;N </t></is></c></row>"#,
    r#"<row r="N"><c><f t="shared" si="0" ref="AN:A99">BN+1</f><v>N</v></c></row>"#,
    r#"<row r="N"><c><f t="shared" si="0"/><v>N</v></c></row>"#,
    r#"<row r="N"><c t="str"><v><![CDATA[><row r="N">]]></v></c></row>"#,
    "<row><c><v>N</v></c></row>",
    "<row/>",
    r#"<x:row xmlns:x="x" r="N"><x:c><x:v>N</x:v></x:c></x:row>"#,
    r#"<!-- ><row r="N"><c><v>N</v></c></row> -->"#,
    r#"<?note ><row r="N"><c><v>N</v></c></row> ?>"#,
    "</sheetData><sheetData>",
];

libfuzzer_sys::fuzz_target!(init: bake::excuse_calamine(), |data: &[u8]| {
    let rows = String::from_iter((1..).zip(data).map(|(number, &byte): (u32, _)| {
        PIECES[usize::from(byte) % PIECES.len()].replace('N', &number.to_string())
    }));
    let xml = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let workbook = containers::xlsx([xml.as_bytes(), b"<styleSheet/>", b"<sst/>", b"<table/>", b""]);
    let whole = cells::sheet(&workbook).expect("it is well-formed");
    let divided = cells::sheet(&containers::with_picture(workbook, PICTURE_BYTES));
    cells::assert_same(&cells::of(&divided.expect("it reads when divided")), &cells::of(&whole));
});
