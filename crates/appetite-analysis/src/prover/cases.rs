//! From a case to a region, and from a point of a region to a case.

use super::Effort;
use super::model::Model;
use super::region::{FAR, Quantity, Region};
use crate::case::{Case, CaseTarget, given_or_default};
use crate::percepts;
use appetite::TargetId;
use appetite::internals::{Definition, Percept};
use std::collections::BTreeMap;

/// How an option ranks in one situation.
pub(crate) struct Standing {
    pub action: usize,
    pub target: Option<TargetId>,
    pub priority: f32,
    /// Infinite if it is held.
    pub competes: f32,
}

impl<'a> Region<'a> {
    /// One situation alone. What the brain does not know of is left out.
    pub fn only(brain: &'a Definition, case: &Case) -> Self {
        let kind =
            |target: &CaseTarget| brain.kinds.iter().position(|kind| kind.name == target.kind);
        let targets = case.targets.iter();
        let targets = BTreeMap::from_iter(
            targets.filter_map(|target| Some(((kind(target)?, target.id.get()), target))),
        );
        let mut region = Self::new(brain, targets.keys().copied().collect());

        for (place, input) in brain.inputs.iter().enumerate() {
            region.fix(
                Quantity::Input(place),
                given_or_default(input, &case.inputs),
            );
        }
        for (place, (&(kind, _), target)) in targets.iter().enumerate() {
            region.fix(Quantity::Present(place), true);
            region.fix(Quantity::Distance(place), target.distance + 0.0);
            for (field, variable) in brain.kinds[kind].fields.iter().enumerate() {
                let value = given_or_default(variable, &target.fields);
                region.fix(Quantity::Field(place, field), value);
            }
            let claimants = percepts::claimants(&brain.kinds[kind], &target.fields);
            region.fix(Quantity::Claimants(place), claimants);
            for percept in Percept::ALL {
                let given = percepts::given(&brain.kinds[kind], percept, &target.fields);
                region.fix(
                    Quantity::Percept(place, percept),
                    given.unwrap_or(percept.default()),
                );
            }
        }
        let action = |name: &str| brain.actions.iter().position(|action| action.name == name);
        for (name, on) in &case.switches {
            let group = brain.groups.iter().position(|group| group.name == *name);
            if let Some(switch) = group
                .map(Quantity::Group)
                .or(action(name).map(Quantity::Switch))
            {
                region.fix(switch, *on);
            }
        }
        region.running = case.running.as_ref().and_then(|(name, id)| {
            let action = action(name)?;
            Some((action, region.place_of(brain.actions[action].kind, *id)))
        });
        region.step = case.run(brain).map_or(0, |(_, step)| step);
        let elapsed = if case.elapsed > 0.0 {
            case.elapsed.min(FAR)
        } else {
            0.0
        };
        region.fix(Quantity::Elapsed, elapsed);
        for (name, seconds) in &case.since {
            if let Some(action) = action(name) {
                // NaN is never, as infinity is.
                region.fix(Quantity::Since(action), seconds.min(f32::INFINITY));
            }
        }
        let needs_met = case.needs_met.iter();
        region.needs_met = needs_met
            .filter_map(|(name, met)| Some((action(name)?, *met)))
            .collect();
        region
    }

    pub fn place_of(&self, kind: Option<usize>, id: Option<TargetId>) -> Option<usize> {
        let target = kind.zip(id.map(TargetId::get));
        self.targets.iter().position(|&it| Some(it) == target)
    }

    /// The eligible options, in a region that is one situation.
    pub fn standings(&self) -> Vec<Standing> {
        let models = Model::covering(self, &mut Effort(u64::MAX)).unwrap_or_default();
        let inside = models
            .iter()
            .filter(|it| it.graph.bounds[it.inside].may_hold());
        let standings = inside.flat_map(|model| {
            let values = &model.graph.bounds;
            let eligible = model
                .options
                .iter()
                .filter(|it| values[it.eligible].may_hold());
            eligible.map(|option| Standing {
                action: option.action,
                target: option.target,
                priority: values[option.priority].low,
                competes: values[option.competes].low,
            })
        });
        standings.collect()
    }

    /// The situation that has these values, and defaults for the rest.
    pub fn case(&self, values: &BTreeMap<Quantity, f32>) -> Case {
        let value = |quantity| {
            values
                .get(&quantity)
                .copied()
                .unwrap_or_else(|| self.default_value(quantity))
        };
        let named = |quantity| {
            let is_reset = self.reset_by(quantity).is_some_and(|it| value(it) == 1.0);
            Some((
                self.key(quantity)?,
                if is_reset { 0.0 } else { value(quantity) },
            ))
        };
        let read = percepts::read_by(self.brain);
        let present = self
            .targets
            .iter()
            .enumerate()
            .filter(|&(place, _)| value(Quantity::Present(place)) >= 0.5);
        let targets = present.map(|(place, &(kind, id))| {
            let percepts = Percept::ALL.into_iter().filter_map(|percept| {
                let quantity = Quantity::Percept(place, percept);
                (read[kind].contains(&percept) || self.given.contains_key(&quantity))
                    .then_some(quantity)
            });
            let kind = &self.brain.kinds[kind];
            let fields = (0..kind.fields.len()).map(|field| Quantity::Field(place, field));
            let claimants = Some(Quantity::Claimants(place)).filter(|&it| value(it) != 0.0);
            CaseTarget {
                kind: kind.name.clone(),
                id: id.into(),
                distance: value(Quantity::Distance(place)),
                fields: fields
                    .chain(percepts)
                    .chain(claimants)
                    .filter_map(named)
                    .collect(),
            }
        });
        let groups = (0..self.brain.groups.len()).map(Quantity::Group);
        let switches = self
            .brain
            .switches()
            .zip(groups.chain((0..).map(Quantity::Switch)));
        let flipped = switches.filter(|&((_, usual), switch)| usual != (value(switch) >= 0.5));
        let name = |action: usize| self.brain.actions[action].name.clone();
        let since = (0..self.brain.actions.len()).map(|it| (it, value(Quantity::Since(it))));
        let since = since.filter(|(_, seconds)| seconds.is_finite());
        let running = self.running.map(|it| &self.brain.actions[it.0]);
        Case {
            inputs: (0..self.brain.inputs.len())
                .map(Quantity::Input)
                .filter_map(named)
                .collect(),
            targets: targets.collect(),
            switches: flipped
                .map(|((name, usual), _)| (name.into(), !usual))
                .collect(),
            running: self.running.map(|(action, target)| {
                (
                    name(action),
                    target.map(|target| self.targets[target].1.into()),
                )
            }),
            step: running
                .filter(|_| self.step > 0)
                .map(|it| it.steps[self.step].name.clone()),
            elapsed: value(Quantity::Elapsed),
            since: since
                .map(|(action, seconds)| (name(action), seconds))
                .collect(),
            needs_met: self
                .needs_met
                .iter()
                .map(|(&action, &met)| (name(action), met))
                .collect(),
            ..Case::default()
        }
        .with_value_names(self.brain)
    }
}
