//! Times `appetite tune`, as a whole command.

use crate::programs::Programs;
use crate::{Result, heading};
use appetite_sandbox::{Demo, Scenario, Setup};
use serde_json::Value;
use std::fs;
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
    let (tuned, seconds) = tune(programs, &["docs/tools/companion.toml"])?;
    let length = |key: &str| tuned[key].as_array().map_or(0, Vec::len);
    let all = length("results");
    let proved = |key: &str| format!("{} of {all} proved", tuned[key]);
    let [before, after] = ["proved_before", "proved_after"].map(proved);
    let edits = length("edits");
    let goal = "24 of 25, in under 41 edits and 60 s";
    println!("| the companion | {before} | {after} | {edits} | {seconds:.1} | {goal} |");
    village(programs)
}

const WORKING_VILLAGE: &str = "
[[expect]]
share.work = [0.35, 0.45]
input.hunger = [0, 95]
";

fn village(programs: &Programs) -> Result {
    let folder = tempfile::tempdir()?;
    for (name, text) in Demo::named("village").ok_or("there is no village")?.files() {
        let added = if *name == "scenario.toml" {
            WORKING_VILLAGE
        } else {
            ""
        };
        fs::write(folder.path().join(name), format!("{text}{added}"))?;
    }
    let scenario = folder.path().join("scenario.toml");
    let seeds_met = || -> Result<usize> {
        let scenario = Scenario::load(&scenario)?;
        // Tuning runs the first 20 seeds, and those from a million on.
        let outcomes = scenario.test(&Setup::seeded(1000), 40, scenario.length(), &|| true)?;
        Ok(outcomes.ok_or("the test was stopped")?[0].met())
    };
    let before = seeds_met()?;
    let (tuned, seconds) = tune(programs, &[&scenario.to_string_lossy(), "--write"])?;
    let brain = &tuned["brains"][0];
    if brain["proved"] != brain["expectations"] {
        return Err("the villager's own expectations are no longer proved".into());
    }
    let [before, after] = [before, seeds_met()?].map(|met| format!("{met} of 40 new seeds"));
    let edits = tuned["edits"].as_array().map_or(0, Vec::len);
    let goal = "36 of 40, in under 180 s";
    println!("| the village | {before} | {after} | {edits} | {seconds:.1} | {goal} |");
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
