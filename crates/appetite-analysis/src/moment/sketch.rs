//! An expectation in the making, in a form that is easy to widen.

use super::Choice;
use crate::case::Case;
use crate::percepts;
use crate::prover::{Quantity, Region};
use appetite::internals::{Definition, Expectation, ExpectedOption, GivenTarget};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub(super) struct Sketch<'a> {
    /// The moment alone. Targets go by their places in it.
    pub moment: Region<'a>,
    pub values: BTreeMap<Quantity, [f32; 2]>,
    /// The kinds that are given, with their targets or as having none.
    pub kinds: BTreeSet<usize>,
    pub needs_met: BTreeMap<usize, bool>,
    pub choose: Vec<ExpectedOption>,
}

impl<'a> Sketch<'a> {
    /// Of just this situation.
    pub fn of(brain: &'a Definition, case: &Case, chosen: &[Choice]) -> Self {
        let moment = Region::only(brain, case);
        let read = percepts::read_by(brain);
        let is_worth_giving = |quantity, value: f32| match quantity {
            Quantity::Input(_)
            | Quantity::Field(..)
            | Quantity::Distance(_)
            | Quantity::Since(_) => true,
            Quantity::Percept(target, percept) => {
                read[moment.targets[target].0].contains(&percept)
                    && moment.range(quantity).is_some()
            }
            Quantity::Elapsed | Quantity::Claimants(_) => value > 0.0,
            _ => false,
        };
        let values = moment
            .given
            .iter()
            .map(|(&quantity, bounds)| (quantity, bounds.single().unwrap_or(f32::NAN)));
        let values = values
            .filter(|&(quantity, value)| value.is_finite() && is_worth_giving(quantity, value));
        let needs_met = moment
            .needs_met
            .iter()
            .filter(|(action, _)| brain.actions[**action].has_needs());
        let mut sketch = Self {
            values: values
                .map(|(quantity, value)| (quantity, [value; 2]))
                .collect(),
            kinds: (0..brain.kinds.len()).collect(),
            needs_met: needs_met.map(|(&action, &met)| (action, met)).collect(),
            choose: Vec::new(),
            moment,
        };
        let choose = chosen.iter().map(|&(action, id)| {
            sketch.option(
                action,
                sketch.moment.place_of(brain.actions[action].kind, id),
            )
        });
        sketch.choose = choose.collect();
        sketch
    }

    /// A target is named only where its kind has several.
    fn option(&self, action: usize, target: Option<usize>) -> ExpectedOption {
        let siblings = target.map(|it| self.moment.targets_of(self.moment.targets[it].0));
        let named = target
            .zip(siblings)
            .filter(|(_, siblings)| siblings.len() > 1);
        let target = named.map(|(target, siblings)| target - siblings.start);
        ExpectedOption { action, target }
    }

    pub fn name_of(&self, target: usize) -> Option<String> {
        let (kind, id) = self.moment.targets[target];
        let name = self.moment.kind(target).name.replace(':', "_");
        (self.moment.targets_of(kind).len() > 1).then(|| format!("{name}_{id}"))
    }

    pub fn expectation(&self) -> Expectation {
        let mut expectation = Expectation {
            running: self
                .moment
                .running
                .map(|(action, target)| self.option(action, target)),
            step: self.moment.step,
            needs_met: self.needs_met.clone().into_iter().collect(),
            choose: Some(self.choose.clone()),
            ..Expectation::default()
        };
        for (&quantity, bounds) in &self.moment.given {
            if let Quantity::Group(group) = quantity {
                expectation.groups.push((group, bounds.may_hold()));
            }
        }
        let targets = (0..self.moment.targets.len()).map(|target| GivenTarget {
            name: self.name_of(target),
            ..GivenTarget::default()
        });
        let mut targets = Vec::from_iter(targets);
        for (&quantity, &ends) in &self.values {
            match quantity {
                Quantity::Input(input) => expectation.inputs.push((input, ends)),
                Quantity::Elapsed => expectation.elapsed = Some(ends),
                Quantity::Since(action) => expectation.since.push((action, ends)),
                Quantity::Distance(target) => targets[target].distance = Some(ends),
                Quantity::Claimants(target) => targets[target].claimants = Some(ends),
                Quantity::Field(target, field) => targets[target].fields.push((field, ends)),
                Quantity::Percept(target, it) => targets[target].percepts.push((it, ends)),
                _ => {}
            }
        }
        let of_kind = |&kind: &usize| (kind, targets[self.moment.targets_of(kind)].to_vec());
        expectation.targets = self.kinds.iter().map(of_kind).collect();
        expectation
    }
}

/// Whether an expectation lets an action be chosen, on some target at least.
pub(super) fn may_allow(expectation: &Expectation, action: usize) -> bool {
    let is_listed = |options: &Vec<ExpectedOption>| options.iter().any(|it| it.action == action);
    let whole = ExpectedOption {
        action,
        target: None,
    };
    expectation.choose.as_ref().is_none_or(is_listed) && !expectation.never.contains(&whole)
}
