//! What agents remember, as the model has it and as the library tells a game.

use appetite::Crowd;

use crate::model::{Model, Point};
use crate::script::Id;

#[derive(Debug, PartialEq)]
pub struct Belief {
    agent: Id,
    kind: String,
    target: Id,
    position: Option<Point>,
    awareness: f32,
    age: u128,
    seen: bool,
}

pub fn of_model(model: &Model) -> Vec<Belief> {
    let world = &model.world;
    let mut beliefs = Vec::new();
    for agent in world.agents.values() {
        let known = agent.goals.keys().filter(|key| world.knows(agent, **key));
        beliefs.extend(known.filter_map(|&key| {
            let memory = agent.memory(key)?;
            Some(Belief {
                agent: agent.id,
                kind: key.0.into(),
                target: key.1,
                position: world.position(agent, key),
                awareness: memory.awareness,
                age: agent.age(key)? as u128,
                seen: memory.seen,
            })
        }));
    }
    beliefs
}

pub fn of_library(crowd: &Crowd) -> Vec<Belief> {
    let mut beliefs = Vec::new();
    for agent in crowd.agents() {
        let brain = crowd.brain(agent.brain()).expect("its brain is there");
        for kind in brain.kinds().map(|kind| kind.name()) {
            let goals = agent.goals(kind).expect("its brain has the kind");
            beliefs.extend(goals.into_iter().filter_map(|id| {
                let target = agent.target(kind, id).ok()??;
                let memory = target.memory()?;
                Some(Belief {
                    agent: agent.id().get(),
                    kind: kind.into(),
                    target: id.get(),
                    position: target.position(),
                    awareness: memory.awareness,
                    age: memory.age.as_nanos(),
                    seen: memory.seen,
                })
            }));
        }
    }
    beliefs.sort_by(|a, b| (a.agent, &a.kind, a.target).cmp(&(b.agent, &b.kind, b.target)));
    beliefs
}
