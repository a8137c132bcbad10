//! The same scripts on every CPU and vector width. `crates/appetite-cross` has the scripts.

mod builds;

use super::Suite;
use crate::shell::{cargo, run};
use builds::{BUILDS, Program};
use std::env::consts::{ARCH, OS};
use std::thread;

pub const SUITE: Suite = Suite {
    name: "cross",
    about: "the same bits on x86-64, aarch64 and wasm32; needs micromamba, Node.js, \
            qemu-aarch64 and aarch64-linux-gnu-gcc",
    run: test,
};

/// One build on one set of vector instructions.
struct Platform {
    name: String,
    program: Program,
    set: &'static str,
}

fn test() -> Result<(), String> {
    if (OS, ARCH) != ("linux", "x86_64") {
        return Err("the cross suite runs only on Linux, on x86-64".into());
    }
    run(cargo(
        "test --locked --package appetite-cross -- --nocapture",
    )?)?;
    let (platforms, skipped) = build_platforms()?;

    eprintln!("\nPlaying the scripts on {} platforms", platforms.len());
    let played = ask_all(&platforms, |place| format!("play {}", platforms[place].set))?;
    for (platform, answer) in platforms.iter().zip(&played) {
        let names = format!("{} and {}", platforms[0].name, platform.name);
        same(played[0].lines(), answer.lines())
            .map_err(|place| format!("{names} differ {place}"))?;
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

/// Those that can run here, and the names of those that cannot.
fn build_platforms() -> Result<(Vec<Platform>, Vec<String>), String> {
    let (mut platforms, mut skipped) = (Vec::new(), Vec::new());
    for build in BUILDS {
        let program = build.make()?;
        let available = program.ask("sets")?;
        let available = Vec::from_iter(available.lines());
        if let Some(set) = available.iter().find(|set| !build.sets.contains(set)) {
            return Err(format!("{} has {set}, which is not listed", build.name));
        }
        for &set in build.sets {
            let name = format!("{} ({set})", build.name);
            let program = program.clone();
            if available.contains(&set) {
                platforms.push(Platform { name, program, set });
            } else if set.starts_with("avx") {
                skipped.push(name);
            } else {
                return Err(format!("{name} is missing, though every such CPU has it"));
            }
        }
    }
    Ok((platforms, skipped))
}

/// The answers hold the saves, so those are the same bytes everywhere. Then a platform that goes on
/// from one other's saves has done so from everybody's.
fn exchange_saves(platforms: &[Platform], played: &[String]) -> Result<(), String> {
    // Half way round is another build.
    let saver = |place| (place + platforms.len() / 2) % platforms.len();
    let resumed = ask_all(platforms, |place| {
        format!("resume {}\n{}", platforms[place].set, played[saver(place)])
    })?;
    for (place, answer) in resumed.iter().enumerate() {
        let loader = &platforms[place].name;
        let saver = saver(place);
        let story = format!("{loader} with the saves of {}", platforms[saver].name);
        same(frames_after_saves(&played[saver]), answer.lines())
            .map_err(|place| format!("{story} goes astray {place}"))?;
        eprintln!("ok {story}");
    }
    Ok(())
}

/// Asks them all at once, each with the request for its place in the list.
fn ask_all(
    platforms: &[Platform],
    request: impl Fn(usize) -> String,
) -> Result<Vec<String>, String> {
    thread::scope(|scope| {
        let threads = Vec::from_iter(platforms.iter().enumerate().map(|(place, platform)| {
            let request = request(place);
            scope.spawn(move || platform.program.ask(&request))
        }));
        let answers = threads.into_iter().map(|thread| thread.join());
        answers
            .map(|answer| answer.expect("asking does not panic"))
            .collect()
    })
}

/// The error says where they first differ.
fn same<'a>(
    wanted: impl Iterator<Item = &'a str>,
    got: impl Iterator<Item = &'a str>,
) -> Result<(), String> {
    let (wanted, got) = (Vec::from_iter(wanted), Vec::from_iter(got));
    match wanted.iter().zip(&got).find(|(wanted, got)| wanted != got) {
        Some((line, _)) => Err(format!("at {} of `{}`", part(line), script(line))),
        None if wanted.len() == got.len() && !got.is_empty() => Ok(()),
        None => Err(format!("with {} and {} lines", wanted.len(), got.len())),
    }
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
        assert_eq!(same(answer, answer), Ok(()));
        let changed = same(answer, &answer.replace("2b", "2c"));
        assert_eq!(changed, Err("at frame 1 of `town`".into()));
        assert!(same(answer, "town\tframe 0\t1a").is_err());
        assert!(same("", "").is_err());
    }
}
