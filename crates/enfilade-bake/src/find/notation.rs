//! Whether a file's numbers have decimal points or decimal commas.

use enfilade_runtime::tables::Kind;
use enfilade_sheet::Line;

use super::block::Block;
use super::heading::Meaning;
use crate::diagnostic::Report;
use crate::field;
use crate::quantity::Notation;
use crate::schema::{BuiltIn, BuiltInField, FieldType};

/// Sets the notation of one file's blocks. Only cells under numeric fields count, so that a note
/// such as "3,4" cannot turn 1.250 into 1250.
pub(super) fn settle(of_file: &mut [Block<'_>], report: &mut Report) {
    let (sheet, texts) = (of_file[0].sheet, of_file.iter().flat_map(numbers_as_text));
    let notation = match sheet.separator {
        Some(separator) => Notation::of_csv(texts, separator),
        None => Notation::of_workbook(texts),
    };
    if notation == Notation::DecimalComma {
        report.summary.assume(format!("{} writes decimals with a comma", sheet.file));
    }
    of_file.iter_mut().for_each(|block| block.notation = notation);
}

fn numbers_as_text<'a>(block: &Block<'a>) -> impl Iterator<Item = &'a str> {
    let mut columns = Vec::from_iter(
        block.columns.iter().filter(|it| block.is_numeric(it.meaning)).map(|it| it.index),
    );
    let column_of = |field: BuiltInField| {
        let is_fields = block.table.built_in == Some(BuiltIn::Fields);
        block.column(Meaning::Field(field.position)).filter(|_| is_fields).map(|it| it.index)
    };
    columns.extend([field!(Fields.min), field!(Fields.max)].into_iter().filter_map(column_of));
    let [types, defaults] = [field!(Fields.type), field!(Fields.default)].map(column_of);
    // The default of a list or a text may be `1,2`, which is no decimal.
    let numeric_default = move |line: &Line<'a>| {
        let declared = FieldType::named(line.get(types?)?.text()?)?;
        line.get(defaults?)?.text().filter(|_| declared.kind(None).is_some_and(Kind::is_numeric))
    };
    let cells = block.lines.iter().flat_map(|line| line.cells());
    let texts = cells
        .filter_map(move |cell| cell.text().filter(|_| columns.contains(&cell.position.column)));
    texts.chain(block.lines.iter().filter_map(numeric_default))
}
