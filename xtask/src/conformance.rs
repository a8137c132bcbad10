//! The conformance cases, which lie outside the repository: in `$APPETITE_SHARED`, or else `../shared`.

use crate::tools::PYTHON;
use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const FOLDERS: &str = "scoring lifecycle targets change corrected jobs senses";

/// Plays every case through this build of the command.
pub fn run(sh: &Shell, appetite: &Path) -> Result<()> {
    let shared = PathBuf::from(env::var_os("APPETITE_SHARED").unwrap_or("../shared".into()));
    let conform = shared.join("tools/conform");
    if !conform.exists() {
        eprintln!(
            "Skipped the conformance cases: there is no {}.",
            conform.display()
        );
        return Ok(());
    }
    let folders = FOLDERS.split(' ').map(|it| shared.join("cases").join(it));
    Ok(cmd!(sh, "{PYTHON} {conform} {appetite} {folders...}").run()?)
}
