//! The oldest Rust that the workspace says it builds with, and its libraries for other CPUs.

use crate::tools;
use anyhow::Result;
use std::path::PathBuf;
use xshell::{Cmd, Shell};

pub const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

pub const AARCH64: &str = "aarch64-unknown-linux-gnu";
pub const WASM32: &str = "wasm32-unknown-unknown";

/// Installs the toolchain once, and returns the folder of its programs.
pub fn programs(sh: &Shell) -> Result<PathBuf> {
    let release = format!("{VERSION}.0");
    let packages =
        format!("rust={release} rust-std-{AARCH64}={release} rust-std-{WASM32}={release}");
    Ok(tools::conda(sh, &format!("rust-{release}"), &packages)?.join("bin"))
}

pub fn cargo<'a>(sh: &'a Shell, arguments: &str) -> Result<Cmd<'a>> {
    let programs = programs(sh)?;
    Ok(sh
        .cmd(programs.join("cargo"))
        .args(arguments.split(' '))
        .env("RUSTC", programs.join("rustc"))
        .env("RUSTDOC", programs.join("rustdoc"))
        // These two lead to the Cargo that runs xtask.
        .env_remove("CARGO")
        .env_remove("LD_LIBRARY_PATH"))
}
