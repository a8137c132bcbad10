use crate::{crowd, events, tick, town};
use appetite::{AgentId, Crowd, Outcome, Save, SaveError, Target, TargetId, TickOptions};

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
fn a_save_of_format_1_keeps_every_byte_in_format_2() {
    let migrated = Save::from_bytes(FIXTURE).unwrap().to_bytes();
    assert_eq!(migrated[9], 2);
    assert!(migrated[21..].starts_with(&FIXTURE[21..FIXTURE.len() - 4]));
}

#[test]
fn a_save_of_format_1_goes_on_to_known_events() {
    let mut crowd = town::with_brains();
    crowd.load(&Save::from_bytes(FIXTURE).unwrap()).unwrap();
    let mut found = Vec::new();
    let same_frames = (FIXTURE_FRAMES..FIXTURE_FRAMES + 30).take_while(|&frame| {
        town::frame(&mut crowd, frame);
        found.extend(events(&mut crowd));
        // The order among agents is the same only within one version.
        (0..town::AGENTS)
            .map(|agent| format!("{agent} "))
            .all(|agent| {
                let mut known = FIXTURE_EVENTS
                    .lines()
                    .filter(|line| line.starts_with(&agent));
                found
                    .iter()
                    .filter(|line| line.starts_with(&agent))
                    .all(|line| known.next() == Some(line))
            })
    });
    // Then a corrected rule first applies, and the events were written down under the old ones.
    assert_eq!((same_frames.count(), found.len()), (8, 107));
}

#[test]
fn a_save_of_format_1_counts_every_input_as_set() {
    let mut crowd = town::with_brains();
    crowd.load(&Save::from_bytes(FIXTURE).unwrap()).unwrap();
    let values = |crowd: &Crowd| {
        Vec::from_iter(
            crowd
                .agents()
                .map(|it| ["threat", "night"].map(|name| it.input(name).unwrap())),
        )
    };
    let before = values(&crowd);
    let layer = "inputs.threat.default = 0.77\ninputs.night = { shared = true, default = 0.77 }";
    crowd
        .reload(
            crowd
                .brain("townie")
                .unwrap()
                .with_layer(layer)
                .unwrap()
                .with_name("townie")
                .unwrap(),
        )
        .unwrap();
    assert_eq!(values(&crowd), before);
}

/// A save with every section of format 2.
fn with_every_section() -> Crowd {
    let text = "inputs = { fear = [0, 1], night.shared = true }
                targets.foe = { agents = true }
                actions.chase = { target = 'foe', priority = 2, steps = ['run', { name = 'bite', spends = true }] }
                actions.howl.cooldown = 60";
    let mut crowd = crowd(text, [1, 2, 3]);
    crowd
        .add_brain(crate::brain("name = 'stunned'\n[actions.reel]"))
        .unwrap();
    crowd
        .add_brain(crate::brain("name = 'unused'\n[actions.wait]"))
        .unwrap();
    crowd.set(1, "fear", 0.5).unwrap();
    crowd.set_shared("night", 1.0).unwrap();
    crowd.set_target(Target::new("foe", 2)).unwrap();
    crowd.order(2, "howl", None).unwrap();
    crowd.cancel(2).unwrap();
    crowd.swap(2, "stunned").unwrap();
    for _ in 0..2 {
        crowd.order(3, "chase", Some(2.into())).unwrap();
        tick(&mut crowd);
        crowd.finish(
            crowd.agent(3).unwrap().doing().unwrap().ticket(),
            Outcome::Failed,
        );
    }
    crowd
        .bar(3, "chase", Some(1.into()), 50 * crate::TENTH)
        .unwrap();
    crowd.wake(1).unwrap();
    crowd
        .tick_with(crate::TENTH, TickOptions::new().budget(1))
        .unwrap();
    crowd.set_target(Target::new("foe", 2).goal_of(1)).unwrap();
    crowd.remove_target("foe", 2).unwrap();
    crowd.withdraw(1, "howl", true).unwrap();
    crowd.finish(
        crowd.agent(1).unwrap().doing().unwrap().ticket(),
        Outcome::Done,
    );
    crowd
}

#[test]
fn every_section_of_format_2_is_written_read_and_described() {
    let mut crowd = with_every_section();
    let bytes = crowd.save().to_bytes();
    let hash = crowd.state_hash();
    let manual = include_str!("../../../../docs/reference/save-format.md");
    let tags = manual
        .lines()
        .filter_map(|line| Some(line.strip_prefix("| `")?.split_once('`')?.0));
    let is_written = |tag: &&str| {
        bytes
            .windows(tag.len() + 1)
            .any(|it| usize::from(it[0]) == tag.len() && &it[1..] == tag.as_bytes())
    };
    assert_eq!(tags.filter(is_written).count(), 14);
    crowd.load(&Save::from_bytes(&bytes).unwrap()).unwrap();
    assert_eq!(crowd.state_hash(), hash);
}

#[test]
fn every_mention_of_an_id_in_a_section_is_remapped() {
    let mut crowd = with_every_section();
    let save = crowd.save().remap_agents(|old| (old.get() + 10).into());
    crowd.load(&save.unwrap()).unwrap();
    for foe in [11, 12] {
        crowd.set_target(Target::new("foe", foe)).unwrap();
    }
    let options = crowd.agent(13).unwrap().explain().options;
    let bars = Vec::from_iter(
        options
            .iter()
            .take(2)
            .map(|it| (it.time_left.unwrap().as_millis(), it.failures)),
    );
    assert_eq!(bars, [(4900, None), (2100, Some(2))]);
}

#[test]
fn a_section_that_is_unknown_or_repeated_is_refused() {
    let with = |section: &[u8]| {
        let mut bytes = with_every_section().save().to_bytes();
        bytes.splice(bytes.len() - 4..bytes.len() - 4, section.iter().copied());
        Save::from_bytes(&sealed(bytes)).unwrap_err().to_string()
    };
    assert_eq!(
        with(b"\x04pets\x00"),
        r#"the save has a section "pets", which this Appetite does not know: upgrade Appetite"#
    );
    assert_eq!(
        with(b"\x05tried\x00"),
        "the save is damaged: a section is there twice"
    );
}

#[test]
fn a_loaded_crowd_goes_on_as_the_saved_one_does() {
    let mut saved = busy_town();
    let mut loaded = town::with_brains();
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
    bytes[9] = 3;
    let error = Save::from_bytes(&sealed(bytes)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the save has format 3, and this Appetite reads up to 2: upgrade Appetite"
    );
}

#[test]
fn nonsense_under_a_correct_checksum_is_refused_or_runs() {
    damage_each_byte(FIXTURE, town::with_brains(), 1000);
    let crowd = with_every_section();
    damage_each_byte(&crowd.save().to_bytes(), crowd, 100);
}

fn damage_each_byte(save: &[u8], mut crowd: Crowd, least: usize) {
    let (mut refused, mut ran) = (0, 0);
    let huge = [0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F];
    for place in 21..save.len() - 4 {
        for patch in [&[save[place] ^ 1][..], &[0], &[0x7F], &huge] {
            let bytes = sealed([&save[..place], patch, &save[place + 1..]].concat());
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
    assert!(
        refused > least && ran > least,
        "{refused} refused, {ran} ran"
    );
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
