//! An expectation's region, for those who search it by sampling.

use crate::bounds::Bounds;
use crate::case::{Case, CaseTarget, given_or_default};
use crate::percepts;
use crate::prover::{Effort, Graph, Id, Model, Quantity, Question, Region, Sampler, graph_of};
use appetite::Brain;
use appetite::internals::{Definition, Expectation, Gap, GivenTarget, Kind, Term, Variable};

/// The situations that one expectation speaks of.
pub struct ExpectedRegion<'a> {
    brain: &'a Definition,
    expectation: &'a Expectation,
    /// Its `where`, and the node of the whole.
    condition: Option<(Graph<'a>, Id)>,
}

impl<'a> ExpectedRegion<'a> {
    /// The expectation goes by its place in the list that [`prove`](super::prove) gives. `None` if there is none, or it has a mistake.
    pub fn of(brain: &'a Brain, place: usize) -> Option<Self> {
        let expectation = Expectation::list(brain).get(place)?.checked.ok()?;
        Some(Self::new(Definition::of(brain), expectation))
    }

    pub(crate) fn new(brain: &'a Definition, expectation: &'a Expectation) -> Self {
        let condition = expectation.condition.as_ref().map(|condition| {
            let any = |_| Bounds::new(f32::MIN, f32::MAX);
            let (graph, parts) = graph_of(brain, None, condition, &any);
            (graph, parts[parts.len() - 1])
        });
        Self {
            brain,
            expectation,
            condition,
        }
    }

    /// Situations that are spread evenly over it, as `sometimes` measures it. They are the same on every run.
    ///
    /// There are fewer than `count` if its `where` holds in under a hundredth of what it gives.
    pub fn samples(&self, count: usize) -> Vec<Case> {
        self.draw(count, 0.0)
    }

    /// As [`samples`](Self::samples), but most values are at an end of their range, where failures hide.
    pub fn corners(&self, count: usize) -> Vec<Case> {
        self.draw(count, 0.8)
    }

    fn draw(&self, count: usize, share_at_ends: f64) -> Vec<Case> {
        let effort = &mut Effort(u64::MAX);
        let region = Region::measured(self.brain, self.expectation);
        let models = Model::covering(&region, effort).unwrap_or_default();
        let question = Question::idles(self.brain);
        let mut sampler = Sampler::new(&models, &question);
        sampler.share_at_ends = share_at_ends;
        let points = (0..count.saturating_mul(100)).filter_map(|_| sampler.draw(effort));
        points
            .take(count)
            .map(|(point, _)| region.case(&point))
            .collect()
    }

    /// Whether a situation has all that the expectation gives, and passes its `where`. Named targets go by their ids, from 1.
    pub fn contains(&self, case: &Case) -> bool {
        let Self {
            brain, expectation, ..
        } = self;
        let action_name = |action: usize| &brain.actions[action].name;
        let has_group = |&(group, on): &(usize, bool)| {
            let group = &brain.groups[group];
            last(&case.switches, &group.name).unwrap_or(group.enabled) == on
        };
        let has_since = |&(action, ends): &(usize, [f32; 2])| {
            last(&case.since, action_name(action)).is_some_and(|it| is_within(it, ends))
        };
        let has_needs = |&(action, met): &(usize, bool)| {
            last(&case.needs_met, action_name(action)) == Some(met)
        };
        has_values(
            &brain.inputs,
            &expectation.inputs,
            &expectation.gaps,
            &case.inputs,
        ) && self.has_run(case)
            && expectation.groups.iter().all(has_group)
            && expectation.since.iter().all(has_since)
            && expectation.needs_met.iter().all(has_needs)
            && (expectation.targets.iter())
                .all(|(kind, given)| has_targets(&brain.kinds[*kind], given, case))
            && self.passes_where(case)
    }

    fn has_run(&self, case: &Case) -> bool {
        let (Some(expected), Some((name, target))) = (self.expectation.running, &case.running)
        else {
            return self.expectation.running.is_none() && case.running.is_none();
        };
        self.brain.actions[expected.action].name == *name
            && expected.covers(expected.action, *target)
            && case
                .run(self.brain)
                .is_some_and(|(_, step)| step == self.expectation.step)
            && is_within(case.elapsed, self.expectation.elapsed.unwrap_or_default())
    }

    fn passes_where(&self, case: &Case) -> bool {
        let value = |quantity| match quantity {
            Quantity::Term(Term::Input(input)) => {
                given_or_default(&self.brain.inputs[input], &case.inputs)
            }
            _ => f32::NAN,
        };
        let condition = self.condition.as_ref();
        condition.is_none_or(|(graph, whole)| graph.at(value)[*whole].may_hold())
    }
}

fn last<T: Copy>(given: &[(String, T)], name: &str) -> Option<T> {
    given.iter().rfind(|it| it.0 == name).map(|it| it.1)
}

fn is_within(value: f32, [low, high]: [f32; 2]) -> bool {
    (low..=high).contains(&value)
}

fn has_values(
    declared: &[Variable],
    given: &[(usize, [f32; 2])],
    gaps: &[Gap],
    values: &[(String, f32)],
) -> bool {
    let value = |place: usize| given_or_default(&declared[place], values);
    given
        .iter()
        .all(|&(place, ends)| is_within(value(place), ends))
        && gaps.iter().all(|gap| value(gap.variable) != gap.value)
}

fn has_targets(kind: &Kind, given: &[GivenTarget], case: &Case) -> bool {
    let mut targets = case.targets.iter().filter(|it| it.kind == kind.name);
    let count = targets.clone().count();
    match given {
        [one @ GivenTarget { name: None, .. }] => {
            count > 0 && targets.all(|it| is_as_given(kind, one, it))
        }
        named => {
            let of_id = |id: u64| named.get(usize::try_from(id.checked_sub(1)?).ok()?);
            count == named.len()
                && targets
                    .all(|it| of_id(it.id.get()).is_some_and(|given| is_as_given(kind, given, it)))
        }
    }
}

fn is_as_given(kind: &Kind, given: &GivenTarget, target: &CaseTarget) -> bool {
    let fields = &target.fields;
    given
        .distance
        .is_none_or(|ends| is_within(target.distance, ends))
        && is_within(
            percepts::claimants(kind, fields),
            given.claimants.unwrap_or_default(),
        )
        && has_values(&kind.fields, &given.fields, &given.gaps, fields)
        && given.percepts.iter().all(|&(percept, ends)| {
            is_within(
                percepts::given(kind, percept, fields).unwrap_or(percept.default()),
                ends,
            )
        })
}
