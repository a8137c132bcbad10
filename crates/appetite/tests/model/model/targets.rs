//! What an agent knows of targets, and who has room on them.

use std::collections::{BTreeMap, BTreeSet};

use super::memory::Memory;
use super::{Agent, World};
use crate::brain::{Grid, Name, VALUE_NAMES};
use crate::expr::Term;
use crate::script::Id;

/// A kind and an id, which name one thing for everybody.
pub type Key = (Name, Id);

pub type Point = [f32; 3];

/// Who has a place on each target.
#[derive(Clone, Default)]
pub struct Claims(BTreeMap<Key, BTreeSet<Id>>);

impl Claims {
    pub fn add(&mut self, agent: Id, places: impl IntoIterator<Item = Key>) {
        for key in places {
            self.0.entry(key).or_default().insert(agent);
        }
    }

    pub fn only(&self, key: Key) -> Claims {
        Claims(BTreeMap::from_iter(
            self.0.get(&key).map(|holders| (key, holders.clone())),
        ))
    }

    /// How many agents but this one have a place on the target.
    pub fn others(&self, agent: Id, key: Key) -> usize {
        let holders = self.0.get(&key);
        holders.map_or(0, |all| all.len() - usize::from(all.contains(&agent)))
    }
}

/// A shared target or a goal, with only the values that the game gave.
#[derive(Clone, Default)]
pub struct Target {
    pub position: Option<Point>,
    pub fields: BTreeMap<Name, f32>,
    pub capacity: Option<usize>,
    /// None for a goal that has yet to begin to age.
    pub memory: Option<Memory>,
}

/// Anything with no position is at distance 0.
pub fn distance(from: Point, to: Option<Point>) -> f32 {
    let [dx, dy, dz] = [0, 1, 2].map(|axis| to.unwrap_or(from)[axis] - from[axis]);
    ((dx * dx + dy * dy) + dz * dz).sqrt()
}

impl World {
    /// The agent's goal, then the shared target that it lies over. A memory from sight stands alone.
    fn layers<'a>(&'a self, agent: &'a Agent, key: Key) -> impl Iterator<Item = &'a Target> {
        let shared = self.targets.get(&key).filter(|_| !agent.has_sight(key.0));
        agent.goals.get(&key).into_iter().chain(shared)
    }

    pub fn is_itself(&self, agent: &Agent, key: Key) -> bool {
        key.1 == agent.id && self.agent_kinds.contains(key.0)
    }

    pub fn knows(&self, agent: &Agent, key: Key) -> bool {
        match self.grids.get(key.0) {
            Some(_) => Grid::has(key.1),
            None => !self.is_itself(agent, key) && self.layers(agent, key).next().is_some(),
        }
    }

    /// What the agent knows of a kind within some reach, with the distances, nearest first.
    pub fn known(
        &self,
        agent: &Agent,
        kind: Name,
        from: Point,
        within: Option<f32>,
    ) -> Vec<(f32, Key)> {
        let all = (kind, 0)..=(kind, Id::MAX);
        let both = (self.targets.range(all.clone())).chain(agent.goals.range(all));
        let ids = match self.grids.get(kind) {
            Some(grid) => grid.around(from, within.expect("a grid has a reach")),
            None => both.map(|(key, _)| key.1).collect(),
        };
        let mut known: Vec<_> = (ids.into_iter().map(|id| (kind, id)))
            .filter(|key| self.knows(agent, *key))
            .map(|key| (distance(from, self.position(agent, key)), key))
            .filter(|(distance, _)| within.is_none_or(|within| *distance <= within))
            .collect();
        known.sort_by(|a, b| a.partial_cmp(b).expect("positions are finite"));
        known.dedup();
        known
    }

    /// Where the agent believes a target to be.
    pub fn position(&self, agent: &Agent, key: Key) -> Option<Point> {
        if let Some(grid) = self.grids.get(key.0) {
            return Some(grid.position(key.1, agent.position));
        }
        let own = agent.goals.get(&key).and_then(|goal| goal.position);
        own.or_else(|| self.true_position(key).filter(|_| !agent.has_sight(key.0)))
    }

    pub fn true_position(&self, key: Key) -> Option<Point> {
        let given = self.targets.get(&key).and_then(|shared| shared.position);
        let its_agent = || (self.agents.get(&key.1)).filter(|_| self.agent_kinds.contains(key.0));
        given.or_else(|| Some(its_agent()?.position))
    }

    /// Where a sensor is told that a target is, so that it can cast a ray there.
    pub fn sensed_position(&self, agent: &Agent, key: Key) -> Option<Point> {
        if agent.has_sight(key.0) && self.targets.contains_key(&key) {
            self.true_position(key)
        } else {
            self.position(agent, key)
        }
    }

    /// What an expression reads of a target that the agent knows, measures aside.
    pub fn of_target(&self, agent: &Agent, key: Key, term: Term) -> f32 {
        match term {
            Term::Distance => distance(agent.position, self.position(agent, key)),
            Term::Ahead => agent.ahead(self.position(agent, key)),
            Term::Awareness | Term::Age | Term::Seen => agent.recall(key, term),
            _ => {
                let is_lazy = (agent.brain.declared(term, Some(key.0))).is_some_and(|it| it.lazy);
                match self.targets.get(&key) {
                    Some(shared) if is_lazy && agent.has_sight(key.0) => {
                        self.field_of([shared], agent, key, term)
                    }
                    _ => self.field_of(self.layers(agent, key), agent, key, term),
                }
            }
        }
    }

    /// A field as the sensor answers, or else as the first of the layers has it, or else its default.
    pub fn field_of<'a>(
        &self,
        layers: impl IntoIterator<Item = &'a Target>,
        agent: &Agent,
        key: Key,
        term: Term,
    ) -> f32 {
        let (Term::Field(name) | Term::Is(name, _)) = term else {
            unreachable!("{term:?} is no field");
        };
        let declared = &agent.brain.kinds[key.0].fields[name];
        let given = (layers.into_iter()).find_map(|it| it.fields.get(name).copied());
        if let Term::Is(_, asked) = term {
            let given = given.map(|place| VALUE_NAMES[place as usize]);
            let listed = given.filter(|name| declared.values.contains(name));
            return f32::from(listed.unwrap_or(declared.values[0]) == asked);
        }
        (self.sensed(agent, term, Some(key)).or(given)).unwrap_or(declared.default)
    }

    pub fn capacity(&self, agent: &Agent, key: Key) -> usize {
        let own = agent.goals.get(&key).and_then(|goal| goal.capacity);
        own.unwrap_or_else(|| self.shared_capacity(agent, key))
    }

    pub fn shared_capacity(&self, agent: &Agent, key: Key) -> usize {
        let given = self.targets.get(&key).and_then(|shared| shared.capacity);
        (given.or(agent.brain.kinds[key.0].capacity)).unwrap_or(usize::MAX)
    }

    pub fn has_room(&self, agent: &Agent, key: Key, claims: &Claims) -> bool {
        claims.others(agent.id, key) < self.capacity(agent, key)
    }

    pub fn claims(&self) -> Claims {
        let mut claims = Claims::default();
        for agent in self.agents.values() {
            claims.add(agent.id, agent.claims());
        }
        claims
    }

    /// Removes these shared targets, and sets aside everybody's goals of the same kinds and ids,
    /// but for memories that are not seen.
    pub fn remove(&mut self, keys: &[Key]) {
        self.targets.retain(|key, _| !keys.contains(key));
        for agent in self.agents.values_mut() {
            for key in keys {
                if !agent.remembers(key.0) || agent.sees(*key) {
                    agent.set_aside.extend(agent.goals.remove_entry(key));
                }
            }
        }
    }
}
