//! Hiders and a seeker among walls.

mod player;
#[cfg(test)]
mod tests;

use crate::arena::{self, WALLS};
use crate::demo::{Demo, files};
use crate::senses::{Remembered, flat};
use crate::walls::ClosedPoints;
use crate::{Fact, Random, Setup, SetupError, Shape, Simulation, Title, World, setup};
use appetite::{
    AgentId, AgentView, Brain, Crowd, Error, Event, Moment, Outcome, Sense, Stimulus, Target,
};
use glam::Vec2;
use player::{Player, Step, Task};
use std::time::Duration;

pub(crate) const DEMO: Demo = Demo {
    name: "hide-and-seek",
    about: "Hiders slip from spot to spot, and a seeker hunts them",
    files: files!("hide-and-seek": "hider.toml", "seeker.toml"),
    start,
};

const TICK: Duration = Duration::from_millis(100);

/// The seeker's id. All the other players are hiders.
const SEEKER: usize = 0;

/// How near the seeker must come to tag a hider, in metres.
const REACH: f32 = 1.0;

/// The least distance from the seeker at which a hider enters the game, in metres.
const HEAD_START: f32 = 16.0;

const MOST_PLAYERS: u64 = 50;

/// How far ahead players predict one another, in seconds.
const PREDICTION_TIME: f32 = 1.0;

/// How near a wall a spot must be to count as by it, in metres.
const BY_WALL: f32 = 1.6;

const VELOCITY: [&str; 2] = ["velocity_x", "velocity_y"];

/// The game, and its players by id.
#[derive(Debug)]
struct HideAndSeek {
    players: Vec<Player>,
    closed_points: ClosedPoints,
    random: Random,
    tags: u32,
}

/// Where a player believes another to be, and to be heading.
#[derive(Clone, Copy, Debug)]
struct Belief {
    at: Vec2,
    predicted: Vec2,
}

impl Belief {
    fn of(agent: AgentView, kind: &str, id: usize) -> Option<Self> {
        let memory = Remembered::of_kind(agent, kind).find(|it| it.id.get() as usize == id)?;
        let at = Vec2::from(memory.at);
        let velocity = memory.vector(agent, kind, VELOCITY);
        let predicted = WALLS.nearest_free(at + velocity * PREDICTION_TIME);
        Some(Self { at, predicted })
    }
}

fn start(setup: &Setup) -> Result<Simulation, SetupError> {
    let count = setup.agents.unwrap_or(4);
    if !(1..=MOST_PLAYERS).contains(&count) {
        return Err(SetupError::Unsuitable(format!(
            "hide-and-seek takes 1 to {MOST_PLAYERS} players: a seeker, and the hiders"
        )));
    }
    let mut crowd = Crowd::new(setup.seed);
    let mut random = Random::new(setup.seed);
    let own = ["seeker.toml", "hider.toml"].map(|file| DEMO.brain(file));
    let brains = setup.add_brains(&mut crowd, &own, setup::mismatch)?;
    let seeker = arena::random_point(&mut random);
    let mut players = vec![Player::at(seeker)];
    crowd.spawn(SEEKER as u64, brains[0])?;
    for hider in 1..count {
        players.push(Player::at(far_from(seeker, &mut random)));
        crowd.spawn(hider, brains[1])?;
    }
    let game = HideAndSeek {
        players,
        closed_points: ClosedPoints::new(&mut crowd)?,
        random,
        tags: 0,
    };
    Ok(Simulation::new(crowd, game)?)
}

fn far_from(seeker: Vec2, random: &mut Random) -> Vec2 {
    loop {
        let point = arena::random_point(random);
        if point.distance(seeker) >= HEAD_START {
            return point;
        }
    }
}

impl World for HideAndSeek {
    fn title(&self) -> Title {
        Title::new("Hide-and-seek", "player", "players")
    }

    fn tick_length(&self) -> Duration {
        TICK
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        for (agent, player) in (0..).zip(&mut self.players) {
            let at = player.position();
            crowd.set_position(agent, at.to_array())?;
            crowd.set_facing(agent, player.walker.facing().to_array())?;
            crowd.set(agent, "stamina", player.stamina)?;
            self.closed_points.close_around(at, &WALLS, crowd)?;

            let is_seeker = agent as usize == SEEKER;
            let kind = if is_seeker { "seeker" } else { "hider" };
            let velocity = [0, 1].map(|axis| (VELOCITY[axis], player.velocity[axis]));
            crowd.set_target(Target::new(kind, agent).fields(&velocity))?;
            if !is_seeker {
                let crouching = [("crouching", player.is_crouching().into())];
                crowd.set_target(Target::new(kind, agent).fields(&crouching))?;
            }
            if let Some(radius) = player.take_footstep() {
                crowd.emit(Stimulus::new(kind, agent, at.to_array(), radius).fields(&velocity))?;
            }
        }
        Ok(())
    }

    /// Every ray of the game is cast here.
    fn sense(&self, sense: Sense) -> f32 {
        let from = flat(sense.agent_position());
        let at = sense.position().map_or(from, flat);
        let seeker = || Belief::of(sense.view(), "seeker", SEEKER).into_iter();
        f32::from(match sense.name() {
            "in_view" => WALLS.in_sight(from, at),
            "by_wall" => WALLS.is_near(at, BY_WALL),
            "exposed" => !WALLS.hides(from, seeker().map(|it| it.at)),
            "hidden" => WALLS.hides(at, seeker().map(|it| it.at)),
            "stays_hidden" => WALLS.hides(at, seeker().map(|it| it.predicted)),
            _ => return sense.last_set(),
        })
    }

    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error> {
        self.players[event.agent().get() as usize].task = match event.moment() {
            Moment::End(_) => None,
            _ => Some(Task::new(event, crowd)),
        };
        Ok(())
    }

    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        for id in 0..self.players.len() {
            if self.quarry(Step::Tag) == Some(id) {
                self.players[id].stand();
                continue;
            }
            let destination = self.destination(crowd.agent(id as u64)?);
            let Some((task, outcome)) = self.players[id].perform(destination, TICK) else {
                continue;
            };
            // A runner who gets to where a hider was has not caught it.
            let has_missed = |hider: usize| {
                task.step == Step::Run
                    && self.players[hider]
                        .position()
                        .distance(self.players[id].position())
                        > REACH
            };
            if outcome == Outcome::Done && task.hider.is_some_and(has_missed) {
                self.players[id].task = Some(task);
                continue;
            }
            crowd.finish(task.ticket, outcome);
            if let (Step::Tag, Some(hider)) = (task.step, task.hider) {
                self.tag(hider, crowd)?;
            }
        }
        Ok(())
    }

    fn shapes(&self) -> Vec<Shape> {
        arena::shapes()
    }

    fn team(&self, agent: AgentId) -> Option<usize> {
        Some(usize::from(agent.get() as usize != SEEKER))
    }

    fn facts(&self, sensed: u64) -> Vec<Fact> {
        vec![
            Fact::new("hiders tagged", self.tags),
            Fact::new("rays cast", sensed as f64),
        ]
    }

    fn adopt(&mut self, _: &Brain, crowd: &mut Crowd) -> Result<(), Error> {
        self.closed_points = ClosedPoints::new(crowd)?;
        Ok(())
    }

    fn set_input(&mut self, agent: AgentId, input: &str, value: f32) -> bool {
        if input == "stamina" {
            self.players[agent.get() as usize].stamina = value;
        }
        input == "stamina"
    }
}

impl HideAndSeek {
    fn seeker(&self) -> &Player {
        &self.players[SEEKER]
    }

    /// The hider that the seeker is after, if the seeker is at this step.
    fn quarry(&self, step: Step) -> Option<usize> {
        self.seeker().task.filter(|task| task.step == step)?.hider
    }

    /// Where the agent believes its target to be. A jog after a hider goes to where that was heading.
    fn destination(&self, agent: AgentView) -> Option<Vec2> {
        let task = self.players[agent.id().get() as usize].task?;
        match (task.step, task.hider) {
            (Step::Jog, Some(hider)) => Some(Belief::of(agent, "hider", hider)?.predicted),
            _ => agent.destination_position().map(flat),
        }
    }

    /// The hider comes back far away, as a new agent whom nobody remembers.
    fn tag(&mut self, hider: usize, crowd: &mut Crowd) -> Result<(), Error> {
        self.tags += 1;
        self.players[hider] = Player::at(far_from(self.seeker().position(), &mut self.random));
        let brain = crowd.agent(hider as u64)?.brain();
        crowd.despawn(hider as u64);
        crowd.spawn(hider as u64, brain)
    }
}
