//! The project's own tasks: checks, suites, packages, benchmarks and the manual's picture.

mod c;
mod conformance;
mod dist;
mod files;
mod godot;
mod paths;
mod semver;
mod suites;
mod toolchains;
mod tools;
mod wine;

use anyhow::{Context, Result, bail};
use paths::{root, target};
use std::env;
use std::process::ExitCode;
use xshell::{Shell, cmd};

const USAGE: &str = "usage: cargo xtask ci
       cargo xtask test [--force] SUITE...
       cargo xtask conform
       cargo xtask dist [--native | --merge FOLDER] [godot|c|dotnet|programs]...
       cargo xtask semver REV [CRATE]...
       cargo xtask book
       cargo xtask picture
       cargo xtask bench [--bevy] [goals|peers|plugin|widths|features|searches|needs|senses|growth|saves]...
       cargo xtask bench-godot
       cargo xtask bench-wasm

A suite is skipped if it has passed on this machine with the same inputs. --force runs it anyway.
On Linux, dist builds for every system. --native builds for this one alone, with only the Rust on the PATH.
--merge takes the libraries for Windows and macOS from a copy of their target/dist/libraries.";

/// The arguments of each call to Cargo, the quickest first.
const CHECKS: &[&str] = &[
    "fmt --all --check",
    "fmt --manifest-path benchmarks/peers/Cargo.toml --check",
    "fmt --manifest-path fuzz/Cargo.toml --check",
    "clippy --locked --workspace --all-targets -- --deny warnings",
    "clippy --locked --package appetite --no-default-features -- --deny warnings",
    // Alone, as `dist` builds it: elsewhere it gets the features that other crates ask for.
    "clippy --locked --package appetite-c -- --deny warnings",
    "clippy --locked --manifest-path benchmarks/peers/Cargo.toml -- --deny warnings",
    "clippy --locked --manifest-path fuzz/Cargo.toml --no-default-features -- --deny warnings",
    "doc --locked --workspace --no-deps --exclude appetite-godot",
    "test --locked --package xtask",
    // Just as the README gives it.
    "test",
];

fn main() -> ExitCode {
    let outcome = run().inspect_err(|error| eprintln!("error: {error:#}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    env::set_current_dir(root()).context("run this as `cargo xtask`")?;
    let sh = &Shell::new()?;
    let arguments = Vec::from_iter(env::args().skip(1));
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["ci"] => check(sh),
        ["test", arguments @ ..] => suites::run(sh, arguments),
        ["conform"] => conformance::run(sh, &suites::appetite_program()),
        ["dist", arguments @ ..] => dist::run(sh, arguments),
        ["semver", revision, names @ ..] => semver::compare(sh, revision, names),
        ["book"] => suites::book::build(sh),
        ["picture"] => suites::report::picture(sh),
        ["bench-godot"] => godot::bench::run(sh),
        ["bench-wasm"] => suites::cross::time_wasm(sh),
        ["bench", tables @ ..] => bench(sh, tables),
        _ => bail!("name a task\n\n{}", usage()),
    }
}

fn usage() -> String {
    let line = |suite: &suites::Suite| format!("\n  {:11}{}", suite.name, suite.about);
    let suites = String::from_iter(suites::ALL.iter().map(line));
    format!("{USAGE}\n\nsuites:{suites}")
}

fn check(sh: &Shell) -> Result<()> {
    sh.set_var("RUSTDOCFLAGS", "--deny warnings");
    for check in CHECKS {
        sh.cmd("cargo").args(check.split(' ')).run()?;
    }
    Ok(())
}

/// Builds everything first, so that nothing is building while anything is measured.
fn bench(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let build = |what: &str| cmd!(sh, "cargo build --locked --release").args(what.split(' '));
    let mut peers = build("--manifest-path benchmarks/peers/Cargo.toml");
    if arguments.contains(&"--bevy") {
        peers = peers.arg("--features=big-brain,observed");
        build("--package bevy_appetite --example flat").run()?;
    }
    peers.arg("--target-dir").arg(target("peers")).run()?;
    build("--package appetite-cli --package appetite-benchmarks").run()?;

    let programs = [
        "release/appetite",
        "peers/release/peers",
        "peers/release/forage",
        "release/examples/flat",
    ];
    let benchmarks = sh.cmd(target("release/benchmarks"));
    Ok(benchmarks
        .args(programs.map(target))
        .args(arguments)
        .run()?)
}
