//! Searches for an agent that has failed on many targets around it.
//!
//! Stepping over those on every turn would cost more with each failure. So such an agent keeps a list of the nearest
//! targets that are not barred, until one of the others could be chosen again. The list changes no result.

use super::classes::EVERY_TARGET;
use super::known::{KnownTargets, Source};
use super::node::distance;
use super::search::Query;
use super::shortlist::Shortlist;
use crate::choose::{Search, TargetRef};
use crate::hash::Map;
use crate::ids::{Action, Kind};
use crate::lanes::Simd;
use crate::time::{self, Nanos};
use std::cell::Cell;

/// A search that steps over this many barred targets is worth a list.
const MANY: usize = 24;
const LENGTH: usize = 48;

#[derive(Default)]
pub(crate) struct UnbarredLists {
    by_agent: Map<(u64, Action, Kind), Unbarred>,
    /// Room to search in.
    spare: Vec<TargetRef>,
}

/// The targets nearest to a point that are not barred, full or not.
#[derive(Clone, Copy)]
struct Unbarred {
    from: [f32; 3],
    /// Slots and distances, nearest first. It is not full only if there are no more.
    targets: [(u32, f32); LENGTH],
    len: usize,
    /// When the first of the bars that it stepped over ends, on the crowd's clock.
    until: Nanos,
    /// How often targets had been placed, and bars lifted.
    version: [u64; 2],
}

impl UnbarredLists {
    /// As [`KnownTargets::nearby`], but without the targets that are barred for an action.
    pub fn nearby(
        &mut self,
        simd: Simd,
        known: &KnownTargets,
        action: usize,
        search: Search,
        found: &mut Vec<TargetRef>,
    ) {
        let of = known.of;
        let bound = &of.table.binding.actions[action];
        let scope = |id| bound.scope(Some(id));
        let clock = of.table.clock(known.row, of.now);
        let wait = |id| of.agents.bars.wait(known.agent(), scope(id), clock);
        // The running option counts toward `nearest`, barred or not.
        let barred_own = known.own_id().filter(|&id| wait(id).is_some());
        let stepped_over = Cell::new(0);
        let is_barred = |id| {
            let is_barred = wait(id).is_some() && Some(id) != barred_own;
            stepped_over.set(stepped_over.get() + usize::from(is_barred));
            is_barred
        };

        let key = (known.agent(), bound.label.action, of.kind);
        let version = [of.store.placed.puts, of.agents.bars.lifts];
        let old = self.by_agent.get_mut(&key);
        let has_changed = old.as_ref().is_some_and(|old| old.version != version);
        let mut is_stale = true;
        match old {
            // Where targets change all the time, a new list would be as useless.
            Some(old) if has_changed => (old.version, old.until) = (version, of.now),
            Some(list) if !time::is_over(list.until, of.now) && barred_own.is_none() => {
                let moved = distance(list.from, known.position());
                let source = Source::List {
                    targets: &list.targets[..list.len],
                    is_all: list.len < LENGTH,
                    moved,
                };
                if known.search(simd, search, Some(&is_barred), source, found)
                    && stepped_over.get() < MANY / 2
                {
                    return;
                }
                is_stale = moved > 0.0 || stepped_over.get() >= MANY / 2;
            }
            _ => {}
        }
        stepped_over.set(0);
        known.search(simd, search, Some(&is_barred), Source::Tree, found);
        if stepped_over.get() < MANY {
            self.by_agent.remove(&key);
        } else if is_stale && !has_changed {
            let shortest = Cell::new(time::LONGEST_WAIT);
            let skip = |id, _| {
                wait(id)
                    .inspect(|it| shortest.set(it.left.min(shortest.get())))
                    .is_some()
            };
            let (targets, len) = list_nearest(simd, known, &skip, &mut self.spare);
            // Agents that have gone leave their lists behind.
            if self.by_agent.len() > 2 * of.agents.len() + MANY {
                self.by_agent.clear();
            }
            let list = Unbarred {
                from: known.position(),
                targets,
                len,
                until: of.now + shortest.get(),
                version,
            };
            self.by_agent.insert(key, list);
        }
    }

    /// For when the crowd's state has been replaced, which its counts do not show.
    pub fn clear(&mut self) {
        self.by_agent.clear();
    }
}

fn list_nearest(
    simd: Simd,
    known: &KnownTargets,
    skip: &dyn Fn(u64, u32) -> bool,
    spare: &mut Vec<TargetRef>,
) -> ([(u32, f32); LENGTH], usize) {
    let search = Search {
        limit: LENGTH,
        ..Search::everywhere(0, false)
    };
    let mut shortlist = Shortlist::new(spare, search);
    if !known.of.store.placed.is_empty() {
        simd.run_narrow(Query {
            tree: &known.of.store.placed,
            from: known.position(),
            class: EVERY_TARGET,
            shortlist: &mut shortlist,
            skip: Some(skip),
        });
    }
    simd.run(shortlist.len(), shortlist);
    let mut targets = [(0, 0.0); LENGTH];
    for (listed, target) in targets.iter_mut().zip(&*spare) {
        *listed = (target.slot, target.distance);
    }
    (targets, spare.len())
}
