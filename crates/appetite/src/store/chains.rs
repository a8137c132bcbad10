//! Items that keep their place while others come and go, and linked lists of them.

use super::clone_in_place;
use std::ops::{Index, IndexMut};

/// A removed item stays as it was left, until its place is used again.
pub(crate) struct Slab<T> {
    items: Vec<T>,
    free: Vec<u32>,
}
clone_in_place!(Slab<T> { items, free });

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<T> Slab<T> {
    #[inline]
    pub fn insert(&mut self, item: T) -> u32 {
        if let Some(place) = self.free.pop() {
            self[place] = item;
            return place;
        }
        self.items.push(item);
        // Room is kept for every place, so that removing never allocates.
        self.free.reserve(self.items.capacity());
        self.items.len() as u32 - 1
    }

    #[inline]
    pub fn remove(&mut self, place: u32) {
        self.free.push(place);
    }

    #[inline]
    pub fn get(&self, place: u32) -> Option<&T> {
        self.items.get(place as usize)
    }

    /// Every place, those of removed items too.
    pub fn places(&self) -> std::ops::Range<u32> {
        0..self.items.len() as u32
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: u32) -> &T {
        &self.items[place as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, place: u32) -> &mut T {
        &mut self.items[place as usize]
    }
}

/// Many linked lists in one buffer. Whoever owns a list keeps its [`Head`].
pub(crate) struct Chains<T> {
    links: Slab<Link<T>>,
}
clone_in_place!(Chains<T> { links });

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Head(u32);

#[derive(Clone, Copy)]
struct Link<T> {
    item: T,
    previous: Head,
    next: Head,
}

impl Head {
    pub const EMPTY: Self = Self(u32::MAX);

    #[inline]
    pub fn first(self) -> Option<u32> {
        (self != Self::EMPTY).then_some(self.0)
    }
}

impl<T> Default for Chains<T> {
    fn default() -> Self {
        Self {
            links: Slab::default(),
        }
    }
}

impl<T: Copy> Chains<T> {
    #[inline]
    pub fn push(&mut self, head: &mut Head, item: T) -> u32 {
        let place = self.links.insert(Link {
            item,
            previous: Head::EMPTY,
            next: *head,
        });
        if let Some(next) = head.first() {
            self.links[next].previous = Head(place);
        }
        *head = Head(place);
        place
    }

    #[inline]
    pub fn remove(&mut self, head: &mut Head, place: u32) -> T {
        let Link {
            item,
            previous,
            next,
        } = self.links[place];
        match previous.first() {
            Some(previous) => self.links[previous].next = next,
            None => *head = next,
        }
        if let Some(next) = next.first() {
            self.links[next].previous = previous;
        }
        self.links.remove(place);
        item
    }

    #[inline]
    pub fn prefetch(&self, place: u32) {
        crate::lanes::prefetch(&self.links[place]);
    }

    /// The places of a list's items, newest first.
    #[inline]
    pub fn places(&self, head: Head) -> impl Iterator<Item = u32> {
        std::iter::successors(head.first(), |&place| self.after(place))
    }

    #[inline]
    pub fn after(&self, place: u32) -> Option<u32> {
        self.links[place].next.first()
    }
}

impl<T> Index<u32> for Chains<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: u32) -> &T {
        &self.links[place].item
    }
}

impl<T> IndexMut<u32> for Chains<T> {
    #[inline]
    fn index_mut(&mut self, place: u32) -> &mut T {
        &mut self.links[place].item
    }
}
