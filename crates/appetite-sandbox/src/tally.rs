//! Adds up a crowd's events and inputs. It knows nothing of the world.

use crate::dithers::Dithers;
use crate::report::{ActionReport, InputReport, Report};
use crate::timeline::{Span, Timeline};
use crate::world::{Fact, Title};
use appetite::{Action, AgentId, AgentView, Crowd, Error, Event, Input, Moment, Reason, Sense};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, Default)]
pub(crate) struct Tally {
    actions: Vec<ActionTally>,
    inputs: Vec<InputTally>,
    dithers: Dithers,
    timeline: Option<Timeline>,
}

#[derive(Debug)]
struct InputTally {
    handle: Input,
    /// A lazy input is known only when it is fetched.
    is_lazy: bool,
    /// The value that the timeline's agent has fetched in this tick.
    fetched: Option<f32>,
    report: InputReport,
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
}

impl Tally {
    pub fn new(crowd: &Crowd) -> Result<Self, Error> {
        let mut tally = Self::default();
        for action in crowd.brains().flat_map(|brain| brain.actions()) {
            let handle = crowd.action(action.name())?;
            if tally.place(handle).is_none() {
                tally.actions.push(ActionTally::new(handle));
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

    /// Widens the inputs' extremes to hold their present values.
    pub fn sample(&mut self, crowd: &Crowd) {
        for input in &mut self.inputs {
            input.fetched = None;
            if !input.is_lazy {
                let handle = input.handle;
                crowd
                    .agents()
                    .filter_map(|agent| value(agent, handle))
                    .for_each(|value| input.widen(value));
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
            input.widen(value);
            if matches!(&self.timeline, Some(it) if it.agent == sense.agent()) {
                input.fetched = Some(value);
            }
        }
    }

    pub fn record(&mut self, now: Duration, event: Event, crowd: &Crowd) {
        let Some(place) = self.place(event.action()) else {
            return;
        };
        let agent = event.agent();
        self.dithers.record(now, event, crowd);
        match event.moment() {
            Moment::Start => {
                self.actions[place].start(agent, now);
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
                self.actions[place].end(agent, now, reason);
                if let Some(timeline) = &mut self.timeline {
                    timeline.end(agent, now, reason);
                }
            }
            Moment::Dropped => self.actions[place].dropped += 1,
            _ => {}
        }
    }

    pub fn report(&self, title: Title, facts: Vec<Fact>, now: Duration, crowd: &Crowd) -> Report {
        let agents = crowd.agents().count();
        let all_nanos = now.as_nanos() * agents as u128;
        let share = |nanos: u128| nanos as f64 / all_nanos.max(1) as f64;
        let busy_nanos = self.actions.iter().map(|action| action.nanos(now)).sum();
        let actions = self.actions.iter().map(|action| ActionReport {
            name: crowd.name(action.handle).into(),
            starts: action.starts,
            share: share(action.nanos(now)),
            median: action.median(),
            ends: action.ends.clone(),
            dropped: action.dropped,
        });
        Report {
            title,
            facts,
            agents,
            length: now,
            actions: actions.collect(),
            nothing_share: share(all_nanos.saturating_sub(busy_nanos)),
            inputs: self
                .inputs
                .iter()
                .map(|input| input.report.clone())
                .collect(),
            dithers: self.dithers.count,
            first_dithers: self.dithers.first.clone(),
            timeline: self.timeline.clone(),
        }
    }

    fn place(&self, action: Action) -> Option<usize> {
        self.actions.iter().position(|each| each.handle == action)
    }
}

fn value(agent: AgentView, input: Input) -> Option<f32> {
    agent.input(input).ok()?.filter(|value| !value.is_nan())
}

impl InputTally {
    fn widen(&mut self, value: f32) {
        let extremes = &mut self.report.extremes;
        let (low, high) = extremes.take().unwrap_or(value..=value).into_inner();
        *extremes = Some(low.min(value)..=high.max(value));
    }
}

impl ActionTally {
    fn new(handle: Action) -> Self {
        Self {
            handle,
            starts: 0,
            ends: BTreeMap::new(),
            dropped: 0,
            running: BTreeMap::new(),
            lengths: BTreeMap::new(),
        }
    }

    fn start(&mut self, agent: AgentId, now: Duration) {
        self.starts += 1;
        self.running.insert(agent, now);
    }

    fn end(&mut self, agent: AgentId, now: Duration, reason: Reason) {
        *self.ends.entry(reason).or_default() += 1;
        if let Some(start) = self.running.remove(&agent) {
            *self.lengths.entry(now - start).or_default() += 1;
        }
    }

    /// The action's total time, including the runs that are under way.
    fn nanos(&self, now: Duration) -> u128 {
        let ended = self.lengths.iter().map(|(&length, &runs)| (length, runs));
        let under_way = self.running.values().map(|&start| (now - start, 1));
        let runs = ended.chain(under_way);
        let nanos = runs.map(|(length, runs)| length.as_nanos() * u128::from(runs));
        nanos.sum()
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
