//! Any valid tables reach the game unchanged.

use enfilade_bake::schema::{project_schema, tables_with};
use enfilade_bake::{ExportFormat, Input, bake};
use enfilade_export::{dump, export};
use enfilade_runtime::tables::TableKind;

use crate::model::{self, Dice, own};
use crate::support::{any_values, baked, with_settings};

#[test]
fn every_value_survives_the_bake_and_dumps_as_its_schema_says() {
    let schema = serde_json::from_str(&project_schema(&tables_with([]), |table| {
        table.built_in_fields().to_vec()
    }))
    .unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    for seed in 0..100 {
        let written = model::tables(&mut Dice::new(seed));
        let tables = baked(bake(&model::tidy(&written), &any_values())).tables;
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
        let before = baked(bake(&model::tidy(&tables), &any_values())).bytes;
        tables.iter_mut().for_each(|rows| dice.shuffle(rows));
        let mut files = model::tidy(&tables);
        dice.shuffle(&mut files);
        assert_eq!(baked(bake(&files, &any_values())).bytes, before, "seed {seed}");
    }
}

/// Random own tables, and the files of the random built-in ones that they may refer to.
fn project(dice: &mut Dice) -> (Vec<own::Table>, Vec<Input>) {
    let built_in = model::tables(dice);
    let names = built_in.iter().map(|rows| rows.iter().map(|row| row.name).collect());
    let targets = Vec::from_iter(TableKind::ALL.iter().map(|it| it.name()).zip(names));
    (own::tables(&targets, dice), model::tidy(&built_in))
}

#[test]
fn own_tables_survive_the_bake_in_any_order_and_dump_as_their_schema_says() {
    for seed in 0..60 {
        println!("seed {seed}");
        let dice = &mut Dice::new(seed);
        let (written, built_in) = project(dice);
        let [first, second] = [(); 2].map(|()| {
            let files = [own::shuffled(&written, dice), built_in.clone()].concat();
            baked(bake(&files, &any_values()))
        });
        assert!(first.bytes == second.bytes);
        for table in &written {
            let view = first.tables.find_view(table.title).unwrap();
            assert_eq!(view.names().len(), table.rows.len());
            for (typed_at, row) in table.rows.iter().enumerate() {
                let at = view.find(row.name).unwrap();
                assert!(at == typed_at || !table.is_numbered);
                for (field, (expected, _)) in table.fields.iter().zip(&row.cells) {
                    let loaded = view.value(at, view.find_field(field.name).unwrap()).unwrap();
                    assert_eq!(loaded, *expected, "{}, {}, {}", table.title, row.name, field.name);
                }
            }
        }
        let mut json = Vec::new();
        dump(&first.tables, &mut json).unwrap();
        let schema = serde_json::from_str(&first.json_schema(None)).unwrap();
        jsonschema::validate(&schema, &serde_json::from_slice(&json).unwrap()).unwrap();
    }
}

#[test]
fn own_tables_read_back_from_their_export() {
    for seed in 0..100 {
        println!("seed {seed}");
        let dice = &mut Dice::new(seed);
        let written = own::tables(&[("Tickets", vec!["fire"])], dice);
        let first = baked(bake(&own::shuffled(&written, dice), &any_values()));
        let files = export(&first, ExportFormat::UnrealCsv).unwrap().into_iter();
        let files = Vec::from_iter(files.map(|it| Input::new(it.name, it.text)));
        let second = baked(with_settings("length_unit = \"cm\"", &files));
        // A Data Table has no null, so an optional list that is empty reads back as one.
        let [first, second] = [first, second].map(|baked| {
            let mut json = Vec::new();
            dump(&baked.tables, &mut json).unwrap();
            String::from_utf8(json).unwrap().replace("[]", "null")
        });
        assert_eq!(first, second);
    }
}
