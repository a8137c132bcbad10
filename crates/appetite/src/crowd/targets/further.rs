//! The places that agents hold apart from their running options' own targets, and the giving up of places.
//!
//! An agent counts once on a target, however many reasons it has to be there.

use super::{Link, Targets};
use crate::crowd::agents::RunTarget;
use crate::ids::{Kind, Need};
use crate::store::clone_in_place;

/// How many links ahead of their release memory is fetched into the cache.
const AHEAD: usize = 8;

/// Why an agent holds a place on one slot.
#[derive(Clone, Copy, Default)]
pub(crate) struct Further {
    link: u32,
    /// Its running option claims the slot too, and is what counts.
    is_covered: bool,
    /// By the `claim` command, or for the option that follows an exit step.
    pub is_claimed: bool,
    /// For a need, with its place among that need's picks.
    pub pick: Option<(Need, u8)>,
    /// For this many waiting orders.
    pub orders: u16,
    /// Only until the next release.
    pub is_leaving: bool,
}

/// Places that have been given up, and count until they are released.
#[derive(Default)]
pub(super) struct Leaving {
    /// With their agents, since a link is seldom in the cache.
    own: Vec<(u64, Kind, RunTarget)>,
    further: Vec<(u64, Kind, u32)>,
}
clone_in_place!(Leaving { own, further });

impl Further {
    fn is_held(&self) -> bool {
        self.is_claimed || self.pick.is_some() || self.orders > 0 || self.is_leaving
    }
}

impl Targets {
    pub fn edit_further(
        &mut self,
        agent: u64,
        kind: Kind,
        slot: u32,
        has_own_claim: bool,
        change: impl FnOnce(&mut Further),
    ) {
        let place = self.further.place(agent, (kind, slot));
        let old = place.map(|place| self.further.at(place).1);
        let mut new = old.unwrap_or(Further {
            is_covered: has_own_claim,
            ..Further::default()
        });
        change(&mut new);
        if new.is_leaving && !old.is_some_and(|old| old.is_leaving) {
            self.leaving.further.push((agent, kind, slot));
        }
        match (place, new.is_held()) {
            (None, false) => {}
            (None, true) => {
                let link = Link {
                    agent,
                    slot,
                    claims: true,
                };
                new.link = self[kind].link(link, !new.is_covered);
                self.further.insert(agent, (kind, slot), new);
            }
            (Some(place), true) => *self.further.at_mut(place) = new,
            (Some(_), false) => {
                self.further.remove(agent, (kind, slot));
                self[kind].unlink(new.link, !new.is_covered);
            }
        }
    }

    /// Links an agent to the target of the option that it starts.
    #[inline]
    pub fn enter(&mut self, kind: Kind, link: Link) -> u32 {
        if !link.claims {
            return self[kind].link(link, false);
        }
        if self.further.len() > 0
            && let Some(further) = self.further.get_mut(link.agent, (kind, link.slot))
        {
            further.is_covered = true;
            return self[kind].link(link, false);
        }
        let place = self[kind].link(link, true);
        // An agent that leaves one action for another on the same target must not count twice.
        if let Some(&(agent, old_kind, old)) = self.leaving.own.last()
            && (agent, old_kind, old.slot) == (link.agent, kind, link.slot)
        {
            self.leaving.own.pop();
            self[kind].unlink(old.link, true);
        }
        place
    }

    /// Gives up the link of an option that has ended.
    #[inline]
    pub fn leave(&mut self, agent: u64, kind: Kind, target: RunTarget) {
        let further =
            (self.further.len() > 0).then(|| self.further.get(agent, (kind, target.slot)));
        if !further.flatten().is_some_and(|further| further.is_covered) {
            return self.leaving.own.push((agent, kind, target));
        }
        self[kind].unlink(target.link, false);
        self.edit_further(agent, kind, target.slot, false, |further| {
            further.is_covered = false;
            further.is_leaving = true;
        });
    }

    /// Gives up the picks and the claims of an option that has ended.
    pub fn leave_further(&mut self, agent: u64) {
        self.further.edit_each(agent, |(kind, slot), further| {
            let was_of_the_run =
                std::mem::take(&mut further.is_claimed) | further.pick.take().is_some();
            if was_of_the_run && !std::mem::replace(&mut further.is_leaving, true) {
                self.leaving.further.push((agent, kind, slot));
            }
        });
    }

    /// Frees the places that have been given up.
    #[inline]
    pub fn release(&mut self) {
        while let Some((_, kind, target)) = self.leaving.own.pop() {
            let own = &self.leaving.own;
            let ahead = |by: usize| own.get(own.len().wrapping_sub(by));
            if let Some(&(_, kind, later)) = ahead(2 * AHEAD) {
                self[kind].prefetch_slot(later.slot);
                self[kind].links.prefetch(later.link);
            }
            if let Some(&(_, kind, next)) = ahead(AHEAD) {
                self[kind].prefetch_claims(next.slot);
            }
            self[kind].unlink(target.link, true);
        }
        while let Some((agent, kind, slot)) = self.leaving.further.pop() {
            self.edit_further(agent, kind, slot, false, |further| {
                further.is_leaving = false
            });
        }
    }

    /// Keeps the places that have been given up since the last release, until the tick is over.
    pub fn linger(&mut self) {
        self.lingering.own.append(&mut self.leaving.own);
        self.lingering.further.append(&mut self.leaving.further);
    }

    pub fn release_lingering(&mut self) {
        self.leaving.own.append(&mut self.lingering.own);
        self.leaving.further.append(&mut self.lingering.further);
        self.release();
    }
}
