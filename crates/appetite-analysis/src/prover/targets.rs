//! The part of a model that looks for targets: an option's own, and those of its needs.

use super::graph::Id;
use super::model::{Model, Subject};
use super::region::Quantity;
use appetite::internals::{Binary, Expr};

impl Model<'_> {
    /// Whether an option's target is in reach, with fewer than `nearest` usable targets nearer.
    pub(super) fn found(&mut self, subject: Subject, siblings: &[Subject]) -> Id {
        let in_reach = self.in_reach(subject);
        let nearest = self.action(subject).nearest;
        let nearest = nearest.filter(|&nearest| nearest < siblings.len());
        let Some((nearest, target)) = nearest.zip(subject.target) else {
            return in_reach;
        };
        let others = Vec::from_iter(siblings.iter().filter_map(|&sibling| {
            let counts = [self.in_reach(sibling), self.usable(sibling)];
            Some((sibling.target?, self.graph.all(counts)))
        }));
        let is_near = self.is_among_nearest(target, nearest, &others);
        self.graph.all([in_reach, is_near])
    }

    fn in_reach(&mut self, subject: Subject) -> Id {
        let action = self.action(subject);
        let (Some(kind), Some(target)) = (action.kind, subject.target) else {
            return self.graph.number(true);
        };
        let has_room = !action.claim || self.region.brain.kinds[kind].capacity != Some(0);
        let conditions = [
            self.is_within(target, action.within),
            self.graph.number(has_room),
        ];
        self.graph.all(conditions)
    }

    /// Whether an option's needs can be filled. As in `Brain::decide`, every guest accepts.
    pub(super) fn supplied(&mut self, subject: Subject) -> Id {
        let region = self.region;
        let needs = &self.action(subject).needs;
        // For each target, whether the option has yet to take it.
        let targets = 0..region.targets.len();
        let mut free =
            Vec::from_iter(targets.map(|it| self.graph.number(subject.target != Some(it))));
        let mut filled = Vec::new();
        for (place, need) in needs.iter().enumerate() {
            let has_room = region.brain.kinds[need.kind].capacity != Some(0);
            let picks = region.targets_of(need.kind).filter(|_| has_room);
            let fitting = Vec::from_iter(picks.map(|pick| {
                let fits = self.fits(subject, pick, need.within, need.when.as_ref());
                (pick, self.graph.all([free[pick], fits]))
            }));
            let enough = self
                .graph
                .at_least(need.count, fitting.iter().map(|it| it.1));
            filled.push(enough);

            // Which targets it takes matters only to a later need of the same kind.
            if needs[place + 1..].iter().any(|it| it.kind == need.kind) {
                for &(pick, fits) in &fitting {
                    let is_near = self.is_among_nearest(pick, need.count, &fitting);
                    let is_taken = self.graph.all([fits, is_near]);
                    let is_left = self.graph.not(is_taken);
                    free[pick] = self.graph.all([free[pick], is_left]);
                }
            }
        }
        self.graph.all(filled)
    }

    fn fits(
        &mut self,
        subject: Subject,
        pick: usize,
        within: Option<f32>,
        when: Option<&Expr>,
    ) -> Id {
        let is_there = self.is_within(pick, within);
        let picking = Subject {
            pick: Some(pick),
            ..subject
        };
        let passes = self.test(when, picking, true);
        self.graph.all([is_there, passes])
    }

    /// Whether a target is there, and no farther off than this.
    fn is_within(&mut self, target: usize, within: Option<f32>) -> Id {
        let distance = self.quantity(Quantity::Distance(target));
        let within = self.graph.number(within.unwrap_or(f32::INFINITY));
        let conditions = [
            self.flag(Quantity::Present(target)),
            self.graph.binary(Binary::LessOrEqual, distance, within),
        ];
        self.graph.all(conditions)
    }

    /// Whether fewer than `count` of the others come before a target. Each comes with the node that says if it counts.
    fn is_among_nearest(&mut self, target: usize, count: usize, others: &[(usize, Id)]) -> Id {
        let distance = self.quantity(Quantity::Distance(target));
        let others = others.iter().filter(|(other, _)| *other != target);
        let ahead = Vec::from_iter(others.map(|&(other, counts)| {
            let comparison = if other < target {
                Binary::LessOrEqual
            } else {
                Binary::Less
            };
            let other = self.quantity(Quantity::Distance(other));
            let is_nearer = self.graph.binary(comparison, other, distance);
            self.graph.all([is_nearer, counts])
        }));
        let is_crowded_out = self.graph.at_least(count, ahead);
        self.graph.not(is_crowded_out)
    }
}
