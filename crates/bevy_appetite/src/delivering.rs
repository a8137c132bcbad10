//! Turning the crowd's events into components and observers' events.

use crate::jobs::Job;
use crate::run::{ActionEnded, ActionStarted, Run, Running, StepStarted};
use crate::{Appetite, OrderDropped};
use appetite::{Event, Moment, Reason, delivery_limit};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_platform::collections::HashMap;

/// Adds a marker to an entity, or takes it away.
pub(crate) type Mark = fn(&mut EntityWorldMut, bool);

/// The markers, by the name of their action.
#[derive(Resource, Default)]
pub(crate) struct Markers(pub HashMap<String, Mark>);

pub(crate) enum QueuedEvent {
    /// With the run as copied while its action and payload still existed.
    Run(Entity, Event, Run),
    Dropped(OrderDropped),
}

impl Appetite {
    pub(crate) fn collect(&mut self) {
        while let Some(event) = self.crowd.next_event() {
            let Some(entity) = Entity::try_from_bits(event.agent().get()) else {
                continue;
            };
            let target = self.grids.entity(event.kind(), event.target());
            if event.moment() == Moment::End(Reason::Done)
                && let Some(goal) = event.kind().zip(target)
            {
                self.forget_payload_if_gone(entity, goal);
            }
            let run = match event.moment() {
                Moment::Dropped => {
                    self.events.push(QueuedEvent::Dropped(OrderDropped {
                        entity,
                        action: self.crowd.name(event.action()).into(),
                        target,
                    }));
                    continue;
                }
                Moment::End(_) => self.runs.get_mut(&entity).and_then(Option::take),
                _ => self
                    .run_of(entity, event, target)
                    .inspect(|run| *self.runs.entry(entity).or_default() = Some(run.clone())),
            };
            if let Some(run) = &run
                && event.exit_reason().is_some()
                && !run.finishes_by_itself()
            {
                self.untimed_exits.push(run.clone());
            }
            let queued = run.map(|run| QueuedEvent::Run(entity, event, run));
            self.events.extend(queued);
        }
    }

    fn run_of(&mut self, entity: Entity, event: Event, target: Option<Entity>) -> Option<Run> {
        let agent = self.crowd.agent(event.agent()).ok()?;
        let brain = agent.brain();
        let of_goal = event
            .kind()
            .zip(target)
            .and_then(|goal| self.goals.payloads.get(&entity)?.get(&goal).cloned());
        let steps = self.steps.entry(brain).or_default();
        Some(Run {
            step: steps.get(event.run(), brain, &self.crowd),
            in_crowd: event.run(),
            position: self.crowd.position(&event).map(Vec3::from),
            payload: of_goal
                .or_else(|| target.and_then(|_| self.runs.get(&entity)?.as_ref()?.payload.clone())),
            target,
            job: Job::of(event.run(), agent, &self.crowd, &self.grids),
            exit_reason: event.exit_reason(),
        })
    }
}

/// Delivers the queued events and those that observers cause, up to the limit that stops an endless loop.
pub(crate) fn deliver(world: &mut World) {
    let mut appetite = world.resource_mut::<Appetite>();
    if appetite.events.is_empty() || std::mem::replace(&mut appetite.is_delivering, true) {
        return;
    }
    let mut allowance = delivery_limit(appetite.events.len());
    let markers = std::mem::take(&mut world.resource_mut::<Markers>().0);
    let mut events = Vec::new();
    let mut idle = Vec::new();
    while allowance > 0 {
        let queue = &mut world.resource_mut::<Appetite>().into_inner().events;
        if queue.is_empty() {
            break;
        }
        std::mem::swap(&mut events, queue);
        queue.extend(events.drain(allowance.min(events.len())..));
        allowance -= events.len();
        for queued in events.drain(..) {
            match queued {
                QueuedEvent::Run(entity, event, run) => {
                    idle.extend(event.moment().reason().map(|_| entity));
                    trigger(entity, event, run, &markers, world);
                }
                QueuedEvent::Dropped(order) => world.trigger(order),
            }
        }
        world.flush();
    }
    // An agent that goes straight on to another action keeps its component, and so its archetype.
    let runs = &mut world.resource_mut::<Appetite>().into_inner().runs;
    idle.retain(|entity| runs.get(entity).is_none_or(Option::is_none));
    idle.iter().for_each(|entity| _ = runs.remove(entity));
    for entity in idle {
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            entity.remove::<Running>();
        }
    }
    world.resource_mut::<Markers>().0 = markers;
    world.resource_mut::<Appetite>().is_delivering = false;
}

fn trigger(
    entity: Entity,
    event: Event,
    run: Run,
    markers: &HashMap<String, Mark>,
    world: &mut World,
) {
    let moment = event.moment();
    let mark = markers.get(run.action());
    if let Some(reason) = moment.reason() {
        world.trigger(ActionEnded {
            entity,
            run,
            reason,
        });
        if let Some(mark) = mark
            && let Ok(mut entity) = world.get_entity_mut(entity)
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
        // If the entity is no longer an agent, a queued end will remove `Running` again.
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
        score: event.score(),
        is_resumed: event.is_resumed(),
    };
    if moment == Moment::Start {
        world.trigger_ref(&mut start);
    }
    world.trigger(StepStarted {
        entity,
        run: start.run,
    });
}
