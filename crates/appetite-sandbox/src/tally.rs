//! Adds up a crowd's events and inputs, whatever the world.

use crate::churn::Churns;
use crate::dithers::Dithers;
use crate::report::{ActionReport, AgentKindReport, InputReport, Reading, Report, Sum};
use crate::timeline::{Span, Timeline};
use crate::world::{Fact, World, step_name};
use appetite::{Action, AgentId, AgentView, Crowd, Error, Event, Input, Moment, Reason, Sense};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, Default)]
pub(crate) struct Tally {
    actions: Vec<ActionTally>,
    inputs: Vec<InputTally>,
    dithers: Dithers,
    churns: Churns,
    timeline: Option<Timeline>,
    kinds: AgentKinds,
    /// How often each agent has started an action.
    starts: BTreeMap<AgentId, u64>,
}

/// For each kind of agent, the id after its last agent's.
#[derive(Debug, Default)]
struct AgentKinds(Vec<u64>);

#[derive(Debug)]
struct InputTally {
    handle: Input,
    /// A lazy input is known only when it is fetched.
    is_lazy: bool,
    /// The value that the timeline's agent has fetched in this tick.
    fetched: Option<f32>,
    /// All but its extremes, which come from `sums`.
    report: InputReport,
    /// By kind of agent.
    sums: Vec<Sum>,
}

#[derive(Debug)]
struct ActionTally {
    handle: Action,
    starts: u64,
    ends: BTreeMap<Reason, u64>,
    dropped: u64,
    /// The agents that run the action, and since when.
    running: BTreeMap<AgentId, Duration>,
    /// How many runs had each length. Lengths are whole ticks, so this stays small.
    lengths: BTreeMap<Duration, u64>,
    /// By kind of agent, the time of the runs that have ended.
    times: Vec<Duration>,
}

impl Tally {
    pub fn new(crowd: &Crowd, agent_kind_ends: Vec<u64>) -> Result<Self, Error> {
        let mut tally = Self {
            kinds: AgentKinds(agent_kind_ends),
            ..Self::default()
        };
        let kinds = tally.kinds.count();
        for action in crowd.brains().flat_map(|brain| brain.actions()) {
            let handle = crowd.action(action.name())?;
            if tally.place(handle).is_none() {
                tally.actions.push(ActionTally::new(handle, kinds));
            }
        }
        for input in crowd.brains().flat_map(|brain| brain.inputs()) {
            let handle = crowd.input(input.name())?;
            if tally.inputs.iter().all(|known| known.handle != handle) {
                let mut namesakes = crowd.brains().filter_map(|it| it.input(input.name()));
                let agree = namesakes.all(|other| other.values().eq(input.values()));
                let report = InputReport {
                    values: input.values().filter(|_| agree).map(String::from).collect(),
                    name: input.name().into(),
                    range: input.range(),
                    extremes: None,
                };
                tally.inputs.push(InputTally {
                    handle,
                    is_lazy: input.is_lazy(),
                    fetched: None,
                    report,
                    sums: vec![Sum::default(); kinds],
                });
            }
        }
        if let Some(first) = crowd.agents().min_by_key(|agent| agent.id()) {
            let brain = crowd.brain(first.brain())?;
            let name = |place: usize| crowd.name(tally.actions[place].handle);
            let own = (0..tally.actions.len()).filter(|&place| brain.action(name(place)).is_some());
            tally.timeline = Some(Timeline {
                agent: first.id(),
                actions: own.collect(),
                spans: Vec::new(),
            });
        }
        Ok(tally)
    }

    /// Takes in the inputs' present values.
    pub fn sample(&mut self, crowd: &Crowd) {
        for input in &mut self.inputs {
            input.fetched = None;
            if !input.is_lazy {
                for agent in crowd.agents() {
                    if let Some(value) = value(agent, input.handle) {
                        input.add(self.kinds.of(agent.id()), value);
                    }
                }
            }
        }
    }

    /// Takes in the world's answer for a lazy value.
    pub fn record_sensed(&mut self, sense: Sense, value: f32) {
        let input = self
            .inputs
            .iter_mut()
            .find(|input| Some(input.handle) == sense.input());
        if let Some(input) = input.filter(|_| !value.is_nan()) {
            input.add(self.kinds.of(sense.agent()), value);
            if matches!(&self.timeline, Some(it) if it.agent == sense.agent()) {
                input.fetched = Some(value);
            }
        }
    }

    pub fn record(&mut self, now: Duration, event: Event, crowd: &Crowd, world: &dyn World) {
        let Some(place) = self.place(event.action()) else {
            return;
        };
        let agent = event.agent();
        let is_dither = self.dithers.record(now, event, crowd);
        match event.moment() {
            Moment::Start => {
                self.actions[place].start(agent, now);
                *self.starts.entry(agent).or_default() += 1;
                self.churns.start(now, agent, is_dither);
                if let Some(timeline) = &mut self.timeline
                    && timeline.follows(agent, now)
                {
                    let inputs = self.inputs.iter();
                    let read = |input: &InputTally| match input.is_lazy {
                        true => input.fetched,
                        false => value(crowd.agent(agent).ok()?, input.handle),
                    };
                    timeline.spans.push(Span {
                        action: place,
                        start: now,
                        end: None,
                        score: event.score(),
                        inputs: inputs.map(read).collect(),
                    });
                }
            }
            Moment::End(reason) => {
                self.actions[place].end(agent, self.kinds.of(agent), now, reason);
                let is_on_the_way = world.is_walk(step_name(event, crowd));
                self.churns.end(now, event, is_on_the_way, crowd);
                if let Some(timeline) = &mut self.timeline {
                    timeline.end(agent, now, reason);
                }
            }
            Moment::Dropped => self.actions[place].dropped += 1,
            _ => {}
        }
    }

    pub fn report(
        &self,
        world: &dyn World,
        facts: Vec<Fact>,
        now: Duration,
        crowd: &Crowd,
    ) -> Report {
        let agents = crowd.agents().count();
        let all_nanos = now.as_nanos() * agents as u128;
        let share = |nanos: u128| nanos as f64 / all_nanos.max(1) as f64;
        let agent_kinds = self.agent_kinds(now, crowd);
        let nanos = |place: usize| {
            let times = agent_kinds.iter().map(|kind| kind.times[place]);
            times.sum::<Duration>().as_nanos()
        };
        let busy_nanos = (0..self.actions.len()).map(nanos).sum();
        let actions = self
            .actions
            .iter()
            .enumerate()
            .map(|(place, action)| ActionReport {
                name: crowd.name(action.handle).into(),
                starts: action.starts,
                share: share(nanos(place)),
                median: action.median(),
                ends: action.ends.clone(),
                dropped: action.dropped,
            });
        Report {
            title: world.title(),
            facts,
            agents,
            length: now,
            actions: actions.collect(),
            nothing_share: share(all_nanos.saturating_sub(busy_nanos)),
            inputs: self.inputs.iter().map(InputTally::report).collect(),
            dithers: self.dithers.count,
            first_dithers: self.dithers.first.clone(),
            churn: self.churns.report(crowd, world),
            agent_kinds,
            timeline: self.timeline.clone(),
        }
    }

    fn agent_kinds(&self, now: Duration, crowd: &Crowd) -> Vec<AgentKindReport> {
        let mut kinds = Vec::from_iter((0..self.kinds.count()).map(|kind| {
            AgentKindReport {
                agents: 0,
                times: self.actions.iter().map(|it| it.times[kind]).collect(),
                inputs: self
                    .inputs
                    .iter()
                    .map(|it| it.sums[kind].reading())
                    .collect(),
                starts_per_minute: None,
            }
        }));
        for (place, action) in self.actions.iter().enumerate() {
            for (&agent, &start) in &action.running {
                kinds[self.kinds.of(agent)].times[place] += now - start;
            }
        }
        let mut rates = vec![Sum::default(); kinds.len()];
        for agent in crowd.agents().map(|agent| agent.id()) {
            let kind = self.kinds.of(agent);
            kinds[kind].agents += 1;
            let starts = self.starts.get(&agent).copied().unwrap_or(0);
            rates[kind].add(Reading::of(starts as f64 * 60.0 / now.as_secs_f64()), 1);
        }
        for (kind, rates) in kinds.iter_mut().zip(rates) {
            kind.starts_per_minute = rates.reading().filter(|_| !now.is_zero());
        }
        kinds
    }

    fn place(&self, action: Action) -> Option<usize> {
        self.actions.iter().position(|each| each.handle == action)
    }
}

fn value(agent: AgentView, input: Input) -> Option<f32> {
    agent.input(input).ok()?.filter(|value| !value.is_nan())
}

impl AgentKinds {
    fn count(&self) -> usize {
        self.0.len().max(1)
    }

    fn of(&self, agent: AgentId) -> usize {
        let kind = self.0.partition_point(|&end| end <= agent.get());
        kind.min(self.count() - 1)
    }
}

impl InputTally {
    fn add(&mut self, kind: usize, value: f32) {
        self.sums[kind].add(Reading::of(value.into()), 1);
    }

    fn report(&self) -> InputReport {
        let readings = self.sums.iter().filter_map(|sum| Some((sum.reading()?, 1)));
        InputReport {
            extremes: Reading::pooled(readings).map(|it| it.lowest as f32..=it.highest as f32),
            ..self.report.clone()
        }
    }
}

impl ActionTally {
    fn new(handle: Action, kinds: usize) -> Self {
        Self {
            handle,
            starts: 0,
            ends: BTreeMap::new(),
            dropped: 0,
            running: BTreeMap::new(),
            lengths: BTreeMap::new(),
            times: vec![Duration::ZERO; kinds],
        }
    }

    fn start(&mut self, agent: AgentId, now: Duration) {
        self.starts += 1;
        self.running.insert(agent, now);
    }

    fn end(&mut self, agent: AgentId, kind: usize, now: Duration, reason: Reason) {
        *self.ends.entry(reason).or_default() += 1;
        if let Some(start) = self.running.remove(&agent) {
            *self.lengths.entry(now - start).or_default() += 1;
            self.times[kind] += now - start;
        }
    }

    fn median(&self) -> Option<Duration> {
        let half = self.lengths.values().sum::<u64>().div_ceil(2);
        let mut passed = 0;
        self.lengths.iter().find_map(|(&length, runs)| {
            passed += runs;
            (passed >= half).then_some(length)
        })
    }
}
