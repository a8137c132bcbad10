//! Carries out a script's commands.

use super::json::Object;
use super::line::{Line, read};
use super::{Refusal, answer};
use crate::command::Command;
use crate::crowd::{Sensed, What};
use crate::hash::Map;
use crate::{
    AgentId, Brain, BrainId, Crowd, Error, Input, Outcome, Save, Sense, Simd, Stimulus, Target,
    TickOptions, TickReport, Ticket,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use std::path::PathBuf;
use std::time::Duration;

/// Runs commands against a crowd of its own, a line at a time.
#[derive(Debug)]
pub struct Player {
    pub(super) crowd: Crowd,
    folder: PathBuf,
    sensing: bool,
    refusals: usize,
}

/// What a command answers with, besides its events.
pub(super) enum Reply {
    Nothing,
    Tick(TickReport),
    Explanation(String),
}

impl Player {
    /// A player with an empty crowd. Paths in its commands are relative to `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            crowd: Crowd::new(0),
            folder: folder.into(),
            sensing: true,
            refusals: 0,
        }
    }

    /// Carries out one line, and gives its answer as one line of JSON. A blank line or a comment has none.
    ///
    /// If the answer is `{"error": …}`, nothing has changed.
    pub fn play(&mut self, line: &str) -> Option<String> {
        let reply = Line::parse(line)?.and_then(|line| self.carry_out(&line));
        let events = Vec::from_iter(self.crowd.drain_events());
        let events = Object::new().key("events", answer::events(&self.crowd, &events));
        Some(match reply {
            Ok(Reply::Nothing) => events.to_text(),
            Ok(Reply::Tick(report)) => answer::with_report(events, &self.crowd, report),
            Ok(Reply::Explanation(explanation)) => explanation,
            Err(refusal) => {
                self.refusals += 1;
                Object::new().key("error", refusal.to_string()).to_text()
            }
        })
    }

    /// How many lines have been answered with an error.
    pub fn refusals(&self) -> usize {
        self.refusals
    }

    /// The crowd, for questions.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// See [`Crowd::set_simd`].
    pub fn set_simd(&mut self, simd: Simd) {
        self.crowd.set_simd(simd);
    }

    /// Whether ticks have a sensor, as they do at first. It answers with the value last set, so only `sensed` differs.
    pub fn set_sensing(&mut self, sensing: bool) {
        self.sensing = sensing;
    }

    pub(super) fn carry_out(&mut self, line: &Line) -> Result<Reply, Refusal> {
        let agent = || line.required::<AgentId>("agent");
        let crowd = &mut self.crowd;
        match line.command {
            "brain" => {
                let brain = self.read_brain(line)?;
                self.crowd.add_brain(brain)?;
            }
            "reload" => {
                let brain = self.read_brain(line)?;
                self.crowd.reload(brain)?;
            }
            "save" => crowd
                .save()
                .write(self.folder.join(line.required::<PathBuf>("file")?))?,
            "load" => {
                let save = match (line.optional::<PathBuf>("file")?, line.optional("data")?) {
                    (Some(file), None) => Save::read(self.folder.join(file))?,
                    (None, Some(data)) => decode(data)?,
                    _ => return Err("`load` needs either `file` or `data`".into()),
                };
                crowd.load_save(&save, line.optional("keep_others")?.unwrap_or(false))?;
            }
            "restore" => {
                let texts = line.required::<&[Value]>("brains")?.iter();
                let brains = texts.map(|text| Ok(Brain::parse(read("brains", text)?)?));
                crowd.replace_all(
                    brains.collect::<Result<_, Refusal>>()?,
                    &decode(line.required("data")?)?,
                )?;
            }
            "spawn" => spawn(crowd, agent()?, line)?,
            "set" => set(crowd, line)?,
            "target" => set_target(crowd, line)?,
            "emit" => emit(crowd, line)?,
            "tick" => {
                let mut heard = |_, _| {};
                let heard = self.sensing.then_some(&mut heard as Listener);
                return Ok(Reply::Tick(Tick::read(crowd, line)?.run(crowd, heard)?));
            }
            "finish" => finish(crowd, agent()?, line)?,
            "explain" => {
                return Ok(Reply::Explanation(
                    crowd.agent(agent()?)?.explain().to_json(),
                ));
            }
            _ => Command::play(crowd, line)?,
        }
        Ok(Reply::Nothing)
    }

    /// As `carry_out`, for a rerun. If that has parted from its recording, as under later rules, the
    /// agent of a recorded `claim` may be idle or find no room. That is given back, and is no mistake in the file.
    pub(super) fn carry_out_again(&mut self, line: &Line) -> Result<Option<Error>, Refusal> {
        let Err(refusal) = self.carry_out(line) else {
            return Ok(None);
        };
        match refusal.downcast_ref() {
            Some(error @ (Error::Idle(_) | Error::NoRoom(..))) => Ok(Some(error.clone())),
            _ => Err(refusal),
        }
    }

    fn read_brain(&self, line: &Line) -> Result<Brain, Refusal> {
        let brain = match (line.optional::<PathBuf>("file")?, line.optional("text")?) {
            (Some(file), None) => Brain::load(self.folder.join(file))?,
            (None, Some(text)) => Brain::parse_in(text, &self.folder, None)?,
            _ => return Err(format!("`{}` needs either `file` or `text`", line.command).into()),
        };
        Ok(match line.optional("name")? {
            Some(name) => brain.with_name(name)?,
            None => brain,
        })
    }
}

/// Hears what a tick's sensor is asked, and its answer.
type Listener<'a> = &'a mut dyn FnMut(Sensed, f32);

/// A `tick` command.
pub(super) struct Tick {
    pub dt: Duration,
    budget: Option<usize>,
    /// What a recorded game's sensor answered, where that was not the value last set.
    sensed: Map<Sensed, f32>,
}

impl Tick {
    pub fn read(crowd: &Crowd, line: &Line) -> Result<Self, Refusal> {
        let sensed = line
            .optional::<&[Value]>("sensed")?
            .unwrap_or_default()
            .iter()
            .map(|item| {
                let name = |key| read::<&str>(key, &item[key]);
                let what = match item.get("input") {
                    Some(_) => What::Input(crowd.handle(name("input")?)?),
                    None => {
                        let target = read("id", &item["id"])?;
                        What::Field(
                            crowd.handle(name("kind")?)?,
                            target,
                            crowd.handle(name("field")?)?,
                        )
                    }
                };
                let agent = read("agent", &item["agent"])?;
                Ok((Sensed { agent, what }, read("value", &item["value"])?))
            });
        Ok(Self {
            dt: line.required("dt")?,
            budget: line
                .optional::<u64>("budget")?
                .map(|budget| budget.try_into().unwrap_or(usize::MAX)),
            sensed: sensed.collect::<Result<_, Refusal>>()?,
        })
    }

    /// Ticks with a sensor if there is somebody to hear what it is asked.
    pub fn run(&self, crowd: &mut Crowd, heard: Option<Listener>) -> Result<TickReport, Error> {
        let options = self
            .budget
            .into_iter()
            .fold(TickOptions::new(), TickOptions::budget);
        let Some(heard) = heard else {
            return crowd.tick_with(self.dt, options);
        };
        let mut sensor = |sense: Sense| {
            let value = self.answer(sense);
            heard(sense.sensed(), value);
            value
        };
        crowd.tick_with(self.dt, options.sensor(&mut sensor))
    }

    pub fn answer(&self, sense: Sense) -> f32 {
        self.sensed
            .get(&sense.sensed())
            .copied()
            .unwrap_or(sense.last_set())
    }
}

fn decode(data: &str) -> Result<Save, Refusal> {
    let bytes = BASE64_STANDARD
        .decode(data)
        .map_err(|_| "`data` must be a save in Base64")?;
    Ok(Save::from_bytes(&bytes)?)
}

/// An agent's new inputs, position and facing, checked whole so that none is set unless all can be.
struct Update {
    inputs: Vec<(Input, f32)>,
    position: Option<[f32; 3]>,
    facing: Option<[f32; 3]>,
}

impl Update {
    fn read(crowd: &Crowd, brain: BrainId, line: &Line) -> Result<Self, Refusal> {
        let inputs = line
            .values("inputs", |input, name| {
                crowd.input_value(brain, crowd.check_input(brain, input)?, name)
            })?
            .into_iter()
            .map(|(name, value)| Ok((crowd.check_input(brain, name)?, value)));
        let facing = line.optional("facing")?;
        if facing == Some([0.0; 3]) {
            return Err(Error::BadFacing.into());
        }
        Ok(Self {
            facing,
            inputs: inputs.collect::<Result<_, Refusal>>()?,
            position: line.optional("at")?,
        })
    }

    fn apply(self, crowd: &mut Crowd, agent: AgentId) -> Result<(), Refusal> {
        for (input, value) in self.inputs {
            crowd.set(agent, input, value)?;
        }
        if let Some(position) = self.position {
            crowd.set_position(agent, position)?;
        }
        if let Some(facing) = self.facing {
            crowd.set_facing(agent, facing)?;
        }
        Ok(())
    }
}

fn spawn(crowd: &mut Crowd, agent: AgentId, line: &Line) -> Result<(), Refusal> {
    let name = match (
        line.optional("brain")?,
        crowd.brains().len(),
        crowd.brains().next(),
    ) {
        (Some(name), ..) => name,
        (None, 1, Some(only)) => only.name(),
        (None, _, Some(_)) => {
            return Err("the crowd has several brains: say which with `brain`".into());
        }
        (None, _, None) => {
            return Err(
                r#"the crowd has no brain yet: add one with {"do": "brain", "file": …}"#.into(),
            );
        }
    };
    let brain = crowd.handle(name)?;
    let update = Update::read(crowd, brain, line)?;
    crowd.spawn(agent, brain)?;
    update.apply(crowd, agent)
}

fn set(crowd: &mut Crowd, line: &Line) -> Result<(), Refusal> {
    if let Some(agent) = line.optional::<AgentId>("agent")? {
        return Update::read(crowd, crowd.agent(agent)?.brain(), line)?.apply(crowd, agent);
    }
    for key in ["at", "facing"] {
        if line.optional::<[f32; 3]>(key)?.is_some() {
            return Err(format!("`{key}` moves an agent: say which with `agent`").into());
        }
    }
    let inputs = line.values("inputs", |input, name| crowd.shared_value(input, name))?;
    for &(name, _) in &inputs {
        crowd.shared(name)?;
    }
    for (name, value) in inputs {
        crowd.set_shared(name, value)?;
    }
    Ok(())
}

fn set_target(crowd: &mut Crowd, line: &Line) -> Result<(), Refusal> {
    let kind: &str = line.required("kind")?;
    let fields = line.values("fields", |field, name| crowd.field_value(kind, field, name))?;
    Ok(crowd.set_target(Target {
        kind,
        id: line.required("id")?,
        agent: line.optional("agent")?,
        position: line.optional::<[f32; 3]>("at")?.map(Into::into),
        capacity: line
            .optional::<u64>("capacity")?
            .map(|capacity| capacity.try_into().unwrap_or(u32::MAX)),
        fields: &fields,
    })?)
}

fn emit(crowd: &mut Crowd, line: &Line) -> Result<(), Refusal> {
    let kind: &str = line.required("kind")?;
    let fields = line.values("fields", |field, name| crowd.field_value(kind, field, name))?;
    Ok(crowd.emit(Stimulus {
        kind,
        id: line.required("id")?,
        position: line.required::<[f32; 3]>("at")?.into(),
        radius: line.required("radius")?,
        awareness: line.optional("awareness")?.unwrap_or(1.0),
        fields: &fields,
    })?)
}

fn finish(crowd: &mut Crowd, agent: AgentId, line: &Line) -> Result<(), Refusal> {
    let outcome = line.optional("outcome")?.unwrap_or(Outcome::Done);
    let ticket = match line.optional("ticket")? {
        Some(count) => Some(Ticket::new(agent, count)),
        None => crowd.agent(agent)?.doing().map(|run| run.ticket()),
    };
    if let Some(ticket) = ticket {
        crowd.finish(ticket, outcome);
    }
    Ok(())
}
