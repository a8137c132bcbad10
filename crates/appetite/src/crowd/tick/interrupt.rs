//! Step 2 of a tick: what happens to runs with no turn taken.

use super::{for_each_table, rows};
use crate::crowd::agents::{Address, NEVER};
use crate::crowd::jobs::Engagement;
use crate::crowd::state::State;
use crate::event::Reason;
use crate::lanes::{BLOCK, each};
use crate::time::{self, Nanos};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interruption {
    Stop(Reason),
    /// The current step is over, which may be an exit step.
    Finish,
}

/// Interrupts runs, and then lets the `meet` steps finish. Adds the agents that sit the tick out.
pub(super) fn interrupt(state: &mut State, met: &mut Vec<Address>, sitting_out: &mut Vec<Address>) {
    for agent in state.jobs.parties.affected() {
        state.agents.recheck(agent);
    }
    state.jobs.parties.begin_tick();
    state.schedule.expire(&mut state.agents);
    for_each_table(state, |state, place| {
        let table = &state.agents.tables[place];
        let blocks = if table.recheck.is_unused() {
            0
        } else {
            table.blocks()
        };
        for block in 0..blocks {
            let table = &mut state.agents.tables[place];
            let marked = table.recheck.block(block);
            let paused = table.turns.paused.block(block);
            table.recheck.set_block(block, marked & paused);
            for lane in each(marked & !paused) {
                let address = Address::new(place, block * BLOCK + lane);
                let party = state.jobs.parties.of(state.agents.id(address));
                let fate = party.and_then(|party| party.fate_in_force);
                if let Some(interruption) = interruption(state, address, state.schedule.now, fate) {
                    carry_out(state, address, interruption, sitting_out);
                }
            }
        }
    });
    met.clear();
    met.extend(those_who_have_met(state));
    for &address in &*met {
        carry_out(state, address, Interruption::Finish, sitting_out);
    }
}

fn carry_out(
    state: &mut State,
    address: Address,
    interruption: Interruption,
    sitting_out: &mut Vec<Address>,
) {
    let was_exiting = state.end_exit(address);
    match interruption {
        _ if was_exiting => {}
        Interruption::Stop(reason) => state.stop(address, reason),
        Interruption::Finish => state.advance(address),
    }
    let (table, row) = state.agents.at(address);
    let is_done = matches!(
        interruption,
        Interruption::Finish | Interruption::Stop(Reason::Done)
    );
    if is_done && table.running(row).is_none() {
        let agent = table.records[row].id;
        state.jobs.engaged.insert(agent, Engagement::SitsOut);
        state.targets.linger();
        sitting_out.push(address);
    } else {
        state.targets.release();
    }
}

/// What a tick that reaches this time would do to an agent's run, given what its party has come to.
pub(super) fn interruption(
    state: &State,
    address: Address,
    time: Nanos,
    fate: Option<Reason>,
) -> Option<Interruption> {
    let (table, row) = state.agents.at(address);
    let (place, _) = table.running(row)?;
    let clock = table.clock(row, time);
    let has_come = |moment: Nanos| moment != NEVER && time::is_over(moment, clock);
    let step_is_over = has_come(table.jobs.step_ends.get(row));
    let step_timed_out = has_come(table.jobs.step_deadlines.get(row));
    if table.is_exiting(row) {
        return (step_is_over || step_timed_out).then_some(Interruption::Finish);
    }

    let is_free = !table.is_locked(row);
    let mut targets = table
        .target_to_keep(row)
        .into_iter()
        .chain(state.picks(table.records[row].id));
    let reason =
        if is_free && targets.any(|(kind, slot)| state.known(address, kind).data(slot).is_none()) {
            Reason::TargetLost
        } else if is_free && !table.is_enabled(row, place) && !table.ordered.get(row) {
            Reason::Disabled
        } else if let Some(fate) = fate.filter(|_| is_free) {
            fate
        } else if has_come(table.run_deadline(row)) {
            Reason::Timeout
        } else if step_is_over {
            return Some(Interruption::Finish);
        } else {
            return step_timed_out.then_some(Interruption::Stop(Reason::Timeout));
        };
    Some(Interruption::Stop(reason))
}

/// Whether an interruption would leave an agent due: by ending its run, or by unlocking it.
pub(super) fn wakes(state: &State, address: Address, interruption: Interruption) -> bool {
    let (table, row) = state.agents.at(address);
    let step = usize::from(table.steps.get(row));
    table
        .running(row)
        .is_some_and(|(_, action)| match interruption {
            _ if table.is_exiting(row) => true,
            Interruption::Finish if !table.is_at_last_step(row) => {
                table.is_locked(row) && !table.locked.get(row) && !action.is_locked(step + 1)
            }
            _ => action.exit_at(step).is_none(),
        })
}

/// The agents whose `meet` step can finish.
pub(super) fn those_who_have_met(state: &State) -> impl Iterator<Item = Address> {
    let tables = state.agents.occupied_tables();
    let tables = tables.filter(|(_, table)| !table.jobs.meeting.is_unused());
    let meeting = tables.flat_map(|(place, table)| {
        let blocks = (0..table.blocks())
            .map(|block| table.jobs.meeting.block(block) & !table.turns.paused.block(block));
        rows(blocks).map(move |row| Address::new(place, row))
    });
    meeting.filter(|&address| {
        let agent = state.agents.id(address);
        let parties = &state.jobs.parties;
        let mut members = parties
            .members_with(agent)
            .filter_map(|it| state.agents.find(it));
        parties.of(agent).is_none_or(|party| party.fate.is_none())
            && members.all(|it| is_ready(state, it))
    })
}

fn is_ready(state: &State, member: Address) -> bool {
    let (table, row) = state.agents.at(member);
    let steps = table
        .running(row)
        .map_or(&[][..], |(_, action)| &action.steps);
    let has_one_ahead = steps
        .iter()
        .skip(table.steps.get(row).into())
        .any(|step| step.meet);
    !table.turns.paused.get(row) && (table.jobs.meeting.get(row) || !has_one_ahead)
}
