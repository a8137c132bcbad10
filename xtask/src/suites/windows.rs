//! Windows builds, made with MinGW and run under Wine.

use super::{Suite, build_default_members, c, cross};
use crate::c::compilers::{MINGW, is_c};
use crate::conformance;
use crate::dist::{System, inspect};
use crate::paths::target;
use crate::toolchains::{self, MINGW_GCC};
use crate::wine::{RUNNER, Wine};
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

pub const SUITE: Suite = Suite {
    name: "windows",
    about: "the library, the command and the DLL, built for Windows; needs micromamba, MinGW-w64 and Wine",
    packages: &PACKAGES,
    paths: &["README.md", "docs", "engines/c", "engines/scripts"],
    tools: &["wine", MINGW_GCC],
    run: test,
};

/// Always named together, so that Cargo gives the library the same features and builds it once.
const PACKAGES: [&str; 4] = ["appetite", "appetite-c", "appetite-cli", "appetite-cross"];

fn test(sh: &Shell) -> Result<()> {
    let triple = toolchains::MINGW;
    let folder = target("windows");
    let cargo = |arguments: &str| {
        let cargo =
            toolchains::oldest_cargo(sh, &format!("{arguments} --locked --target {triple}"))?
                .args(PACKAGES.map(|name| format!("--package={name}")))
                .env("CARGO_TARGET_DIR", &folder)
                .env("CARGO_PROFILE_DEV_DEBUG", "false")
                // The model allocates much, which is slow under Wine. Linux tries all its seeds.
                .env("APPETITE_SEEDS", "0..30")
                .env(toolchains::target_variable(triple, "RUNNER"), RUNNER);
        anyhow::Ok(toolchains::link_for(sh, cargo, triple)?.run()?)
    };
    cargo("build --lib --bins --tests")?;
    let built = folder.join(triple).join("debug");
    let dll = built.join("appetite_c.dll");
    inspect::library(sh, &System::WINDOWS, "appetite-c", &dll)?;

    let _wine = Wine::start(sh)?;
    cargo("test --no-fail-fast --tests")?;
    conform(sh, &built.join("appetite.exe"))?;
    build_default_members(sh)?;
    cross::compare_windows(sh, &built.join("cross.exe"))?;
    let programs = c::programs(sh)?;
    let mut programs = programs.iter().filter(|it| is_c(it));
    programs.try_for_each(|program| MINGW.check(sh, program, &dll))
}

fn conform(sh: &Shell, appetite: &Path) -> Result<()> {
    let script = appetite.with_extension("sh");
    sh.write_file(
        &script,
        format!("#!/bin/sh\nexec {RUNNER} \"${{0%.sh}}.exe\" \"$@\"\n"),
    )?;
    cmd!(sh, "chmod +x {script}").quiet().run()?;
    conformance::run(sh, &script)
}
