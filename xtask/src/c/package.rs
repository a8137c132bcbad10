//! The C and C++ package as it ships: a folder that works wherever it is put, and an archive of it.

use super::{command, includes, run_in, scratch};
use crate::files::{archive, copy, empty, read, write};
use crate::shell::{cargo, root, run, target};
use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::Stdio;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Each file of engines/c/package, and the folder that it goes to.
const TEMPLATES: &[(&str, &str)] = &[
    ("AppetiteConfig.cmake", "lib/cmake/Appetite"),
    ("AppetiteConfigVersion.cmake", "lib/cmake/Appetite"),
    ("appetite.pc", "lib/pkgconfig"),
    ("CMakeLists.txt", "examples"),
];

/// Makes the package for this system.
pub fn dist() -> Result<(), String> {
    run(cargo("build --locked --release --package appetite-c")?)?;
    let package = assemble("release", &target()?.join("dist"))?;
    println!("{}", archive(&package)?.display());
    Ok(())
}

/// Makes the package in `folder`, of the libraries that Cargo built for `profile`.
pub fn assemble(profile: &str, folder: &Path) -> Result<PathBuf, String> {
    let root = root()?;
    let built = target()?.join(profile);
    let package = folder.join(format!("appetite-c-{OS}-{ARCH}"));
    empty(&package)?;

    let shared = format!("{DLL_PREFIX}appetite_c{DLL_SUFFIX}");
    let libraries = match cfg!(target_env = "msvc") {
        true => vec!["appetite_c.lib", &shared, "appetite_c.dll.lib"],
        false => vec!["libappetite_c.a", &shared],
    };
    for name in &libraries {
        copy(&built.join(name), &package.join("lib").join(name), &[])?;
    }
    if cfg!(target_os = "macos") {
        // A program looks for a library under the name inside it, which is the path that it was built at.
        let rename = format!("install_name_tool -id @rpath/{shared} {shared}");
        run_in(&package.join("lib"), &rename, &[])?;
    }
    for headers in includes()? {
        copy(&headers, &package.join("include"), &[])?;
    }
    for examples in ["engines/c/examples", "engines/cpp/examples"] {
        copy(&root.join(examples), &package.join("examples"), &[])?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        copy(&root.join(licence), &package.join(licence), &[])?;
    }

    let system_libraries = system_libraries()?;
    for (name, folder) in TEMPLATES {
        let template = root.join("engines/c/package").join(name);
        let text = read(&template)?
            .replace("@VERSION@", VERSION)
            .replace("@STATIC_LIBRARY@", libraries[0])
            .replace("@SHARED_LIBRARY@", &shared)
            .replace("@SYSTEM_LIBRARIES@", &system_libraries);
        write(&package.join(folder).join(name), &text)?;
    }
    Ok(package)
}

/// What the static library needs. That is only what Rust's own does, so an empty crate can tell.
fn system_libraries() -> Result<String, String> {
    let folder = scratch()?.join("probe");
    empty(&folder)?;
    let mut rustc = command("rustc - --crate-type staticlib --print native-static-libs=list");
    rustc.current_dir(&folder).stdin(Stdio::null());
    run(rustc)?;
    let list = folder.join("list");
    let list = read(&list)?;
    // CMake would take one of Microsoft's options for a path.
    let libraries = list
        .split_whitespace()
        .filter(|word| !word.starts_with('/'));
    Ok(Vec::from_iter(libraries).join(" "))
}
