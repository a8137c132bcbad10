//! What calls other than `tick` cost.

use crate::game::TICK;
use crate::{Result, best, brain_file, heading, quickest};
use appetite::{Brain, Crowd, Save};
use appetite_sandbox::Random;
use std::hint::black_box;

const AGENTS: u64 = 100_000;

/// `flat` agents that are all running something.
fn flat(ids: &[u64]) -> Result<Crowd> {
    let mut crowd = Crowd::new(0);
    let mut random = Random::new(0);
    let brain = Brain::load(brain_file("flat"))?;
    let handle = crowd.add_brain(brain.clone())?;
    ids.iter().try_for_each(|&id| crowd.spawn(id, handle))?;
    brain
        .inputs()
        .try_for_each(|input| crowd.set_all(input.name(), |_| random.within(0.0..=1.0)))?;
    crowd.tick(TICK)?;
    crowd.drain_events().for_each(drop);
    Ok(crowd)
}

/// Nanoseconds a value: by `set` with ids counted from 0, by `set` with random ids, and by `set_all`.
pub fn setting() -> Result<[f64; 3]> {
    let counted = Vec::from_iter(0..AGENTS);
    let scattered = Vec::from_iter(
        counted
            .iter()
            .map(|id| id.wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(29)),
    );
    let one_by_one = |ids: &[u64]| {
        let mut crowd = flat(ids)?;
        let input = crowd.input("x3")?;
        quickest(50, || {
            Ok(ids
                .iter()
                .try_for_each(|&id| crowd.set(id, input, black_box(0.5)))?)
        })
    };
    let mut crowd = flat(&counted)?;
    let values = vec![0.5; AGENTS as usize];
    let input = crowd.input("x3")?;
    let all = quickest(50, || {
        Ok(crowd.set_all(input, |agent| black_box(&values)[agent.get() as usize])?)
    })?;
    Ok([one_by_one(&counted)?, one_by_one(&scattered)?, all].map(|time| time / AGENTS as f64))
}

/// Nanoseconds an agent: for a snapshot into an old one, and for a plain copy of this many bytes.
pub fn snapshot(bytes_each: f64) -> Result<[f64; 2]> {
    let crowd = flat(&Vec::from_iter(0..AGENTS))?;
    let mut old = crowd.snapshot();
    let snapshot = quickest(50, || {
        let _: () = crowd.snapshot_into(black_box(&mut old));
        Ok(())
    })?;
    let [from, mut to] = [1_u8, 2].map(|byte| vec![byte; (bytes_each * AGENTS as f64) as usize]);
    let copy = quickest(50, || {
        let _: () = black_box(&mut to).copy_from_slice(black_box(&from));
        Ok(())
    })?;
    Ok([snapshot, copy].map(|time| time / AGENTS as f64))
}

pub fn print_saves() -> Result {
    let measure = |agents: u64| {
        let mut crowd = flat(&Vec::from_iter(0..agents))?;
        let brain = crowd.brain("flat")?.clone();
        let bytes = crowd.save().to_bytes();
        let times = [
            quickest(5, || {
                let _: () = drop(black_box(crowd.save().to_bytes()));
                Ok(())
            })?,
            quickest(5, || {
                Ok(crowd
                    .load(&Save::from_bytes(&bytes)?)
                    .map(|()| crowd.drain_events().for_each(drop))?)
            })?,
            quickest(5, || Ok(_ = black_box(crowd.state_hash())))?,
            quickest(5, || Ok(crowd.reload(brain.clone()).map(drop)?))?,
        ];
        Ok([times[0], times[1], times[2], times[3], bytes.len() as f64].map(|figure| figure / 1e6))
    };
    let small = best(|| measure(AGENTS / 10))?;
    let large = best(|| measure(AGENTS))?;
    heading(&["`flat`", "10,000 agents", "100,000 agents", "ratio"]);
    let rows = [
        "save to bytes, ms",
        "load from bytes, ms",
        "`state_hash`, ms",
        "`reload`, ms",
        "size of the save, MB",
    ];
    for ((row, small), large) in rows.iter().zip(small).zip(large) {
        println!("| {row} | {small:.2} | {large:.1} | {:.1} |", large / small);
    }
    Ok(())
}
