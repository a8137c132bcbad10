//! From a tree to TOML, laid out as a designer would write it.

use std::fmt;

use super::{Entry, Table, Value};
use crate::keys::{BRAIN, Keys, Type};

/// A brain file without the top-level keys that are `left_out`.
pub(crate) fn document(root: &Table, left_out: &[&str]) -> String {
    let mut top = String::new();
    let mut sections = String::new();
    for entry in in_order(root, BRAIN) {
        let name = Table::key(&entry.key);
        match (
            BRAIN.get(&entry.key).map(|key| key.value),
            &entry.item.value,
        ) {
            _ if left_out.contains(&&*entry.key) => {}
            (Some(Type::Table(keys)), Value::Table(table)) => {
                sections += &section(&format!("[{name}]"), table, *keys);
            }
            (Some(Type::Named(_, Type::Table(keys))), Value::Table(table)) => {
                sections += &each_section(&name, table, **keys);
            }
            (Some(Type::Named(..)), Value::Table(table)) => {
                if !table.0.is_empty() {
                    sections += &format!("\n[{name}]\n{}", lines("", table));
                }
            }
            (Some(Type::List(Type::Table(keys))), Value::List(items)) => {
                for table in items.iter().filter_map(|item| item.value.as_table()) {
                    sections += &section(&format!("[[{name}]]"), table, **keys);
                }
            }
            _ => top += &line("", entry),
        }
    }
    (top + &sections).trim_start().to_owned()
}

fn each_section(parent: &str, table: &Table, keys: Keys) -> String {
    let one = |entry: &Entry| {
        let header = format!("[{parent}.{}]", Table::key(&entry.key));
        Some(section(&header, entry.item.value.as_table()?, keys))
    };
    table.0.iter().filter_map(one).collect()
}

fn section(header: &str, table: &Table, keys: Keys) -> String {
    let mut text = format!("\n{header}\n");
    for entry in in_order(table, keys) {
        text += &match (
            keys.get(&entry.key).map(|key| key.value),
            entry.item.value.as_table(),
        ) {
            (Some(Type::Named(..)), Some(table)) => lines(&format!("{}.", entry.key), table),
            _ => line("", entry),
        };
    }
    text
}

/// Sorts fixed keys as they are declared, so that their order in a file does not change a fingerprint.
fn in_order(table: &Table, keys: Keys) -> Vec<&Entry> {
    let mut entries: Vec<_> = table.0.iter().collect();
    entries.sort_by_cached_key(|entry| keys.position(&entry.key));
    entries
}

fn lines(prefix: &str, table: &Table) -> String {
    table.0.iter().map(|entry| line(prefix, entry)).collect()
}

fn line(prefix: &str, entry: &Entry) -> String {
    format!("{prefix}{}\n", pair(entry, false))
}

fn pair(entry: &Entry, in_meta: bool) -> String {
    let value = inline(&entry.item.value, in_meta || entry.key == "meta");
    format!("{} = {value}", Table::key(&entry.key))
}

/// As TOML, on one line.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&inline(self, false))
    }
}

/// Only in `meta` does it matter whether a whole number has a point.
fn inline(value: &Value, in_meta: bool) -> String {
    let is_datetime = |character: char| "0123456789-:.+TZ ".contains(character);
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Integer(value) => value.to_string(),
        Value::Float(value) => {
            let text = format!("{value:?}").to_lowercase();
            match text.strip_suffix(".0") {
                Some(whole) if !in_meta && whole != "-0" => whole.to_owned(),
                _ => text,
            }
        }
        Value::Datetime(text) if text.chars().all(is_datetime) => text.clone(),
        Value::Text(text) | Value::Datetime(text) => string(text),
        Value::List(items) => {
            let items: Vec<_> = items.iter().map(|it| inline(&it.value, in_meta)).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Table(table) if table.0.is_empty() => "{}".to_owned(),
        Value::Table(table) => {
            let pairs: Vec<_> = table.0.iter().map(|entry| pair(entry, in_meta)).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
    }
}

impl Table {
    /// A key as TOML spells it: in quotes, if it needs them.
    pub fn key(key: &str) -> String {
        let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        if !key.is_empty() && key.bytes().all(is_bare) {
            key.to_owned()
        } else {
            string(key)
        }
    }
}

fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\t' | '\r' => quoted.extend(character.escape_default()),
            _ if character.is_control() => quoted += &format!("\\u{:04X}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
