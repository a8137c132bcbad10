//! Keeps a page small: what repeats is listed once, and what is long is cut.

use crate::text;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::fmt::Display;

const NAME_CHARACTERS: usize = 60;
const SENTENCE_CHARACTERS: usize = 500;

/// Texts and shapes, which the rest of the data refers to by index.
#[derive(Default)]
pub struct Interner {
    indices: HashMap<String, usize>,
}

impl Interner {
    pub fn index(&mut self, entry: &Value) -> usize {
        let next = self.indices.len();
        *self.indices.entry(entry.to_string()).or_insert(next)
    }

    pub fn name(&mut self, text: &str) -> usize {
        self.index(&json!(name(text)))
    }

    pub fn sentence(&mut self, text: &str) -> usize {
        self.index(&json!(sentence(text)))
    }

    pub fn into_json(self) -> String {
        let mut entries = Vec::from_iter(self.indices);
        entries.sort_unstable_by_key(|&(_, index)| index);
        list(entries.into_iter().map(|(entry, _)| entry))
    }
}

/// Short enough for a label, and with its control characters spelled out.
pub fn name(text: &str) -> String {
    cut(text, NAME_CHARACTERS)
}

pub fn sentence(text: &str) -> String {
    cut(text, SENTENCE_CHARACTERS)
}

fn cut(text: &str, most: usize) -> String {
    let end = |text: &str, count| text.char_indices().nth(count).map(|(end, _)| end);
    let shown = text::printable(&text[..end(text, most + 1).unwrap_or(text.len())]);
    end(&shown, most).map_or_else(|| shown.clone(), |end| format!("{}…", &shown[..end]))
}

/// To four digits. Null if it is not finite.
pub fn number(value: f32) -> Value {
    match format!("{value:.3e}").parse::<f64>() {
        Ok(whole) if whole.fract() == 0.0 && whole.abs() < 1e9 => json!(whole as i64),
        rounded => json!(rounded.ok()),
    }
}

/// To a centimetre, however far the point is from the origin.
pub fn point(at: [f32; 2]) -> Value {
    json!(at.map(|metres| (f64::from(metres) * 100.0).round() / 100.0))
}

/// A JSON list, made an item at a time: a long one would take ten times the memory as a `Value`.
pub fn list(items: impl Iterator<Item = impl Display>) -> String {
    let items = Vec::from_iter(items.map(|item| item.to_string()));
    format!("[{}]", items.join(","))
}
