//! Random valid tables, made from the fields' declarations so that new fields are covered too.

pub(crate) mod own;

use enfilade_runtime::Random;
use enfilade_runtime::tables::{Absent, Field, Kind, Preset, Scalar, TableKind, Value, decimal};

pub(crate) struct Dice(Random);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        (f64::from(self.0.fraction()) * limit as f64) as usize
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

pub(crate) struct Row {
    pub name: &'static str,
    pub values: Vec<Value<'static>>,
}

const NAMES: [&str; 7] =
    ["fire", "Heavy Gunner", "007", "狙撃手", "Éclaireur", "d'Artagnan", "mk-2"];

/// The rows of each table, in the order of [`TableKind::ALL`].
pub(crate) fn tables(dice: &mut Dice) -> Vec<Vec<Row>> {
    let counts = Vec::from_iter(TableKind::ALL.iter().map(|_| 1 + dice.below(NAMES.len())));
    let table = |(kind, &count): (&TableKind, &usize)| {
        Vec::from_iter(NAMES[..count].iter().map(|&name| {
            let mut values =
                Vec::from_iter(kind.fields().iter().map(|it| value(it, &counts, dice)));
            reconcile(kind.fields(), &mut values);
            Row { name, values }
        }))
    };
    let mut tables = Vec::from_iter(TableKind::ALL.iter().zip(&counts).map(table));
    drop_unarmed_substitutes(&mut tables);
    drop_timed_modifiers(&mut tables);
    tables
}

fn position(kind: TableKind, name: &str) -> usize {
    kind.fields().iter().position(|field| field.name == name).unwrap()
}

fn drop_timed_modifiers(tables: &mut [Vec<Row>]) {
    let duration = position(TableKind::Modifiers, "duration");
    let rows = tables[TableKind::Modifiers as usize].iter();
    let timed = rows.filter(|row| row.values[duration] != Value::Nothing);
    let timed = Vec::from_iter(timed.map(|row| Value::Text(row.name)));
    for row in &mut tables[TableKind::Archetypes as usize] {
        if let Value::List(listed) = &mut row.values[position(TableKind::Archetypes, "modifiers")] {
            listed.retain(|it| !timed.contains(it));
        }
    }
}

fn drop_unarmed_substitutes(tables: &mut [Vec<Row>]) {
    let kind = TableKind::Archetypes;
    let weapon = position(kind, "weapon");
    let armed = tables[kind as usize].iter().filter(|row| row.values[weapon] != Value::Nothing);
    let armed = Vec::from_iter(armed.map(|row| row.name));
    for value in tables.iter_mut().flatten().flat_map(|row| &mut row.values) {
        if let Value::Map(pairs) = value {
            pairs.retain(|(_, other)| !matches!(other, Value::Text(name) if !armed.contains(name)));
        }
    }
}

fn value(field: &Field<'static>, counts: &[usize], dice: &mut Dice) -> Value<'static> {
    // No cost is above 3, and no pool that is on is smaller.
    let size = |dice: &mut Dice| dice.pick(&[0, 3, 255, 256, 65_535]);
    let some = |table: usize, dice: &mut Dice| {
        Vec::from_iter(NAMES[..counts[table]].iter().copied().filter(|_| dice.one_in(3)))
    };
    match (field.kind, field.default) {
        (Kind::NUMBER | Kind::INTEGER, Some(Preset::Nothing)) if dice.one_in(2) => Value::Nothing,
        (Kind::NUMBER, Some(Preset::Number(default))) if dice.one_in(2) => Value::Number(default),
        (Kind::NUMBER, _) if field.absent == Absent::ForHitscan && dice.one_in(3) => Value::Nothing,
        (Kind::NUMBER, _) => {
            let any = field.min + (field.max - field.min) * f64::from(dice.0.fraction()).powi(3);
            let number =
                dice.pick(&[field.min, field.max, any, any, (any * 100.0).round() / 100.0]);
            Value::Number(decimal(
                if field.allows(number as f32) { number } else { field.max } as f32
            ))
        }
        (Kind::INTEGER, _) => Value::Integer(match field.name {
            "ticket_cost" => dice.below(4) as i64,
            "tickets" => size(dice),
            _ => 1 + dice.below(field.max as usize) as i64,
        }),
        (Kind::TEXT, _) => Value::Text(dice.pick(&Vec::from_iter(field.choices.lines()))),
        (Kind::FLAG, _) => Value::Flag(dice.one_in(2)),
        (Kind::Scalar(Scalar::Reference(_)), Some(Preset::Nothing)) if dice.one_in(3) => {
            Value::Nothing
        }
        (Kind::Scalar(Scalar::Reference(table)), _) => {
            Value::Text(dice.pick(&NAMES[..counts[table.index()]]))
        }
        (Kind::List(Scalar::Reference(table)), _) => {
            let mut names = some(table.index(), dice);
            dice.shuffle(&mut names);
            Value::List(names.into_iter().map(Value::Text).collect())
        }
        (Kind::CURVE, _) => {
            let distances = [0.0, 0.07, 4.0, 12.5, 350.0, Kind::CURVE_END.into()];
            let distances = Vec::from_iter(distances.into_iter().filter(|_| dice.one_in(3)));
            let point = |distance| {
                (Value::Number(distance), Value::Number(dice.pick(&[0.0, 0.33, 1.0, 1.5, 100.0])))
            };
            Value::Map(distances.into_iter().map(point).collect())
        }
        (Kind::Map(_, Scalar::Reference(table)), _) => {
            // Each is replaced by the next, so that none leads back to itself.
            let next = NAMES[..counts[table.index()]].windows(2).map(|it| (it[0], it[1]));
            let mut pairs = Vec::from_iter(next.filter(|_| dice.one_in(3)));
            pairs.sort_by(|a, b| enfilade_runtime::name::compare(a.0, b.0));
            Value::Map(pairs.into_iter().map(|(a, b)| (Value::Text(a), Value::Text(b))).collect())
        }
        (kind, _) => {
            let mut names = some(TableKind::Tickets as usize, dice);
            names.sort_by(|a, b| enfilade_runtime::name::compare(a, b));
            let amount = |size| match kind {
                Kind::WEIGHTS => Value::Number(size as f64 * 0.25),
                _ => Value::Integer(size),
            };
            Value::Map(names.into_iter().map(|it| (Value::Text(it), amount(size(dice)))).collect())
        }
    }
}

/// Lowers each minimum that is not below its maximum, and lets an attack either land or fire.
fn reconcile(fields: &[Field<'_>], values: &mut [Value<'_>]) {
    let at = |name: &str| fields.iter().position(|field| field.name == name);
    for (low, high) in [
        ("min_fire_distance", "max_fire_distance"),
        ("min_distance", "max_distance"),
        ("windup", "duration"),
        ("min_time_between_bursts", "max_time_between_bursts"),
    ] {
        if let Some((low, high)) = at(low).zip(at(high))
            && matches!((&values[low], &values[high]), (Value::Number(a), Value::Number(b)) if a >= b)
        {
            values[low] = Value::Number(0.0);
        }
    }
    if let Some((low, high)) = at("min_bullets_per_fire_task").zip(at("max_bullets_per_fire_task"))
        && let (&Value::Integer(a), &Value::Integer(b)) = (&values[low], &values[high])
    {
        values[low] = Value::Integer(a.min(b));
    }
    if let [Some(weapon), Some(bullets), Some(damage), Some(radius), Some(fuse)] =
        ["weapon", "bullets", "damage", "blast_radius", "fuse"].map(at)
    {
        if values[weapon] == Value::Nothing {
            values[bullets] = Value::Integer(1);
        } else {
            (values[damage], values[fuse]) = (Value::Number(0.0), Value::Number(0.0));
            values[radius] = Value::Nothing;
        }
    }
}

/// A value as a designer would type it in the field's own unit.
pub(crate) fn typed(value: &Value<'_>, field: &Field<'_>) -> String {
    let list = match value {
        Value::Nothing if field.absent == Absent::ForHitscan => return "hitscan".into(),
        Value::Number(number) => return number.to_string(),
        Value::Integer(number) => return number.to_string(),
        Value::Date(date) => return date.to_string(),
        Value::Flag(flag) => return flag.to_string(),
        Value::Text(text) => return text.to_string(),
        Value::List(items) => Vec::from_iter(items.iter().map(|it| typed(it, field))).join(", "),
        Value::Map(entries) => {
            let colon = if field.kind == Kind::CURVE { " m: " } else { ":" };
            let entry = |(key, value): &_| typed(key, field) + colon + &typed(value, field);
            Vec::from_iter(entries.iter().map(entry)).join(", ")
        }
        Value::Nothing => String::new(),
    };
    if list.is_empty() { "none".into() } else { list }
}

/// The tables as tidy CSV files.
pub(crate) fn tidy(tables: &[Vec<Row>]) -> Vec<enfilade_bake::Input> {
    let file = |(kind, rows): (&TableKind, &Vec<Row>)| {
        let unit = |it: &Field<'_>| {
            if it.unit.is_empty() { String::new() } else { format!(" ({})", it.unit) }
        };
        let mut csv = String::from("name");
        csv.extend(kind.fields().iter().map(|field| format!("\t{}{}", field.name, unit(field))));
        for Row { name, values } in rows {
            csv += &format!("\n{name}");
            csv.extend(
                values
                    .iter()
                    .zip(kind.fields())
                    .map(|(it, field)| format!("\t{}", typed(it, field))),
            );
        }
        enfilade_bake::Input::new(format!("{}.tsv", kind.name()), csv)
    };
    TableKind::ALL.iter().zip(tables).map(file).collect()
}
