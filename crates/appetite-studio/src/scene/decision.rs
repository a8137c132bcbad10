//! One agent's situation at one moment, and the explanation of its choice.

use super::options::{agree_with, possible_choices};
use appetite::{AgentId, Brain, Crowd, Explanation, Sense};
use appetite_analysis::Case;
use appetite_sandbox::{HeatMap, Remembered};

/// Returns a lazy value, or `None` if the value is not known.
pub type Sensor<'a> = &'a dyn Fn(Sense) -> Option<f32>;

pub struct Decision {
    pub agent: AgentId,
    pub brain: Brain,
    pub explanation: Explanation,
    /// The agent's situation, with every target that it weighs.
    pub case: Case,
    /// The lazy values that the sensor did not know, which read as they were last set.
    pub guessed: Vec<String>,
    /// Each with the name of its kind.
    pub memories: Vec<(String, Remembered)>,
    pub heat_map: Option<HeatMap>,
}

impl Decision {
    /// `None` if there is no such agent.
    pub fn of(crowd: &Crowd, agent: AgentId, sensor: Sensor) -> Option<Self> {
        let view = crowd.agent(agent).ok()?;
        let brain = crowd.brain(view.brain()).ok()?;
        let mut guessed = Vec::new();
        let explanation = view.explain_with(|sense| {
            let answer = sensor(sense);
            guessed.extend(answer.is_none().then(|| sense.name().to_owned()));
            answer.unwrap_or(sense.last_set())
        });
        guessed.sort_unstable();
        guessed.dedup();
        let memories = Remembered::freshest(view, brain).into_iter();
        Some(Self {
            agent,
            brain: brain.clone(),
            case: Case::of_agent(crowd, agent, sensor).ok()?,
            memories: memories.map(|(kind, it)| (kind.into(), it)).collect(),
            heat_map: HeatMap::of(&explanation, brain),
            explanation,
            guessed,
        })
    }

    /// Whether the case alone gives the same choice. A case has no orders, bars or locks of the game's.
    pub fn follows_from_case(&self) -> bool {
        let alone = self.brain.explain(&self.case);
        alone.is_ok_and(|it| agree_with(&possible_choices(&it), &self.explanation))
    }
}

/// Every value of a case: its inputs, and then each target's distance and fields.
pub fn values_mut(case: &mut Case) -> impl Iterator<Item = &mut f32> {
    let targets = case.targets.iter_mut().flat_map(|target| {
        [&mut target.distance]
            .into_iter()
            .chain(target.fields.iter_mut().map(|(_, value)| value))
    });
    case.inputs
        .iter_mut()
        .map(|(_, value)| value)
        .chain(targets)
}
