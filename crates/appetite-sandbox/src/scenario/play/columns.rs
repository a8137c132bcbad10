//! The world's own copy of every input, which it keeps whether or not a brain reads it.

use super::AgentGroup;
use crate::random::Random;
use crate::scenario::plan::{Amount, InputRule, Plan};
use appetite::{Crowd, Error, Input};
use std::ops::Range;

/// For each input of the plan, a column for each of its rules.
pub(super) struct InputColumns(Vec<Vec<Column>>);

struct Column {
    rule: InputRule,
    /// The agents that the values belong to. `None` for a shared input, which has one value.
    agents: Option<Range<usize>>,
    /// `f64`, so that a slow drift is not lost in rounding.
    values: Vec<f64>,
    /// `None` if a replacement brain does not read the input, or measures it.
    handle: Option<Input>,
    is_whole: bool,
}

impl InputColumns {
    pub fn new(plan: &Plan, groups: &[AgentGroup], crowd: &Crowd, random: &mut Random) -> Self {
        let mut column = |rule: &InputRule| {
            let group = rule.role.map(|role| &groups[role]);
            let count = group.map_or(1, |group| group.agents.len());
            Column {
                rule: rule.clone(),
                agents: group.map(|group| group.agents.clone()),
                values: (0..count).map(|_| rule.start.draw(random).into()).collect(),
                handle: None,
                is_whole: false,
            }
        };
        let columns = plan.inputs.iter().map(|input| {
            let rules = input.rules.iter();
            rules.map(&mut column).collect()
        });
        let mut columns = Self(columns.collect());
        columns.connect(plan, groups, crowd);
        columns
    }

    /// Finds out which inputs the brains read.
    pub fn connect(&mut self, plan: &Plan, groups: &[AgentGroup], crowd: &Crowd) {
        for (input, columns) in plan.inputs.iter().zip(&mut self.0) {
            for column in columns {
                let group = column.rule.role.map(|role| &groups[role]);
                let is_read = group.is_none_or(|group| {
                    group
                        .brain
                        .input(&input.name)
                        .is_some_and(|it| !it.is_measured())
                });
                column.handle = crowd.input(&input.name).ok().filter(|_| is_read);
                let mut declared = crowd.brains().filter_map(|brain| brain.input(&input.name));
                column.is_whole = declared.any(|input| input.is_whole());
            }
        }
    }

    pub fn drift(&mut self, seconds: f64) {
        for Column { rule, values, .. } in self.0.iter_mut().flatten() {
            let amount = f64::from(rule.per_second) * seconds;
            if amount != 0.0 {
                for value in values {
                    shift(value, amount, rule);
                }
            }
        }
    }

    /// Changes an agent's input, if the agent has it. Returns how far the value moved.
    pub fn change(&mut self, input: usize, agent: usize, amount: &Amount) -> f64 {
        let found = self.find(input, agent);
        found.map_or(0.0, |(value, rule)| {
            shift(value, amount.for_value(*value, &rule.names), rule)
        })
    }

    pub fn get(&mut self, input: usize, agent: usize) -> Option<f64> {
        self.find(input, agent).map(|(value, _)| *value)
    }

    /// Sets an agent's input. False if the agent has no such input.
    pub fn set(&mut self, input: usize, agent: usize, to: f32) -> bool {
        let found = self.find(input, agent);
        found.map(|(value, _)| *value = to.into()).is_some()
    }

    fn find(&mut self, input: usize, agent: usize) -> Option<(&mut f64, &InputRule)> {
        self.0[input].iter_mut().find_map(|column| {
            let row = match &column.agents {
                Some(agents) => agent.checked_sub(agents.start)?,
                None => 0,
            };
            Some((column.values.get_mut(row)?, &column.rule))
        })
    }

    /// Sets an input of each agent to a fraction of its range.
    pub fn fill(&mut self, input: usize, fraction: impl Fn(usize) -> f32) {
        for column in &mut self.0[input] {
            let agents = column.agents.clone().unwrap_or_default();
            for (agent, value) in agents.zip(&mut column.values) {
                *value = column.rule.range.at(fraction(agent)).into();
            }
        }
    }

    pub fn describe(&self, crowd: &mut Crowd) -> Result<(), Error> {
        for column in self.0.iter().flatten() {
            match (column.handle, column.agents.clone()) {
                (None, _) => {}
                (Some(input), None) => {
                    crowd.set_shared(input, told(column.values[0], column.is_whole))?
                }
                (Some(input), Some(agents)) => {
                    for (agent, &value) in agents.zip(&column.values) {
                        crowd.set(agent as u64, input, told(value, column.is_whole))?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// A value as brains are told it. The world keeps the fraction, so that a whole one can still drift.
pub(super) fn told(value: f64, is_whole: bool) -> f32 {
    (if is_whole { value.round() } else { value }) as f32
}

/// Moves a value within its range, and gives how far it went.
fn shift(value: &mut f64, amount: f64, rule: &InputRule) -> f64 {
    let (low, high) = (f64::from(rule.range.low), f64::from(rule.range.high));
    let before = *value;
    if rule.wrap {
        *value = low + (before + amount - low).rem_euclid(high - low);
        return amount.abs();
    }
    *value = (before + amount).clamp(low, high);
    (*value - before).abs()
}
