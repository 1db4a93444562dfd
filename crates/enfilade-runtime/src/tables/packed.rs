//! Whole numbers in as few bits as their range needs. They stay packed in memory.

use alloc::vec::Vec;

use crate::LoadError;
use crate::envelope::{Reader, ensure};

/// The most bits that one read of 8 bytes holds, wherever in a byte they start. Wider words take 64.
const MOST_UNALIGNED: u8 = 56;
/// Lets the last word be read as the others are.
const PADDING: [u8; 8] = [0; 8];

/// A run of whole numbers, each stored as its distance from the least.
#[derive(Debug)]
pub struct Packed {
    len: usize,
    least: i64,
    bits: u8,
    mask: u64,
    bytes: Vec<u8>,
}

impl Packed {
    /// Packs one word for each row. If all are the same, they take no bits.
    pub fn of_rows(words: &[i64]) -> Self {
        Self::of(words, 0)
    }

    /// Packs words whose count the file states. Each takes at least a bit, so that a small file
    /// cannot claim billions.
    pub fn of_items(words: &[i64]) -> Self {
        Self::of(words, 1)
    }

    fn of(words: &[i64], fewest_bits: u8) -> Self {
        let least = words.iter().copied().min().unwrap_or(0);
        let span = words.iter().map(|word| word.abs_diff(least)).max().unwrap_or(0);
        let bits = match (u64::BITS - span.leading_zeros()) as u8 {
            bits @ ..=MOST_UNALIGNED => bits.max(fewest_bits),
            _ => 64,
        };
        let mut bytes = Vec::new();
        let (mut waiting, mut filled) = (0u128, 0);
        for word in words {
            waiting |= u128::from(word.abs_diff(least)) << filled;
            filled += bits;
            if filled >= 64 {
                bytes.extend((waiting as u64).to_le_bytes());
                (waiting, filled) = (waiting >> 64, filled - 64);
            }
        }
        bytes.extend(&waiting.to_le_bytes()[..filled.div_ceil(8).into()]);
        Self::new(words.len(), least, bits, &bytes)
    }

    fn new(len: usize, least: i64, bits: u8, bytes: &[u8]) -> Self {
        let mask = ((1u128 << bits) - 1) as u64;
        Self { len, least, bits, mask, bytes: [bytes, &PADDING].concat() }
    }

    /// The bits that each word takes.
    pub fn bits(&self) -> u8 {
        self.bits
    }

    /// Appends it to the body of a file.
    pub fn put(&self, body: &mut Vec<u8>) {
        body.push(self.bits);
        body.extend(self.least.to_le_bytes());
        body.extend(&self.bytes[..self.bytes.len() - PADDING.len()]);
    }

    pub(super) fn parse(file: &mut Reader<'_>, count: Count) -> Result<Self, LoadError> {
        let (len, fewest_bits) = match count {
            Count::Rows(len) => (len, 0),
            Count::Items(len) => (len, 1),
        };
        let (bits, least) = (file.u8()?, i64::from_le_bytes(file.array()?));
        let is_possible = (fewest_bits..=MOST_UNALIGNED).contains(&bits) || bits == 64;
        ensure(is_possible, "a column has an impossible width")?;
        let size = (len as u64 * u64::from(bits)).div_ceil(8);
        Ok(Self::new(len, least, bits, file.bytes(size.try_into().unwrap_or(usize::MAX))?))
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> i64 {
        let bit = at as u64 * u64::from(self.bits);
        let bytes = self.bytes[(bit / 8) as usize..].first_chunk().unwrap_or(&PADDING);
        self.least.wrapping_add_unsigned(u64::from_le_bytes(*bytes) >> (bit % 8) & self.mask)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = i64> {
        (0..self.len).map(|at| self.get(at))
    }

    /// Whether something holds of every word. It asks once if they take no bits, so that loading
    /// takes no longer than the file is long.
    pub(super) fn all(&self, holds: impl FnMut(i64) -> bool) -> bool {
        self.iter().take(if self.bits == 0 { 1 } else { self.len }).all(holds)
    }

    /// Whether every word is an index into something of this length.
    pub(super) fn all_below(&self, length: usize) -> bool {
        self.all(|word| (0..length as i64).contains(&word))
    }
}

/// How many words to read, and whether they were packed as rows or as items.
#[derive(Clone, Copy)]
pub(super) enum Count {
    Rows(usize),
    Items(usize),
}

#[test]
fn words_of_every_width_read_back() {
    for bits in 0..=64 {
        let span = ((1u128 << bits) - 1) as u64;
        let least = if bits == 64 { i64::MIN } else { -7 };
        let words = (0..19).map(|at| [span, 0, span / 3][at % 3]);
        let words = Vec::from_iter(words.map(|word| least.wrapping_add_unsigned(word)));
        let mut body = Vec::new();
        Packed::of_rows(&words).put(&mut body);
        assert_eq!(body.len(), 9 + (19 * if bits > 56 { 64usize } else { bits }).div_ceil(8));
        let read = Packed::parse(&mut Reader(&body), Count::Rows(19)).unwrap();
        assert_eq!(Vec::from_iter(read.iter()), words);
        assert_eq!(Packed::parse(&mut Reader(&body), Count::Items(19)).is_ok(), bits > 0);
    }
}
