//! A cell that pairs rows with others: `rifleman:veteran, sniper:elite_sniper`.

use std::sync::Arc;

use enfilade_runtime::name;
use enfilade_runtime::tables::TableId;
use enfilade_sheet::{composed, is_none};

use super::directory::unless_a_row_is_called_none;
use super::{Directory, Entry, Value, list};
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Fault};

const FORM: &str = "write each enemy, a colon, and who fights in its place: rifleman:veteran";

pub(super) fn read(text: &str, table: TableId, rows: &dyn Directory) -> Result<Value, Fault> {
    if is_none(list::unbracketed(text)) {
        return unless_a_row_is_called_none(Value::Map(Arc::default()), table, rows);
    }
    let (mut pairs, mut is_broken) = (Vec::new(), false);
    for (label, after_colon) in list::items(text) {
        let by_arrow = || ["->", "=>", "→", "="].iter().find_map(|arrow| label.split_once(arrow));
        let names = after_colon.map(|other| (label, other)).or_else(by_arrow);
        let names = names.map(|(one, other)| (list::unquoted(one), list::unquoted(other)));
        let Some((one, other)) = names.filter(|it| !it.0.is_empty() && !it.1.is_empty()) else {
            let complaint = format!("has {}, which is not a pair of names", quote(label));
            return Err(Fault::new(Code::InvalidValue, complaint, FORM));
        };
        if is_none(other) && !rows.has(table, other) {
            let help =
                "leave the pair out to keep the enemy; only the game can leave one unspawned";
            let complaint = format!("replaces {} with none", quote(one));
            return Err(Fault::new(Code::InvalidValue, complaint, help));
        }
        match (rows.refer(table, one)?, rows.refer(table, other)?) {
            (Value::Row(row), Value::Row(other)) => pairs.push((row, other, one)),
            _ => is_broken = true,
        }
    }
    pairs.sort_by(|a, b| name::compare(&composed(a.2), &composed(b.2)));
    if let Some([.., (_, _, name)]) = pairs.chunk_by(|a, b| a.0 == b.0).find(|it| it.len() > 1) {
        let complaint = format!("replaces {} twice", quote(name));
        return Err(Fault::new(Code::InvalidValue, complaint, "keep one of them"));
    }
    let entry = |(one, other, _)| Entry::new(Value::Row(one), Value::Row(other));
    let pairs = Vec::from_iter(pairs.into_iter().map(entry));
    Ok(if is_broken { Value::Broken } else { Value::Map(pairs.into()) })
}
