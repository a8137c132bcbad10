//! A map from ids that never stops the game to rehash.

use super::clone_in_place;
use crate::hash::{GOLDEN, Map};

/// The usual number of ids in a shard. Rehashing one takes a few microseconds.
const SHARD: usize = 512;

/// One map rehashes all its entries whenever it grows or its removed entries clog it, which takes a millisecond
/// at 100,000. This is many small maps, which grow by splitting one at a time (linear hashing).
pub(crate) struct Shards<V> {
    maps: Vec<Map<u64, V>>,
    len: usize,
}
clone_in_place!(Shards<V> { maps, len });

impl<V> Default for Shards<V> {
    fn default() -> Self {
        Self {
            maps: vec![Map::default()],
            len: 0,
        }
    }
}

impl<V: Copy> Shards<V> {
    #[inline]
    pub fn get(&self, id: u64) -> Option<V> {
        self.maps[shard(id, self.maps.len())].get(&id).copied()
    }

    /// The id must not be there yet.
    pub fn insert(&mut self, id: u64, value: V) {
        let count = self.maps.len();
        self.maps[shard(id, count)].insert(id, value);
        self.len += 1;
        if self.len > count * SHARD {
            let oldest = &mut self.maps[count - (1 << count.ilog2())];
            let moved = oldest
                .extract_if(|&id, _| shard(id, count + 1) == count)
                .collect();
            self.maps.push(moved);
        }
    }

    #[inline]
    pub fn remove(&mut self, id: u64) {
        let count = self.maps.len();
        self.len -= usize::from(self.maps[shard(id, count)].remove(&id).is_some());
    }
}

#[inline]
fn shard(id: u64, count: usize) -> usize {
    let room = count.next_power_of_two();
    let wanted = (id.wrapping_mul(GOLDEN) >> 32) as usize & (room - 1);
    if wanted < count {
        wanted
    } else {
        wanted - room / 2
    }
}
