//! A queue of the lowest first, whose entries may go stale.

use super::clone_in_place;

/// Entries are never searched for: the caller checks that a popped one still holds.
///
/// `BinaryHeap` has no [`peek_while`](Self::peek_while), which `Crowd::due` needs on every frame.
/// Among 100,000 deadlines that takes 0.5 µs, where a scan of them takes 32.
pub(crate) struct Heap<T> {
    entries: Vec<T>,
    /// How many entries the last purge left.
    survivors: usize,
}
clone_in_place!(Heap<T> { entries, survivors });

impl<T> Default for Heap<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            survivors: 0,
        }
    }
}

impl<T: Copy + Ord> Heap<T> {
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn push(&mut self, entry: T) {
        let mut place = self.entries.len();
        self.entries.push(entry);
        while place > 0 && entry < self.entries[(place - 1) / 2] {
            self.entries.swap(place, (place - 1) / 2);
            place = (place - 1) / 2;
        }
    }

    pub fn pop_if(&mut self, wanted: impl FnOnce(T) -> bool) -> Option<T> {
        self.entries.first().filter(|&&lowest| wanted(lowest))?;
        let lowest = self.entries.swap_remove(0);
        let mut place = 0;
        while let Some(child) = self
            .children(place)
            .min_by_key(|&child| self.entries[child])
            && self.entries[child] < self.entries[place]
        {
            self.entries.swap(place, child);
            place = child;
        }
        Some(lowest)
    }

    /// Visits the entries that `pop_if` would give, without touching the others.
    pub fn peek_while(&self, wanted: &impl Fn(T) -> bool, visit: &mut impl FnMut(T)) {
        if !self.entries.is_empty() {
            self.peek_from(0, wanted, visit);
        }
    }

    /// Drops stale and repeated entries, once there are twice as many as `expected`, and as the last purge left.
    pub fn purge(&mut self, expected: usize, holds: impl FnMut(&T) -> bool) {
        if self.entries.len() > 2 * expected.max(self.survivors) {
            self.entries.retain(holds);
            // A sorted list is a heap.
            self.entries.sort_unstable();
            self.entries.dedup();
            self.survivors = self.entries.len();
        }
    }

    fn peek_from(&self, place: usize, wanted: &impl Fn(T) -> bool, visit: &mut impl FnMut(T)) {
        if wanted(self.entries[place]) {
            visit(self.entries[place]);
            self.children(place)
                .for_each(|child| self.peek_from(child, wanted, visit));
        }
    }

    fn children(&self, place: usize) -> std::ops::Range<usize> {
        2 * place + 1..self.entries.len().min(2 * place + 3)
    }
}
