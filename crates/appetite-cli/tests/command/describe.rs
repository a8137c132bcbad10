//! `appetite describe`.

use crate::{Folder, assert_has};

#[test]
fn it_describes_the_actions_that_are_named() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("describe forager.toml idle", 0).out,
        "idle\n  It always scores 0.1.\n"
    );
    assert_eq!(
        folder.json("describe forager.toml")["actions"][1]["name"],
        "idle"
    );
    assert_has(
        &folder.run("describe forager.toml eta", 1).errors,
        "did you mean `eat`",
    );
}

#[test]
fn a_name_cannot_move_the_cursor() {
    let folder = Folder::new();
    folder.write("odd.toml", "[actions.\"a\\u001b[2J\"]\nsteps = [\"b\\r\"]");
    let out = folder.run("describe odd.toml", 0).out;
    assert!(
        out.contains("[2J") && !out.contains(['\u{1b}', '\r']),
        "{out:?}"
    );
}
