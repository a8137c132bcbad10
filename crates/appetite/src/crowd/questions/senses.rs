//! What the game can ask about an agent's senses.

use super::{AgentView, TargetView};
use crate::choose::{Fetched, Senses};
use crate::crowd::Crowd;
use crate::crowd::senses::Observer;
use crate::crowd::tick::sensor::{Sense, Sensor};
use crate::error::Error;
use crate::event::{Event, Moment};
use crate::explain::{ExplainedSight, Explanation};
use crate::expr::Term;
use crate::ids::{Input, Key, Kind, TargetId};

/// How many targets of a kind an explanation looks at.
const SIGHTS_EXPLAINED: usize = 8;

impl Crowd {
    /// For a start or a step: where the agent now knows the step's target or pick to be, which may be a point of a grid.
    pub fn position(&self, event: &Event) -> Option<[f32; 3]> {
        let agent = self.agent(event.agent()).ok();
        let agent = agent.filter(|_| matches!(event.moment(), Moment::Start | Moment::Step))?;
        if agent
            .doing()
            .is_some_and(|run| run.ticket() == event.ticket())
        {
            return agent.destination_position();
        }
        TargetView::known(&self.state, agent.address, event.kind()?, event.target()?.0)?.position()
    }
}

/// Senses
impl<'a> AgentView<'a> {
    /// The way that it faces, with a length of 1. `None` if it was never given one.
    pub fn facing(&self) -> Option<[f32; 3]> {
        Some(self.table().facings.get(self.address.row())).filter(|&it| it != [0.0; 3])
    }

    /// Where it knows its [`destination`](Self::destination) to be: for a memory, where that was last sensed.
    pub fn destination_position(&self) -> Option<[f32; 3]> {
        let (kind, id) = self.destination()?;
        TargetView::known(self.state, self.address, kind, id.0)?.position()
    }

    /// How far it sees a kind now. `None` if its brain gives that kind no `sight`.
    pub fn sight_range(&self, kind: impl Key<Kind>) -> Result<Option<f32>, Error> {
        let kind = self.state.names.resolve(&kind)?;
        Ok(self
            .table()
            .binding
            .kind_places
            .get(kind)
            .and_then(|place| {
                let sight = self.table().brain().kinds[place].sight.as_ref()?;
                Some(self.observer(place).range(sight, &mut Vec::new()))
            }))
    }

    /// Whether it would see a shared target if it looked now, and why not. Lazy values read as they were last set.
    pub fn explain_sight(
        &self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<ExplainedSight, Error> {
        self.explain_sight_with(kind, id, |sense| sense.last_set())
    }

    /// As [`explain_sight`](Self::explain_sight), with lazy values fetched from a sensor.
    pub fn explain_sight_with(
        &self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
        mut sensor: impl FnMut(Sense) -> f32,
    ) -> Result<ExplainedSight, Error> {
        let kind = self.state.names.resolve(&kind)?;
        let id = id.into();
        let name = || self.state.names.shared(kind);
        let binding = &self.table().binding;
        let place = binding
            .kind_places
            .get(kind)
            .filter(|&place| binding.kinds[place].has_sight);
        let place = place.ok_or_else(|| Error::NoSight(self.id(), name()))?;
        let store = &self.state.targets[kind];
        let slot = store
            .slot(id.0)
            .filter(|_| !store.of_agents || id.0 != self.id().0);
        let sight = slot.and_then(|slot| {
            self.sight_of(place, slot, Some(&mut sensor), &mut Fetched::default())
        });
        sight.ok_or_else(|| Error::UnknownTarget(name(), id))
    }

    pub(super) fn measure(&self, input: Input) -> Option<f32> {
        let place = self
            .table()
            .binding
            .inputs
            .iter()
            .position(|it| it.0 == input)?;
        Some(
            self.state
                .explain_input(self.address, place, self.simd)?
                .value,
        )
    }

    /// Adds the measures and the sights.
    pub(super) fn explain_senses(
        &self,
        explanation: &mut Explanation,
        mut sensor: Option<&mut Sensor>,
        fetched: &mut Fetched,
    ) {
        let brain = self.table().brain();
        let inputs = 0..brain.inputs.len();
        explanation.measures.extend(
            inputs.filter_map(|input| self.state.explain_input(self.address, input, self.simd)),
        );
        for action in &brain.actions {
            let Some(kind) = action.kind else { continue };
            let fields = (0..brain.kinds[kind].fields.len()).filter(|&field| {
                brain.is_measured(action.kind, Term::Field(field))
                    && action.reads(Term::Field(field))
            });
            let known = self
                .state
                .known(self.address, self.table().binding.kinds[kind].handle);
            for field in fields {
                for option in explanation
                    .options
                    .iter_mut()
                    .filter(|it| it.action == action.name)
                {
                    let target = option.target.and_then(|id| known.find(id.0));
                    option.measures.extend(
                        target.and_then(|it| {
                            self.observer(kind).explain_field(self.address, field, it)
                        }),
                    );
                }
            }
        }
        for kind in (0..brain.kinds.len()).filter(|&kind| brain.kinds[kind].sight.is_some()) {
            for slot in self.observer(kind).nearest_shared(SIGHTS_EXPLAINED) {
                explanation.sights.extend(self.sight_of(
                    kind,
                    slot,
                    sensor.as_deref_mut(),
                    fetched,
                ));
            }
        }
    }

    fn sight_of(
        &self,
        kind: usize,
        slot: u32,
        sensor: Option<&mut Sensor>,
        fetched: &mut Fetched,
    ) -> Option<ExplainedSight> {
        let binding = &self.table().binding;
        let mut ask = sensor
            .map(|sensor| |lazy, last_set| sensor(Sense::new(self.state, binding, lazy, last_set)));
        let mut senses = ask.as_mut().map(|ask| Senses { ask, fetched });
        self.observer(kind).explain_sight(slot, senses.as_mut())
    }

    fn observer(&self, kind: usize) -> Observer<'a> {
        Observer::new(self.state, self.address, kind, self.simd)
    }
}
