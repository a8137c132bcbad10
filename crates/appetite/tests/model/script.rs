//! The commands of a script and their answers, as data and as JSON Lines.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::brain::{Brain, Name, Seconds, VALUE_NAMES};
use crate::expr::Term;
use crate::model::Reading;

pub type Id = u64;
pub type Values = BTreeMap<Name, Given>;
/// In `f64`, since JSON's only way to say that an `f32` is not finite is a number too large for it.
pub type At = [f64; 3];

#[rustfmt::skip] // One line for each command reads like the table that it mirrors.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    Seed { value: u64 },
    Brain { #[serde(serialize_with = "toml")] text: Arc<Brain> },
    Reload { #[serde(serialize_with = "toml")] text: Arc<Brain> },
    Spawn { agent: Id, brain: Option<Name>, inputs: Values, at: Option<At>, facing: Option<At> },
    Set { agent: Option<Id>, inputs: Values, at: Option<At>, facing: Option<At> },
    Target { kind: Name, id: Id, agent: Option<Id>, at: Option<At>, fields: Values, capacity: Option<usize> },
    RemoveTarget { kind: Name, id: Option<Id>, agent: Option<Id> },
    Emit { kind: Name, id: Id, at: At, radius: f32, awareness: Option<f32>, fields: Values },
    Tell { agent: Id, kind: Name, id: Id, radius: f32 },
    Tick { dt: Seconds, budget: Option<usize>, #[serde(skip_serializing_if = "Vec::is_empty")] sensed: Vec<Sensed> },
    Finish { agent: Id, outcome: &'static str, ticket: Option<u64> },
    Order { agent: Id, action: Name, target: Option<Id>, priority: Option<f32>, queue: Option<bool> },
    Claim { agent: Id, kind: Name, id: Id, ticket: Option<u64> },
    Release { agent: Id, kind: Name, id: Id, ticket: Option<u64> },
    Lock { agent: Id, on: bool },
    Pause { agent: Id, on: bool },
    Enable { agent: Id, name: Name, on: bool },
    Bar { agent: Id, action: Name, target: Option<Id>, seconds: Seconds },
    Unbar { agent: Option<Id>, kind: Option<Name>, id: Option<Id> },
    ResetCooldown { agent: Id, action: Name },
    RemoveBrain { brain: Name },
    Swap { agent: Id, brain: Name },
    Cancel { agent: Id, orders: Option<bool> },
    Wake { agent: Id },
    Despawn { agent: Id },
    Explain { agent: Id },
    Save { file: Name },
    Load { file: Name },
    /// A line that is wrong whatever the crowd holds.
    #[serde(skip)]
    Malformed(&'static str),
}

/// The value of an input or field.
#[derive(Clone, Copy, Debug)]
pub enum Given {
    /// It may be NaN or infinite.
    Number(f32),
    Named(Name),
}

/// What a tick's sensor answers in the place of the value last set.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
#[rustfmt::skip]
pub enum Sensed {
    Input { agent: Id, input: Name, value: Given },
    Field { agent: Id, kind: Name, id: Id, field: Name, value: Given },
}

impl Sensed {
    pub fn reading(&self) -> (Reading, f32) {
        match *self {
            Sensed::Input {
                agent,
                input,
                value,
            } => ((agent, Term::Input(input), None), value.number()),
            Sensed::Field {
                agent,
                kind,
                id,
                field,
                value,
            } => (
                (agent, Term::Field(field), Some((kind, id))),
                value.number(),
            ),
        }
    }
}

impl Given {
    /// As the model holds it.
    pub fn number(self) -> f32 {
        match self {
            Given::Number(number) => number,
            Given::Named(name) => VALUE_NAMES.iter().take_while(|it| **it != name).count() as f32,
        }
    }
}

impl Command {
    /// A tick whose sensor answers with the values last set.
    pub fn tick(dt: Seconds, budget: Option<usize>) -> Command {
        let sensed = Vec::new();
        Command::Tick { dt, budget, sensed }
    }

    pub fn line(&self) -> String {
        if let Command::Malformed(line) = self {
            return line.to_string();
        }
        let Ok(Value::Object(mut keys)) = serde_json::to_value(self) else {
            unreachable!("a command is an object");
        };
        keys.retain(|_, value| {
            !value.is_null() && value.as_object().is_none_or(|it| !it.is_empty())
        });
        Value::Object(keys).to_string()
    }
}

/// The script with a sensor that answers only with the values last set.
pub fn without_sensed(script: &[Command]) -> Vec<Command> {
    Vec::from_iter(script.iter().map(|command| match *command {
        Command::Tick { dt, budget, .. } => Command::tick(dt, budget),
        _ => command.clone(),
    }))
}

fn toml<S: Serializer>(brain: &Arc<Brain>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(brain)
}

impl Serialize for Given {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Given::Number(number) if number.is_finite() => serializer.serialize_f64(number.into()),
            Given::Number(number) => serializer.serialize_str(&number.to_string().to_lowercase()),
            Given::Named(name) => serializer.serialize_str(name),
        }
    }
}

/// The part of an answer that the design pins down.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Answer {
    #[serde(skip)]
    pub refused: bool,
    pub events: Vec<Event>,
    pub turns: Option<usize>,
    pub choice: Option<Choice>,
    pub options: Vec<Row>,
    pub measures: Vec<MeasureRow>,
    pub sights: Vec<SightRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Event {
    pub event: String,
    pub agent: Id,
    pub action: String,
    pub kind: Option<String>,
    pub target: Option<Id>,
    pub step: Option<String>,
    /// 0 for `dropped`, which has none.
    pub ticket: u64,
    pub score: Option<f32>,
    pub resumed: bool,
    pub reason: Option<String>,
    pub needs: BTreeMap<String, Vec<Id>>,
    pub leader: Option<Id>,
    #[serde(deserialize_with = "position")]
    pub position: Option<[f32; 3]>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Choice {
    pub action: String,
    pub target: Option<Id>,
}

/// A row of an explanation.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Row {
    pub action: String,
    pub target: Option<Id>,
    pub score: Option<f32>,
    pub blocked: Option<String>,
    pub running: bool,
    pub held: bool,
    /// Of the cooldown or bar that blocks it.
    pub seconds_left: Option<f64>,
    pub failures: Option<u32>,
    /// The priority and score that it competes with. Only those of an eligible option are compared.
    #[serde(deserialize_with = "number")]
    pub priority: Option<f32>,
    #[serde(deserialize_with = "number")]
    pub competes: Option<f32>,
    pub measures: Vec<MeasureRow>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct MeasureRow {
    pub name: String,
    /// None for NaN.
    #[serde(deserialize_with = "number")]
    pub value: Option<f32>,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SightRow {
    pub kind: String,
    pub target: Id,
    #[serde(deserialize_with = "number")]
    pub distance: Option<f32>,
    pub unseen: Option<String>,
}

/// An answer leaves out a third coordinate that is 0.
fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f32; 3]>, D::Error> {
    let given = Vec::<f32>::deserialize(deserializer)?;
    Ok(Some([0, 1, 2].map(|axis| *given.get(axis).unwrap_or(&0.0))))
}

fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f32>, D::Error> {
    Ok(match Value::deserialize(deserializer)? {
        Value::String(word) => word.parse().ok().filter(|it: &f32| !it.is_nan()),
        value => value.as_f64().map(|number| number as f32),
    })
}

impl Answer {
    pub fn parse(line: &str) -> Answer {
        let mut answer: Answer =
            serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in {line}"));
        answer.refused = line.starts_with(r#"{"error""#);
        for row in answer
            .options
            .iter_mut()
            .filter(|row| row.blocked.is_some())
        {
            (row.priority, row.competes) = (None, None);
        }
        answer
    }

    /// A word for each sort of thing that it shows.
    pub fn words(self) -> Vec<String> {
        let mut words = Vec::from_iter(self.refused.then(|| "refusal".into()));
        for row in self.options {
            words.extend((row.failures == Some(16)).then(|| "rest".into()));
            words.extend(row.blocked.map(|word| format!("blocked:{word}")));
            words.extend(
                row.measures
                    .iter()
                    .any(|it| it.count > 64)
                    .then(|| "many_counted".into()),
            );
        }
        for sight in self.sights {
            words.extend(sight.unseen.map(|word| format!("unseen:{word}")));
        }
        for event in self.events {
            words.extend(event.resumed.then(|| "resumed".into()));
            let is_exit = event.event != "end" && event.reason.is_some();
            for (word, applies) in [
                ("exit_step", is_exit),
                ("needs", !event.needs.is_empty()),
                ("party", event.leader.is_some()),
            ] {
                let prefix = if event.resumed { "resumed:" } else { "" };
                words.extend(applies.then(|| format!("{prefix}{word}")));
            }
            words.push(event.reason.unwrap_or(event.event));
        }
        words
    }

    /// The order among agents is open, so it is put in the order of their ids.
    pub fn by_agent(mut self) -> Answer {
        self.events.sort_by_key(|event| event.agent);
        self
    }
}
