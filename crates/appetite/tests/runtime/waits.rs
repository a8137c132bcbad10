//! Cooldowns and bars, as a game and a designer see them.

use crate::{TENTH, crowd, tick};
use appetite::{Crowd, Error, Outcome, Target};
use std::time::Duration;

fn finish(crowd: &mut Crowd, outcome: Outcome) -> bool {
    let run = crowd.agent(1).unwrap().doing();
    run.is_some_and(|run| crowd.finish(run.ticket(), outcome))
}

fn because(crowd: &Crowd) -> String {
    crowd
        .agent(1)
        .unwrap()
        .explain()
        .options
        .remove(0)
        .because
        .unwrap()
}

#[test]
fn a_cooldown_of_three_tenths_gives_a_hundred_shots_in_thirty_seconds() {
    let mut crowd = crowd("actions.shoot.cooldown = 0.3", [1]);
    let frame = Duration::from_secs(1) / 60;
    let mut due = Vec::new();
    let shots = (0..1800).filter(|_| {
        crowd.due(frame, &mut due).unwrap();
        assert_eq!(crowd.tick(frame).unwrap().turns, due.len());
        finish(&mut crowd, Outcome::Done)
    });
    assert_eq!(shots.count(), 100);
}

#[test]
fn an_explanation_says_how_long_is_left_and_after_how_many_failures() {
    let mut crowd = crowd(
        "targets.foe = {}\nactions.chase = { target = 'foe', cooldown = 2 }",
        [1],
    );
    crowd.set_target(Target::new("foe", 7)).unwrap();
    let mut run = |outcome| {
        crowd.order(1, "chase", Some(7.into())).unwrap();
        finish(&mut crowd, outcome);
        crowd.tick(TENTH).unwrap();
        because(&crowd)
    };
    assert_eq!(
        run(Outcome::Failed),
        "it is barred for 0.9 s more, after 1 failure"
    );
    assert_eq!(
        run(Outcome::Failed),
        "it is barred for 1.9 s more, after 2 failures"
    );
    assert_eq!(run(Outcome::Done), "its cooldown of 2 s has 1.9 s left");
    crowd.reset_cooldown(1, "chase").unwrap();
    crowd.bar(1, "chase", None, 30 * TENTH).unwrap();
    assert_eq!(because(&crowd), "the game has barred it for 3 s more");
    assert_eq!(
        crowd.bar(1, "chase", None, Duration::MAX),
        Err(Error::BarTooLong)
    );
}

#[test]
fn an_explanation_names_each_switch_that_is_off() {
    let text = "groups = { armed = false, awake = true }\ntargets.foe = {}
                actions.shoot = { target = 'foe', groups = ['awake', 'armed'] }";
    let mut crowd = crowd(text, [1]);
    assert_eq!(
        because(&crowd),
        "its group `armed` is off; also, there is no \"foe\""
    );
    let alone = crate::brain(text)
        .explain(appetite::Situation::new())
        .unwrap();
    assert_eq!(alone.options[0].because, Some(because(&crowd)));
    crowd.set_target(Target::new("foe", 7)).unwrap();
    crowd.enable(1, "shoot", false).unwrap();
    assert_eq!(
        because(&crowd),
        "its switch is off, and its group `armed` is off"
    );
}

#[test]
fn the_bars_of_runs_that_last_for_years_saturate() {
    let mut crowd = crowd(
        "targets.foe = {}\nactions.chase = { target = 'foe', retry = 1e6 }",
        [1],
    );
    crowd.set_target(Target::new("foe", 7)).unwrap();
    for _ in 0..30 {
        crowd.order(1, "chase", Some(7.into())).unwrap();
        (0..150).for_each(|_| _ = crowd.tick(Duration::from_secs(1_000_000)).unwrap());
        finish(&mut crowd, Outcome::Failed);
    }
    let save = appetite::Save::from_bytes(&crowd.save().to_bytes()).unwrap();
    crowd.load(&save).unwrap();
    crowd.drain_events().for_each(drop);
    assert_eq!(tick(&mut crowd), [""; 0]);
    assert!(because(&crowd).ends_with("after 30 failures"));
}

#[test]
fn an_agent_that_takes_an_old_id_has_never_been_visited() {
    let mut crowd = crowd(
        "targets.friend.agents = true
         actions.greet = { target = 'friend', when = 'since_target > 60' }",
        [1, 10],
    );
    let friend = Target::new("friend", 1);
    crowd.set_target(friend).unwrap();
    assert_eq!(tick(&mut crowd), ["10 start greet 1"]);
    crowd.despawn(1);
    crowd.spawn(1, "brain").unwrap();
    crowd.set_target(friend).unwrap();
    assert_eq!(
        tick(&mut crowd),
        ["10 target_lost greet 1", "10 start greet 1"]
    );
}
