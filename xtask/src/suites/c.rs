//! The C ABI and the C++ header: their style, their tests under two compilers, and their package in a new project.

use super::{Suite, guide};
use crate::c::compilers::{CLANG, GCC, lint};
use crate::c::{self, includes, package, run_in};
use crate::files::{blame, copy, read};
use crate::shell::{cargo, root, run, target};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs, thread};

pub const SUITE: Suite = Suite {
    name: "c",
    about: "C and C++; needs gcc, clang with its sanitizers, clang-tidy, Valgrind, CMake and pkg-config",
    run: test,
};

/// Each C or C++ file in these is a program.
const FOLDERS: &[&str] = &["c/tests", "c/examples", "cpp/tests", "cpp/examples"];

const GUIDE_CODE: &[&str] = &[
    "crates/appetite-c/examples/game.rs",
    "engines/c/tests/guide.c",
    "engines/cpp/tests/guide.cpp",
];

fn test() -> Result<(), String> {
    guide::check("docs/c.md", &["c", "rust"], GUIDE_CODE)?;
    guide::check("docs/cpp.md", &["cpp"], GUIDE_CODE)?;
    run(cargo("test --locked --package appetite-c --test header")?)?;
    c::build_for_tests()?;
    let built = target()?.join("debug");
    let programs = programs()?;
    let shared = |name| format!("{DLL_PREFIX}{name}{DLL_SUFFIX}");
    every_function_is_called(&programs)?;

    let library = built.join(shared("appetite_c"));
    let each = |check: &dyn Fn(&PathBuf) -> Result<(), String>| programs.iter().try_for_each(check);
    thread::scope(|scope| {
        let gcc = scope.spawn(|| each(&|program| GCC.check(program, &library)));
        let clang = each(&|program| lint(program).and_then(|()| CLANG.check(program, &library)));
        gcc.join().unwrap().and(clang)
    })?;

    let host = root()?.join("engines/c/tests/rust/host.c");
    lint(&host)?;
    CLANG.check(&host, &built.join("examples").join(shared("game")))?;

    let outside = env::temp_dir().join(format!("appetite-c-{}", process::id()));
    let outcome = ship(&outside);
    outcome.and(fs::remove_dir_all(&outside).map_err(blame(&outside)))
}

fn programs() -> Result<Vec<PathBuf>, String> {
    let mut programs = Vec::new();
    for folder in FOLDERS {
        let folder = root()?.join("engines").join(folder);
        for entry in fs::read_dir(&folder).map_err(blame(&folder))? {
            programs.push(entry.map_err(blame(&folder))?.path());
        }
    }
    programs.retain(|file| file.extension().is_some_and(|it| it == "c" || it == "cpp"));
    programs.sort();
    Ok(programs)
}

/// So that a new function cannot go untested.
fn every_function_is_called(programs: &[PathBuf]) -> Result<(), String> {
    let tests = programs
        .iter()
        .filter(|it| it.parent().is_some_and(|it| it.ends_with("c/tests")));
    let tests: String = tests
        .map(|program| read(program))
        .collect::<Result<_, _>>()?;
    let header = read(&includes()?[0].join("appetite.h"))?;
    let untested = header
        .split([' ', '*'])
        .filter_map(|word| word.split_inclusive('(').next())
        .find(|call| call.starts_with("appetite_") && call.ends_with('(') && !tests.contains(call));
    untested.map_or(Ok(()), |call| Err(format!("no C test calls {call})")))
}

/// Builds and runs the examples as a user would, from a package that has moved since it was made.
fn ship(outside: &Path) -> Result<(), String> {
    let (package, game) = (outside.join("appetite"), outside.join("game"));
    fs::rename(package::assemble("debug", outside)?, &package).map_err(blame(&package))?;
    copy(&package.join("examples"), &game, &[])?;

    let mut configure = Command::new("cmake");
    configure
        .args(["-B", "build", "--log-level=WARNING"])
        .current_dir(&game);
    configure.env("CMAKE_PREFIX_PATH", &package);
    run(configure)?;
    run_in(&game, "cmake --build build --parallel 2", &[])?;
    run_in(
        &game,
        "ctest --test-dir build --no-tests=error --output-on-failure",
        &[],
    )?;

    let script = "cc villager.c $(pkg-config --cflags --libs appetite) -o villager && ./villager";
    eprintln!("\n$ {script}");
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(&game);
    shell.env("PKG_CONFIG_PATH", package.join("lib/pkgconfig"));
    shell.env("LD_LIBRARY_PATH", package.join("lib"));
    run(shell)
}
