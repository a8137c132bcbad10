//! Writes a fitted curve as TOML.

use super::fit::Fitted;

/// A curve that would be wider gets a line for each key.
const WIDTH: usize = 100;

/// One entry of `[curves]`, with its line end.
pub fn curve(name: &str, fitted: &Fitted) -> String {
    let name = match name.is_ascii() {
        true => name.to_owned(),
        false => format!("\"{name}\""),
    };
    let (shape, columns) = match fitted.is_straight {
        true => ("points", 2),
        false => ("keys", 4),
    };
    let range = list(&fitted.range.map(f64::from));
    let keys = Vec::from_iter(fitted.keys.iter().map(|key| list(&key[..columns])));
    let start = format!("{name} = {{ range = {range}, {shape} = [");
    match format!("{start}{}] }}\n", keys.join(", ")) {
        line if line.len() <= WIDTH => line,
        _ => format!("{start}\n    {},\n] }}\n", keys.join(",\n    ")),
    }
}

/// For a message: to three decimals.
pub fn rounded(value: f64) -> String {
    number((value * 1e3).round() / 1e3)
}

fn list(values: &[f64]) -> String {
    let numbers = Vec::from_iter(values.iter().copied().map(number));
    format!("[{}]", numbers.join(", "))
}

/// The fewest digits that give the same 32-bit float.
fn number(value: f64) -> String {
    // The digits of the very largest float would be read as a little more than it.
    let largest = f32::MAX.next_down();
    let text = format!("{:?}", (value as f32).clamp(-largest, largest) + 0.0);
    text.trim_end_matches(".0").to_owned()
}
