//! Gives one agent its orders, and remembers the objects that they are on.

use super::ids::Ids;
use crate::convert::{alive, dictionary};
use crate::refusal::{Outcome, Refusal};
use crate::value::Value;
use appetite::{Crowd, Order, TargetId};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;

/// An order can outlast its target's id, and the game must still hear which one was dropped.
#[derive(Default)]
pub struct OrderTargets(RefCell<HashMap<TargetId, Variant>>);

impl OrderTargets {
    /// Notes the targets of an agent's running and waiting orders, and forgets the rest.
    pub fn update(&self, agent: u64, crowd: &Crowd, ids: &Ids) {
        let Ok(agent) = crowd.agent(agent) else {
            return;
        };
        let running = agent.doing().and_then(|run| run.target());
        let targets = agent
            .orders()
            .filter_map(|order| order.target)
            .chain(running);
        let targets = targets.map(|id| (id, self.get(Some(id), ids))).collect();
        self.0.replace(targets);
    }

    pub fn get(&self, id: Option<TargetId>, ids: &Ids) -> Variant {
        let find = |id: TargetId| match self.0.borrow().get(&id) {
            Some(target) => alive(target),
            None => ids.value(id.get()),
        };
        id.map(find).unwrap_or_default()
    }

    pub fn list(&self, agent: u64, crowd: &Crowd, ids: &Ids) -> Outcome<Array<VarDictionary>> {
        let rows = crowd.agent(agent)?.orders().map(|order| {
            dictionary! {
                action: StringName::from(crowd.name(order.action)),
                target: self.get(order.target, ids),
                priority: order.priority.map(|it| it.to_variant()).unwrap_or_default(),
            }
        });
        Ok(rows.collect())
    }
}

/// The order that a script means by its arguments.
pub fn parse_order<'a>(
    action: &'a str,
    target: Option<&Variant>,
    priority: Option<&Variant>,
    ids: &Ids,
) -> Outcome<Order<&'a str>> {
    let order = Order::new(action);
    let order = ids
        .optional_target_id(target)?
        .map_or(order, |id| order.on(id));
    match priority.map(Value::of) {
        None => Ok(order),
        Some(Some(Value::Number(priority))) => Ok(order.priority(priority)),
        Some(_) => Refusal::because("an order's priority must be a number, or null"),
    }
}
