//! How large an input may be.

/// The most bytes that an input file may have.
pub const FILE_BYTES: u64 = 256 << 20;

/// The most bytes that a zipped workbook may unpack to.
pub const INFLATED_BYTES: u64 = 1 << 30;

/// The most rows that a table may have.
pub const ROWS: usize = 250_000;

/// Reading a sheet stops at this many lines: a full table, with room for titles and notes.
pub const LINES: usize = 300_000;

/// The most filled cells in all the sheets of a project that are read: a full table of 80 columns.
pub const CELLS: usize = 80 * ROWS;

/// Reading a sheet stops at this much text. One shared string can fill any number of cells.
pub const TEXT_BYTES: u64 = 512 << 20;

/// The most bytes in one row of a CSV file. Even its empty cells take memory while it is parsed.
pub const CSV_ROW_BYTES: u64 = 16 << 20;

/// The tables that a project can declare.
pub const OWN_TABLES: usize = 256;

/// The fields that it can declare for one table.
pub const OWN_FIELDS: usize = 1024;
