//! Parses a baked file and checks all of it, so that nothing needs checking later.

use alloc::format;
use alloc::vec::Vec;

use super::column::Column;
use super::custom::CustomColumn;
use super::format::ENVELOPE;
use super::names::Names;
use super::{Archetype, Contents, Row, Table, TableKind};
use crate::LoadError;
use crate::envelope::{Reader, ensure};

pub(super) fn load(bytes: &[u8]) -> Result<Contents, LoadError> {
    let (_, mut file) = ENVELOPE.open(bytes)?;
    let names = &read_names(&mut file)?;
    let archetypes = read_rows::<Archetype>(&mut file, names)?;
    let weapons = read_rows(&mut file, names)?;
    let pools = read_rows(&mut file, names)?;
    let attacks = read_rows(&mut file, names)?;
    let difficulties = read_rows(&mut file, names)?;
    file.finish()?;
    ensure(archetypes.rows.iter().all(has_its_numbers), "a gun lacks one of its numbers")?;
    ensure(archetypes.rows.iter().all(has_its_ranges_in_order), "a min is above its max")?;
    Ok(Contents { archetypes, weapons, pools, attacks, difficulties })
}

/// The names of all tables come first, since any column may refer to them.
fn read_names(file: &mut Reader<'_>) -> Result<Vec<Names>, LoadError> {
    let mut names: Vec<Names> = TableKind::ALL.iter().map(|_| Names::default()).collect();
    let mut next = 0;
    file.list(|file| {
        let name = file.text()?;
        let table = TableKind::ALL.iter().position(|kind| kind.name() == name);
        let table = table.ok_or_else(|| LoadError::NewerField(name.into()))?;
        names[table] = Names::parse(file)?;
        ensure(table >= next && names[table].len() > 0, "a table is empty or out of order")?;
        next = table + 1;
        Ok(())
    })
    .map(|()| names)
}

fn read_rows<R: Row>(file: &mut Reader<'_>, names: &[Names]) -> Result<Table<R>, LoadError> {
    let own = &names[R::KIND as usize];
    let count = own.len();
    if count == 0 {
        return Ok(Table { names: own.clone(), rows: Vec::new(), custom: Vec::new() });
    }

    let mut stored: Vec<Option<Column<'_>>> = R::FIELDS.iter().map(|_| None).collect();
    file.list::<(), ()>(|file| {
        let (name, code) = (file.text()?, file.u8()?);
        let position = R::FIELDS.iter().position(|field| field.name == name);
        let position =
            position.ok_or_else(|| LoadError::NewerField(format!("{}.{name}", R::KIND.name())))?;
        let field = &R::FIELDS[position];
        ensure(code == field.kind.code(), "a column has the wrong type")?;
        let column = Column::parse(file, field.kind, count)?;
        column.check(field, names)?;
        ensure(stored[position].replace(column).is_none(), "a column is there twice")
    })?;
    let custom = file.list(|file| CustomColumn::parse(file, count))?;

    let columns = stored.into_iter().zip(R::FIELDS);
    let columns: Option<Vec<Column<'_>>> = columns
        .map(|(column, field)| column.or_else(|| Column::of_default(field, names)))
        .collect();
    let columns = columns.ok_or(LoadError::Damaged("a required column is missing"))?;
    Ok(Table {
        names: own.clone(),
        rows: (0..count).map(|row| R::read(&columns, row)).collect(),
        custom,
    })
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
