//! A crowd's targets, goals and claims.

mod classes;
mod fields;
mod finder;
mod further;
mod gather;
mod goal;
mod goals;
mod key;
mod kind;
mod known;
mod memories;
mod node;
mod owners;
mod points;
mod search;
mod select;
mod shortlist;
mod survey;
mod tree;
mod unbarred;

pub(crate) use classes::Conditions;
pub(crate) use finder::{Askers, Finder};
pub(crate) use goal::Flag;
pub(crate) use goals::{Guesses, SPARE, padded};
pub(crate) use kind::{FieldColumn, KindStore, Link, TargetData, UNLIMITED};
pub(crate) use known::{KnownKind, KnownTargets};
pub(crate) use memories::{Look, Sightings};
pub(crate) use node::{distance, squared_length};
pub(crate) use survey::{Batch, Survey};
pub(crate) use tree::Tree;

use crate::crowd::agents::Agents;
use crate::grid::Grid;
use crate::ids::Kind;
use crate::ids::sealed::Handle;
use crate::store::{Lists, clone_in_place};
pub(crate) use further::Further;
use further::Leaving;
use std::ops::{Index, IndexMut};

#[derive(Default)]
pub(crate) struct Targets {
    kinds: Vec<KindStore>,
    /// The kinds whose ids are agents' ids.
    agent_kinds: Vec<Kind>,
    grid_kinds: Vec<Kind>,
    /// The slots on which goals have been set aside since the last tick.
    cleared: Vec<(Kind, u32)>,
    /// For each agent, by kind and slot.
    pub further: Lists<u64, (Kind, u32), Further>,
    leaving: Leaving,
    /// What has been given up by agents that sit out this tick.
    lingering: Leaving,
    are_claimants_frozen: bool,
}
clone_in_place!(Targets {
    kinds,
    agent_kinds,
    grid_kinds,
    cleared,
    further,
    leaving,
    lingering,
    are_claimants_frozen
});

impl Targets {
    pub fn make_room_for(&mut self, kind: Kind) -> &mut KindStore {
        self.kinds
            .resize_with(self.kinds.len().max(kind.index() + 1), KindStore::default);
        &mut self[kind]
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.kinds.len()).map(Kind::at)
    }

    pub fn agent_kinds(&self) -> &[Kind] {
        &self.agent_kinds
    }

    /// Returns whether the setting has changed.
    pub fn set_of_agents(&mut self, kind: Kind, of_agents: bool) -> bool {
        let is_change = std::mem::replace(&mut self[kind].of_agents, of_agents) != of_agents;
        if is_change {
            self.agent_kinds.retain(|&other| other != kind);
            self.agent_kinds.extend(of_agents.then_some(kind));
        }
        is_change
    }

    /// Removes a shared target, and sets aside the goals that go with it.
    pub fn remove(&mut self, kind: Kind, slot: u32, agents: &mut Agents) {
        if self[kind].slots[slot].shared.is_some() && self.clear_slot(kind, slot, agents) {
            self.cleared.push((kind, slot));
        }
    }

    fn clear_slot(&mut self, kind: Kind, slot: u32, agents: &mut Agents) -> bool {
        let store = &mut self.kinds[kind.index()];
        store
            .links_to(slot)
            .for_each(|link| agents.recheck(link.agent));
        store.clear_slot(slot, |agent| agents.remembers(agent, kind))
    }

    /// Sets aside one goal, as a save has it.
    pub fn set_aside(&mut self, kind: Kind, goal: u32) {
        let goals = &mut self.kinds[kind.index()].goals;
        goals[goal].set(Flag::SetAside, true);
        self.cleared.push((kind, goals.location(goal).slot));
    }

    /// Never within a tick.
    #[inline]
    pub fn may_have_goals_set_aside(&self) -> bool {
        !self.cleared.is_empty()
    }

    pub fn discard_goals_set_aside(&mut self) {
        while let Some((kind, slot)) = self.cleared.pop() {
            self[kind].discard_goals_set_aside(slot);
        }
    }

    /// Until the thaw, `claimants` reads as it does now.
    pub fn freeze_claimants(&mut self) {
        self.are_claimants_frozen = true;
        self.kinds
            .iter_mut()
            .for_each(|store| store.freeze_claimants(true));
    }

    #[inline]
    pub fn thaw_claimants(&mut self) {
        if std::mem::take(&mut self.are_claimants_frozen) {
            self.kinds
                .iter_mut()
                .for_each(|store| store.freeze_claimants(false));
        }
    }

    /// Moves along the targets that are wherever this agent is.
    #[inline]
    pub fn follow(&mut self, agent: u64, position: [f32; 3]) {
        for kind in &self.agent_kinds {
            let store = &mut self.kinds[kind.index()];
            if let Some(slot) = store.slot(agent) {
                store.index(slot, || Some(position));
            }
        }
    }

    /// Forgets a despawned agent's goals, and the agent as a target.
    pub fn forget(&mut self, agent: u64, agents: &mut Agents) {
        for kind in self.kinds() {
            self[kind].remove_goals(agent);
            if let Some(slot) = self[kind]
                .of_agents
                .then(|| self[kind].slot(agent))
                .flatten()
            {
                self.clear_slot(kind, slot, agents);
                self[kind].discard_goals_set_aside(slot);
            }
        }
    }

    pub fn set_grid(&mut self, kind: Kind, grid: Option<Grid>) {
        self[kind].set_grid(grid);
        self.grid_kinds.retain(|&other| other != kind);
        self.grid_kinds.extend(grid.map(|_| kind));
    }

    pub fn grid_kinds(&self) -> &[Kind] {
        &self.grid_kinds
    }

    /// Gives a point a slot, at least until the tick is over. `None` if the kind is no grid.
    #[inline]
    pub fn open_point(&mut self, kind: Kind, id: u64) -> Option<u32> {
        self[kind].grid().map(|_| self[kind].open_point(id))
    }

    /// Closes the slots of the points that were chosen or left in this tick, and that nobody holds.
    #[inline]
    pub fn close_unused_points(&mut self) {
        for kind in &self.grid_kinds {
            self.kinds[kind.index()].close_doubtful_slots();
        }
    }
}

impl Index<Kind> for Targets {
    type Output = KindStore;

    #[inline]
    fn index(&self, kind: Kind) -> &KindStore {
        &self.kinds[kind.index()]
    }
}

impl IndexMut<Kind> for Targets {
    #[inline]
    fn index_mut(&mut self, kind: Kind) -> &mut KindStore {
        &mut self.kinds[kind.index()]
    }
}
