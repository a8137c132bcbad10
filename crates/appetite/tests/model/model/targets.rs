//! What an agent knows of targets, and who has room on them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Agent, World};
use crate::brain::Name;
use crate::script::Id;

/// A kind and an id, which name one thing for everybody.
pub type Key = (Name, Id);
pub type Claims = BTreeMap<Key, BTreeSet<Id>>;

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
    pub fn known(&self, agent: &Agent, kind: Name) -> Vec<(f32, Key)> {
        let all = (kind, 0)..=(kind, Id::MAX);
        let both = (self.targets.range(all.clone())).chain(agent.goals.range(all));
        let mut known: Vec<_> = both
            .filter(|(key, _)| self.knows(agent, **key))
            .map(|(key, _)| (self.distance(agent, *key), *key))
            .collect();
        known.sort_by(|a, b| a.partial_cmp(b).expect("positions are finite"));
        known.dedup();
        known
    }

    pub fn distance(&self, agent: &Agent, key: Key) -> f32 {
        let given = self.layers(agent, key).find_map(|layer| layer.position);
        let its_agent = || (self.agents.get(&key.1)).filter(|_| self.agent_kinds.contains(key.0));
        let Some(position) = given.or_else(|| Some(its_agent()?.position)) else {
            return 0.0;
        };
        let [dx, dy, dz] = [0, 1, 2].map(|axis| position[axis] - agent.position[axis]);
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
        let others =
            |holders: &BTreeSet<Id>| holders.len() - usize::from(holders.contains(&agent.id));
        claims.get(&key).map_or(0, others) < self.capacity(agent, key)
    }

    pub fn claims(&self) -> Claims {
        let mut claims = Claims::new();
        for agent in self.agents.values() {
            for key in agent.claims() {
                claims.entry(key).or_default().insert(agent.id);
            }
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
