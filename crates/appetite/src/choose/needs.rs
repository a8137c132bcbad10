//! Fills an option's partner and needs.

use super::reader::OptionRef;
use super::rules::Blocked;
use super::scene::{Search, TargetRef};
use super::{Choice, Chooser};
use crate::lanes::{Bits, Lanes, has};
use std::sync::Arc;

/// A need gives up after asking this many more than it wants.
const SPARE_INVITATIONS: usize = 16;
/// Where a `when` can pass targets over, this many times `count` are looked at first.
const SURPLUS: usize = 12;

/// A partner, or one pick of a need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Supply {
    /// The place of the need. `None` for the partner.
    pub need: Option<u8>,
    pub target: TargetRef,
    pub guest: Option<Accepted>,
}

/// What a guest will start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Accepted {
    pub choice: Choice,
    /// It is the guest's first waiting order.
    pub is_order: bool,
}

impl Supply {
    /// A pick that is no guest.
    pub fn pick(need: usize, target: TargetRef) -> Self {
        Self {
            need: Some(need as u8),
            target,
            guest: None,
        }
    }
}

pub(crate) struct Invitation<'a> {
    /// The leader's option.
    pub action: usize,
    pub target: TargetRef,
    /// `None` for the partner.
    pub need: Option<usize>,
    pub guest: u64,
    pub earlier: &'a [Supply],
}

/// Why an agent declines an invitation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    Absent,
    Paused,
    Locked,
    Ordered,
    InParty,
    SitsOut,
    /// It has accepted another invitation, or started an order, in this tick.
    Engaged,
    HasExit,
    NoSuchAction,
    UnknownTarget,
    NoRoom,
    Running,
    Blocked(Blocked),
    /// The name of an action.
    Prefers(Arc<str>),
}

/// What an option lacks. Those who declined are in [`Needs::refusals`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lack {
    /// An agent that is in a party invites nobody.
    InParty,
    Partner,
    /// The situation says so.
    Given,
    /// The need's place, and how many it found.
    Need(usize, usize),
}

#[derive(Default)]
pub(super) struct Needs {
    /// Of the option that was filled last.
    pub supplies: Vec<Supply>,
    pub refusals: Vec<(u64, Refusal)>,
    ordered: Vec<TargetRef>,
    nearby: Vec<TargetRef>,
}

impl Chooser<'_, '_> {
    /// Leaves what it finds in [`Scratch::supplies`](super::Scratch::supplies).
    pub(super) fn fill(&mut self, option: &OptionRef, is_order: bool) -> Result<(), Lack> {
        let action = &self.brain.actions[option.action];
        self.scratch.needs.supplies.clear();
        self.scratch.needs.refusals.clear();
        if let Some(are_met) = self.scene.needs_met(option.action) {
            let lacks = !are_met && action.has_needs();
            return if lacks { Err(Lack::Given) } else { Ok(()) };
        }
        if !is_order && action.invites() && self.scene.is_in_party(option.lane) {
            return Err(Lack::InParty);
        }
        if action.partner.is_some() && !self.invite(option, None, option.target) {
            return Err(Lack::Partner);
        }
        for (place, need) in action.needs.iter().enumerate() {
            let before = self.scratch.needs.supplies.len();
            self.scratch.needs.refusals.clear();
            self.pick(option, place, before + need.count);
            let found = self.scratch.needs.supplies.len() - before;
            if found < need.count {
                return Err(Lack::Need(place, found));
            }
        }
        Ok(())
    }

    /// Those of these agents for whom some need of an action has nothing to pick from, whatever the option.
    pub(super) fn lacking_supplies(&self, lanes: Bits, action: usize) -> Bits {
        let places = 0..self.brain.actions[action].needs.len();
        places.fold(0, |lacking, place| {
            lacking
                | self
                    .scene
                    .hopeless(lanes & !lacking, self.search_for_need(action, place))
        })
    }

    /// From the agent.
    pub(super) fn search_for_need(&self, action: usize, place: usize) -> Search {
        let need = &self.brain.actions[action].needs[place];
        let lookups = &self.programs.lookups;
        let lookup = lookups.of_needs[action][place];
        Search {
            kind: need.kind,
            within: need.within.unwrap_or(f32::INFINITY),
            limit: need.count * if lookup.may_pass_over { SURPLUS } else { 1 },
            unordered: 1,
            needs_room: true,
            filter: Some(lookup.filter),
            bars_of: None,
            from: None,
        }
    }

    /// Picks for one need until there are this many supplies, or nobody is left to ask.
    fn pick(&mut self, option: &OptionRef, place: usize, wanted: usize) {
        let action = &self.brain.actions[option.action];
        let need = &action.needs[place];

        let mut search = self.search_for_need(option.action, place);
        let origin = action.kind.filter(|_| !need.from_agent);
        search.from = origin.map(|kind| (kind, option.target.id, option.target.slot));
        let mut ordered = std::mem::take(&mut self.scratch.needs.ordered);
        let mut nearby = std::mem::take(&mut self.scratch.needs.nearby);
        ordered.clear();
        if need.action.is_some() {
            self.scene.ordered_guests(
                option.lane,
                (option.action, place),
                option.target,
                search,
                &mut ordered,
            );
        }
        let is_over = |chooser: &Self| {
            let Needs {
                supplies, refusals, ..
            } = &chooser.scratch.needs;
            let asked = supplies.len() + need.count - wanted + refusals.len();
            supplies.len() == wanted || asked == need.count + SPARE_INVITATIONS
        };
        for &target in &ordered {
            if !is_over(self) {
                self.try_pick(option, place, target);
            }
        }
        let mut done = 0;
        while !is_over(self) {
            self.scene.nearby(option.lane, search, &mut nearby);
            for &target in &nearby[done..] {
                if !is_over(self) && ordered.iter().all(|asked| asked.id != target.id) {
                    self.try_pick(option, place, target);
                }
            }
            done = nearby.len();
            if done < search.limit {
                break;
            }
            search.limit = search.limit.saturating_mul(4);
        }
        self.scratch.needs.ordered = ordered;
        self.scratch.needs.nearby = nearby;
    }

    fn try_pick(&mut self, option: &OptionRef, place: usize, target: TargetRef) {
        let action = &self.brain.actions[option.action];
        let need = &action.needs[place];
        let is_picked = |supply: &Supply| {
            let kind = supply.need.map(|need| action.needs[usize::from(need)].kind);
            (kind, supply.target.id) == (Some(need.kind), target.id)
        };
        if (action.kind, option.target.id) == (Some(need.kind), target.id)
            || self.scratch.needs.supplies.iter().any(is_picked)
            || has(self.scratch.sweep.may_be_barred, option.lane)
                && self
                    .scene
                    .is_pick_barred(option.lane, option.action, need.kind, target.id)
        {
            return;
        }
        self.scratch.pick = Some(target);
        if need
            .when
            .as_ref()
            .is_some_and(|when| !self.resolve(option, when).holds())
        {
            return;
        }
        if need.action.is_some() {
            self.invite(option, Some(place), target);
        } else {
            self.scratch
                .needs
                .supplies
                .push(Supply::pick(place, target));
        }
    }

    /// Says whether the agent accepted.
    fn invite(&mut self, option: &OptionRef, need: Option<usize>, guest: TargetRef) -> bool {
        let needs = &mut self.scratch.needs;
        let invitation = Invitation {
            action: option.action,
            target: option.target,
            need,
            guest: guest.id,
            earlier: &needs.supplies,
        };
        let answer = self
            .scene
            .invite(option.lane, &invitation, self.senses.as_deref_mut());
        let has_accepted = answer.is_ok();
        match answer {
            Ok(accepted) => needs.supplies.push(Supply {
                need: need.map(|need| need as u8),
                target: guest,
                guest: accepted,
            }),
            Err(refusal) => needs.refusals.push((guest.id, refusal)),
        }
        has_accepted
    }

    /// For the agent in the first lane, who is being served: whether its option's partner and needs can be had.
    pub fn supply(&mut self, action: usize, target: TargetRef, is_order: bool) -> bool {
        self.scratch.sweep.may_be_barred = self.scene.may_be_barred();
        self.fill(&OptionRef::new(0, action, target), is_order)
            .is_ok()
    }
}
