//! A set of situations: for each thing that a choice depends on, the values that it may take.

use crate::bounds::Bounds;
use crate::case::{Case, CaseTarget, given_or_default};
use crate::percepts;
use appetite::internals::{
    self, Definition, Expectation, Expr, Gap, Kind, Percept, Term, Variable,
};
use appetite::{Grid, TargetId};
use std::collections::BTreeMap;
use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

/// The farthest that a target may be, if nothing else limits it. The same serves for times.
pub(crate) const FAR: f32 = 1e6;

/// Something that a choice depends on. Targets go by their places in [`Region::targets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Quantity {
    /// Whether a target is there, which is true from 0.5 up.
    Present(usize),
    Input(usize),
    Distance(usize),
    /// A target, and the place of a field among its kind's fields.
    Field(usize, usize),
    /// A target, and what the agent's senses say of it.
    Percept(usize, Percept),
    /// Whether a group is on, which is true from 0.5 up.
    Group(usize),
    /// An action's own switch.
    Switch(usize),
    /// The time since an action's last use.
    Since(usize),
    /// The same, on the option's target.
    SinceTarget(usize),
    /// How many other agents claim a target.
    Claimants(usize),
    /// How far short of its `until` a value may be left.
    Shortfall(Term),
    /// What a term reads, in an expression that is searched by itself.
    Term(Term),
}

impl Quantity {
    /// The target whose distance, field or percept it is.
    pub fn target(self) -> Option<usize> {
        match self {
            Self::Distance(target) | Self::Field(target, _) | Self::Percept(target, _) => {
                Some(target)
            }
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Region<'a> {
    pub brain: &'a Definition,
    /// The kind and id of each target that may be there, sorted by kind and id.
    pub targets: Vec<(usize, u64)>,
    /// What is not given here has its whole range, or is as it is for a new agent.
    pub given: BTreeMap<Quantity, Bounds>,
    /// Named values that lie within what is given, and yet are left out.
    pub gaps: Vec<(Quantity, f32)>,
    /// A `where`, which narrows the region further.
    pub condition: Option<&'a Expr>,
    /// An action that has just started, and its target.
    pub running: Option<(usize, Option<usize>)>,
    /// The step that the running action is at.
    pub step: usize,
    /// Whether needs are taken as filled, whatever targets there are.
    pub grants_needs: bool,
}

impl<'a> Region<'a> {
    /// All that a new, idle agent may meet among these targets.
    pub(super) fn new(brain: &'a Definition, targets: Vec<(usize, u64)>) -> Self {
        let mut given = BTreeMap::new();
        if !targets.is_empty() {
            let reach = reach(brain);
            given.extend(targets.iter().enumerate().map(|(place, &(kind, _))| {
                (
                    Quantity::Distance(place),
                    Bounds::new(0.0, reach[kind].unwrap_or(FAR)),
                )
            }));
        }
        Self {
            brain,
            targets,
            given,
            gaps: Vec::new(),
            condition: None,
            running: None,
            step: 0,
            grants_needs: false,
        }
    }

    /// With one target of each kind or none, so that a target's place is its kind's.
    pub fn whole(brain: &'a Definition) -> Self {
        Self::new(
            brain,
            (0..brain.kinds.len()).map(|kind| (kind, 1)).collect(),
        )
    }

    /// With one target of each kind or none, but with the points that a grid has wherever the agent stands:
    /// the nearest, and if the reach allows, one about halfway out.
    pub fn with_sure_points(brain: &'a Definition) -> Self {
        let mut targets = Vec::new();
        let mut distances = Vec::new();
        for ((place, kind), reach) in brain.kinds.iter().enumerate().zip(reach(brain)) {
            targets.push((place, 1));
            let Some((grid, reach)) = kind.grid.zip(reach.filter(|&it| it > 0.0)) else {
                continue;
            };
            distances.push((targets.len() - 1, Bounds::new(0.0, widest_gap(grid))));
            // A ring that is wider than two such gaps has a point, and these ends are round numbers.
            let inner = (reach / 2.0 / grid.spacing()).floor().max(1.0) * grid.spacing();
            let outer = inner + 1.5 * grid.spacing();
            if outer <= reach {
                targets.push((place, 2));
                distances.push((targets.len() - 1, Bounds::new(inner, outer)));
            }
        }
        let mut region = Self::new(brain, targets);
        for (target, distance) in distances {
            region.fix(Quantity::Present(target), true);
            region.given.insert(Quantity::Distance(target), distance);
        }
        region
    }

    /// With as many targets of each kind as one option can take, or else `never` would hold for want of them.
    pub fn expected(brain: &'a Definition, expectation: &'a Expectation) -> Self {
        let counts = most_taken(brain).into_iter().enumerate();
        let targets = counts.flat_map(|(kind, count)| (1..=count as u64).map(move |id| (kind, id)));
        let mut region = Self::new(brain, targets.collect());
        let places = Vec::from_iter((0..brain.kinds.len()).map(|kind| region.targets_of(kind)));
        region.condition = expectation.condition.as_ref();
        let mut give = |quantity, [low, high]: [f32; 2]| {
            // TOML can spell -0, and [0, -0] would then hold no number at all.
            region
                .given
                .insert(quantity, Bounds::exactly(low).or(Bounds::exactly(high)));
        };
        let flag = |on: bool| [on.into(); 2];
        for ((kind, reach), places) in brain.kinds.iter().zip(reach(brain)).zip(&places) {
            if kind
                .grid
                .zip(reach)
                .is_some_and(|(grid, reach)| widest_gap(grid) <= reach)
            {
                give(Quantity::Present(places.start), flag(true));
            }
        }
        for &(input, values) in &expectation.inputs {
            give(Quantity::Input(input), values);
        }
        for &(group, on) in &expectation.groups {
            give(Quantity::Group(group), flag(on));
        }
        for &(kind, ref target) in &expectation.targets {
            for place in places[kind].clone() {
                give(Quantity::Present(place), flag(target.is_some()));
                let Some(target) = target else { continue };
                if let Some(distance) = target.distance {
                    // Adding 0 turns -0 into 0.
                    give(Quantity::Distance(place), distance.map(|end| end + 0.0));
                }
                for &(field, values) in &target.fields {
                    give(Quantity::Field(place, field), values);
                }
                for &(percept, values) in &target.percepts {
                    give(
                        Quantity::Percept(place, percept),
                        values.map(|end| end + 0.0),
                    );
                }
            }
        }
        for &Gap {
            kind,
            variable,
            value,
        } in &expectation.gaps
        {
            match kind {
                None => region.gaps.push((Quantity::Input(variable), value)),
                Some(kind) => {
                    let gap = |place| (Quantity::Field(place, variable), value);
                    region.gaps.extend(places[kind].clone().map(gap));
                }
            }
        }
        region.running = expectation.running.map(|action| {
            let kind = brain.actions[action].kind;
            (action, kind.map(|kind| places[kind].start))
        });
        region
    }

    /// One situation alone. What the brain does not know of is left out.
    pub fn only(brain: &'a Definition, case: &Case) -> Self {
        let kind =
            |target: &CaseTarget| brain.kinds.iter().position(|kind| kind.name == target.kind);
        let targets = case.targets.iter();
        let targets = BTreeMap::from_iter(
            targets.filter_map(|target| Some(((kind(target)?, target.id.get()), target))),
        );
        let mut region = Self::new(brain, targets.keys().copied().collect());

        for (place, input) in brain.inputs.iter().enumerate() {
            region.fix(
                Quantity::Input(place),
                given_or_default(input, &case.inputs),
            );
        }
        for (place, (&(kind, _), target)) in targets.iter().enumerate() {
            region.fix(Quantity::Present(place), true);
            region.fix(Quantity::Distance(place), target.distance + 0.0);
            for (field, variable) in brain.kinds[kind].fields.iter().enumerate() {
                let value = given_or_default(variable, &target.fields);
                region.fix(Quantity::Field(place, field), value);
            }
            for percept in Percept::ALL {
                let given = percepts::given(&brain.kinds[kind], percept, &target.fields);
                region.fix(
                    Quantity::Percept(place, percept),
                    given.unwrap_or(percept.default()),
                );
            }
        }
        let action = |name: &str| brain.actions.iter().position(|action| action.name == name);
        for (name, on) in &case.switches {
            let group = brain.groups.iter().position(|group| group.name == *name);
            if let Some(switch) = group
                .map(Quantity::Group)
                .or(action(name).map(Quantity::Switch))
            {
                region.fix(switch, *on);
            }
        }
        region.running = case.running.as_ref().and_then(|(name, id)| {
            let action = action(name)?;
            let target = brain.actions[action].kind.zip(id.map(TargetId::get));
            let place = region.targets.iter().position(|&it| Some(it) == target);
            Some((action, place))
        });
        region
    }

    /// The places of the targets of one kind.
    pub fn targets_of(&self, kind: usize) -> Range<usize> {
        let start = |kind| self.targets.partition_point(|it| it.0 < kind);
        start(kind)..start(kind + 1)
    }

    pub fn fix(&mut self, quantity: Quantity, value: impl Into<f32>) {
        self.given.insert(quantity, Bounds::exactly(value.into()));
    }

    pub fn bounds(&self, quantity: Quantity) -> Bounds {
        if let Some(&given) = self.given.get(&quantity) {
            return given;
        }
        match quantity {
            Quantity::Group(group) => Bounds::exactly(self.brain.groups[group].enabled.into()),
            Quantity::Switch(action) => Bounds::exactly(self.brain.actions[action].enabled.into()),
            Quantity::Since(_) | Quantity::SinceTarget(_) => Bounds::exactly(f32::INFINITY),
            Quantity::Shortfall(_) | Quantity::Claimants(_) => Bounds::exactly(0.0),
            Quantity::Percept(target, Percept::Seen) if self.is_unseen(target) => {
                Bounds::exactly(0.0)
            }
            Quantity::Percept(target, Percept::Age) if self.is_seen(target) => Bounds::exactly(0.0),
            Quantity::Percept(target, Percept::Age) if self.is_being_consumed(target) => {
                Bounds::new(0.0, FAR)
            }
            _ => self
                .range(quantity)
                .map_or(Bounds::UNIT, |it| Bounds::new(it.low, it.high)),
        }
    }

    fn is_seen(&self, target: usize) -> bool {
        self.given.get(&Quantity::Percept(target, Percept::Seen)) == Some(&Bounds::exactly(1.0))
    }

    fn is_unseen(&self, target: usize) -> bool {
        let age = self.given.get(&Quantity::Percept(target, Percept::Age));
        self.kind(target).sight.is_none() || age.is_some_and(|age| age.low > 0.0)
    }

    /// Such a memory outlasts `forget`.
    fn is_being_consumed(&self, target: usize) -> bool {
        let running = self.running.filter(|&(_, own)| own == Some(target));
        running.is_some_and(|(action, _)| self.brain.actions[action].consumes)
    }

    /// An agent looks just before it chooses, so what it sees has an `age` of 0. For such an age, where
    /// the region leaves `seen` open, this is that `seen`.
    pub fn reset_by(&self, quantity: Quantity) -> Option<Quantity> {
        let Quantity::Percept(target, Percept::Age) = quantity else {
            return None;
        };
        let seen = Quantity::Percept(target, Percept::Seen);
        (self.bounds(seen) == Bounds::UNIT && self.bounds(quantity).low == 0.0).then_some(seen)
    }

    pub fn kind(&self, target: usize) -> &'a Kind {
        &self.brain.kinds[self.targets[target].0]
    }

    /// The declared range of an input, a field or a percept.
    pub fn range(&self, quantity: Quantity) -> Option<internals::Range> {
        match quantity {
            Quantity::Percept(target, percept) => self.kind(target).range_of(percept),
            _ => Some(self.variable(quantity)?.range),
        }
    }

    pub fn is_whole(&self, quantity: Quantity) -> bool {
        matches!(
            quantity,
            Quantity::Claimants(_) | Quantity::Percept(_, Percept::Seen)
        ) || self.variable(quantity).is_some_and(Variable::is_whole)
    }

    /// The input or field that a quantity is, if it is one.
    pub fn variable(&self, quantity: Quantity) -> Option<&'a Variable> {
        match quantity {
            Quantity::Input(input) => Some(&self.brain.inputs[input]),
            Quantity::Field(target, field) => Some(&self.kind(target).fields[field]),
            _ => None,
        }
    }

    /// The quantity that a term reads, for an option of this action on this target.
    pub fn quantity(term: Term, action: usize, target: Option<usize>) -> Option<Quantity> {
        match term {
            Term::Input(input) => Some(Quantity::Input(input)),
            Term::Field(field) => Some(Quantity::Field(target?, field)),
            Term::Distance => Some(Quantity::Distance(target?)),
            Term::Since => Some(Quantity::Since(action)),
            Term::SinceTarget => Some(Quantity::SinceTarget(action)),
            Term::Claimants => Some(Quantity::Claimants(target?)),
            Term::Percept(percept) => Some(Quantity::Percept(target?, percept)),
            Term::Running | Term::Elapsed | Term::X | Term::Pick { .. } => None,
        }
    }

    /// The quantity's default, or the nearest value to that within the region.
    pub fn default_value(&self, quantity: Quantity) -> f32 {
        let bounds = self.bounds(quantity);
        let default = match quantity {
            Quantity::Percept(_, percept) => percept.default(),
            _ => self.variable(quantity).map_or(0.0, |it| it.default),
        };
        bounds
            .single()
            .unwrap_or_else(|| default.clamp(bounds.low, bounds.high))
    }

    /// The quantity's name, as an expectation's `given` spells it.
    pub fn name(&self, quantity: Quantity) -> Option<String> {
        let key = self.key(quantity)?;
        Some(match quantity.target() {
            Some(target) => format!("{}.{key}", self.kind(target).name),
            None => key,
        })
    }

    /// The name of an input, or of one of a target's values, as a case spells it.
    pub fn key(&self, quantity: Quantity) -> Option<String> {
        Some(match quantity {
            Quantity::Distance(_) => "distance".into(),
            Quantity::Percept(target, percept) => percepts::key(self.kind(target), percept),
            _ => self.variable(quantity)?.name.clone(),
        })
    }

    /// The situation that has these values, and defaults for the rest.
    pub fn case(&self, values: &BTreeMap<Quantity, f32>) -> Case {
        let value = |quantity| {
            values
                .get(&quantity)
                .copied()
                .unwrap_or_else(|| self.default_value(quantity))
        };
        let named = |quantity| {
            let is_reset = self.reset_by(quantity).is_some_and(|it| value(it) == 1.0);
            Some((
                self.key(quantity)?,
                if is_reset { 0.0 } else { value(quantity) },
            ))
        };
        let read = percepts::read_by(self.brain);
        let present = self
            .targets
            .iter()
            .enumerate()
            .filter(|&(place, _)| value(Quantity::Present(place)) >= 0.5);
        let targets = present.map(|(place, &(kind, id))| {
            let percepts = Percept::ALL.into_iter().filter_map(|percept| {
                let quantity = Quantity::Percept(place, percept);
                (read[kind].contains(&percept) || self.given.contains_key(&quantity))
                    .then_some(quantity)
            });
            let kind = &self.brain.kinds[kind];
            let fields = (0..kind.fields.len()).map(|field| Quantity::Field(place, field));
            CaseTarget {
                kind: kind.name.clone(),
                id: id.into(),
                distance: value(Quantity::Distance(place)),
                fields: fields.chain(percepts).filter_map(named).collect(),
            }
        });
        let groups = (0..self.brain.groups.len()).map(Quantity::Group);
        let switches = self
            .brain
            .switches()
            .zip(groups.chain((0..).map(Quantity::Switch)));
        let flipped = switches.filter(|&((_, usual), switch)| usual != (value(switch) >= 0.5));
        Case {
            inputs: (0..self.brain.inputs.len())
                .map(Quantity::Input)
                .filter_map(named)
                .collect(),
            targets: targets.collect(),
            switches: flipped
                .map(|((name, usual), _)| (name.into(), !usual))
                .collect(),
            running: self.running.map(|(action, target)| {
                (
                    self.brain.actions[action].name.clone(),
                    target.map(|target| self.targets[target].1.into()),
                )
            }),
            ..Case::default()
        }
        .with_value_names(self.brain)
    }
}

/// How far the nearest point of a grid can be.
fn widest_gap(grid: Grid) -> f32 {
    grid.spacing() * FRAC_1_SQRT_2
}

/// For each kind, how far off its actions and needs look. `None` if one of them has no limit.
pub(crate) fn reach(brain: &Definition) -> Vec<Option<f32>> {
    let mut reaches = vec![Some(0.0_f32); brain.kinds.len()];
    for action in &brain.actions {
        let of_needs = action.needs.iter().map(|need| (need.kind, need.within));
        for (kind, within) in of_needs.chain(action.kind.map(|kind| (kind, action.within))) {
            reaches[kind] = reaches[kind]
                .zip(within)
                .map(|(reach, within)| reach.max(within));
        }
    }
    reaches
}

/// For each kind, the most targets that one option takes with its needs, and at least 1.
pub(crate) fn most_taken(brain: &Definition) -> Vec<usize> {
    let mut most = vec![1; brain.kinds.len()];
    for action in &brain.actions {
        for kind in action.needs.iter().map(|need| need.kind) {
            let needs = action.needs.iter().filter(|need| need.kind == kind);
            let picks: usize = needs.map(|need| need.count).sum();
            most[kind] = most[kind].max(picks + usize::from(action.kind == Some(kind)));
        }
    }
    most
}
