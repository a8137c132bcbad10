//! Compares nodes by how they are made, where their bounds overlap.
//!
//! No cutting separates two scores that are equal, or that meet along a `where` such as
//! `hunger < energy`. But if they are the same rising function of two values, they keep those values' order.

use super::graph::{Graph, Id, Map, Node};
use super::model::Product;
use crate::bounds::Bounds;
use appetite::internals::Binary;
use std::cell::Cell;
use std::cmp::Ordering;

/// How many pairs of nodes one comparison may look at.
const MOST_STEPS: usize = 100;

/// What is known in one cell.
pub(super) struct Order<'a> {
    pub graph: &'a Graph<'a>,
    pub values: &'a [Bounds],
    /// The comparisons that the cell takes as true or as false.
    assumed: &'a [(Id, bool)],
    /// What the comparisons have cost so far.
    pub steps: Cell<usize>,
    limit: Cell<usize>,
}

impl<'a> Order<'a> {
    pub fn new(graph: &'a Graph<'a>, values: &'a [Bounds], assumed: &'a [(Id, bool)]) -> Self {
        Self {
            graph,
            values,
            assumed,
            steps: Cell::new(0),
            limit: Cell::new(0),
        }
    }

    /// Whether `a` is at least `b`, wherever both are numbers.
    pub fn at_least(&self, a: Id, b: Id) -> bool {
        self.limit.set(self.steps.get() + MOST_STEPS);
        self.is_above(a, b)
    }

    /// Whether `then` holds wherever `given` does.
    pub fn implies(&self, given: Id, then: Id) -> bool {
        self.limit.set(self.steps.get() + MOST_STEPS);
        self.follows(given, then)
    }

    /// A lower bound on `a` / `b`, once shared factors are cancelled. 0 if no bound is known.
    pub fn ratio(&self, a: &Product, b: &Product) -> f32 {
        self.steps
            .update(|steps| steps + a.factors.len() * b.factors.len() / 8 + 1);
        let mut own = 1.0;
        let mut unshared = b.factors.clone();
        for factor in &a.factors {
            match unshared.iter().position(|other| other == factor) {
                Some(place) => _ = unshared.swap_remove(place),
                None if self.values[*factor].nan => return 0.0,
                None => own *= f64::from(self.values[*factor].low),
            }
        }
        let other: f64 = unshared
            .iter()
            .map(|&factor| f64::from(self.values[factor].high))
            .product();
        if a.root != b.root || other < 1e-200 {
            return 0.0;
        }
        // What rounding can take from 64 factors, or from their logarithms.
        let rounding = if a.root == 1 { 2e-5 } else { 2e-3 };
        ((own / other).powf(1.0 / a.root as f64) * (1.0 - rounding)).min(1e6) as f32
    }

    fn take_step(&self) -> bool {
        self.steps.update(|steps| steps + 1);
        self.steps.get() < self.limit.get()
    }

    fn follows(&self, given: Id, then: Id) -> bool {
        if given == then || self.values[then].surely_holds() {
            return true;
        }
        if !self.values[then].may_hold() || !self.take_step() {
            return false;
        }
        match (self.graph.nodes[given], self.graph.nodes[then]) {
            (_, Node::Binary(Binary::And, a, b)) => {
                self.follows(given, a) && self.follows(given, b)
            }
            (_, Node::Map(Map::Holds, then)) => self.follows(given, then),
            (Node::Binary(Binary::And, a, b), _) => self.follows(a, then) || self.follows(b, then),
            (Node::Map(Map::Holds, given), _) => self.follows(given, then),
            (Node::Binary(Binary::Less, a, b), Node::Binary(Binary::Less, c, d)) => {
                let is_number = |node: Id, like| node == like || !self.values[node].nan;
                is_number(c, a) && is_number(d, b) && self.is_above(a, c) && self.is_above(d, b)
            }
            _ => false,
        }
    }

    fn is_above(&self, a: Id, b: Id) -> bool {
        let nodes = &self.graph.nodes;
        let values = self.values;
        if a == b || values[a].low >= values[b].high {
            return true;
        }
        if values[a].high < values[b].low || !self.take_step() {
            return false;
        }
        let is_positive = |node: Id| values[node].low >= 0.0;
        let alike = match (nodes[a], nodes[b]) {
            (Node::Map(map, a), Node::Map(other, b)) if map == other => match self.trend(map) {
                Some(Ordering::Greater) => self.is_above(a, b),
                Some(_) => self.is_above(b, a),
                None => false,
            },
            (Node::Binary(operator, a, c), Node::Binary(other, b, d)) if operator == other => {
                let each = || {
                    self.is_above(a, b) && self.is_above(c, d)
                        || self.is_above(a, d) && self.is_above(c, b)
                };
                match operator {
                    Binary::Add | Binary::Min | Binary::Max => each(),
                    Binary::Multiply => is_positive(b) && is_positive(d) && each(),
                    Binary::Subtract => self.is_above(a, b) && self.is_above(d, c),
                    Binary::Divide => c == d && values[c].low > 0.0 && self.is_above(a, b),
                    _ => false,
                }
            }
            _ => false,
        };
        let shrinks = |value: Id, factor: Id| {
            is_positive(value) && values[factor].high <= 1.0 && self.is_above(a, value)
        };
        alike
            || matches!(nodes[b], Node::Binary(Binary::Multiply, x, y) if shrinks(x, y) || shrinks(y, x))
            || self.assumed.iter().any(|&(comparison, holds)| {
                let Node::Binary(_, left, right) = nodes[comparison] else {
                    return false;
                };
                let (higher, lower) = if holds { (right, left) } else { (left, right) };
                higher == a && self.is_above(lower, b)
            })
    }

    fn trend(&self, map: Map) -> Option<Ordering> {
        match map {
            Map::Normalize { low, high } => f32::from_bits(high).partial_cmp(&f32::from_bits(low)),
            Map::Curve(place) => self.graph.responses[place].trend,
            Map::Finish { invert: true, .. } => Some(Ordering::Less),
            Map::Finish { .. } | Map::Flush | Map::TimeReading | Map::IsOver(_) => {
                Some(Ordering::Greater)
            }
            Map::Holds | Map::IsFinite | Map::IsNan | Map::Compensate(_) => None,
        }
    }
}
