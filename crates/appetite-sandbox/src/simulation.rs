//! The game loop, for any world.

use crate::film::Film;
use crate::pins::{self, Pins};
use crate::report::Report;
use crate::setup::SetupError;
use crate::tally::Tally;
use crate::world::World;
use appetite::{AgentId, Brain, Crowd, Error, Event, Sense, TickOptions};
use std::time::Duration;

/// A world, the crowd that decides for it, and a tally of what happens.
pub struct Simulation {
    crowd: Crowd,
    world: Box<dyn World>,
    tally: Tally,
    elapsed: Duration,
    sensed: u64,
    /// The brains at the start, which the world is made for.
    first_brains: Vec<Brain>,
    pins: Pins,
}

impl Simulation {
    /// The crowd must have all its brains by now.
    pub fn new(crowd: Crowd, world: impl World) -> Result<Self, Error> {
        Ok(Self {
            tally: Tally::new(&crowd, world.agent_kind_ends())?,
            first_brains: crowd.brains().cloned().collect(),
            pins: Pins::default(),
            crowd,
            world: Box::new(world),
            elapsed: Duration::ZERO,
            sensed: 0,
        })
    }

    /// One frame of the game: describe, decide, react, and let time pass.
    pub fn step(&mut self) -> Result<(), Error> {
        let length = self.decide(|_| {})?;
        self.advance(length)
    }

    /// Like [`step`](Self::step), and adds samples to a film. Filming changes nothing in the run.
    pub fn step_filmed(&mut self, film: &mut Film) -> Result<(), Error> {
        film.prepare(&self.crowd, &*self.world);
        let length = self.decide(|event| film.record(event))?;
        film.sample(self.elapsed, &self.crowd, &*self.world);
        self.advance(length)
    }

    /// Steps until this much of the world's time has passed in all.
    pub fn run_until(&mut self, time: Duration) -> Result<(), Error> {
        while self.elapsed < time {
            self.step()?;
        }
        Ok(())
    }

    /// How much of the world's time has passed.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The crowd that decides.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// For commands from outside the world, such as to start recording.
    pub fn crowd_mut(&mut self) -> &mut Crowd {
        &mut self.crowd
    }

    /// The world that acts.
    pub fn world(&self) -> &dyn World {
        &*self.world
    }

    /// For changes from outside the world, such as new furniture.
    pub fn world_mut(&mut self) -> &mut dyn World {
        &mut *self.world
    }

    /// Replaces the brain of this name in the middle of the run, unless the world cannot serve it.
    pub fn reload(&mut self, brain: Brain) -> Result<(), SetupError> {
        let mut own = self.first_brains.iter();
        let own = own.find(|own| own.name() == brain.name());
        if let Some(reason) = own.and_then(|own| self.world.mismatch(own, &brain)) {
            return Err(SetupError::Unsuitable(reason));
        }
        self.crowd.reload(brain.clone())?;
        Ok(self.world.adopt(&brain, &mut self.crowd)?)
    }

    /// Sets an agent's input by hand. The world goes on from the new value if it keeps such a thing.
    /// Otherwise the input is pinned there, whatever the world says, until it is [released](Self::release).
    pub fn set_input(&mut self, agent: AgentId, input: &str, value: f32) -> Result<(), Error> {
        pins::write(&mut self.crowd, agent, input, value)?;
        if !self.world.set_input(agent, input, value) {
            self.pins.insert(agent, input, value);
        }
        Ok(())
    }

    /// Whether an agent's input is pinned.
    pub fn is_pinned(&self, agent: AgentId, input: &str) -> bool {
        self.pins.get(agent, input).is_some()
    }

    /// Leaves a pinned input to the world again.
    pub fn release(&mut self, agent: AgentId, input: &str) {
        self.pins.remove(agent, input);
    }

    /// See [`World::move_hazard`].
    pub fn move_hazard(&mut self, hazard: usize, to: [f32; 2]) -> Result<(), Error> {
        self.world.move_hazard(hazard, to, &mut self.crowd)?;
        self.pins.apply(&mut self.crowd);
        Ok(())
    }

    /// What a tick would be told of a lazy value now.
    pub fn sense(&self, sense: Sense) -> f32 {
        self.pins
            .answer(sense)
            .unwrap_or_else(|| self.world.sense(sense))
    }

    /// What has happened so far.
    pub fn report(&self) -> Report {
        let facts = self.world.facts(self.sensed);
        self.tally
            .report(&*self.world, facts, self.elapsed, &self.crowd)
    }

    /// The first half of a step, before time passes. Returns the tick's length.
    fn decide(&mut self, mut watch: impl FnMut(Event)) -> Result<Duration, Error> {
        let length = self.world.tick_length();
        self.world.describe(&mut self.crowd)?;
        self.pins.apply(&mut self.crowd);
        self.tally.sample(&self.crowd);
        let mut sensor = |sense: Sense| {
            let value = (self.pins.answer(sense)).unwrap_or_else(|| self.world.sense(sense));
            self.tally.record_sensed(sense, value);
            value
        };
        let options = TickOptions::new().sensor(&mut sensor);
        self.sensed += self.crowd.tick_with(length, options)?.sensed as u64;
        while let Some(event) = self.crowd.next_event() {
            self.tally
                .record(self.elapsed, event, &self.crowd, &*self.world);
            watch(event);
            self.world.react(event, &mut self.crowd)?;
        }
        Ok(length)
    }

    fn advance(&mut self, length: Duration) -> Result<(), Error> {
        self.world.advance(&mut self.crowd)?;
        self.elapsed += length;
        Ok(())
    }
}
