//! Bakes the workbook whenever it changes. A wrong cell fails the build.

fn main() {
    enfilade_bake::build("../../data/enemies.xlsx");
}
