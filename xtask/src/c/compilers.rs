//! Linting a program of one file, building it strictly, and running it under a memory checker or Wine.

use super::INCLUDES;
use crate::files::empty;
use crate::paths::{root, target};
use crate::toolchains::MINGW_GCC;
use crate::wine;
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;
use xshell::{Shell, cmd};

pub struct Compiler {
    c: &'static str,
    cpp: &'static str,
    options: &'static str,
    /// The words before a built program's path.
    runner: &'static str,
}

/// Valgrind also sees into the library, which a sanitizer would have to be compiled into.
pub const GCC: Compiler = Compiler {
    c: "gcc",
    cpp: "g++",
    options: "-g",
    runner: "valgrind --quiet --error-exitcode=1 --leak-check=full --read-inline-info=no \
             --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect",
};

pub const CLANG: Compiler = Compiler {
    c: "clang",
    cpp: "clang++",
    options: "-g -fsanitize=address,undefined -fno-sanitize-recover=all",
    runner: "ASAN_OPTIONS=detect_leaks=1",
};

pub const MINGW: Compiler = Compiler {
    c: MINGW_GCC,
    cpp: "x86_64-w64-mingw32-g++",
    options: "-static",
    runner: wine::RUNNER,
};

impl Compiler {
    /// Links `source` with a shared library, and runs the program in an empty folder.
    pub fn check(&self, sh: &Shell, source: &Path, library: &Path) -> Result<()> {
        let compiler = if is_c(source) { self.c } else { self.cpp };
        let name = source.file_name().unwrap_or_default();
        eprintln!("{compiler} {}", name.display());
        let folder = target("c").join(compiler).join(name);
        empty(sh, &folder)?;
        let _dir = sh.push_dir(&folder);

        // Windows needs the extension, and finds a DLL beside the program. The others mind neither.
        let program = folder.join("program.exe");
        sh.hard_link(library, library.file_name().unwrap_or_default())?;
        let build = cmd!(sh, "{compiler} -o {program}").args(self.options.split(' '));
        let build = build.args(strict_options(source)).args([source, library]);
        build.quiet().run()?;
        let runner = self.runner.split(' ');
        let run = cmd!(sh, "env {runner...} {program}");
        Ok(run.quiet().ignore_stdout().run()?)
    }
}

/// Checks `source` and the headers that it includes, by the rules in engines/.clang-tidy.
pub fn lint(sh: &Shell, source: &Path) -> Result<()> {
    let tidy = cmd!(sh, "clang-tidy --quiet {source} --").args(strict_options(source));
    // Without this option, clang-tidy prints a count of the warnings that it hides in system headers.
    Ok(tidy.arg("-fno-caret-diagnostics").quiet().run()?)
}

fn strict_options(source: &Path) -> Vec<OsString> {
    let language = match is_c(source) {
        true => "-std=c99 -pedantic",
        false => "-std=c++17 -fno-exceptions -fno-rtti",
    };
    let words = language.split(' ').chain(["-Wall", "-Wextra", "-Werror"]);
    let mut options = Vec::from_iter(words.map(OsString::from));
    for headers in INCLUDES {
        options.extend(["-I".into(), root().join(headers).into()]);
    }
    options
}

pub fn is_c(source: &Path) -> bool {
    source.extension().is_some_and(|extension| extension == "c")
}
