//! The agents of one brain, a row each.

use super::job_columns::JobColumns;
use super::turns::Turns;
use crate::choose::IDLE;
use crate::crowd::brains::binding::Binding;
use crate::crowd::targets::{Guesses, Tree};
use crate::definition::{Action, Definition};
use crate::ids::Kind;
use crate::lanes::{BLOCK, Row, prefetch};
use crate::store::{Column, Flags, Rows, clone_in_place};
use crate::time::{self, Nanos};
use std::sync::Arc;

/// In a column of times, for what has not happened.
pub(crate) const NEVER: Nanos = -1;

/// `None` for [`NEVER`].
#[inline]
pub(crate) fn given(time: Nanos) -> Option<Nanos> {
    (time != NEVER).then_some(time)
}

/// Times are on the agent's own clock, so a pause leaves them all alone.
pub(crate) struct Table {
    pub binding: Arc<Binding>,
    pub records: Vec<Record>,
    /// A block of agents after another, and within each a row for every input column.
    inputs: Vec<Row>,
    pub positions: Column<[f32; 3]>,
    /// Each has a length of 1, or is all zeros for an agent that was never given one.
    pub facings: Column<[f32; 3]>,
    /// The rows by position, if the brain has memories, so that a sound finds those in earshot.
    pub listeners: Option<Box<Tree>>,
    /// A column for each kind of the brain.
    pub guesses: Vec<Column<Guesses>>,
    /// See [`AgentView::generation`](crate::AgentView::generation).
    pub generations: Column<u32>,
    pub turns: Turns,

    /// The place of the running action.
    pub actions: Vec<u16>,
    pub steps: Column<u8>,
    /// How long after the start of the run its current step began.
    pub step_offsets: Column<Nanos>,

    pub links: Column<RunTarget>,
    pub lucks: Column<f32>,
    /// The priority that the running option started with.
    pub priorities: Column<f32>,
    pub failing_since: Column<Nanos>,
    /// The agents that the game has locked.
    pub locked: Flags,
    pub ordered: Flags,
    /// Something has happened that may end the running option at the next tick.
    pub recheck: Flags,

    /// A column for each action.
    pub last_uses: Vec<Column<Nanos>>,
    /// For each action, the agents whose switches differ in effect from a new agent's.
    pub flipped: Vec<Flags>,
    /// No cooldown of the agent's lasts past this.
    pub cooling_until: Column<Nanos>,
    /// No bar of the agent's lasts past this.
    pub barred_until: Column<Nanos>,
    pub jobs: JobColumns,
}
clone_in_place!(Table {
    binding,
    records,
    inputs,
    positions,
    facings,
    listeners,
    guesses,
    generations,
    turns,
    actions,
    steps,
    step_offsets,
    links,
    lucks,
    priorities,
    failing_since,
    locked,
    ordered,
    recheck,
    last_uses,
    flipped,
    cooling_until,
    barred_until,
    jobs,
});

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub id: u64,
    pub ticket: u64,
    /// How many actions the agent has started. Its next draw depends on this.
    pub starts: u64,
    /// When the running option started.
    pub started: Nanos,
    /// The crowd's time when this clock read 0. While the agent is paused, this holds the clock's reading instead.
    origin: Nanos,
}

/// Where the running option's target, and the agent's link to it, are kept among those of its kind.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RunTarget {
    pub link: u32,
    pub slot: u32,
}

impl Record {
    /// The clock of an agent that is not paused.
    #[inline(always)]
    pub fn running_clock(&self, now: Nanos) -> Nanos {
        now - self.origin
    }
}

impl Table {
    pub fn new(binding: Arc<Binding>) -> Self {
        let actions = binding.actions.len();
        Self {
            records: Vec::new(),
            inputs: Vec::new(),
            positions: Column::new([0.0; 3]),
            facings: Column::new([0.0; 3]),
            listeners: (!binding.brain.programs().senses.remembered.is_empty()).then(Box::default),
            guesses: vec![Column::new(Guesses::NONE); binding.kinds.len()],
            generations: Column::new(0),
            turns: Turns::new(binding.brain.definition().interval),
            actions: Vec::new(),
            steps: Column::new(0),
            step_offsets: Column::new(0),
            links: Column::new(RunTarget {
                link: u32::MAX,
                slot: u32::MAX,
            }),
            lucks: Column::new(1.0),
            priorities: Column::new(0.0),
            failing_since: Column::new(NEVER),
            locked: Flags::default(),
            ordered: Flags::default(),
            recheck: Flags::default(),
            last_uses: vec![Column::new(NEVER); actions],
            flipped: vec![Flags::default(); actions],
            cooling_until: Column::new(NEVER),
            barred_until: Column::new(NEVER),
            jobs: JobColumns::new(actions, binding.brain.programs().has_jobs),
            binding,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn blocks(&self) -> usize {
        self.len().div_ceil(BLOCK)
    }

    #[inline]
    pub fn brain(&self) -> &Definition {
        self.binding.brain.definition()
    }

    /// Adds an idle agent with default inputs, whose clock reads `clock` now.
    pub fn push(&mut self, id: u64, ticket: u64, clock: Nanos, now: Nanos) -> usize {
        let row = self.len();
        if row >= self.turns.room() {
            // Doubling would waste up to half of what a large crowd takes.
            self.make_room((row + row / 8 + 1).next_multiple_of(BLOCK));
        }
        self.records.push(Record {
            id,
            ticket,
            starts: 0,
            started: 0,
            origin: now - clock,
        });
        self.actions.push(IDLE);
        for column in 0..self.binding.defaults.len() {
            *self.input_mut(row, column) = self.binding.defaults[column];
        }
        self.turns.schedule(row, id, now - clock);
        self.set_position(row, [0.0; 3]);
        row
    }

    #[inline]
    pub fn set_position(&mut self, row: usize, position: [f32; 3]) {
        self.positions.set(row, position);
        if let Some(listeners) = &mut self.listeners {
            listeners.put(row as u32, 0, position, 1);
        }
    }

    /// The last row takes the place of the removed one.
    pub fn swap_remove(&mut self, row: usize) {
        let last = self.len() - 1;
        self.records.swap_remove(row);
        self.actions.swap_remove(row);
        for column in 0..self.binding.defaults.len() {
            *self.input_mut(row, column) = self.input(last, column);
        }
        self.each_column(|column| column.move_row(last, row));
        if let Some(listeners) = &mut self.listeners {
            listeners.remove(last as u32);
            if row < last {
                self.set_position(row, self.positions.get(row));
            }
        }
    }

    #[inline]
    pub fn input(&self, row: usize, column: usize) -> f32 {
        self.input_block(row / BLOCK)[column].0[row % BLOCK]
    }

    #[inline]
    pub fn input_mut(&mut self, row: usize, column: usize) -> &mut f32 {
        &mut self.inputs[row / BLOCK * self.binding.defaults.len() + column].0[row % BLOCK]
    }

    #[inline]
    pub fn input_block(&self, block: usize) -> &[Row] {
        let columns = self.binding.defaults.len();
        &self.inputs[block * columns..][..columns]
    }

    /// Fetches what a change of option touches into the cache.
    #[inline]
    pub fn prefetch(&self, row: usize) {
        prefetch(&self.records[row]);
        prefetch(&self.records[row].origin);
        prefetch(&self.actions[row]);
        self.links.prefetch(row);
    }

    #[inline]
    pub fn prefetch_inputs(&self, row: usize) {
        self.positions.prefetch(row);
        for column in self.input_block(row / BLOCK) {
            prefetch(&column.0[row % BLOCK]);
        }
    }

    #[inline]
    pub fn set_column(&mut self, column: usize, mut value: impl FnMut(u64) -> f32) {
        let blocks = self.inputs.chunks_mut(self.binding.defaults.len());
        for (records, block) in self.records.chunks(BLOCK).zip(blocks) {
            for (record, input) in records.iter().zip(&mut block[column].0) {
                *input = value(record.id);
            }
        }
    }

    #[inline]
    pub fn clock(&self, row: usize, now: Nanos) -> Nanos {
        let record = &self.records[row];
        if self.turns.paused.get(row) {
            record.origin
        } else {
            record.running_clock(now)
        }
    }

    pub fn pause(&mut self, row: usize, paused: bool, now: Nanos) {
        if paused != self.turns.paused.get(row) {
            let record = &mut self.records[row];
            record.origin = now - record.origin;
            self.turns.paused.set(row, paused);
            if paused {
                // `urgent` and `found` stay, so the agent gets its place in the queue back when it is unpaused.
                self.turns.queued.set(row, false);
                self.turns.unschedule(row);
            } else {
                self.turns.schedule(row, record.id, record.origin);
            }
        }
    }

    /// The place of the running action, and the action.
    #[inline]
    pub fn running(&self, row: usize) -> Option<(usize, &Action)> {
        let place = usize::from(self.actions[row]);
        Some((place, self.brain().actions.get(place)?))
    }

    /// The length of the cooldown that follows an action's last use.
    #[inline]
    pub fn cooldown(&self, row: usize, action: usize) -> Nanos {
        let worked_out = || given(self.jobs.cooldowns[action].get(row));
        self.brain().actions[action]
            .cooldown
            .length(worked_out)
            .unwrap_or(0)
    }

    pub fn note_use(&mut self, row: usize, action: usize, time: Nanos) {
        self.last_uses[action].set(row, time);
        let until = time + self.cooldown(row, action);
        self.cooling_until
            .set(row, self.cooling_until.get(row).max(until));
    }

    pub fn note_bar(&mut self, row: usize, until: Nanos) {
        self.barred_until
            .set(row, self.barred_until.get(row).max(until));
    }

    /// The crowd's time from which an action's cooldown is over, unless the agent's clock is stopped.
    #[inline]
    pub fn cooldown_end(&self, row: usize, action: usize) -> Option<Nanos> {
        let last_use = self.last_uses.get(action)?.get(row);
        let cooldown = self.cooldown(row, action);
        let is_timed = last_use != NEVER && cooldown > 0 && !self.turns.paused.get(row);
        is_timed.then(|| self.records[row].origin + last_use + cooldown - time::ALLOWANCE)
    }

    pub fn is_locked(&self, row: usize) -> bool {
        let step = self.steps.get(row).into();
        self.locked.get(row)
            || self.is_exiting(row)
            || self
                .running(row)
                .is_some_and(|(_, action)| action.is_locked(step))
    }

    #[inline]
    pub fn is_exiting(&self, row: usize) -> bool {
        self.jobs.exits.get(row).is_some()
    }

    /// The kind and slot of the running option's target, unless the step is detached.
    pub fn target_to_keep(&self, row: usize) -> Option<(Kind, u32)> {
        let (place, action) = self.running(row)?;
        let kind = self.binding.actions[place].label.kind?;
        (!action.is_detached(self.steps.get(row).into())).then(|| (kind, self.links.get(row).slot))
    }

    /// Whether the current step has an exit.
    pub fn has_exit(&self, row: usize) -> bool {
        let step = self.steps.get(row).into();
        self.running(row)
            .is_some_and(|(_, action)| action.exit_at(step).is_some())
    }

    pub fn is_at_last_step(&self, row: usize) -> bool {
        let step = usize::from(self.steps.get(row));
        self.running(row)
            .is_none_or(|(_, action)| step + 1 >= action.steps.len())
    }

    pub fn is_enabled(&self, row: usize, action: usize) -> bool {
        self.binding.actions[action].enabled_at_first != self.flipped[action].get(row)
    }

    /// When the running action's own timeout comes, on the agent's clock.
    #[inline]
    pub fn run_deadline(&self, row: usize) -> Nanos {
        let timeout = self
            .running(row)
            .and_then(|(_, action)| action.timeout.as_ref());
        let length = timeout.and_then(|time| time.length(|| given(self.jobs.timeouts.get(row))));
        length.map_or(NEVER, |length| self.records[row].started + length)
    }

    /// The crowd's time from which the first of the run's times is up, unless its clock is stopped.
    #[inline]
    pub fn deadline(&self, row: usize) -> Option<Nanos> {
        let mut first = given(self.run_deadline(row));
        if self.jobs.are_in_use {
            let of_step = [
                self.jobs.step_ends.get(row),
                self.jobs.step_deadlines.get(row),
            ];
            let of_run = first.filter(|_| !self.is_exiting(row));
            first = of_step.into_iter().filter_map(given).chain(of_run).min();
        }
        let first = first.filter(|_| !self.turns.paused.get(row))?;
        Some(self.records[row].origin + first - time::ALLOWANCE)
    }

    fn make_room(&mut self, rows: usize) {
        let input_rows = rows / BLOCK * self.binding.defaults.len();
        self.inputs.reserve_exact(input_rows - self.inputs.len());
        self.inputs.resize(input_rows, Row::ZERO);
        self.records.reserve_exact(rows - self.len());
        self.actions.reserve_exact(rows - self.len());
        self.each_column(|column| column.make_room(rows));
    }

    fn each_column(&mut self, mut visit: impl FnMut(&mut dyn Rows)) {
        let Self {
            binding: _,
            records: _,
            inputs: _,
            actions: _,
            listeners: _,
            guesses,
            positions,
            facings,
            generations,
            turns,
            steps,
            step_offsets,
            links,
            lucks,
            priorities,
            failing_since,
            locked,
            ordered,
            recheck,
            last_uses,
            flipped,
            cooling_until,
            barred_until,
            jobs,
        } = self;
        let columns: [&mut dyn Rows; 16] = [
            positions,
            facings,
            generations,
            turns,
            steps,
            step_offsets,
            links,
            lucks,
            priorities,
            failing_since,
            locked,
            ordered,
            recheck,
            cooling_until,
            barred_until,
            jobs,
        ];
        columns.into_iter().for_each(&mut visit);
        guesses.iter_mut().for_each(|column| visit(column));
        last_uses.iter_mut().for_each(|column| visit(column));
        flipped.iter_mut().for_each(|column| visit(column));
    }
}
