use appetite::Watcher;
use std::fs;

/// Polls until a change would have been reported, and gives the new brain's actions or its first mistake.
fn news(watcher: &mut Watcher) -> Option<String> {
    let reported: Vec<_> = (0..4).filter_map(|_| watcher.poll()).collect();
    assert!(reported.len() <= 1, "one change was reported twice");
    reported.into_iter().next().map(|result| match result {
        Ok(brain) => brain
            .actions()
            .map(|action| action.name())
            .collect::<Vec<_>>()
            .join(" "),
        Err(error) => format!(
            "mistake in {}",
            error.mistakes()[0]
                .file()
                .rsplit(['/', '\\'])
                .next()
                .unwrap()
        ),
    })
}

#[test]
fn each_change_to_a_brain_or_an_include_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("cat.toml", "[actions.nap]");
    let mut watcher = Watcher::new(folder.path().join("cat.toml"));
    watcher.load().unwrap();
    assert_eq!(news(&mut watcher), None);

    for (name, text, expected) in [
        ("cat.toml", "[actions.nap]", None),
        ("cat.toml", "[actions.eat]", Some("eat")),
        (
            "cat.toml",
            "include = 'pet.toml'\n[actions.eat]",
            Some("mistake in cat.toml"),
        ),
        ("pet.toml", "[actions.beg]", Some("beg eat")),
        ("pet.toml", "[actions.beg", Some("mistake in pet.toml")),
        ("pet.toml", "[actions.sit]", Some("sit eat")),
        ("cat.toml", "[actions.eat]", Some("eat")),
        ("pet.toml", "[actions.fetch]", None),
    ] {
        write(name, text);
        assert_eq!(news(&mut watcher).as_deref(), expected, "after {text:?}");
    }
}

#[test]
fn a_file_that_is_caught_half_written_is_not_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cat.toml");
    fs::write(&path, "[actions.nap]").unwrap();
    let mut watcher = Watcher::new(&path);
    watcher.load().unwrap();

    fs::remove_file(&path).unwrap();
    assert!(watcher.poll().is_none());
    fs::write(&path, "[actions.nap]\n[actions.eat]").unwrap();
    assert!(watcher.poll().is_none());
    fs::write(&path, "[actions.nap]\n[actions.eat]\n[actions.purr]").unwrap();
    assert_eq!(news(&mut watcher).unwrap(), "nap eat purr");
}
