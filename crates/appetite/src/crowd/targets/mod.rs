//! A crowd's targets, goals and claims.

mod classes;
mod fields;
mod finder;
mod further;
mod gather;
mod key;
mod kind;
mod known;
mod node;
mod search;
mod select;
mod shortlist;
mod tree;
mod unbarred;

pub(crate) use classes::Conditions;
pub(crate) use finder::{Askers, Finder};
pub(crate) use kind::{Goal, KindStore, Link, TargetData, UNLIMITED};
pub(crate) use known::{KnownKind, KnownTargets};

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

    /// Removes a shared target, and sets aside the goals that lie over it. Calls `affected` with each agent linked to it.
    pub fn remove(&mut self, kind: Kind, slot: u32, affected: impl FnMut(u64)) {
        if self[kind].slots[slot].shared.is_some() && self[kind].clear_slot(slot, affected) {
            self.cleared.push((kind, slot));
        }
    }

    /// Sets aside one goal, as a save has it.
    pub fn set_aside(&mut self, kind: Kind, agent: u64, id: u64) {
        let slot = self[kind].open_slot(id);
        if let Some(goal) = self[kind].goals.get_mut(agent, slot) {
            goal.set_aside = true;
            self.cleared.push((kind, slot));
        }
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
    pub fn forget(&mut self, agent: u64, mut affected: impl FnMut(u64)) {
        for store in &mut self.kinds {
            store.remove_goals(agent);
            if let Some(slot) = store.of_agents.then(|| store.slot(agent)).flatten() {
                store.clear_slot(slot, &mut affected);
                store.discard_goals_set_aside(slot);
            }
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
