//! A suite is skipped only when nothing that it depends on has changed since it passed.

use super::*;
use crate::paths::root;
use crate::tools::git;
use xshell::TempDir;

/// Leaves a file `ran`, fails if there is a file `fail`, and edits an input if there is a file `edit`.
const SUITE: Suite = Suite {
    name: "game",
    about: "",
    packages: &["game"],
    paths: &["guide.md"],
    tools: &[],
    run: |sh| {
        sh.write_file("ran", "")?;
        if sh.path_exists("edit") {
            sh.write_file("guide.md", "edited meanwhile")?;
        }
        ensure!(!sh.path_exists("fail"), "as asked");
        Ok(())
    },
};

/// A repository in which `game` depends on `middle`, and `middle` on `base`.
struct Repository {
    sh: Shell,
    _folder: TempDir,
}

impl Repository {
    fn new() -> Self {
        let sh = Shell::new().unwrap();
        let _folder = sh.create_temp_dir().unwrap();
        sh.change_dir(_folder.path());
        let repository = Self { sh, _folder };
        for (name, dependency) in [
            ("game", "middle.path = '../middle'"),
            ("middle", "base.path = '../base'"),
            ("base", ""),
            ("other", ""),
        ] {
            let package = format!("[package]\nname = '{name}'\nedition = '2024'");
            let manifest = format!("{package}\n[dependencies]\n{dependency}");
            repository.write(&format!("crates/{name}/Cargo.toml"), &manifest);
            repository.write(&format!("crates/{name}/src/lib.rs"), "");
        }
        let workspace = "[workspace]\nresolver = '3'\nmembers = ['crates/*']";
        repository.write("Cargo.toml", workspace);
        repository.write(".gitignore", "*.log");
        for file in [".cargo/config.toml", "LICENSE-MIT", "guide.md", "xtask/a"] {
            repository.write(file, "");
        }
        let sh = &repository.sh;
        cmd!(sh, "cargo generate-lockfile --offline").run().unwrap();
        git(sh, "init --quiet").run().unwrap();
        git(sh, "add --all").run().unwrap();
        repository
    }

    fn write(&self, file: &str, text: &str) {
        self.sh.write_file(file, text).unwrap();
    }

    fn remove(&self, file: &str) {
        self.sh.remove_path(file).unwrap();
    }

    fn test(&self, force: bool) -> &'static str {
        self.remove("ran");
        let passes = self.sh.current_dir().join("passes");
        let outcome = SUITE.run_unless_passed(&self.sh, &passes, force);
        match (self.sh.path_exists("ran"), outcome.is_ok()) {
            (true, true) => "passed",
            (true, false) => "failed",
            (false, true) => "skipped",
            (false, false) => "refused",
        }
    }
}

#[test]
fn a_suite_runs_again_only_when_an_input_changes() {
    let repository = Repository::new();
    assert_eq!(repository.test(false), "passed");
    for (file, outcome) in [
        ("crates/other/src/lib.rs", "skipped"),
        ("crates/game/ignored.log", "skipped"),
        ("crates/game/src/lib.rs", "passed"),
        ("crates/game/src/untracked.rs", "passed"),
        ("crates/base/src/lib.rs", "passed"),
        ("crates/other/Cargo.toml", "passed"),
        ("guide.md", "passed"),
        ("xtask/a", "passed"),
        ("Cargo.lock", "passed"),
    ] {
        let text = repository.sh.read_file(file).unwrap_or_default();
        repository.write(file, &format!("{text}\n# edited\n"));
        assert_eq!(repository.test(false), outcome, "{file}");
        assert_eq!(repository.test(false), "skipped", "{file}");
    }
    repository.remove("guide.md");
    assert_eq!(repository.test(false), "passed");
    git(&repository.sh, "add --all").run().unwrap();
    assert_eq!(repository.test(false), "refused");
}

#[test]
fn a_failure_is_never_skipped_and_cancels_an_earlier_pass() {
    let repository = Repository::new();
    assert_eq!(repository.test(false), "passed");
    assert_eq!(repository.test(true), "passed");
    repository.write("fail", "");
    assert_eq!(repository.test(true), "failed");
    assert_eq!(repository.test(false), "failed");
    repository.remove("fail");
    assert_eq!(repository.test(false), "passed");
}

#[test]
fn a_pass_does_not_count_if_an_input_changed_during_it() {
    let repository = Repository::new();
    repository.write("edit", "");
    assert_eq!(repository.test(false), "passed");
    repository.remove("edit");
    repository.write("guide.md", "");
    assert_eq!(repository.test(false), "passed");
}

#[test]
fn a_file_is_an_input_of_the_suites_that_read_it() {
    let sh = Shell::new().unwrap();
    sh.change_dir(root());
    let files = Vec::from_iter(ALL.iter().map(|suite| suite.input_files(&sh).unwrap()));
    let readers = |path: &str| {
        let suites = ALL.iter().zip(&files);
        let suites = suites.filter(|(_, files)| files.iter().any(|file| file.starts_with(path)));
        Vec::from_iter(suites.map(|(suite, _)| suite.name)).join(" ")
    };
    let core = "bevy book c cross dotnet godot install report studio windows";
    assert_eq!(readers("crates/appetite/src/lib.rs"), core);
    assert_eq!(
        readers("engines/scripts/"),
        "bevy book c dotnet godot install windows"
    );
    assert_eq!(
        readers("crates/appetite-c/src/"),
        "book c dotnet install windows"
    );
    assert_eq!(
        readers("crates/appetite-studio/src/"),
        "book install studio"
    );
    assert!(readers("crates/appetite/src/lanes/math.rs").contains("math"));
}
