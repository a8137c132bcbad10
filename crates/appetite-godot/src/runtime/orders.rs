//! Gives one agent its orders, and remembers the objects that they are on.

use super::agent::Agent;
use crate::convert::{alive, dictionary};
use crate::refusal::{Outcome, Refusal};
use crate::value::Value;
use appetite::{Crowd, Kind, Order, TargetId};
use godot::prelude::*;

/// Orders
impl Agent {
    /// The order that a script means by its arguments.
    pub fn parse_order<'a>(
        &self,
        action: &'a str,
        target: Option<&Variant>,
        priority: Option<&Variant>,
    ) -> Outcome<Order<&'a str>> {
        let order = Order::new(action);
        let target = self.target_of_action(action, target)?;
        let order = target.map_or(order, |id| order.on(id));
        match priority.map(Value::of) {
            None => Ok(order),
            Some(Some(Value::Number(priority))) => Ok(order.priority(priority)),
            Some(_) => Refusal::because("an order's priority must be a number, or null"),
        }
    }

    /// The id of a target that a script has named with an action.
    pub fn target_of_action(
        &self,
        action: &str,
        target: Option<&Variant>,
    ) -> Outcome<Option<TargetId>> {
        let view = self.view();
        let kind = view
            .as_ref()
            .and_then(|it| it.brain.action(action)?.target());
        let id = |target| {
            self.world
                .target_id(kind.map_or("", |it| it.name()), target)
        };
        target.map(id).transpose()
    }

    /// Notes the targets of the running and waiting orders, and forgets the rest.
    pub fn note_order_targets(&self, crowd: &Crowd) {
        let Ok(agent) = crowd.agent(self.id) else {
            return;
        };
        let running = agent.doing().map(|run| (run.kind(), run.target()));
        let waiting = agent.orders().map(|order| (order.kind, order.target));
        let targets = waiting
            .chain(running)
            .filter_map(|(kind, id)| Some((id?, self.order_target(kind, id, crowd))));
        self.order_targets.replace(targets.collect());
    }

    pub fn order_target(&self, kind: Option<Kind>, id: Option<TargetId>, crowd: &Crowd) -> Variant {
        let find = |id: TargetId| match self.order_targets.borrow().get(&id) {
            Some(target) => alive(target),
            None => self.target_value(kind.map_or("", |kind| crowd.name(kind)), id),
        };
        id.map(find).unwrap_or_default()
    }

    pub fn orders(&self) -> Outcome<Array<VarDictionary>> {
        self.check_in_crowd()?;
        let crowd = self.world.crowd()?;
        let rows = crowd.agent(self.id)?.orders().map(|order| {
            dictionary! {
                action: StringName::from(crowd.name(order.action)),
                target: self.order_target(order.kind, order.target, &crowd),
                priority: order.priority.map(|it| it.to_variant()).unwrap_or_default(),
            }
        });
        Ok(rows.collect())
    }
}
