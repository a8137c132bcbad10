//! A set of situations: for each thing that a choice depends on, the values that it may take.

use crate::bounds::Bounds;
use crate::landmarks::is_flag;
use crate::percepts;
use appetite::Grid;
use appetite::internals::{self, Definition, Expr, Kind, Percept, Term, Variable};
use std::collections::{BTreeMap, BTreeSet};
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
    /// The time since the running option started.
    Elapsed,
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
    /// The target whose value it is.
    pub fn target(self) -> Option<usize> {
        match self {
            Self::Distance(target)
            | Self::Claimants(target)
            | Self::Field(target, _)
            | Self::Percept(target, _) => Some(target),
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
    /// The running action, and its target.
    pub running: Option<(usize, Option<usize>)>,
    /// The step that the running action is at.
    pub step: usize,
    /// For some actions, whether their needs can be had, whatever targets there are.
    pub needs_met: BTreeMap<usize, bool>,
    /// Whether a target has room however many claim it, as it may if the game sets its capacity.
    pub grants_room: bool,
    /// Values that are only ever 0 or 1 here, though they are not declared so.
    pub flags: BTreeSet<Quantity>,
    /// The names that an expectation gives its targets.
    pub names: BTreeMap<usize, &'a str>,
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
            needs_met: BTreeMap::new(),
            grants_room: false,
            flags: BTreeSet::new(),
            names: BTreeMap::new(),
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
            Quantity::Shortfall(_) | Quantity::Claimants(_) | Quantity::Elapsed => {
                Bounds::exactly(0.0)
            }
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

    /// Whether the running option is held, this many seconds after its start.
    pub fn is_held(&self, elapsed: f32) -> bool {
        let running = self.running.map(|(action, _)| &self.brain.actions[action]);
        running.is_some_and(|action| action.is_held_after(self.step, elapsed))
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
            || self.flags.contains(&quantity)
    }

    /// Whether it is declared a flag, or runs from 0 to 1 and is only ever asked if it is true.
    pub fn is_flag(&self, quantity: Quantity) -> bool {
        let (kind, term) = match quantity {
            Quantity::Input(input) => (None, Term::Input(input)),
            Quantity::Field(target, field) => (Some(self.targets[target].0), Term::Field(field)),
            _ => return matches!(quantity, Quantity::Percept(_, Percept::Seen)),
        };
        is_flag(self.brain, kind, term)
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
            Some(target) => match self.names.get(&target) {
                Some(name) => format!("{}.{name}.{key}", self.kind(target).name),
                None => format!("{}.{key}", self.kind(target).name),
            },
            None => key,
        })
    }

    /// The name of an input, or of one of a target's values, as a case spells it.
    pub fn key(&self, quantity: Quantity) -> Option<String> {
        Some(match quantity {
            Quantity::Distance(_) => "distance".into(),
            Quantity::Elapsed => "elapsed".into(),
            Quantity::Since(action) => format!("since.{}", self.brain.actions[action].name),
            Quantity::Claimants(target) => percepts::claimants_key(self.kind(target)),
            Quantity::Percept(target, percept) => percepts::key(self.kind(target), percept),
            _ => self.variable(quantity)?.name.clone(),
        })
    }
}

/// How far the nearest point of a grid can be.
pub(super) fn widest_gap(grid: Grid) -> f32 {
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
