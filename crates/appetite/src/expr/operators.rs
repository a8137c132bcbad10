//! What each operator computes. A NaN passes through all of them, except where it cannot matter.
//! A tiny operand counts as 0.

use super::{Binary, Unary};
use crate::lanes::Lanes;

impl Unary {
    #[inline(always)]
    pub fn apply<L: Lanes>(self, a: L) -> L {
        let a = a.flushed();
        match self {
            Self::Negate => a * a.splat(-1.0),
            Self::Not => truth(a, a.equals(a.splat(0.0))).unless_nan(a),
            Self::Abs => a.abs(),
            Self::Sqrt => a.sqrt(),
            Self::Exp => a.exp(),
            Self::Ln => a.ln(),
            Self::Floor => a.floor(),
            Self::Sin => a.sine(0.0),
            Self::Cos => a.sine(1.0),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply<L: Lanes>(self, a: L, b: L) -> L {
        let a = a.flushed();
        let b = b.flushed();
        let (zero, one) = (a.splat(0.0), a.splat(1.0));
        let compared = match self {
            Self::Less => a.less(b),
            Self::LessOrEqual => a.at_most(b),
            Self::Greater => b.less(a),
            Self::GreaterOrEqual => b.at_most(a),
            Self::Equal => a.equals(b),
            Self::NotEqual => !a.equals(b),
            Self::Or => {
                // Not `holds`: for Arm, LLVM joins two of those in a `max`, which mistakes a signalling NaN.
                let one_is_true = zero.less(a.abs()) | zero.less(b.abs());
                return L::select(one_is_true, one, zero.unless_nan(a).unless_nan(b));
            }
            Self::And => {
                let one_is_false = a.equals(zero) | b.equals(zero);
                return L::select(one_is_false, zero, one.unless_nan(a).unless_nan(b));
            }
            Self::Add => return a + b,
            Self::Subtract => return a - b,
            Self::Multiply => return a * b,
            Self::Divide => return a / b,
            Self::Power => return a.pow(b),
            Self::Modulo => return a.modulo(b),
            Self::Min => return a.lowered_to(b).unless_nan(b),
            Self::Max => return a.raised_to(b).unless_nan(b),
        };
        truth(a, compared).unless_nan(a).unless_nan(b)
    }
}

/// `if(condition, yes, no)`
#[inline(always)]
pub(crate) fn branch<L: Lanes>(condition: L, yes: L, no: L) -> L {
    L::select(condition.holds(), yes, no).unless_nan(condition)
}

#[inline(always)]
fn truth<L: Lanes>(lanes: L, mask: L::Mask) -> L {
    L::select(mask, lanes.splat(1.0), lanes.splat(0.0))
}
