//! `appetite replay`: reruns a recording, alone or against another brain.

use crate::failure::Failure;
use crate::recording;
use crate::text::{self, BOLD, Cell, DIM, GOOD, Table};
use appetite::Brain;
use appetite::script::{Difference, Replay};
use serde_json::json;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

const MOST_LISTED: usize = 10;

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite run village --record day.jsonl", "make a recording"),
    ("appetite replay day.jsonl", "check that it reruns to the same events"),
    ("appetite replay day.jsonl --brain villager.toml", "see where a retuned brain would have chosen otherwise"),
    ("appetite replay day.jsonl --find 'hunger >= 90 and doing.work'", "who worked on while starving, and when"),
]))]
pub struct Arguments {
    /// The recording
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// Show where this brain would have chosen otherwise than the recorded one of its name
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    brain: Option<PathBuf>,
    /// The recorded brain that it stands in for, if their names differ
    #[arg(long = "as", value_name = "NAME", requires = "brain")]
    name: Option<String>,
    /// List who met this condition, and when. It reads inputs, constants, doing.ACTION, elapsed and time
    #[arg(
        long,
        value_name = "EXPRESSION",
        conflicts_with = "brain",
        allow_hyphen_values = true
    )]
    find: Option<String>,
    /// Print every difference or find, as one line of JSON
    #[arg(long)]
    json: bool,
}

struct Findings {
    differences: Vec<Difference>,
    /// The number of a last line that was incomplete.
    cut_short: Option<u64>,
}

pub fn replay(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(expression) = &arguments.find {
        return recording::find::find(&arguments.file, expression, arguments.json, out);
    }
    let mut replay = Replay::new(recording::folder(&arguments.file));
    let mut rival = None;
    if let Some(path) = &arguments.brain {
        let brain = Brain::load(path)?;
        let brain = brain.with_name(arguments.name.as_deref().unwrap_or(brain.name()))?;
        rival = Some(brain.name().to_owned());
        replay = replay.with_brain(brain);
    }
    let findings = rerun(&mut replay, &arguments.file)?;
    if let Some(cause) = why_nothing_was_compared(&replay, rival.as_deref(), &arguments.file) {
        let ending = findings
            .cut_short
            .map(|line| format!(" (it breaks off in line {line})"));
        return Err(Failure::Input(cause + &ending.unwrap_or_default()));
    }

    if arguments.json {
        writeln!(out, "{}", to_json(&findings, &replay))?;
    } else {
        show(out, &findings, &replay, rival.is_some())?;
    }
    if replay.is_faithful() {
        return Ok(());
    }
    Err(Failure::Input(recording::UNFAITHFUL.into()))
}

fn why_nothing_was_compared(replay: &Replay, rival: Option<&str>, path: &Path) -> Option<String> {
    let names = Vec::from_iter(replay.crowd().brains().map(Brain::name));
    let compared = replay.compared();
    let file = path.display();
    Some(match rival {
        _ if names.is_empty() => recording::none_in(path),
        Some(rival) if !replay.has_met_brain() => format!(
            "the recording has no brain named `{rival}`: say with `--as NAME` which it stands in for, out of `{}`",
            names.join("`, `")
        ),
        _ if replay.ticks() == 0 => {
            format!("{file} has no tick, so there is nothing to compare: record for longer")
        }
        Some(rival) if compared.turns == 0 => format!(
            "no agent with the brain `{rival}` takes a turn in {file}, so there is nothing to compare: \
             record such an agent, or name another brain with `--as NAME`"
        ),
        None if compared.ticks == 0 => format!(
            "{file} is a script with no recorded events, so there is nothing to compare: \
             play it with `appetite script`, or try another brain on it with `--brain FILE`"
        ),
        _ => return None,
    })
}

fn rerun(replay: &mut Replay, path: &Path) -> Result<Findings, Failure> {
    let mut differences = Vec::new();
    let cut_short = recording::read(path, |line| {
        differences.extend(replay.play(line).map_err(|error| error.to_string())?);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(Findings {
        differences,
        cut_short,
    })
}

fn to_json(findings: &Findings, replay: &Replay) -> serde_json::Value {
    let differences = findings.differences.iter().map(|difference| {
        json!({
            "tick": difference.tick,
            "seconds": difference.time.as_secs_f64(),
            "agent": difference.agent.get(),
            "recorded": difference.recorded,
            "replayed": difference.replayed,
            "guessed": difference.guessed,
        })
    });
    let compared = replay.compared();
    json!({
        "ticks": replay.ticks(),
        "differences": Vec::from_iter(differences),
        "cut_short": findings.cut_short.is_some(),
        "compared": {
            "ticks": compared.ticks,
            "events": compared.events,
            "turns": compared.turns,
            "guessed_turns": compared.guessed_turns,
        },
    })
}

/// Claims no more than was compared.
fn show_agreement(out: &mut dyn Write, replay: &Replay, has_rival: bool) -> io::Result<()> {
    let compared = replay.compared();
    let (ticks, agreement) = match compared.events {
        _ if has_rival => (replay.ticks(), "this brain chooses as the recorded one did"),
        0 => (
            compared.ticks,
            "neither the recording nor the rerun has an event",
        ),
        _ => (compared.ticks, "every event is as recorded"),
    };
    let counted = text::counted(ticks, "tick");
    writeln!(
        out,
        "{GOOD}No differences{GOOD:#} in {counted}: {agreement}."
    )?;
    if ticks < replay.ticks() {
        let others = text::counted(replay.ticks() - ticks, "more tick");
        writeln!(out, "Not compared: {others} with no recorded events.")?;
    }
    if compared.guessed_turns > 0 {
        let turns = text::counted(compared.guessed_turns, "turn");
        writeln!(
            out,
            "In {turns} it had to guess a lazy value that the recording lacks."
        )?;
    }
    Ok(())
}

fn show(
    out: &mut dyn Write,
    findings: &Findings,
    replay: &Replay,
    has_rival: bool,
) -> io::Result<()> {
    let differences = &findings.differences;
    recording::show_break(out, findings.cut_short)?;
    if differences.is_empty() {
        return show_agreement(out, replay, has_rival);
    }
    let ticks = text::counted(replay.ticks(), "tick");
    let count = text::counted(differences.len() as u64, "difference");
    writeln!(out, "{BOLD}{count}{BOLD:#} in {ticks}\n")?;

    let headings = || {
        [
            "recorded",
            if has_rival { "this brain" } else { "replayed" },
        ]
        .map(Cell::left)
    };
    if has_rival {
        let mut tally = BTreeMap::new();
        for difference in differences {
            *tally
                .entry([&difference.recorded, &difference.replayed])
                .or_insert(0) += 1;
        }
        let mut tally = Vec::from_iter(tally);
        tally.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        let mut commonest = Table::new([Cell::right("times")].into_iter().chain(headings()));
        for (choices, times) in tally.into_iter().take(MOST_LISTED) {
            commonest.row(
                [Cell::right(text::grouped(times))]
                    .into_iter()
                    .chain(choices.map(Cell::left)),
            );
        }
        writeln!(out, "{commonest}")?;
    }

    let mut earliest = Table::new(
        [Cell::right("at"), Cell::right("agent")]
            .into_iter()
            .chain(headings()),
    );
    for difference in differences.iter().take(MOST_LISTED) {
        earliest.row([
            Cell::right(format!("{:.2} s", difference.time.as_secs_f64())),
            Cell::right(difference.agent.to_string()),
            Cell::left(&difference.recorded),
            Cell::left(&difference.replayed),
            Cell::left(if difference.guessed {
                "with a guessed lazy value"
            } else {
                ""
            })
            .styled(DIM),
        ]);
    }
    write!(out, "{earliest}")?;
    match differences.len().saturating_sub(MOST_LISTED) {
        0 => Ok(()),
        more => writeln!(
            out,
            "  {DIM}and {} more, which --json lists{DIM:#}",
            text::grouped(more as u64)
        ),
    }
}
