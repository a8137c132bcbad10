//! People who share a house.

mod furniture;
mod person;
#[cfg(test)]
mod tests;

use crate::demo::{Demo, files};
use crate::{Fact, Random, Setup, SetupError, Shape, Simulation, Title, World, setup};
use appetite::{AgentId, Crowd, Error, Event, Moment, Outcome, Target, TargetId};
use furniture::{DELIVERY, FURNITURE, Object, PIANO};
use glam::Vec2;
use person::{Person, Step, Task};
use std::time::Duration;

pub(crate) const DEMO: Demo = Demo {
    name: "household",
    about: "People share a house, and use whatever its furniture offers",
    files: files!("household": "household.toml"),
    start,
};

const TICK: Duration = Duration::from_millis(250);

/// The floor reaches from the origin to here, in metres.
const SIZE: Vec2 = Vec2::new(15.0, 10.0);

/// Far more than the furniture can serve, for whoever wants to see a house overrun.
const MOST_PEOPLE: u64 = 50;

/// How long a person uses a leisure object before being free to chat, in seconds.
const SETTLING: f32 = 3.0;

/// A house. The index of a person or an object is its id.
#[derive(Debug)]
struct Household {
    people: Vec<Person>,
    objects: Vec<Object>,
    random: Random,
    clock: Duration,
    counts: Counts,
}

#[derive(Debug, Default)]
struct Counts {
    chats: u32,
    unanswered: u32,
    piano_uses: u32,
}

fn start(setup: &Setup) -> Result<Simulation, SetupError> {
    let count = setup.agents.unwrap_or(4);
    if !(1..=MOST_PEOPLE).contains(&count) {
        return Err(SetupError::Unsuitable(format!(
            "the house takes 1 to {MOST_PEOPLE} people"
        )));
    }
    let mut crowd = Crowd::new(setup.seed);
    let mut random = Random::new(setup.seed);
    let own = [DEMO.brain("household.toml")];
    let brain = setup.add_brains(&mut crowd, &own, setup::mismatch)?[0];
    for agent in 0..count {
        crowd.spawn(agent, brain)?;
    }
    let household = Household {
        people: (0..count).map(|_| Person::new(&mut random)).collect(),
        objects: FURNITURE.into(),
        random,
        clock: Duration::ZERO,
        counts: Counts::default(),
    };
    Ok(Simulation::new(crowd, household)?)
}

impl World for Household {
    fn title(&self) -> Title {
        Title::new("The household", "person", "people")
    }

    fn tick_length(&self) -> Duration {
        TICK
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        for (id, object) in (0..).zip(&self.objects) {
            let target = Target::new("object", id).at(object.position.to_array());
            crowd.set_target(target.capacity(object.places).fields(object.restores))?;
        }
        for (agent, person) in (0..).zip(&self.people) {
            crowd.set_position(agent, person.position.to_array())?;
            for (need, level) in person.needs {
                crowd.set(agent, need, level)?;
            }
            let free = self.is_free(person).into();
            crowd.set(agent, "free", free)?;
            crowd.set(agent, "talking", person.addressee().is_some().into())?;
            crowd.set_target(Target::new("person", agent).fields(&[("free", free)]))?;
            crowd.remove_goals(agent, "invite")?;
        }
        for (agent, person) in (0..).zip(&self.people) {
            if let Some(Step::Talk(other)) = person.step() {
                let invite = Target::new("invite", agent).goal_of(other as u64);
                crowd.set_target(invite.at(person.position.to_array()))?;
            }
        }
        Ok(())
    }

    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error> {
        self.people[event.agent().get() as usize].task = match event.moment() {
            Moment::End(_) => None,
            _ => Some(Task::new(event, crowd, &mut self.random)),
        };
        Ok(())
    }

    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        // No task ends until all have been performed, so both sides of a chat see the same chat.
        let outcomes = Vec::from_iter((0..self.people.len()).map(|id| self.update_person(id)));
        for (id, outcome) in outcomes.into_iter().enumerate() {
            if let Some((outcome, task)) = outcome.zip(self.people[id].task) {
                self.count(id, task.step, outcome);
                self.people[id].task = None;
                crowd.finish(task.ticket, outcome);
            }
        }
        self.clock += TICK;
        if self.clock == DELIVERY {
            self.objects.push(PIANO);
        }
        Ok(())
    }

    fn shapes(&self) -> Vec<Shape> {
        let mut shapes = vec![Shape::Floor {
            from: [0.0; 2],
            to: SIZE.into(),
        }];
        for object in &self.objects {
            shapes.push(Shape::place(object.name, object.position));
        }
        shapes.extend(self.chats().map(|(one, other)| Shape::Line {
            from: self.people[one].position.into(),
            to: self.people[other].position.into(),
        }));
        shapes
    }

    fn target_name(&self, kind: &str, id: TargetId) -> Option<String> {
        let object = self.objects.get(id.get() as usize)?;
        (kind == "object").then(|| object.name.into())
    }

    fn facts(&self, _sensed: u64) -> Vec<Fact> {
        vec![
            Fact::new("chats held", self.counts.chats),
            Fact::new("invitations unanswered", self.counts.unanswered),
            Fact::new("uses of the new piano", self.counts.piano_uses),
        ]
    }

    fn set_input(&mut self, agent: AgentId, input: &str, value: f32) -> bool {
        let mut needs = self.people[agent.get() as usize].needs.iter_mut();
        let need = needs.find(|(name, _)| *name == input);
        need.map(|(_, level)| *level = value).is_some()
    }
}

impl Household {
    fn is_free(&self, person: &Person) -> bool {
        person.task.is_none_or(|task| match task.step {
            Step::Potter(_) | Step::WalkToPerson(_) => true,
            Step::Use(object) => self.objects[object].is_leisure && task.progress >= SETTLING,
            _ => false,
        })
    }

    /// A person's partner in a chat. Each of the two must be addressing the other.
    fn partner(&self, id: usize) -> Option<usize> {
        let other = self.people[id].addressee()?;
        (self.people[other].addressee() == Some(id)).then_some(other)
    }

    /// Each pair that is chatting, once.
    fn chats(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = (0..self.people.len()).filter_map(|id| Some((id, self.partner(id)?)));
        pairs.filter(|(one, other)| one < other)
    }

    /// Lets a tick pass for one person. Returns the step's outcome, if the step ended.
    fn update_person(&mut self, id: usize) -> Option<Outcome> {
        let seconds = TICK.as_secs_f32();
        self.people[id].decay_needs(seconds);
        match self.people[id].step()? {
            Step::WalkToObject(object) => {
                self.people[id].walk(self.objects[object].position, seconds)
            }
            Step::WalkToPerson(other) => {
                let position = self.people[other].position;
                self.people[id].walk(position, seconds)
            }
            Step::Use(object) => self.people[id].use_object(&self.objects[object], seconds),
            Step::Talk(_) | Step::Join(_) => match self.partner(id) {
                Some(_) => self.people[id].chat(seconds),
                None => self.people[id].wait_for_answer(seconds),
            },
            Step::Potter(to) => self.people[id].potter(to, seconds, &mut self.random),
            Step::Impossible => Some(Outcome::Failed),
        }
    }

    fn count(&mut self, id: usize, step: Step, outcome: Outcome) {
        match (step, outcome) {
            // If both talked, the second to finish has no partner left, and the chat counts once.
            (Step::Talk(_), Outcome::Done) if self.partner(id).is_some() => self.counts.chats += 1,
            (Step::Talk(_), Outcome::Failed) => self.counts.unanswered += 1,
            (Step::Use(object), _) if self.objects[object].name == PIANO.name => {
                self.counts.piano_uses += 1;
            }
            _ => {}
        }
    }
}
