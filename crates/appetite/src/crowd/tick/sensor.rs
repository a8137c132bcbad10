//! How a crowd asks the game for a lazy value.

use crate::choose::Lazy;
use crate::crowd::AgentView;
use crate::crowd::brains::binding::Binding;
use crate::crowd::state::State;
use crate::definition::Variable;
use crate::error::Error;
use crate::ids::{AgentId, Field, Input, Kind, TargetId};
use crate::lanes::Simd;

pub(crate) type Sensor<'a> = dyn FnMut(Sense) -> f32 + 'a;

/// A lazy input or field that an agent's choice depends on, for the game's sensor to answer.
#[derive(Clone, Copy)]
pub struct Sense<'a> {
    state: &'a State,
    sensed: Sensed,
    variable: &'a Variable,
    last_set: f32,
}

/// Which lazy value of which agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sensed {
    pub agent: AgentId,
    pub what: What,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum What {
    Input(Input),
    Field(Kind, TargetId, Field),
}

impl<'a> Sense<'a> {
    pub(crate) fn new(state: &'a State, binding: &'a Binding, lazy: Lazy, last_set: f32) -> Self {
        let brain = binding.brain.definition();
        let (agent, variable, what) = match lazy {
            Lazy::Input { agent, input } => (
                agent,
                &brain.inputs[input],
                What::Input(binding.inputs[input].0),
            ),
            Lazy::Field {
                agent,
                kind,
                field,
                target,
            } => {
                let bound = &binding.kinds[kind];
                let what = What::Field(bound.handle, TargetId(target), bound.fields[field].0);
                (agent, &brain.kinds[kind].fields[field], what)
            }
        };
        Self {
            sensed: Sensed {
                agent: AgentId(agent),
                what,
            },
            state,
            variable,
            last_set,
        }
    }

    pub(crate) fn sensed(&self) -> Sensed {
        self.sensed
    }

    /// Who asks.
    pub fn agent(&self) -> AgentId {
        self.sensed.agent
    }

    /// The name of the input or the field.
    pub fn name(&self) -> &'a str {
        &self.variable.name
    }

    /// The input, if that is what is asked for.
    pub fn input(&self) -> Option<Input> {
        match self.sensed.what {
            What::Input(input) => Some(input),
            What::Field(..) => None,
        }
    }

    /// The field, if that is what is asked for.
    pub fn field(&self) -> Option<Field> {
        self.of_target().map(|(.., field)| field)
    }

    /// For a field: the kind of its target.
    pub fn kind(&self) -> Option<Kind> {
        self.of_target().map(|(kind, ..)| kind)
    }

    /// For a field: its target.
    pub fn target(&self) -> Option<TargetId> {
        self.of_target().map(|(_, target, _)| target)
    }

    /// For questions about the agent, such as what it remembers. In a look, that may be as of its last turn.
    pub fn view(&self) -> AgentView<'a> {
        AgentView {
            state: self.state,
            address: self
                .state
                .agents
                .find(self.agent().0)
                .expect("the agent is in the crowd"),
            simd: Simd::default(),
        }
    }

    /// Where the agent is.
    pub fn agent_position(&self) -> [f32; 3] {
        self.state
            .agents
            .position(self.agent().0)
            .unwrap_or_default()
    }

    /// For a field: where its target is, which may be a point of a grid. `None` if it has no position.
    ///
    /// In a kind with `sight` that is where the shared target truly is, while there is one, so that a ray can be cast to it.
    pub fn position(&self) -> Option<[f32; 3]> {
        let (kind, TargetId(id), _) = self.of_target()?;
        let known = self
            .state
            .known(self.state.agents.find(self.agent().0)?, kind);
        let store = known.of.store;
        match store.slot(id).and_then(|slot| store.slots[slot].shared) {
            Some(shared) if known.of.has_sight => {
                store.position(shared, || self.state.agents.position(id))
            }
            _ => known.position_of(id, known.find(id)?.slot),
        }
    }

    /// The number to answer with for one of its named `values`.
    pub fn value(&self, name: &str) -> Result<f32, Error> {
        crate::values::find(&self.variable.values, name)
    }

    fn of_target(&self) -> Option<(Kind, TargetId, Field)> {
        match self.sensed.what {
            What::Field(kind, target, field) => Some((kind, target, field)),
            What::Input(_) => None,
        }
    }

    /// What the value would be with no sensor. A sensor that has no answer can give this.
    pub fn last_set(&self) -> f32 {
        self.last_set
    }
}

impl std::fmt::Debug for Sense<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Sense");
        fields
            .field("agent", &self.agent())
            .field("name", &self.name())
            .field("target", &self.target())
            .finish_non_exhaustive()
    }
}
