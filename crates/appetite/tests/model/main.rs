//! Seeded property tests: the library against a slow and obvious model, and against its promises.
//!
//! `APPETITE_SEEDS=1000..5000 cargo test -p appetite --test model` tries other seeds. A failure names
//! its seed, and writes a short script that `appetite script` can play.

mod beliefs;
mod brain;
mod brain_text;
mod direct;
mod expr;
mod generate;
mod harness;
mod ledger;
mod model;
mod promises;
mod random;
mod reruns;
mod script;
mod seeds;

use std::cell::Cell;
use std::collections::BTreeSet;

use appetite::{Crowd, Simd};
use serde_json::Value;

use direct::Direct;
use generate::Arithmetic;
use harness::{
    CASES, Case, check, check_cases, ensure, has_usual_seeds, lines, play, play_and_look, same,
};
use model::Model;
use script::{Answer, Command, without_sensed};

fn exact_cases() -> impl Iterator<Item = &'static Case> {
    (CASES.iter()).filter(|case| case.style.arithmetic == Arithmetic::Exact)
}

#[test]
fn the_library_answers_and_remembers_as_the_model_does() {
    check_cases("model", exact_cases(), |script| {
        let mut model = Model::default();
        let mut commands = script.iter().enumerate();
        let compare = |line: String, crowd: &Crowd| {
            let (index, command) = commands.next().expect("each answer has its command");
            let (want, got) = (
                model.play(command).by_agent(),
                Answer::parse(&line).by_agent(),
            );
            ensure(want == got, index, || {
                format!("\nwant {want:?}\n got {got:?}")
            })?;
            if !matches!(
                command,
                Command::Tick { .. } | Command::Tell { .. } | Command::Load { .. }
            ) {
                return Ok(());
            }
            let (want, got) = (beliefs::of_model(&model), beliefs::of_library(crowd));
            ensure(want == got, index, || {
                let place = want.iter().zip(&got).take_while(|(a, b)| a == b).count();
                format!("\nwant {:?}\n got {:?}", want.get(place), got.get(place))
            })
        };
        play_and_look(script, |_| {}, compare).into_iter().collect()
    });
}

/// Agreeing with the model means little unless things happen in the scripts.
#[test]
fn the_scripts_reach_every_reason_and_every_block() {
    let seen = BTreeSet::from_iter(
        exact_cases()
            .flat_map(|case| &case.reached)
            .map(String::as_str),
    );
    let wanted = "start step resumed refusal lucky_draw lost_contest rest starved_tick
        done failed timeout outscored lapsed target_lost disabled overridden cancelled reloaded removed
        blocked:disabled blocked:cooldown blocked:retry blocked:when blocked:require blocked:until
        blocked:invalid blocked:threshold blocked:no_target blocked:needs blocked:invited
        abandoned dropped dropped_by_spawn exit_step needs party resumed:exit_step resumed:needs
        resumed:party ordered_guest sit_out returned_order full_list timed_step step_timeout meeting
        held_places barred_pick consumed forgotten_use
        lost_pick rush_with_when rush_with_count rush_with_within rush_with_from rush_with_goal
        unseen:too_far unseen:outside_cone unseen:when many_in_sight many_counted many_lazy lifted_by_sight
        forgotten kept_by_consumes spared_by_sight goal_became_memory lost_by_forgetting
        forgotten_by_spawn heard heard_while_seen told told_afresh
        on_a_point order_on_a_point needs_on_a_point guest_on_a_point";
    let missed = Vec::from_iter(wanted.split_whitespace().filter(|it| !seen.contains(it)));
    assert!(
        missed.is_empty() || !has_usual_seeds(),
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
        let usual = lines(script);
        let mut others = Simd::available();
        others.retain(|simd| simd.name() != Simd::default().name());
        others
            .into_iter()
            .try_for_each(|simd| same(&usual, &run(simd)))
    });
}

#[test]
fn a_refused_command_changes_nothing() {
    check("refusals", |script| {
        let (accepted, want): (Vec<Command>, Vec<String>) = (script.iter().cloned())
            .zip(lines(script))
            .filter(|(_, line)| !Answer::parse(line).refused)
            .unzip();
        same(&want, &play(&accepted, |_| {}))
    });
}

#[test]
fn lazy_values_change_no_event() {
    check("lazy", |script| {
        let script = without_sensed(script);
        let events = |sensing| {
            let lines = play(&script, |player| player.set_sensing(sensing));
            Vec::from_iter(lines.iter().map(|line| key(line, "events").to_string()))
        };
        same(&events(false), &events(true))
    });
}

/// The model notes the lazy values that a tick's rules come to: none of a target that is out of range or
/// outside the cone, and none of a guest that is blocked anyway.
#[test]
fn the_sensor_is_asked_sparingly_and_once_and_told_where() {
    let (fetched, everything) = (Cell::new(0), Cell::new(0));
    check_cases("fetches", exact_cases(), |script| {
        let (mut model, mut direct) = (Model::default(), Direct::new());
        for (index, command) in script.iter().enumerate() {
            if model.play(command).refused {
                continue;
            }
            direct.play(command)?;
            let mut allowed = std::mem::take(&mut model.tally.lazy_values);
            everything.set(everything.get() + allowed.len());
            for question in std::mem::take(&mut direct.questions) {
                let reading = question.reading(&direct.crowd);
                ensure(
                    allowed.remove(&reading) == Some(question.position),
                    index,
                    || {
                        format!(
                            "{reading:?} at {:?} is needless, asked twice or misplaced",
                            question.position
                        )
                    },
                )?;
                fetched.set(fetched.get() + 1);
            }
        }
        Ok(())
    });
    let share = fetched.get() as f64 / everything.get() as f64;
    assert!(
        (0.0 < share && share < 0.5) || !has_usual_seeds(),
        "{share} of the lazy values were fetched"
    );
}

fn key(line: &str, name: &str) -> Value {
    let mut answer: Value = serde_json::from_str(line).expect("an answer is JSON");
    answer[name].take()
}
