//! `appetite bench`: what a brain's decisions cost, in time and in memory.
//!
//! A round is a tick of 1/60 s and the reading of every event. After four rounds to warm up, it
//! runs for a second and at least five rounds. The bytes are the crowd's whole heap, without the
//! event queue.
//!
//! N targets of each kind, and the agents, are scattered over a square of side 10√N. An agent moves
//! and turns whenever it gets new inputs. Looking and measuring are timed too, but nothing is
//! emitted, and lazy inputs are set like any other.

mod heap;
mod measure;
mod workload;

use crate::failure::Failure;
use crate::numbers;
use crate::text::{self, BOLD, Cell, DIM, Table, WARNING};
use appetite::{Brain, Simd, Threads};
use measure::Measurement;
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;
use workload::Variant;

/// A failed allocation ends the process with no advice, so larger workloads are refused first.
const MOST_BYTES: u64 = 8 << 30;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = text::examples(&[
    ("appetite bench brain.toml", "100,000 agents, few of whom change their minds"),
    ("appetite bench brain.toml --agents 1000000 --variant churn", "a million, all with new inputs on every tick"),
    ("appetite bench forager.toml --agents 10000 --targets 10000", "a brain whose actions take targets"),
]))]
pub struct Arguments {
    /// The brain's file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    brain: PathBuf,
    /// How many agents
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = numbers::whole(1..=10_000_000))]
    agents: u64,
    /// How often inputs change
    #[arg(long, default_value = "steady")]
    variant: Variant,
    /// How many targets of each kind
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = numbers::whole(0..=10_000_000))]
    targets: u64,
    /// How many threads share the choosing
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = numbers::whole(1..=256))]
    threads: u64,
    /// The vector instructions to score with, such as scalar or avx2 [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = simd)]
    simd: Option<Simd>,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn bench(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let brain = Brain::load(&arguments.brain)?;
    check_size(&brain, arguments, 0)?;
    let name = text::printable(brain.name());
    let lacks_targets = arguments.targets == 0
        && brain
            .actions()
            .any(|it| it.target().is_some_and(|kind| kind.grid().is_none()));
    let measures_nothing = arguments.targets == 0 && has_measures(&brain);
    let threads = Threads::new(arguments.threads as usize);
    let threads = threads.map_err(|cause| {
        Failure::Input(format!(
            "cannot start the threads: {cause}: lower --threads"
        ))
    })?;
    let measurement = measure::measure(brain, &threads, arguments)?;

    if arguments.json {
        writeln!(out, "{}", to_json(&measurement, arguments))?;
    } else {
        show(out, &name, &measurement, arguments)?;
    }
    if lacks_targets {
        warn("with no targets, the actions that take one cost nothing: add `--targets 1000`");
    } else if measures_nothing {
        warn("with no targets, measures have nothing to count: add `--targets 1000`");
    }
    if cfg!(debug_assertions) {
        warn("this is a debug build, and slow: build with `--release`");
    }
    Ok(())
}

fn has_measures(brain: &Brain) -> bool {
    let fields = brain.kinds().flat_map(|kind| kind.fields());
    brain.inputs().chain(fields).any(|it| it.is_measured())
}

fn warn(message: &str) {
    let _ = writeln!(anstream::stderr(), "{WARNING}note:{WARNING:#} {message}");
}

fn simd(name: &str) -> Result<Simd, String> {
    let available = Simd::available();
    let found = available.iter().find(|simd| simd.name() == name);
    found.copied().ok_or_else(|| {
        let names: Vec<_> = available.iter().map(|simd| simd.name()).collect();
        format!("on this CPU, pick from {}", names.join(", "))
    })
}

/// A rough guess: what an agent, a target or a memory always takes, and room for each column to double.
fn check_size(brain: &Brain, arguments: &Arguments, memories: u64) -> Result<(), Failure> {
    let row = |values: usize| 200 + 8 * values as u64;
    let targets: u64 = brain.kinds().map(|kind| row(kind.fields().len())).sum();
    let seen = brain.kinds().filter(|kind| kind.sight().is_some());
    let memory = seen.map(|kind| row(kind.fields().len())).max().unwrap_or(0);
    let bytes = (arguments.agents * row(brain.inputs().len()) + arguments.targets * targets)
        .saturating_add(memories.saturating_mul(memory));
    if bytes <= MOST_BYTES {
        return Ok(());
    }
    Err(Failure::Usage(format!(
        "with this brain that could take {} GiB, and the limit is {}: lower --agents or --targets",
        bytes.div_ceil(1 << 30),
        MOST_BYTES >> 30
    )))
}

fn to_json(measurement: &Measurement, arguments: &Arguments) -> serde_json::Value {
    let hundredths = |number: f64| (number * 100.0).round() / 100.0;
    let histogram = measurement.histogram.iter().map(|(_, count)| count);
    json!({
        "ns_per_decision": hundredths(measurement.ns_per_decision),
        "median_round_ms": milliseconds(measurement.median_round),
        "worst_round_ms": milliseconds(measurement.worst_round),
        "bytes_per_agent": hundredths(measurement.bytes_per_agent),
        "simd": measurement.simd.name(),
        "histogram": Vec::from_iter(histogram),
        "agents": arguments.agents,
        "targets": arguments.targets,
        "threads": arguments.threads,
        "variant": arguments.variant.name(),
        "rounds": measurement.rounds,
    })
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1e6
}

fn show(
    out: &mut dyn Write,
    name: &str,
    measurement: &Measurement,
    arguments: &Arguments,
) -> io::Result<()> {
    let agents = text::counted(arguments.agents, "agent");
    let targets = match arguments.targets {
        0 => String::new(),
        count => format!(", {} of each kind", text::counted(count, "target")),
    };
    let threads = text::counted(arguments.threads, "thread");
    let variant = arguments.variant.name();
    let simd = measurement.simd;
    writeln!(
        out,
        "{BOLD}{name}{BOLD:#}: {agents}{targets}, {variant}, {simd}, {threads}\n"
    )?;

    let best = format!("the best of {}", text::counted(measurement.rounds, "round"));
    let median = format!(
        "the median is {:.3}",
        milliseconds(measurement.median_round)
    );
    let mut figures = Table::default();
    for (figure, decimals, unit, note) in [
        (measurement.ns_per_decision, 1, "ns a decision", &*best),
        (
            milliseconds(measurement.worst_round),
            3,
            "ms the worst round",
            &median,
        ),
        (
            measurement.bytes_per_agent,
            1,
            "bytes an agent",
            "the event queue aside",
        ),
    ] {
        let figure = Cell::right(format!("{figure:.decimals$}")).styled(BOLD);
        figures.row([figure, Cell::left(unit), Cell::left(note).styled(DIM)]);
    }

    let mut choices = Table::new([Cell::left("first choice"), Cell::right("agents")]);
    let counts = measurement.histogram.iter().map(|&(_, count)| count);
    let most = counts.clone().max();
    let idle = arguments.agents - counts.sum::<u64>();
    for (place, (action, count)) in measurement.histogram.iter().enumerate() {
        let bar = text::bar(*count as f64 / most.unwrap_or(1).max(1) as f64, 30);
        let bar = Cell::left(bar).styled(text::color(place));
        choices.row([Cell::left(action), Cell::right(text::grouped(*count)), bar]);
    }
    if idle > 0 {
        choices.row([Cell::left("(none)"), Cell::right(text::grouped(idle))]);
    }
    write!(out, "{figures}\n{choices}")
}
