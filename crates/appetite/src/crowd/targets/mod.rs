//! A crowd's targets, goals and claims.

mod kind;
mod leaf;
mod search;
mod sheet;
mod shortlist;
mod sight;
mod tree;

pub(super) use kind::{Facts, KindStore, Tie};
pub(super) use sight::Sight;

use crate::ids::Kind;
use crate::ids::sealed::Handle;
use crate::store::{Lists, clone_in_place};
use std::ops::{Index, IndexMut};

#[derive(Default)]
pub(super) struct Targets {
    kinds: Vec<KindStore>,
    /// For each agent, its ties by the `claim` command to slots other than its running option's.
    pub further_ties: Lists<u64, (Kind, u32), u32>,
    /// Ties of options that have ended. They count until [`Targets::release`].
    leaving: Vec<(Kind, u32)>,
}
clone_in_place!(Targets {
    kinds,
    further_ties,
    leaving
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

    /// Ties an agent to the target of the option that it starts.
    #[inline]
    pub fn enter(&mut self, kind: Kind, tie: Tie) -> u32 {
        let place = self[kind].tie(tie);
        if tie.own_claim {
            // An agent that leaves one action for another on the same target must not count twice.
            let just_left = self
                .leaving
                .iter()
                .map(|&(kind, old)| (kind, self[kind].ties[old]))
                .enumerate()
                .rev();
            let mut just_left = just_left.take_while(|(_, (_, old))| old.agent == tie.agent);
            if let Some((at, _)) =
                just_left.find(|(_, (old_kind, old))| (*old_kind, old.slot) == (kind, tie.slot))
            {
                let (_, old) = self.leaving.swap_remove(at);
                self[kind].untie(old);
            }
        }
        place
    }

    /// Gives up the tie of an option that has ended.
    #[inline]
    pub fn leave(&mut self, kind: Kind, tie: u32) {
        self.leaving.push((kind, tie));
    }

    /// Gives up what an agent took by the `claim` command.
    pub fn leave_further(&mut self, agent: u64) {
        while let Some(((kind, _), tie)) = self.further_ties.pop(agent) {
            self.leave(kind, tie);
        }
    }

    pub fn release(&mut self) {
        while let Some((kind, tie)) = self.leaving.pop() {
            self[kind].untie(tie);
        }
    }

    /// Takes a place by the `claim` command. `tie` is the agent's tie to the slot, if it has one.
    pub fn claim_further(&mut self, agent: u64, kind: Kind, slot: u32, tie: Option<u32>) {
        match tie {
            Some(tie) => self[kind].retie(tie, |tie| tie.further_claim = true),
            None => {
                let tie = self[kind].tie(Tie {
                    agent,
                    slot,
                    own_claim: false,
                    further_claim: true,
                });
                self.further_ties.insert(agent, (kind, slot), tie);
            }
        }
    }

    /// Moves along the targets that are wherever this agent is.
    #[inline]
    pub fn follow(&mut self, agent: u64, position: [f32; 3]) {
        for store in self.kinds.iter_mut().filter(|store| store.of_agents) {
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
