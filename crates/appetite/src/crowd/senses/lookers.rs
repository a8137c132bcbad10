//! The agents that look in this tick, lined up so that neighbours can share a survey.

use super::sight::Viewpoint;
use super::with_slack;
use crate::crowd::agents::Table;
use crate::crowd::targets::{Guesses, KindStore, Tree, distance};
use crate::lanes::{Lanes, prefetch};
use crate::time::Nanos;
use std::ops::Range;

/// Neighbours share a survey if none is farther from their middle than this many times their range.
const WIDEST_SPREAD: f32 = 1.5;

/// The early stages of fetching into the cache take this many agents at a time.
const STAGE: usize = 8;
/// How many agents ahead the last stage is.
const AHEAD: usize = 2;

#[derive(Default)]
pub(super) struct Lookers {
    /// In the order of their rows, in which the table is far quicker to read.
    pub all: Vec<Looker>,
    /// The leaf of each among the table's listeners.
    leaves: Vec<u32>,
    line: Vec<InLine>,
    /// For each leaf, where its next looker goes in the line.
    ranks: Vec<u32>,
}

/// All that a usual look needs of its agent.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Looker {
    pub agent: u64,
    pub clock: Nanos,
    pub row: u32,
    pub guesses: Guesses,
    /// The table has another guess at its own slot.
    pub has_new_slot: bool,
    pub viewpoint: Viewpoint,
}

#[derive(Clone, Copy, Default)]
struct InLine {
    /// A place in [`Lookers::all`].
    looker: u32,
    leaf: u32,
}

/// Some agents that are next in line, and a ball that holds all that they might see.
pub(super) struct Neighbours {
    pub count: usize,
    pub middle: [f32; 3],
    pub reach: f32,
}

impl Lookers {
    /// Replaces the lookers. `kind` is a place in the table's brain.
    pub fn list(
        &mut self,
        table: &Table,
        (kind, store): (usize, &KindStore),
        rows: impl Iterator<Item = usize>,
        now: Nanos,
        range: f32,
    ) {
        self.all.clear();
        self.leaves.clear();
        let Some(listeners) = &table.listeners else {
            return;
        };
        for row in rows {
            let (record, guesses) = (&table.records[row], table.guesses[kind].get(row));
            let own_slot = store.own_slot(record.id, guesses.own_slot);
            self.leaves.push(listeners.leaf_of(row as u32));
            self.all.push(Looker {
                agent: record.id,
                clock: record.running_clock(now),
                row: row as u32,
                guesses: Guesses {
                    own_slot,
                    ..guesses
                },
                has_new_slot: own_slot != guesses.own_slot,
                viewpoint: Viewpoint {
                    position: table.positions.get(row),
                    facing: table.facings.get(row),
                    range,
                },
            });
        }
        self.line.resize(self.all.len(), InLine::default());
        if !self.all.is_empty() {
            self.line_up(listeners);
        }
    }

    /// A counting sort, by the tree's own order of its leaves.
    fn line_up(&mut self, listeners: &Tree) {
        self.ranks.clear();
        self.ranks.resize(listeners.leaves(), 0);
        let (ranks, line) = (&mut self.ranks[..], &mut self.line[..]);
        self.leaves
            .iter()
            .for_each(|&leaf| ranks[leaf as usize] += 1);
        let mut count = 0;
        listeners.each_leaf(|leaf| count += std::mem::replace(&mut ranks[leaf as usize], count));
        for (&leaf, looker) in self.leaves.iter().zip(0..) {
            line[ranks[leaf as usize] as usize] = InLine { looker, leaf };
            ranks[leaf as usize] += 1;
        }
    }

    #[inline(always)]
    pub fn at(&self, rank: usize) -> &Looker {
        &self.all[self.line[rank].looker as usize]
    }

    /// Those of one leaf from this rank on. Any who are too far off for sharing to pay go further back in the line.
    pub fn neighbours(&mut self, rank: usize) -> Neighbours {
        let leaf = self.line[rank].leaf;
        let mut count = self.line[rank..]
            .iter()
            .take_while(|it| it.leaf == leaf)
            .count();
        let viewpoint = |it: &InLine| &self.all[it.looker as usize].viewpoint;
        loop {
            let line = &mut self.line[rank..][..count];
            let first = viewpoint(&line[0]).position;
            let (mut low, mut high, mut range) = (first, first, 0.0);
            for viewpoint in line.iter().map(viewpoint) {
                low = [0, 1, 2].map(|axis| low[axis].lowered_to(viewpoint.position[axis]));
                high = [0, 1, 2].map(|axis| high[axis].raised_to(viewpoint.position[axis]));
                range = range.raised_to(viewpoint.range);
            }
            let middle = [0, 1, 2].map(|axis| low[axis] + (high[axis] - low[axis]) / 2.0);
            let corner =
                [0, 1, 2].map(|axis| (middle[axis] - low[axis]).max(high[axis] - middle[axis]));
            let spread = distance([0.0; 3], corner);
            if count == 1 || spread <= WIDEST_SPREAD * range && spread.is_finite() {
                let reach = with_slack(range + spread);
                return Neighbours {
                    count,
                    middle,
                    reach,
                };
            }
            let widest = (0..3)
                .max_by_key(|&axis| corner[axis].to_bits())
                .unwrap_or(0);
            let is_high = |it: &InLine| viewpoint(it).position[widest] >= middle[widest];
            line.sort_unstable_by_key(is_high);
            count = line.partition_point(|it| !is_high(it)).clamp(1, count - 1);
        }
    }

    /// Fetches into the cache for those who come after this rank.
    #[inline(always)]
    pub fn prefetch(&self, store: &KindStore, rank: usize) {
        let goals = &store.goals;
        let stage = |number| {
            let line = self.line.get(rank + number * STAGE..).unwrap_or_default();
            let line = line.first_chunk::<STAGE>().into_iter().flatten();
            line.map(|it| &self.all[it.looker as usize])
        };
        let places = |looker: &Looker| goals.places_of_span(looker.guesses.span);
        if rank.is_multiple_of(STAGE) {
            stage(3).for_each(prefetch);
            stage(2).for_each(|it| goals.prefetch_span(it.guesses.span));
            stage(1).for_each(|it| goals.prefetch_pages::<true>(places(it).start));
        }
    }

    /// The places of the goals of one who comes soon after this rank.
    #[inline(always)]
    pub fn upcoming(&self, store: &KindStore, rank: usize) -> Range<u32> {
        let rank = (rank + AHEAD).min(self.line.len() - 1);
        store.goals.places_of_span(self.at(rank).guesses.span)
    }
}
