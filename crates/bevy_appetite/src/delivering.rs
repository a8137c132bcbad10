//! Turning the crowd's events into components and observers' events.

use crate::Appetite;
use crate::run::{ActionEnded, ActionStarted, Run, Running, StepStarted};
use appetite::{Event, Moment};
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;

/// Adds a marker to an entity, or takes it away.
pub(crate) type Mark = fn(&mut EntityWorldMut, bool);

/// By the name of the action.
#[derive(Resource, Default)]
pub(crate) struct Markers(pub HashMap<String, Mark>);

/// An event, written down while its action and payload are still there.
pub(crate) struct Letter {
    entity: Entity,
    moment: Moment,
    score: Option<f32>,
    is_resumed: bool,
    run: Run,
}

impl Appetite {
    pub(crate) fn collect(&mut self) {
        while let Some(event) = self.crowd.next_event() {
            let Some(entity) = Entity::try_from_bits(event.agent().get()) else {
                continue;
            };
            let run = match event.moment() {
                Moment::End(_) => self.runs.get_mut(&entity).and_then(Option::take),
                _ => self
                    .run_of(entity, event)
                    .inspect(|run| *self.runs.entry(entity).or_default() = Some(run.clone())),
            };
            self.letters.extend(run.map(|run| Letter {
                entity,
                moment: event.moment(),
                score: event.score(),
                is_resumed: event.is_resumed(),
                run,
            }));
        }
    }

    fn run_of(&self, entity: Entity, event: Event) -> Option<Run> {
        let brain = self.crowd.agent(event.agent()).ok()?.brain();
        let target = event
            .target()
            .and_then(|id| Entity::try_from_bits(id.get()));
        let of_goal = event
            .kind()
            .zip(target)
            .and_then(|goal| self.goals.payloads.get(&entity)?.get(&goal)?.clone());
        Some(Run {
            step: self.views.get(&brain)?.step(event.run(), &self.crowd),
            ticket: event.ticket(),
            payload: of_goal
                .or_else(|| target.and_then(|_| self.runs.get(&entity)?.as_ref()?.payload.clone())),
            target,
        })
    }
}

/// Delivers what is waiting, and what observers bring about, up to a point: they can go round in a circle.
pub(crate) fn deliver(world: &mut World) {
    const ROUNDS: usize = 300;
    let mut appetite = world.resource_mut::<Appetite>();
    if appetite.letters.is_empty() || std::mem::replace(&mut appetite.is_delivering, true) {
        return;
    }
    let markers = std::mem::take(&mut world.resource_mut::<Markers>().0);
    let mut letters = Vec::new();
    let mut idle = Vec::new();
    for _ in 0..ROUNDS {
        std::mem::swap(&mut letters, &mut world.resource_mut::<Appetite>().letters);
        if letters.is_empty() {
            break;
        }
        for letter in letters.drain(..) {
            if letter.moment.reason().is_some() {
                idle.push(letter.entity);
            }
            open(letter, &markers, world);
        }
        world.flush();
    }
    // An agent that goes straight on to another action keeps its component, and so its archetype.
    let runs = &mut world.resource_mut::<Appetite>().into_inner().runs;
    idle.retain(|entity| runs.get(entity).is_none_or(Option::is_none));
    idle.iter().for_each(|entity| _ = runs.remove(entity));
    for entity in idle {
        _ = world
            .get_entity_mut(entity)
            .map(|mut entity| _ = entity.remove::<Running>());
    }
    world.resource_mut::<Markers>().0 = markers;
    world.resource_mut::<Appetite>().is_delivering = false;
}

fn open(letter: Letter, markers: &HashMap<String, Mark>, world: &mut World) {
    let Letter {
        entity,
        moment,
        score,
        is_resumed,
        run,
    } = letter;
    let mark = markers.get(run.action());
    if let Some(reason) = moment.reason() {
        world.trigger(ActionEnded {
            entity,
            run,
            reason,
        });
        if let Some((mark, mut entity)) =
            mark.and_then(|mark| Some((mark, world.get_entity_mut(entity).ok()?)))
        {
            mark(&mut entity, false);
        }
        return;
    }
    let running = Running {
        run: run.clone(),
        outcome: None,
    };
    if let Ok(mut agent) = world.get_entity_mut(entity) {
        // If it is no longer an agent, an end is on its way to undo this.
        match agent.get_mut::<Running>() {
            Some(mut old) => *old = running,
            None => _ = agent.insert(running),
        }
        if let Some(mark) = mark.filter(|_| moment == Moment::Start && !agent.is_despawned()) {
            mark(&mut agent, true);
        }
    }
    let mut start = ActionStarted {
        entity,
        run,
        score,
        is_resumed,
    };
    if moment == Moment::Start {
        world.trigger_ref(&mut start);
    }
    world.trigger(StepStarted {
        entity,
        run: start.run,
    });
}
