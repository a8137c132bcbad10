//! A save or a recording replaces only an empty file, or one of its own kind.

use appetite::{Crowd, Save, SaveError};
use std::fs;
use std::io::ErrorKind;
use std::time::Duration;

const SAVE: &[u8] = include_bytes!("../fixtures/town-1.save");
const RECORDING: &str = include_str!("../fixtures/town-1.jsonl");
const BRAIN: &str = include_str!("../fixtures/townie.toml");
const SCRIPT: &str = "{\"do\": \"tick\", \"dt\": 1}\n";

#[test]
fn a_save_replaces_only_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slot");
    let save = Crowd::new(0).save();
    for old in [&[], SAVE, &SAVE[..10], &SAVE[..SAVE.len() / 2]] {
        fs::write(&path, old).unwrap();
        save.write(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), save.to_bytes());
    }
    for old in [BRAIN, RECORDING, "APPETITE\nNotes on our AI", "A", "\n"] {
        fs::write(&path, old).unwrap();
        let refusal = save.write(&path).unwrap_err().to_string();
        assert!(refusal.contains("is not an Appetite save"), "{refusal}");
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
    }
    assert!(matches!(Save::read(&path), Err(SaveError::NotASave)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_recording_replaces_only_a_recording() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("day.jsonl");
    let mut crowd = Crowd::new(0);
    let from_windows = format!("\u{feff}{}", RECORDING.replace('\n', "\r\n"));
    for old in ["", RECORDING, &RECORDING[..100], &from_windows] {
        fs::write(&path, old).unwrap();
        crowd.start_recording_to(&path).unwrap();
        crowd.stop_recording().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 2);
    }
    let with_heading = format!("{}\n{SCRIPT}", RECORDING.lines().next().unwrap());
    let texts = [BRAIN, SCRIPT, &with_heading].map(str::as_bytes);
    for old in texts.into_iter().chain([SAVE]) {
        fs::write(&path, old).unwrap();
        let refusal = crowd.start_recording_to(&path).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), old);
    }
}

#[test]
fn a_recording_outlasts_a_refusal_and_can_begin_again_in_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let [day, brain] = ["day.jsonl", "brain.toml"].map(|name| folder.path().join(name));
    fs::write(&brain, BRAIN).unwrap();
    let mut crowd = Crowd::new(0);
    crowd.start_recording_to(&day).unwrap();
    crowd.start_recording_to(&brain).unwrap_err();
    crowd.tick(Duration::ZERO).unwrap();
    assert_eq!(fs::read_to_string(&day).unwrap().lines().count(), 3);

    // This line waits for the next tick.
    crowd.set_seed(7);
    crowd.start_recording_to(&day).unwrap();
    crowd.stop_recording().unwrap();
    assert_eq!(fs::read_to_string(&day).unwrap().lines().count(), 2);
}

#[test]
#[cfg(unix)]
fn a_save_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, slot, endless] = ["link", "slot", "endless"].map(|it| folder.path().join(it));
    let save = Crowd::new(0).save();
    symlink("slot", &link).unwrap();
    save.write(&link).unwrap();
    fs::set_permissions(&slot, fs::Permissions::from_mode(0o640)).unwrap();
    save.write(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(slot.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    symlink("endless", &endless).unwrap();
    save.write(&endless).unwrap_err();
    assert!(endless.is_symlink());
}
