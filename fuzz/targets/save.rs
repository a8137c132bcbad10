//! A save, with its length and checksum made right so that the damage is read.
#![no_main]

use appetite::{Brain, Crowd, Save};
use appetite_fuzz::{Runs, check_save, play};
use std::sync::LazyLock;

/// Where a save says how long its contents are. They come next, and then the checksum.
const LENGTH: std::ops::Range<usize> = 13..21;

/// The brains of the saves that seed this target.
static BRAINS: LazyLock<[Brain; 3]> = LazyLock::new(|| {
    let townie = include_str!("../../crates/appetite/tests/fixtures/townie.toml");
    let guard = include_str!("../seeds/guard.toml");
    [townie, guard, include_str!("../seeds/wolf.toml")].map(|text| text.parse().unwrap())
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    appetite_fuzz::mutate_save(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let sealed = seal(input);
    if Save::from_bytes(input).is_ok() {
        assert_eq!(Some(input), sealed.as_deref(), "damage went unnoticed");
    }
    if let Some(Ok(save)) = sealed.map(|bytes| Save::from_bytes(&bytes)) {
        check(&save);
    }
});

fn seal(input: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = input.split_last_chunk::<4>()?.0.to_vec();
    let length = bytes.len().checked_sub(LENGTH.end)? as u64;
    bytes[LENGTH].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Some(bytes)
}

fn check(save: &Save) {
    let mut crowd = Crowd::new(0);
    let mut runs = Runs::default();
    for brain in BRAINS.iter() {
        crowd.add_brain(brain.clone()).unwrap();
    }
    let before = crowd.state_hash();
    if crowd.load(save).is_err() {
        return assert_eq!(crowd.state_hash(), before, "a refused load changed it");
    }
    runs.follow(&mut crowd);
    assert!(save.agents().all(|agent| crowd.agent(agent).is_ok()));
    if let Some(agent) = crowd.agents().next() {
        assert!(!agent.explain().summary.is_empty());
    }
    check_save(&crowd);
    play(&mut crowd, &mut runs);
    crowd.reload(BRAINS[0].clone()).unwrap();
    check_save(&crowd);
    save.agents().for_each(|agent| crowd.despawn(agent));
    runs.follow(&mut crowd);
    assert_eq!(crowd.agent_count(), 0);
}
