//! Building on Linux for other systems: the oldest Rust that the workspace says it builds with,
//! its standard libraries, and a linker for each.

use crate::tools::{self, PYTHON};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");
/// The oldest that Rust supports. A program needs a glibc as new as the one that it was linked with.
pub const GLIBC: &str = "2.17";

pub const LINUX: &str = "x86_64-unknown-linux-gnu";
pub const AARCH64: &str = "aarch64-unknown-linux-gnu";
pub const MINGW: &str = "x86_64-pc-windows-gnu";
pub const MACOS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];
pub const WASM32: &str = "wasm32-unknown-unknown";

pub const MINGW_GCC: &str = "x86_64-w64-mingw32-gcc";
/// Later ones list a CPU that the oldest Rust's linker refuses.
const ZIG: &str = "ziglang==0.15.2";

/// Installs the toolchain once, and returns the folder of its programs.
pub fn oldest_rust(sh: &Shell) -> Result<PathBuf> {
    let release = format!("{OLDEST_RUST}.0");
    let mut packages = format!("rust={release} rust-src={release}");
    for triple in [AARCH64, WASM32].iter().chain(&MACOS) {
        packages += &format!(" rust-std-{triple}={release}");
    }
    Ok(tools::conda(sh, &format!("rust-{release}"), &packages)?.join("bin"))
}

pub fn oldest_cargo<'a>(sh: &'a Shell, arguments: &str) -> Result<Cmd<'a>> {
    let programs = oldest_rust(sh)?;
    Ok(sh
        .cmd(programs.join("cargo"))
        .args(arguments.split(' '))
        .env("RUSTC", programs.join("rustc"))
        .env("RUSTDOC", programs.join("rustdoc"))
        // These two lead to the Cargo that runs xtask.
        .env_remove("CARGO")
        .env_remove("LD_LIBRARY_PATH"))
}

/// Gives Cargo what it needs to link a file that can be shipped for this target.
pub fn link_for<'a>(sh: &Shell, cargo: Cmd<'a>, triple: &str) -> Result<Cmd<'a>> {
    let linker = target_variable(triple, "LINKER");
    if triple == MINGW {
        let has_gcc = !tools::version(sh, MINGW_GCC).is_empty();
        ensure!(
            has_gcc,
            "there is no {MINGW_GCC}: install MinGW-w64, or use `dist --native`"
        );
        build_windows_std(sh)?;
        Ok(cargo.env(linker, MINGW_GCC))
    } else if MACOS.contains(&triple) {
        Ok(cargo.env(linker, "rust-lld").env("SDKROOT", macos_sdk(sh)?))
    } else {
        let packages = ["64", "aarch64"]
            .map(|cpu| format!("gcc_impl_linux-{cpu}=15 sysroot_linux-{cpu}={GLIBC}"));
        let gcc = format!("bin/{}-gcc", triple.replace("unknown", "conda"));
        let linkers = tools::conda(sh, "old-glibc", &packages.join(" "))?;
        Ok(cargo.env(linker, linkers.join(gcc)))
    }
}

/// The variable that gives one of Cargo's settings for a target.
pub fn target_variable(triple: &str, setting: &str) -> String {
    let triple = triple.replace('-', "_").to_uppercase();
    format!("CARGO_TARGET_{triple}_{setting}")
}

/// The folder of LLVM's tools, which read and join the files of every system.
pub fn llvm(sh: &Shell) -> Result<PathBuf> {
    Ok(tools::conda(sh, "llvm", "llvm-tools=21")?.join("bin"))
}

/// conda-forge has no standard library for MinGW, so it is built from source, into the toolchain.
fn build_windows_std(sh: &Shell) -> Result<PathBuf> {
    let test = format!("test --no-run --release -Zbuild-std --target {MINGW}");
    let test = oldest_cargo(sh, &test)?.env("RUSTC_BOOTSTRAP", "1");
    let name = format!("rust-{OLDEST_RUST}.0/lib/rustlib/{MINGW}");
    tools::once(sh, &name, "", |folder| {
        let temporary = sh.create_temp_dir()?;
        let project = temporary.path();
        let manifest = project.join("Cargo.toml");
        sh.write_file(&manifest, "[package]\nname = 'nothing'\nedition = '2024'")?;
        sh.write_file(project.join("src/main.rs"), "fn main() {}")?;
        let test = test.arg("--manifest-path").arg(manifest);
        test.env("CARGO_TARGET_DIR", project).run()?;
        let lib = sh.create_dir(folder.join("lib"))?;
        for file in sh.read_dir(project.join(MINGW).join("release/deps"))? {
            if file
                .extension()
                .is_some_and(|it| it == "rlib" || it == "rmeta")
            {
                sh.copy_file(file, &lib)?;
            }
        }
        Ok(())
    })
}

/// Our libraries use no framework, so all that they need of Apple's SDK is the list of libSystem's
/// symbols. Zig's package has one.
fn macos_sdk(sh: &Shell) -> Result<PathBuf> {
    tools::once(sh, "MacOSX.sdk", ZIG, |sdk: &Path| {
        let temporary = sh.create_temp_dir()?;
        let zig = temporary.path();
        cmd!(
            sh,
            "{PYTHON} -m pip install --quiet --no-compile --target {zig} {ZIG}"
        )
        .run()?;
        let darwin = zig.join("ziglang/lib/libc/darwin");
        let lib = sh.create_dir(sdk.join("usr/lib"))?;
        for name in ["System", "c", "m", "iconv"] {
            sh.copy_file(
                darwin.join("libSystem.tbd"),
                lib.join(format!("lib{name}.tbd")),
            )?;
        }
        Ok(sh.copy_file(darwin.join("SDKSettings.json"), sdk)?)
    })
}
