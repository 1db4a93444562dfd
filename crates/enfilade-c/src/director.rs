//! Making, stepping, retuning, copying and saving a director.

use std::ptr::null_mut;
use std::sync::Arc;

use enfilade_runtime::{Director, Settings, Tables};

use crate::arguments::*;
use crate::error::*;
use crate::keys::optional_row;
use crate::objects::Objects;
use crate::pattern::read_up;
use crate::structs::*;
use crate::tables::{EnfTables, TABLES};
use crate::tasks::Tasks;

/// Runs a fight: the game says what each enemy sees, and the director says who shoots, when, and
/// where the bullets go.
pub struct EnfDirector(());

pub(crate) static DIRECTORS: Objects<EnfDirector, HeldDirector> = Objects::new("director");

/// A director, and what only C needs beside it.
#[derive(Clone)]
pub(crate) struct HeldDirector {
    pub director: Director,
    /// The numbers that its events give for the fallback tasks of its tables.
    pub tasks: Arc<Tasks>,
    /// The part of its recording that did not fit the caller's buffer.
    pub untaken: Vec<u8>,
}

fn hold(director: Director, tasks: Arc<Tasks>) -> Fallible<*mut EnfDirector> {
    DIRECTORS.add(HeldDirector { director, tasks, untaken: Vec::new() })
}

/// How a fight starts.
///
/// Start from `ENF_SETTINGS_INIT`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfSettings {
    /// `sizeof(EnfSettings)`.
    pub size: u32,
    /// A row of the Difficulties table, or `ENF_NONE`.
    pub difficulty: u32,
    /// The same seed and inputs give the same events, bit for bit.
    pub seed: u64,
    /// How many of the game's units of length make a metre: 100 for Unreal.
    pub units_per_metre: f32,
    /// Which way is up, for a flattened spread; in a 2D game, out of the plane. Zero stands for y.
    pub up: EnfVec3,
}

pub(crate) fn with_director<R>(
    director: *const EnfDirector,
    work: impl FnOnce(&mut Director) -> Fallible<R>,
) -> Fallible<R> {
    DIRECTORS.with(director, |held| work(&mut held.director))
}

fn tables_and_tasks(tables: *const EnfTables) -> Fallible<(Tables, Arc<Tasks>)> {
    TABLES.with(tables, |loaded| Ok((loaded.tables.clone(), loaded.tasks.clone())))
}

/// Makes a fight with nobody in it yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_new(
    tables: *const EnfTables,
    settings: *const EnfSettings,
    out: *mut *mut EnfDirector,
) -> EnfResult {
    let new = || {
        let (tables, tasks) = tables_and_tasks(tables)?;
        let given = unsafe { read_struct(settings, "settings") }?;
        let difficulty = optional_row(tables.difficulties(), given.difficulty)?.map(|(id, _)| id);
        let settings = Settings::new(given.seed)
            .with_units_per_metre(given.units_per_metre)
            .with_up(read_up(given.up)?)
            .with_difficulty(difficulty);
        hold(Director::new(&tables, settings)?, tasks)
    };
    unsafe { output(out, null_mut(), new) }
}

/// Frees a director. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_free(director: *mut EnfDirector) -> EnfResult {
    DIRECTORS.free(director)
}

/// Copies a fight, for rollback. Its enemies and targets keep their handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_clone(
    director: *const EnfDirector,
    out: *mut *mut EnfDirector,
) -> EnfResult {
    let copy = || DIRECTORS.add(DIRECTORS.with(director, |held| Ok(held.clone()))?);
    unsafe { output(out, null_mut(), copy) }
}

/// Lets the time just gone pass, and gives how many events it had. Read them with
/// `enf_director_events`, and only then give the present positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_step(
    director: *mut EnfDirector,
    seconds: f64,
    out: *mut usize,
) -> EnfResult {
    let step = |fight: &mut Director| Ok(fight.step(duration(seconds)?).len());
    unsafe { output(out, 0, || with_director(director, step)) }
}

/// Adds an offset to every position that it remembers, when the game moves its world's origin.
/// Positions that are reported from then on must be in the new world.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_shift_world(
    director: *mut EnfDirector,
    offset: EnfVec3,
) -> EnfResult {
    guard(|| with_director(director, |fight| Ok(fight.shift_world(offset)?)))
}

/// The time from the start of the fight to the end of the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_now(
    director: *const EnfDirector,
    out: *mut f64,
) -> EnfResult {
    unsafe { output(out, 0.0, || with_director(director, |fight| Ok(fight.now().as_secs_f64()))) }
}

/// The settings, with the difficulty that is now in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_settings(
    director: *const EnfDirector,
    out: *mut EnfSettings,
) -> EnfResult {
    let settings = |fight: &mut Director| {
        let Settings { seed, units_per_metre, difficulty, up, .. } = fight.settings();
        let difficulty = difficulty.map_or(ENF_NONE, |id| id.index() as u32);
        Ok(EnfSettings { size: 0, difficulty, seed, units_per_metre, up: up.into() })
    };
    unsafe { output_struct(out, || with_director(director, settings)) }
}

/// Changes the difficulty to a row or `ENF_NONE`. It clears the last step's events.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_set_difficulty(
    director: *mut EnfDirector,
    difficulty: u32,
) -> EnfResult {
    let set = |fight: &mut Director| {
        let id = optional_row(fight.tables().difficulties(), difficulty)?.map(|(id, _)| id);
        Ok(fight.set_difficulty(id)?)
    };
    guard(|| with_director(director, set))
}

/// Swaps in new tables mid-fight, and clears the last step's events. Enemies keep their state and
/// find their rows by name. If a row that is in use is gone, nothing changes.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_set_tables(
    director: *mut EnfDirector,
    tables: *const EnfTables,
) -> EnfResult {
    guard(|| {
        let (tables, tasks) = tables_and_tasks(tables)?;
        DIRECTORS.with(director, |held| {
            held.director.set_tables(&tables)?;
            held.tasks = tasks;
            Ok(())
        })
    })
}

/// Saves the fight. If `capacity` is too small, as 0 is, it gives `ENF_ERROR_TOO_SMALL` and the
/// `length` that is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_save(
    director: *const EnfDirector,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let save = || with_director(director, |fight| Ok(fight.save()));
    unsafe { output_list(buffer, capacity, length, save) }
}

/// Takes up a saved fight, with these tables. Its enemies and targets keep their handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_restore(
    tables: *const EnfTables,
    data: *const u8,
    length: usize,
    out: *mut *mut EnfDirector,
) -> EnfResult {
    let restore = || {
        let (tables, tasks) = tables_and_tasks(tables)?;
        hold(Director::restore(unsafe { bytes(data, length) }?, &tables)?, tasks)
    };
    unsafe { output(out, null_mut(), restore) }
}
