//! The village: villagers work for coins, spend them on meals, sleep, and run from a threat.

mod threat;
mod villager;

use crate::random::Random;
use crate::{Setup, SetupError, Shape, Simulation, Title, World, scenario, setup};
use appetite::{Crowd, Error, Event, Field, Input, Kind, Moment, Outcome, Target};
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
struct Village {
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

pub(crate) fn start(setup: &Setup) -> Result<Simulation, SetupError> {
    let (mut crowd, villagers) = (Crowd::new(setup.seed), setup.agents.unwrap_or(8));
    let own = [scenario::VILLAGE.brain("villager.toml")];
    let brain = setup.add_brains(&mut crowd, &own, setup::misfit)?[0];
    for agent in 0..villagers {
        crowd.spawn(agent, brain)?;
    }
    for (id, (kind, position)) in (0..).zip(PLACES) {
        crowd.set_target(Target::new(kind, id).at(position.to_array()))?;
    }
    let mut random = Random::new(setup.seed);
    let village = Village {
        villagers: (0..villagers).map(|_| Villager::new(&mut random)).collect(),
        threat: Threat::new(random),
        handles: Handles::new(&crowd)?,
    };
    Ok(Simulation::new(crowd, village)?.erased())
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
    fn title(&self) -> Title {
        Title::new("The village", "villager", "villagers")
    }

    fn shapes(&self) -> Vec<Shape> {
        let places = PLACES.map(|(name, at)| Shape::Place {
            name: name.into(),
            at: at.into(),
        });
        let threat = Shape::Hazard {
            name: "threat".into(),
            at: self.threat.position.into(),
            reach: 8.0,
        };
        let floor = Shape::Floor {
            from: [-16.0; 2],
            to: [16.0; 2],
        };
        [floor, threat].into_iter().chain(places).collect()
    }

    fn tick_length(&self) -> Duration {
        TICK
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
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

    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error> {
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
        Ok(())
    }

    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        let seconds = TICK.as_secs_f32();
        self.threat.roam(seconds);
        for villager in &mut self.villagers {
            if let Some(ticket) = villager.live(seconds, self.threat.position) {
                crowd.finish(ticket, Outcome::Done);
            }
        }
        Ok(())
    }
}
