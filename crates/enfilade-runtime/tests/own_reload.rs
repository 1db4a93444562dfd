//! The team's own tables through a hot reload. `own.enf` is baked from `frozen/own`, and
//! `own-added.enf` from that and `frozen/own-added`: a table, a row and a field that sort first.

use enfilade_runtime::tables::OwnId;
use enfilade_runtime::{Director, Settings, Tables};

/// What the first wave gives, with the prices.
fn reward(tables: &Tables) -> Option<Vec<(&str, Option<i32>)>> {
    let (waves, items) = (tables.own("waves")?, tables.own("items")?);
    let (gives, price) = (waves.key::<[OwnId]>("gives")?, items.key::<i32>("price")?);
    let given = waves.custom(waves.id_at(0)?, gives)?;
    Some(given.map(|item| (items.name(item), items.custom(item, price))).collect())
}

#[test]
fn names_find_the_same_cells_in_a_directors_new_tables() {
    let before = Tables::load(include_bytes!("frozen/own.enf")).unwrap();
    let mut director = Director::new(&before, Settings::new(1)).unwrap();
    director.spawn(before.archetypes().find("rat").unwrap()).unwrap();
    director.set_tables(&Tables::load(include_bytes!("frozen/own-added.enf")).unwrap()).unwrap();

    let both = [&before, director.tables()];
    for tables in both {
        assert_eq!(reward(tables).unwrap(), [("medkit", Some(50)), ("ammo", None)]);
    }
    assert_eq!(both.map(|it| it.own("armour").is_some()), [false, true]);
    assert_eq!(both.map(|it| it.own("items").unwrap().find("medkit").unwrap().index()), [1, 2]);
}
