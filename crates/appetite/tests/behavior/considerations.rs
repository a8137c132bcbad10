//! Closures behind lazy values.

use super::*;

/// A guard with this layer over its brain, who hears a creak and a scream.
fn guard(layer: &str) -> Game {
    let mut game = Game::new(&[1]);
    let brain = game
        .crowd
        .brain("guard")
        .unwrap()
        .with_layer(layer)
        .unwrap();
    game.crowd
        .reload(brain.with_name("guard").unwrap())
        .unwrap();
    game.castle.noises.push((8, "scream"));
    game
}

const LAZY_LOUDNESS: &str = "targets.noise.fields.loudness = { lazy = true, default = 0.5 }";

#[test]
fn a_precondition_is_a_closure_on_the_world() {
    let mut game = guard("inputs.alarm = { lazy = true }");
    let is_alarmed = |castle: &Castle, _| castle.noises.len() > 2;
    game.director
        .consider(&game.crowd, "alarm", is_alarmed)
        .unwrap();
    game.frame().unwrap();
    assert_eq!(game.doing(1), Some("investigate"));
    game.castle.noises.push((9, "crash"));
    game.frame().unwrap();
    assert_eq!(game.doing(1), Some("flee"));
}

#[test]
fn a_consideration_scores_each_goal_by_its_payload() {
    let mut game = guard(LAZY_LOUDNESS);
    let loudness = |_: &Castle, _, sound: &&str| if *sound == "scream" { 0.4_f32 } else { 0.1 };
    game.director
        .consider_goal(&game.crowd, "noise", "loudness", loudness)
        .unwrap();
    game.expect(&["1 start walk scream", "1 update walk scream"]);

    let agent = game.crowd.agent(1).unwrap();
    let explanation = agent.explain_with(|sense| game.director.sense(&game.castle, sense));
    assert_eq!(explanation.choice.unwrap().score, 0.4);
}

#[test]
fn a_consideration_scores_each_target_by_its_id() {
    let mut game = guard(LAZY_LOUDNESS);
    let Game {
        director, crowd, ..
    } = &mut game;
    let added = director.consider_target(crowd, "noise", "loudness", |_, _, id| id.get() == 8);
    added.unwrap();
    game.expect(&["1 start walk scream", "1 update walk scream"]);
}

#[test]
fn a_lazy_value_with_no_closure_reads_as_it_was_last_set() {
    let mut game = guard("inputs.alarm = { lazy = true }");
    game.crowd.set(1, "alarm", 1.0).unwrap();
    game.frame().unwrap();
    assert_eq!(game.doing(1), Some("flee"));
}
