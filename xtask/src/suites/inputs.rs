//! Everything that a suite's result depends on, and a hash of it.

use super::Suite;
use crate::godot::engine;
use crate::tools::{git, version};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use xshell::{Shell, cmd};

/// The files that every suite depends on. Any crate's manifest can change another's features.
const COMMON: &[&str] = &[".cargo", "*Cargo.toml", "Cargo.lock", "LICENSE-*", "xtask"];

/// Prefixes of the environment variables that change a build or a test.
const VARIABLES: &[&str] = &[
    "APPETITE_",
    "CARGO_BUILD_",
    "CARGO_ENCODED_",
    "CARGO_PROFILE_",
    "CHROMIUM",
    "GODOT_TEMPLATE",
    "RUSTFLAGS",
];

impl Suite {
    pub fn hash_inputs(&self, sh: &Shell) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        for file in self.input_files(sh)? {
            // Git still lists a file whose deletion is not staged.
            if sh.path_exists(&file) {
                (&file, sh.read_binary_file(&file)?).hash(&mut hasher);
            }
        }
        cmd!(sh, "rustc -vV").read()?.hash(&mut hasher);
        // Tests leave out the vector instructions that the CPU lacks.
        let cpu = cmd!(sh, "rustc --print cfg -C target-cpu=native").read()?;
        cpu.hash(&mut hasher);
        for &tool in self.tools {
            match tool {
                "godot" => version(sh, engine::program()).hash(&mut hasher),
                _ => version(sh, tool).hash(&mut hasher),
            }
        }
        let variables = env::vars_os().filter(|(name, _)| {
            let name = name.to_string_lossy();
            VARIABLES.iter().any(|start| name.starts_with(start))
        });
        BTreeMap::from_iter(variables).hash(&mut hasher);
        Ok(hasher.finish())
    }

    /// Every file that Git does not ignore, committed or not, from the repository's root.
    pub fn input_files(&self, sh: &Shell) -> Result<BTreeSet<String>> {
        let list = git(sh, "ls-files -z --cached --others --exclude-standard");
        let list = list.args(["--error-unmatch", "--"]).args(COMMON);
        let list = list.args(self.paths).args(self.package_folders(sh)?).read();
        let list = list.context("cannot list the suite's inputs; has one of them moved?")?;
        Ok(list.split_terminator('\0').map(String::from).collect())
    }

    fn package_folders(&self, sh: &Shell) -> Result<Vec<String>> {
        let mut folders = Vec::new();
        for package in self.packages {
            let tree = cmd!(sh, "cargo tree --locked --color never --prefix none");
            let tree = tree.args(["--package", package]).read()?;
            // A local crate's line is `name v0.1.0 (folder)`.
            let notes = tree.lines().filter_map(|line| line.split_once(" ("));
            let notes = notes.map(|(_, note)| note.trim_start_matches("proc-macro) ("));
            let notes = notes.filter_map(|note| note.strip_suffix(')'));
            folders.extend(notes.filter(|note| sh.path_exists(note)).map(String::from));
        }
        Ok(folders)
    }
}
