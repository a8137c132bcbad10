//! Numbers as a person writes them.

/// Every number of two significant digits from `low` to `high`, which are both above 0.
pub(crate) fn two_digits(low: f32, high: f32) -> impl Iterator<Item = f32> {
    let exponents = exponent(low) - 1..=exponent(high) - 1;
    let all = exponents.flat_map(|exponent| (10..100).map(move |digits| decimal(digits, exponent)));
    all.filter(move |value| (low..=high).contains(value))
}

/// Round numbers from `low` to `high`, between 20 and 50 of them, all as far apart.
pub(crate) fn evenly(low: f32, high: f32) -> impl Iterator<Item = f32> {
    let widest = (high - low) / 20.0;
    let exponent = exponent(widest);
    let mut sizes = [5, 2].into_iter();
    let size = sizes.find(|&size| decimal(size, exponent) <= widest);
    let size = size.unwrap_or(1);
    let step = f64::from(decimal(size, exponent));
    let [first, last] = [low, high].map(|end| (f64::from(end) / step).round() as i64);
    let all = (first..=last).take(100);
    let all = all.map(move |count| decimal(count.saturating_mul(size), exponent));
    all.filter(move |value| (low..=high).contains(value))
}

/// How awkward a number looks: 0 for 3, 0.5 for 2.5 or 1.2, 1 for 2.7, and 1 more for each further digit.
pub(crate) fn awkwardness(value: f32) -> f32 {
    let text = format!("{:e}", value.abs());
    let digits = text.split('e').next().unwrap_or_default().replace('.', "");
    let is_half = digits.len() > 1 && digits.ends_with('5') || digits == "12";
    digits.len() as f32 - if is_half { 1.5 } else { 1.0 }
}

/// The power of ten of a number's first digit. Reading it from text gives the same on every system.
fn exponent(value: f32) -> i32 {
    let text = format!("{value:e}");
    let exponent = text.split_once('e').and_then(|(_, it)| it.parse().ok());
    exponent.unwrap_or_default()
}

fn decimal(digits: i64, exponent: i32) -> f32 {
    format!("{digits}e{exponent}").parse().unwrap_or_default()
}
