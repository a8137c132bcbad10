//! TOML values that remember where they were written.

use std::ops::Range;

use crate::meta::Meta;

/// A range of bytes in one source. A value that was made in code has no source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub source: Option<u32>,
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn new(source: u32, span: Range<usize>) -> Self {
        Self {
            source: Some(source),
            start: span.start as u32,
            end: span.end as u32,
        }
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Datetime(String),
    List(Vec<Item>),
    Table(Table),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub value: Value,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    /// Where the key is written.
    pub place: Place,
    pub item: Item,
}

/// Entries in the order in which they first appear.
#[derive(Clone, Debug, Default)]
pub struct Table(pub Vec<Entry>);

impl Table {
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.key == key)
    }

    /// Whether a file's top table is a scenario's, and not a brain's.
    pub fn is_scenario(&self) -> bool {
        self.get("agents").is_some() && self.get("actions").is_none()
    }

    pub fn remove(&mut self, key: &str) -> Option<Entry> {
        let place = self.0.iter().position(|entry| entry.key == key)?;
        Some(self.0.remove(place))
    }

    /// An entry that is replaced keeps its position.
    pub fn set(&mut self, key: &str, value: Value) {
        match self.0.iter_mut().find(|entry| entry.key == key) {
            Some(entry) => entry.item = value.into(),
            None => self.0.push(Entry::new(key, value)),
        }
    }
}

impl Entry {
    fn new(key: &str, value: Value) -> Self {
        Self {
            key: key.to_owned(),
            place: Place::default(),
            item: value.into(),
        }
    }
}

impl Value {
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Item]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_table(&self) -> Option<&Table> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn list(values: impl IntoIterator<Item = Self>) -> Self {
        Self::List(values.into_iter().map(Item::from).collect())
    }
}

impl From<Value> for Item {
    fn from(value: Value) -> Self {
        let place = Place::default();
        Self { value, place }
    }
}

impl From<&Value> for Meta {
    fn from(value: &Value) -> Self {
        let pair = |entry: &Entry| (entry.key.clone(), Self::from(&entry.item.value));
        match value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Integer(value) => Self::Integer(*value),
            Value::Float(value) => Self::Float(*value),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Datetime(text) => Self::Datetime(text.clone()),
            Value::List(items) => Self::List(items.iter().map(|it| (&it.value).into()).collect()),
            Value::Table(table) => Self::Table(table.0.iter().map(pair).collect()),
        }
    }
}

impl From<Meta> for Value {
    fn from(meta: Meta) -> Self {
        let entry = |(key, meta): (String, Meta)| Entry::new(&key, meta.into());
        match meta {
            Meta::Bool(value) => Self::Bool(value),
            Meta::Integer(value) => Self::Integer(value),
            Meta::Float(value) => Self::Float(value),
            Meta::Text(text) => Self::Text(text),
            Meta::Datetime(text) => Self::Datetime(text),
            Meta::List(items) => Self::list(items.into_iter().map(Self::from)),
            Meta::Table(entries) => Self::Table(Table(entries.into_iter().map(entry).collect())),
        }
    }
}
