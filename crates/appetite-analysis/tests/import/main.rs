//! Importing curves. Each table is loaded as a brain, and sampled by the real scorer.

mod fitting;
mod reading;
mod real_files;
mod refusing;

use appetite::Brain;
use appetite_analysis::{Import, import};

const GUARD: &str = include_str!("guard.tscn");
const WOLF: &str = include_str!("Wolf.prefab");
const UNITY_HEADER: &str = "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n";

#[track_caller]
fn imported(text: &str) -> Import {
    import("Some File.txt", text.as_bytes(), "").unwrap()
}

/// One of the curves, as a function of the game's value.
#[track_caller]
fn curve(import: &Import, index: usize) -> impl Fn(f64) -> f64 + use<> {
    let name = &import.curves[index];
    let table = &import.toml;
    let brain = format!("inputs.v = [0, 1]\nactions.a.consider.v = '{name}'\n{table}");
    let brain = Brain::parse(&brain).unwrap();
    move |value| {
        let explanation = brain.explain([("v", value as f32)]).unwrap();
        explanation.options[0].considerations[0].score.into()
    }
}

/// The curve must pass within 2e-3 of each point, once that is clamped. Gives the worst miss.
#[track_caller]
fn check(import: &Import, index: usize, points: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let curve = curve(import, index);
    let name = &import.curves[index];
    let mut worst = 0.0_f64;
    for (x, y) in points {
        let miss = (curve(x) - y.clamp(0.0, 1.0)).abs();
        assert!(miss <= 2e-3, "{name} at {x}: {}, not {y}", curve(x));
        worst = worst.max(miss);
    }
    worst
}

fn codes(import: &Import) -> Vec<&str> {
    import.warnings.iter().map(|it| it.code).collect()
}

/// A Godot 3 resource, from each point's x, y and slopes.
fn godot(points: impl IntoIterator<Item = [f64; 4]>) -> String {
    let point =
        |[x, y, left, right]: [f64; 4]| format!("Vector2( {x}, {y} ), {left}, {right}, 0, 0");
    let data = Vec::from_iter(points.into_iter().map(point)).join(", ");
    format!("[gd_resource type=\"Curve\" format=2]\n\n[resource]\n_data = [ {data} ]\n")
}

/// A Unity asset with one curve, from each key's time, value, slope, weight and weighted mode.
fn unity(keys: impl IntoIterator<Item = [f64; 5]>) -> String {
    let mut text = format!("{UNITY_HEADER}  urge:\n    m_Curve:\n");
    for [time, value, slope, weight, mode] in keys {
        text += &format!("    - time: {time}\n      value: {value}\n      weightedMode: {mode}\n");
        for side in ["in", "out"] {
            text += &format!("      {side}Slope: {slope}\n      {side}Weight: {weight}\n");
        }
    }
    text + "    m_PreInfinity: 2\n    m_PostInfinity: 2\n"
}
