//! One tick: interruptions, turns, choices, and the contest for places.

pub mod block;
mod contest;
mod foresight;
mod interrupt;
mod invitation;
mod plans;
pub mod queue;
pub mod report;
pub mod sensor;
#[cfg(feature = "threads")]
pub mod threads;
mod view;
pub mod worker;

use crate::crowd::agents::{Address, Table};
use crate::crowd::runs::schedule::Schedule;
use crate::crowd::senses::{Asking, Earshot, Eyes};
use crate::crowd::state::State;
use block::AgentBlock;
use contest::Contest;
use interrupt::{Interruption, interrupt, interruption, those_who_have_met, wakes};
use report::{Invalid, TickOptions, TickReport};
use worker::{Chooses, Worker};

use crate::choose::Faults;
use crate::error::Error;
use crate::event::Reason;
use crate::ids::AgentId;
use crate::lanes::{BLOCK, Bits, Simd, each};
use crate::time::{self, Nanos};
use std::time::Duration;

/// What a crowd keeps from tick to tick that is no part of its state.
#[derive(Default)]
pub(crate) struct Ticker {
    pub simd: Simd,
    /// The invalid options that the last tick met.
    pub invalid: Faults<Invalid>,
    worker: Worker,
    /// Only a crowd that has senses pays for these.
    eyes: Option<Box<Eyes>>,
    pub earshot: Earshot,
    /// For each table, the agents that take a turn: a word for each block.
    pub due: Vec<Vec<Bits>>,
    contest: Contest,
    /// The agents whose `meet` step finishes in this tick, and those who sit it out.
    met: Vec<Address>,
    sitting_out: Vec<Address>,
    /// A worker for each share of the work.
    #[cfg(feature = "threads")]
    thread_workers: Vec<Worker>,
}

/// The length of a tick that the crowd can take.
pub(crate) fn check_length(state: &State, dt: Duration) -> Result<Nanos, Error> {
    let dt = time::from_duration(dt).ok_or(Error::TickTooLong)?;
    if state.schedule.now + dt > time::END_OF_TIME {
        Err(Error::EndOfTime)
    } else {
        Ok(dt)
    }
}

/// Replaces `agents` with those that a tick of this length would find due, by id.
pub(crate) fn predict_due(state: &State, dt: Nanos, agents: &mut Vec<AgentId>) {
    let now = state.schedule.now;
    let mut due = Vec::new();
    agents.clear();
    let mut add_if_interrupted = |address| {
        let (table, row) = state.agents.at(address);
        let party = state.jobs.parties.of(table.records[row].id);
        let interruption = interruption(state, address, now + dt, party.and_then(|it| it.fate));
        if !table.turns.paused.get(row) && interruption.is_some_and(|it| wakes(state, address, it))
        {
            agents.push(AgentId(table.records[row].id));
        }
    };
    state.schedule.expiring(now + dt, |agent| {
        state
            .agents
            .find(agent)
            .into_iter()
            .for_each(&mut add_if_interrupted)
    });
    let affected = state.jobs.parties.affected();
    affected
        .filter_map(|agent| state.agents.find(agent))
        .for_each(&mut add_if_interrupted);
    for (place, table) in state.agents.occupied_tables() {
        let marked = (0..table.blocks()).map(|block| table.recheck.block(block));
        rows(marked).for_each(|row| add_if_interrupted(Address::new(place, row)));
    }
    let met = those_who_have_met(state).filter(|&it| wakes(state, it, Interruption::Finish));
    agents.extend(met.map(|address| AgentId(state.agents.id(address))));
    state
        .schedule
        .cooling_down(&state.agents, now + dt, |agent| agents.push(AgentId(agent)));
    for (_, table) in state.agents.occupied_tables() {
        table.turns.due(table.len(), now, dt, &mut due);
        agents.extend(rows(due.iter().copied()).map(|row| AgentId(table.records[row].id)));
    }
    agents.sort_unstable();
    agents.dedup();
}

pub(crate) fn rows(blocks: impl Iterator<Item = Bits>) -> impl Iterator<Item = usize> {
    blocks
        .enumerate()
        .flat_map(|(block, bits)| each(bits).map(move |lane| block * BLOCK + lane))
}

impl Ticker {
    /// Must follow any replacement of the crowd's state.
    pub fn forget_state(&mut self) {
        self.worker.forget_state();
        #[cfg(feature = "threads")]
        self.thread_workers
            .iter_mut()
            .for_each(Worker::forget_state);
    }

    /// All of a tick that comes before choosing. Gives the agents that take a turn.
    pub fn begin_tick(
        &mut self,
        state: &mut State,
        dt: Nanos,
        options: &mut TickOptions,
    ) -> Vec<Vec<Bits>> {
        let before = state.schedule.now;
        state.schedule.now += dt;
        state.schedule.ticks = time::next_count(state.schedule.ticks);
        if state.events.waiting() == 0 {
            state.events.details.clear();
        }
        state.events.open();
        self.invalid.clear();
        self.contest.clear();
        self.contest.plans.dropped.clear();
        self.worker.clear();
        // A sensor's panic may have cut the last tick short.
        end_tick(state);

        state.targets.discard_goals_set_aside();
        interrupt(state, &mut self.met, &mut self.sitting_out);
        let reads_claimants =
            |(_, table): (usize, &Table)| table.binding.brain.programs().reads_claimants;
        if state.agents.occupied_tables().any(reads_claimants) {
            state.targets.freeze_claimants();
        }
        let mut due = std::mem::take(&mut self.due);
        due.resize_with(state.agents.tables.len(), Vec::new);
        for (place, table) in state.agents.occupied_tables() {
            table.turns.due(table.len(), before, dt, &mut due[place]);
        }
        for address in self.sitting_out.drain(..) {
            let (table, row) = state.agents.at_mut(address);
            due[address.table()][row / BLOCK] &= !(1 << (row % BLOCK));
            table.turns.postpone(row, state.schedule.ticks);
        }
        let Schedule { queue, ticks, .. } = &mut state.schedule;
        queue.apply_budget(&mut state.agents, &mut due, options.budget, *ticks);

        for_each_table(state, |state, table| {
            self.look(state, table, &due[table], options);
            self.end_what_is_done(state, table, &due[table], options)
        });
        state.targets.release();
        due
    }

    pub fn tick(&mut self, state: &mut State, dt: Nanos, mut options: TickOptions) -> TickReport {
        let due = self.begin_tick(state, dt, &mut options);
        self.contest.open(state);
        for_each_table(state, |state, table| {
            self.choose(state, table, &due[table], &mut options)
        });
        let mut chooser = Chooses {
            worker: &mut self.worker,
            simd: self.simd,
            sensor: options.sensor.as_deref_mut(),
        };
        self.contest.settle(state, &mut chooser);
        end_tick(state);

        let mut turns = 0;
        for &table in &state.agents.occupied {
            for (block, &lanes) in due[table]
                .iter()
                .enumerate()
                .filter(|(_, lanes)| **lanes != 0)
            {
                state.agents.tables[table].turns.served(block, lanes);
                turns += lanes.count_ones() as usize;
            }
        }
        self.due = due;
        for address in self.contest.plans.dropped.drain(..) {
            state.agents.wake(address);
        }
        // A search meets targets in an order that differs after a load.
        self.invalid
            .listed
            .sort_unstable_by_key(|invalid| invalid.fault.order());
        state.agents.purge_bars(state.schedule.now);
        TickReport {
            turns,
            sensed: self.worker.fetched.len(),
            invalid: self.invalid.count,
            recording_failed: false,
        }
    }

    fn look(&mut self, state: &mut State, table: usize, due: &[Bits], options: &mut TickOptions) {
        if state.agents.tables[table].listeners.is_some() {
            let asking = Asking {
                sensor: options.sensor.as_deref_mut(),
                fetched: &mut self.worker.fetched,
            };
            let eyes = self.eyes.get_or_insert_default();
            eyes.look(state, table, due, self.simd, asking);
        }
    }

    fn end_what_is_done(
        &mut self,
        state: &mut State,
        table: usize,
        due: &[Bits],
        options: &mut TickOptions,
    ) {
        if state.agents.tables[table]
            .binding
            .brain
            .programs()
            .untils
            .is_empty()
        {
            return;
        }
        AgentBlock::for_each(table, 0, due, |agents| {
            let sensor = options.sensor.as_deref_mut();
            let finished = self
                .worker
                .with_chooser(state, agents, self.simd, sensor, |chooser| {
                    chooser.finished()
                });
            each(finished)
                .for_each(|lane| state.stop(Address::new(table, agents.row(lane)), Reason::Done));
        });
        self.worker.take_faults(state, table, &mut self.invalid);
    }

    fn choose(&mut self, state: &mut State, table: usize, due: &[Bits], options: &mut TickOptions) {
        #[cfg(feature = "threads")]
        if let Some(threads) = options.threads.filter(|threads| {
            threads.are_worth_using(&state.agents.tables[table], due, options.sensor.is_some())
        }) {
            for worker in threads.choose(state, table, due, self.simd, &mut self.thread_workers) {
                worker.take_faults(state, table, &mut self.invalid);
                worker.place_points(state, table);
                self.contest.carry_out(state, table, worker.take_deferred());
            }
            return;
        }

        let Self {
            worker, contest, ..
        } = self;
        AgentBlock::for_each(table, 0, due, |agents| {
            worker.with_chooser(
                state,
                agents,
                self.simd,
                options.sensor.as_deref_mut(),
                |chooser| chooser.choose(),
            );
            worker.place_points(state, table);
            // A few decisions are left to wait, which gives their records time to reach the cache.
            let few = worker.scratch.changes() < BLOCK / 4;
            if few {
                worker.defer(state, agents);
            }
            if !few || worker.deferred() >= BLOCK / 2 {
                contest.carry_out(state, table, worker.take_deferred());
            }
            if !few {
                contest.carry_out(state, table, worker.decisions(agents));
            }
        });
        worker.take_faults(state, table, &mut self.invalid);
        contest.carry_out(state, table, worker.take_deferred());
    }
}

/// Lets go of what lasts only for a tick.
fn end_tick(state: &mut State) {
    state.targets.release_lingering();
    state.targets.thaw_claimants();
    state.targets.close_unused_points();
    state.jobs.engaged.clear();
}

/// Visits the tables that have agents, with leave to change all but who is in them.
fn for_each_table(state: &mut State, mut visit: impl FnMut(&mut State, usize)) {
    for rank in 0..state.agents.occupied.len() {
        visit(state, state.agents.occupied[rank]);
    }
}
