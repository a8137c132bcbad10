//! Walks the spatial index outward from a point, a leaf to a few vectors.

use super::leaf::{Bounds, Leaf, count_as_float};
use super::shortlist::Shortlist;
use super::tree::{Body, ROOT, Tree};
use crate::choose::TargetRef;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, each, prefetch, spans};

/// No child has more than about three quarters of its parent's entries, so this is deep enough for 2³² of them.
const DEEPEST: usize = 72;

/// Offers a shortlist whatever could get on it.
pub(super) struct Query<'a, 's> {
    pub tree: &'a Tree,
    pub from: [f32; 3],
    /// Entries that need more are passed over.
    pub capacity: u32,
    pub shortlist: &'a mut Shortlist<'s>,
    /// Says, from their id and slot, which other entries to pass over.
    pub skip: &'a dyn Fn(u64, u32) -> bool,
    pub most_skipped: usize,
}

/// Rounds the same way for a target and for a box around it, so a box is never the farther.
#[inline(always)]
pub(super) fn length<L: Lanes>([x, y, z]: [L; 3]) -> L {
    (x * x + y * y + z * z).sqrt()
}

impl Work for Query<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let (tree, from) = (self.tree, self.from);
        // The far sides that are still to be visited, and how far off their dividing planes are.
        let mut later = [(0, 0.0); DEEPEST];
        let mut waiting = 0;
        let mut place = ROOT;
        loop {
            let node = &tree.nodes[place];
            match node.body {
                _ if node.bounds.lowest_need > self.capacity => {}
                Body::Leaf(leaf) => self.scan(lanes, &tree.leaves[leaf], &node.bounds),
                Body::Branch {
                    axis,
                    coordinate,
                    children,
                } => {
                    let axis = usize::from(axis);
                    let gap = from[axis] - coordinate;
                    // On one spot, the lower ids come first.
                    let side = usize::from(
                        (from[axis] > coordinate)
                            & (node.bounds.low[axis] < node.bounds.high[axis]),
                    );
                    later[waiting] = (children[1 - side], gap);
                    (place, waiting) = (children[side], waiting + 1);
                    continue;
                }
            }
            loop {
                let Some(last) = waiting.checked_sub(1) else {
                    return;
                };
                let gap;
                ((place, gap), waiting) = (later[last], last);
                if length([gap, 0.0, 0.0]) <= self.shortlist.reach()
                    && self.admits(&tree.nodes[place].bounds)
                {
                    break;
                }
            }
        }
    }
}

impl Query<'_, '_> {
    #[inline(always)]
    fn admits(&self, bounds: &Bounds) -> bool {
        let gap = |axis: usize| {
            self.from[axis]
                .raised_to(bounds.low[axis])
                .lowered_to(bounds.high[axis])
                - self.from[axis]
        };
        self.shortlist
            .admits((length([gap(0), gap(1), gap(2)]).to_bits(), bounds.lowest_id))
    }

    #[inline(always)]
    fn scan<L: Lanes>(&mut self, lanes: L, leaf: &Leaf, bounds: &Bounds) {
        let ([xs, ys, zs], [x, y, z]) = (&leaf.positions, self.from);
        leaf.names.as_chunks::<4>().0.iter().for_each(prefetch);
        let mut distances = Row::ZERO;
        for at in spans::<L>(BLOCK) {
            let offset = [
                lanes.load(xs, at) - lanes.splat(x),
                lanes.load(ys, at) - lanes.splat(y),
                lanes.load(zs, at) - lanes.splat(z),
            ];
            let has_room = lanes
                .load(&leaf.needs, at)
                .at_most(lanes.splat(count_as_float(self.capacity)));
            L::select(has_room, length(offset), lanes.splat(f32::NAN)).store(&mut distances, at);
        }

        let mut near = within(lanes, &distances, self.shortlist.reach());
        let wanted = self.shortlist.limit().saturating_add(self.most_skipped);
        if near.count_ones() as usize > wanted.saturating_add(2) {
            let span = |axis: usize| {
                (bounds.high[axis] - self.from[axis]).raised_to(self.from[axis] - bounds.low[axis])
            };
            let reach = narrow(
                lanes,
                &distances,
                length([span(0), span(1), span(2)]).lowered_to(self.shortlist.reach()),
                wanted,
            );
            let nearer = within(lanes, &distances, reach);
            if nearer.count_ones() as usize >= wanted {
                near = nearer;
                self.shortlist.shorten_reach(reach);
            }
        }
        for at in each(near) {
            let (id, slot) = leaf.names[at];
            if self.most_skipped == 0 || !(self.skip)(id, slot) {
                self.shortlist.offer(TargetRef {
                    id,
                    distance: distances.0[at],
                    slot,
                    goal: TargetRef::ABSENT,
                });
            }
        }
        self.shortlist.tighten(lanes);
    }
}

#[inline(always)]
fn within<L: Lanes>(lanes: L, distances: &Row, reach: f32) -> Bits {
    let mut near = 0;
    for at in spans::<L>(BLOCK) {
        near |= L::bits(lanes.load(distances, at).at_most(lanes.splat(reach))) << at;
    }
    near
}

/// About the shortest reach that takes in `wanted` distances. Counting at a few evenly spaced
/// reaches has no branch to mispredict, which makes it much faster than sorting.
#[inline(always)]
fn narrow<L: Lanes>(lanes: L, distances: &Row, farthest: f32, wanted: usize) -> f32 {
    const PARTS: usize = 5;
    let mut too_short = 0.0;
    let mut step = farthest;
    for _ in 0..2 {
        step *= 1.0 / PARTS as f32;
        let mut short_parts = 0_u8;
        for part in 1..PARTS {
            // Left to itself, the compiler moves these masks into a vector, which takes far longer.
            let near =
                std::hint::black_box(within(lanes, distances, too_short + step * part as f32));
            short_parts += u8::from((near.count_ones() as usize) < wanted);
        }
        too_short += step * f32::from(short_parts);
    }
    too_short + step
}
