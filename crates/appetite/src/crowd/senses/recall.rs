//! Measures an input over the memories of a block of agents.
//!
//! One agent has too few memories to pay for setting a measure up, so everybody's are laid end to end.

use super::Observer;
use super::measure::Measuring;
use super::tally::{ExactSum, Sizes};
use crate::choose::TargetRef;
use crate::crowd::targets::{SPARE, padded};
use crate::definition::Aggregate;
use crate::expr::{Percept, Term};
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, each, spans};
use std::ops::Range;

/// How many agents ahead their memories are fetched into the cache.
const AHEAD: usize = 6;

/// Once there are this many memories they are tallied, before they leave the fastest cache.
const ENOUGH: usize = 24 * BLOCK;

/// In place of a squared distance, for a memory that its agent does not know. Its root is within no reach.
const UNKNOWN: f32 = -1.0;

/// The memories of some agents. Every list has a value for each memory, and room to spare.
#[derive(Default)]
pub(super) struct Recall {
    /// Each agent's lane, and where its memories are in the lists.
    agents: Vec<(usize, Range<usize>)>,
    len: usize,
    /// The squared distances at first, NaN for a memory with no position. Then the terms, 0 where none counts.
    values: Vec<f32>,
    /// One for each of the routine's loads.
    loads: Vec<(Source, Vec<f32>)>,
    /// For each block of memories, those that count.
    counted: Vec<Bits>,
}

#[derive(Default)]
struct Agent {
    lane: usize,
    row: usize,
    places: Range<u32>,
}

#[derive(Clone, Copy, Default)]
enum Source {
    #[default]
    Distance,
    /// A field that is a plain number: its column, and its default.
    Column(usize, f32),
    Other(Term),
}

impl Recall {
    /// `measuring` is that of any agent of the table.
    pub fn measure(
        &mut self,
        measuring: &Measuring,
        lanes: Bits,
        row_of: impl Fn(usize) -> usize,
        rows: &mut [Row],
        results: &mut Row,
    ) {
        let mut agents: [Agent; BLOCK] = std::array::from_fn(|_| Agent::default());
        let agents = &mut agents[..lanes.count_ones() as usize];
        let Observer {
            state, table, kind, ..
        } = measuring.observer;
        let (store, guesses) = (measuring.observer.known.of.store, &table.guesses[kind]);
        // Each stage is done for all, so that its cache misses overlap.
        for (agent, lane) in agents.iter_mut().zip(each(lanes)) {
            (agent.lane, agent.row) = (lane, row_of(lane));
            store.goals.prefetch_span(guesses.get(agent.row).span);
        }
        for agent in agents.iter_mut() {
            let (id, guesses) = (table.records[agent.row].id, guesses.get(agent.row));
            agent.places = store.goals.places(guesses.whose(id));
        }
        for agent in agents.iter() {
            store.goals.prefetch_pages::<false>(agent.places.start);
        }

        let terms = &measuring.routine.loads;
        if self.loads.len() < terms.len() {
            self.loads.resize_with(terms.len(), Default::default);
        }
        self.make_room(ENOUGH);
        for ((source, _), &(term, _)) in self.loads.iter_mut().zip(terms) {
            *source = match term {
                Term::Distance => Source::Distance,
                Term::Field(field) => match state.field(table, kind, field) {
                    (_, column, it) if it.values.is_empty() => {
                        Source::Column(column.number, it.default)
                    }
                    _ => Source::Other(term),
                },
                _ => Source::Other(term),
            };
        }
        let work = Measure {
            recall: self,
            measuring,
            agents,
            rows,
            results,
        };
        measuring.observer.simd.run(BLOCK, work);
    }

    #[inline(never)]
    fn make_room(&mut self, memories: usize) {
        let room = self.values.len().max(memories + BLOCK);
        self.values.resize(room, 0.0);
        self.loads
            .iter_mut()
            .for_each(|(_, it)| it.resize(room, 0.0));
    }

    #[inline(always)]
    fn add(&mut self, measuring: &Measuring, agent: &Agent) {
        let Observer { state, table, .. } = measuring.observer;
        let store = measuring.observer.known.of.store;
        let goals = &store.goals;
        let (first, count) = (agent.places.start, agent.places.len());
        let (start, padded) = (self.len, padded(agent.places.clone()).len());
        self.len += count;
        self.agents.push((agent.lane, start..self.len));
        if count == 0 {
            return;
        }
        if self.values.len() < self.len + BLOCK {
            self.make_room(self.len);
        }
        // The compiler's vector loop leaves at least one to a plain loop, so it is given one more.
        let squares = &mut self.values[start..][..padded + 1];
        let memories = goals.locations(first..first + padded as u32 + 1);
        let from = table.positions.get(agent.row);
        for (square, memory) in squares.iter_mut().zip(memories) {
            *square = memory.squared_distance(from);
        }
        if store.of_agents && store.may_have_own_goals || state.targets.may_have_goals_set_aside() {
            mark_unknown(&measuring.observer, agent, squares);
        }
        for (source, values) in &mut self.loads[..measuring.routine.loads.len()] {
            let values = &mut values[start..][..padded];
            match *source {
                Source::Distance => {}
                Source::Column(column, default) => {
                    let values = values.as_chunks_mut::<SPARE>().0;
                    goals.fields.read_rows(first, column, default, values);
                }
                Source::Other(term) => read_each(&measuring.observer, agent, term, values),
            }
        }
    }

    /// Goes on to the last block that is full, or with `is_last` to the end.
    #[inline(always)]
    fn work_out_terms<L: Lanes>(
        &mut self,
        lanes: L,
        measuring: &Measuring,
        rows: &mut [Row],
        is_last: bool,
    ) {
        let routine = measuring.routine;
        let kernels = &measuring.observer.table.binding.brain.programs().kernels;
        let mut blocks = self.len / BLOCK;
        if is_last {
            self.values[self.len..][..BLOCK].fill(UNKNOWN);
            blocks = self.len.div_ceil(BLOCK);
        }
        for number in self.counted.len()..blocks {
            let values = &mut self.values.as_chunks_mut().0[number];
            let mut row = Row(*values);
            for at in spans::<L>(BLOCK) {
                let square = lanes.load(&row, at);
                L::select(square.is_nan(), lanes.splat(0.0), square.sqrt()).store(&mut row, at);
            }
            for (&(_, register), (source, loaded)) in routine.loads.iter().zip(&self.loads) {
                rows[register].0 = *match source {
                    Source::Distance => &row.0,
                    _ => &loaded.as_chunks().0[number],
                };
            }
            routine.run(lanes, BLOCK, kernels, &[], rows);
            let mut counted = 0;
            for at in spans::<L>(BLOCK) {
                let counts = measuring.counts(lanes.load(&row, at), rows, at);
                let term = routine.value(lanes, rows, at);
                L::select(counts, term, lanes.splat(0.0)).store(&mut row, at);
                counted |= L::bits(counts) << at;
            }
            *values = row.0;
            self.counted.push(counted);
        }
    }

    /// Puts each agent's terms together, and empties the lists.
    #[inline(always)]
    fn tally(&mut self, measuring: &Measuring, results: &mut Row) {
        let is_sum = measuring.measure.aggregate == Aggregate::Sum;
        let sizes =
            is_sum.then(|| Sizes::NONE.with(&self.values[..self.len.next_multiple_of(BLOCK)]));
        for (lane, memories) in self.agents.drain(..) {
            let terms = &self.values[memories.start..];
            // A sum of 0 may mean that nothing counts.
            let quick = sizes
                .and_then(|it| it.sum(terms, memories.len()))
                .filter(|&sum| sum != 0.0);
            results.0[lane] = quick
                .unwrap_or_else(|| tally_each(measuring, memories, &self.values, &self.counted));
        }
        self.len = 0;
        self.counted.clear();
    }
}

#[cold]
fn mark_unknown(any: &Observer, agent: &Agent, squares: &mut [f32]) {
    let store = any.known.of.store;
    let own = store.own_slot(any.table.records[agent.row].id, TargetRef::ABSENT);
    for (square, place) in squares.iter_mut().zip(agent.places.clone()) {
        if !store.goals.is_known(place, own) {
            *square = UNKNOWN;
        }
    }
}

#[inline(never)]
fn read_each(any: &Observer, agent: &Agent, term: Term, values: &mut [f32]) {
    let (row, known) = (agent.row, any.known.of.to(agent.row));
    let observer = Observer { row, known, ..*any };
    for (value, place) in values.iter_mut().zip(agent.places.clone()) {
        let memory = known.of.store.goals.location(place);
        *value = match term {
            Term::Percept(Percept::Ahead) => observer.ahead_of(memory.position()),
            _ => observer.read(term, memory.slot, place),
        };
    }
}

#[inline(never)]
fn tally_each(
    measuring: &Measuring,
    memories: Range<usize>,
    terms: &[f32],
    counted: &[Bits],
) -> f32 {
    let aggregate = measuring.measure.aggregate;
    let (mut any_counts, mut extreme, mut sum) = (false, aggregate.start(), ExactSum::default());
    for memory in memories.filter(|it| counted[it / BLOCK] >> (it % BLOCK) & 1 != 0) {
        any_counts = true;
        aggregate.include(terms[memory], &mut extreme, &mut sum);
    }
    measuring.result(any_counts, extreme, &mut sum)
}

struct Measure<'a> {
    recall: &'a mut Recall,
    measuring: &'a Measuring<'a>,
    agents: &'a [Agent],
    rows: &'a mut [Row],
    results: &'a mut Row,
}

impl Work for Measure<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self {
            recall,
            measuring,
            agents,
            ..
        } = self;
        let goals = &measuring.observer.known.of.store.goals;
        let prefetch = |agent: &Agent| goals.prefetch(agent.places.clone());
        agents.iter().take(AHEAD).for_each(prefetch);
        for (rank, agent) in agents.iter().enumerate() {
            agents.get(rank + AHEAD).into_iter().for_each(prefetch);
            recall.add(measuring, agent);
            // Each block is worked out as it fills, which leaves the cache time to fetch.
            let is_last = recall.len >= ENOUGH || rank + 1 == agents.len();
            recall.work_out_terms(lanes, measuring, self.rows, is_last);
            if is_last {
                recall.tally(measuring, self.results);
            }
        }
    }
}
