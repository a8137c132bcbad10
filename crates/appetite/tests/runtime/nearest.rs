//! The spatial index against a scan, in worlds large enough to make it deep.

use crate::crowd;
use appetite::{Target, TargetId};
use std::collections::BTreeMap;

/// `place` gives a position from two random numbers in 0..1, and how far through the test it is.
#[track_caller]
fn check(place: impl Fn(f32, f32, f32) -> [f32; 3]) {
    const STEPS: u64 = 20_000;
    let mut crowd = crowd(
        "targets.tree.capacity = 1\nactions.hug.target = 'tree'",
        0..400,
    );
    let mut trees = BTreeMap::new();
    let mut state = 1_u64;
    let mut random = |limit: u64| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % limit
    };
    for step in 0..STEPS {
        let id = random(3000);
        let progress = step as f32 / STEPS as f32;
        let position = place(
            random(1024) as f32 / 1024.0,
            random(1024) as f32 / 1024.0,
            progress,
        );
        // The world fills, and then all but empties.
        if random(100) < if progress < 0.6 { 85 } else { 5 } {
            crowd
                .set_target(Target::new("tree", id).at(position))
                .unwrap();
            trees.insert(id, position);
        } else if trees.remove(&id).is_some() {
            crowd.remove_target("tree", id).unwrap();
        }
        if let Some((&id, _)) = trees.range(random(3000)..).next() {
            crowd
                .order(1 + random(399), "hug", Some(id.into()))
                .unwrap();
        }
        if step % 40 != 0 {
            continue;
        }

        let free = trees
            .iter()
            .filter(|(id, _)| crowd.claimants("tree", **id).unwrap().is_empty());
        let distance = |to: &[f32; 3]| {
            (0..3)
                .map(|axis| (to[axis] - position[axis]).powi(2))
                .sum::<f32>()
                .sqrt()
        };
        let mut scanned: Vec<_> = free
            .map(|(&id, to)| (TargetId::from(id), distance(to)))
            .collect();
        scanned.sort_by(|a, b| a.1.total_cmp(&b.1));
        crowd.set_position(0, position).unwrap();
        for count in [1, 8, 30, 200] {
            let found = crowd.agent(0).unwrap().nearest("tree", count).unwrap();
            assert_eq!(
                found,
                scanned[..count.min(scanned.len())],
                "{count} at step {step}"
            );
        }
    }
}

#[test]
fn on_a_plain() {
    check(|x, y, _| [x * 500.0, y * 500.0, 0.0]);
}

#[test]
fn on_a_lattice_full_of_ties() {
    check(|x, y, _| {
        [
            (x * 5.0).floor(),
            (y * 4.0).floor(),
            (x * 64.0).fract().round(),
        ]
    });
}

#[test]
fn spreading_from_one_spot() {
    check(|x, y, progress| [x - 0.5, 0.0, y].map(|offset| offset * (progress - 0.3).max(0.0)));
}

#[test]
fn marching_along_a_line() {
    check(|_, _, progress| [progress * 1e6, -0.0, 1.0]);
}

#[test]
fn from_the_nearest_to_too_far_to_square() {
    check(|x, y, _| {
        [
            (x * 164.0 - 38.0).exp2(),
            if y < 0.5 { 0.0 } else { -3e38 * x },
            0.0,
        ]
    });
}
