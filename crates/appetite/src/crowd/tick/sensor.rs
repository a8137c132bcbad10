//! How a crowd asks the game for a lazy value.

use crate::choose::Lazy;
use crate::crowd::brains::binding::Binding;
use crate::ids::{AgentId, Field, Input, Kind, TargetId};

pub(crate) type Sensor<'a> = dyn FnMut(Sense) -> f32 + 'a;

/// A lazy input or field that an agent's choice depends on, for the game's sensor to answer.
#[derive(Clone, Copy, Debug)]
pub struct Sense<'a> {
    sensed: Sensed,
    name: &'a str,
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
    pub(crate) fn new(binding: &'a Binding, lazy: Lazy, last_set: f32) -> Self {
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
            name: &variable.name,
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
        self.name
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
