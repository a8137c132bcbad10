//! The commands. Each makes all its checks before it changes anything, and `None` is a refusal.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::agent::Run;
use super::{Agent, Key, Model, choose, nanos};
use crate::brain::{Brain, Kind, Name};
use crate::script::{Answer, At, Command, Id, Values};

impl Model {
    pub fn play(&mut self, command: &Command) -> Answer {
        let answer = match *command {
            Command::Explain { agent } => {
                (self.world.agents.get(&agent)).map(|agent| choose::explain(&self.world, agent))
            }
            Command::Tick { dt, budget } => (0.0..=1e6).contains(&dt).then(|| Answer {
                turns: Some(self.tick(nanos(dt), budget)),
                ..Answer::default()
            }),
            _ => self.obey(command).map(|()| Answer::default()),
        };
        Answer {
            refused: answer.is_none(),
            events: std::mem::take(&mut self.events),
            ..answer.unwrap_or_default()
        }
    }

    fn obey(&mut self, command: &Command) -> Option<()> {
        let Model { world, events, .. } = self;
        let agents = &mut world.agents;
        match *command {
            Command::Seed { value } => world.seed = value,
            Command::Brain { ref text } => {
                ensure(!self.brains.contains_key(text.name))?;
                self.arrivals.push(text.name);
                self.install(text);
            }
            Command::Reload { ref text } => {
                ensure(self.brains.contains_key(text.name))?;
                let users = agents.values_mut().filter(|it| it.brain.name == text.name);
                events.extend(users.filter_map(|agent| agent.change_brain(text)));
                self.install(text);
            }
            Command::Swap { agent, brain } => {
                events.extend(
                    agents
                        .get_mut(&agent)?
                        .change_brain(self.brains.get(brain)?),
                );
            }
            Command::Spawn {
                agent,
                brain,
                ref inputs,
                at,
            } => self.spawn(agent, brain, inputs, at)?,
            Command::Despawn { agent } => self.despawn(agent),
            Command::Set {
                agent: Some(id),
                ref inputs,
                at,
            } => {
                let agent = agents.get(&id)?.clone();
                self.put(agent, inputs, at)?;
            }
            Command::Set {
                agent: None,
                ref inputs,
                at,
            } => {
                ensure(at.is_none() && inputs.keys().all(|name| world.shared.contains_key(name)))?;
                write(&mut world.shared, inputs);
            }
            Command::Target {
                kind,
                id,
                agent,
                at,
                ref fields,
                capacity,
            } => {
                self.target((kind, id), agent, at, fields, capacity)?;
            }
            Command::RemoveTarget { kind, id, agent } => self.remove_target(kind, id, agent)?,
            Command::Finish {
                agent,
                outcome,
                ticket,
            } => match agents.get_mut(&agent) {
                Some(agent) if ticket.is_none_or(|ticket| ticket == agent.ticket) => {
                    events.extend(agent.finish(outcome));
                }
                _ => ensure(ticket.is_some())?,
            },
            Command::Order {
                agent,
                action,
                target,
            } => self.order(agent, action, target)?,
            Command::Claim { agent, kind, id } => self.claim(agent, (kind, id))?,
            Command::Cancel { agent } => events.extend(agents.get_mut(&agent)?.end("cancelled")),
            Command::Lock { agent, on } => {
                agents.get_mut(&agent)?.change_run(|run| run.locked = on);
            }
            Command::Pause { agent, on } => agents.get_mut(&agent)?.paused = on,
            Command::Wake { agent } => {
                let agent = agents.get_mut(&agent)?;
                (agent.awake, agent.urgent) = (true, true);
            }
            Command::Enable { agent, name, on } => {
                ensure(self.switches.contains(name))?;
                let agent = agents.get_mut(&agent)?;
                agent.switches.insert(name, on);
                agent.awake = true;
            }
            Command::Save { file } => drop(self.saves.insert(file, world.clone())),
            Command::Load { file } => self.load(file)?,
            Command::Malformed(_) => return None,
            Command::Tick { .. } | Command::Explain { .. } => unreachable!("they have answers"),
        }
        Some(())
    }

    fn install(&mut self, brain: &Arc<Brain>) {
        self.inputs.extend(brain.inputs.keys());
        self.switches.extend(brain.groups.keys());
        self.switches.extend(brain.actions.iter().map(|it| it.name));
        self.world.take_defaults(brain);
        self.brains.insert(brain.name, brain.clone());
        let agent_kinds = self.kinds().filter(|(_, kind)| kind.agents);
        self.world.agent_kinds = agent_kinds.map(|(name, _)| name).collect();
    }

    /// Every kind, as each brain of the crowd declares it.
    pub fn kinds(&self) -> impl Iterator<Item = (Name, &Kind)> {
        let kinds = self.brains.values().flat_map(|brain| &brain.kinds);
        kinds.map(|(name, kind)| (*name, kind))
    }

    fn spawn(
        &mut self,
        id: Id,
        brain: Option<Name>,
        inputs: &Values,
        at: Option<At>,
    ) -> Option<()> {
        ensure(id != Id::MAX && !self.world.agents.contains_key(&id))?;
        let brain = match brain {
            Some(name) => self.brains.get(name)?,
            None => (self.brains.values().next()).filter(|_| self.brains.len() == 1)?,
        };
        self.put(Agent::new(id, brain, self.world.floor), inputs, at)
    }

    /// Puts the agent in the crowd with these values, unless one of them is refused.
    fn put(&mut self, mut agent: Agent, inputs: &Values, at: Option<At>) -> Option<()> {
        let is_shared = |name| agent.brain.inputs.get(name).is_some_and(|it| it.shared);
        ensure((inputs.keys()).all(|name| self.inputs.contains(name) && !is_shared(name)))?;
        agent.position = position(at)?.unwrap_or(agent.position);
        write(&mut agent.inputs, inputs);
        self.world.agents.insert(agent.id, agent);
        Some(())
    }

    fn despawn(&mut self, id: Id) {
        let Some(mut agent) = self.world.agents.remove(&id) else {
            return;
        };
        self.events.extend(agent.end("removed"));
        self.world.floor = self.world.floor.max(agent.ticket);
        let keys = Vec::from_iter(self.world.agent_kinds.iter().map(|kind| (*kind, id)));
        self.world.forget(&keys);
    }

    fn target(
        &mut self,
        key: Key,
        agent: Option<Id>,
        at: Option<At>,
        fields: &Values,
        capacity: Option<usize>,
    ) -> Option<()> {
        let declarations = || self.kinds().filter(|(name, _)| *name == key.0);
        let is_known = |field| declarations().any(|(_, kind)| kind.fields.contains_key(field));
        ensure(key.1 != Id::MAX && declarations().count() > 0 && fields.keys().all(is_known))?;
        let position = position(at)?;
        let layer = match agent {
            Some(agent) => &mut self.world.agents.get_mut(&agent)?.goals,
            None => &mut self.world.targets,
        };
        let target = layer.entry(key).or_default();
        target.position = position.or(target.position);
        target.capacity = capacity.or(target.capacity);
        write(&mut target.fields, fields);
        Some(())
    }

    fn remove_target(&mut self, kind: Name, id: Option<Id>, agent: Option<Id>) -> Option<()> {
        ensure(self.kinds().any(|(name, _)| name == kind))?;
        let is_meant = |key: &Key| key.0 == kind && id.is_none_or(|id| id == key.1);
        match agent {
            Some(agent) => {
                (self.world.agents.get_mut(&agent)?.goals).retain(|key, _| !is_meant(key))
            }
            None => {
                let keys = Vec::from_iter(self.world.targets.keys().copied().filter(is_meant));
                self.world.forget(&keys);
            }
        }
        Some(())
    }

    fn order(&mut self, id: Id, action: Name, target: Option<Id>) -> Option<()> {
        let agent = self.world.agents.get(&id)?;
        let kind = agent.brain.action(action)?.target;
        ensure(kind.is_some() == target.is_some())?;
        let target = kind.zip(target);
        ensure(target.is_none_or(|key| self.world.knows(agent, key)))?;
        let run = Run {
            action,
            target,
            luck: 1.0,
            ordered: true,
            ..Run::default()
        };
        let agent = self.world.agents.get_mut(&id)?;
        self.events.extend(agent.end("overridden"));
        self.events.push(agent.start(run, None));
        Some(())
    }

    fn claim(&mut self, id: Id, key: Key) -> Option<()> {
        let world = &mut self.world;
        let agent = world.agents.get(&id)?;
        ensure(agent.brain.kinds.contains_key(key.0) && world.knows(agent, key))?;
        ensure(world.has_room(agent, key, &world.claims()))?;
        let run = world.agents.get_mut(&id)?.run.as_mut()?;
        run.further_claims.insert(key);
        Some(())
    }

    fn load(&mut self, file: Name) -> Option<()> {
        let mut saved = self.saves.get(file)?.clone();
        for id in Vec::from_iter(self.world.agents.keys().copied()) {
            self.despawn(id);
        }
        // A shared input that is newer than the save takes its default, if a brain still has one.
        for name in &self.arrivals {
            saved.take_defaults(&self.brains[name]);
        }
        for (name, value) in &self.world.shared {
            saved.shared.entry(name).or_insert(*value);
        }
        saved.agent_kinds = self.world.agent_kinds.clone();
        saved.floor = saved.floor.max(self.world.floor);
        for agent in saved.agents.values_mut() {
            agent.ticket = agent.ticket.max(self.world.floor);
            let brain = &self.brains[agent.brain.name];
            if agent.brain != *brain {
                agent.change_brain(brain);
            }
            self.events.extend(agent.resume());
        }
        self.world = saved;
        Some(())
    }
}

fn ensure(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// The position, if one is given. It is refused unless finite.
fn position(at: Option<At>) -> Option<Option<[f32; 3]>> {
    let position = at.map(|at| at.map(|coordinate| coordinate as f32));
    ensure(position.iter().flatten().all(|it| it.is_finite()))?;
    Some(position)
}

fn write(values: &mut BTreeMap<Name, f32>, given: &Values) {
    values.extend(given.iter().map(|(name, number)| (*name, number.0)));
}
