//! The rules of choosing, for options that are only bounded. On a single situation they are exact.

use super::Effort;
use super::graph::Id;
use super::model::{Candidate, Model};
use super::order::Order;
use crate::bounds::Bounds;
use appetite::TargetId;
use appetite::internals::{Definition, Expectation, ExpectedOption};
use std::collections::BTreeMap;

/// The outcomes that a search looks for.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// For each action, whether to look for its being chosen or drawn.
    actions: Vec<bool>,
    /// The same for an action on one target, which overrides `actions`.
    options: BTreeMap<(usize, TargetId), bool>,
    /// Whether to look for nothing being chosen.
    pub idle: bool,
}

impl Question {
    fn new(brain: &Definition, is_sought: impl Fn(usize) -> bool, idle: bool) -> Self {
        let actions = (0..brain.actions.len()).map(is_sought).collect();
        Self {
            actions,
            options: BTreeMap::new(),
            idle,
        }
    }

    pub fn wins(brain: &Definition, action: usize) -> Self {
        Self::new(brain, |place| place == action, false)
    }

    pub fn idles(brain: &Definition) -> Self {
        Self::new(brain, |_| false, true)
    }

    /// A question that every situation answers, which tells whether a region is empty.
    pub fn anything(brain: &Definition) -> Self {
        Self::new(brain, |_| true, true)
    }

    pub fn breaks(brain: &Definition, expectation: &Expectation) -> Self {
        let chosen = expectation.choose.as_deref().unwrap_or_default();
        let mut question = Self::new(brain, |_| expectation.choose.is_some(), !chosen.is_empty());
        for (options, is_sought) in [(chosen, false), (&expectation.never, true)] {
            options
                .iter()
                .for_each(|&option| question.seek(option, is_sought));
        }
        question
    }

    pub fn chooses(brain: &Definition, option: ExpectedOption) -> Self {
        let mut question = Self::new(brain, |_| false, false);
        question.seek(option, true);
        question
    }

    pub fn seek(&mut self, option: ExpectedOption, is_sought: bool) {
        match option.target {
            Some(place) => {
                let id = TargetId::from(place as u64 + 1);
                self.options.insert((option.action, id), is_sought);
            }
            None => {
                self.actions[option.action] = is_sought;
                self.options
                    .retain(|(action, _), _| *action != option.action);
            }
        }
    }

    pub fn seeks(&self, action: usize, target: Option<TargetId>) -> bool {
        let on_target = target.and_then(|id| self.options.get(&(action, id)));
        *on_target.unwrap_or(&self.actions[action])
    }
}

/// What the bounds say of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding {
    /// No part of the cell belongs to the region.
    Outside,
    /// The outcome happens nowhere in the cell.
    Clear,
    /// This option may be chosen, or with `None`, nothing may be.
    Doubt(Option<usize>),
}

/// A part of a region.
#[derive(Clone)]
pub(super) struct Cell {
    /// The cell's interval on each axis.
    pub sides: Vec<Bounds>,
    /// Comparisons that are taken as true or as false.
    pub assumed: Vec<(Id, bool)>,
}

/// Puts one question to one model.
pub(super) struct Judge<'a> {
    pub model: &'a Model<'a>,
    pub question: &'a Question,
    /// The bounds of each node, in the cell that was judged last.
    pub values: Vec<Bounds>,
    size: usize,
}

/// More than rounding can put between two products of three numbers.
const ROUNDING: f32 = 1.000_002;

impl<'a> Judge<'a> {
    pub fn new(model: &'a Model<'a>, question: &'a Question) -> Self {
        Self {
            model,
            question,
            values: model.graph.bounds.clone(),
            size: model.graph.size(),
        }
    }

    /// Whether what is looked for happens at this point.
    pub fn happens_at(&mut self, point: &[f32], effort: &mut Effort) -> bool {
        let finding = self.judge_with(|axis| Bounds::exactly(point[axis]), &[], effort);
        matches!(finding, Finding::Doubt(_))
    }

    pub fn judge(&mut self, cell: &Cell, effort: &mut Effort) -> Finding {
        self.judge_with(|axis| cell.sides[axis], &cell.assumed, effort)
    }

    pub fn judge_with(
        &mut self,
        side: impl Fn(usize) -> Bounds,
        assumed: &[(Id, bool)],
        effort: &mut Effort,
    ) -> Finding {
        let graph = &self.model.graph;
        effort.spend(self.size);
        let mut pending = assumed.iter().peekable();
        for (id, &node) in graph.nodes.iter().enumerate() {
            let mut bounds = graph.bound(node, &side, &self.values);
            if let Some(&(_, holds)) = pending.next_if(|&&(comparison, _)| comparison == id) {
                if bounds.single() == Some((!holds).into()) {
                    return Finding::Outside;
                }
                bounds = Bounds::exactly(holds.into());
            }
            self.values[id] = bounds;
        }
        if !self.values[self.model.inside].may_hold() {
            return Finding::Outside;
        }
        let order = Order::new(graph, &self.values, assumed);
        let finding = self.find(&order);
        effort.spend(order.steps.get());
        finding
    }

    fn find(&self, order: &Order) -> Finding {
        let options = &self.model.options;
        let may_compete = |&place: &usize| self.values[options[place].eligible].may_hold();
        let mut candidates = Vec::from_iter((0..options.len()).filter(may_compete));
        // The strongest come first, since they shut out the most.
        let strength = |&place: &usize| {
            [options[place].priority, options[place].competes].map(|it| self.values[it].low)
        };
        candidates.sort_by(|a, b| strength(b).partial_cmp(&strength(a)).unwrap_or(a.cmp(b)));

        let mut suspects = candidates.iter().filter(|&&place| self.is_sought(place));
        if let Some(&suspect) =
            suspects.find(|&&suspect| !self.is_excluded(suspect, &candidates, order))
        {
            return Finding::Doubt(Some(suspect));
        }
        let is_sure = |&place: &usize| order.implies(self.model.inside, options[place].eligible);
        match self.question.idle && !candidates.iter().any(is_sure) {
            true => Finding::Doubt(None),
            false => Finding::Clear,
        }
    }

    pub fn is_sought(&self, option: usize) -> bool {
        let option = &self.model.options[option];
        self.question.seeks(option.action, option.target)
    }

    /// In the cell that was judged last, the options that may keep a sought one from winning or being among those drawn.
    /// `None` if what is sought happens all over the cell.
    pub fn threats(&self, suspect: usize, effort: &mut Effort) -> Option<Vec<usize>> {
        let options = &self.model.options;
        let order = Order::new(&self.model.graph, &self.values, &[]);
        let variety = self.model.region.brain.variety;
        let option = &options[suspect];
        let mut ahead = Vec::from_iter((0..options.len()).filter(|&place| {
            place != suspect
                && self.values[options[place].eligible].may_hold()
                && !self.beats(suspect, place, &order)
        }));
        let has_room = self.model.top.is_none_or(|top| ahead.len() < top);
        let shares_pool = |rival: &Candidate| {
            let least = (1.0 - variety) * self.values[rival.competes].high;
            variety > 0.0
                && has_room
                && !(option.running || rival.running)
                && least <= self.values[option.competes].low
                && order.at_least(option.priority, rival.priority)
        };
        ahead.retain(|&place| !self.is_sought(place) && !shares_pool(&options[place]));
        let is_sure = ahead.is_empty() && order.implies(self.model.inside, option.eligible);
        effort.spend(order.steps.get() + options.len());
        (!is_sure).then_some(ahead)
    }

    /// Whether an option can be neither chosen nor drawn.
    fn is_excluded(&self, suspect: usize, candidates: &[usize], order: &Order) -> bool {
        let options = &self.model.options;
        let brain = self.model.region.brain;
        let option = &options[suspect];
        let drawn = brain.variety > 0.0 && !option.running;
        let is_eligible_too = |rival: &Candidate| {
            order.implies(option.eligible, rival.eligible)
                || order.implies(self.model.inside, rival.eligible)
                || rival.threshold <= option.threshold
                    && order.ratio(&rival.combined, &option.combined) >= 1.0
                    && self.outscores(rival, 1.0, option, order)
                    && order.implies(option.eligible, rival.allowed)
        };
        let mut ahead = 0;
        for &place in candidates.iter().filter(|&&place| place != suspect) {
            let rival = &options[place];
            if !self.beats(place, suspect, order) || !is_eligible_too(rival) {
                continue;
            }
            let is_first = || {
                candidates
                    .iter()
                    .all(|&other| other == place || self.beats(place, other, order))
            };
            ahead += usize::from(!rival.running);
            if !drawn
                || self.outranks(rival, option)
                || self.outscores(rival, 1.0 - brain.variety, option, order)
                || Some(ahead) == self.model.top
                || rival.running && is_first()
            {
                return true;
            }
        }
        false
    }

    /// Whether one option comes before another, wherever both are eligible.
    pub fn beats(&self, winner: usize, loser: usize, order: &Order) -> bool {
        let wins_ties = winner < loser;
        let (winner, loser) = (&self.model.options[winner], &self.model.options[loser]);
        self.outranks(winner, loser)
            || order.at_least(winner.priority, loser.priority)
                && (self.outscores(winner, 1.0, loser, order)
                    || wins_ties && order.at_least(winner.competes, loser.competes))
    }

    fn outranks(&self, winner: &Candidate, loser: &Candidate) -> bool {
        self.values[winner.priority].low > self.values[loser.priority].high
    }

    /// Whether even this share of one option's score is more than another's.
    fn outscores(&self, winner: &Candidate, share: f32, loser: &Candidate, order: &Order) -> bool {
        let least = self.values[winner.weight].low;
        let most = self.values[loser.weight].high;
        if share * self.values[winner.competes].low > self.values[loser.competes].high {
            return true;
        }
        // Scores that shrink to 0 together are compared by their other factors, if those can neither overflow nor vanish.
        let is_moderate = |number: f32| (1e-3..1e9).contains(&number);
        let outweighs =
            |ratio: f32| ratio * least * winner.boost * share > most * loser.boost * ROUNDING;
        [least, most, share, winner.boost, loser.boost]
            .into_iter()
            .all(is_moderate)
            && (outweighs(order.ratio(&winner.combined, &loser.combined))
                || outweighs(1.0) && order.at_least(winner.combined.node, loser.combined.node))
    }
}
