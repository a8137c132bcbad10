//! Writes what a crowd is told as a script.

use super::answer;
use super::json::Object;
use crate::crowd::{Entry, Journal, Sensed, What, is_same};
use crate::{AgentId, Crowd, Input, Outcome, Target};
use base64::prelude::{BASE64_STANDARD, Engine};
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
            lines: String::new(),
            update: None,
            inputs: Vec::new(),
            error: None,
        };
        recorder.lines.push_str(super::file::HEADING);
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
    lines: String,
    /// Values that are set one after another for one agent share a line: its id and position.
    update: Option<(AgentId, Option<[f32; 3]>)>,
    inputs: Vec<(std::sync::Arc<str>, f32)>,
    error: Option<io::Error>,
}

impl<W: Write + Send + Sync> Journal for Recorder<W> {
    fn note(&mut self, crowd: &Crowd, entry: Entry) {
        if self.error.is_some() || changes_nothing(crowd, &entry) {
            return;
        }
        let pressing = matches!(entry, Entry::Tick { .. } | Entry::Restore);
        match entry {
            Entry::Set(agent, input, value) => self.set(crowd, agent, input, value),
            Entry::SetPosition(agent, position) => *self.update_of(agent) = Some(position),
            entry => {
                self.end_update();
                write_entry(&mut Object::new(&mut self.lines), crowd, entry);
                self.lines.push('\n');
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
        self.inputs.push((name, value));
    }

    fn update_of(&mut self, agent: AgentId) -> &mut Option<[f32; 3]> {
        if self.update.is_some_and(|(other, _)| other != agent) {
            self.end_update();
        }
        &mut self.update.get_or_insert((agent, None)).1
    }

    fn end_update(&mut self) {
        if let Some((agent, position)) = self.update.take() {
            let mut line = Object::new(&mut self.lines);
            line.key("do", "set")
                .key("agent", agent)
                .optional("at", position.as_ref().map(coordinates));
            line.values(
                "inputs",
                self.inputs.iter().map(|(name, value)| (&**name, *value)),
            );
            drop(line);
            self.inputs.clear();
            self.lines.push('\n');
        }
    }

    fn flush(&mut self) {
        self.end_update();
        if !self.lines.is_empty() {
            self.error = self
                .out
                .write_all(self.lines.as_bytes())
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
        Entry::SetTarget(target) => news(crowd, &target, &mut Vec::new()).is_none(),
        _ => false,
    }
}

/// What is new in an update of a target, if anything is.
fn news<'a>(
    crowd: &Crowd,
    target: &Target,
    fields: &'a mut Vec<(crate::Field, f32)>,
) -> Option<Target<'a>> {
    let old = crowd.as_given(target.kind, target.id, target.agent);
    let old_field = |field| old.as_ref().and_then(|(_, fields)| fields(field));
    let old = old.as_ref().map(|(facts, _)| facts);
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
    let is_news = old.is_none() || position.is_some() || capacity.is_some() || !fields.is_empty();
    is_news.then_some(Target {
        position,
        capacity,
        fields,
        ..*target
    })
}

fn coordinates(position: &[f32; 3]) -> &[f32] {
    if position[2] == 0.0 {
        &position[..2]
    } else {
        position
    }
}

fn write_entry(line: &mut Object, crowd: &Crowd, entry: Entry) {
    let mut about = |command: &str, agent: AgentId| {
        line.key("do", command).key("agent", agent);
    };
    match entry {
        Entry::Set(..) | Entry::SetPosition(..) => {
            unreachable!("these share a line, and are written apart")
        }
        Entry::Despawn(agent) => about("despawn", agent),
        Entry::Cancel(agent) => about("cancel", agent),
        Entry::Wake(agent) => about("wake", agent),
        Entry::Spawn(agent, brain) | Entry::Swap(agent, brain) => {
            about(
                if let Entry::Spawn(..) = entry {
                    "spawn"
                } else {
                    "swap"
                },
                agent,
            );
            line.key("brain", crowd.name(brain));
        }
        Entry::Lock(agent, on) | Entry::Pause(agent, on) => {
            about(
                if let Entry::Lock(..) = entry {
                    "lock"
                } else {
                    "pause"
                },
                agent,
            );
            line.key("on", on);
        }
        Entry::Enable(agent, switch, on) => {
            about("enable", agent);
            line.key("name", crowd.name(switch)).key("on", on);
        }
        Entry::Finish(ticket, outcome) => {
            about("finish", ticket.agent());
            line.optional("outcome", (outcome == Outcome::Failed).then_some("failed"))
                .key("ticket", ticket.count());
        }
        Entry::Order(agent, action, target) => {
            about("order", agent);
            line.key("action", crowd.name(action))
                .optional("target", target);
        }
        Entry::Claim(agent, kind, id) => {
            about("claim", agent);
            line.key("kind", crowd.name(kind)).key("id", id);
        }
        Entry::Bar(agent, action, target, length) => {
            about("bar", agent);
            line.key("action", crowd.name(action))
                .optional("target", target)
                .key("seconds", length.as_secs_f64());
        }
        Entry::Withdraw(agent, action, on) => {
            about("withdraw", agent);
            line.key("action", crowd.name(action)).key("on", on);
        }
        Entry::ResetCooldown(agent, action) => {
            about("reset_cooldown", agent);
            line.key("action", crowd.name(action));
        }
        Entry::Unbar(bars) => {
            line.key("do", "unbar")
                .optional("agent", bars.agent)
                .optional("kind", bars.kind.map(|kind| crowd.name(kind)))
                .optional("id", bars.id);
        }
        Entry::RemoveBrain(brain) => {
            line.key("do", "remove_brain")
                .key("brain", crowd.name(brain));
        }
        Entry::Seed(seed) => {
            line.key("do", "seed").key("value", seed);
        }
        Entry::SetShared(input, value) => {
            line.key("do", "set")
                .values("inputs", [(crowd.name(input), value)]);
        }
        Entry::SetTarget(target) => write_target(line, crowd, &target),
        Entry::RemoveTargets(kind, id, agent) => {
            line.key("do", "remove_target")
                .key("kind", crowd.name(kind))
                .optional("id", id)
                .optional("agent", agent);
        }
        Entry::AddBrain(brain) | Entry::Reload(brain) => {
            line.key(
                "do",
                if let Entry::AddBrain(_) = entry {
                    "brain"
                } else {
                    "reload"
                },
            );
            line.key("text", brain.to_toml());
        }
        Entry::Tick {
            dt,
            budget,
            sensed,
            events,
        } => {
            line.key("do", "tick")
                .key("dt", dt.as_secs_f64())
                .optional("budget", budget);
            if !sensed.is_empty() {
                line.objects("sensed", sensed, |object, &(sensed, value)| {
                    write_sensed(object, crowd, sensed, value)
                });
            }
            answer::events(line, "recorded", crowd, events);
        }
        Entry::Load(save) => {
            line.key("do", "load")
                .key("data", BASE64_STANDARD.encode(save.to_bytes()));
        }
        Entry::Restore => {
            let brains: Vec<_> = crowd.brains().map(crate::Brain::to_toml).collect();
            line.key("do", "restore").key("brains", &brains[..]);
            line.key("data", BASE64_STANDARD.encode(crowd.save().to_bytes()));
        }
    }
}

fn write_target(line: &mut Object, crowd: &Crowd, target: &Target) {
    line.key("do", "target")
        .key("kind", crowd.name(target.kind))
        .key("id", target.id)
        .optional("agent", target.agent);
    if let Some(news) = news(crowd, target, &mut Vec::new()) {
        line.optional(
            "at",
            news.position
                .as_ref()
                .map(|position| coordinates(&position.0)),
        );
        line.optional("capacity", news.capacity);
        line.values(
            "fields",
            news.fields
                .iter()
                .map(|&(field, value)| (crowd.name(field), value)),
        );
    }
}

fn write_sensed(object: &mut Object, crowd: &Crowd, sensed: Sensed, value: f32) {
    object.key("agent", sensed.agent);
    match sensed.what {
        What::Input(input) => object.key("input", crowd.name(input)),
        What::Field(kind, id, field) => object
            .key("kind", crowd.name(kind))
            .key("id", id)
            .key("field", crowd.name(field)),
    };
    object.key("value", value);
}
