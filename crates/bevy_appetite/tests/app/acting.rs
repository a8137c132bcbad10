//! Performing actions, and all the ways in which they end.

use crate::*;
use appetite::Outcome;

#[test]
fn a_system_finishes_steps_and_the_marker_lasts_as_long_as_the_action() {
    let (mut app, agent, food) = meal();
    let finish = |mut eaters: Query<(&mut Running, &mut Hunger), With<Eating>>| {
        for (mut run, mut hunger) in &mut eaters {
            hunger.0 *= f32::from(run.step() == "walk");
            run.done();
        }
    };
    app.add_systems(Update, finish.in_set(AppetiteSystems::Act));
    app.world_mut()
        .entity_mut(agent)
        .observe(|step: On<StepStarted>, mut story: ResMut<Story>| {
            story.0.push(step.run.step().into())
        });
    assert_eq!(target(&app, agent), Some(food));
    assert_eq!(
        app.world()
            .get::<Running>(agent)
            .unwrap()
            .meta()
            .unwrap()
            .get("color")
            .unwrap()
            .as_str(),
        Some("red")
    );
    assert_eq!(update(&mut app), "chew");
    assert_eq!(update(&mut app), "end eat done");
    assert!(
        app.world().get::<Running>(agent).is_none() && app.world().get::<Eating>(agent).is_none()
    );
    assert_eq!(update(&mut app), "start idle, idle");
}

#[test]
fn a_failure_bars_the_option_and_a_late_report_is_harmless() {
    let (mut app, agent, _) = meal();
    let mut running = app.world_mut().get_mut::<Running>(agent).unwrap();
    let walk = bevy_appetite::Run::clone(&running);
    running.fail();
    assert_eq!(update(&mut app), "end eat failed");
    assert_eq!(update(&mut app), "start idle");
    assert!(!appetite(&mut app).finish(&walk, Outcome::Done));
}

#[test]
fn leaving_ends_the_action_once_and_frees_the_claim() {
    let ways: [fn(EntityWorldMut); 2] = [
        |agent| agent.despawn(),
        |mut agent| _ = agent.remove::<Agent>(),
    ];
    for leave in ways {
        let (mut app, agent, food) = meal();
        let brain = app.world().get::<Agent>(agent).unwrap().brain.clone();
        let other = forager(&mut app, &brain);
        assert_eq!(update(&mut app), "start idle");
        leave(app.world_mut().entity_mut(agent));
        assert_eq!(
            update(&mut app),
            "end eat removed, end idle outscored, start walk"
        );
        assert_eq!(appetite(&mut app).claimants("food", food).unwrap(), [other]);
        assert!(
            app.world().get::<Running>(agent).is_none()
                && app.world().get::<Eating>(agent).is_none()
        );
        assert_eq!(update(&mut app), "");
    }
}

#[test]
fn a_target_that_goes_ends_the_action() {
    let (mut app, _, food) = meal();
    app.world_mut().despawn(food);
    assert_eq!(update(&mut app), "end eat target_lost, start idle");
}

#[test]
fn an_observer_may_despawn_its_agent_or_give_commands() {
    let mut app = game();
    let brain = brain(&mut app, FORAGER);
    let [doomed, cancelled] = [0; 2].map(|_| forager(&mut app, &brain));
    app.add_observer(
        move |start: On<ActionStarted>, mut commands: Commands, mut appetite: ResMut<Appetite>| {
            match start.entity {
                entity if entity == doomed => commands.entity(entity).despawn(),
                entity => appetite.cancel(entity).unwrap(),
            }
        },
    );
    let story = update(&mut app);
    let count = |part| story.matches(part).count();
    assert_eq!(
        [
            count("start idle"),
            count("end idle removed"),
            count("end idle cancelled")
        ],
        [2, 1, 1],
        "{story}"
    );
    assert!(app.world().get::<Running>(cancelled).is_none());
}

#[test]
fn commands_steer_an_agent() {
    let (mut app, agent, food) = meal();
    appetite(&mut app).order(agent, "idle", None).unwrap();
    assert_eq!(update(&mut app), "end eat overridden, start idle");
    appetite(&mut app).enable(agent, "eat", false).unwrap();
    appetite(&mut app).cancel(agent).unwrap();
    assert_eq!(update(&mut app), "end idle cancelled, start idle");
    assert_eq!(
        appetite(&mut app).nearest(agent, "food", 9).unwrap(),
        [(food, 5.0)]
    );
    assert!(appetite(&mut app).order(agent, "eat", Some(agent)).is_err());
}

#[test]
fn a_goal_carries_its_payload_to_the_end_and_goes_with_its_entity() {
    let (mut app, agent, shared) = meal();
    app.add_observer(|end: On<ActionEnded>, mut story: ResMut<Story>| {
        story
            .0
            .extend(end.run.payload::<&str>().map(|it| it.to_string()))
    });
    let [pie, crumb] = [0; 2].map(|_| app.world_mut().spawn_empty().id());
    app.world_mut().despawn(shared);
    let goals = [
        Goal::new(pie).at([1.0, 0.0, 0.0]).payload("pie"),
        Goal::new(crumb).field("quality", 0.5),
    ];
    appetite(&mut app).set_goals(agent, "food", goals).unwrap();
    assert_eq!(update(&mut app), "end eat target_lost, start walk");
    appetite(&mut app).set_goals(agent, "food", []).unwrap();
    assert_eq!(
        appetite(&mut app).nearest(agent, "food", 9).unwrap(),
        [(pie, 1.0)]
    );
    assert_eq!(appetite(&mut app).goals(agent, "food").unwrap(), [pie]);
    let shared = crate::food(&mut app, 40.0);
    assert_eq!(update(&mut app), "");
    assert_eq!(appetite(&mut app).targets(None, "food").unwrap(), [shared]);
    let known = appetite(&mut app).targets(Some(agent), "food").unwrap();
    assert!(known.len() == 2 && known.contains(&pie) && known.contains(&shared));
    app.world_mut().despawn(pie);
    let story = update(&mut app);
    assert!(
        story.contains("pie") && story.contains("end eat target_lost"),
        "{story}"
    );
}

#[test]
fn it_follows_the_time_of_its_schedule() {
    let assets = AssetPlugin {
        watch_for_changes_override: Some(false),
        ..Default::default()
    };
    let mut app = game_with(AppetitePlugin::in_schedule(FixedUpdate), assets);
    app.insert_resource(bevy_time::Time::<bevy_time::Fixed>::from_seconds(0.25));
    let brain = brain(&mut app, "[actions.wait]");
    let agent = forager(&mut app, &brain);
    let mut elapsed_after = |updates, speed| {
        app.world_mut()
            .resource_mut::<bevy_time::Time<bevy_time::Virtual>>()
            .set_relative_speed(speed);
        (0..updates).for_each(|_| app.update());
        appetite(&mut app)
            .agent(agent)
            .unwrap()
            .elapsed()
            .unwrap()
            .as_millis()
    };
    assert_eq!(
        [
            elapsed_after(12, 1.0),
            elapsed_after(9, 0.0),
            elapsed_after(5, 2.0)
        ],
        [750, 750, 1750]
    );
}

#[test]
fn the_game_sets_and_lifts_bars() {
    let (mut app, agent, food) = meal();
    appetite(&mut app)
        .bar(agent, "eat", Some(food), Duration::from_secs(60))
        .unwrap();
    appetite(&mut app).cancel(agent).unwrap();
    assert_eq!(update(&mut app), "end eat cancelled, start idle");
    appetite(&mut app)
        .unbar(None, Some(("food", Some(agent))))
        .unwrap();
    assert_eq!(update(&mut app), "");
    appetite(&mut app).unbar(Some(agent), None).unwrap();
    assert_eq!(update(&mut app), "end idle outscored, start walk");
    assert!(appetite(&mut app).reset_cooldown(agent, "eat").is_ok());
    assert!(appetite(&mut app).reset_cooldown(agent, "fly").is_err());
}
