//! Every type of the team's own fields. `types.enf` is of version 2, and was baked in `frozen/types`.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Custom, Date, OwnId, Value, format};

/// Never regenerate this: games have files like it.
const TYPES: &[u8] = include_bytes!("frozen/types.enf");

/// A cell of Items, read as a type.
macro_rules! cell {
    ($tables:ident, $row:literal, $field:literal as $type:ty) => {{
        let items = $tables.own("items").unwrap();
        items.custom(items.find($row).unwrap(), items.key::<$type>($field).unwrap())
    }};
}

macro_rules! all {
    ($($cell:tt)*) => {
        Vec::from_iter(cell!($($cell)*).unwrap())
    };
}

fn date(day: [u32; 3], time: [u32; 3]) -> Date {
    Date::new(day, time).unwrap()
}

#[test]
fn scalars_keep_every_digit() {
    let tables = Tables::load(TYPES).unwrap();
    assert_eq!(cell!(tables, "sword", "price" as f64), Some(199_999.99));
    assert_eq!(cell!(tables, "sword", "price" as f32), Some(199_999.98));
    assert_eq!(cell!(tables, "-1", "price" as f64), Some(-5.0));
    assert_eq!(cell!(tables, "sword", "ratio" as f64), Some(1.0 / 3.0));
    assert_eq!(cell!(tables, "sword", "huge" as f64), Some(1e300));
    assert_eq!(cell!(tables, "sword", "stock" as i32), Some(i32::MIN));
    assert_eq!(cell!(tables, "1_11", "stock" as i32), Some(i32::MAX));
    assert_eq!(cell!(tables, "sword", "serial" as i64), Some((1 << 53) + 1));
    assert_eq!(cell!(tables, "1-11", "serial" as i64), Some(i64::MIN));
    assert_eq!(cell!(tables, "sword", "rare" as bool), Some(true));
    assert_eq!(cell!(tables, "sword", "label" as str), Some("Épée"));
    assert_eq!(cell!(tables, "sword", "slot" as str), Some("hand"));
    assert_eq!(cell!(tables, "sword", "icon" as str), Some("items"));
    assert_eq!(cell!(tables, "sword", "released" as Date), Some(date([2025, 3, 1], [10, 30, 0])));
    assert_eq!(cell!(tables, "1-11", "released" as Date), None);
    assert_eq!(cell!(tables, "1-11", "upgrade" as OwnId), None);
    assert_eq!(cell!(tables, "sword", "unused" as f64), None);
}

#[test]
fn lists_and_maps_hold_any_scalar() {
    let tables = Tables::load(TYPES).unwrap();
    let [sword, part, minus] =
        ["sword", "1-11", "-1"].map(|name| tables.own("items").unwrap().find(name).unwrap());
    assert_eq!(all!(tables, "sword", "parts" as [OwnId]), [part, minus]);
    assert_eq!(all!(tables, "sword", "offsets" as [f64]), [0.1, -2.5, 0.1]);
    assert_eq!(all!(tables, "sword", "levels" as [i32]), [3, 1, 2]);
    assert_eq!(all!(tables, "-1", "levels" as [i32]), []);
    assert!(cell!(tables, "1-11", "levels" as [i32]).is_none());
    assert_eq!(all!(tables, "sword", "seeds" as [i64]), [5_000_000_000, -1]);
    assert_eq!(all!(tables, "sword", "lit" as [bool]), [true, false]);
    assert_eq!(all!(tables, "sword", "tags" as [&str]), ["sharp", "old"]);
    let sales = [date([2024, 2, 29], [0; 3]), date([1969, 12, 31], [23, 59, 59])];
    assert_eq!(all!(tables, "sword", "sales" as [Date]), sales);
    assert_eq!(all!(tables, "sword", "recipe" as [OwnId]), [minus, minus, sword]);
    let cost = [(minus, 5_000_000_000), (sword, 2)];
    assert_eq!(all!(tables, "sword", "cost" as [(OwnId, i64)]), cost);
    assert_eq!(all!(tables, "sword", "odds" as [(&str, f64)]), [("hit", 0.7), ("miss", 0.3)]);
    assert_eq!(all!(tables, "sword", "ranks" as [(i32, &str)]), [(2, "bronze"), (10, "gold")]);
    assert_eq!(all!(tables, "sword", "falloff" as [(f64, f32)]), [(0.1, 1.0), (20.0, 0.25)]);
    let opens = [("shop", date([2025, 3, 1], [0; 3]))];
    assert_eq!(all!(tables, "sword", "opens" as [(&str, Date)]), opens);
    assert_eq!(all!(tables, "sword", "swaps" as [(OwnId, OwnId)]), [(sword, minus)]);
}

#[test]
fn a_type_that_cannot_hold_every_value_has_no_key() {
    fn refuses<T: Custom + ?Sized>(field: &str) {
        let tables = Tables::load(TYPES).unwrap();
        assert!(tables.find_view("items").unwrap().find_field(field).is_some());
        assert!(tables.own("items").unwrap().key::<T>(field).is_none(), "{field}");
    }
    ["serial", "price", "released", "rare", "levels"].into_iter().for_each(refuses::<i32>);
    ["huge", "stock", "label"].into_iter().for_each(refuses::<f32>);
    ["seeds", "stock", "ranks"].into_iter().for_each(refuses::<[i32]>);
    refuses::<[(OwnId, i32)]>("cost");
    refuses::<[(&str, &str)]>("ranks");
    refuses::<str>("released");
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_harmless() {
    let mut refused = 0;
    for bit in 0..(TYPES.len() - 20) * 8 {
        let mut body = TYPES[20..].to_vec();
        body[bit / 8] ^= 1 << (bit % 8);
        let Ok(tables) = Tables::load(&format::seal(&body)) else {
            refused += 1;
            continue;
        };
        for view in tables.views() {
            for (row, name) in view.names().enumerate() {
                assert_eq!(view.find(name), Some(row));
                assert!((0..view.fields().count()).all(|field| view.value(row, field).is_some()));
            }
        }
    }
    assert!(refused > TYPES.len() * 3, "{refused}");
}

/// Never regenerate this either. It is of version 1, whose order of names ignores every separator.
const DIGITS: &[u8] = include_bytes!("frozen/v1-digits.enf");

#[test]
fn the_rows_of_version_1_keep_their_indices_and_are_found_by_name() {
    let tables = Tables::load(DIGITS).unwrap();
    let (waves, archetypes) = (tables.own("waves").unwrap(), tables.archetypes());
    let rows = ["Wave 1-1", "wave12", "wave_1_9"].map(|name| waves.find(name).unwrap());
    assert_eq!((rows.map(OwnId::index), waves.find("wave_11")), ([0, 1, 2], None));
    let (next, after) =
        (waves.key::<OwnId>("next").unwrap(), waves.key::<[OwnId]>("after").unwrap());
    assert_eq!(rows.map(|row| waves.custom(row, next)), [Some(rows[2]), None, Some(rows[1])]);
    assert_eq!(Vec::from_iter(waves.custom(rows[1], after).unwrap()), [rows[2], rows[0]]);
    let tiers = ["tier_1_1", "tier_12", "tier_1_9"].map(|name| waves.custom_by_name(rows[0], name));
    assert_eq!(tiers, [Value::Number(0.1), Value::Integer(-11), Value::Text("a")].map(Some));

    for (table, row, expected) in
        [("act_1_1", "start", "wave_12"), ("act_12", "start", "-2"), ("act_1_9", "-2", "dog_12")]
    {
        let view = tables.find_view(table).unwrap();
        assert_eq!(view.value(view.find(row).unwrap(), 0), Some(Value::Text(expected)));
    }
    let dogs = ["dog_1_1", "dog_12", "dog_1_9"].map(|name| archetypes.find(name).unwrap());
    assert_eq!(
        dogs.map(|dog| archetypes.get(dog).unwrap().enemy_recognition_time),
        [1.1, 12.0, 1.9]
    );
    let hard = tables.difficulties().by_name("hard").unwrap();
    assert_eq!(dogs.map(|dog| hard.stand_in(dog, &tables)), [dogs[0]; 3]);
}
