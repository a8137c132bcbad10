//! Reads the numbers in flags, saying what would do in place of a bad one, and writes them as JSON.

use crate::text::grouped;
use serde_json::Value;
use std::ops::RangeInclusive;
use std::time::Duration;

/// A parser of whole numbers, which may be written `100000` or `100_000`.
pub fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let number = text.trim().replace('_', "").parse().ok();
        number.filter(|it| range.contains(it)).ok_or_else(|| {
            let high = match *range.end() {
                u64::MAX => "2^64 - 1".into(),
                high => grouped(high).replace(',', "_"),
            };
            format!("give a whole number from {} to {high}", range.start())
        })
    }
}

/// A length of a world's time.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().replace('_', "").parse().ok();
    let seconds = seconds.filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds from 0.001 to 1_000_000, with no unit")
}

/// A number, `true` or `false`.
pub fn value(text: &str) -> Result<f32, String> {
    match text.trim() {
        "true" => Ok(1.0),
        "false" => Ok(0.0),
        text => text.parse().map_err(|_| {
            format!("`{text}` is not a value: give a number such as 0.5, or true or false")
        }),
    }
}

/// With the fewest digits that read back as this `f32`.
pub fn to_json(value: f32) -> Value {
    value
        .to_string()
        .parse::<f64>()
        .map_or(Value::Null, Value::from)
}

/// Values by name.
pub fn to_object(values: &[(String, f32)]) -> Value {
    Value::from_iter(
        values
            .iter()
            .map(|(name, value)| (name.clone(), to_json(*value))),
    )
}
