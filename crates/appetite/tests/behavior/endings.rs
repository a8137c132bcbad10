//! Each start has exactly one end, whatever happens.

use super::*;
use appetite::Brain;

/// Does something to a guard that is under way. Its run must end once, for this reason.
#[track_caller]
fn check(reason: &str, happening: impl FnOnce(&mut Game)) {
    let mut game = Game::under_way();
    happening(&mut game);
    game.castle.noises.clear();
    game.expect(&[&format!("1 {reason} walk creak")]);
    game.expect(&[]);
}

#[test]
fn the_end_comes_once_and_can_read_the_payload() {
    check("target_lost", |_| {});
    check("cancelled", |game| game.crowd.cancel(1).unwrap());
    check("overridden", |game| {
        game.crowd.order(1, "flee", None).unwrap()
    });
    check("removed", |game| game.crowd.despawn(1));
    check("removed", |game| game.director.despawn(&mut game.crowd, 1));
    check(
        "cancelled",
        |Game {
             director, crowd, ..
         }| {
            director.remove_behavior(crowd, 1, "investigate").unwrap();
        },
    );
    check("reloaded", |game| {
        let statue = Brain::parse("name = 'statue'\nactions.flee.enabled = false").unwrap();
        let statue = game.crowd.add_brain(statue).unwrap();
        game.crowd.swap(1, statue).unwrap();
    });
    check("removed", |game| {
        game.crowd.load(&Game::new(&[]).crowd.save()).unwrap();
    });
}

#[test]
fn a_removed_behaviour_is_not_chosen_until_it_is_added_again() {
    let mut game = Game::new(&[1, 2]);
    game.frame().unwrap();
    game.castle.calls.clear();
    game.crowd.lock(1, true).unwrap();
    let removed = game
        .director
        .remove_behavior(&mut game.crowd, 1, "investigate");
    removed.unwrap();
    game.expect(&["1 cancelled walk creak", "2 update walk creak"]);
    assert_eq!(game.doing(1), None);

    game.investigate_with(Noted);
    game.expect(&[
        "1 start walk creak",
        "1 update walk creak",
        "2 update walk creak",
    ]);
}

#[test]
fn adding_a_behaviour_leaves_off_what_the_game_switched_off() {
    let mut game = Game::new(&[1]);
    game.crowd.enable(1, "investigate", false).unwrap();
    let removed = game
        .director
        .remove_behavior(&mut game.crowd, 1, "investigate");
    removed.unwrap();
    game.investigate_with(Noted);
    game.expect(&[]);
}

#[test]
fn a_replaced_behaviour_sees_its_run_out() {
    let mut game = Game::under_way();
    game.investigate_with(stand);
    game.expect(&["1 update walk creak"]);
    game.crowd.cancel(1).unwrap();
    game.expect(&["1 cancelled walk creak"]);
    assert_eq!(game.doing(1), Some("investigate"));
}

#[test]
fn a_swap_that_keeps_the_action_interrupts_nothing() {
    let mut game = Game::under_way();
    let twin = game
        .crowd
        .brain("guard")
        .unwrap()
        .with_name("twin")
        .unwrap();
    let twin = game.crowd.add_brain(twin).unwrap();
    game.crowd.swap(1, twin).unwrap();
    game.expect(&["1 update walk creak"]);
}

#[test]
fn a_load_resumes_at_the_saved_step_with_a_new_payload() {
    let mut game = Game::under_way();
    let run = game.crowd.agent(1).unwrap().doing().unwrap();
    game.crowd.finish(run.ticket(), appetite::Outcome::Done);
    game.expect(&["1 update look creak"]);
    let save = game.crowd.save();

    game.castle.noises = vec![(7, "thud")];
    game.crowd.load(&save).unwrap();
    game.expect(&[
        "1 removed look creak",
        "1 start look thud",
        "1 update look thud",
    ]);

    let mut later = Game::new(&[]);
    later.crowd.load(&save).unwrap();
    later.equip(1).unwrap();
    later.expect(&["1 start look creak", "1 update look creak"]);
}

#[test]
fn a_loaded_run_whose_goal_is_gone_neither_starts_nor_ends() {
    let mut later = Game::new(&[]);
    later.castle.noises.clear();
    later.crowd.load(&Game::under_way().crowd.save()).unwrap();
    later.equip(1).unwrap();
    later.expect(&[]);
    assert_eq!(later.doing(1), None);
}

#[test]
fn a_run_that_a_restore_cut_off_ends_before_the_next_starts() {
    let mut game = Game::new(&[1]);
    let snapshot = game.crowd.snapshot();
    game.expect(&["1 start walk creak", "1 update walk creak"]);
    game.crowd.restore(&snapshot);
    game.expect(&[
        "1 removed walk creak",
        "1 start walk creak",
        "1 update walk creak",
    ]);
}

#[test]
fn a_behaviour_may_despawn_another_agent_or_its_own() {
    let mut game = Game::new(&[1, 2, 3]);
    game.investigate_with(|castle: &mut Castle, act: &mut Act| {
        castle.calls.clear();
        act.crowd().despawn(2);
        act.crowd().despawn(1);
        act.done();
    });
    game.expect(&["3 update walk creak", "2 removed walk creak"]);
    game.expect(&["3 update walk creak"]);
}

#[test]
fn a_new_agent_inherits_nothing_with_an_old_id() {
    let mut game = Game::under_way();
    game.director.despawn(&mut game.crowd, 1);
    game.crowd.spawn(1, "guard").unwrap();
    game.expect(&["1 removed walk creak"]);

    let mut game = Game::under_way();
    game.crowd.despawn(1);
    game.expect(&["1 removed walk creak"]);
    game.crowd.spawn(1, "guard").unwrap();
    game.expect(&[]);
}

#[test]
fn a_new_agent_gets_nothing_of_a_dead_one_with_its_id() {
    let mut game = Game::under_way();
    game.crowd.despawn(1);
    game.crowd.spawn(1, "guard").unwrap();
    game.expect(&["1 removed walk creak"]);
    assert_eq!(game.doing(1), None, "the old generator has given it a goal");
    game.crowd.set(1, "alarm", 1.0).unwrap();
    assert!(matches!(
        game.frame(),
        Err(DirectorError::NoBehavior { .. })
    ));

    game.crowd.despawn(1);
    game.crowd.spawn(1, "guard").unwrap();
    game.equip(1).unwrap();
    game.expect(&["1 start walk creak", "1 update walk creak"]);
}

#[test]
fn an_agent_of_a_later_generation_keeps_its_behaviours_through_a_load_and_a_reload() {
    let mut game = Game::under_way();
    let save = game.crowd.save();
    game.crowd.despawn(1);
    game.crowd.spawn(1, "guard").unwrap();
    game.equip(1).unwrap();
    game.crowd.load(&save).unwrap();
    game.expect(&[
        "1 removed walk creak",
        "1 start walk creak",
        "1 update walk creak",
    ]);
    let longer = GUARD.replace("['walk'", "['turn', 'walk'");
    game.crowd.reload(longer.parse().unwrap()).unwrap();
    game.expect(&["1 update walk creak"]);
}
