//! Every type of the team's own fields, in the row `sword` of the runtime's `frozen/types`.

use std::ffi::{CStr, c_char};

use enfilade_c::*;

use super::{filled, get, message};

const TYPES: &[u8] = include_bytes!("../../../enfilade-runtime/tests/frozen/types.enf");

type ReadItem =
    unsafe extern "C" fn(*const EnfTables, u32, u32, u32, u32, *mut EnfValue) -> EnfResult;

struct Cell(*const EnfTables, EnfTable, u32, u32);

fn cell(field: &CStr) -> Cell {
    unsafe {
        let tables = get(|out| enf_tables_load_checked(ENF_ABI, TYPES.as_ptr(), TYPES.len(), out));
        let items = get(|out| enf_tables_find_table(tables, c"items".as_ptr(), out));
        let sword = get(|out| enf_tables_find_row(tables, items, c"sword".as_ptr(), out));
        Cell(
            tables,
            items,
            sword,
            get(|out| enf_tables_find_field(tables, items, field.as_ptr(), out)),
        )
    }
}

fn value(field: &CStr) -> EnfValue {
    let Cell(tables, table, row, field) = cell(field);
    filled(|out| unsafe { enf_tables_value64(tables, table, row, field, out) })
}

fn item(read: ReadItem, field: &CStr, at: u32) -> EnfValue {
    let Cell(tables, table, row, field) = cell(field);
    filled(|out| unsafe { read(tables, table, row, field, at, out) })
}

fn text(text: *const c_char) -> &'static str {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap()
}

#[test]
fn scalars_keep_every_digit() {
    assert_eq!((value(c"price").number64, value(c"price").number), (199_999.99, 199_999.98));
    assert_eq!(value(c"huge").number64, 1e300);
    assert_eq!(value(c"serial").integer64, (1 << 53) + 1);
    assert_eq!(get(|out| unsafe { enf_value_integer(&value(c"stock"), out) }), i32::MIN);
    assert_eq!(get(|out| unsafe { enf_value_number(&value(c"serial"), out) }), 2f32.powi(53));
    let date = value(c"released");
    assert_eq!((date.kind, date.integer64), (ENF_VALUE_DATE, 1_740_825_000));
    assert_eq!([date.text, value(c"icon").text].map(text), ["2025-03-01T10:30:00", "items"]);
}

#[test]
fn lists_and_maps_hold_any_scalar() {
    assert_eq!((value(c"offsets").kind, value(c"offsets").integer), (ENF_VALUE_LIST, 3));
    assert_eq!(item(enf_tables_item, c"offsets", 1).number, -2.5);
    assert_eq!(item(enf_tables_item, c"levels", 2).integer, 2);
    assert_eq!(item(enf_tables_item, c"lit", 0).integer, 1);
    assert_eq!(item(enf_tables_item, c"sales", 1).integer64, -1);
    assert_eq!(item(enf_tables_item64, c"seeds", 0).integer64, 5_000_000_000);
    let (tag, odds) = (item(enf_tables_item, c"tags", 1), item(enf_tables_item, c"odds", 0));
    assert_eq!([tag, odds].map(|it| (text(it.text), it.number64)), [("old", 1.0), ("hit", 0.7)]);

    let entry = |field, at| {
        [enf_tables_entry_key as ReadItem, enf_tables_entry_value].map(|read| item(read, field, at))
    };
    let [name, count] = entry(c"cost", 0);
    assert_eq!((text(name.text), count.integer64), ("-1", 5_000_000_000));
    let [rank, metal] = entry(c"ranks", 1);
    assert_eq!((rank.integer, text(metal.text)), (10, "gold"));
    assert_eq!(entry(c"falloff", 0).map(|it| it.number64), [0.1, 1.0]);
    assert_eq!(entry(c"opens", 0).map(|it| it.kind), [ENF_VALUE_TEXT, ENF_VALUE_DATE]);
    assert_eq!(entry(c"levels", 0).map(|it| it.kind), [ENF_VALUE_NOTHING, ENF_VALUE_INTEGER]);
}

#[test]
fn a_value_that_does_not_fit_is_an_error() {
    let mut out = value(c"stock");
    for name in [c"serial", c"huge"] {
        let Cell(tables, table, row, field) = cell(name);
        assert_eq!(
            unsafe { enf_tables_value(tables, table, row, field, &mut out) },
            ENF_ERROR_INVALID
        );
        assert!(message().contains("does not fit in 32 bits"), "{}", message());
    }
    let Cell(tables, table, row, field) = cell(c"seeds");
    let codes =
        [0, 1, 2].map(|at| unsafe { enf_tables_item(tables, table, row, field, at, &mut out) });
    assert_eq!(codes, [ENF_ERROR_INVALID, ENF_OK, ENF_ERROR_NOT_FOUND]);
}

#[test]
fn a_value_of_another_type_is_an_error_and_never_0() {
    for name in [c"serial", c"price", c"label", c"released", c"unused"] {
        assert_eq!(unsafe { enf_value_integer(&value(name), &mut 0) }, ENF_ERROR_INVALID);
        assert!(value(name).integer == i32::MIN || value(name).kind == ENF_VALUE_NOTHING);
    }
    for name in [c"huge", c"rare", c"label", c"released", c"offsets", c"unused"] {
        assert_eq!(unsafe { enf_value_number(&value(name), &mut 0.0) }, ENF_ERROR_INVALID);
        assert!(!value(name).number.is_finite() || value(name).kind == ENF_VALUE_NOTHING);
    }
}
