//! Sights and measures, for explanations.

use super::Observer;
use super::measure::{Buffers, Centre, Measuring};
use crate::choose::{Senses, TargetRef};
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::targets::{Survey, distance};
use crate::definition::Aggregate;
use crate::explain::{ExplainedMeasure, ExplainedSight, Unseen};
use crate::ids::TargetId;
use crate::lanes::{Lanes, Simd};
use crate::score::Calculator;

const MOST_CONTRIBUTORS: usize = 3;

impl Observer<'_> {
    /// The slots of the nearest shared targets, known to the agent or not.
    pub fn nearest_shared(&self, count: usize) -> Vec<u32> {
        let mut survey = Survey::default();
        let store = self.known.of.store;
        let own = store.own_slot(self.known.agent(), TargetRef::ABSENT);
        let mut reach = 1.0;
        loop {
            self.known.survey_shared(self.simd, reach, &mut survey);
            let found = survey.targets().map(|(batch, lane)| {
                let distance = batch
                    .position(lane)
                    .map_or(0.0, |it| distance(self.known.position(), it));
                (
                    distance.to_bits(),
                    store.slots[batch.slots[lane]].id,
                    batch.slots[lane],
                )
            });
            let mut found =
                Vec::from_iter(found.filter(|it| it.0 <= reach.to_bits() && it.2 != own));
            if found.len() >= count || reach.is_infinite() {
                found.sort_unstable();
                return Vec::from_iter(found.into_iter().take(count).map(|(.., slot)| slot));
            }
            reach = if reach < 1e6 {
                reach * 4.0
            } else {
                f32::INFINITY
            };
        }
    }

    /// For a shared target. `None` if the kind has no `sight`.
    pub fn explain_sight(
        &self,
        slot: u32,
        mut senses: Option<&mut Senses>,
    ) -> Option<ExplainedSight> {
        let brain = self.table.brain();
        let programs = self.table.binding.brain.programs();
        let sight = brain.kinds[self.kind].sight.as_ref()?;
        let store = self.known.of.store;
        let id = store.slots[slot].id;
        let position = store.position(store.slots[slot].shared?, || self.state.agents.position(id));
        let distance = position.map_or(0.0, |it| distance(self.known.position(), it));
        let ahead = self.ahead_of(position);
        let values = &mut Vec::new();
        let range = self.range(sight, values);
        let mut resolve = |expression, values: &mut _| {
            self.resolve(expression, slot, position, senses.as_deref_mut(), values)
        };

        let (unseen, because) = if range.is_nan() || distance > range {
            (
                Some(Unseen::TooFar),
                format!("it is {distance:.2} away, and the agent sees {range}"),
            )
        } else if !programs.senses.sights[self.kind]
            .as_ref()?
            .is_in_cone(distance, ahead)
        {
            // The system's `acos` could give other words on another CPU.
            let angle = (0..180)
                .find(|&it| ((it as f32 + 0.5).to_radians()).sine(1.0) < ahead)
                .unwrap_or(180);
            let because = format!(
                "it is {angle}° off the agent's facing, and the cone reaches {}° to each side",
                sight.angle / 2.0
            );
            (Some(Unseen::OutsideCone), because)
        } else if let Some(when) = sight
            .when
            .as_ref()
            .filter(|when| !resolve(when, values).holds())
        {
            let calculator = Calculator {
                brain,
                kernels: &programs.kernels,
                values,
            };
            (
                Some(Unseen::When),
                calculator
                    .deciding_clause(when, Some(self.kind))
                    .describe("does not hold"),
            )
        } else {
            let goal = self.known.find(id).map(|it| it.goal);
            let awareness = goal.map_or(0.0, |goal| store.goals[goal].awareness);
            let left = resolve(&sight.notice, values) * (1.0 - awareness);
            let because = match awareness {
                1.0 => "the agent is fully aware of it".into(),
                _ if left > 0.0 => format!(
                    "the agent's awareness is {awareness:.2}, and is full after {left:.2} s more of sight"
                ),
                _ => "the agent is fully aware of it from its next turn".into(),
            };
            (None, because)
        };
        Some(ExplainedSight {
            kind: brain.kinds[self.kind].name.clone(),
            target: TargetId(id),
            distance,
            unseen,
            because,
        })
    }

    /// A field of one of the kind's targets. `None` if it is not measured.
    pub fn explain_field(
        &self,
        address: Address,
        field: usize,
        target: TargetRef,
    ) -> Option<ExplainedMeasure> {
        let measuring = Measuring::new(self.state, address, Some(self.kind), field, self.simd)?;
        Some(measuring.explain(measuring.centre(self, target)))
    }
}

impl State {
    /// `None` if the input is not measured.
    pub fn explain_input(
        &self,
        address: Address,
        input: usize,
        simd: Simd,
    ) -> Option<ExplainedMeasure> {
        let measuring = Measuring::new(self, address, None, input, simd)?;
        Some(measuring.explain(measuring.agent()))
    }
}

impl Measuring<'_> {
    fn explain(&self, centre: Centre) -> ExplainedMeasure {
        let slots = &self.observer.known.of.store.slots;
        let mut terms = Vec::new();
        let value = self.at(centre, &mut Buffers::counting_all(), |slot, term| {
            terms.push((TargetId(slots[slot].id), term))
        });
        let weight = |term: f32| match self.measure.aggregate {
            _ if term.is_nan() => f32::INFINITY,
            Aggregate::Sum => term.abs(),
            Aggregate::Min => 0.0 - term,
            Aggregate::Max => 0.0 + term,
        };
        terms.sort_unstable_by(|a, b| weight(b.1).total_cmp(&weight(a.1)).then(a.0.cmp(&b.0)));
        let count = terms.len();
        terms.truncate(MOST_CONTRIBUTORS);
        ExplainedMeasure {
            name: self.variable.name.clone(),
            over: self.observer.table.brain().kinds[self.measure.over]
                .name
                .clone(),
            value,
            count,
            contributors: terms,
        }
    }
}
