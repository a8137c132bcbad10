//! Times the `flat` workload in WebAssembly, under Node.js.

use super::builds::BUILDS;
use anyhow::Result;
use std::time::Instant;
use xshell::Shell;

const AGENTS: u32 = 100_000;
const TICKS: u32 = 100;

/// WebAssembly has no clock, so this times two whole runs, of which one has more ticks.
pub fn time_wasm(sh: &Shell) -> Result<()> {
    let brain = sh.read_file("benchmarks/brains/flat.toml")?;
    let builds = BUILDS.iter().filter(|it| it.name.starts_with("wasm32"));
    let programs = builds.map(|build| Ok((build, build.make(sh, "release")?)));
    let programs = programs.collect::<Result<Vec<_>>>()?;
    println!("| build | instructions | steady, ns |\n|---|---|---|");
    for (build, program) in programs {
        let set = build.sets[build.sets.len() - 1];
        let quickest = |ticks: u32| {
            (0..3).try_fold(f64::INFINITY, |quickest, _| {
                let start = Instant::now();
                program.ask(&format!("tick {set} {AGENTS} {ticks}\n{brain}"))?;
                anyhow::Ok(quickest.min(start.elapsed().as_secs_f64()))
            })
        };
        let seconds = quickest(2 * TICKS)? - quickest(TICKS)?;
        let nanoseconds = seconds * 1e9 / f64::from(AGENTS * TICKS);
        println!("| `{}` | `{set}` | {nanoseconds:.1} |", build.name);
    }
    Ok(())
}
