//! Building the scripts for each CPU, and running each build.

use crate::oldest_rust::{self, AARCH64, WASM32};
use crate::paths::target;
use anyhow::Result;
use std::path::PathBuf;
use xshell::{Shell, cmd};

pub struct Build {
    pub name: &'static str,
    /// Every set of vector instructions that the library has for this CPU.
    pub sets: &'static [&'static str],
    /// The target and the compiler's flags. `None` is this machine.
    foreign: Option<(&'static str, &'static str)>,
    /// The words before the program's path.
    runner: &'static str,
}

const NODE: &str = "node crates/appetite-cross/node/run.mjs";

pub const BUILDS: &[Build] = &[
    Build {
        name: "x86-64",
        sets: &["scalar", "sse2", "avx2", "avx512"],
        foreign: None,
        runner: "",
    },
    Build {
        name: "aarch64",
        sets: &["scalar", "neon"],
        foreign: Some((AARCH64, "")),
        runner: "qemu-aarch64 -L /usr/aarch64-linux-gnu",
    },
    Build {
        name: "wasm32",
        sets: &["scalar"],
        foreign: Some((WASM32, "")),
        runner: NODE,
    },
    Build {
        name: "wasm32+simd128",
        sets: &["scalar", "simd128"],
        foreign: Some((WASM32, "-Ctarget-feature=+simd128")),
        runner: NODE,
    },
];

#[derive(Clone)]
pub struct Program {
    runner: &'static str,
    path: PathBuf,
}

impl Build {
    /// Foreign builds use the oldest Rust, so that two compilers are compared as well.
    pub fn make(&self, sh: &Shell, profile: &str) -> Result<Program> {
        let runner = self.runner;
        let Some((triple, flags)) = self.foreign else {
            let path = target("debug/cross");
            return Ok(Program { runner, path });
        };
        // In one folder, the two builds for wasm32 would replace each other.
        let folder = target("cross").join(self.name);
        let linker = "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER";
        oldest_rust::cargo(sh, "build --locked --package appetite-cross")?
            .args(["--target", triple, "--profile", profile])
            .env("CARGO_TARGET_DIR", &folder)
            .env("RUSTFLAGS", flags)
            .env(linker, "aarch64-linux-gnu-gcc")
            .run()?;
        let extension = if triple == WASM32 { ".wasm" } else { "" };
        let profile = if profile == "dev" { "debug" } else { profile };
        let path = folder.join(format!("{triple}/{profile}/cross{extension}"));
        Ok(Program { runner, path })
    }
}

impl Program {
    pub fn ask(&self, request: &str) -> Result<String> {
        let sh = Shell::new()?;
        let runner = self.runner.split_whitespace();
        let program = cmd!(sh, "env {runner...}").arg(&self.path);
        Ok(program.stdin(request).read()?)
    }
}
