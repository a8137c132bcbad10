//! What the game has set for an agent. The node owns this, so it lasts while the agent is out of the crowd.

use super::goal_spec::{GoalEntries, same_target};
use super::{Agent, Runtime};
use crate::bindings::Bindings;
use crate::refusal::{Outcome, status};
use crate::value::Value;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

#[derive(Default)]
pub struct Setup {
    /// These inputs are not read from the actor.
    pub inputs: RefCell<BTreeMap<String, Value>>,
    pub bindings: Bindings,
    pub sensors: RefCell<HashMap<String, Callable>>,
    /// In place of the actor's.
    pub facing: Cell<Option<[f32; 3]>>,
    pub is_paused: Cell<bool>,
    pub switches: RefCell<BTreeMap<String, bool>>,
    pub waiting: RefCell<Waiting>,
}

/// What names a target, and so waits until the scene is whole: for the agent's first tick, command or question.
#[derive(Default)]
pub struct Waiting {
    /// Each with its kind.
    pub goals: Vec<(String, GoalEntries)>,
    pub bars: Vec<BarSpec>,
    pub orders: Vec<OrderSpec>,
}

#[derive(Clone)]
pub struct BarSpec {
    pub action: String,
    pub target: Option<Variant>,
    pub seconds: f64,
}

#[derive(Clone)]
pub struct OrderSpec {
    pub action: String,
    pub target: Option<Variant>,
    pub priority: Option<Variant>,
}

impl Waiting {
    pub fn is_empty(&self) -> bool {
        self.goals.is_empty() && self.bars.is_empty() && self.orders.is_empty()
    }

    /// As `Goals::set`.
    pub fn set_goals(&mut self, kind: &str, goals: &[Variant], replaces: bool) -> Outcome {
        let goals: Outcome<Vec<_>> = goals.iter().map(GoalEntries::of_goal).collect();
        let goals = goals?;
        if replaces {
            let is_listed = |old: &Variant| goals.iter().any(|it| same_target(&it.target, old));
            self.remove_goals(kind, |old| !is_listed(old));
        }
        for goal in goals {
            let mut of_kind = self.goals.iter_mut().filter(|(other, _)| other == kind);
            match of_kind.find(|(_, old)| same_target(&old.target, &goal.target)) {
                Some((_, old)) => old.update(goal),
                None => self.goals.push((kind.into(), goal)),
            }
        }
        Ok(())
    }

    pub fn remove_goals(&mut self, kind: &str, is_unwanted: impl Fn(&Variant) -> bool) {
        self.goals
            .retain(|(other, goal)| other != kind || !is_unwanted(&goal.target));
    }

    pub fn bar(&mut self, bar: BarSpec) {
        self.bars
            .retain(|old| (&old.action, &old.target) != (&bar.action, &bar.target));
        self.bars.push(bar);
    }

    /// With no brain to give an action's kind, a kind stands for every bar on a target.
    pub fn unbar(&mut self, kind: &str, target: Option<&Variant>) {
        self.bars.retain(|bar| match target {
            Some(target) => bar.target.as_ref() != Some(target),
            None => !kind.is_empty() && bar.target.is_none(),
        });
    }
}

/// Waiting commands
impl Runtime {
    /// Gives an agent the commands that have waited for it to join the crowd. Each that is refused has its error now.
    pub fn give_waiting(&self, agent: &Agent) {
        let waiting = &agent.setup.waiting;
        if waiting.borrow().is_empty() || !agent.is_in_crowd() || self.world.check_free().is_err() {
            return;
        }
        let Waiting {
            goals,
            bars,
            orders,
        } = waiting.take();
        for (kind, goal) in goals {
            status(agent.goals.set(&kind, &[goal.to_variant()], None));
        }
        for bar in bars {
            status(self.bar(agent, &bar));
        }
        for order in orders {
            status(self.order(agent, &order, true));
        }
    }

    pub(super) fn give_all_waiting(&self) {
        let agents = self.with_waiting.take().into_iter();
        for agent in agents.filter_map(|id| self.agents.get(id)) {
            self.give_waiting(&agent);
        }
    }

    pub fn bar(&self, agent: &Agent, bar: &BarSpec) -> Outcome {
        let target = agent.target_of_action(&bar.action, bar.target.as_ref())?;
        // The crowd refuses what is too long, with the range in its message.
        let length = Duration::try_from_secs_f64(bar.seconds).unwrap_or(Duration::MAX);
        self.command(|crowd| Ok(crowd.bar(agent.id, &bar.action, target, length)?))
    }

    pub fn order(&self, agent: &Agent, order: &OrderSpec, is_queued: bool) -> Outcome {
        let order = agent.parse_order(
            &order.action,
            order.target.as_ref(),
            order.priority.as_ref(),
        )?;
        let order = if is_queued { order.queued() } else { order };
        self.command(|crowd| Ok(crowd.give_order(agent.id, order)?))?;
        agent.note_order_targets(&*self.world.crowd()?);
        Ok(())
    }
}
