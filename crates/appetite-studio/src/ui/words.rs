//! Numbers and times, as the studio writes them.

use appetite_analysis::Axis;
use std::time::Duration;

/// About three digits, with no zeros at the end.
pub fn value(number: f32) -> String {
    let decimals = match number.abs() {
        0.0 | 100.0..1e7 => 0,
        10.0..100.0 => 1,
        0.1..10.0 => 2,
        0.001..0.1 => 3,
        _ => return format!("{number:.1e}"),
    };
    trimmed(number, decimals)
}

/// A value's name, or a number to about a thousandth of its axis, however far the axis is from 0.
pub fn along(axis: &Axis, number: f32) -> String {
    let name = axis.values.get(number.round() as usize).cloned();
    name.unwrap_or_else(|| between([axis.low, axis.high], number))
}

/// Like [`along`], for any two ends.
pub fn between([low, high]: [f32; 2], number: f32) -> String {
    match high - low {
        span @ 1e-4..1e7 if number.abs() < 1e7 => {
            trimmed(number, (3.0 - span.log10().floor()) as usize)
        }
        _ => value(number),
    }
}

fn trimmed(number: f32, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    match decimals {
        0 => text,
        _ => text.trim_end_matches('0').trim_end_matches('.').into(),
    }
}

/// Such as `1:02.5`, or `1:00:02.5` past an hour.
pub fn clock(time: Duration, decimals: usize) -> String {
    let seconds = time.as_secs();
    let fraction = format!("{:09}", time.subsec_nanos());
    let whole = match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    };
    match decimals {
        0 => whole,
        _ => format!("{whole}.{}", &fraction[..decimals]),
    }
}

/// A share from 0 to 1. One that is not nothing never reads as 0%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "0%".into(),
        ..0.1 => "under 0.1%".into(),
        small @ ..10.0 => format!("{small:.1}%"),
        large => format!("{large:.0}%"),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
