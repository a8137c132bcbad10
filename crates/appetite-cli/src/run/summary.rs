//! A report's figures for the whole crowd, for people.

use super::churn::{self, MOST_LISTED, Notice};
use crate::text::{self, Cell, DIM, Table, WARNING, printable};
use appetite::Moment;
use appetite_sandbox::{ActionReport, InputReport, Report, TimedEvent};
use std::cmp::Reverse;
use std::io::{self, Write};
use std::time::Duration;

pub fn actions(report: &Report) -> Table {
    let mut table = Table::new([
        Cell::left("action"),
        Cell::right("time"),
        Cell::default(),
        Cell::right("starts"),
        Cell::right("median"),
        Cell::left("how it ended"),
    ]);
    let shares = report.actions.iter().map(|action| action.share);
    let most = shares.fold(report.nothing_share, f64::max);
    for (place, action) in report.actions.iter().enumerate() {
        let color = text::color(place);
        table.row([
            Cell::left(&action.name).styled(color),
            Cell::right(text::percent(action.share)),
            Cell::left(text::bar(action.share / most, 14)).styled(color),
            Cell::right(text::grouped(action.starts)),
            Cell::right(action.median.map_or("-".into(), seconds)),
            Cell::left(ends(action)),
        ]);
    }
    let nothing = [
        Cell::left("(nothing)"),
        Cell::right(text::percent(report.nothing_share)),
        Cell::left(text::bar(report.nothing_share / most, 14)),
    ];
    table.row(nothing.map(|cell| cell.styled(DIM)));
    table
}

/// The commonest first, and then the orders that never started.
pub fn ends(action: &ActionReport) -> String {
    let mut ends = Vec::from_iter(&action.ends);
    ends.sort_by_key(|&(_, count)| Reverse(count));
    let ends = ends.iter();
    let ends = ends.map(|&(reason, &count)| format!("{} {reason}", text::grouped(count)));
    let dropped = format!("{} dropped", text::counted(action.dropped, "order"));
    let dropped = (action.dropped > 0).then_some(dropped);
    Vec::from_iter(ends.chain(dropped)).join(", ")
}

pub fn facts(report: &Report) -> Table {
    let mut table = Table::new([Cell::left("the world counted"), Cell::default()]);
    for fact in &report.facts {
        table.row([Cell::left(&fact.name), Cell::right(amount(fact.value))]);
    }
    table
}

pub fn amount(value: f64) -> String {
    match value {
        whole if whole >= 0.0 && whole.fract() == 0.0 => text::grouped(whole as u64),
        value => format!("{value:.1}"),
    }
}

pub fn inputs(report: &Report) -> Table {
    let mut table = Table::new([
        Cell::left("input"),
        Cell::right("lowest"),
        Cell::right("highest"),
        Cell::left("within its range"),
    ]);
    for input in &report.inputs {
        let (low, high) = input.extremes.clone().map(|it| it.into_inner()).unzip();
        let ends = [*input.range.start(), *input.range.end()];
        let [from, to] = ends.map(|end| name(input, end).map_or(text::short(end), String::from));
        table.row([
            Cell::left(&input.name),
            value(input, low),
            value(input, high),
            Cell::left(format!("{from} {} {to}", reach(input))).styled(DIM),
        ]);
    }
    table
}

/// A line for an input's range, thick where its values have been.
fn reach(input: &InputReport) -> String {
    const WIDTH: u8 = 24;
    let (from, to) = input.range.clone().into_inner();
    let edge = |column: u8| from + (to - from) * f32::from(column) / f32::from(WIDTH);
    let mark = |column| match &input.extremes {
        Some(seen) if *seen.start() <= edge(column + 1) && *seen.end() >= edge(column) => '━',
        _ => '┄',
    };
    (0..WIDTH).map(mark).collect()
}

fn name(input: &InputReport, value: f32) -> Option<&str> {
    let mut names = input.values.iter().zip(0_u16..);
    names.find_map(|(name, index)| (f32::from(index) == value).then_some(&**name))
}

/// By name, or else to about a hundredth of the input's range.
pub fn value(input: &InputReport, value: Option<f32>) -> Cell {
    if let Some(name) = value.and_then(|value| name(input, value)) {
        return Cell::right(name);
    }
    let decimals = match input.range.end() - input.range.start() {
        ..5.0 => 2,
        5.0..50.0 => 1,
        _ => 0,
    };
    Cell::right(value.map_or("-".into(), |value| format!("{value:.decimals$}")))
}

pub fn seconds(time: Duration) -> String {
    format!("{:.1} s", time.as_secs_f64())
}

pub fn churn(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    if let Some(starts) = churn::starts(report) {
        writeln!(out, "  {}", printable(&starts))?;
    }
    for churn in report.churn.iter().take(MOST_LISTED) {
        let Notice {
            what,
            example,
            help,
        } = churn::notice(churn, report);
        writeln!(out, "  {WARNING}Churn:{WARNING:#} {}", printable(&what))?;
        writeln!(out, "    At worst, {}", printable(&example))?;
        writeln!(out, "    {DIM}{help}{DIM:#}")?;
    }
    match report.churn.len().saturating_sub(MOST_LISTED) {
        0 => Ok(()),
        more => writeln!(
            out,
            "  {DIM}… and {more} more kinds of churn, which --json lists.{DIM:#}"
        ),
    }
}

pub fn dithers(out: &mut dyn Write, report: &Report, list: bool) -> io::Result<()> {
    let starts = text::counted(report.starts(), "start");
    if report.dithers == 0 {
        let meaning = "nobody went back on a choice within a second";
        return writeln!(out, "  No dithers in {starts}: {meaning}.");
    }
    let dithers = text::counted(report.dithers, "dither");
    let share = text::percent(report.dithers as f64 / report.starts() as f64);
    let meaning = "going back on a choice within a second";
    writeln!(out, "  {dithers} in {starts} ({share}): {meaning}.")?;
    if !list {
        return writeln!(out, "  {DIM}--dithers shows what led to each.{DIM:#}");
    }

    let mut table = Table::new([Cell::right("agent"), Cell::right("at"), Cell::left("event")]);
    for (index, dither) in report.first_dithers.iter().enumerate() {
        if index > 0 {
            table.row([]);
        }
        for timed_event in &dither.events {
            let agent = Cell::right(dither.agent.to_string());
            table.row([
                agent,
                Cell::right(seconds(timed_event.time)),
                tell(timed_event),
            ]);
        }
    }
    write!(out, "\n{table}")?;
    match report.dithers - report.first_dithers.len() as u64 {
        0 => Ok(()),
        more => writeln!(out, "\n  … and {} more.", text::grouped(more)),
    }
}

fn tell(timed_event: &TimedEvent) -> Cell {
    let what = match (timed_event.moment, timed_event.score) {
        (Moment::Start, Some(score)) => format!("starts, scoring {}", text::fixed(score, 3)),
        (Moment::Start, None) => "starts".into(),
        (Moment::End(reason), _) => format!("ends: {reason}"),
        (Moment::Dropped, _) => "was ordered, and is dropped".into(),
        _ => "comes to its next step".into(),
    };
    Cell::left(format!("{} {what}", timed_event.action))
}
