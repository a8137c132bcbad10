//! How things stand among the agents at one moment, which a choice reads beside the world.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::measure::Measured;
use super::score::Candidate;
use super::targets::Claims;
use super::{Agent, Key, LazyValues, Reading, World};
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
    /// Those of every option, pick and sight that has been looked at.
    pub lazy_values: RefCell<LazyValues>,
    /// A tick works each out once before anybody chooses, and once from then on.
    pub measures: RefCell<BTreeMap<Reading, Measured>>,
}

impl Standing {
    pub fn new(claims: Claims) -> Standing {
        Standing {
            explained: None,
            claimants: claims.clone(),
            claims,
            unavailable: BTreeSet::new(),
            lazy_values: RefCell::default(),
            measures: RefCell::default(),
        }
    }

    /// If the term is lazy, notes that a sensor may be asked for it.
    pub fn note(&self, world: &World, agent: &Agent, term: Term, target: Option<Key>) {
        let target = target.filter(|_| matches!(term, Term::Field(_)));
        let declared = agent.brain.declared(term, target.map(|(kind, _)| kind));
        if declared.is_some_and(|input| input.lazy) {
            let position = target.and_then(|key| world.sensed_position(agent, key));
            (self.lazy_values.borrow_mut()).insert((agent.id, term, target), position);
        }
    }

    /// None unless the term is a measured input, or a measured field of the target.
    pub fn measure(
        &self,
        world: &World,
        agent: &Agent,
        term: Term,
        target: Option<Key>,
    ) -> Option<Measured> {
        let target = target.filter(|_| matches!(term, Term::Field(_)));
        let declared = agent.brain.declared(term, target.map(|(kind, _)| kind))?;
        declared.measure.as_ref()?;
        let mut measures = self.measures.borrow_mut();
        let measure = || world.measure(agent, declared, target).expect("it is one");
        Some(*(measures.entry((agent.id, term, target))).or_insert_with(measure))
    }
}

impl Candidate<'_> {
    pub fn note_lazy_values(&self) {
        let target = self.target.filter(|_| !self.is_target_gone());
        for term in self.action.terms() {
            self.standing.note(self.world, self.agent, term, target);
        }
    }
}
