//! A built-in field, named so that a slip in its name does not compile.

use enfilade_runtime::tables::Field;

use super::built_in::BuiltIn;

/// The built-in field of a table: `field!(Archetypes.accuracy)`.
#[macro_export]
macro_rules! field {
    ($table:ident . $name:ident) => {{
        use $crate::schema::{BuiltIn, BuiltInField};
        const FIELD: BuiltInField = BuiltInField::named(BuiltIn::$table, stringify!($name));
        FIELD
    }};
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInField {
    pub table: BuiltIn,
    /// Among its table's fields, where the built-in ones come first.
    pub position: usize,
}

impl BuiltInField {
    /// Panics if there is none, which in a constant is an error of the compiler's.
    pub const fn named(table: BuiltIn, name: &str) -> Self {
        let mut position = 0;
        while position < table.fields().len() {
            if table.fields()[position].name.eq_ignore_ascii_case(name) {
                return Self { table, position };
            }
            position += 1;
        }
        panic!("that table has no built-in field of that name")
    }

    pub const fn name(self) -> &'static str {
        self.table.fields()[self.position].name
    }

    /// Whether a field is this one, and not the team's own or another table's of the same name.
    pub fn is(self, field: &Field<'_>) -> bool {
        let own = &self.table.fields()[self.position];
        !field.custom && own.name == field.name && own.kind == field.kind
    }
}
