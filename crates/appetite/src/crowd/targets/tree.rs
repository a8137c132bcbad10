//! The spatial index: a k-d tree that rebuilds any part of itself that grows lopsided.
//!
//! Unlike a grid it has no cell size to get wrong, so a tight cluster and a world a million units
//! wide cost the same. Each node knows how free its freest target is, so full ones are skipped wholesale.

use super::shortlist::Shortlist;
use crate::choose::Seen;
use crate::lanes::{Bits, Lanes, each, first};
use crate::store::{Slab, clone_in_place};

const LEAF: usize = 16;
const ROOT: u32 = 0;

#[derive(Default)]
pub(super) struct Tree {
    nodes: Slab<Node>,
    leaves: Slab<Leaf>,
    /// For each slot, the node of the leaf that holds it.
    homes: Vec<Option<u32>>,
    /// Empty between calls.
    loose: Vec<Entry>,
}
clone_in_place!(Tree {
    nodes,
    leaves,
    homes,
    loose
});

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub position: [f32; 3],
    pub id: u64,
    pub slot: u32,
    /// The lowest capacity under which it would have room.
    pub need: u32,
}

#[derive(Clone, Copy)]
struct Node {
    bounds: Bounds,
    count: u32,
    parent: u32,
    body: Body,
}

/// What is true of every entry under a node.
#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    low: [f32; 3],
    high: [f32; 3],
    lowest_need: u32,
    lowest_id: u64,
}

#[derive(Clone, Copy)]
enum Body {
    Leaf(u32),
    /// What sorts before `(coordinate, id)` goes in the first child. Ids split a heap on one spot.
    Branch {
        axis: u8,
        coordinate: f32,
        id: u64,
        children: [u32; 2],
    },
}

#[derive(Clone, Copy, Default)]
struct Leaf {
    positions: [[f32; LEAF]; 3],
    needs: [u32; LEAF],
    slots: [u32; LEAF],
    ids: [u64; LEAF],
}

/// Rounds the same way for a target and for a box around it, so a box is never the farther.
#[inline]
pub(super) fn length([x, y, z]: [f32; 3]) -> f32 {
    (x * x + y * y + z * z).sqrt()
}

impl Tree {
    /// Adds an entry, or replaces the one of its slot.
    pub fn put(&mut self, entry: Entry) {
        if self.nodes.places().is_empty() {
            let body = Body::Leaf(self.leaves.insert(Leaf::default()));
            self.nodes.insert(Node {
                bounds: Bounds::EMPTY,
                count: 0,
                parent: ROOT,
                body,
            });
        }
        let (mut node, mut leaf) = self.descend(&entry);
        if let Some((home, _, place)) = self.locate(entry.slot) {
            if home == node {
                self.leaves[leaf].set(place, &entry);
                return self.refit(node);
            }
            self.remove(entry.slot);
            (node, leaf) = self.descend(&entry);
        }

        self.homes
            .resize(self.homes.len().max(entry.slot as usize + 1), None);
        let count = self.nodes[node].count as usize;
        if count < LEAF {
            self.leaves[leaf].set(count, &entry);
            self.homes[entry.slot as usize] = Some(node);
        } else {
            self.loose.push(entry);
            self.rebuild(node);
            self.nodes[node].count -= 1;
        }
        self.recount(node, 1);
    }

    pub fn remove(&mut self, slot: u32) {
        if let Some((node, leaf, place)) = self.locate(slot) {
            let last = self.leaves[leaf].get(self.nodes[node].count as usize - 1);
            self.leaves[leaf].set(place, &last);
            self.homes[slot as usize] = None;
            self.recount(node, -1);
        }
    }

    /// Never allocates, as it is called in a tick.
    #[inline]
    pub fn set_need(&mut self, slot: u32, need: u32) {
        let Some((mut node, leaf, place)) = self.locate(slot) else {
            return;
        };
        let needs = &mut self.leaves[leaf].needs;
        needs[place] = need;
        let mut lowest = needs[..self.nodes[node].count as usize]
            .iter()
            .copied()
            .fold(u32::MAX, u32::min);
        while std::mem::replace(&mut self.nodes[node].bounds.lowest_need, lowest) != lowest
            && node != ROOT
        {
            node = self.nodes[node].parent;
            if let Body::Branch { children, .. } = self.nodes[node].body {
                lowest = children
                    .map(|child| self.nodes[child].bounds.lowest_need)
                    .into_iter()
                    .fold(u32::MAX, u32::min);
            }
        }
    }

    /// Offers the shortlist whatever could get on it, among the entries that `capacity` has room on.
    #[inline]
    pub fn search(
        &self,
        from: [f32; 3],
        capacity: u32,
        shortlist: &mut Shortlist,
        skip: &impl Fn(&Seen) -> bool,
    ) {
        if !self.nodes.places().is_empty() && self.nodes[ROOT].count > 0 {
            self.search_under(&self.nodes[ROOT], from, capacity, shortlist, skip);
        }
    }

    fn search_under(
        &self,
        node: &Node,
        from: [f32; 3],
        capacity: u32,
        shortlist: &mut Shortlist,
        skip: &impl Fn(&Seen) -> bool,
    ) {
        match node.body {
            Body::Branch { children, .. } => {
                let mut children = children.map(|child| {
                    let child = &self.nodes[child];
                    (
                        (
                            child.bounds.distance(from).to_bits(),
                            child.bounds.lowest_id,
                        ),
                        child,
                    )
                });
                if children[1].0 < children[0].0 {
                    children.swap(0, 1);
                }
                for (order, child) in children {
                    if child.bounds.lowest_need <= capacity && shortlist.admits(order) {
                        self.search_under(child, from, capacity, shortlist, skip);
                    }
                }
            }
            Body::Leaf(leaf) => {
                let leaf = &self.leaves[leaf];
                let [xs, ys, zs] = &leaf.positions;
                let distances: [f32; LEAF] = std::array::from_fn(|at| {
                    length([xs[at] - from[0], ys[at] - from[1], zs[at] - from[2]])
                });
                let reach = shortlist.reach();
                let near = (0..LEAF).fold(0, |near, at| {
                    near | Bits::from((distances[at] <= reach) & (leaf.needs[at] <= capacity)) << at
                });
                for at in each(near & first(node.count as usize)) {
                    let seen = Seen {
                        id: leaf.ids[at],
                        distance: distances[at],
                        slot: leaf.slots[at],
                        goal: Seen::ABSENT,
                    };
                    if !skip(&seen) {
                        shortlist.offer(seen);
                    }
                }
                shortlist.tighten();
            }
        }
    }

    /// The node and the leaf that an entry belongs in.
    fn descend(&self, entry: &Entry) -> (u32, u32) {
        let mut node = ROOT;
        loop {
            match self.nodes[node].body {
                Body::Leaf(leaf) => return (node, leaf),
                Body::Branch {
                    axis,
                    coordinate,
                    id,
                    children,
                } => {
                    node = children[usize::from(
                        (entry.position[usize::from(axis)], entry.id) >= (coordinate, id),
                    )];
                }
            }
        }
    }

    /// The node and the leaf that hold a slot, and its place there.
    #[inline]
    fn locate(&self, slot: u32) -> Option<(u32, u32, usize)> {
        let node = (*self.homes.get(slot as usize)?)?;
        let Body::Leaf(leaf) = self.nodes[node].body else {
            return None;
        };
        Some((
            node,
            leaf,
            self.leaves[leaf]
                .slots
                .iter()
                .position(|&held| held == slot)?,
        ))
    }

    /// Accounts for an entry more or less under a node, and rebuilds the highest part that this unbalances.
    fn recount(&mut self, changed: u32, change: i32) {
        let (mut node, mut lopsided) = (changed, None);
        loop {
            let count = self.nodes[node].count.wrapping_add_signed(change);
            self.nodes[node].count = count;
            if let Body::Branch { children, .. } = self.nodes[node].body {
                let smaller = self.nodes[children[0]]
                    .count
                    .min(self.nodes[children[1]].count);
                if smaller < count / 4 || count as usize <= LEAF / 2 {
                    lopsided = Some(node);
                }
            }
            if node == ROOT {
                break;
            }
            node = self.nodes[node].parent;
        }
        if let Some(node) = lopsided {
            self.rebuild(node);
        }
        self.refit(lopsided.unwrap_or(changed));
    }

    /// Brings the bounds of a node, and of those above it, up to date.
    fn refit(&mut self, changed: u32) {
        let mut node = changed;
        loop {
            let bounds = self.measure(node);
            let same = std::mem::replace(&mut self.nodes[node].bounds, bounds) == bounds;
            if node == ROOT || same && node != changed {
                return;
            }
            node = self.nodes[node].parent;
        }
    }

    fn measure(&self, node: u32) -> Bounds {
        match self.nodes[node].body {
            Body::Branch {
                children: [a, b], ..
            } => self.nodes[a].bounds.with(self.nodes[b].bounds),
            Body::Leaf(leaf) => {
                Bounds::of((0..self.nodes[node].count as usize).map(|at| self.leaves[leaf].get(at)))
            }
        }
    }

    /// Builds a node anew from the entries under it and the loose ones.
    fn rebuild(&mut self, node: u32) {
        self.dismantle(node);
        let mut loose = std::mem::take(&mut self.loose);
        self.build(node, &mut loose);
        loose.clear();
        self.loose = loose;
    }

    fn dismantle(&mut self, node: u32) {
        match self.nodes[node].body {
            Body::Leaf(leaf) => {
                self.loose.extend(
                    (0..self.nodes[node].count as usize).map(|at| self.leaves[leaf].get(at)),
                );
                self.leaves.remove(leaf);
            }
            Body::Branch { children, .. } => {
                for child in children {
                    self.dismantle(child);
                    self.nodes.remove(child);
                }
            }
        }
    }

    fn build(&mut self, node: u32, entries: &mut [Entry]) {
        let (bounds, count) = (Bounds::of(entries.iter().copied()), entries.len());
        let body = if count <= LEAF {
            let mut leaf = Leaf::default();
            for (at, entry) in entries.iter().enumerate() {
                leaf.set(at, entry);
                self.homes[entry.slot as usize] = Some(node);
            }
            Body::Leaf(self.leaves.insert(leaf))
        } else {
            let width = |axis: &usize| bounds.high[*axis] - bounds.low[*axis];
            let axis = (0..3)
                .max_by(|a, b| width(a).total_cmp(&width(b)))
                .unwrap_or(0);
            // Adding 0 makes -0 sort as 0, as it does in `descend`.
            let by_axis = |a: &Entry, b: &Entry| {
                (a.position[axis] + 0.0)
                    .total_cmp(&(b.position[axis] + 0.0))
                    .then(a.id.cmp(&b.id))
            };
            let middle = *entries.select_nth_unstable_by(count / 2, by_axis).1;
            let (before, after) = entries.split_at_mut(count / 2);
            let children = [before, after].map(|half| {
                let child = self.nodes.insert(Node {
                    parent: node,
                    ..self.nodes[node]
                });
                self.build(child, half);
                child
            });
            Body::Branch {
                axis: axis as u8,
                coordinate: middle.position[axis],
                id: middle.id,
                children,
            }
        };
        self.nodes[node] = Node {
            bounds,
            count: count as u32,
            body,
            ..self.nodes[node]
        };
    }
}

impl Bounds {
    const EMPTY: Self = Self {
        low: [f32::INFINITY; 3],
        high: [f32::NEG_INFINITY; 3],
        lowest_need: u32::MAX,
        lowest_id: u64::MAX,
    };

    fn of(entries: impl Iterator<Item = Entry>) -> Self {
        entries.fold(Self::EMPTY, |bounds, entry| {
            bounds.with(Self {
                low: entry.position,
                high: entry.position,
                lowest_need: entry.need,
                lowest_id: entry.id,
            })
        })
    }

    #[inline]
    fn with(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| self.low[axis].lowered_to(other.low[axis])),
            high: std::array::from_fn(|axis| self.high[axis].raised_to(other.high[axis])),
            lowest_need: self.lowest_need.min(other.lowest_need),
            lowest_id: self.lowest_id.min(other.lowest_id),
        }
    }

    #[inline]
    fn distance(&self, from: [f32; 3]) -> f32 {
        length(std::array::from_fn(|axis| {
            from[axis]
                .raised_to(self.low[axis])
                .lowered_to(self.high[axis])
                - from[axis]
        }))
    }
}

impl Leaf {
    #[inline]
    fn get(&self, at: usize) -> Entry {
        Entry {
            position: [0, 1, 2].map(|axis| self.positions[axis][at]),
            id: self.ids[at],
            slot: self.slots[at],
            need: self.needs[at],
        }
    }

    fn set(&mut self, at: usize, entry: &Entry) {
        for (axis, coordinate) in self.positions.iter_mut().zip(entry.position) {
            axis[at] = coordinate;
        }
        (self.ids[at], self.slots[at], self.needs[at]) = (entry.id, entry.slot, entry.need);
    }
}
