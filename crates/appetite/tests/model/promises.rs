//! What a game can count on, checked on the library's own answers with no choice made by the model.

use std::collections::BTreeMap;

use appetite::Crowd;

use crate::harness::{
    CASES, Case, Verdict, answers, check, check_cases, ensure, play_and_look, same,
};
use crate::ledger::Ledger;
use crate::random::Random;
use crate::script::{Answer, Command, Event, Id};

#[test]
fn every_start_has_one_end_and_a_tick_ends_before_it_starts() {
    check("ends", |script| {
        let mut runs: BTreeMap<Id, Event> = BTreeMap::new();
        for (index, (command, answer)) in script.iter().zip(answers(script)).enumerate() {
            if let Command::Tick { .. } = command {
                let mut late = answer.events.iter().skip_while(|it| it.event != "start");
                ensure(late.all(|it| it.event != "end"), index, || {
                    "a start comes before an end".into()
                })?;
            }
            for event in answer.events.into_iter().filter(|it| it.event != "dropped") {
                let last = runs.remove(&event.agent);
                ensure(follows(&event, last.as_ref()), index, || {
                    format!("{event:?} follows {last:?}")
                })?;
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

/// Whether an event can come after the last one of the agent's run, if it has a run.
fn follows(event: &Event, last: Option<&Event>) -> bool {
    let Some(last) = last else {
        return event.event == "start";
    };
    let is_cut_short = matches!(event.reason.as_deref(), Some("removed" | "reloaded"));
    let ends_as_announced = event.event == "end" && (event.reason == last.reason || is_cut_short);
    event.event != "start"
        && (&event.action, event.target) == (&last.action, last.target)
        && event.ticket == last.ticket + u64::from(event.event == "step")
        && (event.event == "step" || event.step == last.step)
        && (last.reason.is_none() || ends_as_announced)
}

/// Checks something of the starts that each command brings, resumed ones aside.
fn check_starts(name: &str, property: impl Fn(&Ledger, &[&Event]) -> Verdict) {
    check(name, |script| {
        let mut ledger = Ledger::default();
        for (index, (command, answer)) in script.iter().zip(answers(script)).enumerate() {
            let starts = (answer.events.iter()).filter(|it| it.event == "start" && !it.resumed);
            (ledger.enter(command, &answer))
                .and_then(|()| property(&ledger, &Vec::from_iter(starts)))
                .map_err(|fault| format!("command {}: {fault}", index + 1))?;
        }
        Ok(())
    });
}

#[test]
fn no_choice_goes_past_a_capacity() {
    check_starts("capacity", |ledger, starts| {
        for start in starts {
            for key in ledger.taken_by(start) {
                // Those who started with it may have gone by a higher capacity, after it was served.
                let limit = ledger.capacity(start.agent, key);
                let came_later = |id: &Id| {
                    (starts.iter()).any(|it| it.agent == *id && ledger.taken_by(it).contains(&key))
                        && ledger.capacity(*id, key) > limit
                };
                if ledger.holders(key).filter(|id| !came_later(id)).count() > limit {
                    return Err(format!("{start:?} found no room on {key:?}"));
                }
            }
        }
        Ok(())
    });
}

#[test]
fn a_party_starts_whole_or_not_at_all() {
    check_starts("parties", |ledger, starts| {
        let mut wanted = Vec::new();
        for start in starts.iter().filter(|start| start.leader.is_none()) {
            let action = ledger.action(start.agent, &start.action);
            let partner = start.target.zip(action.partner);
            wanted.extend(partner.map(|(guest, action)| (guest, action, start.agent)));
            for need in &action.needs {
                let picks = start.needs.get(need.label).map_or(&[][..], Vec::as_slice);
                if picks.len() != need.count {
                    return Err(format!("{start:?} is short of {}", need.label));
                }
                wanted.extend(
                    picks
                        .iter()
                        .filter_map(|id| Some((*id, need.action?, start.agent))),
                );
            }
        }
        let guests =
            (starts.iter()).filter_map(|it| Some((it.agent, it.action.as_str(), it.leader?)));
        let mut guests = Vec::from_iter(guests);
        wanted.sort();
        guests.sort();
        (wanted == guests)
            .then_some(())
            .ok_or_else(|| format!("{guests:?} started, not {wanted:?}"))
    });
}

/// An agent, and the action, target and priority of an order that waits for it.
type Waiting = (Id, String, Option<Id>, Option<f32>);

#[test]
fn no_order_vanishes_without_an_event() {
    check("orders", |script| {
        let mut ledger = Ledger::default();
        let seen = play_and_look(
            script,
            |_| {},
            |line, crowd| (Answer::parse(&line), waiting_in(crowd)),
        );
        for (index, (command, (answer, got))) in script.iter().zip(seen).enumerate() {
            (ledger.enter(command, &answer))
                .map_err(|fault| format!("command {}: {fault}", index + 1))?;
            let mut want = Vec::new();
            for (agent, account) in &ledger.agents {
                want.extend(account.orders.iter().map(|order| {
                    let target = order.target.map(|(_, id)| id);
                    (*agent, order.action.to_string(), target, order.priority)
                }));
            }
            ensure(want == got, index, || format!("{got:?} wait, not {want:?}"))?;
        }
        Ok(())
    });
}

fn waiting_in(crowd: &Crowd) -> Vec<Waiting> {
    let mut waiting = Vec::new();
    for agent in crowd.agents() {
        waiting.extend(agent.orders().map(|order| {
            let action = crowd.name(order.action).to_string();
            (
                agent.id().get(),
                action,
                order.target.map(|id| id.get()),
                order.priority,
            )
        }));
    }
    waiting.sort_by_key(|(agent, ..)| *agent);
    waiting
}

const INTERLUDE: &str = "interlude.save";

#[test]
fn saving_and_loading_at_any_moment_changes_nothing_but_tickets() {
    let with_interludes = |case: &Case| {
        let mut script = case.script.clone();
        for command in &mut script {
            if let Command::Finish { ticket, .. }
            | Command::Claim { ticket, .. }
            | Command::Release { ticket, .. } = command
            {
                *ticket = None;
            }
        }
        let mut random = Random::new(case.seed);
        let mut places = Vec::from_iter((0..8).map(|_| random.below(script.len())));
        places.sort();
        for place in places.into_iter().rev() {
            let file = INTERLUDE;
            script.splice(
                place..place,
                [Command::Save { file }, Command::Load { file }],
            );
        }
        case.with_script(script)
    };
    let cases = Vec::from_iter(CASES.iter().map(with_interludes));
    check_cases("saves", cases.iter(), goes_on_as_without_interludes);
}

fn goes_on_as_without_interludes(script: &[Command]) -> Verdict {
    let is_save =
        |index: usize| matches!(script.get(index), Some(Command::Save { file: INTERLUDE }));
    let is_load =
        |index: usize| matches!(script.get(index), Some(Command::Load { file: INTERLUDE }));
    // Shrinking may part a load from its save.
    if (0..script.len()).any(|index| is_load(index) && (index == 0 || !is_save(index - 1))) {
        return Ok(());
    }
    let mut plain = Vec::new();
    let mut got = Vec::new();
    for (index, answer) in answers(script).into_iter().enumerate() {
        if is_save(index) || is_load(index) {
            ensure(!answer.refused, index, || "it is refused".into())?;
        } else {
            plain.push(script[index].clone());
            got.push(answer);
        }
    }
    same(&without_tickets(answers(&plain)), &without_tickets(got))
}

fn without_tickets(mut answers: Vec<Answer>) -> Vec<Answer> {
    for event in answers.iter_mut().flat_map(|answer| &mut answer.events) {
        event.ticket = 0;
    }
    answers
}
