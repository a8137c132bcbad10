//! The report, held to a world whose every move is written down.

use appetite::{Crowd, Error, Event, Moment, Reason};
use appetite_sandbox::{Report, Simulation, Title, World};
use std::time::Duration;

const BRAIN: &str = r#"
    decide.interval = 0
    inputs.wish = [0, 9]
    actions.a.require = "wish == 1"
    actions.b.require = "wish == 2"
    actions.c = { when = "wish == 3", until = "wish != 3" }
"#;

/// One agent, whose wish at each quarter of a second is a letter: an action, or `.` for none.
struct Wishes(&'static str);

impl World for Wishes {
    fn title(&self) -> Title {
        Title::new("Wishes", "wisher", "wishers")
    }

    fn tick_length(&self) -> Duration {
        Duration::from_millis(250)
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        crowd.set(0, "wish", ".abc".find(&self.0[..1]).unwrap() as f32)
    }

    fn react(&mut self, _: Event, _: &mut Crowd) -> Result<(), Error> {
        Ok(())
    }

    fn advance(&mut self, _: &mut Crowd) -> Result<(), Error> {
        self.0 = &self.0[1..];
        Ok(())
    }
}

fn run(wishes: &'static str) -> Report {
    let mut crowd = Crowd::new(0);
    let brain = crowd.add_brain(BRAIN.parse().unwrap()).unwrap();
    crowd.spawn(0, brain).unwrap();
    let mut simulation = Simulation::new(crowd, Wishes(wishes)).unwrap();
    for _ in 0..wishes.len() {
        simulation.step().unwrap();
    }
    simulation.report()
}

#[test]
fn a_dither_is_a_return_within_a_second_with_no_other_end_between() {
    for (wishes, dithers) in [
        ("aba", 1),
        ("a.a", 1),
        ("abbba", 1),
        ("abbbba", 0),
        ("ababa", 3),
        ("ab.a", 1),
        ("aca", 0),
        ("cac", 0),
    ] {
        assert_eq!(run(wishes).dithers, dithers, "{wishes}");
    }
}

#[test]
fn time_with_no_action_has_a_share() {
    for (wishes, share) in [("aabb", 0.0), (".a..", 0.75), ("....", 1.0), ("", 0.0)] {
        assert_eq!(run(wishes).nothing_share, share, "{wishes}");
    }
}

#[test]
fn a_dither_lists_the_events_from_leaving_to_returning() {
    let report = run("caba");
    let events = report.first_dithers[0].events.iter();
    let events: Vec<_> = events.map(|it| (&*it.action, it.moment)).collect();
    let start = Moment::Start;
    let end = Moment::End(Reason::Lapsed);
    assert_eq!(events, [("a", end), ("b", start), ("b", end), ("a", start)]);
}

#[test]
fn shares_count_runs_under_way_and_medians_do_not() {
    let report = run("a.aaaa.aa.baaaaa");
    let [a, b, c] = &report.actions[..] else {
        panic!("every action has a row, started or not");
    };
    assert_eq!((a.starts, a.share), (4, 12.0 / 16.0));
    assert_eq!(a.median, Some(Duration::from_millis(500)));
    assert_eq!(a.ends, [(Reason::Lapsed, 3)].into());
    assert_eq!((b.starts, b.share), (1, 1.0 / 16.0));
    assert_eq!((c.starts, c.share, c.median), (0, 0.0, None));
    assert_eq!(report.inputs[0].extremes, Some(0.0..=2.0));
}

#[test]
fn the_timeline_has_each_run_and_the_inputs_that_began_it() {
    let spans = run(".ccb").timeline.unwrap().spans;
    let quarters = |count: u64| Duration::from_millis(250 * count);
    assert_eq!((spans[0].action, spans[0].start), (2, quarters(1)));
    assert_eq!(spans[0].end, Some((quarters(3), Reason::Done)));
    assert_eq!((spans[1].end, &spans[1].inputs), (None, &vec![Some(2.0)]));
}
