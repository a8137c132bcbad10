//! Telling a crowd about the world, and steering its agents.

use crate::crowd::{Crowd, Name, command, on};
use crate::raw::{duration, put_if_wanted, read_struct, slice};
use crate::some;
use crate::status::{Failure, Status};
use appetite::{Action, BrainId, Input, Kind, Pursued, Switch, Ticket, Unbar};
use std::mem::MaybeUninit;

/// How a step went.
#[repr(u32)]
#[expect(
    dead_code,
    reason = "it is for the header: a caller could pass any number"
)]
pub enum Outcome {
    Done = 0,
    Failed = 1,
}

/// A target or a goal. What is not given keeps its value.
#[repr(C)]
pub struct Target {
    pub size: u32,
    pub kind: Name,
    pub id: u64,
    /// Makes it a goal: what `agent` alone knows. Its values lie over the shared target's, if there is one.
    pub is_goal: bool,
    pub has_position: bool,
    pub has_capacity: bool,
    pub agent: u64,
    pub position: [f32; 3],
    /// How many agents may claim it, in place of the `capacity` in their brains.
    pub capacity: u32,
    /// Two arrays of `field_count`.
    pub fields: *const Name,
    pub values: *const f32,
    pub field_count: usize,
}

/// Adds an agent: awake, at the origin, with default inputs. Its id is any but APPETITE_NONE that is not in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_spawn(
    crowd: *mut Crowd,
    agent: u64,
    brain: Name,
) -> Status {
    unsafe { command(crowd, brain, |it, brain: BrainId| it.spawn(agent, brain)) }
}

/// Ends an agent's action and forgets it. Does nothing if it is not there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_despawn(crowd: *mut Crowd, agent: u64) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        it.crowd.despawn(agent);
        Ok(())
    })
}

/// Moves an agent to another brain of the crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_swap(crowd: *mut Crowd, agent: u64, brain: Name) -> Status {
    unsafe { command(crowd, brain, |it, brain: BrainId| it.swap(agent, brain)) }
}

/// Writes an agent's input, which wakes nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set(
    crowd: *mut Crowd,
    agent: u64,
    input: Name,
    value: f32,
) -> Status {
    unsafe { command(crowd, input, |it, input: Input| it.set(agent, input, value)) }
}

/// Writes several inputs of several agents. `values` has `input_count` for the first agent, then as many for
/// the next. Each value is a command of its own: one that is refused does not stop the others, and the
/// status is that of the first refusal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_many(
    crowd: *mut Crowd,
    agents: *const u64,
    agent_count: usize,
    inputs: *const Name,
    input_count: usize,
    values: *const f32,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let (agents, inputs) = unsafe {
            (
                slice(agents, agent_count, "agents")?,
                slice(inputs, input_count, "inputs")?,
            )
        };
        let values = unsafe { slice(values, agent_count.saturating_mul(input_count), "values") }?;
        let mut outcome = Ok(());
        it.inputs.clear();
        for &input in inputs {
            let input = it.handle(input);
            it.inputs.push(input.as_ref().ok().copied());
            outcome = outcome.and(input.map(drop));
        }
        for (&agent, values) in agents.iter().zip(values.chunks(input_count.max(1))) {
            let pairs = it.inputs.iter().zip(values);
            let known = pairs.filter_map(|(&input, &value)| Some((input?, value)));
            outcome = outcome.and(it.crowd.set_many(agent, known).map_err(Failure::from));
        }
        outcome
    })
}

/// Writes an input that is declared `shared`, for the whole crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_shared(
    crowd: *mut Crowd,
    input: Name,
    value: f32,
) -> Status {
    unsafe { command(crowd, input, |it, input: Input| it.set_shared(input, value)) }
}

/// Moves an agent, which wakes nobody. In 2D, give 0 for z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_position(
    crowd: *mut Crowd,
    agent: u64,
    x: f32,
    y: f32,
    z: f32,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        Ok(it.crowd.set_position(agent, [x, y, z])?)
    })
}

/// Moves several agents. `positions` has x, y and z for each. Refusals are as in appetite_crowd_set_many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_positions(
    crowd: *mut Crowd,
    agents: *const u64,
    count: usize,
    positions: *const f32,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let (agents, positions) = unsafe {
            (
                slice(agents, count, "agents")?,
                slice(positions.cast::<[f32; 3]>(), count, "positions")?,
            )
        };
        let mut outcome = Ok(());
        for (&agent, &position) in agents.iter().zip(positions) {
            outcome = outcome.and(it.crowd.set_position(agent, position));
        }
        Ok(outcome?)
    })
}

/// Adds or updates a target, or one agent's goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_target(
    crowd: *mut Crowd,
    target: *const Target,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let given = unsafe { read_struct(target, "target") }?;
        unsafe { it.read_fields(given.fields, given.values, given.field_count) }?;
        let mut target =
            appetite::Target::new(it.handle::<Kind>(given.kind)?, given.id).fields(&it.fields);
        if given.is_goal {
            target = target.goal_of(given.agent);
        }
        if given.has_position {
            target = target.at(given.position);
        }
        if given.has_capacity {
            target = target.capacity(given.capacity);
        }
        Ok(it.crowd.set_target(target)?)
    })
}

/// Removes a shared target, and the goals that lie over it, but for memories that are not seen. Removing what is not there is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_remove_target(
    crowd: *mut Crowd,
    kind: Name,
    id: u64,
) -> Status {
    unsafe { command(crowd, kind, |it, kind: Kind| it.remove_target(kind, id)) }
}

/// Removes every shared target of a kind, and the goals that lie over them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_remove_targets(crowd: *mut Crowd, kind: Name) -> Status {
    unsafe { command(crowd, kind, |it, kind: Kind| it.remove_targets(kind)) }
}

/// Removes one of an agent's goals. Removing what is not there is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_remove_goal(
    crowd: *mut Crowd,
    agent: u64,
    kind: Name,
    id: u64,
) -> Status {
    unsafe {
        command(crowd, kind, |it, kind: Kind| {
            it.remove_goal(agent, kind, id)
        })
    }
}

/// Removes all of an agent's goals of a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_remove_goals(
    crowd: *mut Crowd,
    agent: u64,
    kind: Name,
) -> Status {
    unsafe { command(crowd, kind, |it, kind: Kind| it.remove_goals(agent, kind)) }
}

/// Removes an agent's goals of a kind but for these, and with `keeps_pursued` the one that it is acting on. To replace
/// its goals, set the new ones and then call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_retain_goals(
    crowd: *mut Crowd,
    agent: u64,
    kind: Name,
    ids: *const u64,
    count: usize,
    keeps_pursued: bool,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let kind: Kind = it.handle(kind)?;
        let mut listed = unsafe { slice(ids, count, "ids") }?.to_vec();
        listed.sort_unstable();
        let pursued = if keeps_pursued {
            Pursued::Keep
        } else {
            Pursued::Drop
        };
        Ok(it.crowd.retain_goals(
            agent,
            kind,
            |id| listed.binary_search(&id.get()).is_ok(),
            pursued,
        )?)
    })
}

/// Removes everybody's goal on one id. A shared target of that id stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_remove_goals_on(
    crowd: *mut Crowd,
    kind: Name,
    id: u64,
) -> Status {
    unsafe { command(crowd, kind, |it, kind: Kind| it.remove_goals_on(kind, id)) }
}

/// Reports that a step is over. `outcome` is an AppetiteOutcome. It does nothing if the ticket is no longer
/// current, and says which in `was_current`, unless that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_finish(
    crowd: *mut Crowd,
    agent: u64,
    ticket: u64,
    outcome: u32,
    was_current: Option<&mut MaybeUninit<bool>>,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let outcome = *crate::raw::nth(
            &[appetite::Outcome::Done, appetite::Outcome::Failed],
            outcome as usize,
            "outcome",
        )?;
        let is_current = it.crowd.finish(Ticket::new(agent, ticket), outcome);
        put_if_wanted(was_current, is_current);
        Ok(())
    })
}

/// Starts an option, whatever blocks it. `target` is APPETITE_NONE if the action takes none. The agent makes no choices until it ends.
/// It empties the list of orders, and waits for a turn if there is an exit step to perform, or the action has a partner or needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_order(
    crowd: *mut Crowd,
    agent: u64,
    action: Name,
    target: u64,
) -> Status {
    unsafe {
        command(crowd, action, |it, action: Action| {
            it.order(agent, action, some(target).map(Into::into))
        })
    }
}

/// Takes a place on a further target until the running option ends, as a hauler reserves a shelf.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_claim(
    crowd: *mut Crowd,
    agent: u64,
    kind: Name,
    target: u64,
) -> Status {
    unsafe { command(crowd, kind, |it, kind: Kind| it.claim(agent, kind, target)) }
}

/// Stops the running option, if there is one, or ends its exit step. It may well be chosen again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_cancel(crowd: *mut Crowd, agent: u64) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        Ok(it.crowd.cancel(agent)?)
    })
}

/// Keeps the running option from being interrupted, or stops doing so. The lock goes when the option ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_lock(
    crowd: *mut Crowd,
    agent: u64,
    is_locked: bool,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        Ok(it.crowd.lock(agent, is_locked)?)
    })
}

/// Stops or restarts an agent's clock and turns. It keeps its action and its claims.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_pause(
    crowd: *mut Crowd,
    agent: u64,
    is_paused: bool,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        Ok(it.crowd.pause(agent, is_paused)?)
    })
}

/// Gives an agent a turn in the next tick, ahead of any queue.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_wake(crowd: *mut Crowd, agent: u64) -> Status {
    on(unsafe { crowd.as_ref() }, |it| Ok(it.crowd.wake(agent)?))
}

/// Sets an agent's switch for an action or a group, and wakes the agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_enable(
    crowd: *mut Crowd,
    agent: u64,
    name: Name,
    is_on: bool,
) -> Status {
    unsafe {
        command(crowd, name, |it, switch: Switch| {
            it.enable(agent, switch, is_on)
        })
    }
}

/// Keeps an agent from starting an option for up to 1e6 seconds, or with APPETITE_NONE as `target` the whole action.
/// It replaces an earlier bar of the game's, and ends nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_bar(
    crowd: *mut Crowd,
    agent: u64,
    action: Name,
    target: u64,
    seconds: f64,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let action: Action = it.handle(action)?;
        let target = some(target).map(Into::into);
        Ok(it.crowd.bar(agent, action, target, duration(seconds)?)?)
    })
}

/// Lifts bars, and forgets the failures behind them. APPETITE_NONE as `agent` means everybody's, and as `target` all
/// of the kind. 0 as `kind` means every bar, and then `target` must be APPETITE_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_unbar(
    crowd: *mut Crowd,
    agent: u64,
    kind: Name,
    target: u64,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let bars = match (kind, some(target)) {
            (0, None) => Unbar::all(),
            (_, None) => Unbar::kind(it.handle::<Kind>(kind)?),
            (_, Some(target)) => Unbar::target(it.handle::<Kind>(kind)?, target),
        };
        Ok(it
            .crowd
            .unbar(some(agent).map_or(bars, |agent| bars.of(agent)))?)
    })
}

/// Forgets an agent's last use of an action, and wakes the agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_reset_cooldown(
    crowd: *mut Crowd,
    agent: u64,
    action: Name,
) -> Status {
    unsafe {
        command(crowd, action, |it, action: Action| {
            it.reset_cooldown(agent, action)
        })
    }
}

/// Takes an action from an agent that can no longer perform it: switches it off, and cancels its run. With false,
/// switches it back on, but only if this is what switched it off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_withdraw(
    crowd: *mut Crowd,
    agent: u64,
    action: Name,
    is_withdrawn: bool,
) -> Status {
    unsafe {
        command(crowd, action, |it, action: Action| {
            it.withdraw(agent, action, is_withdrawn)
        })
    }
}
