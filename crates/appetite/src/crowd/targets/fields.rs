//! The fields of many targets, or of many goals.

use crate::lanes::{Row, prefetch_address};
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
            *value = given_or(value.to_bits(), default);
        }
    }

    /// Reads a column at the rows from this one on, which there must be room for.
    #[inline(always)]
    pub fn read_rows<const N: usize>(
        &self,
        first: u32,
        column: usize,
        default: f32,
        values: &mut [[f32; N]],
    ) {
        let or_default = |bits| given_or(bits, default);
        let cells = &self.cells[first as usize * self.columns..][..N * values.len() * self.columns];
        if self.columns == 1 {
            for (values, cells) in values.iter_mut().zip(cells.as_chunks::<N>().0) {
                *values = cells.map(or_default);
            }
            return;
        }
        for (row, value) in values.as_flattened_mut().iter_mut().enumerate() {
            *value = or_default(cells[row * self.columns + column]);
        }
    }

    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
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
    #[inline(always)]
    pub fn take_given(&mut self, row: u32, other: &Self, others_row: u32) {
        other.lay_over(others_row, self.rows_mut(row..row + 1));
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self, rows: Range<u32>) -> &mut [u32] {
        &mut self.cells[rows.start as usize * self.columns..rows.end as usize * self.columns]
    }

    /// Writes the values that were given in a row over the cells of another table's row.
    #[inline(always)]
    pub(super) fn lay_over(&self, row: u32, cells: &mut [u32]) {
        let start = row as usize * cells.len();
        for (column, cell) in cells.iter_mut().enumerate() {
            if let Some(&given) = self.cells.get(start + column).filter(|&&it| it != UNSET) {
                *cell = given;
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
        let cells = self.cells.as_ptr();
        prefetch_address(cells.wrapping_add(row as usize * self.columns));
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

#[inline(always)]
fn given_or(bits: u32, default: f32) -> f32 {
    f32::from_bits(if bits == UNSET {
        default.to_bits()
    } else {
        bits
    })
}
