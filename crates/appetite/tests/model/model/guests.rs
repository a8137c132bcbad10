//! Whether an agent accepts an invitation.

use super::choose::{Winner, options};
use super::needs::Plan;
use super::score::Candidate;
use super::{Agent, Order};
use crate::brain::{Name, Need};
use crate::script::Id;

impl Candidate<'_> {
    /// What the guest would start, if it accepts. With no `need` it is asked to be the partner.
    pub fn invite(&self, id: Id, action: Name, need: Option<&Need>, plan: &Plan) -> Option<Winner> {
        let world = self.world;
        let guest = world
            .agents
            .get(&id)
            .filter(|it| self.is_available(it, plan))?;
        if let Some(order) = need.and_then(|need| self.order_to_join(id, need)) {
            order.action_for(world, guest)?;
            return Some(Winner::ordered(order, guest));
        }

        let action = guest.brain.action(action)?;
        let target = match action.target {
            None => None,
            kind if need.is_some() && kind == self.action.target => self.target,
            Some(kind) if world.agent_kinds.contains(kind) => Some((kind, self.agent.id)),
            Some(_) => return None,
        };
        let option = Candidate {
            agent: guest,
            action,
            target,
            ..*self
        };
        let has_room = |key| world.has_room(guest, key, &self.claims_on(key, plan));
        let could = guest.orders.is_empty()
            && !option.is_target_gone()
            && option.claim().is_none_or(has_room)
            && !option.is_running()
            && option.blocked_as_a_whole().is_none();
        // Lazy values are noted only now, since a guest must fetch none that cannot matter.
        could.then(|| option.note_lazy_values())?;
        let accepts = option.blocked_as_a_guest().is_none()
            && option.beats(options(world, self.standing, guest));
        accepts.then(|| Winner::chosen(&option, 1.0))
    }

    /// An agent's first waiting order, if that is for the need's action on this option's target.
    pub fn order_to_join(&self, id: Id, need: &Need) -> Option<Order> {
        let order = self.world.agents.get(&id)?.orders.first()?;
        (Some(order.action) == need.action && order.target == self.target).then_some(*order)
    }

    fn is_available(&self, guest: &Agent, plan: &Plan) -> bool {
        !guest.paused
            && !guest.is_locked()
            && guest.running_order().is_none()
            && guest.party().is_none()
            && guest.exit().is_none()
            && !plan.guests.contains_key(&guest.id)
            && !self.standing.unavailable.contains(&guest.id)
    }

    fn beats(&self, mut rivals: Vec<Candidate>) -> bool {
        rivals.retain(|rival| {
            (rival.action.name, rival.target) != (self.action.name, self.target)
                && (rival.is_running() || !rival.action.invites())
                && rival.blocked_needs_aside().is_none()
        });
        let rank = |option: &Candidate| (option.priority(), option.competes());
        // Every one is tried, since the order in which their needs fetch lazy values is open.
        rivals.retain(|rival| !(rank(self) > rank(rival) || rival.lacks_needs()));
        rivals.is_empty()
    }
}
