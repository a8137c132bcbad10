//! Seeded property tests: the library against a slow and obvious model, and against its promises.
//!
//! `APPETITE_SEEDS=1000..5000 cargo test -p appetite --test model` tries other seeds. A failure names
//! its seed, and writes a short script that `appetite script` can play.

mod brain;
mod expr;
mod generate;
mod harness;
mod model;
mod random;
mod script;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use appetite::Simd;
use serde_json::Value;

use generate::Arithmetic;
use harness::{CASES, Case, Verdict, check, check_case, has_many_seeds, play, same};
use model::Model;
use script::{Answer, Command, Event, Id};

fn answers(script: &[Command]) -> Vec<Answer> {
    let lines = play(script, |_| {});
    lines.iter().map(|line| Answer::parse(line)).collect()
}

fn exact_cases() -> impl Iterator<Item = &'static Case> {
    (CASES.iter()).filter(|case| case.arithmetic == Arithmetic::Exact)
}

fn ensure(condition: bool, index: usize, fault: impl FnOnce() -> String) -> Verdict {
    if condition {
        Ok(())
    } else {
        Err(format!("command {}: {}", index + 1, fault()))
    }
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
                seen.insert(event.reason.unwrap_or(event.event));
            }
        }
        seen.extend((model.tally.lucky_draws > 0).then(|| "lucky_draw".into()));
        seen.extend((model.tally.starved_ticks > 0).then(|| "starved_tick".into()));
        seen.extend((model.tally.contests_lost > 0).then(|| "lost_contest".into()));
    }
    let wanted = "start step resumed refusal lucky_draw lost_contest rest starved_tick
        done failed timeout outscored lapsed target_lost disabled overridden cancelled reloaded removed
        blocked:disabled blocked:cooldown blocked:retry blocked:when blocked:require blocked:until
        blocked:invalid blocked:threshold blocked:no_target";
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
fn every_start_has_one_end_and_a_tick_ends_before_it_starts() {
    check("ends", |script| {
        let mut runs: BTreeMap<Id, Event> = BTreeMap::new();
        for (index, (command, answer)) in script.iter().zip(answers(script)).enumerate() {
            if let Command::Tick { .. } = command {
                let is_ordered = answer.events.is_sorted_by_key(|it| it.event == "start");
                ensure(is_ordered, index, || "a start comes before an end".into())?;
            }
            for event in answer.events {
                let last = runs.remove(&event.agent);
                let follows = match &last {
                    None => event.event == "start",
                    Some(last) => {
                        event.event != "start"
                            && (&event.action, event.target) == (&last.action, last.target)
                            && event.ticket == last.ticket + u64::from(event.event == "step")
                    }
                };
                ensure(follows, index, || format!("{event:?} follows {last:?}"))?;
                if event.event != "end" {
                    runs.insert(event.agent, event);
                }
            }
            if let Command::Despawn { agent } = command {
                ensure(!runs.contains_key(agent), index, || {
                    "it left with no end".into()
                })?;
            }
        }
        Ok(())
    });
}

#[test]
fn every_vector_width_gives_the_same_bytes() {
    check("widths", |script| {
        let run = |simd| play(script, |player| player.set_simd(simd));
        let runs = Vec::from_iter(Simd::available().into_iter().map(run));
        runs.iter().try_for_each(|run| same(&runs[0], run))
    });
}

/// Who holds which place is read from the library's own events. The model is given no tick, so it
/// chooses nothing: it only keeps the brains and the capacities.
#[test]
fn no_choice_goes_past_a_capacity() {
    check("capacity", |script| {
        let mut model = Model::default();
        let mut runs: BTreeMap<Id, Event> = BTreeMap::new();
        let mut further_claims = BTreeSet::new();
        for (index, (command, answer)) in script.iter().zip(answers(script)).enumerate() {
            match *command {
                Command::Tick { .. } => {}
                Command::Claim { agent, kind, id } if !answer.refused => {
                    further_claims.insert((agent, (kind, id)));
                }
                _ => drop(model.play(command)),
            }
            for event in &answer.events {
                if event.event == "end" {
                    runs.remove(&event.agent);
                    further_claims.retain(|(agent, _)| *agent != event.agent);
                } else {
                    runs.insert(event.agent, event.clone());
                }
            }
            let world = &model.world;
            let claim = |run: &Event| {
                let action = world.agents[&run.agent].brain.action(&run.action)?;
                action.target.zip(run.target).filter(|_| action.claim)
            };
            // Only a start by choice has a score.
            for start in answer.events.iter().filter(|event| event.score.is_some()) {
                let Some(key) = claim(start) else { continue };
                // Those who started with it may have gone by a higher capacity, after it was served.
                let capacity = |agent: &Id| world.capacity(&world.agents[agent], key);
                let limit = capacity(&start.agent);
                let came_later =
                    |run: &Event| answer.events.contains(run) && capacity(&run.agent) > limit;
                let holders = runs.values().filter(|run| {
                    let is_further = further_claims.contains(&(run.agent, key));
                    is_further || (claim(run) == Some(key) && !came_later(run))
                });
                ensure(holders.count() <= limit, index, || {
                    format!("{start:?} found no room")
                })?;
            }
        }
        Ok(())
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

#[test]
fn saving_and_loading_changes_nothing_but_tickets() {
    for case in CASES.iter() {
        let mut script = case.script.clone();
        for command in &mut script {
            if let Command::Finish { ticket, .. } = command {
                *ticket = None;
            }
        }
        let file = "interlude.save";
        let place = random::Random::new(case.seed).below(script.len());
        script.splice(
            place..place,
            [Command::Save { file }, Command::Load { file }],
        );

        check_case("saves", &Case { script, ..*case }, |script| {
            // The interlude is looked for, since shrinking moves it and may drop it.
            let Some(place) = script.windows(2).position(|pair| {
                matches!(pair, [Command::Save { file: a }, Command::Load { file: b }] if [*a, *b] == [file; 2])
            }) else {
                return Ok(());
            };
            let mut want = answers(&[&script[..place], &script[place + 2..]].concat());
            let mut got = answers(script);
            ensure(!got[place + 1].refused, place + 1, || {
                "the load is refused".into()
            })?;
            got.drain(place..place + 2);
            for answer in want.iter_mut().chain(&mut got) {
                answer.events.iter_mut().for_each(|event| event.ticket = 0);
            }
            same(&want, &got)
        });
    }
}
