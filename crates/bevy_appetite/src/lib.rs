//! Utility AI for Bevy: brains are assets, inputs come from your components, and actions are your systems.
//!
//! ```no_run
//! # use {bevy_app::prelude::*, bevy_asset::prelude::*, bevy_ecs::prelude::*};
//! use bevy_appetite::prelude::*;
//!
//! #[derive(Component)]
//! struct Thirst(f32);
//!
//! #[derive(Component, Default)]
//! struct Drinking;
//!
//! fn drink(mut drinkers: Query<(&mut Running, &mut Thirst), With<Drinking>>) {
//!     for (mut run, mut thirst) in &mut drinkers {
//!         thirst.0 = 0.0;
//!         run.done();
//!     }
//! }
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((Agent::new(assets.load("villager.brain.toml")), Thirst(80.0)));
//! }
//!
//! # let mut app = App::new();
//! app.add_plugins(AppetitePlugin::default())
//!     .add_input("thirst", |thirst: &Thirst| thirst.0)
//!     .add_action::<Drinking>("drink")
//!     .add_systems(Startup, spawn)
//!     .add_systems(Update, drink.in_set(AppetiteSystems::Act));
//! ```
//!
//! The crowd is one resource, [`Appetite`]. No entity is spawned for a scorer or an action.
//!
//! # Coming from big-brain
//!
//! | big-brain | Appetite |
//! |---|---|
//! | `BigBrainPlugin::new(schedule)` | `AppetitePlugin::in_schedule(schedule)` |
//! | `Thinker::build().when(scorer, action)` | An action in the brain file, and `Agent::new(brain)` |
//! | A scorer, its system, and `Score::set` | `add_input`, and a `consider` line. `add_sensor` if it is costly. |
//! | `LinearEvaluator`, `PowerEvaluator`, `SigmoidEvaluator` | Curves |
//! | `ProductOfScorers`, `SumOfScorers`, `WinningScorer`, `MeasuredScorer` | The action's `combine`, such as `product`, `mean` or `max` |
//! | `FixedScore` | An action with only a `weight` |
//! | `AllOrNothing` | `require`, or a consideration that falls to 0 |
//! | `Highest`, `HighestToScore` | How it always chooses, with the brain's `threshold` |
//! | `FirstToScore` | `priority` |
//! | `otherwise` | An action with a low `weight` |
//! | An action's entity, and its `Actor` | The marker of `add_action`, on the agent itself |
//! | `ActionState::Requested` | `On<ActionStarted>`, or `Added<Drinking>` |
//! | `ActionState::Executing` | The agent has `Running` |
//! | `ActionState::Success`, `Failure` | `run.done()`, `run.fail()` |
//! | `ActionState::Cancelled` | `On<ActionEnded>`. To be left to finish, use `hold` or a locked step. To clean up first, use an `exit` step. |
//! | `Steps` | `steps` |
//! | `Concurrently` | Several systems over one marker |
//! | `Thinker::schedule_action` | `Appetite::order`, or `give_order` to queue it |
//! | `BigBrainSet` | `AppetiteSystems` |
//! | Finding the nearest well yourself | `target = "well"`, with claims |
#![forbid(unsafe_code)]

mod agents;
mod asset;
mod brains;
mod deciding;
mod delivering;
mod disabling;
mod facing;
mod goals;
mod grids;
mod includes;
mod jobs;
mod orders;
mod plugin;
mod reading;
mod resource;
mod run;
mod senses;
mod sensors;
mod spelling;
mod targets;

pub use agents::Agent;
pub use appetite;
pub use asset::BrainAsset;
pub use facing::Facing;
pub use goals::Goal;
pub use grids::GridPoint;
pub use orders::{Order, OrderDropped};
pub use plugin::{AppetiteApp, AppetitePlugin, AppetiteSystems};
pub use resource::Appetite;
pub use run::{ActionEnded, ActionStarted, Run, Running, StepStarted};
pub use senses::{Memory, Stimulus};
pub use sensors::{Memories, Sense};
pub use targets::Target;

/// All that a game usually needs.
pub mod prelude {
    pub use crate::{
        ActionEnded, ActionStarted, Agent, Appetite, AppetiteApp, AppetitePlugin, AppetiteSystems,
        BrainAsset, Facing, Goal, Memories, OrderDropped, Running, Sense, StepStarted, Stimulus,
        Target,
    };
    pub use appetite::{Pursued, Reason};
}
