//! From an engine's keys to a brain's: x from 0 to 1, and neither weights nor infinite slopes.

use super::drawn::{Drawn, Key};
use super::piece::{Piece, TOLERANCE, bezier, samples};
use super::thin::thin;
use super::{ACCURACY, CHOOSE_FEWER, ImportError};
use appetite::internals::Shape;

/// How many pieces one import may make, which bounds its time.
pub const EFFORT: usize = 200_000;

/// What becomes of a curve whose values leave 0..1.
#[derive(Clone, Copy, PartialEq)]
pub enum Overflow {
    Clamp,
    Rescale,
}

pub struct Fitted {
    pub range: [f32; 2],
    /// x, y, slope in, slope out
    pub keys: Vec<[f64; 4]>,
    /// Lines between the keys would give the same curve.
    pub is_straight: bool,
    /// The lowest and the highest value, as it was drawn.
    pub extremes: [f64; 2],
    pub is_rescaled: bool,
    /// How far the fitted curve may be from the original.
    pub error: f64,
}

/// Subtracts the number of pieces that are made from `effort`.
pub fn fit(drawn: &Drawn, overflow: Overflow, effort: &mut usize) -> Result<Fitted, ImportError> {
    let refuse = |message: &str| ImportError::at(drawn.line, message);
    let mut keys = drawn.keys.clone();
    keys.sort_by(|one, other| (one.time + 0.0).total_cmp(&(other.time + 0.0)));
    let range @ [low, high] = range(drawn.domain, &keys);
    if !(high - low).is_finite() {
        return Err(refuse("this curve is too wide for 32-bit floats"));
    }
    // This is a brain's own arithmetic, so that a jump comes at exactly its key's time.
    let x = |key: &Key| f64::from((key.time - low) / (high - low));
    let mut ends =
        [keys.first(), keys.last()].map(|key| key.map_or(0.0, |key| f64::from(key.value)));

    let mut extremes = [ends[0].min(ends[1]), ends[0].max(ends[1])];
    let mut segments = Vec::new();
    for [from, to] in keys.array_windows().filter(|[from, to]| x(from) < x(to)) {
        let segment = Segment::new(from, to, [x(from), x(to)], high - low);
        let segment = segment.ok_or_else(|| refuse("this curve has a slope that is NaN"))?;
        for [_, y] in samples::<33>([0.0, 1.0], |share| bezier(segment.heights, share)) {
            extremes = [extremes[0].min(y), extremes[1].max(y)];
        }
        segments.push(segment);
    }
    let is_rescaled = overflow == Overflow::Rescale && can_rescale(extremes);
    if is_rescaled {
        ends = ends.map(|y| rescaled(y, extremes));
        segments.iter_mut().for_each(|it| it.rescale(extremes));
    }

    let mut pieces = Vec::new();
    for segment in segments {
        segment.add_to(&mut pieces);
        if pieces.len() > *effort {
            let message = format!("the curves need more than {EFFORT} keys: {CHOOSE_FEWER}");
            return Err(refuse(&message));
        }
    }
    *effort -= pieces.len();

    let start = keys.first().map_or(0.0, x);
    let mut keys = join(start, ends, &pieces);
    let mut error = TOLERANCE;
    if keys.len() > Shape::MOST_ENTRIES {
        // Besides the joints between pieces, each end takes a key, or two if it jumps.
        let (fewer, added_error) = thin(&pieces, Shape::MOST_ENTRIES - 4);
        keys = join(start, ends, &fewer);
        error += added_error;
        pieces = fewer;
    }
    Ok(Fitted {
        range,
        keys,
        is_straight: pieces.iter().all(Piece::is_straight),
        extremes,
        is_rescaled,
        error,
    })
}

/// Whether a curve leaves 0..1. Keys that were dragged to 0 or 1 often miss by a hair, which does not count.
pub fn overflows([lowest, highest]: [f64; 2]) -> bool {
    lowest < -ACCURACY / 2.0 || highest > 1.0 + ACCURACY / 2.0
}

/// Whether a curve leaves 0..1, and has a shape to keep. A constant's extremes differ only by rounding.
pub fn can_rescale(extremes @ [lowest, highest]: [f64; 2]) -> bool {
    overflows(extremes) && lowest as f32 != highest as f32
}

fn rescaled(y: f64, [lowest, highest]: [f64; 2]) -> f64 {
    (y - lowest) / (highest - lowest)
}

/// The domain, widened to any keys outside it. A domain with no width is given one unit.
fn range(domain: Option<[f32; 2]>, keys: &[Key]) -> [f32; 2] {
    let times = (domain.into_iter().flatten()).chain(keys.iter().map(|key| key.time));
    let low = times.clone().reduce(f32::min).unwrap_or(0.0);
    match times.fold(low, f32::max) {
        high if high > low => [low, high],
        _ => [low, (low + 1.0).max(low.next_up())],
    }
}

/// The keys of a row of pieces, with a jump wherever two values do not meet.
fn join(start: f64, [first, last]: [f64; 2], pieces: &[Piece]) -> Vec<[f64; 4]> {
    if pieces.is_empty() && first == last {
        return vec![[0.0, first, 0.0, 0.0], [1.0, last, 0.0, 0.0]];
    }
    let mut keys = Vec::new();
    let mut key = [start, first, 0.0, 0.0];
    for piece in pieces {
        if key[1] != piece.y[0] {
            keys.push(key);
        }
        keys.push([piece.x[0], piece.y[0], key[2], piece.slopes[0]]);
        key = [piece.x[1], piece.y[1], piece.slopes[1], 0.0];
    }
    keys.push(key);
    if key[1] != last {
        keys.push([key[0], last, 0.0, 0.0]);
    }
    keys
}

/// The engine's curve between two keys: a cubic Bézier curve in both x and y.
struct Segment {
    /// The same curve if its handles have no weights.
    plain: Piece,
    weights: Option<[f64; 2]>,
    /// The y of each control point.
    heights: [f64; 4],
}

impl Segment {
    /// `scale` is the width of the range. `None` if a slope is NaN.
    fn new(from: &Key, to: &Key, x: [f64; 2], scale: f32) -> Option<Self> {
        let handles = [from.leaving, to.arriving];
        let y = [from.value, to.value].map(f64::from);
        let slopes = handles.map(|handle| f64::from(handle.slope) * f64::from(scale));
        if slopes.iter().any(|slope| slope.is_infinite()) {
            // In Unity, +∞ holds the left key's value, and −∞ takes the right key's at once.
            let level = if slopes.contains(&f64::INFINITY) {
                y[0]
            } else {
                y[1]
            };
            return Some(Self {
                plain: Piece::straight(x, [level; 2]),
                weights: None,
                heights: [level; 4],
            });
        }
        let weights = handles.map(|it| it.weight.map_or(1.0 / 3.0, |it| it.clamp(0.0, 1.0).into()));
        let rise = |end: usize| slopes[end] * weights[end] * (x[1] - x[0]);
        let is_weighted = weights.iter().any(|it| (it - 1.0 / 3.0).abs() > 1e-7);
        (!slopes.iter().any(|slope| slope.is_nan())).then_some(Self {
            plain: Piece { x, y, slopes },
            weights: is_weighted.then_some(weights),
            heights: [y[0], y[0] + rise(0), y[1] - rise(1), y[1]],
        })
    }

    fn rescale(&mut self, extremes @ [lowest, highest]: [f64; 2]) {
        self.heights = self.heights.map(|y| rescaled(y, extremes));
        self.plain.y = self.plain.y.map(|y| rescaled(y, extremes));
        self.plain.slopes = self.plain.slopes.map(|slope| slope / (highest - lowest));
    }

    fn add_to(&self, pieces: &mut Vec<Piece>) {
        match self.weights {
            None => pieces.push(self.plain),
            Some(weights) => cover(self.plain.x, self.plain.y, &|x| self.at(x, weights), pieces),
        }
    }

    /// With weights from 0 to 1, x never turns back, so bisection finds the point at an x.
    fn at(&self, x: f64, [leaving, arriving]: [f64; 2]) -> f64 {
        let across = (x - self.plain.x[0]) / self.plain.width();
        let mut low = 0.0_f64;
        let mut high = 1.0;
        for _ in 0..32 {
            let middle = low.midpoint(high);
            match bezier([0.0, leaving, 1.0 - arriving, 1.0], middle) < across {
                true => low = middle,
                false => high = middle,
            }
        }
        bezier(self.heights, low.midpoint(high))
    }
}

/// Halves a stretch until a piece fits each part, or a brain could not tell its ends apart.
fn cover(x: [f64; 2], y: [f64; 2], original: &impl Fn(f64) -> f64, pieces: &mut Vec<Piece>) {
    let piece = Piece::through(x, y, original);
    let middle = f64::from(x[0].midpoint(x[1]) as f32);
    if piece.error(&samples::<17>(x, original)).0 <= TOLERANCE {
        pieces.push(piece);
    } else if x.contains(&middle) || piece.width() < 1e-9 {
        pieces.push(Piece::straight(x, y));
    } else {
        let height = original(middle);
        cover([x[0], middle], [y[0], height], original, pieces);
        cover([middle, x[1]], [height, y[1]], original, pieces);
    }
}
