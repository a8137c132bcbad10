//! What all builders share: a table being filled in, and the making of its values.

use super::Expression;
use crate::definition::Combine;
use crate::file::{COMBINES, Table, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft(pub Table);

impl Draft {
    pub fn set(mut self, key: &str, value: Value) -> Self {
        self.0.set(key, value);
        self
    }

    /// Changes the table under `key`, which starts empty.
    pub fn edit(self, key: &str, change: impl FnOnce(Self) -> Self) -> Self {
        self.replace(key, |old| match old {
            Some(Value::Table(table)) => change(Self(table)).into(),
            _ => change(Self::default()).into(),
        })
    }

    /// Sets `name` in the table under `key`.
    pub fn set_in(self, key: &str, name: &str, value: Value) -> Self {
        self.edit(key, |table| table.set(name, value))
    }

    /// Adds to the list under `key`, which starts empty.
    pub fn append(self, key: &str, value: Value) -> Self {
        self.replace(key, |old| match old {
            Some(Value::List(mut items)) => {
                items.push(value.into());
                Value::List(items)
            }
            _ => Value::list([value]),
        })
    }

    fn replace(mut self, key: &str, change: impl FnOnce(Option<Value>) -> Value) -> Self {
        let entry = self.0.0.iter_mut().find(|entry| entry.key == key);
        let old = entry.map(|entry| std::mem::replace(&mut entry.item.value, UNSET));
        self.set(key, change(old))
    }
}

impl From<Draft> for Value {
    fn from(draft: Draft) -> Self {
        Self::Table(draft.0)
    }
}

/// What a layer writes to take a key or a consideration away.
pub(crate) const UNSET: Value = Value::Bool(false);

pub(crate) fn flag(flag: bool) -> Value {
    Value::Bool(flag)
}

pub(crate) fn number(number: impl Into<f64>) -> Value {
    Value::Float(number.into())
}

pub(crate) fn range(low: impl Into<f64>, high: impl Into<f64>) -> Value {
    Value::list([number(low), number(high)])
}

pub(crate) fn text(text: impl AsRef<str>) -> Value {
    Value::Text(text.as_ref().to_owned())
}

pub(crate) fn texts(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Value {
    Value::list(texts.into_iter().map(text))
}

pub(crate) fn expression(expression: impl Into<Expression>) -> Value {
    expression.into().0
}

pub(crate) fn points<const N: usize>(
    points: impl IntoIterator<Item = [impl Into<f64>; N]>,
) -> Value {
    Value::list(
        points
            .into_iter()
            .map(|point| Value::list(point.map(number))),
    )
}

pub(crate) fn combine(combine: Combine) -> Value {
    let known = COMBINES.iter().find(|(_, known)| *known == combine);
    text(known.map_or("", |(name, _)| name))
}
