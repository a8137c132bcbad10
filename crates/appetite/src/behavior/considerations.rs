//! Closures that answer for lazy inputs and fields.

use super::director::Director;
use super::error::DirectorError;
use crate::{AgentId, Crowd, Field, Input, InputInfo, Kind, Sense, TargetId};
use std::any::Any;

/// A lazy value, whoever asks for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lazy {
    Input(Input),
    Field(Kind, Field),
}

/// Takes the world, the question, and the payload of the goal that it is about. It may have no answer.
pub(super) type Consideration<W> = Box<dyn Fn(&W, Sense, Option<&dyn Any>) -> Option<f32> + Send>;

/// Considerations and preconditions
///
/// Each closure serves every agent, and is called only when its answer could change a choice. It
/// gives an `f32` for a consideration to read, or a `bool` for `when`, `require` or `until`.
impl<W: 'static> Director<W> {
    /// Answers for a lazy input.
    pub fn consider<V: Into<f32>>(
        &mut self,
        crowd: &Crowd,
        input: &str,
        value: impl Fn(&W, AgentId) -> V + Send + 'static,
    ) -> Result<(), DirectorError> {
        let lazy = Lazy::Input(crowd.input(input)?);
        let mut declared = crowd.brains().filter_map(|brain| brain.input(input));
        if !declared.any(InputInfo::is_lazy) {
            return Err(DirectorError::NotLazy(input.into()));
        }
        let answer: Consideration<W> =
            Box::new(move |world, sense, _| Some(value(world, sense.agent()).into()));
        self.considerations.insert(lazy, answer);
        Ok(())
    }

    /// Answers for a lazy field, from the target's id.
    pub fn consider_target<V: Into<f32>>(
        &mut self,
        crowd: &Crowd,
        kind: &str,
        field: &str,
        value: impl Fn(&W, AgentId, TargetId) -> V + Send + 'static,
    ) -> Result<(), DirectorError> {
        let lazy = lazy_field(crowd, kind, field)?;
        let answer: Consideration<W> = Box::new(move |world, sense, _| {
            Some(value(world, sense.agent(), sense.target()?).into())
        });
        self.considerations.insert(lazy, answer);
        Ok(())
    }

    /// Answers for a lazy field, from the goal's payload. A target that has none reads as it was last set.
    pub fn consider_goal<P: 'static, V: Into<f32>>(
        &mut self,
        crowd: &Crowd,
        kind: &str,
        field: &str,
        value: impl Fn(&W, AgentId, &P) -> V + Send + 'static,
    ) -> Result<(), DirectorError> {
        let lazy = lazy_field(crowd, kind, field)?;
        self.agree_on_payload::<P>(crowd, crowd.handle(kind)?)?;
        let answer: Consideration<W> = Box::new(move |world, sense, payload| {
            Some(value(world, sense.agent(), payload?.downcast_ref()?).into())
        });
        self.considerations.insert(lazy, answer);
        Ok(())
    }

    /// The sensor for a tick or an explanation. A value that has no closure reads as it was last set.
    pub fn sense(&self, world: &W, sense: Sense) -> f32 {
        self.answer(world, sense).unwrap_or(sense.last_set())
    }

    fn answer(&self, world: &W, sense: Sense) -> Option<f32> {
        if let Some(input) = sense.input() {
            return self.considerations.get(&Lazy::Input(input))?(world, sense, None);
        }
        let (kind, id, field) = (sense.kind()?, sense.target()?, sense.field()?);
        let handlers = self.agents.get(&sense.agent());
        let payload = handlers.and_then(|handlers| handlers.payload(kind, id));
        self.considerations.get(&Lazy::Field(kind, field))?(world, sense, payload)
    }
}

fn lazy_field(crowd: &Crowd, kind: &str, field: &str) -> Result<Lazy, DirectorError> {
    let lazy = Lazy::Field(crowd.handle(kind)?, crowd.handle(field)?);
    let kinds = crowd.brains().filter_map(|brain| brain.kind(kind));
    let mut declared = kinds.flat_map(|kind| kind.fields());
    if !declared.any(|declared| declared.name() == field && declared.is_lazy()) {
        return Err(DirectorError::NotLazy(format!("{kind}.{field}")));
    }
    Ok(lazy)
}
