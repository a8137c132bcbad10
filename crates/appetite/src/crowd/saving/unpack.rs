//! Restores saved agents and targets, under brains that may have changed.

use super::jobs::{exit_label, unpack_job, unpack_orders_and_visits, unpack_parties};
use crate::choose::{Choice, TargetRef};
use crate::crowd::agents::{Address, Backoff, Bar, Imposed, NEVER, Scope, Setting};
use crate::crowd::brains::values::Holder;
use crate::crowd::commands::coordinate;
use crate::crowd::state::State;
use crate::crowd::targets::Flag;
use crate::crowd::targets::TargetData;
use crate::event::Run;
use crate::ids::{Action, Handle, Input, Kind, Switch, Ticket};
use crate::save::SaveError;
use crate::save::format::{
    Contents, SavedAction, SavedAgent, SavedBrain, SavedImposed, SavedKind, SavedRun,
};
use crate::spending::Spending;
use crate::time::Nanos;
use std::sync::Arc;

/// Fills a state that has its brains, and nothing else yet. Gives the saved runs that cannot go on.
pub(crate) fn everything<'a>(
    state: &mut State,
    contents: &'a Contents,
) -> Result<Vec<(Run, &'a SavedRun)>, SaveError> {
    (state.seed, state.agents.floor) = (contents.seed, contents.ticket_floor);
    (state.schedule.now, state.schedule.ticks) = (contents.time, contents.ticks);
    adopt_value_lists(state, contents);
    for (name, shared) in &contents.inputs {
        let input: Input = declare(state, name);
        if let Some(value) = *shared {
            state.shared.set(input, value);
        }
    }
    state.schedule.queue.others_starved = contents.others_starved;
    for name in &contents.ever_set {
        let input: Input = declare(state, name);
        state.ever_set.insert(input);
    }
    for name in &contents.ever_set_shared {
        let input: Input = declare(state, name);
        state.ever_set_shared.insert(input);
    }
    let actions = contents.brains.iter().flat_map(|brain| &brain.actions);
    for name in actions
        .map(|action| &action.name)
        .chain(&contents.other_actions)
    {
        declare::<Action>(state, name);
    }
    for name in &contents.switches {
        declare::<Switch>(state, name);
    }
    populate(state, contents)
}

/// Adds the agents and targets of another moment to a state that has been filled.
pub(super) fn more(state: &mut State, contents: &Contents) -> Result<(), SaveError> {
    adopt_value_lists(state, contents);
    populate(state, contents).map(drop)
}

fn populate<'a>(
    state: &mut State,
    contents: &'a Contents,
) -> Result<Vec<(Run, &'a SavedRun)>, SaveError> {
    // A kind's fields take a row for each slot up to its last shared target. If claims on targets
    // that are gone took the first slots, a small save could ask for gigabytes.
    for saved in &contents.kinds {
        let kind = mention_kind(state, &saved.name);
        for target in saved.targets.iter().filter(|it| it.goal_of.is_none()) {
            state.targets[kind].open_slot(target.id);
        }
    }
    let mut ended = Vec::new();
    for brain in &contents.brains {
        let missing = |_| SaveError::MissingBrain(brain.name.clone());
        let table = state.table_of(&&brain.name).map_err(missing)?;
        let changed = brain.fingerprint != state.agents.tables[table].binding.brain.fingerprint();
        let migration = Migration::new(state, brain, table);
        for agent in &brain.agents {
            migration.admit(state, agent, changed);
            ended.extend(migration.ended_run(state, agent).zip(agent.run.as_ref()));
        }
    }
    contents.kinds.iter().for_each(|saved| kind(state, saved));
    unpack_parties(state, &contents.parties);
    let brains = state.brains.clone();
    // Once for each list is enough, since each time takes in every brain.
    let mut done = Vec::new();
    for (holder, _) in brains.iter().flat_map(|binding| binding.named_variables()) {
        if !done.contains(&holder) {
            state.relist(holder);
            done.push(holder);
        }
    }
    Ok(ended)
}

/// The save's numbers are indices in its own lists.
fn adopt_value_lists(state: &mut State, contents: &Contents) {
    for saved in &contents.value_lists {
        let holder = match &saved.kind {
            None => Holder::Input(declare(state, &saved.variable)),
            Some(kind) => {
                let kind = mention_kind(state, kind);
                let field = Arc::make_mut(&mut state.names).mention(&saved.variable);
                Holder::Field(kind, state.targets[kind].column_for(field))
            }
        };
        // A shared default is held already.
        let held = state
            .value_list(holder)
            .iter()
            .filter(|name| !saved.names.contains(name));
        let list = saved.names.iter().chain(held).cloned().collect();
        state.reorder_values(holder, list);
    }
}

/// How the agents of one brain carry over to the brain of a table. Everything is matched by name.
pub(crate) struct Migration<'a> {
    table: usize,
    inputs: Vec<Input>,
    old_actions: &'a [SavedAction],
    matches: Vec<ActionMatch>,
}

/// The new brain's counterpart to an action of the old brain.
struct ActionMatch {
    action: Action,
    /// The place of the action of that name, if it has the same target kind.
    place: Option<usize>,
}

impl<'a> Migration<'a> {
    pub fn new(state: &mut State, old: &'a SavedBrain, table: usize) -> Self {
        let inputs = old.inputs.iter().map(|name| declare(state, name)).collect();
        let match_of = |old: &SavedAction| {
            let action = declare(state, &old.name);
            let new = &state.agents.tables[table];
            let kind_at =
                |place: usize| Some(&new.brain().kinds[new.brain().actions[place].kind?].name);
            let place = new.binding.action_places.get(action);
            ActionMatch {
                action,
                place: place.filter(|&place| kind_at(place) == old.kind.as_ref()),
            }
        };
        Self {
            table,
            inputs,
            old_actions: &old.actions,
            matches: old.actions.iter().map(match_of).collect(),
        }
    }

    /// The action and the step at which a run goes on, if it does.
    fn continuation(&self, state: &State, run: &SavedRun) -> Option<(usize, u8)> {
        let place = self.match_of(run.action).place?;
        let steps = &state.agents.tables[self.table].brain().actions[place].steps;
        let Some(name) = self.old_action(run).steps.get(usize::from(run.step)) else {
            return steps.is_empty().then_some((place, 0));
        };
        let has_the_name = |&step: &usize| steps.get(step).is_some_and(|step| step.name == *name);
        let step = std::iter::once(run.step.into())
            .chain(0..steps.len())
            .find(has_the_name)?;
        Some((place, step as u8))
    }

    /// An agent's run under its old names, if it cannot go on.
    pub fn ended_run(&self, state: &mut State, agent: &SavedAgent) -> Option<Run> {
        let run = agent
            .run
            .as_ref()
            .filter(|run| self.continuation(state, run).is_none())?;
        let old = self.old_action(run);
        let kind = old.kind.as_ref().map(|name| mention_kind(state, name));
        let step = old
            .steps
            .get(usize::from(run.step))
            .map(|name| declare(state, name));
        let names = Arc::make_mut(&mut state.names);
        let label = names.label(self.match_of(run.action).action, kind, step, run.step);
        Some(Run {
            ticket: Ticket::new(agent.id, agent.ticket),
            target: run.target,
            label: run
                .job
                .exit
                .as_ref()
                .map_or(label, |exit| exit_label(state, label, exit)),
        })
    }

    /// Adds an agent of which the crowd holds nothing but its goals, with no event.
    pub fn admit(&self, state: &mut State, agent: &SavedAgent, wake: bool) -> Address {
        let now = state.schedule.now;
        let continuation = agent
            .run
            .as_ref()
            .map(|run| (run, self.continuation(state, run)));
        let address = state
            .agents
            .add_row(self.table, agent.id, agent.ticket, agent.clock, now);
        let (table, row) = state.agents.at_mut(address);
        table.records[row].starts = agent.starts;
        table.set_position(row, agent.position.map(coordinate));
        table.facings.set(row, agent.facing.unwrap_or_default());
        table.pause(row, agent.paused, now);
        table.turns.awake.set(
            row,
            agent.awake || wake || matches!(continuation, Some((_, None))),
        );
        table.turns.urgent.set(row, agent.urgent);
        table.turns.found.set(row, agent.found_due);

        for (&input, &value) in self.inputs.iter().zip(&agent.inputs) {
            set_input(state, address, input, value);
        }
        for (name, value) in &agent.other_inputs {
            let input = declare(state, name);
            set_input(state, address, input, *value);
        }
        for (name, on) in &agent.switches {
            let switch = declare(state, name);
            let is_withdrawn = !on && agent.withdrawn.contains(name);
            let setting = if is_withdrawn {
                Setting::Withdrawn
            } else {
                (*on).into()
            };
            state.agents.switches.insert(agent.id, switch, setting);
        }
        if !agent.switches.is_empty() {
            state.agents.apply_switches(address);
        }
        self.restore_bars(state, address, agent);
        let cooldown =
            |name: &str| Some(agent.cooldowns.iter().find(|(known, _)| known == name)?.1);
        for &(action, time) in &agent.last_uses {
            let length = cooldown(&self.old_actions[usize::from(action)].name);
            note_use(state, address, self.match_of(action).action, time, length);
        }
        for (name, time) in &agent.other_uses {
            let action = declare(state, name);
            note_use(state, address, action, *time, cooldown(name));
        }
        let mut last_visit = None;
        match continuation {
            Some((run, Some((place, step)))) => resume(state, address, place, step, run),
            Some((run, None)) if self.is_use(run) => {
                let old = self.old_action(run);
                let action = self.match_of(run.action).action;
                if old.remembers_use {
                    note_use(state, address, action, agent.clock, run.job.cooldown);
                }
                let kind = old.kind.as_ref().filter(|_| old.remembers_targets);
                last_visit = kind.map(|kind| (action, (mention_kind(state, kind), run.target)));
            }
            _ => {}
        }
        unpack_orders_and_visits(state, address, agent);
        if let Some((action, target)) = last_visit {
            state
                .jobs
                .visits
                .note(agent.id, action, target, agent.clock);
        }
        address
    }

    /// Whether the end of this run is a last use, by the old brain's rules.
    fn is_use(&self, run: &SavedRun) -> bool {
        let action = self.old_action(run);
        let spending = Spending {
            steps: action.steps.len(),
            from: action.spends_from,
        };
        spending.is_use(run.step, false)
    }

    fn restore_bars(&self, state: &mut State, address: Address, agent: &SavedAgent) {
        let mut edit = |action, pick_kind: Option<&String>, target, change: &dyn Fn(&mut Bar)| {
            if let Some(place) = self.match_of(action).place {
                let own = state.agents.tables[self.table].binding.actions[place].scope(target);
                let kind = pick_kind.map(|name| mention_kind(state, name));
                let scope = kind
                    .zip(target)
                    .map_or(own, |(kind, id)| Scope::pick(own.action, kind, id));
                state.agents.edit_bar(address, scope, change);
            }
        };
        for saved in &agent.bars {
            let backoff = Backoff {
                until: saved.until,
                length: saved.length,
                tried: saved.tried,
                failures: saved.earlier_failures.saturating_add(1),
            };
            edit(
                saved.action,
                saved.kind.as_ref(),
                Some(saved.target),
                &|bar| bar.backoff = Some(backoff),
            );
        }
        for &SavedImposed {
            action,
            target,
            until,
            failures,
        } in &agent.imposed_bars
        {
            edit(action, None, target, &|bar| {
                bar.imposed = Some(Imposed { until, failures })
            });
        }
        for &(action, streak) in &agent.streaks {
            edit(action, None, None, &|bar| bar.streak = streak);
        }
    }

    fn match_of(&self, action: u16) -> &ActionMatch {
        &self.matches[usize::from(action)]
    }

    fn old_action(&self, run: &SavedRun) -> &'a SavedAction {
        &self.old_actions[usize::from(run.action)]
    }
}

/// A last use is kept even while the agent's brain lacks the action.
fn note_use(
    state: &mut State,
    address: Address,
    action: Action,
    time: Nanos,
    cooldown: Option<Nanos>,
) {
    let (table, row) = state.agents.at_mut(address);
    match table.binding.action_places.get(action) {
        Some(place) => {
            table.jobs.cooldowns[place].set(row, cooldown.unwrap_or(NEVER));
            table.jobs.are_in_use |= cooldown.is_some();
            state.runner(address.table()).note_use(row, place, time);
        }
        None => {
            let id = table.records[row].id;
            state.agents.spare_uses.insert(id, action, (time, cooldown));
        }
    }
}

fn resume(state: &mut State, address: Address, place: usize, step: u8, run: &SavedRun) {
    let (table, row) = state.agents.at_mut(address);
    table.steps.set(row, step);
    table.step_offsets.set(row, run.step_offset);
    table
        .failing_since
        .set(row, run.failing_since.unwrap_or(NEVER));
    table.locked.set(row, run.locked);
    table.ordered.set(row, run.ordered);
    table.recheck.set(row, true);
    let kind = table.binding.actions[place].label.kind;
    let slot = kind.map_or(TargetRef::ABSENT, |kind| {
        state.targets[kind].open_slot(run.target)
    });
    let choice = Choice {
        action: place as u16,
        slot,
        score: 0.0,
        priority: run.priority,
        luck: run.luck,
    };
    state
        .runner(address.table())
        .set_run(row, choice, run.started);

    for (name, id) in &run.claims {
        let kind = mention_kind(state, name);
        let slot = state.targets[kind].open_slot(*id);
        state.edit_claim(address, kind, slot, |claim| claim.is_claimed = true);
    }
    unpack_job(state, address, &run.job);
}

fn kind(state: &mut State, saved: &SavedKind) {
    let kind = mention_kind(state, &saved.name);
    let names = Arc::make_mut(&mut state.names);
    let columns: Vec<_> = saved
        .fields
        .iter()
        .map(|name| state.targets[kind].column_for(names.mention(name)))
        .collect();
    for target in &saved.targets {
        let data = TargetData {
            position: target.position.map(|it| it.map(coordinate)),
            capacity: target.capacity,
        };
        let store = &mut state.targets[kind];
        let row = match target.goal_of {
            Some(agent) => store.put_goal(agent, target.id, data).0,
            None => store.put_target(target.id, data, || state.agents.position(target.id)),
        };
        let fields = store.fields_mut(target.goal_of.is_some());
        for (&column, &value) in columns.iter().zip(&target.fields) {
            fields.set(row, column, value);
        }
        let Some(owner) = target.goal_of.and_then(|agent| state.agents.find(agent)) else {
            store.classify(row);
            continue;
        };
        if let Some(memory) = target.memory {
            let clock = state
                .agents
                .at(owner)
                .0
                .clock(owner.row(), state.schedule.now);
            store.set_age(row, memory.age, clock);
            store.set_last_look(row, clock - memory.unobserved);
            store.goals[row].awareness = memory.awareness;
            store.goals[row].set(Flag::Seen, memory.seen);
        }
        if target.set_aside {
            state.targets.set_aside(kind, row);
        }
    }
}

/// Snapshots share the names, so they are only copied if one is new.
pub(super) fn declare<H: Handle>(state: &mut State, name: &str) -> H {
    state
        .names
        .find(name)
        .unwrap_or_else(|| Arc::make_mut(&mut state.names).declare(name))
}

pub(super) fn mention<H: Handle>(state: &mut State, name: &str) -> H {
    let known = state.names.find(name);
    known.unwrap_or_else(|| Arc::make_mut(&mut state.names).mention(name))
}

/// Targets and claims stay even while no brain declares their kind.
pub(super) fn mention_kind(state: &mut State, name: &str) -> Kind {
    let kind = mention(state, name);
    state.targets.make_room_for(kind);
    kind
}

/// A named value comes as an index in the crowd's list.
fn set_input(state: &mut State, address: Address, input: Input, mut value: f32) {
    if let Some(list) = state.value_lists.get(&input)
        && let Some(declared) = state.agents.at(address).0.binding.own_input(input)
    {
        value = declared.read(value, list);
    }
    state.agents.set_input(address, input, value);
}
