//! One agent's generators and behaviours, and the run that it performs.

use super::act::is_current;
use super::active::{ActiveBehavior, Factory, Started};
use super::error::DirectorError;
use super::goals::{Generator, Timer};
use crate::{
    Action, AgentId, AgentView, Crowd, Error, Event, Kind, Moment, Outcome, Reason, TargetId,
};
use std::any::Any;
use std::collections::BTreeMap;
use std::time::Duration;

pub(super) struct Handlers<W> {
    agent: AgentId,
    /// The generation of the agent that the behaviours and generators were given to.
    generation: u32,
    pub behaviors: BTreeMap<Action, Factory<W>>,
    pub generators: BTreeMap<Kind, (Timer, Box<dyn Generator<W>>)>,
    pub active: Option<Box<dyn ActiveBehavior<W>>>,
}

impl<W> Handlers<W> {
    pub fn new(agent: AgentId) -> Self {
        Self {
            agent,
            generation: 0,
            behaviors: BTreeMap::new(),
            generators: BTreeMap::new(),
            active: None,
        }
    }

    /// Drops what belonged to an earlier agent of the same id.
    pub fn serve(&mut self, agent: AgentView) {
        if std::mem::replace(&mut self.generation, agent.generation()) != agent.generation() {
            self.clear();
        }
    }

    /// Drops all but the running behaviour, which has yet to get its `end`.
    pub fn clear(&mut self) {
        self.behaviors.clear();
        self.generators.clear();
    }

    pub fn payload(&self, kind: Kind, id: TargetId) -> Option<&dyn Any> {
        self.generators.get(&kind)?.1.payload(id)
    }

    /// Calls the generators that `is_due` picks, all of them whatever one of them is refused.
    pub fn generate(
        &mut self,
        crowd: &mut Crowd,
        world: &W,
        mut is_due: impl FnMut(&mut Timer) -> bool,
    ) -> Result<(), Error> {
        let mut result = Ok(());
        for (&kind, (timer, generator)) in &mut self.generators {
            if !is_due(timer) {
                continue;
            }
            result = result.and(generator.generate(crowd, world, self.agent, kind));
            if let Some(active) = &mut self.active
                && active.run().kind() == Some(kind)
                && let Some(payload) = active.run().target().and_then(|id| generator.payload(id))
            {
                active.set_payload(payload);
            }
        }
        result
    }

    pub fn react(
        &mut self,
        crowd: &mut Crowd,
        world: &mut W,
        event: Event,
    ) -> Result<(), DirectorError> {
        match (event.moment(), &mut self.active) {
            (Moment::Start, _) => self.start(crowd, world, event)?,
            (Moment::Step, Some(active)) => active.step(crowd, world, event.run())?,
            (Moment::Step, None) => self.go_without_behavior(crowd, event)?,
            (Moment::Dropped, _) => {}
            (Moment::End(reason), _) => self.end(crowd, world, reason),
        }
        Ok(())
    }

    pub fn update(&mut self, crowd: &mut Crowd, world: &mut W, dt: Duration) -> Result<(), Error> {
        let active = self.active.as_mut();
        active.map_or(Ok(()), |active| active.update(crowd, world, dt))
    }

    fn start(
        &mut self,
        crowd: &mut Crowd,
        world: &mut W,
        event: Event,
    ) -> Result<(), DirectorError> {
        // Restoring a snapshot cuts a run off with no event.
        self.end(crowd, world, Reason::Removed);
        let is_current = is_current(crowd, event.run());
        let mut started = self.instantiate(crowd, event);
        let mut generated = Ok(());
        // A load brings goals back without their payloads.
        if is_current && (event.is_resumed() || matches!(started, Some(Err(_)))) {
            generated = self.generate(crowd, world, |_| true);
            started = self.instantiate(crowd, event);
        }
        match started {
            Some(Ok(active)) => self.active.insert(active).start(crowd, world)?,
            _ if !is_current => {}
            Some(Err(_)) if has_lost_its_target(crowd, event)? => crowd.cancel(self.agent)?,
            Some(Err(wanted)) => {
                let action = fail(crowd, event);
                return Err(DirectorError::NoPayload {
                    agent: self.agent,
                    action,
                    wanted,
                });
            }
            None => self.go_without_behavior(crowd, event)?,
        }
        Ok(generated?)
    }

    /// A step that is done by itself needs no behaviour. Any other fails.
    fn go_without_behavior(&self, crowd: &mut Crowd, event: Event) -> Result<(), DirectorError> {
        let agent = self.agent;
        if !is_current(crowd, event.run()) || crowd.agent(agent)?.finishes_by_itself() {
            return Ok(());
        }
        let action = fail(crowd, event);
        match event.exit_reason() {
            Some(_) => Ok(()),
            None => Err(DirectorError::NoBehavior { agent, action }),
        }
    }

    /// `None` if the agent has no behaviour for the action.
    fn instantiate(&self, crowd: &Crowd, start: Event) -> Option<Started<W>> {
        let goal = start.kind().zip(start.target());
        let payload = goal.and_then(|(kind, id)| self.payload(kind, id));
        Some(self.behaviors.get(&start.action())?(crowd, start, payload))
    }

    fn end(&mut self, crowd: &mut Crowd, world: &mut W, reason: Reason) {
        if let Some(active) = self.active.take() {
            active.end(crowd, world, reason);
        }
    }
}

/// Makes the agent turn to something else, so that it is not left standing. Gives the action's name.
fn fail(crowd: &mut Crowd, event: Event) -> String {
    crowd.finish(event.ticket(), Outcome::Failed);
    crowd.name(event.action()).into()
}

fn has_lost_its_target(crowd: &Crowd, event: Event) -> Result<bool, Error> {
    let Some((kind, id)) = event.kind().zip(event.target()) else {
        return Ok(false);
    };
    Ok(crowd.agent(event.agent())?.target(kind, id)?.is_none())
}
