//! Hiders and a seeker among walls.

mod player;
mod sight;
#[cfg(test)]
mod tests;

use crate::demo::{Demo, files};
use crate::{Fact, Random, Setup, SetupError, Shape, Simulation, Title, World, arena, setup};
use appetite::{AgentId, Crowd, Error, Event, Moment, Outcome, Sense, Target};
use glam::Vec2;
use player::{Aim, Player, Step, Task};
use sight::Rays;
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

/// How long a trail lasts, in seconds.
const TRAIL_LIFE: f32 = 8.0;

/// The game, and its players by id.
#[derive(Debug)]
struct HideAndSeek {
    players: Vec<Player>,
    spots: Vec<Spot>,
    trail: Option<Trail>,
    random: Random,
    rays: Rays,
    tags: u32,
}

#[derive(Debug)]
struct Spot {
    position: Vec2,
    /// Seconds since the seeker looked there.
    unchecked: f32,
}

/// Where the hider that was last chased is predicted to be.
#[derive(Clone, Copy, Debug)]
struct Trail {
    position: Vec2,
    /// In seconds.
    age: f32,
}

fn start(setup: &Setup) -> Result<Simulation, SetupError> {
    let count = setup.agents.unwrap_or(4);
    let most = 1 + arena::spots().count() as u64;
    if !(1..=most).contains(&count) {
        return Err(SetupError::Unsuitable(format!(
            "hide-and-seek takes 1 to {most} players: a seeker, and at most one hider for each spot"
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
    let spots = arena::spots().map(|position| Spot {
        position,
        unchecked: random.within(30.0..=60.0),
    });
    let game = HideAndSeek {
        players,
        spots: spots.collect(),
        trail: None,
        random,
        rays: Rays::default(),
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
        for (agent, player) in (0..).zip(&self.players) {
            crowd.set_position(agent, player.position().to_array())?;
            crowd.set(agent, "stamina", player.stamina)?;
        }
        self.describe_seeker(crowd)?;
        self.describe_hiders(crowd)?;
        self.describe_sight(crowd)
    }

    fn sense(&self, sense: Sense) -> f32 {
        let target = sense.target().map(|id| id.get());
        let answer = self.cast_ray(sense.agent(), sense.name(), target);
        answer.unwrap_or(sense.last_set())
    }

    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error> {
        self.players[event.agent().get() as usize].task = match event.moment() {
            Moment::End(_) => None,
            _ => Some(Task::new(event, crowd)),
        };
        Ok(())
    }

    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        let seconds = TICK.as_secs_f32();
        for spot in &mut self.spots {
            spot.unchecked += seconds;
        }
        self.update_trail(seconds);
        for id in 0..self.players.len() {
            let caught = self.seeker_aim(Step::Tag) == Some(Aim::Hider(id));
            let aim = self.players[id].task.and_then(|task| task.aim);
            let destination = aim.and_then(|aim| self.locate(aim));
            if caught {
                self.players[id].stand();
            } else if let Some((task, outcome)) = self.players[id].perform(destination, seconds) {
                crowd.finish(task.ticket, outcome);
                if outcome == Outcome::Done {
                    self.complete(task, crowd)?;
                }
            }
        }
        Ok(())
    }

    fn shapes(&self) -> Vec<Shape> {
        let mut shapes = arena::shapes();
        if let Some(Aim::Hider(hider)) = self.seeker().task.and_then(|task| task.aim) {
            shapes.push(Shape::Line {
                from: self.seeker().position().into(),
                to: self.players[hider].position().into(),
            });
        } else if let Some(trail) = self.trail {
            shapes.push(Shape::place("trail", trail.position));
        }
        shapes
    }

    fn team(&self, agent: AgentId) -> Option<usize> {
        Some(usize::from(agent.get() as usize != SEEKER))
    }

    fn facts(&self, sensed: u64) -> Vec<Fact> {
        let tags = Fact::new("hiders tagged", self.tags);
        [tags].into_iter().chain(self.rays.facts(sensed)).collect()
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

    fn hiders(&self) -> impl Iterator<Item = (u64, &Player)> {
        (0..).zip(&self.players).skip(SEEKER + 1)
    }

    /// The target of the seeker's step, if the seeker is at that step.
    fn seeker_aim(&self, step: Step) -> Option<Aim> {
        self.seeker().task.filter(|task| task.step == step)?.aim
    }

    fn locate(&self, aim: Aim) -> Option<Vec2> {
        match aim {
            Aim::Spot(spot) => Some(self.spots[spot].position),
            Aim::Hider(hider) => Some(self.players[hider].position()),
            Aim::Trail => self.trail.map(|trail| trail.position),
        }
    }

    /// Tells how far each hider and each spot is from the seeker, now and as predicted.
    fn describe_seeker(&self, crowd: &mut Crowd) -> Result<(), Error> {
        let now = self.seeker().position();
        let predicted = self.seeker().predicted();
        let distances = |point: Vec2| {
            [
                ("seeker_distance", point.distance(now)),
                ("predicted_distance", point.distance(predicted)),
            ]
        };
        for (agent, hider) in self.hiders() {
            for (input, distance) in distances(hider.position()) {
                crowd.set(agent, input, distance)?;
            }
        }
        for (id, spot) in (0..).zip(&self.spots) {
            let [now, predicted] = distances(spot.position);
            let target = Target::new("spot", id).at(spot.position.to_array());
            crowd.set_target(target.fields(&[now, predicted, ("unchecked", spot.unchecked)]))?;
        }
        Ok(())
    }

    /// Gives the seeker a goal for each hider that it might see, and one for the trail.
    fn describe_hiders(&self, crowd: &mut Crowd) -> Result<(), Error> {
        let seeker = SEEKER as u64;
        let goal = |kind, id, at: Vec2| Target::new(kind, id).goal_of(seeker).at(at.to_array());
        crowd.remove_goals(seeker, "hider")?;
        for (id, hider) in self.hiders_in_range() {
            let distance = hider.predicted().distance(self.seeker().position());
            let fields = [("predicted_distance", distance)];
            crowd.set_target(goal("hider", id, hider.position()).fields(&fields))?;
        }
        match self.trail {
            Some(Trail { position, age }) => {
                crowd.set_target(goal("trail", 0, position).fields(&[("age", age)]))
            }
            None => crowd.remove_goals(seeker, "trail"),
        }
    }

    fn update_trail(&mut self, seconds: f32) {
        self.trail = match self.seeker_aim(Step::Run) {
            Some(Aim::Hider(hider)) => Some(Trail {
                position: self.players[hider].predicted(),
                age: 0.0,
            }),
            _ => self.trail.map(|Trail { position, age }| Trail {
                position,
                age: age + seconds,
            }),
        };
        self.trail.take_if(|trail| trail.age > TRAIL_LIFE);
    }

    /// What a finished step changes.
    fn complete(&mut self, task: Task, crowd: &mut Crowd) -> Result<(), Error> {
        match (task.step, task.aim) {
            (Step::Look, Some(Aim::Spot(spot))) => self.spots[spot].unchecked = 0.0,
            (Step::Look, Some(Aim::Trail)) => self.trail = None,
            (Step::Tag, Some(Aim::Hider(hider))) => {
                self.tags += 1;
                self.trail = None;
                self.players[hider] =
                    Player::at(far_from(self.seeker().position(), &mut self.random));
                crowd.cancel(hider as u64)?;
            }
            _ => {}
        }
        Ok(())
    }
}
