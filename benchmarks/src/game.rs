//! A stand-in for a game, which keeps any brain busy.
//!
//! `appetite bench` never finishes a step, so there an agent with a hold soon has nothing to decide.

use crate::{Result, time};
use appetite::{Brain, Crowd, Outcome, Sense, Target, TickOptions};
use appetite_sandbox::Random;
use std::hint::black_box;
use std::time::Duration;

pub const TICK: Duration = Duration::from_nanos(16_666_667);

pub struct Game {
    pub crowd: Crowd,
    pub random: Random,
    /// The side of the square that everything lies on.
    pub side: f32,
    brains: Vec<Brain>,
    agents: u64,
    round: u64,
}

impl Game {
    /// The agents take turns at having each of the brains, which must have the same inputs.
    pub fn new(brains: Vec<Brain>, agents: u64, side: f32) -> Result<Self> {
        let mut game = Self {
            crowd: Crowd::new(0),
            random: Random::new(0),
            side,
            brains,
            agents,
            round: 0,
        };
        game.brains
            .iter()
            .try_for_each(|brain| game.crowd.add_brain(brain.clone()).map(drop))?;
        for agent in 0..agents {
            game.crowd.spawn(
                agent,
                game.brains[agent as usize % game.brains.len()].name(),
            )?;
            game.renew(agent)?;
        }
        Ok(game)
    }

    /// Adds or moves a target, or with `agent` a goal near that agent, with random fields.
    pub fn scatter(&mut self, kind: &str, id: u64, agent: Option<u64>) -> Result {
        let fields = self.brains[0]
            .kind(kind)
            .ok_or("the brain has no such kind")?
            .fields();
        let fields: Vec<_> = fields
            .map(|field| (field.name(), self.random.within(field.range())))
            .collect();
        let target = Target::new(kind, id).fields(&fields);
        Ok(self.crowd.set_target(match agent {
            None => target.at(self.random.point(0.0..=self.side)),
            Some(agent) => {
                let ([x, y, _], [dx, dy]) = (
                    self.crowd.agent(agent)?.position(),
                    self.random.point(-15.0..=15.0),
                );
                target.goal_of(agent).at([x + dx, y + dy])
            }
        })?)
    }

    /// Nanoseconds a decision, in the best of some stretches of a quarter of a second.
    ///
    /// Before each tick, one agent in `stride` gets new inputs and finishes its step. That is not timed.
    pub fn measure(&mut self, stretches: usize, stride: u64) -> Result<f64> {
        let mut best = f64::INFINITY;
        for stretch in 0..=stretches {
            let mut total = 0.0;
            let mut turns = 0;
            for _ in 0..15 {
                self.change_inputs(stride)?;
                total += time(|| {
                    turns += self.tick()?;
                    Ok(())
                })?;
            }
            // The first stretch is not counted, since everybody chooses at once and buffers grow.
            best = if stretch == 0 {
                best
            } else {
                best.min(total / turns as f64)
            };
        }
        Ok(best)
    }

    /// Gives the number of turns. Every other lazy value is true.
    pub fn tick(&mut self) -> Result<usize> {
        let mut sensor = |sense: Sense| {
            ((sense.agent().get() + sense.target().map_or(0, |target| target.get())) % 2) as f32
        };
        let report = self
            .crowd
            .tick_with(TICK, TickOptions::new().sensor(&mut sensor))?;
        self.crowd
            .drain_events()
            .for_each(|event| _ = black_box(event));
        Ok(report.turns)
    }

    fn change_inputs(&mut self, stride: u64) -> Result {
        self.round += 1;
        for agent in (self.round % stride..self.agents).step_by(stride as usize) {
            self.set_inputs(agent)?;
            if let Some(run) = self.crowd.agent(agent)?.doing() {
                self.crowd.finish(run.ticket(), Outcome::Done);
            }
        }
        self.crowd.drain_events().for_each(drop);
        Ok(())
    }

    fn renew(&mut self, agent: u64) -> Result {
        self.crowd
            .set_position(agent, self.random.point(0.0..=self.side))?;
        self.set_inputs(agent)
    }

    pub fn set_inputs(&mut self, agent: u64) -> Result {
        let mut inputs = self.brains[0].inputs();
        Ok(inputs.try_for_each(|input| {
            self.crowd
                .set(agent, input.name(), self.random.within(input.range()))
        })?)
    }
}
