//! A small map for each of many owners, all in shared buffers.

use super::{Chains, Head, clone_in_place};
use crate::hash::Map;
use std::hash::Hash;

/// Finds one entry, or walks one owner's, at no cost for what other owners hold.
pub(crate) struct Lists<O, K, V> {
    entries: Chains<(K, V)>,
    heads: Map<O, Head>,
    places: Map<(O, K), u32>,
}
clone_in_place!(Lists<O, K, V> { entries, heads, places });

impl<O, K, V> Default for Lists<O, K, V> {
    fn default() -> Self {
        Self {
            entries: Chains::default(),
            heads: Map::default(),
            places: Map::default(),
        }
    }
}

impl<O: Copy + Eq + Hash, K: Copy + Eq + Hash, V: Copy> Lists<O, K, V> {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// An entry's place stays the same for as long as the entry does.
    #[inline]
    pub fn place(&self, owner: O, key: K) -> Option<u32> {
        self.places.get(&(owner, key)).copied()
    }

    #[inline]
    pub fn at(&self, place: u32) -> &(K, V) {
        &self.entries[place]
    }

    #[inline]
    pub fn at_mut(&mut self, place: u32) -> &mut V {
        &mut self.entries[place].1
    }

    #[inline]
    pub fn get(&self, owner: O, key: K) -> Option<V> {
        self.place(owner, key).map(|place| self.entries[place].1)
    }

    #[inline]
    pub fn get_mut(&mut self, owner: O, key: K) -> Option<&mut V> {
        let place = self.place(owner, key)?;
        Some(&mut self.entries[place].1)
    }

    /// Adds or replaces an entry, and gives its place.
    pub fn insert(&mut self, owner: O, key: K, value: V) -> u32 {
        let place = *self.places.entry((owner, key)).or_insert_with(|| {
            let head = self.heads.entry(owner).or_insert(Head::EMPTY);
            self.entries.push(head, (key, value))
        });
        self.entries[place].1 = value;
        place
    }

    #[inline]
    pub fn remove(&mut self, owner: O, key: K) -> Option<V> {
        if self.places.is_empty() {
            return None;
        }
        let place = self.places.remove(&(owner, key))?;
        let head = self.heads.get_mut(&owner)?;
        let (_, value) = self.entries.remove(head, place);
        if *head == Head::EMPTY {
            self.heads.remove(&owner);
        }
        Some(value)
    }

    /// Removes any one of an owner's entries.
    #[inline]
    pub fn pop(&mut self, owner: O) -> Option<(K, V)> {
        let (key, _) = self.of(owner).next()?;
        Some((key, self.remove(owner, key)?))
    }

    pub fn clear(&mut self, owner: O) {
        while self.pop(owner).is_some() {}
    }

    /// The places of an owner's entries, in no order that a result may depend on.
    #[inline]
    pub fn places(&self, owner: O) -> impl Iterator<Item = u32> {
        self.entries
            .places(self.heads.get(&owner).copied().unwrap_or(Head::EMPTY))
    }

    #[inline]
    pub fn of(&self, owner: O) -> impl Iterator<Item = (K, V)> {
        self.places(owner).map(|place| self.entries[place])
    }

    /// Every entry's owner and place, in no order that a result may depend on.
    pub fn all(&self) -> impl Iterator<Item = (O, u32)> {
        self.places
            .iter()
            .map(|(&(owner, _), &place)| (owner, place))
    }

    pub fn edit_each(&mut self, owner: O, mut change: impl FnMut(K, &mut V)) {
        let mut next = self.places(owner).next();
        while let Some(place) = next {
            next = self.entries.after(place);
            let (key, value) = &mut self.entries[place];
            change(*key, value);
        }
    }

    /// Drops those of one owner's entries that `keep` refuses.
    pub fn retain_of(&mut self, owner: O, mut keep: impl FnMut(K, V) -> bool) {
        let mut next = self.places(owner).next();
        while let Some(place) = next {
            next = self.entries.after(place);
            let (key, value) = self.entries[place];
            if !keep(key, value) {
                self.remove(owner, key);
            }
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(O, K, V) -> bool) {
        self.places.retain(|&(owner, key), &mut place| {
            let kept = keep(owner, key, self.entries[place].1);
            if let (false, Some(head)) = (kept, self.heads.get_mut(&owner)) {
                self.entries.remove(head, place);
            }
            kept
        });
        self.heads.retain(|_, head| *head != Head::EMPTY);
    }
}
