//! One expression for one option, by the same kernels as the programs.
//!
//! The programs give results; this says how they came about: which lazy value is still wanted,
//! which clause failed, what each consideration saw.

use crate::curve::{Kernel, Shape};
use crate::definition::{Consideration, Definition};
use crate::expr::{Binary, Expr, Node, Term, branch};
use crate::lanes::Lanes;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub number: f32,
    /// When the number is NaN only for now: the first unknown term that could change it.
    pub wants: Option<Term>,
}

pub(crate) struct Calculator<'a> {
    pub brain: &'a Definition,
    pub kernels: &'a [Kernel],
    /// Afterward, holds the value of each node of the expression.
    pub values: &'a mut Vec<Value>,
}

/// Gives `None` for a term that is not known yet.
type Read<'a> = &'a dyn Fn(Term) -> Option<f32>;

impl Calculator<'_> {
    pub fn evaluate(&mut self, expression: &Expr, read: Read) -> Value {
        self.values.clear();
        let mut value = self.push(expression, read);
        value.number = value.number.flushed();
        value
    }

    /// A consideration's x and score, given its value.
    pub fn consider(&mut self, consideration: &Consideration, value: f32) -> (f32, f32) {
        let x = consideration.range.normalize(value);
        (x, self.respond(consideration, x))
    }

    /// A consideration's score, given its x.
    #[inline]
    pub fn respond(&mut self, consideration: &Consideration, x: f32) -> f32 {
        let y = self.sample(consideration.curve, x);
        consideration.finish.apply(y)
    }

    fn push(&mut self, expression: &Expr, read: Read) -> Value {
        let base = self.values.len();
        for node in &expression.nodes {
            let operand = |place: usize| self.values[base + place];
            let (number, wants) = match *node {
                Node::Number(number) => (number, None),
                Node::Read(term) => {
                    let value = Value::read(term, read(term));
                    (value.number, value.wants)
                }
                Node::Unary(operator, a) => (operator.apply(operand(a).number), operand(a).wants),
                Node::Binary(operator, a, b) => {
                    let (a, b) = (operand(a), operand(b));
                    let logical = matches!(operator, Binary::And | Binary::Or);
                    let hopeless = !logical && (a.is_nan_for_good() || b.is_nan_for_good());
                    (
                        operator.apply(a.number, b.number),
                        a.wants.or(b.wants).filter(|_| !hopeless),
                    )
                }
                Node::If(condition, yes, no) => {
                    let (condition, yes, no) = (operand(condition), operand(yes), operand(no));
                    let taken = if condition.number.holds() { yes } else { no };
                    let wants = if condition.number.is_nan() {
                        condition.wants
                    } else {
                        taken.wants
                    };
                    (branch(condition.number, yes.number, no.number), wants)
                }
                Node::Curve {
                    curve,
                    operand: place,
                } => {
                    let value = operand(place);
                    let x = self.brain.curves[curve].range.normalize(value.number);
                    (self.sample(curve, x), value.wants)
                }
            };
            self.values.push(Value {
                number,
                wants: wants.filter(|_| number.is_nan()),
            });
        }
        self.values[self.values.len() - 1]
    }

    fn sample(&mut self, place: usize, mut x: f32) -> f32 {
        let curve = &self.brain.curves[place];
        if let Shape::Formula(formula) = &curve.shape {
            let base = self.values.len();
            x = self.push(formula, &|_| Some(x)).number.unless_nan(x);
            self.values.truncate(base);
        }
        curve.finish.apply(self.kernels[place].sample(x))
    }
}

impl Value {
    /// A term's value, which wants the term if that is not known yet.
    #[inline]
    pub fn read(term: Term, number: Option<f32>) -> Self {
        Self {
            number: number.unwrap_or(f32::NAN),
            wants: number.is_none().then_some(term),
        }
    }

    /// NaN whatever the unknown terms turn out to be.
    pub fn is_nan_for_good(self) -> bool {
        self.number.is_nan() && self.wants.is_none()
    }
}
