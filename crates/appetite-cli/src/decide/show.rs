//! An explanation, for people.

use crate::text::{self, BOLD, Cell, DIM, GOOD, Table, WARNING};
use anstyle::Style;
use appetite::{Blocked, ExplainedConsideration, ExplainedOption, Explanation};
use appetite_analysis::ranked;
use std::collections::BTreeMap;
use std::io::{self, Write};

const BAR_WIDTH: usize = 20;

/// A folded explanation shows at most this many eligible options.
const MOST_OPTIONS: usize = 12;
/// It says why each action is blocked if there are no more than this, and otherwise lists them by cause.
const MOST_REASONS: usize = 6;
/// How many names a line of that list has.
const NAMES_IN_A_LINE: usize = 6;

/// The winner first, and what is blocked in a few lines.
pub fn explanation(out: &mut dyn Write, explanation: &Explanation) -> io::Result<()> {
    let is_in_play =
        |it: &&ExplainedOption| it.blocked.is_none() || it.running || explanation.is_chosen(it);
    let mut shown = Vec::from_iter(ranked(explanation).into_iter().filter(is_in_play));
    let count = shown.len();
    let mut places = 0..;
    shown.retain(|option| places.next() < Some(MOST_OPTIONS) || option.running);
    scores(out, explanation, &shown)?;
    if shown.len() < count {
        let more = count - shown.len();
        writeln!(
            out,
            "     {DIM}and {more} more below these, which `--all` shows{DIM:#}"
        )?;
    }
    let mut by_action = Vec::<Vec<&ExplainedOption>>::new();
    for option in explanation.options.iter().filter(|it| !is_in_play(it)) {
        let is_alike = |alike: &&mut Vec<&ExplainedOption>| {
            alike[0].action == option.action && alike[0].blocked == option.blocked
        };
        match by_action.iter_mut().find(is_alike) {
            Some(alike) => alike.push(option),
            None => by_action.push(vec![option]),
        }
    }
    let gap = if shown.is_empty() { "" } else { "\n" };
    match by_action.len() {
        0 => Ok(()),
        1..=MOST_REASONS => write!(out, "{gap}{}", reasons(&by_action)),
        _ => write!(
            out,
            "{gap}{}\n{DIM}`--all` says why each is blocked.{DIM:#}\n",
            causes(&by_action)
        ),
    }
}

/// Every option with all its scores, the winner first.
pub fn in_full(out: &mut dyn Write, explanation: &Explanation) -> io::Result<()> {
    scores(out, explanation, &ranked(explanation))
}

fn scores(
    out: &mut dyn Write,
    explanation: &Explanation,
    options: &[&ExplainedOption],
) -> io::Result<()> {
    let summary = text::printable(&explanation.summary);
    write!(out, "{BOLD}{summary}{BOLD:#}\n\n")?;
    if options.is_empty() {
        return Ok(());
    }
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
    write!(out, "{table}")
}

/// Each item is the options of one action that are blocked by one cause.
fn reasons(blocked: &[Vec<&ExplainedOption>]) -> Table {
    let mut table = Table::new([Cell::left("blocked")]);
    for options in blocked {
        let more = match options.len() - 1 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let because = because(options[0]).unwrap_or_default();
        table.row([
            Cell::left(options[0].title() + &more),
            Cell::left(because).styled(WARNING),
        ]);
    }
    table
}

fn causes(blocked: &[Vec<&ExplainedOption>]) -> Table {
    let mut names = BTreeMap::<_, Vec<&str>>::new();
    for option in blocked.iter().map(|options| options[0]) {
        let cause = option.blocked.map_or("", Blocked::name);
        names.entry(cause).or_default().push(&option.action);
    }
    let mut table = Table::new([Cell::left("blocked by")]);
    for (mut cause, names) in names {
        for line in names.chunks(NAMES_IN_A_LINE) {
            let cause = Cell::left(std::mem::take(&mut cause)).styled(WARNING);
            table.row([cause, Cell::left(line.join(", "))]);
        }
    }
    table
}

fn because(option: &ExplainedOption) -> Option<String> {
    Some(format!(
        "[{}] {}",
        option.blocked?,
        option.because.as_ref()?
    ))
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
    let notes = [
        unusual("weight", option.weight, Some(1.0)),
        unusual("priority", option.priority, Some(0.0)),
        option.running.then(|| "running".into()),
        option.held.then(|| "held".into()),
        unusual("counts as", competes, option.score),
        (option.chance).map(|chance| format!("{} of draws", text::percent(chance.into()))),
        because(option),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(", ")
}

/// The one of these named values that a number stands for.
pub fn value_name<'a>(mut names: impl Iterator<Item = &'a str>, value: f32) -> Option<&'a str> {
    let index = value as usize;
    names.nth(index).filter(|_| index as f32 == value)
}
