//! One tick: interruptions, turns, choices, and the contest for places.

pub mod block;
mod contest;
pub mod queue;
pub mod report;
pub mod sensor;
#[cfg(feature = "threads")]
pub mod threads;
mod view;
pub mod worker;

use crate::crowd::agents::Address;
use crate::crowd::runs::schedule::Schedule;
use crate::crowd::state::State;
use block::AgentBlock;
use contest::Contest;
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
    /// For each table, the agents that take a turn: a word for each block.
    pub due: Vec<Vec<Bits>>,
    contest: Contest,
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
        if !table.turns.paused.get(row) && state.interruption(address, now + dt).is_some() {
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
    for (place, table) in state.agents.occupied_tables() {
        let marked = (0..table.blocks()).map(|block| table.recheck.block(block));
        rows(marked).for_each(|row| add_if_interrupted(Address::new(place, row)));
    }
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
        self.worker.finder.unbarred.clear();
        #[cfg(feature = "threads")]
        for worker in &mut self.thread_workers {
            worker.finder.unbarred.clear();
        }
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
        state.events.open();
        self.invalid.clear();
        self.contest.clear();
        self.worker.clear();

        state.targets.discard_goals_set_aside();
        interrupt(state);
        let mut due = std::mem::take(&mut self.due);
        due.resize_with(state.agents.tables.len(), Vec::new);
        for (place, table) in state.agents.occupied_tables() {
            table.turns.due(table.len(), before, dt, &mut due[place]);
        }
        let Schedule { queue, ticks, .. } = &mut state.schedule;
        queue.apply_budget(&mut state.agents, &mut due, options.budget, *ticks);

        for_each_table(state, |state, table| {
            self.end_what_is_done(state, table, &due[table], options)
        });
        state.targets.release();
        due
    }

    pub fn tick(&mut self, state: &mut State, dt: Nanos, mut options: TickOptions) -> TickReport {
        let due = self.begin_tick(state, dt, &mut options);
        for_each_table(state, |state, table| {
            self.choose(state, table, &due[table], &mut options)
        });
        let mut chooser = Chooses {
            worker: &mut self.worker,
            simd: self.simd,
            sensor: options.sensor.as_deref_mut(),
        };
        self.contest.settle(state, &mut chooser);
        state.targets.release();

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
            each(finished).for_each(|lane| state.runner(table).end(agents.row(lane), Reason::Done));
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

/// Ends the options whose target is lost, whose switch is off or whose time is up.
fn interrupt(state: &mut State) {
    state.schedule.expire(&mut state.agents);
    for_each_table(state, |state, place| {
        let table = &state.agents.tables[place];
        for block in 0..if table.recheck.is_unused() {
            0
        } else {
            table.blocks()
        } {
            let table = &mut state.agents.tables[place];
            let marked = table.recheck.block(block);
            let paused = table.turns.paused.block(block);
            table.recheck.set_block(block, marked & paused);
            for row in each(marked & !paused).map(|lane| block * BLOCK + lane) {
                if let Some(reason) =
                    state.interruption(Address::new(place, row), state.schedule.now)
                {
                    state.runner(place).end(row, reason);
                }
            }
        }
    });
}

/// Visits the tables that have agents, with leave to change all but who is in them.
fn for_each_table(state: &mut State, mut visit: impl FnMut(&mut State, usize)) {
    for rank in 0..state.agents.occupied.len() {
        visit(state, state.agents.occupied[rank]);
    }
}
