//! Places in a recording from which it can be rerun, so that no moment is far from one.

use appetite::internals::{Bookmark, Rerun};
use std::sync::Arc;
use std::time::Duration;

const MOST_BYTES: usize = 128 << 20;
const MOST_MARKS: usize = 4096;
const FIRST_GAP: u64 = 256 << 10;

/// Bookmarks are spaced by bytes and not by time, since reading is the slow part of a rerun.
#[derive(Default)]
pub struct Bookmarks {
    marks: Vec<Mark>,
    gap: u64,
    bytes: usize,
}

/// A bookmark just after a tick.
#[derive(Clone)]
pub struct Mark {
    pub time: Duration,
    pub offset: u64,
    pub bookmark: Arc<Bookmark>,
}

impl Mark {
    pub fn new(rerun: &Rerun, offset: u64) -> Self {
        Self {
            time: rerun.time(),
            offset,
            bookmark: rerun.bookmark().into(),
        }
    }
}

impl Bookmarks {
    pub fn wants(&self, offset: u64) -> bool {
        self.marks.last().is_none_or(|last| {
            let gap = self
                .gap
                .max(FIRST_GAP)
                .max(4 * last.bookmark.bytes() as u64);
            offset >= last.offset + gap
        })
    }

    /// When there are too many bookmarks, drops every other one and doubles the gap.
    pub fn push(&mut self, mark: Mark) {
        self.bytes += mark.bookmark.bytes();
        self.marks.push(mark);
        while (self.bytes > MOST_BYTES || self.marks.len() > MOST_MARKS) && self.marks.len() > 1 {
            let first = &self.marks[0];
            let last = &self.marks[self.marks.len() - 1];
            self.gap = 2 * (last.offset - first.offset) / self.marks.len() as u64;
            self.marks = self.marks.drain(..).step_by(2).collect();
            self.bytes = self.marks.iter().map(|mark| mark.bookmark.bytes()).sum();
        }
    }

    /// The last bookmark before a time.
    pub fn before(&self, time: Duration) -> Option<&Mark> {
        self.marks[..self.marks.partition_point(|mark| mark.time < time)].last()
    }

    /// The first bookmark at an offset or after it.
    pub fn at_or_after(&self, offset: u64) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.offset >= offset)
    }

    pub fn first(&self) -> Option<&Mark> {
        self.marks.first()
    }
}
