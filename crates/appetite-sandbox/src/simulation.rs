//! The game loop, for any world.

use crate::film::Film;
use crate::report::Report;
use crate::tally::Tally;
use crate::world::World;
use appetite::{Crowd, Error, Event, Sense, TickOptions};
use std::time::Duration;

/// A world, the crowd that decides for it, and a tally of what happens.
#[derive(Debug)]
pub struct Simulation<W: ?Sized = dyn World> {
    crowd: Crowd,
    world: Box<W>,
    tally: Tally,
    elapsed: Duration,
    sensed: u64,
}

impl<W: World + 'static> Simulation<W> {
    /// The crowd must have all its brains by now.
    pub fn new(crowd: Crowd, world: W) -> Result<Self, Error> {
        Ok(Self {
            tally: Tally::new(&crowd)?,
            crowd,
            world: Box::new(world),
            elapsed: Duration::ZERO,
            sensed: 0,
        })
    }

    /// The same simulation, as one of any world.
    pub fn erased(self) -> Simulation {
        Simulation {
            crowd: self.crowd,
            world: self.world,
            tally: self.tally,
            elapsed: self.elapsed,
            sensed: self.sensed,
        }
    }
}

impl<W: World + ?Sized> Simulation<W> {
    /// One frame of the game: describe, decide, react, and let time pass.
    pub fn step(&mut self) -> Result<(), Error> {
        let length = self.decide(|_| {})?;
        self.advance(length)
    }

    /// The same step, seen by a film. Filming changes nothing in the run.
    pub fn step_filmed(&mut self, film: &mut Film) -> Result<(), Error> {
        film.prepare(&self.crowd, &*self.world);
        let length = self.decide(|event| film.record(event))?;
        film.shoot(self.elapsed, &self.crowd, &*self.world);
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
    pub fn world(&self) -> &W {
        &self.world
    }

    /// For changes from outside the world, such as new furniture.
    pub fn world_mut(&mut self) -> &mut W {
        &mut self.world
    }

    /// What has happened so far.
    pub fn report(&self) -> Report {
        let (title, facts) = (self.world.title(), self.world.facts(self.sensed));
        self.tally.report(title, facts, self.elapsed, &self.crowd)
    }

    /// A step up to where time passes. Gives the tick's length.
    fn decide(&mut self, mut watch: impl FnMut(Event)) -> Result<Duration, Error> {
        let length = self.world.tick_length();
        self.world.describe(&mut self.crowd)?;
        self.tally.sample(&self.crowd);
        let mut sensor = |sense: Sense| {
            let value = self.world.sense(sense);
            self.tally.overhear(sense, value);
            value
        };
        let options = TickOptions::new().sensor(&mut sensor);
        self.sensed += self.crowd.tick_with(length, options)?.sensed as u64;
        while let Some(event) = self.crowd.next_event() {
            self.tally.record(self.elapsed, event, &self.crowd);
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
