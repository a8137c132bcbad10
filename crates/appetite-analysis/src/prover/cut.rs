//! Picks where to cut a cell that is in doubt. A poor pick costs time, but never makes an answer wrong.

use super::Effort;
use super::graph::{Graph, Id, Map, Node};
use super::judge::{Cell, Judge};
use crate::bounds::{Bounds, halfway, rank};
use appetite::internals::{Binary, mix};

#[derive(Clone, Copy, Debug)]
pub(super) enum Cut {
    /// Along an axis: up to the first value, and from the second on.
    At(usize, [f32; 2]),
    /// Into where a comparison holds, and where it does not.
    By(Id),
}

/// Which axes a node depends on.
#[derive(Clone, Copy, PartialEq)]
enum Dependence {
    None,
    One(usize),
    Many,
}

pub(super) struct Cutter {
    dependences: Vec<Dependence>,
    /// For each axis, the nodes that depend on no other axis.
    own: Vec<Vec<Id>>,
    /// For each node, its share of the present doubt.
    blame: Vec<f64>,
    /// Whether a cell may be cut by a comparison, which leaves its parts with no known volume.
    pub may_assume: bool,
}

impl Cell {
    pub fn whole(graph: &Graph) -> Self {
        Self {
            sides: graph.axes.iter().map(|axis| axis.bounds).collect(),
            assumed: Vec::new(),
        }
    }

    /// Keeps one side of a cut. Cuts may be applied in any order.
    pub fn keep(&mut self, cut: Cut, upper: bool) {
        match cut {
            Cut::At(axis, [below, above]) => {
                let side = &mut self.sides[axis];
                if upper && rank(above) > rank(side.low) {
                    side.low = above;
                } else if !upper && rank(below) < rank(side.high) {
                    side.high = below;
                }
            }
            Cut::By(comparison) => {
                let place = self
                    .assumed
                    .partition_point(|&(other, _)| other < comparison);
                self.assumed.insert(place, (comparison, upper));
            }
        }
    }

    pub fn corner(&self, random: u64) -> Vec<f32> {
        let end = |(side, axis): (&Bounds, u64)| {
            if mix(random ^ axis) & 1 == 1 {
                side.high
            } else {
                side.low
            }
        };
        self.sides.iter().zip(0..).map(end).collect()
    }

    pub fn middle(&self, graph: &Graph) -> Vec<f32> {
        let sides = self.sides.iter().zip(&graph.axes);
        sides
            .map(|(side, axis)| axis.snap(side.low.midpoint(side.high)))
            .collect()
    }
}

impl Cutter {
    pub fn new(graph: &Graph) -> Self {
        let mut dependences = Vec::new();
        let mut own = vec![Vec::new(); graph.axes.len()];
        for (id, node) in graph.nodes.iter().enumerate() {
            let start = if let Node::Axis(axis) = *node {
                Dependence::One(axis)
            } else {
                Dependence::None
            };
            dependences.push(node.operands().fold(start, |dependence, operand| {
                match (dependence, dependences[operand]) {
                    (Dependence::None, other) | (other, Dependence::None) => other,
                    (one, other) if one == other => one,
                    _ => Dependence::Many,
                }
            }));
            if let Dependence::One(axis) = dependences[id] {
                own[axis].push(id);
            }
        }
        Self {
            blame: vec![0.0; dependences.len()],
            dependences,
            own,
            may_assume: true,
        }
    }

    /// `judge` has the cell's bounds, and `sample` the values at its middle. `None` if nothing is left to cut.
    pub fn cut(
        &mut self,
        cell: &Cell,
        suspect: Option<usize>,
        is_rival: impl Fn(usize) -> bool,
        judge: &mut Judge,
        sample: &[Bounds],
        effort: &mut Effort,
    ) -> Option<Cut> {
        let graph = &judge.model.graph;
        effort.spend(graph.nodes.len());
        self.blame.fill(0.0);
        self.blame_options(suspect, is_rival, judge, sample);
        // An assumed comparison may yet turn out to be impossible.
        for &(comparison, _) in &cell.assumed {
            for side in graph.nodes[comparison].operands() {
                self.blame[side] += 0.02;
            }
        }
        self.spread_blame(graph, &judge.values);

        // An axis that has been cut often, and is still blamed, makes way for the others.
        let worth = |axis: usize| {
            let halvings =
                (graph.axes[axis].bounds.width() / cell.sides[axis].width().max(1e-50)).log2();
            (self.blame[self.own[axis][0]] + 1e-9) / (1.0 + halvings.max(0.0) / 4.0)
        };
        let open = (0..cell.sides.len()).filter(|&axis| cell.sides[axis].single().is_none());
        let (axis, most) = open
            .map(|axis| (axis, worth(axis)))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;

        let is_open_test = |&id: &Id| judge.values[id] == Bounds::UNIT && self.blame[id] > 0.0;
        let by_blame = |a: &Id, b: &Id| self.blame[*a].total_cmp(&self.blame[*b]);
        let across_axes = (0..graph.nodes.len()).filter(is_open_test).filter(|&id| {
            matches!(graph.nodes[id], Node::Binary(Binary::Less, a, b) if self.dependences[id] == Dependence::Many && ![a, b].iter().any(|&side| self.dependences[side] == Dependence::None))
        });
        if let Some(comparison) = across_axes
            .max_by(by_blame)
            .filter(|&id| self.may_assume && self.blame[id] >= most)
        {
            return Some(Cut::By(comparison));
        }
        let tests = self.own[axis].iter().copied().filter(is_open_test);
        let test = tests
            .filter(|&id| is_test(graph.nodes[id]))
            .max_by(by_blame);
        let side = cell.sides[axis];
        let edge = test
            .filter(|&id| self.blame[id] >= most / 4.0)
            .and_then(|test| self.edge(test, axis, side, judge, effort));
        let last = edge.unwrap_or_else(|| middle(side));
        Some(Cut::At(
            axis,
            side.cut_after(last, graph.axes[axis].is_whole),
        ))
    }

    /// Blames what keeps the likeliest rival from shutting the suspect out.
    fn blame_options(
        &mut self,
        suspect: Option<usize>,
        is_rival: impl Fn(usize) -> bool,
        judge: &Judge,
        sample: &[Bounds],
    ) {
        let options = &judge.model.options;
        let values = &judge.values;
        let promise = |&place: &usize| {
            let option = &options[place];
            let is_eligible = sample[option.eligible].surely_holds();
            let bounds = if is_eligible { sample } else { values };
            (
                is_eligible,
                bounds[option.priority].high,
                bounds[option.competes].high,
            )
        };
        let rivals = (0..options.len()).filter(|&place| {
            Some(place) != suspect && is_rival(place) && values[options[place].eligible].may_hold()
        });
        let rival = rivals
            .rev()
            .max_by(|a, b| promise(a).partial_cmp(&promise(b)).unwrap_or(a.cmp(b)));

        self.blame[judge.model.inside] += 1.0;
        for place in suspect.into_iter().chain(rival) {
            self.blame[options[place].eligible] += 1.0;
        }
        let Some((suspect, rival)) = suspect.zip(rival) else {
            return;
        };
        let (suspect, rival) = (&options[suspect], &options[rival]);
        if values[rival.priority].low <= values[suspect.priority].high {
            for pair in [
                [suspect.priority, rival.priority],
                [suspect.competes, rival.competes],
            ] {
                let is_settled = values[pair[1]].low > values[pair[0]].high
                    && judge.model.region.brain.variety == 0.0;
                self.share(
                    f64::from(!is_settled),
                    pair.map(|node| (node, doubt(values[node]))),
                );
            }
        }
    }

    /// Passes each node's blame down to the operands that make it wide.
    fn spread_blame(&mut self, graph: &Graph, values: &[Bounds]) {
        for (id, &node) in graph.nodes.iter().enumerate().rev() {
            let blame = self.blame[id];
            if blame == 0.0 || values[id].single().is_some() {
                self.blame[id] = 0.0;
                continue;
            }
            let by_width = |node: Id| (node, doubt(values[node]));
            let by_share = |node: Id| (node, doubt(values[node]) / values[node].size().max(1e-45));
            let if_open = |node: Id, matters: bool| {
                (node, f64::from(matters && values[node].single().is_none()))
            };
            match node {
                Node::Number(_) | Node::Axis(_) => {}
                Node::Unary(_, a) | Node::Map(_, a) => self.blame[a] += blame,
                Node::Binary(Binary::Multiply | Binary::Divide | Binary::Power, a, b) => {
                    self.share(blame, [a, b].map(by_share))
                }
                Node::Binary(Binary::And | Binary::Or, a, b) => {
                    let is_open =
                        |side: Id| values[side].nan || values[side].holds().single().is_none();
                    self.share(blame, [a, b].map(|side| if_open(side, is_open(side))));
                }
                Node::Binary(Binary::Min | Binary::Max, a, b) => {
                    let shows = |side: Id| {
                        values[side].nan
                            || values[side].low <= values[id].high
                                && values[id].low <= values[side].high
                    };
                    self.share(
                        blame,
                        [a, b].map(|side| (side, by_width(side).1 * f64::from(shows(side)))),
                    );
                }
                Node::Binary(_, a, b) => self.share(blame, [a, b].map(by_width)),
                Node::If(test, yes, no) => {
                    let may_hold = values[test].may_hold();
                    let may_fail = values[test].may_be_zero();
                    let is_open = may_hold && may_fail || values[test].nan;
                    let shares = [
                        (test, f64::from(is_open) * 2.0),
                        if_open(yes, may_hold),
                        if_open(no, may_fail),
                    ];
                    self.share(blame, shares);
                }
            }
        }
    }

    fn share<const N: usize>(&mut self, blame: f64, shares: [(Id, f64); N]) {
        let total: f64 = shares.iter().map(|(_, share)| share).sum();
        for (node, share) in shares.into_iter().filter(|_| total > 0.0) {
            self.blame[node] += blame * share / total;
        }
    }

    /// The [`edge`](Self::edge) of each test that depends on this axis alone, over the whole region.
    pub fn edges(&self, axis: usize, judge: &mut Judge, effort: &mut Effort) -> Vec<f32> {
        let graph = &judge.model.graph;
        let tests = self.own[axis]
            .iter()
            .filter(|&&id| is_test(graph.nodes[id]));
        let whole = graph.axes[axis].bounds;
        let mut edges =
            Vec::from_iter(tests.filter_map(|&test| self.edge(test, axis, whole, judge, effort)));
        edges.sort_by(f32::total_cmp);
        edges
    }

    /// The last value of an axis before a test that depends on it alone gives another result.
    fn edge(
        &self,
        test: Id,
        axis: usize,
        side: Bounds,
        judge: &mut Judge,
        effort: &mut Effort,
    ) -> Option<f32> {
        let graph = &judge.model.graph;
        let nodes = &self.own[axis][..=self.own[axis].binary_search(&test).ok()?];
        let mut result = |value| {
            effort.spend(nodes.len());
            for &id in nodes {
                judge.values[id] =
                    graph.bound(graph.nodes[id], |_| Bounds::exactly(value), &judge.values);
            }
            judge.values[test].may_hold()
        };
        let (mut low, mut high) = (side.low, side.high);
        let first = result(low);
        if first == result(high) {
            return None;
        }
        while rank(high) - rank(low) > 1 {
            let between = halfway(low, high);
            match result(between) == first {
                true => low = between,
                false => high = between,
            }
        }
        Some(low)
    }
}

fn is_test(node: Node) -> bool {
    matches!(
        node,
        Node::Binary(Binary::Less, ..) | Node::Map(Map::Holds, _)
    )
}

/// A value that may be NaN is in doubt, however narrow its numbers are.
fn doubt(bounds: Bounds) -> f64 {
    let may_be_either = bounds.nan && bounds.has_numbers();
    bounds.width().max(if may_be_either {
        bounds.size().max(1.0)
    } else {
        0.0
    })
}

/// A value at which to cut an interval so that neither part is empty.
pub(super) fn middle(side: Bounds) -> f32 {
    match side.low.midpoint(side.high) {
        middle if rank(side.low) <= rank(middle) && rank(middle) < rank(side.high) => middle,
        _ => side.low,
    }
}
