//! The C and C++ package as it ships: a folder that works wherever it is put, and an archive of it.

use super::INCLUDES;
use crate::dist::{Builder, Os, System};
use crate::files::{add_licences, archive, copy, empty};
use crate::paths::target;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Each file of engines/c/package, and the folder that it goes to.
const TEMPLATES: &[(&str, &str)] = &[
    ("AppetiteConfig.cmake", "lib/cmake/Appetite"),
    ("AppetiteConfigVersion.cmake", "lib/cmake/Appetite"),
    ("appetite.pc", "lib/pkgconfig"),
    ("CMakeLists.txt", "examples"),
];

/// The names of a system's libraries.
struct Names {
    of_static: &'static str,
    of_shared: String,
    /// What a Windows program links with, to use the DLL.
    of_import: Option<&'static str>,
}

/// Makes a package for each system that is built here.
pub fn dist(sh: &Shell, builder: &Builder) -> Result<()> {
    // The shared library is inspected as it is built.
    builder.libraries("appetite-c")?;
    for system in &builder.systems {
        let build = |library: &Path| builder.build(system, "appetite-c", library);
        let package = assemble(sh, system, &builder.rustc()?, &target("dist"), build)?;
        archive(sh, system, &package)?;
    }
    Ok(())
}

/// Makes the package in `folder`. `provide` puts each library, as `rustc` built it, at the path that it is given.
pub fn assemble(
    sh: &Shell,
    system: &System,
    rustc: &Path,
    folder: &Path,
    provide: impl Fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let package = folder.join(format!("appetite-c-{}", system.name));
    empty(sh, &package)?;
    let names = Names::new(system);
    for name in [names.of_static, &names.of_shared]
        .into_iter()
        .chain(names.of_import)
    {
        provide(&package.join("lib").join(name))?;
    }
    for headers in INCLUDES {
        copy(sh, headers, &package.join("include"), &[])?;
    }
    for examples in ["engines/c/examples", "engines/cpp/examples"] {
        copy(sh, examples, &package.join("examples"), &[])?;
    }
    add_licences(sh, &package)?;

    let system_libraries = system_libraries(sh, system, rustc)?;
    for (name, folder) in TEMPLATES {
        let text = sh
            .read_file(format!("engines/c/package/{name}"))?
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@STATIC_LIBRARY@", names.of_static)
            .replace("@SHARED_LIBRARY@", &names.of_shared)
            .replace(
                "@IMPORT_LIBRARY@",
                names.of_import.unwrap_or(&names.of_shared),
            )
            .replace("@SYSTEM_LIBRARIES@", &system_libraries);
        sh.write_file(package.join(folder).join(name), text)?;
    }
    Ok(package)
}

impl Names {
    fn new(system: &System) -> Self {
        let (of_static, of_import) = match system.os {
            Os::Windows if System::HAS_MSVC => ("appetite_c.lib", Some("appetite_c.dll.lib")),
            Os::Windows => ("libappetite_c.a", Some("libappetite_c.dll.a")),
            _ => ("libappetite_c.a", None),
        };
        Self {
            of_static,
            of_shared: system.shared_library("appetite-c"),
            of_import,
        }
    }
}

/// The static library needs only what Rust's standard library does, so an empty crate gives the list.
fn system_libraries(sh: &Shell, system: &System, rustc: &Path) -> Result<String> {
    let _dir = sh.push_dir(sh.create_dir(target("c/probe"))?);
    let rustc = cmd!(sh, "{rustc} - --crate-type staticlib --target").arg(system.triples[0]);
    let rustc = rustc.args(["--print", "native-static-libs=list"]);
    rustc.stdin("").run()?;
    let list = sh.read_file("list")?;
    // CMake would take one of Microsoft's options for a path.
    let libraries = list
        .split_whitespace()
        .filter(|word| !word.starts_with('/'));
    Ok(Vec::from_iter(libraries).join(" "))
}
