//! What holds of every crowd, however it came about.

use appetite::{AgentId, Crowd, Moment, Outcome, Save};
use std::collections::BTreeSet;
use std::time::Duration;

/// The agents that a game would think are busy, from the events alone.
#[derive(Default)]
pub struct Runs(BTreeSet<AgentId>);

impl Runs {
    /// Reads the events. Starts and ends alternate, and agree with what the crowd says when asked.
    pub fn follow(&mut self, crowd: &mut Crowd) {
        for event in crowd.drain_events() {
            let is_in_order = match event.moment() {
                Moment::Start => self.0.insert(event.agent()),
                Moment::End(_) => self.0.remove(&event.agent()),
                _ => self.0.contains(&event.agent()),
            };
            assert!(is_in_order, "{event:?}");
        }
        let busy = crowd.agents().filter(|agent| agent.doing().is_some());
        assert_eq!(self.0, busy.map(|agent| agent.id()).collect());
    }
}

/// A few ticks, short and long, between which some steps succeed and some fail.
pub fn play(crowd: &mut Crowd, runs: &mut Runs) {
    for (frame, milliseconds) in [100, 0, 700, 5000].into_iter().enumerate() {
        // A crowd at the end of its time refuses to tick.
        let _ = crowd.tick(Duration::from_millis(milliseconds));
        let doing = Vec::from_iter(crowd.agents().filter_map(|agent| agent.doing()));
        for (place, run) in doing.into_iter().enumerate() {
            match (place + frame) % 3 {
                0 => {}
                1 => assert!(crowd.finish(run.ticket(), Outcome::Done)),
                _ => assert!(crowd.finish(run.ticket(), Outcome::Failed)),
            }
        }
        runs.follow(crowd);
    }
}

/// The crowd's save loads into a new crowd, which is the same and goes on the same.
pub fn check_save(crowd: &Crowd) {
    let save = Save::from_bytes(&crowd.save().to_bytes()).unwrap();
    let mut loaded = Crowd::new(0);
    for brain in crowd.brains() {
        loaded.add_brain(brain.clone()).unwrap();
    }
    loaded.load(&save).unwrap();
    assert_eq!(loaded.state_hash(), crowd.state_hash(), "after a load");

    let mut copy = Crowd::new(0);
    copy.restore(&crowd.snapshot());
    let [loaded, copy] = [loaded, copy].map(|mut crowd| {
        let ticked = crowd.tick(Duration::from_millis(600)).is_ok();
        (ticked, crowd.state_hash())
    });
    assert_eq!(loaded, copy, "after a tick");
}
