//! The C# library and the Unity layer on it: their style, their tests, and their packages.

mod tools;
mod unity;

use super::{Suite, build_default_members, guide};
use crate::dist::{Builder, Library};
use crate::files::{copy, empty};
use crate::paths::target;
use anyhow::{Result, ensure};
use std::path::Path;
use tools::Dotnet;
use xshell::{Shell, cmd};

pub const SUITE: Suite = Suite {
    name: "dotnet",
    about: "C# and Unity's layer; needs a C compiler, and .NET SDK 8 and Mono 6.12, or micromamba",
    packages: &["appetite-c"],
    paths: &[
        "docs/engines/csharp.md",
        "docs/engines/unity.md",
        "engines/.*",
        "engines/*.cs",
        "engines/dotnet",
        "engines/scripts",
        "engines/unity",
    ],
    tools: &["cc", "dotnet", "mono"],
    run: test,
};

/// Console programs, each as its folder and its name.
const TESTS: &[(&str, &str)] = &[
    ("engines/dotnet/Tests", "Appetite.Tests"),
    ("engines/unity/tests", "Appetite.Unity.Tests"),
];

const CSHARP_GUIDE_CODE: &[&str] = &[
    "engines/dotnet/Tests/ManualTests.cs",
    "engines/dotnet/Tests/manual/villager.toml",
];

const UNITY_GUIDE_CODE: &[&str] = &[
    "engines/unity/tests/ManualTests.cs",
    "engines/unity/tests/manual/guard.toml",
    "engines/unity/tests/manual/villager.toml",
];

const ARTIFACTS: &str = "dotnet/artifacts";

/// All that a game's project needs.
const NEW_PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net8.0</TargetFramework>
    <UseAppHost>false</UseAppHost>
    <Nullable>enable</Nullable>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Appetite" Version="*" />
  </ItemGroup>
</Project>
"#;

/// Makes the NuGet package and the Unity package.
pub fn dist(sh: &Shell, builder: &Builder) -> Result<()> {
    let libraries = builder.libraries("appetite-c")?;
    pack(sh, &Dotnet::find(sh)?, &libraries, &target("dist"))?;
    unity::dist(sh, &libraries)
}

fn test(sh: &Shell) -> Result<()> {
    let languages = &["csharp", "toml"];
    guide::check(sh, "docs/engines/csharp.md", languages, CSHARP_GUIDE_CODE)?;
    guide::check(sh, "docs/engines/unity.md", languages, UNITY_GUIDE_CODE)?;
    cmd!(sh, "cargo test --locked --test csharp").run()?;
    let dotnet = Dotnet::find(sh)?;
    let mono = tools::mono(sh)?;
    let format = dotnet.command("format whitespace engines --folder --verify-no-changes");
    format.run()?;
    build_default_members(sh)?;
    let library = Library::local("appetite-c", "debug")?;
    for (folder, name) in TESTS {
        // The analyzers run in the build, and a warning fails it.
        let output = target("dotnet").join(name);
        let build = dotnet.make(&format!("build {folder}"), &target(ARTIFACTS), &output);
        build.run()?;
        sh.copy_file(&library.path, &output)?;
        let program = output.join(format!("{name}.dll"));
        let exec = dotnet.command("exec --runtimeconfig engines/dotnet/Tests/runtimeconfig.json");
        exec.arg(&program).run()?;
        cmd!(sh, "{mono} {program}").run()?;
    }
    play_from_package(sh, &dotnet, library)
}

/// Runs the example in a new project, which has nothing of Appetite's but the package.
fn play_from_package(sh: &Shell, dotnet: &Dotnet, library: Library) -> Result<()> {
    let game = sh.create_temp_dir()?;
    let game = game.path();
    pack(sh, dotnet, &[library], &game.join("feed"))?;
    let unwanted = ["Villager.csproj", "bin", "obj"];
    copy(sh, "engines/dotnet/Villager", game, &unwanted)?;
    let _dir = sh.push_dir(game);
    sh.write_file("Game.csproj", NEW_PROJECT)?;
    let build = dotnet.make("build --source feed", &game.join("obj"), &game.join("bin"));
    // The user's own cache may hold an older package of the same version.
    build.env("NUGET_PACKAGES", game.join(".packages")).run()?;

    // Cargo adds its own folders, where the native library would be found without the package.
    let play = dotnet.command("bin/Game.dll").env_remove("LD_LIBRARY_PATH");
    let printed = play.env_remove("DYLD_FALLBACK_LIBRARY_PATH").read()?;
    eprintln!("{printed}");
    let steps = ["work  the field", "eat   the inn", "sleep the house"];
    let has_lived = steps.iter().all(|step| printed.contains(step));
    ensure!(has_lived, "the villager did not work, eat and sleep");
    Ok(())
}

fn pack(sh: &Shell, dotnet: &Dotnet, libraries: &[Library], feed: &Path) -> Result<()> {
    let runtimes = target("dotnet/runtimes");
    empty(sh, &runtimes)?;
    for Library { system, path } in libraries {
        let native = sh.create_dir(runtimes.join(system.dotnet).join("native"))?;
        sh.copy_file(path, native)?;
    }
    dotnet
        .make("pack engines/dotnet/Appetite", &target(ARTIFACTS), feed)
        .arg(concat!("-p:Version=", env!("CARGO_PKG_VERSION")))
        .arg(format!("-p:Runtimes={}", runtimes.display()))
        .run()?;
    Ok(())
}
