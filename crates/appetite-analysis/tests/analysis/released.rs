//! An expectation that a release accepted must mean the same in every later one.

use appetite::Brain;
use appetite_analysis::prove;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../appetite/tests/fixtures");

/// Each would fail without the key that it shows, and so would the one that is waived.
#[test]
fn the_expectations_of_the_second_release_are_proved() {
    let proofs = prove(&Brain::load(format!("{FIXTURES}/brain-2.toml")).unwrap());
    let verdicts = Vec::from_iter(proofs.iter().map(|proof| proof.verdict.name()));
    assert_eq!(verdicts, ["proved"; 6]);
    let share = &proofs[5].shares[0];
    assert_eq!((&*share.option, share.wanted), ("nap", 0.5));
}
