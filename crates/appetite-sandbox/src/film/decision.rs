//! One agent's decision at one moment, with the world's names for its targets.

use super::series::Sample;
use crate::senses::{HeatMap, Remembered, point_name};
use crate::world::{World, with_target_names};
use appetite::{
    Action, AgentView, BrainId, Crowd, ExplainedOption, Explanation, Input, Reason, Run, TargetId,
};
use std::collections::HashMap;
use std::time::Duration;

/// What an agent was doing just after a tick, and how it saw its options.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The agent's brain.
    pub brain: BrainId,
    /// The running option, and how long it had run. `None` if the agent was idle.
    pub doing: Option<(Run, Duration)>,
    /// The last action to end, and the reason.
    pub last_end: Option<(Action, Reason)>,
    /// The brain's inputs, in file order. Lazy inputs are as the world's sensor gave them.
    pub inputs: Vec<(Input, f32)>,
    /// Cut down to one option for each action: the running option, or else the best. It has no measures or sights.
    pub explanation: Explanation,
    /// The world's name for the target of each option of the explanation.
    pub target_names: Vec<Option<String>>,
    /// Where it believes targets to be.
    pub memories: Vec<Remembered>,
    /// How it scores the points of a grid.
    pub heat_map: Option<HeatMap>,
}

impl Decision {
    pub(super) fn of(
        agent: AgentView,
        last_end: Option<(Action, Reason)>,
        crowd: &Crowd,
        world: &dyn World,
    ) -> Self {
        let mut sensed = HashMap::new();
        let mut explanation = agent.explain_with(|sense| {
            let value = world.sense(sense);
            sensed.extend(sense.input().map(|input| (input, value)));
            value
        });
        let brain = crowd.brain(agent.brain()).ok();
        let name = |kind: &str, id| match brain?.kind(kind)?.grid() {
            Some(grid) => point_name(kind, grid, id),
            None => world.target_name(kind, id),
        };
        let heat_map = brain.and_then(|brain| HeatMap::of(&explanation, brain));
        let memories = brain.map(|brain| Remembered::freshest(agent, brain));
        explanation.summary = with_target_names(&explanation.summary, name);
        let actions = explanation.options.chunk_by(|a, b| a.action == b.action);
        explanation.options = actions.filter_map(representative).cloned().collect();
        explanation.options.shrink_to_fit();
        (explanation.measures, explanation.sights) = Default::default();
        for option in &mut explanation.options {
            option.measures = Vec::new();
        }

        let options = explanation.options.iter();
        let target_names = options.map(|option| target_name(option, name)).collect();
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
            memories: memories.into_iter().flatten().map(|it| it.1).collect(),
            heat_map,
        }
    }
}

fn target_name(
    option: &ExplainedOption,
    name: impl Fn(&str, TargetId) -> Option<String>,
) -> Option<String> {
    let (kind, id) = option.kind.as_deref().zip(option.target)?;
    Some(name(kind, id).unwrap_or_else(|| format!("{kind} {id}")))
}

/// An action's running option, or else its best.
fn representative(options: &[ExplainedOption]) -> Option<&ExplainedOption> {
    let rank = |option: &ExplainedOption| (option.running, option.blocked.is_none(), option.score);
    let better = |best, next| if rank(next) > rank(best) { next } else { best };
    options.iter().reduce(better)
}

impl Sample for Decision {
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
            + self.memories.capacity() * size_of::<Remembered>()
            + (self.heat_map.as_ref()).map_or(0, |it| it.action.len() + it.levels.len())
            + explanation.summary.capacity()
            + explanation.choice.as_ref().map_or(0, |it| it.action.len())
            + explanation.options.iter().map(option).sum::<usize>()
    }
}
