//! Named values. Each is held as its index in a list, and goes from one list to another by its name.

use crate::definition::Variable;
use crate::error::Error;

impl Variable {
    /// Whether it is a flag, a whole number or a named value.
    pub fn is_whole(&self) -> bool {
        self.flag || self.whole || !self.values.is_empty()
    }

    /// The number that a name stands for.
    pub fn value(&self, name: &str) -> Option<f32> {
        index_of(&self.values, name)
    }

    /// The name that a number stands for.
    pub fn value_name(&self, value: f32) -> Option<&str> {
        name_at(&self.values, value)
    }

    /// Reads an index in another list. A name that its own lacks reads as the default.
    #[inline]
    pub(crate) fn read(&self, value: f32, list: &[String]) -> f32 {
        if self.values.is_empty() {
            return value;
        }
        translate(value, list, &self.values).unwrap_or(self.default)
    }
}

fn index_of(list: &[String], name: &str) -> Option<f32> {
    let index = list.iter().position(|known| known == name)?;
    Some(index as f32)
}

pub(crate) fn name_at(list: &[String], value: f32) -> Option<&str> {
    let index = value as usize;
    list.get(index)
        .filter(|_| index as f32 == value)
        .map(String::as_str)
}

pub(crate) fn find(list: &[String], name: &str) -> Result<f32, Error> {
    let unknown = || Error::unknown("value", name, list.iter().map(String::as_str));
    index_of(list, name).ok_or_else(unknown)
}

/// `None` for a name that the second list lacks. A number that stands for no name goes on standing for none.
pub(crate) fn translate(value: f32, from: &[String], to: &[String]) -> Option<f32> {
    if from.is_empty() || to.is_empty() {
        return Some(value);
    }
    match name_at(from, value) {
        Some(name) => index_of(to, name),
        None if value >= from.len() as f32 && value.fract() == 0.0 => {
            Some(value + (to.len() as f32 - from.len() as f32))
        }
        None => Some(value),
    }
}
