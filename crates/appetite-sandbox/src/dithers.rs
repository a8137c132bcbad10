//! Finds agents that cannot make up their minds.

use appetite::{AgentId, Crowd, Event, Moment, Reason, TargetId};
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

/// A start of the option that the same agent was outscored or lapsed out of less than a second
/// before, with no end for another reason in between.
#[derive(Clone, Debug, PartialEq)]
pub struct Dither {
    /// Who dithered.
    pub agent: AgentId,
    /// The agent's events, from the option's end to its new start.
    pub events: Vec<TimedEvent>,
}

impl Dither {
    /// How many dithers a report describes. All are counted.
    pub const KEPT: usize = 1000;
}

/// An event, with its time and its action's name.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedEvent {
    /// Since the simulation began.
    pub time: Duration,
    /// Whether the event is a start, a step, an end or a dropped order.
    pub moment: Moment,
    /// The action's name.
    pub action: String,
    /// The action's target, if it takes one.
    pub target: Option<TargetId>,
    /// The score that the action started with.
    pub score: Option<f32>,
}

const WINDOW: Duration = Duration::from_secs(1);

/// Finds each [`Dither`] in a crowd's events.
#[derive(Debug, Default)]
pub struct Dithers {
    pub(crate) count: u64,
    pub(crate) first: Vec<Dither>,
    /// Each agent's events within the window, since its last end for a reason other than outscored or lapsed.
    trails: BTreeMap<AgentId, VecDeque<(Duration, Event)>>,
}

impl Dithers {
    /// Takes in the next event, and says whether it is a dither.
    pub fn record(&mut self, now: Duration, event: Event, crowd: &Crowd) -> bool {
        let trail = self.trails.entry(event.agent()).or_default();
        while trail.front().is_some_and(|&(time, _)| now - time >= WINDOW) {
            trail.pop_front();
        }
        trail.push_back((now, event));
        match event.moment() {
            Moment::End(Reason::Outscored | Reason::Lapsed) => {}
            Moment::End(_) => drop(self.trails.remove(&event.agent())),
            Moment::Start => {
                let Some(left) = trail.iter().rposition(|&(_, old)| ends_option(old, event)) else {
                    return false;
                };
                self.count += 1;
                if self.first.len() < Dither::KEPT {
                    let events = trail.range(left..);
                    self.first.push(Dither {
                        agent: event.agent(),
                        events: events.map(|&timed| timed_event(timed, crowd)).collect(),
                    });
                }
                return true;
            }
            _ => {}
        }
        false
    }
}

fn ends_option(event: Event, start: Event) -> bool {
    matches!(event.moment(), Moment::End(_))
        && (event.action(), event.target()) == (start.action(), start.target())
}

fn timed_event((time, event): (Duration, Event), crowd: &Crowd) -> TimedEvent {
    TimedEvent {
        time,
        moment: event.moment(),
        action: crowd.name(event.action()).into(),
        target: event.target(),
        score: event.score(),
    }
}
