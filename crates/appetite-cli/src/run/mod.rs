//! `appetite run`: simulates a world, and reports what its agents did.

mod churn;
mod json;
mod page;
mod summary;
mod timeline;
mod world;

use crate::failure::Failure;
use crate::numbers;
use crate::text::{self, BOLD};
use appetite::{Brain, Error};
use appetite_sandbox::{Film, Report, Setup, Simulation};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;
use world::World;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(arg_required_else_help = true)]
#[command(after_help = text::examples(&[
    ("appetite run village", "ten minutes of village life"),
    ("appetite run village --report village.html", "a page that replays it, with every score"),
    ("appetite run village --seconds 3600 --agents 50 --seed 7", "a longer run of another, larger village"),
    ("appetite run scenario.toml", "a world of your own, as `appetite new` writes it"),
    ("appetite run village --brain mine.toml", "your brain in the village"),
    ("appetite run village --dithers", "who went back on a choice within a second, and how"),
    ("appetite run village --record day.jsonl", "keep the run for `appetite replay`"),
]))]
pub struct Arguments {
    #[arg(value_name = "DEMO|SCENARIO", help = world::help(), value_hint = clap::ValueHint::FilePath)]
    world: PathBuf,
    /// Try this brain in place of the world's brain of its name, or of all that it can stand in for
    #[arg(long = "brain", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    brains: Vec<PathBuf>,
    /// How much of the world's time to simulate [default: the scenario's `seconds`, or 600]
    #[arg(long, value_name = "S", value_parser = numbers::seconds)]
    seconds: Option<Duration>,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = numbers::whole(0..=u64::MAX))]
    seed: u64,
    /// How many agents live there [default: as the world has it]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::whole(1..=1_000_000))]
    agents: Option<u64>,
    /// List the events that led to each dither
    #[arg(long)]
    dithers: bool,
    /// Record the run, for `appetite replay`
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    record: Option<PathBuf>,
    /// Write a page that replays the run, with timelines and plots
    #[arg(long, value_name = "FILE.html", value_hint = clap::ValueHint::FilePath)]
    report: Option<PathBuf>,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let &Arguments { seed, agents, .. } = arguments;
    let brains = arguments
        .brains
        .iter()
        .map(Brain::load)
        .collect::<Result<_, _>>()?;
    let setup = Setup {
        seed,
        agents,
        brains,
    };
    let world = World::find(&arguments.world)?;
    let length = arguments.seconds.unwrap_or(world.length());
    let mut simulation = world.start(&setup)?;
    if let Some(path) = &arguments.report {
        page::check_path(path, arguments.record.as_deref())?;
    }
    let mut page = arguments.report.as_ref().map(|it| (it, Film::default()));
    let recording = arguments.record.clone().unwrap_or_default();
    let unwritable = Failure::cannot("write the recording", &recording);
    // This is the first step to change a file, so it comes after all that can refuse the run.
    if let Some(path) = &arguments.record {
        let started = simulation.crowd_mut().start_recording_to(path);
        started.map_err(unwritable)?;
    }

    let film = page.as_mut().map(|(_, film)| film);
    simulate("Simulating", &mut simulation, length, film)?;

    // The page, the recording and the text may each fail without spoiling the others.
    let recorded = simulation.crowd_mut().stop_recording().map_err(unwritable);
    let report = simulation.report();
    let written = page.map_or(Ok(()), |(path, mut film)| {
        // Who dithers or churns is known only at the end, so those agents are filmed in a second, equal run.
        if !report.first_dithers.is_empty() || !report.churn.is_empty() {
            film = Film::following(&report.first_dithers).and_churn(&report.churn);
            simulation = world.start(&setup)?;
            simulate("Filming", &mut simulation, length, Some(&mut film))?;
        }
        page::write(path, &page::html(film, &report, simulation.crowd(), seed))
    });
    let shown = show(out, &report, arguments);
    written.and(recorded).and(shown)?;
    if let Some(path) = arguments.report.as_ref().filter(|_| !arguments.json) {
        let path = text::printable(&path.to_string_lossy());
        writeln!(out, "\nOpen {BOLD}{path}{BOLD:#} to watch the run.")?;
    }
    Ok(())
}

fn show(out: &mut dyn Write, report: &Report, arguments: &Arguments) -> Result<(), Failure> {
    let seed = arguments.seed;
    if arguments.json {
        writeln!(out, "{}", json::report(report, seed, arguments.dithers))?;
        return Ok(());
    }

    let title = text::printable(&report.title.world);
    let length = report.length.as_secs_f64();
    let noun = if report.agents == 1 {
        &report.title.agent
    } else {
        &report.title.agents
    };
    let agents = format!(
        "{} {}",
        text::grouped(report.agents as u64),
        text::printable(noun)
    );
    writeln!(
        out,
        "{BOLD}{title}{BOLD:#}: {agents} for {length} s, seed {seed}\n"
    )?;
    writeln!(out, "{}", summary::actions(report))?;
    writeln!(out, "{}", summary::inputs(report))?;
    if !report.facts.is_empty() {
        writeln!(out, "{}", summary::facts(report))?;
    }
    summary::churn(out, report)?;
    summary::dithers(out, report, arguments.dithers)?;
    Ok(timeline::show(
        out,
        report,
        &text::printable(&report.title.agent),
    )?)
}

fn simulate(
    title: &'static str,
    simulation: &mut Simulation,
    length: Duration,
    mut film: Option<&mut Film>,
) -> Result<(), Error> {
    let progress = text::progress(title, length.as_millis() as u64);
    while simulation.elapsed() < length {
        match &mut film {
            Some(film) => simulation.step_filmed(film)?,
            None => simulation.step()?,
        }
        progress.set_position(simulation.elapsed().as_millis() as u64);
    }
    Ok(())
}
