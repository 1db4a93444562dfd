//! One cell becomes one value, or says why it cannot.

mod collection;
mod curve;
mod date;
mod directory;
mod exact;
mod items;
mod list;
mod measure;
mod names;
mod pairs;
mod placed;
mod plausible;
mod reader;
mod reference;
mod shown;
mod value;

pub use date::read_date;
pub use directory::Directory;
pub use list::{unbracketed, unquoted};
pub use names::checked_name;
pub use plausible::could_be_value;
pub use reader::{CellReader, is_no_parent};
pub use shown::doubt_label;
pub use value::{Entry, Value};
