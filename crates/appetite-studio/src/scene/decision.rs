//! One agent's situation at one moment, and the explanation of its choice.

use super::options::{agree_with, best_options, possible_choices};
use appetite::internals::{Definition, Percept};
use appetite::{
    AgentId, AgentView, Brain, Crowd, ExplainedMeasure, Explanation, KindInfo, Sense, TargetId,
    TargetView,
};
use appetite_analysis::{Case, CaseTarget};
use appetite_sandbox::{HeatMap, Remembered};

/// Returns a lazy value, or `None` if the value is not known.
pub type Sensor<'a> = &'a dyn Fn(Sense) -> Option<f32>;

pub struct Decision {
    pub agent: AgentId,
    pub brain: Brain,
    pub explanation: Explanation,
    /// The agent's inputs, switches and running option, and the best target of each action, with what its needs would pick.
    pub case: Case,
    /// The lazy values that the sensor did not know, which read as they were last set.
    pub guessed: Vec<String>,
    /// Each with the name of its kind.
    pub memories: Vec<(String, Remembered)>,
    pub heat_map: Option<HeatMap>,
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
        let pick = |(kind, id)| target(view, brain.kind(kind)?, id, &[], &answers);
        case.targets
            .extend(picks(crowd, view, brain).filter_map(pick));
        case.targets.extend(options.filter_map(|option| {
            // Each option has only the measures that its own action reads.
            let all = explanation.options.iter();
            let same = all.filter(|it| (&it.kind, it.target) == (&option.kind, option.target));
            let measures = Vec::from_iter(same.flat_map(|it| &it.measures));
            target(
                view,
                brain.kind(option.kind.as_ref()?)?,
                option.target?,
                &measures,
                &answers,
            )
        }));
        let memories = Remembered::freshest(view, brain).into_iter();
        case.switches
            .extend(flipped.map(|(name, usual)| (name.into(), !usual)));
        case.running = view
            .doing()
            .map(|run| (crowd.name(run.action()).into(), run.target()));
        Some(Self {
            agent,
            brain: brain.clone(),
            case: case.filled(brain),
            memories: memories.map(|(kind, it)| (kind.into(), it)).collect(),
            heat_map: HeatMap::of(&explanation, brain),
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

/// What the agent holds for its needs, and the nearest targets that its needs could pick.
fn picks<'a>(
    crowd: &'a Crowd,
    agent: AgentView,
    brain: &'a Brain,
) -> impl Iterator<Item = (&'a str, TargetId)> {
    let held = agent
        .needs()
        .into_iter()
        .map(|it| (crowd.name(it.kind), it.targets.to_vec()));
    let needs = brain.actions().flat_map(|action| action.needs());
    let near = needs.map(move |need| {
        let nearest = agent
            .nearest(need.kind().name(), need.count())
            .unwrap_or_default();
        (
            need.kind().name(),
            nearest.into_iter().map(|(id, _)| id).collect(),
        )
    });
    let picks = held.chain(near);
    picks.flat_map(|(kind, ids)| ids.into_iter().map(move |id| (kind, id)))
}

fn target(
    agent: AgentView,
    kind: KindInfo,
    id: TargetId,
    measures: &[&ExplainedMeasure],
    answers: &[Answer],
) -> Option<CaseTarget> {
    let target = agent.target(kind.name(), id).ok()??;
    let fields = kind.fields().filter_map(|field| {
        let measure = measures.iter().find(|it| it.name == field.name());
        let value = (measure.map(|it| it.value))
            .or_else(|| answer(answers, field.name(), Some((kind.name(), id))))
            .or_else(|| target.field(field.name()).ok()?)?;
        Some((field.name().into(), value))
    });
    let (from, to) = (
        agent.position(),
        target.position().unwrap_or(agent.position()),
    );
    let way = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    let along = |direction: [f32; 3]| (0..3).map(|axis| direction[axis] * way[axis]).sum::<f32>();
    let distance = along(way).sqrt();
    let facing = agent.facing().filter(|_| distance > 0.0);
    let ahead = facing.map_or(1.0, |facing| (along(facing) / distance).clamp(-1.0, 1.0));

    let mut found = CaseTarget::new(kind.name(), id, distance);
    found.fields.extend(fields);
    let percepts =
        percepts(target, ahead).map(|(it, value)| (format!("perceived.{}", it.name()), value));
    found.fields.extend(percepts);
    Some(found)
}

fn percepts(target: TargetView, ahead: f32) -> impl Iterator<Item = (Percept, f32)> {
    let remembered = target.memory().into_iter().flat_map(|memory| {
        [
            (Percept::Awareness, memory.awareness),
            (Percept::Age, memory.age.as_secs_f32()),
            (Percept::Seen, memory.seen.into()),
        ]
    });
    remembered.chain([(Percept::Ahead, ahead)])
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
