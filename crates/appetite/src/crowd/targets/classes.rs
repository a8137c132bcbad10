//! Classes of targets: those that have room under some capacity, and pass some conditions.
//!
//! A target is classed when it changes, and the spatial index knows which classes each node holds.
//! So a search costs nothing for the targets that are full, or that its conditions rule out.

use super::node::Classes;
use crate::brain::Brain;
use crate::definition::Variable;
use crate::expr::{Node, Term};
use crate::score::{Calculator, Clause, Value};
use crate::store::clone_in_place;
use std::sync::Arc;

/// The class of every target.
pub(crate) const EVERY_TARGET: u32 = 0;

#[derive(Default)]
pub(crate) struct ClassList {
    /// Class 1 comes first. One with no users is free.
    classes: Vec<Class>,
    /// For evaluating conditions.
    values: Vec<Value>,
}
clone_in_place!(ClassList { classes, values });

#[derive(Clone)]
struct Class {
    /// `u32::MAX` takes in full targets too.
    capacity: u32,
    conditions: Option<Arc<Conditions>>,
    users: u32,
}

/// The clauses of one of a brain's filters.
pub(crate) struct Conditions {
    pub brain: Brain,
    pub filter: usize,
    /// For each field of the brain's kind: its column.
    pub columns: Vec<usize>,
}

impl ClassList {
    /// Counts a user of a class. Gives its number and whether it is new, or `None` if there are too many classes.
    pub fn acquire(
        &mut self,
        capacity: u32,
        conditions: Option<Conditions>,
    ) -> Option<(u32, bool)> {
        let is_same = |class: &Class| {
            class.users > 0
                && class.capacity == capacity
                && class.conditions.as_deref() == conditions.as_ref()
        };
        if let Some(place) = self.classes.iter().position(is_same) {
            self.classes[place].users += 1;
            return Some((place as u32 + 1, false));
        }
        let class = Class {
            capacity,
            conditions: conditions.map(Arc::new),
            users: 1,
        };
        let free = self.classes.iter().position(|class| class.users == 0);
        match free {
            Some(place) => self.classes[place] = class,
            None if self.classes.len() + 1 < Classes::BITS as usize => self.classes.push(class),
            None => return None,
        }
        Some((
            free.map_or(self.classes.len(), |place| place + 1) as u32,
            true,
        ))
    }

    pub fn release(&mut self, number: u32) {
        if let Some(place) = (number as usize).checked_sub(1) {
            let class = &mut self.classes[place];
            class.users -= 1;
            class.conditions.take_if(|_| class.users == 0);
        }
    }

    /// The classes whose conditions a target passes, given how a field reads its value in a column.
    #[inline]
    pub fn passed(&mut self, field: impl Fn(usize, &Variable) -> Option<f32>) -> Classes {
        let mut passed = !0;
        for (class, number) in self.classes.iter().zip(1..) {
            if let Some(conditions) = &class.conditions
                && conditions.rule_out(&field, &mut self.values)
            {
                passed ^= 1 << number;
            }
        }
        passed
    }

    /// The classes under whose capacity a target of this [need](super::kind::Slot::need) has room.
    #[inline]
    pub fn with_room(&self, need: u32) -> Classes {
        let classes = self.classes.iter().zip(1..);
        classes.fold(1 << EVERY_TARGET, |roomy, (class, number)| {
            roomy | Classes::from(need <= class.capacity) << number
        })
    }
}

impl Conditions {
    fn clauses(&self) -> &[Clause] {
        &self.brain.programs().lookups.filters[self.filter].clauses
    }

    fn field(&self, place: usize) -> &Variable {
        let kind = self.brain.programs().lookups.filters[self.filter].kind;
        &self.brain.definition().kinds[kind].fields[place]
    }

    fn rule_out(
        &self,
        field: &dyn Fn(usize, &Variable) -> Option<f32>,
        values: &mut Vec<Value>,
    ) -> bool {
        let mut calculator = Calculator {
            brain: self.brain.definition(),
            kernels: &self.brain.programs().kernels,
            values,
        };
        let read = |term| {
            let Term::Field(place) = term else {
                return None;
            };
            let declared = self.field(place);
            Some(field(self.columns[place], declared).unwrap_or(declared.default))
        };
        let mut clauses = self.clauses().iter();
        clauses
            .any(|clause| clause.rules_out(calculator.evaluate(&clause.expression, &read).number))
    }
}

impl PartialEq for Conditions {
    fn eq(&self, other: &Self) -> bool {
        let means_the_same = |node: &Node| match *node {
            Node::Read(Term::Field(place)) => {
                let (own, others) = (self.field(place), other.field(place));
                self.columns[place] == other.columns[place]
                    && own.default.to_bits() == others.default.to_bits()
                    && own.values == others.values
            }
            Node::Curve { .. } => self.brain.definition().curves == other.brain.definition().curves,
            _ => true,
        };
        let mut nodes = self.clauses().iter().flat_map(|it| &it.expression.nodes);
        self.clauses() == other.clauses() && nodes.all(means_the_same)
    }
}
