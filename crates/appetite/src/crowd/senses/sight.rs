//! An agent's look, at each of its turns.

use super::{Observer, ahead, rows_for};
use crate::choose::{Fetched, Lazy, Senses, TargetRef};
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::targets::{Batch, Look, Sighting, Sightings, Survey, distance};
use crate::crowd::tick::sensor::{Sense, Sensor};
use crate::definition::Sight;
use crate::event::Reason;
use crate::expr::{Expr, Percept, Term};
use crate::lanes::{Bits, Lanes, Row, Simd, Work, each, first, has, spans};
use crate::score::{Calculator, SightRoutine, Value};

/// The buffers for looking.
#[derive(Default)]
pub(crate) struct Eyes {
    survey: Survey,
    sightings: Sightings,
    rows: Vec<Row>,
    values: Vec<Value>,
    notices: Row,
}

impl Eyes {
    /// Brings an agent's memories up to date, and stops a run whose target it has thereby forgotten.
    pub fn look(
        &mut self,
        state: &mut State,
        address: Address,
        simd: Simd,
        mut sensor: Option<&mut Sensor>,
        fetched: &mut Fetched,
    ) {
        let mut has_forgotten = false;
        for rank in 0..state
            .agents
            .at(address)
            .0
            .binding
            .brain
            .programs()
            .senses
            .remembered
            .len()
        {
            let (table, row) = state.agents.at(address);
            let kind = table.binding.brain.programs().senses.remembered[rank];
            state.prefetch_goals(address, kind);
            let mut ask = sensor.as_deref_mut().map(|sensor| {
                |lazy, last_set| sensor(Sense::new(state, &table.binding, lazy, last_set))
            });
            let mut senses = ask.as_mut().map(|ask| Senses { ask, fetched });
            self.find_sightings(&Observer::new(state, address, kind, simd), senses.as_mut());

            let consuming = table
                .running(row)
                .filter(|(_, action)| action.consumes && action.kind == Some(kind));
            let look = Look {
                agent: table.records[row].id,
                clock: table.clock(row, state.schedule.now),
                forget: table.brain().kinds[kind].forget.unwrap_or(0),
                kept: consuming.map(|_| table.links.get(row).slot),
            };
            let handle = table.binding.kinds[kind].handle;
            let has_had_bars = !table.barred_until.is_usual(row);
            let store = &mut state.targets[handle];
            has_forgotten |= store.look(&look, &mut self.sightings);
            for &slot in self.sightings.newly_seen.iter().filter(|_| has_had_bars) {
                state
                    .agents
                    .bars
                    .forgive(look.agent, (handle, store.slots[slot].id));
            }
        }
        if has_forgotten {
            stop_if_lost(state, address);
        }
    }

    fn find_sightings(&mut self, observer: &Observer, mut senses: Option<&mut Senses>) {
        self.sightings.all.clear();
        let programs = observer.table.binding.brain.programs();
        let (Some(sight), Some(routine)) = (
            &observer.table.brain().kinds[observer.kind].sight,
            &programs.senses.sights[observer.kind],
        ) else {
            return;
        };
        let range = observer.range(sight, &mut self.values);
        if range.is_nan() || range < 0.0 {
            return;
        }
        observer
            .known
            .survey_shared(observer.simd, range, &mut self.survey);
        for (batch, count) in self.survey.batches() {
            let (in_sight, in_doubt) = observer.simd.run_narrow(InSight {
                observer,
                routine,
                range,
                batch: (batch, count),
                hides_lazy: routine.is_lazy && senses.is_some(),
                rows: rows_for(observer.table, &mut self.rows),
                notices: &mut self.notices,
            });
            for lane in each(in_sight) {
                let mut sighting = Sighting {
                    slot: batch.slots[lane],
                    position: batch.position(lane),
                    notice: self.notices.0[lane],
                };
                if has(in_doubt, lane) {
                    let mut resolve = |expression| {
                        observer.resolve(
                            expression,
                            sighting.slot,
                            sighting.position,
                            senses.as_deref_mut(),
                            &mut self.values,
                        )
                    };
                    if sight
                        .when
                        .as_ref()
                        .is_some_and(|when| !resolve(when).holds())
                    {
                        continue;
                    }
                    sighting.notice = resolve(&sight.notice);
                }
                self.sightings.all.push(sighting);
            }
        }
    }
}

fn stop_if_lost(state: &mut State, address: Address) {
    let (table, row) = state.agents.at_mut(address);
    // A forgotten pick ends its run at the next tick, as any lost one does.
    table.recheck.set(row, true);
    let own = table.target_to_keep(row).filter(|_| !table.is_locked(row));
    if own.is_some_and(|(kind, slot)| state.known(address, kind).data(slot).is_none()) {
        state.stop(address, Reason::TargetLost);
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
                (Some((term, lazy)), Some(senses)) => senses.fetch(lazy, || as_set(term)),
                _ => return value.number,
            }
        }
    }
}

/// Gives the targets of a batch that are or may be in sight, and those for which that or `notice` waits for a lazy value.
struct InSight<'a> {
    observer: &'a Observer<'a>,
    routine: &'a SightRoutine,
    range: f32,
    batch: (&'a Batch, usize),
    hides_lazy: bool,
    rows: &'a mut [Row],
    notices: &'a mut Row,
}

impl Work for InSight<'_> {
    type Output = (Bits, Bits);

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> (Bits, Bits) {
        let Self {
            observer,
            batch: (batch, count),
            rows,
            ..
        } = self;
        let facing = observer.table.facings.get(observer.row);
        // The notices are worked out later, so their row can hold the distances until then.
        let distances = &mut *self.notices;
        let mut in_sight = 0;
        for at in spans::<L>(count) {
            let (way, distance) = batch.ways(lanes, at, observer.known.position());
            distance.store(distances, at);
            let mut is_in_sight = distance.at_most(lanes.splat(self.range));
            if self.routine.has_cone() {
                is_in_sight = is_in_sight
                    & self
                        .routine
                        .is_in_cone(distance, ahead(facing, way, distance));
            }
            in_sight |= L::bits(is_in_sight) << at;
        }
        in_sight &= first(count);
        if in_sight == 0 {
            return (0, 0);
        }
        let routine = &self.routine.routine;
        observer.run(
            lanes,
            routine,
            (batch, count),
            distances,
            self.hides_lazy,
            rows,
        );
        let mut in_doubt = 0;
        for at in spans::<L>(count) {
            let when = routine
                .when
                .map_or(lanes.splat(1.0), |it| lanes.load(&rows[it], at));
            let notice = routine.value(lanes, rows, at);
            notice.store(self.notices, at);
            let mut fails = L::bits(!when.holds());
            if self.hides_lazy {
                fails &= !L::bits(when.is_nan());
                in_doubt |= L::bits(when.is_nan() | notice.is_nan()) << at;
            }
            in_sight &= !(fails << at);
        }
        (in_sight, in_doubt)
    }
}
