//! Orders, which overrule an agent's choices at once or wait their turn.

use crate::choose::{Choice, TargetRef};
use crate::command::Command;
use crate::crowd::Crowd;
use crate::crowd::agents::Address;
use crate::crowd::jobs::{MOST_ORDERS, Waiting};
use crate::crowd::runs::life::Start;
use crate::crowd::state::State;
use crate::error::Error;
use crate::event::Reason;
use crate::ids::{Action, AgentId, Key, Kind, TargetId};
use crate::lanes::Lanes;

/// An order for [`Crowd::give_order`].
///
/// ```
/// # use appetite::{Crowd, Order, Target};
/// # let mut crowd = Crowd::new(0);
/// # let brain = crowd.add_brain("targets.crate = {}\nactions.haul.target = 'crate'".parse()?)?;
/// # crowd.spawn(1, brain)?;
/// # crowd.set_target(Target::new("crate", 7))?;
/// crowd.give_order(1, Order::new("haul").on(7).priority(5.0).queued())?;
/// assert_eq!(crowd.agent(1)?.orders().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Order<A = Action> {
    pub(crate) action: A,
    pub(crate) target: Option<TargetId>,
    pub(crate) priority: Option<f32>,
    pub(crate) is_queued: bool,
}

/// An order on an agent's list.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaitingOrder {
    /// What is to be done.
    pub action: Action,
    /// The kind of its target, if it has one.
    pub kind: Option<Kind>,
    /// Its target, if it has one.
    pub target: Option<TargetId>,
    /// `None` if nothing can win over it.
    pub priority: Option<f32>,
}

impl<A: Key<Action>> Order<A> {
    /// An order that replaces all others, and that nothing can win over.
    pub fn new(action: A) -> Self {
        Self {
            action,
            target: None,
            priority: None,
            is_queued: false,
        }
    }

    /// Its target, which the agent must know. Give one if and only if the action takes one.
    pub fn on(self, target: impl Into<TargetId>) -> Self {
        Self {
            target: Some(target.into()),
            ..self
        }
    }

    /// Lets an option of another action and a higher priority win over it. The order then waits, and starts again afterward.
    pub fn priority(self, priority: f32) -> Self {
        Self {
            priority: Some(priority),
            ..self
        }
    }

    /// Makes it wait behind the agent's other orders, in place of replacing them.
    pub fn queued(self) -> Self {
        Self {
            is_queued: true,
            ..self
        }
    }
}

/// Orders
impl Crowd {
    /// Starts an option, whatever blocks it, and empties the agent's list of orders. The agent makes no choices until it ends.
    ///
    /// Give a target, which the agent must know, if and only if the action takes one.
    /// The order waits for a turn if there is an exit step to perform first, or if its action has a partner or needs.
    pub fn order(
        &mut self,
        agent: impl Into<AgentId>,
        action: impl Key<Action>,
        target: Option<TargetId>,
    ) -> Result<(), Error> {
        self.give_order(
            agent,
            Order {
                target,
                ..Order::new(action)
            },
        )
    }

    /// Gives an order that may have a priority, or wait behind others. The 257th is refused.
    pub fn give_order(
        &mut self,
        agent: impl Into<AgentId>,
        order: Order<impl Key<Action>>,
    ) -> Result<(), Error> {
        let Order {
            target,
            priority,
            is_queued,
            ..
        } = order;
        let state = &mut self.state;
        let action = state.names.resolve(&order.action)?;
        let (agent, address) = state.locate(agent)?;
        let place = state.place_of(address, action)?;
        let table = state.agents.at(address).0;
        let label = table.binding.actions[place].stepless_label;
        let has_needs = table.brain().actions[place].has_needs();
        match (label.kind, target) {
            (Some(kind), Some(target)) => drop(state.known_slot(address, kind, target)?),
            (Some(_), None) => return Err(Error::TargetNeeded(state.names.shared(action))),
            (None, Some(_)) => return Err(Error::TargetNotTaken(state.names.shared(action))),
            (None, None) => {}
        }
        if priority.is_some_and(|priority| !priority.is_finite()) {
            return Err(Error::PriorityNotFinite);
        }
        let priority = priority.map(Lanes::flushed);
        if is_queued && state.jobs.orders.of(agent.0).len() >= MOST_ORDERS {
            return Err(Error::TooManyOrders(agent));
        }

        let is_plain = priority.is_none() && !is_queued;
        state.command(|state| {
            let (table, row) = state.agents.at(address);
            if is_plain || !is_queued && table.ordered.get(row) {
                state.stop(address, Reason::Overridden);
            }
            if !is_queued {
                state.clear_orders(address);
            }
        });
        let (table, row) = state.agents.at(address);
        if is_plain && !has_needs && table.running(row).is_none() {
            let slot = label
                .kind
                .zip(target)
                .map_or(TargetRef::ABSENT, |(kind, id)| {
                    state.targets[kind].open_slot(id.0)
                });
            let start = Start {
                choice: Choice::ordered(place, slot),
                order: Some(f32::INFINITY),
                picks: &[],
                party: None,
            };
            state.command(|state| state.start(address, &start));
        } else {
            let waiting = Waiting {
                label,
                target: target.map_or(0, TargetId::get),
                priority: priority.unwrap_or(f32::INFINITY),
            };
            state.add_order(address, waiting, false);
            state.agents.wake_urgently(address);
        }
        self.record(|crowd| Command::Order {
            agent,
            action: crowd.name(action),
            target,
            priority,
            queue: is_queued.then_some(true),
        });
        Ok(())
    }
}

impl State {
    /// What an agent's first waiting order would start. `None` if it is to be dropped.
    pub fn choice_of_order(&self, address: Address) -> Option<Choice> {
        let order = self.jobs.orders.first(self.agents.id(address))?;
        let slot = self.target_of_order(address)?.slot;
        Some(Choice::ordered(self.place_of_order(address, &order)?, slot))
    }

    /// Likewise its target.
    pub fn target_of_order(&self, address: Address) -> Option<TargetRef> {
        let order = self.jobs.orders.first(self.agents.id(address))?;
        self.place_of_order(address, &order)?;
        match order.label.kind {
            Some(kind) => self.known(address, kind).find(order.target),
            None => Some(TargetRef::NOTHING),
        }
    }
}
