//! What a curve's shape may give over a stretch of x.

use super::Bounds;
use super::operators::IMPRECISE;
use appetite::internals::{Binary, Kernel, Shape, Unary};
use std::cmp::Ordering;

/// How far a `logistic` or a `bell` may stray from being monotonic, as a share of the exponential within it.
const SLACK: f64 = 4e-6;

/// A shape, with the kernel that the library samples it by.
#[derive(Debug)]
pub(crate) struct Response {
    kernel: Kernel,
    /// For a `logistic`, how much is taken off to make it begin at 0, as a share of its rise.
    offset: f64,
    /// `Greater` if the shape never falls and `Less` if it never rises, not even by rounding.
    pub trend: Option<Ordering>,
}

impl Response {
    pub fn new(shape: &Shape) -> Self {
        let offset = match *shape {
            Shape::Logistic {
                steepness,
                midpoint,
            } => {
                let at =
                    |x: f64| 1.0 / (1.0 + (f64::from(steepness) * (f64::from(midpoint) - x)).exp());
                at(0.0) / (at(1.0) - at(0.0))
            }
            _ => 0.0,
        };
        let kernel = Kernel::new(shape);
        let trend = match &kernel {
            Kernel::Line | Kernel::Clamp | Kernel::HalfPower(_) | Kernel::Step(_) => {
                Some(Ordering::Greater)
            }
            Kernel::Lines(lines) => {
                let ends = stretches(lines.polynomials()).flat_map(|(x, _)| [x.low, x.high]);
                let heights = Vec::from_iter(ends.map(|x| kernel.sample(x)));
                let rises = heights.is_sorted();
                let falls = heights.iter().rev().is_sorted();
                (rises || falls).then_some(rises.cmp(&!rises))
            }
            _ => None,
        };
        Self {
            kernel,
            offset,
            trend,
        }
    }

    pub fn over(&self, x: Bounds) -> Bounds {
        let sample = |x| self.kernel.sample(x);
        if let Some(x) = x.single() {
            return Bounds::exactly(sample(x));
        }
        let y = match self.kernel {
            Kernel::Power(power) => {
                let logarithm = x.unary(Unary::Ln);
                logarithm
                    .binary(Binary::Multiply, Bounds::exactly(power))
                    .unary(Unary::Exp)
            }
            Kernel::Logistic(_) => x
                .through(sample)
                .loosened(SLACK, SLACK * self.offset + 1e-35),
            Kernel::Bell { center, .. } => {
                let sides = [x.within(0.0, center), x.within(center, 1.0)];
                Bounds::union(sides.map(|side| side.through(sample))).loosened(SLACK, 0.0)
            }
            Kernel::Lines(ref lines) => piecewise(lines.polynomials(), x),
            Kernel::Cubics(ref cubics) => piecewise(cubics.polynomials(), x),
            Kernel::Line | Kernel::Clamp | Kernel::HalfPower(_) | Kernel::Step(_) => {
                return x.through(sample);
            }
        };
        y.through(|y| y.clamp(0.0, 1.0) + 0.0).or_nan(x.nan)
    }

    /// About how many steps of effort [`over`](Self::over) takes.
    pub fn steps(&self) -> usize {
        match &self.kernel {
            Kernel::Lines(lines) => 2 + 2 * lines.pieces.len(),
            Kernel::Cubics(cubics) => 2 + 6 * cubics.pieces.len(),
            _ => 4,
        }
    }

    /// What a consideration's score may become under `compensated`.
    pub fn compensated(score: Bounds, compensate: impl Fn(f32) -> f32) -> Bounds {
        if let Some(score) = score.single() {
            return Bounds::exactly(compensate(score));
        }
        let lifted = score
            .through(compensate)
            .loosened(SLACK, if score.high > 0.0 { IMPRECISE } else { 0.0 });
        lifted.within(score.low, 1.0).or_nan(score.nan)
    }
}

/// Follows the library's steps through each polynomial.
fn piecewise<const N: usize>(
    pieces: impl Iterator<Item = (f32, [f32; N])> + Clone,
    x: Bounds,
) -> Bounds {
    let touched =
        stretches(pieces).filter(|(stretch, _)| stretch.low <= x.high && x.low <= stretch.high);
    Bounds::union(touched.map(|(stretch, coefficients)| {
        let offset = x
            .within(stretch.low, stretch.high)
            .through(|x| x - stretch.low);
        let coefficients = coefficients.into_iter().rev().map(Bounds::exactly);
        let horner = |y: Bounds, next| {
            y.corners_of(|y, offset| y * offset, offset)
                .corners_of(|y, next| y + next, next)
        };
        coefficients.reduce(horner).unwrap_or(Bounds::UNIT)
    }))
}

/// Where each polynomial is in force, and its coefficients.
fn stretches<const N: usize>(
    pieces: impl Iterator<Item = (f32, [f32; N])> + Clone,
) -> impl Iterator<Item = (Bounds, [f32; N])> {
    let ends = pieces
        .clone()
        .skip(1)
        .map(|(next, _)| next.next_down())
        .chain([1.0]);
    let stretches = pieces
        .zip(ends)
        .map(|((start, coefficients), end)| (Bounds::new(start, end), coefficients));
    stretches.filter(|(stretch, _)| stretch.has_numbers())
}
