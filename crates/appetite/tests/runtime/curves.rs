//! Each curve against its definition, worked out in `f64`.

use crate::brain;
use appetite::Brain;

fn curved(shape: &str) -> Brain {
    brain(&format!(
        "inputs.x = [0, 1]\nactions.a.consider.x = {{ {shape} }}"
    ))
}

/// The vector program's y, which the scalar one behind explanations must match bit for bit.
#[track_caller]
fn y(brain: &Brain, x: f32) -> f32 {
    let option = brain.explain([("x", x)]).unwrap().options.remove(0);
    let scalar = option.considerations[0].score;
    assert_eq!(option.score.unwrap().to_bits(), scalar.to_bits(), "at {x}");
    scalar
}

#[track_caller]
fn check(shape: &str, near: f32, definition: impl Fn(f64) -> f64) {
    let brain = curved(shape);
    let spread = (0..=500).map(|step| step as f32 / 500.0);
    let close =
        (-200..=200).flat_map(|step| [near + step as f32 * 2e-5, near + step as f32 * 6e-8]);
    for x in spread
        .chain(close)
        .chain([1e-30, 1e-20, 1f32.next_down()])
        .filter(|x| (0.0..=1.0).contains(x))
    {
        let got = y(&brain, x);
        let want = definition(x.into()).clamp(0.0, 1.0);
        assert!(
            (f64::from(got) - want).abs() <= 1e-5 && (0.0..=1.0).contains(&got),
            "{shape} at {x}: {got}, not {want}"
        );
    }
    assert_eq!(
        brain.explain([("x", f32::NAN)]).unwrap().options[0].score,
        None,
        "{shape} lost a NaN"
    );
}

#[track_caller]
fn check_exact(shape: &str, points: &[(f32, f32)]) {
    let brain = curved(shape);
    for &(x, want) in points {
        assert_eq!(
            y(&brain, x).to_bits(),
            want.to_bits(),
            "{shape} at {x}: {}",
            y(&brain, x)
        );
    }
}

#[test]
fn powers() {
    for power in [0.01, 0.3, 0.5, 1.0, 1.5, 2.0, 3.0, 7.5, 8.5, 100.0_f32] {
        check(&format!("power = {power}"), 1.0, |x| x.powf(power.into()));
        check_exact(
            &format!("power = {power}"),
            &[(0.0, 0.0), (-0.0, 0.0), (1.0, 1.0)],
        );
    }
}

#[test]
fn logistics() {
    for steepness in [0.5, 0.7, 3.0, 10.0, 86.0, 87.0, 200.0] {
        for midpoint in [0.0, 0.3, 0.5, 0.99, 1.0] {
            let shape = format!("logistic = {{ steepness = {steepness}, midpoint = {midpoint} }}");
            let s = |x: f64| 1.0 / (1.0 + f64::exp(-steepness * (x - midpoint)));
            check(&shape, midpoint as f32, |x| {
                (s(x) - s(0.0)) / (s(1.0) - s(0.0))
            });
            check_exact(&shape, &[(0.0, 0.0), (1.0, 1.0)]);
        }
    }
}

#[test]
fn bells() {
    for (center, width) in [(0.5, 0.15), (0.0, 0.001), (0.7, 0.001), (1.0, 1e30_f32)] {
        let shape = format!("bell = {{ center = {center}, width = {width:e} }}");
        let widths = |x: f64| (x - f64::from(center)) / f64::from(width);
        check(&shape, center, |x| (-widths(x).powi(2) / 2.0).exp());
        check_exact(&shape, &[(center, 1.0)]);
    }
    check_exact(
        "bell = { center = 0.5, width = 0.05 }",
        &[(0.2, 0.0), (0.76, 0.0)],
    );
}

fn hermite([x0, y0, slope0]: [f64; 3], [x1, y1, slope1]: [f64; 3], x: f64) -> f64 {
    let width = x1 - x0;
    let t = ((x - x0) / (x1 - x0)).clamp(0.0, 1.0);
    let ends = y0 * (1.0 + 2.0 * t) * (1.0 - t).powi(2) + y1 * t * t * (3.0 - 2.0 * t);
    ends + width * t * (1.0 - t) * (slope0 * (1.0 - t) - slope1 * t)
}

#[test]
fn points_and_keys() {
    check("points = [[0.25, 1], [0.75, 0]]", 0.25, |x| 1.5 - 2.0 * x);
    check("points = [[0, -3000], [1, 1000]]", 0.75, |x| {
        4000.0 * x - 3000.0
    });
    for (leaving, arriving) in [(0.0, 0.0), (3.0, -2.0), (-40.0, 90.0), (5e4, 5e4)] {
        let shape = format!("keys = [[0.25, 0.125, 0, {leaving}], [0.75, 0.875, {arriving}, 0]]");
        check(&shape, 0.5, |x| {
            hermite([0.25, 0.125, leaving], [0.75, 0.875, arriving], x)
        });
    }
    let jump =
        "points = [[0.1, 0.7], [0.3, 0.1], [0.3, 0.9], [0.3, 0.6], [0.8, 0.6], [1, 0.3], [1, 0.2]]";
    check_exact(
        jump,
        &[
            (0.0, 0.7),
            (0.1, 0.7),
            (0.3, 0.6),
            (0.55, 0.6),
            (0.8, 0.6),
            (1.0, 0.2),
        ],
    );
    check_exact(
        "keys = [[0, 0.3, 9, 9], [0.7, 0.1, 2, 0], [0.9, 0.1, 0, 5]]",
        &[(0.0, 0.3), (0.7, 0.1), (0.8, 0.1), (1.0, 0.1)],
    );
    check_exact("points = [[0, 0], [0, 1]]", &[(0.0, 1.0), (1.0, 1.0)]);
}

#[test]
fn smooth_curves_have_the_slopes_of_pchip() {
    // By hand: the three-point estimate at the start, a weighted harmonic mean, 0 at the peak, and the limit of 3 × the secant.
    let knots = [
        [0.0, 0.0, 7.0 / 3.0],
        [0.25, 0.5, 18.0 / 13.0],
        [0.75, 1.0, 0.0],
        [1.0, 0.96875, -0.375],
    ];
    check(
        "smooth = [[0, 0], [0.25, 0.5], [0.75, 1], [1, 0.96875]]",
        0.75,
        |x| {
            let segment = usize::from(x >= 0.25) + usize::from(x >= 0.75);
            hermite(knots[segment], knots[segment + 1], x)
        },
    );
    check("smooth = [[0, 1], [1, 0]]", 0.0, |x| 1.0 - x);
    check_exact(
        "smooth = [[0, 0], [0.3, 0.7], [0.6, 0.7], [1, 1]]",
        &[(0.3, 0.7), (0.41, 0.7), (0.6, 0.7), (1.0, 1.0)],
    );
}

#[test]
fn steps_formulas_and_finishes() {
    check("formula = '3 * x - 1'", 0.5, |x| 3.0 * x - 1.0);
    check("formula = '0.5'", 0.5, |_| 0.5);
    check("power = 2, invert = true, floor = 0.3", 0.5, |x| {
        0.3 + 0.7 * (1.0 - x * x)
    });
    check_exact("step = 0.1", &[(0.1f32.next_down(), 0.0), (0.1, 1.0)]);
    for floor in (0..=100).map(|hundredths| hundredths as f32 / 100.0) {
        check_exact(
            &format!("invert = true, floor = {floor}"),
            &[(0.0, 1.0), (1.0, floor), (f32::INFINITY, floor)],
        );
    }
}
