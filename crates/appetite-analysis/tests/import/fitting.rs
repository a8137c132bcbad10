//! Curves that a brain cannot hold as they are.

use crate::{check, codes, godot, imported, unity};
use appetite_analysis::import_rescaled;

fn shares(count: u32) -> impl Iterator<Item = f64> {
    (0..=count).map(move |step| f64::from(step) / f64::from(count))
}

/// De Casteljau's construction, which the importer does not use.
fn along(controls: &[f64], share: f64) -> f64 {
    let between = |pair: &[f64]| pair[0] + (pair[1] - pair[0]) * share;
    match controls {
        [point] => *point,
        _ => along(&Vec::from_iter(controls.windows(2).map(between)), share),
    }
}

#[test]
fn weighted_keys_are_fitted() {
    let weights = [0.0, 0.02, 0.6, 1.0];
    for (leaving, arriving) in weights
        .into_iter()
        .flat_map(|it| weights.map(|other| (it, other)))
    {
        for (from, to, [out, into]) in [
            (0.0, 1.0, [0.0, 0.0]),
            (0.2, 0.7, [3.0, -0.5]),
            (-40.0, 90.0, [0.0, 5.0]),
        ] {
            let keys = [
                [1.0, from, out, leaving, 2.0],
                [3.0, to, into, arriving, 1.0],
            ];
            let times = [1.0, 1.0 + 2.0 * leaving, 3.0 - 2.0 * arriving, 3.0];
            let values = [
                from,
                from + 2.0 * leaving * out,
                to - 2.0 * arriving * into,
                to,
            ];
            let points = shares(201).map(|share| (along(&times, share), along(&values, share)));
            check(&imported(&unity(keys)), 0, points);
        }
    }
}

#[test]
fn a_weight_counts_only_on_the_side_that_its_mode_names() {
    let keys = [[0.0, 0.0, 0.0, 0.9, 1.0], [1.0, 1.0, 2.0, 0.9, 2.0]];
    check(&imported(&unity(keys)), 0, shares(10).map(|x| (x, x * x)));
}

#[test]
fn keys_are_sorted_and_the_last_at_a_time_counts() {
    let keys = [(9.0, 1.0), (0.7, 0.2), (0.7, 0.5), (0.7, 0.8), (0.1, 0.2)];
    let import = imported(&unity(
        keys.map(|(time, value)| [time, value, 0.0, 0.0, 0.0]),
    ));
    let before = f64::from(0.7_f32.next_down().next_down());
    check(
        &import,
        0,
        [(0.0, 0.2), (before, 0.2), (0.7, 0.8), (9.0, 1.0)],
    );
}

#[test]
fn godot_jumps_between_points_that_nearly_meet() {
    let points = [(0.0, 0.0), (0.5, 0.0), (0.500_005, 1.0)];
    let import = imported(&godot(points.map(|(x, y)| [x, y, 0.0, 0.0])));
    check(&import, 0, [(0.4999, 0.0), (0.5, 1.0)]);
}

#[test]
fn a_range_reaches_every_key_and_is_never_empty() {
    for (text, range) in [
        (godot([[0.5; 4]]), "[0, 1]"),
        (godot([[-2.0, 0.0, 0.0, 0.0]]), "[-2, 1]"),
        (unity([[5.0, 0.5, 0.0, 0.0, 0.0]]), "[5, 6]"),
        (unity([[1e30, 0.5, 0.0, 0.0, 0.0]]), "[1e30, 1.0000001e30]"),
        (
            unity([1e-40, 1e-38].map(|time| [time, 0.5, 0.0, 0.0, 0.0])),
            "[0, 1]",
        ),
        (godot([[0.0, 3e38, 0.0, 3e38], [1e38; 4]]), "[0, 1e38]"),
    ] {
        let import = imported(&text);
        assert!(
            import.toml.contains(&format!("range = {range}")),
            "{import:?}"
        );
        check(&import, 0, []);
    }
}

#[test]
fn a_baked_curve_is_thinned_and_keeps_its_jump() {
    let wave = |x: f64| 0.3 + 0.2 * (40.0 * x).sin();
    let below = shares(2500).map(|x| (x / 2.0, 0.0));
    let above = shares(2500).map(|x| (0.5 + x / 2.0, 0.4));
    let points = Vec::from_iter(below.chain(above).map(|(x, lift)| (x, wave(x) + lift)));
    let import = imported(&godot(points.iter().map(|&(x, y)| [x, y, 0.0, 0.0])));
    assert_eq!(import.warnings, []);
    check(&import, 0, points.into_iter().filter(|(x, _)| *x != 0.5));
    check(&import, 0, [(0.5, wave(0.5) + 0.4)]);
}

#[test]
fn a_curve_with_too_much_detail_still_loads_but_is_warned_of() {
    for slope in [0.0, f64::INFINITY] {
        let keys = (0..600).map(|step| [step.into(), (step % 2).into(), slope, 0.0, 0.0]);
        let import = imported(&unity(keys));
        assert_eq!(codes(&import), ["approximate"]);
        check(&import, 0, [(0.0, 0.0), (599.0, 1.0)]);
    }
}

#[test]
fn the_sign_of_an_infinite_slope_says_which_key_a_step_takes() {
    let (up, down) = (f64::INFINITY, f64::NEG_INFINITY);
    for (leaving, arriving, level) in [
        (up, 0.0, 0.25),
        (0.0, up, 0.25),
        (down, 0.0, 0.75),
        (0.0, down, 0.75),
        (down, down, 0.75),
        (up, down, 0.25),
        (down, up, 0.25),
    ] {
        let keys = [
            [1.0, 0.25, leaving, 0.0, 0.0],
            [3.0, 0.75, arriving, 0.0, 0.0],
        ];
        check(
            &imported(&unity(keys)),
            0,
            [(1.01, level), (2.99, level), (3.0, 0.75)],
        );
    }
}

#[test]
fn rescaling_keeps_the_shape_of_a_curve_that_leaves_0_to_1() {
    let rescaled = |text: &str| import_rescaled("", text.as_bytes(), "").unwrap();
    // A parabola, once with weights that need fitting.
    let times = [0.0, 0.9, 0.9, 1.0];
    for (low, rise) in [(1.0, 1.0), (-3.0, 3.5), (100.0, 0.01), (0.0, 1e6)] {
        let plain = godot([[0.0, low, 0.0, 0.0], [1.0, low + rise, 2.0 * rise, 0.0]]);
        assert!(imported(&plain).warnings[0].message.contains("--rescale"));
        assert_eq!(codes(&rescaled(&plain)), ["rescaled"]);
        check(&rescaled(&plain), 0, shares(20).map(|x| (x, x * x)));

        let weighted = unity([[0.0, low, 0.0, 0.9, 3.0], [1.0, low + rise, 0.0, 0.1, 3.0]]);
        let point = |share| (along(&times, share), along(&[0.0, 0.0, 1.0, 1.0], share));
        check(&rescaled(&weighted), 0, shares(50).map(point));
    }
    let within = godot([[0.0, 0.2, 0.0, 0.0], [1.0, 0.6, 0.0, 0.0]]);
    assert_eq!(
        rescaled(&within).toml,
        imported(&within).toml.replace("some_file", "curve")
    );

    let constant = rescaled(&godot([[0.0, 5.3, 0.0, 0.0], [1.0, 5.3, 0.0, 0.0]]));
    assert_eq!(codes(&constant), ["clamped"]);
    check(&constant, 0, [(0.5, 1.0)]);
}
