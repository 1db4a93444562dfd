//! One table as a worksheet, with headers, help, dropdowns and range checks from its fields.

use enfilade_bake::{Declared, Table, field, words};
use enfilade_runtime::name;
use enfilade_runtime::tables::{Absent, Field, Kind, Preset, Scalar};
use rust_xlsxwriter::{
    DataValidation, DataValidationErrorStyle, DataValidationRule, Format, FormatAlign,
    FormatBorder, Formula, Note, Worksheet, XlsxError, utility,
};

use super::columns::Column;

/// Dropdowns and checks reach this far down, for the rows that a team will add.
const LAST_ROW: u32 = 999;
/// Excel refuses a bound of as many digits as the largest number has.
const WIDEST: f64 = 1e30;
/// Excel refuses longer messages and lists.
const MESSAGE_LIMIT: usize = 255;
/// Well within the 32,767 characters that Excel allows a note.
const NOTE_LIMIT: usize = 8000;

/// In the starter's files, this stands between a formula and the result that is saved with it.
const RESULT: &str = " → ";

pub(super) const REQUIRED_FILL: &str = "#1F3A5F";
const OPTIONAL_FILL: &str = "#DCE6F2";
const DIVIDER_FILL: &str = "#F6E7C1";

pub(super) fn sheet<'a>(
    table: &Table,
    declared: &'a Declared,
    mut columns: Vec<Column<'a>>,
) -> Result<Worksheet, XlsxError> {
    let help = "What the game and the other sheets call this row. Start it with _ for a template, \
                or with # to switch the row off.";
    let name = Field::of(Kind::TEXT).named("name", help);
    let notes =
        Field::of(Kind::TEXT).or(Preset::Nothing).named("notes", "For people. It is not baked.");
    let tables = declared.tables();
    // The project's own knows its position, which its fields and its dropdown of parents need.
    let position = tables.iter().position(|it| it == table).expect("a table of the project");
    let table = &tables[position];
    let mut fields =
        Vec::from_iter([name].into_iter().chain(table.inherits()).chain(declared.fields(table)));
    if fields.iter().all(|it| !name::matches(it.name, notes.name)) {
        fields.push(notes);
    }
    // A field that the starter leaves alone gets an empty column, before the notes.
    for field in &fields {
        if columns.iter().all(|it| it.header != field.name) {
            let at = columns.iter().position(|it| it.header == notes.name).unwrap_or(columns.len());
            columns.insert(at, Column { header: field.name, cells: Vec::new(), is_folded: false });
        }
    }

    let mut sheet = Worksheet::new();
    sheet.set_name(sheet_name(&tables, position))?.set_freeze_panes(1, 1)?.set_row_height(0, 62)?;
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
    tables: &[Table],
    cells: &[&str],
) -> Result<(), XlsxError> {
    let is_numeric = field.kind.is_numeric();
    let align = if is_numeric { FormatAlign::Right } else { FormatAlign::Left };
    let mut body = Format::new().set_align(align).set_indent((!is_numeric).into());
    let header = body.clone().set_bold().set_text_wrap().set_border_bottom(FormatBorder::Thin);
    let header = match field.default {
        None => header.set_background_color(REQUIRED_FILL).set_font_color("#FFFFFF"),
        Some(_) => header.set_background_color(OPTIONAL_FILL).set_font_color(REQUIRED_FILL),
    };
    if field.name == "name"
        || field.kind.is_reference()
        || !field.files.is_empty()
        || field!(Fields.length).is(field)
        || !field.kind.is_scalar()
    {
        // As text, a name such as `007` or `1-3` stays what was typed.
        body = body.set_num_format("@");
    }
    if field.kind == Kind::DATE {
        body = body.set_num_format("yyyy-mm-dd hh:mm:ss");
    }
    if column == 0 {
        body = body.set_bold();
    }

    let title = title(field);
    let longest = cells
        .iter()
        .filter_map(|cell| cell.rsplit(RESULT).next())
        .chain(title.split(' '))
        .map(str::len)
        .max()
        .unwrap_or(0);
    sheet
        .set_column_width(column, longest.max(6) as f64 + 3.0)?
        .set_column_format(column, &body)?;
    sheet.write_with_format(0, column, title, &header)?;
    sheet.insert_note(0, column, &note(help(field).chars().take(NOTE_LIMIT).collect()))?;
    sheet.add_data_validation(1, column, LAST_ROW, column, &validation(field, tables)?)?;
    for (row, &text) in (1..).zip(cells).filter(|(_, text)| !text.is_empty()) {
        match (text.parse::<f64>(), text.split_once(RESULT)) {
            (Ok(number), _) => sheet.write_with_format(row, column, number, &body)?,
            (_, Some((formula, result))) => sheet.write_with_format(
                row,
                column,
                Formula::new(formula).set_result(result),
                &body.clone().set_italic(),
            )?,
            (_, None) => sheet.write_with_format(row, column, text, &body)?,
        };
    }
    Ok(())
}

/// `Max fire distance (m)`.
fn title(field: &Field<'_>) -> String {
    let (first, rest) = field.name.split_at(field.name.ceil_char_boundary(1));
    let words = first.to_uppercase() + &rest.replace('_', " ");
    if matches!(field.unit, "" | "ratio") { words } else { format!("{words} ({})", field.unit) }
}

fn help(field: &Field<'_>) -> String {
    let mut help = field.help.replace('`', "");
    if field.kind.is_numeric() {
        help += &format!("\nMust be {}.", words::range(field));
    }
    if !field.files.is_empty() {
        help += &format!("\nType what stands for * in {}.", field.files);
    }
    if field.choices.chars().count() > MESSAGE_LIMIT {
        let choices = words::shorten(&field.choices.replace('\n', ", "), NOTE_LIMIT / 2);
        help += &format!("\nMust be one of {choices}.");
    }
    help + &words::default(field).map_or("\nRequired.".into(), |it| format!("\nDefault: {it}."))
}

fn validation(field: &Field<'_>, tables: &[Table]) -> Result<DataValidation, XlsxError> {
    let rule = DataValidation::new();
    let rule = match field.kind {
        Kind::NUMBER => rule.allow_decimal_number(DataValidationRule::Between(
            field.min.max(-WIDEST),
            field.max.min(WIDEST),
        )),
        Kind::INTEGER => {
            let [min, max] =
                [field.min.max(-1e18), field.max.min(1e18)].map(|it| Formula::new(it.to_string()));
            rule.allow_whole_number_formula(DataValidationRule::Between(min, max))
        }
        Kind::FLAG => rule.allow_list_strings(&["yes", "no"])?,
        // Excel has no room for a longer list, so the help has it.
        Kind::TEXT
            if !field.choices.is_empty() && field.choices.chars().count() <= MESSAGE_LIMIT =>
        {
            rule.allow_list_strings(&Vec::from_iter(field.choices.lines()))?
        }
        Kind::Scalar(Scalar::Reference(table)) | Kind::List(Scalar::Reference(table)) => {
            let title = sheet_name(tables, table.index());
            let names = format!("={}!$A$2:$A${}", utility::quote_sheet_name(&title), LAST_ROW + 1);
            // A dropdown picks one name, and a list may have several.
            rule.allow_list_formula(Formula::new(names))
                .show_error_message(field.kind.is_reference())
        }
        Kind::TEXT | Kind::DATE | Kind::List(_) | Kind::Map(..) => rule.allow_any_value(),
    };
    let expected = match (field.kind, field.absent) {
        (Kind::NUMBER, Absent::ForHitscan) => {
            format!("A speed must be {}, or hitscan.", words::range(field))
        }
        (Kind::NUMBER | Kind::INTEGER, _) => {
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

/// A table's title, or as much of it as Excel allows in the name of a sheet.
fn sheet_name(tables: &[Table], at: usize) -> String {
    let title = tables[at].title();
    if utility::check_sheet_name(title).is_ok() {
        return title.into();
    }
    let plain = title.chars().filter(|it| it.is_alphanumeric() || *it == ' ');
    format!("{} ({at})", String::from_iter(plain.take(24)).trim())
}
