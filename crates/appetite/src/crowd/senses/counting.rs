//! The vector loops of a measure.

use super::measure::Measuring;
use super::tally::ExactSum;
use crate::crowd::targets::{Batch, Survey, squared_length};
use crate::definition::Aggregate;
use crate::expr::{Percept, Term};
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, each, first, spans, those};

/// Gives the targets of a batch that count from one centre.
pub(super) struct AtOne<'a> {
    pub measuring: &'a Measuring<'a>,
    pub from: [f32; 3],
    pub batch: (&'a Batch, usize),
    pub rows: &'a mut [Row],
    pub terms: &'a mut Row,
}

impl Work for AtOne<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bits {
        let Self {
            measuring,
            batch: (batch, count),
            rows,
            terms,
            ..
        } = self;
        // The row of terms holds the distances at first.
        for at in spans::<L>(count) {
            batch.ways(lanes, at, self.from).1.store(terms, at);
        }
        measuring
            .observer
            .run(lanes, measuring.routine, (batch, count), terms, false, rows);
        let mut counted = 0;
        for at in spans::<L>(count) {
            counted |= L::bits(measuring.counts(lanes.load(terms, at), rows, at)) << at;
            measuring.routine.value(lanes, rows, at).store(terms, at);
        }
        counted & first(count)
    }
}

/// Gives the centres for which any target counts.
pub(super) struct AtMany<'a> {
    pub measuring: &'a Measuring<'a>,
    pub centres: (&'a Batch, usize),
    pub may_count_itself: bool,
    pub counted: &'a Survey,
    pub rows: &'a mut [Row],
    pub extremes: &'a mut Row,
    pub sums: &'a mut [ExactSum],
}

impl Work for AtMany<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bits {
        let Self {
            measuring,
            centres: (centres, count),
            rows,
            ..
        } = self;
        let Measuring {
            observer,
            routine,
            measure,
            ..
        } = measuring;
        let kernels = &observer.table.binding.brain.programs().kernels;
        let mut any_counts = 0;
        let mut distances = Row::ZERO;
        let mut terms = Row::ZERO;
        for (batch, lane) in self.counted.targets() {
            let position = batch.position(lane);
            let mut near = 0;
            for at in spans::<L>(count) {
                let distance =
                    position.map_or(lanes.splat(0.0), |it| centres.ways(lanes, at, it).1);
                distance.store(&mut distances, at);
                near |= L::bits(distance.at_most(lanes.splat(measuring.within()))) << at;
            }
            near &= first(count);
            if self.may_count_itself {
                near = those(near, |centre| centres.slots[centre] != batch.slots[lane]);
            }
            if near == 0 {
                continue;
            }
            for &(term, register) in &routine.loads {
                rows[register] = match term {
                    Term::Distance => distances,
                    Term::Percept(Percept::Ahead) => Row([observer.ahead_of(position); BLOCK]),
                    _ => Row([observer.read(term, batch.slots[lane], batch.goals[lane]); BLOCK]),
                };
            }
            routine.run(lanes, count, kernels, &[], rows);
            let mut counts = 0;
            for at in spans::<L>(count) {
                let does_count =
                    measuring.counts(lanes.load(&distances, at), rows, at) & lanes.mask(near >> at);
                let term = routine.value(lanes, rows, at);
                let extreme = lanes.load(self.extremes, at);
                L::select(does_count, measure.aggregate.extend(extreme, term), extreme)
                    .store(self.extremes, at);
                term.store(&mut terms, at);
                counts |= L::bits(does_count) << at;
            }
            any_counts |= counts;
            if measure.aggregate == Aggregate::Sum {
                each(counts).for_each(|centre| self.sums[centre].add(terms.0[centre]));
            }
        }
        any_counts
    }
}

/// Gives each centre's distance to the nearest target that counts. The root of the lowest square is the lowest root.
pub(super) struct Nearest<'a> {
    pub measuring: &'a Measuring<'a>,
    pub centres: (&'a Batch, usize),
    pub counted: &'a Survey,
}

impl Work for Nearest<'_> {
    type Output = Row;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Row {
        let (centres, count) = self.centres;
        let mut nearest = Row::ZERO;
        for at in spans::<L>(count) {
            let mut lowest = lanes.splat(f32::INFINITY);
            let mut has_any = false;
            for (batch, count) in self.counted.batches() {
                for lane in 0..count {
                    let square = match batch.position(lane) {
                        Some(position) => squared_length(centres.ways_from(lanes, at, position)),
                        None => lanes.splat(0.0),
                    };
                    lowest = lowest.lowered_to(square);
                    has_any = true;
                }
            }
            let distance = lowest.sqrt();
            let within = if has_any {
                self.measuring.within()
            } else {
                -1.0
            };
            let default = lanes.splat(self.measuring.variable.default);
            L::select(distance.at_most(lanes.splat(within)), distance, default)
                .store(&mut nearest, at);
        }
        nearest
    }
}
