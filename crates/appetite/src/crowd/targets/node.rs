//! The nodes of the spatial index, laid out for vectors.

use super::key::{Key, key};
use crate::lanes::{Bits, Lanes, Row, each, prefetch};
use crate::store::{Slab, clone_in_place};

/// How many entries a node has room for: a cache line of each of their coordinates.
pub(super) const FAN: usize = 16;

/// A bit for each [class](super::classes) of target.
pub(super) type Classes = u32;

/// The nodes of one height. Those of the lowest level hold targets, and the others hold nodes of the level below.
#[derive(Default)]
pub(super) struct Level {
    /// What a search of a block reads is kept apart from the rest, so that more of it fits in the cache.
    nodes: Vec<Node>,
    pub details: Slab<Details>,
    /// The lowest level has neither of these, since a target is a point and its key follows from that.
    highs: Vec<[Row<FAN>; 3]>,
    keys: Vec<[Key; FAN]>,
    pub holds_targets: bool,
    /// Where the entry of each child is.
    places: Vec<Place>,
}
clone_in_place!(Level {
    nodes,
    details,
    highs,
    keys,
    holds_targets,
    places
});

/// Entries are in no order. An unused lane is in no class, and has NaN for its coordinates.
#[derive(Clone)]
#[repr(C)]
struct Node {
    /// For each class, the lanes that have a target of it.
    members: [u16; Classes::BITS as usize],
    /// Slots, or nodes of the level below.
    children: [u32; FAN],
    low: [Row<FAN>; 3],
}

#[derive(Clone)]
pub(super) struct Details {
    /// The lowest id under each entry.
    pub ids: [u64; FAN],
    pub used: Bits,
    /// Keys that are known to belong here, which spares most moves a descent.
    pub keys: std::ops::Range<Key>,
}

/// A target, or a whole node as its parent sees it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub child: u32,
    /// A target's own key, or the lowest that belongs in a node.
    pub key: Key,
    pub bounds: Bounds,
}

/// What holds for all the targets under an entry.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub low: [f32; 3],
    pub high: [f32; 3],
    /// Those that any of them is in.
    pub classes: Classes,
    pub lowest_id: u64,
}

/// A node, and a lane in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place(u32);

impl Place {
    pub const NOWHERE: Self = Self(u32::MAX);

    #[inline]
    pub fn new(node: u32, lane: usize) -> Self {
        Self(node * FAN as u32 + lane as u32)
    }

    #[inline]
    pub fn node(self) -> u32 {
        self.0 / FAN as u32
    }

    #[inline]
    pub fn lane(self) -> usize {
        self.0 as usize % FAN
    }
}

/// Rounds the same way for a target and for a box around it, so a box is never the farther.
#[inline(always)]
pub(crate) fn squared_length<L: Lanes>([x, y, z]: [L; 3]) -> L {
    x * x + y * y + z * z
}

#[inline(always)]
pub(crate) fn distance(from: [f32; 3], to: [f32; 3]) -> f32 {
    squared_length([to[0] - from[0], to[1] - from[1], to[2] - from[2]]).sqrt()
}

/// At least the square of any length that rounds to this reach, and hardly more.
#[inline(always)]
pub(super) fn squared_reach(reach: f32) -> f32 {
    reach * reach * (1.0 + 4.0 * f32::EPSILON) + f32::MIN_POSITIVE
}

const UNUSED: Row<FAN> = Row([f32::NAN; FAN]);

impl Level {
    pub fn add_node(&mut self) -> u32 {
        let node = self.details.insert(Details {
            ids: [u64::MAX; FAN],
            used: 0,
            keys: 0..0,
        });
        // A node that is used again was left empty.
        if self.nodes.len() == node as usize {
            self.nodes.push(Node {
                members: [0; _],
                children: [0; FAN],
                low: [UNUSED; 3],
            });
            if !self.holds_targets {
                self.highs.push([UNUSED; 3]);
                self.keys.push([0; FAN]);
            }
        }
        node
    }

    #[inline]
    pub fn count(&self, node: u32) -> usize {
        self.details[node].used.count_ones() as usize
    }

    #[inline]
    pub fn place_of(&self, child: u32) -> Option<Place> {
        let place = self.places.get(child as usize).copied();
        place.filter(|&place| place != Place::NOWHERE)
    }

    /// The node must have room.
    pub fn add(&mut self, node: u32, entry: &Entry) {
        let place = Place::new(node, self.details[node].used.trailing_ones() as usize);
        self.details[node].used |= 1 << place.lane();
        self.nodes[node as usize].children[place.lane()] = entry.child;
        self.set_bounds(place, &entry.bounds);
        self.set_key(place, entry.key);
        let child = entry.child as usize;
        self.places
            .resize(self.places.len().max(child + 1), Place::NOWHERE);
        self.places[child] = place;
    }

    pub fn remove(&mut self, place: Place) {
        let nothing = Bounds {
            low: [f32::NAN; 3],
            high: [f32::NAN; 3],
            classes: 0,
            lowest_id: u64::MAX,
        };
        self.set_bounds(place, &nothing);
        self.details[place.node()].used &= !(1 << place.lane());
        let child = self.child(place);
        self.places[child as usize] = Place::NOWHERE;
    }

    /// Empties a node into a list.
    pub fn take_entries(&mut self, node: u32, entries: &mut Vec<Entry>) {
        for place in each(self.details[node].used).map(|lane| Place::new(node, lane)) {
            entries.push(Entry {
                child: self.child(place),
                key: self.key(place),
                bounds: self.bounds(place),
            });
            self.remove(place);
        }
        self.details[node].keys = 0..0;
    }

    #[inline]
    pub fn child(&self, place: Place) -> u32 {
        self.children(place.node())[place.lane()]
    }

    #[inline(always)]
    pub fn children(&self, node: u32) -> &[u32; FAN] {
        &self.nodes[node as usize].children
    }

    /// The lowest corner of each entry, which for a target is its position.
    #[inline(always)]
    pub fn lows(&self, node: u32) -> &[Row<FAN>; 3] {
        &self.nodes[node as usize].low
    }

    #[inline]
    pub fn key(&self, place: Place) -> Key {
        match self.keys.get(place.node() as usize) {
            Some(keys) => keys[place.lane()],
            None => key(self.corners(place)[0], self.child(place)),
        }
    }

    pub fn set_key(&mut self, place: Place, key: Key) {
        if let Some(keys) = self.keys.get_mut(place.node() as usize) {
            keys[place.lane()] = key;
        }
    }

    /// The entry with the highest key up to this one, and that with the lowest key above it.
    #[inline]
    pub fn around(&self, node: u32, key: Key) -> [Option<Place>; 2] {
        let keys = &self.keys[node as usize];
        // With `key + 1` as zero, the keys above come first and those below last.
        let (mut before, mut after) = ((0, FAN), (Key::MAX, FAN));
        for lane in each(self.details[node].used) {
            let turned = (keys[lane % FAN].wrapping_sub(key).wrapping_sub(1), lane);
            before = std::hint::select_unpredictable(turned.0 >= before.0, turned, before);
            after = std::hint::select_unpredictable(turned.0 <= after.0, turned, after);
        }
        [
            (keys[before.1] <= key).then(|| Place::new(node, before.1)),
            (keys[after.1] > key).then(|| Place::new(node, after.1)),
        ]
    }

    #[inline]
    pub fn corners(&self, place: Place) -> [[f32; 3]; 2] {
        let corner =
            |[x, y, z]: &[Row<FAN>; 3]| [x.0[place.lane()], y.0[place.lane()], z.0[place.lane()]];
        let node = place.node() as usize;
        [corner(&self.nodes[node].low), corner(self.high(node))]
    }

    #[inline]
    pub fn set_corners(&mut self, place: Place, [low, high]: [[f32; 3]; 2]) {
        let set = |rows: &mut [Row<FAN>; 3], corner: [f32; 3]| {
            (0..3).for_each(|axis| rows[axis].0[place.lane()] = corner[axis]);
        };
        set(&mut self.nodes[place.node() as usize].low, low);
        if let Some(highs) = self.highs.get_mut(place.node() as usize) {
            set(highs, high);
        }
    }

    #[inline]
    pub fn bounds(&self, place: Place) -> Bounds {
        let [low, high] = self.corners(place);
        Bounds {
            low,
            high,
            classes: self.nodes[place.node() as usize].classes_among(1 << place.lane()),
            lowest_id: self.details[place.node()].ids[place.lane()],
        }
    }

    #[inline]
    pub fn set_bounds(&mut self, place: Place, bounds: &Bounds) {
        self.set_corners(place, [bounds.low, bounds.high]);
        self.details[place.node()].ids[place.lane()] = bounds.lowest_id;
        let old = self.nodes[place.node() as usize].classes_among(1 << place.lane());
        self.toggle_classes(place, old ^ bounds.classes);
    }

    /// Puts an entry into each of these classes, or takes it out. Gives those that its node has thereby joined or left.
    #[inline]
    pub fn toggle_classes(&mut self, place: Place, classes: Classes) -> Classes {
        let members = &mut self.nodes[place.node() as usize].members;
        each(classes.into()).fold(0, |toggled, class| {
            let members = &mut members[class % Classes::BITS as usize];
            *members ^= 1 << place.lane();
            toggled | Classes::from(*members & !(1 << place.lane()) == 0) << class
        })
    }

    /// The lowest and the highest corner of all a node's entries.
    #[inline]
    pub fn enclosing_corners(&self, node: u32) -> [[f32; 3]; 2] {
        let (low, high) = (&self.nodes[node as usize].low, self.high(node as usize));
        let lowest = |axis: usize| fold(&low[axis], f32::INFINITY, f32::lowered_to);
        let highest = |axis: usize| fold(&high[axis], f32::NEG_INFINITY, f32::raised_to);
        [
            [lowest(0), lowest(1), lowest(2)],
            [highest(0), highest(1), highest(2)],
        ]
    }

    /// The bounds of all a node's entries.
    pub fn enclose(&self, node: u32) -> Bounds {
        let [low, high] = self.enclosing_corners(node);
        Bounds {
            low,
            high,
            classes: self.nodes[node as usize].classes_among(!0),
            lowest_id: self.details[node].ids.into_iter().fold(u64::MAX, u64::min),
        }
    }

    /// Finds the squared distance to each entry of a node. Gives those of a class that are within reach.
    #[inline(always)]
    pub fn near<L: Lanes, const LEAVES: bool>(
        &self,
        lanes: L,
        node: u32,
        probe: &Probe,
        squares: &mut Row<FAN>,
    ) -> Bits {
        let highs = (!LEAVES).then(|| &self.highs[node as usize]);
        let members = self.members(node, probe.class);
        let node = &self.nodes[node as usize];
        let mut near = 0;
        for vector in 0..FAN / L::WIDTH {
            let at = vector * L::WIDTH;
            macro_rules! gap {
                ($axis:literal) => {{
                    let from = lanes.splat(probe.from[$axis]);
                    let low = lanes.load(&node.low[$axis], at);
                    match highs {
                        Some(high) => {
                            from.raised_to(low).lowered_to(lanes.load(&high[$axis], at)) - from
                        }
                        None => low - from,
                    }
                }};
            }
            let square = squared_length([gap!(0), gap!(1), gap!(2)]);
            square.store(squares, at);
            near |= L::bits(square.at_most(lanes.splat(probe.squared_reach))) << at;
        }
        near & members
    }

    /// The lanes of a node that have a target of a class.
    #[inline(always)]
    pub fn members(&self, node: u32, class: u32) -> Bits {
        self.nodes[node as usize].members[(class % Classes::BITS) as usize].into()
    }

    /// Whether its nodes are too many to stay in the fastest cache.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.nodes.len() > 64
    }

    /// Fetches what [`Level::near`] reads of a node into the cache, and its children.
    #[inline(always)]
    pub fn prefetch<const LEAVES: bool>(&self, node: u32) {
        if !LEAVES {
            self.highs[node as usize].iter().for_each(prefetch);
        }
        let node = &self.nodes[node as usize];
        prefetch(&node.members);
        prefetch(&node.children);
        node.low.iter().for_each(prefetch);
    }

    /// Fetches a child's place into the cache, or with that at hand its classes.
    #[inline]
    pub fn prefetch_place(&self, child: u32) {
        self.places
            .get(child as usize)
            .into_iter()
            .for_each(prefetch);
    }

    #[inline]
    pub fn prefetch_classes(&self, child: u32) {
        if let Some(place) = self.place_of(child) {
            prefetch(&self.nodes[place.node() as usize].members);
        }
    }

    #[inline]
    fn high(&self, node: usize) -> &[Row<FAN>; 3] {
        self.highs.get(node).unwrap_or(&self.nodes[node].low)
    }
}

/// What a search looks for.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub from: [f32; 3],
    pub squared_reach: f32,
    /// The number of a class.
    pub class: u32,
}

impl Node {
    #[inline]
    fn classes_among(&self, lanes: u16) -> Classes {
        let members = self.members.iter().enumerate();
        members.fold(0, |all, (class, members)| {
            all | Classes::from(members & lanes != 0) << class
        })
    }
}

/// Folds four lanes at a time, which the compiler turns into vectors. `pick` must pass over a NaN.
#[inline(always)]
fn fold(row: &Row<FAN>, start: f32, pick: impl Fn(f32, f32) -> f32) -> f32 {
    let quarters = row.0.as_chunks::<4>().0.iter();
    let [a, b, c, d] = quarters.fold([start; 4], |picked, quarter| {
        std::array::from_fn(|lane| pick(picked[lane], quarter[lane]))
    });
    pick(pick(a, b), pick(c, d))
}
