//! `emit` and `tell`.

use std::collections::BTreeMap;

use super::commands::ensure;
use super::targets::{Point, distance};
use super::{Agent, Key, Model, Target, World};
use crate::brain::Name;
use crate::expr::Term;
use crate::script::Id;

const KEENEST: f32 = 4.0;

impl Model {
    pub(super) fn emit(
        &mut self,
        key: Key,
        at: Point,
        radius: f32,
        awareness: f32,
        fields: BTreeMap<Name, f32>,
    ) -> Option<()> {
        ensure(self.is_remembered(key.0) && 0.0 < awareness && awareness <= 1.0)?;
        let news = Target {
            fields,
            ..Target::default()
        };
        for id in self.world.hearers(key, at, radius, &news) {
            let blank = self.world.blank_goal(&self.world.agents[&id], key);
            let agent = self.agent(id);
            agent.awake = true;
            let (clock, is_seen) = (agent.clock, agent.sees(key));
            let goal = agent.goal_or(key, blank);
            goal.fields.extend(&news.fields);
            if !is_seen {
                goal.position = Some(at);
            }
            let memory = goal.memory_mut(clock);
            memory.awareness = (memory.awareness + awareness).min(1.0);
            memory.sensed_at = clock;
            self.note(if is_seen { "heard_while_seen" } else { "heard" }, true);
        }
        Some(())
    }

    pub(super) fn tell(&mut self, teller: Id, key: Key, radius: f32) -> Option<()> {
        ensure(self.is_remembered(key.0))?;
        let teller = self.world.agents.get(&teller)?;
        let memory = teller.memory(key).filter(|_| self.world.knows(teller, key));
        let Some((told, age)) = memory.zip(teller.age(key)) else {
            return Some(());
        };
        let news = teller.goals[&key].clone();
        for id in self.world.hearers(key, teller.position, radius, &news) {
            let agent = self.agent(id);
            // That leaves the teller out too.
            if agent.sees(key) || agent.age(key).is_some_and(|own| own <= age) {
                continue;
            }
            agent.awake = true;
            let (clock, is_new) = (agent.clock, agent.memory(key).is_none());
            let goal = agent.goal_or(key, Target::default());
            goal.position = news.position.or(goal.position);
            goal.fields.extend(&news.fields);
            let memory = goal.memory_mut(clock);
            memory.awareness = memory.awareness.max(told.awareness);
            memory.sensed_at = clock - age;
            self.note(if is_new { "told" } else { "told_afresh" }, true);
        }
        Some(())
    }

    fn is_remembered(&self, kind: Name) -> bool {
        (self.kinds()).any(|(name, it)| name == kind && it.forget().is_some())
    }
}

impl World {
    fn hearers(&self, key: Key, at: Point, radius: f32, news: &Target) -> Vec<Id> {
        let hears = |agent: &&Agent| {
            if agent.paused || !agent.remembers(key.0) || self.is_itself(agent, key) {
                return false;
            }
            let layers = || [news].into_iter().chain(self.targets.get(&key));
            let hearing = agent.brain.kinds[key.0].hearing.value(&|term| match term {
                Term::Input(name) => self.input(agent, name),
                _ => self.field_of(layers(), agent, key, term),
            });
            radius > 0.0
                && hearing > 0.0
                && distance(agent.position, Some(at)) <= radius * hearing.min(KEENEST)
        };
        Vec::from_iter(self.agents.values().filter(hears).map(|agent| agent.id))
    }
}
