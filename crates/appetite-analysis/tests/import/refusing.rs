//! Files that give no curves, and what is said of them.

use crate::{GUARD, UNITY_HEADER, WOLF, check, godot, unity};
use appetite_analysis::import;
use std::io;

#[track_caller]
fn refused(name: &str, contents: impl AsRef<[u8]>, part: &str) {
    let said = import(name, contents.as_ref(), "").unwrap_err().to_string();
    assert!(said.contains(part), "{part:?} is not in {said:?}");
}

#[test]
fn a_file_that_is_not_an_engines_text_is_told_how_to_become_it() {
    refused(
        "fear",
        b"RSRC\0\0\0\0",
        "binary or UTF-32, not UTF-8 text. To save it as text in Godot",
    );
    refused(
        "fear.ASSET",
        b"\0\0\0\x9c\0",
        "text. To save it as text in Unity",
    );
    refused("fear.csv", "x,y", "scene. To save it as text in Unity");
    refused("fear.asset", "version https://git-lfs", "git lfs pull");
    refused(
        "fear.tres",
        b"[gd_scene]\n; caf\xe9",
        "line 2: this line has a character that is not UTF-8",
    );
}

#[test]
fn a_file_with_no_curves_says_so() {
    refused("", UNITY_HEADER, "no curves");
    refused("", "[gd_scene]", "no curves");
    let outside = "[gd_scene]\n[ext_resource type=\"Curve\" path=\"res://a.tres\"]";
    refused("", outside, "no curves: a curve is kept in `res://a.tres`");
}

#[test]
fn a_mistake_is_given_with_its_line() {
    for (file, from, to, said) in [
        (
            GUARD,
            "-0.05",
            "steep",
            "line 5: expected a number, but found `steep`",
        ),
        (
            GUARD,
            "(50, 0)",
            "(inf, 0)",
            "line 5: expected a finite number",
        ),
        (
            GUARD,
            "(50, 0)",
            "(50, 0",
            "line 5: a bracket here is never closed",
        ),
        (
            GUARD,
            "-0.05, 0, 0",
            "-0.05",
            "line 5: expected a number, but found `Vector2`",
        ),
        (
            GUARD,
            "-0.05",
            "nan",
            "line 3: this curve has a slope that is NaN",
        ),
        (
            GUARD,
            "count = 2",
            "count = 4",
            "line 6: `point_count` should be 2",
        ),
        (
            GUARD,
            "point_count = 2",
            "<<<<<<< HEAD",
            "line 6: expected `property = value`",
        ),
        (
            WOLF,
            ".5",
            "0,5",
            "line 29: expected a number, but found `0,5`",
        ),
        (
            WOLF,
            "      value: 1\n",
            "",
            "line 27: this key has no `value`",
        ),
        (
            WOLF,
            "      value: 1\n",
            "     value: 1\n",
            "line 28: this line is not indented",
        ),
        (
            WOLF,
            "  needs:",
            "<<<<<<< HEAD",
            "line 33: expected `key: value`",
        ),
        (WOLF, "\n'\n", "\n", "line 14: a quote here is never closed"),
    ] {
        refused("", file.replace(from, to), said);
    }
    refused("", godot([[-3e38; 4], [3e38; 4]]), "too wide");
}

#[test]
fn a_huge_file_is_refused_with_the_limit() {
    let endless = import("", io::repeat(b' '), "").unwrap_err();
    assert!(endless.message.contains("64 MiB"));
    refused(
        "",
        format!("{UNITY_HEADER}{}", "- ".repeat(100_000)),
        "128 deep",
    );
    let keys = (0..=200_001).map(|step| [step.into(), 0.0, 0.0, 0.0]);
    refused("", godot(keys), "more than 200000 keys");
    let curves = "[sub_resource type=\"Curve\"]\n".repeat(100_001);
    refused(
        "",
        format!("[gd_scene]\n{curves}"),
        "more than 100000 curves",
    );

    let nodes = "[node]\n".repeat(500_001);
    refused("", format!("[gd_scene]\n{nodes}"), "500000 nodes");

    let third = 1.0 / 3e3;
    let long = unity((0..256).map(|step| [f64::from(step) / 3.0, third, third, 0.0, 0.0]));
    refused("", long.repeat(400), "4 MiB");
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_table_that_loads() {
    for file in [GUARD, WOLF] {
        for at in 0..file.len() {
            let before = &file[..at];
            let after = &file[at + 1..];
            let sign = ["", "\"", "'", "\n", "é", "-", "9", "[", ":", "\\", " "][at % 11];
            for text in [before.to_owned(), format!("{before}{sign}{after}")] {
                if let Ok(import) = import("", text.as_bytes(), "") {
                    check(&import, 0, []);
                }
            }
        }
    }
}
