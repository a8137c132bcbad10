//! What the command writes replaces only an empty file, or one of its own kind.

use crate::{Folder, assert_has};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

/// It would take days, so a refusal must come before the run.
const ENDLESS: &str = "run village --seconds 1000000 --agents 10000";

const RECORDING: &str = include_str!("../../../appetite/tests/fixtures/town-1.jsonl");
const PAGE: &str = include_str!("../fixtures/page-1-head.html");
const MAP: &str = include_str!("../fixtures/map-1.svg");

const OWN_PAGE: &str = "<!doctype html>\n<title>Appetite</title>\n<h1>Our game</h1>\n";
const OWN_PICTURE: &str =
    "<svg xmlns='http://www.w3.org/2000/svg'>\n<title>What a logo</title></svg>";

fn with_files() -> Folder {
    let folder = Folder::new();
    folder.run("new", 0);
    folder.write("day.jsonl", RECORDING);
    folder.write("day.html", PAGE);
    folder.write("map.svg", MAP);
    folder.write("index.html", OWN_PAGE);
    folder.write("logo.svg", OWN_PICTURE);
    folder.write("save.jsonl", r#"{"do": "save", "file": "brain.toml"}"#);
    folder.write("folder.html/file", "");
    folder
}

/// Checks that a command is refused, and leaves every file as it was.
#[track_caller]
fn assert_refused(folder: &Folder, command: &str, status: i32, message: &str) {
    let files = || -> BTreeMap<PathBuf, _> {
        let entries = fs::read_dir(&folder.0).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    };
    let before = files();
    assert_has(&folder.run(command, status).errors, message);
    assert!(files() == before, "`{command}` changed a file");
}

#[test]
fn a_file_of_another_kind_is_kept() {
    let folder = with_files();
    for (command, kind) in [
        ("run scenario.toml --record scenario.toml", "recording"),
        ("run scenario.toml --record brain.toml", "recording"),
        ("run village --record save.jsonl", "recording"),
        ("run village --record day.html", "recording"),
        ("run village --report index.html", "report"),
        ("script save.jsonl", "save"),
        ("map brain.toml hunger threat -o logo.svg", "map"),
    ] {
        assert_refused(&folder, command, 1, &format!("is not an Appetite {kind}"));
    }
}

#[test]
fn a_file_of_the_same_kind_or_an_empty_one_is_replaced() {
    let folder = with_files();
    for (command, name) in [
        ("run village --seconds 1 --record", "day.jsonl"),
        ("run village --seconds 1 --report", "day.html"),
        ("map brain.toml hunger threat -o", "map.svg"),
    ] {
        let write = || {
            folder.run(&format!("{command} {name}"), 0);
            folder.read(name)
        };
        let first_release = folder.read(name);
        let new = write();
        assert!(new != first_release, "{name}");
        assert!(write() == new, "{name}");
        folder.write(name, "");
        assert!(write() == new, "{name}");
    }
}

#[test]
fn a_run_is_refused_before_either_file_is_touched() {
    let folder = with_files();
    for (record, report, status, message) in [
        ("day.jsonl", "no/a.html", 1, "cannot write the report no/a"),
        ("day.jsonl", "folder.html", 1, "not a plain file"),
        ("day.jsonl", "new.html/", 1, "names a folder"),
        ("day.jsonl", "brain.toml", 2, "ends in .html"),
        ("new.jsonl", "index.html", 1, "not an Appetite report"),
        ("brain.toml", "new.html", 1, "not an Appetite recording"),
        ("no/a.jsonl", "day.html", 1, "cannot write the recording"),
        ("new.html", "new.html", 2, "would both write"),
        (
            "folder.html/../new.html",
            "./new.html",
            2,
            "would both write",
        ),
    ] {
        let command = format!("{ENDLESS} --record {record} --report {report}");
        assert_refused(&folder, &command, status, message);
    }
}

#[test]
#[cfg(unix)]
fn a_link_stands_for_its_file() {
    let folder = with_files();
    let link = |name, target| std::os::unix::fs::symlink(target, folder.0.path().join(name));
    link("to-brain", "brain.toml").unwrap();
    link("to-new", "new.html").unwrap();
    link("here", ".").unwrap();
    for (flags, status, message) in [
        ("--record to-brain", 1, "not an Appetite recording"),
        ("--record to-new --report new.html", 2, "both write"),
        ("--record here/new.html --report new.html", 2, "both write"),
    ] {
        assert_refused(&folder, &format!("{ENDLESS} {flags}"), status, message);
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_or_a_device_is_written_to() {
    let folder = with_files();
    folder.run("run village --seconds 1 --record /dev/null", 0);
    let said = folder.run("run village --seconds 1 --record /dev/stdout", 0);
    assert!(said.out.starts_with("# A recording"), "{}", said.out);
    std::os::unix::fs::symlink("/dev/stdout", folder.0.path().join("out.svg")).unwrap();
    let said = folder.run("map brain.toml hunger threat -o out.svg", 0);
    assert!(said.out.starts_with("<svg"), "{}", said.out);
}
