//! The queue of events that the game drains.

use crate::event::Event;
use crate::store::clone_in_place;

/// Two lists, read one after the other. A tick writes its ends to the first and its starts to the
/// second, which puts all ends before all starts with no sorting.
#[derive(Default)]
pub(super) struct Events {
    first: Vec<Event>,
    second: Vec<Event>,
    /// How many have been read, of both lists together.
    read: usize,
}
clone_in_place!(Events {
    first,
    second,
    read
});

impl Events {
    /// Must come before the events of each tick or command, which all follow those so far.
    #[inline]
    pub fn open(&mut self) {
        if !self.second.is_empty() {
            self.first.append(&mut self.second);
        }
        if self.read > self.first.len() / 2 {
            self.first.drain(..self.read);
            self.read = 0;
        }
    }

    #[inline(always)]
    pub fn push_end(&mut self, event: Event) {
        self.first.push(event);
    }

    /// For a start or a step.
    #[inline(always)]
    pub fn push_start(&mut self, event: Event) {
        self.second.push(event);
    }

    #[inline]
    pub fn next(&mut self) -> Option<Event> {
        let event = *self
            .first
            .get(self.read)
            .or_else(|| self.second.get(self.read - self.first.len()))?;
        self.read += 1;
        if self.read == self.first.len() + self.second.len() {
            self.clear();
        }
        Some(event)
    }

    /// Opens the queue, and gives a mark for [`Events::since`].
    pub fn mark(&mut self) -> usize {
        self.open();
        self.first.len()
    }

    /// What one tick has added.
    pub fn since(&self, mark: usize) -> Vec<Event> {
        [&self.first[mark..], &self.second].concat()
    }

    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = Event> {
        let read = std::mem::take(&mut self.read);
        self.first.drain(..).chain(self.second.drain(..)).skip(read)
    }

    pub fn bytes(&self) -> usize {
        (self.first.capacity() + self.second.capacity()) * size_of::<Event>()
    }

    fn clear(&mut self) {
        self.first.clear();
        self.second.clear();
        self.read = 0;
    }
}
