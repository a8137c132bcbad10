//! `appetite run --report`. `cargo xtask test report` tests what the page does in a browser.

use crate::{Folder, assert_has};
use appetite_sandbox::Demo;
use std::fs;

/// It would take days.
const ENDLESS: &str = "run village --seconds 1000000 --agents 10000";

fn files(folder: &Folder) -> usize {
    fs::read_dir(&folder.0).unwrap().count()
}

#[test]
fn filming_changes_neither_the_report_nor_the_recording() {
    let folder = Folder::new();
    for demo in Demo::ALL.map(Demo::name) {
        let run = |flags| folder.json(&format!("run {demo} --seconds 10 {flags}"));
        let filmed = run("--record filmed.jsonl --report page.html");
        assert_eq!(run("--record plain.jsonl"), filmed, "{demo}");
        assert!(
            folder.read("plain.jsonl") == folder.read("filmed.jsonl"),
            "{demo}"
        );
    }
}

#[test]
fn a_page_replaces_an_older_one_and_is_the_same_each_time() {
    let folder = Folder::new();
    folder.write("a.html", "older");
    let said = folder.run("run village --seconds 10 --report a.html", 0);
    assert_has(&said.out, "Open a.html");
    folder.run("run village --seconds 10 --report b.html", 0);
    assert!(folder.read("a.html") == folder.read("b.html"));
    assert_eq!(files(&folder), 3, "no draft is left");
}

#[test]
fn a_bad_path_is_refused_before_the_run() {
    let folder = Folder::new();
    folder.write("folder.html/file", "");
    folder.write("day.jsonl", "older");
    for (path, status, message) in [
        (
            "nowhere/a.html",
            1,
            "cannot write the report nowhere/a.html",
        ),
        ("folder.html", 1, "not a plain file"),
        ("new.html/", 1, "names a folder"),
        ("forager.toml", 2, "ends in .html"),
    ] {
        let command = format!("{ENDLESS} --record day.jsonl --report {path}");
        assert_has(&folder.run(&command, status).errors, message);
    }
    assert_eq!(folder.read("day.jsonl"), "older");
}

#[test]
fn a_failed_run_leaves_things_as_they_were() {
    let folder = Folder::new();
    folder.write("older.html", "older");
    for page in ["older.html", "new.html"] {
        folder.run(
            &format!("run village --report {page} --record nowhere/day.jsonl"),
            1,
        );
    }
    assert_eq!(folder.read("older.html"), "older");
    assert_eq!(files(&folder), 2);
}
