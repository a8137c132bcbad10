//! The tick, with its sensors, and finishing steps.

use crate::Appetite;
use crate::delivering::deliver;
use crate::run::Running;
use appetite::TickOptions;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use bevy_time::Time;

/// What a lazy value is wanted for: the input of a [sensor](crate::AppetiteApp::add_sensor).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sense {
    /// The agent that is choosing.
    pub agent: Entity,
    /// For a field, the target that has the field.
    pub target: Option<Entity>,
}

pub(crate) type Sensor = Box<dyn ReadOnlySystem<In = In<Sense>, Out = f32>>;

/// The sensors, by the name of their input or field. A sensor that fails is removed.
#[derive(Resource, Default)]
pub(crate) struct Sensors(pub HashMap<String, Sensor>);

pub(crate) fn decide(world: &mut World) {
    let delta = world.resource::<Time>().delta();
    let mut sensors = std::mem::take(&mut world.resource_mut::<Sensors>().0);
    world.resource_scope(|world, mut appetite: Mut<Appetite>| {
        let mut sensor =
            |sense: appetite::Sense| ask(&mut sensors, world, sense).unwrap_or(sense.last_set());
        let options = appetite.budget.map_or(TickOptions::new(), |budget| {
            TickOptions::new().budget(budget)
        });
        match appetite.command(|crowd| crowd.tick_with(delta, options.sensor(&mut sensor))) {
            Ok(report) => appetite.report = report,
            Err(refusal) => appetite.log_once(refusal.to_string()),
        }
        appetite.must_reread = appetite.loaded_targets.is_some();
    });
    world.resource_mut::<Sensors>().0 = sensors;
    deliver(world);
}

fn ask(
    sensors: &mut HashMap<String, Sensor>,
    world: &World,
    sense: appetite::Sense,
) -> Option<f32> {
    let agent = Entity::try_from_bits(sense.agent().get())?;
    let target = sense
        .target()
        .and_then(|id| Entity::try_from_bits(id.get()));
    let answer = sensors
        .get_mut(sense.name())?
        .run_readonly(Sense { agent, target }, world);
    // A sensor that Bevy skips, for want of a `Single` say, has no answer just now.
    if let Err(bevy_ecs::system::RunSystemError::Failed(cause)) = &answer {
        tracing::error!(
            "the lazy value `{}` will not be asked for again, and its system cannot use `Appetite`: {cause}",
            sense.name()
        );
        sensors.remove(sense.name());
    }
    answer.ok()
}

pub(crate) fn finish_steps(
    mut appetite: ResMut<Appetite>,
    runs: Query<&Running, Changed<Running>>,
) {
    for running in &runs {
        if let Some(outcome) = running.outcome {
            appetite.finish(running, outcome);
        }
    }
}
