//! Writes down what jobs add to an agent, and reads it back.

use super::unpack::{declare, mention, mention_kind};
use crate::crowd::agents::{Address, Exiting, NEVER, given};
use crate::crowd::jobs::Waiting;
use crate::crowd::state::State;
use crate::event::{Label, Reason};
use crate::ids::{Action, Need, Ticket};
use crate::save::format::{
    SavedAgent, SavedExit, SavedJob, SavedNeed, SavedOrder, SavedParty, SavedVisit,
};
use std::sync::Arc;

pub(super) fn pack_job(state: &State, address: Address) -> SavedJob {
    let names = &state.names;
    let (table, row) = state.agents.at(address);
    if !table.jobs.are_in_use && !state.jobs.are_in_use() {
        return SavedJob::default();
    }
    let needs = state.needs_of(address).into_iter();
    let needs = needs.map(|picks| SavedNeed {
        label: names.name(picks.label).into(),
        kind: names.name(picks.kind).into(),
        picks: picks.targets.iter().map(|id| id.0).collect(),
    });
    let exit = table.jobs.exits.get(row).map(|exit| SavedExit {
        name: exit.label.step.map_or("", |step| names.name(step)).into(),
        reason: exit.reason as u8,
        is_fruitless: exit.is_fruitless,
    });
    SavedJob {
        step_end: given(table.jobs.step_ends.get(row)),
        step_deadline: given(table.jobs.step_deadlines.get(row)),
        timeout: given(table.jobs.timeouts.get(row)),
        cooldown: state.cooldown_now(address, &mut Vec::new()),
        order_priority: Some(table.jobs.order_priorities.get(row)).filter(|it| it.is_finite()),
        exit,
        needs: needs.collect(),
    }
}

pub(super) fn pack_orders(state: &State, agent: u64) -> Vec<SavedOrder> {
    let orders = state.jobs.orders.of(agent).map(|order| SavedOrder {
        action: state.names.name(order.label.action).into(),
        target: (order.kind_and_id()).map(|(kind, id)| (state.names.name(kind).into(), id)),
        priority: Some(order.priority).filter(|it| it.is_finite()),
    });
    orders.collect()
}

pub(super) fn pack_visits(state: &State, agent: u64) -> Vec<SavedVisit> {
    let visits = state
        .jobs
        .visits
        .of(agent)
        .map(|(action, (kind, id), time)| SavedVisit {
            action: state.names.name(action).into(),
            kind: state.names.name(kind).into(),
            id,
            time,
        });
    let mut visits = Vec::from_iter(visits);
    visits.reverse();
    visits.sort_by(|a, b| a.action.cmp(&b.action));
    visits
}

pub(super) fn pack_parties(state: &State) -> Vec<SavedParty> {
    let mut parties = Vec::from_iter(state.jobs.parties.iter().map(|(party, mut members)| {
        members.sort_unstable();
        SavedParty {
            members,
            leader: party.leader,
            fate: party.fate.map(|reason| reason as u8),
        }
    }));
    parties.sort_unstable_by_key(|party| party.members[0]);
    parties
}

pub(super) fn reason(code: u8) -> Reason {
    Reason::ALL[usize::from(code)]
}

/// The label of an exit step, given that of the step that it left.
pub(super) fn exit_label(state: &mut State, left: Label, exit: &SavedExit) -> Label {
    let step = declare(state, &exit.name);
    Arc::make_mut(&mut state.names).label(left.action, left.kind, Some(step), left.step_index())
}

/// For a run that has just been resumed.
pub(super) fn unpack_job(state: &mut State, address: Address, job: &SavedJob) {
    let (table, row) = state.agents.at(address);
    let left = table.binding.actions[usize::from(table.actions[row])].label(table.steps.get(row));
    let exit = job.exit.as_ref().map(|exit| Exiting {
        label: exit_label(state, left, exit),
        reason: reason(exit.reason),
        is_fruitless: exit.is_fruitless,
    });
    let (table, row) = state.agents.at_mut(address);
    let step = table
        .running(row)
        .and_then(|(_, it)| it.steps.get(usize::from(left.step_index())));
    let meets = exit.is_none() && step.is_some_and(|step| step.meet);
    let columns = &mut table.jobs;
    columns.are_in_use |= *job != SavedJob::default();
    columns.step_ends.set(row, job.step_end.unwrap_or(NEVER));
    columns
        .step_deadlines
        .set(row, job.step_deadline.unwrap_or(NEVER));
    columns.timeouts.set(row, job.timeout.unwrap_or(NEVER));
    columns
        .order_priorities
        .set(row, job.order_priority.unwrap_or(f32::INFINITY));
    columns.exits.set(row, exit);
    columns.meeting.set(row, meets);
    if columns.are_in_use {
        state.schedule.watch(table, row);
    }

    let agent = table.records[row].id;
    let mut labels = Vec::new();
    for need in &job.needs {
        let label: Need = mention(state, &need.label);
        let kind = mention_kind(state, &need.kind);
        labels.push((label, kind));
        for (&id, rank) in need.picks.iter().zip(0..) {
            let slot = state.targets[kind].open_slot(id);
            state.edit_claim(address, kind, slot, |claim| {
                claim.pick = Some((label, rank))
            });
        }
    }
    if !state.labels(address).eq(labels.iter().copied()) {
        state.jobs.other_labels.insert(agent, labels);
    }
}

pub(super) fn unpack_orders_and_visits(state: &mut State, address: Address, agent: &SavedAgent) {
    for order in &agent.orders {
        let action: Action = declare(state, &order.action);
        let kind = order
            .target
            .as_ref()
            .map(|(kind, _)| mention_kind(state, kind));
        let waiting = Waiting {
            label: Arc::make_mut(&mut state.names).label(action, kind, None, 0),
            target: order.target.as_ref().map_or(0, |&(_, id)| id),
            priority: order.priority.unwrap_or(f32::INFINITY),
        };
        state.add_order(address, waiting, false);
    }
    for visit in &agent.visits {
        let action = declare(state, &visit.action);
        let target = (mention_kind(state, &visit.kind), visit.id);
        state.jobs.visits.note(agent.id, action, target, visit.time);
    }
}

pub(super) fn unpack_parties(state: &mut State, parties: &[SavedParty]) {
    for saved in parties {
        let party = state
            .jobs
            .parties
            .open(saved.leader, saved.fate.map(reason));
        for &member in &saved.members {
            state.jobs.parties.join(party, member);
        }
    }
}

/// Notes the leader and the picks of a saved run, for its resumed start.
pub(super) fn note_resumed(state: &mut State, start: Ticket, needs: &[SavedNeed]) {
    let leader = state.jobs.parties.leader_of(start.agent.0);
    state.events.details.note_leader(start, leader);
    for need in needs {
        let label = mention(state, &need.label);
        let kind = mention_kind(state, &need.kind);
        let picks = need.picks.iter().copied();
        state.events.details.note_need(start, label, kind, picks);
    }
}
