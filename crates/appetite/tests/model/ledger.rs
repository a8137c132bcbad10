//! What a game can work out from its own commands and the library's answers: who runs what, who
//! holds which places, and which orders wait. It knows no rule of choosing.

use std::collections::{BTreeMap, BTreeSet};

use crate::brain::{Action, Name};
use crate::model::{Key, Model, Order};
use crate::script::{Answer, Command, Event, Id};

#[derive(Default)]
pub struct Ledger {
    pub agents: BTreeMap<Id, Account>,
    saves: BTreeMap<Name, BTreeMap<Id, Account>>,
    /// Keeps the brains and the capacities. Its agents get no turns or orders, so they run nothing.
    pub setting: Model,
    /// The kinds that have ever had memories, whose goals can go without the game's knowing.
    remembered: BTreeSet<Name>,
}

#[derive(Clone, Default)]
pub struct Account {
    pub orders: Vec<Order>,
    /// The action and target of its run.
    running: Option<(Name, Option<Key>)>,
    /// The order that it is running, until its exit step begins.
    obeying: Option<Order>,
    /// Its picks, and the places that it took with `claim`.
    places: BTreeSet<Key>,
    ticket: u64,
}

impl Ledger {
    /// Fails if an event tells of an order that was not waiting.
    pub fn enter(&mut self, command: &Command, answer: &Answer) -> Result<(), String> {
        if answer.refused {
            return Ok(());
        }
        self.enter_command(command);
        for event in &answer.events {
            let Some(account) = self.agents.get_mut(&event.agent) else {
                continue;
            };
            if event.resumed {
                account.ticket = event.ticket;
            } else if event.reason.as_deref() != Some("removed") {
                self.enter_event(event, matches!(command, Command::Tick { .. }))?;
            }
        }
        Ok(())
    }

    fn enter_command(&mut self, command: &Command) {
        match *command {
            Command::Tick { dt, .. } => drop(self.setting.play(&Command::tick(dt, Some(0)))),
            Command::Order { .. } | Command::Explain { .. } => {}
            _ => drop(self.setting.play(command)),
        }
        let remembered = self.setting.kinds().filter(|(_, it)| it.forget().is_some());
        self.remembered.extend(remembered.map(|(name, _)| name));
        match *command {
            Command::Spawn { agent, .. } => drop(self.agents.insert(agent, Account::default())),
            Command::Despawn { agent } => drop(self.agents.remove(&agent)),
            Command::Save { file } => drop(self.saves.insert(file, self.agents.clone())),
            Command::Load { file } => self.agents = self.saves[file].clone(),
            Command::Cancel {
                agent,
                orders: Some(true),
            } => self.account(agent).orders.clear(),
            Command::Order {
                agent,
                action,
                target,
                priority,
                queue,
            } => {
                let target = self.action(agent, action).target.zip(target);
                let orders = &mut self.account(agent).orders;
                if queue != Some(true) {
                    orders.clear();
                }
                orders.push(Order {
                    action,
                    target,
                    priority,
                });
            }
            Command::Claim {
                agent,
                kind,
                id,
                ticket,
            } if self.is_current(agent, ticket) => {
                self.account(agent).places.insert((kind, id));
            }
            Command::Release {
                agent,
                kind,
                id,
                ticket,
            } if self.is_current(agent, ticket) => {
                self.account(agent).places.remove(&(kind, id));
            }
            _ => {}
        }
    }

    fn enter_event(&mut self, event: &Event, is_tick: bool) -> Result<(), String> {
        let id = event.agent;
        match event.event.as_str() {
            "dropped" => {
                let orders = &mut self.account(id).orders;
                let place = orders.iter().position(|order| is_about(order, event));
                // Only `spawn` reaches behind the head of the list.
                let place = place.filter(|place| *place == 0 || !is_tick);
                orders.remove(place.ok_or_else(|| format!("{event:?} was not waiting"))?);
                return Ok(());
            }
            "start" => self.enter_start(event)?,
            "end" => self.enter_end(event),
            _ => {}
        }
        let account = self.account(id);
        account.ticket = event.ticket;
        if let Some(reason) = &event.reason {
            let returned = account.obeying.take().filter(|_| reason == "outscored");
            account.orders.splice(..0, returned);
        }
        Ok(())
    }

    fn enter_start(&mut self, start: &Event) -> Result<(), String> {
        let action = self.action(start.agent, &start.action);
        let running = Some((action.name, action.target.zip(start.target)));
        let places = self.picks(start).into_iter().collect();
        let account = self.account(start.agent);
        (account.running, account.places) = (running, places);
        // Only a start by choice has a score.
        if start.score.is_none() {
            if !account.orders.first().is_some_and(|it| is_about(it, start)) {
                return Err(format!(
                    "{start:?} is not the first of {:?}",
                    account.orders
                ));
            }
            account.obeying = Some(account.orders.remove(0));
        }
        Ok(())
    }

    fn enter_end(&mut self, end: &Event) {
        let account = self.account(end.agent);
        account.places.clear();
        let Some((action, Some((kind, id)))) = account.running.take() else {
            return;
        };
        let is_done = end.reason.as_deref() == Some("done");
        if is_done && !self.remembered.contains(kind) && self.action(end.agent, action).consumes {
            self.setting.play(&Command::RemoveTarget {
                kind,
                id: Some(id),
                agent: Some(end.agent),
            });
        }
    }

    fn account(&mut self, id: Id) -> &mut Account {
        self.agents.get_mut(&id).expect("the agent was spawned")
    }

    fn is_current(&self, id: Id, ticket: Option<u64>) -> bool {
        (self.agents.get(&id)).is_some_and(|it| {
            it.running.is_some() && ticket.is_none_or(|ticket| ticket == it.ticket)
        })
    }

    pub fn action(&self, agent: Id, name: &str) -> &Action {
        let brain = &self.setting.world.agents[&agent].brain;
        brain.action(name).expect("the brain has the action")
    }

    /// The picks of a start that is not resumed.
    pub fn picks(&self, start: &Event) -> Vec<Key> {
        let mut picks = Vec::new();
        for need in &self.action(start.agent, &start.action).needs {
            let ids = start.needs.get(need.label).into_iter().flatten();
            picks.extend(ids.map(|id| (need.kind, *id)));
        }
        picks
    }

    /// The most that it can be.
    pub fn capacity(&self, agent: Id, key: Key) -> usize {
        let world = &self.setting.world;
        let agent = &world.agents[&agent];
        let if_forgotten = self
            .remembered
            .contains(key.0)
            .then(|| world.shared_capacity(agent, key));
        world.capacity(agent, key).max(if_forgotten.unwrap_or(0))
    }

    /// The places that an agent took with this start. An order had its own target's already.
    pub fn taken_by(&self, start: &Event) -> Vec<Key> {
        let action = self.action(start.agent, &start.action);
        let own =
            (action.target.zip(start.target)).filter(|_| action.claim && start.score.is_some());
        self.picks(start).into_iter().chain(own).collect()
    }

    pub fn holders(&self, key: Key) -> impl Iterator<Item = Id> {
        let holds = move |id: Id, account: &Account| {
            let brain = &self.setting.world.agents[&id].brain;
            let runs_on_it =
                |(action, target)| target == Some(key) && self.action(id, action).claim;
            account.places.contains(&key)
                || account.running.is_some_and(runs_on_it)
                || account.orders.iter().any(|it| it.claim(brain) == Some(key))
        };
        (self.agents.iter()).filter_map(move |(id, account)| holds(*id, account).then_some(*id))
    }
}

fn is_about(order: &Order, event: &Event) -> bool {
    order.action == event.action && order.target.map(|(_, id)| id) == event.target
}
