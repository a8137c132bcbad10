//! What one thread needs in order to choose, and what it has decided.

use super::block::Lineup;
use super::report::Invalid;
use super::sensor::{Sense, Sensor};
use super::view::View;
use crate::choose::{Chooser, Decision, Faults, Lazy, Scratch, Senses};
use crate::crowd::state::State;
use crate::hash::Map;
use crate::lanes::{Simd, prefetch};

#[derive(Default)]
pub(crate) struct Workbench {
    pub scratch: Scratch,
    /// The lazy values that this tick has fetched.
    pub fetched: Map<Lazy, f32>,
    /// Decisions that are yet to be carried out, with their rows.
    waiting: Vec<(u32, Decision)>,
}

impl Workbench {
    #[inline]
    pub fn with_chooser<T>(
        &mut self,
        state: &State,
        lineup: &Lineup,
        simd: Simd,
        sensor: Option<&mut Sensor>,
        work: impl FnOnce(&mut Chooser) -> T,
    ) -> T {
        let table = &state.agents.tables[lineup.table];
        let binding = &*table.binding;
        let mut ask =
            sensor.map(|sensor| move |lazy, last_set| sensor(Sense::new(binding, lazy, last_set)));
        let mut senses = ask.as_mut().map(|ask| Senses {
            ask,
            fetched: &mut self.fetched,
        });
        work(&mut Chooser {
            brain: binding.brain.definition(),
            programs: binding.brain.programs(),
            simd,
            scene: &View {
                state,
                table,
                lineup,
                simd,
                may_be_cooling: Default::default(),
            },
            senses: senses.as_mut(),
            scratch: &mut self.scratch,
        })
    }

    /// Forgets the last tick, even one that a sensor's panic cut short.
    pub fn clear(&mut self) {
        self.fetched.clear();
        self.waiting.clear();
        self.scratch.faults.clear();
    }

    /// Those of the last choice, which was for this lineup, with their rows.
    #[inline(always)]
    pub fn decisions(&self, lineup: &Lineup) -> impl Iterator<Item = (usize, Decision)> {
        self.scratch.decisions().map(
            #[inline(always)]
            |(lane, decision)| (lineup.row(lane), decision),
        )
    }

    /// Keeps the decisions of the last choice for later.
    #[inline]
    pub fn set_aside(&mut self, state: &State, lineup: &Lineup) {
        for (lane, decision) in self.scratch.decisions() {
            prefetch(&state.agents.tables[lineup.table].records[lineup.row(lane)]);
            self.waiting.push((lineup.row(lane) as u32, decision));
        }
    }

    #[inline]
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Takes the decisions that were set aside, in the order of their rows.
    #[inline]
    pub fn hand_in(&mut self) -> impl Iterator<Item = (usize, Decision)> {
        self.waiting
            .drain(..)
            .map(|(row, decision)| (row as usize, decision))
    }

    /// Takes the invalid options that were met in one table.
    pub fn hand_in_faults(&mut self, state: &State, table: usize, invalid: &mut Faults<Invalid>) {
        let binding = &state.agents.tables[table].binding;
        invalid.append(&mut self.scratch.faults, |fault| Invalid {
            brain: binding.brain.clone(),
            action: binding.actions[fault.action].label.action,
            fault,
        });
    }
}
