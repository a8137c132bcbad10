//! Columns of a table, which take no memory until some row differs from the usual.

use super::clone_in_place;
use crate::lanes::{BLOCK, Bits, has, prefetch};

/// What a table asks of each of its columns.
pub(crate) trait Rows {
    fn make_room(&mut self, rows: usize);
    /// Leaves the usual value behind in `from`, even if that is also `to`.
    fn move_row(&mut self, from: usize, to: usize);
}

pub(crate) struct Column<T> {
    /// Empty, or `room` long.
    values: Vec<T>,
    room: usize,
    usual: T,
}
clone_in_place!(Column<T> { values, room, usual });

impl<T: Copy + PartialEq> Column<T> {
    pub fn new(usual: T) -> Self {
        Self {
            values: Vec::new(),
            room: 0,
            usual,
        }
    }

    #[inline]
    pub fn is_unused(&self) -> bool {
        self.values.is_empty()
    }

    #[inline]
    pub fn get(&self, row: usize) -> T {
        self.values.get(row).copied().unwrap_or(self.usual)
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: T) {
        match self.values.get_mut(row) {
            Some(old) => *old = value,
            None if value == self.usual => {}
            None => self.begin(row, value),
        }
    }

    #[inline]
    pub fn is_usual(&self, row: usize) -> bool {
        self.get(row) == self.usual
    }

    #[inline]
    pub fn prefetch(&self, row: usize) {
        self.values.get(row).into_iter().for_each(prefetch);
    }

    /// Puts the usual value back, and gives the old one.
    #[inline]
    pub fn take(&mut self, row: usize) -> T {
        self.values
            .get_mut(row)
            .map_or(self.usual, |old| std::mem::replace(old, self.usual))
    }

    #[cold]
    fn begin(&mut self, row: usize, value: T) {
        self.values.resize(self.room, self.usual);
        self.values[row] = value;
    }
}

impl<T: Copy + PartialEq> Rows for Column<T> {
    fn make_room(&mut self, rows: usize) {
        self.room = rows;
        if !self.is_unused() {
            self.values.reserve_exact(rows - self.values.len());
            self.values.resize(rows, self.usual);
        }
    }

    fn move_row(&mut self, from: usize, to: usize) {
        self.set(to, self.get(from));
        self.take(from);
    }
}

/// A column of bits, in words that line up with the blocks that are scored.
pub(crate) struct Flags {
    words: Column<Bits>,
}
clone_in_place!(Flags { words });

impl Default for Flags {
    fn default() -> Self {
        Self {
            words: Column::new(0),
        }
    }
}

impl Flags {
    #[inline]
    pub fn is_unused(&self) -> bool {
        self.words.is_unused()
    }

    #[inline]
    pub fn get(&self, row: usize) -> bool {
        has(self.block(row / BLOCK), row % BLOCK)
    }

    #[inline]
    pub fn set(&mut self, row: usize, on: bool) {
        let (block, lane) = (row / BLOCK, row % BLOCK);
        self.set_block(
            block,
            self.block(block) & !(1 << lane) | Bits::from(on) << lane,
        );
    }

    #[inline]
    pub fn block(&self, block: usize) -> Bits {
        self.words.get(block)
    }

    #[inline]
    pub fn set_block(&mut self, block: usize, bits: Bits) {
        self.words.set(block, bits);
    }
}

impl Rows for Flags {
    fn make_room(&mut self, rows: usize) {
        self.words.make_room(rows.div_ceil(BLOCK));
    }

    fn move_row(&mut self, from: usize, to: usize) {
        self.set(to, self.get(from));
        self.set(from, false);
    }
}
