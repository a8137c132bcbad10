//! The runtime through its Rust API, as a game uses it.

mod brains;
mod changes;
mod curves;
mod deciding;
mod expressions;
mod invalid;
mod lazy;
mod nearest;
mod others;
mod overwriting;
mod questions;
mod recordings;
mod released;
mod saves;
mod scripts;
mod searches;
mod senses;
mod snapshots;
mod threads;
mod tiny;
mod town;
mod values;
mod waits;
mod watching;

use appetite::{Brain, Crowd, Moment};
use std::time::Duration;

const TENTH: Duration = Duration::from_millis(100);

fn brain(text: &str) -> Brain {
    Brain::parse(text).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

/// A crowd with one brain, named `brain`, and agents of these ids.
fn crowd(text: &str, agents: impl IntoIterator<Item = u64>) -> Crowd {
    let mut crowd = Crowd::new(0);
    let id = crowd.add_brain(brain(text)).unwrap();
    agents
        .into_iter()
        .for_each(|agent| crowd.spawn(agent, id).unwrap());
    crowd
}

/// Drains the events, each in a few words: `1 start eat 7 walk`.
fn events(crowd: &mut Crowd) -> Vec<String> {
    let events: Vec<_> = crowd.drain_events().collect();
    let words = events.into_iter().map(|event| {
        let moment = match event.moment() {
            Moment::Start if event.is_resumed() => "resume",
            Moment::Start => "start",
            Moment::End(reason) => reason.name(),
            _ => "step",
        };
        let target = event
            .target()
            .map(|target| format!(" {target}"))
            .unwrap_or_default();
        let step = event
            .step()
            .map(|step| format!(" {}", crowd.name(step)))
            .unwrap_or_default();
        format!(
            "{} {moment} {}{target}{step}",
            event.agent(),
            crowd.name(event.action())
        )
    });
    words.collect()
}

fn tick(crowd: &mut Crowd) -> Vec<String> {
    crowd.tick(TENTH).unwrap();
    events(crowd)
}
