//! `appetite import`.

use crate::{Folder, assert_has};
use serde_json::json;

/// A straight line from 0 at 0 to 2 at 100.
const GREED: &str = r#"[gd_resource type="Curve" format=3]

[resource]
_limits = [0.0, 2.0, 0.0, 100.0]
_data = [Vector2(0, 0), 0.0, 0.02, 0, 1, Vector2(100, 2), 0.02, 0.0, 1, 0]
"#;

fn with_greed() -> Folder {
    let folder = Folder::new();
    folder.write("Greed.tres", GREED);
    folder
}

#[test]
fn the_output_can_be_included_as_it_is_and_warnings_stay_out_of_it() {
    let folder = with_greed();
    let said = folder.run("import Greed.tres", 0);
    assert_has(
        &said.errors,
        "warning: Greed.tres:3: `greed` has values from 0 to 2",
    );
    folder.write("curves.toml", said.out);
    let brain =
        "include = 'curves.toml'\ninputs.gold = [0, 999]\nactions.steal.consider.gold = 'greed'";
    folder.write("thief.toml", brain);
    let decision = folder.json("decide thief.toml --set gold=25");
    assert_eq!(decision["options"][0]["score"], 0.5);
}

#[test]
fn json_has_the_names_the_table_and_the_warnings() {
    let folder = with_greed();
    let warning = json!({
        "code": "clamped",
        "message": "`greed` has values from 0 to 2, which are clamped to 0..1. To keep its shape, rescale it (`--rescale`)",
        "file": "Greed.tres",
        "line": 3,
        "curve": "greed",
    });
    let toml = folder.run("import Greed.tres", 0).out;
    let wanted = json!({"curves": ["greed"], "toml": toml, "warnings": [warning]});
    assert_eq!(folder.json("import Greed.tres"), wanted);
}

#[test]
fn the_offer_to_rescale_can_be_taken() {
    let said = with_greed().run("import Greed.tres --rescale", 0);
    assert_has(&said.out, "points = [[0, 0], [1, 1]]");
    assert_has(&said.errors, "from 0 to 2, which become 0 to 1");
}

#[test]
fn a_failure_names_the_file_and_prints_no_table() {
    let folder = with_greed();
    folder.write("greed.res", b"RSCC\0\xff");
    folder.write("broken.tres", GREED.replace("0.02", "\u{1b}c"));
    for (arguments, part) in [
        ("nothing.tres", "cannot read nothing.tres"),
        ("greed.res", "end the name in .tres"),
        (
            "broken.tres",
            r"broken.tres:5: expected a number, but found `\u{1b}c`",
        ),
        ("Greed.tres --only fear", "Greed.tres: no curve has `fear`"),
    ] {
        let said = folder.run(&format!("import {arguments}"), 1);
        assert_has(&said.errors, part);
        assert_eq!(said.out, "");
    }
}
