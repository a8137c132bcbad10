//! Inputs and fields that are worked out from the targets that an agent knows.

use super::{Agent, Key, World};
use crate::brain::Input;
use crate::expr::{Expr, Term, holds};

#[derive(Clone, Copy)]
pub struct Measured {
    pub value: f32,
    pub count: usize,
}

impl World {
    /// An input, or a field of the target `of`. None if it is not measured.
    pub fn measure(&self, agent: &Agent, input: &Input, of: Option<Key>) -> Option<Measured> {
        let measure = input.measure.as_ref()?;
        let from = of.and_then(|key| self.position(agent, key));
        let within = measure.within.or(agent.brain.kinds[measure.over].within);
        let mut terms = Vec::new();
        for (distance, key) in
            self.known(agent, measure.over, from.unwrap_or(agent.position), within)
        {
            let value = |expr: &Expr| {
                expr.value(&|term| match term {
                    Term::Input(name) => self.input(agent, name),
                    Term::Distance => distance,
                    _ => self.of_target(agent, key, term),
                })
            };
            if Some(key) != of && measure.condition.iter().all(|it| holds(value(it))) {
                terms.push(value(&measure.term));
            }
        }
        let each = terms.iter().copied();
        let value = match measure.how {
            _ if terms.iter().any(|term| term.is_nan()) => Some(f32::NAN),
            "min" => each.min_by(f32::total_cmp),
            "max" => each.max_by(f32::total_cmp),
            _ => (!terms.is_empty()).then(|| exact_sum(&terms)),
        };
        Some(Measured {
            value: value.unwrap_or(input.default),
            count: terms.len(),
        })
    }
}

/// The true sum, rounded to an `f64` and then to an `f32`.
fn exact_sum(terms: &[f32]) -> f32 {
    if terms.iter().any(|term| term.is_infinite()) {
        return terms.iter().filter(|term| term.is_infinite()).sum();
    }
    let mut parts = Vec::new();
    terms
        .iter()
        .for_each(|term| add(&mut parts, (*term).into()));
    parts.iter().fold(0.0, |sum, part| sum + part) as f32
}

/// Adds to a number that is kept as a sum of parts, smallest first, and loses nothing.
fn add(parts: &mut Vec<f64>, mut carry: f64) {
    for part in parts.iter_mut() {
        let sum = carry + *part;
        let taken = sum - carry;
        (*part, carry) = ((carry - (sum - taken)) + (*part - taken), sum);
    }
    parts.push(carry);
    parts.retain(|part| *part != 0.0);
}

#[test]
fn a_sum_loses_nothing_on_the_way() {
    assert_eq!(exact_sum(&[3e38, 1.0, 3e38, -3e38, -3e38]), 1.0);
    assert_eq!(exact_sum(&[16_777_216.0, 1.0, 1.0]), 16_777_218.0);
}
