//! Includes and layers.

use std::fs;

use appetite::{Brain, BrainError};
use tempfile::TempDir;

use crate::only_mistake;

/// Paths and texts. The first is the one to load.
type Files<'a> = &'a [(&'a str, &'a str)];

fn on_disk(files: Files) -> (TempDir, Result<Brain, BrainError>) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let loaded = Brain::load(folder.path().join(files[0].0));
    (folder, loaded)
}

fn packed(files: Files) -> Result<Brain, BrainError> {
    Brain::parse_with(files[0].0, files[0].1, |path| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| text).ok_or("there is no such file")
    })
}

#[test]
#[rustfmt::skip]
fn a_layer_merges_by_the_rules() {
    let check = |base: &str, layer: &str, merged: &str| {
        let with_go = |text| format!("{text}\n[actions.go]");
        let base = with_go(base);
let merged = Brain::parse(&with_go(merged)).unwrap();
        let top = format!("include = 'base.toml'\n{layer}");
        assert_eq!(packed(&[("brain.toml", &top), ("base.toml", &base)]).unwrap(), merged, "{layer}");
        assert_eq!(Brain::parse(&base).unwrap().with_layer(layer).unwrap(), merged, "{layer}");
    };
    check("decide = { top = 2, retry = 3 }", "decide.top = 4", "decide = { top = 4, retry = 3 }");
    check("decide.top = 2", "decide.top = false", "");
    check("inputs = { a.lazy = true, b = {} }", "inputs.a = [0, 5]", "inputs = { a = [0, 5], b = {} }");
    check("groups.g = true", "groups.g = false", "groups.g = false");
    check("meta.a = 1", "meta.b = 2", "meta.b = 2");
    check("name = 'base'\nexpect = [{}]\nmeta.a = 1", "", "expect = [{}]\nmeta.a = 1");
    check("expect = [{ name = 'a' }, { name = 'b' }]", "waive = 'a'\nexpect = [{ name = 'a', never = 'go' }]", "expect = [{ name = 'a', never = 'go' }, { name = 'b' }]");
    check("constants.k = 1\nactions.a.weight = 'k'", "constants.k = 2", "constants.k = 2\nactions.a.weight = 'k'");
    check("targets.t = { fields.a = {}, capacity = 1 }", "targets.t = { fields.b = {}, capacity = false }", "targets.t.fields = { a = {}, b = {} }");
    check("actions.a = { hold = 1, timeout = 2 }", "actions.a.timeout = false", "actions.a.hold = 1");
    check("targets.t = {}\nactions.a.target = 't'", "actions.a.target = false", "targets.t = {}\nactions.a = {}");
    check("targets.t.within = 9\nactions.a = { target = 't', within = 2 }", "actions.a.within = false", "targets.t.within = 9\nactions.a.target = 't'");
    check("actions.a.consider = { x.input = 1, y.input = 2 }", "actions.a.consider.x.input = 3", "actions.a.consider = { x.input = 3, y.input = 2 }");
    check("actions.a.consider = { x.input = 1, y.input = 2 }", "actions.a.consider.x = false", "actions.a.consider.y.input = 2");
}

#[test]
fn includes_are_read_depth_first_and_once_each() {
    let files: Files = &[
        (
            "ai/top.toml",
            "include = ['left.toml', './more/right.toml']\n[actions.top]",
        ),
        (
            "ai/left.toml",
            "include = 'base.toml'\nactions.left = {}\ndecide.interval = 2",
        ),
        (
            "ai/more/right.toml",
            "include = '..\\base.toml'\nactions.right.when = 'a'",
        ),
        (
            "ai/base.toml",
            "inputs.a = {}\nactions.base = {}\ndecide.interval = 1",
        ),
    ];
    for brain in [on_disk(files).1.unwrap(), packed(files).unwrap()] {
        let actions = brain.actions().map(|action| action.name());
        assert!(actions.eq(["base", "left", "right", "top"]));
        assert_eq!((brain.name(), brain.interval().as_secs()), ("top", 2));
        assert_eq!(brain.files().len(), 4);
    }
}

#[test]
#[rustfmt::skip]
fn a_mistake_names_the_file_that_it_is_in() {
    let check = |files: Files, file, code, words| {
        for loaded in [on_disk(files).1, packed(files)] {
            assert!(only_mistake(loaded, code, words).file().ends_with(file));
        }
    };
    check(&[("a.toml", "include = 'b.toml'"), ("b.toml", "actions.x.hold = -1")], "b.toml", "bad-value", "seconds");
    check(&[("a.toml", "include = 'b.toml'"), ("b.toml", "format = 2")], "b.toml", "newer-format", "upgrade");
    check(&[("a.toml", "include = 'b.toml'\nactions.x.when = 'y'")], "a.toml", "include", "no such file");
    check(&[("a.toml", "include = './a.toml'")], "a.toml", "include-cycle", "cycle");
    check(&[("a.toml", "include = 'b.toml'"), ("b.toml", "include = 'a.toml'")], "b.toml", "include-cycle", "b.toml → ");
}

#[test]
fn what_is_not_a_file_is_refused() {
    let (folder, loaded) = on_disk(&[("a.toml", "include = 'b'"), ("b/c.toml", "")]);
    only_mistake(loaded, "include", "directory");
    only_mistake(Brain::load(folder.path()), "unreadable", "directory");
    only_mistake(Brain::parse("include = 'a.toml'"), "include", "Brain::load");
    #[cfg(unix)]
    only_mistake(Brain::load("/dev/zero"), "unreadable", "device");
}

#[test]
fn a_missing_include_is_watched_for_and_guessed_at() {
    let (folder, loaded) = on_disk(&[("a.toml", "include = 'solder'"), ("soldier.toml", "")]);
    let expected = ["a.toml", "solder"].map(|name| folder.path().join(name));
    assert_eq!(loaded.as_ref().unwrap_err().files(), expected);
    only_mistake(loaded, "include", "`soldier.toml`");
}

#[test]
fn a_missing_include_hints_at_letter_case_and_backslashes() {
    let check = |include: &str, words: &str| {
        let top = format!("include = {include}");
        let (folder, loaded) = on_disk(&[("a.toml", &top), ("shared/base.toml", "[actions.a]")]);
        // Some systems ignore case, and find the file.
        if loaded.is_err() || !folder.path().join("A.TOML").exists() {
            only_mistake(loaded, "include", words);
        }
    };
    check("'shared/Base.toml'", "base.toml`? Letter case");
    check("'Shared\\base.TOML'", "shared/base.toml`? Letter case");
    check("\"shared\\base.toml\"", "write paths with `/`");
    only_mistake(
        packed(&[("a.toml", "include = 'B.toml'")]),
        "include",
        "letter case",
    );
}

#[test]
fn a_waiver_drops_an_expectation_of_any_layer_below_it() {
    let base = "[actions.go]\n[[expect]]\nname = 'rests'\n[[expect]]\nname = 'runs'";
    let layer = "include = 'base.toml'\nwaive = 'rests'";
    let brain = packed(&[
        ("brain.toml", "include = ['left.toml', 'right.toml']"),
        ("left.toml", layer),
        ("right.toml", layer),
        ("base.toml", base),
    ])
    .unwrap();
    assert_eq!(
        brain,
        Brain::parse("[actions.go]\n[[expect]]\nname = 'runs'").unwrap()
    );
    let built = Brain::builder()
        .waive("rests")
        .build_over(&Brain::parse(base).unwrap())
        .unwrap();
    assert_eq!(built, brain);
    assert_eq!(Brain::parse(&built.to_toml()).unwrap(), brain);
    assert_eq!(built.with_layer("waive = 'rests'").unwrap(), brain);

    only_mistake(
        brain.with_layer("waive = ['runs', 'rsts']"),
        "unknown-name",
        "`rests`",
    );
    only_mistake(brain.with_layer("waive = 3"), "wrong-type", "text");
    only_mistake(
        brain.with_layer("[actions.go]\nwaive = 'runs'"),
        "unknown-key",
        "top level",
    );
    only_mistake(
        Brain::parse(&format!("waive = 'runs'\n{base}")),
        "unknown-name",
        "no included file",
    );
}

#[test]
fn a_mistake_in_an_inherited_expectation_does_not_stop_a_load() {
    for broken in [
        "expect = 5",
        "expect = [{ choose = 'gone' }]",
        "[[expect]]\nwhere = '1 +'",
    ] {
        let top = "include = 'base.toml'\n[actions.go]";
        let brain = packed(&[("brain.toml", top), ("base.toml", broken)]).unwrap();
        assert_eq!(brain, Brain::parse("[actions.go]").unwrap());
        assert_eq!(Brain::parse(&brain.to_toml()).unwrap(), brain);
    }
}

#[test]
fn a_resolver_is_given_plain_paths() {
    let check = |from, include, expected| {
        let text = format!("include = '{include}'");
        let loaded = Brain::parse_with(from, text, |path| {
            assert_eq!(path, expected);
            Ok::<_, String>("[actions.a]")
        });
        loaded.unwrap();
    };
    check("a.toml", "b.toml", "b.toml");
    check("a.toml", "../../b.toml", "../../b.toml");
    check("ai/a.toml", "./x/../b.toml", "ai/b.toml");
    check("ai/a.toml", "/b.toml", "/b.toml");
    check("res://a.toml", "b.toml", "res://b.toml");
    check("res://ai/a.toml", "../b.toml", "res://b.toml");
    check("res://ai/a.toml", "user://b.toml", "user://b.toml");
}
