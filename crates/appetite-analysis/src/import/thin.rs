//! Makes a curve with too many keys fit in a brain.

use super::piece::{Piece, TOLERANCE, samples, worse};

/// Fewer pieces, whose joints take at most `room` keys, and how far they are from the given ones.
///
/// It starts with one piece for the whole curve, and keeps splitting the one that fits worst.
pub fn thin(pieces: &[Piece], mut room: usize) -> (Vec<Piece>, f64) {
    let mut runs = vec![Run::new(pieces)];
    loop {
        let by_error = |one: &usize, other: &usize| runs[*one].error.total_cmp(&runs[*other].error);
        let worst = (0..runs.len()).max_by(by_error).unwrap_or(0);
        let error = runs[worst].error;
        if error <= TOLERANCE || room < 2 {
            return (runs.iter().map(|run| run.replacement).collect(), error);
        }
        let [left, right] = runs[worst].split();
        let jumps = left.replacement.y[1] != right.replacement.y[0];
        room -= 1 + usize::from(jumps);
        runs.splice(worst..=worst, [left, right]);
    }
}

/// Some neighbouring pieces, and the single piece that replaces them.
struct Run<'a> {
    pieces: &'a [Piece],
    replacement: Piece,
    error: f64,
    worst_x: f64,
}

impl<'a> Run<'a> {
    fn new(pieces: &'a [Piece]) -> Self {
        let first = pieces[0];
        let last = pieces[pieces.len() - 1];
        let original = |x| pieces[pieces.partition_point(|piece| piece.x[1] < x)].at(x);
        let mut replacement = first;
        let mut worst = (0.0, first.x[0]);
        if pieces.len() > 1 {
            replacement =
                Piece::through([first.x[0], last.x[1]], [first.y[0], last.y[1]], original);
            let error = |piece: &Piece| replacement.error(&samples::<7>(piece.x, |x| piece.at(x)));
            worst = pieces.iter().map(error).fold(worst, worse);
        }
        Self {
            pieces,
            replacement,
            error: worst.0,
            worst_x: worst.1,
        }
    }

    /// Splits the run at the joint that is nearest to its worst fit.
    fn split(&self) -> [Self; 2] {
        let is_before = |piece: &Piece| piece.x[0].midpoint(piece.x[1]) < self.worst_x;
        let joint = self.pieces.partition_point(is_before);
        let (left, right) = self.pieces.split_at(joint.clamp(1, self.pieces.len() - 1));
        [left, right].map(Self::new)
    }
}
