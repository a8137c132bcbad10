//! Tests that need more than Rust or take minutes, which `cargo test` therefore leaves out.

mod bevy;
pub mod book;
mod c;
pub mod cross;
pub mod dotnet;
mod godot;
mod guide;
mod inputs;
mod install;
mod math;
pub mod report;
mod studio;
mod windows;
mod workflows;

use crate::paths::{cache, target};
use crate::usage;
use anyhow::{Context, Result, ensure};

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::time::Instant;
use xshell::{Shell, cmd};

pub struct Suite {
    /// The name after `cargo xtask test`.
    pub name: &'static str,
    /// What the suite tests, and what must be installed for that.
    pub about: &'static str,
    /// Crates of the workspace. Their path dependencies count too.
    packages: &'static [&'static str],
    /// Other files and folders that the suite reads, as Git's pathspecs.
    paths: &'static [&'static str],
    /// Programs on the PATH, which count by their versions.
    tools: &'static [&'static str],
    run: fn(&Shell) -> Result<()>,
}

pub const ALL: &[Suite] = &[
    bevy::SUITE,
    book::SUITE,
    c::SUITE,
    cross::SUITE,
    dotnet::SUITE,
    godot::SUITE,
    install::SUITE,
    math::SUITE,
    report::SUITE,
    studio::SUITE,
    windows::SUITE,
    workflows::SUITE,
];

/// `cargo xtask test`. An unknown name is reported before anything runs.
pub fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let mut suites = Vec::new();
    for &name in arguments.iter().filter(|&&word| word != "--force") {
        let suite = ALL.iter().find(|suite| suite.name == name);
        suites.push(suite.with_context(|| format!("there is no suite `{name}`\n\n{}", usage()))?);
    }
    ensure!(!suites.is_empty(), "name a suite\n\n{}", usage());
    for suite in suites {
        suite.run_unless_passed(sh, &cache("passed"), arguments.contains(&"--force"))?;
    }
    Ok(())
}

impl Suite {
    /// `passes` has an empty file for each suite and hash of its inputs that has passed.
    fn run_unless_passed(&self, sh: &Shell, passes: &Path, force: bool) -> Result<()> {
        let name = self.name;
        let hash = self.hash_inputs(sh)?;
        let pass = passes.join(format!("{name}-{hash:016x}"));
        if pass.exists() && !force {
            eprintln!("\nSkipped the {name} suite: it has passed here with the same inputs.");
            return Ok(());
        }
        // A forced run that fails or is interrupted cancels the earlier pass.
        sh.remove_path(&pass)?;
        eprintln!("\nRunning the {name} suite.");
        let start = Instant::now();
        (self.run)(sh).with_context(|| format!("the {name} suite failed"))?;
        eprintln!(
            "The {name} suite passed in {} s.",
            start.elapsed().as_secs()
        );
        // If a file was edited meanwhile, neither version of it is known to pass.
        if self.hash_inputs(sh)? == hash {
            sh.write_file(pass, "")?;
        }
        Ok(())
    }
}

/// Builds the command, the C library and `cross` with the features that `cargo test` gives them.
/// Naming a package, or leaving out the example, would change the features and compile the core again.
fn build_default_members(sh: &Shell) -> xshell::Result<()> {
    cmd!(sh, "cargo build --locked --lib --bins --example game").run()
}

/// The command, as [`build_default_members`] leaves it.
pub fn appetite_program() -> PathBuf {
    target(&format!("debug/appetite{EXE_SUFFIX}"))
}

#[cfg(test)]
mod tests;
