//! What `cargo package` makes: each crate has what a registry wants, and they build from that alone.

use super::{FreshMachine, see_village};
use crate::files::{LICENCES, empty};
use crate::toolchains;
use crate::tools::git;
use anyhow::{Context, Result, bail};
use std::path::Path;
use xshell::{Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");

const KEYS: &[&str] = &[
    "description",
    "license",
    "readme",
    "keywords",
    "categories",
    "rust-version",
];

pub fn test(sh: &Shell, machine: &FreshMachine) -> Result<()> {
    let _clone = sh.push_dir(machine.path("clone"));
    let names = publishable(sh)?;
    // Cargo writes over an earlier archive, and leaves its tail if it was longer.
    let archives = machine.builds("quick/package");
    empty(sh, &archives)?;
    let package = machine.cargo("package --quiet --locked --no-verify")?;
    let packages = names.iter().map(|name| format!("--package={name}"));
    package.args(packages).run()?;

    let unpacked = sh.create_dir(machine.path("unpacked"))?;
    let mut built = Vec::new();
    for name in &names {
        let folder = format!("{name}-{VERSION}");
        // Without -m the files are dated long ago, and Cargo would take an older build for fresh.
        cmd!(sh, "tar -xmzf {archives}/{folder}.crate -C {unpacked}").run()?;
        let manifest = check_contents(sh, &unpacked.join(folder)).with_context(|| {
            format!("{name} is incomplete; if it is not for a registry, give it `publish = false`")
        })?;
        if value(&manifest, "rust-version") == Some(toolchains::OLDEST_RUST) {
            eprintln!("{name} is complete");
            built.push(name.as_str());
        } else {
            eprintln!("{name} is complete; SKIPPED building it, which takes a later Rust");
        }
    }

    sh.write_file(unpacked.join("Cargo.toml"), workspace(&built))?;
    sh.copy_file("Cargo.lock", &unpacked)?;
    let _unpacked = sh.push_dir(unpacked);
    machine.cargo("build --workspace")?.run()?;
    see_village(machine.village(&machine.builds("quick/debug/appetite")))
}

/// The name of every crate that lacks `publish = false`.
fn publishable(sh: &Shell) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for path in git(sh, "ls-files */Cargo.toml").read()?.lines() {
        let manifest = sh.read_file(path)?;
        if value(&manifest, "publish") != Some("false") {
            let name = value(&manifest, "name").context(format!("{path} has no name"))?;
            names.push(name.into());
        }
    }
    Ok(names)
}

/// Returns the package's manifest.
fn check_contents(sh: &Shell, package: &Path) -> Result<String> {
    for file in LICENCES.into_iter().chain(["README.md"]) {
        if sh.read_file(package.join(file))? != sh.read_file(file)? {
            bail!("the package's {file} is not the repository's");
        }
    }
    let manifest = sh.read_file(package.join("Cargo.toml"))?;
    match KEYS.iter().find(|key| value(&manifest, key).is_none()) {
        Some(key) => bail!("the package has no `{key}`"),
        None => Ok(manifest),
    }
}

/// Lets the packages find one another, as they would in a registry.
fn workspace(names: &[&str]) -> String {
    let folders = Vec::from_iter(names.iter().map(|name| format!("{name}-{VERSION}")));
    let mut text = format!("[workspace]\nresolver = '3'\nmembers = {folders:?}\n");
    text += "[patch.crates-io]\n";
    for (name, folder) in names.iter().zip(&folders) {
        text += &format!("{name}.path = '{folder}'\n");
    }
    text
}

/// What follows the first such key, without its quotes.
fn value<'a>(manifest: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = manifest.lines();
    let value = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
    value.map(|value| value.trim_matches('"'))
}
