//! `appetite bench`. No test looks at how fast anything is.

use crate::{Folder, assert_has};
use serde_json::json;

#[test]
fn the_flat_workload_gets_the_choices_that_other_libraries_make() {
    let folder = Folder::new();
    folder.write("flat.toml", include_str!("flat.toml"));
    let figures = folder.json("bench flat.toml --agents 100_000 --variant steady");
    let histogram = [
        3282, 2722, 5198, 4312, 3936, 1601, 17868, 8499, 5867, 6818, 11872, 10905, 584, 6742, 6673,
        3121,
    ];
    assert_eq!(figures["histogram"], json!(histogram));
    assert!(figures["ns_per_decision"].as_f64().unwrap() > 0.0);
    let [median, worst] =
        ["median_round_ms", "worst_round_ms"].map(|key| figures[key].as_f64().unwrap());
    assert!(0.0 < median && median <= worst);
    let bytes = figures["bytes_per_agent"].as_f64().unwrap();
    assert!((12.0 * 4.0..256.0).contains(&bytes), "{bytes}");
}

#[test]
fn targets_are_added_on_request() {
    let folder = Folder::new();
    let figures =
        folder.json("bench forager.toml --agents 200 --targets 50 --variant churn --simd scalar");
    assert!(figures["histogram"][0].as_u64().unwrap() > 50);
    assert_eq!(figures["simd"], "scalar");
    assert_has(
        &folder.run("bench forager.toml --agents 200", 0).errors,
        "add `--targets",
    );
}

#[test]
fn shared_and_lazy_inputs_and_rare_turns_are_fine() {
    let folder = Folder::new();
    let brain = r#"
        decide.interval = 60
        inputs.hour = { range = [1, 24], default = 0, shared = true }
        inputs.sight = { range = [1, 2], default = 0, lazy = true }
        actions.watch.when = "hour >= 1 and sight >= 1"
    "#;
    folder.write("watch.toml", brain);
    let figures = folder.json("bench watch.toml --agents 3");
    assert_eq!(figures["histogram"], json!([3]));
    assert!(figures["ns_per_decision"].is_f64());
}
