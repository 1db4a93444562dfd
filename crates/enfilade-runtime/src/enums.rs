//! Enums whose variants are declared once, each with its name.

/// An enum that [`named_enum!`] declared.
pub(crate) trait NamedEnum: Copy + PartialEq + 'static {
    const TYPE_NAME: &str;
    /// In the order of their declaration.
    const VARIANTS: &[Self];
    /// The name of each of [`Self::VARIANTS`].
    const NAMES: &[&str];
}

/// Declares an enum and its `name()`. Scripts and saves hold these names, so they never change. A
/// variant that holds a value gives an example of it, and its enum cannot be saved.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $enum:ident {
        $($(#[$variant_meta:meta])* $variant:ident $(($held:ty = $example:expr))? = $name:literal,)*
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $(#[$meta])*
        $vis enum $enum { $($(#[$variant_meta])* $variant $(($held))?,)* }

        impl $enum {
            /// Its name in logs and scripts: the variant's, in snake case.
            #[allow(dead_code, reason = "a private enum may use its names only in saves")]
            $vis const fn name(self) -> &'static str {
                match self { $(Self::$variant { .. } => $name,)* }
            }
        }

        impl $crate::enums::NamedEnum for $enum {
            const TYPE_NAME: &str = stringify!($enum);
            const VARIANTS: &[Self] = &[$(Self::$variant $(($example))?),*];
            const NAMES: &[&str] = &[$($name),*];
        }
    };
}

pub(crate) use named_enum;
