//! Parses a baked file and checks all of it, so that nothing needs checking later.

use alloc::format;
use alloc::vec::Vec;

use super::column::Column;
use super::custom::CustomColumn;
use super::format::{ENVELOPE, OWN_PREFIX};
use super::names::Names;
use super::values::Values;
use super::version_1;
use super::{Archetype, Attack, Difficulty, Modifier, OwnRow, Pool, Row, Table, TableKind, Weapon};
use crate::LoadError;
use crate::envelope::{Reader, ensure};

#[derive(Debug)]
pub(super) struct Contents {
    pub archetypes: Table<Archetype>,
    pub weapons: Table<Weapon>,
    pub pools: Table<Pool>,
    pub attacks: Table<Attack>,
    pub difficulties: Table<Difficulty>,
    pub modifiers: Table<Modifier>,
    pub own: Vec<Table<OwnRow>>,
    pub own_titles: Names,
    /// Of every table, by its position.
    pub names: Vec<Names>,
    /// An empty table, to view for [`TableKind::Own`], which does not say which table is meant.
    pub no_table: Table<OwnRow>,
}

pub(super) fn load(bytes: &[u8]) -> Result<Contents, LoadError> {
    let (version, mut file) = ENVELOPE.open(bytes)?;
    let (titles, names) = read_names(&mut file)?;
    let own_titles = Names::new(&titles.concat(), titles.iter().map(|title| title.len()), false)?;
    let mut loader = Loader { file, version, names: &names };
    let archetypes = loader.built_in::<Archetype>()?;
    let weapons = loader.built_in()?;
    let pools = loader.built_in()?;
    let attacks = loader.built_in()?;
    let difficulties = loader.built_in()?;
    let modifiers = loader.built_in()?;
    let own = titles.iter().zip(&names[TableKind::ALL.len()..]);
    let own = own.map(|(title, rows)| loader.table(title, rows)).collect::<Result<_, _>>()?;
    loader.file.finish()?;
    ensure(archetypes.rows.iter().all(has_its_numbers), "a gun lacks one of its numbers")?;
    ensure(archetypes.rows.iter().all(has_its_ranges_in_order), "a min is above its max")?;
    Ok(Contents {
        archetypes,
        weapons,
        pools,
        attacks,
        difficulties,
        modifiers,
        own,
        own_titles,
        names,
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
            titles.push(title);
            names.push(Names::parse(file, true)?);
            next = TableKind::ALL.len();
            return Ok(());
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
    Table::new(R::KIND.name(), Names::default(), Vec::new(), Vec::new())
}

/// Reads the columns of one table after another.
struct Loader<'a> {
    file: Reader<'a>,
    version: u32,
    names: &'a [Names],
}

impl Loader<'_> {
    fn built_in<R: Row>(&mut self) -> Result<Table<R>, LoadError> {
        let rows = &self.names[R::KIND as usize];
        if rows.len() == 0 { Ok(empty()) } else { self.table(R::KIND.name(), rows) }
    }

    fn table<R: Row>(&mut self, title: &str, rows: &Names) -> Result<Table<R>, LoadError> {
        let (version, names, count) = (self.version, self.names, rows.len());
        let mut stored: Vec<Option<Column>> = R::FIELDS.iter().map(|_| None).collect();
        self.file.list::<(), ()>(|file| {
            let name = file.text()?;
            let position = R::FIELDS.iter().position(|field| field.name == name);
            let position =
                position.ok_or_else(|| LoadError::NewerField(format!("{title}.{name}")))?;
            let field = &R::FIELDS[position];
            let values = match version {
                1 => version_1::built_in(file, field.kind, count)?,
                _ => Values::parse(file, count)?,
            };
            let column = Column::new(&values, field)?;
            column.check(field, names)?;
            ensure(stored[position].replace(column).is_none(), "a column is there twice")
        })?;
        let custom = self.file.list(|file| {
            let (name, unit) = (file.text()?, file.text()?);
            let values = match version {
                1 => version_1::custom(file, count)?,
                _ => Values::parse(file, count)?,
            };
            CustomColumn::new(name, unit, values, names)
        })?;

        let columns = stored.into_iter().zip(R::FIELDS);
        let columns: Option<Vec<Column>> = columns
            .map(|(column, field)| column.or_else(|| Column::of_default(field, names)))
            .collect();
        let columns = columns.ok_or(LoadError::Damaged("a required column is missing"))?;
        let (names, rows) = (rows.clone(), R::read(&columns, count));
        Ok(Table::new(title, names, rows, custom))
    }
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
