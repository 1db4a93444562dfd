//! Any valid tables reach the game unchanged.

use enfilade_bake::{Options, Table, bake, dump, dump_schema};
use enfilade_runtime::tables::TableKind;

use crate::model::{self, Dice};
use crate::support::baked;

#[test]
fn every_value_survives_the_bake_and_dumps_as_its_schema_says() {
    let schema =
        serde_json::from_str(&dump_schema(|table: Table| table.fields().to_vec())).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    for seed in 0..100 {
        let written = model::tables(&mut Dice::new(seed));
        let tables = baked(bake(&model::tidy(&written), &Options::default())).tables;
        for (&kind, rows) in TableKind::ALL.iter().zip(&written) {
            let view = tables.view(kind);
            assert_eq!(view.names().len(), rows.len());
            for row in rows {
                let at = view.find(row.name).unwrap();
                let loaded =
                    Vec::from_iter((0..row.values.len()).map(|it| view.value(at, it).unwrap()));
                assert_eq!(loaded, row.values, "seed {seed}, {kind:?}, {}", row.name);
            }
        }
        let mut json = Vec::new();
        dump(&tables, &mut json).unwrap();
        validator.validate(&serde_json::from_slice(&json).unwrap()).unwrap();
    }
}

#[test]
fn the_order_of_rows_and_files_changes_no_byte() {
    for seed in 0..20 {
        let dice = &mut Dice::new(seed);
        let mut tables = model::tables(dice);
        let before = baked(bake(&model::tidy(&tables), &Options::default())).bytes;
        tables.iter_mut().for_each(|rows| dice.shuffle(rows));
        let mut files = model::tidy(&tables);
        dice.shuffle(&mut files);
        assert_eq!(baked(bake(&files, &Options::default())).bytes, before, "seed {seed}");
    }
}
