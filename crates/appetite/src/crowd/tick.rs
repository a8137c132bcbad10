//! One tick: interruptions, turns, choices, and the contest for places.

use super::agents::Seat;
use super::lineup::{Lineup, Workbench};
use super::report::{Invalid, TickOptions, TickReport};
use super::state::State;
use crate::choose::{Choice, Chooser, Decision};
use crate::error::Error;
use crate::event::Reason;
use crate::ids::{AgentId, Kind};
use crate::lanes::{BLOCK, Bits, Simd, each, prefetch};
use crate::time::{self, Nanos};
use std::time::Duration;

/// What a crowd keeps from tick to tick that is no part of its state.
#[derive(Default)]
pub(super) struct Ticker {
    pub simd: Simd,
    /// Those that the last tick met.
    pub invalid: Vec<Invalid>,
    workbench: Workbench,
    /// For each table, the agents that take a turn: a word for each block.
    pub due: Vec<Vec<Bits>>,
    decisions: Vec<(u32, Decision)>,
    claimants: Vec<Claimant>,
}

/// An agent whose choice waits for a place on its target.
#[derive(Clone, Copy)]
struct Claimant {
    precedence: u64,
    agent: u64,
    seat: Seat,
    lapsed: bool,
    choice: Choice,
}

/// The length of a tick that the crowd can take.
pub(super) fn check_length(state: &State, dt: Duration) -> Result<Nanos, Error> {
    if dt.as_nanos() > time::from_seconds(time::MOST_SECONDS) as u128 {
        return Err(Error::TickTooLong);
    }
    let dt = dt.as_nanos() as Nanos;
    if state.schedule.now + dt > time::END_OF_TIME {
        Err(Error::EndOfTime)
    } else {
        Ok(dt)
    }
}

/// Replaces `agents` with those that a tick of this length would find due, by id.
pub(super) fn foresee(state: &State, dt: Nanos, agents: &mut Vec<AgentId>) {
    let (now, mut due) = (state.schedule.now, Vec::new());
    agents.clear();
    let mut add_if_interrupted = |seat| {
        let (table, row) = state.agents.at(seat);
        if !table.turns.paused.get(row) && state.interruption(seat, now + dt).is_some() {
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
    for (place, table) in state.agents.tables.iter().enumerate() {
        let marked = (0..table.blocks()).map(|block| table.recheck.block(block));
        rows(marked).for_each(|row| add_if_interrupted(Seat::new(place, row)));
    }
    for table in &state.agents.tables {
        table.turns.due(table.len(), now, dt, &mut due);
        agents.extend(rows(due.iter().copied()).map(|row| AgentId(table.records[row].id)));
    }
    agents.sort_unstable();
    agents.dedup();
}

pub(super) fn rows(blocks: impl Iterator<Item = Bits>) -> impl Iterator<Item = usize> {
    blocks
        .enumerate()
        .flat_map(|(block, bits)| each(bits).map(move |lane| block * BLOCK + lane))
}

impl Ticker {
    pub fn tick(&mut self, state: &mut State, dt: Nanos, mut options: TickOptions) -> TickReport {
        let before = state.schedule.now;
        state.schedule.now += dt;
        state.schedule.ticks += 1;
        state.events.open();
        self.invalid.clear();
        self.claimants.clear();
        self.workbench.fetched.clear();

        interrupt(state);
        let mut due = std::mem::take(&mut self.due);
        due.resize_with(state.agents.tables.len(), Vec::new);
        for (table, due) in state.agents.tables.iter().zip(&mut due) {
            table.turns.due(table.len(), before, dt, due);
        }
        state
            .schedule
            .ration(&mut state.agents, &mut due, options.budget);

        for (table, due) in due.iter().enumerate() {
            self.end_what_is_done(state, table, due, &mut options);
        }
        state.targets.release();
        for (table, due) in due.iter().enumerate() {
            self.choose(state, table, due, &mut options);
        }
        self.contest(state, &mut options);
        state.targets.release();

        let mut turns = 0;
        for (table, due) in state.agents.tables.iter_mut().zip(&due) {
            for (block, &lanes) in due.iter().enumerate().filter(|(_, lanes)| **lanes != 0) {
                table.turns.served(block, lanes);
                turns += lanes.count_ones() as usize;
            }
        }
        self.due = due;
        state.agents.purge_bars(state.schedule.now);
        TickReport {
            turns,
            sensed: self.workbench.fetched.len(),
            invalid: self.invalid.len(),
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
        Lineup::for_each(table, 0, due, |lineup| {
            let sensor = options.sensor.as_deref_mut();
            let finished =
                self.workbench
                    .with_chooser(state, lineup, self.simd, sensor, |chooser| {
                        chooser.finished()
                    });
            each(finished).for_each(|lane| state.runner(table).end(lineup.row(lane), Reason::Done));
        });
    }

    /// What needs no place on a target is carried out at once, while its rows are in the cache.
    /// No other agent's choice can tell.
    fn choose(&mut self, state: &mut State, table: usize, due: &[Bits], options: &mut TickOptions) {
        Lineup::for_each(table, 0, due, |lineup| {
            self.decide(state, lineup, options);
            self.keep_faults(state, table);
            // A few are left to wait, which gives their records time to reach the cache.
            if self.decisions.len() >= BLOCK / 2 {
                self.carry_out(state, table);
            }
        });
        self.carry_out(state, table);
    }

    fn decide(&mut self, state: &State, lineup: &Lineup, options: &mut TickOptions) {
        let choose = |chooser: &mut Chooser| {
            let records = &state.agents.tables[lineup.table].records;
            chooser.choose(
                #[inline(always)]
                |lane, decision| {
                    prefetch(&records[lineup.row(lane)]);
                    self.decisions.push((lineup.row(lane) as u32, decision));
                },
            );
        };
        self.workbench.with_chooser(
            state,
            lineup,
            self.simd,
            options.sensor.as_deref_mut(),
            choose,
        );
    }

    fn keep_faults(&mut self, state: &State, table: usize) {
        let binding = &state.agents.tables[table].binding;
        self.invalid.extend(
            self.workbench
                .scratch
                .faults
                .drain(..)
                .map(|fault| Invalid {
                    brain: binding.brain.clone(),
                    action: binding.actions[fault.action].label.action,
                    fault,
                }),
        );
    }

    fn carry_out(&mut self, state: &mut State, table: usize) {
        state
            .runner(table)
            .carry_out_all(&self.decisions, |agents, row, lapsed, choice| {
                let (agent, seat) = (agents.records[row].id, Seat::new(table, row));
                self.claimants.push(Claimant {
                    precedence: precedence(&choice),
                    agent,
                    seat,
                    lapsed,
                    choice,
                });
            });
        self.decisions.clear();
    }

    /// Serves the claimants, best first. One who finds no room chooses once more.
    fn contest(&mut self, state: &mut State, options: &mut TickOptions) {
        const LOOK_AHEAD: usize = 4;
        self.claimants.sort_unstable_by_key(|claimant| {
            u128::from(claimant.precedence) << 64 | u128::from(claimant.agent)
        });
        for place in 0..self.claimants.len() {
            if let Some(later) = self.claimants.get(place + LOOK_AHEAD) {
                state.prefetch_run(later.seat);
                state.targets[later.kind(state)].prefetch(later.choice.slot);
            }
            let claimant @ Claimant {
                seat,
                lapsed,
                choice,
                ..
            } = self.claimants[place];
            if state
                .sight(seat, claimant.kind(state))
                .has_room(choice.slot)
            {
                state.runner(seat.table()).carry_out(
                    seat.row(),
                    Decision::Switch {
                        lapsed,
                        choice: Some(choice),
                    },
                );
                continue;
            }
            self.decide(state, &Lineup::of(seat), options);
            // Its first choice has reported them.
            self.workbench.scratch.faults.clear();
            if let Some((_, decision)) = self.decisions.pop() {
                state.runner(seat.table()).carry_out(seat.row(), decision);
            }
        }
    }
}

impl Claimant {
    #[inline]
    fn kind(&self, state: &State) -> Kind {
        let action = &state.agents.tables[self.seat.table()].binding.actions
            [usize::from(self.choice.action)];
        action
            .label
            .kind
            .expect("only an action with a target claims")
    }
}

/// A number that is lower for a higher priority, and then for a higher score.
fn precedence(choice: &Choice) -> u64 {
    let falling = |number: f32| {
        // Adding 0 makes -0 sort as 0.
        let bits = (number + 0.0).to_bits();
        u64::from(if number < 0.0 {
            bits
        } else {
            bits ^ i32::MAX as u32
        })
    };
    falling(choice.priority) << 32 | falling(choice.score)
}

/// Ends the options whose target is lost, whose switch is off or whose time is up.
fn interrupt(state: &mut State) {
    state.schedule.expire(&mut state.agents);
    for place in 0..state.agents.tables.len() {
        let table = &state.agents.tables[place];
        for block in 0..if table.recheck.is_unused() {
            0
        } else {
            table.blocks()
        } {
            let table = &mut state.agents.tables[place];
            let (marked, paused) = (table.recheck.block(block), table.turns.paused.block(block));
            table.recheck.set_block(block, marked & paused);
            for row in each(marked & !paused).map(|lane| block * BLOCK + lane) {
                if let Some(reason) = state.interruption(Seat::new(place, row), state.schedule.now)
                {
                    state.runner(place).end(row, reason);
                }
            }
        }
    }
}
