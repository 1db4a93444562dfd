//! The tables as typed code or in another tool's format, written from the loaded tables so that both agree.
//!
//! A game's `build.rs` calls [`build`], which is the one public item of this crate. The rest serves
//! Enfilade's own crates, and any release may change it.

mod build;
mod dump;
mod locate;
mod outputs;
mod typed;
mod unreal;

use std::collections::HashSet;

pub use build::build;
pub use dump::dump;
use enfilade_bake::Baked;
use enfilade_bake::diagnostic::Diagnostic;
use enfilade_bake::settings::ExportFormat;
use locate::Unexportable;
pub use locate::check;
pub use outputs::outputs;
use typed::Language;

/// One file of an export.
#[derive(Clone, Debug)]
pub struct ExportedFile {
    /// Its name, without a folder.
    pub name: String,
    /// Its contents.
    pub text: String,
    /// It says nothing, and is worth writing only over an earlier export's.
    pub is_idle: bool,
}

/// The files of an export, or the names that the format cannot hold.
///
/// Those problems have no cells here. A bake with [`check`] reports them with theirs.
pub fn export(baked: &Baked, format: ExportFormat) -> Result<Vec<ExportedFile>, Vec<Diagnostic>> {
    let problems = Vec::from_iter(refusals(baked, &[format]).into_iter().map(|it| it.problem));
    if !problems.is_empty() {
        return Err(problems);
    }
    let Some(name) = format.code_file() else { return Ok(unreal::csv::files(baked)) };
    let text =
        Language::of(format).map_or_else(|| unreal::header::text(baked), |it| it.code(baked));
    Ok(vec![ExportedFile { name: name.into(), text, is_idle: false }])
}

/// What some formats cannot hold. A name that several refuse for one reason is listed once.
fn refusals(baked: &Baked, formats: &[ExportFormat]) -> Vec<Unexportable> {
    let languages = formats.iter().filter_map(|&format| Language::of(format));
    let mut all = Vec::from_iter(languages.flat_map(|language| language.refusals(baked)));
    let mut listed = HashSet::new();
    all.retain(|it| listed.insert((it.table.index(), it.place, it.problem.message.clone())));
    if formats.iter().any(|&format| Language::of(format).is_none()) {
        all.extend(unreal::names::refusals(baked, formats.contains(&ExportFormat::UnrealCsv)));
    }
    all
}
