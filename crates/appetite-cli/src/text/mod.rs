//! Text for people: styles, bars, numbers and progress.
//!
//! Styles are always written. `anstream` strips them unless the output is a terminal, so no
//! meaning may rest on color alone.

mod path;
mod table;

pub use path::relative;
pub use table::{Cell, Table};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fmt::Write;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

/// The color of the action at this index in its file.
pub fn color(place: usize) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let colors = [Green, Blue, Yellow, Red, Cyan, Magenta];
    colors[place % colors.len()].on_default()
}

/// Escapes whatever could move a terminal's cursor or reorder its text.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A bar that is `width` columns long at a fraction of 1. Anything above 0 shows.
pub fn bar(fraction: f64, width: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (fraction.clamp(0.0, 1.0) * (width * 8) as f64).round() as usize;
    let eighths = eighths.max(usize::from(fraction > 0.0));
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 agent`, `2,000 agents`.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// `12.5%`.
pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", fraction * 100.0)
}

/// With this many decimals, or in scientific notation if they would hide it or run on.
pub fn fixed(number: f32, decimals: usize) -> String {
    let size = number.abs();
    if size != 0.0 && !(1e-3..1e9).contains(&size) {
        format!("{number:.1e}")
    } else {
        format!("{number:.decimals$}")
    }
}

/// Up to three decimals, with no zeros at the end.
pub fn short(number: f32) -> String {
    match fixed(number, 3) {
        text if text.contains('e') => text,
        text => text.trim_end_matches('0').trim_end_matches('.').into(),
    }
}

/// The end of a `--help` page, from commands and what each is for.
pub fn examples(examples: &[(&str, &str)]) -> String {
    let heading = BOLD.underline();
    let mut text = format!("{heading}Examples:{heading:#}");
    for (command, purpose) in examples {
        let _ = write!(text, "\n  {DIM}# {purpose}{DIM:#}\n  {command}");
    }
    text
}

/// A bar on standard error, if that is a terminal. It goes away when dropped.
pub fn progress(task: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:30} {percent}%, {eta} left");
    ProgressBar::new(length)
        .with_style(style.expect("the template is well formed"))
        .with_message(task)
        .with_finish(ProgressFinish::AndClear)
}
