//! Finds agents that get nothing done, though they change too slowly to dither.

use crate::world::World;
use appetite::{Action, AgentId, Crowd, Event, Kind, Moment, Reason, TargetId};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// One way in which agents waste their time, over a whole run.
#[derive(Clone, Debug, PartialEq)]
pub struct Churn {
    /// What they do.
    pub pattern: Pattern,
    /// The actions that take part, in the order of their names.
    pub actions: Vec<String>,
    /// How many runs were wasted so, by all agents.
    pub runs: u64,
    /// How many agents did it.
    pub agents: usize,
    /// The longest unbroken example.
    pub worst: Streak,
}

/// What makes a [`Churn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    /// An agent turns back and forth between targets, and reaches none.
    Swaps,
    /// An action ends as soon as it starts, for this reason, over and over.
    EndsAtOnce(Reason),
}

/// One agent's wasted runs in a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Streak {
    /// Whose runs they are.
    pub agent: AgentId,
    /// When the first began.
    pub from: Duration,
    /// When the last ended.
    pub to: Duration,
    /// How many there were.
    pub runs: u64,
    /// The targets that the agent swapped between, each with its kind.
    pub targets: Vec<(String, TargetId)>,
    /// What the world calls each of them.
    pub target_names: Vec<String>,
}

/// How often an agent must turn back to a target that it gave up. Once or twice can be a response to a real change.
const RETURNS: u64 = 4;
/// An agent that gives up on more targets than this is not going round in a circle.
const MOST_TARGETS: usize = 4;
/// The longest run that ends at once. With the usual `interval` and tick, that is at the agent's next turn.
const AT_ONCE: Duration = Duration::from_millis(300);
/// How many runs of an action in a row must end at once.
const REPEATS: u64 = 10;
/// A run that is done at once may be meant so, as a bark is. It is wasted only if it starts again this soon.
const SOON: Duration = Duration::from_secs(1);

/// Finds each [`Churn`] in a crowd's events.
#[derive(Clone, Debug, Default)]
pub(crate) struct Churns {
    agents: BTreeMap<AgentId, Trail>,
    found: BTreeMap<(Pattern, Vec<String>), Found>,
}

#[derive(Clone, Debug, Default)]
struct Trail {
    started: Duration,
    is_dither: bool,
    /// The latest runs, if each was given up on the way to its target.
    swaps: Option<Series>,
    /// The latest runs of each action, if they ended at once.
    brief: Vec<Series>,
}

/// Runs in a row that fit a pattern. They are churn once enough of them have counted.
#[derive(Clone, Debug)]
struct Series {
    pattern: Pattern,
    actions: Vec<Action>,
    /// The latest comes last.
    targets: Vec<(Kind, TargetId)>,
    from: Duration,
    to: Duration,
    runs: u64,
    counted: u64,
}

#[derive(Clone, Debug)]
struct Found {
    runs: u64,
    agents: BTreeSet<AgentId>,
    worst: Streak,
}

impl Churns {
    /// Takes in a start. Dithers are reported as such, so they do not count here.
    pub fn start(&mut self, now: Duration, agent: AgentId, is_dither: bool) {
        let trail = self.agents.entry(agent).or_default();
        (trail.started, trail.is_dither) = (now, is_dither);
    }

    /// Takes in an end. `is_on_the_way` says that the run was in a step that leads to its target.
    pub fn end(&mut self, now: Duration, event: Event, is_on_the_way: bool, crowd: &Crowd) {
        let Moment::End(reason) = event.moment() else {
            return;
        };
        let trail = self.agents.entry(event.agent()).or_default();
        let is_given_up = is_on_the_way && matches!(reason, Reason::Outscored | Reason::Lapsed);
        let target = event.kind().zip(event.target()).filter(|_| is_given_up);
        let broken = [
            trail.follow_swaps(now, event.action(), target),
            trail.follow_brief_runs(now, event.action(), reason),
        ];
        for series in broken.into_iter().flatten() {
            self.close(event.agent(), &series, crowd);
        }
    }

    /// All that has been found, the most wasteful first.
    pub fn report(&self, crowd: &Crowd, world: &dyn World) -> Vec<Churn> {
        let mut all = Self {
            agents: BTreeMap::new(),
            found: self.found.clone(),
        };
        for (&agent, trail) in &self.agents {
            for series in trail.swaps.iter().chain(&trail.brief) {
                all.close(agent, series, crowd);
            }
        }
        let churns = all
            .found
            .into_iter()
            .map(|((pattern, actions), found)| Churn {
                pattern,
                actions,
                runs: found.runs,
                agents: found.agents.len(),
                worst: found.worst,
            });
        let mut churns = Vec::from_iter(churns);
        let name = |(kind, id): &(String, TargetId)| {
            (world.target_name(kind, *id)).unwrap_or_else(|| format!("{kind} {id}"))
        };
        for Churn { worst, .. } in &mut churns {
            worst.target_names = worst.targets.iter().map(name).collect();
        }
        churns.sort_by_key(|churn| std::cmp::Reverse(churn.runs));
        churns
    }

    fn close(&mut self, agent: AgentId, series: &Series, crowd: &Crowd) {
        let enough = match series.pattern {
            Pattern::Swaps => RETURNS,
            Pattern::EndsAtOnce(_) => REPEATS,
        };
        if series.counted < enough {
            return;
        }
        let mut actions =
            Vec::from_iter(series.actions.iter().map(|&it| crowd.name(it).to_owned()));
        actions.sort_unstable();
        let targets = series.targets.iter();
        let mut targets = Vec::from_iter(targets.map(|&(kind, id)| (crowd.name(kind).into(), id)));
        targets.sort_unstable();
        let streak = Streak {
            agent,
            from: series.from,
            to: series.to,
            runs: series.runs,
            targets,
            target_names: Vec::new(),
        };
        let found = self.found.entry((series.pattern, actions));
        let found = found.or_insert_with(|| Found {
            runs: 0,
            agents: BTreeSet::new(),
            worst: streak.clone(),
        });
        found.runs += streak.runs;
        found.agents.insert(agent);
        if streak.runs > found.worst.runs {
            found.worst = streak;
        }
    }
}

impl Trail {
    /// `given_up` is the target that the run never reached. Gives the series that this run breaks off.
    fn follow_swaps(
        &mut self,
        now: Duration,
        action: Action,
        given_up: Option<(Kind, TargetId)>,
    ) -> Option<Series> {
        let Some(target) = given_up else {
            return self.swaps.take();
        };
        let broken = (self.swaps)
            .take_if(|it| it.targets.len() == MOST_TARGETS && !it.targets.contains(&target));
        let series = self
            .swaps
            .get_or_insert_with(|| Series::new(Pattern::Swaps, self.started));
        let is_return = series.targets.contains(&target) && series.targets.last() != Some(&target);
        series.targets.retain(|&known| known != target);
        series.targets.push(target);
        series.add(now, action, is_return && !self.is_dither);
        broken
    }

    /// Gives the series that this run breaks off.
    fn follow_brief_runs(
        &mut self,
        now: Duration,
        action: Action,
        reason: Reason,
    ) -> Option<Series> {
        let pattern = Pattern::EndsAtOnce(reason);
        let is_brief = now - self.started <= AT_ONCE;
        let own = self.brief.iter().position(|it| it.actions == [action]);
        let mut earlier = own.map(|index| self.brief.swap_remove(index));
        if is_brief {
            let goes_on = earlier.take_if(|series| {
                let is_soon = self.started - series.to <= SOON;
                series.pattern == pattern && (is_soon || reason != Reason::Done)
            });
            let mut series = goes_on.unwrap_or_else(|| Series::new(pattern, self.started));
            series.add(now, action, !self.is_dither);
            self.brief.push(series);
        }
        earlier
    }
}

impl Series {
    fn new(pattern: Pattern, from: Duration) -> Self {
        Self {
            pattern,
            actions: Vec::new(),
            targets: Vec::new(),
            from,
            to: from,
            runs: 0,
            counted: 0,
        }
    }

    fn add(&mut self, now: Duration, action: Action, counts: bool) {
        if !self.actions.contains(&action) {
            self.actions.push(action);
        }
        self.to = now;
        self.runs += 1;
        self.counted += u64::from(counts);
    }
}
