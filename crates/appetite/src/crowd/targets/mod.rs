//! A crowd's targets, goals and claims.

mod classes;
mod fields;
mod finder;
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

use crate::crowd::agents::RunTarget;
use crate::ids::Kind;
use crate::ids::sealed::Handle;
use crate::store::{Lists, clone_in_place};
use std::ops::{Index, IndexMut};

#[derive(Default)]
pub(crate) struct Targets {
    kinds: Vec<KindStore>,
    /// The kinds whose ids are agents' ids.
    agent_kinds: Vec<Kind>,
    /// The slots on which goals have been set aside since the last tick.
    cleared: Vec<(Kind, u32)>,
    /// For each agent, its links by the `claim` command to slots other than its running option's.
    pub further_links: Lists<u64, (Kind, u32), u32>,
    /// The links of options that have ended. They count until [`Targets::release`].
    leaving: Vec<Leaving>,
}
clone_in_place!(Targets {
    kinds,
    agent_kinds,
    cleared,
    further_links,
    leaving
});

/// With what its link would tell, which is seldom in the cache.
#[derive(Clone, Copy)]
struct Leaving {
    agent: u64,
    kind: Kind,
    target: RunTarget,
}

/// How many links ahead of their release memory is fetched into the cache.
const AHEAD: usize = 8;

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

    /// Links an agent to the target of the option that it starts.
    #[inline]
    pub fn enter(&mut self, kind: Kind, link: Link) -> u32 {
        let place = self[kind].link(link);
        if link.own_claim {
            // An agent that leaves one action for another on the same target must not count twice.
            let newest_first = self.leaving.iter().enumerate().rev();
            let mut just_left = newest_first.take_while(|(_, old)| old.agent == link.agent);
            if let Some((at, _)) =
                just_left.find(|(_, old)| (old.kind, old.target.slot) == (kind, link.slot))
            {
                let old = self.leaving.swap_remove(at);
                self[kind].unlink(old.target.link);
            }
        }
        place
    }

    /// Gives up the link of an option that has ended.
    #[inline]
    pub fn leave(&mut self, agent: u64, kind: Kind, target: RunTarget) {
        self.leaving.push(Leaving {
            agent,
            kind,
            target,
        });
    }

    /// Gives up what an agent took by the `claim` command.
    pub fn leave_further(&mut self, agent: u64) {
        while let Some(((kind, slot), link)) = self.further_links.pop(agent) {
            self.leave(agent, kind, RunTarget { link, slot });
        }
    }

    pub fn release(&mut self) {
        while let Some(Leaving { kind, target, .. }) = self.leaving.pop() {
            let ahead = |by: usize| self.leaving.get(self.leaving.len().wrapping_sub(by));
            if let Some(later) = ahead(2 * AHEAD) {
                self[later.kind].prefetch_slot(later.target.slot);
                self[later.kind].links.prefetch(later.target.link);
            }
            if let Some(next) = ahead(AHEAD) {
                self[next.kind].prefetch_claims(next.target.slot);
            }
            self[kind].unlink(target.link);
        }
    }

    /// Takes a place by the `claim` command. `link` is the agent's link to the slot, if it has one.
    pub fn claim_further(&mut self, agent: u64, kind: Kind, slot: u32, link: Option<u32>) {
        match link {
            Some(link) => self[kind].relink(link, |link| link.further_claim = true),
            None => {
                let link = self[kind].link(Link {
                    agent,
                    slot,
                    own_claim: false,
                    further_claim: true,
                });
                self.further_links.insert(agent, (kind, slot), link);
            }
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
