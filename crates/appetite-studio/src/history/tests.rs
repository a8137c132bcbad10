use super::*;
use appetite::{AgentId, Crowd};
use appetite_sandbox::{Demo, Setup};

type Doings = Vec<Option<String>>;

/// Runs a demo onto a spool, and reads it. Gives what every agent did after each tick.
fn record(demo: &str, ticks: usize, most_bytes: u64) -> (Playhead, Vec<(Duration, Doings)>) {
    let spool = Spool::new(most_bytes);
    let index = Shared::default();
    let mut reader = Reader::new(Recording::Spool(spool.clone()), index.clone());
    let mut simulation = Demo::named(demo).unwrap().start(&Setup::seeded(3)).unwrap();
    simulation.crowd_mut().start_recording(spool.clone());
    let mut truth = Vec::new();
    for _ in 0..ticks {
        simulation.step().unwrap();
        while reader.read() {}
        truth.push((simulation.elapsed(), doings(simulation.crowd())));
    }
    assert_eq!(index.lock().problem, None);
    assert_eq!(index.lock().diverges_at, None);
    (Playhead::new(Recording::Spool(spool), index), truth)
}

fn doings(crowd: &Crowd) -> Doings {
    let doing = |agent: u64| {
        Some(
            crowd
                .name(crowd.agent(agent).ok()?.doing()?.action())
                .to_owned(),
        )
    };
    (0..4).map(doing).collect()
}

fn past_tick(playhead: &mut Playhead, time: Duration, agent: u64) -> PastTick {
    let agent = Some(AgentId::from(agent));
    playhead
        .tick_at(time, &Selection { agent, area: None }, &[])
        .unwrap()
}

/// With lazy values, claims and `until`, an explanation made after the tick would differ.
#[test]
fn at_a_turn_the_explanation_gives_the_choice_that_was_made() {
    let (mut playhead, truth) = record("hide-and-seek", 1200, 1 << 30);
    let mut switches = 0;
    // Backward, so that each is reached from a bookmark.
    for pair in truth.windows(2).rev() {
        let [(_, before), (time, after)] = pair else {
            unreachable!()
        };
        for agent in (0..4).filter(|&agent| before[agent] != after[agent] && after[agent].is_some())
        {
            let past_tick = past_tick(&mut playhead, *time, agent as u64);
            assert!(past_tick.is_exact && past_tick.had_turn && past_tick.scene.time == *time);
            let choice = past_tick
                .decision
                .unwrap()
                .explanation
                .choice
                .map(|choice| choice.action);
            assert_eq!(choice, after[agent], "agent {agent} at {time:?}");
            switches += 1;
        }
    }
    assert!(switches > 30, "{switches}");
}

#[test]
fn a_full_spool_keeps_the_newest_ticks_and_bookmarks_of_the_rest() {
    let (mut playhead, truth) = record("village", 2000, 1 << 20);
    let (old, new) = (truth[500].0, truth[1990].0);
    let glances = [old, new].map(|time| past_tick(&mut playhead, time, 0));
    assert!(!glances[0].is_exact && glances[0].scene.time < old && glances[0].decision.is_some());
    assert!(glances[1].is_exact && glances[1].scene.time == new);
}
