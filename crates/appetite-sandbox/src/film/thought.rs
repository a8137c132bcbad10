//! What one agent thought at one moment, in the words of its world.

use super::reel::Sample;
use crate::world::World;
use appetite::{
    Action, AgentView, BrainId, Crowd, ExplainedOption, Explanation, Input, Reason, Run,
};
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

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
    /// For each of those options, what the world calls its target.
    pub target_names: Vec<Option<String>>,
}

impl Thought {
    pub(super) fn of(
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
        explanation.summary = summary_with_names(&explanation, world);
        let actions = explanation.options.chunk_by(|a, b| a.action == b.action);
        explanation.options = actions.filter_map(foremost).cloned().collect();
        explanation.options.shrink_to_fit();

        let brain = crowd.brain(agent.brain());
        let options = explanation.options.iter();
        let target_names = options.map(|option| target_name(option, world)).collect();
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
            target_names,
        }
    }
}

fn target_name(option: &ExplainedOption, world: &(impl World + ?Sized)) -> Option<String> {
    let (kind, id) = option.kind.as_deref().zip(option.target)?;
    let name = world.target_name(kind, id);
    Some(name.unwrap_or_else(|| format!("{kind} {id}")))
}

/// The summary, with `eat (bakery)` in the place of `eat (food 3)`.
fn summary_with_names(explanation: &Explanation, world: &(impl World + ?Sized)) -> String {
    let mut mentions = BTreeMap::new();
    for option in &explanation.options {
        if let Some((kind, id)) = option.kind.as_deref().zip(option.target) {
            for (start, mention) in explanation.summary.match_indices(&format!("({kind} {id})")) {
                let name = world.target_name(kind, id);
                mentions.extend(name.map(|name| (start, (start + mention.len(), name))));
            }
        }
    }
    let mut summary = explanation.summary.clone();
    // From the last to the first, so that no replacement moves the next.
    for (start, (end, name)) in mentions.into_iter().rev() {
        summary.replace_range(start..end, &format!("({name})"));
    }
    summary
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
        let names = self.target_names.iter().flatten();
        size_of::<Self>()
            + size_of_val(&*self.target_names)
            + names.map(String::capacity).sum::<usize>()
            + self.inputs.capacity() * size_of::<(Input, f32)>()
            + explanation.summary.capacity()
            + explanation.choice.as_ref().map_or(0, |it| it.action.len())
            + explanation.options.iter().map(option).sum::<usize>()
    }
}
