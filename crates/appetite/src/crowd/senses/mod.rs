//! What an agent makes of its surroundings: sight, memory, hearing and measures.

mod counting;
mod explain;
mod hearing;
mod look;
mod lookers;
mod measure;
mod recall;
mod sight;
mod tally;

pub(crate) use hearing::{Earshot, Sound};
pub(crate) use look::Eyes;
pub(crate) use measure::Measures;
pub(crate) use sight::Asking;

use crate::choose::TargetRef;
use crate::crowd::agents::{Address, Table};
use crate::crowd::state::State;
use crate::crowd::targets::{Batch, Flag, KnownTargets, distance};
use crate::expr::{Percept, Term};
use crate::lanes::{Lanes, Row, Simd, spans};
use crate::score::Routine;
use crate::time;

/// One agent, and one kind of its brain.
pub(crate) struct Observer<'a> {
    state: &'a State,
    table: &'a Table,
    row: usize,
    /// A place in the brain.
    kind: usize,
    known: KnownTargets<'a>,
    simd: Simd,
}

impl<'a> Observer<'a> {
    #[inline]
    pub fn new(state: &'a State, address: Address, kind: usize, simd: Simd) -> Self {
        let (table, row) = state.agents.at(address);
        let known = state.known(address, table.binding.kinds[kind].handle);
        Self {
            state,
            table,
            row,
            kind,
            known,
            simd,
        }
    }

    /// NaN for a target that is gone.
    #[inline]
    pub fn percept(&self, target: TargetRef, percept: Percept) -> f32 {
        let value = match percept {
            Percept::Ahead => self.ahead_of(self.known.position_of(target.id, target.slot)),
            _ => self.remembered(target.goal, percept),
        };
        value.unless_nan(target.distance)
    }

    fn ahead_of(&self, position: Option<[f32; 3]>) -> f32 {
        let from = self.known.position();
        let to = position.unwrap_or(from);
        let way = [0, 1, 2].map(|axis| to[axis] - from[axis]);
        ahead(self.table.facings.get(self.row), way, distance(from, to))
    }

    /// One of a memory's values, given its place.
    #[inline]
    fn remembered(&self, goal: u32, percept: Percept) -> f32 {
        if goal == TargetRef::ABSENT {
            return percept.default();
        }
        let memory = &self.state.targets[self.table.binding.kinds[self.kind].handle].goals[goal];
        match percept {
            Percept::Age => {
                time::reading(memory.age(self.table.clock(self.row, self.state.schedule.now)))
            }
            Percept::Seen => memory.has(Flag::Seen).into(),
            _ => memory.awareness,
        }
    }

    /// An input, a field or a memory's value, as it was last set.
    #[inline]
    fn read(&self, term: Term, slot: u32, goal: u32) -> f32 {
        match term {
            Term::Input(input) => self.state.read_input(self.table, self.row, input),
            Term::Field(field) => {
                let (store, column, declared) = self.state.field(self.table, self.kind, field);
                store.read_field(slot, goal, column, declared)
            }
            Term::Percept(percept) => self.remembered(goal, percept),
            _ => f32::NAN,
        }
    }

    /// Runs a routine with a surveyed target in each lane. With `hides_lazy`, lazy values are NaN.
    #[inline(always)]
    fn run<L: Lanes>(
        &self,
        lanes: L,
        routine: &Routine,
        (batch, count): (&Batch, usize),
        distances: &Row,
        hides_lazy: bool,
        rows: &mut [Row],
    ) {
        let brain = self.table.brain();
        for &(term, register) in &routine.loads {
            let row = &mut rows[register];
            let mut fill =
                |value| spans::<L>(count).for_each(|at| lanes.splat(value).store(row, at));
            match term {
                _ if hides_lazy
                    && brain
                        .variable(Some(self.kind), term)
                        .is_some_and(|it| it.lazy) =>
                {
                    fill(f32::NAN)
                }
                Term::Input(_) => fill(self.read(term, 0, 0)),
                Term::Distance => {
                    spans::<L>(count).for_each(|at| lanes.load(distances, at).store(row, at))
                }
                Term::Percept(Percept::Ahead) => {
                    for at in spans::<L>(count) {
                        let (way, distance) = batch.ways(lanes, at, self.known.position());
                        ahead(self.table.facings.get(self.row), way, distance).store(row, at);
                    }
                }
                _ => self.read_each(term, batch, &mut row.0[..count]),
            }
        }
        let kernels = &self.table.binding.brain.programs().kernels;
        routine.run(lanes, count, kernels, &[], rows);
    }

    #[inline(never)]
    fn read_each(&self, term: Term, batch: &Batch, values: &mut [f32]) {
        let targets = batch.slots.iter().zip(&batch.goals);
        let Term::Field(field) = term else {
            return values
                .iter_mut()
                .zip(targets)
                .for_each(|(value, (&slot, &goal))| *value = self.read(term, slot, goal));
        };
        let (store, column, declared) = self.state.field(self.table, self.kind, field);
        for (value, (&slot, &goal)) in values.iter_mut().zip(targets) {
            *value = store.read_field(slot, goal, column, declared);
        }
    }
}

/// The cosine of the angle between a facing and a way of this length. 1 if either has no direction.
#[inline(always)]
fn ahead<L: Lanes>(facing: [f32; 3], way: [L; 3], distance: L) -> L {
    let one = distance.splat(1.0);
    if facing == [0.0; 3] {
        return one;
    }
    let cosine = cosine(facing, way, distance)
        .raised_to(one.splat(-1.0))
        .lowered_to(one);
    L::select(distance.equals(one.splat(0.0)), one, cosine)
}

/// As [`ahead`] where both have a direction, but it may round to just past 1 or -1. No cone tells the two apart.
#[inline(always)]
fn cosine<L: Lanes>(facing: [f32; 3], [x, y, z]: [L; 3], distance: L) -> L {
    (x * x.splat(facing[0]) + y * y.splat(facing[1]) + z * z.splat(facing[2])) / distance
}

/// Rows to run a table's routines in.
fn rows_for<'a>(table: &Table, rows: &'a mut Vec<Row>) -> &'a mut [Row] {
    let registers = table.binding.brain.programs().registers;
    if rows.len() < registers {
        rows.resize(registers, Row::ZERO);
    }
    rows
}

/// A length that rounding cannot have made too short.
fn with_slack(length: f32) -> f32 {
    1.001 * length + 1e-15
}
