//! What one agent thought, over a whole run.

use super::reel::{Reel, Sample};
use crate::world::World;
use appetite::{
    Action, AgentId, AgentView, BrainId, Crowd, Event, ExplainedOption, Explanation, Input, Reason,
    Run,
};
use std::collections::HashMap;
use std::time::Duration;

const THOUGHTS: usize = 1024;
/// Changes are worth more than regular thoughts, so thinning spares them for longer.
const CHANGES_FOR_A_THOUGHT: usize = 4;

/// One agent's thoughts: at even intervals, and whenever its action or its step changed.
#[derive(Debug)]
pub struct Track {
    agent: AgentId,
    thoughts: Reel<Thought>,
    changes: Vec<(Duration, Thought)>,
    bytes_for_changes: usize,
    first_missed: Option<Duration>,
    has_changed: bool,
    last_end: Option<(Action, Reason)>,
}

/// What an agent was doing just after a tick, and how it saw its options.
#[derive(Clone, Debug, PartialEq)]
pub struct Thought {
    /// The brain that it had.
    pub brain: BrainId,
    /// What it ran, and for how long it had. `None` if it was idle.
    pub doing: Option<(Run, Duration)>,
    /// The last of its actions to end, and why it did.
    pub last_end: Option<(Action, Reason)>,
    /// Its brain's inputs, in file order. Lazy ones are as the world's sensor gave them.
    pub inputs: Vec<(Input, f32)>,
    /// With one option for each action: the running one, or else its best.
    pub explanation: Explanation,
}

impl Track {
    /// Its thoughts at even intervals, over the whole run.
    pub fn thoughts(&self) -> &Reel<Thought> {
        &self.thoughts
    }

    /// Its thought at each tick in which it had an event, up to [`Track::first_missed`].
    pub fn changes(&self) -> impl ExactSizeIterator<Item = (Duration, &Thought)> {
        self.changes.iter().map(|(time, thought)| (*time, thought))
    }

    /// When the room for changes ran out, if it did.
    pub fn first_missed(&self) -> Option<Duration> {
        self.first_missed
    }

    pub(super) fn new(agent: AgentId, bytes: usize) -> Self {
        Self {
            agent,
            thoughts: Reel::new(THOUGHTS, bytes / 2),
            changes: Vec::new(),
            bytes_for_changes: bytes / 2,
            first_missed: None,
            has_changed: false,
            last_end: None,
        }
    }

    pub(super) fn record(&mut self, event: Event) {
        if event.agent() == self.agent {
            self.has_changed = true;
            if let Some(reason) = event.moment().reason() {
                self.last_end = Some((event.action(), reason));
            }
        }
    }

    pub(super) fn shoot(&mut self, now: Duration, crowd: &Crowd, world: &(impl World + ?Sized)) {
        let is_change = std::mem::take(&mut self.has_changed) && self.first_missed.is_none();
        let is_due = self.thoughts.wants(now);
        if let Ok(agent) = crowd.agent(self.agent)
            && (is_change || is_due)
        {
            let thought = Thought::of(agent, self.last_end, crowd, world);
            if is_change {
                self.keep_change(now, &thought);
            }
            if is_due {
                self.thoughts.push(now, thought);
            }
        }
    }

    pub(super) fn thin(&mut self) -> bool {
        let has_thinned = self.thoughts.thin();
        let spared = self.thoughts.iter().skip(1).len() * CHANGES_FOR_A_THOUGHT;
        let Some(&(time, _)) = self.changes.get(spared) else {
            return has_thinned;
        };
        self.first_missed = Some(time);
        self.changes.truncate(spared);
        true
    }

    fn keep_change(&mut self, now: Duration, thought: &Thought) {
        match self.bytes_for_changes.checked_sub(thought.bytes()) {
            Some(left) if self.changes.len() < THOUGHTS * CHANGES_FOR_A_THOUGHT => {
                self.bytes_for_changes = left;
                self.changes.push((now, thought.clone()));
            }
            _ => self.first_missed = Some(now),
        }
    }
}

impl Thought {
    fn of(
        agent: AgentView,
        last_end: Option<(Action, Reason)>,
        crowd: &Crowd,
        world: &(impl World + ?Sized),
    ) -> Self {
        let mut sensed = HashMap::new();
        let mut explanation = agent.explain_with(|sense| {
            let value = world.sense(sense);
            sensed.extend(sense.input().map(|input| (input, value)));
            value
        });
        let actions = explanation.options.chunk_by(|a, b| a.action == b.action);
        explanation.options = actions.filter_map(foremost).cloned().collect();
        explanation.options.shrink_to_fit();

        let brain = crowd.brain(agent.brain());
        let declared = brain.into_iter().flat_map(|brain| brain.inputs());
        let inputs = declared.filter_map(|declared| {
            let input = crowd.input(declared.name()).ok()?;
            let value = sensed.get(&input).copied().or(agent.input(input).ok()?)?;
            Some((input, value))
        });
        Self {
            brain: agent.brain(),
            doing: agent.doing().zip(agent.elapsed()),
            last_end,
            inputs: inputs.collect(),
            explanation,
        }
    }
}

/// The option that speaks for its action.
fn foremost(options: &[ExplainedOption]) -> Option<&ExplainedOption> {
    let rank = |option: &ExplainedOption| (option.running, option.blocked.is_none(), option.score);
    let better = |best, next| if rank(next) > rank(best) { next } else { best };
    options.iter().reduce(better)
}

impl Sample for Thought {
    fn bytes(&self) -> usize {
        let option = |option: &ExplainedOption| {
            let considerations = &*option.considerations;
            let labels = considerations.iter().map(|it| &it.label);
            let texts = labels.chain(&option.kind).chain(&option.because);
            let text: usize = texts.chain([&option.action]).map(String::capacity).sum();
            size_of_val(option) + size_of_val(considerations) + text
        };
        let explanation = &self.explanation;
        size_of::<Self>()
            + self.inputs.capacity() * size_of::<(Input, f32)>()
            + explanation.summary.capacity()
            + explanation.choice.as_ref().map_or(0, |it| it.action.len())
            + explanation.options.iter().map(option).sum::<usize>()
    }
}
