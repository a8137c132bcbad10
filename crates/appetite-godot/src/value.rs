//! The values of inputs and fields, as scripts give them.

use crate::refusal::{Outcome, Refusal, log_once};
use godot::prelude::*;

const TYPES: &str = "a float, an int or a bool, or the name of one of its `values`";

/// A name is kept as it is, since a reload may change the number that it stands for.
#[derive(Clone)]
pub enum Value {
    Number(f32),
    Name(String),
}

impl Value {
    pub fn of(value: &Variant) -> Option<Self> {
        match value.get_type() {
            VariantType::FLOAT => Some(Self::Number(value.to::<f64>() as f32)),
            VariantType::INT => Some(Self::Number(value.to::<i64>() as f32)),
            VariantType::BOOL => Some(Self::Number(value.to::<bool>().into())),
            VariantType::STRING | VariantType::STRING_NAME => Some(Self::Name(value.to_string())),
            _ => None,
        }
    }

    /// What a script has passed for the input or the field `name`.
    pub fn given(name: &str, value: &Variant) -> Outcome<Self> {
        Self::of(value).ok_or_else(|| Refusal::Because(format!("`{name}` must be {TYPES}")))
    }

    /// `find` gives the number that a name stands for.
    pub fn number<E>(&self, find: impl FnOnce(&str) -> Result<f32, E>) -> Result<f32, E> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Name(name) => find(name),
        }
    }

    pub fn variant(&self) -> Variant {
        match self {
            Self::Number(number) => number.to_variant(),
            Self::Name(name) => name.to_variant(),
        }
    }
}

/// The number in a property that a brain reads as `name`. `None` if the property is null, or has had its error.
pub fn number_of(
    value: &Variant,
    name: &StringName,
    find: impl FnOnce(&str) -> Outcome<f32>,
) -> Option<f32> {
    let cause = match Value::of(value).map(|value| value.number(find)) {
        Some(Ok(number)) => return Some(number),
        Some(Err(Refusal::Because(cause))) => format!(": {cause}"),
        None if value.get_type() == VariantType::OBJECT => format!(
            ". It holds an object: to read a property of that, bind `{name}` to a path such as `{name}:current`"
        ),
        None if !value.is_nil() => String::new(),
        _ => return None,
    };
    log_once(&format!(
        "a brain reads the property `{name}`, which must be {TYPES}{cause}"
    ));
    None
}
