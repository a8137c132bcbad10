//! From an agent's id to its row.

use crate::hash::Map;
use crate::store::clone_in_place;

/// Where an agent is kept, until the next despawn or change of brain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Address {
    table: u32,
    row: u32,
}

/// Most games count their ids up from 0. Those need no hashing, and sit in the order they are used in.
#[derive(Default)]
pub(super) struct Directory {
    low: Vec<Address>,
    others: Map<u64, Address>,
    len: usize,
}
clone_in_place!(Directory { low, others, len });

impl Address {
    const EMPTY: Self = Self {
        table: u32::MAX,
        row: 0,
    };

    #[inline]
    pub fn new(table: usize, row: usize) -> Self {
        Self {
            table: table as u32,
            row: row as u32,
        }
    }

    #[inline]
    pub fn table(self) -> usize {
        self.table as usize
    }

    #[inline]
    pub fn row(self) -> usize {
        self.row as usize
    }
}

impl Directory {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, id: u64) -> Option<Address> {
        match self.low.get(low_place(id)) {
            Some(&address) if address != Address::EMPTY => Some(address),
            _ => self.others.get(&id).copied(),
        }
    }

    pub fn set(&mut self, id: u64, address: Address) {
        self.remove(id);
        self.len += 1;
        let place = low_place(id);
        if (self.low.len()..2 * self.len + 64).contains(&place) {
            let wanted = place + place / 8 + 1;
            self.low.reserve_exact(wanted - self.low.len());
            self.low.resize(wanted, Address::EMPTY);
        }
        match self.low.get_mut(place) {
            Some(low) => *low = address,
            None => drop(self.others.insert(id, address)),
        }
    }

    pub fn remove(&mut self, id: u64) {
        let low = self
            .low
            .get_mut(low_place(id))
            .map(|address| std::mem::replace(address, Address::EMPTY));
        let was_there = low.is_some_and(|address| address != Address::EMPTY)
            || self.others.remove(&id).is_some();
        self.len -= usize::from(was_there);
    }
}

#[inline]
fn low_place(id: u64) -> usize {
    id.try_into().unwrap_or(usize::MAX)
}
