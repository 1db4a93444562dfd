//! A comparison of a number with a bound.

/// `[<1]` in a format, or a rule of conditional formatting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) struct Condition {
    /// Whether it holds below, at and above the bound.
    sides: [bool; 3],
    bound: f64,
}

impl Condition {
    /// `<=`, and the number after it.
    pub(in crate::read) fn new(operator: &str, bound: &str) -> Option<Self> {
        let sides = ['<', '=', '>'].map(|side| operator.contains(side));
        Some(Self { sides, bound: bound.trim().parse().ok()? })
    }

    pub(in crate::read) fn holds(self, number: f64) -> bool {
        self.sides[usize::from(number >= self.bound) + usize::from(number > self.bound)]
    }
}
