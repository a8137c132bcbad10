//! The contest for places on targets.

use crate::choose::{Choice, Decision};
use crate::crowd::agents::{Address, Table};
use crate::crowd::state::State;
use crate::ids::Kind;

/// How many claimants ahead their targets are fetched into the cache.
const LOOK_AHEAD: usize = 4;

/// The agents whose choice waits for a place on its target.
#[derive(Default)]
pub(crate) struct Contest {
    claimants: Vec<Claimant>,
}

#[derive(Clone, Copy)]
struct Claimant {
    /// Lower for a higher priority, and then for a higher score.
    precedence: u64,
    agent: u64,
    address: Address,
    kind: Kind,
    lapsed: bool,
    choice: Choice,
}

impl Contest {
    /// Carries out decisions for agents of one table, but keeps back those that claim.
    ///
    /// The others need not wait, since no other agent's choice can tell that they were carried out.
    #[inline(always)]
    pub fn carry_out(
        &mut self,
        state: &mut State,
        table: usize,
        decisions: impl Iterator<Item = (usize, Decision)>,
    ) {
        state
            .runner(table)
            .carry_out_all(decisions, |agents, row, lapsed, choice| {
                self.enter(agents, Address::new(table, row), lapsed, choice)
            });
    }

    /// Serves the claimants, best first. One who finds no room chooses once more.
    pub fn settle(
        &mut self,
        state: &mut State,
        mut choose_again: impl FnMut(&State, Address) -> Option<Decision>,
    ) {
        self.claimants.sort_unstable_by_key(|claimant| {
            u128::from(claimant.precedence) << 64 | u128::from(claimant.agent)
        });
        for (
            place,
            &Claimant {
                address,
                kind,
                lapsed,
                choice,
                ..
            },
        ) in self.claimants.iter().enumerate()
        {
            if let Some(later) = self.claimants.get(place + LOOK_AHEAD) {
                state.prefetch_run(later.address);
                state.targets[later.kind].prefetch(later.choice.slot);
            }
            let decision = match state.known(address, kind).has_room(choice.slot) {
                true => Some(Decision::Switch {
                    lapsed,
                    choice: Some(choice),
                }),
                false => choose_again(state, address),
            };
            if let Some(decision) = decision {
                state
                    .runner(address.table())
                    .carry_out(address.row(), decision);
            }
        }
        self.clear();
    }

    pub fn clear(&mut self) {
        self.claimants.clear();
    }

    fn enter(&mut self, table: &Table, address: Address, lapsed: bool, choice: Choice) {
        let precedence = falling(choice.priority) << 32 | falling(choice.score);
        let agent = table.records[address.row()].id;
        let kind = table.binding.actions[usize::from(choice.action)].label.kind;
        self.claimants.extend(kind.map(|kind| Claimant {
            precedence,
            agent,
            address,
            kind,
            lapsed,
            choice,
        }));
    }
}

/// A whole number that falls as this one rises.
fn falling(number: f32) -> u64 {
    // Adding 0 makes -0 sort as 0.
    let bits = (number + 0.0).to_bits();
    u64::from(if number < 0.0 {
        bits
    } else {
        bits ^ i32::MAX.cast_unsigned()
    })
}
