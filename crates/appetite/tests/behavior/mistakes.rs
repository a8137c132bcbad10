//! What is said of code that does not fit its brain.

use super::*;

#[track_caller]
fn check(result: Result<(), DirectorError>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn what_could_never_be_called_is_refused() {
    let Game {
        director, crowd, ..
    } = &mut Game::new(&[1]);
    let no_sound = |_: &Castle, _: &mut Goals<u8>| {};
    check(
        director.add_behavior(crowd, 1, "fle", stand),
        "did you mean `flee`",
    );
    check(
        director.add_behavior(crowd, 2, "flee", stand),
        "there is no agent 2",
    );
    check(
        director.remove_behavior(crowd, 1, "fle"),
        "did you mean `flee`",
    );
    check(
        director.add_generator(crowd, 1, "nose", SECOND, listen),
        "did you mean `noise`",
    );
    check(
        director.add_generator(crowd, 1, "noise", SECOND, no_sound),
        "a `&str`, not a `u8`",
    );
    check(
        director.consider(crowd, "alarm", |_, _| true),
        "`lazy = true`",
    );
    check(
        director.consider_target(crowd, "noise", "loudness", |_, _, _| true),
        "lazy `noise.loudness`",
    );
}

#[test]
fn an_action_with_no_behaviour_fails_and_the_other_agents_go_on() {
    let mut game = Game::new(&[2]);
    game.crowd.spawn(1, "guard").unwrap();
    game.crowd.set(1, "alarm", 1.0).unwrap();
    check(game.frame(), "agent 1 has no behaviour for `flee`");
    assert_eq!(
        game.castle.calls,
        ["2 start walk creak", "2 update walk creak"]
    );
    assert_eq!(game.doing(1), None);
}

#[test]
fn a_behaviour_of_another_payload_is_never_called() {
    let mut game = Game::new(&[1]);
    game.investigate_with(|_: &mut Castle, _: &mut Act<u8>| panic!("it has no payload"));
    check(game.frame(), "`investigate` takes a `u8`");
    assert_eq!(game.doing(1), None);
}

#[test]
fn a_value_that_a_goal_cannot_have_is_reported() {
    let mut game = Game::new(&[1, 2]);
    let misspelt = |_: &Castle, goals: &mut Goals<&str>| {
        goals.add(7, "thud").field("loudnes", 1.0);
    };
    let added = game
        .director
        .add_generator(&game.crowd, 1, "noise", SECOND, misspelt);
    added.unwrap();
    check(game.frame(), "did you mean `loudness`");
    assert_eq!(game.doing(2), Some("investigate"));
}
