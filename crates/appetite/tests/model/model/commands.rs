//! The commands. Each makes all its checks before it changes anything, and `None` is a refusal.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::explain::explain;
use super::{Agent, Key, Model, Order, Point, nanos};
use crate::brain::{Brain, Grid, Kind, Name};
use crate::script::{Answer, At, Command, Event, Given, Id, Sensed, Values};

impl Model {
    pub fn play(&mut self, command: &Command) -> Answer {
        let answer = match *command {
            Command::Explain { agent } => {
                (self.world.agents.get(&agent)).map(|agent| explain(&self.world, agent))
            }
            Command::Tick {
                dt,
                budget,
                ref sensed,
            } => ((0.0..=1e6).contains(&dt) && sensed.iter().all(|it| self.has_named(it))).then(
                || {
                    self.world.sensed = sensed.iter().map(Sensed::reading).collect();
                    let turns = Some(self.tick(nanos(dt), budget));
                    self.world.sensed.clear();
                    Answer {
                        turns,
                        ..Answer::default()
                    }
                },
            ),
            _ => self.obey(command).map(|()| Answer::default()),
        };
        let mut events = std::mem::take(&mut self.events);
        for event in &mut events {
            event.position = self.position_for(event);
        }
        Answer {
            refused: answer.is_none(),
            events,
            ..answer.unwrap_or_default()
        }
    }

    /// Whether the crowd has the names in a sensor's answer.
    pub fn has_named(&self, sensed: &Sensed) -> bool {
        match *sensed {
            Sensed::Input { input, .. } => self.inputs.contains(input),
            Sensed::Field { kind, field, .. } => {
                self.has_kind(kind) && self.kinds().any(|(_, it)| it.fields.contains_key(field))
            }
        }
    }

    /// Where a start or a step takes place, as its agent knows once the command is over.
    fn position_for(&self, event: &Event) -> Option<Point> {
        let agent = self.world.agents.get(&event.agent)?;
        ensure(event.event == "start" || event.event == "step")?;
        let is_current = agent.holds_ticket(event.ticket) && agent.leaving().is_none();
        let pick = agent.destination().filter(|_| is_current);
        let kind = (self.past_kinds.iter()).find(|it| Some(**it) == event.kind.as_deref());
        let key = pick.or(kind.copied().zip(event.target))?;
        ensure(self.world.knows(agent, key))?;
        self.world.position(agent, key)
    }

    fn obey(&mut self, command: &Command) -> Option<()> {
        let world = &mut self.world;
        let agents = &mut world.agents;
        match *command {
            Command::Seed { value } => world.seed = value,
            Command::Brain { ref text } => {
                ensure(!self.brains.contains_key(text.name))?;
                ensure(self.agrees_on_grids(text))?;
                self.arrivals.push(text.name);
                self.install(text);
            }
            Command::Reload { ref text } => self.reload(text)?,
            Command::RemoveBrain { brain } => {
                ensure(agents.values().all(|agent| agent.brain.name != brain))?;
                self.brains.remove(brain)?;
                self.arrivals.retain(|name| *name != brain);
                self.pool_kinds();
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
                ensure(kind.map_or(id.is_none(), |kind| self.has_kind(kind)))?;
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
                ensure(agents.contains_key(&agent))?;
                self.change_brain(agent, &self.brains.get(brain)?.clone());
            }
            Command::Spawn {
                agent,
                brain,
                ref inputs,
                at,
                facing,
            } => self.spawn(agent, brain, inputs, [at, facing])?,
            Command::Despawn { agent } => self.despawn(agent),
            Command::Set {
                agent: Some(id),
                ref inputs,
                at,
                facing,
            } => {
                let agent = agents.get(&id)?.clone();
                self.put(agent, inputs, [at, facing])?;
            }
            Command::Set {
                agent: None,
                ref inputs,
                at,
                facing,
            } => {
                ensure(at.or(facing).is_none())?;
                ensure(inputs.keys().all(|name| world.shared.contains_key(name)))?;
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
            Command::Emit {
                kind,
                id,
                at,
                radius,
                awareness,
                ref fields,
            } => {
                ensure(self.can_set((kind, id), fields))?;
                let mut given = BTreeMap::new();
                write(&mut given, fields);
                self.emit(
                    (kind, id),
                    position(Some(at))??,
                    radius,
                    awareness.unwrap_or(1.0),
                    given,
                )?;
            }
            Command::Tell {
                agent,
                kind,
                id,
                radius,
            } => self.tell(agent, (kind, id), radius)?,
            Command::Finish {
                agent,
                outcome,
                ticket,
            } => {
                if self.is_current(agent, ticket)? {
                    self.finish(agent, outcome);
                }
            }
            Command::Order {
                agent,
                action,
                target,
                priority,
                queue,
            } => {
                self.order(agent, action, target, priority, queue == Some(true))?;
            }
            Command::Claim {
                agent,
                kind,
                id,
                ticket,
            } => {
                ensure(self.has_kind(kind))?;
                if self.is_current(agent, ticket)? {
                    self.claim(agent, (kind, id))?;
                }
            }
            Command::Release {
                agent,
                kind,
                id,
                ticket,
            } => {
                ensure(self.has_kind(kind))?;
                if self.is_current(agent, ticket)? {
                    self.release(agent, (kind, id));
                }
            }
            Command::Cancel { agent, orders } => {
                let cancelled = agents.get_mut(&agent)?;
                if orders == Some(true) {
                    cancelled.orders.clear();
                }
                self.cancel(agent);
            }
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

    /// Whether a command with this ticket has any effect. Only with none must the agent exist.
    fn is_current(&self, id: Id, ticket: Option<u64>) -> Option<bool> {
        let agent = self.world.agents.get(&id);
        match ticket {
            Some(ticket) => Some(agent.is_some_and(|agent| agent.holds_ticket(ticket))),
            None => agent.map(|_| true),
        }
    }

    fn reload(&mut self, new: &Arc<Brain>) -> Option<()> {
        let old = self.brains.get(new.name)?.clone();
        ensure(self.agrees_on_grids(new))?;
        let users = self
            .world
            .agents
            .values()
            .filter(|it| it.brain.name == new.name);
        let users = Vec::from_iter(users.map(|agent| agent.id));
        for &id in &users {
            self.change_brain(id, new);
        }
        for (name, input) in new.inputs.iter().filter(|(_, it)| it.measure.is_none()) {
            if (old.inputs.get(name)).is_some_and(|old| old.default == input.default) {
                continue;
            }
            if input.shared && !self.world.ever_set_shared.contains(name) {
                self.world.shared.insert(name, input.default);
            } else if !input.shared && !self.world.ever_set.contains(name) {
                for &id in &users {
                    self.agent(id).inputs.insert(name, input.default);
                }
            }
        }
        self.install(new);
        Some(())
    }

    fn agrees_on_grids(&self, new: &Brain) -> bool {
        let others = self.brains.values().filter(|brain| brain.name != new.name);
        (others.flat_map(|brain| &brain.kinds))
            .all(|(name, kind)| new.kinds.get(name).is_none_or(|own| own.grid == kind.grid))
    }

    pub fn grid(&self, kind: Name) -> Option<Grid> {
        self.world.grids.get(kind).copied()
    }

    fn install(&mut self, brain: &Arc<Brain>) {
        self.inputs.extend(brain.inputs.keys());
        self.switches.extend(brain.groups.keys());
        self.switches.extend(brain.actions.iter().map(|it| it.name));
        self.world.take_defaults(brain);
        self.actions.extend(brain.actions.iter().map(|it| it.name));
        self.past_kinds.extend(brain.kinds.keys());
        self.brains.insert(brain.name, brain.clone());
        self.pool_kinds();
    }

    /// Works out what holds of each kind for the whole crowd.
    fn pool_kinds(&mut self) {
        let agent_kinds = self.kinds().filter(|(_, kind)| kind.agents);
        self.world.agent_kinds = agent_kinds.map(|(name, _)| name).collect();
        let grids = self.kinds().filter_map(|(name, it)| Some((name, it.grid?)));
        self.world.grids = grids.collect();
    }

    /// Every kind, as each brain of the crowd declares it.
    pub fn kinds(&self) -> impl Iterator<Item = (Name, &Kind)> {
        let kinds = self.brains.values().flat_map(|brain| &brain.kinds);
        kinds.map(|(name, kind)| (*name, kind))
    }

    fn has_kind(&self, kind: Name) -> bool {
        self.kinds().any(|(name, _)| name == kind)
    }

    fn spawn(
        &mut self,
        id: Id,
        brain: Option<Name>,
        inputs: &Values,
        pose: [Option<At>; 2],
    ) -> Option<()> {
        ensure(id != Id::MAX && !self.world.agents.contains_key(&id))?;
        let brain = match brain {
            Some(name) => self.brains.get(name)?,
            None => (self.brains.values().next()).filter(|_| self.brains.len() == 1)?,
        };
        self.put(Agent::new(id, brain, self.world.floor), inputs, pose)?;

        let keys = Vec::from_iter(self.world.agent_kinds.iter().map(|kind| (*kind, id)));
        for other in Vec::from_iter(self.world.agents.keys().copied()) {
            self.forget(other, &keys);
        }
        Some(())
    }

    /// Clears what an agent has to do with the former holder of an id, which these keys name.
    fn forget(&mut self, id: Id, keys: &[Key]) {
        for key in keys {
            let agent = self.agent(id);
            if agent.remembers(key.0) {
                agent.set_aside.remove(key);
                let had_a_memory = agent.goals.remove(key).is_some();
                self.note("forgotten_by_spawn", had_a_memory);
            }
        }
        let agent = &self.world.agents[&id];
        let mut gone = keys.to_vec();
        gone.retain(|key| !self.world.knows(agent, *key));
        let target = agent.run.as_ref().and_then(|run| run.target);
        if agent.picks().chain(target).any(|key| gone.contains(&key)) {
            self.stop(id, "target_lost");
        }
        let is_on_it = |order: &mut Order| order.target.is_some_and(|key| gone.contains(&key));
        for order in Vec::from_iter(self.agent(id).orders.extract_if(.., is_on_it)) {
            self.note("dropped_by_spawn", true);
            self.report_dropped(id, order);
        }
        let agent = self.agent(id);
        for &(kind, id) in keys {
            agent.bars.lift(&agent.brain, Some(kind), Some(id));
        }
        for uses in agent.target_uses.values_mut() {
            uses.retain(|(key, _)| !keys.contains(key));
        }
    }

    /// Puts the agent in the crowd with these values, unless one of them is refused.
    fn put(
        &mut self,
        mut agent: Agent,
        inputs: &Values,
        [at, facing]: [Option<At>; 2],
    ) -> Option<()> {
        let is_own = |name| {
            (agent.brain.inputs.get(name)).is_none_or(|it| !it.shared && it.measure.is_none())
        };
        ensure((inputs.keys()).all(|name| self.inputs.contains(name) && is_own(name)))?;
        if let Some(facing) = position(facing)? {
            let [x, y, z] = facing.map(f64::from);
            let length = (x * x + y * y + z * z).sqrt();
            ensure(length > 0.0)?;
            let facing = [x, y, z].map(|it| (it / length) as f32);
            agent.facing = Some(facing.map(|it| if it.abs() < 2e-12 { 0.0 } else { it }));
        }
        agent.position = position(at)?.unwrap_or(agent.position);
        write(&mut agent.inputs, inputs);
        self.world.ever_set.extend(inputs.keys());
        self.world.agents.insert(agent.id, agent);
        Some(())
    }

    fn despawn(&mut self, id: Id) {
        if !self.world.agents.contains_key(&id) {
            return;
        }
        self.end(id, "removed");
        let agent = self.world.agents.remove(&id).expect("it is there");
        self.world.floor = self.world.floor.max(agent.ticket);
        let keys = Vec::from_iter(self.world.agent_kinds.iter().map(|kind| (*kind, id)));
        self.world.remove(&keys);
        for agent in self.world.agents.values_mut() {
            agent.set_aside.retain(|key, _| !keys.contains(key));
        }
    }

    /// Whether the kind is there, and some brain takes each of these values from the game.
    fn can_set(&self, (kind, id): Key, fields: &Values) -> bool {
        let declarations = || self.kinds().filter(|(name, _)| *name == kind);
        let is_taken = |(name, given): (&Name, &Given)| {
            let mut fields = declarations().filter_map(|(_, kind)| kind.fields.get(name));
            fields.any(|field| match given {
                Given::Number(_) => field.measure.is_none(),
                Given::Named(value) => field.values.contains(value),
            })
        };
        id != Id::MAX && declarations().count() > 0 && fields.iter().all(is_taken)
    }

    fn target(
        &mut self,
        key: Key,
        agent: Option<Id>,
        at: Option<At>,
        fields: &Values,
        capacity: Option<usize>,
    ) -> Option<()> {
        ensure(self.can_set(key, fields))?;
        ensure(self.grid(key.0).is_none() || (at.is_none() && Grid::has(key.1)))?;
        let position = position(at)?;
        let target = match agent {
            Some(agent) => {
                let blank = self.world.blank_goal(self.world.agents.get(&agent)?, key);
                self.agent(agent).set_goal(key, blank)
            }
            None => {
                for agent in self.world.agents.values_mut() {
                    agent.goals.extend(agent.set_aside.remove_entry(&key));
                }
                self.world.targets.entry(key).or_default()
            }
        };
        target.position = position.or(target.position);
        target.capacity = capacity.or(target.capacity);
        write(&mut target.fields, fields);
        Some(())
    }

    fn remove_target(&mut self, kind: Name, id: Option<Id>, agent: Option<Id>) -> Option<()> {
        ensure(self.has_kind(kind))?;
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

    fn claim(&mut self, id: Id, key: Key) -> Option<()> {
        let world = &mut self.world;
        let agent = world.agents.get(&id)?;
        ensure(agent.brain.kinds.contains_key(key.0) && world.knows(agent, key))?;
        ensure(world.has_room(agent, key, &world.claims()))?;
        let run = world.agents.get_mut(&id)?.run.as_mut()?;
        run.further_claims.insert(key);
        Some(())
    }

    fn release(&mut self, id: Id, key: Key) {
        if let Some(run) = &mut self.agent(id).run {
            run.further_claims.remove(&key);
            for picks in run.picks.values_mut() {
                picks.retain(|pick| *pick != key);
            }
        }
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
        saved.grids = self.world.grids.clone();
        saved.floor = saved.floor.max(self.world.floor);
        for agent in saved.agents.values_mut() {
            agent.ticket = agent.ticket.max(self.world.floor);
        }
        self.world = saved;
        let ids = Vec::from_iter(self.world.agents.keys().copied());
        // All resume first, so that each start tells of the party as it was saved.
        for &id in &ids {
            self.resume(id);
        }
        for id in ids {
            let saved = &self.world.agents[&id].brain;
            let brain = self.brains[saved.name].clone();
            if *saved != brain {
                self.change_brain(id, &brain);
            }
        }
        Some(())
    }
}

pub fn ensure(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// The position, if one is given. It is refused unless finite.
fn position(at: Option<At>) -> Option<Option<Point>> {
    let position = at.map(|at| at.map(|coordinate| coordinate as f32));
    ensure(position.iter().flatten().all(|it| it.is_finite()))?;
    Some(position)
}

fn write(values: &mut BTreeMap<Name, f32>, given: &Values) {
    values.extend(given.iter().map(|(name, given)| (*name, given.number())));
}
