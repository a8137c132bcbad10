//! Times `appetite tune`, as a whole command.

use crate::programs::Programs;
use crate::{Result, heading};
use serde_json::Value;
use std::process::Command;
use std::time::Instant;

pub fn print(programs: &Programs) -> Result {
    heading(&[
        "`appetite tune`",
        "before",
        "after",
        "edits",
        "seconds",
        "goal",
    ]);
    let (tuned, seconds) = tune(programs, &["docs/companion.toml"])?;
    let length = |key: &str| tuned[key].as_array().map_or(0, Vec::len);
    let all = length("results");
    let proved = |key: &str| format!("{} of {all} proved", tuned[key]);
    let [before, after] = ["proved_before", "proved_after"].map(proved);
    let edits = length("edits");
    let goal = "24 of 25, in under 41 edits and 60 s";
    println!("| the companion | {before} | {after} | {edits} | {seconds:.1} | {goal} |");
    Ok(())
}

/// The command's JSON, and its seconds. It exits with 1 unless everything holds, so its status is not looked at.
fn tune(programs: &Programs, arguments: &[&str]) -> Result<(Value, f64)> {
    let start = Instant::now();
    let mut command = Command::new(programs.appetite);
    let output = command.args(["tune", "--json"]).args(arguments).output()?;
    let seconds = start.elapsed().as_secs_f64();
    let json = serde_json::from_slice(&output.stdout);
    let json = json.map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok((json, seconds))
}
