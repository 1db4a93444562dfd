//! Prints typed tables for `compare.py`, which writes `rows.rs`.

mod game_tables;

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade_runtime::Tables;
use enfilade_runtime::tables::typed::RowOf;
use enfilade_runtime::tables::{Date, Id, Table};
use game_tables::*;

trait Show {
    fn show(&self, tables: &Tables) -> String;
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

fn text(text: &str) -> String {
    format!("\"{}\"", String::from_iter(text.encode_utf16().map(|unit| format!("\\u{unit:04X}"))))
}

macro_rules! show {
    ($([$($generics:tt)*] $type:ty, |$it:ident, $tables:pat_param| $shown:expr;)*) => {$(
        impl<$($generics)*> Show for $type {
            fn show(&self, $tables: &Tables) -> String {
                let $it = self;
                $shown
            }
        }
    )*};
}

show! {
    [] f64, |it, _| format!("{it:?}");
    [] i64, |it, _| it.to_string();
    [] bool, |it, _| it.to_string();
    [] Date, |it, _| it.seconds().to_string();
    [] Arc<str>, |it, _| text(it);
    [R: RowOf] Id<R>, |it, tables| text(R::TABLE.find(tables).unwrap().name(it.index()).unwrap());
    [T: Show] Option<T>, |it, tables| it.as_ref().map_or("null".into(), |it| it.show(tables));
    [T: Show] Arc<[T]>, |it, tables| list(it.iter().map(|item| item.show(tables)));
    [K: Show, V: Show] (K, V), |it, tables| format!("[{},{}]", it.0.show(tables), it.1.show(tables));
    [K: Show + Clone, V: Show + Clone] Arc<BTreeMap<K, V>>, |it, tables| {
        list(it.as_ref().clone().into_iter().map(|entry| entry.show(tables)))
    };
    [R: Show, H] Table<R, H>, |it, tables| list(it.iter().map(|(id, _)| {
        format!("{{\"name\":{},{}", text(it.name(id)), &it[id].show(tables)[1..])
    }));
}

macro_rules! row {
    ($row:ident: $($field:ident)*) => {
        show!([] $row, |_it, _tables| {
            let fields: &[String] = &[$(format!("\"{}\":{}", stringify!($field), _it.$field.show(_tables)),)* "\"\":0".into()];
            format!("{{{}}}", fields.join(","))
        };);
    };
}

#[allow(unused_macros)]
macro_rules! choice {
    ($choice:ident) => {
        show!([] $choice, |it, _| (*it as usize).to_string(););
    };
}

include!("rows.rs");

fn main() {
    let tables = Tables::load(&std::fs::read(std::env::args().nth(1).unwrap()).unwrap()).unwrap();
    let game = GameTables::bind(&tables).unwrap_or_else(|error| {
        eprintln!("{error}");
        std::process::exit(1)
    });
    for (id, row) in tables.archetypes().iter() {
        assert!(
            game.archetypes[id].built_in == *row && game.archetypes[id].accuracy == row.accuracy
        );
    }
    println!("{}", game.show(&tables));
}
