//! Finds the value that made an option invalid, or one of its conditions NaN.

use super::Chooser;
use super::reader::OptionRef;
use super::rules::{Blocked, Candidate, Condition};
use crate::definition::Definition;
use crate::expr::Term;

/// One NaN can spoil every option of every agent, so the faults past this many are only counted.
const MOST_LISTED: usize = 1000;

pub(crate) struct Faults<T> {
    pub listed: Vec<T>,
    pub count: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub agent: u64,
    pub action: usize,
    pub target: u64,
    culprit: Culprit,
    pub value: f32,
    /// A term that the culprit reads, and that is not finite itself.
    source: Option<(Term, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Culprit {
    Priority,
    Weight,
    Consideration(usize),
    Condition(Condition),
}

impl<T> Default for Faults<T> {
    fn default() -> Self {
        Self {
            listed: Vec::new(),
            count: 0,
        }
    }
}

impl<T> Faults<T> {
    pub fn clear(&mut self) {
        self.listed.clear();
        self.count = 0;
    }

    /// Leaves `other` empty.
    pub fn append<U>(&mut self, other: &mut Faults<U>, convert: impl FnMut(U) -> T) {
        let room = MOST_LISTED - self.listed.len();
        self.listed
            .extend(other.listed.drain(..).take(room).map(convert));
        self.count += std::mem::take(&mut other.count);
    }
}

impl Chooser<'_, '_> {
    #[inline(always)]
    pub(super) fn report_if_faulty(&mut self, lane: usize, option: &Candidate) {
        if option.blocked == Some(Blocked::Invalid) || option.nan_condition.is_some() {
            let Candidate {
                action,
                target,
                running,
                ..
            } = *option;
            self.report_fault(
                &OptionRef {
                    lane,
                    action,
                    target,
                    running,
                },
                option.nan_condition,
            );
        }
    }

    /// The fault is in this condition, or with none in the score.
    #[cold]
    pub(super) fn report_fault(&mut self, option: &OptionRef, condition: Option<Condition>) {
        if option.target.is_gone() {
            return;
        }
        self.scratch.faults.count += 1;
        if self.scratch.faults.listed.len() < MOST_LISTED {
            let fault = self.diagnose(option, condition);
            self.scratch.faults.listed.extend(fault);
        }
    }

    /// Looks in one condition, or with none in all that makes the score.
    pub(super) fn diagnose(
        &mut self,
        option: &OptionRef,
        condition: Option<Condition>,
    ) -> Option<Fault> {
        let agent = self.scene.agent(option.lane);
        let action = &self.brain.actions[option.action];
        let (mut calculator, reader) = self.calculator();
        let read = |term| reader.read(option, term);
        let considered = action.considerations.iter().enumerate();
        let factors = considered
            .map(|(place, each)| (Culprit::Consideration(place), &each.input))
            .chain([
                (Culprit::Weight, &action.weight),
                (Culprit::Priority, &action.priority),
            ]);
        let tested = condition.and_then(|it| Some((Culprit::Condition(it), it.of(action)?)));
        let mut suspects = factors.filter(|_| condition.is_none()).chain(tested);
        suspects.find_map(|(culprit, expression)| {
            let found = calculator.evaluate(expression, &read);
            let value = match culprit {
                Culprit::Consideration(place) => {
                    calculator
                        .consider(&action.considerations[place], found.number)
                        .1
                }
                _ => found.number,
            };
            let mut terms = expression
                .terms()
                .filter_map(|term| Some((term, read(term)?)));
            let is_at_fault = value.is_nan() || value.is_infinite() && condition.is_none();
            (is_at_fault && found.wants.is_none()).then(|| Fault {
                agent,
                action: option.action,
                target: option.target.id,
                culprit,
                value,
                source: terms.find(|(_, value)| !value.is_finite()),
            })
        })
    }
}

impl Fault {
    pub fn order(&self) -> impl Ord + use<> {
        (self.agent, self.action, self.target, self.culprit)
    }

    pub fn describe(&self, brain: &Definition) -> String {
        let action = &brain.actions[self.action];
        let culprit = match self.culprit {
            Culprit::Priority => "its priority".into(),
            Culprit::Weight => "its weight".into(),
            Culprit::Condition(condition) => format!("its `{}`", condition.key()),
            Culprit::Consideration(place) => {
                format!("its consideration {:?}", action.considerations[place].label)
            }
        };
        let cause = self
            .source
            .map(|(term, value)| format!(", because {} is {value}", brain.spelling(action, term)));
        format!("{culprit} is {}{}", self.value, cause.unwrap_or_default())
    }
}
