//! Building the scripts for each CPU, and running each build.

use crate::paths::target;
use crate::toolchains::{self, AARCH64, WASM32};
use crate::wine;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

pub struct Build {
    pub name: &'static str,
    /// Every set of vector instructions that the library has for this CPU.
    pub sets: &'static [&'static str],
    /// The target and the compiler's flags. `None` is this machine.
    foreign: Option<(&'static str, &'static str)>,
    /// The words before the program's path.
    runner: &'static str,
    /// The C compiler for `flush_to_zero.c`, if the program is to run in that mode.
    flushing: Option<&'static str>,
}

const ARM_GCC: &str = "aarch64-linux-gnu-gcc";
const NODE: &str = "node crates/appetite-cross/node/run.mjs";

const X86: Build = Build {
    name: "x86-64",
    sets: &["scalar", "sse2", "avx2", "avx512"],
    foreign: None,
    runner: "",
    flushing: None,
};

const ARM: Build = Build {
    name: "aarch64",
    sets: &["scalar", "neon"],
    foreign: Some((AARCH64, "")),
    runner: "qemu-aarch64 -L /usr/aarch64-linux-gnu",
    flushing: None,
};

/// The `windows` suite builds and runs this one.
pub const WINDOWS: Build = Build {
    name: "Windows",
    ..X86
};

pub const BUILDS: &[Build] = &[
    X86,
    ARM,
    Build {
        name: "wasm32",
        sets: &["scalar"],
        foreign: Some((WASM32, "")),
        runner: NODE,
        flushing: None,
    },
    Build {
        name: "wasm32+simd128",
        sets: &["scalar", "simd128"],
        foreign: Some((WASM32, "-Ctarget-feature=+simd128")),
        runner: NODE,
        flushing: None,
    },
    Build {
        name: "x86-64, flushing to zero",
        flushing: Some("cc"),
        ..X86
    },
    Build {
        name: "aarch64, flushing to zero",
        flushing: Some(ARM_GCC),
        ..ARM
    },
];

#[derive(Clone)]
pub struct Program {
    /// Variables, and then the runner's words, as `env` takes them.
    runner: Vec<String>,
    path: PathBuf,
}

impl Build {
    /// Foreign builds use the oldest Rust, so that two compilers are compared as well.
    pub fn make(&self, sh: &Shell, profile: &str) -> Result<Program> {
        let runner = self.runner(sh)?;
        let Some((triple, flags)) = self.foreign else {
            let path = target("debug/cross");
            return Ok(Program { runner, path });
        };
        // In one folder, the two builds for wasm32 would replace each other.
        let folder = target("cross").join(if flags.is_empty() { "plain" } else { self.name });
        toolchains::oldest_cargo(sh, "build --locked --package appetite-cross")?
            .args(["--target", triple, "--profile", profile])
            .env("CARGO_TARGET_DIR", &folder)
            .env("RUSTFLAGS", flags)
            .env(toolchains::target_variable(AARCH64, "LINKER"), ARM_GCC)
            .run()?;
        let extension = if triple == WASM32 { ".wasm" } else { "" };
        let profile = if profile == "dev" { "debug" } else { profile };
        let path = folder.join(format!("{triple}/{profile}/cross{extension}"));
        Ok(Program { runner, path })
    }

    fn runner(&self, sh: &Shell) -> Result<Vec<String>> {
        let mut words = Vec::from_iter(self.runner.split_whitespace().map(String::from));
        if let Some(compiler) = self.flushing {
            let library = sh
                .create_dir(target("cross"))?
                .join(format!("{compiler}.so"));
            let source = "crates/appetite-cross/flush_to_zero.c";
            cmd!(
                sh,
                "{compiler} -Wall -Wextra -Werror -shared -fPIC -o {library} {source}"
            )
            .run()?;
            // After qemu's name, the variable is for its guest.
            words.extend(self.foreign.map(|_| "-E".into()));
            words.push(format!("LD_PRELOAD={}", library.display()));
        }
        Ok(words)
    }
}

impl Program {
    pub fn under_wine(sh: &Shell, path: &Path) -> Self {
        let setting = |name| format!("{name}={}", sh.var(name).unwrap_or_default());
        let mut runner = vec![setting("WINEPREFIX"), setting("WINEDEBUG")];
        runner.extend(wine::RUNNER.split(' ').map(String::from));
        Self {
            runner,
            path: path.into(),
        }
    }

    pub fn ask(&self, request: &str) -> Result<String> {
        let sh = Shell::new()?;
        let runner = &self.runner;
        let program = cmd!(sh, "env {runner...}").arg(&self.path);
        Ok(program.stdin(request).read()?)
    }
}
