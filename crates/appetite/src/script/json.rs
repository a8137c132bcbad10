//! Writes JSON, with keys in the order given and each `f32` in its shortest exact form.

use crate::ids::{AgentId, TargetId};
use std::fmt::Write;

pub(super) trait Json {
    fn write(&self, out: &mut String);
}

/// An object that is being written. Dropping it closes it.
pub(super) struct Object<'a> {
    out: &'a mut String,
    empty: bool,
}

impl<'a> Object<'a> {
    pub fn new(out: &'a mut String) -> Self {
        out.push('{');
        Self { out, empty: true }
    }

    pub fn key(&mut self, key: &str, value: impl Json) -> &mut Self {
        value.write(self.begin(key));
        self
    }

    /// Leaves the key out if there is no value.
    pub fn optional(&mut self, key: &str, value: Option<impl Json>) -> &mut Self {
        if value.is_some() {
            self.key(key, value)
        } else {
            self
        }
    }

    pub fn objects<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Object, T),
    ) -> &mut Self {
        write_list(self.begin(key), items, |out, item| {
            write(&mut Object::new(out), item)
        });
        self
    }

    /// Leaves the key out if there are none.
    pub fn values<'n>(&mut self, key: &str, values: impl IntoIterator<Item = (&'n str, f32)>) {
        let mut values = values.into_iter().peekable();
        if values.peek().is_some() {
            let mut object = self.object(key);
            values.for_each(|(name, value)| _ = object.key(name, value));
        }
    }

    pub fn object(&mut self, key: &str) -> Object<'_> {
        Object::new(self.begin(key))
    }

    fn begin(&mut self, key: &str) -> &mut String {
        if !std::mem::take(&mut self.empty) {
            self.out.push_str(", ");
        }
        key.write(self.out);
        self.out.push_str(": ");
        self.out
    }
}

impl Drop for Object<'_> {
    fn drop(&mut self) {
        self.out.push('}');
    }
}

fn write_list<T>(
    out: &mut String,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    out.push('[');
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index == 0 { "" } else { ", " });
        write(out, item);
    }
    out.push(']');
}

macro_rules! as_displayed {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn write(&self, out: &mut String) {
                // Writing to a string cannot fail.
                let _ = write!(out, "{self}");
            }
        }
    )*};
}
as_displayed!(bool, u32, u64, usize, f64, AgentId, TargetId);

impl Json for f32 {
    fn write(&self, out: &mut String) {
        let start = out.len();
        let _ = match *self {
            value if value.is_nan() => write!(out, "\"nan\""),
            value if value.is_infinite() => write!(out, "\"{value}\""),
            value => write!(out, "{value:?}"),
        };
        // Readers go through `f64`, and for a very few values that second rounding lands next door.
        if out[start..]
            .parse::<f64>()
            .is_ok_and(|read| read as f32 != *self)
        {
            out.truncate(start);
            let _ = write!(out, "{:?}", f64::from(*self));
        }
    }
}

impl Json for str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            match character {
                '"' | '\\' => out.extend(['\\', character]),
                '\n' => out.push_str("\\n"),
                // The last two end a line for some readers.
                _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => {
                    let _ = write!(out, "\\u{:04x}", u32::from(character));
                }
                _ => out.push(character),
            }
        }
        out.push('"');
    }
}

impl Json for String {
    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

impl<T: Json> Json for [T] {
    fn write(&self, out: &mut String) {
        write_list(out, self, |out, item| item.write(out));
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => out.push_str("null"),
        }
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn write(&self, out: &mut String) {
        (**self).write(out);
    }
}
