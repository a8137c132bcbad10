//! Finds the moments of a recording at which an expression holds for an agent.

mod query;

use appetite::internals::{Definition, Rerun, title_of};
use appetite::{AgentId, AgentView, Brain, Crowd};
use query::Query;
use std::collections::BTreeMap;
use std::time::Duration;

/// A search through a recording, a tick at a time.
///
/// Its expression reads the agents' inputs and constants, `doing.ACTION`, `doing.nothing`, `elapsed` and `time`.
pub struct Search {
    expression: String,
    /// The brains that `query` was made for.
    brains: Vec<Brain>,
    query: Option<Query>,
    mistake: Option<String>,
    has_been_understood: bool,
    found: Vec<Found>,
    count: u64,
    /// The agents for whom the expression held in the last tick, each with its place in `found` if it is kept.
    open: BTreeMap<AgentId, Option<usize>>,
}

/// Some ticks in a row, in each of which the expression held for one agent.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// For whom it held.
    pub agent: AgentId,
    /// The end of the first tick, from the start of the recording.
    pub from: Duration,
    /// The end of the last tick.
    pub to: Duration,
    /// What the agent was doing at `from`, such as `eat (food 7)`.
    pub doing: Option<String>,
}

impl Search {
    /// How many finds are described. All are counted.
    pub const KEPT: usize = 100_000;

    /// The expression is checked once the recording has shown its brains.
    pub fn new(expression: &str) -> Self {
        Self {
            expression: expression.into(),
            brains: Vec::new(),
            query: None,
            mistake: None,
            has_been_understood: false,
            found: Vec::new(),
            count: 0,
            open: BTreeMap::new(),
        }
    }

    /// Takes in the tick that has just been rerun.
    pub fn look(&mut self, rerun: &Rerun) {
        let crowd = rerun.crowd();
        self.follow_brains(crowd);
        let before = std::mem::take(&mut self.open);
        let Some(query) = &mut self.query else {
            return;
        };
        let mut agents = Vec::from_iter(crowd.agents().filter(|&it| query.holds(rerun, it)));
        agents.sort_unstable_by_key(AgentView::id);
        for agent in agents {
            let place = before.get(&agent.id()).copied();
            let place = place.unwrap_or_else(|| self.begin(rerun, agent));
            if let Some(place) = place {
                self.found[place].to = rerun.time();
            }
            self.open.insert(agent.id(), place);
        }
    }

    /// What is wrong with the expression, if it has made sense at no tick so far.
    pub fn mistake(&self) -> Option<String> {
        self.mistake.clone().filter(|_| !self.has_been_understood)
    }

    /// The first finds, in the order in which they begin.
    pub fn found(&self) -> &[Found] {
        &self.found
    }

    /// How many finds there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    fn follow_brains(&mut self, crowd: &Crowd) {
        let address = |brain| std::ptr::from_ref(Definition::of(brain));
        if crowd
            .brains()
            .map(address)
            .eq(self.brains.iter().map(address))
        {
            return;
        }
        self.brains = crowd.brains().cloned().collect();
        let query = Query::new(&self.expression, &self.brains);
        self.mistake = query.as_ref().err().cloned();
        self.has_been_understood |= query.is_ok();
        self.query = query.ok();
    }

    fn begin(&mut self, rerun: &Rerun, agent: AgentView) -> Option<usize> {
        self.count += 1;
        (self.found.len() < Self::KEPT).then(|| {
            self.found.push(Found {
                agent: agent.id(),
                from: rerun.time(),
                to: rerun.time(),
                doing: agent.doing().map(|run| title_of(run, rerun.crowd())),
            });
            self.found.len() - 1
        })
    }
}
