//! Enums whose variants are declared once, each with its name.

/// An enum that [`named_enum!`] declared.
pub(crate) trait NamedEnum: Copy + 'static {
    const TYPE_NAME: &str;
    /// In the order of their declaration.
    const VARIANTS: &[Self];
    /// The name of each of [`Self::VARIANTS`].
    const NAMES: &[&str];

    /// Its place in [`Self::VARIANTS`].
    fn index(self) -> usize;
}

/// Declares an enum without fields, and its `name()`. Scripts and saves hold these names, so they
/// never change.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $enum:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)*
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $(#[$meta])*
        $vis enum $enum { $($(#[$variant_meta])* $variant,)* }

        impl $enum {
            /// Its name in logs and scripts: the variant's, in snake case.
            $vis const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        impl $crate::enums::NamedEnum for $enum {
            const TYPE_NAME: &str = stringify!($enum);
            const VARIANTS: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$(Self::$variant.name()),*];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}

pub(crate) use named_enum;
