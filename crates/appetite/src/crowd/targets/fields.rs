//! The fields of many targets, or of many goals.

use crate::lanes::prefetch;
use crate::store::clone_in_place;

/// A row each, so that one target's fields share a cache line. `None` was never given.
#[derive(Default)]
pub(crate) struct FieldTable {
    cells: Vec<Option<f32>>,
    columns: usize,
}
clone_in_place!(FieldTable { cells, columns });

impl FieldTable {
    #[inline]
    pub fn get(&self, row: u32, column: usize) -> Option<f32> {
        *self.cells.get(row as usize * self.columns + column)?
    }

    #[inline]
    pub fn prefetch(&self, row: u32) {
        self.cells
            .get(row as usize * self.columns)
            .into_iter()
            .for_each(prefetch);
    }

    pub fn row_mut(&mut self, row: u32) -> &mut [Option<f32>] {
        let start = row as usize * self.columns;
        self.cells
            .resize(self.cells.len().max(start + self.columns), None);
        &mut self.cells[start..start + self.columns]
    }

    pub fn add_column(&mut self) {
        let rows = self.cells.chunks(self.columns.max(1));
        self.cells = rows
            .flat_map(|row| row.iter().copied().chain([None]))
            .collect();
        self.columns += 1;
    }
}
