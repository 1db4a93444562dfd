//! Which tables a what-if can leave out of its bake.

use std::collections::HashSet;

use enfilade_bake::{Baked, BuiltIn, Table};
use enfilade_sheet::Sheet;

/// Takes out the sheets of each table of the team's own that has not changed, and that no remaining table
/// refers to. Gives those tables. `reached` are the numbers of the sheets that have changed.
pub(super) fn leave_out<'a>(
    sheets: &mut Vec<Sheet>,
    saved: &'a Baked,
    reached: &[usize],
    retyped: impl Iterator<Item = &'a Table>,
) -> Vec<Table> {
    let homes = Vec::from_iter(saved.homes.iter().filter(|(sheet, _)| reached.contains(sheet)));
    let changed = HashSet::<&Table>::from_iter(homes.iter().map(|(_, table)| table).chain(retyped));
    // Any other sheet may be Fields, which bears on every table.
    let reaches_another = reached.iter().any(|sheet| homes.iter().all(|(home, _)| home != sheet));
    if reaches_another || changed.contains(&Table::from(BuiltIn::Fields)) {
        return Vec::new();
    }
    let mut unneeded = saved.all_tables();
    let mut needed =
        Vec::from_iter(unneeded.extract_if(.., |it| !it.is_own() || changed.contains(it)));
    while let Some(table) = needed.pop() {
        let fields = saved.view(&table).into_iter().flat_map(|view| view.fields());
        let referred = Vec::from_iter(fields.filter_map(|field| field.kind.refers_to()));
        needed
            .extend(unneeded.extract_if(.., |it| it.id().is_some_and(|id| referred.contains(&id))));
    }
    let gone = saved.homes.iter().filter(|(_, table)| unneeded.contains(table));
    let gone = HashSet::<usize>::from_iter(gone.map(|&(sheet, _)| sheet));
    sheets.retain(|sheet| !gone.contains(&sheet.number));
    unneeded
}
