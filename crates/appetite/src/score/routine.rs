//! The part of a program that scores one action, and the loop that runs it.

use super::combine::combine;
use crate::curve::{Finish, Kernel, Range};
use crate::definition::Combine;
use crate::expr::{Binary, Term, Unary, branch};
use crate::lanes::{Lanes, Row, TINY, spans};

/// The place of a row among those that a program works in.
pub(crate) type Register = usize;

#[derive(Clone, Debug)]
pub(crate) struct Routine {
    /// Rows for the caller to fill before [`Routine::run`].
    pub loads: Vec<(Term, Register)>,
    pub(super) operations: Vec<(Operation, Register)>,
    pub when: Option<Register>,
    pub require: Option<Register>,
    pub until: Option<Register>,
    pub(super) priority: Operand,
    pub(super) weight: Operand,
    /// If the weight is a plain number: the least that the considerations must combine to for a score.
    pub(super) least_combined: f32,
    pub(super) considerations: Vec<Register>,
    pub(super) combine: Combine,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
    /// Always finite, and never tiny.
    Number(f32),
    Row(Register),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    Number(f32),
    /// One of the agents' input columns, as it is or normalized.
    Column(usize, Option<Range>),
    Unary(Unary, Register),
    Binary(Binary, Register, Register),
    If(Register, Register, Register),
    /// The first, or NaN where the second is.
    UnlessNan(Register, Register),
    /// Where the range is narrow, the operand has been flushed. `Column` never has such a range.
    Normalize(Range, Register),
    Curve(usize, Finish, Register),
    Finish(Finish, Register),
}

/// What one vector of options scored.
pub(crate) struct Scores<L: Lanes> {
    /// NaN where the option is invalid: a consideration is NaN, or the weight or the priority is not finite.
    pub score: L,
    pub priority: L,
    /// The lanes whose score and priority are only upper bounds.
    pub assumed: L::Mask,
}

impl Routine {
    /// Computes every value for the first `count` lanes.
    #[inline(always)]
    pub fn run<L: Lanes>(
        &self,
        lanes: L,
        count: usize,
        kernels: &[Kernel],
        columns: &[Row],
        rows: &mut [Row],
    ) {
        if !self.operations.is_empty() {
            lanes.enable(
                #[inline(always)]
                move |lanes| self.run_inline(lanes, count, kernels, columns, rows),
            );
        }
    }

    #[inline(always)]
    fn run_inline<L: Lanes>(
        &self,
        lanes: L,
        count: usize,
        kernels: &[Kernel],
        columns: &[Row],
        rows: &mut [Row],
    ) {
        for at in spans::<L>(count) {
            for (operation, to) in &self.operations {
                macro_rules! read {
                    ($register:expr) => {
                        lanes.load(&rows[$register], at)
                    };
                }
                let value = match *operation {
                    Operation::Number(value) => lanes.splat(value),
                    Operation::Column(column, None) => lanes.load(&columns[column], at),
                    Operation::Column(column, Some(range)) => {
                        range.scale(lanes.load(&columns[column], at))
                    }
                    Operation::Unary(operator, a) => operator.apply(read!(a)),
                    Operation::Binary(operator, a, b) => operator.apply(read!(a), read!(b)),
                    Operation::If(condition, a, b) => branch(read!(condition), read!(a), read!(b)),
                    Operation::UnlessNan(a, b) => read!(a).unless_nan(read!(b)),
                    Operation::Normalize(range, a) => range.scale(read!(a)),
                    Operation::Curve(curve, finish, x) => {
                        finish.apply(kernels[curve].sample(read!(x)))
                    }
                    Operation::Finish(finish, y) => finish.apply(read!(y)),
                };
                value.store(&mut rows[*to], at);
            }
        }
    }

    /// The priority, if it is a plain number.
    #[inline(always)]
    pub fn fixed_priority(&self) -> Option<f32> {
        match self.priority {
            Operand::Number(priority) => Some(priority),
            Operand::Row(_) => None,
        }
    }

    /// For the routine of a sight or a measure: its value in the lanes from `at`, once it has run.
    #[inline(always)]
    pub fn value<L: Lanes>(&self, lanes: L, rows: &[Row], at: usize) -> L {
        self.weight.read(lanes, rows, at)
    }

    /// The scores of the lanes from `at`, once the routine has run.
    ///
    /// When `optimistic`, a NaN may stand for a value that is not known yet, so no option is invalid.
    #[inline(always)]
    pub fn scores<L: Lanes>(
        &self,
        lanes: L,
        rows: &[Row],
        at: usize,
        optimistic: bool,
    ) -> Scores<L> {
        let (combined, unknown) = combine(
            self.combine,
            lanes,
            &self.considerations,
            rows,
            at,
            optimistic,
        );
        let weight = self.weight.read(lanes, rows, at);
        let priority = self.priority.read(lanes, rows, at);
        if let (Operand::Number(_), Operand::Number(_)) = (self.weight, self.priority) {
            return Scores {
                score: L::select(
                    combined.less(lanes.splat(self.least_combined)),
                    lanes.splat(0.0),
                    combined * weight,
                ),
                priority,
                assumed: unknown,
            };
        }
        let sound = weight.is_finite() & priority.is_finite();
        let most = lanes.splat(f32::MAX);
        if optimistic {
            let score = weigh(combined, L::select(weight.is_finite(), weight, most));
            Scores {
                score,
                priority: L::select(priority.is_finite(), priority, most),
                assumed: unknown | !sound,
            }
        } else {
            Scores {
                score: L::select(sound, weigh(combined, weight), lanes.splat(f32::NAN)),
                priority,
                assumed: unknown,
            }
        }
    }
}

/// The score, which is 0 if it is tiny or if the considerations combine to something tiny.
#[inline(always)]
pub fn weigh<L: Lanes>(combined: L, weight: L) -> L {
    let score = combined * weight;
    let is_tiny = score.abs().lowered_to(combined).less(score.splat(TINY));
    L::select(is_tiny, score.splat(0.0), score)
}

/// The least combined score to which [`weigh`] does not give 0, so that a program needs only one comparison.
pub(super) fn least_combined(weight: f32) -> f32 {
    let (mut low, mut high) = (0_u32, 2_f32.to_bits());
    while high - low > 1 {
        let middle = low.midpoint(high);
        match weigh(f32::from_bits(middle), weight) == 0.0 {
            true => low = middle,
            false => high = middle,
        }
    }
    f32::from_bits(high)
}

impl Operand {
    #[inline(always)]
    fn read<L: Lanes>(self, lanes: L, rows: &[Row], at: usize) -> L {
        match self {
            Self::Number(value) => lanes.splat(value),
            Self::Row(register) => lanes.load(&rows[register], at).flushed(),
        }
    }
}
