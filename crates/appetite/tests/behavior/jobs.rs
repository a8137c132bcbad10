//! Exit steps, timed steps, picks and dropped orders.

use super::{Castle, FRAME, Game, Noted};
use appetite::behavior::{Act, DirectorError};
use appetite::{Order, Target};

fn guard_with(layer: &str) -> Game {
    let mut game = Game::new(&[1]);
    let brain = super::GUARD.parse::<appetite::Brain>().unwrap();
    let layered = brain.with_layer(layer).unwrap().with_name("guard");
    game.crowd.reload(layered.unwrap()).unwrap();
    game
}

#[test]
fn a_behaviour_performs_the_exit_step_before_its_end() {
    let mut game = guard_with("actions.investigate.exit = { name = 'shrug', seconds = 0.2 }");
    game.investigate_with(Noted);
    game.expect(&["1 start walk creak", "1 update walk creak"]);
    game.crowd.cancel(1).unwrap();
    game.crowd.enable(1, "investigate", false).unwrap();
    game.expect(&["1 update shrug creak"]);
    game.expect(&["1 cancelled shrug creak"]);
}

#[test]
fn a_behaviour_is_told_where_its_step_is_and_how_long_it_takes() {
    let mut game = guard_with(
        "targets.torch = {}
         [actions.investigate]
         needs.torch = {}
         steps = [{ name = 'fetch', to = 'torch', seconds = 2, exit = 'drop' }]",
    );
    game.crowd.set_target(Target::new("torch", 3)).unwrap();
    game.investigate_with(|castle: &mut Castle, act: &mut Act| {
        let place = act.destination().map(|(_, id)| id.get());
        let reason = act.exit_reason().map(|reason| reason.name());
        castle
            .calls
            .push(format!("{place:?} {:?} {reason:?}", act.step_seconds()));
        act.fail();
    });
    game.expect(&["Some(3) Some(2s) None"]);
    game.frame().unwrap();
    assert!(
        game.castle.calls[0].ends_with("None Some(\"failed\")"),
        "{:?}",
        game.castle.calls
    );
}

#[test]
fn an_action_with_no_behaviour_does_not_hang_in_its_exit_step() {
    let mut game = guard_with("actions.pray = { priority = 5, exit = 'rise' }");
    let Game {
        crowd,
        director,
        castle,
    } = &mut game;
    let error = director.frame(crowd, castle, FRAME).unwrap_err();
    assert!(matches!(error, DirectorError::NoBehavior { .. }), "{error}");
    assert_eq!(game.doing(1), None);
}

#[test]
fn a_dropped_order_is_reported() {
    let mut game = Game::under_way();
    game.director.on_dropped(|castle, crowd, event| {
        castle
            .calls
            .push(format!("dropped {}", crowd.name(event.action())));
    });
    game.crowd.set_target(Target::new("noise", 9)).unwrap();
    game.crowd
        .give_order(1, Order::new("investigate").on(9).queued())
        .unwrap();
    game.crowd.remove_target("noise", 9).unwrap();
    game.expect(&["dropped investigate", "1 update walk creak"]);
}

#[test]
fn steps_that_are_done_by_themselves_need_no_behaviour() {
    let mut game = guard_with(
        "actions.pray = { priority = 5, steps = [{ name = 'kneel', seconds = 0.1 }, 'chant'] }",
    );
    game.expect(&[]);
    assert_eq!(game.doing(1), Some("pray"));
    let error = game.frame().unwrap_err();
    assert!(matches!(error, DirectorError::NoBehavior { .. }), "{error}");
}
