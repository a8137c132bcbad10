//! Linting a program of one file, building it strictly, and running it under a memory checker.

use super::{command, includes, scratch};
use crate::files::empty;
use crate::shell::run;
use std::ffi::OsString;
use std::path::Path;
use std::process::Stdio;

pub struct Compiler {
    c: &'static str,
    cpp: &'static str,
    options: &'static str,
    /// What runs its programs.
    runner: &'static str,
}

/// Valgrind also sees into the library, which a sanitizer would have to be compiled into.
pub const GCC: Compiler = Compiler {
    c: "gcc",
    cpp: "g++",
    options: "",
    runner: "valgrind --quiet --error-exitcode=1 --leak-check=full --read-inline-info=no \
             --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect",
};

pub const CLANG: Compiler = Compiler {
    c: "clang",
    cpp: "clang++",
    options: "-fsanitize=address,undefined -fno-sanitize-recover=all",
    runner: "env ASAN_OPTIONS=detect_leaks=1",
};

impl Compiler {
    /// Links `source` with a shared library, and runs it in an empty folder. It passes if it exits with 0.
    pub fn check(&self, source: &Path, library: &Path) -> Result<(), String> {
        let compiler = if is_c(source) { self.c } else { self.cpp };
        let name = source.file_name().unwrap_or_default();
        eprintln!("{compiler} {}", name.display());
        let folder = scratch()?.join(compiler).join(name);
        empty(&folder)?;

        let mut build = command(&format!("{compiler} {} -g -o program", self.options));
        build.args(strict_options(source)?);
        build.args([source, library]).current_dir(&folder);
        let mut program = command(self.runner);
        program
            .arg("./program")
            .current_dir(&folder)
            .stdout(Stdio::null());
        run(build)
            .and_then(|()| run(program))
            .map_err(|cause| format!("{} under {compiler}: {cause}", name.display()))
    }
}

/// Checks the headers that it includes too. engines/.clang-tidy has the rules.
pub fn lint(source: &Path) -> Result<(), String> {
    let mut tidy = command("clang-tidy --quiet");
    tidy.arg(source).arg("--").args(strict_options(source)?);
    // Or it would count aloud the warnings that it hides in the system's headers.
    tidy.arg("-fno-caret-diagnostics");
    run(tidy)
}

fn strict_options(source: &Path) -> Result<Vec<OsString>, String> {
    let language = match is_c(source) {
        true => "-std=c99 -pedantic",
        false => "-std=c++17 -fno-exceptions -fno-rtti",
    };
    let words = language.split(' ').chain(["-Wall", "-Wextra", "-Werror"]);
    let mut options = Vec::from_iter(words.map(OsString::from));
    for headers in includes()? {
        options.extend(["-I".into(), headers.into()]);
    }
    Ok(options)
}

fn is_c(source: &Path) -> bool {
    source.extension().is_some_and(|extension| extension == "c")
}
