//! The tables in another tool's format, written from the loaded tables so that both agree.
//!
//! It is internal to Enfilade, and any release may change it.

mod dump;
mod file;
mod locate;
mod outputs;
mod unreal;
mod unreal_csv;
mod unreal_header;
mod unreal_names;

pub use dump::dump;
use enfilade_bake::Baked;
use enfilade_bake::diagnostic::Diagnostic;
use enfilade_bake::settings::ExportFormat;
pub use file::ExportedFile;
pub use locate::check;
pub use outputs::outputs;

use unreal_names::refusals;

/// The files of an export, or the names that the format cannot hold.
///
/// Those problems have no cells here. A bake with [`check`] reports them with theirs.
pub fn export(baked: &Baked, format: ExportFormat) -> Result<Vec<ExportedFile>, Vec<Diagnostic>> {
    let problems = Vec::from_iter(refusals(baked, &[format]).into_iter().map(|it| it.problem));
    match format {
        _ if !problems.is_empty() => Err(problems),
        ExportFormat::UnrealCsv => Ok(unreal_csv::files(baked)),
        ExportFormat::UnrealHeader => Ok(vec![unreal_header::file(baked)]),
    }
}
