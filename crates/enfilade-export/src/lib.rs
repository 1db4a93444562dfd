//! The tables in another tool's format, written from the loaded tables so that both agree.
//!
//! It is internal to Enfilade, and any release may change it.

mod dump;
mod locate;
mod outputs;
mod unreal_csv;
mod unreal_header;
mod unreal_names;

use enfilade_runtime::tables::{Field, View};

pub use dump::dump;
pub use locate::check;
pub use outputs::outputs;
use unreal_names::refusals;

use enfilade_bake::Baked;
use enfilade_bake::diagnostic::Diagnostic;
use enfilade_bake::quantity::is_in_metres;
use enfilade_bake::schema::{Table, header_of};
use enfilade_bake::settings::ExportFormat;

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
    match format {
        _ if !problems.is_empty() => Err(problems),
        ExportFormat::UnrealCsv => Ok(unreal_csv::files(baked)),
        ExportFormat::UnrealHeader => Ok(vec![unreal_header::file(baked)]),
    }
}

/// The tables that are exported, with their rows: those that are baked.
fn tables(baked: &Baked) -> impl Iterator<Item = (Table, View<'_>)> {
    baked.all_tables().into_iter().zip(baked.tables.views())
}

fn file_name(table: &Table) -> String {
    format!("{}.csv", header_of(table.title()))
}

fn struct_name(table: &Table) -> String {
    // The team gives no singular. A built-in table's is one of its names, so no other table has it.
    let row = if table.is_own() { table.title() } else { table.singular() };
    format!("FEnfilade{}Row", header_of(row))
}

/// A number in Unreal's centimetres, to 15 digits so that 0.07 m is 7 cm and not 7.000000000000001.
/// A field that the team declared in another unit keeps it.
fn in_unreal_units(number: f64, field: &Field<'_>) -> f64 {
    let scaled = if is_in_metres(field) { number * 100.0 } else { number };
    format!("{scaled:.14e}").parse().unwrap_or(scaled)
}
