//! What is known of a cell besides its content and its look.

/// A set of the marks below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub(crate) u16);

impl Marks {
    pub const NONE: Self = Self(0);
    /// It only repeats the first cell of the merged area that it is in.
    pub(crate) const COVERED: Self = Self(1);
    pub const STRUCK: Self = Self(1 << 1);
    /// Some of its text is struck through, and some is not.
    pub const PART_STRUCK: Self = Self(1 << 2);
    /// Some of its text is above or below the line, as a power or a footnote is.
    pub const PART_RAISED: Self = Self(1 << 3);
    /// Conditional formatting may show it with another size or unit.
    pub const REFORMATTED: Self = Self(1 << 4);
    /// A formula's saved result, which is wrong or may be out of date.
    pub const STALE: Self = Self(1 << 5);
    /// The 0 of a formula that only points at a blank cell.
    pub const BLANK_LINK: Self = Self(1 << 6);
    /// A formula that sums up cells above it or to its left.
    pub const SUMMARY: Self = Self(1 << 7);
    /// Some of its bytes are not in the file's encoding.
    pub const UNDECODED: Self = Self(1 << 8);
    /// A dash between spaces in a CSV file, which is how the accounting format writes 0.
    pub const PADDED_DASH: Self = Self(1 << 9);
    /// A time that is shown whole and down to its seconds, as `mm:ss` shows 90 s. A spreadsheet takes
    /// a typed `1:30` for an hour and a half, so no other time is surely what was meant.
    pub(crate) const DURATION: Self = Self(1 << 10);

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn only(self, these: Self) -> Self {
        Self(self.0 & these.0)
    }

    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}
