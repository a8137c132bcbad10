//! Arithmetic over the unknowns of a region. Equal terms are one node, and known ones are worked out.

use super::region::Quantity;
use crate::bounds::{Bounds, Response};
use appetite::internals::{
    self, Binary, Definition, Expr, Finish, Range, Shape, Term, Unary, compensate,
};
use std::collections::HashMap;

/// A place in [`Graph::nodes`].
pub(crate) type Id = usize;

/// Numbers are kept as bits, so that nodes can be compared and hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Number(u32),
    /// A place in [`Graph::axes`].
    Axis(usize),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    If(Id, Id, Id),
    Map(Map, Id),
}

/// A function of one value that is no operator of the expression language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Map {
    /// 1 or 0, and never NaN.
    Holds,
    IsFinite,
    IsNan,
    Normalize {
        low: u32,
        high: u32,
    },
    /// A place in [`Graph::responses`].
    Curve(usize),
    Finish {
        invert: bool,
        floor: u32,
    },
    /// Compensates a score for this many considerations.
    Compensate(usize),
    /// Takes a tiny number for 0.
    Flush,
    /// Seconds, as an expression reads them.
    TimeReading,
    /// Whether a wait of so many nanoseconds is over after these seconds.
    IsOver(i64),
}

/// Something that varies over the region.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub quantity: Quantity,
    pub bounds: Bounds,
    /// Only its whole numbers count. Both its ends are such, and so are those of every cell.
    pub is_whole: bool,
}

impl Axis {
    /// The value that stands for one between its ends.
    pub fn snap(self, value: f32) -> f32 {
        // Adding 0 turns -0 into 0.
        if self.is_whole {
            value.round() + 0.0
        } else {
            value
        }
    }
}

pub(crate) struct Graph<'a> {
    pub(super) brain: &'a Definition,
    /// Operands come before the nodes that use them.
    pub(super) nodes: Vec<Node>,
    /// The bounds of each node over the whole region.
    pub bounds: Vec<Bounds>,
    pub axes: Vec<Axis>,
    pub(super) responses: Vec<Response>,
    /// What building the graph has cost.
    pub steps: usize,
    known: HashMap<Node, Id>,
    quantities: HashMap<Quantity, Id>,
    shapes: HashMap<String, usize>,
    /// The place in `responses` of each of the brain's curves.
    curves: HashMap<usize, usize>,
}

/// Gives the node for a term of an expression.
pub(crate) type Read<'r, 'a> = &'r dyn Fn(&mut Graph<'a>, Term) -> Id;

/// Adding a node costs about this many steps.
const STEPS_TO_ADD: usize = 8;

impl<'a> Graph<'a> {
    pub fn new(brain: &'a Definition) -> Self {
        Self {
            brain,
            nodes: Vec::new(),
            bounds: Vec::new(),
            axes: Vec::new(),
            responses: Vec::new(),
            steps: 0,
            known: HashMap::new(),
            quantities: HashMap::new(),
            shapes: HashMap::new(),
            curves: HashMap::new(),
        }
    }

    /// Bounds a node, given the bounds of the axes and of the nodes before it.
    #[inline]
    pub(super) fn bound(
        &self,
        node: Node,
        axis: impl Fn(usize) -> Bounds,
        values: &[Bounds],
    ) -> Bounds {
        match node {
            Node::Number(bits) => Bounds::exactly(f32::from_bits(bits)),
            Node::Axis(place) => axis(place),
            Node::Unary(operator, a) => values[a].unary(operator),
            Node::Binary(operator, a, b) => values[a].binary(operator, values[b]),
            Node::If(condition, yes, no) => values[condition].branch(values[yes], values[no]),
            Node::Map(map, a) => self.map_bounds(map, values[a]),
        }
    }

    /// The value of every node, with each axis at some fraction of its way.
    pub fn values_at(&self, fraction: impl Fn(usize) -> f64) -> impl Iterator<Item = f32> {
        let axis = |place: usize| {
            let Axis {
                bounds, is_whole, ..
            } = self.axes[place];
            Bounds::exactly(bounds.along(fraction(place), is_whole))
        };
        let values = self.bound_all(axis).into_iter();
        values.map(|value| value.single().unwrap_or(f32::NAN))
    }

    /// The bounds of every node, at one point.
    pub fn at(&self, value: impl Fn(Quantity) -> f32) -> Vec<Bounds> {
        self.bound_all(|place| Bounds::exactly(value(self.axes[place].quantity)))
    }

    fn bound_all(&self, axis: impl Fn(usize) -> Bounds) -> Vec<Bounds> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            values.push(self.bound(node, &axis, &values));
        }
        values
    }

    fn map_bounds(&self, map: Map, value: Bounds) -> Bounds {
        match map {
            Map::Holds => value.holds(),
            Map::IsFinite => value.is_finite(),
            Map::IsNan => Bounds::truth(value.has_numbers(), value.nan),
            Map::Normalize { low, high } => {
                let [low, high] = [low, high].map(f32::from_bits);
                value.through(|value| Range { low, high }.normalize(value))
            }
            Map::Curve(place) => self.responses[place].over(value),
            Map::Finish { invert, floor } => {
                let floor = f32::from_bits(floor);
                value.through(|y| Finish { invert, floor }.apply(y))
            }
            Map::Compensate(count) => {
                Response::compensated(value, |score| compensate(score, count))
            }
            Map::Flush => value.flushed(),
            Map::TimeReading => value.through(internals::time_reading),
            Map::IsOver(wait) => value.through(|time| internals::is_over(wait, time).into()),
        }
    }

    fn add(&mut self, node: Node) -> Id {
        self.steps += STEPS_TO_ADD;
        let bounds = self.bound(node, |place| self.axes[place].bounds, &self.bounds);
        let node = bounds
            .single()
            .map_or(node, |value| Node::Number(value.to_bits()));
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.bounds.push(bounds);
            self.nodes.len() - 1
        })
    }

    pub fn number(&mut self, value: impl Into<f32>) -> Id {
        self.add(Node::Number(value.into().to_bits()))
    }

    pub fn quantity(&mut self, quantity: Quantity, bounds: Bounds, is_whole: bool) -> Id {
        if let Some(value) = bounds.single() {
            return self.number(value);
        }
        if let Some(&known) = self.quantities.get(&quantity) {
            return known;
        }
        self.axes.push(Axis {
            quantity,
            bounds,
            is_whole,
        });
        let node = self.add(Node::Axis(self.axes.len() - 1));
        self.quantities.insert(quantity, node);
        node
    }

    pub(super) fn map(&mut self, map: Map, a: Id) -> Id {
        self.add(Node::Map(map, a))
    }

    pub fn unary(&mut self, operator: Unary, a: Id) -> Id {
        self.add(Node::Unary(operator, a))
    }

    /// Writes every comparison with `<`, so that opposite ones share a node.
    pub fn binary(&mut self, operator: Binary, a: Id, b: Id) -> Id {
        let is = |node: Id, number| self.bounds[node].single() == Some(number);
        match operator {
            Binary::Less => self.less(a, b),
            Binary::Greater => self.less(b, a),
            Binary::Subtract if a == b && self.bounds[a].is_finite().surely_holds() => {
                self.number(0_u8)
            }
            Binary::LessOrEqual => self.binary(Binary::GreaterOrEqual, b, a),
            Binary::GreaterOrEqual => {
                let less = self.less(a, b);
                self.not(less)
            }
            Binary::NotEqual => {
                let (below, above) = (self.less(a, b), self.less(b, a));
                self.binary(Binary::Or, below, above)
            }
            Binary::Equal => {
                let differ = self.binary(Binary::NotEqual, a, b);
                self.not(differ)
            }
            Binary::Power if is(b, 2.0) => self.binary(Binary::Multiply, a, a),
            Binary::Multiply if is(a, 1.0) => b,
            Binary::Multiply | Binary::Divide | Binary::Power if is(b, 1.0) => a,
            Binary::Multiply if a == b => {
                let size = self.unary(Unary::Abs, a);
                self.add(Node::Binary(operator, size, size))
            }
            _ => self.add(Node::Binary(operator, a, b)),
        }
    }

    pub fn less(&mut self, a: Id, b: Id) -> Id {
        if a == b {
            let never = self.number(false);
            return self.branch(a, never, never);
        }
        self.add(Node::Binary(Binary::Less, a, b))
    }

    pub fn not(&mut self, a: Id) -> Id {
        self.unary(Unary::Not, a)
    }

    pub fn holds(&mut self, a: Id) -> Id {
        self.map(Map::Holds, a)
    }

    pub fn is_over(&mut self, wait: i64, seconds: Id) -> Id {
        let is_over = self.map(Map::IsOver(wait), seconds);
        self.holds(is_over)
    }

    pub fn branch(&mut self, condition: Id, yes: Id, no: Id) -> Id {
        self.add(Node::If(condition, yes, no))
    }

    /// Whether all the conditions hold. None may be NaN.
    pub fn all(&mut self, conditions: impl IntoIterator<Item = Id>) -> Id {
        let mut open = Vec::from_iter(conditions);
        open.retain(|&condition| !self.bounds[condition].surely_holds());
        self.fold(Binary::And, open)
            .unwrap_or_else(|| self.number(true))
    }

    /// Whether at least this many of the conditions hold. Each must be 1 or 0.
    pub fn at_least(&mut self, count: usize, conditions: impl IntoIterator<Item = Id>) -> Id {
        let conditions = Vec::from_iter(conditions);
        if conditions.len() == count {
            return self.all(conditions);
        }
        let [none, count] = [0.0, count as f32].map(|number| self.number(number));
        let sum = self.fold(Binary::Add, conditions).unwrap_or(none);
        self.binary(Binary::GreaterOrEqual, sum, count)
    }

    pub fn fold(&mut self, operator: Binary, operands: impl IntoIterator<Item = Id>) -> Option<Id> {
        operands
            .into_iter()
            .reduce(|a, b| self.binary(operator, a, b))
    }

    pub fn expression(&mut self, expression: &Expr, read: Read<'_, 'a>) -> Id {
        let nodes = self.each_part(expression, read);
        nodes[nodes.len() - 1]
    }

    /// The graph's node for each node of an expression.
    pub fn each_part(&mut self, expression: &Expr, read: Read<'_, 'a>) -> Vec<Id> {
        let mut ids: Vec<Id> = Vec::with_capacity(expression.nodes.len());
        for node in &expression.nodes {
            ids.push(match *node {
                internals::Node::Number(value) => self.number(value),
                internals::Node::Read(term) => read(self, term),
                internals::Node::Unary(operator, a) => self.unary(operator, ids[a]),
                internals::Node::Binary(operator, a, b) => self.binary(operator, ids[a], ids[b]),
                internals::Node::If(condition, yes, no) => {
                    self.branch(ids[condition], ids[yes], ids[no])
                }
                internals::Node::Curve { curve, operand } => {
                    self.curve(curve, self.brain.curves[curve].range, ids[operand])
                }
            });
        }
        ids
    }

    /// One of the brain's curves, at a value that `range` normalizes.
    pub fn curve(&mut self, place: usize, range: Range, value: Id) -> Id {
        let curve = &self.brain.curves[place];
        let [low, high] = [range.low, range.high].map(f32::to_bits);
        let x = self.map(Map::Normalize { low, high }, value);
        let y = match &curve.shape {
            Shape::Line => x,
            Shape::Step(edge) => {
                let edge = self.number(*edge);
                self.binary(Binary::GreaterOrEqual, x, edge)
            }
            Shape::Formula(formula) => {
                let y = self.expression(formula, &|_, _| x);
                // A formula is NaN where its x is, even if it does not read it.
                let y = if self.bounds[x].nan {
                    self.branch(x, y, y)
                } else {
                    y
                };
                self.sample(place, y)
            }
            _ => self.sample(place, x),
        };
        self.finish(curve.finish, y)
    }

    pub fn finish(&mut self, finish: Finish, y: Id) -> Id {
        if finish == Finish::default() {
            return y;
        }
        let invert = finish.invert;
        let floor = finish.floor.to_bits();
        self.map(Map::Finish { invert, floor }, y)
    }

    fn sample(&mut self, curve: usize, x: Id) -> Id {
        let response = *self.curves.entry(curve).or_insert_with(|| {
            let shape = &self.brain.curves[curve].shape;
            let spelling = format!("{shape:?}");
            self.steps += spelling.len();
            *self.shapes.entry(spelling).or_insert_with(|| {
                self.responses.push(Response::new(shape));
                self.responses.len() - 1
            })
        });
        self.map(Map::Curve(response), x)
    }

    /// The steps that it takes to bound every node once.
    pub fn size(&self) -> usize {
        let steps = |node: &Node| match *node {
            Node::Map(Map::Curve(place), _) => self.responses[place].steps(),
            Node::Binary(Binary::Power, ..) => 20,
            _ => 1,
        };
        self.nodes.iter().map(steps).sum()
    }
}

impl Node {
    pub fn operands(self) -> impl Iterator<Item = Id> {
        let operands = match self {
            Self::Number(_) | Self::Axis(_) => [None; 3],
            Self::Unary(_, a) | Self::Map(_, a) => [Some(a), None, None],
            Self::Binary(_, a, b) => [Some(a), Some(b), None],
            Self::If(a, b, c) => [a, b, c].map(Some),
        };
        operands.into_iter().flatten()
    }
}
