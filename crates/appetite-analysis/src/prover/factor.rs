//! A lower bound on the volume in which an option ranks first, for brains with many rivals.
//!
//! Cutting a region for all rivals at once multiplies their cells. But once an option's own rank is bounded, rivals
//! that read different values are independent, and the share in which none beats it is the product of their shares.
//! So the values that rivals have in common are cut coarsely and then taken at their worst, and each group is counted by itself.

use super::Effort;
use super::cut::{Cutter, middle};
use super::graph::{Graph, Id, Node};
use super::judge::Judge;
use super::model::Model;
use crate::bounds::{self, Bounds};
use appetite::internals::Binary;
use std::collections::{BTreeSet, HashMap};

/// A set of axes, a bit for each.
type Axes = u128;

pub(super) struct Factoring<'a> {
    model: &'a Model<'a>,
    /// For each option, the nodes that it is made of.
    nodes: Vec<Vec<Id>>,
    /// For each axis, the last value before each test of it alone gives another result. In order.
    edges: Vec<Vec<f32>>,
    sides: Vec<Bounds>,
    values: Vec<Bounds>,
    is_live: Vec<bool>,
    /// Numbers each different remainder of an option: what is left of its arithmetic in some cell.
    remainders: HashMap<Vec<u32>, u32>,
    /// The share of each group that has been counted, by the rank to beat, its remainders and its free axes.
    shares: HashMap<(Vec<u32>, Axes), f64>,
    /// How many times a value that rivals have in common is halved.
    depth: u32,
}

/// What the bounds say of an option in one cell.
#[derive(Clone, Copy)]
struct Bounded {
    option: usize,
    eligible: Bounds,
    priority: Bounds,
    competes: Bounds,
    /// The axes that those still depend on.
    live: Axes,
    remainder: u32,
}

/// The least that the counted option ranks in one cell.
#[derive(Clone, Copy)]
struct Rank {
    option: usize,
    priority: f32,
    competes: f32,
}

impl<'a> Factoring<'a> {
    /// `None` if the model has more axes than a set can hold.
    pub fn new(judge: &mut Judge<'a>, cutter: &Cutter, effort: &mut Effort) -> Option<Self> {
        let model = judge.model;
        let graph = &model.graph;
        if graph.axes.len() > Axes::BITS as usize {
            return None;
        }
        let nodes = model.options.iter().map(|option| {
            let nodes = made_of(
                graph,
                [
                    model.inside,
                    option.eligible,
                    option.priority,
                    option.competes,
                ],
            );
            effort.spend(10 * nodes.len());
            nodes
        });
        Some(Self {
            nodes: nodes.collect(),
            edges: (0..graph.axes.len())
                .map(|axis| cutter.edges(axis, judge, effort))
                .collect(),
            model,
            sides: graph.axes.iter().map(|axis| axis.bounds).collect(),
            values: graph.bounds.clone(),
            is_live: vec![false; graph.nodes.len()],
            remainders: HashMap::new(),
            shares: HashMap::new(),
            depth: 0,
        })
    }

    /// At most the share of the model's box in which an option is eligible and ranks first. More `depth` comes closer.
    /// What the effort does not reach counts as lost.
    pub fn least_volume(&mut self, option: usize, depth: u32, effort: &mut Effort) -> f64 {
        self.depth = depth;
        self.shares.clear();
        let rivals = (0..self.model.options.len()).filter(|&it| it != option);
        let rivals = Vec::from_iter(rivals.map(|it| self.bound(it, false, effort)));
        self.cut_own(option, &rivals, effort)
    }

    /// Cuts the option's own axes, until its rank is narrow.
    fn cut_own(&mut self, option: usize, rivals: &[Bounded], effort: &mut Effort) -> f64 {
        let own = self.bound(option, true, effort);
        let best = Rank {
            option,
            priority: own.priority.high,
            competes: own.competes.high,
        };
        if !effort.spend(rivals.len())
            || !own.eligible.may_hold()
            || rivals.iter().any(|it| it.surely_beats(best))
        {
            return 0.0;
        }
        let worst = Rank {
            option,
            priority: own.priority.low,
            competes: own.competes.low,
        };
        let is_sure = own.eligible.surely_holds();
        let is_narrow = own.priority.single().is_some()
            && own.competes.low >= own.competes.high * (1.0 - self.fineness() as f32);
        let has_no_rival = rivals.iter().all(|it| !it.may_beat(worst));
        let open = each(own.live).filter(|_| !(is_sure && (is_narrow || has_no_rival)));
        let cuts = open.filter_map(|axis| Some((axis, self.cut_of(axis, self.fineness() / 2.0)?)));
        match cuts.max_by(|a, b| self.need(a.0).total_cmp(&self.need(b.0))) {
            Some((axis, cut)) => {
                self.both_sides(axis, cut, rivals, effort, |this, rivals, effort| {
                    this.cut_own(option, rivals, effort)
                })
            }
            None if is_sure => {
                // Ranks that are nearly alike are made so, that their groups are counted once.
                let dropped = if own.competes.single().is_some() {
                    0
                } else {
                    (1 << (22 - self.depth)) - 1
                };
                let competes =
                    f32::from_bits(worst.competes.to_bits() & !dropped).min(worst.competes);
                self.safe_share(Rank { competes, ..worst }, rivals, Axes::MAX, effort)
            }
            None => 0.0,
        }
    }

    /// The share of the cell in which no rival beats the rank, whatever the axes that are not `free` are.
    fn safe_share(
        &mut self,
        rank: Rank,
        rivals: &[Bounded],
        free: Axes,
        effort: &mut Effort,
    ) -> f64 {
        if !effort.spend(10 + 2 * rivals.len()) || rivals.iter().any(|it| it.surely_beats(rank)) {
            return 0.0;
        }
        let mut groups = Vec::<(Axes, Vec<Bounded>)>::new();
        for &rival in rivals.iter().filter(|it| it.may_beat(rank)) {
            let mut group = (rival.live & free, vec![rival]);
            for (axes, others) in groups.extract_if(.., |(axes, _)| *axes & rival.live != 0) {
                group.0 |= axes;
                group.1.extend(others);
            }
            groups.push(group);
        }
        // A small group is quick to count, and may leave nothing to multiply.
        groups.sort_by_key(|(axes, _)| axes.count_ones());
        let mut product = 1.0;
        for (axes, mut group) in groups {
            group.sort_by_key(|it| it.option);
            let rank_bits = [rank.priority, rank.competes].map(f32::to_bits);
            let key = (
                Vec::from_iter(group.iter().map(|it| it.remainder).chain(rank_bits)),
                axes,
            );
            effort.spend(15);
            product *= match self.shares.get(&key) {
                Some(&share) => share,
                None => {
                    let share = self.group_share(rank, &group, axes, effort);
                    *self.shares.entry(key).or_insert(share)
                }
            };
            if product == 0.0 {
                break;
            }
        }
        product
    }

    fn group_share(
        &mut self,
        rank: Rank,
        group: &[Bounded],
        free: Axes,
        effort: &mut Effort,
    ) -> f64 {
        let readers = |axis: usize| group.iter().filter(|it| it.live >> axis & 1 == 1).count();
        let worth = |&axis: &usize| (readers(axis), self.need(axis));
        let Some(axis) =
            each(free).max_by(|a, b| worth(a).partial_cmp(&worth(b)).unwrap_or(a.cmp(b)))
        else {
            return 0.0;
        };
        // The last value that a group has left costs only a few cuts more to narrow well.
        let least_width = match free.count_ones() {
            1 => self.fineness() / 32.0,
            _ => self.fineness(),
        };
        match self.cut_of(axis, least_width) {
            Some(cut) => self.both_sides(axis, cut, group, effort, |this, group, effort| {
                this.safe_share(rank, group, free, effort)
            }),
            None => self.safe_share(rank, group, free & !(1 << axis), effort),
        }
    }

    /// The mean of a share on the two sides of a cut, by their volumes.
    fn both_sides(
        &mut self,
        axis: usize,
        cut @ [below, above]: [f32; 2],
        rivals: &[Bounded],
        effort: &mut Effort,
        share: impl Fn(&mut Self, &[Bounded], &mut Effort) -> f64,
    ) -> f64 {
        let side = self.sides[axis];
        let lower = side.share_below(cut, self.model.graph.axes[axis].is_whole);
        let mut sum = 0.0;
        for (part, volume) in [
            (Bounds::new(above, side.high), 1.0 - lower),
            (Bounds::new(side.low, below), lower),
        ] {
            self.sides[axis] = part;
            let rivals = rivals.iter().map(|&rival| match rival.live >> axis & 1 {
                1 => self.bound(rival.option, false, effort),
                _ => rival,
            });
            let rivals = Vec::from_iter(rivals);
            sum += volume * share(self, &rivals, effort);
        }
        self.sides[axis] = side;
        sum
    }

    fn fineness(&self) -> f64 {
        0.5_f64.powi(self.depth as i32)
    }

    /// The middle one of the edges in an axis's side.
    fn edge_of(&self, axis: usize) -> Option<f32> {
        let (side, edges) = (self.sides[axis], &self.edges[axis]);
        let [first, end] = [side.low, side.high]
            .map(|end| edges.partition_point(|&it| bounds::rank(it) < bounds::rank(end)));
        (first < end).then(|| edges[first.midpoint(end)])
    }

    /// The share of an axis that its side spans, or more than any if a test is to be settled in it.
    fn need(&self, axis: usize) -> f64 {
        let span = self.sides[axis].width()
            / self.model.graph.axes[axis]
                .bounds
                .width()
                .max(f64::MIN_POSITIVE);
        span + f64::from(self.edge_of(axis).is_some())
    }

    fn cut_of(&self, axis: usize, least_width: f64) -> Option<[f32; 2]> {
        let side = self.sides[axis];
        let last = self.edge_of(axis).unwrap_or_else(|| middle(side));
        let is_worth_it = side.low < side.high && self.need(axis) > least_width * 1.001;
        is_worth_it.then(|| side.cut_after(last, self.model.graph.axes[axis].is_whole))
    }

    /// The option that is counted must also be `inside` the model.
    fn bound(&mut self, option: usize, is_counted: bool, effort: &mut Effort) -> Bounded {
        let graph = &self.model.graph;
        let candidate = &self.model.options[option];
        let nodes = &self.nodes[option];
        effort.spend(15 + 2 * nodes.len());
        for &id in nodes {
            self.values[id] = graph.bound(graph.nodes[id], |axis| self.sides[axis], &self.values);
        }
        let roots = [candidate.eligible, candidate.priority, candidate.competes];
        for root in roots
            .into_iter()
            .chain(is_counted.then_some(self.model.inside))
        {
            self.is_live[root] = true;
        }
        let mut live = 0;
        let mut remainder = vec![option as u32];
        for &id in nodes.iter().rev() {
            let value = self.values[id];
            match (
                std::mem::take(&mut self.is_live[id]),
                value.single(),
                graph.nodes[id],
            ) {
                (false, ..) | (.., Node::Number(_)) => {}
                (_, Some(single), _) => {
                    remainder.extend([id as u32, single.to_bits(), single.to_bits()])
                }
                (.., Node::Axis(axis)) => {
                    live |= 1 << axis;
                    remainder.extend([id as u32, value.low.to_bits(), value.high.to_bits()]);
                }
                (.., node) => node.operands().for_each(|it| self.is_live[it] = true),
            }
        }
        let [mut eligible, priority, competes] = roots.map(|root| self.values[root]);
        if is_counted {
            eligible = eligible.binary(Binary::And, self.values[self.model.inside]);
        }
        let next = self.remainders.len() as u32;
        let remainder = *self.remainders.entry(remainder).or_insert(next);
        Bounded {
            option,
            eligible,
            priority,
            competes,
            live,
            remainder,
        }
    }
}

impl Bounded {
    fn may_beat(&self, rank: Rank) -> bool {
        let wins_a_tie = self.option < rank.option && self.competes.high == rank.competes;
        let may_outscore = self.competes.high > rank.competes || wins_a_tie;
        self.eligible.may_hold()
            && (self.priority.high > rank.priority
                || self.priority.high == rank.priority && may_outscore)
    }

    fn surely_beats(&self, rank: Rank) -> bool {
        let outscores = self.competes.low > rank.competes;
        self.eligible.surely_holds()
            && (self.priority.low > rank.priority
                || self.priority.low == rank.priority && outscores)
    }
}

fn each(axes: Axes) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(axes), |rest| Some(rest & rest.wrapping_sub(1)));
    rests
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// These nodes and all their operands, in order.
fn made_of(graph: &Graph, roots: [Id; 4]) -> Vec<Id> {
    let mut found = BTreeSet::new();
    let mut waiting = Vec::from(roots);
    while let Some(id) = waiting.pop() {
        if found.insert(id) {
            waiting.extend(graph.nodes[id].operands());
        }
    }
    found.into_iter().collect()
}
