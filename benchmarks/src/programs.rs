//! Runs `appetite bench`, the peers, and the Bevy plugin's benchmark.

use crate::{Result, best, brain_file, heading};
use serde_json::Value;
use std::process::Command;

pub struct Programs<'a> {
    pub appetite: &'a str,
    pub peers: &'a str,
    pub forage: &'a str,
    pub plugin: &'a str,
    pub with_bevy: bool,
}

pub struct Figures {
    pub nanoseconds: f64,
    pub bytes: f64,
    histogram: Value,
}

impl Figures {
    fn agree_with(&self, ours: &Self, name: &str) -> Result {
        let (theirs, ours) = (&self.histogram, &ours.histogram);
        match theirs == ours {
            true => Ok(()),
            false => {
                Err(format!("{name} chooses otherwise than Appetite: {theirs}, not {ours}").into())
            }
        }
    }
}

impl Programs<'_> {
    pub fn appetite(&self, brain: &str, agents: u64, flags: &str) -> Result<Figures> {
        let flags = format!(
            "bench {} --json --agents {agents} {flags}",
            brain_file(brain)
        );
        run(self.appetite, &flags)
    }

    pub fn peer(&self, name: &str, agents: u64, variant: &str) -> Result<Figures> {
        run(self.peers, &format!("{name} {agents} {variant}"))
    }

    /// Nanoseconds a decision, for one of the two that are written by hand.
    pub fn forage(&self, name: &str, agents: u64) -> Result<f64> {
        Ok(run(self.forage, &format!("{name} {agents}"))?.nanoseconds)
    }

    pub fn print_peers(&self) -> Result {
        let mut peers = vec![
            ("oplist", 100_000),
            ("dyn", 100_000),
            ("emergent-shared", 100_000),
            ("emergent", 10_000),
        ];
        if self.with_bevy {
            peers.extend(
                ["big-brain-fused", "big-brain", "observed-fused", "observed"]
                    .map(|name| (name, 10_000)),
            );
        }
        heading(&[
            "peer",
            "agents",
            "steady, ns",
            "× Appetite",
            "churn, ns",
            "× Appetite",
            "bytes an agent",
        ]);
        for (name, agents) in peers {
            let pair = |variant| {
                let theirs = self.peer(name, agents, variant)?;
                let ours = self.appetite("flat", agents, &format!("--variant {variant}"))?;
                theirs.agree_with(&ours, name)?;
                Result::Ok([theirs.nanoseconds, ours.nanoseconds, theirs.bytes])
            };
            let ([steady, our_steady, bytes], [churn, our_churn, _]) =
                (best(|| pair("steady"))?, best(|| pair("churn"))?);
            let ratios = [steady / our_steady, churn / our_churn];
            println!(
                "| `{name}` | {agents} | {steady:.1} | {:.1} | {churn:.1} | {:.1} | {bytes:.0} |",
                ratios[0], ratios[1]
            );
        }
        if !self.with_bevy {
            println!("\nSkipped big-brain and bevy_observed_utility: add `--bevy`.");
        }
        Ok(())
    }

    pub fn print_plugin(&self) -> Result {
        const AGENTS: u64 = 10_000;
        if !self.with_bevy {
            println!("Skipped the Bevy plugin: add `--bevy`.");
            return Ok(());
        }
        heading(&["`flat`", "the plugin, ns", "big-brain, ns", "ratio"]);
        for variant in ["steady", "churn"] {
            let arguments = format!("{} {AGENTS} {variant}", brain_file("flat"));
            let [ours, theirs] = best(|| {
                let ours = run(self.plugin, &arguments)?;
                let theirs = self.peer("big-brain", AGENTS, variant)?;
                theirs.agree_with(&ours, "big-brain")?;
                Ok([ours.nanoseconds, theirs.nanoseconds])
            })?;
            println!(
                "| {variant} | {ours:.1} | {theirs:.1} | {:.1} |",
                theirs / ours
            );
        }
        Ok(())
    }

    pub fn print_widths(&self) -> Result {
        heading(&["instructions", "steady, ns", "churn, ns"]);
        for simd in appetite::Simd::available() {
            let time = |variant| {
                Result::Ok(
                    self.appetite(
                        "flat",
                        100_000,
                        &format!("--simd {simd} --variant {variant}"),
                    )?
                    .nanoseconds,
                )
            };
            let [steady, churn] = best(|| Ok([time("steady")?, time("churn")?]))?;
            println!("| `{simd}` | {steady:.1} | {churn:.1} |");
        }
        Ok(())
    }
}

fn run(program: &str, arguments: &str) -> Result<Figures> {
    let output = Command::new(program)
        .args(arguments.split_whitespace())
        .output()?;
    if !output.status.success() {
        return Err(format!(
            "`{program} {arguments}` failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    let mut answer: Value = serde_json::from_slice(&output.stdout)?;
    let number = |key: &str| {
        answer[key]
            .as_f64()
            .ok_or(format!("{program} gave no `{key}`"))
    };
    Ok(Figures {
        nanoseconds: number("ns_per_decision")?,
        // Not every program counts bytes.
        bytes: number("bytes_per_agent").unwrap_or(f64::NAN),
        histogram: answer["histogram"].take(),
    })
}
