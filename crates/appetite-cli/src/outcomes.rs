//! `appetite test SCENARIO`: runs it on many seeds, and holds each run to its expectations.

use crate::failure::Failure;
use crate::numbers;
use crate::situation::path_word;
use crate::text::{self, BOLD, Cell, DIM, ERROR, GOOD, Table, printable};
use appetite::Brain;
use appetite_sandbox::{Figure, Outcome, Scenario, Setup};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The details of a result stand below its name.
const INDENT: usize = 13;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For a scenario")]
pub struct Runs {
    /// How many seeds to run [default: 20]
    #[arg(long, value_name = "N", value_parser = numbers::whole(1..=10_000))]
    seeds: Option<u64>,
    /// The first seed [default: 0]
    #[arg(long, value_name = "N", value_parser = numbers::whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// How much of the world's time each run takes [default: the scenario's `seconds`]
    #[arg(long, value_name = "S", value_parser = numbers::seconds)]
    seconds: Option<Duration>,
    /// Try this brain in place of the scenario's brain of its name, or of all that it can stand in for
    #[arg(long = "brain", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    stand_ins: Vec<PathBuf>,
}

/// What came of one scenario.
pub struct Tested<'a> {
    path: &'a Path,
    runs: &'a Runs,
    length: Duration,
    outcomes: Vec<Outcome>,
}

impl Runs {
    /// Tests each scenario. One that cannot be run is reported, and gives `None`. `others` are the files that are no scenarios.
    pub fn test<'a>(
        &'a self,
        paths: &[&'a PathBuf],
        others: &[&PathBuf],
    ) -> Result<Vec<Option<Tested<'a>>>, Failure> {
        if paths.is_empty() && *self != Self::default() {
            // A file that cannot be read may well be the scenario, and its mistake is the thing to mend.
            for path in others {
                Brain::load(path)?;
            }
            let message = "--seeds, --seed, --seconds and --brain are for a scenario: a brain's expectations are proved, not run";
            return Err(Failure::Usage(message.into()));
        }
        let tested = paths.iter().map(|path| self.test_one(path));
        Ok(tested.map(|it| it.map_err(Failure::report).ok()).collect())
    }

    fn test_one<'a>(&'a self, path: &'a Path) -> Result<Tested<'a>, Failure> {
        let scenario = Scenario::load(path)?;
        let brains = self.stand_ins.iter().map(Brain::load);
        let setup = Setup {
            brains: brains.collect::<Result<_, _>>()?,
            ..Setup::seeded(self.seed.unwrap_or(0))
        };
        let length = self.seconds.unwrap_or(scenario.length());
        let seeds = match scenario.expectations() {
            [] => 0,
            _ => self.seeds.unwrap_or(Scenario::SEEDS),
        };
        let progress = text::progress("Simulating", seeds * u64::from(Scenario::PARTS));
        let go_on = || {
            progress.inc(1);
            true
        };
        let outcomes = scenario.test(&setup, seeds, length, &go_on)?;
        Ok(Tested {
            path,
            runs: self,
            length,
            outcomes: outcomes.expect("nothing stops it"),
        })
    }
}

impl Tested<'_> {
    pub fn holds(&self) -> bool {
        self.outcomes.iter().all(Outcome::holds)
    }

    pub fn show(&self, out: &mut dyn Write) -> io::Result<()> {
        let file = printable(&self.path.display().to_string());
        let Some(first) = self.outcomes.first() else {
            let summary = "nothing to test, as it has no [[expect]]";
            return writeln!(out, "{BOLD}{file}{BOLD:#}: {summary}");
        };
        writeln!(
            out,
            "{BOLD}{file}{BOLD:#}: {} of {} hold, on {} of {} s",
            self.outcomes.iter().filter(|it| it.holds()).count(),
            self.outcomes.len(),
            text::counted(first.seeds.len() as u64, "seed"),
            self.length.as_secs_f64(),
        )?;
        for outcome in &self.outcomes {
            show(out, outcome, self.path)?;
            if let Some(&seed) = outcome.failing_seeds().first() {
                writeln!(out, "{:INDENT$}{}", "", self.command(seed))?;
            }
        }
        Ok(())
    }

    pub fn to_json(&self) -> impl Iterator<Item = Value> {
        self.outcomes.iter().map(|outcome| {
            let mut json = to_json(outcome, self.path);
            if let Some(&seed) = outcome.failing_seeds().first() {
                json["command"] = self.command(seed).into();
            }
            json
        })
    }

    /// The command that runs one of the seeds.
    fn command(&self, seed: u64) -> String {
        let mut command = format!("appetite run {} --seed {seed}", path_word(self.path));
        if let Some(seconds) = self.runs.seconds {
            command += &format!(" --seconds {}", seconds.as_secs_f64());
        }
        for brain in &self.runs.stand_ins {
            command += &format!(" --brain {}", path_word(brain));
        }
        command
    }
}

pub fn verdict(outcome: &Outcome) -> &'static str {
    if outcome.holds() { "holds" } else { "fails" }
}

/// An expectation's verdict, and a row for each of its figures.
pub fn show(out: &mut dyn Write, outcome: &Outcome, scenario: &Path) -> io::Result<()> {
    let expectation = &outcome.expectation;
    let style = if outcome.holds() { GOOD } else { ERROR };
    let name = printable(&expectation.name);
    write!(out, "  {style}{:9}{style:#}  {name}", verdict(outcome))?;
    if !outcome.holds() {
        let file = printable(&scenario.display().to_string());
        write!(out, "  {DIM}{file}:{}{DIM:#}", expectation.line)?;
    }
    let whose = match &expectation.agents[..] {
        [] => String::new(),
        kinds => format!("of {}", kinds.join(", ")),
    };
    let headings = ["lowest", "typical", "highest", "seeds"].map(Cell::right);
    let headings = [Cell::left(whose), Cell::left("wanted")]
        .into_iter()
        .chain(headings);
    let mut table = Table::new(headings);
    for (index, figure) in expectation.figures.iter().enumerate() {
        table.row(row(outcome, index, figure));
    }
    writeln!(out)?;
    for line in table.to_string().lines() {
        writeln!(out, "{:1$}{line}", "", INDENT - 2)?;
    }
    let seeds = text::counted(outcome.seeds.len() as u64, "seed");
    let (met, needed) = (outcome.met(), outcome.needed());
    writeln!(
        out,
        "{:INDENT$}Met on {met} of {seeds}, and needs {needed}.",
        ""
    )
}

fn row(outcome: &Outcome, index: usize, figure: &Figure) -> Vec<Cell> {
    let mut cells = vec![
        Cell::left(figure.subject.to_string()),
        Cell::left(figure.wanted()),
    ];
    let spread = outcome.spread(index);
    let values = spread.map_or([None; 3], |it| [it.lowest, it.median, it.highest].map(Some));
    cells.extend(values.map(|value| match value {
        Some(value) if figure.range.contains(&value) => Cell::right(figure.show(value)),
        Some(value) => Cell::right(figure.show(value)).styled(ERROR),
        None => Cell::right("-"),
    }));
    cells.push(Cell::right(outcome.figure_met(index).to_string()));
    cells.extend(spread.is_none().then(|| Cell::left("it never had a value")));
    cells
}

pub fn to_json(outcome: &Outcome, scenario: &Path) -> Value {
    let expectation = &outcome.expectation;
    let figures = expectation
        .figures
        .iter()
        .enumerate()
        .map(|(index, figure)| {
            let spread = outcome.spread(index);
            let readings = outcome.seeds.iter().map(|seed| seed.readings[index]);
            json!({
                "figure": figure.subject.to_string(),
                "wanted": [figure.range.start(), figure.range.end()],
                "lowest": spread.map(|it| it.lowest),
                "typical": spread.map(|it| it.median),
                "highest": spread.map(|it| it.highest),
                "met": outcome.figure_met(index),
                "by_seed": Vec::from_iter(readings.map(|it| it.map(|it| [it.lowest, it.highest]))),
            })
        });
    json!({
        "name": expectation.name,
        "verdict": verdict(outcome),
        "scenario": scenario.display().to_string(),
        "file": scenario.display().to_string(),
        "line": expectation.line,
        "agents": expectation.agents,
        "seeds": outcome.seeds.len(),
        "met": outcome.met(),
        "needed": outcome.needed(),
        "failing_seeds": outcome.failing_seeds(),
        "figures": Vec::from_iter(figures),
    })
}
