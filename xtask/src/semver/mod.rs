//! Whether code that was written for an earlier commit would still build.

mod header;

use crate::c::header::HEADER;
use crate::tools::{self, git};
use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

const CHECKER_VERSION: &str = "0.51.0";

enum Promise {
    Header,
    /// The Rust API, with these features besides the default ones.
    Rust(&'static [&'static str]),
}

/// The crates whose API is promised, the quickest to check first.
const PROMISES: &[(&str, Promise)] = &[
    ("appetite-c", Promise::Header),
    ("appetite", Promise::Rust(&["threads"])),
    ("appetite-analysis", Promise::Rust(&[])),
    ("bevy_appetite", Promise::Rust(&[])),
];

/// Compares the working tree with `revision`. With no names, it compares every crate.
pub fn compare(sh: &Shell, revision: &str, names: &[&str]) -> Result<()> {
    let known = Vec::from_iter(PROMISES.iter().map(|(name, _)| *name));
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        bail!("`{name}` is not one of {}", known.join(", "));
    }
    let lookup = format!("rev-parse --verify --quiet --end-of-options {revision}^{{commit}}");
    let commit = git(sh, &lookup).read();
    let commit = commit.with_context(|| format!("`{revision}` is not a commit"))?;

    let mut failed = Vec::new();
    for (name, promise) in PROMISES {
        if !names.is_empty() && !names.contains(name) {
            continue;
        }
        eprintln!("\nComparing {name} with {revision}");
        let outcome = match promise {
            Promise::Header => compare_header(sh, &commit),
            Promise::Rust(features) => compare_crate(sh, &commit, name, features),
        };
        if let Err(cause) = outcome {
            failed.push(format!("\n  {name}: {cause:#}"));
        }
    }
    ensure!(
        failed.is_empty(),
        "the comparison failed:{}",
        failed.concat()
    );
    Ok(())
}

fn compare_header(sh: &Shell, commit: &str) -> Result<()> {
    let old = header::promises(&git(sh, &format!("show {commit}:{HEADER}")).read()?);
    let new = header::promises(&sh.read_file(HEADER)?);
    let broken = Vec::from_iter(old.difference(&new));
    for promise in &broken {
        eprintln!("gone or changed: {promise}");
    }
    let summary = format!("{} of {} are gone or changed", broken.len(), old.len());
    eprintln!("Of the header's declarations, {summary}.");
    ensure!(broken.is_empty(), summary);
    Ok(())
}

fn compare_crate(sh: &Shell, commit: &str, name: &str, features: &[&str]) -> Result<()> {
    let folder = tools::once(sh, "semver", CHECKER_VERSION, |folder| {
        // An optimized build of the checker would take longer than many runs.
        let install = cmd!(sh, "cargo install --locked --debug --root {folder}");
        let install = install.arg(format!("cargo-semver-checks@{CHECKER_VERSION}"));
        Ok(install.env("CARGO_PROFILE_DEV_DEBUG", "false").run()?)
    })?;
    cmd!(sh, "{folder}/bin/cargo-semver-checks semver-checks")
        .args(["--package", name, "--baseline-rev", commit])
        // A break is reported even if the version number already allows for it.
        .args(["--release-type", "minor", "--default-features"])
        .args(features.iter().map(|name| format!("--features={name}")))
        .run()?;
    Ok(())
}
