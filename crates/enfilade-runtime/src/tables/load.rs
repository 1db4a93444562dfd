//! Parses a baked file and checks all of it, so that nothing needs checking later.

use alloc::format;
use alloc::vec::Vec;

use super::column::Column;
use super::custom::CustomColumn;
use super::format::{self, ENVELOPE, OWN_PREFIX};
use super::names::Names;
use super::{Archetype, Attack, Difficulty, OwnRow, Pool, Row, Table, TableKind, Weapon};
use crate::envelope::{Reader, ensure};
use crate::{LoadError, name};

#[derive(Debug)]
pub(super) struct Contents {
    pub archetypes: Table<Archetype>,
    pub weapons: Table<Weapon>,
    pub pools: Table<Pool>,
    pub attacks: Table<Attack>,
    pub difficulties: Table<Difficulty>,
    /// By name.
    pub own: Vec<Table<OwnRow>>,
    /// Of every table, by its position.
    pub names: Vec<Names>,
    /// What [`TableKind::Own`] views, since it names none.
    pub no_table: Table<OwnRow>,
}

pub(super) fn load(bytes: &[u8]) -> Result<Contents, LoadError> {
    let (_, mut file) = ENVELOPE.open(bytes)?;
    let (titles, names) = &read_names(&mut file)?;
    let archetypes = read_built_in::<Archetype>(&mut file, names)?;
    let weapons = read_built_in(&mut file, names)?;
    let pools = read_built_in(&mut file, names)?;
    let attacks = read_built_in(&mut file, names)?;
    let difficulties = read_built_in(&mut file, names)?;
    let own = titles.iter().zip(&names[TableKind::ALL.len()..]);
    let own = own
        .map(|(title, own)| read_rows(&mut file, title, own, names))
        .collect::<Result<_, _>>()?;
    file.finish()?;
    ensure(archetypes.rows.iter().all(has_its_numbers), "a gun lacks one of its numbers")?;
    ensure(archetypes.rows.iter().all(has_its_ranges_in_order), "a min is above its max")?;
    Ok(Contents {
        archetypes,
        weapons,
        pools,
        attacks,
        difficulties,
        own,
        names: names.clone(),
        no_table: empty(),
    })
}

/// The names of all rows come first, since any column may refer to them. Also gives the titles of
/// the team's own tables.
fn read_names<'a>(file: &mut Reader<'a>) -> Result<(Vec<&'a str>, Vec<Names>), LoadError> {
    let mut names: Vec<Names> = TableKind::ALL.iter().map(|_| Names::default()).collect();
    let (mut titles, mut next) = (Vec::<&str>::new(), 0);
    file.list::<(), ()>(|file| {
        let name = file.text()?;
        if let Some(title) = name.strip_prefix(OWN_PREFIX) {
            let is_in_order = name::compare(titles.last().unwrap_or(&""), title).is_lt();
            titles.push(title);
            names.push(Names::parse(file, true)?);
            next = TableKind::ALL.len();
            return ensure(is_in_order, "a table is out of order");
        }
        let table = TableKind::ALL.iter().position(|kind| kind.name() == name);
        let table = table.ok_or_else(|| LoadError::NewerField(name.into()))?;
        names[table] = Names::parse(file, false)?;
        ensure(table >= next && names[table].len() > 0, "a table is empty or out of order")?;
        next = table + 1;
        Ok(())
    })?;
    Ok((titles, names))
}

fn empty<R: Row>() -> Table<R> {
    Table {
        title: R::KIND.name().into(),
        names: Names::default(),
        rows: Vec::new(),
        custom: Vec::new(),
    }
}

fn read_built_in<R: Row>(file: &mut Reader<'_>, names: &[Names]) -> Result<Table<R>, LoadError> {
    let own = &names[R::KIND as usize];
    if own.len() == 0 { Ok(empty()) } else { read_rows(file, R::KIND.name(), own, names) }
}

fn read_rows<R: Row>(
    file: &mut Reader<'_>,
    title: &str,
    own: &Names,
    names: &[Names],
) -> Result<Table<R>, LoadError> {
    let count = own.len();
    let mut stored: Vec<Option<Column<'_>>> = R::FIELDS.iter().map(|_| None).collect();
    file.list::<(), ()>(|file| {
        let (name, code) = (file.text()?, file.u8()?);
        let position = R::FIELDS.iter().position(|field| field.name == name);
        let position = position.ok_or_else(|| LoadError::NewerField(format!("{title}.{name}")))?;
        let field = &R::FIELDS[position];
        ensure(Some(code) == format::code(field.kind), "a column has the wrong type")?;
        let column = Column::parse(file, field.kind, count)?;
        column.check(field, names)?;
        ensure(stored[position].replace(column).is_none(), "a column is there twice")
    })?;
    let custom = file.list(|file| CustomColumn::parse(file, count, names))?;

    let columns = stored.into_iter().zip(R::FIELDS);
    let columns: Option<Vec<Column<'_>>> = columns
        .map(|(column, field)| column.or_else(|| Column::of_default(field, names)))
        .collect();
    let columns = columns.ok_or(LoadError::Damaged("a required column is missing"))?;
    Ok(Table { title: title.into(), names: own.clone(), rows: R::read(&columns, count), custom })
}

fn has_its_numbers(archetype: &Archetype) -> bool {
    let numbers = [
        archetype.max_fire_distance,
        archetype.min_time_between_bursts,
        archetype.accuracy,
        archetype.muzzle_velocity_multiplier,
        archetype.aim_tracking_lag,
    ];
    !archetype.has_gun() || numbers.iter().all(Option::is_some)
}

fn has_its_ranges_in_order(archetype: &Archetype) -> bool {
    let (fewest, most) = (archetype.min_bullets_per_fire_task, archetype.max_bullets_per_fire_task);
    let pauses = archetype.min_time_between_bursts.zip(archetype.max_time_between_bursts);
    !archetype.has_gun()
        || fewest.is_none_or(|fewest| fewest <= most) && pauses.is_none_or(|(min, max)| min <= max)
}
