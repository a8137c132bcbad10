use super::*;

#[test]
fn walls_block_sight() {
    let check = |from: [f32; 2], to: [f32; 2], seen: bool| {
        assert_eq!(in_sight(from.into(), to.into()), seen, "{from:?} to {to:?}");
        assert_eq!(in_sight(to.into(), from.into()), seen, "{to:?} to {from:?}");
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
fn nobody_stands_in_a_wall_or_off_the_floor() {
    for point in [[0.0, 0.0], [0.7, 1.0], [19.0, 0.0], [0.0, -11.9]].map(Vec2::from) {
        assert!(!is_free(point), "{point}");
        assert!(is_free(nearest_free(point)), "{point}");
        assert!(nearest_free(point).distance(point) < 1.5, "{point}");
    }
}

#[test]
fn each_spot_is_free_and_hidden_from_its_twin() {
    let spots = Vec::from_iter(spots());
    assert_eq!(spots.len(), 14);
    assert!(spots.iter().all(|&spot| is_free(spot)));
    assert!(spots.chunks(2).all(|twins| !in_sight(twins[0], twins[1])));
}

#[test]
fn both_ends_have_the_same_map() {
    let mut random = Random::new(0);
    for _ in 0..500 {
        let (from, to) = (random_point(&mut random), random_point(&mut random));
        assert!(is_free(-from));
        assert_eq!(in_sight(from, to), in_sight(-from, -to));
    }
    assert!(spots().all(|spot| spots().any(|other| other == -spot)));
}

#[test]
fn a_walker_takes_the_short_way_round() {
    let mut walker = Walker::at(Vec2::new(-1.0, 2.0));
    // Up 1.5, across 2 and down 1.5.
    assert!(!walker.walk(Vec2::new(1.0, 2.0), 4.9));
    assert!(walker.walk(Vec2::new(1.0, 2.0), 0.2));
}

#[test]
fn a_walker_gets_anywhere_and_never_through_a_wall() {
    const STRIDE: f32 = 0.4;
    let mut random = Random::new(1);
    let mut walker = Walker::at(Vec2::ZERO);
    for trip in 0..1000 {
        // Some goals are in walls or off the floor, and every other trip is given up early.
        let to = Vec2::from(random.point(-1.1..=1.1)) * HALF_SIZE;
        let given_up = trip % 2 == 0;
        let arrived = (0..if given_up { 9 } else { 125 }).any(|_| {
            let before = walker.position();
            let arrived = walker.walk(to, STRIDE);
            let after = walker.position();
            assert!(
                is_free(after) && in_sight(before, after),
                "{before} to {after}"
            );
            assert!(
                before.distance(after) < STRIDE + 0.001,
                "{before} to {after}"
            );
            arrived
        });
        assert!(given_up || arrived && walker.position() == nearest_free(to));
    }
}
