//! .NET and Mono: from the PATH, or else conda-forge's, installed into the cache.

use crate::tools::{conda, version};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell};

pub struct Dotnet<'a> {
    sh: &'a Shell,
    program: PathBuf,
}

impl<'a> Dotnet<'a> {
    pub fn find(sh: &'a Shell) -> Result<Self> {
        // Later SDKs need a feed to build for netstandard2.1.
        let program = match version(sh, "dotnet").starts_with("8.") {
            true => "dotnet".into(),
            false => conda(sh, "dotnet", "dotnet-sdk=8")?.join("lib/dotnet/dotnet"),
        };
        Ok(Self { sh, program })
    }

    pub fn command(&self, arguments: &str) -> Cmd<'a> {
        let dotnet = self.sh.cmd(&self.program).args(arguments.split(' '));
        dotnet
            .env_remove("DOTNET_ROOT")
            .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
            .env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1")
            .env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0")
            .env("DOTNET_NOLOGO", "1")
    }

    /// A `build` or a `pack` that leaves no server running, and nothing beside the sources.
    pub fn make(&self, arguments: &str, artifacts: &Path, output: &Path) -> Cmd<'a> {
        self.command(arguments)
            .args(["--configuration", "Release", "--disable-build-servers"])
            .args([Path::new("--artifacts-path"), artifacts])
            .args([Path::new("--output"), output])
    }
}

pub fn mono(sh: &Shell) -> Result<PathBuf> {
    // Before 6.12, Mono cannot index a span.
    match version(sh, "mono").contains("version 6.1") {
        true => Ok("mono".into()),
        false => Ok(conda(sh, "mono", "mono=6.12")?.join("bin/mono")),
    }
}
