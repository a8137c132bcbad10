//! The shapes that cells make, measured in cells from the top left.

use super::MapCell;
use std::collections::BTreeMap;
use std::fmt::Write;

/// An SVG path round the cells that belong: runs along a row are merged, and so are equal runs down the rows.
pub(super) fn outline(rows: &[Vec<MapCell>], belongs: impl Fn(&MapCell) -> bool) -> String {
    let mut path = String::new();
    // Each run's left and width, and the row in which it began.
    let mut open = BTreeMap::new();
    // An empty row at the end closes the last runs.
    for (row, cells) in rows.iter().chain([&Vec::new()]).enumerate() {
        let mut left = 0;
        let mut going_on = BTreeMap::new();
        for run in cells.chunk_by(|a, b| belongs(a) == belongs(b)) {
            if belongs(&run[0]) {
                let span = (left, run.len());
                going_on.insert(span, open.remove(&span).unwrap_or(row));
            }
            left += run.len();
        }
        for ((left, width), top) in std::mem::replace(&mut open, going_on) {
            let _ = write!(path, "M{left} {top}h{width}v{}h-{width}z", row - top);
        }
    }
    path
}

/// The middle of a box of this size that a winner fills, as near as may be to the middle of all such boxes.
pub(super) fn label_position(
    rows: &[Vec<MapCell>],
    winner: usize,
    [width, height]: [usize; 2],
) -> Option<[f64; 2]> {
    let mut middles = Vec::new();
    // For each column, how many rows on end have had a wide enough run that stops there.
    let mut depths = vec![0; rows[0].len()];
    for (row, cells) in rows.iter().enumerate() {
        let mut run = 0;
        for (column, (cell, depth)) in cells.iter().zip(&mut depths).enumerate() {
            run = if cell.winner == winner { run + 1 } else { 0 };
            *depth = if run >= width { *depth + 1 } else { 0 };
            if *depth >= height {
                let middle = |end: usize, size: usize| (end + 1) as f64 - size as f64 / 2.0;
                middles.push([middle(column, width), middle(row, height)]);
            }
        }
    }
    let mean = |axis: usize| middles.iter().map(|it| it[axis]).sum::<f64>() / middles.len() as f64;
    let (x, y) = (mean(0), mean(1));
    let gap = |middle: &[f64; 2]| (middle[0] - x).powi(2) + (middle[1] - y).powi(2);
    middles.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))
}
