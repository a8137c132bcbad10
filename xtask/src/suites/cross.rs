//! The same scripts on every CPU and vector width. `crates/appetite-cross` has the scripts.

mod builds;
mod timing;

pub use timing::time_wasm;

use super::{Suite, build_default_members};
use anyhow::{Context, Result, bail, ensure};
use builds::{BUILDS, Build, Program, WINDOWS};
use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::thread;
use xshell::Shell;

pub const SUITE: Suite = Suite {
    name: "cross",
    about: "the same bits on x86-64, aarch64 and wasm32; needs micromamba, Node.js, \
            qemu-aarch64 and aarch64-linux-gnu-gcc",
    packages: &["appetite-cross"],
    paths: &[],
    tools: &["aarch64-linux-gnu-gcc", "node", "qemu-aarch64"],
    run: test,
};

/// One build on one set of vector instructions.
struct Platform {
    name: String,
    program: Program,
    set: &'static str,
}

fn test(sh: &Shell) -> Result<()> {
    if (OS, ARCH) != ("linux", "x86_64") {
        bail!("the cross suite runs only on Linux, on x86-64");
    }
    build_default_members(sh)?;
    let programs = BUILDS.iter().map(|it| Ok((it, it.make(sh, "dev")?)));
    compare(programs.collect::<Result<_>>()?)
}

/// Compares a Windows build with this machine's. Wine must have been started on the shell.
pub fn compare_windows(sh: &Shell, program: &Path) -> Result<()> {
    let linux = (&BUILDS[0], BUILDS[0].make(sh, "dev")?);
    compare(vec![linux, (&WINDOWS, Program::under_wine(sh, program))])
}

fn compare(programs: Vec<(&Build, Program)>) -> Result<()> {
    let (platforms, skipped) = list_platforms(programs)?;
    eprintln!("\nPlaying the scripts on {} platforms", platforms.len());
    let played = ask_all(&platforms, |index| format!("play {}", platforms[index].set))?;
    for (platform, answer) in platforms.iter().zip(&played) {
        let names = format!("{} and {}", platforms[0].name, platform.name);
        same(played[0].lines(), answer.lines()).with_context(|| format!("{names} differ"))?;
    }
    exchange_saves(&platforms, &played)?;

    for name in &skipped {
        eprintln!("SKIPPED {name}: this CPU lacks it");
    }
    let lines = || played[0].lines();
    eprintln!(
        "{} scripts of {} frames in all agree on {} platforms; {} skipped",
        lines().filter(|line| part(line) == "save").count(),
        lines().filter(|line| is_frame(line)).count(),
        platforms.len(),
        skipped.len()
    );
    Ok(())
}

/// The platforms that can run here, and the names of the others.
fn list_platforms(programs: Vec<(&Build, Program)>) -> Result<(Vec<Platform>, Vec<String>)> {
    let mut platforms = Vec::new();
    let mut skipped = Vec::new();
    for (build, program) in programs {
        let available = program.ask("sets")?;
        let available = Vec::from_iter(available.lines());
        if let Some(set) = available.iter().find(|set| !build.sets.contains(set)) {
            bail!("{} has {set}, which is not listed", build.name);
        }
        for &set in build.sets {
            let name = format!("{} ({set})", build.name);
            let program = program.clone();
            if available.contains(&set) {
                platforms.push(Platform { name, program, set });
            } else if set.starts_with("avx") {
                skipped.push(name);
            } else {
                bail!("{name} is missing, though every such CPU has it");
            }
        }
    }
    Ok((platforms, skipped))
}

/// Saves are part of the answers, which agree. So a platform that resumes from one other platform's
/// saves has resumed from every platform's.
fn exchange_saves(platforms: &[Platform], played: &[String]) -> Result<()> {
    // The platform half way round the list belongs to another build.
    let saver = |index| (index + platforms.len() / 2) % platforms.len();
    let resumed = ask_all(platforms, |index| {
        format!("resume {}\n{}", platforms[index].set, played[saver(index)])
    })?;
    for (index, answer) in resumed.iter().enumerate() {
        let loader = &platforms[index].name;
        let saver = saver(index);
        let pairing = format!("{loader} with the saves of {}", platforms[saver].name);
        same(frames_after_saves(&played[saver]), answer.lines())
            .with_context(|| format!("{pairing} differs"))?;
        eprintln!("ok {pairing}");
    }
    Ok(())
}

/// Asks every platform at once, with the request for its index.
fn ask_all(platforms: &[Platform], request: impl Fn(usize) -> String) -> Result<Vec<String>> {
    thread::scope(|scope| {
        let threads = Vec::from_iter(platforms.iter().enumerate().map(|(index, platform)| {
            let request = request(index);
            scope.spawn(move || platform.program.ask(&request))
        }));
        let answers = threads.into_iter().map(|thread| thread.join());
        answers
            .map(|answer| answer.expect("asking does not panic"))
            .collect()
    })
}

/// The error says where the lines first differ.
fn same<'a>(
    wanted: impl Iterator<Item = &'a str>,
    got: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let (wanted, got) = (Vec::from_iter(wanted), Vec::from_iter(got));
    if let Some((line, _)) = wanted.iter().zip(&got).find(|(wanted, got)| wanted != got) {
        bail!("at {} of `{}`", part(line), script(line));
    }
    let is_whole = wanted.len() == got.len() && !got.is_empty();
    ensure!(is_whole, "{} lines against {}", wanted.len(), got.len());
    Ok(())
}

fn frames_after_saves(played: &str) -> impl Iterator<Item = &str> {
    let mut saved = None;
    played.lines().filter(move |line| {
        if part(line) == "save" {
            saved = Some(script(line));
        }
        is_frame(line) && saved == Some(script(line))
    })
}

fn script(line: &str) -> &str {
    line.split('\t').next().unwrap_or_default()
}

fn part(line: &str) -> &str {
    line.split('\t').nth(1).unwrap_or_default()
}

fn is_frame(line: &str) -> bool {
    part(line).starts_with("frame ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn answers_agree_only_if_they_are_whole_and_equal() {
        let same = |wanted: &str, got: &str| super::same(wanted.lines(), got.lines());
        let answer = "town\tframe 0\t1a\ntown\tframe 1\t2b";
        assert!(same(answer, answer).is_ok());
        let changed = same(answer, &answer.replace("2b", "2c"));
        assert_eq!(changed.unwrap_err().to_string(), "at frame 1 of `town`");
        assert!(same(answer, "town\tframe 0\t1a").is_err());
        assert!(same("", "").is_err());
    }
}
