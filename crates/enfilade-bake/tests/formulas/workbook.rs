//! The workbooks of the proof, which have no saved results.

use rust_xlsxwriter::{Format, Formula, Table, TableColumn, Workbook, Worksheet, XlsxError};

/// A: numbers and a date. B: a cell of each type. C, D: columns out of order, with noise and gaps.
const INPUTS: &str = "\
3||5|0.3||1|5|10
-1.5|ak|1|=0.1*3||a|b|c
0.075| ak |9|'5
1234.5678|'5|0|5
=A1*0.1|a b||ak
46025|=1=1|3|*
|=\"\"
|=B1
|' 7 
|=1-1";

const GUNS: &str = "\
Name|Damage|Rate|Class|Level|Bonus|Dps
ak|8|600|rifle|0.3|1
smg|4|900|pistol|1|2
Sniper|30|40|Rifle|5|3
m4.a(1)|8|700|rifle|10|4
shotgun|12.5|60|shell|20|5
ak|-2|1|relic|50|6";

/// Each is filled down beside the guns, as `{}` takes the number of the row.
const FILLED: [&str; 7] = [
    "damage*2",
    "Guns!B:B+Guns!$C$2:$C$7",
    "SUM(Guns!B$2:B{})",
    "SUM(Guns!$B$2:$C{})/SUM(damage)",
    "IF(ROW()=2,1,INDEX(E$2:E$7,MATCH(\"ak\",Guns!A$2:A$7,0))+ROW())",
    "Guns!$B{}*rate+own",
    "COUNTIF(Guns!D$2:D{},Guns!D{})",
];

fn sheet(name: &str, grid: &str) -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    // Without this LibreOffice would keep a 0.
    sheet.set_name(name)?.set_formula_result_default("");
    for (row, line) in (0..).zip(grid.lines()) {
        for (column, text) in (0..).zip(line.split('¦')) {
            match text.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number),
                _ if text.starts_with('=') => sheet.write(row, column, Formula::new(text)),
                _ => sheet.write(row, column, text.trim_start_matches('\'')),
            }?;
        }
    }
    Ok(sheet)
}

/// `lists` are more sheets, each with a formula and any twin in a row.
pub(crate) fn xlsx(lists: &[(&str, Vec<String>)]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let mut inputs = sheet("In", &INPUTS.replace('|', "¦"))?;
    inputs.write_with_format(5, 0, 46_025, &Format::new().set_num_format("yyyy-mm-dd"))?;
    let mut guns = sheet("Guns", &GUNS.replace('|', "¦"))?;
    let mut columns = [(); 7].map(|()| TableColumn::new());
    columns[6] = TableColumn::new()
        .set_formula("Arms[[#This Row],[Damage]]*Arms[[#This Row],[Rate]]/SUM(Arms[Rate])");
    let headers = GUNS.split(['|', '\n']);
    let columns =
        Vec::from_iter(columns.into_iter().zip(headers).map(|(it, name)| it.set_header(name)));
    guns.add_table(0, 0, 6, 6, &Table::new().set_name("Arms").set_columns(&columns))?;
    let row = |row: u32| format!("\n={}", FILLED.join("¦=").replace("{}", &row.to_string()));
    for own in [
        inputs,
        guns,
        sheet("Filled", &String::from_iter((2..8).map(row)))?,
        sheet("Bob's guns", "=In!A1*4")?,
        sheet("# Off", "='Bob''s guns'!A1+0.5")?,
        sheet("Circle", "=A2+1¦=IFERROR(B2,1)¦=IF(ISERROR(C1),1,2)\n=A1¦=IFERROR(B1,2)")?,
    ] {
        workbook.push_worksheet(own);
    }
    for (name, formulas) in lists {
        let rows = formulas.iter().map(|it| format!("={}\n", it.replace(" ≡ ", "¦=")));
        workbook.push_worksheet(sheet(name, &String::from_iter(rows))?);
    }
    for (name, formula) in [
        ("rate", "=In!$A$3"),
        ("bare", "=1.25"),
        ("twice", "=In!$A$1+bare"),
        ("damage", "=Guns!$B$2:$B$7"),
        ("own", "=In!$A$1"),
        ("Filled!own", "=In!$A$2"),
    ] {
        workbook.define_name(name, formula)?;
    }
    workbook.save_to_buffer()
}

/// A flat ods file with the settings of a new document.
pub(crate) fn fods(formulas: &[String]) -> String {
    let rows = String::from_iter(formulas.iter().map(|formula| {
        let formula = formula.replace('<', "&lt;");
        format!(
            "<t:table-row><t:table-cell/><t:table-cell t:formula='of:={formula}'/></t:table-row>"
        )
    }));
    let space = "urn:oasis:names:tc:opendocument:xmlns";
    format!(
        "<?xml version=\"1.0\"?>\n<office:document xmlns:office='{space}:office:1.0' \
         xmlns:t='{space}:table:1.0' xmlns:text='{space}:text:1.0' xmlns:of='{space}:of:1.2' \
         office:version=\"1.2\" office:mimetype=\"application/vnd.oasis.opendocument.spreadsheet\">\
         <office:body><office:spreadsheet>\
         <t:calculation-settings t:use-regular-expressions='false' t:use-wildcards='true'/>\
         <t:table t:name='Native'><t:table-row><t:table-cell office:value-type='string'>\
         <text:p>ak</text:p></t:table-cell></t:table-row>{rows}</t:table>\
         </office:spreadsheet></office:body></office:document>"
    )
}
