//! How state is written to a save, and read from one that any release wrote.
//!
//! A save starts with its [`Layout`], which names the fields of each struct and the variants of each
//! enum. The values follow in that order, and are matched to today's fields by name.
//!
//! **To save one more number**, add a field with a default to a struct in [`saved_struct!`]:
//! `pub heat: f32 = 0.0,`. A save that lacks the field gives it that default. Once a field is
//! released, its name, its type and the name of its struct are in players' files, and must stay.

mod layout;
mod values;

use alloc::vec::Vec;

pub(crate) use layout::{Layout, TypeShape};
pub(crate) use values::saved_as;

use crate::LoadError;
use crate::envelope::Reader;

pub(crate) const IMPOSSIBLE: LoadError = LoadError::Damaged("it holds an impossible value");

/// Something that a save can hold. It takes at least a byte, so that a list cannot be longer than
/// its file.
pub(crate) trait Saved {
    /// A value to read into.
    fn blank() -> Self
    where
        Self: Sized;

    /// Adds the structs and enums that it is made of.
    fn describe(_shapes: &mut Vec<TypeShape>)
    where
        Self: Sized,
    {
    }

    fn write(&self, out: &mut Vec<u8>);

    fn read(&mut self, from: &mut Reader<'_>, layout: &Layout<'_>) -> Result<(), LoadError>;

    /// One of its fields, if it is a struct.
    fn field(&mut self, _name: &str) -> Option<&mut dyn Saved> {
        None
    }
}

/// Today's layout of a `T`, and then the value.
pub(crate) fn write_described<T: Saved>(value: &T) -> Vec<u8> {
    let (mut shapes, mut out) = (Vec::new(), Vec::new());
    T::describe(&mut shapes);
    layout::text_of(&shapes).write(&mut out);
    value.write(&mut out);
    out
}

/// The inverse of [`write_described`], in this release or an earlier one.
pub(crate) fn read_described<T: Saved>(from: &mut Reader<'_>) -> Result<T, LoadError> {
    let (layout, mut shapes) = (Layout::parse(from.text()?), Vec::new());
    T::describe(&mut shapes);
    layout.check(&shapes)?;
    read(from, &layout)
}

pub(crate) fn read<T: Saved>(from: &mut Reader<'_>, layout: &Layout<'_>) -> Result<T, LoadError> {
    let mut value = T::blank();
    value.read(from, layout)?;
    Ok(value)
}

/// Reads the fields that the layout lists for a struct, and leaves the others as they are.
pub(crate) fn read_fields(
    value: &mut dyn Saved,
    type_name: &str,
    from: &mut Reader<'_>,
    layout: &Layout<'_>,
) -> Result<(), LoadError> {
    for path in layout.members_of(type_name)? {
        match value.field(path) {
            Some(field) => field.read(from, layout)?,
            None => nested_field(value, path).ok_or(IMPOSSIBLE)?.read(from, layout)?,
        }
    }
    Ok(())
}

/// A field of a field, such as `state.gun`. Only the layouts of old versions have these.
fn nested_field<'a>(value: &'a mut dyn Saved, path: &str) -> Option<&'a mut dyn Saved> {
    path.split('.').try_fold(value, |outer, name| outer.field(name))
}

/// Declares a struct that is saved, and its `Default`.
///
/// A field starts as its `= default`, or else as zero, empty or the first variant. Only a field with
/// a default may be missing from a save. Those in an `unsaved` block are worked out again after a
/// restore.
macro_rules! saved_struct {
    ($(
        $(#[$meta:meta])* $vis:vis struct $name:ident {
            $($(#[$doc:meta])* $field_vis:vis $field:ident: $type:ty $(= $default:expr)?,)*
        } $(+ unsaved {
            $($(#[$unsaved_doc:meta])*
            $unsaved_vis:vis $unsaved:ident: $unsaved_type:ty = $unsaved_default:expr,)*
        })?
    )*) => {$(
        $(#[$meta])*
        $vis struct $name {
            $($(#[$doc])* $field_vis $field: $type,)*
            $($($(#[$unsaved_doc])* $unsaved_vis $unsaved: $unsaved_type,)*)?
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self {
                    $($field: $crate::save::saved_struct!(@default $($default)?),)*
                    $($($unsaved: $unsaved_default,)*)?
                }
            }
        }

        impl $crate::save::Saved for $name {
            fn blank() -> Self {
                Self::default()
            }

            fn describe(shapes: &mut alloc::vec::Vec<$crate::save::TypeShape>) {
                let shape = $crate::save::TypeShape {
                    name: stringify!($name),
                    members: &[$(stringify!($field)),*],
                    is_required: const { &[$(stringify!($($default)?).is_empty()),*] },
                };
                shape.add_to(shapes);
                $(<$type as $crate::save::Saved>::describe(shapes);)*
            }

            fn write(&self, out: &mut alloc::vec::Vec<u8>) {
                $($crate::save::Saved::write(&self.$field, out);)*
            }

            fn read(
                &mut self,
                from: &mut $crate::envelope::Reader<'_>,
                layout: &$crate::save::Layout<'_>,
            ) -> Result<(), $crate::LoadError> {
                $crate::save::read_fields(self, stringify!($name), from, layout)
            }

            fn field(&mut self, name: &str) -> Option<&mut dyn $crate::save::Saved> {
                match name {
                    $(stringify!($field) => Some(&mut self.$field),)*
                    _ => None,
                }
            }
        }
    )*};
    (@default $default:expr) => { $default };
    (@default) => { $crate::save::Saved::blank() };
}

pub(crate) use saved_struct;

#[cfg(test)]
mod tests;
