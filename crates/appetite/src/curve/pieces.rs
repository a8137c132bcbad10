//! `points`, `smooth` and `keys`, each turned into a row of polynomials.

use crate::lanes::Lanes;

/// A piece whose terms grow past this would lose the promised 1e-5 to rounding, so it is split.
const LARGEST_TERMS: f64 = 8.0;

/// Polynomials of `N` coefficients, each in force from its start up to the start of the next.
#[derive(Clone, Debug)]
pub struct Pieces<const N: usize> {
    /// Never empty. The first starts at 0.
    pub pieces: Vec<Piece<N>>,
    /// The last entry, whose y holds from its x on. `None` where the last piece gives just that.
    pub end: Option<[f32; 2]>,
    /// Some y may fall outside 0..1.
    overshoots: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece<const N: usize> {
    pub start: f32,
    /// In x - start, from the constant upward. So the y at the start is exact, as is a flat stretch.
    pub coefficients: [f32; N],
}

impl Pieces<2> {
    pub fn straight(points: &[[f32; 2]]) -> Self {
        let mut curve = Self::through(points, |index| [secant(points, index); 2]);
        // Rounding never turns a line back, so a piece that begins and ends within 0..1 stays there.
        let next_starts = curve.pieces[1..].iter().map(|next| next.start.next_down());
        let last_x = curve.end.map_or(1.0, |[x, _]| x.next_down().max(0.0));
        let ends = curve.pieces.iter().zip(next_starts.chain([last_x]));
        let mut extremes = ends.flat_map(|(piece, end)| [piece.at(piece.start), piece.at(end)]);
        curve.overshoots = extremes.any(|y| !(0.0..=1.0).contains(&y));
        curve
    }
}

impl Pieces<4> {
    pub fn smooth(points: &[[f32; 2]]) -> Self {
        Self::through(points, |index| {
            [index, index + 1].map(|at| monotone_slope(points, at))
        })
    }

    pub fn keyed(keys: &[[f32; 4]]) -> Self {
        let points: Vec<_> = keys.iter().map(|&[x, y, ..]| [x, y]).collect();
        Self::through(&points, |index| {
            [keys[index][3], keys[index + 1][2]].map(f64::from)
        })
    }
}

impl<const N: usize> Pieces<N> {
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, x: L) -> L {
        let mut y = self.pieces[0].after(x);
        for piece in &self.pieces[1..] {
            y = L::select(x.splat(piece.start).at_most(x), piece.at(x), y);
        }
        if let Some([end_x, end_y]) = self.end {
            y = L::select(x.splat(end_x).at_most(x), x.splat(end_y), y);
        }
        if self.overshoots { y.unit() } else { y }
    }

    /// `slopes` gives the slopes at both ends of the segment that starts at a point.
    fn through(points: &[[f32; 2]], slopes: impl Fn(usize) -> [f64; 2]) -> Self {
        let ([first_x, first_y], [last_x, last_y]) = (points[0], points[points.len() - 1]);
        let mut curve = Self {
            pieces: Vec::new(),
            end: None,
            overshoots: true,
        };
        if first_x > 0.0 || last_x == 0.0 {
            curve.push(0.0, [first_y.into(), 0.0, 0.0, 0.0]);
        }
        for (index, pair) in points.windows(2).enumerate() {
            let ([start, y], [end, _]) = (pair[0], pair[1]);
            if start < end {
                let width = f64::from(end) - f64::from(start);
                let [leaving, arriving] = slopes(index);
                let mean = secant(points, index);
                let square = (2.0 * (mean - leaving) + (mean - arriving)) / width;
                let cube = ((leaving - mean) + (arriving - mean)) / (width * width);
                curve.cover(start, end, [y.into(), leaving, square, cube]);
            }
        }
        let last_y = last_y.clamp(0.0, 1.0) + 0.0;
        let arrives = last_x == 1.0
            && curve
                .pieces
                .last()
                .is_some_and(|last| last.at(1.0) == last_y);
        curve.end = (!arrives).then_some([last_x, last_y]);
        curve
    }

    /// Adds a cubic in x - start. A cubic with large terms is halved until each part's terms are small, or the part is wholly clamped.
    fn cover(&mut self, start: f32, end: f32, [a, b, c, d]: [f64; 4]) {
        let width = f64::from(end) - f64::from(start);
        let reach = (b.abs() + (c.abs() + d.abs() * width) * width) * width;
        let middle = start.midpoint(end);
        if a + reach <= 0.0 || a - reach >= 1.0 || start.next_up() >= end {
            self.push(start, [a.clamp(0.0, 1.0), 0.0, 0.0, 0.0]);
        } else if a.abs() + reach <= LARGEST_TERMS {
            self.push(start, [a, b, c, d]);
        } else {
            let t = f64::from(middle) - f64::from(start);
            let value = a + (b + (c + d * t) * t) * t;
            let slope = b + (2.0 * c + 3.0 * d * t) * t;
            self.cover(start, middle, [a, b, c, d]);
            self.cover(middle, end, [value, slope, c + 3.0 * d * t, d]);
        }
    }

    fn push(&mut self, start: f32, exact: [f64; 4]) {
        let coefficients =
            std::array::from_fn(|power| (exact[power] as f32).clamp(f32::MIN, f32::MAX) + 0.0);
        let flat = exact[1..] == [0.0; 3];
        if !(flat
            && self
                .pieces
                .last()
                .is_some_and(|last| last.coefficients == coefficients))
        {
            self.pieces.push(Piece {
                start,
                coefficients,
            });
        }
    }
}

impl<const N: usize> Piece<N> {
    #[inline(always)]
    fn at<L: Lanes>(&self, x: L) -> L {
        self.after(x - x.splat(self.start))
    }

    #[inline(always)]
    fn after<L: Lanes>(&self, offset: L) -> L {
        let mut y = offset.splat(self.coefficients[N - 1]);
        for power in (0..N - 1).rev() {
            y = y * offset + offset.splat(self.coefficients[power]);
        }
        y
    }
}

/// The slope of the straight line from a point to the next.
fn secant(points: &[[f32; 2]], index: usize) -> f64 {
    let rise = f64::from(points[index + 1][1]) - f64::from(points[index][1]);
    rise / gap(points, index)
}

fn gap(points: &[[f32; 2]], index: usize) -> f64 {
    f64::from(points[index + 1][0]) - f64::from(points[index][0])
}

/// The slope at a point that keeps the cubic from overshooting: Fritsch and Butland's weighted
/// harmonic mean inside, and a limited three-point estimate at the ends.
fn monotone_slope(points: &[[f32; 2]], index: usize) -> f64 {
    let last = points.len() - 1;
    if last == 1 {
        return secant(points, 0);
    }
    let (near, far) = match index {
        0 => (0, 1),
        _ if index == last => (last - 1, last - 2),
        _ => (index - 1, index),
    };
    let (near_gap, far_gap) = (gap(points, near), gap(points, far));
    let (near, far) = (secant(points, near), secant(points, far));
    if index == 0 || index == last {
        let estimate = ((2.0 * near_gap + far_gap) * near - near_gap * far) / (near_gap + far_gap);
        let limit = 3.0 * near;
        estimate.clamp(limit.min(0.0), limit.max(0.0))
    } else if near * far > 0.0 {
        let near_weight = 2.0 * far_gap + near_gap;
        let far_weight = far_gap + 2.0 * near_gap;
        (near_weight + far_weight) / (near_weight / near + far_weight / far)
    } else {
        0.0
    }
}

#[cfg(feature = "internals")]
impl<const N: usize> Pieces<N> {
    /// Where each polynomial starts, and its coefficients. A jump at the very end makes a level one.
    pub fn polynomials(&self) -> impl Iterator<Item = (f32, [f32; N])> + Clone {
        let level = |y| std::array::from_fn(|power| if power == 0 { y } else { 0.0 });
        let pieces = self.pieces.iter().map(|it| (it.start, it.coefficients));
        pieces.chain(self.end.map(|[x, y]| (x, level(y))))
    }
}
