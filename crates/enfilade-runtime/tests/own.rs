//! The team's own tables, from bytes that are put together here as `docs/format.md` says of version 1.

mod sealing;

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{ArchetypeId, Kind, OwnId, Scalar, TableKind, Value};
use sealing::seal;

fn count(count: usize) -> Vec<u8> {
    (count as u32).to_le_bytes().into()
}

fn text(text: &str) -> Vec<u8> {
    [count(text.len()), text.into()].concat()
}

fn names(table: &str, rows: &[&str]) -> Vec<u8> {
    let lengths = rows.iter().map(|it| it.len() as u8).collect();
    [text(table), count(rows.len()), lengths, rows.concat().into()].concat()
}

/// Items has an optional price. Each of ten numbered waves has one item, and gives a list of them.
fn body() -> Vec<u8> {
    let waves = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
    let lists = [count(2), count(0), count(2), count(1), count(0)].concat();
    [
        [count(2), names("custom.Items", &["ammo", "medkit"]), names("custom.Waves", &waves)]
            .concat(),
        [count(0), count(1), text("price"), text(""), vec![129, 1, 0, 50, 1, 0, 1]].concat(),
        [count(0), count(2), text("gives"), text(""), vec![5], count(5), lists].concat(),
        vec![1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1],
        [text("item"), text(""), vec![4], count(5), vec![1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 2]].concat(),
    ]
    .concat()
}

#[test]
fn own_tables_are_read_as_the_others_are() {
    let tables = Tables::load(&seal(1, &body())).unwrap();
    let (items, waves) = (tables.own("items").unwrap(), tables.own("WAVES").unwrap());
    let [ammo, medkit] = ["ammo", "medkit"].map(|name| items.find(name).unwrap());
    let price = items.key::<i32>("price").unwrap();
    assert_eq!([ammo, medkit].map(|row| items.custom(row, price)), [None, Some(50)]);

    let [second, last] = ["2", "10"].map(|name| waves.find(name).unwrap());
    assert_eq!(
        (second.index(), last.index(), waves.find("11"), waves.find("0")),
        (1, 9, None, None)
    );
    let (item, gives) =
        (waves.key::<OwnId>("item").unwrap(), waves.key::<[OwnId]>("gives").unwrap());
    assert_eq!([second, last].map(|row| waves.custom(row, item)), [None, Some(medkit)]);
    assert_eq!(Vec::from_iter(waves.custom(last, gives).unwrap()), [medkit, ammo]);
    assert!(waves.key::<ArchetypeId>("item").is_none() && tables.own("loot").is_none());
}

#[test]
fn a_view_finds_any_table_by_name() {
    let tables = Tables::load(&seal(1, &body())).unwrap();
    let titles = Vec::from_iter(tables.views().map(|it| it.title()));
    assert_eq!(titles[3..], ["attacks", "difficulties", "modifiers", "Items", "Waves"]);
    let (waves, items) = (tables.find_view("waves").unwrap(), tables.find_view("items").unwrap());
    let field = waves.fields().next().unwrap();
    assert_eq!(field.kind, Kind::List(Scalar::Reference(items.id())));
    assert_eq!(waves.value(9, 0), Some(Value::List(["medkit", "ammo"].map(Value::Text).into())));
    assert_eq!((items.value(0, 0), items.value(2, 0)), (Some(Value::Nothing), None));
    assert_eq!(tables.find_view("Tickets").map(|it| it.id()), TableKind::Tickets.id());
    assert_eq!(tables.view(TableKind::Own).names().len(), 0);
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_harmless() {
    let mut refused = 0;
    for bit in 0..body().len() * 8 {
        let mut body = body();
        body[bit / 8] ^= 1 << (bit % 8);
        let Ok(tables) = Tables::load(&seal(1, &body)) else {
            refused += 1;
            continue;
        };
        for view in tables.views() {
            let cells = (0..view.names().len())
                .flat_map(|row| (0..view.fields().count()).map(move |it| (row, it)));
            assert!(
                cells.into_iter().all(|(row, field)| view.value(row, field).is_some()),
                "bit {bit}"
            );
        }
    }
    assert!(refused > body().len() * 6);
}
