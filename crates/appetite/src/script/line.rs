//! Reads one line of a script, and says what is wrong with a bad one.

use super::Refusal;
use super::typos::{self, EXAMPLE};
use crate::command::Command;
use crate::file::quoted;
use crate::{AgentId, TargetId};
use serde::Serialize;
use serde_json::{Map, Value};
use std::path::PathBuf;
use std::time::Duration;

/// The commands that the player carries out itself, and the keys that each takes besides `do`.
const OTHER_COMMANDS: &[(&str, &[&str])] = &[
    ("brain", &["file", "text", "name"]),
    ("reload", &["file", "text", "name"]),
    ("spawn", &["agent", "brain", "inputs", "at", "facing"]),
    ("set", &["agent", "inputs", "at", "facing"]),
    (
        "emit",
        &["kind", "id", "at", "radius", "awareness", "fields"],
    ),
    (
        "target",
        &["kind", "id", "agent", "at", "fields", "capacity"],
    ),
    ("tick", &["dt", "budget", "sensed", "recorded"]),
    ("finish", &["agent", "outcome", "ticket"]),
    ("explain", &["agent"]),
    ("save", &["file"]),
    ("load", &["file", "data", "keep_others"]),
    ("restore", &["brains", "data"]),
];

/// A command whose keys are all known. A key that is `null` counts as left out.
pub(crate) struct Line {
    pub command: &'static str,
    keys: Map<String, Value>,
}

/// What the value of a key can be read as.
pub(crate) trait Readable<'a>: Sized {
    const EXPECTED: &'static str;
    fn read(value: &'a Value) -> Option<Self>;
}

impl Line {
    /// `None` for a blank line or a comment.
    pub fn parse(text: &str) -> Option<Result<Self, Refusal>> {
        let text = text.trim_start_matches('\u{feff}').trim();
        (!text.is_empty() && !text.starts_with('#')).then(|| Self::parse_command(text))
    }

    fn parse_command(text: &str) -> Result<Self, Refusal> {
        let mut keys = match serde_json::from_str(text) {
            Ok(Value::Object(keys)) => keys,
            Ok(_) => return Err(EXAMPLE.into()),
            Err(error) => {
                let help = typos::advice(text, error.column().saturating_sub(1));
                return Err(format!("{}: {help}", error.to_string().replace("line 1 ", "")).into());
            }
        };
        if let Some(key) = ["at", "facing"]
            .into_iter()
            .find(|key| typos::has_decimal_comma_in_position(text, key))
        {
            return Err(format!("`{key}` seems to hold a decimal comma: write decimals with a point, or space all of its commas alike").into());
        }
        if let Some(key) = keys
            .keys()
            .find(|key| *key != "do" && key.eq_ignore_ascii_case("do"))
        {
            return Err(format!("there is no key `{key}`: write keys in lower case").into());
        }
        let Some(Value::String(name)) = keys.remove("do") else {
            return Err(format!("there is no `do` that names the command: {EXAMPLE}").into());
        };
        let commands = OTHER_COMMANDS.iter().chain(Command::KEYS);
        let Some(&(command, known)) = commands.clone().find(|(known, _)| *known == name) else {
            return Err(
                crate::Error::unknown("command", &name, commands.map(|(name, _)| *name)).into(),
            );
        };
        match keys.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(crate::Error::unknown("key", key, known.iter().copied()).into()),
            None => Ok(Self { command, keys }),
        }
    }

    pub fn optional<'a, T: Readable<'a>>(&'a self, key: &str) -> Result<Option<T>, Refusal> {
        self.keys
            .get(key)
            .filter(|value| !value.is_null())
            .map(|value| read(key, value))
            .transpose()
    }

    pub fn required<'a, T: Readable<'a>>(&'a self, key: &str) -> Result<T, Refusal> {
        let missing =
            || format!("`{}` needs the key `{key}`: {}", self.command, T::EXPECTED).into();
        self.optional(key)?.ok_or_else(missing)
    }

    /// The names and values under `inputs` or `fields`. `named` gives the number for a name and a named value.
    pub fn values(
        &self,
        key: &str,
        named: impl Fn(&str, &str) -> Result<f32, crate::Error>,
    ) -> Result<Vec<(&str, f32)>, Refusal> {
        let values: Option<&Map<String, Value>> = self.optional(key)?;
        let number =
            |name, value: &Value| match value.as_str().map(|text| (text, named(name, text))) {
                Some((_, Ok(number))) => Ok(number),
                Some((text, Err(error))) if text.parse::<f32>().is_err() => {
                    Err(format!("{}: {error}", quoted(name)).into())
                }
                _ => read(name, value),
            };
        let values = values.into_iter().flatten();
        values
            .map(|(name, value)| Ok((name.as_str(), number(name, value)?)))
            .collect()
    }
}

pub(crate) fn read<'a, T: Readable<'a>>(key: &str, value: &'a Value) -> Result<T, Refusal> {
    T::read(value).ok_or_else(|| {
        format!(
            "{} must be {}, not {}",
            quoted(key),
            T::EXPECTED,
            quoted(&value.to_string())
        )
        .into()
    })
}

/// What a key of a [`Command`] can be.
pub(crate) trait Argument<'a>: Sized {
    fn read(line: &'a Line, key: &str) -> Result<Self, Refusal>;
    /// `None` leaves the key out.
    fn written(self) -> Option<impl Serialize>;
}

macro_rules! arguments {
    ($($type:ty, |$value:ident| $written:expr;)*) => {$(
        impl<'a> Argument<'a> for $type {
            fn read(line: &'a Line, key: &str) -> Result<Self, Refusal> {
                line.required(key)
            }

            fn written(self) -> Option<impl Serialize> {
                let $value = self;
                Some($written)
            }
        }
    )*};
}

arguments! {
    u64, |number| number;
    f32, |number| super::json::Float(number);
    &'a str, |name| name;
    AgentId, |id| id.0;
    TargetId, |id| id.0;
    Duration, |time| time.as_secs_f64();
}

impl<'a, T: Readable<'a> + Argument<'a>> Argument<'a> for Option<T> {
    fn read(line: &'a Line, key: &str) -> Result<Self, Refusal> {
        line.optional(key)
    }

    fn written(self) -> Option<impl Serialize> {
        self?.written()
    }
}

/// A flag is on unless the line says otherwise.
impl Argument<'_> for bool {
    fn read(line: &Line, key: &str) -> Result<Self, Refusal> {
        Ok(line.optional(key)?.unwrap_or(true))
    }

    fn written(self) -> Option<impl Serialize> {
        Some(self)
    }
}

macro_rules! readable {
    ($($type:ty, $expected:expr, |$value:ident| $read:expr;)*) => {$(
        impl<'a> Readable<'a> for $type {
            const EXPECTED: &'static str = $expected;

            fn read($value: &'a Value) -> Option<Self> {
                $read
            }
        }
    )*};
}

const ID: &str = "a whole number from 0 to 2^64 - 2";

readable! {
    &'a str, "text in quotes", |value| value.as_str();
    &'a [Value], "a list", |value| value.as_array().map(Vec::as_slice);
    PathBuf, "a path in quotes, with `/` between its parts", |value| {
        // JSON reads `ai\new.toml` as holding a line feed.
        let path = value.as_str().filter(|path| !path.contains(char::is_control))?;
        // A script that was written on Windows must play everywhere.
        Some(path.replace('\\', "/").into())
    };
    bool, "true or false", |value| value.as_bool();
    &'a Map<String, Value>, "an object of names and values", |value| value.as_object();
    u64, "a whole number, 0 or more", |value| {
        // Some languages write every number as a float. Past 2⁵³, a float no longer says which whole number is meant.
        let whole = |number: &f64| number.fract() == 0.0 && (0.0..9e15).contains(number);
        value.as_u64().or(value.as_f64().filter(whole).map(|number| number as u64))
    };
    AgentId, ID, |value| <u64 as Readable>::read(value).filter(|&id| id != u64::MAX).map(AgentId);
    TargetId, ID, |value| <AgentId as Readable>::read(value).map(Into::into);
    f32, "a number, true, false, \"nan\", \"inf\" or \"-inf\"", |value| match value {
        Value::Bool(value) => Some(f32::from(*value)),
        Value::String(text) if matches!(&**text, "nan" | "inf" | "-inf") => text.parse().ok(),
        _ => value.as_f64().map(|number| number as f32),
    };
    [f32; 3], "two or three finite numbers, such as [4, 1.5]", |value| {
        let finite = |value: &Value| value.as_f64().map(|number| number as f32).filter(|number| number.is_finite());
        match &value.as_array()?[..] {
            [x, y] => Some([finite(x)?, finite(y)?, 0.0]),
            [x, y, z] => Some([finite(x)?, finite(y)?, finite(z)?]),
            _ => None,
        }
    };
    Duration, "a number of seconds from 0 to 1e6", |value| {
        let seconds = value.as_f64().filter(|seconds| (0.0..=crate::time::MOST_SECONDS).contains(seconds))?;
        Some(crate::time::to_duration(crate::time::from_seconds(seconds)))
    };
    crate::Outcome, "\"done\" or \"failed\"", |value| match value.as_str()? {
        "done" => Some(Self::Done),
        "failed" => Some(Self::Failed),
        _ => None,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No recorder writes these.
    const ONLY_BY_HAND: &str = "brain.file brain.name reload.file reload.name spawn.inputs spawn.at
        spawn.facing claim.ticket release.ticket explain.agent save.file load.file";

    /// A key that no frozen recording has could change its meaning unnoticed.
    #[test]
    fn every_key_of_a_command_is_in_a_frozen_recording() {
        let commands = OTHER_COMMANDS.iter().chain(Command::KEYS);
        let all =
            commands.flat_map(|(name, keys)| keys.iter().map(move |key| format!("{name}.{key}")));
        let mut unused = std::collections::BTreeSet::from_iter(all);
        ONLY_BY_HAND
            .split_whitespace()
            .for_each(|key| _ = unused.remove(key));
        for file in std::fs::read_dir("tests/fixtures").unwrap() {
            let file = file.unwrap().path();
            if file.extension() != Some("jsonl".as_ref()) {
                continue;
            }
            let text = std::fs::read_to_string(file).unwrap();
            for line in text.lines().filter_map(Line::parse).map(Result::unwrap) {
                for key in line.keys.keys() {
                    unused.remove(&format!("{}.{key}", line.command));
                }
            }
        }
        assert!(unused.is_empty(), "add a fixture that has {unused:?}");
    }
}
