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
        let Some(target) = subject.target else {
            return self.graph.number(true);
        };
        let is_there = self.is_within(target, action.within);
        let has_room = action.claim.then(|| self.has_room(target));
        self.graph.all([is_there].into_iter().chain(has_room))
    }

    fn has_room(&mut self, target: usize) -> Id {
        match self.region.kind(target).capacity {
            None => self.graph.number(true),
            Some(capacity) if self.region.grants_room => self.graph.number(capacity > 0),
            Some(capacity) => {
                let claimants = self.quantity(Quantity::Claimants(target));
                let capacity = self.graph.number(capacity as f32);
                self.graph.less(claimants, capacity)
            }
        }
    }

    /// Whether an option's needs can be filled. As in `Brain::decide`, every guest accepts.
    pub(super) fn supplied(&mut self, subject: Subject) -> Id {
        let region = self.region;
        let needs = &self.action(subject).needs;
        if needs.is_empty() {
            return self.graph.number(true);
        }
        // For each target, whether the option has yet to take it.
        let targets = 0..region.targets.len();
        let mut free =
            Vec::from_iter(targets.map(|it| self.graph.number(subject.target != Some(it))));
        let mut filled = Vec::new();
        for (place, need) in needs.iter().enumerate() {
            let fitting = Vec::from_iter(region.targets_of(need.kind).map(|pick| {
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
        let has_room = self.has_room(pick);
        self.graph.all([is_there, has_room, passes])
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
