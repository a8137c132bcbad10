//! Writes down agents and targets by name, for a save or for a change of brain.

use super::jobs::{pack_job, pack_orders, pack_parties, pack_visits};
use crate::crowd::agents::{Address, Imposed, NEVER, Setting, Table, given};
use crate::crowd::brains::binding::InputStorage;
use crate::crowd::brains::names::ByHandle;
use crate::crowd::brains::values::Holder;
use crate::crowd::runs::runner::run_of;
use crate::crowd::state::State;
use crate::crowd::targets::Flag;
use crate::crowd::targets::KindStore;
use crate::ids::{Action, Input, Kind, Switch};
use crate::save::format::{
    Contents, SavedAction, SavedAgent, SavedBar, SavedBrain, SavedImposed, SavedKind, SavedMemory,
    SavedRun, SavedTarget, SavedValues,
};

pub(crate) fn everything(state: &State) -> Contents {
    let names = &state.names;
    let inputs = names
        .known::<Input>()
        .map(|(input, name)| (name.into(), state.shared.get(input).map(plain)));
    let inputs_among = |set: &ByHandle<()>| {
        let inputs = names
            .known::<Input>()
            .filter(|&(input, _)| set.contains(input));
        sorted(inputs.map(|(_, name)| name.into()))
    };
    let agent_kinds = state
        .targets
        .agent_kinds()
        .iter()
        .map(|&kind| names.name(kind).into());
    let brains = state.agents.occupied_tables();
    let brains = brains.map(|(place, table)| SavedBrain {
        fingerprint: table.binding.brain.fingerprint(),
        ..brain(state, place, 0..table.len())
    });
    let kinds = state
        .targets
        .kinds()
        .map(|handle| kind(state, handle))
        .filter(|kind| !kind.targets.is_empty());
    let kinds = by_name(kinds, |kind| &kind.name);
    Contents {
        value_lists: value_lists(state),
        seed: state.seed,
        time: state.schedule.now,
        ticks: state.schedule.ticks,
        ticket_floor: state.agents.floor,
        inputs: by_name(inputs, |(name, _)| name),
        switches: sorted(names.known::<Switch>().map(|(_, name)| name.into())),
        agent_kinds: sorted(agent_kinds),
        grid_kinds: sorted(
            state
                .targets
                .grid_kinds()
                .iter()
                .map(|&kind| names.name(kind).into()),
        ),
        brains: by_name(brains, |brain| &brain.name),
        kinds,
        other_actions: other_actions(state),
        ever_set: inputs_among(&state.ever_set),
        ever_set_shared: inputs_among(&state.ever_set_shared),
        others_starved: state.schedule.queue.others_starved,
        parties: pack_parties(state),
    }
}

/// Even of a field that no target has been given, since its list may have names that the brains have dropped.
fn value_lists(state: &State) -> Vec<SavedValues> {
    let names = &state.names;
    let inputs = state
        .value_lists
        .iter()
        .map(|(&input, list)| (None, names.name(input), list));
    let fields = state.targets.kinds().flat_map(|kind| {
        let store = &state.targets[kind];
        let columns = store.columns.iter().zip(&store.value_lists);
        columns.map(move |(&(field, _), list)| (Some(names.name(kind)), names.name(field), list))
    });
    let fields = fields.filter(|(.., list)| !list.is_empty());
    sorted(
        inputs
            .chain(fields)
            .map(|(kind, variable, list)| SavedValues {
                kind: kind.map(Into::into),
                variable: variable.into(),
                names: list.to_vec(),
            }),
    )
}

/// The values of the inputs that are not shared. Named ones are indices in the crowd's lists.
fn own_inputs(state: &State, table: &Table, row: usize) -> Vec<f32> {
    let inputs = table.brain().inputs.iter().zip(&table.binding.inputs);
    Vec::from_iter(
        inputs.filter_map(|(declared, &(input, storage))| match storage {
            InputStorage::Column(column) => Some(plain(state.listed(
                Holder::Input(input),
                declared,
                table.input(row, column),
            ))),
            InputStorage::Shared | InputStorage::Measured => None,
        }),
    )
}

fn other_actions(state: &State) -> Vec<String> {
    let mut saved = ByHandle::default();
    for (_, table) in state.agents.occupied_tables() {
        for action in &table.binding.actions {
            saved.insert(action.label.action);
        }
    }
    let others = state
        .names
        .known::<Action>()
        .filter(|&(action, _)| !saved.contains(action));
    sorted(others.map(|(_, name)| name.into()))
}

/// A table's brain, with no fingerprint, and the agents in these rows.
pub(crate) fn brain(state: &State, place: usize, rows: std::ops::Range<usize>) -> SavedBrain {
    let table = &state.agents.tables[place];
    let brain = table.brain();
    let own_inputs = brain
        .inputs
        .iter()
        .zip(&table.binding.inputs)
        .filter(|(_, (_, storage))| matches!(storage, InputStorage::Column(_)));
    let actions = brain
        .actions
        .iter()
        .zip(&table.binding.actions)
        .map(|(action, bound)| SavedAction {
            name: action.name.clone(),
            kind: action.kind.map(|kind| brain.kinds[kind].name.clone()),
            steps: action.steps.iter().map(|step| step.name.clone()).collect(),
            remembers_use: bound.remembers_use,
            remembers_targets: bound.remembers_targets,
            spends_from: bound.spending.from,
        });
    SavedBrain {
        name: brain.name.clone(),
        fingerprint: 0,
        inputs: own_inputs.map(|(input, _)| input.name.clone()).collect(),
        actions: actions.collect(),
        agents: rows
            .map(|row| agent(state, Address::new(place, row)))
            .collect(),
    }
}

fn agent(state: &State, address: Address) -> SavedAgent {
    let agents = &state.agents;
    let names = &state.names;
    let now = state.schedule.now;
    let (table, row) = agents.at(address);
    let record = table.records[row];
    let other_inputs = agents
        .spare_inputs
        .of(record.id)
        .map(|(input, value)| (names.name(input).into(), plain(value)));
    let switches = agents
        .switches
        .of(record.id)
        .map(|(switch, setting)| (names.name(switch).into(), setting == Setting::On));
    let withdrawn = agents
        .switches
        .of(record.id)
        .filter(|&(_, setting)| setting == Setting::Withdrawn);
    let last_uses = (0..)
        .zip(&table.last_uses)
        .map(|(action, column)| (action, column.get(row)));
    let other_uses = agents
        .spare_uses
        .of(record.id)
        .map(|(action, (time, _))| (names.name(action).into(), time));
    let cooldowns = table.binding.actions.iter().zip(&table.jobs.cooldowns);
    let cooldowns = cooldowns.map(|(action, column)| (action.label.action, given(column.get(row))));
    let spare_cooldowns = agents
        .spare_uses
        .of(record.id)
        .map(|(action, (_, length))| (action, length));
    let cooldowns = cooldowns
        .chain(spare_cooldowns)
        .filter_map(|(action, length)| Some((length?, action)));
    let cooldowns = cooldowns.map(|(length, action)| (names.name(action).into(), length));
    let bars = Vec::from_iter(agents.bars.of(record.id).filter_map(|(scope, bar)| {
        let (action, bar) = table.live_bar(row, scope, bar, now)?;
        Some((action as u16, scope, bar))
    }));
    let backoffs = bars.iter().filter_map(|&(action, scope, bar)| {
        let backoff = bar.backoff?;

        Some(SavedBar {
            action,
            target: scope.target.unwrap_or(0),
            kind: scope
                .kind
                .filter(|_| scope.is_pick)
                .map(|kind| names.name(kind).into()),
            until: backoff.until,
            length: backoff.length,
            tried: backoff.tried,
            earlier_failures: backoff.failures - 1,
        })
    });
    let imposed_bars = bars.iter().filter_map(|&(action, scope, bar)| {
        let Imposed { until, failures } = bar.imposed?;
        Some(SavedImposed {
            action,
            target: scope.target,
            until,
            failures,
        })
    });
    let streaks = bars.iter().map(|&(action, _, bar)| (action, bar.streak));
    SavedAgent {
        id: record.id,
        ticket: record.ticket,
        starts: record.starts,
        clock: table.clock(row, now),
        position: table.positions.get(row),
        facing: (!table.facings.is_usual(row)).then(|| table.facings.get(row)),
        paused: table.turns.paused.get(row),
        awake: table.turns.awake.get(row),
        urgent: table.turns.urgent.get(row),
        found_due: table.turns.found.get(row),
        inputs: own_inputs(state, table, row),
        other_inputs: by_name(other_inputs, |(name, _)| name),
        switches: sorted(switches),
        last_uses: last_uses.filter(|&(_, time)| time != NEVER).collect(),
        bars: sorted(backoffs),
        run: run(state, address),
        cooldowns: sorted(cooldowns),
        orders: pack_orders(state, record.id),
        visits: pack_visits(state, record.id),
        other_uses: sorted(other_uses),
        withdrawn: sorted(withdrawn.map(|(switch, _)| names.name(switch).into())),
        imposed_bars: sorted(imposed_bars),
        streaks: sorted(streaks.filter(|&(_, streak)| streak > 0)),
    }
}

fn run(state: &State, address: Address) -> Option<SavedRun> {
    let (table, row) = state.agents.at(address);
    let run = run_of(table, &state.targets, row)?;
    let further = state.targets.further.of(run.ticket.agent.0);
    let claims = further
        .filter(|(_, claim)| claim.is_claimed)
        .map(|((kind, slot), _)| {
            (
                state.names.name(kind).into(),
                state.targets[kind].slots[slot].id,
            )
        });
    Some(SavedRun {
        action: table.actions[row],
        target: run.target,
        step: run.label.step_index(),
        started: table.records[row].started,
        luck: table.lucks.get(row),
        failing_since: Some(table.failing_since.get(row)).filter(|&time| time != NEVER),
        locked: table.locked.get(row),
        ordered: table.ordered.get(row),
        claims: sorted(claims),
        // Adding 0 turns -0 into 0, as a column may do.
        priority: table.priorities.get(row) + 0.0,
        step_offset: table.step_offsets.get(row),
        job: pack_job(state, address),
    })
}

fn kind(state: &State, kind: Kind) -> SavedKind {
    let store = &state.targets[kind];
    let names = &state.names;
    let shared = store.slots.places().filter_map(|slot| {
        let data = store.slots[slot].shared?;
        Some((None, slot, data, &store.shared_fields, slot))
    });
    let goals = store.goals.all().map(|(agent, goal)| {
        (
            Some(agent),
            store.goals.location(goal).slot,
            store.goal_data(goal),
            &store.goals.fields,
            goal,
        )
    });
    let rows: Vec<_> = shared.chain(goals).collect();

    let columns = store.columns.iter().enumerate();
    let given = columns.filter(|(column, _)| {
        rows.iter()
            .any(|(.., table, row)| table.get(*row, *column).is_some())
    });
    let given = sorted(given.map(|(column, (field, _))| (names.name(*field), column)));
    let mut targets: Vec<_> = rows
        .into_iter()
        .map(|(goal_of, slot, data, table, row)| SavedTarget {
            goal_of,
            id: store.slots[slot].id,
            position: data.position,
            capacity: data.capacity,
            set_aside: goal_of.is_some() && store.goals[row].has(Flag::SetAside),
            memory: goal_of.and_then(|agent| memory(state, store, agent, row)),
            fields: given
                .iter()
                .map(|(_, column)| table.get(row, *column).map(plain))
                .collect(),
        })
        .collect();
    targets.sort_unstable_by_key(|target| (target.goal_of, target.id));
    SavedKind {
        name: names.name(kind).into(),
        fields: given.iter().map(|&(name, _)| name.into()).collect(),
        targets,
    }
}

fn memory(state: &State, store: &KindStore, agent: u64, place: u32) -> Option<SavedMemory> {
    let (table, row) = state.agents.at(state.agents.find(agent)?);
    let clock = table.clock(row, state.schedule.now);
    let goal = &store.goals[place];
    goal.is_aging().then(|| SavedMemory {
        awareness: goal.awareness,
        age: goal.age(clock),
        unobserved: clock - store.last_look(agent, place),
        seen: goal.has(Flag::Seen),
    })
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

fn by_name<T>(items: impl Iterator<Item = T>, name: impl Fn(&T) -> &String) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable_by(|a, b| name(a).cmp(name(b)));
    items
}

/// CPUs give their NaNs different bits, and nothing tells them apart but a hash.
fn plain(value: f32) -> f32 {
    if value.is_nan() {
        f32::from_bits(0x7FC0_0000)
    } else {
        value
    }
}
