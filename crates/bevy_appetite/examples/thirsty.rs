//! A villager rests until it is thirsty, walks to the well, and drinks. It needs no window.
//!
//! With the `bevy` crate, `use bevy::prelude::*` and `DefaultPlugins` stand for the imports and plugins here.

use bevy_app::{ScheduleRunnerPlugin, prelude::*};
use bevy_appetite::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, prelude::*};
use bevy_transform::prelude::*;
use std::time::Duration;

#[derive(Component)]
struct Thirst(f32);

#[derive(Component, Default)]
struct Drinking;

fn main() -> AppExit {
    let runner = ScheduleRunnerPlugin::run_loop(Duration::from_millis(16));
    App::new()
        .add_plugins((TaskPoolPlugin::default(), runner, TimePlugin))
        .add_plugins((AssetPlugin::default(), AppetitePlugin::default()))
        .add_input("thirst", |thirst: &Thirst| thirst.0)
        .add_action::<Drinking>("drink")
        .add_systems(Startup, spawn)
        .add_systems(Update, (parch, drink).chain().in_set(AppetiteSystems::Act))
        .add_observer(|step: On<StepStarted>| println!("{}", step.run.step()))
        .add_observer(stop_when_sated)
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let villager = Agent::new(assets.load("thirsty.brain.toml"));
    commands.spawn((villager, Thirst(20.0), Transform::default()));
    commands.spawn((Target::new("well"), Transform::from_xyz(4.0, 0.0, 0.0)));
}

fn parch(time: Res<Time>, mut thirsts: Query<&mut Thirst>) {
    for mut thirst in &mut thirsts {
        thirst.0 += 25.0 * time.delta_secs();
    }
}

fn drink(
    time: Res<Time>,
    mut drinkers: Query<(&mut Running, &mut Thirst, &mut Transform), With<Drinking>>,
    wells: Query<&Transform, Without<Drinking>>,
) {
    for (mut run, mut thirst, mut body) in &mut drinkers {
        let well = run.target().and_then(|well| wells.get(well).ok());
        match (run.step(), well.map(|well| well.translation)) {
            ("walk", Some(well)) if body.translation == well => run.done(),
            ("walk", Some(well)) => {
                let stride = 4.0 * time.delta_secs();
                body.translation = body.translation.move_towards(well, stride);
            }
            ("drink", _) if thirst.0 <= 0.0 => run.done(),
            ("drink", _) => thirst.0 -= 150.0 * time.delta_secs(),
            _ => run.fail(),
        }
    }
}

fn stop_when_sated(end: On<ActionEnded>, mut exit: MessageWriter<AppExit>) {
    if end.reason == Reason::Done {
        println!("sated");
        exit.write(AppExit::Success);
    }
}
