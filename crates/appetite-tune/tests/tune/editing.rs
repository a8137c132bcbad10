//! From new numbers to new text, and from there to the disk.

use appetite::Brain;
use appetite_tune::{BrainFile, Edit, Keep, NumberKind, TuneError, edits, numbers, with_edits};
use std::fs;
use std::path::Path;

const HEAD: &str = "inputs = { x = [0, 100], y = [0, 1] }\nconstants.base = 0.4\n";

/// The edit that sets the first number of each of these kinds.
fn edit(brain: &Brain, changes: &[(NumberKind, f32)]) -> Vec<Edit> {
    let all = numbers(brain, &Keep::default());
    let first = |kind| all.iter().find(|number| number.kind == kind).unwrap();
    let changed = changes.iter().map(|&(kind, value)| (first(kind), value));
    edits(brain, &Vec::from_iter(changed))
}

fn open(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> BrainFile {
    fs::write(folder.join(name), bytes).unwrap();
    BrainFile::open(&folder.join(name)).unwrap()
}

#[track_caller]
fn check(before: &str, changes: &[(NumberKind, f32)], after: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = open(
        folder.path(),
        "a.toml",
        format!("{HEAD}[actions.a]\n{before}\n"),
    );
    let edits = edit(file.brain(), changes);
    let edited = file.edited(&edits).unwrap();
    assert_eq!(edited.text, format!("{HEAD}[actions.a]\n{after}\n"));
    assert_eq!(edited.brain, with_edits(file.brain(), &edits).unwrap());
}

#[test]
fn a_weight_that_is_an_expression_is_scaled() {
    for (before, factor, after) in [
        ("0.5 * x", 2.0, "2 * x"),
        ("x * y * 0.5", 2.0, "x * y * 2"),
        ("0.5 * x / y", 2.0, "2 * x / y"),
        ("4 * (1 - y)", 1.0, "1 - y"),
        ("1 - y", 3.0, "3 * (1 - y)"),
        ("y or x", 3.0, "3 * (y or x)"),
        ("max(y, 1 - y)", 0.5, "0.5 * max(y, 1 - y)"),
        ("base", 2.0, "2 * base"),
    ] {
        let [before, after] = [before, after].map(|it| format!("weight = \"{it}\""));
        check(&before, &[(NumberKind::Weight, factor)], &after);
    }
    let shift = [(NumberKind::Priority, -1.0)];
    check("priority = 'x > 5'", &shift, "priority = \"(x > 5) - 1\"");
}

#[test]
fn a_number_that_is_not_written_gets_its_key() {
    use NumberKind::{Floor, Midpoint, Power, RangeEnd, RangeStart, Weight};
    check("hold = true", &[(Weight, 2.0)], "hold = true\nweight = 2");
    check(
        "consider.x = 'falling'  # why",
        &[(Power, 2.0), (Floor, 0.1)],
        "consider.x = { invert = true, power = 2, floor = 0.1 }  # why",
    );
    check(
        "consider.x.logistic = {}",
        &[(Midpoint, 0.3), (RangeStart, 10.0), (RangeEnd, 80.0)],
        "consider.x.logistic = { midpoint = 0.3 }\nconsider.x.range = [10, 80]",
    );
}

#[test]
fn what_is_kept_has_no_numbers() {
    let text = "curves.c.power = 2\nactions.a.consider.y = 'c'\nactions.'b c'.consider.y = 'c'";
    let lines = |more: &str, kept: &str| {
        let brain = Brain::parse(&format!("{HEAD}{text}\n{more}")).unwrap();
        let keep = Keep::new(
            &Vec::from_iter(kept.split_terminator(',').map(String::from)),
            &[&brain],
        );
        let numbers = numbers(&brain, &keep?);
        let mut lines = Vec::from_iter(numbers.iter().map(|it| it.path[1].clone()));
        lines.dedup();
        Ok::<_, TuneError>(lines.join(","))
    };
    assert_eq!(lines("", "").unwrap(), "a,b c,c");
    // The curve shapes a kept action too.
    for kept in ["a", "actions.a"] {
        assert_eq!(lines("", kept).unwrap(), "b c");
    }
    assert_eq!(lines("actions.a.meta.keep = true", "").unwrap(), "b c");
    assert_eq!(lines("", "actions.b c").unwrap(), "a");
    assert_eq!(lines("", "curves.c,actions.a.weight").unwrap(), "a,b c");
    assert_eq!(lines("meta.keep = true", "").unwrap(), "");
    for wrong in ["actions.z", "actions.a.wieght", "a..b", " "] {
        assert!(lines("", wrong).is_err(), "{wrong}");
    }
}

#[test]
fn a_file_keeps_its_encoding_and_its_includes_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let base = format!("{HEAD}actions.a.consider.x = {{ power = 2, floor = 0.2 }}");
    fs::write(folder.path().join("base.toml"), &base).unwrap();
    let file = open(
        folder.path(),
        "top.toml",
        "\u{feff}# Top\r\ninclude = './base.toml'",
    );
    let edited = file.edited(&edit(file.brain(), &[(NumberKind::Power, 3.0)]));
    file.write(&edited.unwrap()).unwrap();
    assert_eq!(
        fs::read_to_string(file.path()).unwrap(),
        "\u{feff}# Top\r\ninclude = './base.toml'\r\n\r\n[actions.a]\r\nconsider.x = { power = 3, floor = 0.2 }\r\n"
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("base.toml")).unwrap(),
        base
    );
}

#[test]
fn nothing_is_written_once_a_file_has_changed() {
    for changed in ["base.toml", "top.toml"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("base.toml"), "[actions.a]").unwrap();
        let file = open(folder.path(), "top.toml", "include = 'base.toml'");
        let edited = file.edited(&edit(file.brain(), &[(NumberKind::Weight, 3.0)]));
        fs::write(folder.path().join(changed), "[actions.mine]").unwrap();
        let before = fs::read(file.path()).unwrap();
        let refusal = file.write(&edited.unwrap()).unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("{changed} has changed")),
            "{refusal}"
        );
        assert_eq!(fs::read(file.path()).unwrap(), before);
    }
}
