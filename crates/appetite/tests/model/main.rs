//! Seeded property tests: the library against a slow and obvious model, and against its promises.
//!
//! `APPETITE_SEEDS=1000..5000 cargo test -p appetite --test model` tries other seeds. A failure names
//! its seed, and writes a short script that `appetite script` can play.

mod brain;
mod brain_text;
mod expr;
mod generate;
mod harness;
mod ledger;
mod model;
mod promises;
mod random;
mod script;

use std::cell::Cell;
use std::collections::BTreeSet;

use appetite::Simd;
use serde_json::Value;

use generate::Arithmetic;
use harness::{CASES, Case, answers, check, check_case, ensure, has_many_seeds, play, same};
use model::Model;
use script::{Answer, Command};

fn exact_cases() -> impl Iterator<Item = &'static Case> {
    (CASES.iter()).filter(|case| case.arithmetic == Arithmetic::Exact)
}

#[test]
fn the_library_answers_as_the_model_does() {
    for case in exact_cases() {
        check_case("model", case, |script| {
            let mut model = Model::default();
            let want = Vec::from_iter(script.iter().map(|it| model.play(it).by_agent()));
            let got = Vec::from_iter(answers(script).into_iter().map(Answer::by_agent));
            same(&want, &got)
        });
    }
}

/// Agreeing with the model means little unless things happen in the scripts.
#[test]
fn the_scripts_reach_every_reason_and_every_block() {
    let mut seen = BTreeSet::new();
    for case in exact_cases() {
        let mut model = Model::default();
        for answer in case.script.iter().map(|command| model.play(command)) {
            seen.extend(answer.refused.then(|| "refusal".into()));
            seen.extend(
                answer
                    .options
                    .iter()
                    .any(|row| row.failures == Some(16))
                    .then(|| "rest".into()),
            );
            let blocks = answer.options.into_iter().filter_map(|row| row.blocked);
            seen.extend(blocks.map(|word| format!("blocked:{word}")));
            for event in answer.events {
                seen.extend(event.resumed.then(|| "resumed".into()));
                let is_exit = event.event != "end" && event.reason.is_some();
                for (word, applies) in [
                    ("exit_step", is_exit),
                    ("needs", !event.needs.is_empty()),
                    ("party", event.leader.is_some()),
                ] {
                    let prefix = if event.resumed { "resumed:" } else { "" };
                    seen.extend(applies.then(|| format!("{prefix}{word}")));
                }
                seen.insert(event.reason.unwrap_or(event.event));
            }
        }
        seen.extend(model.tally.rules.into_iter().map(String::from));
    }
    let wanted = "start step resumed refusal lucky_draw lost_contest rest starved_tick
        done failed timeout outscored lapsed target_lost disabled overridden cancelled reloaded removed
        blocked:disabled blocked:cooldown blocked:retry blocked:when blocked:require blocked:until
        blocked:invalid blocked:threshold blocked:no_target blocked:needs blocked:invited
        abandoned dropped dropped_by_spawn exit_step needs party resumed:exit_step resumed:needs
        resumed:party ordered_guest sit_out returned_order full_list timed_step step_timeout meeting
        held_places barred_pick consumed forgotten_use";
    let missed = Vec::from_iter(wanted.split_whitespace().filter(|it| !seen.contains(*it)));
    assert!(
        missed.is_empty() || !has_many_seeds(),
        "these seeds never reach {missed:?}"
    );
}

/// The model cannot vouch for inexact scripts, and a refused brain would leave them with nothing to do.
#[test]
fn every_generated_brain_loads() {
    for command in CASES.iter().flat_map(|case| &case.script) {
        if let Command::Brain { text } | Command::Reload { text } = command {
            let command = Command::Brain { text: text.clone() };
            let line = &play(&[command], |_| {})[0];
            assert!(!Answer::parse(line).refused, "{line}\n{text}");
        }
    }
}

#[test]
fn every_vector_width_gives_the_same_bytes() {
    check("widths", |script| {
        let run = |simd| play(script, |player| player.set_simd(simd));
        let runs = Vec::from_iter(Simd::available().into_iter().map(run));
        runs.iter().try_for_each(|run| same(&runs[0], run))
    });
}

#[test]
fn a_refused_command_changes_nothing() {
    check("refusals", |script| {
        let (accepted, want): (Vec<Command>, Vec<String>) = (script.iter().cloned())
            .zip(play(script, |_| {}))
            .filter(|(_, line)| !Answer::parse(line).refused)
            .unzip();
        same(&want, &play(&accepted, |_| {}))
    });
}

#[test]
fn lazy_values_change_no_event() {
    check("lazy", |script| {
        let events = |sensing| {
            let lines = play(script, |player| player.set_sensing(sensing));
            Vec::from_iter(lines.iter().map(|line| key(line, "events").to_string()))
        };
        same(&events(false), &events(true))
    });
}

#[test]
fn lazy_values_are_fetched_sparingly() {
    let (fetched, everything) = (Cell::new(0), Cell::new(0));
    for case in exact_cases() {
        check_case("fetches", case, |script| {
            let mut model = Model::default();
            for (index, (command, line)) in script.iter().zip(play(script, |_| {})).enumerate() {
                model.play(command);
                if let Some(sensed) = key(&line, "sensed").as_u64() {
                    let most = model.tally.lazy_values.len() as u64;
                    ensure(sensed <= most, index, || {
                        format!("{sensed} fetched of {most}")
                    })?;
                    fetched.set(fetched.get() + sensed);
                    everything.set(everything.get() + most);
                }
            }
            Ok(())
        });
    }
    let share = fetched.get() as f64 / everything.get() as f64;
    assert!(
        (0.0 < share && share < 0.5) || !has_many_seeds(),
        "{share} of the lazy values were fetched"
    );
}

fn key(line: &str, name: &str) -> Value {
    let mut answer: Value = serde_json::from_str(line).expect("an answer is JSON");
    answer[name].take()
}
