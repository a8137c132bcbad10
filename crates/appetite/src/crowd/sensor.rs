//! How a crowd asks the game for a lazy value.

use super::binding::Binding;
use crate::choose::Lazy;
use crate::ids::{AgentId, Field, Input, Kind, TargetId};

pub(super) type Sensor<'a> = dyn FnMut(Sense) -> f32 + 'a;

/// A lazy input or field that an agent's choice depends on, for the game's sensor to answer.
#[derive(Clone, Copy, Debug)]
pub struct Sense<'a> {
    agent: AgentId,
    name: &'a str,
    input: Option<Input>,
    field: Option<(Kind, TargetId, Field)>,
    last_set: f32,
}

impl<'a> Sense<'a> {
    pub(super) fn new(binding: &'a Binding, lazy: Lazy, last_set: f32) -> Self {
        let brain = binding.brain.definition();
        let (agent, variable, input, field) = match lazy {
            Lazy::Input { agent, input } => (
                agent,
                &brain.inputs[input],
                Some(binding.inputs[input].0),
                None,
            ),
            Lazy::Field {
                agent,
                kind,
                field,
                target,
            } => {
                let bound = &binding.kinds[kind];
                let handles = (bound.handle, TargetId(target), bound.fields[field].0);
                (agent, &brain.kinds[kind].fields[field], None, Some(handles))
            }
        };
        Self {
            agent: AgentId(agent),
            name: &variable.name,
            input,
            field,
            last_set,
        }
    }

    /// Who asks.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// The name of the input or the field.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The input, if that is what is asked for.
    pub fn input(&self) -> Option<Input> {
        self.input
    }

    /// The field, if that is what is asked for.
    pub fn field(&self) -> Option<Field> {
        self.field.map(|(.., field)| field)
    }

    /// For a field: the kind of its target.
    pub fn kind(&self) -> Option<Kind> {
        self.field.map(|(kind, ..)| kind)
    }

    /// For a field: its target.
    pub fn target(&self) -> Option<TargetId> {
        self.field.map(|(_, target, _)| target)
    }

    /// What the value would be with no sensor. A sensor that has no answer can give this.
    pub fn last_set(&self) -> f32 {
        self.last_set
    }
}
