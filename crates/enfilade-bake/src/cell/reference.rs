//! Cells that name things: a reference to a row, or a list of rows or tasks.

use std::collections::{BTreeSet, HashSet};

use enfilade_runtime::name;
use enfilade_runtime::tables::{Kind, Preset, Scalar, TableId};
use enfilade_sheet::{composed, is_none};

use super::directory::{Directory, unless_a_row_is_called_none};
use super::{CellReader, Entry, Value, checked_name, list};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::field;
use crate::quantity::Unit;

const ONLY_NAMES: &str = "list only names here, best first";

impl CellReader<'_> {
    pub(super) fn reference(
        &self,
        text: &str,
        table: TableId,
        rows: &dyn Directory,
    ) -> Result<Value, Fault> {
        if !is_none(text) {
            return rows.refer(table, text);
        }
        if self.field.default != Some(Preset::Nothing) {
            let help = match self.field.custom {
                true => "name a row, or make the field optional in Fields",
                false => "name a row; for an enemy that never queues, set ticket_cost to 0",
            };
            let needed = Fault::new(Code::InvalidValue, "is none, but it needs one", help);
            return if rows.has(table, text) { rows.refer(table, text) } else { Err(needed) };
        }
        unless_a_row_is_called_none(Value::Nothing, table, rows)
    }

    pub(super) fn list(&self, text: &str, rows: &dyn Directory) -> Result<Value, Fault> {
        let table = self.field.kind.refers_to();
        // A row's own name may have brackets, a comma or a colon in it.
        let is_one_name = table.is_some_and(|table| rows.has(table, text));
        if is_none(list::unbracketed(text)) {
            let empty = self.collection(Vec::new());
            return table
                .map_or(Ok(empty.clone()), |it| unless_a_row_is_called_none(empty, it, rows));
        }
        let items = if is_one_name { vec![(text, None)] } else { list::items(text) };

        let percentages =
            items.iter().filter(|(_, it)| it.is_some_and(|it| it.ends_with('%'))).count();
        if percentages > 0 && percentages < items.len() {
            let help = "give every weight a % sign, or none";
            return Err(Fault::new(
                Code::InvalidValue,
                "mixes percentages and plain weights",
                help,
            ));
        }
        let (mut entries, mut seen, mut faults) = (Vec::new(), HashSet::new(), Vec::new());
        for item in items {
            let ((label, amount), distance) = self.placed(item, rows)?;
            let (whole, (label, modifiers)) = (label, self.modified(label, rows)?);
            let Some(modifiers) = modifiers.iter().map(Value::row).collect::<Option<Box<_>>>()
            else {
                return Ok(Value::Broken);
            };
            let kind = (name::key(label), BTreeSet::from_iter(modifiers.iter().copied()));
            if !seen.insert((kind, distance.map(|it| (it as f32).to_bits()))) {
                let complaint = format!("has {} twice", quote(whole));
                let help = if self.takes_distances() {
                    "keep one of them, with a count; or give each its own distance, as in name@20m"
                } else {
                    "keep one of them"
                };
                return Err(Fault::new(Code::InvalidValue, complaint, help));
            }
            if let Some(table) = table.filter(|&table| !rows.has(table, label))
                && let Some((name, count)) = list::without_colon(label)
            {
                if rows.has(table, name) {
                    return Err(self.misplaced_count(label, name, count));
                }
                // Whoever took "did you mean rifleman?" for `3 riflemen` would lose the 3.
                if matches!(self.field.kind, Kind::Map(_, Scalar::Integer))
                    && amount.is_none()
                    && let Err(mut fault) = rows.refer(table, label)
                {
                    fault.help += &format!(" (a count goes after a colon, as in name:{count})");
                    faults.push(fault);
                    continue;
                }
            }
            let amount = self.amount(label, amount)?;
            match table.map_or_else(|| task(label), |table| rows.refer(table, label)) {
                Ok(key) => {
                    let value = Value::Number(amount);
                    entries.push((label, Entry { key, value, distance, modifiers }))
                }
                Err(fault) => faults.push(fault),
            }
        }
        let both = |a: Fault, b: Fault| {
            Fault::new(
                a.code,
                format!("{}, and {}", a.complaint, b.complaint),
                if a.help.contains(&b.help) { a.help } else { format!("{} {}", a.help, b.help) },
            )
        };
        match faults.into_iter().take(3).reduce(both) {
            Some(fault) => Err(fault),
            None if entries.iter().any(|(_, entry)| entry.key == Value::Broken) => {
                Ok(Value::Broken)
            }
            None => Ok(self.collection(entries)),
        }
    }

    /// The list or the map of some entries, each with its key as it was typed.
    fn collection(&self, mut entries: Vec<(&str, Entry)>) -> Value {
        if let Kind::List(_) = self.field.kind {
            return Value::List(
                Vec::from_iter(entries.into_iter().map(|(_, item)| item.key)).into(),
            );
        }
        if !self.takes_distances() {
            entries.sort_by_cached_key(|(label, _)| name::key(&composed(label)));
        }
        Value::Map(Vec::from_iter(entries.into_iter().map(|(_, entry)| entry)).into())
    }

    fn misplaced_count(&self, label: &str, name: &str, count: &str) -> Fault {
        let (complaint, help) = match self.field.kind {
            Kind::Map(_, Scalar::Integer) => (
                format!("has {}, but a count goes after a colon", quote(label)),
                format!("write {name}:{count}"),
            ),
            _ => (format!("gives {name} a number"), ONLY_NAMES.into()),
        };
        Fault::new(Code::InvalidValue, complaint, help)
    }

    fn amount(&self, label: &str, text: Option<&str>) -> Result<f64, Fault> {
        let (is_count, name) =
            (matches!(self.field.kind, Kind::Map(_, Scalar::Integer)), words::shorten(label, 40));
        let refuse =
            |complaint: String, help: String| Err(Fault::new(Code::InvalidValue, complaint, help));
        match (self.field.kind, text) {
            (Kind::List(_), Some(_)) => refuse(format!("gives {name} a number"), ONLY_NAMES.into()),
            (_, None) if field!(Difficulties.tickets).is(self.field) => {
                refuse(format!("does not say how many for {name}"), format!("write {name}:2"))
            }
            (_, None) => Ok(1.0),
            (_, Some(text))
                if text.starts_with(['+', '＋', '*', '×', 'x'])
                    || is_count && text.starts_with('-') =>
            {
                Err(Fault::new(
                    Code::RelativeValue,
                    format!(
                        "gives {name} {}, which is a change to an amount, not an amount",
                        quote(text)
                    ),
                    format!("write the result, as in {name}:3"),
                ))
            }
            (_, Some(text)) => match self.number_and_unit(text) {
                Ok((number, None))
                    if number.is_finite() && !(is_count && number.fract() != 0.0) =>
                {
                    Ok(number + 0.0)
                }
                Ok((number, Some(Unit::PERCENT))) if number.is_finite() && !is_count => {
                    Ok(number / 100.0)
                }
                Err(fault) if fault.code == Code::AmbiguousNumber => Err(fault),
                _ => refuse(
                    format!("gives {name} the amount {}", quote(text)),
                    format!(
                        "put a {}number after the colon: {name}:2",
                        if is_count { "whole " } else { "" }
                    ),
                ),
            },
        }
    }
}

fn task(label: &str) -> Result<Value, Fault> {
    let complain = |flaw: &str| format!("has the name {}, which {flaw}", quote(label));
    let name = checked_name(label).map_err(|flaw| {
        Fault::new(Code::InvalidValue, complain(flaw), "write it like reposition:3, taunt:1")
    })?;
    let is_no_name = is_none(&name)
        || name.parse::<f64>().is_ok() && !name.starts_with('0')
        || name.eq_ignore_ascii_case("n/a");
    if is_no_name || name.contains([':', '(', ')']) {
        let help = "write it like reposition:3, taunt:1; or none alone, for no tasks";
        return Err(Fault::new(Code::InvalidValue, complain("is not a task"), help));
    }
    let count = |marks: &[char]| name.matches(marks).count();
    if count(&['[', '{']) != count(&[']', '}']) || list::unbracketed(&name) != name {
        let help = "put one pair of brackets round the whole list, or none";
        return Err(Fault::new(Code::InvalidValue, complain("has a stray bracket"), help));
    }
    // `reposition 3` and `3x reposition` would reach the game as tasks that it has never heard of.
    // But `180 turn` and `cover[2]` are names.
    let is_name = |(task, weight): &(&str, &str)| {
        name == format!("{weight} {task}") || name == format!("{task}[{weight}]")
    };
    match list::without_colon(&name).filter(|split| !is_name(split)) {
        Some((task, weight)) => {
            let help = format!("write {task}:{weight} for a weight, or {task}_{weight} for a name");
            Err(Fault::new(Code::InvalidValue, complain("has a number in it"), help))
        }
        None => Ok(Value::Text(name.into())),
    }
}
