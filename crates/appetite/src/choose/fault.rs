//! Finds the value that made an option invalid.

use super::Chooser;
use super::reader::Subject;
use crate::definition::Definition;
use crate::expr::Term;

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

#[derive(Clone, Copy, Debug)]
enum Culprit {
    Priority,
    Weight,
    Consideration(usize),
}

impl Chooser<'_, '_> {
    #[cold]
    pub(super) fn report_fault(&mut self, option: &Subject) {
        if !option.target.is_gone() {
            let fault = self.diagnose(option);
            self.scratch.faults.extend(fault);
        }
    }

    pub(super) fn diagnose(&mut self, option: &Subject) -> Option<Fault> {
        let (agent, action) = (
            self.scene.agent(option.lane),
            &self.brain.actions[option.action],
        );
        let (mut calculator, reader) = self.calculator();
        let read = |term| reader.read(option, term);
        let considered = action.considerations.iter().enumerate();
        let suspects = considered.map(|(place, each)| (Culprit::Consideration(place), &each.input));
        let mut suspects = suspects.chain([
            (Culprit::Weight, &action.weight),
            (Culprit::Priority, &action.priority),
        ]);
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
            (!value.is_finite() && found.wants.is_none()).then(|| Fault {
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
    pub fn describe(&self, brain: &Definition) -> String {
        let action = &brain.actions[self.action];
        let culprit = match self.culprit {
            Culprit::Priority => "its priority".into(),
            Culprit::Weight => "its weight".into(),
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
