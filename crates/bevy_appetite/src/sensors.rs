//! The game's systems that answer for lazy values.

use crate::grids::Grids;
use crate::{Appetite, Memory};
use appetite::{Error, ExplainedSight, Explanation, Kind};
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemError;
use bevy_math::Vec3;
use bevy_platform::collections::HashMap;

/// What a lazy value is wanted for: the input of a [sensor](crate::AppetiteApp::add_sensor).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sense {
    /// The agent that is choosing.
    pub agent: Entity,
    /// For a field, the target that has the field. A point of a grid has no entity, and a memory's may have been despawned.
    pub target: Option<Entity>,
    /// Where the agent is.
    pub agent_position: Vec3,
    /// For a field, where its target is. For a memory, that is where the [`Target`](crate::Target) truly is, or once that is gone, where it was last sensed.
    pub position: Option<Vec3>,
}

/// For a sensor, which cannot use [`Appetite`]: what the agent that is choosing remembers.
///
/// ```
/// # use {bevy_appetite::prelude::*, bevy_ecs::prelude::*};
/// fn clear_of_intruders(sense: In<Sense>, memories: Res<Memories>) -> f32 {
///     let spot = sense.position.unwrap_or(sense.agent_position);
///     let mut places = memories.of("intruder").iter().filter_map(|it| it.position);
///     f32::from(places.all(|place| place.distance(spot) > 5.0))
/// }
/// ```
#[derive(Resource, Default)]
pub struct Memories(Vec<(String, Kind, Vec<Memory>)>);

impl Memories {
    /// Its memories of one kind. Outside a sensor there are none.
    pub fn of(&self, kind: &str) -> &[Memory] {
        let known = self.0.iter().find(|(name, ..)| name == kind);
        known.map_or(&[], |(.., memories)| memories)
    }
}

/// An unknown name is the inner error.
type Answer = Result<Result<f32, Error>, RunSystemError>;
type Sensor = Box<dyn FnMut(Sense, appetite::Sense, &mut World) -> Answer + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct Sensors {
    /// By the name of their input or field. A sensor that fails is removed.
    by_name: HashMap<String, Sensor>,
    /// Answers that were not among the `values`, until they are logged.
    unknown: Vec<(String, Error)>,
}

impl Sensors {
    /// `number` converts what the system returns.
    pub fn add<O: 'static>(
        world: &mut World,
        name: &str,
        mut system: impl ReadOnlySystem<In = In<Sense>, Out = O>,
        number: fn(O, appetite::Sense) -> Result<f32, Error>,
    ) {
        // Memories are copied only for a system that reads them.
        let memories = world.register_component::<Memories>();
        let access = system.initialize(world);
        let reads_memories = access
            .to_filtered_access_set()
            .combined_access()
            .has_read(memories);
        let sensor: Sensor = Box::new(move |input, sense, world| {
            if reads_memories {
                for (_, kind, memories) in &mut world.resource_mut::<Memories>().0 {
                    *memories = Memory::all(sense.view(), *kind).unwrap_or_default();
                }
            }
            Ok(number(system.run_readonly(input, world)?, sense))
        });
        let mut sensors = world.resource_mut::<Self>();
        sensors.by_name.insert(name.into(), sensor);
    }

    fn ask(&mut self, world: &mut World, grids: &Grids, sense: appetite::Sense) -> Option<f32> {
        let name = sense.name();
        let sensor = self.by_name.get_mut(name)?;
        let input = Sense {
            agent: Entity::try_from_bits(sense.agent().get())?,
            target: grids.entity(sense.kind(), sense.target()),
            agent_position: sense.agent_position().into(),
            position: sense.position().map(Vec3::from),
        };
        match sensor(input, sense, world) {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(error)) => self.unknown.push((name.into(), error)),
            // A sensor that Bevy skips, for want of a `Single` say, has no answer just now.
            Err(RunSystemError::Skipped(_)) => {}
            Err(RunSystemError::Failed(cause)) => {
                tracing::error!(
                    "the lazy value `{name}` will not be asked for again, and its system cannot use `Appetite`: {cause}"
                );
                self.by_name.remove(name);
            }
        }
        None
    }
}

/// Lends `work` the crowd, and a function that answers from the sensors.
pub(crate) fn with_sensors<T>(
    world: &mut World,
    work: impl FnOnce(&mut Appetite, &mut dyn FnMut(appetite::Sense) -> f32) -> T,
) -> T {
    let mut sensors = std::mem::take(&mut *world.resource_mut::<Sensors>());
    let result = world.resource_scope(|world, mut appetite: Mut<Appetite>| {
        let grids = appetite.grids.clone();
        let kinds = appetite.remembered.iter();
        let kinds = kinds.map(|(name, &kind)| (name.clone(), kind, Vec::new()));
        world.resource_mut::<Memories>().0.extend(kinds);
        let result = work(&mut appetite, &mut |sense| {
            let answer = sensors.ask(world, &grids, sense);
            answer.unwrap_or(sense.last_set())
        });
        world.resource_mut::<Memories>().0.clear();
        for (name, error) in sensors.unknown.drain(..) {
            appetite.log_unset(&name, &error);
        }
        result
    });
    *world.resource_mut::<Sensors>() = sensors;
    result
}

/// Explanations that ask the sensors, and so need the whole world
impl Appetite {
    /// What an agent would choose now, and why, with its measures and what is in its sight.
    pub fn explain(world: &mut World, agent: Entity) -> Result<Explanation, Error> {
        with_sensors(world, |appetite, sensor| {
            Ok(appetite.agent(agent)?.explain_with(sensor))
        })
    }

    /// Whether an agent would see a [`Target`](crate::Target) if it looked now, and why not.
    pub fn explain_sight(
        world: &mut World,
        agent: Entity,
        kind: &str,
        target: Entity,
    ) -> Result<ExplainedSight, Error> {
        with_sensors(world, |appetite, sensor| {
            let agent = appetite.agent(agent)?;
            agent.explain_sight_with(kind, target.to_bits(), sensor)
        })
    }
}
