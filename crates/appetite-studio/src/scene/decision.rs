//! One agent's situation at one moment, and the explanation of its choice.

use super::options::{agree_with, best_options, possible_choices};
use appetite::internals::Definition;
use appetite::{AgentId, AgentView, Brain, Crowd, ExplainedOption, Explanation, Sense, TargetId};
use appetite_analysis::{Case, CaseTarget};

/// Returns a lazy value, or `None` if the value is not known.
pub type Sensor<'a> = &'a dyn Fn(Sense) -> Option<f32>;

pub struct Decision {
    pub agent: AgentId,
    pub brain: Brain,
    pub explanation: Explanation,
    /// The agent's inputs, switches and running option, and the best target of each action.
    pub case: Case,
    /// The lazy values that the sensor did not know, which read as they were last set.
    pub guessed: Vec<String>,
}

/// A lazy value's name, its target's kind and id, and the answer.
type Answer<'a> = (String, Option<(&'a str, TargetId)>, f32);

impl Decision {
    /// `None` if there is no such agent.
    pub fn of(crowd: &Crowd, agent: AgentId, sensor: Sensor) -> Option<Self> {
        let view = crowd.agent(agent).ok()?;
        let brain = crowd.brain(view.brain()).ok()?;
        let mut answers = Vec::<Answer>::new();
        let mut guessed = Vec::new();
        let explanation = view.explain_with(|sense| {
            let answer = sensor(sense);
            guessed.extend(answer.is_none().then(|| sense.name().to_owned()));
            let value = answer.unwrap_or(sense.last_set());
            let target = sense
                .kind()
                .map(|kind| crowd.name(kind))
                .zip(sense.target());
            answers.push((sense.name().into(), target, value));
            value
        });
        guessed.sort_unstable();
        guessed.dedup();

        let inputs = brain.inputs().filter_map(|input| {
            let value =
                answer(&answers, input.name(), None).or(view.input(input.name()).ok()?)?;
            Some((input.name().into(), value))
        });
        let running = explanation.options.iter().filter(|option| option.running);
        let options = best_options(&explanation).chain(running);
        let switches = Definition::of(brain).switches();
        let flipped = switches.filter(|&(name, usual)| view.is_enabled(name) == Ok(!usual));
        let mut case = Case::default();
        case.inputs.extend(inputs);
        case.targets
            .extend(options.filter_map(|option| target(view, brain, option, &answers)));
        case.switches
            .extend(flipped.map(|(name, usual)| (name.into(), !usual)));
        case.running = view
            .doing()
            .map(|run| (crowd.name(run.action()).into(), run.target()));
        Some(Self {
            agent,
            brain: brain.clone(),
            case: case.filled(brain),
            explanation,
            guessed,
        })
    }

    /// Whether the case alone gives the same choice. A case has no steps, cooldowns, locks or claims.
    pub fn follows_from_case(&self) -> bool {
        let alone = self.brain.explain(&self.case);
        alone.is_ok_and(|it| agree_with(&possible_choices(&it), &self.explanation))
    }
}

fn answer(answers: &[Answer], name: &str, target: Option<(&str, TargetId)>) -> Option<f32> {
    let found = answers
        .iter()
        .find(|answer| answer.0 == name && answer.1 == target);
    found.map(|&(.., value)| value)
}

fn target(
    agent: AgentView,
    brain: &Brain,
    option: &ExplainedOption,
    answers: &[Answer],
) -> Option<CaseTarget> {
    let kind = option.kind.as_deref()?;
    let id = option.target?;
    let target = agent.target(kind, id).ok()??;
    let fields = brain.kind(kind)?.fields().filter_map(|field| {
        let value = answer(answers, field.name(), Some((kind, id)))
            .or(target.field(field.name()).ok()?)?;
        Some((field.name().into(), value))
    });
    let gaps = target
        .position()
        .into_iter()
        .flatten()
        .zip(agent.position());
    let distance = gaps
        .fold(0.0_f32, |sum, (a, b)| sum + (a - b) * (a - b))
        .sqrt();
    let mut found = CaseTarget::new(kind, id, distance);
    found.fields.extend(fields);
    Some(found)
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
