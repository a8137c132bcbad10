//! The picks that the claimants of one round could take, found together before any of them is served.
//!
//! Places are only taken meanwhile, so the nearest candidates that still have room are what a search would then find.

use super::block::AgentBlock;
use super::worker::Chooses;
use crate::choose::{Choice, Supply, TargetRef};
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::lanes::BLOCK;
use std::ops::Range;

/// Fewer agents than this are quicker to search for one by one.
const WORTH_A_BLOCK: usize = 4;

#[derive(Default)]
pub(super) struct Foresight {
    /// The turns whose option has independent needs, each with its place in the round.
    wanting: Vec<(Address, Choice, usize)>,
    /// For each turn of the round, where its candidates are.
    spans: Vec<Range<usize>>,
    /// Each is the place of a need and a slot.
    candidates: Vec<(u8, u32)>,
    supplies: Vec<Supply>,
}

impl Foresight {
    /// Takes each turn of a round, with the option that it is likely to start.
    pub fn prepare<'a>(
        &mut self,
        state: &State,
        chooser: &mut Chooses,
        round: impl Iterator<Item = (Address, Option<&'a Choice>)>,
    ) {
        self.wanting.clear();
        self.spans.clear();
        self.candidates.clear();
        for (place, (address, choice)) in round.enumerate() {
            let binding = &state.agents.tables[address.table()].binding;
            let choice = choice.filter(|choice| {
                let action = usize::from(choice.action);
                !binding.actions[action].needs.is_empty()
                    && binding.brain.programs().features[action].has_independent_needs
            });
            self.wanting
                .extend(choice.map(|&choice| (address, choice, place)));
            self.spans.push(0..0);
        }
        let group =
            |(address, choice, _): &(Address, Choice, usize)| (address.table(), choice.action);
        self.wanting.sort_unstable_by_key(group);
        let groups = self.wanting.chunk_by(|a, b| group(a) == group(b));
        let blocks = groups.flat_map(|group| group.chunks(BLOCK));
        for block in blocks.filter(|block| block.len() >= WORTH_A_BLOCK) {
            let agents = AgentBlock::picking(block.iter().map(|&(address, ..)| address));
            let slots = std::array::from_fn(|lane| block.get(lane).map_or(0, |it| it.1.slot));
            let action = usize::from(block[0].1.action);
            let needs = &state.agents.tables[agents.table].binding.actions[action].needs;
            let found = chooser.foresee_picks(state, &agents, action, &slots);
            for (lane, &(.., place)) in block.iter().enumerate() {
                let first = self.candidates.len();
                found
                    .candidates(lane)
                    .for_each(|it| self.candidates.push(it));
                if let Some(&(need, slot)) = self.candidates.get(first) {
                    state.targets[needs[usize::from(need)].kind].prefetch_slot(slot);
                }
                self.spans[place] = first..self.candidates.len();
            }
        }
    }

    /// The picks for a turn that starts the option which was foreseen. `None` if only a search can tell.
    pub fn supplies(
        &mut self,
        state: &State,
        place: usize,
        address: Address,
        action: u16,
    ) -> Option<&[Supply]> {
        let candidates = &self.candidates[self.spans[place].clone()];
        candidates.first()?;
        let table = &state.agents.tables[address.table()];
        let action = usize::from(action);
        let needs = table.brain().actions[action].needs.iter();
        self.supplies.clear();
        for (place, (need, bound)) in needs.zip(&table.binding.actions[action].needs).enumerate() {
            let known = state.known(address, bound.kind);
            let wanted = self.supplies.len() + need.count;
            for &(of, slot) in candidates {
                if usize::from(of) == place && self.supplies.len() < wanted && known.has_room(slot)
                {
                    let target = TargetRef {
                        slot,
                        ..TargetRef::NOTHING
                    };
                    self.supplies.push(Supply::pick(place, target));
                }
            }
            if self.supplies.len() < wanted {
                return None;
            }
        }
        Some(&self.supplies)
    }
}
