//! Reading a recording: line by line, in search of an expression, or up to one moment.

pub mod find;
pub mod moment;

use crate::failure::Failure;
use crate::lines::Lines;
use crate::text;
use appetite::internals::{Played, Rerun};
use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

pub const UNFAITHFUL: &str =
    "the rerun parts from the recording: it was edited, or made by another version of Appetite";

/// Gives each line to `play`, until that breaks off. Returns the number of a last line that was incomplete.
pub fn read(
    path: &Path,
    mut play: impl FnMut(&str) -> Result<ControlFlow<()>, String>,
) -> Result<Option<u64>, Failure> {
    let unreadable = Failure::cannot("read", path);
    let file = File::open(path).map_err(unreadable)?;
    let progress = text::progress("Replaying", file.metadata().map_err(unreadable)?.len());
    let mut lines = Lines::new(progress.wrap_read(file)).map_err(unreadable)?;
    while let Some(line) = lines.read().map_err(unreadable)? {
        let text = line.text.map_err(|flaw| format!("the line {flaw}"));
        match text.and_then(|text| play(&text)) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            // A crash or a full disk leaves the last line without its end.
            Err(_) if !line.is_ended => return Ok(Some(line.number)),
            Err(cause) => {
                let place = format!("{}:{}", path.display(), line.number);
                return Err(Failure::Input(format!("{place}: {cause}")));
            }
        }
    }
    Ok(None)
}

pub fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

pub fn none_in(path: &Path) -> String {
    let file = path.display();
    format!("{file} holds no recording: make one with `appetite run village --record FILE`")
}

/// Reruns a recording, and calls `look` after each tick. A tick that is not as recorded is an error.
fn rerun_ticks(
    path: &Path,
    rerun: &mut Rerun,
    mut look: impl FnMut(&Rerun) -> ControlFlow<()>,
) -> Result<Option<u64>, Failure> {
    let mut is_faithful = true;
    let cut_short = read(path, |line| {
        Ok(match rerun.play(line)? {
            Played::Tick { is_faithful: true } => look(rerun),
            Played::Tick { .. } => {
                is_faithful = false;
                ControlFlow::Break(())
            }
            _ => ControlFlow::Continue(()),
        })
    })?;
    let cause = match rerun.time() {
        time if !is_faithful => format!("at {} s, {UNFAITHFUL}", time.as_secs_f64()),
        _ if rerun.crowd().brains().len() == 0 => none_in(path),
        Duration::ZERO => format!("{} has no tick: record for longer", path.display()),
        _ => return Ok(cut_short),
    };
    Err(Failure::Input(cause))
}

/// The fewest digits that `--at` takes for the tick from `start` to `end`.
fn seconds_within(start: Duration, end: Duration) -> f64 {
    let units = (0..=9).rev().map(|zeros| 10_u128.pow(zeros));
    let mut times = units.map(|unit| end.as_nanos() / unit * unit);
    let nanos = times.find(|&time| time > start.as_nanos());
    nanos.unwrap_or(end.as_nanos()) as f64 / 1e9
}

pub fn show_break(out: &mut dyn Write, cut_short: Option<u64>) -> io::Result<()> {
    match cut_short {
        Some(line) => writeln!(
            out,
            "The recording breaks off in line {line}, which is left out."
        ),
        None => Ok(()),
    }
}
