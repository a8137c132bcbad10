//! Which part of a condition decided it, for explanations.

use super::Calculator;
use crate::expr::{Binary, Expr, Node};
use crate::lanes::Lanes;

pub(crate) struct DecidingClause {
    text: String,
    /// Each value that it read, with its name.
    read: Vec<(String, String)>,
}

impl Calculator<'_> {
    /// For the condition that was evaluated last: the first false side of a failing `and`, or the first true side of an `or` that holds.
    pub fn deciding_clause(&self, condition: &Expr, kind: Option<usize>) -> DecidingClause {
        let values = &*self.values;
        let mut clause = condition.nodes.len() - 1;
        let holds = values[clause].number.holds();
        while let Node::Binary(operator, a, b) = condition.nodes[clause]
            && operator == if holds { Binary::Or } else { Binary::And }
        {
            clause = if values[a].number.holds() == holds {
                a
            } else {
                b
            };
        }
        let span = &condition.spans[clause];
        let mut read = Vec::new();
        for ((node, inner), value) in condition.nodes.iter().zip(&condition.spans).zip(values) {
            if let (Node::Read(term), true) = (node, span.contains(&inner.start)) {
                let name = self.brain.spelling_for_kind(kind, *term);
                if read.iter().all(|(known, _)| *known != name) {
                    let variable = self.brain.variable(kind, *term);
                    let named = variable.and_then(|it| it.value_name(value.number));
                    read.push((name, named.map_or(value.number.to_string(), String::from)));
                }
            }
        }
        DecidingClause {
            text: condition.text[span.clone()].into(),
            read,
        }
    }
}

impl DecidingClause {
    /// With a verdict such as "does not hold".
    pub fn describe(&self, verdict: &str) -> String {
        let values = self
            .read
            .iter()
            .map(|(name, value)| format!("{name} is {value}"));
        let separator = if self.read.is_empty() { "" } else { ": " };
        format!(
            "`{}` {verdict}{separator}{}",
            self.text,
            Vec::from_iter(values).join(", ")
        )
    }
}
