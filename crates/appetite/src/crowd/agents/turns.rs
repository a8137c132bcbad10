//! Which agents of one table are due.

use crate::hash::GOLDEN;
use crate::lanes::{BLOCK, Bits, each, first};
use crate::store::{Column, Flags, Rows, clone_in_place};
use crate::time::Nanos;

/// A tick looks at the buckets that it passes over, so at most two buckets hold agents that are not due.
const BUCKETS: Nanos = 256;
const OFF_THE_WHEEL: (u32, u32) = (u32::MAX, 0);

pub(crate) struct Turns {
    /// The agents that were woken, or were found due and still wait.
    pub awake: Flags,
    /// The agents that were given a `wake` command.
    pub urgent: Flags,
    pub paused: Flags,
    /// The agents that have an entry in the crowd's queue, which only ticks with a budget use.
    pub queued: Flags,
    /// For an agent that waits for a turn, the number of the tick that found it due. Otherwise 0.
    pub found: Column<u64>,

    interval: Nanos,
    /// An agent's turns all come at the same point of the interval, so it is filed by that point
    /// once, and not again after every turn.
    wheel: Vec<Vec<WheelEntry>>,
    /// Each agent's bucket, and its place there.
    entries: Column<(u32, u32)>,
    room: usize,
}
clone_in_place!(Turns {
    awake,
    urgent,
    paused,
    queued,
    found,
    interval,
    wheel,
    entries,
    room
});

#[derive(Clone, Copy)]
struct WheelEntry {
    /// The crowd's time of each turn, modulo the interval.
    point: Nanos,
    row: u32,
}

impl Turns {
    pub fn new(interval: Nanos) -> Self {
        Self {
            awake: Flags::default(),
            urgent: Flags::default(),
            paused: Flags::default(),
            queued: Flags::default(),
            found: Column::new(0),
            interval,
            wheel: vec![Vec::new(); if interval > 0 { BUCKETS as usize } else { 0 }],
            entries: Column::new(OFF_THE_WHEEL),
            room: 0,
        }
    }

    pub fn room(&self) -> usize {
        self.room
    }

    /// Gives regular turns to an agent whose clock read 0 at `origin`.
    pub fn schedule(&mut self, row: usize, id: u64, origin: Nanos) {
        if self.interval > 0 {
            let phase = (self.interval as u128 * u128::from(id.wrapping_mul(GOLDEN))) >> 64;
            let point = (origin - phase as Nanos).rem_euclid(self.interval);
            let bucket = self.bucket(point);
            self.entries
                .set(row, (bucket as u32, self.wheel[bucket].len() as u32));
            self.wheel[bucket].push(WheelEntry {
                point,
                row: row as u32,
            });
        }
    }

    pub fn unschedule(&mut self, row: usize) {
        let (bucket, place) = self.entries.take(row);
        if let Some(entries) = self.wheel.get_mut(bucket as usize) {
            entries.swap_remove(place as usize);
            if let Some(moved) = entries.get(place as usize) {
                self.entries.set(moved.row as usize, (bucket, place));
            }
        }
    }

    /// Replaces `due` with the agents that are due in a tick from `before`, a word for each block.
    pub fn due(&self, rows: usize, before: Nanos, dt: Nanos, due: &mut Vec<Bits>) {
        let everybody = dt >= self.interval;
        due.clear();
        due.extend((0..rows.div_ceil(BLOCK)).map(|block| {
            let wanted = if everybody {
                first(BLOCK.min(rows - block * BLOCK))
            } else {
                self.awake.block(block)
            };
            wanted & !self.paused.block(block)
        }));
        if everybody || dt == 0 {
            return;
        }
        let from = (before + 1) % self.interval;
        let until = from + dt;
        for stretch in [from..until.min(self.interval), 0..until - self.interval] {
            if !stretch.is_empty() {
                for entries in
                    &self.wheel[self.bucket(stretch.start)..=self.bucket(stretch.end - 1)]
                {
                    for entry in entries {
                        let row = entry.row as usize;
                        due[row / BLOCK] |=
                            Bits::from(stretch.contains(&entry.point)) << (row % BLOCK);
                    }
                }
            }
        }
    }

    /// Keeps an agent that is due from its turn in this tick, and keeps its place for the next.
    pub fn postpone(&mut self, row: usize, tick: u64) {
        self.queued.set(row, false);
        if self.found.get(row) == 0 {
            self.found.set(row, tick);
        }
    }

    /// Notes that these agents have had their turn.
    pub fn served(&mut self, block: usize, lanes: Bits) {
        for flags in [&mut self.awake, &mut self.urgent, &mut self.queued] {
            flags.set_block(block, flags.block(block) & !lanes);
        }
        if !self.found.is_unused() {
            each(lanes).for_each(|lane| self.found.set(block * BLOCK + lane, 0));
        }
    }

    fn bucket(&self, point: Nanos) -> usize {
        (point * BUCKETS / self.interval) as usize
    }
}

impl Rows for Turns {
    fn make_room(&mut self, rows: usize) {
        self.room = rows;
        self.columns()
            .into_iter()
            .for_each(|column| column.make_room(rows));
    }

    fn move_row(&mut self, from: usize, to: usize) {
        self.unschedule(to);
        self.columns()
            .into_iter()
            .for_each(|column| column.move_row(from, to));
        let (bucket, place) = self.entries.get(to);
        if let Some(entries) = self.wheel.get_mut(bucket as usize) {
            entries[place as usize].row = to as u32;
        }
    }
}

impl Turns {
    fn columns(&mut self) -> [&mut dyn Rows; 6] {
        let Self {
            awake,
            urgent,
            paused,
            queued,
            found,
            entries,
            ..
        } = self;
        [awake, urgent, paused, queued, found, entries]
    }
}
