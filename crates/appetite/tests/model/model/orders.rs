//! Orders, and the list in which they wait.

use super::choose::Winner;
use super::commands::ensure;
use super::needs::Picks;
use super::{Agent, Key, Model, World};
use crate::brain::{Action, Brain, Name};
use crate::script::{Event, Id};

const MOST_WAITING: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub action: Name,
    pub target: Option<Key>,
    pub priority: Option<f32>,
}

impl Order {
    /// Its action, unless a change of brain has removed that or given it another kind.
    fn action_in<'a>(&self, brain: &'a Brain) -> Option<&'a Action> {
        let kind = self.target.map(|(kind, _)| kind);
        brain.action(self.action).filter(|it| it.target == kind)
    }

    /// Its action, if the agent can still start it.
    pub fn action_for<'a>(&self, world: &World, agent: &'a Agent) -> Option<&'a Action> {
        let is_known = self.target.is_none_or(|key| world.knows(agent, key));
        self.action_in(&agent.brain).filter(|_| is_known)
    }

    pub fn claim(&self, brain: &Brain) -> Option<Key> {
        self.target
            .filter(|_| self.action_in(brain).is_some_and(|action| action.claim))
    }
}

impl Model {
    pub(super) fn order(
        &mut self,
        id: Id,
        action: Name,
        target: Option<Id>,
        priority: Option<f32>,
        queue: bool,
    ) -> Option<()> {
        let agent = self.world.agents.get(&id)?;
        let kind = agent.brain.action(action)?.target;
        ensure(kind.is_some() == target.is_some())?;
        let order = Order {
            action,
            target: kind.zip(target),
            priority,
        };
        let has_partner_or_needs = order.action_for(&self.world, agent)?.has_partner_or_needs();
        let is_full = queue && agent.orders.len() >= MOST_WAITING;
        let is_plain = priority.is_none() && !queue;
        let overrides = is_plain || (!queue && agent.running_order().is_some());
        self.note("full_list", is_full);
        ensure(!is_full)?;

        if overrides {
            self.stop(id, "overridden");
        }
        let agent = self.agent(id);
        if !queue {
            agent.orders.clear();
        }
        if is_plain && agent.run.is_none() && !has_partner_or_needs {
            let winner = Winner::ordered(order, agent);
            self.start(id, winner, Picks::new(), None);
        } else {
            agent.orders.push(order);
            (agent.awake, agent.urgent) = (true, true);
        }
        Some(())
    }

    /// Tells of an order that has been taken off the list.
    pub(super) fn report_dropped(&mut self, id: Id, order: Order) {
        self.agent(id).awake = true;
        self.events.push(Event {
            event: "dropped".into(),
            agent: id,
            action: order.action.into(),
            kind: order.target.map(|(kind, _)| kind.into()),
            target: order.target.map(|(_, id)| id),
            ..Event::default()
        });
    }
}
