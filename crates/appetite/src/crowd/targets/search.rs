//! Walks the spatial index outward from one point.

use super::node::{FAN, Place, Probe, squared_length, squared_reach};
use super::shortlist::Shortlist;
use super::tree::Tree;
use crate::choose::TargetRef;
use crate::lanes::{Lanes, Row, Work, each};

/// Offers a shortlist whatever could get on it.
pub(super) struct Query<'a, 's> {
    pub tree: &'a Tree,
    pub from: [f32; 3],
    pub class: u32,
    pub shortlist: &'a mut Shortlist<'s>,
    /// Says, from their id and slot, which targets of the class to pass over.
    pub skip: Option<&'a dyn Fn(u64, u32) -> bool>,
}

impl Work for Query<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        self.visit(lanes, self.tree.levels().len() - 1, self.tree.root);
    }
}

impl Query<'_, '_> {
    fn visit<L: Lanes>(&mut self, lanes: L, level: usize, node: u32) {
        lanes.enable(
            #[inline(always)]
            |lanes| self.visit_inline(lanes, level, node),
        );
    }

    #[inline(always)]
    fn visit_inline<L: Lanes>(&mut self, lanes: L, level: usize, node: u32) {
        let levels = self.tree.levels();
        let probe = Probe {
            from: self.from,
            squared_reach: squared_reach(self.shortlist.reach()),
            class: self.class,
        };
        let mut distances = Row([0.0; FAN]);
        let mut near = match level {
            0 => levels[0].near::<L, true>(lanes, node, &probe, &mut distances),
            _ => levels[level].near::<L, false>(lanes, node, &probe, &mut distances),
        };
        for at in (0..FAN / L::WIDTH).map(|vector| vector * L::WIDTH) {
            lanes.load(&distances, at).sqrt().store(&mut distances, at);
        }
        let ids = &levels[level].details[node].ids;
        let child = |at: usize| levels[level].child(Place::new(node, at));
        let order = |at: usize| (distances.0[at % FAN].to_bits(), ids[at % FAN]);
        let Some(below) = level.checked_sub(1) else {
            for at in each(near).map(|at| at % FAN) {
                let (id, slot) = (ids[at], child(at));
                if self.skip.is_none_or(|skip| !skip(id, slot)) {
                    self.shortlist.offer(TargetRef {
                        id,
                        distance: distances.0[at],
                        slot,
                        goal: TargetRef::ABSENT,
                    });
                }
            }
            return self.shortlist.tighten(lanes);
        };
        while let Some(at) = each(near).min_by_key(|&at| order(at))
            && self.shortlist.admits(order(at))
        {
            self.visit(lanes, below, child(at));
            near ^= 1 << at;
            for vector in 0..FAN / L::WIDTH {
                let at = vector * L::WIDTH;
                let reach = lanes.splat(self.shortlist.reach());
                near &= !(L::bits(reach.less(lanes.load(&distances, at))) << at);
            }
        }
    }
}

/// Guesses how far from a point this many targets lie, by the size of a leaf near it.
pub(super) struct LocalReach<'a> {
    pub tree: &'a Tree,
    pub probe: Probe,
    pub wanted: f32,
}

impl Work for LocalReach<'_> {
    /// Infinite if there is nothing to go by.
    type Output = f32;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> f32 {
        let levels = self.tree.levels();
        let mut node = self.tree.root;
        let mut squares = Row([0.0; FAN]);
        let mut gap_and_size = [0.0, f32::INFINITY];
        for level in levels[1..].iter().rev() {
            let near = level.near::<L, false>(lanes, node, &self.probe, &mut squares);
            let Some(at) = each(near).min_by_key(|&at| squares.0[at % FAN].to_bits()) else {
                return f32::INFINITY;
            };
            let place = Place::new(node, at);
            let [low, high] = level.corners(place);
            let size = squared_length([high[0] - low[0], high[1] - low[1], high[2] - low[2]]);
            // A leaf of one target has no size, so its parent's stands in.
            let size = if size > 0.0 {
                size
            } else {
                gap_and_size[1] / FAN as f32
            };
            gap_and_size = [squares.0[at % FAN], size];
            node = level.child(place);
        }
        // On a line, a plane or in space, a ball as wide as a leaf holds about as many as the leaf.
        let share = self.wanted / levels[0].members(node, self.probe.class).count_ones() as f32;
        gap_and_size[0].sqrt() + 0.5 * (gap_and_size[1] * share).sqrt()
    }
}
