//! One agent at one tick of a recording, as `--from FILE --agent N --at T` names it.

use super::{folder, rerun_ticks};
use crate::decide::show;
use crate::failure::Failure;
use crate::numbers;
use crate::text::{self, DIM};
use appetite::internals::{Rerun, title_of};
use appetite::{AgentId, AgentView, Brain, Crowd, Explanation, Sense};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "A recorded moment")]
#[group(id = "moment")]
pub struct Flags {
    /// The recording to take the agent's situation from
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(required = false, requires_all = ["agent", "at"])]
    from: PathBuf,
    /// The agent's id
    #[arg(long, value_name = "N", value_parser = numbers::whole(0..=u64::MAX))]
    #[arg(required = false, requires = "from")]
    agent: u64,
    /// Seconds into the recording, as `appetite replay` gives them
    #[arg(long, value_name = "T", value_parser = time)]
    #[arg(required = false, requires = "from")]
    at: Duration,
}

pub struct Moment {
    /// Just after the tick.
    rerun: Rerun,
    /// At the point of the tick where agents choose.
    pub crowd: Crowd,
    pub agent: AgentId,
    pub at: Duration,
    /// Whether the agent has another brain than the recorded one.
    is_reloaded: bool,
}

impl Flags {
    /// Goes to the moment. The brain at `other` takes the place of the agent's.
    pub fn find(&self, other: Option<&Path>) -> Result<Moment, Failure> {
        let other = other.map(Brain::load).transpose()?;
        let mut rerun = Rerun::new(folder(&self.from));
        rerun.watch(self.at);
        rerun_ticks(&self.from, &mut rerun, |rerun| {
            match rerun.time() >= self.at {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        if rerun.time() < self.at {
            return Err(Failure::Input(format!(
                "{} ends at {} s: give an earlier time",
                self.from.display(),
                rerun.time().as_secs_f64(),
            )));
        }
        let recorded = rerun.crowd();
        let agent = recorded
            .agent(self.agent)
            .map_err(|_| self.no_such_agent(recorded))?;
        let name = recorded.brain(agent.brain())?.name();
        let other = other.map(|brain| brain.with_name(name)).transpose()?;
        Ok(Moment {
            is_reloaded: other.is_some(),
            crowd: rerun.rehearse(other)?,
            agent: agent.id(),
            at: self.at,
            rerun,
        })
    }

    fn no_such_agent(&self, crowd: &Crowd) -> Failure {
        let ids = BTreeSet::from_iter(crowd.agents().map(|agent| agent.id()));
        let known = match (ids.first(), ids.last()) {
            (Some(first), Some(last)) if first != last => format!("ids go from {first} to {last}"),
            (Some(only), _) => format!("the only one is {only}"),
            _ => "there are none".into(),
        };
        let (agent, at) = (self.agent, self.at.as_secs_f64());
        Failure::Input(format!("there is no agent {agent} at {at} s: {known}"))
    }
}

impl Moment {
    pub fn view(&self) -> AgentView<'_> {
        self.crowd
            .agent(self.agent)
            .expect("a tick removes no agent")
    }

    /// What the game told the agent of a lazy value, if it was asked.
    pub fn heard(&self, sense: Sense) -> Option<f32> {
        self.rerun.heard(&self.crowd, sense)
    }

    /// The choice, and the names of the lazy values that the recording lacks.
    pub fn explain(&self) -> (Explanation, BTreeSet<String>) {
        let mut guessed = BTreeSet::new();
        let explanation = self.view().explain_with(|sense| {
            self.heard(sense).unwrap_or_else(|| {
                guessed.insert(sense.name().to_owned());
                sense.last_set()
            })
        });
        (explanation, guessed)
    }

    /// Who the agent is, what it was doing, and its inputs.
    pub fn show_before(&self, out: &mut dyn Write) -> io::Result<()> {
        let view = self.view();
        let doing = match view.doing().zip(view.elapsed()) {
            Some((run, elapsed)) => {
                let step = run
                    .step()
                    .map(|step| format!(", in its step {}", self.crowd.name(step)));
                let seconds = text::short(elapsed.as_secs_f32());
                let title = title_of(run, &self.crowd);
                format!("is {seconds} s into {title}{}", step.unwrap_or_default())
            }
            None => "is doing nothing".into(),
        };
        let at = self.at.as_secs_f64();
        let sentence = format!("At {at} s, agent {} {doing}.", self.agent);
        writeln!(out, "{}", text::printable(&sentence))?;
        let inputs = self
            .crowd
            .brain(view.brain())
            .into_iter()
            .flat_map(Brain::inputs);
        let inputs = inputs.filter_map(|input| {
            let heard = self.rerun.heard_input(self.agent, input.name());
            let value = heard.or(view.input(input.name()).ok()?.filter(|_| !input.is_lazy()))?;
            let name = show::value_name(input.values(), value);
            let value = name.map_or(text::short(value), String::from);
            Some(format!("{} {value}", input.name()))
        });
        match Vec::from_iter(inputs).join(", ") {
            none if none.is_empty() => writeln!(out),
            inputs => writeln!(out, "{DIM}{}{DIM:#}\n", text::printable(&inputs)),
        }
    }

    /// What the explanation cannot tell: what really followed, and what had to be guessed.
    pub fn notes(&self, explanation: &Explanation, guessed: &BTreeSet<String>) -> Vec<String> {
        let recorded = self.rerun.crowd();
        let run = recorded.agent(self.agent).ok().and_then(|it| it.doing());
        let done = run.map(|run| (recorded.name(run.action()), run.target()));
        let chosen = explanation
            .choice
            .as_ref()
            .map(|it| (&*it.action, it.target));
        let title = run.map_or("nothing".into(), |run| title_of(run, recorded));
        let mut notes = Vec::new();
        if done != chosen {
            notes.push(match (self.is_reloaded, self.rerun.had_turn(self.agent)) {
                (true, _) => format!("With the recorded brain, it did {title}."),
                (_, false) => format!("It had no turn in this tick, so it went on with {title}."),
                (_, true) => format!(
                    "It did {title}: a draw, or another agent's claim or invitation in this very tick, decided so."
                ),
            });
        }
        if !guessed.is_empty() {
            let names = Vec::from_iter(guessed.iter().map(String::as_str)).join(", ");
            notes.push(format!(
                "The game was not asked for every lazy value, so some read as they were last set: {names}."
            ));
        }
        notes
    }
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().replace('_', "").parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds from 0 up, with no unit")
}
