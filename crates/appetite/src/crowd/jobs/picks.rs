//! The targets that a run has picked for its needs, and the other places that an agent holds besides its run's target.

use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::targets::Further;
use crate::file::limits::{NEEDS, PICKS};
use crate::ids::{Kind, Need, TargetId, Ticket};

/// What a run holds for one of its needs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picks {
    /// The need's label.
    pub label: Need,
    /// The kind of its targets.
    pub kind: Kind,
    /// In the order in which they were picked. Those that were released are left out.
    pub targets: Vec<TargetId>,
}

impl State {
    /// Changes what an agent holds on a slot, apart from its running option's own claim.
    pub fn edit_claim(
        &mut self,
        address: Address,
        kind: Kind,
        slot: u32,
        change: impl FnOnce(&mut Further),
    ) {
        let known = self.known(address, kind);
        let (agent, has_own_claim) = (known.agent(), known.has_own_claim(slot));
        self.targets
            .edit_further(agent, kind, slot, has_own_claim, change);
    }

    /// Takes a place until the next release, which is the end of the tick or of the command.
    pub fn hold_until_release(&mut self, address: Address, kind: Kind, slot: u32) {
        self.edit_claim(address, kind, slot, |claim| claim.is_leaving = true);
    }

    /// The kind and the slot of each of a run's picks, in no order that a result may depend on.
    pub fn picks(&self, agent: u64) -> impl Iterator<Item = (Kind, u32)> {
        let held = self.targets.further.of(agent);
        held.filter_map(|(place, claim)| claim.pick.map(|_| place))
    }

    /// The slots that a run still holds for one label, in the order in which they were picked.
    fn slots_for(&self, agent: u64, label: Need) -> impl Iterator<Item = u32> + use<> {
        let mut by_rank = [None; PICKS];
        for ((_, slot), claim) in self.targets.further.of(agent) {
            if let Some((_, rank)) = claim.pick.filter(|&(of, _)| of == label) {
                by_rank[usize::from(rank)] = Some(slot);
            }
        }
        by_rank.into_iter().flatten()
    }

    /// A run's labels with their kinds, in file order.
    fn labels(&self, agent: u64) -> impl Iterator<Item = (Need, Kind)> + use<> {
        let mut by_place = [None; NEEDS];
        for (label, (place, kind)) in self.jobs.labels.of(agent) {
            by_place[usize::from(place)] = Some((label, kind));
        }
        by_place.into_iter().flatten()
    }

    pub fn needs_of(&self, agent: u64) -> Vec<Picks> {
        let picks = self.labels(agent).map(|(label, kind)| {
            let slots = self.slots_for(agent, label);
            let targets = slots.map(|slot| TargetId(self.targets[kind].slots[slot].id));
            Picks {
                label,
                kind,
                targets: targets.collect(),
            }
        });
        picks.collect()
    }

    /// The pick at which the current step takes place, if it has a `to` and one is still held.
    pub fn pick_of_step(&self, address: Address) -> Option<(Kind, u32)> {
        let (table, row) = self.agents.at(address);
        let (place, _) = table.running(row)?;
        let label = table.binding.actions[place]
            .job_step(table.steps.get(row))
            .to?;
        let agent = table.records[row].id;
        let (_, kind) = self.jobs.labels.get(agent, label)?;
        Some((kind, self.slots_for(agent, label).next()?))
    }

    /// Notes the picks and the leader of the start that has just been announced.
    pub fn note_start(&mut self, address: Address) {
        if !self.jobs.are_in_use() {
            return;
        }
        let (table, row) = self.agents.at(address);
        let agent = table.records[row].id;
        let start = Ticket::new(agent, table.records[row].ticket);
        let leader = self.jobs.parties.leader_of(agent);
        self.events.details.note_leader(start, leader);
        for (label, kind) in self.labels(agent) {
            let slots = self.slots_for(agent, label);
            let ids = slots.map(|slot| self.targets[kind].slots[slot].id);
            self.events.details.note_need(start, label, kind, ids);
        }
    }
}
