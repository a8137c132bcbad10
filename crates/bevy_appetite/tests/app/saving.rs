//! Saves, into a world whose entities have other ids.

use crate::*;
use appetite::Save;

/// Taken while the only agent chews. Gives its entity and its food's.
fn saved_meal() -> (Save, Entity, Entity) {
    let (mut app, agent, food) = meal();
    app.world_mut().get_mut::<Running>(agent).unwrap().done();
    update(&mut app);
    (
        Save::from_bytes(&appetite(&mut app).save().to_bytes()).unwrap(),
        agent,
        food,
    )
}

/// Two agents and a food, none of which has the id that it had.
fn later_game() -> (App, [Entity; 2], Entity) {
    let mut app = game();
    app.world_mut()
        .spawn_batch((0..50).map(|_| Hunger(0.0)))
        .count();
    let brain = brain(&mut app, FORAGER);
    let food = food(&mut app, 5.0);
    let agents = [0; 2].map(|_| forager(&mut app, &brain));
    update(&mut app);
    (app, agents, food)
}

#[test]
fn an_action_resumes_at_its_step_under_new_ids() {
    let ((save, old_agent, old_food), (mut app, [stranger, agent], food)) =
        (saved_meal(), later_game());
    assert!(old_agent != agent && old_food != food);
    appetite(&mut app)
        .load(save, |old| {
            Some(if old == old_agent { agent } else { food })
        })
        .unwrap();
    assert!(update(&mut app).ends_with("removed, resume chew, start idle"));
    assert_eq!(
        (target(&app, agent), target(&app, stranger)),
        (Some(food), None)
    );
    assert_eq!(appetite(&mut app).claimants("food", food).unwrap(), [agent]);
    assert!(
        app.world().get::<Eating>(agent).is_some() && app.world().get::<Eating>(stranger).is_none()
    );
}

#[test]
fn what_has_no_entity_is_dropped() {
    let ((save, old_agent, _), (mut app, [_, agent], food)) = (saved_meal(), later_game());
    app.world_mut().despawn(food);
    appetite(&mut app)
        .load(save.clone(), |old| (old == old_agent).then_some(agent))
        .unwrap();
    assert!(update(&mut app).ends_with("resume chew, end eat target_lost, start idle, start idle"));
    appetite(&mut app).load(save, |_| None).unwrap();
    assert!(!update(&mut app).contains("resume"));
    assert_eq!(appetite(&mut app).crowd().agent_count(), 2);
}

#[test]
fn a_save_of_the_first_release_resumes() {
    let save = Save::from_bytes(include_bytes!("../fixtures/meal-1.save")).unwrap();
    let old_agent = save.agents().next().unwrap().get();
    let (mut app, [_, agent], food) = later_game();
    let new_entity = |old: Entity| {
        Some(if old.to_bits() == old_agent {
            agent
        } else {
            food
        })
    };
    appetite(&mut app).load(save, new_entity).unwrap();
    assert!(update(&mut app).ends_with("resume chew, start idle"));
    assert_eq!(target(&app, agent), Some(food));
}

#[test]
fn a_saved_step_that_a_patch_has_removed_is_resumed_and_ended() {
    let (save, old_agent, _) = saved_meal();
    let mut app = game();
    let brain = brain(&mut app, &FORAGER.replace("chew", "gulp"));
    let agent = forager(&mut app, &brain);
    let food = food(&mut app, 5.0);
    update(&mut app);
    let new_entity = |old| Some(if old == old_agent { agent } else { food });
    appetite(&mut app).load(save, new_entity).unwrap();
    assert_eq!(
        update(&mut app),
        "end eat removed, resume chew, end eat reloaded, start walk"
    );
}
