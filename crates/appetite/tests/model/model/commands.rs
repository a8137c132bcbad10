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
                let old = self.brains.get(text.name)?;
                let users = agents.values_mut().filter(|it| it.brain.name == text.name);
                events.extend(users.filter_map(|agent| agent.change_brain(text)));
                for (name, input) in &text.inputs {
                    if old
                        .inputs
                        .get(name)
                        .is_some_and(|old| old.default == input.default)
                    {
                        continue;
                    }
                    if input.shared && !world.ever_set_shared.contains(name) {
                        world.shared.insert(name, input.default);
                    } else if !input.shared && !world.ever_set.contains(name) {
                        for agent in agents.values_mut().filter(|it| it.brain.name == text.name) {
                            agent.inputs.insert(name, input.default);
                        }
                    }
                }
                self.install(text);
            }
            Command::RemoveBrain { brain } => {
                ensure(agents.values().all(|agent| agent.brain.name != brain))?;
                self.brains.remove(brain)?;
                self.arrivals.retain(|name| *name != brain);
                self.find_agent_kinds();
            }
            Command::Bar {
                agent,
                action,
                target,
                seconds,
            } => {
                let agent = agents.get_mut(&agent)?;
                let kind = agent.brain.action(action)?.target;
                ensure((kind.is_some() || target.is_none()) && seconds <= 1e6)?;
                agent
                    .bars
                    .set((action, kind.zip(target)), nanos(seconds), agent.clock);
            }
            Command::Unbar { agent, kind, id } => {
                ensure(agent.is_none_or(|agent| agents.contains_key(&agent)))?;
                ensure(kind.map_or(id.is_none(), |kind| {
                    self.kinds().any(|(name, _)| name == kind)
                }))?;
                for it in self
                    .world
                    .agents
                    .values_mut()
                    .filter(|it| agent.is_none_or(|id| id == it.id))
                {
                    it.bars.lift(&it.brain, kind, id);
                }
            }
            Command::ResetCooldown { agent, action } => {
                ensure(self.actions.contains(action))?;
                let agent = agents.get_mut(&agent)?;
                agent.last_uses.remove(action);
                agent.awake = true;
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
                world.ever_set_shared.extend(inputs.keys());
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
        self.actions.extend(brain.actions.iter().map(|it| it.name));
        self.brains.insert(brain.name, brain.clone());
        self.find_agent_kinds();
    }

    fn find_agent_kinds(&mut self) {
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
        self.put(Agent::new(id, brain, self.world.floor), inputs, at)?;

        let before = self.world.clone();
        for agent in self.world.agents.values_mut() {
            for kind in &before.agent_kinds {
                agent.bars.lift(&agent.brain, Some(kind), Some(id));
                let is_on_it = agent
                    .run
                    .as_ref()
                    .is_some_and(|run| run.target == Some((kind, id)));
                if is_on_it && !before.knows(agent, (kind, id)) {
                    self.events.extend(agent.end("target_lost"));
                }
            }
        }
        Some(())
    }

    /// Puts the agent in the crowd with these values, unless one of them is refused.
    fn put(&mut self, mut agent: Agent, inputs: &Values, at: Option<At>) -> Option<()> {
        let is_shared = |name| agent.brain.inputs.get(name).is_some_and(|it| it.shared);
        ensure((inputs.keys()).all(|name| self.inputs.contains(name) && !is_shared(name)))?;
        agent.position = position(at)?.unwrap_or(agent.position);
        write(&mut agent.inputs, inputs);
        self.world.ever_set.extend(inputs.keys());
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
        self.world.remove(&keys);
        for agent in self.world.agents.values_mut() {
            agent.set_aside.retain(|key, _| !keys.contains(key));
        }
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
            Some(agent) => {
                let agent = self.world.agents.get_mut(&agent)?;
                agent.set_aside.remove(&key);
                &mut agent.goals
            }
            None => {
                for agent in self.world.agents.values_mut() {
                    agent.goals.extend(agent.set_aside.remove_entry(&key));
                }
                &mut self.world.targets
            }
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
                let agent = self.world.agents.get_mut(&agent)?;
                agent.goals.retain(|key, _| !is_meant(key));
                agent.set_aside.retain(|key, _| !is_meant(key));
            }
            None => {
                let keys = Vec::from_iter(self.world.targets.keys().copied().filter(is_meant));
                self.world.remove(&keys);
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
        ensure(
            saved
                .agents
                .values()
                .all(|agent| self.brains.contains_key(agent.brain.name)),
        )?;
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
            self.events.extend(agent.resume());
            if agent.brain != *brain {
                self.events.extend(agent.change_brain(brain));
            }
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
