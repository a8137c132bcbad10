//! From actions to routines: equal terms are computed once, and rows are reused to stay in the cache.

use super::routine::{Operand, Operation, Register, Routine, least_combined};
use crate::curve::{Finish, Range, Shape};
use crate::definition::{Combine, Definition, Need};
use crate::expr::{Binary, Expr, Node, Term};
use crate::hash::Map;
use crate::lanes::{Lanes, TINY};
use std::hash::{Hash, Hasher};
use std::mem::discriminant;

/// The results of this many operations fit in the fastest cache with room to spare.
const MOST_JOINED: usize = 40;

/// While compiling, every value has a register of its own. [`Compiler::finish`] then packs them.
pub(super) struct Compiler<'a> {
    brain: &'a Definition,
    /// For each input that the program can read straight from the agents' columns, the column's index.
    columns: &'a [Option<usize>],
    routines: Vec<Routine>,
    routine: Routine,
    values: usize,
    /// Inputs are the same for every action; the other terms are keyed by theirs.
    loaded: Map<(Term, Option<usize>), Register>,
    computed: Map<Key, Register>,
}

impl<'a> Compiler<'a> {
    pub fn new(brain: &'a Definition, columns: &'a [Option<usize>]) -> Self {
        Self {
            brain,
            columns,
            routines: Vec::new(),
            routine: Routine::empty(),
            values: 0,
            loaded: Map::default(),
            computed: Map::default(),
        }
    }

    /// Adds a routine that scores this action and tests its conditions.
    pub fn action(&mut self, place: usize) {
        let action = &self.brain.actions[place];
        [self.routine.when, self.routine.require, self.routine.until] =
            [&action.when, &action.require, &action.until]
                .map(|condition| Some(self.expression(condition.as_ref()?, place, None)));
        [self.routine.priority, self.routine.weight] =
            [&action.priority, &action.weight].map(|factor| match factor.as_number() {
                Some(number) if number.is_finite() => Operand::Number(number.flushed()),
                _ => Operand::Row(self.expression(factor, place, None)),
            });
        if let Operand::Number(weight) = self.routine.weight {
            self.routine.least_combined = least_combined(weight);
        }
        for consideration in &action.considerations {
            let normalize = match consideration
                .input
                .as_term()
                .and_then(|term| self.column(term))
                .filter(|_| !consideration.range.is_narrow())
            {
                Some(column) => Operation::Column(column, Some(consideration.range)),
                None => {
                    let value = self.expression(&consideration.input, place, None);
                    self.normalize(consideration.range, value)
                }
            };
            let score = self.curve(consideration.curve, normalize, consideration.finish);
            self.routine.considerations.push(score);
        }
        self.routine.combine = action.combine;
        self.close_stage();
    }

    /// Adds a routine that only tests this action's `until`, if it has one.
    pub fn until(&mut self, place: usize) {
        if let Some(until) = &self.brain.actions[place].until {
            self.routine.until = Some(self.expression(until, place, None));
            self.close_stage();
        }
    }

    /// Adds a routine that only tests the `when` of one of this action's needs, if it has one.
    pub fn need(&mut self, place: usize, need: &Need) {
        if let Some(when) = &need.when {
            self.routine.when = Some(self.expression(when, place, None));
            self.close_stage();
        }
    }

    /// Adds a routine for a sight or a measure: a condition, and a [value](Routine::value).
    pub fn condition_and_value(&mut self, condition: Option<&Expr>, value: &Expr) {
        self.routine.when = condition.map(|it| self.expression(it, 0, None));
        self.routine.weight = match value.as_number() {
            Some(number) if number.is_finite() => Operand::Number(number.flushed()),
            _ => Operand::Row(self.expression(value, 0, None)),
        };
        self.close_stage();
    }

    /// The routines, and how many rows they need.
    pub fn finish(mut self) -> (Vec<Routine>, usize) {
        self.join_stages();
        let mut reads_left = vec![0_usize; self.values];
        for routine in &mut self.routines {
            routine.visit(|usage, value| reads_left[*value] += usize::from(usage == Usage::Read));
        }
        let mut packed = vec![0; self.values];
        let mut free = Vec::new();
        let mut needed = 0;
        for routine in &mut self.routines {
            routine.visit(|usage, value| {
                if usage == Usage::Write {
                    packed[*value] = free.pop().unwrap_or(needed);
                    needed = needed.max(packed[*value] + 1);
                } else {
                    reads_left[*value] -= 1;
                    free.extend((reads_left[*value] == 0).then_some(packed[*value]));
                }
                *value = packed[*value];
            });
        }
        (self.routines, needed)
    }

    /// Moves the operations of a routine that loads nothing up into an earlier one. Its results are then
    /// long finished when they are read, and the CPU need not wait for them.
    fn join_stages(&mut self) {
        let mut host = 0;
        for guest in 1..self.routines.len() {
            let together =
                self.routines[host].operations.len() + self.routines[guest].operations.len();
            if self.routines[guest].loads.is_empty() && together <= MOST_JOINED {
                let operations = std::mem::take(&mut self.routines[guest].operations);
                self.routines[host].operations.extend(operations);
            } else {
                host = guest;
            }
        }
    }

    fn close_stage(&mut self) {
        self.routines
            .push(std::mem::replace(&mut self.routine, Routine::empty()));
    }

    /// `x` is given inside a formula curve.
    fn expression(&mut self, expression: &Expr, action: usize, x: Option<Register>) -> Register {
        let mut values: Vec<Register> = Vec::with_capacity(expression.nodes.len());
        for node in &expression.nodes {
            let value = match *node {
                Node::Number(number) => self.compute(Operation::Number(number)),
                Node::Read(term) => x.unwrap_or_else(|| self.load(term, action)),
                Node::Unary(operator, a) => self.compute(Operation::Unary(operator, values[a])),
                Node::Binary(Binary::Power, a, b) if expression.nodes[b] == Node::Number(2.0) => {
                    self.compute(Operation::Binary(Binary::Multiply, values[a], values[a]))
                }
                Node::Binary(operator, a, b) => {
                    self.compute(Operation::Binary(operator, values[a], values[b]))
                }
                Node::If(condition, a, b) => {
                    self.compute(Operation::If(values[condition], values[a], values[b]))
                }
                Node::Curve { curve, operand } => {
                    let normalize = self.normalize(self.brain.curves[curve].range, values[operand]);
                    self.curve(curve, normalize, Finish::default())
                }
            };
            values.push(value);
        }
        values[values.len() - 1]
    }

    fn normalize(&mut self, range: Range, mut value: Register) -> Operation {
        if range.is_narrow() {
            // Every operator flushes its operands, and this one does nothing else.
            value = self.compute(Operation::Binary(Binary::Min, value, value));
        }
        Operation::Normalize(range, value)
    }

    fn curve(&mut self, place: usize, normalize: Operation, after: Finish) -> Register {
        let curve = &self.brain.curves[place];
        let mut x = self.compute(normalize);
        if let Shape::Formula(formula) = &curve.shape {
            let y = self.expression(formula, 0, Some(x));
            x = self.compute(Operation::UnlessNan(y, x));
        }
        let mut finishes = [curve.finish, after]
            .into_iter()
            .filter(|finish| *finish != Finish::default());
        let mut y = match curve.shape {
            Shape::Line => x,
            _ => self.compute(Operation::Curve(
                place,
                finishes.next().unwrap_or_default(),
                x,
            )),
        };
        for finish in finishes {
            y = self.compute(Operation::Finish(finish, y));
        }
        y
    }

    fn column(&self, term: Term) -> Option<usize> {
        let Term::Input(input) = term else {
            return None;
        };
        *self.columns.get(input)?
    }

    fn load(&mut self, term: Term, action: usize) -> Register {
        if let Some(column) = self.column(term) {
            return self.compute(Operation::Column(column, None));
        }
        let owner = (!matches!(term, Term::Input(_))).then_some(action);
        *self.loaded.entry((term, owner)).or_insert_with(|| {
            self.routine.loads.push((term, self.values));
            self.values += 1;
            self.values - 1
        })
    }

    fn compute(&mut self, operation: Operation) -> Register {
        *self.computed.entry(Key(operation)).or_insert_with(|| {
            self.routine.operations.push((operation, self.values));
            self.values += 1;
            self.values - 1
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Read,
    Write,
}

impl Routine {
    fn empty() -> Self {
        Self {
            loads: Vec::new(),
            operations: Vec::new(),
            when: None,
            require: None,
            until: None,
            priority: Operand::Number(0.0),
            weight: Operand::Number(1.0),
            least_combined: TINY,
            considerations: Vec::new(),
            combine: Combine::Product,
        }
    }

    /// Visits every use of a register, in the order in which they happen.
    fn visit(&mut self, mut visitor: impl FnMut(Usage, &mut Register)) {
        for (_, to) in &mut self.loads {
            visitor(Usage::Write, to);
        }
        for (operation, to) in &mut self.operations {
            operation
                .operands()
                .for_each(|operand| visitor(Usage::Read, operand));
            visitor(Usage::Write, to);
        }
        let conditions = [&mut self.when, &mut self.require, &mut self.until]
            .into_iter()
            .flatten();
        let factors = [&mut self.priority, &mut self.weight]
            .into_iter()
            .filter_map(|factor| match factor {
                Operand::Row(register) => Some(register),
                Operand::Number(_) => None,
            });
        for result in conditions.chain(factors).chain(&mut self.considerations) {
            visitor(Usage::Read, result);
        }
    }
}

impl Operation {
    fn operands(&mut self) -> impl Iterator<Item = &mut Register> {
        let operands = match self {
            Self::Number(_) | Self::Column(..) => [None, None, None],
            Self::Unary(_, a)
            | Self::Normalize(_, a)
            | Self::Curve(_, _, a)
            | Self::Finish(_, a) => [Some(a), None, None],
            Self::Binary(_, a, b) | Self::UnlessNan(a, b) => [Some(a), Some(b), None],
            Self::If(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        operands.into_iter().flatten()
    }

    /// The bits of its numbers, which tell 0 from -0.
    fn numbers(self) -> [u32; 2] {
        match self {
            Self::Number(number) => [number.to_bits(), 0],
            Self::Column(column, range) => [
                column as u32,
                range.map_or(0, |range| range.high.to_bits() ^ range.low.to_bits()),
            ],
            Self::Normalize(range, _) => [range.low.to_bits(), range.high.to_bits()],
            Self::Curve(curve, finish, _) => [finish.floor.to_bits(), curve as u32],
            Self::Finish(finish, _) => [finish.floor.to_bits(), 0],
            _ => [0, 0],
        }
    }
}

/// An operation that a map can hold.
struct Key(Operation);

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 && self.0.numbers() == other.0.numbers()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut operation = self.0;
        (discriminant(&operation), operation.numbers()).hash(hasher);
        operation
            .operands()
            .for_each(|operand| operand.hash(hasher));
    }
}
