//! The game loop, for any world.

use crate::report::Report;
use crate::tally::Tally;
use appetite::{Crowd, Error, Event};
use std::time::Duration;

/// The game's half of a simulation: it performs actions, and decides nothing.
pub trait World {
    /// How much time one step takes.
    fn tick_length(&self) -> Duration;

    /// Tells the crowd how things stand: inputs, positions and targets.
    fn describe(&self, crowd: &mut Crowd) -> Result<(), Error>;

    /// Starts or stops what an event says.
    fn react(&mut self, event: Event, crowd: &Crowd);

    /// Lets one tick's time pass, and tells the crowd which steps are finished.
    fn advance(&mut self, crowd: &mut Crowd);
}

/// A world, the crowd that decides for it, and a tally of what happens.
#[derive(Debug)]
pub struct Simulation<W> {
    crowd: Crowd,
    world: W,
    tally: Tally,
    elapsed: Duration,
}

impl<W: World> Simulation<W> {
    /// The crowd must have all its brains by now.
    pub fn new(crowd: Crowd, world: W) -> Result<Self, Error> {
        Ok(Self {
            tally: Tally::new(&crowd)?,
            crowd,
            world,
            elapsed: Duration::ZERO,
        })
    }

    /// One frame of the game: describe, decide, react, and let time pass.
    pub fn step(&mut self) -> Result<(), Error> {
        let length = self.world.tick_length();
        self.world.describe(&mut self.crowd)?;
        self.tally.sample(&self.crowd);
        self.crowd.tick(length)?;
        while let Some(event) = self.crowd.next_event() {
            self.tally.record(self.elapsed, event, &self.crowd);
            self.world.react(event, &self.crowd);
        }
        self.world.advance(&mut self.crowd);
        self.elapsed += length;
        Ok(())
    }

    /// How much of the world's time has passed.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Ends the simulation.
    pub fn into_crowd(self) -> Crowd {
        self.crowd
    }

    /// What has happened so far.
    pub fn report(&self) -> Report {
        self.tally.report(self.elapsed, &self.crowd)
    }
}
