//! What scripts can tell an `AppetiteAgent` to do.

use super::AppetiteAgent;
use crate::bindings::Binding;
use crate::classes::optional::Optional;
use crate::convert::items;
use crate::global::runtime;
use crate::refusal::{Outcome, Refusal, status};
use crate::runtime::{Agent, BarSpec, OrderSpec, same_target};
use crate::value::Value;
use appetite::{Crowd, Pursued};
use godot::global::Error;
use godot::prelude::*;
use std::cell::RefCell;

#[godot_api(secondary)]
impl AppetiteAgent {
    /// Gives an input a number, a bool, or the name of one of its `values`. From then on, the actor's property of that name is not read.
    #[func(gd_self)]
    fn set_input(this: Gd<Self>, name: String, value: Variant) -> Error {
        let value = match Value::given(&name, &value) {
            Ok(value) => RefCell::new(value),
            Err(refusal) => return refusal.report(),
        };
        Self::set_up(
            &this,
            |agent| {
                Ok(agent.write_input(
                    &mut *agent.world.crowd_mut()?,
                    &name,
                    &mut value.borrow_mut(),
                )?)
            },
            |setup| {
                _ = setup
                    .inputs
                    .borrow_mut()
                    .insert(name.clone(), value.borrow().clone())
            },
        )
    }

    /// Has an input read from a path such as `Health:current`, which starts at the actor or at `from`.
    /// An empty path is the actor's property of the input's name. Either undoes `set_input`.
    ///
    /// `%Health:current` starts at a unique node, and `/root/Game:alarm` at an autoload. `hit_points` is the actor's own property.
    /// `stats:armor` or `velocity:y` is a part of a property, if no child has that name.
    #[func(gd_self)]
    fn bind_input(
        this: Gd<Self>,
        name: String,
        path: GString,
        #[opt(default = Optional::default())] from: Optional,
    ) -> Error {
        let binding = match Binding::given(path, from.given()) {
            Ok(binding) => binding,
            Err(refusal) => return refusal.report(),
        };
        Self::set_up(
            &this,
            |agent| agent.check_own_input(&name),
            |setup| {
                setup.inputs.borrow_mut().remove(&name);
                setup.bindings.set((&name).into(), binding);
            },
        )
    }

    /// Has a function answer for a lazy value, named `input` or `kind.field`. The function gets the agent and
    /// the target, which is null for an input, and cannot give commands. An empty `Callable()` removes the sensor.
    /// It may call `get_run`, `get_action`, `get_input`, `get_id` and its own agent's `get_memories`.
    ///
    /// A sensor of a memory's field may take a position after the target, as in `_sense_reachable(target, where)`. That is where
    /// the target truly is, or once it is gone, where it was last sensed. Only such a sensor is asked about a node that is gone,
    /// with a null target. For any other, the field has its default or the value last set.
    ///
    /// A sensor that hits a script error answers 0 or false, and is asked again as usual. Its first error is printed, and the rest
    /// are muted until a brain is reloaded, though the editor's debugger still stops at each. `explain` names the error meanwhile.
    #[func(gd_self)]
    fn set_sensor(this: Gd<Self>, name: String, sensor: Callable) -> Error {
        Self::set_up(
            &this,
            |agent| agent.check_lazy(&name),
            |setup| {
                // The old sensor is dropped after the borrow has ended, since dropping may run a script.
                let _replaced = setup.sensors.borrow_mut().insert(name.clone(), sensor);
            },
        )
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
        let target = target.given().cloned();
        let bar = BarSpec {
            action,
            target,
            seconds,
        };
        Self::now_or_waiting(
            &this,
            |agent| runtime().bar(agent, &bar),
            |waiting| {
                waiting.bar(bar.clone());
                Ok(())
            },
        )
    }

    /// Lifts the agent's bars and forgets its failures: all of them, those of a kind, or those on one target.
    #[func(gd_self)]
    fn unbar(
        this: Gd<Self>,
        #[opt(default = "")] kind: GString,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        let kind = kind.to_string();
        Self::now_or_waiting(
            &this,
            |agent| runtime().unbar(Some(agent.id), &kind, target.given()),
            |waiting| {
                waiting.unbar(&kind, target.given());
                Ok(())
            },
        )
    }

    /// Forgets the last use of an action, and has the agent think in the next tick.
    #[func(gd_self)]
    fn reset_cooldown(this: Gd<Self>, action: String) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.reset_cooldown(id, &action)?))
    }

    /// Ends the running action, which may well be chosen again.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) -> Error {
        Self::cancel_orders(&this, 1, |crowd, id| crowd.cancel(id))
    }

    /// As `cancel`, and drops the waiting orders too.
    #[func(gd_self)]
    fn cancel_all(this: Gd<Self>) -> Error {
        Self::cancel_orders(&this, usize::MAX, |crowd, id| crowd.cancel_all(id))
    }

    /// Takes the agent out of the crowd, as leaving the tree does, until `stand_up`. Its action ends at once as `removed`,
    /// and its claims are free. Call this when the actor dies, or is put in a pool that keeps it in the tree.
    ///
    /// No exit step is performed. The agent loses its orders, memories, bars and cooldowns, and keeps the inputs, bindings,
    /// sensors, switches, goals, facing and pause that you set. The same holds for `remove_child` and `reparent`.
    #[func(gd_self)]
    fn stand_down(this: Gd<Self>) -> Error {
        Self::set_stood_down(this, true)
    }

    /// Puts an agent that has stood down back in the crowd, with all that the game has set for it.
    #[func(gd_self)]
    fn stand_up(this: Gd<Self>) -> Error {
        Self::set_stood_down(this, false)
    }

    /// Takes a place on a further target until the running action ends, as a hauler reserves a shelf.
    #[func(gd_self)]
    pub(crate) fn claim(this: Gd<Self>, kind: String, target: Variant) -> Error {
        let claim = |agent: &Agent| {
            let target = agent.world.target_id(&kind, &target)?;
            runtime().command(|crowd| Ok(crowd.claim(agent.id, &kind, target)?))
        };
        Self::now_or_waiting(&this, claim, |_| {
            Refusal::because(
                "a claim lasts for the running action, and an agent that is not in the crowd has none",
            )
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
        let outcome = Self::set_up(
            &this,
            |agent| agent.world.check_free(),
            |setup| setup.is_paused.set(on),
        );
        let agent = this.bind().agent.clone();
        if let Some(agent) = agent.filter(|agent| outcome == Error::OK && agent.is_in_crowd()) {
            runtime().sync(&agent);
        }
        outcome
    }

    /// Has the agent think in the next tick, for when something cannot wait for its regular turn.
    #[func(gd_self)]
    fn wake(this: Gd<Self>) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.wake(id)?))
    }

    /// Switches an action or a group on or off, for this agent alone.
    #[func(gd_self)]
    fn set_enabled(this: Gd<Self>, name: String, on: bool) -> Error {
        Self::set_up(
            &this,
            |agent| runtime().command(|crowd| Ok(crowd.enable(agent.id, &name, on)?)),
            |setup| _ = setup.switches.borrow_mut().insert(name.clone(), on),
        )
    }

    /// Adds or updates a goal: a target that this agent alone knows of. Give a node, any other value, or a
    /// dictionary with a `target` and any of `position`, `fields`, `payload`, `capacity`, `stable_id` and `follows`.
    /// A node's position and fields are read now, and not again. With `follows = true`, they are those of its `AppetiteTarget`.
    /// Setting a goal again does not lift the bars that failures have put on it: call `unbar` for that.
    #[func(gd_self)]
    fn set_goal(this: Gd<Self>, kind: String, goal: Variant) -> Error {
        let goals = [goal];
        Self::now_or_waiting(
            &this,
            |agent| agent.goals.set(&kind, &goals, None),
            |waiting| waiting.set_goals(&kind, &goals, false),
        )
    }

    /// Replaces the agent's goals of a kind with those in an array, which may be a packed one. The goal that the agent is acting on stays even if it is not listed,
    /// unless `keep_pursued` is false. So do the memories that the agent has by its own senses.
    #[func(gd_self)]
    fn set_goals(
        this: Gd<Self>,
        kind: String,
        goals: Variant,
        #[opt(default = true)] keep_pursued: bool,
    ) -> Error {
        let pursued = match keep_pursued {
            true => Pursued::Keep,
            false => Pursued::Drop,
        };
        let Some(goals) = items(&goals) else {
            return Refusal::Because(
                "`set_goals` takes an array: for one goal, call `set_goal`".into(),
            )
            .report();
        };
        Self::now_or_waiting(
            &this,
            |agent| agent.goals.set(&kind, &goals, Some(pursued)),
            |waiting| waiting.set_goals(&kind, &goals, true),
        )
    }

    /// Removes one goal or memory. An action on it ends in the next tick.
    #[func(gd_self)]
    fn remove_goal(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::now_or_waiting(
            &this,
            |agent| agent.goals.remove(&kind, &target),
            |waiting| {
                waiting.remove_goals(&kind, |other| same_target(other, &target));
                Ok(())
            },
        )
    }

    /// Removes all the agent's goals and memories of a kind, even the one that it is acting on.
    #[func(gd_self)]
    fn remove_goals(this: Gd<Self>, kind: String) -> Error {
        Self::now_or_waiting(
            &this,
            |agent| agent.goals.remove_all(&kind),
            |waiting| waiting.set_goals(&kind, &[], true),
        )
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
        let order = OrderSpec {
            action: action.into(),
            target: target.given().cloned(),
            priority: priority.given().cloned(),
        };
        Self::now_or_waiting(
            this,
            |agent| runtime().order(agent, &order, is_queued),
            |waiting| {
                if !is_queued {
                    waiting.orders.clear();
                }
                waiting.orders.push(order.clone());
                Ok(())
            },
        )
    }

    /// Out of the crowd, the first waiting order stands for the running action.
    fn cancel_orders(
        this: &Gd<Self>,
        count: usize,
        cancel: impl FnOnce(&mut Crowd, u64) -> Result<(), appetite::Error>,
    ) -> Error {
        Self::now_or_waiting(
            this,
            |agent| runtime().command(|crowd| Ok(cancel(crowd, agent.id)?)),
            |waiting| {
                waiting.orders.drain(..count.min(waiting.orders.len()));
                Ok(())
            },
        )
    }

    fn set_stood_down(mut this: Gd<Self>, on: bool) -> Error {
        let is_inside = this.bind().is_inside;
        let is_free = if is_inside {
            runtime().world.check_free()
        } else {
            Ok(())
        };
        status(is_free.map(|()| {
            this.bind_mut().is_stood_down = on;
            Self::join_or_leave(this);
        }))
    }
}
