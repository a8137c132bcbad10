use crate::GUARD;
use crate::user::User;
use egui::{Event, Key, Modifiers};
use std::fs;

fn heavier(text: &str) -> String {
    text.replace("weight = 1\n", "weight = 2\n")
}

fn edited() -> User {
    let mut user = User::with_brain(GUARD);
    user.enter("fight.weight", "2");
    user
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for unit in [
        None,
        Some(u16::to_le_bytes as fn(_) -> _),
        Some(u16::to_be_bytes),
    ] {
        let encode = |text: &str| match unit {
            Some(unit) => windows(text).encode_utf16().flat_map(unit).collect(),
            None => windows(text).into_bytes(),
        };
        let mut user = User::new(&[("guard.toml", &encode(GUARD))], &["guard.toml"]);
        user.enter("fight.weight", "2");
        user.press(Modifiers::COMMAND, Key::S);
        assert_eq!(
            fs::read(user.path("guard.toml")).unwrap(),
            encode(&heavier(GUARD))
        );
        assert_eq!(fs::read_dir(user.path("")).unwrap().count(), 1);
    }
}

#[test]
fn an_edit_in_a_text_editor_shows_and_a_broken_one_does_no_harm() {
    let mut user = User::with_brain(GUARD);
    user.write("guard.toml", GUARD.replace("0.25", "0.75"));
    user.sees("patrol scores 0.750");
    user.write(
        "guard.toml",
        GUARD.replace("[actions.flee]", "[actions.flee"),
    );
    user.sees("guard.toml, line 12");
    user.sees("patrol scores 0.750");
    user.write("guard.toml", b"# caf\xe9\n");
    user.sees("line 1 has a character that is not UTF-8");
    user.write("guard.toml", GUARD);
    user.sees("patrol scores 0.250");
    user.sees_no("unsaved");
}

#[test]
fn a_brain_that_opens_broken_is_mended_as_text() {
    let mut user = User::with_brain("[actions.nap");
    user.sees("This brain has mistakes");
    user.click("Text of the brain");
    user.harness.event(Event::Text("]".into()));
    user.settle();
    assert_eq!(user.ranking(), ["nap"]);
    assert_eq!(user.saved(), "[actions.nap]");
}

#[test]
fn an_outside_edit_that_meets_unsaved_changes_asks() {
    let theirs = GUARD.replace("0.25", "0.75");
    let mut user = edited();
    user.write("guard.toml", &theirs);
    user.click("Keep my changes");
    assert_eq!(user.read("guard.toml"), theirs);
    assert_eq!(user.saved(), heavier(GUARD));

    let mut user = edited();
    user.write("guard.toml", &theirs);
    user.click("Take the file");
    user.sees("patrol scores 0.750");
    user.click("Undo");
    assert_eq!(user.saved(), heavier(GUARD));
}

#[test]
fn saving_never_overwrites_what_the_user_has_not_seen() {
    let mut user = edited();
    fs::write(user.path("guard.toml"), "[actions.new]").unwrap();
    user.press(Modifiers::COMMAND, Key::S);
    user.sees("The file has changed");
    assert_eq!(user.read("guard.toml"), "[actions.new]");
}

#[test]
fn closing_on_unsaved_changes_asks() {
    assert!(!User::with_brain(GUARD).try_to_close());
    for (answer, closes, left) in [
        ("Cancel", false, GUARD.into()),
        ("Close without saving", true, GUARD.into()),
        ("Save and close", true, heavier(GUARD)),
    ] {
        let mut user = edited();
        assert!(user.try_to_close());
        assert_eq!(user.closes_with(answer), closes);
        assert_eq!(user.read("guard.toml"), left);
        assert_eq!(user.try_to_close(), !closes);
    }
}

#[test]
fn a_save_that_fails_keeps_the_window_and_the_edit() {
    let mut user = edited();
    let mut permissions = fs::metadata(user.path("guard.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(user.path("guard.toml"), permissions).unwrap();
    user.try_to_close();
    assert!(!user.closes_with("Save and close"));
    user.sees("guard.toml was not saved: it is read-only");

    user.click("File");
    user.click("Save a copy…");
    user.enter("Path", &user.path("rescue").to_string_lossy());
    assert_eq!(user.read("rescue/guard.toml"), heavier(GUARD));
    assert_eq!(user.read("guard.toml"), GUARD);
}

#[test]
fn a_demo_is_saved_to_a_folder_and_lives_there() {
    let mut user = User::new(&[("grazer.toml", b"mine")], &[]);
    user.click("Pause");
    user.click("Edit idle");
    user.enter("idle.weight", "0.2");
    user.click("Save");
    user.enter("Path", &user.path("").to_string_lossy());
    user.sees("grazer.toml is there already");
    assert!(!user.path("villager.toml").exists());

    user.enter("Path", &user.path("town").to_string_lossy());
    let saved = user.read("town/villager.toml");
    assert!(saved.contains("weight = 0.2\n") && user.path("town/scenario.toml").exists());
    user.write(
        "town/villager.toml",
        saved.replace("weight = 0.2\n", "weight = 0.125\n"),
    );
    user.sees("idle scores 0.125");
    let scenario = user.read("town/scenario.toml");
    user.write(
        "town/scenario.toml",
        scenario.replace("count = 8", "count = 9"),
    );
    user.sees("villager 8");
}

#[test]
fn a_copy_takes_its_includes_along() {
    let mut user = User::new(&[("base.toml", GUARD.as_bytes())], &["base.toml"]);
    fs::create_dir(user.path("moods")).unwrap();
    user.write("moods/bold.toml", "include = '../base.toml'");
    user.enter("fight.weight", "2");
    user.press(Modifiers::COMMAND, Key::O);
    user.enter("Path", &user.path("moods/bold.toml").to_string_lossy());
    user.click("File");
    user.click("Save a copy…");
    user.enter("Path", &user.path("copy").to_string_lossy());
    assert_eq!(user.read("copy/base.toml"), heavier(GUARD));
    assert!(appetite::Brain::load(user.path("copy/moods/bold.toml")).is_ok());
}

#[test]
fn a_tweak_to_a_demo_does_not_get_in_the_way_of_other_work() {
    let mut user = User::new(&[("guard.toml", GUARD.as_bytes())], &[]);
    user.click("Edit");
    user.enter("eat.weight", "2");
    user.press(Modifiers::COMMAND, Key::O);
    user.enter("Path", &user.path("guard.toml").to_string_lossy());
    user.enter("fight.weight", "2");
    assert_eq!(user.saved(), heavier(GUARD));
    user.sees("villager.toml has changes, but no file yet");
    user.click("Brain to edit");
    user.click("villager.toml (unsaved)");
    user.click("File");
    user.click("Revert this brain");
    assert!(!user.try_to_close());
}

#[test]
fn opening_what_is_not_there_says_so() {
    let mut user = User::new(&[("guard.toml", GUARD.as_bytes())], &["gaurd.toml"]);
    user.sees("there is no such file");
    user.click("Open a file…");
    user.enter(
        "Path",
        &format!("\"{}\"", user.path("guard.toml").display()),
    );
    assert_eq!(user.ranking(), ["patrol", "fight", "flee"]);
}
