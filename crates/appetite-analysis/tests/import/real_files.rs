//! Files from real games, which are other people's and so are not kept here.

use crate::check;
use appetite_analysis::import;
use serde_json::Value;
use std::fs::{self, File};
use std::path::PathBuf;

/// `expected.json` lists, for each file in the folder, each curve's `x` and `y`.
#[test]
#[ignore = "needs ../shared/curves beside the clone, or APPETITE_CURVES set to such a folder"]
fn real_files_give_their_engines_values() {
    let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/curves");
    let folder = PathBuf::from(std::env::var_os("APPETITE_CURVES").unwrap_or(beside.into()));
    let expected = fs::read(folder.join("expected.json")).expect("the folder has expected.json");
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    let mut count = 0;
    let mut worst = 0.0_f64;
    for (name, curves) in expected.as_object().unwrap() {
        let import = import(name, File::open(folder.join(name)).unwrap(), "").unwrap();
        let curves = curves.as_array().unwrap();
        assert_eq!(import.curves.len(), curves.len(), "{name}");
        for (index, curve) in curves.iter().enumerate() {
            let numbers =
                |key: &str| serde_json::from_value::<Vec<f64>>(curve[key].clone()).unwrap();
            worst = worst.max(check(
                &import,
                index,
                numbers("x").into_iter().zip(numbers("y")),
            ));
            count += 1;
        }
    }
    assert!(count > 0, "expected.json lists no curve");
    println!("{count} curves, off by at most {worst:.1e}");
}
