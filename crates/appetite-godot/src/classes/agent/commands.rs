//! What scripts can tell an `AppetiteAgent` to do.

use super::AppetiteAgent;
use crate::classes::optional::Optional;
use crate::global::runtime;
use crate::refusal::Outcome;
use crate::value::Value;
use appetite::{Crowd, Pursued};
use godot::global::Error;
use godot::prelude::*;
use std::time::Duration;

#[godot_api(secondary)]
impl AppetiteAgent {
    /// Gives an input a number, a bool, or the name of one of its `values`. From then on, the actor's property of that name is not read.
    #[func(gd_self)]
    fn set_input(this: Gd<Self>, name: String, value: Variant) -> Error {
        Self::in_tree(&this, |agent| {
            agent.set_input(&name, Value::given(&name, &value)?)
        })
    }

    /// Has a function answer for a lazy value, named `input` or `kind.field`. The function gets the agent and
    /// the target, which is null for an input, and cannot give commands. An empty `Callable()` removes the sensor.
    #[func(gd_self)]
    fn set_sensor(this: Gd<Self>, name: String, sensor: Callable) -> Error {
        Self::in_tree(&this, |agent| agent.set_sensor(name, sensor))
    }

    /// Starts an action, whatever blocks it, in place of all other orders. The agent makes no choices until it ends.
    /// If the action takes a target, give one that the agent knows, as a target or a goal.
    /// With a `priority`, an action of a higher one may cut in, and the order starts again afterward.
    #[func(gd_self)]
    fn order(
        this: Gd<Self>,
        action: String,
        #[opt(default = Optional::default())] target: Optional,
        #[opt(default = Optional::default())] priority: Optional,
    ) -> Error {
        Self::give_order(&this, &action, &target, &priority, false)
    }

    /// As `order`, but it waits behind the agent's other orders. Its target is claimed meanwhile.
    #[func(gd_self)]
    fn queue_order(
        this: Gd<Self>,
        action: String,
        #[opt(default = Optional::default())] target: Optional,
        #[opt(default = Optional::default())] priority: Optional,
    ) -> Error {
        Self::give_order(&this, &action, &target, &priority, true)
    }

    /// Keeps the agent from starting an action on a target for this long, or with no target the whole action. A running action goes on.
    #[func(gd_self)]
    fn bar(
        this: Gd<Self>,
        action: String,
        seconds: f64,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        Self::in_crowd(&this, |agent| {
            let target = agent.target_of_action(&action, target.given())?;
            // The crowd refuses what is too long, with the range in its message.
            let length = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            runtime().command(|crowd| Ok(crowd.bar(agent.id, &action, target, length)?))
        })
    }

    /// Lifts the agent's bars and forgets its failures: all of them, those of a kind, or those on one target.
    #[func(gd_self)]
    fn unbar(
        this: Gd<Self>,
        #[opt(default = "")] kind: GString,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        Self::in_crowd(&this, |agent| {
            runtime().unbar(Some(agent.id), &kind.to_string(), target.given())
        })
    }

    /// Forgets the last use of an action, and has the agent think in the next tick.
    #[func(gd_self)]
    fn reset_cooldown(this: Gd<Self>, action: String) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.reset_cooldown(id, &action)?))
    }

    /// Ends the running action, which may well be chosen again.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.cancel(id)?))
    }

    /// As `cancel`, and drops the waiting orders too.
    #[func(gd_self)]
    fn cancel_all(this: Gd<Self>) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.cancel_all(id)?))
    }

    /// Takes a place on a further target until the running action ends, as a hauler reserves a shelf.
    #[func(gd_self)]
    pub(crate) fn claim(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::command(&this, |crowd, id| {
            let target = runtime().world.target_id(&kind, &target)?;
            Ok(crowd.claim(id, &kind, target)?)
        })
    }

    /// Gives up a pick, or a place that was taken with `claim`, as when an ingredient is used up.
    #[func(gd_self)]
    pub(crate) fn release(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::in_crowd(&this, |agent| {
            let held = agent.id_of_held(&kind, &target);
            let mut crowd = agent.world.crowd_mut()?;
            Ok(held.map_or(Ok(()), |id| crowd.release(agent.id, &kind, id))?)
        })
    }

    /// Keeps the running action from being interrupted, or stops doing so. The lock goes when the action ends.
    #[func(gd_self)]
    fn set_locked(this: Gd<Self>, on: bool) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.lock(id, on)?))
    }

    /// Stops or restarts the agent's clock and signals. The agent keeps its action and its claims.
    #[func(gd_self)]
    fn set_paused(this: Gd<Self>, on: bool) -> Error {
        Self::in_tree(&this, |agent| {
            agent.world.check_free()?;
            agent.is_paused_by_game.set(on);
            runtime().sync(agent);
            Ok(())
        })
    }

    /// Has the agent think in the next tick, for when something cannot wait for its regular turn.
    #[func(gd_self)]
    fn wake(this: Gd<Self>) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.wake(id)?))
    }

    /// Switches an action or a group on or off, for this agent alone.
    #[func(gd_self)]
    fn set_enabled(this: Gd<Self>, name: String, on: bool) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.enable(id, &name, on)?))
    }

    /// Adds or updates a goal: a target that this agent alone knows of. Give a node, any other value, or a
    /// dictionary with a `target` and any of `position`, `fields`, `payload`, `capacity` and `stable_id`.
    /// A node's position and fields are read now, and not again.
    #[func(gd_self)]
    fn set_goal(this: Gd<Self>, kind: String, goal: Variant) -> Error {
        Self::in_crowd(&this, |agent| agent.goals.set(&kind, &[goal], None))
    }

    /// Replaces the agent's goals of a kind. The goal that the agent is acting on stays even if it is not listed,
    /// unless `keep_pursued` is false. So do the memories that the agent has by its own senses.
    #[func(gd_self)]
    fn set_goals(
        this: Gd<Self>,
        kind: String,
        goals: AnyArray,
        #[opt(default = true)] keep_pursued: bool,
    ) -> Error {
        let pursued = match keep_pursued {
            true => Pursued::Keep,
            false => Pursued::Drop,
        };
        let goals = Vec::from_iter(goals.iter_shared());
        Self::in_crowd(&this, |agent| agent.goals.set(&kind, &goals, Some(pursued)))
    }

    /// Removes one goal or memory. An action on it ends in the next tick.
    #[func(gd_self)]
    fn remove_goal(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::in_crowd(&this, |agent| agent.goals.remove(&kind, &target))
    }

    /// Removes all the agent's goals and memories of a kind, even the one that it is acting on.
    #[func(gd_self)]
    fn remove_goals(this: Gd<Self>, kind: String) -> Error {
        Self::in_crowd(&this, |agent| agent.goals.remove_all(&kind))
    }
}

impl AppetiteAgent {
    fn command(this: &Gd<Self>, work: impl FnOnce(&mut Crowd, u64) -> Outcome) -> Error {
        Self::in_crowd(this, |agent| {
            runtime().command(|crowd| work(crowd, agent.id))
        })
    }

    fn give_order(
        this: &Gd<Self>,
        action: &str,
        target: &Optional,
        priority: &Optional,
        is_queued: bool,
    ) -> Error {
        Self::in_crowd(this, |agent| {
            let order = agent.parse_order(action, target.given(), priority.given())?;
            let order = if is_queued { order.queued() } else { order };
            runtime().command(|crowd| Ok(crowd.give_order(agent.id, order)?))?;
            agent.note_order_targets(&*agent.world.crowd()?);
            Ok(())
        })
    }
}
