//! Goals are made, updated and dropped.

use super::*;
use appetite::TargetId;
use std::sync::mpsc;

#[test]
fn a_running_behaviour_gets_the_latest_payload() {
    let mut game = Game::under_way();
    game.castle.noises = vec![(3, "bark"), (7, "thud")];
    game.expect(&["1 update walk thud"]);
    game.castle.noises.pop();
    game.expect(&[
        "1 target_lost walk thud",
        "1 start walk bark",
        "1 update walk bark",
    ]);
}

#[test]
fn a_goal_has_just_the_values_that_it_was_last_given() {
    let mut game = Game::new(&[1]);
    let once = |_: &Castle, goals: &mut Goals<&str>| {
        let is_pursued = goals.pursued() == Some(TargetId::from(7));
        let goal = goals.add(7, "creak");
        if !is_pursued {
            goal.at([3.0, 4.0]).field("loudness", 0.5).capacity(2);
        }
    };
    let added = game
        .director
        .add_generator(&game.crowd, 1, "noise", Duration::ZERO, once);
    added.unwrap();
    let mut values = || {
        game.frame().unwrap();
        let goal = game
            .crowd
            .agent(1)
            .unwrap()
            .target("noise", 7)
            .unwrap()
            .unwrap();
        (
            goal.position(),
            goal.field("loudness").unwrap(),
            goal.capacity(),
        )
    };
    assert_eq!(values(), (Some([3.0, 4.0, 0.0]), Some(0.5), Some(2)));
    assert_eq!(values(), (None, None, None));
}

#[test]
fn a_claim_outlasts_each_new_list() {
    let mut game = Game::new(&[2]);
    let brain = game.crowd.brain("guard").unwrap();
    let brain = brain.with_layer("name = 'guard'\ntargets.noise.capacity = 1");
    game.crowd.reload(brain.unwrap()).unwrap();
    game.expect(&["2 start walk creak", "2 update walk creak"]);
    game.crowd.spawn(1, "guard").unwrap();
    game.equip(1).unwrap();
    game.expect(&["2 update walk creak"]);
}

#[test]
fn a_removed_generator_takes_one_agents_goals_with_it() {
    let mut game = Game::new(&[1, 2]);
    game.frame().unwrap();
    game.castle.calls.clear();
    let removed = game.director.remove_generator(&mut game.crowd, 1, "noise");
    removed.unwrap();
    game.expect(&["1 target_lost walk creak", "2 update walk creak"]);
    game.expect(&["2 update walk creak"]);
}

#[test]
fn generators_look_at_once_and_then_spread_over_their_interval() {
    let guards = Vec::from_iter(0..100);
    let mut game = Game::new(&guards);
    let (sender, looks) = mpsc::channel();
    for &guard in &guards {
        let sender = sender.clone();
        let look =
            move |_: &Castle, goals: &mut Goals<&str>| sender.send(goals.agent().get()).unwrap();
        let added = game
            .director
            .add_generator(&game.crowd, guard, "noise", SECOND, look);
        added.unwrap();
    }
    game.frame().unwrap();
    assert!(looks.try_iter().eq(guards.iter().copied()));

    let mut in_a_second = Vec::new();
    for _ in 0..10 {
        game.frame().unwrap();
        let in_a_frame = Vec::from_iter(looks.try_iter());
        assert!((8..=12).contains(&in_a_frame.len()), "{in_a_frame:?}");
        in_a_second.extend(in_a_frame);
    }
    in_a_second.sort_unstable();
    assert_eq!(in_a_second, guards);
}

#[test]
fn nothing_is_called_for_a_paused_agent() {
    let mut game = Game::under_way();
    game.crowd.pause(1, true).unwrap();
    game.castle.noises.clear();
    game.expect(&[]);
    assert!(
        game.crowd
            .agent(1)
            .unwrap()
            .target("noise", 7)
            .unwrap()
            .is_some()
    );
    game.crowd.pause(1, false).unwrap();
    game.expect(&["1 target_lost walk creak"]);
}

#[test]
fn a_generator_leaves_alone_the_memories_that_it_never_listed() {
    let mut crowd = Crowd::new(0);
    let brain = "targets.noise.forget = 9\n[actions.idle]\nenabled = false";
    let brain = crowd.add_brain(brain.parse().unwrap()).unwrap();
    crowd.spawn(1, brain).unwrap();
    let mut director = Director::new();
    let listen = |&id: &u64, goals: &mut Goals| _ = goals.add(id, ());
    director
        .add_generator(&crowd, 1, "noise", Duration::ZERO, listen)
        .unwrap();
    crowd
        .emit(appetite::Stimulus::new("noise", 9, [0.0; 2], 1.0))
        .unwrap();
    for mut listed in [3, 4] {
        director
            .frame(&mut crowd, &mut listed, Duration::from_millis(10))
            .unwrap();
        assert_eq!(
            crowd.agent(1).unwrap().goals("noise").unwrap(),
            [listed.into(), 9.into()]
        );
    }
}
