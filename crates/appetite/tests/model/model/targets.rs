//! What an agent knows of targets, and who has room on them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Agent, World};
use crate::brain::Name;
use crate::script::Id;

/// A kind and an id, which name one thing for everybody.
pub type Key = (Name, Id);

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
    pub position: Option<[f32; 3]>,
    pub fields: BTreeMap<Name, f32>,
    pub capacity: Option<usize>,
}

impl World {
    /// The agent's goal, then the shared target that it lies over.
    fn layers<'a>(&'a self, agent: &'a Agent, key: Key) -> impl Iterator<Item = &'a Target> {
        (agent.goals.get(&key).into_iter()).chain(self.targets.get(&key))
    }

    pub fn knows(&self, agent: &Agent, key: Key) -> bool {
        let is_itself = key.1 == agent.id && self.agent_kinds.contains(key.0);
        !is_itself && self.layers(agent, key).next().is_some()
    }

    /// The targets and goals of a kind that the agent knows, with their distances, nearest first.
    pub fn known(&self, agent: &Agent, kind: Name, from: [f32; 3]) -> Vec<(f32, Key)> {
        let all = (kind, 0)..=(kind, Id::MAX);
        let both = (self.targets.range(all.clone())).chain(agent.goals.range(all));
        let mut known: Vec<_> = both
            .filter(|(key, _)| self.knows(agent, **key))
            .map(|(key, _)| (self.distance_from(from, agent, *key), *key))
            .collect();
        known.sort_by(|a, b| a.partial_cmp(b).expect("positions are finite"));
        known.dedup();
        known
    }

    pub fn position(&self, agent: &Agent, key: Key) -> Option<[f32; 3]> {
        let given = self.layers(agent, key).find_map(|layer| layer.position);
        let its_agent = || (self.agents.get(&key.1)).filter(|_| self.agent_kinds.contains(key.0));
        given.or_else(|| Some(its_agent()?.position))
    }

    pub fn distance(&self, agent: &Agent, key: Key) -> f32 {
        self.distance_from(agent.position, agent, key)
    }

    fn distance_from(&self, from: [f32; 3], agent: &Agent, key: Key) -> f32 {
        let Some(position) = self.position(agent, key) else {
            return 0.0;
        };
        let [dx, dy, dz] = [0, 1, 2].map(|axis| position[axis] - from[axis]);
        ((dx * dx + dy * dy) + dz * dz).sqrt()
    }

    pub fn field(&self, agent: &Agent, key: Key, name: Name) -> f32 {
        let given = self.layers(agent, key).find_map(|it| it.fields.get(name));
        *given.unwrap_or(&agent.brain.kinds[key.0].fields[name].default)
    }

    pub fn capacity(&self, agent: &Agent, key: Key) -> usize {
        let given = self.layers(agent, key).find_map(|layer| layer.capacity);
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

    /// Removes these shared targets, and sets aside everybody's goals of the same kinds and ids.
    pub fn remove(&mut self, keys: &[Key]) {
        self.targets.retain(|key, _| !keys.contains(key));
        for agent in self.agents.values_mut() {
            agent
                .set_aside
                .extend(agent.goals.extract_if(.., |key, _| keys.contains(key)));
        }
    }
}
