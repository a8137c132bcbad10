//! The spatial index: a k-d tree that rebuilds any part of itself that grows lopsided.
//!
//! Unlike a grid it has no cell size to get wrong, so a tight cluster and a world a million units
//! wide cost the same. Each node knows how free its freest target is, so full ones are skipped wholesale.

use super::leaf::{Bounds, Entry, Leaf, count_as_float};
use crate::lanes::BLOCK;
use crate::store::{Slab, clone_in_place};

pub(super) const ROOT: u32 = 0;

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Slab<Node>,
    pub leaves: Slab<Leaf>,
    /// Where each slot's entry is.
    input_storage: Vec<Option<InputStorage>>,
    /// Empty between calls.
    loose: Vec<Entry>,
    /// How many entries have been put since the shapes were last looked at.
    puts: u32,
}
clone_in_place!(Tree {
    nodes,
    leaves,
    input_storage,
    loose,
    puts
});

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node {
    pub bounds: Bounds,
    count: u32,
    parent: u32,
    pub body: Body,
}

#[derive(Clone, Copy)]
pub(super) enum Body {
    Leaf(u32),
    /// Entries before the coordinate go in the first child, and entries after it in the second.
    /// Entries exactly on the coordinate are divided by id, so that many targets on one spot can still be split.
    Branch {
        axis: u8,
        coordinate: f32,
        children: [u32; 2],
    },
}

#[derive(Clone, Copy)]
struct InputStorage {
    node: u32,
    leaf: u32,
    at: u8,
}

impl Tree {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.places().is_empty() || self.nodes[ROOT].count == 0
    }

    /// Adds an entry, or replaces the one of its slot.
    pub fn put(&mut self, entry: Entry) {
        if self.nodes.places().is_empty() {
            let body = Body::Leaf(self.leaves.insert(Leaf::EMPTY));
            self.nodes.insert(Node {
                bounds: Bounds::EMPTY,
                count: 0,
                parent: ROOT,
                body,
            });
        }
        self.puts += 1;
        if self.puts > self.nodes[ROOT].count / 8 {
            self.puts = 0;
            self.reshape(ROOT);
        }
        if let Some(storage) = self.storage(entry.slot) {
            if self.may_stay(storage, &entry) {
                return self.replace(storage, &entry);
            }
            self.remove(entry.slot);
        }

        self.input_storage
            .resize(self.input_storage.len().max(entry.slot as usize + 1), None);
        let (node, leaf) = self.descend(&entry);
        let count = self.nodes[node].count as usize;
        if count < BLOCK {
            self.settle(
                InputStorage {
                    node,
                    leaf,
                    at: count as u8,
                },
                &entry,
            );
            self.nodes[node].count += 1;
            self.nodes[node].bounds = self.nodes[node].bounds.with(entry.bounds());
        } else {
            self.loose.push(entry);
            self.rebuild(node);
        }
        self.recount_above(node);
    }

    pub fn remove(&mut self, slot: u32) {
        let Some(storage) = self.storage(slot) else {
            return;
        };
        let InputStorage { node, leaf, at } = storage;
        let gone = self.leaves[leaf].get(at.into());
        let last = self.nodes[node].count as usize - 1;
        self.settle(storage, &self.leaves[leaf].get(last));
        self.leaves[leaf].clear(last);
        self.input_storage[slot as usize] = None;
        self.nodes[node].count -= 1;
        let bounds = &mut self.nodes[node].bounds;
        if bounds.rest_on(gone.position) || bounds.lowest_id == gone.id {
            self.measure(node, leaf);
        } else {
            bounds.lowest_need = self.leaves[leaf].lowest_need();
        }
        self.recount_above(node);
    }

    /// Never allocates, as it is called in a tick.
    #[inline]
    pub fn set_need(&mut self, slot: u32, need: u32) {
        let Some(InputStorage { node, leaf, at }) = self.storage(slot) else {
            return;
        };
        let leaf = &mut self.leaves[leaf];
        let old = std::mem::replace(&mut leaf.needs.0[usize::from(at)], count_as_float(need));
        let lowest = &mut self.nodes[node].bounds.lowest_need;
        let new = if need > *lowest && old == count_as_float(*lowest) {
            leaf.lowest_need()
        } else {
            need.min(*lowest)
        };
        if std::mem::replace(lowest, new) != new {
            self.refit_above(node);
        }
    }

    #[inline]
    fn storage(&self, slot: u32) -> Option<InputStorage> {
        *self.input_storage.get(slot as usize)?
    }

    fn settle(&mut self, storage: InputStorage, entry: &Entry) {
        self.leaves[storage.leaf].set(storage.at.into(), entry);
        self.input_storage[entry.slot as usize] = Some(storage);
    }

    /// Most moves are short, and stay among the same neighbours.
    fn may_stay(&self, storage: InputStorage, entry: &Entry) -> bool {
        let Bounds { low, high, .. } = self.nodes[storage.node].bounds;
        (0..3).all(|axis| (low[axis]..=high[axis]).contains(&entry.position[axis]))
            || self.descend(entry).0 == storage.node
    }

    fn replace(&mut self, InputStorage { node, leaf, at }: InputStorage, entry: &Entry) {
        let old = self.leaves[leaf].get(at.into());
        let bounds = self.nodes[node].bounds;
        self.leaves[leaf].set(at.into(), entry);
        if old.need != entry.need
            || old.position != entry.position
                && (bounds.rest_on(old.position) || self.nodes[node].count == 1)
        {
            self.measure(node, leaf);
        } else {
            self.nodes[node].bounds = bounds.with(entry.bounds());
        }
        if self.nodes[node].bounds != bounds {
            self.refit_above(node);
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
                    children,
                } => {
                    let along = entry.position[usize::from(axis)];
                    let after = along > coordinate
                        || along == coordinate
                            && entry.id >= self.nodes[children[1]].bounds.lowest_id;
                    node = children[usize::from(after)];
                }
            }
        }
    }

    fn measure(&mut self, node: u32, leaf: u32) {
        self.nodes[node].bounds =
            Bounds::of((0..self.nodes[node].count as usize).map(|at| self.leaves[leaf].get(at)));
    }

    /// The two children of a node's parent, and the parent.
    #[inline]
    fn family(&self, node: u32) -> Option<([&Node; 2], u32)> {
        let parent = self.nodes[node].parent;
        match self.nodes[parent].body {
            Body::Branch {
                children: [a, b], ..
            } if node != ROOT => Some(([&self.nodes[a], &self.nodes[b]], parent)),
            _ => None,
        }
    }

    /// Brings the bounds above a node up to date.
    fn refit_above(&mut self, mut node: u32) {
        while let Some(([a, b], parent)) = self.family(node) {
            let bounds = a.bounds.with(b.bounds);
            if std::mem::replace(&mut self.nodes[parent].bounds, bounds) == bounds {
                return;
            }
            node = parent;
        }
    }

    /// Brings the bounds and counts above a node up to date, and rebuilds the highest part that is out of balance.
    fn recount_above(&mut self, mut node: u32) {
        let mut lopsided = None;
        while let Some(([a, b], parent)) = self.family(node) {
            let bounds = a.bounds.with(b.bounds);
            let count = a.count + b.count;
            if a.count.min(b.count) < count / 4 || count as usize <= BLOCK / 2 {
                lopsided = Some(parent);
            }
            (self.nodes[parent].bounds, self.nodes[parent].count) = (bounds, count);
            node = parent;
        }
        if let Some(node) = lopsided {
            self.rebuild(node);
        }
    }

    /// Rebuilds the parts that have come to be split the narrow way, as when a crowd spreads out from one spot.
    fn reshape(&mut self, node: u32) {
        let Node {
            bounds,
            body: Body::Branch { axis, children, .. },
            ..
        } = self.nodes[node]
        else {
            return;
        };
        if (0..3).any(|other| bounds.width(other) > 3.0 * bounds.width(axis.into())) {
            self.rebuild(node);
        } else {
            children.into_iter().for_each(|child| self.reshape(child));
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
        let bounds = Bounds::of(entries.iter().copied());
        let count = entries.len();
        let body = if count <= BLOCK {
            let leaf = self.leaves.insert(Leaf::EMPTY);
            entries
                .iter()
                .zip(0..)
                .for_each(|(entry, at)| self.settle(InputStorage { node, leaf, at }, entry));
            Body::Leaf(leaf)
        } else {
            // On one spot the axes take turns, so that those who leave it are kept apart from those who stay.
            let axes = (0..3).map(|turn| (turn + count.ilog2() as usize) % 3);
            let axis = axes
                .max_by(|&a, &b| bounds.width(a).total_cmp(&bounds.width(b)))
                .unwrap_or(0);
            // Adding 0 makes -0 sort as 0, as it does in `descend`.
            let by_axis = |a: &Entry, b: &Entry| {
                (a.position[axis] + 0.0)
                    .total_cmp(&(b.position[axis] + 0.0))
                    .then(a.id.cmp(&b.id))
            };
            let coordinate = entries
                .select_nth_unstable_by(count / 2, by_axis)
                .1
                .position[axis];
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
                coordinate,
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
