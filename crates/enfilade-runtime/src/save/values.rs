//! The bytes of plain values: little-endian, with a count before a list and a flag before an option.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec3;

use super::{IMPOSSIBLE, Layout, Saved, TypeShape, read};
use crate::LoadError;
use crate::enums::NamedEnum;
use crate::envelope::Reader;
use crate::handle::{EnemyId, Handle, TargetId};
use crate::time::LastTime;

macro_rules! numbers {
    ($($type:ty),*) => {$(impl Saved for $type {
        fn blank() -> Self {
            Self::default()
        }

        fn write(&self, out: &mut Vec<u8>) {
            out.extend(self.to_le_bytes());
        }

        fn read(&mut self, from: &mut Reader<'_>, _: &Layout<'_>) -> Result<(), LoadError> {
            from.array().map(|bytes| *self = Self::from_le_bytes(bytes))
        }
    })*};
}

numbers!(u8, u16, u32, u64, f32);

/// Saves a type as a plainer one. The conversion back gives `None` for an impossible value.
macro_rules! saved_as {
    ($type:ty => $plain:ty, blank: $blank:expr, to: $to:expr, from: $from:expr $(, $more:item)?) => {
        impl $crate::save::Saved for $type {
            fn blank() -> Self {
                $blank
            }

            fn describe(shapes: &mut alloc::vec::Vec<$crate::save::TypeShape>) {
                <$plain as $crate::save::Saved>::describe(shapes);
            }

            fn write(&self, out: &mut alloc::vec::Vec<u8>) {
                let convert: fn(&Self) -> $plain = $to;
                $crate::save::Saved::write(&convert(self), out);
            }

            fn read(
                &mut self,
                from: &mut $crate::envelope::Reader<'_>,
                layout: &$crate::save::Layout<'_>,
            ) -> Result<(), $crate::LoadError> {
                let convert: fn($plain) -> Option<Self> = $from;
                *self = convert($crate::save::read(from, layout)?).ok_or($crate::save::IMPOSSIBLE)?;
                Ok(())
            }

            $($more)?
        }
    };
}

pub(crate) use saved_as;

saved_as! { bool => u8,
    blank: false,
    to: |&flag| flag.into(),
    from: |byte| (byte <= 1).then_some(byte == 1)
}
saved_as! { Vec3 => (f32, (f32, f32)),
    blank: Vec3::ZERO,
    to: |point| (point.x, (point.y, point.z)),
    from: |(x, (y, z))| Some(Vec3::new(x, y, z))
}
saved_as! { EnemyId => u64, blank: Self::NOBODY, to: |id| id.to_bits(), from: Self::from_bits }
saved_as! { TargetId => u64, blank: Self::NOBODY, to: |id| id.to_bits(), from: Self::from_bits }
saved_as! { LastTime => Option<u64>,
    blank: Self::default(),
    to: |last| last.time(),
    from: |time| Some(time.map_or(Self::default(), Self::at)),
    // Versions 1 and 2 hold some of these as the number inside.
    fn field(&mut self, name: &str) -> Option<&mut dyn Saved> {
        (name == "0").then_some(&mut self.0)
    }
}
saved_as! { String => Vec<u8>,
    blank: Self::new(),
    to: |text| text.as_bytes().to_vec(),
    from: |bytes| Self::from_utf8(bytes).ok()
}

/// A byte: its place among the variants that the layout lists.
impl<T: NamedEnum> Saved for T {
    fn blank() -> Self {
        T::VARIANTS[0]
    }

    fn describe(shapes: &mut Vec<TypeShape>) {
        TypeShape { name: T::TYPE_NAME, members: T::NAMES, is_required: &[] }.add_to(shapes);
    }

    fn write(&self, out: &mut Vec<u8>) {
        let index = T::VARIANTS.iter().position(|variant| variant == self);
        out.push(index.map_or(u8::MAX, |index| index as u8));
    }

    fn read(&mut self, from: &mut Reader<'_>, layout: &Layout<'_>) -> Result<(), LoadError> {
        let saved = layout.members_of(T::TYPE_NAME)?.get(usize::from(from.u8()?));
        let index = T::NAMES.iter().position(|name| Some(name) == saved);
        *self = T::VARIANTS[index.ok_or(IMPOSSIBLE)?];
        Ok(())
    }
}

macro_rules! lists {
    ($($list:ident),*) => {$(impl<T: Saved> Saved for $list<T> {
        fn blank() -> Self {
            Self::new()
        }

        fn describe(shapes: &mut Vec<TypeShape>) {
            T::describe(shapes);
        }

        fn write(&self, out: &mut Vec<u8>) {
            (self.len() as u32).write(out);
            self.iter().for_each(|item| item.write(out));
        }

        fn read(&mut self, from: &mut Reader<'_>, layout: &Layout<'_>) -> Result<(), LoadError> {
            from.list(|from| read::<T>(from, layout)).map(|list| *self = list)
        }
    })*};
}

lists!(Vec, VecDeque);

impl<T: Saved> Saved for Option<T> {
    fn blank() -> Self {
        None
    }

    fn describe(shapes: &mut Vec<TypeShape>) {
        T::describe(shapes);
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(&mut self, from: &mut Reader<'_>, layout: &Layout<'_>) -> Result<(), LoadError> {
        *self = if read(from, layout)? { Some(read(from, layout)?) } else { None };
        Ok(())
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn blank() -> Self {
        (A::blank(), B::blank())
    }

    fn describe(shapes: &mut Vec<TypeShape>) {
        A::describe(shapes);
        B::describe(shapes);
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(&mut self, from: &mut Reader<'_>, layout: &Layout<'_>) -> Result<(), LoadError> {
        self.0.read(from, layout)?;
        self.1.read(from, layout)
    }
}
