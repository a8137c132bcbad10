//! Who has which generators and behaviours, and the frame that calls them.

use super::act::Behavior;
use super::active::factory;
use super::considerations::{Consideration, Lazy};
use super::error::DirectorError;
use super::goals::{GoalGenerator, Timer, erased};
use super::handlers::Handlers;
use crate::{AgentId, Crowd, Event, Kind, Moment, Sense, TickOptions, TickReport, delivery_limit};
use std::any::{TypeId, type_name};
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

/// Calls a game's generators, considerations and behaviours for one [`Crowd`], in a world of the type `W`.
///
/// It serves agents in the order of their ids, and events in the order that they came. It holds
/// neither the crowd nor the world, and is `Send` whatever the world is. The [module](super) has an example.
///
/// A save holds no behaviours or payloads. After a load, add what the agents lack before the next frame. A run resumes with a
/// `start` at its saved step and a new payload from its generator, or is cancelled if the generator no longer lists its goal.
pub struct Director<W> {
    pub(super) agents: BTreeMap<AgentId, Handlers<W>>,
    pub(super) considerations: BTreeMap<Lazy, Consideration<W>>,
    payload_types: BTreeMap<Kind, (TypeId, &'static str)>,
    on_dropped: Option<OnDropped<W>>,
}

type OnDropped<W> = Box<dyn FnMut(&mut W, &mut Crowd, Event) + Send>;

/// Generators and behaviours, which may come and go between any two frames
impl<W: 'static> Director<W> {
    /// One that has nothing to call yet.
    pub fn new() -> Self {
        Self {
            agents: BTreeMap::new(),
            considerations: BTreeMap::new(),
            payload_types: BTreeMap::new(),
            on_dropped: None,
        }
    }

    /// Has a generator keep all of an agent's goals of a kind, in place of any other.
    ///
    /// It is called in the next frame, and then once in each `interval`.
    /// The point in the interval depends on the agent's id, so that the cost is even.
    pub fn add_generator<P: Send + 'static>(
        &mut self,
        crowd: &Crowd,
        agent: impl Into<AgentId>,
        kind: &str,
        interval: Duration,
        generator: impl GoalGenerator<W, P> + Send + 'static,
    ) -> Result<(), DirectorError> {
        let agent = crowd.agent(agent)?.id();
        let kind = crowd.handle(kind)?;
        self.agree_on_payload::<P>(crowd, kind)?;
        let generator = (Timer::new(interval, agent), erased(generator));
        self.handlers(crowd, agent)
            .generators
            .insert(kind, generator);
        Ok(())
    }

    /// Takes a generator from an agent, with its goals. Removing what is not there is fine.
    pub fn remove_generator(
        &mut self,
        crowd: &mut Crowd,
        agent: impl Into<AgentId>,
        kind: &str,
    ) -> Result<(), DirectorError> {
        let agent = crowd.agent(agent)?.id();
        let kind = crowd.handle(kind)?;
        if self
            .handlers(crowd, agent)
            .generators
            .remove(&kind)
            .is_some()
        {
            crowd.remove_goals(agent, kind)?;
        }
        Ok(())
    }

    /// Has a behaviour perform an action for an agent, from the action's next start on.
    ///
    /// If removing a behaviour switched the action off, this switches it back on.
    pub fn add_behavior<P: Clone + Send + 'static>(
        &mut self,
        crowd: &mut Crowd,
        agent: impl Into<AgentId>,
        action: &str,
        behavior: impl Behavior<W, P> + Clone + Send + 'static,
    ) -> Result<(), DirectorError> {
        let agent = crowd.agent(agent)?.id();
        let handle = crowd.action(action)?;
        self.handlers(crowd, agent)
            .behaviors
            .insert(handle, factory(behavior));
        Ok(crowd.withdraw(agent, handle, false)?)
    }

    /// Takes a behaviour from an agent, and switches its action off. Removing what is not there is fine.
    ///
    /// If it is running it is cancelled, interruptible or not, and its `end` is called with the next events.
    pub fn remove_behavior(
        &mut self,
        crowd: &mut Crowd,
        agent: impl Into<AgentId>,
        action: &str,
    ) -> Result<(), DirectorError> {
        let agent = crowd.agent(agent)?.id();
        let handle = crowd.action(action)?;
        if self
            .handlers(crowd, agent)
            .behaviors
            .remove(&handle)
            .is_some()
        {
            crowd.withdraw(agent, handle, true)?;
        }
        Ok(())
    }

    /// Has a function hear of each order that is [dropped](Moment::Dropped), since no behaviour does.
    pub fn on_dropped(&mut self, listener: impl FnMut(&mut W, &mut Crowd, Event) + Send + 'static) {
        self.on_dropped = Some(Box::new(listener));
    }

    /// Despawns an agent, and drops its generators and behaviours. A running one still gets its `end`.
    ///
    /// [`Crowd::despawn`] does as well, but leaves them to be dropped in the next frame.
    pub fn despawn(&mut self, crowd: &mut Crowd, agent: impl Into<AgentId>) {
        let agent = agent.into();
        crowd.despawn(agent);
        if let Some(handlers) = self.agents.get_mut(&agent) {
            handlers.clear();
        }
    }

    pub(super) fn agree_on_payload<P: 'static>(
        &mut self,
        crowd: &Crowd,
        kind: Kind,
    ) -> Result<(), DirectorError> {
        let id = TypeId::of::<P>();
        let given = type_name::<P>();
        let (known_id, known) = *self.payload_types.entry(kind).or_insert((id, given));
        if known_id != id {
            let kind = crowd.name(kind).into();
            return Err(DirectorError::MixedPayloads { kind, known, given });
        }
        Ok(())
    }

    fn handlers(&mut self, crowd: &Crowd, agent: AgentId) -> &mut Handlers<W> {
        let handlers = self
            .agents
            .entry(agent)
            .or_insert_with(|| Handlers::new(agent));
        if let Ok(view) = crowd.agent(agent) {
            handlers.serve(view);
        }
        handlers
    }
}

/// A frame, whole or in its phases
///
/// One agent's error holds up no other. Each call does all its work, and then returns the first error.
impl<W: 'static> Director<W> {
    /// One whole frame: [`generate`](Self::generate), tick with [`sense`](Self::sense), and
    /// [`update`](Self::update). It takes all the crowd's events, and [reacts](Self::react) to each.
    ///
    /// To see the events too, or to give the tick a budget, call the phases yourself:
    ///
    /// ```
    /// use appetite::{Sense, TickOptions};
    /// # let (crowd, world, dt) = (&mut appetite::Crowd::new(0), &mut (), std::time::Duration::ZERO);
    /// # let mut director = appetite::behavior::Director::new();
    ///
    /// director.generate(crowd, world, dt)?;
    /// let mut sensor = |sense: Sense| director.sense(world, sense);
    /// crowd.tick_with(dt, TickOptions::new().sensor(&mut sensor).budget(100))?;
    /// while let Some(event) = crowd.next_event() {
    ///     director.react(crowd, world, event)?;
    /// }
    /// director.update(crowd, world, dt)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn frame(
        &mut self,
        crowd: &mut Crowd,
        world: &mut W,
        dt: Duration,
    ) -> Result<TickReport, DirectorError> {
        let result = self.react_to_all(crowd, world);
        let result = result.and(self.generate(crowd, world, dt));
        let mut sensor = |sense: Sense| self.sense(world, sense);
        let report = crowd.tick_with(dt, TickOptions::new().sensor(&mut sensor))?;
        result
            .and(self.react_to_all(crowd, world))
            .and(self.update(crowd, world, dt))
            .and(self.react_to_all(crowd, world))
            .map(|()| report)
    }

    /// Before a tick: calls the generators that are due. Those of a paused agent wait.
    pub fn generate(
        &mut self,
        crowd: &mut Crowd,
        world: &W,
        dt: Duration,
    ) -> Result<(), DirectorError> {
        let mut result = Ok(());
        self.agents.retain(|&agent, handlers| {
            let Ok(view) = crowd.agent(agent) else {
                // The agent is gone. Its handlers stay only until its end has been read.
                return handlers.active.is_some();
            };
            handlers.serve(view);
            if !view.is_paused() {
                let generated = handlers.generate(crowd, world, |timer| timer.is_due_after(dt));
                result = result.clone().and(generated);
            }
            true
        });
        Ok(result?)
    }

    /// For each event: starts a behaviour, moves it to its next step, or ends it.
    ///
    /// If the agent has no behaviour for a start, or no payload for it, the action fails and this says why.
    pub fn react(
        &mut self,
        crowd: &mut Crowd,
        world: &mut W,
        event: Event,
    ) -> Result<(), DirectorError> {
        if let (Moment::Dropped, Some(listener)) = (event.moment(), &mut self.on_dropped) {
            listener(world, crowd, event);
        }
        self.handlers(crowd, event.agent())
            .react(crowd, world, event)
    }

    /// After a tick's events: updates the running behaviour of each agent that is not paused.
    pub fn update(
        &mut self,
        crowd: &mut Crowd,
        world: &mut W,
        dt: Duration,
    ) -> Result<(), DirectorError> {
        let agents = self.agents.values_mut();
        let results = agents.map(|handlers| handlers.update(crowd, world, dt));
        Ok(results.fold(Ok(()), Result::and)?)
    }

    fn react_to_all(&mut self, crowd: &mut Crowd, world: &mut W) -> Result<(), DirectorError> {
        let mut result = Ok(());
        for _ in 0..delivery_limit(crowd.events_waiting()) {
            let Some(event) = crowd.next_event() else {
                break;
            };
            result = result.and(self.react(crowd, world, event));
        }
        result
    }
}

impl<W: 'static> Default for Director<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> fmt::Debug for Director<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Director");
        fields
            .field("agents", &self.agents.len())
            .finish_non_exhaustive()
    }
}
