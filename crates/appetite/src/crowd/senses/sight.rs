//! Which of the surveyed targets one agent has in sight.

use super::{Observer, cosine, rows_for};
use crate::choose::{Fetched, Lazy, Senses, TargetRef};
use crate::crowd::targets::{Batch, Sightings, distance};
use crate::crowd::tick::sensor::{Sense, Sensor};
use crate::definition::Sight;
use crate::expr::{Expr, Percept, Term};
use crate::lanes::{Bits, Lanes, Row, Simd, Work, each, first, spans};
use crate::score::{Calculator, SightRoutine, Value};

/// What a look can ask the game.
pub(crate) struct Asking<'a, 's> {
    pub sensor: Option<&'a mut Sensor<'s>>,
    pub fetched: &'a mut Fetched,
}

#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    pub position: [f32; 3],
    pub facing: [f32; 3],
    pub range: f32,
}

/// What one agent sees, and the buffers to work that out with.
#[derive(Default)]
pub(super) struct Vision {
    pub sightings: Sightings,
    pub values: Vec<Value>,
    rows: Vec<Row>,
}

impl Vision {
    /// Puts in sight all that is within the range and the cone, but for the agent's `own` slot.
    #[inline]
    pub fn find_in_cone(&mut self, routine: &SightRoutine, from: &Viewpoint, own: u32, simd: Simd) {
        let sightings = &mut self.sightings;
        simd.run_narrow(InCone {
            routine,
            from,
            sightings,
        });
        sightings.take_out_of_sight(own);
        sightings.fixed_notice = routine.fixed_notice;
    }

    /// Takes out of sight what fails `when`, and works out `notice` for the rest.
    pub fn apply_rules(
        &mut self,
        observer: &Observer,
        routine: &SightRoutine,
        asking: &mut Asking,
    ) {
        let binding = &observer.table.binding;
        let Some(sight) = &observer.table.brain().kinds[observer.kind].sight else {
            return;
        };
        let mut ask = asking.sensor.as_deref_mut().map(|sensor| {
            |lazy, last_set| sensor(Sense::new(observer.state, binding, lazy, last_set))
        });
        let mut senses = ask.as_mut().map(|ask| Senses {
            ask,
            fetched: asking.fetched,
        });
        let Sightings {
            survey,
            in_sight,
            notices,
            ..
        } = &mut self.sightings;
        let batches = survey.batches().zip(in_sight.iter_mut().zip(notices));
        for ((batch, count), (in_sight, notices)) in batches.filter(|(_, it)| *it.0 != 0) {
            let (failing, in_doubt) = observer.simd.run(
                count,
                Rules {
                    observer,
                    routine,
                    batch: (batch, count),
                    hides_lazy: routine.is_lazy && senses.is_some(),
                    rows: rows_for(observer.table, &mut self.rows),
                    notices,
                },
            );
            *in_sight &= !failing;
            for lane in each(*in_sight & in_doubt) {
                let mut resolve = |expression| {
                    observer.resolve(
                        expression,
                        batch.slots[lane],
                        batch.position(lane),
                        senses.as_mut(),
                        &mut self.values,
                    )
                };
                if sight.when.as_ref().is_none_or(|when| resolve(when).holds()) {
                    notices.0[lane] = resolve(&sight.notice);
                } else {
                    *in_sight ^= 1 << lane;
                }
            }
        }
    }
}

impl Observer<'_> {
    pub fn range(&self, sight: &Sight, values: &mut Vec<Value>) -> f32 {
        let range = &sight.range;
        range
            .as_number()
            .unwrap_or_else(|| self.resolve(range, TargetRef::ABSENT, None, None, values))
    }

    /// The value of one of a sight's expressions for a shared target, with no more fetched than it takes.
    pub(super) fn resolve(
        &self,
        expression: &Expr,
        slot: u32,
        position: Option<[f32; 3]>,
        mut senses: Option<&mut Senses>,
        values: &mut Vec<Value>,
    ) -> f32 {
        let brain = self.table.brain();
        let agent = self.known.agent();
        let lazy = |term| match term {
            _ if brain
                .variable(Some(self.kind), term)
                .is_none_or(|it| !it.lazy) =>
            {
                None
            }
            Term::Input(input) => Some(Lazy::Input { agent, input }),
            Term::Field(field) => Some(Lazy::Field {
                agent,
                kind: self.kind,
                field,
                target: self.state.targets[self.table.binding.kinds[self.kind].handle].slots[slot]
                    .id,
            }),
            _ => None,
        };
        let as_set = |term| match term {
            Term::Distance => position.map_or(0.0, |it| distance(self.known.position(), it)),
            Term::Percept(Percept::Ahead) => self.ahead_of(position),
            _ => self.read(term, slot, TargetRef::ABSENT),
        };
        let mut calculator = Calculator {
            brain,
            kernels: &self.table.binding.brain.programs().kernels,
            values,
        };
        loop {
            let fetched = senses.as_ref().map(|senses| &*senses.fetched);
            let value = calculator.evaluate(expression, &|term| match fetched.zip(lazy(term)) {
                Some((fetched, lazy)) => fetched.get(lazy),
                None => Some(as_set(term)),
            });
            match (
                value.wants.and_then(|term| Some((term, lazy(term)?))),
                &mut senses,
            ) {
                (Some((term, lazy)), Some(senses)) => _ = senses.fetch(lazy, || as_set(term)),
                _ => return value.number,
            }
        }
    }
}

struct InCone<'a> {
    routine: &'a SightRoutine,
    from: &'a Viewpoint,
    sightings: &'a mut Sightings,
}

impl Work for InCone<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (routine, from) = (self.routine, *self.from);
        let range = lanes.splat(from.range);
        // One who faces nowhere sees all round.
        if routine.has_cone() && from.facing != [0.0; 3] {
            self.find(
                lanes,
                #[inline(always)]
                |way, distance| {
                    distance.at_most(range)
                        & routine.is_in_cone(distance, cosine(from.facing, way, distance))
                },
            );
        } else {
            self.find(
                lanes,
                #[inline(always)]
                |_, distance| distance.at_most(range),
            );
        }
    }
}

impl InCone<'_> {
    /// `is_in_sight` is given the way to some targets, and their distances.
    #[inline(always)]
    fn find<L: Lanes>(self, lanes: L, is_in_sight: impl Fn([L; 3], L) -> L::Mask) {
        let from = self.from.position;
        let Sightings {
            survey, in_sight, ..
        } = self.sightings;
        for ((batch, count), in_sight) in survey.batches().zip(in_sight) {
            let mut found = 0;
            for at in spans::<L>(count) {
                let (way, distance) = batch.ways(lanes, at, from);
                found |= L::bits(is_in_sight(way, distance)) << at;
            }
            *in_sight = found & first(count);
        }
    }
}

/// Gives the targets of a batch that fail `when`, and those for which that or `notice` waits for a lazy value.
struct Rules<'a> {
    observer: &'a Observer<'a>,
    routine: &'a SightRoutine,
    batch: (&'a Batch, usize),
    hides_lazy: bool,
    rows: &'a mut [Row],
    notices: &'a mut Row,
}

impl Work for Rules<'_> {
    type Output = (Bits, Bits);

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> (Bits, Bits) {
        let Self {
            observer,
            batch: (batch, count),
            rows,
            notices,
            ..
        } = self;
        // The row of notices holds the distances at first.
        for at in spans::<L>(count) {
            let from = observer.known.position();
            batch.ways(lanes, at, from).1.store(notices, at);
        }
        let routine = &self.routine.routine;
        observer.run(
            lanes,
            routine,
            (batch, count),
            notices,
            self.hides_lazy,
            rows,
        );
        let (mut failing, mut in_doubt) = (0, 0);
        for at in spans::<L>(count) {
            let when = routine
                .when
                .map_or(lanes.splat(1.0), |it| lanes.load(&rows[it], at));
            let notice = routine.value(lanes, rows, at);
            notice.store(notices, at);
            let mut fails = L::bits(!when.holds());
            if self.hides_lazy {
                fails &= !L::bits(when.is_nan());
                in_doubt |= L::bits(when.is_nan() | notice.is_nan()) << at;
            }
            failing |= fails << at;
        }
        (failing, in_doubt)
    }
}
