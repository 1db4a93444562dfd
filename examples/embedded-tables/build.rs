//! Bakes the sheets, and generates their types, whenever they change. A wrong cell fails the build.

fn main() {
    // A folder of CSV files here; a workbook works the same.
    enfilade_export::build("enemies");
}
