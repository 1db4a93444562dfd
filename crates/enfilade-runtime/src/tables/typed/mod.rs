//! What the code from `enfilade export --to rust` is built on. A game uses the generated types, and of
//! this only [`Rows`] and [`BindError`].
//!
//! Binding checks each field once, and copies its values into plain structs. [`View::cells`] does the
//! checking for the generated code of every language.

mod cells;
mod decode;
mod macros;

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

pub use cells::{BLANK, Cells, Declared};
pub use decode::{Content, FieldType, Part};

use super::{Row, Table, TableKind, Tables, View};

/// Why some tables do not suit the code that was generated for them. It names the table or the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BindError(String);

impl fmt::Display for BindError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: bake the tables and export the code from one workbook", self.0)
    }
}

impl core::error::Error for BindError {}

/// Which table is meant, in any tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableName<'a> {
    /// One of Enfilade's.
    BuiltIn(TableKind),
    /// One of the team's own, in any [spelling](crate::name).
    Own(&'a str),
}

impl TableName<'_> {
    /// That table.
    pub fn find(self, tables: &Tables) -> Result<View<'_>, BindError> {
        match self {
            Self::BuiltIn(kind) => Ok(tables.view(kind)),
            Self::Own(title) => (tables.find_view(title))
                .filter(|view| view.id().kind() == TableKind::Own)
                .ok_or_else(|| BindError(format!("there is no table {title:?}"))),
        }
    }
}

/// A type that stands for a table in a row's [handle](super::Id).
pub trait RowOf {
    /// That table.
    const TABLE: TableName<'static>;
}

impl<R: Row> RowOf for R {
    const TABLE: TableName<'static> = TableName::BuiltIn(R::KIND);
}

/// A generated row.
pub trait TypedRow: Sized {
    /// What its handles are of. For a built-in table that is the runtime's row, so that a director
    /// takes the same handles.
    type Handle: RowOf;

    /// Reads every row.
    fn read(columns: Columns<'_>) -> Read<Self>;
}

/// Every row of a table, or why it cannot be read.
pub type Read<T> = Result<Vec<T>, BindError>;

/// A text, which the rows that have it share.
pub type Text = Arc<str>;

/// A table of generated rows.
pub type Rows<T> = Table<T, <T as TypedRow>::Handle>;

/// A table as generated code holds it: its [`Rows`] or, if it lists constants, its one row.
pub trait Bind: Sized {
    /// Checks it and reads it.
    fn bind(tables: &Tables) -> Result<Self, BindError>;
}

impl<T: TypedRow<Handle = H>, H: RowOf> Bind for Table<T, H> {
    fn bind(tables: &Tables) -> Result<Self, BindError> {
        let view = H::TABLE.find(tables)?;
        let rows = T::read(Columns { tables, view })?;
        Ok(Self::new(view.title(), view.row_names().clone(), rows, Vec::new()))
    }
}

impl<T: TypedRow> Bind for T {
    fn bind(tables: &Tables) -> Result<Self, BindError> {
        let view = T::Handle::TABLE.find(tables)?;
        view.require_one_row()?;
        Ok(T::read(Columns { tables, view })?.swap_remove(0))
    }
}

/// One table, for [`TypedRow::read`].
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    /// All the tables.
    pub tables: &'a Tables,
    /// The one that is read.
    pub view: View<'a>,
}

impl Columns<'_> {
    /// Checks one of the team's own fields, and gives what reads its value in a row.
    pub fn reader<T: FieldType>(
        self,
        field: &str,
    ) -> Result<impl Fn(usize) -> T + use<T>, BindError> {
        let referred = T::Content::TABLE.map(|table| table.find(self.tables)).transpose()?;
        let cells = self.view.cells(&Declared {
            field,
            type_name: &T::Content::type_name(),
            refers_to: referred.map(View::id),
            choices: T::Content::CHOICES,
            is_optional: T::IS_OPTIONAL,
            is_built_in: false,
        })?;
        let mut words = cells.words.as_slice();
        let values = (0..cells.value_count).map(|_| T::Content::read(&mut words, &cells.texts));
        let (values, of_row) = (Vec::from_iter(values), cells.of_row);
        Ok(move |row: usize| T::of(&values, of_row[row]))
    }
}
