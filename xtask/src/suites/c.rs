//! The C ABI and the C++ header: their style, their tests under two compilers, and their package in a new project.

use super::{Suite, build_default_members, guide};
use crate::c::compilers::{CLANG, GCC, lint};
use crate::c::{header, package};
use crate::dist::{Library, System};
use crate::files::copy;
use crate::paths::target;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::{fs, thread};
use xshell::{Shell, cmd};

pub const SUITE: Suite = Suite {
    name: "c",
    about: "C and C++; needs gcc, clang with its sanitizers, clang-tidy, Valgrind, CMake and pkg-config",
    packages: &["appetite-c"],
    paths: &[
        "docs/engines/c.md",
        "docs/engines/cpp.md",
        "engines/.*",
        "engines/c",
        "engines/cpp",
        "engines/scripts",
    ],
    tools: &["clang", "clang-tidy", "cmake", "g++", "gcc", "valgrind"],
    run: test,
};

/// Each C or C++ file in these is a program.
const FOLDERS: &[&str] = &["c/tests", "c/examples", "cpp/tests", "cpp/examples"];

const GUIDE_CODE: &[&str] = &[
    "engines/c/examples/villager.c",
    "engines/c/tests/guide.c",
    "engines/cpp/tests/guide.cpp",
    "engines/cpp/tests/jobs.cpp",
    "engines/cpp/tests/senses.cpp",
];

fn test(sh: &Shell) -> Result<()> {
    guide::check(sh, "docs/engines/c.md", &["c"], GUIDE_CODE)?;
    guide::check(sh, "docs/engines/cpp.md", &["cpp"], GUIDE_CODE)?;
    cmd!(sh, "cargo test --locked --test header").run()?;
    build_default_members(sh)?;
    let programs = programs(sh)?;
    every_function_is_called(sh, &programs)?;

    let library = Library::local("appetite-c", "debug")?.path;
    thread::scope(|scope| {
        let gcc = scope.spawn(|| {
            let sh = Shell::new()?;
            let check = |program: &PathBuf| GCC.check(&sh, program, &library);
            programs.iter().try_for_each(check)
        });
        for program in &programs {
            lint(sh, program)?;
            CLANG.check(sh, program, &library)?;
        }
        gcc.join().expect("checking does not panic")
    })?;

    let host = sh.current_dir().join("engines/c/tests/rust/host.c");
    lint(sh, &host)?;
    let game = Library::local("game", "debug/examples")?.path;
    CLANG.check(sh, &host, &game)?;
    build_from_package(sh)
}

pub(super) fn programs(sh: &Shell) -> Result<Vec<PathBuf>> {
    let mut programs = Vec::new();
    for folder in FOLDERS {
        programs.extend(sh.read_dir(format!("engines/{folder}"))?);
    }
    programs.retain(|file| file.extension().is_some_and(|it| it == "c" || it == "cpp"));
    Ok(programs)
}

/// So that a new function cannot go untested.
fn every_function_is_called(sh: &Shell, programs: &[PathBuf]) -> Result<()> {
    let tests = programs
        .iter()
        .filter(|program| program.parent().is_some_and(|it| it.ends_with("c/tests")))
        .map(|program| sh.read_file(program))
        .collect::<Result<String, _>>()?;
    let mut functions = header::functions(sh)?.into_iter();
    let untested = functions.find(|name| !tests.contains(&format!("{name}(")));
    untested.map_or(Ok(()), |name| bail!("no C test calls {name}"))
}

/// Builds and runs the examples as a user would, from a package that has moved since it was made.
fn build_from_package(sh: &Shell) -> Result<()> {
    let outside = sh.create_temp_dir()?;
    let package = outside.path().join("appetite");
    let game = outside.path().join("game");
    let provide = |to: &Path| {
        copy(
            sh,
            target("debug").join(to.file_name().unwrap_or_default()),
            to,
            &[],
        )
    };
    let made = package::assemble(
        sh,
        System::host()?,
        "rustc".as_ref(),
        outside.path(),
        provide,
    )?;
    fs::rename(made, &package)?;
    copy(sh, package.join("examples"), &game, &[])?;
    let _dir = sh.push_dir(game);

    let configure = cmd!(sh, "cmake -B build --log-level=WARNING");
    configure.env("CMAKE_PREFIX_PATH", &package).run()?;
    cmd!(sh, "cmake --build build --parallel 2").run()?;
    let ctest = cmd!(sh, "ctest --test-dir build --no-tests=error");
    ctest.arg("--output-on-failure").run()?;

    let script = "cc villager.c $(pkg-config --cflags --libs appetite) -o villager && ./villager";
    cmd!(sh, "sh -c {script}")
        .env("PKG_CONFIG_PATH", package.join("lib/pkgconfig"))
        .env("LD_LIBRARY_PATH", package.join("lib"))
        .run()?;
    Ok(())
}
