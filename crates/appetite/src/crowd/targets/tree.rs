//! The spatial index: a B-tree of boxes, over targets in Z-order.
//!
//! A full node is split at the edge of the largest cell that divides its entries. So boxes hardly overlap,
//! there is no cell size to get wrong, and no change costs more than one path from a leaf to the root.

use super::key::{Key, boundary, key};
use super::node::{Bounds, Classes, Entry, FAN, Level, Place};
use crate::lanes::each;
use crate::store::clone_in_place;

/// A node with this few entries tries to merge with the other half of its cell.
const SPARSE: usize = FAN / 4;
/// A merged node has room left, so that it is not split again at once.
const MOST_MERGED: usize = FAN - SPARSE;

#[derive(Default)]
pub(crate) struct Tree {
    /// From the leaves up. Those above the root's are kept for when the tree grows again.
    levels: Vec<Level>,
    /// How many levels are in use. 0 for an empty tree.
    height: usize,
    pub root: u32,
    /// How often a target has been added or moved.
    pub puts: u64,
    /// Empty between calls.
    loose: Vec<Entry>,
}
clone_in_place!(Tree {
    levels,
    height,
    root,
    puts,
    loose
});

impl Tree {
    /// From the leaves up to the root.
    #[inline]
    pub(super) fn levels(&self) -> &[Level] {
        &self.levels[..self.height]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.height == 0
    }

    #[inline]
    pub fn has_class(&self, class: u32) -> bool {
        let top = self.levels().last();
        top.is_some_and(|level| level.members(self.root, class) != 0)
    }

    /// Adds a target of these classes, or moves the one of this slot.
    pub fn put(&mut self, slot: u32, id: u64, position: [f32; 3], classes: Classes) {
        if let Some(place) = self.place_of(0, slot)
            && self.levels[0].corners(place)[0] == position
        {
            return;
        }
        self.puts += 1;
        let entry = Entry {
            child: slot,
            key: key(position, slot),
            bounds: Bounds {
                low: position,
                high: position,
                classes,
                lowest_id: id,
            },
        };
        if let Some(place) = self.place_of(0, slot) {
            let leaf = place.node();
            if self.levels[0].details[leaf].keys.contains(&entry.key) {
                return self.shift(place, position);
            }
            self.remove(slot);
        }
        if self.is_empty() {
            self.add_root();
        }
        let leaf = self.descend(entry.key);
        self.insert(0, leaf, entry);
    }

    pub fn remove(&mut self, slot: u32) {
        if let Some(place) = self.place_of(0, slot) {
            self.remove_entry(0, place);
        }
    }

    /// Puts a target into each of these classes, or takes it out. Never allocates, as it is called in a tick.
    #[inline]
    pub fn toggle_classes(&mut self, slot: u32, mut classes: Classes) {
        let mut child = slot;
        for level in &mut self.levels[..self.height] {
            let Some(place) = level.place_of(child).filter(|_| classes != 0) else {
                return;
            };
            classes = level.toggle_classes(place, classes);
            child = place.node();
        }
    }

    /// More than the number of any leaf.
    pub fn leaves(&self) -> usize {
        self.levels()
            .first()
            .map_or(1, |it| it.details.places().len())
    }

    /// Visits the number of each leaf, those under one node together.
    pub fn each_leaf(&self, mut visit: impl FnMut(u32)) {
        fn descend(branches: &[Level], node: u32, visit: &mut impl FnMut(u32)) {
            let Some((level, below)) = branches.split_last() else {
                return visit(node);
            };
            for lane in each(level.details[node].used) {
                descend(below, level.children(node)[lane], visit);
            }
        }
        if let Some((_, branches)) = self.levels().split_first() {
            descend(branches, self.root, &mut visit);
        }
    }

    /// A number that only the entries of one leaf share. They are near one another.
    #[inline]
    pub fn leaf_of(&self, slot: u32) -> u32 {
        self.place_of(0, slot).map_or(0, Place::node)
    }

    /// Where a level keeps a slot, or a node of the level below. The root is kept nowhere.
    #[inline]
    pub(super) fn place_of(&self, level: usize, child: u32) -> Option<Place> {
        self.levels().get(level)?.place_of(child)
    }

    fn add_root(&mut self) {
        if self.levels.len() == self.height {
            self.levels.push(Level::default());
            self.levels[0].holds_targets = true;
        }
        self.root = self.levels[self.height].add_node();
        self.height += 1;
    }

    /// The leaf that a key belongs in.
    fn descend(&mut self, key: Key) -> u32 {
        let mut node = self.root;
        let mut keys = 0..Key::MAX;
        for level in self.levels[1..self.height].iter_mut().rev() {
            let [mut before, mut after] = level.around(node, key);
            if let (None, Some(first)) = (before, after) {
                // The node that came first has gone, so the next takes over its keys.
                level.set_key(first, keys.start);
                [before, after] = level.around(node, key);
            }
            let place = before.expect("a node's first key is not above its own");
            keys = level.key(place)..after.map_or(keys.end, |after| level.key(after));
            node = level.child(place);
        }
        self.levels[0].details[node].keys = keys;
        node
    }

    /// Moves a target within its leaf.
    fn shift(&mut self, mut place: Place, position: [f32; 3]) {
        let mut corners = [position; 2];
        for level in 0..self.height {
            let old = self.levels[level].corners(place);
            self.levels[level].set_corners(place, corners);
            let Some(above) = self.place_of(level + 1, place.node()) else {
                return;
            };
            let [low, high] = self.levels[level + 1].corners(above);
            let is_harmless = |axis: usize| {
                let stays = |side: usize| old[side][axis] == corners[side][axis];
                let is_inside =
                    |[from, to]: [[f32; 3]; 2]| (low[axis] < from[axis]) & (to[axis] < high[axis]);
                stays(0) & stays(1) | is_inside(old) & is_inside(corners)
            };
            if is_harmless(0) & is_harmless(1) & is_harmless(2) {
                return;
            }
            corners = self.levels[level].enclosing_corners(place.node());
            place = above;
        }
    }

    fn insert(&mut self, level: usize, node: u32, entry: Entry) {
        if self.levels[level].count(node) < FAN {
            self.levels[level].add(node, &entry);
            return self.refit(level, node);
        }
        let sibling = self.split(level, node, entry);
        let parent = match self.place_of(level + 1, node) {
            Some(place) => place.node(),
            None => {
                self.add_root();
                let old_root = self.entry_for(level, node, 0);
                self.levels[level + 1].add(self.root, &old_root);
                self.root
            }
        };
        self.refit(level, node);
        self.insert(level + 1, parent, sibling);
    }

    /// Shares a full node's entries, and one more, with a new node. Gives the entry for that.
    fn split(&mut self, level: usize, node: u32, extra: Entry) -> Entry {
        let (nodes, entries) = (&mut self.levels[level], &mut self.loose);
        entries.push(extra);
        nodes.take_entries(node, entries);
        entries.sort_unstable_by_key(|entry| entry.key);
        let start = |at: usize| match nodes.holds_targets {
            true => boundary(entries[at - 1].key, entries[at].key),
            false => entries[at].key,
        };
        let roundness = |&at: &usize| (start(at).trailing_zeros(), FAN - at.abs_diff(FAN / 2));
        let cut = (1..=FAN).max_by_key(roundness).unwrap_or(FAN / 2);
        let key = start(cut);
        let sibling = nodes.add_node();
        for (at, entry) in entries.drain(..).enumerate() {
            nodes.add(if at < cut { node } else { sibling }, &entry);
        }
        self.entry_for(level, sibling, key)
    }

    fn entry_for(&self, level: usize, node: u32, key: Key) -> Entry {
        Entry {
            child: node,
            key,
            bounds: self.levels[level].enclose(node),
        }
    }

    fn remove_entry(&mut self, level: usize, place: Place) {
        let node = place.node();
        self.levels[level].remove(place);
        let count = self.levels[level].count(node);
        match self.place_of(level + 1, node) {
            Some(above) if count == 0 => self.remove_node(level, above),
            Some(above) => {
                self.refit(level, node);
                if count <= SPARSE {
                    self.merge(level, above);
                }
            }
            None => self.lower_root(),
        }
    }

    /// Removes an empty node, given its place in the level above.
    fn remove_node(&mut self, level: usize, above: Place) {
        let node = self.levels[level + 1].child(above);
        self.levels[level].details.remove(node);
        self.remove_entry(level + 1, above);
    }

    /// Removes roots for as long as they have one node under them, or nothing.
    fn lower_root(&mut self) {
        while let Some(level) = self.levels[..self.height].last_mut()
            && level.count(self.root) <= usize::from(!level.holds_targets)
        {
            level.details.remove(self.root);
            if let Some(lane) = each(level.details[self.root].used).next() {
                let only = Place::new(self.root, lane);
                self.root = level.child(only);
                level.remove(only);
            }
            self.height -= 1;
        }
    }

    /// Joins a node to the other half of its cell, if that is one node and they fit together.
    fn merge(&mut self, level: usize, place: Place) {
        let parents = &self.levels[level + 1];
        let around = |key| parents.around(place.node(), key);
        let previous = |place| around(parents.key(place).checked_sub(1)?)[0];
        let next = |place| around(parents.key(place))[1];
        // The edges of the parent's own cell are the roundest.
        let roundness = |place: Option<Place>| {
            let inner = place.filter(|&place| previous(place).is_some());
            inner.map_or(u32::MAX, |place| parents.key(place).trailing_zeros())
        };
        let (Some(first), Some(second)) = (match roundness(Some(place)) < roundness(next(place)) {
            true => (previous(place), Some(place)),
            false => (Some(place), next(place)),
        }) else {
            return;
        };
        let [kept, emptied] = [first, second].map(|place| parents.child(place));
        let nodes = &self.levels[level];
        if nodes.count(kept) + nodes.count(emptied) > MOST_MERGED
            || roundness(Some(second)) > roundness(Some(first)).min(roundness(next(second)))
        {
            return;
        }
        let nodes = &mut self.levels[level];
        nodes.take_entries(emptied, &mut self.loose);
        for entry in self.loose.drain(..) {
            nodes.add(kept, &entry);
        }
        self.refit(level, kept);
        self.remove_node(level, second);
    }

    /// Brings the bounds above a node up to date.
    fn refit(&mut self, mut level: usize, mut node: u32) {
        while let Some(place) = self.place_of(level + 1, node) {
            let bounds = self.levels[level].enclose(node);
            level += 1;
            if self.levels[level].bounds(place) == bounds {
                return;
            }
            self.levels[level].set_bounds(place, &bounds);
            node = place.node();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::mix;

    /// Checks that every entry encloses just what is under it. Gives the number of targets and of leaves.
    fn check(tree: &Tree, level: usize, node: u32) -> [usize; 2] {
        let nodes = &tree.levels[level];
        let Some(below) = level.checked_sub(1) else {
            return [nodes.count(node), 1];
        };
        each(nodes.details[node].used).fold([0; 2], |[targets, leaves], lane| {
            let place = Place::new(node, lane);
            let child = nodes.child(place);
            assert!(nodes.place_of(child) == Some(place));
            assert!(nodes.bounds(place) == tree.levels[below].enclose(child));
            let under = check(tree, below, child);
            [targets + under[0], leaves + under[1]]
        })
    }

    #[test]
    fn the_tree_stays_shallow_full_and_tight_as_targets_come_move_and_go() {
        const COUNT: u32 = 5000;
        fn random(seed: u32) -> f32 {
            (mix(seed.into()) >> 40) as f32 / (1 << 24) as f32
        }
        let worlds: [fn(u32) -> [f32; 3]; 6] = [
            |_| [0.0; 3],
            |at| [random(at) * 1e3, random(!at) * 1e3, 0.0],
            |at| [random(at) * 1e3 + 2.0, random(!at) * 1e3, 0.0],
            |at| [at as f32, 0.0, -1.0],
            |at| [(random(at) - 0.5) * f32::MAX, random(!at) * 1e30, 0.0],
            |at| [random(at), random(!at), random(at + COUNT)],
        ];
        let mut tree = Tree::default();
        let mut classes = [0b11; COUNT as usize];
        for world in worlds {
            for (slot, classes) in (0..).zip(&mut classes) {
                tree.put(slot, mix(slot.into()), world(slot), *classes);
                let toggled = Classes::from(random(slot) < 0.9) << 1;
                tree.toggle_classes(slot, toggled);
                *classes ^= toggled;
            }
            let [targets, leaves] = check(&tree, tree.height - 1, tree.root);
            assert_eq!(targets, COUNT as usize);
            assert!(
                tree.height <= 5 && targets > 6 * leaves,
                "{} {leaves}",
                tree.height
            );
        }

        (0..COUNT)
            .filter(|slot| slot % 10 != 0)
            .for_each(|slot| tree.remove(slot));
        let [targets, leaves] = check(&tree, tree.height - 1, tree.root);
        assert!(targets == 500 && targets > 4 * leaves, "{leaves}");
        (0..COUNT).for_each(|slot| tree.remove(slot));
        assert!(tree.is_empty());
    }
}
