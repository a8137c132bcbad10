//! An explanation, for people.

use crate::text::{self, BOLD, Cell, DIM, GOOD, Table, WARNING};
use anstyle::Style;
use appetite::{ExplainedConsideration, ExplainedOption, Explanation};
use std::io::{self, Write};

const BAR_WIDTH: usize = 20;

pub fn explanation(out: &mut dyn Write, explanation: &Explanation) -> io::Result<()> {
    let options = &explanation.options;
    // Weights can take scores past 1.
    let scores = options.iter().filter_map(|option| option.score);
    let full_bar = scores.filter(|score| score.is_finite()).fold(1.0, f32::max);
    let mut table = Table::new([
        Cell::default(),
        Cell::left("option"),
        Cell::right("value"),
        Cell::right("score"),
    ]);
    for option in options {
        table.row(option_row(option, explanation.is_chosen(option), full_bar));
        for consideration in &option.considerations {
            table.row(consideration_row(consideration));
        }
    }
    let summary = text::printable(&explanation.summary);
    write!(out, "{BOLD}{summary}{BOLD:#}\n\n{table}")
}

fn option_row(option: &ExplainedOption, wins: bool, full_bar: f32) -> [Cell; 6] {
    let (mark, style) = match wins {
        true => ("▶", GOOD.bold()),
        false => ("", Style::new()),
    };
    let score = option.score.map_or("-".into(), |it| text::fixed(it, 3));
    let fraction = option.score.unwrap_or(0.0) / full_bar;
    let is_blocked = option.blocked.is_some();
    [
        Cell::left(mark).styled(style),
        Cell::left(option.title()).styled(style.bold()),
        Cell::default(),
        Cell::right(score).styled(style.bold()),
        Cell::left(text::bar(fraction.into(), BAR_WIDTH)).styled(style),
        Cell::left(notes(option)).styled(if is_blocked { WARNING } else { style }),
    ]
}

fn consideration_row(consideration: &ExplainedConsideration) -> [Cell; 5] {
    // A thinner bar, so that the options' own stand out even without color.
    let length = (consideration.score * BAR_WIDTH as f32).round() as usize;
    [
        Cell::default(),
        Cell::left(format!("  {}", consideration.label)),
        Cell::right(text::short(consideration.value)),
        Cell::right(text::fixed(consideration.score, 3)),
        Cell::left("─".repeat(length.min(BAR_WIDTH))).styled(DIM),
    ]
}

/// All that bears on an option besides its considerations.
fn notes(option: &ExplainedOption) -> String {
    let unusual = |name: &str, value: Option<f32>, usual: Option<f32>| {
        let value = value.filter(|&value| Some(value) != usual)?;
        Some(format!("{name} {}", text::short(value)))
    };
    let competes = option.competes.filter(|_| !option.held);
    let blocked = option.blocked.zip(option.because.as_ref());
    let notes = [
        unusual("weight", option.weight, Some(1.0)),
        unusual("priority", option.priority, Some(0.0)),
        option.running.then(|| "running".into()),
        option.held.then(|| "held".into()),
        unusual("counts as", competes, option.score),
        (option.chance).map(|chance| format!("{} of draws", text::percent(chance.into()))),
        blocked.map(|(blocked, because)| format!("[{blocked}] {because}")),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(", ")
}

/// The one of these named values that a number stands for.
pub fn value_name<'a>(mut names: impl Iterator<Item = &'a str>, value: f32) -> Option<&'a str> {
    let index = value as usize;
    names.nth(index).filter(|_| index as f32 == value)
}
