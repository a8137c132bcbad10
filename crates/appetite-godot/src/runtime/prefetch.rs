//! Fetches memory ahead of its use. Among thousands of agents, half of a frame is spent waiting for it.

use appetite::internals::prefetch_address;
use godot::prelude::*;

/// How many items are read from memory together.
const BATCH: usize = 16;

const LINE_BYTES: usize = 64;

/// Some cache lines of the engine's. They are only ever a hint to the cache, so they may have been freed.
#[derive(Clone, Copy)]
pub struct Lines {
    start: *const u8,
    count: usize,
}

impl Lines {
    /// The part of an object that a call of its script, or a read of its property, goes through.
    pub fn of_object<T: GodotClass>(object: &Gd<T>) -> Self {
        Self::new(object.obj_sys().cast(), 6)
    }

    /// The part of an object that emitting its signal reads.
    pub fn of_emitter<T: GodotClass>(object: &Gd<T>) -> Self {
        Self::new(object.obj_sys().cast(), 3)
    }

    /// A script's first few variables, and their count, which lies before them.
    pub fn of_variables(first: &Variant) -> Self {
        Self::new(std::ptr::from_ref(first).wrapping_sub(1).cast(), 2)
    }

    fn new(start: *const u8, count: usize) -> Self {
        Self { start, count }
    }

    /// This does not wait.
    fn fetch(self) {
        for line in 0..self.count {
            prefetch_address(self.start.wrapping_add(LINE_BYTES * line));
        }
    }
}

/// Visits the items in order.
///
/// `load` reads what a visit will of our own memory. A loop of those waits for many items at once, which calls into the engine would prevent.
/// `lines` gives the engine's memory, which is fetched only one item ahead, since a processor can wait for only about two dozen lines.
pub fn for_each<T, const N: usize>(
    items: Vec<T>,
    load: impl Fn(&T),
    lines: impl Fn(&T) -> Option<[Lines; N]>,
    mut visit: impl FnMut(T),
) {
    let mut rest = items.into_iter();
    while let Some(item) = rest.next() {
        if rest.len().is_multiple_of(BATCH) {
            let batch = || rest.as_slice().iter().take(BATCH);
            batch().for_each(&load);
            // A first line also makes the processor look up the page, which takes longest.
            for lines in batch().filter_map(&lines).flatten() {
                prefetch_address(lines.start);
            }
        }
        if let Some(lines) = rest.as_slice().first().and_then(&lines) {
            lines.into_iter().for_each(Lines::fetch);
        }
        visit(item);
    }
}
