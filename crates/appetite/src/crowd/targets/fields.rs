//! The fields of many targets, or of many goals.

use crate::lanes::{Row, prefetch, prefetch_all};
use crate::store::clone_in_place;
use std::ops::Range;

/// The bits of a NaN that stands for a value that was never given. An `Option` would take twice the cache.
const UNSET: u32 = 0x7FC0_A5E7;

/// A row each, so that one target's fields share a cache line.
#[derive(Default)]
pub(crate) struct FieldTable {
    /// The bits of each value.
    cells: Vec<u32>,
    columns: usize,
}
clone_in_place!(FieldTable { cells, columns });

impl FieldTable {
    /// `None` was never given.
    #[inline]
    pub fn get(&self, row: u32, column: usize) -> Option<f32> {
        let bits = self.bits(row, column);
        (bits != UNSET).then_some(f32::from_bits(bits))
    }

    /// Reads a column at each of these rows, which are given as bits.
    #[inline]
    pub fn gather(&self, rows: &Row, column: usize, default: f32, values: &mut Row) {
        for (value, row) in values.0.iter_mut().zip(&rows.0) {
            *value = f32::from_bits(self.bits(row.to_bits(), column));
        }
        for value in &mut values.0 {
            *value = if value.to_bits() == UNSET {
                default
            } else {
                *value
            };
        }
    }

    pub fn set(&mut self, row: u32, column: usize, value: Option<f32>) {
        let start = row as usize * self.columns;
        self.make_room(row + 1);
        self.cells[start + column] = match value.map(f32::to_bits) {
            Some(UNSET) => f32::NAN.to_bits(),
            bits => bits.unwrap_or(UNSET),
        };
    }

    pub fn make_room(&mut self, rows: u32) {
        self.cells
            .resize(self.cells.len().max(rows as usize * self.columns), UNSET);
    }

    /// There must be room for all of them.
    #[inline]
    pub fn copy_rows(&mut self, from: Range<u32>, to: u32) {
        let [start, end, to] = [from.start, from.end, to].map(|row| row as usize * self.columns);
        self.cells.copy_within(start..end, to);
    }

    /// Gives a row, which there must be room for, the values that were given in a row of another table.
    #[inline]
    pub fn take_given(&mut self, row: u32, other: &Self, others_row: u32) {
        // A row is too short for a loop of vectors to pay.
        for column in 0..self.columns {
            let given = other.bits(others_row, column);
            if given != UNSET {
                self.cells[row as usize * self.columns + column] = given;
            }
        }
    }

    /// Changes the values that were given.
    pub fn map_column(&mut self, column: usize, change: impl Fn(f32) -> f32) {
        let cells = self.cells.iter_mut().skip(column).step_by(self.columns);
        for cell in cells.filter(|cell| **cell != UNSET) {
            *cell = change(f32::from_bits(*cell)).to_bits();
        }
    }

    pub fn clear(&mut self, row: u32) {
        let cells = self.cells.iter_mut().skip(row as usize * self.columns);
        cells.take(self.columns).for_each(|cell| *cell = UNSET);
    }

    #[inline]
    pub fn prefetch(&self, row: u32) {
        self.cells
            .get(row as usize * self.columns)
            .into_iter()
            .for_each(prefetch);
    }

    #[inline]
    pub fn prefetch_rows(&self, rows: Range<u32>) {
        prefetch_all(
            &self.cells[rows.start as usize * self.columns..rows.end as usize * self.columns],
        );
    }

    pub fn add_column(&mut self) {
        let rows = self.cells.chunks(self.columns.max(1));
        self.cells = rows
            .flat_map(|row| row.iter().copied().chain([UNSET]))
            .collect();
        self.columns += 1;
    }

    #[inline(always)]
    fn bits(&self, row: u32, column: usize) -> u32 {
        let cell = self.cells.get(row as usize * self.columns + column);
        cell.copied().unwrap_or(UNSET)
    }
}
