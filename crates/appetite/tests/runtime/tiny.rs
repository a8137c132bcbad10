//! Tiny numbers count as 0, so that a CPU which flushes them to zero chooses as any other does.
//! The `cross` suite runs in that mode, which safe Rust cannot enter.

use crate::{TENTH, crowd, events};

#[test]
fn a_tiny_number_counts_as_zero_wherever_it_is_read() {
    for (action, tiny, small) in [
        ("weight = 'exp(-x)'", 95.0, 60.0),
        ("weight = 'x'", 1e-40, 1e-29),
        ("weight = 'x * x * 1e30'", 1e-20, 1e-14),
        ("weight = 1e-20\nconsider.x = 'rising'", 1e-20, 1e-9),
        ("when = 'x'", -1e-40, -1e-29),
        ("when = 'x > 0'", 1e-40, 1e-29),
        ("when = 'sqrt(x) > 0'", 1e-40, 1e-29),
        ("when = 'ln(x) > -1000'", 1e-40, 1e-29),
        ("consider.x = { power = 0.5 }", 1e-40, 1e-29),
        ("consider.x = { range = [0, 1e-20] }", 1e-40, 1e-29),
        (
            "combine = 'geomean'\nconsider.x = { power = 2 }\nconsider.y = { input = '1' }",
            1e-20,
            1e-14,
        ),
    ] {
        let mut crowd = crowd(&format!("inputs.x = {{}}\n[actions.go]\n{action}"), [1, 2]);
        crowd.set(1, "x", tiny).unwrap();
        crowd.set(2, "x", small).unwrap();
        crowd.tick(TENTH).unwrap();
        assert_eq!(events(&mut crowd), ["2 start go"], "{action}");
    }
}

#[test]
fn a_tiny_priority_or_distance_is_zero() {
    let brain = "inputs.x = { default = 1e-35 }
                 targets.bed = {}
                 actions.wait.weight = 2
                 actions.hurry.priority = 'x'
                 actions.walk = { target = 'bed', weight = 3, when = 'distance > 0' }";
    let mut crowd = crowd(brain, [1]);
    let bed = appetite::Target::new("bed", 7).at([1e-20, 0.0, 0.0]);
    crowd.set_target(bed).unwrap();
    crowd.tick(TENTH).unwrap();
    assert_eq!(events(&mut crowd), ["1 start wait"]);
}

#[test]
fn the_sign_of_a_zero_does_not_change_with_a_load() {
    let brain = "inputs.x = {}\nactions.go.priority = '-x'";
    let mut first = crowd(brain, [1, 2]);
    first.set_position(2, [1.0, 0.0, 0.0]).unwrap();
    first.set_position(1, [-0.0, -1e-20, 0.0]).unwrap();
    first.set(2, "x", 1.0).unwrap();
    first.tick(TENTH).unwrap();
    first.cancel(1).unwrap();
    first.tick(TENTH).unwrap();

    let mut loaded = crowd(brain, []);
    loaded.load(&first.save()).unwrap();
    assert_eq!(loaded.state_hash(), first.state_hash());
}
