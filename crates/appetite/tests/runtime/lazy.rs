//! Which lazy values are fetched, and in what order.

use crate::{TENTH, crowd};
use appetite::{Sense, Target, TickOptions};

const SENSES: &str = "
decide.interval = 0
inputs = { cheap = [0, 1], a = { lazy = true }, b = { lazy = true } }
targets.foe.fields.seen = { lazy = true }
";

/// Foes 1 to 4 stand at those distances. Every lazy value is 1, but foe 1 is not seen.
#[track_caller]
fn check(actions: &str, expected: [&str; 2]) {
    let mut crowd = crowd(&format!("{SENSES}{actions}"), [0]);
    for id in 1..=4 {
        crowd
            .set_target(Target::new("foe", id).at([id as f32, 0.0]))
            .unwrap();
    }
    for expected in expected {
        let mut asked = Vec::new();
        let mut sensor = |sense: Sense| {
            asked.push(
                sense
                    .target()
                    .map_or(sense.name().into(), |target| target.to_string()),
            );
            f32::from(sense.target() != Some(1.into()))
        };
        let report = crowd
            .tick_with(TENTH, TickOptions::new().sensor(&mut sensor))
            .unwrap();
        assert_eq!(
            (asked.join(" ").as_str(), report.sensed),
            (expected, asked.len()),
            "{actions}"
        );
    }
}

#[test]
fn cheap_terms_come_first() {
    check("actions.x.when = 'a and cheap'", ["", ""]);
    check("actions.x.when = 'a or not cheap'", ["", ""]);
    check("actions.x.when = 'a or b'", ["a", ""]);
    check("actions.x.require = 'if(cheap, a, b)'", ["b", "b"]);
    check(
        "actions.x.consider = { a = 'rising', cheap = 'rising' }",
        ["", ""],
    );
    check(
        "actions.x.consider = { a = 'falling', b = 'rising' }",
        ["a", "a"],
    );
}

#[test]
fn what_cannot_win_is_left_alone() {
    check(
        "actions = { x = { consider.a = 'rising', weight = 0.5 }, y.weight = 0.6 }",
        ["", ""],
    );
    check(
        "actions = { x = { consider.a = 'rising', weight = 0.5 }, y.consider.b = 'rising' }",
        ["b", "b"],
    );
    check("actions = { x.weight = 'a * 9', y.priority = 1 }", ["", ""]);
    check(
        "actions.x = { consider.a = 'rising', hold = true }",
        ["a", ""],
    );
    check(
        "actions = { x = { consider.a = 'rising', weight = 0.5 }, y.weight = 0.6 }\ndecide.variety = 0.5",
        ["a", "a"],
    );
    check(
        "actions = { x = { consider.a = 'rising', weight = 0.5 }, y.weight = 0.6 }\ndecide.variety = 0.1",
        ["", ""],
    );
}

#[test]
fn each_value_is_fetched_once_a_tick() {
    check(
        "actions.x = { until = 'a < 1', require = 'a', consider.a = 'rising' }",
        ["a", "a"],
    );
}

#[test]
fn targets_are_tried_best_first() {
    let shoot = "[actions.shoot]\ntarget = 'foe'\nrequire = 'target.seen'\n";
    check(
        &format!("{shoot}consider.distance = {{ range = [10, 0] }}"),
        ["1 2", "2"],
    );
    check(
        &format!("{shoot}consider.distance = {{ range = [0, 10] }}"),
        ["4", "4"],
    );
    check(&format!("{shoot}nearest = 2"), ["1 2 3", "2"]);
}

#[test]
fn a_fetched_value_lasts_for_one_tick_and_replaces_nothing() {
    let mut crowd = crowd(&format!("{SENSES}actions.x.consider.a = 'rising'"), [0]);
    crowd.set(0, "a", 0.25).unwrap();
    crowd
        .tick_with(
            TENTH,
            TickOptions::new().sensor(&mut |sense: Sense| sense.last_set() * 2.0),
        )
        .unwrap();
    assert_eq!(crowd.next_event().unwrap().score(), Some(0.5));
    let agent = crowd.agent(0).unwrap();
    assert_eq!(agent.input("a"), Ok(Some(0.25)));
    assert_eq!(agent.explain().options[0].score, Some(0.25));
    assert_eq!(agent.explain_with(|_| 0.75).options[0].score, Some(0.75));
}

#[test]
fn nothing_is_fetched_for_an_agent_that_takes_no_turn() {
    let mut crowd = crowd(&format!("{SENSES}actions.x.until = 'a'"), 0..64);
    crowd.tick(TENTH).unwrap();
    crowd.pause(7, true).unwrap();
    let report = crowd
        .tick_with(TENTH, TickOptions::new().sensor(&mut |_: Sense| 0.0))
        .unwrap();
    assert_eq!((report.turns, report.sensed), (63, 63));
}
