//! The systems that packages are made for, and what each calls a file.

use crate::toolchains::{AARCH64, LINUX, MACOS, MINGW};
use anyhow::{Result, bail};
use std::env::consts::{ARCH, OS};

#[derive(Clone, Copy, PartialEq)]
pub enum Os {
    Linux,
    Windows,
    Mac,
}

#[derive(PartialEq)]
pub struct System {
    /// In the names of our archives and folders.
    pub name: &'static str,
    pub os: Os,
    /// Rust's targets. The builds for several are joined into one file.
    pub triples: &'static [&'static str],
    /// The key in a `.gdextension` file.
    pub godot: &'static str,
    /// NuGet's runtime identifier.
    pub dotnet: &'static str,
}

impl System {
    pub const ALL: [&Self; 4] = [&Self::LINUX, &Self::LINUX_ARM, &Self::WINDOWS, &Self::MACOS];

    pub const LINUX: Self = Self {
        name: "linux-x86_64",
        os: Os::Linux,
        triples: &[LINUX],
        godot: "linux.x86_64",
        dotnet: "linux-x64",
    };

    pub const LINUX_ARM: Self = Self {
        name: "linux-aarch64",
        os: Os::Linux,
        triples: &[AARCH64],
        godot: "linux.arm64",
        dotnet: "linux-arm64",
    };

    pub const WINDOWS: Self = Self {
        name: "windows-x86_64",
        os: Os::Windows,
        triples: &[match Self::HAS_MSVC {
            true => "x86_64-pc-windows-msvc",
            false => MINGW,
        }],
        godot: "windows.x86_64",
        dotnet: "win-x64",
    };

    pub const MACOS: Self = Self {
        name: "macos-universal",
        os: Os::Mac,
        triples: &MACOS,
        godot: "macos",
        dotnet: "osx",
    };

    /// Whether Windows' files are built with Microsoft's tools, rather than MinGW's.
    pub const HAS_MSVC: bool = cfg!(target_env = "msvc");

    pub fn host() -> Result<&'static Self> {
        Ok(match (OS, ARCH) {
            ("linux", "x86_64") => &Self::LINUX,
            ("linux", "aarch64") => &Self::LINUX_ARM,
            ("windows", _) => &Self::WINDOWS,
            ("macos", _) => &Self::MACOS,
            _ => bail!("there are no packages for {OS} on {ARCH}; build the crate with Cargo"),
        })
    }

    pub fn shared_library(&self, package: &str) -> String {
        let name = package.replace('-', "_");
        match self.os {
            Os::Linux => format!("lib{name}.so"),
            Os::Windows => format!("{name}.dll"),
            Os::Mac => format!("lib{name}.dylib"),
        }
    }

    pub fn program(&self, name: &str) -> String {
        match self.os {
            Os::Windows => format!("{name}.exe"),
            _ => name.into(),
        }
    }
}
