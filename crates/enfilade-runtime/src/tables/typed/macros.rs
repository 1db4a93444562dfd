//! The declarations that generated code is made of. Each gives a plain type, and the code that reads it.

/// Declares the struct that holds a game's typed tables, with its `bind`.
#[macro_export]
macro_rules! typed_tables {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$help:meta])* pub $table:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Debug)]
        #[allow(dead_code, reason = "a game need not read every table")]
        pub struct $name {
            $($(#[$help])* pub $table: $type,)*
        }

        impl $name {
            /// Checks that some tables have each field that the code has, and reads them. Bind again
            /// after a hot reload.
            ///
            /// # Errors
            ///
            /// If a table or a field is gone, or has another type.
            pub fn bind(tables: &$crate::Tables) -> Result<Self, $crate::tables::typed::BindError> {
                Ok(Self { $($table: $crate::tables::typed::Bind::bind(tables)?,)* })
            }
        }
    };
}

/// Declares the row of a table of the team's own, or the team's fields of a built-in row.
#[macro_export]
macro_rules! typed_row {
    ($(#[$doc:meta])* pub struct $row:ident in $title:literal {
        $($(#[$help:meta])* pub $field:ident: $type:ty = $name:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(dead_code, reason = "a game need not read every field")]
        pub struct $row {
            $($(#[$help])* pub $field: $type,)*
        }

        impl $crate::tables::typed::RowOf for $row {
            const TABLE: $crate::tables::typed::TableName<'static> =
                $crate::tables::typed::TableName::Own($title);
        }

        impl $crate::tables::typed::TypedRow for $row {
            type Handle = Self;

            fn read(columns: $crate::tables::typed::Columns<'_>) -> $crate::tables::typed::Read<Self> {
                $(let $field = columns.reader::<$type>($name)?;)*
                Ok((0..columns.view.names().len()).map(|row| Self { $($field: $field(row),)* }).collect())
            }
        }
    };
    ($(#[$doc:meta])* pub struct $row:ident: $built_in:ident in $table:ident {
        $($(#[$help:meta])* pub $field:ident: $type:ty = $name:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(dead_code, reason = "a game need not read every field")]
        pub struct $row {
            /// The built-in fields, which it also dereferences to.
            pub built_in: $crate::tables::$built_in,
            $($(#[$help])* pub $field: $type,)*
        }

        impl ::core::ops::Deref for $row {
            type Target = $crate::tables::$built_in;

            fn deref(&self) -> &Self::Target {
                &self.built_in
            }
        }

        impl $crate::tables::typed::TypedRow for $row {
            type Handle = $crate::tables::$built_in;

            fn read(columns: $crate::tables::typed::Columns<'_>) -> $crate::tables::typed::Read<Self> {
                $(let $field = columns.reader::<$type>($name)?;)*
                let rows = columns.tables.$table().iter();
                Ok(rows.map(|(_id, row)| Self { built_in: row.clone(), $($field: $field(_id.index()),)* }).collect())
            }
        }
    };
}

/// Declares the enum of a field's choices.
#[macro_export]
macro_rules! typed_choice {
    ($(#[$doc:meta])* pub enum $choice:ident { $($variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs, clippy::enum_variant_names, reason = "the designer names them")]
        pub enum $choice {
            $($variant,)*
        }

        #[allow(dead_code, reason = "a game need not show every choice")]
        impl $choice {
            /// The choice as the workbook spells it.
            #[must_use]
            pub const fn name(self) -> &'static str {
                <Self as $crate::tables::typed::Part>::CHOICES[self as usize]
            }
        }

        impl $crate::tables::typed::Part for $choice {
            const NAME: &'static str = "choice";
            const CHOICES: &'static [&'static str] = &[$($name,)*];

            fn of_word(word: i64, _: &[$crate::tables::typed::Text]) -> Self {
                const ALL: &[$choice] = &[$($choice::$variant,)*];
                ALL[word as usize]
            }
        }
    };
}
