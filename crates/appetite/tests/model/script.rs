//! The commands of a script and their answers, as data and as JSON Lines.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::brain::{Brain, Name, Seconds};

pub type Id = u64;
pub type Values = BTreeMap<Name, Number>;
/// In `f64`, since JSON's only way to say that an `f32` is not finite is a number too large for it.
pub type At = [f64; 3];

#[rustfmt::skip] // One line for each command reads like the table that it mirrors.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    Seed { value: u64 },
    Brain { #[serde(serialize_with = "toml")] text: Arc<Brain> },
    Reload { #[serde(serialize_with = "toml")] text: Arc<Brain> },
    Spawn { agent: Id, brain: Option<Name>, inputs: Values, at: Option<At> },
    Set { agent: Option<Id>, inputs: Values, at: Option<At> },
    Target { kind: Name, id: Id, agent: Option<Id>, at: Option<At>, fields: Values, capacity: Option<usize> },
    RemoveTarget { kind: Name, id: Option<Id>, agent: Option<Id> },
    Tick { dt: Seconds, budget: Option<usize> },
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

/// The value of an input or field, which may be NaN or infinite.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f32);

impl Command {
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

fn toml<S: Serializer>(brain: &Arc<Brain>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(brain)
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() {
            serializer.serialize_f64(self.0.into())
        } else {
            serializer.serialize_str(&self.0.to_string().to_lowercase())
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
}

fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f32>, D::Error> {
    Ok(match Value::deserialize(deserializer)? {
        Value::String(word) => word.parse().ok(),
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

    /// The order among agents is open, so it is put in the order of their ids.
    pub fn by_agent(mut self) -> Answer {
        self.events.sort_by_key(|event| event.agent);
        self
    }
}
