//! A sheet that holds several of the team's tables is read once for each.

use enfilade_runtime::name;

use crate::settings::Settings;
use crate::sheet::Sheet;

/// A copy of a sheet for each section that is named `Sheet: Part`, under that name. Excel allows no
/// colon in a sheet's own.
pub(super) fn of(sheet: &Sheet, file: &str, settings: &Settings) -> Vec<Sheet> {
    let parts = settings.sheets.iter().filter_map(|rules| {
        let (whole, part) = rules.pattern.value.rsplit_once(':')?;
        let name = format!("{}: {}", sheet.name, part.trim());
        let is_of_sheet = name::key(whole).ends_with(&name::key(&sheet.name));
        let is_chosen = std::ptr::eq(settings.for_sheet(file, &name)?, rules);
        (is_of_sheet && is_chosen).then(|| Sheet { name, ..sheet.clone() })
    });
    parts.collect()
}
