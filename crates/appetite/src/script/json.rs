//! How scripts want their JSON from `serde_json`: on one line, spaced, with keys in the order given.

use crate::values::name_at;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::ser::Formatter;
use std::io::{self, Write};

/// An object whose keys are given one by one. `serde_json`'s own would sort them.
pub(crate) struct Object<E>(E);

pub(crate) trait Entries {
    fn add_to<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}

impl Entries for () {
    fn add_to<M: SerializeMap>(&self, _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl<Earlier: Entries, V: Serialize> Entries for (Earlier, &str, Option<V>) {
    fn add_to<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let (earlier, key, value) = self;
        earlier.add_to(map)?;
        value
            .iter()
            .try_for_each(|value| map.serialize_entry(key, value))
    }
}

impl Object<()> {
    pub fn new() -> Self {
        Self(())
    }
}

impl<E: Entries> Object<E> {
    pub fn key<V>(self, key: &str, value: V) -> Object<(E, &str, Option<V>)> {
        self.optional(key, Some(value))
    }

    /// Leaves the key out if there is no value.
    pub fn optional<V>(self, key: &str, value: Option<V>) -> Object<(E, &str, Option<V>)> {
        Object((self.0, key, value))
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let mut serializer = serde_json::Serializer::with_formatter(out, Spaced);
        self.serialize(&mut serializer)
            .expect("plain data can always be written to a vector");
    }

    pub fn to_text(&self) -> String {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }
}

impl<E: Entries> Serialize for Object<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.add_to(&mut map)?;
        map.end()
    }
}

/// The names and values under `inputs` or `fields`.
pub(super) struct Values<'a, Name>(pub &'a [(Name, Given)]);

impl<Name: AsRef<str>> Serialize for Values<'_, Name> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name.as_ref(), value)))
    }
}

/// A named value is written by its name, so that it means the same under a brain that lists it elsewhere.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub(super) enum Given {
    Number(Float),
    Name(String),
}

impl Given {
    pub fn new(value: f32, list: &[String]) -> Self {
        name_at(list, value).map_or(Self::Number(Float(value)), |name| Self::Name(name.into()))
    }
}

/// A number in its shortest form that reads back exactly, or a word if it is not finite.
pub(super) struct Float(pub f32);

impl Serialize for Float {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = self.0.to_string();
        match digits.parse::<f64>() {
            _ if !self.0.is_finite() => serializer.serialize_str(&digits.to_lowercase()),
            Ok(short) if short as f32 == self.0 => serializer.serialize_f64(short),
            // Readers go through `f64`, and for a very few values that second rounding lands next door.
            _ => serializer.serialize_f64(self.0.into()),
        }
    }
}

/// A z of 0 is left out.
pub(super) fn coordinates(position: [f32; 3]) -> Vec<Float> {
    let count = if position[2] == 0.0 { 2 } else { 3 };
    position.into_iter().take(count).map(Float).collect()
}

struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    /// JSON allows these characters, but a terminal obeys them, or a reader ends the line at them.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let is_unsafe = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
        if !text.contains(is_unsafe) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|it| match is_unsafe(it) {
            true => write!(out, "\\u{:04x}", u32::from(it)),
            false => write!(out, "{it}"),
        })
    }
}
