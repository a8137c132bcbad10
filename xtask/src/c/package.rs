//! The C and C++ package as it ships: a folder that works wherever it is put, and an archive of it.

use super::{INCLUDES, shared_library};
use crate::files::{add_licences, archive, copy, empty};
use crate::paths::target;
use anyhow::Result;
use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Each file of engines/c/package, and the folder that it goes to.
const TEMPLATES: &[(&str, &str)] = &[
    ("AppetiteConfig.cmake", "lib/cmake/Appetite"),
    ("AppetiteConfigVersion.cmake", "lib/cmake/Appetite"),
    ("appetite.pc", "lib/pkgconfig"),
    ("CMakeLists.txt", "examples"),
];

/// Makes the package for this system.
pub fn dist(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --locked --release --package appetite-c").run()?;
    archive(sh, &assemble(sh, "release", &target("dist"))?)
}

/// Makes the package in `folder`, of the libraries that Cargo built for `profile`.
pub fn assemble(sh: &Shell, profile: &str, folder: &Path) -> Result<PathBuf> {
    let package = folder.join(format!("appetite-c-{OS}-{ARCH}"));
    empty(sh, &package)?;

    let shared = shared_library("appetite_c");
    let libraries = match cfg!(target_env = "msvc") {
        true => vec!["appetite_c.lib", &shared, "appetite_c.dll.lib"],
        false => vec!["libappetite_c.a", &shared],
    };
    let lib = sh.create_dir(package.join("lib"))?;
    for name in &libraries {
        sh.copy_file(target(profile).join(name), &lib)?;
    }
    if cfg!(target_os = "macos") {
        // A program looks for a library by its install name, which starts as the path of its build.
        cmd!(sh, "install_name_tool -id @rpath/{shared} {lib}/{shared}").run()?;
    }
    for headers in INCLUDES {
        copy(sh, headers, &package.join("include"), &[])?;
    }
    for examples in ["engines/c/examples", "engines/cpp/examples"] {
        copy(sh, examples, &package.join("examples"), &[])?;
    }
    add_licences(sh, &package)?;

    let system_libraries = system_libraries(sh)?;
    for (name, folder) in TEMPLATES {
        let text = sh
            .read_file(format!("engines/c/package/{name}"))?
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@STATIC_LIBRARY@", libraries[0])
            .replace("@SHARED_LIBRARY@", &shared)
            .replace("@SYSTEM_LIBRARIES@", &system_libraries);
        sh.write_file(package.join(folder).join(name), text)?;
    }
    Ok(package)
}

/// The static library needs only what Rust's standard library does, so an empty crate gives the list.
fn system_libraries(sh: &Shell) -> Result<String> {
    let _dir = sh.push_dir(sh.create_dir(target("c/probe"))?);
    let rustc = cmd!(sh, "rustc - --crate-type staticlib");
    let rustc = rustc.args(["--print", "native-static-libs=list"]);
    rustc.stdin("").run()?;
    let list = sh.read_file("list")?;
    // CMake would take one of Microsoft's options for a path.
    let libraries = list
        .split_whitespace()
        .filter(|word| !word.starts_with('/'));
    Ok(Vec::from_iter(libraries).join(" "))
}
