//! Each way that a user gets Appetite, away from this checkout and with only the oldest Rust.

mod machine;
mod packages;

use super::Suite;
use crate::toolchains;
use anyhow::{Result, bail};
use machine::FreshMachine;
use xshell::{Cmd, Shell};

pub const SUITE: Suite = Suite {
    name: "install",
    about: "`cargo install`, `cargo package` and the README's commands, on the oldest Rust; \
            needs Git and micromamba",
    packages: &[],
    paths: &["."],
    tools: &["cc", "ld"],
    run: test,
};

fn test(sh: &Shell) -> Result<()> {
    let machine = FreshMachine::prepare(sh)?;
    packages::test(sh, &machine)?;
    install_from_git(sh, &machine)?;
    follow_readme(sh, &machine)?;
    eprintln!(
        "\nAll three ways work with Rust {}.",
        toolchains::OLDEST_RUST
    );
    Ok(())
}

fn install_from_git(sh: &Shell, machine: &FreshMachine) -> Result<()> {
    // Cargo would take its build of an earlier commit at the same URL for fresh, so that is
    // cleaned. A build folder of its own keeps the cleaning from slowing the other two ways.
    let cargo = |arguments| {
        let cargo = machine.cargo(arguments)?;
        anyhow::Ok(cargo.env("CARGO_TARGET_DIR", machine.builds("git")))
    };
    let _home = sh.push_dir(machine.path(""));
    cargo("clean --quiet --locked --workspace --manifest-path clone/Cargo.toml")?.run()?;
    let url = format!("--git=file://{}", machine.path("origin").display());
    let install = cargo("install --locked --debug --root installed appetite-cli")?;
    install.arg(url).run()?;
    see_village(machine.village(&machine.path("installed/bin/appetite")))
}

/// Runs the README's first command. The tests of its second are only type-checked, since
/// `cargo xtask ci` runs them.
fn follow_readme(sh: &Shell, machine: &FreshMachine) -> Result<()> {
    let _clone = sh.push_dir(machine.path("clone"));
    let readme = sh.read_file("README.md")?;
    let block = readme.split("```").find_map(|it| it.strip_prefix("sh\n"));
    let lines = block.unwrap_or_default().lines();
    let commands = lines.filter_map(|line| line.split('#').next()?.trim().strip_prefix("cargo "));
    let [village, "test"] = Vec::from_iter(commands)[..] else {
        bail!("the README does not open with a Cargo command and then `cargo test`");
    };
    see_village(machine.cargo(village)?)?;
    Ok(machine.cargo("check --locked --all-targets")?.run()?)
}

fn see_village(command: Cmd) -> Result<()> {
    eprintln!("$ {command}");
    let report = command.read()?;
    let actions = ["work", "eat", "sleep", "flee"];
    let is_there = |action| report.split_whitespace().any(|word| word == action);
    if !actions.into_iter().all(is_there) {
        bail!("the village lacks one of {actions:?}:\n{report}");
    }
    eprintln!("The villagers work, eat, sleep and flee.");
    Ok(())
}
