//! Measures Appetite, and prints the tables of `docs/reference/performance.md`.
//!
//! `cargo xtask bench` builds the programs that this runs, and passes their paths.

mod calls;
mod features;
mod game;
mod goals;
mod growth;
mod needs;
mod programs;
mod searches;
mod senses;
mod tuning;

use programs::Programs;
use std::time::Instant;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Other work on the machine slows everything for seconds at a time. So a table is measured whole
/// this many times, and each figure is the best of them.
const PASSES: usize = 3;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [appetite, peers, forage, plugin, chosen @ ..] = &arguments[..] else {
        return Err("run this as `cargo xtask bench`".into());
    };
    let programs = Programs {
        appetite,
        peers,
        forage,
        plugin,
        with_bevy: chosen.iter().any(|word| word == "--bevy"),
    };
    let tables: [(&str, &dyn Fn() -> Result); 11] = [
        ("goals", &|| goals::print(&programs)),
        ("peers", &|| programs.print_peers()),
        ("plugin", &|| programs.print_plugin()),
        ("widths", &|| programs.print_widths()),
        ("features", &features::print),
        ("searches", &searches::print),
        ("needs", &needs::print),
        ("senses", &senses::print),
        ("growth", &growth::print),
        ("saves", &calls::print_saves),
        ("tuning", &|| tuning::print(&programs)),
    ];
    let chosen: Vec<_> = chosen.iter().filter(|word| *word != "--bevy").collect();
    if let Some(unknown) = chosen
        .iter()
        .find(|word| tables.iter().all(|(name, _)| name != *word))
    {
        let names = tables.map(|(name, _)| name).join(", ");
        return Err(format!("there is no table `{unknown}`: pick from {names}").into());
    }
    for (name, print) in tables {
        if chosen.is_empty() || chosen.iter().any(|word| *word == name) {
            println!("\n## {name}\n");
            print()?;
        }
    }
    Ok(())
}

/// The lowest of each figure, over several passes.
fn best<const N: usize>(mut pass: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    (0..PASSES).try_fold([f64::INFINITY; N], |lowest, _| {
        let figures = pass()?;
        Ok(std::array::from_fn(|place| {
            lowest[place].min(figures[place])
        }))
    })
}

/// In nanoseconds.
fn time(work: impl FnOnce() -> Result) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_nanos() as f64)
}

/// The quickest of several runs.
fn quickest(runs: usize, mut work: impl FnMut() -> Result) -> Result<f64> {
    (0..runs).try_fold(f64::INFINITY, |quickest, _| {
        Ok(quickest.min(time(&mut work)?))
    })
}

fn brain_file(name: &str) -> String {
    format!("benchmarks/brains/{name}.toml")
}

fn heading(columns: &[&str]) {
    println!(
        "| {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    );
}

fn ratio(workload: &str, measured: f64, (base_name, base): (&str, f64), goal: f64) {
    let ratio = measured / base;
    println!(
        "| {workload} | {} | {base_name}: {} | {ratio:.2} | ≤ {goal} | {} |",
        duration(measured),
        duration(base),
        verdict(ratio, goal)
    );
}

fn limit(workload: &str, measured: f64, goal: f64, unit: &str) {
    println!(
        "| {workload} | {measured:.1} {unit} | | | ≤ {goal} {unit} | {} |",
        verdict(measured, goal)
    );
}

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..100.0 => format!("{nanoseconds:.1} ns"),
        ..10_000.0 => format!("{nanoseconds:.0} ns"),
        _ => format!("{:.0} µs", nanoseconds / 1000.0),
    }
}

fn verdict(measured: f64, goal: f64) -> String {
    if measured <= goal {
        "yes".into()
    } else {
        format!("**no**, {:.0}% over", (measured / goal - 1.0) * 100.0)
    }
}
