//! Whether an agent accepts an invitation. The crowd checks that it is free; the chooser, that it wants to.

use super::block::AgentBlock;
use super::view::View;
use crate::choose::{Accepted, Choice, Chooser, Invitation, Refusal, Senses, Supply, TargetRef};
use crate::crowd::agents::Address;
use crate::crowd::jobs::Engagement;
use crate::crowd::state::State;
use crate::ids::{Action, Kind};
use std::cell::RefCell;

impl View<'_> {
    pub(super) fn ask(
        &self,
        lane: usize,
        invitation: &Invitation,
        senses: Option<&mut Senses>,
    ) -> Result<Accepted, Refusal> {
        let state = self.state;
        let leader = self.address(lane);
        let bound = &self.table.binding.actions[invitation.action];
        let action = invitation
            .need
            .map_or(bound.partner, |need| bound.needs[need].invites_to);
        let guest = state.agents.find(invitation.guest).ok_or(Refusal::Absent)?;
        let leaders_target = bound.label.kind.map(|kind| (kind, invitation.target.id));
        let is_order = invitation.need.is_some()
            && is_ordered_to(state, invitation.guest, action, leaders_target);
        check_free(state, guest, is_order)?;
        if invitation
            .earlier
            .iter()
            .any(|it| it.guest.is_some() && it.target.id == invitation.guest)
        {
            return Err(Refusal::Engaged);
        }
        if is_order {
            let choice = state.choice_of_order(guest).ok_or(Refusal::UnknownTarget)?;
            return Ok(Accepted { choice, is_order });
        }

        let table = &state.agents.tables[guest.table()];
        let place = action.and_then(|action| table.binding.action_places.get(action));
        let place = place.ok_or(Refusal::NoSuchAction)?;
        let own = &table.binding.actions[place];
        let target = match own.label.kind {
            None => TargetRef::NOTHING,
            Some(kind) => {
                let is_shared = invitation.need.is_some() && own.label.kind == bound.label.kind;
                let id = if is_shared {
                    invitation.target.id
                } else {
                    state.agents.id(leader)
                };
                let known = state.known(guest, kind);
                // In any other kind, the leader's id is that of some thing.
                let target = known
                    .find(id)
                    .filter(|_| is_shared || state.targets[kind].of_agents);
                let target = target.ok_or(Refusal::UnknownTarget)?;
                let slot = target.slot;
                let leader_takes_one = bound.claims && leaders_target == Some((kind, id));
                let newcomers = newcomers(
                    state,
                    leader_takes_one.then_some(leader),
                    invitation.earlier,
                    kind,
                    slot,
                );
                if own.claims
                    && state.targets[kind].claims(slot) + newcomers >= known.most_claims(slot)
                {
                    return Err(Refusal::NoRoom);
                }
                target
            }
        };

        let mut buffers = self.guest.borrow_mut();
        let buffers = buffers.get_or_insert_default();
        let (scratch, finder) = &mut **buffers;
        finder.measures.forget();
        let mut no_guest = None;
        let mut chooser = Chooser {
            brain: table.brain(),
            programs: table.binding.brain.programs(),
            simd: self.simd,
            scene: &View {
                state,
                table,
                agents: &AgentBlock::of(guest),
                simd: self.simd,
                may_be_cooling: Default::default(),
                finder: RefCell::new(finder),
                guest: RefCell::new(&mut no_guest),
            },
            senses,
            scratch,
        };
        let choice = chooser.accept(place, target, |rival| {
            state
                .names
                .shared(table.binding.actions[rival].label.action)
        })?;
        Ok(Accepted { choice, is_order })
    }
}

/// Whether an agent's first waiting order is for this action and target.
pub(super) fn is_ordered_to(
    state: &State,
    agent: u64,
    action: Option<Action>,
    target: Option<(Kind, u64)>,
) -> bool {
    let order = state.jobs.orders.first(agent);
    order.is_some_and(|order| Some(order.label.action) == action && order.kind_and_id() == target)
}

fn check_free(state: &State, guest: Address, is_order: bool) -> Result<(), Refusal> {
    let (table, row) = state.agents.at(guest);
    let agent = table.records[row].id;
    let engagement = state.jobs.engaged.get(&agent);
    let refusals = [
        (table.turns.paused.get(row), Refusal::Paused),
        (table.is_locked(row), Refusal::Locked),
        (
            table.ordered.get(row) || table.jobs.has_orders.get(row) && !is_order,
            Refusal::Ordered,
        ),
        (state.jobs.parties.of(agent).is_some(), Refusal::InParty),
        (engagement == Some(&Engagement::SitsOut), Refusal::SitsOut),
        (engagement.is_some(), Refusal::Engaged),
        (table.has_exit(row), Refusal::HasExit),
    ];
    let refusal = refusals.into_iter().find(|(applies, _)| *applies);
    refusal.map_or(Ok(()), |(_, refusal)| Err(refusal))
}

/// How many of a party that is being formed would take a place on a slot, and do not count there yet.
fn newcomers(
    state: &State,
    leader: Option<Address>,
    earlier: &[Supply],
    kind: Kind,
    slot: u32,
) -> u32 {
    let guests = earlier.iter().filter_map(|supply| {
        let Choice {
            action,
            slot: theirs,
            ..
        } = supply.guest?.choice;
        let guest = state.agents.find(supply.target.id)?;
        let bound = &state.agents.at(guest).0.binding.actions[usize::from(action)];
        (bound.claims && bound.label.kind == Some(kind) && theirs == slot).then_some(guest)
    });
    let members = leader.into_iter().chain(guests);
    members
        .filter(|&member| !state.known(member, kind).holds(slot))
        .count() as u32
}
