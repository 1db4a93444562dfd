//! Gives out handles, and stores things by their slots.

use alloc::vec::Vec;

use crate::Error;
use crate::handle::Handle;

/// The last serial number given out. A serial is both a handle's generation and its place in
/// spawn order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Serials(pub u32);

/// The handle that occupies each slot. The slot that was vacated last is filled first.
#[derive(Clone, Debug)]
pub(crate) struct Slots<H> {
    handles: Vec<Option<H>>,
    vacant: Vec<u32>,
}

impl<H> Default for Slots<H> {
    fn default() -> Self {
        Self { handles: Vec::new(), vacant: Vec::new() }
    }
}

impl<H: Handle> Slots<H> {
    /// `None` unless each handle is in its own slot, and `vacant` has each of the others once.
    pub(crate) fn from_parts(handles: Vec<Option<H>>, mut vacant: Vec<u32>) -> Option<Self> {
        let mut sorted = vacant.clone();
        sorted.sort_unstable();
        let empty = (0..handles.len() as u32).filter(|&slot| handles[slot as usize].is_none());
        let is_in_place = |slot: usize| handles[slot].is_none_or(|id| id.slot() == slot);
        let is_sound = empty.eq(sorted) && (0..handles.len()).all(is_in_place);
        vacant.reserve(handles.len());
        is_sound.then_some(Self { handles, vacant })
    }

    /// A new handle. Its slot is either a vacant one or one past the last.
    #[inline]
    pub(crate) fn issue(&mut self, serials: &mut Serials) -> Result<H, Error> {
        let serial = serials.0.checked_add(1).ok_or(Error::Exhausted)?;
        let slot = self.vacant.last().map_or(self.handles.len(), |&slot| slot as usize);
        let id = H::new(serial, slot).ok_or(Error::Exhausted)?;
        serials.0 = serial;
        self.vacant.pop();
        put(&mut self.handles, slot, Some(id));
        make_room(&mut self.vacant, self.handles.len());
        Ok(id)
    }

    pub(crate) fn free(&mut self, id: H) {
        self.handles[id.slot()] = None;
        self.vacant.push(id.slot() as u32);
    }

    #[inline]
    pub(crate) fn has(&self, id: H) -> bool {
        self.handles.get(id.slot()) == Some(&Some(id))
    }

    /// The handle of each slot.
    #[inline]
    pub(crate) fn handles(&self) -> &[Option<H>] {
        &self.handles
    }

    pub(crate) fn vacant(&self) -> &[u32] {
        &self.vacant
    }
}

/// Lets a list hold this many items without allocating. It grows by an eighth: doubling would
/// leave a large crowd with as much spare memory as it uses.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, count: usize) {
    if list.capacity() < count {
        list.reserve_exact(count + (count / 8).max(16) - list.len());
    }
}

/// Stores the item of a slot, which may be one past the last.
#[inline]
pub(crate) fn put<T>(list: &mut Vec<T>, slot: usize, item: T) {
    if slot < list.len() {
        list[slot] = item;
    } else {
        make_room(list, slot + 1);
        list.push(item);
    }
}

/// Replaces the list of a slot, which may be one past the last, and keeps its allocation.
pub(crate) fn put_list<T>(
    lists: &mut Vec<Vec<T>>,
    slot: usize,
    items: impl ExactSizeIterator<Item = T>,
) {
    if slot == lists.len() {
        put(lists, slot, Vec::with_capacity(items.len()));
    }
    lists[slot].clear();
    lists[slot].extend(items);
}

/// A set of slots, a bit for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct SlotSet(Vec<u64>);

impl SlotSet {
    /// Lets it hold every slot below this.
    pub(crate) fn cover(&mut self, slots: usize) {
        self.0.resize(slots.div_ceil(64), 0);
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: usize) {
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    pub(crate) fn contains(&self, slot: usize) -> bool {
        self.0[slot / 64] >> (slot % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &word)| bits(word).map(move |bit| 64 * at + bit))
    }

    #[inline]
    pub(crate) fn retain(&mut self, mut keeps: impl FnMut(usize) -> bool) {
        for (at, word) in self.0.iter_mut().enumerate() {
            for bit in bits(*word) {
                *word &= !(u64::from(!keeps(64 * at + bit)) << bit);
            }
        }
    }
}

#[inline]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
