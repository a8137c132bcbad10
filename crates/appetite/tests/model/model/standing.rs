//! How things stand among the agents at one moment, which a choice reads beside the world.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::LazyValue;
use super::score::Candidate;
use super::targets::Claims;
use crate::expr::Term;
use crate::script::Id;

pub struct Standing {
    /// The agent whose explanation this is. None in a tick.
    pub explained: Option<Id>,
    /// Nothing is taken out while agents are served: a place that is given up still counts.
    pub claims: Claims,
    /// The claims as they were before anybody took a turn, which is what `claimants` counts.
    pub claimants: Claims,
    /// Those who accept no invitation for the rest of the tick.
    pub unavailable: BTreeSet<Id>,
    /// Those of every option and pick that has been looked at.
    pub lazy_values: RefCell<BTreeSet<LazyValue>>,
}

impl Standing {
    pub fn new(claims: Claims) -> Standing {
        Standing {
            explained: None,
            claimants: claims.clone(),
            claims,
            unavailable: BTreeSet::new(),
            lazy_values: RefCell::default(),
        }
    }
}

impl Candidate<'_> {
    pub fn note_lazy_values(&self) {
        for term in self.action.terms() {
            if self.declared(term).is_some_and(|input| input.lazy) {
                let target = self.target.filter(|_| matches!(term, Term::Field(_)));
                let value = (self.agent.id, term, target);
                self.standing.lazy_values.borrow_mut().insert(value);
            }
        }
    }
}
