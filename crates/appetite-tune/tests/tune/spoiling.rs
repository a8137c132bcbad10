//! Spoil some weights of a brain whose expectations hold, and tuning mends it in no more lines than were spoiled.
//!
//! `APPETITE_SEEDS=0..1000` tries more brains.

use crate::generate::{self, Dice};
use crate::seeds::seeds;
use appetite::Brain;
use appetite::internals::{Definition, Table, Value};
use appetite_analysis::{Verdict, prove};
use appetite_tune::{Options, layer, tune};
use std::fs;

const DEMOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../appetite-sandbox/demos");

fn is_proved(brain: &Brain) -> bool {
    prove(brain).iter().all(|it| it.verdict == Verdict::Proved)
}

/// A layer that scales this many weights.
fn spoil(brain: &Brain, dice: &mut Dice, count: usize) -> String {
    let mut actions = Vec::from_iter(&Definition::of(brain).actions);
    let lines = (0..count).map(|_| {
        let action = actions.swap_remove(dice.below(actions.len()));
        let scale = dice.pick(&[4.0, 0.25]);
        let weight = match action.weight.text.parse::<f64>() {
            Ok(weight) => Value::Float(weight * scale),
            Err(_) => Value::Text(format!("{scale} * ({})", action.weight.text)),
        };
        format!("actions.{}.weight = {weight}\n", Table::key(&action.name))
    });
    lines.collect()
}

/// Returns whether there was anything to mend.
fn check(brain: &Brain, seed: u64) -> Result<bool, String> {
    let dice = &mut Dice(seed);
    let count = 2 + dice.below(12);
    let brain = generate::with_expectations(brain, dice, count);
    assert!(is_proved(&brain));
    let count = (1 + dice.below(5)).min(brain.actions().len());
    let spoiling = spoil(&brain, dice, count);
    let spoiled = brain.with_layer(&spoiling).unwrap();
    let proposal = tune(&spoiled, &Options::default(), &mut |_| true);
    let mend = layer(&proposal.edits());
    let is_mended = proposal.is_proved() && is_proved(&spoiled.with_layer(&mend).unwrap());
    match is_mended && proposal.lines.len() <= count {
        true => Ok(!proposal.lines.is_empty()),
        false => Err(format!(
            "seed {seed}:\n{}\nspoiled by:\n{spoiling}\nmended by:\n{mend}\nleft: {:?}",
            spoiled.to_toml(),
            Vec::from_iter(proposal.obstacles.iter().map(|it| &it.message)),
        )),
    }
}

#[track_caller]
fn assert_all(results: impl Iterator<Item = Result<bool, String>>) {
    let results = Vec::from_iter(results);
    let failures = Vec::from_iter(results.iter().filter_map(|it| it.clone().err()));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    let mended = results.iter().filter(|it| **it == Ok(true)).count();
    println!(
        "{mended} of {} needed mending, and were mended",
        results.len()
    );
    assert!(4 * mended >= results.len(), "too few were spoiled enough");
}

#[test]
fn random_brains_are_mended_in_as_few_lines_as_were_spoiled() {
    assert_all(seeds(0..16).map(|seed| {
        let brain = Brain::parse(&generate::brain(&mut Dice(!seed))).unwrap();
        check(&brain, seed)
    }));
}

#[test]
fn the_demos_brains_are_mended_in_as_few_lines_as_were_spoiled() {
    let files =
        |folder: std::path::PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let demos = files(DEMOS.into()).filter(|path| path.is_dir());
    let mut paths = Vec::from_iter(demos.flat_map(files));
    paths.retain(|path| path.extension().is_some_and(|it| it == "toml"));
    paths.retain(|path| !path.ends_with("scenario.toml"));
    paths.sort();
    let brains = Vec::from_iter(paths.iter().map(|path| Brain::load(path).unwrap()));
    let seeds = seeds(0..brains.len() as u64);
    assert_all(seeds.map(|seed| check(&brains[seed as usize % brains.len()], seed)));
}
