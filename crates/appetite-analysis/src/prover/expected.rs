//! The region that an expectation speaks of.

use super::region::{Quantity, Region, most_taken, reach, widest_gap};
use crate::bounds::Bounds;
use crate::landmarks::horizons;
use appetite::internals::{Definition, Expectation, GivenTarget, Percept};

impl<'a> Region<'a> {
    /// Of a kind with named targets, it has just those. Of any other, it has as many as one option can take,
    /// or else `never` would hold for want of them.
    pub fn expected(brain: &'a Definition, expectation: &'a Expectation) -> Self {
        let counts = most_taken(brain).into_iter().enumerate();
        let targets = counts.flat_map(|(kind, most)| {
            let count = match expectation.targets_of(kind) {
                Some(named @ [GivenTarget { name: Some(_), .. }, ..]) => named.len(),
                _ => most,
            };
            (1..=count as u64).map(move |id| (kind, id))
        });
        let mut region = Self::new(brain, targets.collect());
        for ((place, kind), reach) in brain.kinds.iter().enumerate().zip(reach(brain)) {
            let grid = kind.grid.zip(reach);
            if grid.is_some_and(|(grid, reach)| widest_gap(grid) <= reach) {
                region.fix(Quantity::Present(region.targets_of(place).start), true);
            }
        }
        for &(input, values) in &expectation.inputs {
            region.give(Quantity::Input(input), values);
        }
        let gaps = expectation.gaps.iter();
        region.gaps = gaps
            .map(|it| (Quantity::Input(it.variable), it.value))
            .collect();
        for &(group, on) in &expectation.groups {
            region.fix(Quantity::Group(group), on);
        }
        for (kind, targets) in &expectation.targets {
            let mut targets = targets.iter().cycle();
            for place in region.targets_of(*kind) {
                match targets.next() {
                    Some(target) => region.give_target(place, target),
                    None => region.fix(Quantity::Present(place), false),
                }
            }
        }
        region.condition = expectation.condition.as_ref();
        region.running = expectation.running.map(|running| {
            let kind = brain.actions[running.action].kind;
            let first = kind.map(|kind| region.targets_of(kind).start);
            (
                running.action,
                first.map(|first| first + running.target.unwrap_or(0)),
            )
        });
        region.step = expectation.step;
        region.give_unsigned(Quantity::Elapsed, expectation.elapsed);
        for &(action, seconds) in &expectation.since {
            region.give_unsigned(Quantity::Since(action), Some(seconds));
        }
        region.needs_met = expectation.needs_met.iter().copied().collect();
        region
    }

    /// The same as `sometimes` measures it. A value that serves as a flag is 0 or 1, and a target
    /// that could be any way off is no farther than the brain has a use for.
    pub fn measured(brain: &'a Definition, expectation: &'a Expectation) -> Self {
        let mut region = Self::expected(brain, expectation);
        let horizons = horizons(brain);
        let mut flags = Vec::from_iter((0..brain.inputs.len()).map(Quantity::Input));
        for (place, kind) in brain.kinds.iter().enumerate() {
            let mut given = expectation
                .targets_of(place)
                .unwrap_or_default()
                .iter()
                .cycle();
            for target in region.targets_of(place) {
                if given.next().is_none_or(|it| it.distance.is_none()) {
                    region.give(Quantity::Distance(target), [0.0, horizons[place]]);
                }
                flags.extend((0..kind.fields.len()).map(|field| Quantity::Field(target, field)));
            }
        }
        flags.retain(|&flag| region.bounds(flag) == Bounds::UNIT && region.is_flag(flag));
        region.flags.extend(flags);
        region
    }

    /// Whether it is plain from what the two give that they share no situation. Only the first target of each kind is looked at.
    pub fn is_apart_from(&self, other: &Region) -> bool {
        let action = |region: &Region| region.running.map(|(action, _)| (action, region.step));
        let differ = |own: Quantity, others: Quantity| {
            let (own, others) = (self.bounds(own), other.bounds(others));
            own.high < others.low || others.high < own.low
        };
        let brain = self.brain;
        let inputs = (0..brain.inputs.len()).map(Quantity::Input);
        let groups = (0..brain.groups.len()).map(Quantity::Group);
        let since = (0..brain.actions.len()).map(Quantity::Since);
        let mut of_agent = inputs.chain(groups).chain(since).chain([Quantity::Elapsed]);
        action(self) != action(other)
            || of_agent.any(|it| differ(it, it))
            || brain.kinds.iter().enumerate().any(|(place, kind)| {
                let [own, others] = [self.targets_of(place).start, other.targets_of(place).start];
                let differ = |of: &dyn Fn(usize) -> Quantity| differ(of(own), of(others));
                let is_there = self.bounds(Quantity::Present(own)).surely_holds()
                    || other.bounds(Quantity::Present(others)).surely_holds();
                let mut percepts = Percept::ALL.into_iter();
                differ(&Quantity::Present)
                    || is_there
                        && (differ(&Quantity::Distance)
                            || (0..kind.fields.len())
                                .any(|field| differ(&|it| Quantity::Field(it, field)))
                            || percepts.any(|percept| differ(&|it| Quantity::Percept(it, percept))))
            })
    }

    fn give_target(&mut self, place: usize, target: &'a GivenTarget) {
        self.fix(Quantity::Present(place), true);
        self.names
            .extend(target.name.as_deref().map(|name| (place, name)));
        self.give_unsigned(Quantity::Distance(place), target.distance);
        self.give_unsigned(Quantity::Claimants(place), target.claimants);
        for &(field, values) in &target.fields {
            self.give(Quantity::Field(place, field), values);
        }
        for &(percept, values) in &target.percepts {
            self.give_unsigned(Quantity::Percept(place, percept), Some(values));
        }
        let gaps = target.gaps.iter();
        self.gaps
            .extend(gaps.map(|it| (Quantity::Field(place, it.variable), it.value)));
    }

    fn give(&mut self, quantity: Quantity, [low, high]: [f32; 2]) {
        // TOML can spell -0, and [0, -0] would then hold no number at all.
        let bounds = Bounds::exactly(low).or(Bounds::exactly(high));
        self.given.insert(quantity, bounds);
    }

    /// For a value that is never -0.
    fn give_unsigned(&mut self, quantity: Quantity, values: Option<[f32; 2]>) {
        if let Some(values) = values {
            self.give(quantity, values.map(|end| end + 0.0));
        }
    }
}
