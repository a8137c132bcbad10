//! Orders that have a priority, or wait behind others.

use crate::{Appetite, GridPoint};
use appetite::{Error, TargetId};
use bevy_ecs::prelude::*;

/// An order for [`Appetite::give_order`].
///
/// ```
/// # use {bevy_appetite::{Order, prelude::*}, bevy_ecs::prelude::*};
/// fn shift_click(appetite: &mut Appetite, colonist: Entity, tree: Entity) -> Result {
///     Ok(appetite.give_order(colonist, Order::new("chop").on(tree).queued())?)
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct Order {
    /// The action's name in the brain.
    pub action: String,
    /// The entity that the action is on, if it takes a target.
    pub target: Option<Entity>,
    /// The point that the action is on, if its target is of a grid.
    pub point: Option<GridPoint>,
    /// `None` if nothing can win over the order.
    pub priority: Option<f32>,
    /// Whether it waits behind the agent's other orders.
    pub is_queued: bool,
}

/// A waiting order could not start, since its target or its action is gone. The agent goes on as it was.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct OrderDropped {
    /// The agent.
    pub entity: Entity,
    /// The action that was ordered.
    pub action: String,
    /// The entity that it was ordered on, which may have been despawned.
    pub target: Option<Entity>,
}

impl Order {
    /// An order that replaces all others, and that nothing can win over.
    pub fn new(action: impl Into<String>) -> Self {
        Self {
            action: action.into(),
            target: None,
            point: None,
            priority: None,
            is_queued: false,
        }
    }

    /// Its target, which the agent must know.
    pub fn on(self, target: Entity) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }

    /// Its target, for an action on a grid: see [`Appetite::grid_point`].
    pub fn on_point(self, point: GridPoint) -> Self {
        Self {
            point: Some(point),
            ..self
        }
    }

    /// Lets an action of a higher priority cut in. The order starts again afterward.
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
impl Appetite {
    /// Gives an order that may have a priority, or wait behind others.
    pub fn give_order(&mut self, agent: Entity, order: Order) -> Result<(), Error> {
        let given = appetite::Order::new(&*order.action);
        let target = self.target_of_action(agent, &order.action, order.target)?;
        let target = target.or(order.point.map(|point| point.id));
        let given = target.map_or(given, |it| given.on(it));
        let given = order.priority.map_or(given, |it| given.priority(it));
        let given = if order.is_queued {
            given.queued()
        } else {
            given
        };
        self.command(|crowd| crowd.give_order(agent.to_bits(), given))
    }

    /// As [`cancel`](Self::cancel), and drops the waiting orders too.
    pub fn cancel_all(&mut self, agent: Entity) -> Result<(), Error> {
        self.command(|crowd| crowd.cancel_all(agent.to_bits()))
    }

    /// An agent's waiting orders, first to last. The one that it is running is not among them.
    pub fn orders(&self, agent: Entity) -> Result<Vec<Order>, Error> {
        let agent = self.agent(agent)?;
        let orders = agent.orders().map(|order| Order {
            action: self.crowd.name(order.action).into(),
            target: self.grids.entity(order.kind, order.target),
            point: order
                .kind
                .zip(order.target)
                .and_then(|(kind, id)| self.grids.point(kind, id, agent.position())),
            priority: order.priority,
            is_queued: true,
        });
        Ok(orders.collect())
    }

    /// The id of an entity that the game has named with an action.
    pub(crate) fn target_of_action(
        &self,
        agent: Entity,
        action: &str,
        target: Option<Entity>,
    ) -> Result<Option<TargetId>, Error> {
        let brain = self.crowd.brain(self.agent(agent)?.brain())?;
        let kind = brain.action(action).and_then(|action| action.target());
        let id = |target| self.target_id(kind.map_or("", |kind| kind.name()), target);
        target.map(id).transpose()
    }
}
