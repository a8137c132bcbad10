//! The village: villagers work for coins, spend them on meals, sleep, and run from a threat.

mod threat;
mod villager;

use crate::random::Random;
use crate::simulation::World;
use appetite::{Brain, Crowd, Error, Event, Field, Input, Kind, Moment, Outcome, Target};
use glam::Vec2;
use std::time::Duration;
use threat::Threat;
use villager::{Task, Villager};

const TICK: Duration = Duration::from_millis(100);

/// Each place's target kind, and where it lies, in metres. Its index here is its target id.
const PLACES: [(&str, Vec2); 3] = [
    ("food", Vec2::new(-6.0, 0.0)),
    ("bed", Vec2::new(0.0, 6.0)),
    ("workplace", Vec2::new(6.0, 0.0)),
];

/// Three places, a roaming threat, and villagers whose ids count from 0.
#[derive(Debug)]
pub struct Village {
    villagers: Vec<Villager>,
    threat: Threat,
    handles: Handles,
}

/// The names that are written on every tick, looked up once.
#[derive(Debug)]
struct Handles {
    hunger: Input,
    fatigue: Input,
    money: Input,
    threat: Input,
    danger: Field,
    places: Vec<Kind>,
}

impl Village {
    /// The brain that it was made for.
    pub fn brain() -> Brain {
        let brain = Brain::parse(include_str!("../../brains/villager.toml"));
        brain
            .and_then(|brain| brain.with_name("villager"))
            .expect("the built-in brain is tested")
    }

    /// Settles an empty crowd. The brain must declare what [`Village::brain`] does.
    pub fn new(crowd: &mut Crowd, brain: Brain, villagers: u64, seed: u64) -> Result<Self, Error> {
        let brain = crowd.add_brain(brain)?;
        for agent in 0..villagers {
            crowd.spawn(agent, brain)?;
        }
        for (id, (kind, position)) in (0..).zip(PLACES) {
            crowd.set_target(Target::new(kind, id).at(position.to_array()))?;
        }
        let mut random = Random::new(seed);
        Ok(Self {
            villagers: (0..villagers).map(|_| Villager::new(&mut random)).collect(),
            threat: Threat::new(random),
            handles: Handles::new(crowd)?,
        })
    }
}

impl Handles {
    fn new(crowd: &Crowd) -> Result<Self, Error> {
        let places = PLACES.iter().map(|(kind, _)| crowd.handle(kind));
        Ok(Self {
            hunger: crowd.input("hunger")?,
            fatigue: crowd.input("fatigue")?,
            money: crowd.input("money")?,
            threat: crowd.input("threat")?,
            danger: crowd.handle("danger")?,
            places: places.collect::<Result<_, _>>()?,
        })
    }
}

impl World for Village {
    fn tick_length(&self) -> Duration {
        TICK
    }

    fn describe(&self, crowd: &mut Crowd) -> Result<(), Error> {
        let handles = &self.handles;
        for (agent, villager) in (0..).zip(&self.villagers) {
            crowd.set_position(agent, villager.position.to_array())?;
            crowd.set(agent, handles.hunger, villager.hunger)?;
            crowd.set(agent, handles.fatigue, villager.fatigue)?;
            crowd.set(agent, handles.money, villager.money)?;
            crowd.set(agent, handles.threat, self.threat.at(villager.position))?;
            // Each villager has its own way to a place, so the danger goes in a goal.
            for (id, (&kind, (_, place))) in (0..).zip(handles.places.iter().zip(PLACES)) {
                let fields = [(handles.danger, self.threat.along(villager.position, place))];
                crowd.set_target(Target::new(kind, id).goal_of(agent).fields(&fields))?;
            }
        }
        Ok(())
    }

    fn react(&mut self, event: Event, crowd: &Crowd) {
        let place = event.target().map(|id| PLACES[id.get() as usize].1);
        let name = match event.step() {
            Some(step) => crowd.name(step),
            None => crowd.name(event.action()),
        };
        let task = match (event.moment(), name, place) {
            (Moment::End(_), ..) => Task::Stand,
            (_, "walk", Some(place)) => Task::Walk(place, event.ticket()),
            (_, "eat", _) => Task::Eat,
            (_, "sleep", _) => Task::Sleep,
            (_, "work", _) => Task::Work,
            (_, "flee", _) => Task::Flee,
            _ => Task::Stand,
        };
        self.villagers[event.agent().get() as usize].begin(task);
    }

    fn advance(&mut self, crowd: &mut Crowd) {
        let seconds = TICK.as_secs_f32();
        self.threat.roam(seconds);
        for villager in &mut self.villagers {
            if let Some(ticket) = villager.live(seconds, self.threat.position) {
                crowd.finish(ticket, Outcome::Done);
            }
        }
    }
}
