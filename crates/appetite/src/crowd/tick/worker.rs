//! The buffers that one thread chooses with, and the decisions that it has made.

use super::block::AgentBlock;
use super::report::Invalid;
use super::sensor::{Sense, Sensor};
use super::view::View;
use crate::choose::{Chooser, Decision, Faults, Fetched, Lazy, Scratch, Senses, Supply};
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::targets::Finder;
use crate::lanes::{BLOCK, Bits, Simd, prefetch};
use std::cell::RefCell;

#[derive(Default)]
pub(crate) struct Worker {
    pub scratch: Scratch,
    /// The lazy values that this tick has fetched.
    pub fetched: Fetched,
    /// Decisions that are yet to be carried out, with their rows.
    deferred: Vec<(u32, Decision)>,
    pub finder: Finder,
    pub guest: Option<Box<(Scratch, Finder)>>,
}

/// Lets the losers of a contest choose a second time.
pub(crate) struct Chooses<'a, 's> {
    pub worker: &'a mut Worker,
    pub simd: Simd,
    pub sensor: Option<&'a mut Sensor<'s>>,
}

impl Chooses<'_, '_> {
    pub fn again(&mut self, state: &mut State, address: Address) -> Option<Decision> {
        let agents = AgentBlock::of(address);
        let sensor = self.sensor.as_deref_mut();
        self.worker
            .with_chooser(state, &agents, self.simd, sensor, |chooser| {
                chooser.choose()
            });
        // The agent's first choice has reported the same faults.
        self.worker.scratch.faults.clear();
        self.worker.place_points(state, address.table());
        let mut decisions = self.worker.scratch.decisions();
        decisions.next().map(|(_, decision)| decision)
    }

    /// Works out the partner and the picks of what is chosen. `None` if they cannot be had.
    pub fn supply(
        &mut self,
        state: &State,
        address: Address,
        decision: &Decision,
    ) -> Option<&[Supply]> {
        let is_order = matches!(decision, Decision::Order);
        let choice = if is_order {
            state.choice_of_order(address)
        } else {
            decision.choice().copied()
        };
        let actions = &state.agents.at(address).0.brain().actions;
        let Some(choice) = choice.filter(|choice| actions[usize::from(choice.action)].has_needs())
        else {
            return Some(&[]);
        };
        let target = match is_order {
            true => state.target_of_order(address)?,
            false => state.target_of(address, &choice),
        };
        let sensor = self.sensor.as_deref_mut();
        let is_had = self.worker.with_chooser(
            state,
            &AgentBlock::of(address),
            self.simd,
            sensor,
            |chooser| chooser.supply(choice.action.into(), target, is_order),
        );
        is_had.then(|| self.worker.scratch.supplies())
    }

    /// Lists what these agents could pick, who are all to start one action, each on the target of its slot.
    pub fn foresee_picks(
        &mut self,
        state: &State,
        agents: &AgentBlock,
        action: usize,
        slots: &[u32; BLOCK],
    ) -> &Scratch {
        self.worker
            .with_chooser(state, agents, self.simd, None, |chooser| {
                chooser.foresee_picks(action, slots)
            });
        &self.worker.scratch
    }

    /// Gives the lanes that could choose without deliberating, and their decisions.
    pub fn together(&mut self, state: &State, agents: &AgentBlock) -> (Bits, &Scratch) {
        let sensor = self.sensor.as_deref_mut();
        let chosen = self
            .worker
            .with_chooser(state, agents, self.simd, sensor, |chooser| {
                chooser.choose_what_is_plain()
            });
        (chosen, &self.worker.scratch)
    }
}

impl Worker {
    #[inline]
    pub fn with_chooser<T>(
        &mut self,
        state: &State,
        agents: &AgentBlock,
        simd: Simd,
        sensor: Option<&mut Sensor>,
        work: impl FnOnce(&mut Chooser) -> T,
    ) -> T {
        let table = &state.agents.tables[agents.table];
        let binding = &*table.binding;
        self.finder.measures.forget();
        let mut ask = sensor.map(|sensor| {
            move |lazy: Lazy, last_set| {
                // A guest may have another brain.
                let guest = binding
                    .brain
                    .programs()
                    .invites
                    .then(|| state.agents.find(lazy.agent()));
                let binding = guest
                    .flatten()
                    .map_or(binding, |it| &state.agents.at(it).0.binding);
                sensor(Sense::new(state, binding, lazy, last_set))
            }
        });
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
                agents,
                simd,
                may_be_cooling: Default::default(),
                finder: RefCell::new(&mut self.finder),
                guest: RefCell::new(&mut self.guest),
            },
            senses: senses.as_mut(),
            scratch: &mut self.scratch,
        })
    }

    /// Must follow each choice for the agents of a table, before its decisions are read.
    #[inline]
    pub fn place_points(&mut self, state: &mut State, table: usize) {
        let earlier = self.deferred.iter_mut().map(|(_, decision)| decision);
        self.scratch.place_points(earlier, |action, id| {
            let kind = state.agents.tables[table].binding.actions[action]
                .label
                .kind;
            kind.and_then(|kind| state.targets.open_point(kind, id))
                .expect("the action is on a grid")
        });
    }

    /// Forgets the last tick, even one that a sensor's panic cut short.
    pub fn clear(&mut self) {
        self.fetched.clear();
        self.deferred.clear();
        self.scratch.clear();
    }

    /// Must follow any replacement of the crowd's state.
    pub fn forget_state(&mut self) {
        self.finder.unbarred.clear();
        self.guest
            .iter_mut()
            .for_each(|guest| guest.1.unbarred.clear());
    }

    /// The decisions of the last choice, which was for this block, with their rows.
    #[inline(always)]
    pub fn decisions(&self, agents: &AgentBlock) -> impl Iterator<Item = (usize, Decision)> {
        self.scratch.decisions().map(
            #[inline(always)]
            |(lane, decision)| (agents.row(lane), decision),
        )
    }

    /// Keeps the decisions of the last choice for later.
    #[inline]
    pub fn defer(&mut self, state: &State, agents: &AgentBlock) {
        for (lane, decision) in self.scratch.decisions() {
            prefetch(&state.agents.tables[agents.table].records[agents.row(lane)]);
            self.deferred.push((agents.row(lane) as u32, decision));
        }
    }

    #[inline]
    pub fn deferred(&self) -> usize {
        self.deferred.len()
    }

    /// Takes the decisions that were deferred, in the order of their rows.
    #[inline]
    pub fn take_deferred(&mut self) -> impl Iterator<Item = (usize, Decision)> {
        self.deferred
            .drain(..)
            .map(|(row, decision)| (row as usize, decision))
    }

    /// Takes the invalid options that were met in one table.
    pub fn take_faults(&mut self, state: &State, table: usize, invalid: &mut Faults<Invalid>) {
        let binding = &state.agents.tables[table].binding;
        invalid.append(&mut self.scratch.faults, |fault| Invalid {
            brain: binding.brain.clone(),
            action: binding.actions[fault.action].label.action,
            fault,
        });
    }
}
