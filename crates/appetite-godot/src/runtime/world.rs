//! The crowd, the objects behind its ids, and keeping its shared targets up to date.

use super::ids::Ids;
use super::remembered::Remembered;
use super::run_variables::RunVariables;
use super::targets::{SharedTarget, Targets};
use super::watchers::Watchers;
use crate::body;
use crate::convert::{alive, label};
use crate::refusal::{Outcome, Refusal, log_once, log_refusal_once};
use crate::value::{Value, number_of};
use crate::warnings;
use appetite::{Crowd, Grid, Kind, Target, TargetId};
use godot::classes::{Engine, Os};
use godot::prelude::*;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::time::Duration;

#[derive(Default)]
pub struct World {
    crowd: RefCell<Crowd>,
    pub ids: Ids,
    pub targets: Targets,
    pub remembered: Remembered,
    /// The time of all ticks so far, with one whose agents are choosing.
    pub now: Cell<Duration>,
    pub watchers: Watchers,
    pub run_variables: RunVariables,
    targets_read_in_frame: Cell<Option<u64>>,
}

impl World {
    pub fn crowd(&self) -> Outcome<Ref<'_, Crowd>> {
        check_thread()?;
        self.crowd.try_borrow().map_err(|_| Refusal::InSensor)
    }

    /// For changes that cause no events. `Runtime::command` also collects the events.
    pub fn crowd_mut(&self) -> Outcome<RefMut<'_, Crowd>> {
        check_thread()?;
        self.crowd.try_borrow_mut().map_err(|_| Refusal::InSensor)
    }

    pub fn check_free(&self) -> Outcome {
        self.crowd_mut().map(drop)
    }

    /// Whether the crowd is waiting for a sensor's answer.
    pub fn is_busy(&self) -> bool {
        self.crowd.try_borrow_mut().is_err()
    }

    /// Reads the targets that may have changed, and removes those whose object has been freed.
    pub fn read_targets(&self) {
        for target in self.targets.take_due() {
            // An object can be freed without its AppetiteTarget, if it is not that node's ancestor.
            if target.object.is_instance_valid() {
                self.read_target(&target);
            } else if self.targets.remove(&target) {
                self.remove_target(&target);
            }
        }
    }

    /// Keeps questions about many agents from reading every target for each agent.
    pub fn read_targets_once_a_frame(&self) {
        const FEW: usize = 64;
        let frame = Some(Engine::singleton().get_process_frames());
        if self.targets_read_in_frame.replace(frame) != frame || self.targets.len() <= FEW {
            self.read_targets();
        }
    }

    /// Copies a target's position and fields to the crowd, if some brain declares its kind.
    pub fn read_target(&self, target: &SharedTarget) {
        let Some(kind) = self.targets.kinds.get(&target.kind) else {
            return;
        };
        if kind.grid.is_some() {
            return log_once(&format!(
                "`{}` is a grid, whose points need no nodes: remove each AppetiteTarget of that kind, and give a point fields with `Appetite.set_grid_point`",
                target.kind
            ));
        }
        let mut fields = Vec::new();
        for field in &kind.fields {
            let find =
                |name: &str| Ok(self.crowd()?.field_value(kind.handle, field.handle, name)?);
            let name = &field.property;
            let value = target.bindings.read(&target.object, name);
            if value.is_nil() && !target.is_new.get() && target.bindings.get(name).is_some() {
                warnings::report_unread_field(&target.object, &target.bindings, &target.kind, name);
            }
            let value = number_of(&value, name, find);
            fields.extend(value.map(|value| (field.handle, value)));
        }
        let position = target.body.position();
        // A property's getter may have removed the target.
        if !target.is_offered() {
            return;
        }
        self.watchers.target_changed(target.id);
        log_refusal_once(self.crowd_mut().and_then(|mut crowd| {
            for (field, value) in &*target.given_fields.borrow() {
                let value = value.number(|name| crowd.field_value(kind.handle, field, name));
                fields.extend(crowd.handle(field).ok().zip(value.ok()));
            }
            let update = Target::new(kind.handle, target.id).fields(&fields);
            let update = position.map_or(update, |position| update.at(position));
            let capacity = target.capacity.get();
            Ok(crowd.set_target(capacity.map_or(update, |capacity| update.capacity(capacity)))?)
        }));
    }

    pub fn set_field(&self, target: &SharedTarget, name: &str, value: Value) -> Outcome {
        if self.targets.kinds.get(&target.kind).is_some() && target.is_offered() {
            let update = Target::new(&target.kind, target.id);
            let mut crowd = self.crowd_mut()?;
            let number = value.number(|value| crowd.field_value(&target.kind, name, value))?;
            crowd.set_target(update.fields(&[(name, number)]))?;
        }
        target.given_fields.borrow_mut().insert(name.into(), value);
        Ok(())
    }

    /// A kind that no brain declares yet may have any field.
    pub fn check_field(&self, kind: &str, field: &str) -> Outcome {
        match self.targets.kinds.get(kind).is_some() && !self.targets.kinds.has_field(kind, field) {
            true => Refusal::because(format!(
                "no brain gives the kind `{kind}` a field `{field}`"
            )),
            false => Ok(()),
        }
    }

    /// Finishes what `Targets::remove` began.
    pub fn remove_target(&self, target: &SharedTarget) {
        self.take_from_crowd(target);
        self.keep_if_remembered(&target.kind, target.id);
        self.ids.release(target.id);
    }

    /// Follows a change of the process mode of a target's node.
    pub fn set_disabled(&self, target: &SharedTarget, is_disabled: bool) {
        if target.is_disabled.replace(is_disabled) == is_disabled {
            return;
        }
        if is_disabled {
            self.targets
                .newly_disabled
                .borrow_mut()
                .insert((target.kind.clone(), target.id));
        } else if target.is_withdrawn.take() {
            self.read_target(target);
        }
    }

    /// This waits until somebody thinks, so a level that is disabled as a whole loses no goal and no memory.
    pub fn withdraw_disabled_targets(&self) {
        for (kind, id) in self.targets.newly_disabled.take() {
            if let Some(target) = self.targets.get(&kind, id)
                && target.is_disabled.get()
                && target.is_offered()
            {
                target.is_withdrawn.set(true);
                self.take_from_crowd(&target);
            }
        }
    }

    fn take_from_crowd(&self, target: &SharedTarget) {
        if let Ok(mut crowd) = self.crowd_mut()
            && let Ok(kind) = crowd.handle(&target.kind)
        {
            _ = crowd.remove_target(kind, target.id);
            self.watchers.target_changed(target.id);
            self.targets.removed.borrow_mut().insert((kind, target.id));
        }
    }

    pub fn keep_if_remembered(&self, kind: &str, id: u64) {
        let kind = self.targets.kinds.get(kind);
        if kind.is_some_and(|kind| kind.is_remembered) {
            self.remembered.keep(id, &self.ids.value(id), &self.ids);
        }
    }
}

/// The targets that scripts name. In a grid, a position or a node stands for the nearest point.
impl World {
    pub fn find_target(&self, kind: &str, target: &Variant) -> Option<TargetId> {
        match self.targets.kinds.grid(kind) {
            Some(grid) => grid.point(body::position(target)?),
            None => self.ids.find(target).map(TargetId::from),
        }
    }

    /// As `find_target`, for a command that needs one.
    pub fn target_id(&self, kind: &str, target: &Variant) -> Outcome<TargetId> {
        if alive(target).is_nil() {
            return Refusal::because("the target is null, or has been freed");
        }
        self.find_target(kind, target).ok_or_else(|| {
            let name = label(target);
            Refusal::Because(match self.targets.kinds.grid(kind) {
                Some(_) => format!(
                    "the grid `{kind}` has no point near {name}: give a vector or a node within 2^25 spacings of the origin"
                ),
                None => format!("{name} is no target: give it an AppetiteTarget, or make it a goal"),
            })
        })
    }

    pub fn grid_point(&self, kind: &str, near: &Variant) -> Outcome<(Grid, TargetId)> {
        match self.targets.kinds.grid(kind) {
            Some(grid) => Ok((grid, self.target_id(kind, near)?)),
            None => {
                self.crowd()?.handle::<Kind>(kind)?;
                Refusal::because(format!(
                    "`{kind}` is not a grid: add `grid = SPACING` to [targets.{kind}]"
                ))
            }
        }
    }
}

fn check_thread() -> Outcome {
    thread_local!(static IS_MAIN: bool = Os::singleton().get_thread_caller_id() == Os::singleton().get_main_thread_id());
    match IS_MAIN.with(bool::clone) {
        true => Ok(()),
        false => Refusal::because("the crowd serves only the main thread: use `call_deferred`"),
    }
}
