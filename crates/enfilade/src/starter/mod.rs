//! The starter workbook. Its rows are the CSV files beside this one; its headers, help, dropdowns
//! and range checks come from the fields' declarations.

mod columns;

use enfilade_bake::{Baked, Input, TableDef, bake, words};
use enfilade_runtime::tables::{Absent, Field, Kind, Preset};
use rust_xlsxwriter::{
    DataValidation, DataValidationErrorStyle, DataValidationRule, DocProperties, ExcelDateTime,
    Format, FormatAlign, FormatBorder, Formula, Note, Workbook, Worksheet, XlsxError, utility,
};

use self::columns::Column;
use crate::load;

const SHEETS: &[(&str, &str)] = &[
    ("Archetypes", include_str!("archetypes.csv")),
    ("Weapons", include_str!("weapons.csv")),
    ("Tickets", include_str!("tickets.csv")),
    ("Attacks", include_str!("attacks.csv")),
    ("Difficulties", include_str!("difficulties.csv")),
    ("Encounters", include_str!("encounters.csv")),
    ("Loot", include_str!("loot.csv")),
    ("Fields", include_str!("fields.csv")),
];

/// Dropdowns and checks reach this far down, for the rows that a team will add.
const LAST_ROW: u32 = 999;
/// Excel refuses longer messages.
const MESSAGE_LIMIT: usize = 255;

const REQUIRED_FILL: &str = "#1F3A5F";
const OPTIONAL_FILL: &str = "#DCE6F2";
const DIVIDER_FILL: &str = "#F6E7C1";

pub(crate) fn workbook() -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // A fixed date makes the bytes reproducible.
    let created = ExcelDateTime::from_ymd(2026, 1, 1)?;
    workbook
        .set_properties(&DocProperties::new().set_title("Enemies").set_creation_datetime(&created));
    // The starter's own fields get their headers, help and checks the way that any team's would.
    let sheets = Vec::from_iter(
        SHEETS.iter().map(|&(title, csv)| (TableDef::named(title), columns::parse(csv))),
    );
    let inputs =
        sheets.iter().map(|(table, given)| Input::new(table.title(), columns::join(given)));
    let inputs = Vec::from_iter(inputs);
    let baked = bake(&inputs, &load::only_reading()).baked;
    let baked =
        baked.ok_or_else(|| XlsxError::ParameterError("the starter does not bake".into()))?;
    for (table, given) in sheets {
        workbook.push_worksheet(sheet(&table, &baked, given)?);
    }
    workbook.push_worksheet(read_me()?);
    workbook.save_to_buffer()
}

fn sheet<'a>(
    table: &TableDef,
    baked: &'a Baked,
    mut columns: Vec<Column<'a>>,
) -> Result<Worksheet, XlsxError> {
    let help = "What the game and the other sheets call this row. Start it with _ for a template, \
                or with # to switch the row off.";
    let name = Field::of(Kind::Text).named("name", help);
    let notes =
        Field::of(Kind::Text).or(Preset::Nothing).named("notes", "For people. It is not baked.");
    let tables = baked.all_tables();
    // The project's own knows its position, which its dropdown of parents needs.
    let inherits = tables.iter().find(|it| *it == table).and_then(TableDef::inherits);
    let fields = [name].into_iter().chain(inherits).chain(baked.fields_of(table));
    let fields = Vec::from_iter(fields.chain([notes]));
    // A field that the starter leaves alone gets an empty column, before the notes.
    for field in &fields {
        if columns.iter().all(|it| it.header != field.name) {
            let at = columns.iter().position(|it| it.header == notes.name).unwrap_or(columns.len());
            columns.insert(at, Column { header: field.name, cells: Vec::new(), is_folded: false });
        }
    }

    let mut sheet = Worksheet::new();
    sheet.set_name(table.title())?.set_freeze_panes(1, 1)?.set_row_height(0, 62)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0).group_symbols_to_left(true);
    for (at, column) in (0..).zip(&columns) {
        if let Some(field) = fields.iter().find(|it| it.name == column.header) {
            write_column(&mut sheet, at, field, &tables, &column.cells)?;
        } else {
            let folded = columns[usize::from(at) + 1..].iter().take_while(|it| it.is_folded);
            write_divider(&mut sheet, at, column.header, &Vec::from_iter(folded))?;
        }
    }
    Ok(sheet)
}

fn write_divider(
    sheet: &mut Worksheet,
    column: u16,
    title: &str,
    folded: &[&Column<'_>],
) -> Result<(), XlsxError> {
    let body = Format::new().set_background_color(DIVIDER_FILL);
    let header = body.clone().set_bold().set_rotation(90).set_align(FormatAlign::Center);
    sheet.set_column_width(column, 3)?.set_column_format(column, &body)?;
    sheet.write_with_format(0, column, title, &header.set_border_bottom(FormatBorder::Thin))?;
    let names = Vec::from_iter(folded.iter().map(|it| it.header.replace('_', " "))).join(", ");
    sheet.insert_note(0, column, &note(format!("Click the + above for: {names}.")))?;
    sheet.group_columns_collapsed(column + 1, column + folded.len() as u16)?;
    Ok(())
}

fn note(text: String) -> Note {
    Note::new(text).add_author_prefix(false).set_author("Enfilade").set_width(320).set_height(140)
}

fn write_column(
    sheet: &mut Worksheet,
    column: u16,
    field: &Field<'_>,
    tables: &[TableDef],
    cells: &[&str],
) -> Result<(), XlsxError> {
    let is_numeric = matches!(field.kind, Kind::Number | Kind::Integer);
    let align = if is_numeric { FormatAlign::Right } else { FormatAlign::Left };
    let mut body = Format::new().set_align(align).set_indent((!is_numeric).into());
    let header = body.clone().set_bold().set_text_wrap().set_border_bottom(FormatBorder::Thin);
    let header = match field.default {
        None => header.set_background_color(REQUIRED_FILL).set_font_color("#FFFFFF"),
        Some(_) => header.set_background_color(OPTIONAL_FILL).set_font_color(REQUIRED_FILL),
    };
    if field.name == "name"
        || !matches!(field.kind, Kind::Number | Kind::Integer | Kind::Flag | Kind::Text)
    {
        // As text, a name such as `007` or `1-3` stays what was typed.
        body = body.set_num_format("@");
    }
    if column == 0 {
        body = body.set_bold();
    }

    let title = title(field);
    let longest = cells.iter().copied().chain(title.split(' ')).map(str::len).max().unwrap_or(0);
    sheet
        .set_column_width(column, longest.max(6) as f64 + 3.0)?
        .set_column_format(column, &body)?;
    sheet.write_with_format(0, column, title, &header)?;
    sheet.insert_note(0, column, &note(help(field)))?;
    sheet.add_data_validation(1, column, LAST_ROW, column, &validation(field, tables)?)?;
    for (row, &text) in (1..).zip(cells).filter(|(_, text)| !text.is_empty()) {
        match text.parse::<f64>() {
            Ok(number) => sheet.write_with_format(row, column, number, &body)?,
            Err(_) => sheet.write_with_format(row, column, text, &body)?,
        };
    }
    Ok(())
}

/// `Max fire distance (m)`.
fn title(field: &Field<'_>) -> String {
    let (first, rest) = field.name.split_at(1);
    let words = first.to_uppercase() + &rest.replace('_', " ");
    if matches!(field.unit, "" | "ratio") { words } else { format!("{words} ({})", field.unit) }
}

fn help(field: &Field<'_>) -> String {
    let mut help = field.help.replace('`', "");
    if matches!(field.kind, Kind::Number | Kind::Integer) {
        help += &format!("\nMust be {}.", words::range(field));
    }
    help + &words::default(field).map_or("\nRequired.".into(), |it| format!("\nDefault: {it}."))
}

fn validation(field: &Field<'_>, tables: &[TableDef]) -> Result<DataValidation, XlsxError> {
    let rule = DataValidation::new();
    let rule = match field.kind {
        Kind::Number => {
            rule.allow_decimal_number(DataValidationRule::Between(field.min, field.max))
        }
        Kind::Integer => {
            rule.allow_whole_number(DataValidationRule::Between(field.min as i32, field.max as i32))
        }
        Kind::Flag => rule.allow_list_strings(&["yes", "no"])?,
        Kind::Text if !field.choices.is_empty() => {
            rule.allow_list_strings(&Vec::from_iter(field.choices.lines()))?
        }
        Kind::Reference(_) | Kind::References(_) => {
            let title = field.refers_to.map_or("", |id| tables[id.index()].title());
            let names = format!("={}!$A$2:$A${}", utility::quote_sheet_name(title), LAST_ROW + 1);
            // A dropdown picks one name, and a list may have several.
            rule.allow_list_formula(Formula::new(names))
                .show_error_message(matches!(field.kind, Kind::Reference(_)))
        }
        _ => rule.allow_any_value(),
    };
    let expected = match (field.kind, field.absent) {
        (Kind::Number, Absent::ForHitscan) => {
            format!("A speed must be {}, or hitscan.", words::range(field))
        }
        (Kind::Number | Kind::Integer, _) => {
            format!("A plain number must be {}.", words::range(field))
        }
        _ => "That is not in the list.".into(),
    };
    let shorten = |text: String| String::from_iter(text.chars().take(MESSAGE_LIMIT));
    // Only a warning: `75 ms` and `none` are fine, though Excel cannot know it.
    rule.set_error_style(DataValidationErrorStyle::Warning)
        .set_error_message(shorten(
            expected + " If you typed a unit or none, keep it: the bake will check it.",
        ))?
        .set_input_message(shorten(help(field)))
}

fn read_me() -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name("# Read me")?.set_screen_gridlines(false).set_column_width(0, 110)?;
    let (heading, plain) =
        (Format::new().set_bold().set_font_color(REQUIRED_FILL), Format::new().set_text_wrap());
    for (row, line) in (0..).zip(include_str!("read-me.txt").lines()) {
        sheet.write_with_format(
            row,
            0,
            line,
            if line.ends_with('.') { &plain } else { &heading },
        )?;
    }
    Ok(sheet)
}
