//! Changes of brain, loads and rollbacks. Each happens whole or not at all.

mod jobs;
mod others;
mod pack;
mod unpack;

use crate::brain::Brain;
use crate::command::Command;
use crate::crowd::agents::Address;
use crate::crowd::brains::binding::{Binding, InputStorage};
use crate::crowd::brains::values::Holder;
use crate::crowd::runs::runner::run_of;
use crate::crowd::state::State;
use crate::crowd::{Crowd, Entry};
use crate::definition::Variable;
use crate::error::Error;
use crate::event::{Event, Moment, Reason};
use crate::hash::{Map, Set};
use crate::ids::{AgentId, BrainId, Input, Key};
use crate::save::format::{Contents, SavedAgent};
use crate::save::{Save, SaveError};
use crate::time;
use crate::values::translate;
use std::borrow::Cow;
use std::sync::Arc;
use unpack::Migration;

/// A copy of a whole crowd in memory, brains and unread events included, for rollback.
///
/// To keep a crowd on disk, use a [`Save`].
///
/// ```
/// # let mut crowd = appetite::Crowd::new(0);
/// # let brain = "inputs.hunger = [0, 100]\nactions.eat.consider.hunger = 'rising'\nactions.idle.weight = 0.2";
/// # let villager = crowd.add_brain(brain.parse()?)?;
/// # crowd.spawn(7, villager)?;
/// let before = crowd.snapshot();
/// crowd.despawn(7);
/// crowd.restore(&before);
/// assert!(crowd.agent(7).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Snapshot(State);

/// Changing brains, saving and rolling back
impl Crowd {
    /// Replaces the brain of this name, for all its agents, and wakes them.
    ///
    /// All that an agent has carries over by name. Its running option goes on, unless the action is
    /// gone, has another target kind, or lacks the current step: then it ends as [`Reason::Reloaded`].
    /// An input that the game has never set takes its new default.
    ///
    /// A goal from before its kind had `forget` begins to age at the next turn. A grid keeps its ids, so a new spacing moves the
    /// points that are claimed. A run's own claim follows the new brain's `claim`, even past a capacity. A last use is noted
    /// only while the action has a `cooldown` or reads `since`. A longer `retry` does not revive failures that were forgotten.
    pub fn reload(&mut self, brain: Brain) -> Result<BrainId, Error> {
        let id = reload(&mut self.state, brain.clone())?;
        self.note(Entry::Reload(&brain));
        Ok(id)
    }

    /// Moves one agent to another brain of the crowd, by the same rules as [`reload`](Self::reload).
    pub fn swap(
        &mut self,
        agent: impl Into<AgentId>,
        brain: impl Key<BrainId>,
    ) -> Result<(), Error> {
        let table = self.state.table_of(&brain)?;
        let brain = self.state.agents.tables[table].binding.id;
        let (agent, address) = self.state.locate(agent)?;
        swap(&mut self.state, address, table);
        self.record(|crowd| Command::Swap {
            agent,
            brain: crowd.name(brain),
        });
        Ok(())
    }

    /// The crowd's seed, shared inputs, agents and targets, in a form to keep.
    pub fn save(&self) -> Save {
        Save(pack::everything(&self.state))
    }

    /// Despawns every agent, and takes the seed, shared inputs, agents and targets from a save.
    ///
    /// The crowd needs a brain of each name in [`Save::brains`]. One that has changed since is
    /// treated as by [`reload`](Self::reload). Each running option then gets a start that
    /// [is resumed](Event::is_resumed), so that the game sets it going again. One that cannot go on
    /// then ends as [`Reason::Reloaded`].
    ///
    /// A shared input that the save lacks takes its default in the first brain that declares it.
    pub fn load(&mut self, save: &Save) -> Result<(), SaveError> {
        self.load_save(save, false)
    }

    /// As [`load`](Self::load), but the agents that the save lacks go on as they are, with no event.
    ///
    /// Such an agent's run ends only if the save has filled a place that it held, lacks its target, or has another of its party.
    /// With any such agent, the crowd's time does not go back.
    pub fn load_keeping_others(&mut self, save: &Save) -> Result<(), SaveError> {
        self.load_save(save, true)
    }

    pub(crate) fn load_save(&mut self, save: &Save, keeps_others: bool) -> Result<(), SaveError> {
        let others = keeps_others.then(|| others::pack_others(&self.state, &save.0));
        load(&mut self.state, &save.0, others.flatten().as_ref())?;
        self.ticker.forget_state();
        self.note(Entry::Load { save, keeps_others });
        Ok(())
    }

    /// A copy to [`restore`](Self::restore) later.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone())
    }

    /// Takes a snapshot into the buffers of an older one, which is about as fast as copying memory.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.0.clone_from(&self.state);
    }

    /// Goes back to a snapshot, with no event: the game rewinds its own side too.
    ///
    /// The same commands then give the same events, bit for bit.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        restore(&mut self.state, snapshot);
        self.ticker.invalid.clear();
        self.ticker.forget_state();
        self.note(Entry::Restore);
    }

    /// A hash of all that a save holds but the tickets, for a lockstep game to detect a desync with.
    ///
    /// Crowds that were given the same commands have the same hash on every CPU, as does one that
    /// loaded a save of theirs. It takes about as long as a save.
    pub fn state_hash(&self) -> u64 {
        self.save().digest()
    }

    /// Becomes exactly the crowd that had these brains and gave this save, with no event.
    #[cfg(feature = "script")]
    pub(crate) fn replace_all(
        &mut self,
        brains: Vec<Brain>,
        save: &Save,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let mut state = State::default();
        for brain in brains {
            state.add_brain(brain)?;
        }
        unpack::everything(&mut state, &save.0)?;
        self.state = state;
        self.ticker.forget_state();
        Ok(())
    }
}

fn swap(state: &mut State, address: Address, table: usize) {
    if table == address.table() {
        return state.agents.wake(address);
    }
    let old = pack::brain(state, address.table(), address.row()..address.row() + 1);
    let migration = Migration::new(state, &old, table);
    let generation = move_out(state, address);
    state.agents.remove_row(address);
    move_in(state, &migration, &old.agents[0], generation);
}

fn reload(state: &mut State, brain: Brain) -> Result<BrainId, Error> {
    let old = state.binding(&brain.name())?.clone();
    state.check_grids(&brain, Some(&old))?;
    let new = state.bind(brain, old.order);
    if let Some(table) = state.agents.table_of(old.id) {
        let rows = 0..state.agents.tables[table].len();
        let saved = pack::brain(state, table, rows.clone());
        let generations = Vec::from_iter(rows.map(|row| move_out(state, Address::new(table, row))));
        let table = state.agents.open_table(new.clone());
        let migration = Migration::new(state, &saved, table);
        for (agent, generation) in saved.agents.iter().zip(generations) {
            move_in(state, &migration, agent, generation);
        }
    }
    state.install(&new);
    apply_changed_defaults(state, &old, &new);
    Ok(new.id)
}

/// Once the game has set an input, its values are the game's, and no default reaches them.
fn apply_changed_defaults(state: &mut State, old: &Binding, new: &Binding) {
    let old_inputs = old.brain.definition().inputs.iter();
    let old_inputs = Map::from_iter(old_inputs.map(|input| (&input.name, input)));
    for (input, &(handle, storage)) in new.brain.definition().inputs.iter().zip(&new.inputs) {
        let is_the_same = |old: &&Variable| {
            (old.default, old.value_name(old.default))
                == (input.default, input.value_name(input.default))
        };
        if old_inputs.get(&input.name).is_some_and(is_the_same) {
            continue;
        }
        match (storage, state.agents.table_of(new.id)) {
            (InputStorage::Shared, _) if !state.ever_set_shared.contains(handle) => {
                state.reset_shared(handle, input)
            }
            (InputStorage::Column(column), Some(table)) if !state.ever_set.contains(handle) => {
                state.agents.tables[table].set_column(column, |_| input.default);
            }
            _ => {}
        }
    }
}

/// Lets go of all that an agent has outside its row. Gives its generation, which a save does not hold.
fn move_out(state: &mut State, address: Address) -> u32 {
    state.command(|state| {
        state.runner(address.table()).clear_run(address.row());
        state.clear_job(address);
        state.clear_orders(address);
    });
    state.jobs.visits.forget_agent(state.agents.id(address));
    let (table, row) = state.agents.at(address);
    let generation = table.generations.get(row);
    state.agents.clear_pools(table.records[row].id);
    generation
}

fn move_in(state: &mut State, migration: &Migration, agent: &SavedAgent, generation: u32) {
    if let Some(run) = migration.ended_run(state, agent) {
        state.events.push(Event::end(run, Reason::Reloaded));
        state.jobs.parties.leave(agent.id, Reason::Reloaded);
    }
    let address = migration.admit(state, agent, true);
    let (table, row) = state.agents.at_mut(address);
    table.generations.set(row, generation);
}

fn load(state: &mut State, save: &Contents, others: Option<&Contents>) -> Result<(), SaveError> {
    let mut loaded = State {
        names: state.names.clone(),
        ..State::default()
    };
    // A load counts as a removal, so that an agent which it brings back differs from any that had its id since.
    loaded.agents.generation = state.agents.generation.wrapping_add(1);
    for binding in state.brains.iter() {
        let binding = loaded.bind(binding.brain.clone(), binding.order);
        loaded.install(&binding);
    }
    let mut save = Cow::Borrowed(save);
    if let Some(others) = others {
        // No agent's clock may be ahead of the crowd's.
        let save = save.to_mut();
        save.time = save.time.max(others.time);
        save.ticks = save.ticks.max(others.ticks);
    }
    let mut ended = unpack::everything(&mut loaded, &save)?;
    let mut kept = Set::default();
    if let Some(others) = others {
        unpack::more(&mut loaded, others)?;
        kept.extend(others.agents().map(|agent| agent.id));
        for (input, _) in state.names.known::<Input>() {
            if state.ever_set.contains(input) {
                loaded.ever_set.insert(input);
            }
        }
    }
    for (input, _) in state.names.known::<Input>() {
        // An input that a brain once had as shared can still be set for the crowd.
        if let (Some(value), None) = (state.shared.get(input), loaded.shared.get(input)) {
            let [from, to] = [&*state, &loaded].map(|it| it.value_list(Holder::Input(input)));
            let value = translate(value, from, to).unwrap_or(value);
            loaded.shared.set(input, value);
        }
    }

    let mut floor = state.agents.floor;
    state.events.open();
    for address in state.agents.addresses() {
        let (table, row) = state.agents.at(address);
        floor = floor.max(table.records[row].ticket);
        if let Some(run) = run_of(table, &state.targets, row)
            && !kept.contains(&table.records[row].id)
        {
            state.events.push(Event::end(run, Reason::Removed));
        }
        if let Some(address) = loaded.agents.find(table.records[row].id) {
            let generations = &mut loaded.agents.tables[address.table()].generations;
            generations.set(address.row(), table.generations.get(row));
        }
    }
    loaded.events = std::mem::take(&mut state.events);
    loaded.agents.floor = loaded.agents.floor.max(floor);
    *state = loaded;

    for address in Vec::from_iter(state.agents.addresses()) {
        if kept.contains(&state.agents.id(address)) {
            continue;
        }
        let mut runner = state.runner(address.table());
        let record = &mut runner.table.records[address.row()];
        record.ticket = record.ticket.max(floor);
        runner.announce(address.row(), Moment::Start, 0.0, true);
        if let Some(run) = run_of(runner.table, runner.targets, address.row()) {
            jobs::note_resumed(state, run.ticket, &jobs::pack_job(state, address).needs);
        }
    }
    // The game hears of these too, so that it can put down what they carried.
    for (run, saved) in &mut ended {
        let address = state
            .agents
            .find(run.ticket.agent.0)
            .expect("it has just been loaded");
        let record = &mut state.agents.tables[address.table()].records[address.row()];
        record.ticket = time::next_count(record.ticket);
        run.ticket.count = record.ticket;
        state.events.push(Event {
            resumed: true,
            exit: saved
                .job
                .exit
                .as_ref()
                .map(|exit| jobs::reason(exit.reason)),
            ..Event::new(*run, Moment::Start)
        });
        jobs::note_resumed(state, run.ticket, &saved.job.needs);
    }
    state.events.open();
    for (run, _) in ended {
        state.events.push(Event::end(run, Reason::Reloaded));
        state
            .jobs
            .parties
            .leave(run.ticket.agent.0, Reason::Reloaded);
    }
    if let Some(others) = others {
        others::yield_places(state, others);
    }
    Ok(())
}

fn restore(state: &mut State, snapshot: &Snapshot) {
    let newer_names = state.names.clone();
    state.clone_from(&snapshot.0);
    // Handles never expire, not even those that were given out since the snapshot.
    if !Arc::ptr_eq(&state.names, &newer_names) {
        Arc::make_mut(&mut state.names).mention_all(&newer_names);
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("Snapshot")
            .field("agents", &self.0.agents.len())
            .finish_non_exhaustive()
    }
}
