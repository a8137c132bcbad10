//! One agent's day: a chart with a lane for each action, and a diary of how it began.

use super::summary::{seconds, value};
use crate::text::{self, BOLD, Cell, DIM, Table};
use appetite_sandbox::{Report, Span, Timeline};
use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

const COLUMNS: u32 = 60;
const COLUMNS_A_LABEL: u32 = 15;
const DIARY_ENTRIES: usize = 10;

pub fn show(out: &mut dyn Write, report: &Report, noun: &str) -> io::Result<()> {
    let Some(timeline @ Timeline { agent, spans, .. }) = &report.timeline else {
        return Ok(());
    };
    writeln!(out, "\n{BOLD}A day in the life of {noun} {agent}{BOLD:#}\n")?;
    write!(out, "{}\n{}", chart(report, timeline), diary(report, spans))
}

fn chart(report: &Report, Timeline { actions, spans, .. }: &Timeline) -> Table {
    let length = report.length.min(Timeline::LENGTH);
    let edge = |column| length * column / COLUMNS;
    let mut table = Table::default();
    for &place in actions {
        let action = &report.actions[place];
        let runs = || spans.iter().filter(|span| span.action == place);
        let lane: String = (0..COLUMNS)
            .map(|column| mark(runs(), edge(column)..edge(column + 1)))
            .collect();
        table.row([&action.name, &lane].map(|it| Cell::left(it).styled(text::color(place))));
    }
    let label = |column| format!("{} s", text::short(edge(column).as_secs_f32()));
    let labels = (0..=COLUMNS).step_by(COLUMNS_A_LABEL as usize).map(label);
    let width = COLUMNS_A_LABEL as usize;
    let axis: String = labels.map(|label| format!("{label:width$}")).collect();
    table.row([Cell::default(), Cell::left(axis.trim_end()).styled(DIM)]);
    table
}

/// The more of a column's time that went to an action, the taller its mark.
fn mark<'a>(runs: impl Iterator<Item = &'a Span>, column: Range<Duration>) -> char {
    let overlap = |span: &Span| {
        let end = span.end.map_or(column.end, |(end, _)| end.min(column.end));
        end.saturating_sub(span.start.max(column.start))
    };
    let time: Duration = runs.map(overlap).sum();
    match time.div_duration_f32(column.end - column.start) {
        0.0 => '·',
        ..0.5 => '▂',
        _ => '▆',
    }
}

fn diary(report: &Report, spans: &[Span]) -> Table {
    let spans = &spans[..spans.len().min(DIARY_ENTRIES)];
    let is_known = |&place: &usize| spans.iter().any(|span| span.inputs[place].is_some());
    let known = (0..report.inputs.len()).filter(is_known);
    let inputs = known
        .clone()
        .map(|place| Cell::right(&report.inputs[place].name));
    let choice = [
        Cell::left("chose"),
        Cell::right("score"),
        Cell::right("for"),
        Cell::left("ended"),
    ];
    let mut table = Table::new([Cell::right("at")].into_iter().chain(inputs).chain(choice));
    for span in spans {
        let inputs = known
            .clone()
            .map(|place| value(&report.inputs[place], span.inputs[place]));
        let (end, reason) = span.end.unzip();
        let choice = [
            Cell::left(&report.actions[span.action].name).styled(text::color(span.action)),
            Cell::right(span.score.map_or("-".into(), |it| text::fixed(it, 2))),
            Cell::right(seconds(end.unwrap_or(report.length) - span.start)),
            Cell::left(reason.map_or("not yet", |reason| reason.name())),
        ];
        let start = Cell::right(seconds(span.start));
        table.row([start].into_iter().chain(inputs).chain(choice));
    }
    table
}
