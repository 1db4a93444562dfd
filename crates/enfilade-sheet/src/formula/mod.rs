//! A workbook's formulas: what they say, which cells they use, and what they come to.
//!
//! ```text
//! text ─► syntax ─► compile ─┬─► graph: what feeds a cell, and what follows from it
//!                            └─► translate ─► engine: the value, or the obstacle to calculating it
//! ```
//!
//! A formula's references are kept relative to its cell, so one that is filled down a column is
//! compiled once.

mod calculation;
mod call;
mod compile;
mod engine;
mod evaluate;
mod functions;
mod graph;
mod lexer;
mod obstacle;
mod reference;
mod rounding;
mod syntax;
mod table;
mod translate;
mod workbook;

pub use calculation::{Calculation, Formulas, Results};
pub use functions::vouched_functions;
pub use obstacle::Obstacle;
pub use reference::Reference;
pub use syntax::Formula;
pub(crate) use syntax::Grammar;
pub(crate) use table::ExcelTable;
pub use workbook::{CellId, DefinedName, Workbook};
pub(crate) use workbook::{FormulaCell, Page, Rules, Saved, Shape};
