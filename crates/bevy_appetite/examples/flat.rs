//! Times whole `App::update` calls on the `flat` workload, for `cargo xtask bench --bevy plugin`.
//!
//! Its arguments and its answer are those of `benchmarks/peers`, and so is its method.

use appetite::Brain;
use appetite_sandbox::Random;
use bevy_app::prelude::*;
use bevy_appetite::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_time::TimePlugin;
use std::time::{Duration, Instant};

const WARM_UP: usize = 3;

#[derive(Component)]
struct Senses([f32; 12]);

fn senses(agent: usize, round: usize) -> Senses {
    let seed = |input| (round as u64) << 40 ^ (agent as u64) << 8 ^ input as u64;
    Senses(std::array::from_fn(|input| {
        Random::new(seed(input)).within(0.0..=1.0)
    }))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, brain, count, variant] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: flat BRAIN AGENTS steady|churn".into());
    };
    let brain = Brain::load(brain)?;
    let count = count.parse()?;
    let stride = if variant == "churn" { 1 } else { 50 };

    let mut app = App::new();
    let assets = AssetPlugin {
        watch_for_changes_override: Some(false),
        ..Default::default()
    };
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        assets,
        AppetitePlugin::default(),
    ));
    for (place, input) in brain.inputs().enumerate() {
        app.add_input(input.name(), move |senses: &Senses| senses.0[place]);
    }
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    let handle = app
        .world_mut()
        .resource_mut::<Assets<BrainAsset>>()
        .add(brain.clone());
    let agents = (0..count).map(|agent| (Agent::new(handle.clone()), senses(agent, 0)));
    let agents = Vec::from_iter(app.world_mut().spawn_batch(agents));
    app.update();
    let mut runs = app.world_mut().query::<&Running>();
    let histogram = Vec::from_iter(brain.actions().map(|action| {
        runs.iter(app.world())
            .filter(|run| run.action() == action.name())
            .count()
    }));

    let began = Instant::now();
    let mut best = Duration::MAX;
    for round in (1..).take_while(|&round| round <= WARM_UP + 5 || began.elapsed().as_secs() < 1) {
        for agent in (round % stride..count).step_by(stride) {
            *app.world_mut()
                .get_mut(agents[agent])
                .ok_or("an agent is gone")? = senses(agent, round);
        }
        let start = Instant::now();
        app.update();
        best = if round > WARM_UP {
            best.min(start.elapsed())
        } else {
            best
        };
    }
    let turns = app.world().resource::<Appetite>().last_tick().turns;
    let nanoseconds = best.as_nanos() as f64 / turns as f64;
    println!(r#"{{"ns_per_decision":{nanoseconds:.2},"histogram":{histogram:?}}}"#);
    Ok(())
}
