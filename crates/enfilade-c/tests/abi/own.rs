//! The team's own tables, before and after a designer adds a table, a row and a field that sort first.

use std::ffi::CStr;

use enfilade_c::*;

use super::keys::key;
use super::{ARCHETYPES, filled, get, message};

const BEFORE: &[u8] = include_bytes!("../../../enfilade-runtime/tests/frozen/own.enf");
const AFTER: &[u8] = include_bytes!("../../../enfilade-runtime/tests/frozen/own-added.enf");

fn before_and_after() -> [*mut EnfTables; 2] {
    [BEFORE, AFTER].map(|it| {
        get(|out| unsafe { enf_tables_load_checked(ENF_ABI, it.as_ptr(), it.len(), out) })
    })
}

#[test]
fn keys_read_the_same_cells_through_a_swap() {
    let [waves, delay, gives] = [c"waves", c"delay", c"gives"].map(key);
    let [items, price, rat, carries] = [c"ITEMS", c"price", c"rat", c"carries"].map(key);
    for tables in before_and_after() {
        unsafe {
            let value =
                |table, row, field| filled(|out| enf_tables_value(tables, table, row, field, out));
            let rows = 0..get(|out| enf_tables_row_count(tables, waves, out));
            let delays = rows.map(|row| value(waves, row, delay).number as i32);
            assert!(delays.eq((10..=20).rev()));

            let lists = [0, 1, 2].map(|row| value(waves, row, gives));
            assert_eq!(
                lists.map(|it| (it.kind, it.integer)),
                [(ENF_VALUE_LIST, 2), (ENF_VALUE_LIST, 0), (ENF_VALUE_NOTHING, 0)]
            );
            let referred = get(|out| enf_tables_refers_to(tables, waves, gives, out));
            let prices = [0, 1].map(|at| {
                let item = filled(|out| enf_tables_item(tables, waves, 0, gives, at, out));
                let row = get(|out| enf_tables_find_row(tables, referred, item.text, out));
                let price = value(items, row, price);
                (price.kind, price.integer)
            });
            assert_eq!(prices, [(ENF_VALUE_INTEGER, 50), (ENF_VALUE_NOTHING, 0)]);
            assert_eq!(CStr::from_ptr(value(ARCHETYPES, rat, carries).text), c"medkit");
            assert_eq!(get(|out| enf_tables_refers_to(tables, waves, delay, out)), ENF_NONE);
        }
    }
}

#[test]
fn a_tables_number_belongs_to_its_file() {
    let ([before, after], armour) = (before_and_after(), key(c"armour"));
    unsafe {
        let find =
            |tables, name: &CStr| get(|out| enf_tables_find_table(tables, name.as_ptr(), out));
        assert_eq!([find(before, c"items"), find(after, c"items")], [6, 7]);
        assert_eq!(find(after, c"Weapons"), ENF_TABLE_WEAPONS);
        let names = (0..get(|out| enf_tables_table_count(after, out)))
            .map(|table| CStr::from_ptr(get(|out| enf_tables_table_name(after, table, out))));
        assert_eq!(
            Vec::from_iter(names)[ENF_TABLE_MODIFIERS as usize..],
            [c"modifiers", c"Armour", c"Items", c"Waves"]
        );

        let mut out = 0;
        assert_eq!(
            enf_tables_find_table(before, c"armour".as_ptr(), &mut out),
            ENF_ERROR_NOT_FOUND
        );
        assert_eq!(out, ENF_NONE);
        assert_eq!(enf_tables_row_count(before, out, &mut 0), ENF_ERROR_INVALID);
        assert_eq!(enf_tables_row_count(before, armour, &mut 0), ENF_ERROR_NOT_FOUND);
        assert_eq!(message(), format!("there is no table with the key {armour:#X}"));
        assert_eq!(get(|out| enf_tables_row_count(after, armour, out)), 1);
    }
}
