//! Turns one list of declarations into a typed row, its fields and its loader.

macro_rules! rows {
    ($($(#[$doc:meta])* $row:ident in $table:ident {
        $($(#[doc = $help:literal])* $field:ident: $type:ty = $declaration:expr,)*
    })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $row {
                $($(#[doc = $help])* pub $field: $type,)*
            }

            impl super::Row for $row {
                const KIND: super::TableKind = super::TableKind::$table;
                const FIELDS: &'static [Field<'static>] =
                    &[$($declaration.named(stringify!($field), concat!($($help),*)),)*];
            }

            const _: () = {
                use super::cell::Cell;
                use super::column::Column;

                #[allow(non_camel_case_types)]
                enum Position { $($field,)* }

                impl super::row::Stored for $row {
                    fn read(columns: &[Column], rows: usize) -> alloc::vec::Vec<Self> {
                        $(let $field = <$type>::reader(&columns[Position::$field as usize]);)*
                        (0..rows).map(|row| Self { $($field: $field(row),)* }).collect()
                    }

                    fn word(&self, field: usize) -> u32 {
                        [$(self.$field.word(),)*][field]
                    }

                    fn value<'a>(
                        &'a self,
                        field: usize,
                        names: &'a [super::names::Names],
                    ) -> Option<super::Value<'a>> {
                        $(if field == Position::$field as usize {
                            return Some(self.$field.value(names));
                        })*
                        None
                    }
                }
            };
        )*

        impl super::TableKind {
            /// The table's built-in fields.
            pub const fn fields(self) -> &'static [Field<'static>] {
                match self { $(Self::$table => <$row as super::Row>::FIELDS,)* Self::Own => &[] }
            }
        }
    };
}

pub(super) use rows;
