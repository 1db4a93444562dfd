//! How long work says how far it has come.

/// It is called with what is being done, how many steps are done, and how many there are.
pub type Progress<'a> = &'a dyn Fn(&str, usize, usize);
