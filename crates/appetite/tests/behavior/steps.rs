//! Finishing steps, and keeping them from being interrupted.

use super::*;
use appetite::{Sense, TickOptions};

/// Takes two frames for each step, and cannot be interrupted while it looks.
#[derive(Clone, Default)]
struct Careful {
    updates: u32,
}

impl Behavior<Castle> for Careful {
    fn update(&mut self, castle: &mut Castle, act: &mut Act) {
        self.updates += 1;
        castle
            .calls
            .push(format!("{} {}", act.step(), self.updates));
        // The first update comes in the frame of the start, when no time has passed.
        let frames = if act.step() == "walk" { 1 } else { 2 };
        if act.step_elapsed() >= frames * act.dt() {
            act.done();
            act.done();
        }
    }

    fn end(&mut self, castle: &mut Castle, _: &mut Act, reason: Reason) {
        castle.calls.push(reason.name().into());
    }

    fn is_interruptible(&self, _: &Castle, act: &Act) -> bool {
        act.step() != "look"
    }
}

fn careful() -> Game {
    let mut game = Game::new(&[1]);
    game.investigate_with(Careful::default());
    game.expect(&["walk 1"]);
    game
}

#[test]
fn steps_follow_one_another_and_each_run_starts_afresh() {
    let mut game = careful();
    game.expect(&["walk 2"]);
    game.expect(&["look 3"]);
    game.expect(&["look 4", "done"]);
    game.expect(&["walk 1"]);
}

#[test]
fn a_failed_step_bars_its_option() {
    let mut game = Game::new(&[1]);
    game.investigate_with(|castle: &mut Castle, act: &mut Act| {
        castle.calls.push(format!("{}", act.target().unwrap()));
        act.fail();
    });
    game.castle.noises.push((8, "thud"));
    game.expect(&["7"]);
    game.expect(&["8"]);
    game.expect(&[]);
}

#[test]
fn an_action_with_no_steps_is_its_own_step() {
    let mut game = Game::new(&[1]);
    let flee = |castle: &mut Castle, act: &mut Act| castle.calls.push(act.step().into());
    game.director
        .add_behavior(&mut game.crowd, 1, "flee", flee)
        .unwrap();
    game.crowd.set(1, "alarm", 1.0).unwrap();
    game.expect(&["flee"]);
}

#[test]
fn an_alarm_cuts_a_walk_short_but_waits_for_a_look() {
    let mut game = careful();
    game.crowd.set(1, "alarm", 1.0).unwrap();
    game.expect(&["outscored"]);

    let mut game = careful();
    game.expect(&["walk 2"]);
    game.crowd.set(1, "alarm", 1.0).unwrap();
    game.expect(&["look 3"]);
    game.expect(&["look 4", "done"]);
    game.expect(&[]);
    assert_eq!(game.doing(1), Some("flee"));
}

#[test]
fn a_step_is_safe_in_a_loop_that_reads_events_only_after_the_tick() {
    let Game {
        crowd,
        director,
        castle,
    } = &mut careful();
    for alarm in [0.0, 1.0, 1.0, 1.0] {
        crowd.set(1, "alarm", alarm).unwrap();
        director.generate(crowd, castle, FRAME).unwrap();
        let mut sensor = |sense: Sense| director.sense(castle, sense);
        crowd
            .tick_with(FRAME, TickOptions::new().sensor(&mut sensor))
            .unwrap();
        while let Some(event) = crowd.next_event() {
            director.react(crowd, castle, event).unwrap();
        }
        director.update(crowd, castle, FRAME).unwrap();
    }
    assert_eq!(castle.calls, ["walk 2", "look 3", "look 4", "done"]);
}

#[test]
fn the_game_keeps_its_own_lock() {
    let mut game = Game::under_way();
    game.crowd.lock(1, true).unwrap();
    game.crowd.set(1, "alarm", 1.0).unwrap();
    game.expect(&["1 update walk creak"]);
    game.expect(&["1 update walk creak"]);
}

#[test]
fn a_saved_lock_goes_if_the_new_behaviour_does_not_want_it() {
    let mut game = careful();
    game.expect(&["walk 2"]);
    let mut later = Game::new(&[]);
    later.crowd.load(&game.crowd.save()).unwrap();
    later.equip(1).unwrap();
    later.crowd.set(1, "alarm", 1.0).unwrap();
    later.expect(&["1 start look creak", "1 outscored look creak"]);
}
