//! The plugin, and the methods that tie a brain's names to a game's types.

use crate::agents::{admit_agents, remove_agent};
use crate::asset::{BrainLoader, poll_includes};
use crate::brains::update_brains;
use crate::deciding::{decide, finish_steps};
use crate::delivering::{Mark, Markers, deliver};
use crate::disabling::observe_disabling;
use crate::facing::read_facings;
use crate::goals::remove_goals_on_absent;
use crate::reading::{
    AGENTS, Read, Readers, SHARED, TARGETS, read_fields, read_inputs, read_positions, read_shared,
};
use crate::sensors::{Memories, Sensors};
use crate::spelling::{Role, check_spelling};
use crate::targets::{remove_target, update_targets};
use crate::{Appetite, BrainAsset, Sense};
use bevy_app::prelude::*;
use bevy_asset::{AssetApp, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;
use bevy_time::common_conditions::on_real_timer;
use std::time::Duration;

const INCLUDE_POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Ticks the crowd once in each run of a schedule, by that schedule's `Time`.
///
/// Add it after Bevy's `AssetPlugin` and `TimePlugin`, and before any call of [`AppetiteApp`].
#[derive(Resource, Clone)]
pub struct AppetitePlugin {
    schedule: InternedScheduleLabel,
    seed: u64,
    is_2d: bool,
}

/// The plugin's sets, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AppetiteSystems {
    /// Brains are reloaded, and agents and targets join.
    Admit,
    /// Inputs, fields, positions and facings are read. Systems that compute these values go before this set.
    ///
    /// A child entity is placed by its `GlobalTransform`, which is a frame behind.
    Read,
    /// The agents that are due choose, and observers get the events.
    Decide,
    /// For your systems that perform actions.
    Act,
    /// Steps that your systems have called done or failed are finished, and observers get the events.
    Finish,
}

impl AppetitePlugin {
    /// Ticks in this schedule, in place of `Update`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
            seed: 0,
            is_2d: false,
        }
    }

    /// Decides the draws of brains that have `variety`.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// For a 2D game: agents face along their own +X, grids lie in x and y, and z is left out of every position.
    #[must_use]
    pub fn in_2d(self) -> Self {
        Self {
            is_2d: true,
            ..self
        }
    }
}

impl Default for AppetitePlugin {
    fn default() -> Self {
        Self::in_schedule(Update)
    }
}

impl Plugin for AppetitePlugin {
    fn build(&self, app: &mut App) {
        use AppetiteSystems::{Act, Admit, Decide, Finish, Read};
        let mut appetite = Appetite::default();
        appetite.crowd.set_seed(self.seed);
        appetite.is_2d = self.is_2d;
        let systems = (
            (
                observe_disabling.run_if(run_once),
                update_brains.run_if(resource_changed::<Assets<BrainAsset>>),
                admit_agents,
                update_targets,
                check_spelling,
            )
                .chain()
                .in_set(Admit),
            (read_positions, read_facings)
                .in_set(Read)
                .ambiguous_with(Read),
            (remove_goals_on_absent, decide).chain().in_set(Decide),
            (finish_steps, deliver).chain().in_set(Finish),
        );
        let poll = poll_includes.run_if(on_real_timer(INCLUDE_POLL_INTERVAL));
        app.init_asset::<BrainAsset>()
            .init_asset_loader::<BrainLoader>()
            .insert_resource(self.clone())
            .insert_resource(appetite)
            .init_resource::<Sensors>()
            .init_resource::<Memories>()
            .init_resource::<Markers>()
            .add_observer(remove_agent)
            .add_observer(remove_target)
            .configure_sets(self.schedule, (Admit, Read, Decide, Act, Finish).chain())
            .add_systems(self.schedule, systems)
            .add_systems(Last, poll);
    }
}

/// Ties the names in brains to a game's own types, one line each.
///
/// A name that no brain declares gets one warning, once every agent has its brain.
/// A named value that is not among the `values` is logged once, and changes nothing. The calls that take a number
/// take such a value's index, and a flag as `f32::from(on)`. A measure is never read from a component.
///
/// ```no_run
/// # use {bevy_app::prelude::*, bevy_appetite::prelude::*, bevy_ecs::prelude::*};
/// # #[derive(Component)] struct Health(f32);
/// # #[derive(Component, Default)] struct Fleeing;
/// # let mut app = App::new();
/// app.add_input("health", |health: &Health| health.0)
///     .add_sensor("weakness", |sense: In<Sense>, all: Query<&Health>| {
///         let health = sense.target.and_then(|enemy| all.get(enemy).ok());
///         health.map_or(0.0, |health| 1.0 - health.0)
///     })
///     .add_action::<Fleeing>("flee");
/// ```
///
/// # Panics
///
/// Each method panics if [`AppetitePlugin`] has not been added.
pub trait AppetiteApp: sealed::Sealed {
    /// Reads an input from a component of the agent, whenever Bevy marks the source as changed.
    fn add_input<T: Component>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> f32 + Send + Sync + 'static,
    ) -> &mut Self;

    /// Reads a field from a component of the [`Target`](crate::Target), whenever Bevy marks the source as changed.
    fn add_field<T: Component>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> f32 + Send + Sync + 'static,
    ) -> &mut Self;

    /// Reads an input that is declared `shared` from a resource, whenever Bevy marks the source as changed.
    fn add_shared_input<T: Resource>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> f32 + Send + Sync + 'static,
    ) -> &mut Self;

    /// As [`add_input`](Self::add_input), by the name of one of its `values`.
    fn add_named_input<T: Component>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> &str + Send + Sync + 'static,
    ) -> &mut Self;

    /// As [`add_field`](Self::add_field), by the name of one of its `values`.
    fn add_named_field<T: Component>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> &str + Send + Sync + 'static,
    ) -> &mut Self;

    /// As [`add_shared_input`](Self::add_shared_input), by the name of one of its `values`.
    fn add_named_shared_input<T: Resource>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> &str + Send + Sync + 'static,
    ) -> &mut Self;

    /// Has a read-only system answer for a `lazy` input or field, only when that could change a choice.
    ///
    /// The system may query anything but [`Appetite`].
    fn add_sensor<S, M>(&mut self, name: &str, system: S) -> &mut Self
    where
        S: IntoSystem<In<Sense>, f32, M, System: ReadOnlySystem>;

    /// As [`add_sensor`](Self::add_sensor), for a system that returns the name of one of its `values`.
    fn add_named_sensor<S, O, M>(&mut self, name: &str, system: S) -> &mut Self
    where
        S: IntoSystem<In<Sense>, O, M, System: ReadOnlySystem>,
        O: AsRef<str> + 'static;

    /// Gives an agent a `T::default()` for as long as it runs this action, its exit step included.
    fn add_action<T: Component + Default>(&mut self, name: &str) -> &mut Self;
}

/// Sealing lets `AppetiteApp` gain methods.
mod sealed {
    pub trait Sealed {}
    impl Sealed for bevy_app::App {}
}

impl AppetiteApp for App {
    fn add_input<T: Component>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> f32 + Send + Sync + 'static,
    ) -> &mut Self {
        check_name_later(self, Role::Input, name);
        add_reader::<T, AGENTS, _>(self, name, Read::Number(Box::new(read)), read_inputs::<T>)
    }

    fn add_field<T: Component>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> f32 + Send + Sync + 'static,
    ) -> &mut Self {
        check_name_later(self, Role::Field, name);
        add_reader::<T, TARGETS, _>(self, name, Read::Number(Box::new(read)), read_fields::<T>)
    }

    fn add_shared_input<T: Resource>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> f32 + Send + Sync + 'static,
    ) -> &mut Self {
        check_name_later(self, Role::SharedInput, name);
        add_reader::<T, SHARED, _>(self, name, Read::Number(Box::new(read)), read_shared::<T>)
    }

    fn add_named_input<T: Component>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> &str + Send + Sync + 'static,
    ) -> &mut Self {
        check_name_later(self, Role::Input, name);
        add_reader::<T, AGENTS, _>(self, name, Read::Name(Box::new(read)), read_inputs::<T>)
    }

    fn add_named_field<T: Component>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> &str + Send + Sync + 'static,
    ) -> &mut Self {
        check_name_later(self, Role::Field, name);
        add_reader::<T, TARGETS, _>(self, name, Read::Name(Box::new(read)), read_fields::<T>)
    }

    fn add_named_shared_input<T: Resource>(
        &mut self,
        name: &str,
        read: impl Fn(&T) -> &str + Send + Sync + 'static,
    ) -> &mut Self {
        check_name_later(self, Role::SharedInput, name);
        add_reader::<T, SHARED, _>(self, name, Read::Name(Box::new(read)), read_shared::<T>)
    }

    fn add_sensor<S, M>(&mut self, name: &str, system: S) -> &mut Self
    where
        S: IntoSystem<In<Sense>, f32, M, System: ReadOnlySystem>,
    {
        let system = IntoSystem::into_system(system);
        add_sensor(self, name, system, |number, _| Ok(number))
    }

    fn add_named_sensor<S, O, M>(&mut self, name: &str, system: S) -> &mut Self
    where
        S: IntoSystem<In<Sense>, O, M, System: ReadOnlySystem>,
        O: AsRef<str> + 'static,
    {
        let system = IntoSystem::into_system(system);
        add_sensor(self, name, system, |name, sense| sense.value(name.as_ref()))
    }

    fn add_action<T: Component + Default>(&mut self, name: &str) -> &mut Self {
        check_name_later(self, Role::Action, name);
        let mark: Mark = |entity, on| match on {
            true => _ = entity.insert(T::default()),
            false => _ = entity.remove::<T>(),
        };
        self.world_mut()
            .resource_mut::<Markers>()
            .0
            .insert(name.into(), mark);
        self
    }
}

fn check_name_later(app: &mut App, role: Role, name: &str) {
    let appetite = app.world_mut().get_resource_mut::<Appetite>();
    appetite
        .expect("add `AppetitePlugin` before any input, field, sensor or action")
        .spelling
        .check_later(role, name);
}

fn add_sensor<'a, O: 'static>(
    app: &'a mut App,
    name: &str,
    system: impl ReadOnlySystem<In = In<Sense>, Out = O>,
    number: fn(O, appetite::Sense) -> Result<f32, appetite::Error>,
) -> &'a mut App {
    check_name_later(app, Role::Sensor, name);
    Sensors::add(app.world_mut(), name, system, number);
    app
}

fn add_reader<'a, T: Send + Sync + 'static, const OF: u8, M>(
    app: &'a mut App,
    name: &str,
    read: Read<T>,
    system: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> &'a mut App {
    let schedule = app.world().resource::<AppetitePlugin>().schedule;
    let set = AppetiteSystems::Read;
    if !app.world().contains_resource::<Readers<T, OF>>() {
        app.insert_resource(Readers::<T, OF>(Vec::new()));
        app.add_systems(schedule, system.in_set(set).ambiguous_with(set));
    }
    app.world_mut()
        .resource_mut::<Readers<T, OF>>()
        .0
        .push((name.into(), read));
    app
}
