//! The command and the studio as they ship: one archive, with the licences.

use crate::files::{add_licences, archive, empty};
use crate::paths::target;
use anyhow::Result;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use xshell::{Shell, cmd};

/// Each package, and its program.
const PROGRAMS: &[(&str, &str)] = &[
    ("appetite-cli", "appetite"),
    ("appetite-studio", "appetite-studio"),
];

/// Makes the archive for this system.
pub fn dist(sh: &Shell) -> Result<()> {
    let folder = target(&format!("dist/appetite-programs-{OS}-{ARCH}"));
    empty(sh, &folder)?;
    for (package, program) in PROGRAMS {
        cmd!(sh, "cargo build --locked --release --package {package}").run()?;
        sh.copy_file(target(&format!("release/{program}{EXE_SUFFIX}")), &folder)?;
    }
    add_licences(sh, &folder)?;
    archive(sh, &folder)
}
