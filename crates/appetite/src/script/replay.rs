//! Reruns a recording, and finds where it, or another brain, parts from what was recorded.

use super::line::Line;
use super::player::{Player, Tick};
use super::{Refusal, answer, json::Object};
use crate::crowd::Sensed;
use crate::hash::{Map, Set};
use crate::{AgentId, Brain, BrainId, Crowd, Event, Run, Sense, Snapshot, TickOptions};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

/// Reruns a recording, a line at a time.
///
/// By itself it checks that each tick gives the recorded events. With [`with_brain`](Self::with_brain)
/// it also asks, at each turn, what another brain would have chosen in the recorded one's place. The
/// recording then goes on as it did, since the game never acted on that other choice.
///
/// ```
/// let recording = r#"
///     {"do": "brain", "text": "name = 'cat'\nactions.nap.weight = 0.5\nactions.hunt.weight = 0.4"}
///     {"do": "spawn", "agent": 1}
///     {"do": "tick", "dt": 0.1}"#;
/// let keener = "name = 'cat'\nactions.nap.weight = 0.5\nactions.hunt.weight = 0.9".parse()?;
/// let mut replay = appetite::script::Replay::new(".").with_brain(keener);
/// let mut differences = Vec::new();
/// for line in recording.lines() {
///     differences.extend(replay.play(line)?);
/// }
/// assert_eq!((&*differences[0].recorded, &*differences[0].replayed), ("nap", "hunt"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Replay {
    player: Player,
    rival: Option<Rival>,
    ticks: u64,
    time: Duration,
    faithful: bool,
    compared: Compared,
}

/// How much a [`Replay`] has compared. Where that is nothing, a lack of differences shows no agreement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compared {
    /// The ticks that say which events they gave. A script that was written by hand has none.
    pub ticks: u64,
    /// The events that were recorded in those ticks.
    pub events: u64,
    /// The turns that were given to the other brain.
    pub turns: u64,
    /// How many of those turns asked for a lazy value that the recording lacks.
    pub guessed_turns: u64,
}

/// An agent that did not, or would not, do what was recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Counted from 1.
    pub tick: u64,
    /// From the start of the recording to the end of that tick.
    pub time: Duration,
    /// Who differs.
    pub agent: AgentId,
    /// What it did, in words, such as `eat (food 7)` or `nothing`.
    pub recorded: String,
    /// What the other brain would do. With none, the events of the rerun.
    pub replayed: String,
    /// The other brain asked for a lazy value that the recording lacks, and got the one last set.
    pub guessed: bool,
}

/// Why a line of a recording could not be rerun.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReplayError(String);

#[derive(Debug)]
struct Rival {
    brain: Brain,
    met: bool,
    before: Snapshot,
    crowd: Crowd,
    /// The difference last reported for each agent, for as long as it lasts.
    standing: Map<AgentId, [String; 2]>,
}

impl Replay {
    /// A recording names no files, but a script can: its paths are relative to `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            player: Player::new(folder),
            rival: None,
            ticks: 0,
            time: Duration::ZERO,
            faithful: true,
            compared: Compared::default(),
        }
    }

    /// Tries this brain in the place of the recorded one of its name.
    pub fn with_brain(self, brain: Brain) -> Self {
        let rival = Rival {
            brain,
            met: false,
            before: Snapshot::default(),
            crowd: Crowd::new(0),
            standing: Map::default(),
        };
        Self {
            rival: Some(rival),
            ..self
        }
    }

    /// Reruns one line, and gives the differences that begin there. A `save` is passed over: a replay writes nothing.
    pub fn play(&mut self, line: &str) -> Result<Vec<Difference>, ReplayError> {
        let played = Line::parse(line)
            .map(|line| self.play_command(&line?))
            .transpose();
        self.player.crowd.drain_events().for_each(drop);
        played
            .map(Option::unwrap_or_default)
            .map_err(|refusal| ReplayError(refusal.to_string()))
    }

    /// How many ticks have been rerun.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How much has been compared so far.
    pub fn compared(&self) -> Compared {
        self.compared
    }

    /// Whether no tick so far has parted from its recorded events. [`compared`](Self::compared) says if there were any.
    pub fn is_faithful(&self) -> bool {
        self.faithful
    }

    /// Whether the recording has had a brain of the other one's name so far. If not, nothing was compared.
    pub fn has_met_brain(&self) -> bool {
        self.rival
            .as_ref()
            .is_some_and(|rival| rival.met || self.crowd().brain(rival.brain.name()).is_ok())
    }

    /// The recorded crowd, as far as it has been rerun.
    pub fn crowd(&self) -> &Crowd {
        &self.player.crowd
    }

    fn play_command(&mut self, line: &Line) -> Result<Vec<Difference>, Refusal> {
        match line.command {
            "tick" => self.tick(line),
            "save" | "explain" => Ok(Vec::new()),
            _ => {
                let Some(refusal) = self.player.carry_out_again(line)? else {
                    return Ok(Vec::new());
                };
                self.faithful = false;
                Ok(vec![Difference {
                    tick: self.ticks,
                    time: self.time,
                    agent: line.required("agent")?,
                    recorded: "a claim".into(),
                    replayed: refusal.to_string(),
                    guessed: false,
                }])
            }
        }
    }

    fn tick(&mut self, line: &Line) -> Result<Vec<Difference>, Refusal> {
        let crowd = &mut self.player.crowd;
        let tick = Tick::read(crowd, line)?;
        let recorded = line.optional::<&[Value]>("recorded")?;
        let rival = self
            .rival
            .as_mut()
            .and_then(|rival| Some((crowd.handle(rival.brain.name()).ok()?, rival)));
        let rival = rival.map(|(brain, rival)| {
            crowd.snapshot_into(&mut rival.before);
            (brain, rival)
        });
        let mut fetched = Set::default();
        tick.run(crowd, Some(&mut |sensed, _| _ = fetched.insert(sensed)))?;
        self.ticks += 1;
        self.time += tick.dt;

        let events = Vec::from_iter(crowd.drain_events());
        let mut found = match recorded {
            Some(recorded) => compare_events(crowd, &events, recorded)?,
            None => Vec::new(),
        };
        self.faithful &= found.is_empty();
        if let Some(recorded) = recorded {
            self.compared.ticks += 1;
            self.compared.events += recorded.len() as u64;
        }
        if let Some((brain, rival)) = rival {
            found.extend(rival.compare(crowd, brain, &tick, &fetched, &mut self.compared)?);
        }
        let (tick, time) = (self.ticks, self.time);
        let differences = found.into_iter();
        Ok(differences
            .map(|(agent, [recorded, replayed], guessed)| Difference {
                tick,
                time,
                agent,
                recorded,
                replayed,
                guessed,
            })
            .collect())
    }
}

type Found = Vec<(AgentId, [String; 2], bool)>;

impl Rival {
    /// Gives the turns of the tick that `recorded` has just taken to the other brain.
    fn compare(
        &mut self,
        recorded: &Crowd,
        brain: BrainId,
        tick: &Tick,
        fetched: &Set<Sensed>,
        compared: &mut Compared,
    ) -> Result<Found, Refusal> {
        self.met = true;
        let mut turns = recorded.last_turns();
        if turns.is_empty() {
            return Ok(Vec::new());
        }
        turns.sort_unstable();
        self.crowd.restore(&self.before);
        self.crowd.reload(self.brain.clone())?;
        for agent in recorded.agents().map(|agent| agent.id()) {
            self.crowd
                .pause(agent, turns.binary_search(&agent).is_err())?;
            self.crowd.wake(agent)?;
        }
        let mut guessers = Set::default();
        let mut sensor = |sense: Sense| {
            if !fetched.contains(&sense.sensed()) {
                guessers.insert(sense.agent());
            }
            tick.answer(sense)
        };
        self.crowd
            .tick_with(tick.dt, TickOptions::new().sensor(&mut sensor))?;

        let mut found = Vec::new();
        for agent in turns {
            let choices = [
                describe(recorded, recorded.agent(agent)?.doing()),
                describe(&self.crowd, self.crowd.agent(agent)?.doing()),
            ];
            let has_brain = recorded.agent(agent)?.brain() == brain;
            let guessed = guessers.contains(&agent);
            compared.turns += u64::from(has_brain);
            compared.guessed_turns += u64::from(has_brain && guessed);
            if choices[0] == choices[1] || !has_brain {
                self.standing.remove(&agent);
            } else if self.standing.insert(agent, choices.clone()).as_ref() != Some(&choices) {
                found.push((agent, choices, guessed));
            }
        }
        Ok(found)
    }
}

fn describe(crowd: &Crowd, run: Option<Run>) -> String {
    run.map_or("nothing".into(), |run| title_of(run, crowd))
}

/// A run's action, and its target if it has one: `eat (food 7)`.
pub fn title_of(run: Run, crowd: &Crowd) -> String {
    let target = run.kind().map(|kind| crowd.name(kind)).zip(run.target());
    crate::explain::title(crowd.name(run.action()), target)
}

/// Agent by agent, and only by the keys of today, since later versions may add more or reorder agents.
pub(super) fn compare_events(
    crowd: &Crowd,
    events: &[Event],
    recorded: &[Value],
) -> Result<Found, Refusal> {
    // Through text, so that a score has the digits that a recording gives it.
    let replayed = Object::new().key("events", answer::events(crowd, events));
    let replayed: Value = serde_json::from_str(&replayed.to_text())?;

    let mut by_agent: BTreeMap<u64, [Vec<String>; 2]> = BTreeMap::new();
    let sides = [
        recorded,
        replayed["events"]
            .as_array()
            .map_or(&[][..], |events| events),
    ];
    for (side, events) in sides.into_iter().enumerate() {
        for event in events {
            let agent = event["agent"]
                .as_u64()
                .ok_or("a recorded event has no `agent`")?;
            let words = [
                "event", "action", "kind", "target", "step", "ticket", "score", "reason", "needs",
                "leader",
            ]
            .into_iter();
            let words = words.filter_map(|key| match &event[key] {
                Value::Null => None,
                Value::String(word) => Some(word.clone()),
                number if key == "target" => Some(number.to_string()),
                number => Some(format!("{key}={number}")),
            });
            by_agent.entry(agent).or_default()[side].push(words.collect::<Vec<_>>().join(" "));
        }
    }
    let differing = by_agent
        .into_iter()
        .filter(|(_, [recorded, replayed])| recorded != replayed);
    let in_words = |events: Vec<String>| {
        if events.is_empty() {
            "no event".into()
        } else {
            events.join(", then ")
        }
    };
    Ok(differing
        .map(|(agent, sides)| (AgentId(agent), sides.map(in_words), false))
        .collect())
}
