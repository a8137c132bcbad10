//! A brain compiled to flat programs, which run over rows of lanes.
//!
//! A value that is not known yet, such as a lazy one, is read as NaN. NaN passes through everything
//! except where it cannot matter, so any result that is a number is already the true one.

mod clause;
pub(crate) mod combine;
mod compile;
mod lookup;
pub(crate) mod routine;
mod senses;
mod single;

pub(crate) use clause::DecidingClause;
pub(crate) use lookup::{Clause, Lookups, narrowed};
pub(crate) use routine::{Routine, Scores};
pub(crate) use senses::{SenseRoutines, SightRoutine};
pub(crate) use single::{Calculator, Value};

use crate::curve::Kernel;
use crate::definition::{Action, Definition, Variable};
use crate::expr::Term;
use compile::Compiler;

#[derive(Debug)]
pub(crate) struct Programs {
    /// A kernel for each of the brain's curves.
    pub kernels: Vec<Kernel>,
    /// A routine for each action. They run in order, and later ones reuse what earlier ones computed.
    pub together: Vec<Routine>,
    /// A routine for each action, that needs no other and reads no columns, for one agent's options.
    pub apart: Vec<Routine>,
    /// A routine for each action, that needs no other, for a block of agents with a target each. Empty if no action takes one.
    pub across: Vec<Routine>,
    /// The actions that take a target, highest priority first.
    pub targeted: Vec<usize>,
    pub lookups: Lookups,
    /// For each action, the lazy values that rule an option out when they are 0.
    pub vetoes: Vec<Vec<Term>>,
    /// Each `until` alone, with the place of its action.
    pub untils: Vec<(usize, Routine)>,
    /// For each need of each action: its `when` alone, if it has one.
    pub needs: Vec<Vec<Option<Routine>>>,
    pub senses: SenseRoutines,
    /// What each action uses, so that a tick can leave out the rest.
    pub features: Vec<Features>,
    /// The actions that are locked, or have a step that is.
    pub locking: Vec<usize>,
    /// Some action is locked, takes a target, has an `until`, or reads `running`, `elapsed` or a measured input.
    pub needs_runners: bool,
    /// Some action that takes no target reads a lazy input.
    pub fetches_ahead: bool,
    /// Some action has a hold or a grace, so a run's progress bears on how the run competes.
    pub needs_progress: bool,
    /// Some action has a partner, or a need with an `action`.
    pub invites: bool,
    pub reads_claimants: bool,
    /// Some run can have more to it than an action, a target and a step.
    pub has_jobs: bool,
    /// The priority of every option, if they cannot differ.
    pub common_priority: Option<f32>,
    /// How many rows the largest program needs.
    pub registers: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Features {
    /// The action reads a lazy input or field.
    pub lazy: bool,
    pub reads_lazy_input: bool,
    /// The action reads a measured input.
    pub measures: bool,
    /// The action reads `running` or `elapsed`.
    pub reads_progress: bool,
    /// The action has a cooldown or reads `since`.
    pub remembers_use: bool,
    /// The action reads `since_target`.
    pub remembers_targets: bool,
    /// The action is on a grid, or reads `claimants`, `since_target` or a measured field, so only one agent at a time can score it.
    pub is_solitary: bool,
    /// Its needs, if it has any, invite nobody, read nothing lazy or measured, and are each of another kind that is no grid.
    pub has_independent_needs: bool,
}

impl Programs {
    pub fn new(brain: &Definition) -> Self {
        let mut registers = 0;
        let mut own_inputs = 0..;
        let columns = brain.inputs.iter().map(|input| {
            (!input.shared && input.measure.is_none())
                .then(|| own_inputs.next())?
                .filter(|_| !input.lazy)
        });
        let columns: Vec<_> = columns.collect();
        let mut compile = |columns: &[Option<usize>], add: &dyn Fn(&mut Compiler)| {
            let mut compiler = Compiler::new(brain, columns);
            add(&mut compiler);
            let (routines, needed) = compiler.finish();
            registers = registers.max(needed);
            routines
        };
        let places = 0..brain.actions.len();
        let together = compile(&columns, &|compiler| {
            places.clone().for_each(|place| compiler.action(place))
        });
        let mut targeted = Vec::from_iter(
            places
                .clone()
                .filter(|&it| brain.actions[it].kind.is_some()),
        );
        let priority = |place: usize| together[place].fixed_priority().unwrap_or(f32::MAX);
        targeted.sort_by(|&a, &b| priority(b).total_cmp(&priority(a)));
        let (mut apart, mut across, mut untils) = (Vec::new(), Vec::new(), Vec::new());
        let mut needs = Vec::new();
        for place in places {
            let whens = brain.actions[place]
                .needs
                .iter()
                .map(|need| compile(&columns, &|compiler| compiler.need(place, need)).pop());
            needs.push(whens.collect());
            if !targeted.is_empty() {
                across.extend(compile(&columns, &|compiler| compiler.action(place)));
            }
            apart.extend(compile(&[], &|compiler| compiler.action(place)));
            let until = compile(&columns, &|compiler| compiler.until(place));
            untils.extend(until.into_iter().map(|routine| (place, routine)));
        }
        let senses = SenseRoutines::new(brain, |condition, value| {
            compile(&[], &|compiler| {
                compiler.condition_and_value(condition, value)
            })
            .remove(0)
        });
        let locks = |action: &Action| action.locked || action.steps.iter().any(|step| step.locked);
        let features: Vec<_> = brain
            .actions
            .iter()
            .map(|action| Features::of(action, brain))
            .collect();
        let locking: Vec<_> = (0..brain.actions.len())
            .filter(|&place| locks(&brain.actions[place]))
            .collect();
        let kernels = Vec::from_iter(brain.curves.iter().map(|curve| Kernel::new(&curve.shape)));
        let mut calculator = Calculator {
            brain,
            kernels: &kernels,
            values: &mut Vec::new(),
        };
        Self {
            lookups: Lookups::new(&mut calculator),
            vetoes: Vec::from_iter(
                brain
                    .actions
                    .iter()
                    .map(|it| lookup::lazy_vetoes(it, &mut calculator)),
            ),
            kernels,
            needs_runners: !locking.is_empty()
                || !senses.measuring.is_empty()
                || !untils.is_empty()
                || !targeted.is_empty()
                || features.iter().any(|action| action.reads_progress),
            fetches_ahead: features
                .iter()
                .zip(&brain.actions)
                .any(|(features, action)| {
                    features.lazy && action.kind.is_none() && !action.has_needs()
                }),
            invites: brain.actions.iter().any(Action::invites),
            reads_claimants: brain.actions.iter().any(|it| it.reads(Term::Claimants)),
            has_jobs: brain.actions.iter().any(Action::is_a_job),
            features,
            locking,
            needs_progress: brain
                .actions
                .iter()
                .any(|action| action.may_hold() || action.grace > 0),
            common_priority: together[0].fixed_priority().filter(|&first| {
                together
                    .iter()
                    .all(|routine| routine.fixed_priority() == Some(first))
            }),
            together,
            apart,
            across,
            targeted,
            untils,
            needs,
            senses,
            registers,
        }
    }
}

impl Features {
    fn of(action: &Action, brain: &Definition) -> Self {
        Self {
            lazy: action.terms().any(|term| brain.is_lazy(action, term)),
            reads_lazy_input: action
                .terms()
                .any(|term| matches!(term, Term::Input(_)) && brain.is_lazy(action, term)),
            measures: action.terms().any(|term| brain.is_measured(None, term)),
            reads_progress: action.terms().any(Term::reads_progress),
            remembers_use: action.has_cooldown() || action.reads(Term::Since),
            remembers_targets: action.reads(Term::SinceTarget),
            has_independent_needs: !action.invites()
                && action.needs.iter().enumerate().all(|(place, need)| {
                    let mut terms = need.when.iter().flat_map(|when| when.terms());
                    terms.all(|term| {
                        brain
                            .variable(action.kind, term)
                            .is_none_or(Variable::is_plain)
                    }) && brain.kinds[need.kind].grid.is_none()
                        && action.needs[..place]
                            .iter()
                            .all(|earlier| earlier.kind != need.kind)
                }),
            is_solitary: action
                .kind
                .is_some_and(|kind| brain.kinds[kind].grid.is_some())
                || action.terms().any(|term| match term {
                    Term::Field(_) => brain.is_measured(action.kind, term),
                    _ => matches!(term, Term::Claimants | Term::SinceTarget),
                }),
        }
    }
}
