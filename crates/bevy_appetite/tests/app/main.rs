//! The plugin in a real, headless `App`.

mod acting;
mod brains;
mod disabling;
mod grids;
mod guide;
mod jobs;
mod log;
mod reading;
mod saving;
mod scripts;
mod senses;
mod spelling;
mod values;

use appetite::Brain;
use bevy_app::prelude::*;
use bevy_appetite::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use std::time::Duration;

const FORAGER: &str = r#"
    decide.interval = 0
    inputs.hunger = [0, 100]
    targets.food = { fields.quality = { default = 1 }, capacity = 1, within = 50 }
    actions.idle.weight = 0.1

    [actions.eat]
    target = "food"
    consider = { hunger = "rising", distance = "falling", tasty = { input = "target.quality" } }
    steps = ["walk", "chew"]
    meta.color = "red"
"#;

#[derive(Component)]
struct Hunger(f32);

#[derive(Component, Default)]
struct Eating;

#[derive(Resource, Default)]
struct Story(Vec<String>);

/// Each update takes a tenth of a second.
fn game_with(plugin: AppetitePlugin, assets: AssetPlugin) -> App {
    // Before anything is logged, or `tracing` may remember that nobody listens.
    log::Log::of_all_tests();
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            100,
        )))
        .init_resource::<Story>()
        .add_input("hunger", |hunger: &Hunger| hunger.0)
        .add_action::<Eating>("eat")
        .add_observer(|start: On<ActionStarted>, mut story: ResMut<Story>| {
            story.0.push(format!(
                "{} {}",
                if start.is_resumed { "resume" } else { "start" },
                start.run.step()
            ));
        })
        .add_observer(|end: On<ActionEnded>, mut story: ResMut<Story>| {
            story
                .0
                .push(format!("end {} {}", end.run.action(), end.reason))
        });
    app
}

fn game() -> App {
    game_of(AppetitePlugin::default())
}

fn game_of(plugin: AppetitePlugin) -> App {
    let assets = AssetPlugin {
        watch_for_changes_override: Some(false),
        ..Default::default()
    };
    game_with(plugin, assets)
}

fn brain(app: &mut App, text: &str) -> Handle<BrainAsset> {
    let mut assets = app.world_mut().resource_mut::<Assets<BrainAsset>>();
    assets.add(Brain::parse(text).unwrap())
}

fn forager(app: &mut App, brain: &Handle<BrainAsset>) -> Entity {
    let agent = (
        Agent::new(brain.clone()),
        Hunger(80.0),
        Transform::default(),
    );
    app.world_mut().spawn(agent).id()
}

fn food(app: &mut App, x: f32) -> Entity {
    app.world_mut()
        .spawn((Target::new("food"), Transform::from_xyz(x, 0.0, 0.0)))
        .id()
}

/// One hungry agent, who has set out for the only food.
fn meal() -> (App, Entity, Entity) {
    let mut app = game();
    let brain = brain(&mut app, FORAGER);
    let agent = forager(&mut app, &brain);
    let food = food(&mut app, 5.0);
    assert_eq!(update(&mut app), "start walk");
    (app, agent, food)
}

/// What observers have heard since the last call.
fn update(app: &mut App) -> String {
    app.update();
    std::mem::take(&mut app.world_mut().resource_mut::<Story>().0).join(", ")
}

fn target(app: &App, agent: Entity) -> Option<Entity> {
    app.world().get::<Running>(agent)?.target()
}

fn appetite(app: &mut App) -> Mut<'_, Appetite> {
    app.world_mut().resource_mut()
}
