//! Carries out decisions that may have more to them than an end and a start.
//!
//! Where agents invite each other, one that has been served can still become a guest. So there its places are
//! only held, and nothing ends or starts until everybody has been served.

use crate::choose::{Choice, Decision, Supply, TargetRef};
use crate::crowd::agents::Address;
use crate::crowd::jobs::Engagement;
use crate::crowd::runs::life::Start;
use crate::crowd::runs::runner::displaced;
use crate::crowd::state::State;
use crate::event::Reason;
use crate::ids::Kind;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Plans {
    /// Some brain invites.
    pub are_deferred: bool,
    waiting: Vec<Plan>,
    picks: Vec<(u8, u32)>,
    /// The agents whose order was dropped, who are woken once the tick is over.
    pub dropped: Vec<Address>,
}

struct Plan {
    address: Address,
    /// For the old run.
    reason: Reason,
    choice: Option<Choice>,
    is_order: bool,
    picks: Range<usize>,
    party: Option<u32>,
}

impl Plans {
    /// `supplies` are the partner and the picks of what is chosen.
    pub fn add(
        &mut self,
        state: &mut State,
        address: Address,
        decision: &Decision,
        supplies: &[Supply],
    ) {
        let agent = state.agents.id(address);
        let (reason, choice) = match *decision {
            Decision::Stay { .. } => {
                return state
                    .runner(address.table())
                    .carry_out(address.row(), decision);
            }
            Decision::Switch { lapsed, choice } => (displaced(lapsed), choice),
            Decision::Order => {
                state.jobs.engaged.insert(agent, Engagement::Ordered);
                let order = state.jobs.orders.first(agent);
                if let Some((kind, id)) = order.and_then(|it| it.kind_and_id()) {
                    state.targets.open_point(kind, id);
                }
                let Some(choice) = state.choice_of_order(address) else {
                    if let Some(order) = state.take_order(address) {
                        state.announce_drop(agent, &order);
                    }
                    return self.dropped.push(address);
                };
                (Reason::Overridden, Some(choice))
            }
        };
        let first = self.picks.len();
        let action = choice.map_or(0, |choice| usize::from(choice.action));
        for (need, target) in supplies.iter().filter_map(|it| Some((it.need?, it.target))) {
            let kind =
                state.agents.at(address).0.binding.actions[action].needs[usize::from(need)].kind;
            self.picks.push((
                need,
                state
                    .targets
                    .open_point(kind, target.id)
                    .unwrap_or(target.slot),
            ));
        }
        let mut guests = supplies
            .iter()
            .filter_map(|it| Some((it.target.id, it.guest?)))
            .peekable();
        let (table, row) = state.agents.at(address);
        let has_party = guests.peek().is_some() && !table.has_exit(row);
        let party = has_party.then(|| state.jobs.parties.open(agent, None));
        let plan = Plan {
            address,
            reason,
            choice,
            is_order: reason == Reason::Overridden,
            picks: first..self.picks.len(),
            party,
        };
        self.submit(state, plan);
        for (guest, mut accepted) in guests.filter(|_| has_party) {
            // A guest's target can only be a point if it is the leader's, which has a slot by now.
            if accepted.choice.slot == TargetRef::ABSENT {
                accepted.choice.slot = choice.map_or(TargetRef::ABSENT, |it| it.slot);
            }
            let plan = Plan {
                address: state.agents.find(guest).expect("it has accepted"),
                reason: if accepted.is_order {
                    Reason::Overridden
                } else {
                    Reason::Outscored
                },
                choice: Some(accepted.choice),
                is_order: accepted.is_order,
                picks: 0..0,
                party,
            };
            self.submit(state, plan);
        }
    }

    /// Carries out what was deferred.
    pub fn finish(&mut self, state: &mut State) {
        for plan in &self.waiting {
            let engagement = state.jobs.engaged.get(&state.agents.id(plan.address));
            // An agent that became a guest has a later plan.
            if plan.party.is_some() || engagement != Some(&Engagement::JoinedParty) {
                self.carry_out(state, plan);
            }
        }
        self.clear();
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.picks.clear();
    }

    fn submit(&mut self, state: &mut State, plan: Plan) {
        if plan.party.is_some() {
            let agent = state.agents.id(plan.address);
            state.jobs.engaged.insert(agent, Engagement::JoinedParty);
        }
        // Taken before the old run ends, so that a place which both hold counts once.
        self.each_place(state, &plan, self.are_deferred, |state, kind, slot| {
            if self.are_deferred || state.known(plan.address, kind).has_own_claim(slot) {
                state.hold_until_release(plan.address, kind, slot);
            }
        });
        if self.are_deferred {
            self.waiting.push(plan);
        } else {
            self.carry_out(state, &plan);
            self.picks.clear();
        }
    }

    fn carry_out(&self, state: &mut State, plan: &Plan) {
        let address = plan.address;
        let (table, row) = state.agents.at(address);
        let same_action = plan
            .choice
            .is_some_and(|choice| choice.action == table.actions[row]);
        let has_exit = table.has_exit(row);
        state.displace(address, plan.reason, same_action && !plan.is_order);
        if has_exit {
            return self.each_place(state, plan, true, |state, kind, slot| {
                state.edit_claim(address, kind, slot, |claim| claim.is_claimed = true)
            });
        }
        let Some(choice) = plan.choice else {
            return;
        };
        let order = state
            .jobs
            .orders
            .first(state.agents.id(address))
            .filter(|_| plan.is_order);
        let start = Start {
            choice,
            order: order.map(|order| order.priority),
            picks: &self.picks[plan.picks.clone()],
            party: plan.party,
        };
        state.start(address, &start);
        if plan.is_order {
            state.take_order(address);
        }
    }

    /// Visits the kind and slot of each pick, and if asked of the option's own target, if it claims that.
    fn each_place(
        &self,
        state: &mut State,
        plan: &Plan,
        with_own: bool,
        mut visit: impl FnMut(&mut State, Kind, u32),
    ) {
        let Some(choice) = plan.choice else {
            return;
        };
        let table = plan.address.table();
        let action = usize::from(choice.action);
        let bound = &state.agents.tables[table].binding.actions[action];
        if let Some(kind) = bound.label.kind.filter(|_| bound.claims && with_own) {
            visit(state, kind, choice.slot);
        }
        for &(need, slot) in &self.picks[plan.picks.clone()] {
            let kind =
                state.agents.tables[table].binding.actions[action].needs[usize::from(need)].kind;
            visit(state, kind, slot);
        }
    }
}
