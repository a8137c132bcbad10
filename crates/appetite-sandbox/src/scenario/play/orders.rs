//! Gives the scenario's orders, as a player would: to agents and on targets that are drawn at random.

use super::AgentGroup;
use super::sites::Sites;
use crate::random::Random;
use crate::scenario::plan::{Order, Plan};
use appetite::{AgentView, Crowd, Error, TargetId};
use std::time::Duration;

pub(super) struct Orders {
    /// When each of the plan's orders is next given.
    due: Vec<Option<Duration>>,
    random: Random,
}

impl Orders {
    pub fn new(plan: &Plan, random: Random) -> Self {
        let due = plan.orders.iter().map(|it| Some(it.after)).collect();
        Self { due, random }
    }

    pub fn give(
        &mut self,
        now: Duration,
        plan: &Plan,
        groups: &[AgentGroup],
        sites: &Sites,
        crowd: &mut Crowd,
    ) -> Result<(), Error> {
        for (order, due) in plan.orders.iter().zip(&mut self.due) {
            if due.is_none_or(|due| now < due) {
                continue;
            }
            *due = order.every.map(|every| now + every);
            for agent in self.random.some_of(obeyers(order, groups), order.count) {
                let targets = targets(order, crowd.agent(agent)?, sites, crowd)?;
                give(
                    order,
                    agent,
                    self.random.some_of(targets, order.times),
                    crowd,
                )?;
            }
        }
        Ok(())
    }
}

fn obeyers(order: &Order, groups: &[AgentGroup]) -> Vec<u64> {
    let groups = groups.iter().enumerate().filter(|(role, group)| {
        order.role.is_none_or(|only| only == *role) && group.brain.action(&order.action).is_some()
    });
    let agents = groups.flat_map(|(_, group)| group.agents.clone());
    agents.map(|agent| agent as u64).collect()
}

/// What the order could be on. For an action with no target, that is nothing, `times` over.
fn targets(
    order: &Order,
    agent: AgentView,
    sites: &Sites,
    crowd: &Crowd,
) -> Result<Vec<Option<TargetId>>, Error> {
    let action = crowd.brain(agent.brain())?.action(&order.action);
    let Some(kind) = action.and_then(|action| action.target()) else {
        return Ok(vec![None; order.times as usize]);
    };
    let is_meant = |id: &TargetId| {
        let place = || Some(sites.get(id.get() as usize)?.plan_index);
        order.place.is_none() || !kind.is_agents() && order.place == place()
    };
    let known = agent.targets(kind.name())?.into_iter();
    Ok(known.filter(is_meant).map(Some).collect())
}

fn give(
    plan: &Order,
    agent: u64,
    targets: Vec<Option<TargetId>>,
    crowd: &mut Crowd,
) -> Result<(), Error> {
    for (index, target) in targets.into_iter().enumerate() {
        let mut order = appetite::Order::new(&*plan.action);
        if let Some(target) = target {
            order = order.on(target);
        }
        if let Some(priority) = plan.priority {
            order = order.priority(priority);
        }
        if plan.is_queued || index > 0 {
            order = order.queued();
        }
        match crowd.give_order(agent, order) {
            Err(Error::TooManyOrders(_)) => break,
            outcome => outcome?,
        }
    }
    Ok(())
}
