use crate::{crowd, events, tick, town};
use appetite::{AgentId, Crowd, Save, SaveError, Target, TargetId};

/// The town after this many frames, as format 1 wrote it, and what happened next.
/// Every later version must pass with both files as they are.
const FIXTURE: &[u8] = include_bytes!("../fixtures/town-1.save");
const FIXTURE_EVENTS: &str = include_str!("../fixtures/town-1.events");
const FIXTURE_FRAMES: u64 = 216;

fn busy_town() -> Crowd {
    let mut crowd = town::open();
    town::play(&mut crowd, 0..FIXTURE_FRAMES);
    crowd
}

fn what_follows(crowd: &mut Crowd) -> Vec<String> {
    (FIXTURE_FRAMES..FIXTURE_FRAMES + 30).for_each(|frame| _ = town::frame(crowd, frame));
    events(crowd)
}

/// Gives changed bytes the length and checksum that they should have.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    let length = bytes.len() as u64 - 21;
    bytes[13..21].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_save_of_format_1_goes_on_to_known_events() {
    let mut crowd = town::with_brains();
    crowd.load(&Save::from_bytes(FIXTURE).unwrap()).unwrap();
    // The order among agents is the same only within one version.
    let mut events = what_follows(&mut crowd);
    events.sort_by_key(|event| event.split(' ').next().unwrap().parse::<u64>().unwrap());
    assert_eq!(events, FIXTURE_EVENTS.lines().collect::<Vec<_>>());
}

#[test]
fn a_loaded_crowd_goes_on_as_the_saved_one_does() {
    let (mut saved, mut loaded) = (busy_town(), town::with_brains());
    loaded
        .load(&Save::from_bytes(&saved.save().to_bytes()).unwrap())
        .unwrap();
    let running = saved
        .agents()
        .filter(|agent| agent.doing().is_some())
        .count();
    assert_eq!(
        events(&mut loaded)
            .iter()
            .filter(|event| event.contains(" resume "))
            .count(),
        running
    );
    assert_eq!(loaded.state_hash(), saved.state_hash());
    assert_eq!(what_follows(&mut loaded), what_follows(&mut saved));
}

#[test]
fn a_save_that_is_cut_short_anywhere_is_refused() {
    for length in 0..FIXTURE.len() {
        let error = Save::from_bytes(&FIXTURE[..length]).unwrap_err();
        assert!(
            matches!(error, SaveError::CutShort { .. }),
            "{length}: {error}"
        );
    }
}

#[test]
fn a_save_with_any_byte_changed_or_added_is_refused() {
    for (place, flip) in (0..FIXTURE.len()).flat_map(|place| [(place, 1), (place, 0xFF)]) {
        let mut bytes = FIXTURE.to_vec();
        bytes[place] ^= flip;
        let error = Save::from_bytes(&bytes).unwrap_err();
        assert!(
            matches!(error, SaveError::NotASave) == (place < 9)
                && !matches!(error, SaveError::Newer(_)),
            "{place}: {error}"
        );
    }
    assert!(matches!(
        Save::from_bytes(&[FIXTURE, b"\n"].concat()),
        Err(SaveError::Damaged)
    ));
}

#[test]
fn a_newer_save_asks_for_an_upgrade() {
    let mut bytes = FIXTURE.to_vec();
    bytes[9] = 2;
    let error = Save::from_bytes(&sealed(bytes)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the save has format 2, and this Appetite reads up to 1: upgrade Appetite"
    );
}

#[test]
fn nonsense_under_a_correct_checksum_is_refused_or_runs() {
    let (mut refused, mut ran, mut crowd) = (0, 0, town::with_brains());
    let huge = [0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F];
    for place in 21..FIXTURE.len() - 4 {
        for patch in [&[FIXTURE[place] ^ 1][..], &[0], &[0x7F], &huge] {
            let bytes = sealed([&FIXTURE[..place], patch, &FIXTURE[place + 1..]].concat());
            if Save::from_bytes(&bytes)
                .and_then(|save| crowd.load(&save))
                .is_err()
            {
                refused += 1;
                continue;
            }
            ran += 1;
            crowd.tick(std::time::Duration::from_secs(4)).unwrap();
            crowd.drain_events().for_each(drop);
            Save::from_bytes(&crowd.save().to_bytes()).unwrap();
        }
    }
    assert!(refused > 1000 && ran > 1000, "{refused} refused, {ran} ran");
}

#[test]
fn a_save_that_names_a_missing_brain_changes_nothing() {
    let mut crowd = crowd(town::TOWNIE, [100]);
    tick(&mut crowd);
    let before = crowd.save().to_bytes();
    let error = crowd.load(&Save::from_bytes(FIXTURE).unwrap()).unwrap_err();
    assert!(
        matches!(&error, SaveError::MissingBrain(name) if name == "wolf"),
        "{error}"
    );
    assert_eq!(
        (crowd.save().to_bytes(), crowd.next_event()),
        (before, None)
    );
}

#[test]
fn ids_can_be_remapped() {
    let mut saved = crowd(town::TOWNIE, [1, 2]);
    saved.set_target(Target::new("friend", 2)).unwrap();
    saved.set_target(Target::new("food", 2).goal_of(1)).unwrap();
    saved.set_target(Target::new("food", 3)).unwrap();
    saved.order(1, "chat", Some(2.into())).unwrap();
    saved.claim(1, "food", 2).unwrap();
    saved.order(2, "eat", Some(3.into())).unwrap();

    let save = saved
        .save()
        .remap_agents(|agent| AgentId::from(agent.get() + 10))
        .unwrap();
    let save = save
        .remap_targets(|kind, target| {
            TargetId::from(target.get() + if kind == "food" { 100 } else { 999 })
        })
        .unwrap();
    let mut loaded = town::with_brains();
    loaded.load(&save).unwrap();
    assert_eq!(
        events(&mut loaded),
        ["11 resume chat 12", "12 resume eat 103 walk"]
    );
    assert_eq!(loaded.claimants("food", 102).unwrap(), [11.into()]);
    assert!(
        loaded
            .agent(11)
            .unwrap()
            .target("food", 102)
            .unwrap()
            .is_some()
    );
    assert_eq!(tick(&mut loaded), [""; 0]);

    let error = save.remap_agents(|_| 5.into()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the agent id 5 is used twice, or is the reserved one: give each its own"
    );
}

#[test]
fn a_file_is_replaced_whole_and_leaves_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, witness) = (folder.path().join("slot 1.save"), folder.path().join("old"));
    let old = Crowd::new(0).save().to_bytes();
    std::fs::write(&path, &old).unwrap();
    std::fs::hard_link(&path, &witness).unwrap();
    let save = busy_town().save();
    save.write(&path).unwrap();

    assert_eq!(Save::read(&path).unwrap().to_bytes(), save.to_bytes());
    assert_eq!(
        std::fs::read(&witness).unwrap(),
        old,
        "the old file was written to"
    );
    assert!(matches!(
        save.write(folder.path()),
        Err(SaveError::Unwritable { .. })
    ));
    assert!(matches!(
        save.write(folder.path().join("no/such")),
        Err(SaveError::Unwritable { .. })
    ));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}
