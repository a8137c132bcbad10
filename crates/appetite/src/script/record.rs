//! Writes what a crowd is told as a script.

use super::answer;
use super::json::{Entries, Float, Given, Object, Values, coordinates};
use crate::crowd::{Entry, Journal, Sensed, What, is_same};
use crate::{AgentId, Brain, Crowd, Field, Input, Kind, Outcome, Save, Target};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use std::io::{self, Write};

/// Lines wait for the next tick, unless this many bytes of them come first.
const MOST_WAITING: usize = 1 << 16;

/// Recording. Needs the feature `script`.
impl Crowd {
    /// Records the crowd from now on, as a script that stands alone: `appetite replay` reruns it.
    ///
    /// Whole lines are written and flushed after every tick, so `out` needs no buffer. If a write
    /// fails, the recording stops there and the game goes on: see
    /// [`recording_error`](Self::recording_error). An earlier recording is stopped.
    ///
    /// For a file, [`start_recording_to`](Self::start_recording_to) is safer than `File::create`.
    pub fn start_recording(&mut self, out: impl Write + Send + Sync + 'static) {
        let mut recorder = Recorder {
            out,
            lines: super::file::HEADING.into(),
            update: None,
            inputs: Vec::new(),
            error: None,
        };
        recorder.note(self, Entry::Restore);
        self.journal = Some(Box::new(recorder));
    }

    /// Writes what is left of the recording, if there is one, and says whether all of it was written.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.journal
            .take()
            .map_or(Ok(()), |journal| journal.close())
    }

    /// Why the recording has stopped short, such as a full disk. A tick's report says when to ask.
    pub fn recording_error(&self) -> Option<&io::Error> {
        self.journal.as_ref()?.error()
    }
}

struct Recorder<W: Write> {
    out: W,
    lines: Vec<u8>,
    /// Values that are set one after another for one agent share a line.
    update: Option<Update>,
    inputs: Vec<(std::sync::Arc<str>, Given)>,
    error: Option<io::Error>,
}

struct Update {
    agent: AgentId,
    position: Option<[f32; 3]>,
    facing: Option<[f32; 3]>,
}

impl<W: Write + Send + Sync> Journal for Recorder<W> {
    fn note(&mut self, crowd: &Crowd, entry: Entry) {
        if self.error.is_some() || changes_nothing(crowd, &entry) {
            return;
        }
        let pressing = matches!(entry, Entry::Tick { .. } | Entry::Restore);
        match entry {
            Entry::Set(agent, input, value) => self.set(crowd, agent, input, value),
            Entry::SetPosition(agent, position) => self.update_of(agent).position = Some(position),
            Entry::SetFacing(agent, facing) => self.update_of(agent).facing = Some(facing),
            entry => {
                self.end_update();
                write_entry(&mut self.lines, crowd, entry);
                self.lines.push(b'\n');
            }
        }
        if pressing || self.lines.len() > MOST_WAITING {
            self.flush();
        }
    }

    fn error(&self) -> Option<&io::Error> {
        self.error.as_ref()
    }

    fn close(mut self: Box<Self>) -> io::Result<()> {
        self.flush();
        self.error.take().map_or(Ok(()), Err)
    }
}

impl<W: Write> Recorder<W> {
    fn set(&mut self, crowd: &Crowd, agent: AgentId, input: Input, value: f32) {
        self.update_of(agent);
        let name = crowd.shared_name(input);
        self.inputs.retain(|(earlier, _)| *earlier != name);
        let list = crowd.values_of_input(Some(agent), input);
        self.inputs.push((name, Given::new(value, list)));
    }

    fn update_of(&mut self, agent: AgentId) -> &mut Update {
        if self.update.as_ref().is_some_and(|it| it.agent != agent) {
            self.end_update();
        }
        self.update.get_or_insert(Update {
            agent,
            position: None,
            facing: None,
        })
    }

    fn end_update(&mut self) {
        if let Some(Update {
            agent,
            position,
            facing,
        }) = self.update.take()
        {
            command("set")
                .key("agent", agent.0)
                .optional("at", position.map(coordinates))
                .optional("facing", facing.map(coordinates))
                .optional("inputs", values(&self.inputs))
                .write(&mut self.lines);
            self.inputs.clear();
            self.lines.push(b'\n');
        }
    }

    fn flush(&mut self) {
        self.end_update();
        if !self.lines.is_empty() {
            self.error = self
                .out
                .write_all(&self.lines)
                .and_then(|()| self.out.flush())
                .err();
            self.lines.clear();
        }
    }
}

impl<W: Write> Drop for Recorder<W> {
    fn drop(&mut self) {
        self.flush();
    }
}

fn changes_nothing(crowd: &Crowd, entry: &Entry) -> bool {
    match *entry {
        // Even a value that was there already keeps a reload from applying a new default.
        Entry::Set(_, input, _) if !crowd.was_set(input, false) => false,
        Entry::SetShared(input, _) if !crowd.was_set(input, true) => false,
        Entry::Set(agent, input, value) => is_same(
            crowd
                .agent(agent)
                .and_then(|agent| agent.input(input))
                .ok()
                .flatten(),
            value,
        ),
        Entry::SetShared(input, value) => is_same(crowd.shared(input).ok(), value),
        Entry::SetPosition(agent, position) => crowd
            .agent(agent)
            .is_ok_and(|agent| agent.position() == position),
        Entry::SetTarget(Target {
            agent: Some(agent),
            kind,
            id,
            ..
        }) if crowd.refreshes(agent, kind, id) => false,
        Entry::SetTarget(target) => changes(crowd, &target, &mut Vec::new()).is_none(),
        _ => false,
    }
}

/// What is new in an update of a target, if anything is.
fn changes<'a>(
    crowd: &Crowd,
    target: &Target,
    fields: &'a mut Vec<(Field, f32)>,
) -> Option<Target<'a>> {
    let old = crowd.as_given(target.kind, target.id, target.agent);
    let old_field = |field| old.as_ref().and_then(|(_, fields)| fields(field));
    let old = old.as_ref().map(|(data, _)| data);
    for (place, &(field, value)) in target.fields.iter().enumerate() {
        let overwritten = target.fields[place + 1..]
            .iter()
            .any(|(later, _)| *later == field);
        fields
            .extend((!overwritten && !is_same(old_field(field), value)).then_some((field, value)));
    }
    let position = target
        .position
        .filter(|position| old.is_none_or(|old| old.position != Some(position.0)));
    let capacity = target
        .capacity
        .filter(|&capacity| old.is_none_or(|old| old.capacity != Some(capacity)));
    let has_changed =
        old.is_none() || position.is_some() || capacity.is_some() || !fields.is_empty();
    has_changed.then_some(Target {
        position,
        capacity,
        fields,
        ..*target
    })
}

fn command(name: &str) -> Object<impl Entries> {
    Object::new().key("do", name)
}

fn values<Name>(values: &[(Name, Given)]) -> Option<Values<'_, Name>> {
    (!values.is_empty()).then_some(Values(values))
}

fn write_entry(out: &mut Vec<u8>, crowd: &Crowd, entry: Entry) {
    let encode = |save: &Save| BASE64_STANDARD.encode(save.to_bytes());
    match entry {
        Entry::Set(..) | Entry::SetPosition(..) | Entry::SetFacing(..) => {
            unreachable!("these share a line, and are written apart")
        }
        Entry::Command(command) => command.write(out),
        Entry::Spawn(agent, brain) => command("spawn")
            .key("agent", agent.0)
            .key("brain", crowd.name(brain))
            .write(out),
        Entry::Finish(ticket, outcome) => command("finish")
            .key("agent", ticket.agent.0)
            .optional("outcome", (outcome == Outcome::Failed).then_some("failed"))
            .key("ticket", ticket.count)
            .write(out),
        Entry::SetShared(input, value) => command("set")
            .key(
                "inputs",
                Values(&[(
                    crowd.name(input),
                    Given::new(value, crowd.values_of_input(None, input)),
                )]),
            )
            .write(out),
        Entry::SetTarget(target) => write_target(out, crowd, &target),
        Entry::Emit(stimulus) => command("emit")
            .key("kind", crowd.name(stimulus.kind))
            .key("id", stimulus.id.0)
            .key("at", coordinates(stimulus.position.0))
            .key("radius", Float(stimulus.radius))
            .optional(
                "awareness",
                (stimulus.awareness < 1.0).then_some(Float(stimulus.awareness)),
            )
            .optional(
                "fields",
                values(&named_fields(crowd, stimulus.kind, stimulus.fields)),
            )
            .write(out),
        Entry::AddBrain(brain) => command("brain").key("text", brain.to_toml()).write(out),
        Entry::Reload(brain) => command("reload").key("text", brain.to_toml()).write(out),
        Entry::Tick {
            dt,
            budget,
            sensed,
            events,
        } => {
            let answers = sensed
                .iter()
                .map(|&(sensed, value)| sensor_answer(crowd, sensed, value));
            command("tick")
                .key("dt", dt.as_secs_f64())
                .optional("budget", budget)
                .optional(
                    "sensed",
                    (!sensed.is_empty()).then(|| Vec::from_iter(answers)),
                )
                .key("recorded", answer::events(crowd, events))
                .write(out);
        }
        Entry::Load { save, keeps_others } => command("load")
            .key("data", encode(save))
            .optional("keep_others", keeps_others.then_some(true))
            .write(out),
        Entry::Restore => command("restore")
            .key("brains", Vec::from_iter(crowd.brains().map(Brain::to_toml)))
            .key("data", encode(&crowd.save()))
            .write(out),
    }
}

fn write_target(out: &mut Vec<u8>, crowd: &Crowd, target: &Target) {
    let mut fields = Vec::new();
    let changes = changes(crowd, target, &mut fields).unwrap_or(*target);
    let fields = named_fields(crowd, target.kind, changes.fields);
    command("target")
        .key("kind", crowd.name(target.kind))
        .key("id", target.id.0)
        .optional("agent", target.agent.map(AgentId::get))
        .optional(
            "at",
            changes.position.map(|position| coordinates(position.0)),
        )
        .optional("capacity", changes.capacity)
        .optional("fields", values(&fields))
        .write(out);
}

fn named_fields<'a>(
    crowd: &'a Crowd,
    kind: Kind,
    fields: &[(Field, f32)],
) -> Vec<(&'a str, Given)> {
    let named = |&(field, value)| {
        (
            crowd.name(field),
            Given::new(value, crowd.values_of_field(kind, field)),
        )
    };
    fields.iter().map(named).collect()
}

fn sensor_answer(crowd: &Crowd, sensed: Sensed, value: f32) -> impl Serialize {
    let (input, field) = match sensed.what {
        What::Input(input) => (Some(input), None),
        What::Field(kind, id, field) => (None, Some((kind, id, field))),
    };
    Object::new()
        .key("agent", sensed.agent.0)
        .optional("input", input.map(|input| crowd.name(input)))
        .optional("kind", field.map(|(kind, ..)| crowd.name(kind)))
        .optional("id", field.map(|(_, id, _)| id.0))
        .optional("field", field.map(|(.., field)| crowd.name(field)))
        .key("value", Float(value))
}
