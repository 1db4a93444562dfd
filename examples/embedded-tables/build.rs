//! Bakes the sheets whenever they change. A wrong cell fails the build.

fn main() {
    // A folder of CSV files here; a workbook works the same.
    enfilade_bake::build("enemies");
}
