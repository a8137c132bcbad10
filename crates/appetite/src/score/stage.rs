//! The part of a program that scores one action, and the loop that runs it.

use super::combine::combine;
use crate::curve::{Finish, Kernel, Range};
use crate::definition::Combine;
use crate::expr::{Binary, Term, Unary, branch};
use crate::lanes::{BLOCK, Lanes, Row};

/// The place of a row among those that a program works in.
pub(crate) type Register = usize;

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    /// Rows for the caller to fill before [`Stage::run`].
    pub loads: Vec<(Term, Register)>,
    pub(super) operations: Vec<(Operation, Register)>,
    pub when: Option<Register>,
    pub require: Option<Register>,
    pub until: Option<Register>,
    pub priority: Operand,
    pub(super) weight: Operand,
    pub(super) considerations: Vec<Register>,
    pub(super) combine: Combine,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    /// Always finite.
    Number(f32),
    Row(Register),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    Number(f32),
    Unary(Unary, Register),
    Binary(Binary, Register, Register),
    If(Register, Register, Register),
    /// The first, or NaN where the second is.
    UnlessNan(Register, Register),
    Normalize(Range, Register),
    Curve(usize, Finish, Register),
    Finish(Finish, Register),
}

/// What one vector of options scored.
pub(crate) struct Scores<L: Lanes> {
    pub score: L,
    pub priority: L,
    /// Where a consideration is NaN, or the weight or the priority is not finite.
    pub invalid: L::Mask,
}

impl Stage {
    /// Computes every value for the first `count` lanes.
    pub fn run<L: Lanes>(&self, lanes: L, count: usize, kernels: &[Kernel], rows: &mut [Row]) {
        lanes.enable(
            #[inline(always)]
            || self.run_inline(lanes, count, kernels, rows),
        );
    }

    #[inline(always)]
    fn run_inline<L: Lanes>(&self, lanes: L, count: usize, kernels: &[Kernel], rows: &mut [Row]) {
        let mut at = 0;
        while at < count.min(BLOCK) {
            for (operation, to) in &self.operations {
                macro_rules! read {
                    ($register:expr) => {
                        lanes.load(&rows[$register], at)
                    };
                }
                let value = match *operation {
                    Operation::Number(value) => lanes.splat(value),
                    Operation::Unary(operator, a) => operator.apply(read!(a)),
                    Operation::Binary(operator, a, b) => operator.apply(read!(a), read!(b)),
                    Operation::If(condition, a, b) => branch(read!(condition), read!(a), read!(b)),
                    Operation::UnlessNan(a, b) => read!(a).unless_nan(read!(b)),
                    Operation::Normalize(range, a) => range.normalize(read!(a)),
                    Operation::Curve(curve, finish, x) => {
                        finish.apply(kernels[curve].sample(read!(x)))
                    }
                    Operation::Finish(finish, y) => finish.apply(read!(y)),
                };
                value.store(&mut rows[*to], at);
            }
            at += L::WIDTH;
        }
    }

    /// The scores of the lanes from `at`, once the stage has run.
    ///
    /// When `hopeful`, a NaN stands for a value that is not known yet, and an invalid lane gets the
    /// highest score and priority that it could turn out to have.
    #[inline(always)]
    pub fn scores<L: Lanes>(&self, lanes: L, rows: &[Row], at: usize, hopeful: bool) -> Scores<L> {
        let (mut combined, mut invalid) =
            combine(self.combine, lanes, &self.considerations, rows, at, hopeful);
        let (mut weight, mut priority) = (
            self.weight.read(lanes, rows, at),
            self.priority.read(lanes, rows, at),
        );
        if let Operand::Row(_) = self.weight {
            invalid = invalid | !weight.is_finite();
        }
        if let Operand::Row(_) = self.priority {
            invalid = invalid | !priority.is_finite();
        }
        combined = L::select(
            combined.less(lanes.splat(1e-30)),
            lanes.splat(0.0),
            combined,
        );
        if hopeful {
            weight = L::select(weight.is_nan(), lanes.splat(f32::MAX), weight);
            priority = L::select(priority.is_nan(), lanes.splat(f32::MAX), priority);
        }
        Scores {
            score: combined * weight,
            priority,
            invalid,
        }
    }
}

impl Operand {
    #[inline(always)]
    fn read<L: Lanes>(self, lanes: L, rows: &[Row], at: usize) -> L {
        match self {
            Self::Number(value) => lanes.splat(value),
            Self::Row(register) => lanes.load(&rows[register], at),
        }
    }
}
