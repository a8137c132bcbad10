//! Setting named values by their names.

use crate::crowd::Crowd;
use crate::crowd::brains::values::Holder;
use crate::error::Error;
use crate::ids::{AgentId, BrainId, Field, Input, Key, Kind};
use crate::values::find;

/// Named values
impl Crowd {
    /// Writes an agent's input by the name of one of its `values`.
    ///
    /// ```
    /// # let mut crowd = appetite::Crowd::new(0);
    /// let brain = "inputs.stance.values = ['flee', 'fight']\nactions.charge.when = 'stance.fight'";
    /// let guard = crowd.add_brain(brain.parse()?)?;
    /// crowd.spawn(7, guard)?;
    /// crowd.set_named(7, "stance", "fight")?;
    /// assert_eq!(crowd.agent(7)?.input_name("stance")?, Some("fight"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_named(
        &mut self,
        agent: impl Into<AgentId>,
        input: impl Key<Input>,
        name: &str,
    ) -> Result<(), Error> {
        let agent = self.agent(agent)?;
        let input = self.state.names.resolve(&input)?;
        let value = self.input_value(agent.brain(), input, name)?;
        self.set(agent.id(), input, value)
    }

    /// Writes a `shared` input by the name of one of its `values`.
    pub fn set_shared_named(&mut self, input: impl Key<Input>, name: &str) -> Result<(), Error> {
        let input = self.state.shared_input(&input)?;
        self.set_shared(input, self.shared_value(input, name)?)
    }

    /// The number that stands for a named value of a field, until a brain is added, reloaded or removed.
    pub fn field_value(
        &self,
        kind: impl Key<Kind>,
        field: impl Key<Field>,
        name: &str,
    ) -> Result<f32, Error> {
        let kind = self.state.names.resolve(&kind)?;
        let (_, column) = self.state.column(kind, &field)?;
        find(self.state.value_list(Holder::Field(kind, column)), name)
    }

    pub(crate) fn input_value(
        &self,
        brain: BrainId,
        input: Input,
        name: &str,
    ) -> Result<f32, Error> {
        find(
            self.state.input_values(self.state.binding(&brain)?, input),
            name,
        )
    }

    pub(crate) fn shared_value(&self, input: impl Key<Input>, name: &str) -> Result<f32, Error> {
        let input = self.state.shared_input(&input)?;
        find(self.state.value_list(Holder::Input(input)), name)
    }
}

/// For scripts and recordings.
#[cfg(feature = "script")]
impl Crowd {
    /// With no agent, of a shared input.
    pub(crate) fn values_of_input(&self, agent: Option<AgentId>, input: Input) -> &[String] {
        let state = &self.state;
        match agent.and_then(|agent| state.agents.find(agent.0)) {
            Some(address) => state.input_values(&state.agents.at(address).0.binding, input),
            None => state.value_list(Holder::Input(input)),
        }
    }

    pub(crate) fn values_of_field(&self, kind: Kind, field: Field) -> &[String] {
        let column = self.state.targets[kind].declared_column(field);
        column.map_or(&[], |column| {
            self.state.value_list(Holder::Field(kind, column))
        })
    }
}
