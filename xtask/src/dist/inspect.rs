//! Checks on a built file that need not run it: its CPUs, its exports, and what it needs of the system.

use super::{Os, System};
use crate::c::header;
use crate::toolchains::{self, GLIBC};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use xshell::Shell;

const GODOT_ENTRY: &str = "gdext_rust_init";

pub fn library(sh: &Shell, system: &System, package: &str, file: &Path) -> Result<()> {
    let promised = match package {
        "appetite-c" => header::functions(sh)?,
        // godot-rust stands in for this function of glibc, so that the library can be unloaded.
        _ if system.os == Os::Linux => [GODOT_ENTRY, "__cxa_thread_atexit_impl"]
            .map(String::from)
            .into(),
        _ => [GODOT_ENTRY.into()].into(),
    };
    let check = |triple: &&str| {
        let exports = exports(sh, system.os, triple, file)?;
        if let Some(name) = promised.difference(&exports).next() {
            bail!("it does not export `{name}`");
        }
        if let Some(name) = exports.difference(&promised).next() {
            bail!("it also exports `{name}`");
        }
        Ok(())
    };
    let checked = system.triples.iter().try_for_each(check);
    checked.with_context(|| format!("{} is not fit to ship", file.display()))?;
    if system.os == Os::Mac {
        let commands = llvm(sh, "objdump --macho --private-headers --arch=arm64", file)?;
        let is_signed = commands.contains("LC_CODE_SIGNATURE");
        ensure!(is_signed, "{} has no signature for Arm", file.display());
        let wanted = format!("@rpath/{}", system.shared_library(package));
        let names = llvm(sh, "objdump --macho --dylib-id --arch=all", file)?;
        let has_name = names.lines().filter(|it| *it == wanted).count() == system.triples.len();
        ensure!(has_name, "the install name is not {wanted}:\n{names}");
    }
    dependencies(sh, system, file)
}

/// The file is for the system's CPUs, and needs nothing that a player might lack.
pub fn dependencies(sh: &Shell, system: &System, file: &Path) -> Result<()> {
    let listing = llvm(sh, "readobj --needed-libs", file)?;
    let cpus = BTreeSet::from_iter(values(&listing, "Arch: "));
    let wanted = BTreeSet::from_iter(system.triples.iter().map(|triple| cpu(triple)));
    ensure!(cpus == wanted, "{} is for {cpus:?}", file.display());

    let needed =
        BTreeSet::from_iter(values(&listing, "  ").filter(|it| !it.starts_with("@rpath/")));
    if let Some(name) = needed.iter().find(|name| !is_systems_own(system.os, name)) {
        bail!("{} needs {name}, which a player may lack", file.display());
    }
    if system.os == Os::Linux {
        let symbols = llvm(sh, "nm --dynamic --undefined-only", file)?;
        if let Some(symbol) = symbols.lines().find(|it| needs_later_glibc(it)) {
            bail!("{} needs {}", file.display(), symbol.trim());
        }
    }
    eprintln!("{} needs only {needed:?}", file.display());
    Ok(())
}

fn exports(sh: &Shell, os: Os, triple: &str, file: &Path) -> Result<BTreeSet<String>> {
    let cpu = cpu(triple).replace("aarch64", "arm64");
    let (command, prefix) = match os {
        Os::Linux => ("nm -j --dynamic --defined-only".into(), ""),
        Os::Windows => ("readobj --coff-exports".into(), "  Name: "),
        Os::Mac => (
            format!("nm -j --extern-only --defined-only --arch={cpu}"),
            "_",
        ),
    };
    Ok(values(&llvm(sh, &command, file)?, prefix)
        .map(String::from)
        .collect())
}

fn is_systems_own(os: Os, library: &str) -> bool {
    let library = library.to_lowercase();
    let begins_with = |names: &[&str]| names.iter().any(|name| library.starts_with(name));
    match os {
        Os::Linux => begins_with(&[
            "ld-linux",
            "libc.",
            "libdl.",
            "libgcc_s.",
            "libm.",
            "libpthread.",
            "librt.",
            "libutil.",
        ]),
        // MinGW's runtime, and Microsoft's redistributable.
        Os::Windows => !begins_with(&["lib", "msvcp", "vcruntime"]),
        Os::Mac => begins_with(&["/usr/lib/"]),
    }
}

fn needs_later_glibc(symbol: &str) -> bool {
    let numbers =
        |version: &str| Vec::from_iter(version.split('.').map(|it| it.parse::<u32>().ok()));
    let version = symbol.split_once("@GLIBC_");
    version.is_some_and(|(_, version)| numbers(version) > numbers(GLIBC))
}

fn cpu(triple: &str) -> &str {
    triple.split('-').next().unwrap_or_default()
}

/// What follows the prefix, in each line that has it.
fn values<'a>(listing: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    listing
        .lines()
        .filter_map(move |it| it.strip_prefix(prefix))
}

fn llvm(sh: &Shell, command: &str, file: &Path) -> Result<String> {
    let (tool, options) = command.split_once(' ').unwrap_or_default();
    let tool = sh.cmd(toolchains::llvm(sh)?.join(format!("llvm-{tool}")));
    Ok(tool.args(options.split(' ')).arg(file).read()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_need_only_what_every_player_has() {
        for (os, library, is_fine) in [
            (Os::Linux, "libc.so.6", true),
            (Os::Linux, "libcurl.so.4", false),
            (Os::Windows, "KERNEL32.dll", true),
            (Os::Windows, "VCRUNTIME140.dll", false),
            (Os::Windows, "libwinpthread-1.dll", false),
            (Os::Mac, "/usr/lib/libSystem.B.dylib", true),
            (Os::Mac, "/opt/homebrew/lib/libiconv.dylib", false),
        ] {
            assert_eq!(is_systems_own(os, library), is_fine, "{library}");
        }
        let symbols = ["U a@GLIBC_2.3.4", "U b@GLIBC_2.17", "U c@GLIBC_2.34", "w d"];
        assert_eq!(symbols.map(needs_later_glibc), [false, false, true, false]);
    }
}
