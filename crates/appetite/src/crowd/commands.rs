//! What the commands that take more than a line do. Each checks everything before it changes anything.

use super::agents::{Imposed, Seat, Setting};
use super::runner::run_of;
use super::state::State;
use super::target::Target;
use super::targets::Facts;
use crate::choose::{Choice, Seen};
use crate::error::Error;
use crate::event::{Outcome, Reason};
use crate::ids::{Action, AgentId, Field, Key, Kind, Position, Switch, TargetId, Ticket};
use crate::time;
use std::time::Duration;

pub(super) fn check_id(id: u64) -> Result<u64, Error> {
    if id == u64::MAX {
        Err(Error::ReservedId)
    } else {
        Ok(id)
    }
}

#[inline]
pub(super) fn check_position(Position(position): Position) -> Result<[f32; 3], Error> {
    if position.iter().all(|coordinate| coordinate.is_finite()) {
        Ok(position)
    } else {
        Err(Error::PositionNotFinite)
    }
}

pub(super) fn spawn(state: &mut State, agent: AgentId, table: usize) -> Result<(), Error> {
    let id = check_id(agent.0)?;
    if state.agents.find(id).is_some() {
        return Err(Error::AgentExists(agent));
    }
    let seat = state
        .agents
        .add_row(table, id, state.agents.floor, 0, state.schedule.now);
    state.agents.tables[table].turns.awake.set(seat.row(), true);
    state.targets.follow(id, [0.0; 3]);
    forget_predecessor(state, id);
    Ok(())
}

/// A new agent is new to everybody: the bars on an earlier one of its id go, and the runs on that one end.
fn forget_predecessor(state: &mut State, id: u64) {
    let mut pursuers = Vec::new();
    for &kind in state.targets.agent_kinds() {
        state.agents.bars.lift(None, Some(kind), Some(id));
        let store = &state.targets[kind];
        for tie in store
            .slot(id)
            .into_iter()
            .flat_map(|slot| store.ties_to(slot))
        {
            let seat = state.agents.find(tie.agent).filter(|&seat| {
                let target = state.sight(seat, kind).running_target();
                target.slot == tie.slot && target.is_gone()
            });
            pursuers.extend(seat.map(|seat| (tie.agent, seat)));
        }
    }
    // The order of ties differs after a load, and that of events must not.
    pursuers.sort_unstable_by_key(|&(agent, _)| agent);
    for (_, seat) in pursuers {
        state.command(seat, |runner, row| runner.end(row, Reason::TargetLost));
    }
}

pub(super) fn despawn(state: &mut State, seat: Seat, agent: AgentId) {
    state.command(seat, |runner, row| runner.end(row, Reason::Removed));
    state.agents.remove(seat);
    state
        .targets
        .forget(agent.0, |affected| state.agents.recheck(affected));
}

/// Gives the target's kind.
#[inline]
pub(super) fn check_target(
    state: &State,
    target: &Target<impl Key<Kind>, impl Key<Field>>,
) -> Result<Kind, Error> {
    let kind = state.names.resolve(&target.kind)?;
    check_id(target.id.0)?;
    target.position.map(check_position).transpose()?;
    target
        .agent
        .map(|agent| state.agents.seat(agent))
        .transpose()?;
    target
        .fields
        .iter()
        .try_for_each(|(field, _)| state.column(kind, field).map(drop))?;
    Ok(kind)
}

/// Fails only where [`check_target`] does.
#[inline]
pub(super) fn set_target(
    state: &mut State,
    kind: Kind,
    target: &Target<impl Key<Kind>, impl Key<Field>>,
) -> Result<(), Error> {
    let id = target.id.0;
    let facts = Facts {
        position: target.position.map(|position| position.0),
        capacity: target.capacity,
    };
    let row = match target.agent {
        Some(agent) => state.targets[kind].put_goal(agent.0, id, facts),
        None => state.targets[kind].put_target(id, facts, || state.agents.position(id)),
    };
    for (field, value) in target.fields {
        let (_, column) = state.column(kind, field)?;
        state.targets[kind]
            .sheet_mut(target.agent.is_some())
            .row_mut(row)[column] = Some(*value);
    }
    Ok(())
}

/// Removes one or all of a kind: of the shared targets, or of one agent's goals.
pub(super) fn remove_targets(
    state: &mut State,
    kind: Kind,
    id: Option<TargetId>,
    agent: Option<AgentId>,
) -> Result<(), Error> {
    let store = &mut state.targets[kind];
    let slots = match id {
        Some(id) => store.slot(id.0).map_or(0..0, |slot| slot..slot + 1),
        None => store.slots.places(),
    };
    let Some(agent) = agent else {
        for slot in slots {
            state
                .targets
                .remove(kind, slot, |affected| state.agents.recheck(affected));
        }
        return Ok(());
    };
    state.agents.seat(agent)?;
    match id {
        Some(_) => slots.for_each(|slot| store.remove_goal(agent.0, slot)),
        None => store.remove_goals(agent.0),
    }
    state.agents.recheck(agent.0);
    Ok(())
}

/// Says whether the ticket was current.
pub(super) fn finish(state: &mut State, ticket: Ticket, outcome: Outcome) -> bool {
    let current = state.agents.find(ticket.agent.0).filter(|&seat| {
        let (table, row) = state.agents.at(seat);
        table.running(row).is_some() && table.records[row].ticket == ticket.count
    });
    let Some(seat) = current else { return false };
    minding_the_lock(state, seat, |state| {
        state.command(seat, |runner, row| match outcome {
            Outcome::Done => runner.advance(row),
            Outcome::Failed => runner.end(row, Reason::Failed),
        });
    });
    true
}

pub(super) fn cancel(state: &mut State, seat: Seat) {
    state.command(seat, |runner, row| runner.end(row, Reason::Cancelled));
}

pub(super) fn lock(state: &mut State, seat: Seat, locked: bool) {
    minding_the_lock(state, seat, |state| {
        let (table, row) = state.agents.at_mut(seat);
        table
            .locked
            .set(row, locked && table.running(row).is_some());
    });
}

/// Makes a change that may unlock an agent, and so wake it and expose its option to what a lock keeps off.
fn minding_the_lock(state: &mut State, seat: Seat, change: impl FnOnce(&mut State)) {
    let was_locked = state.agents.tables[seat.table()].is_locked(seat.row());
    change(state);
    let (table, row) = state.agents.at_mut(seat);
    table.recheck.set(row, true);
    if was_locked && !table.is_locked(row) {
        table.turns.awake.set(row, true);
    }
}

pub(super) fn order(
    state: &mut State,
    agent: AgentId,
    action: Action,
    target: Option<TargetId>,
) -> Result<(), Error> {
    let seat = state.agents.seat(agent)?;
    let name = || state.names.shared(action);
    let place = place_of(state, seat, action)?;
    let slot = match (
        state.agents.at(seat).0.binding.actions[place].label.kind,
        target,
    ) {
        (Some(kind), Some(target)) => known_slot(state, seat, kind, target)?,
        (Some(_), None) => return Err(Error::TargetNeeded(name())),
        (None, Some(_)) => return Err(Error::TargetNotTaken(name())),
        (None, None) => Seen::ABSENT,
    };
    state.command(seat, |runner, row| {
        runner.end(row, Reason::Overridden);
        runner.start(
            row,
            Choice {
                action: place as u16,
                slot,
                score: 0.0,
                priority: 0.0,
                luck: 1.0,
            },
        );
        runner.table.ordered.set(row, true);
    });
    Ok(())
}

/// The place of an action in an agent's brain.
fn place_of(state: &State, seat: Seat, action: Action) -> Result<usize, Error> {
    let (table, row) = state.agents.at(seat);
    let lacking = || Error::NotInBrain(AgentId(table.records[row].id), state.names.shared(action));
    table.binding.action_places.get(action).ok_or_else(lacking)
}

pub(super) fn bar(
    state: &mut State,
    seat: Seat,
    action: Action,
    target: Option<TargetId>,
    length: Duration,
) -> Result<(), Error> {
    let (table, row) = state.agents.at(seat);
    let bound = &table.binding.actions[place_of(state, seat, action)?];
    if target.is_some() && bound.label.kind.is_none() {
        return Err(Error::TargetNotTaken(state.names.shared(action)));
    }
    let scope = bound.scope(target.map(|id| check_id(id.0)).transpose()?);
    let length = time::from_duration(length).ok_or(Error::BarTooLong)?;
    let until = table.clock(row, state.schedule.now) + length;
    state.agents.edit_bar(seat, scope, |bar| {
        bar.imposed = Some(Imposed { until, failures: 0 })
    });
    Ok(())
}

pub(super) fn reset_cooldown(state: &mut State, seat: Seat, action: Action) {
    let (table, row) = state.agents.at_mut(seat);
    if let Some(place) = table.binding.action_places.get(action) {
        table.last_uses[place].take(row);
    }
    table.turns.awake.set(row, true);
    let id = table.records[row].id;
    state.agents.spare_uses.remove(id, action);
}

pub(super) fn claim(
    state: &mut State,
    agent: AgentId,
    kind: Kind,
    target: TargetId,
) -> Result<(), Error> {
    let seat = state.agents.seat(agent)?;
    let (table, row) = state.agents.at(seat);
    table.running(row).ok_or(Error::Idle(agent))?;
    table
        .binding
        .kind_places
        .get(kind)
        .ok_or_else(|| Error::NotInBrain(agent, state.names.shared(kind)))?;
    let slot = known_slot(state, seat, kind, target)?;
    let sight = state.sight(seat, kind);
    if !sight.has_room(slot) {
        return Err(Error::NoRoom(state.names.shared(kind), target));
    }
    let tie = sight.tie_to(slot);
    state.targets.claim_further(agent.0, kind, slot, tie);
    Ok(())
}

fn known_slot(state: &State, seat: Seat, kind: Kind, target: TargetId) -> Result<u32, Error> {
    let slot = state.sight(seat, kind).find(target.0);
    slot.ok_or_else(|| Error::UnknownTarget(state.names.shared(kind), target))
}

pub(super) fn pause(state: &mut State, seat: Seat, paused: bool) {
    let (table, row) = state.agents.at_mut(seat);
    if paused != table.turns.paused.get(row) {
        table.pause(row, paused, state.schedule.now);
        state.schedule.watch(table, row);
        for action in 0..table.binding.actions.len() {
            state.schedule.watch_cooldown(table, row, action);
        }
    }
}

pub(super) fn wake(state: &mut State, seat: Seat) {
    let (table, row) = state.agents.at_mut(seat);
    table.turns.awake.set(row, true);
    if !table.turns.urgent.get(row) {
        table.turns.urgent.set(row, true);
        table.turns.queued.set(row, false);
    }
}

pub(super) fn enable(state: &mut State, seat: Seat, switch: Switch, setting: Setting) {
    let (table, row) = state.agents.at_mut(seat);
    table.turns.awake.set(row, true);
    table.recheck.set(row, true);
    let id = table.records[row].id;
    state.agents.switches.insert(id, switch, setting);
    state.agents.apply_switches(seat);
}

pub(super) fn withdraw(state: &mut State, seat: Seat, action: Action, switch: Switch, on: bool) {
    let (table, row) = state.agents.at(seat);
    let is_running = run_of(table, &state.targets, row).is_some_and(|run| run.action() == action);
    let setting = state.agents.switches.get(table.records[row].id, switch);
    if on && state.agents.switch(seat, switch) == Some(true) {
        enable(state, seat, switch, Setting::Withdrawn);
    } else if !on && setting == Some(Setting::Withdrawn) {
        enable(state, seat, switch, Setting::On);
    }
    if on && is_running {
        cancel(state, seat);
    }
}
