//! Choices in which one option is given, and wins unless some rival does: an order, or an invitation.

use super::needs::Refusal;
use super::reader::OptionRef;
use super::rules::{Candidate, Rank};
use super::scene::{OrderRef, TargetRef};
use super::{Choice, Chooser};
use crate::definition::Action;
use crate::lanes::has;
use std::sync::Arc;

/// Which options take no part in a choice.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum LeftOut {
    #[default]
    Nothing,
    /// Those of an order's own action.
    Action(usize),
    /// The one that a guest is invited to, and those that would invite somebody.
    ForGuest(usize, u64),
}

impl LeftOut {
    /// Whether every option of an action is left out, but for a running one that would invite.
    #[inline]
    pub fn has_action(self, place: usize, action: &Action) -> bool {
        match self {
            Self::Nothing => false,
            Self::Action(left_out) => left_out == place,
            Self::ForGuest(..) => action.invites(),
        }
    }

    #[inline]
    pub fn has(self, option: &Candidate) -> bool {
        self == Self::Action(option.action)
            || self == Self::ForGuest(option.action, option.target.id)
    }
}

impl OrderRef {
    /// Only an option of another action and a higher priority can win over an order.
    pub(super) fn yields_to(&self, option: &Candidate) -> bool {
        Some(option.action) != self.action && option.rank.priority > self.priority
    }
}

impl Chooser<'_, '_> {
    /// An agent's order, unless that waits for a partner or needs that cannot be had.
    pub(super) fn order_in_force(&mut self, lane: usize) -> Option<OrderRef> {
        let order = self.scene.order(lane)?;
        match (order.action, order.to_start) {
            (Some(action), Some(target)) if self.brain.actions[action].has_needs() => self
                .fill(&OptionRef::new(lane, action, target), true)
                .is_ok()
                .then_some(order),
            _ => Some(order),
        }
    }

    /// The best option that wins over an order, if any does.
    pub(super) fn rival_of_order(
        &mut self,
        lane: usize,
        running: Option<Candidate>,
        order: &OrderRef,
    ) -> Option<Candidate> {
        let rank = Rank {
            priority: order.priority,
            competes: f32::INFINITY,
        };
        let left_out = order.action.map_or(LeftOut::Nothing, LeftOut::Action);
        // As the running option, it keeps every tie.
        let best = self.best_rival(
            lane,
            running,
            Candidate::standing_in(0, rank, true),
            left_out,
        );
        Some(best).filter(|best| order.yields_to(best))
    }

    /// For the agent in the first lane: what it would start as a guest, if it wants to.
    pub fn accept(
        &mut self,
        action: usize,
        target: TargetRef,
        name_of: impl Fn(usize) -> Arc<str>,
    ) -> Result<Choice, Refusal> {
        self.scratch.clear();
        self.sweep(1);
        if self.scratch.sweep.running_action(0) == Some(action)
            && self.running_option(0, action).target.id == target.id
        {
            return Err(Refusal::Running);
        }
        let option = OptionRef::new(0, action, target);
        self.scratch.is_invited = true;
        let judged = self.settle(&option);
        self.scratch.is_invited = false;
        if let Some(blocked) = judged.blocked {
            return Err(Refusal::Blocked(blocked));
        }

        let running = self.judge_running(0);
        // As the last in the file, it loses every tie.
        let given = Candidate::standing_in(usize::MAX, judged.rank, false);
        let best = self.best_rival(0, running, given, LeftOut::ForGuest(action, target.id));
        match best.action {
            usize::MAX => Ok(judged.choice(1.0)),
            rival => Err(Refusal::Prefers(name_of(rival))),
        }
    }

    /// The best of a given option and its rivals.
    fn best_rival(
        &mut self,
        lane: usize,
        running: Option<Candidate>,
        given: Candidate,
        left_out: LeftOut,
    ) -> Candidate {
        let settled = self
            .scratch
            .sweep
            .verdicts
            .iter()
            .zip(&self.brain.actions)
            .enumerate();
        let settled = settled.filter(|(place, (verdict, _))| {
            !has(verdict.doubtful(), lane) && running.is_none_or(|running| running.action != *place)
        });
        let options = settled.map(|(place, _)| self.swept(lane, place, false));
        let rivals = options
            .chain(running)
            .filter(|it| it.blocked.is_none() && !left_out.has(it));
        let mut best = Some(rivals.fold(given, |best, it| if it.beats(&best) { it } else { best }));

        self.scratch.left_out = left_out;
        self.list_open_actions(lane, running.as_ref(), &best);
        self.settle_open_actions(lane, running.as_ref(), &mut best);
        self.scratch.left_out = LeftOut::Nothing;
        best.unwrap_or(given)
    }
}
