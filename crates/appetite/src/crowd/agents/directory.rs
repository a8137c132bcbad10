//! From an agent's id to its row.

use crate::hash::Map;
use crate::store::clone_in_place;

/// Where an agent is kept, until the next despawn or change of brain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seat {
    table: u32,
    row: u32,
}

/// Most games count their ids up from 0. Those need no hashing, and sit in the order they are used in.
#[derive(Default)]
pub(super) struct Directory {
    low: Vec<Seat>,
    others: Map<u64, Seat>,
    len: usize,
}
clone_in_place!(Directory { low, others, len });

impl Seat {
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
    pub fn get(&self, id: u64) -> Option<Seat> {
        match self.low.get(low_place(id)) {
            Some(&seat) if seat != Seat::EMPTY => Some(seat),
            _ => self.others.get(&id).copied(),
        }
    }

    pub fn set(&mut self, id: u64, seat: Seat) {
        self.remove(id);
        self.len += 1;
        let place = low_place(id);
        if (self.low.len()..2 * self.len + 64).contains(&place) {
            let wanted = place + place / 8 + 1;
            self.low.reserve_exact(wanted - self.low.len());
            self.low.resize(wanted, Seat::EMPTY);
        }
        match self.low.get_mut(place) {
            Some(low) => *low = seat,
            None => drop(self.others.insert(id, seat)),
        }
    }

    pub fn remove(&mut self, id: u64) {
        let low = self
            .low
            .get_mut(low_place(id))
            .map(|seat| std::mem::replace(seat, Seat::EMPTY));
        let was_there =
            low.is_some_and(|seat| seat != Seat::EMPTY) || self.others.remove(&id).is_some();
        self.len -= usize::from(was_there);
    }
}

#[inline]
fn low_place(id: u64) -> usize {
    id.try_into().unwrap_or(usize::MAX)
}
