//! An agent's look, at each of its turns.

use super::{Observer, ahead, rows_for, with_slack};
use crate::choose::{Fetched, Lazy, Senses, TargetRef};
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::targets::{Batch, Look, Sightings, distance};
use crate::crowd::tick::sensor::{Sense, Sensor};
use crate::definition::Sight;
use crate::event::Reason;
use crate::expr::{Expr, Percept, Term};
use crate::lanes::{Bits, Lanes, Row, Simd, Work, each, first, spans};
use crate::score::{Calculator, SightRoutine, Value};

/// Neighbours share a survey if none is farther from their middle than this many times their range.
const WIDEST_SPREAD: f32 = 1.25;

/// How many agents ahead of their look their rows are fetched into the cache.
const AHEAD: usize = 12;

/// The buffers for looking.
#[derive(Default)]
pub(crate) struct Eyes {
    /// The rows of those who look, each after its leaf among the table's listeners.
    lookers: Vec<(u32, u32)>,
    /// The rows of those whose run has lost its target.
    lost: Vec<u32>,
    /// For each of the lookers: where its memories are, and its own slot.
    places: Vec<(std::ops::Range<u32>, u32)>,
    sightings: Sightings,
    rows: Vec<Row>,
    values: Vec<Value>,
}

/// What a look can ask the game.
pub(crate) struct Asking<'a, 's> {
    pub sensor: Option<&'a mut Sensor<'s>>,
    pub fetched: &'a mut Fetched,
}

impl Eyes {
    /// Brings the memories of some agents of a table up to date, and stops the runs whose targets they no longer remember.
    pub fn look(
        &mut self,
        state: &mut State,
        table: usize,
        rows: impl Iterator<Item = usize>,
        simd: Simd,
        mut asking: Asking,
    ) {
        let Some(listeners) = &state.agents.tables[table].listeners else {
            return;
        };
        let mut lookers = std::mem::take(&mut self.lookers);
        lookers.clear();
        lookers.extend(rows.map(|row| (listeners.leaf_of(row as u32), row as u32)));
        lookers.sort_unstable();
        self.lost.clear();
        let binding = state.agents.tables[table].binding.clone();
        for &kind in &binding.brain.programs().senses.remembered {
            let address = |&(_, row): &(u32, u32)| Address::new(table, row as usize);
            // Looked up together, so that their cache misses overlap.
            self.places.clear();
            self.places.extend(lookers.iter().map(|it| {
                (
                    state.goal_places(address(it), kind),
                    state
                        .known(address(it), binding.kinds[kind].handle)
                        .own_slot(),
                )
            }));
            let mut next = 0;
            for neighbours in lookers.chunk_by(|a, b| a.0 == b.0) {
                let share_a_survey =
                    self.survey_for_all(state, neighbours.iter().map(address), kind, simd);
                for looker in neighbours {
                    next += 1;
                    lookers
                        .get(next + AHEAD)
                        .inspect(|it| state.agents.tables[table].prefetch_look(it.1 as usize));
                    let goals = &state.targets[binding.kinds[kind].handle].goals;
                    self.places
                        .get(next + 1)
                        .inspect(|&it| goals.prefetch(it.0.clone()));
                    if !share_a_survey {
                        self.survey_for_all(state, [address(looker)].into_iter(), kind, simd);
                    }
                    self.find_in_sight(
                        &Observer::new(state, address(looker), kind, simd),
                        self.places[next - 1].1,
                        &mut asking,
                    );
                    self.update_memories(state, address(looker), kind);
                }
            }
        }
        self.lookers = lookers;
        // The leaves differ after a load, and the order of events must not.
        self.lost.sort_unstable();
        for &row in &self.lost {
            state.stop(Address::new(table, row as usize), Reason::TargetLost);
        }
    }

    /// Surveys all that any of these agents might see, unless they are too far apart for that to pay.
    fn survey_for_all(
        &mut self,
        state: &State,
        mut agents: impl Iterator<Item = Address> + Clone,
        kind: usize,
        simd: Simd,
    ) -> bool {
        let all = agents.clone();
        let Some(first) = agents.next().map(|it| Observer::new(state, it, kind, simd)) else {
            return false;
        };
        let Some(sight) = &first.table.brain().kinds[kind].sight else {
            self.sightings.resurvey(first.known.of.store, |_| {});
            return true;
        };
        let (mut low, mut high) = (first.known.position(), first.known.position());
        let mut range = 0.0;
        for address in all {
            let position = first.table.positions.get(address.row());
            low = [0, 1, 2].map(|axis| low[axis].lowered_to(position[axis]));
            high = [0, 1, 2].map(|axis| high[axis].raised_to(position[axis]));
            let own = sight.range.as_number().unwrap_or_else(|| {
                Observer::new(state, address, kind, simd).range(sight, &mut self.values)
            });
            range = range.raised_to(own);
        }
        let middle = [0, 1, 2].map(|axis| low[axis] + (high[axis] - low[axis]) / 2.0);
        let spread = distance(
            [0.0; 3],
            [0, 1, 2].map(|axis| (middle[axis] - low[axis]).max(high[axis] - middle[axis])),
        );
        let is_worth_it = spread <= WIDEST_SPREAD * range && middle.iter().all(|it| it.is_finite());
        if is_worth_it {
            let known = first.known.seen_from(Some(middle));
            self.sightings.resurvey(known.of.store, |survey| {
                known.survey_shared(simd, with_slack(range + spread), survey)
            });
        }
        is_worth_it
    }

    fn find_in_sight(&mut self, observer: &Observer, own: u32, asking: &mut Asking) {
        let binding = &observer.table.binding;
        let sight = &observer.table.brain().kinds[observer.kind].sight;
        let (Some(sight), Some(routine)) = (
            sight,
            &binding.brain.programs().senses.sights[observer.kind],
        ) else {
            return;
        };
        let mut ask = asking.sensor.as_deref_mut().map(|sensor| {
            |lazy, last_set| sensor(Sense::new(observer.state, binding, lazy, last_set))
        });
        let mut senses = ask.as_mut().map(|ask| Senses {
            ask,
            fetched: asking.fetched,
        });
        let range = observer.range(sight, &mut self.values);
        let Sightings {
            survey,
            in_sight,
            notices,
            ..
        } = &mut self.sightings;
        for ((batch, count), (in_sight, notices)) in
            survey.batches().zip(in_sight.iter_mut().zip(notices))
        {
            let in_doubt;
            (*in_sight, in_doubt) = observer.simd.run_narrow(InSight {
                observer,
                routine,
                range,
                batch: (batch, count),
                hides_lazy: routine.is_lazy && senses.is_some(),
                rows: rows_for(observer.table, &mut self.rows),
                notices,
            });
            for lane in each(*in_sight & in_doubt).filter(|&lane| batch.slots[lane] != own) {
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
        self.sightings.take(own);
    }

    fn update_memories(&mut self, state: &mut State, address: Address, kind: usize) {
        let (table, row) = state.agents.at(address);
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
        let kept = table
            .target_to_keep(row)
            .filter(|&(of, _)| of == handle && !table.is_locked(row));
        let store = &mut state.targets[handle];
        if store.look(&look, &mut self.sightings) {
            // A forgotten pick ends its run at the next tick, as any lost one does.
            state.agents.at_mut(address).0.recheck.set(row, true);
        }
        for &slot in self.sightings.newly_seen.iter().filter(|_| has_had_bars) {
            state
                .agents
                .bars
                .forgive(look.agent, (handle, store.slots[slot].id));
        }
        if kept.is_some_and(|(_, slot)| state.known(address, handle).data(slot).is_none()) {
            self.lost.push(row as u32);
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
