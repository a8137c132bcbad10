//! The situation of an agent in a crowd.

use crate::case::{Case, CaseTarget};
use crate::ranking::ranked;
use appetite::internals::{Definition, Kind, Percept, seconds_since_use};
use appetite::{
    AgentId, AgentView, Blocked, Brain, Crowd, Error, ExplainedOption, Explanation, Sense,
    TargetId, TargetView,
};
use std::collections::{BTreeMap, BTreeSet};

/// A target, by its kind's name and its id.
type Key<'a> = (&'a str, TargetId);

impl Case {
    /// An agent as it is now: its inputs and switches, each target that it weighs or might pick, what it runs and how far
    /// that has come, when it last used each action, and whose needs can be had.
    ///
    /// `sensor` gives the lazy values that it knows, and the rest read as they were last set. A case has no orders, locks
    /// of the game's, bars or `since_target`, so the agent's own explanation can differ from the case's.
    pub fn of_agent(
        crowd: &Crowd,
        agent: impl Into<AgentId>,
        sensor: &dyn Fn(Sense) -> Option<f32>,
    ) -> Result<Self, Error> {
        let agent = crowd.agent(agent)?;
        let brain = crowd.brain(agent.brain())?;
        let definition = Definition::of(brain);
        let mut sensed = BTreeMap::new();
        let explanation = agent.explain_with(|sense| {
            let value = sensor(sense).unwrap_or(sense.last_set());
            let target = sense.kind().map(|it| crowd.name(it)).zip(sense.target());
            sensed.insert((target, sense.name().to_owned()), value);
            value
        });
        let mut options = BTreeMap::<_, Vec<_>>::new();
        for option in &explanation.options {
            options.entry(key_of(option)).or_default().push(option);
        }
        let moment = Moment {
            crowd,
            agent,
            definition,
            explanation: &explanation,
            options,
            sensed,
        };

        let inputs = definition.inputs.iter().filter_map(|input| {
            let value = moment
                .sensed(None, &input.name)
                .or(agent.input(&*input.name).ok()?)?;
            Some((input.name.clone(), value))
        });
        let flipped = definition
            .switches()
            .filter(|&(name, usual)| agent.is_enabled(name) == Ok(!usual));
        let since = definition.actions.iter().enumerate();
        let since = since
            .filter_map(|(place, it)| Some((it.name.clone(), seconds_since_use(agent, place)?)));
        let run = agent.doing();
        let mut case = Self {
            inputs: inputs.collect(),
            targets: moment
                .targets()
                .into_iter()
                .filter_map(|it| moment.target(it))
                .collect(),
            switches: flipped.map(|(name, usual)| (name.into(), !usual)).collect(),
            running: run.map(|run| (crowd.name(run.action()).into(), run.target())),
            step: run
                .and_then(|run| run.step())
                .map(|step| crowd.name(step).into()),
            elapsed: agent.elapsed().unwrap_or_default().as_secs_f32(),
            since: since.collect(),
            needs_met: needs_met(definition, &explanation),
            ..Self::default()
        };
        // A detached step outlasts its target, and a case needs one to run on. It is made full, so that nothing else takes it.
        if let Some((kind, id)) = run.and_then(|run| Some((crowd.name(run.kind()?), run.target()?)))
            && !case.targets.iter().any(|it| it.kind == kind && it.id == id)
        {
            let mut gone = CaseTarget::new(kind, id, 0.0);
            let capacity = definition
                .kinds
                .iter()
                .find(|it| it.name == kind)
                .and_then(|it| it.capacity);
            gone.fields
                .extend(capacity.map(|it| ("perceived.claimants".into(), it as f32)));
            case.targets.push(gone);
        }
        Ok(case.filled(brain))
    }

    /// The same with few targets: the best of each action, the running option's, and the nearest few that needs could pick.
    pub fn with_best_targets(&self, brain: &Brain) -> Self {
        let mut case = self.filled(brain);
        let Ok(explanation) = brain.explain(&case) else {
            return case;
        };
        let mut actions = BTreeSet::new();
        let options = ranked(&explanation).into_iter();
        let best = options.filter(|it| actions.insert(&it.action) || it.running);
        let mut kept = BTreeSet::from_iter(best.filter_map(key_of));
        let mut by_distance = Vec::from_iter(&self.targets);
        by_distance.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let needs = brain.actions().flat_map(|action| action.needs());
        let of_run = self
            .running
            .as_ref()
            .and_then(|(action, id)| Some((brain.action(action)?.target()?.name(), (*id)?)));
        for need in needs {
            let picks = by_distance
                .iter()
                .filter(|it| it.kind == need.kind().name());
            kept.extend(picks.take(need.count()).map(|it| (&*it.kind, it.id)));
        }
        kept.extend(of_run);
        case.targets.retain(|it| kept.contains(&(&*it.kind, it.id)));
        case
    }
}

fn key_of(option: &ExplainedOption) -> Option<Key<'_>> {
    option.kind.as_deref().zip(option.target)
}

/// For each action whose needs were looked for, whether some option's could be had.
pub(super) fn needs_met(brain: &Definition, explanation: &Explanation) -> Vec<(String, bool)> {
    let actions = brain.actions.iter().filter(|action| action.has_needs());
    let met = actions.filter_map(|action| {
        let options = explanation
            .options
            .iter()
            .filter(|it| it.action == action.name && !it.running);
        let tried = options.filter(|it| matches!(it.blocked, None | Some(Blocked::Needs)));
        Some((
            action.name.clone(),
            tried.map(|it| it.blocked.is_none()).max()?,
        ))
    });
    met.collect()
}

struct Moment<'a> {
    crowd: &'a Crowd,
    agent: AgentView<'a>,
    definition: &'a Definition,
    explanation: &'a Explanation,
    /// The options on each target. A grid has thousands.
    options: BTreeMap<Option<Key<'a>>, Vec<&'a ExplainedOption>>,
    /// The lazy values, each by its target and its name.
    sensed: BTreeMap<(Option<Key<'a>>, String), f32>,
}

impl<'a> Moment<'a> {
    fn sensed(&self, target: Option<Key<'a>>, name: &str) -> Option<f32> {
        self.sensed.get(&(target, name.to_owned())).copied()
    }

    /// A target that is only ever barred is as good as gone.
    fn targets(&self) -> BTreeSet<Key<'a>> {
        let options = self.explanation.options.iter();
        let weighed = options.filter(|it| it.blocked != Some(Blocked::Retry));
        let mut targets = BTreeSet::from_iter(weighed.filter_map(key_of));
        for held in self.agent.needs() {
            targets.extend(
                held.targets
                    .iter()
                    .map(|&id| (self.crowd.name(held.kind), id)),
            );
        }
        for need in self.definition.actions.iter().flat_map(|it| &it.needs) {
            let kind = &*self.definition.kinds[need.kind].name;
            let nearest = self.agent.nearest(kind, need.count).unwrap_or_default();
            targets.extend(nearest.into_iter().map(|(id, _)| (kind, id)));
        }
        targets
    }

    fn target(&self, key @ (name, id): Key<'a>) -> Option<CaseTarget> {
        let kind = self.definition.kinds.iter().find(|it| it.name == name)?;
        let target = self.agent.target(name, id).ok()??;
        let options = self.options.get(&Some(key)).map_or(&[][..], Vec::as_slice);
        let fields = kind.fields.iter().filter_map(|field| {
            // Each option has only the measures that its own action reads.
            let mut measures = options.iter().flat_map(|it| &it.measures);
            let value = (measures.find(|it| it.name == field.name).map(|it| it.value))
                .or_else(|| self.sensed(Some(key), &field.name))
                .or_else(|| target.field(&*field.name).ok()?)?;
            Some((field.name.clone(), value))
        });
        let from = self.agent.position();
        let to = target.position().unwrap_or(from);
        let way = [0, 1, 2].map(|axis| to[axis] - from[axis]);
        let along =
            |direction: [f32; 3]| (0..3).map(|axis| direction[axis] * way[axis]).sum::<f32>();
        let distance = along(way).sqrt();
        let facing = self.agent.facing().filter(|_| distance > 0.0);
        let ahead = facing.map_or(1.0, |facing| (along(facing) / distance).clamp(-1.0, 1.0));

        let mut found = CaseTarget::new(name, id, distance);
        found.fields.extend(fields);
        let built_in = percepts(target, ahead).map(|(it, value)| (it.name(), value));
        let built_in = built_in.chain([("claimants", self.claimants(kind, id, options))]);
        found
            .fields
            .extend(built_in.map(|(name, value)| (format!("perceived.{name}"), value)));
        Some(found)
    }

    fn claimants(&self, kind: &Kind, id: TargetId, options: &[&ExplainedOption]) -> f32 {
        let all = self.crowd.claimants(&*kind.name, id).unwrap_or_default();
        let others = all.iter().filter(|&&it| it != self.agent.id()).count();
        // The game can give a target more places than its kind has, which a case cannot.
        let mut claiming = self.definition.actions.iter().filter(|it| it.claim);
        let has_room = claiming.any(|action| options.iter().any(|it| it.action == action.name));
        let most = kind
            .capacity
            .filter(|_| has_room)
            .map_or(u32::MAX, |it| it.saturating_sub(1));
        others.min(most as usize) as f32
    }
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
