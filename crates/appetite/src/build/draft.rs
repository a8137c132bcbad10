//! What all builders share: a table being filled in, and the making of its values.

use super::Expression;
use crate::file::tree::{Table, Value};

#[derive(Clone, Debug, Default)]
pub(super) struct Draft(pub Table);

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
pub(super) const UNSET: Value = Value::Bool(false);

pub(super) fn flag(flag: bool) -> Value {
    Value::Bool(flag)
}

pub(super) fn number(number: impl Into<f64>) -> Value {
    Value::Float(number.into())
}

pub(super) fn span(low: impl Into<f64>, high: impl Into<f64>) -> Value {
    Value::list([number(low), number(high)])
}

pub(super) fn text(text: impl AsRef<str>) -> Value {
    Value::Text(text.as_ref().to_owned())
}

pub(super) fn texts(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Value {
    Value::list(texts.into_iter().map(text))
}

pub(super) fn expression(expression: impl Into<Expression>) -> Value {
    expression.into().0
}

/// Methods that each set the key of their own name, to what `$make` makes of their arguments.
macro_rules! setters {
    ($($(#[$doc:meta])+ $key:ident($($argument:ident: $type:ty),+) => $make:ident;)+) => {$(
        $(#[$doc])+
        pub fn $key(self, $($argument: $type),+) -> Self {
            Self(self.0.set(stringify!($key), $make($($argument),+)))
        }
    )+};
}

/// Methods that each write `false` for a key.
macro_rules! unsetters {
    ($($method:ident => $key:literal),+) => {$(
        #[doc = concat!("In a layer, unsets the `", $key, "` of the brain below.")]
        pub fn $method(self) -> Self {
            Self(self.0.set($key, $crate::build::draft::UNSET))
        }
    )+};
}

macro_rules! meta_setter {
    () => {
        /// Sets one key of its `meta`, the game's own notes.
        pub fn meta(self, key: &str, value: impl Into<$crate::Meta>) -> Self {
            Self(self.0.set_in("meta", key, value.into().into()))
        }
    };
}

pub(super) use {meta_setter, setters, unsetters};
