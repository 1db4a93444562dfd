//! A baked file as a resource.

use enfilade_runtime::Tables;
use godot::classes::FileAccess;
use godot::prelude::*;

use crate::problem::{OrLog, Result};
use crate::values::{self, find_row, find_table};

/// The tables that `enfilade bake` wrote. Load an `.enf` file as you would any resource.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub(crate) struct EnfiladeTables {
    base: Base<Resource>,
    /// The file's bytes, which Godot copies to duplicate or refresh the resource.
    #[export(storage)]
    #[var(set)]
    data: PackedByteArray,
    tables: Option<Tables>,
    /// How many times the tables have changed.
    edition: u64,
    /// What the file held when it last would not load, so that a bad bake is logged once.
    refused: Option<PackedByteArray>,
}

#[godot_api]
impl EnfiladeTables {
    /// The names of the built-in tables, and then of your own.
    #[func]
    fn get_table_names(&self) -> PackedStringArray {
        self.read(|tables| Ok(tables.views().map(|it| it.title().into()).collect()))
    }

    /// The names of a table's rows, in order.
    #[func]
    fn get_row_names(&self, table: GString) -> PackedStringArray {
        self.read(|tables| Ok(find_table(tables, &table)?.names().map(GString::from).collect()))
    }

    /// All the fields of a row, by name.
    #[func]
    fn get_row(&self, table: GString, row: GString) -> VarDictionary {
        self.read(|tables| {
            let table = find_table(tables, &table)?;
            values::row(table, find_row(table, &row)?)
        })
    }

    /// One field of a row; null if it is optional and blank.
    #[func]
    fn get_value(&self, table: GString, row: GString, field: GString) -> Variant {
        self.read(|tables| {
            let table = find_table(tables, &table)?;
            values::field(table, find_row(table, &row)?, &field)
        })
    }

    /// Reads the file again, and says whether it had new tables. If it is bad, the old ones stay.
    #[func]
    pub(crate) fn reload(&mut self) -> bool {
        let path = self.base().get_path();
        let read = read(&path);
        let bytes = read.as_ref().cloned().unwrap_or_default();
        let refused = self.refused.take_if(|it| *it == bytes);
        if refused.is_some() || (read.is_ok() && bytes == self.data) {
            self.refused = refused;
            return false;
        }
        let is_taken = read.and_then(|bytes| self.take(bytes)).or_log_in(&path).is_some();
        self.refused = (!is_taken).then_some(bytes);
        if is_taken {
            self.base_mut().emit_changed();
        }
        is_taken
    }

    #[func]
    fn set_data(&mut self, data: PackedByteArray) {
        if data != self.data && self.take(data).or_log_in(&self.base().get_path()).is_some() {
            self.base_mut().emit_changed();
        }
    }
}

impl EnfiladeTables {
    pub(crate) fn open(path: &GString) -> Result<Gd<Self>> {
        let mut resource = Self::new_gd();
        resource.bind_mut().take(read(path)?)?;
        Ok(resource)
    }

    pub(crate) fn loaded(&self) -> Result<&Tables> {
        Ok(self.tables.as_ref().ok_or("the tables are empty: load a baked .enf file")?)
    }

    pub(crate) fn edition(&self) -> u64 {
        self.edition
    }

    /// Unlike a copy, or tables that are built into a scene.
    pub(crate) fn has_file(&self) -> bool {
        self.base().get_path().get_extension().to_lower() == crate::loader::EXTENSION
    }

    fn take(&mut self, bytes: PackedByteArray) -> Result {
        self.tables = Some(Tables::load(bytes.as_slice())?);
        (self.data, self.edition) = (bytes, self.edition + 1);
        Ok(())
    }

    fn read<T: Default>(&self, read: impl FnOnce(&Tables) -> Result<T>) -> T {
        self.loaded().and_then(read).or_log_in(&self.base().get_path()).unwrap_or_default()
    }
}

fn read(path: &GString) -> Result<PackedByteArray> {
    if !FileAccess::file_exists(path) {
        return Err("there is no such file: run `enfilade bake`".into());
    }
    let file = FileAccess::open(path, godot::classes::file_access::ModeFlags::READ);
    let mut file = file.ok_or("the file cannot be opened")?;
    let length = file.get_length().try_into()?;
    Ok(file.get_buffer(length))
}
