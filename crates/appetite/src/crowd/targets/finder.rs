//! Finds the nearest targets for a whole block of agents at once.
//!
//! That takes a radius up front, which is guessed from the last searches. A wrong guess only costs time:
//! an agent for whom it fails, like one with goals, searches alone.

use super::gather::{Finds, Gather, MOST, Visit};
use super::known::{KnownKind, KnownTargets};
use super::node::{Place, Probe, squared_reach};
use super::search::LocalReach;
use super::select::Select;
use super::unbarred::UnbarredLists;
use crate::choose::{Search, Shortlists, TargetRef};
use crate::crowd::senses::Measures;
use crate::hash::Map;
use crate::ids::Kind;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Simd, each, has, those};

/// How many radii are tried.
const TRIES: usize = 4;
const WIDER: f32 = 1.5;
const NARROWER: f32 = 0.5;

/// What is kept from one block to the next.
#[derive(Default)]
pub(crate) struct Finder {
    /// The usual distance of the last target that a search wants, by kind, class and number wanted.
    usual: Map<(Kind, u32, usize), f32>,
    /// Only a crowd that has targets pays for these.
    rows: Option<Box<(Finds, [Row; MOST])>>,
    visits: [Vec<Visit>; 2],
    /// What an agent found by itself.
    alone: Vec<TargetRef>,
    pub unbarred: UnbarredLists,
    pub measures: Measures,
}

/// Agents of one table that look for targets of one kind.
pub(crate) struct Askers<'a> {
    pub kind: KnownKind<'a>,
    pub lanes: Bits,
    pub rows: [u32; BLOCK],
    /// Where each measures from, if not from itself.
    pub origins: Option<&'a [Option<[f32; 3]>; BLOCK]>,
    pub within: &'a Row,
    /// At least those whose running option's target is within reach.
    pub near_own_target: Bits,
}

impl<'a> Askers<'a> {
    #[inline(always)]
    fn known(&self, lane: usize) -> KnownTargets<'a> {
        let origin = self.origins.and_then(|origins| origins[lane % BLOCK]);
        self.kind
            .to(self.rows[lane % BLOCK] as usize)
            .seen_from(origin)
    }
}

impl Finder {
    /// Fills empty lists with what each agent would find by itself. Gives the agents whose targets fit in them.
    pub fn nearby(
        &mut self,
        simd: Simd,
        askers: &Askers,
        search: Search,
        lists: &mut Shortlists,
    ) -> Bits {
        let store = askers.kind.store;
        let class = askers.kind.class(search);
        let class = class.filter(|_| {
            askers.kind.is_indexed && store.placeless.is_empty() && !store.placed.is_empty()
        });
        let key = class.map(|class| (askers.kind.kind, class, search.limit));
        let key = key.filter(|_| search.limit <= MOST);
        let usual = key.and_then(|key| self.usual.get(&key));
        let guess = usual.map_or(f32::INFINITY, |usual| usual * margin(search.limit));
        let (mut listed, too_many) = match class {
            Some(class) => self.search_together(simd, askers, search, class, guess, lists),
            None => (0, 0),
        };

        for lane in each(askers.lanes & !listed & !too_many) {
            let within = askers.within.0[lane];
            let known = askers.known(lane);
            known.nearby(simd, Search { within, ..search }, &mut self.alone);
            if self.alone.len() <= MOST {
                listed |= 1 << lane;
                lists.set(lane, &self.alone);
            }
        }
        if let Some(key) = key.filter(|_| listed != 0) {
            let usual = usual_distance(lists, search.limit, listed, askers.within);
            self.usual.insert(key, usual);
        }
        listed
    }

    /// Gives the agents whose lists it could fill, and those who have too many targets for a list.
    fn search_together(
        &mut self,
        simd: Simd,
        askers: &Askers,
        search: Search,
        class: u32,
        guess: f32,
        lists: &mut Shortlists,
    ) -> (Bits, Bits) {
        let (finds, keys) = &mut **self.rows.get_or_insert_with(|| {
            let finds = Finds {
                slots: [Row::ZERO; MOST],
                squares: [Row::ZERO; MOST],
                counts: [0; BLOCK],
            };
            Box::new((finds, [Row::ZERO; MOST]))
        });
        let store = askers.kind.store;
        let within = askers.within;
        let mut reaches = Row(within.0.map(|within| within.lowered_to(guess)));
        let mut probes = reaches.0.map(|reach| Probe {
            from: [0.0; 3],
            squared_reach: squared_reach(reach),
            class,
        });
        let mut own_places = [Place::NOWHERE; BLOCK];
        let mut lanes = askers.lanes;
        finds.counts = [0; BLOCK];
        let known = |lane: usize| askers.known(lane);
        for lane in each(lanes).map(|lane| lane % BLOCK) {
            probes[lane].from = known(lane).position();
        }
        for lane in each(if store.of_agents { lanes } else { 0 }) {
            let slot = store.slot(known(lane).agent());
            let place = slot.and_then(|slot| store.placed.place_of(0, slot));
            own_places[lane] = place.unwrap_or(Place::NOWHERE);
        }
        if !store.goals.is_empty() {
            lanes &= !those(lanes, |lane| known(lane).has_goals());
        }
        let further = if askers.kind.has_further_links() {
            !0
        } else {
            0
        };
        for lane in each(lanes & (askers.near_own_target | further)) {
            known(lane).each_held_outside(class, search, |target| {
                let fits = target.distance > within.0[lane] || finds.add(lane, target);
                lanes &= !(Bits::from(!fits) << lane);
            });
        }

        let held = finds.counts;
        let is_limited = search.limit <= MOST;
        let (mut pending, mut crowded) = (lanes, 0);
        for attempt in 0..if is_limited { TRIES } else { 1 } {
            crowded = simd.run_narrow(Gather {
                tree: &store.placed,
                lanes: pending,
                probes: &probes,
                own_places: store.of_agents.then_some(&own_places),
                finds,
                visits: &mut self.visits,
            });
            let short = those(pending & !crowded, |lane| {
                let count = usize::from(finds.counts[lane] - held[lane]);
                (count < search.limit) & (reaches.0[lane] < within.0[lane])
            });
            pending = crowded | short;
            for lane in each(pending) {
                let is_far_off =
                    has(crowded, lane) || usize::from(finds.counts[lane]) < search.limit / 2;
                let reach = if attempt == 0 && is_far_off && is_limited {
                    simd.run_narrow(LocalReach {
                        tree: &store.placed,
                        probe: Probe {
                            squared_reach: squared_reach(within.0[lane]),
                            ..probes[lane]
                        },
                        wanted: ample(search.limit),
                    })
                } else {
                    reaches.0[lane] * if has(crowded, lane) { NARROWER } else { WIDER }
                };
                let reach = within.0[lane].lowered_to(reach);
                // No radius parts targets that are on one spot.
                let is_stuck =
                    reach == reaches.0[lane] || has(crowded, lane) && reaches.0[lane] == 0.0;
                lanes &= !(Bits::from(is_stuck) << lane);
                reaches.0[lane] = reach;
                probes[lane].squared_reach = squared_reach(reaches.0[lane]);
                finds.counts[lane] = held[lane];
            }
            pending &= lanes;
            if pending == 0 {
                break;
            }
        }
        let gathered = lanes & !pending;
        let select = Select {
            finds,
            search,
            lanes: gathered,
            reaches: &reaches,
            keys,
            lists,
        };
        let mut listed = simd.run(BLOCK - gathered.leading_zeros() as usize, select);
        for lane in each(gathered & !listed) {
            // Sort keys could not tell, so distances and ids must.
            self.alone.clear();
            let near = finds
                .of(lane)
                .filter(|&(_, distance)| distance <= reaches.0[lane]);
            self.alone.extend(near.map(|(slot, distance)| TargetRef {
                id: store.slots[slot].id,
                distance,
                slot,
                goal: TargetRef::ABSENT,
            }));
            if self.alone.len() >= search.limit || reaches.0[lane] == within.0[lane] {
                self.alone.sort_unstable_by_key(TargetRef::order);
                self.alone.truncate(search.limit);
                lists.set(lane, &self.alone);
                listed |= 1 << lane;
            }
        }
        (listed, if is_limited { 0 } else { crowded })
    }
}

/// About the geometric mean of how far these agents had to look, which a few who are far from everything hardly move.
fn usual_distance(lists: &Shortlists, wanted: usize, lanes: Bits, within: &Row) -> f32 {
    let last = lists.tiers().get(wanted - 1);
    let (found, distances) = last.map_or((0, within), |last| (last.lanes, &last.distances));
    let sum = |lanes, row: &Row| {
        each(lanes)
            .map(|lane| u64::from(row.0[lane].to_bits()))
            .sum::<u64>()
    };
    let bits = sum(found, distances) + sum(lanes & !found, within);
    f32::from_bits((bits / u64::from(lanes.count_ones())) as u32)
}

/// How many to aim at, so that on even ground few agents find fewer than they want.
fn ample(wanted: usize) -> f32 {
    wanted as f32 + 2.0 * (wanted as f32).sqrt() + 0.5
}

/// How much farther than usual to look for that many.
fn margin(wanted: usize) -> f32 {
    (ample(wanted) / (wanted as f32 - 0.5)).sqrt()
}
