use super::*;
use crate::Random;
use crate::arena::{HALF_SIZE, WALLS, random_point};

#[test]
fn walls_block_sight() {
    let check = |from: [f32; 2], to: [f32; 2], seen: bool| {
        let (from, to) = (from.into(), to.into());
        assert_eq!(WALLS.in_sight(from, to), seen, "{from} to {to}");
        assert_eq!(WALLS.in_sight(to, from), seen, "{to} to {from}");
    };
    check([-2.0, 0.0], [2.0, 0.0], false);
    check([0.0, -4.0], [0.0, 4.0], false);
    check([-2.0, 0.9], [1.0, 3.9], false);
    check([-2.0, 1.6], [1.0, 4.6], true);
    check([-2.0, 3.1], [2.0, 3.1], true);
    check([-4.0, 0.0], [-1.0, 0.0], true);
    check([2.0, 2.0], [2.0, 2.0], true);
}

#[test]
fn nothing_slips_between_walls_that_touch() {
    let halves = vec![
        Wall::new([0.0, -5.0], [1.0, 0.0]),
        Wall::new([0.0, 0.0], [1.0, 5.0]),
    ];
    let walls = Walls::new([Vec2::splat(-5.0), Vec2::splat(5.0)], halves);
    let (left, right) = (Vec2::new(-2.0, 0.0), Vec2::new(3.0, 0.0));
    assert!(!walls.in_sight(left, right));
    let mut walker = Walker::at(left, &walls);
    assert_eq!(walker.walk(right, 99.0, &walls), Progress::NoWay);
    walker.push(Vec2::new(5.0, 1.0), &walls);
    assert_eq!(walker.position(), Vec2::new(-2.0, 1.0));
}

#[test]
fn nobody_stands_in_a_wall_or_off_the_floor() {
    for point in [[0.0, 0.0], [0.7, 1.0], [19.0, 0.0], [0.0, -11.9]].map(Vec2::from) {
        assert!(!WALLS.is_free(point), "{point}");
        assert!(WALLS.is_free(WALLS.nearest_free(point)), "{point}");
        assert!(WALLS.nearest_free(point).distance(point) < 1.5, "{point}");
    }
}

#[test]
fn both_ends_of_the_arena_have_the_same_map() {
    let mut random = Random::new(0);
    for _ in 0..500 {
        let (from, to) = (random_point(&mut random), random_point(&mut random));
        assert!(WALLS.is_free(-from));
        assert_eq!(WALLS.in_sight(from, to), WALLS.in_sight(-from, -to));
    }
}

#[test]
fn a_walker_takes_the_short_way_round_and_faces_it() {
    let mut walker = Walker::at(Vec2::new(-1.0, 2.0), &WALLS);
    // Up 1.5, across 2 and down 1.5.
    let to = Vec2::new(1.0, 2.0);
    assert_eq!(walker.walk(to, 4.9, &WALLS), Progress::UnderWay);
    assert_eq!(walker.walk(to, 0.2, &WALLS), Progress::Arrived);
    assert!(walker.facing().abs_diff_eq(Vec2::NEG_Y, 1e-5));
    walker.turn(450.0);
    assert!(walker.facing().abs_diff_eq(Vec2::X, 1e-4));
}

#[test]
fn a_walker_never_passes_a_wall_however_they_overlap() {
    const STRIDE: f32 = 0.4;
    let mut random = Random::new(1);
    let heap = (0..20).map(|_| {
        let low = Vec2::from(random.point(-1.0..=0.9)) * HALF_SIZE;
        Wall::new(
            low.into(),
            (low + Vec2::from(random.point(0.2..=5.0))).into(),
        )
    });
    let heap = Walls::new([-HALF_SIZE, HALF_SIZE], heap.collect());
    for (walls, least_arrivals) in [(&*WALLS, 300), (&heap, 250)] {
        let mut walker = Walker::at(Vec2::ZERO, walls);
        let mut arrivals = 0;
        for trip in 0..600 {
            // Some goals are in walls or off the floor, and every other trip is given up early.
            let to = Vec2::from(random.point(-1.1..=1.1)) * HALF_SIZE;
            let arrived = (0..if trip % 2 == 0 { 9 } else { 250 }).any(|_| {
                let before = walker.position();
                let progress = walker.walk(to, STRIDE, walls);
                let after = walker.position();
                let is_sound = walls.is_free(after) && walls.in_sight(before, after);
                assert!(
                    is_sound && before.distance(after) < STRIDE + 0.001,
                    "{before} to {after}"
                );
                progress == Progress::Arrived
            });
            assert!(!arrived || walker.position() == walls.nearest_free(to));
            arrivals += u32::from(arrived && trip % 2 == 1);
        }
        assert!(arrivals >= least_arrivals, "{arrivals}");
    }
}
