//! Works out measures.
//!
//! An input has one centre, so the counted targets go in the lanes. A field has a centre for each of many
//! targets, so those go in the lanes, and the counted ones come one by one. [`Recall`] takes many agents' inputs at once. All give the same bits.

use super::counting::{AtMany, AtOne, Nearest};
use super::recall::Recall;
use super::tally::ExactSum;
use super::{Observer, rows_for, with_slack};
use crate::choose::{Search, TargetRef};
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::targets::{Batch, KnownTargets, Survey, distance};
use crate::definition::{Aggregate, Measure, Variable};
use crate::expr::Term;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Simd, each};
use crate::score::Routine;

/// From this many centres on, they go in the lanes.
const MANY_CENTRES: usize = 3;

/// What has been measured for the present block, and the buffers to measure with.
#[derive(Default)]
pub(crate) struct Measures {
    /// Each input with the lanes for which it is known.
    inputs: Vec<(usize, Bits, Row)>,
    /// Whose fields `fields` has.
    agent: Option<Address>,
    /// For a kind and a field, the values of some targets: their places in `ids` and `values`.
    fields: Vec<((usize, usize), std::ops::Range<usize>)>,
    ids: Vec<u64>,
    values: Vec<f32>,
    /// The kind, the field and the place of the last single value, which is often asked for again.
    latest: Option<((usize, usize), usize)>,
    buffers: Option<Box<Buffers>>,
}

#[derive(Default)]
pub(super) struct Buffers {
    survey: Survey,
    /// The agent and the kind that `survey` is of, and how far around that agent it goes.
    surveyed: Option<(Address, usize, f32)>,
    centres: Batch,
    nearest: Vec<TargetRef>,
    recall: Recall,
    rows: Vec<Row>,
    sums: Vec<ExactSum>,
    /// An explanation tells how many targets count, so it takes no short cut to the nearest.
    counts_all: bool,
}

impl Buffers {
    pub fn counting_all() -> Self {
        Self {
            counts_all: true,
            ..Self::default()
        }
    }
}

/// One measure of one agent.
pub(super) struct Measuring<'a> {
    address: Address,
    /// Of the kind that it is over.
    pub observer: Observer<'a>,
    pub variable: &'a Variable,
    pub measure: &'a Measure,
    pub routine: &'a Routine,
}

/// Where a measure is taken.
#[derive(Clone, Copy)]
pub(super) struct Centre {
    position: [f32; 3],
    /// The slot of the target that has the field, if it could otherwise count itself.
    own: u32,
}

impl Measures {
    /// Must come before each block, since the crowd may have changed.
    #[inline]
    pub fn forget(&mut self) {
        if let Some(buffers) = &mut self.buffers {
            buffers.surveyed = None;
            self.inputs.clear();
            self.agent = None;
        }
    }

    /// As [`Scene::measure`](crate::choose::Scene::measure).
    pub fn input(
        &mut self,
        state: &State,
        simd: Simd,
        address: impl Fn(usize) -> Address,
        lanes: Bits,
        input: usize,
    ) -> &Row {
        let buffers = self.buffers.get_or_insert_default();
        let place = self
            .inputs
            .iter()
            .position(|it| it.0 == input)
            .unwrap_or_else(|| {
                self.inputs.push((input, 0, Row([f32::NAN; BLOCK])));
                self.inputs.len() - 1
            });
        let (_, known, values) = &mut self.inputs[place];
        let wanted = lanes & !*known;
        let measuring = |lane| Measuring::new(state, address(lane), None, input, simd);
        match each(wanted).next().and_then(measuring) {
            Some(first) if first.observer.known.of.has_sight => {
                let rows = rows_for(first.observer.table, &mut buffers.rows);
                let row = |lane| address(lane).row();
                buffers.recall.measure(&first, wanted, row, rows, values);
            }
            _ => {
                for (lane, it) in each(wanted).filter_map(|lane| Some((lane, measuring(lane)?))) {
                    values.0[lane] = it.at(it.agent(), buffers, |_, _| {});
                }
            }
        }
        *known |= lanes;
        values
    }

    /// One field of each of up to a block of targets, or NaN for one that is gone.
    #[inline]
    pub fn fields<'a>(
        &mut self,
        owner: impl FnOnce() -> Observer<'a>,
        address: Address,
        (kind, field): (usize, usize),
        targets: &[TargetRef],
        values: &mut [f32],
    ) {
        if self.agent.replace(address) != Some(address) {
            self.fields.clear();
            self.ids.clear();
            self.values.clear();
            self.latest = None;
        }
        if let (Some((key, place)), [target]) = (self.latest, targets)
            && (key, self.ids[place]) == ((kind, field), target.id)
        {
            return values[0] = self.values[place];
        }
        match (self.find((kind, field), targets), targets.len()) {
            (Some(start), 1) => {
                self.latest = Some(((kind, field), start));
                values[0] = self.values[start];
            }
            (Some(start), count) => values[..count].copy_from_slice(&self.values[start..][..count]),
            (None, count) => self.measure(&owner(), address, field, targets, &mut values[..count]),
        }
    }

    /// Where the values of these targets begin. A batch is asked for whole, or else one of its targets is.
    #[inline]
    fn find(&self, key: (usize, usize), targets: &[TargetRef]) -> Option<usize> {
        let batches = self.fields.iter().filter(|it| it.0 == key);
        let mut batches = batches.map(|(_, span)| (span.start, &self.ids[span.clone()]));
        let [TargetRef { id, .. }] = targets else {
            let wanted = || targets.iter().map(|it| &it.id);
            let is_it = |(_, ids): &(usize, &[u64])| ids.iter().take(targets.len()).eq(wanted());
            return batches.find(is_it).map(|(start, _)| start);
        };
        // The points of a grid come in the order of their ids.
        let among_points = batches
            .clone()
            .filter(|(_, ids)| ids.last() >= Some(id))
            .find_map(|(start, ids)| Some(start + ids.binary_search(id).ok()?));
        among_points.or_else(|| {
            batches.find_map(|(start, ids)| Some(start + ids.iter().position(|it| it == id)?))
        })
    }

    #[inline(never)]
    fn measure(
        &mut self,
        owner: &Observer,
        address: Address,
        field: usize,
        targets: &[TargetRef],
        values: &mut [f32],
    ) {
        let start = self.ids.len();
        self.ids.extend(targets.iter().map(|it| it.id));
        if let Some(measuring) =
            Measuring::new(owner.state, address, Some(owner.kind), field, owner.simd)
        {
            let buffers = self.buffers.get_or_insert_default();
            measuring.at_each(owner, (targets, &self.ids[start..]), buffers, values);
        }
        self.fields
            .push(((owner.kind, field), start..self.ids.len()));
        self.values.extend_from_slice(values);
    }
}

impl<'a> Measuring<'a> {
    /// For a field of a kind, or with no kind for an input. `None` if that is not measured.
    #[inline]
    pub fn new(
        state: &'a State,
        address: Address,
        kind: Option<usize>,
        place: usize,
        simd: Simd,
    ) -> Option<Self> {
        let brain = &state.agents.at(address).0.binding.brain;
        let routines = &brain.programs().senses;
        let (variable, routine) = match kind {
            Some(kind) => (
                &brain.definition().kinds[kind].fields[place],
                &routines.of_fields[kind][place],
            ),
            None => (
                &brain.definition().inputs[place],
                &routines.of_inputs[place],
            ),
        };
        let measure = variable.measure.as_ref()?;
        Some(Self {
            address,
            observer: Observer::new(state, address, measure.over, simd),
            variable,
            measure,
            routine: routine.as_ref()?,
        })
    }

    #[inline]
    pub fn agent(&self) -> Centre {
        Centre {
            position: self.observer.known.position(),
            own: TargetRef::ABSENT,
        }
    }

    /// For a target of the `owner`'s kind.
    #[inline]
    pub fn centre(&self, owner: &Observer, target: TargetRef) -> Centre {
        Centre {
            position: owner
                .known
                .position_of(target.id, target.slot)
                .unwrap_or(self.agent().position),
            own: if owner.kind == self.measure.over {
                target.slot
            } else {
                TargetRef::ABSENT
            },
        }
    }

    pub fn within(&self) -> f32 {
        self.measure.within.unwrap_or(f32::INFINITY)
    }

    /// Whether it is `min = "distance"` and no more, as most fields are.
    fn wants_the_nearest(&self) -> bool {
        let Measure {
            condition,
            aggregate,
            term,
            ..
        } = self.measure;
        *aggregate == Aggregate::Min
            && condition.is_none()
            && term.as_term() == Some(Term::Distance)
    }

    /// Tells `counted` the slot and the term of each target that counts.
    #[inline]
    pub fn at(
        &self,
        centre: Centre,
        buffers: &mut Buffers,
        mut counted: impl FnMut(u32, f32),
    ) -> f32 {
        let spread = distance(self.agent().position, centre.position);
        if !self.is_surveyed(spread, buffers) {
            let known = self.observer.known.seen_from(Some(centre.position));
            let reach = match buffers.counts_all {
                true => self.within(),
                false => self.reach(&known, 0.0, &mut buffers.nearest),
            };
            known.survey(self.observer.simd, reach, &mut buffers.survey);
            buffers.surveyed = (centre.position == self.agent().position).then_some((
                self.address,
                self.measure.over,
                reach,
            ));
        }
        buffers.sums.resize(BLOCK, ExactSum::default());
        let aggregate = self.measure.aggregate;
        let mut extreme = aggregate.start();
        let mut count = 0;
        let mut terms = Row::ZERO;
        for batch in buffers.survey.batches() {
            let lanes = self.observer.simd.run_narrow(AtOne {
                measuring: self,
                from: centre.position,
                batch,
                rows: rows_for(self.observer.table, &mut buffers.rows),
                terms: &mut terms,
            });
            let sum = &mut buffers.sums[0];
            for lane in each(lanes).filter(|&lane| batch.0.slots[lane] != centre.own) {
                aggregate.include(terms.0[lane], &mut extreme, sum);
                counted(batch.0.slots[lane], terms.0[lane]);
                count += 1;
            }
        }
        self.result(count > 0, extreme, &mut buffers.sums[0])
    }

    fn at_each(
        &self,
        owner: &Observer,
        (targets, ids): (&[TargetRef], &[u64]),
        buffers: &mut Buffers,
        values: &mut [f32],
    ) {
        // The bits of a distance rise as it does, and are highest for a target that is gone.
        let spread = f32::from_bits(
            targets
                .iter()
                .fold(0, |most, it| it.distance.to_bits().max(most)),
        );
        // Centres that lie far apart share few counted targets.
        let are_close = self.observer.known.of.has_sight
            || spread <= self.within() * (targets.len() as f32).sqrt();
        if targets.len() < MANY_CENTRES || !are_close || spread.is_nan() {
            for (value, &target) in values.iter_mut().zip(targets) {
                *value = self
                    .at(self.centre(owner, target), buffers, |_, _| {})
                    .unless_nan(target.distance);
            }
            return;
        }
        if !self.is_surveyed(spread, buffers) {
            // The next batch of a grid's points may reach a little farther.
            let spread = spread + owner.known.of.store.grid().map_or(0.0, |grid| grid.spacing);
            let reach =
                with_slack(spread + self.reach(&self.observer.known, spread, &mut buffers.nearest));
            self.observer
                .known
                .survey(self.observer.simd, reach, &mut buffers.survey);
            buffers.surveyed = Some((self.address, self.measure.over, reach));
        }
        let centres = &mut buffers.centres;
        if let Some(grid) = owner.known.of.store.grid() {
            let upward = 3 - grid.axis;
            centres.positions[upward]
                .0
                .fill(self.agent().position[upward]);
            let [x, others @ ..] = &mut centres.positions;
            for ((x, across), &id) in x.0.iter_mut().zip(&mut others[grid.axis - 1].0).zip(ids) {
                [*x, *across] = grid.coordinates(id);
            }
        } else {
            for (lane, &target) in targets.iter().enumerate() {
                let centre = self.centre(owner, target);
                centres.slots[lane] = centre.own;
                (0..3).for_each(|axis| centres.positions[axis].0[lane] = centre.position[axis]);
            }
        }
        if self.wants_the_nearest() && owner.kind != self.measure.over {
            let nearest = self.observer.simd.run(
                targets.len(),
                Nearest {
                    measuring: self,
                    centres: (centres, targets.len()),
                    counted: &buffers.survey,
                },
            );
            return values.copy_from_slice(&nearest.0[..targets.len()]);
        }
        buffers.sums.resize(BLOCK, ExactSum::default());
        let mut extremes = Row([self.measure.aggregate.start(); BLOCK]);
        let lanes = self.observer.simd.run(
            targets.len(),
            AtMany {
                measuring: self,
                centres: (centres, targets.len()),
                may_count_itself: owner.kind == self.measure.over,
                counted: &buffers.survey,
                rows: rows_for(self.observer.table, &mut buffers.rows),
                extremes: &mut extremes,
                sums: &mut buffers.sums,
            },
        );
        for (lane, (value, sum)) in values.iter_mut().zip(&mut buffers.sums).enumerate() {
            *value = self.result(lanes >> lane & 1 != 0, extremes.0[lane], sum);
        }
    }

    /// Whether the last survey has all that can count, up to this far from the agent.
    #[inline]
    fn is_surveyed(&self, spread: f32, buffers: &Buffers) -> bool {
        buffers.surveyed.is_some_and(|(address, kind, reach)| {
            (address, kind) == (self.address, self.measure.over)
                && (self.observer.known.of.has_sight
                    || spread == 0.0 && self.within() <= reach
                    || with_slack(spread + self.within()) <= reach)
        })
    }

    /// How far from a centre a target can matter, for centres up to `spread` away from where `known` measures.
    #[inline]
    fn reach(&self, known: &KnownTargets, spread: f32, nearest: &mut Vec<TargetRef>) -> f32 {
        if self.measure.within.is_some()
            || !self.wants_the_nearest()
            || known.of.has_sight
            || known.of.store.slots.places().len() <= BLOCK
        {
            return self.within();
        }
        // The nearest may be the centre itself.
        let search = Search {
            limit: 2,
            unordered: 1,
            ..Search::everywhere(0, false)
        };
        known.nearby(self.observer.simd, search, nearest);
        nearest
            .get(1)
            .map_or(f32::INFINITY, |second| with_slack(second.distance + spread))
    }

    #[inline]
    pub fn result(&self, any_counts: bool, extreme: f32, sum: &mut ExactSum) -> f32 {
        match self.measure.aggregate {
            _ if !any_counts => self.variable.default,
            Aggregate::Sum => sum.take(),
            // 0 and -0 tie, so which of them comes out must not depend on the order.
            Aggregate::Min | Aggregate::Max => extreme + 0.0,
        }
    }

    /// Where `where` holds in the lanes from `at`, once the routine has run, and the target is within reach.
    #[inline(always)]
    pub fn counts<L: Lanes>(&self, distance: L, rows: &[Row], at: usize) -> L::Mask {
        let is_near = distance.at_most(distance.splat(self.within()));
        match self.routine.when {
            Some(condition) => is_near & distance.load(&rows[condition], at).holds(),
            None => is_near,
        }
    }
}
