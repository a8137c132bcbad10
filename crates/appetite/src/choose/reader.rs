//! The terms of one option, and the fetching of those that are lazy.

use super::Chooser;
use super::fetched::{Fetched, Lazy};
use super::scene::{Scene, TargetRef};
use crate::definition::Definition;
use crate::expr::{Expr, Term};
use crate::lanes::Row;
use crate::score::{Calculator, Value};
use crate::time;

/// One option of one agent.
#[derive(Clone, Copy, Debug)]
pub(super) struct OptionRef {
    pub lane: usize,
    pub action: usize,
    pub target: TargetRef,
    pub running: bool,
}

impl OptionRef {
    /// One that is not running.
    #[inline]
    pub fn new(lane: usize, action: usize, target: TargetRef) -> Self {
        Self {
            lane,
            action,
            target,
            running: false,
        }
    }
}

pub(super) struct Reader<'a> {
    pub brain: &'a Definition,
    pub scene: &'a dyn Scene,
    pub fetched: Option<&'a Fetched>,
    /// The target that a need's `when` is asked about.
    pub pick: Option<TargetRef>,
}

impl Reader<'_> {
    /// `None` for a lazy value that has not been fetched.
    #[inline]
    pub fn read(&self, option: &OptionRef, term: Term) -> Option<f32> {
        match self
            .fetched
            .and_then(|fetched| Some((fetched, self.lazy(option, term)?)))
        {
            Some((fetched, lazy)) => fetched.get(lazy),
            None => Some(self.as_set(option, term)),
        }
    }

    /// Reads a term for the option on each of these targets, with NaN for what has not been fetched.
    #[inline(always)]
    pub fn fill(&self, option: &OptionRef, targets: &[TargetRef], term: &Term, row: &mut Row) {
        let action = &self.brain.actions[option.action];
        let lanes = row.0.iter_mut().zip(targets);
        match (term, action.kind) {
            (Term::Distance, _) => lanes.for_each(|(value, target)| *value = target.distance),
            (&Term::Field(field), Some(kind)) => {
                match self
                    .fetched
                    .filter(|_| self.brain.is_lazy(action, Term::Field(field)))
                {
                    None => self
                        .scene
                        .fields(option.lane, targets, kind, field, &mut row.0),
                    Some(fetched) => {
                        let agent = self.scene.agent(option.lane);
                        let Some(may_have) = fetched.targets_of(agent) else {
                            return row.0.fill(f32::NAN);
                        };
                        for (value, target) in lanes {
                            let lazy = Lazy::Field {
                                agent,
                                kind,
                                field,
                                target: target.id,
                            };
                            let known = (may_have(target.id) && !target.is_gone())
                                .then(|| fetched.get(lazy));
                            *value = known.flatten().unwrap_or(f32::NAN);
                        }
                    }
                }
            }
            (&Term::Percept(percept), Some(kind)) => {
                self.scene
                    .percepts(option.lane, targets, kind, percept, &mut row.0)
            }
            (
                Term::Field(_)
                | Term::Percept(_)
                | Term::SinceTarget
                | Term::Claimants
                | Term::Pick { .. },
                _,
            ) => {
                lanes.for_each(|(value, &target)| {
                    *value = self
                        .read(&OptionRef { target, ..*option }, *term)
                        .unwrap_or(f32::NAN)
                });
            }
            (Term::Input(_) | Term::Running | Term::Elapsed | Term::Since | Term::X, _) => {
                let value = match *term {
                    Term::Input(input) if self.fetched.is_none() => {
                        self.scene.input(option.lane, input)
                    }
                    _ => self.read(option, *term).unwrap_or(f32::NAN),
                };
                // A fixed length is quicker to write than just enough.
                let (few, rest) = row.0.split_at_mut(16);
                few.fill(value);
                if targets.len() > 16 {
                    rest.fill(value);
                }
            }
        }
    }

    #[inline]
    fn as_set(&self, option: &OptionRef, term: Term) -> f32 {
        let OptionRef {
            lane,
            action,
            ref target,
            running,
        } = *option;
        match (term, self.brain.actions[action].kind) {
            (Term::Input(input), _) => self.scene.input(lane, input),
            (Term::Field(field), Some(kind)) => self.field(lane, *target, kind, field),
            (Term::Percept(percept), Some(kind)) => {
                let mut value = [0.0];
                self.scene
                    .percepts(lane, &[*target], kind, percept, &mut value);
                value[0]
            }
            (Term::Pick { kind, field }, _) => self.pick.map_or(f32::NAN, |pick| {
                self.field(lane, pick, kind.into(), field.into())
            }),
            (Term::Claimants, Some(kind)) if !target.is_gone() => {
                self.scene.claimants(lane, kind, target.slot) as f32
            }
            (Term::SinceTarget, _) => self
                .scene
                .since_target(lane, action, target.id)
                .map_or(f32::INFINITY, time::reading),
            (Term::Field(_) | Term::Percept(_) | Term::Claimants | Term::X, _) => f32::NAN,
            (Term::Distance, _) => target.distance,
            (Term::Running, _) => f32::from(running),
            (Term::Elapsed, _) if running => time::reading(self.scene.progress(lane).elapsed),
            (Term::Elapsed, _) => 0.0,
            (Term::Since, _) => self
                .scene
                .since(lane, action)
                .map_or(f32::INFINITY, time::reading),
        }
    }

    fn field(&self, lane: usize, target: TargetRef, kind: usize, field: usize) -> f32 {
        let mut value = [0.0];
        self.scene.fields(lane, &[target], kind, field, &mut value);
        value[0]
    }

    #[inline(always)]
    fn lazy(&self, option: &OptionRef, term: Term) -> Option<Lazy> {
        let action = &self.brain.actions[option.action];
        if !self.brain.is_lazy(action, term) {
            return None;
        }
        let agent = self.scene.agent(option.lane);
        let target = option.target;
        match (term, action.kind) {
            (Term::Input(input), _) => Some(Lazy::Input { agent, input }),
            (Term::Field(field), Some(kind)) if !target.is_gone() => Some(Lazy::Field {
                agent,
                kind,
                field,
                target: target.id,
            }),
            (Term::Pick { kind, field }, _) => Some(Lazy::Field {
                agent,
                kind: kind.into(),
                field: field.into(),
                target: self.pick?.id,
            }),
            (
                Term::Field(_) | Term::Distance | Term::X | Term::SinceTarget | Term::Claimants,
                _,
            ) => None,
            (Term::Running | Term::Elapsed | Term::Since | Term::Percept(_), _) => None,
        }
    }
}

impl Chooser<'_, '_> {
    #[inline(always)]
    pub(super) fn running_option(&self, lane: usize, action: usize) -> OptionRef {
        let targeted = self.brain.actions[action].kind.is_some();
        let target = if targeted {
            self.scene.running_target(lane)
        } else {
            TargetRef::NOTHING
        };
        OptionRef {
            lane,
            action,
            target,
            running: true,
        }
    }

    pub(super) fn calculator(&mut self) -> (Calculator<'_>, Reader<'_>) {
        let fetched = self.senses.as_ref().map(|senses| &*senses.fetched);
        let calculator = Calculator {
            brain: self.brain,
            kernels: &self.programs.kernels,
            values: &mut self.scratch.values,
        };
        (
            calculator,
            Reader {
                brain: self.brain,
                scene: self.scene,
                fetched,
                pick: self.scratch.pick,
            },
        )
    }

    /// An expression's value from what is known so far.
    pub(super) fn evaluate(&mut self, option: &OptionRef, expression: &Expr) -> Value {
        let (mut calculator, reader) = self.calculator();
        calculator.evaluate(expression, &|term| reader.read(option, term))
    }

    /// An expression's true value, with no more fetched than it takes.
    pub(super) fn resolve(&mut self, option: &OptionRef, expression: &Expr) -> f32 {
        loop {
            let value = self.evaluate(option, expression);
            match value.wants {
                Some(term) => _ = self.fetch(option, term),
                None => return value.number,
            }
        }
    }

    /// Fetches a term if it is lazy, and has not been fetched. Gives its value if it is lazy.
    pub(super) fn fetch(&mut self, option: &OptionRef, term: Term) -> Option<f32> {
        let reader = Reader {
            brain: self.brain,
            scene: self.scene,
            fetched: None,
            pick: self.scratch.pick,
        };
        let lazy = reader.lazy(option, term)?;
        Some(
            self.senses
                .as_mut()?
                .fetch(lazy, || reader.as_set(option, term)),
        )
    }

    /// Whether any value that has been fetched could be one that an option reads.
    pub(super) fn may_have_fetched_for(&self, option: &OptionRef) -> bool {
        self.programs.features[option.action].reads_lazy_input
            || self.senses.as_ref().is_some_and(|senses| {
                let targets = senses.fetched.targets_of(self.scene.agent(option.lane));
                targets.is_some_and(|may_have| may_have(option.target.id))
            })
    }

    pub(super) fn fetches(&self) -> usize {
        self.senses
            .as_ref()
            .map_or(0, |senses| senses.fetched.len())
    }
}
