//! The targets that a run has picked for its needs, and the other places that an agent holds besides its run's target.

use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::targets::Further;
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

    /// The rank and the slot of each pick that a run still holds for one label, in no order.
    fn picks_for(&self, agent: u64, label: Need) -> impl Iterator<Item = (u8, u32)> {
        let held = self.targets.further.of(agent);
        held.filter_map(move |((_, slot), claim)| {
            let (_, rank) = claim.pick.filter(|&(of, _)| of == label)?;
            Some((rank, slot))
        })
    }

    /// A run's labels with their kinds, in file order.
    pub fn labels(&self, address: Address) -> impl Iterator<Item = (Need, Kind)> {
        let (table, row) = self.agents.at(address);
        let other = self.jobs.other_labels.get(&table.records[row].id);
        let action = table.binding.actions.get(usize::from(table.actions[row]));
        let own = action.filter(|_| other.is_none()).map(|it| &it.needs);
        let own = own.into_iter().flatten().map(|it| (it.label, it.kind));
        own.chain(other.into_iter().flatten().copied())
    }

    pub fn needs_of(&self, address: Address) -> Vec<Picks> {
        let picks = self.labels(address).map(|(label, kind)| {
            let mut held = Vec::from_iter(self.picks_for(self.agents.id(address), label));
            held.sort_unstable();
            let id = |(_, slot)| TargetId(self.targets[kind].slots[slot].id);
            Picks {
                label,
                kind,
                targets: held.into_iter().map(id).collect(),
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
        let (_, kind) = self.labels(address).find(|&(it, _)| it == label)?;
        let (_, slot) = self.picks_for(table.records[row].id, label).min()?;
        Some((kind, slot))
    }

    /// Notes the leader and the picks of the start that has just been announced.
    pub fn note_start(&mut self, address: Address, picks: &[(u8, u32)]) {
        let (table, row) = self.agents.at(address);
        let agent = table.records[row].id;
        let start = Ticket::new(agent, table.records[row].ticket);
        let details = &mut self.events.details;
        details.note_leader(start, self.jobs.parties.leader_of(agent));
        let needs = &table.binding.actions[usize::from(table.actions[row])].needs;
        for picks in picks.chunk_by(|a, b| a.0 == b.0) {
            let need = needs[usize::from(picks[0].0)];
            let slots = &self.targets[need.kind].slots;
            let ids = picks.iter().map(|&(_, slot)| slots[slot].id);
            details.note_need(start, need.label, need.kind, ids);
        }
    }
}
