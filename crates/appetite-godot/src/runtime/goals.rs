//! The goals that the game has set for one agent, with its own objects behind them.
//!
//! The memories that sight and hearing make are in the crowd alone.

use super::goal_spec::{GoalEntries, GoalSpec, borrowed};
use super::world::World;
use crate::convert::{alive, by_name, dictionary, or_null};
use crate::refusal::Outcome;
use appetite::{Crowd, Kind, Memory, Pursued, Target, TargetId};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// Each goal here has acquired its target's id, unless that is a point of a grid.
pub struct Goals {
    agent: u64,
    world: Rc<World>,
    pub by_target: RefCell<HashMap<(Kind, u64), Goal>>,
}

#[derive(Clone)]
pub struct Goal {
    pub target: Variant,
    /// The target itself, unless the game has given a payload.
    pub payload: Variant,
    /// These four are as the game has given them, or as they were read then.
    pub fields: BTreeMap<String, f32>,
    pub position: Option<[f32; 3]>,
    pub capacity: Option<u32>,
    pub follows: bool,
    /// Whether the agent had seen or heard of the target before the game set the goal.
    pub was_sensed: bool,
}

impl Goals {
    pub fn new(agent: u64, world: Rc<World>) -> Self {
        Self {
            agent,
            world,
            by_target: RefCell::default(),
        }
    }

    /// Adds or updates goals. With `replace`, the other goals of the kind that the game made are removed.
    pub fn set(&self, kind_name: &str, goals: &[Variant], replace: Option<Pursued>) -> Outcome {
        let kind: Kind = self.world.crowd_mut()?.handle(kind_name)?;
        // A list that was made a frame ago may well hold an object that has been freed since.
        let parse = |goal| GoalSpec::parse_goal(goal, kind_name, &self.world).transpose();
        let specs: Outcome<Vec<_>> = goals.iter().filter_map(parse).collect();
        let mut kept = HashSet::<TargetId>::new();
        for spec in specs? {
            kept.insert(self.insert(kind, kind_name, spec)?.into());
        }
        if let Some(pursued) = replace {
            let mut crowd = self.world.crowd_mut()?;
            let present = crowd.agent(self.agent)?.goals(kind)?.into_iter();
            kept.extend(present.filter(|&id| self.is_sensed(kind, id.get(), &crowd)));
            crowd.retain_goals(self.agent, kind, |id| kept.contains(&id), pursued)?;
            drop(crowd);
            self.forget_lost(kind);
        }
        Ok(())
    }

    pub fn remove(&self, kind_name: &str, target: &Variant) -> Outcome {
        let kind: Kind = self.world.crowd_mut()?.handle(kind_name)?;
        if let Some(id) = self.world.find_target(kind_name, target) {
            self.world.crowd_mut()?.remove_goal(self.agent, kind, id)?;
            self.forget(kind, id.get());
        }
        Ok(())
    }

    pub fn remove_all(&self, kind_name: &str) -> Outcome {
        let kind: Kind = self.world.crowd_mut()?.handle(kind_name)?;
        self.world.crowd_mut()?.remove_goals(self.agent, kind)?;
        self.forget_lost(kind);
        Ok(())
    }

    /// The goals as a script would set them again, each with its kind. Memories are left out, since they would have faded.
    pub fn to_entries(&self, remembered: &[Kind]) -> Vec<(String, GoalEntries)> {
        let goals = self.by_target.borrow();
        let mut kept = Vec::from_iter(
            goals
                .iter()
                .filter(|((kind, _), _)| !remembered.contains(kind)),
        );
        kept.sort_by_key(|((_, id), _)| id);
        let describe = |(&(kind, id), goal): (&(Kind, u64), &Goal)| {
            let entries = dictionary! {
                target: alive(&goal.target),
                payload: goal.payload,
                fields: by_name(goal.fields.iter().map(|(name, &value)| (&**name, value))),
                position: or_null(goal.position.map(Vector3::from_array)),
                capacity: or_null(goal.capacity),
                follows: goal.follows,
                stable_id: self.world.ids.stable_id(id),
            };
            let entries = GoalEntries::of_goal(&entries.to_variant()).ok()?;
            Some((self.world.targets.kinds.name(kind)?, entries))
        };
        kept.into_iter().filter_map(describe).collect()
    }

    /// Fills in the values of goals that have come from a save, which only the crowd has.
    pub fn read_back(&self, crowd: &Crowd) {
        let Ok(agent) = crowd.agent(self.agent) else {
            return;
        };
        for (&(kind, id), goal) in &mut *self.by_target.borrow_mut() {
            let Ok(Some(known)) = agent.target(kind, id) else {
                continue;
            };
            let shared = crowd.target(kind, id).ok().flatten();
            let is_point = self.world.targets.kinds.grid(crowd.name(kind)).is_some();
            let is_shared_position =
                goal.follows && shared.is_some_and(|it| it.position() == known.position());
            goal.position = known
                .position()
                .filter(|_| !is_point && !is_shared_position);
            goal.capacity = known
                .capacity()
                .filter(|&own| shared.is_none_or(|it| it.capacity() != Some(own)));
            goal.fields.retain(|name, value| {
                known
                    .field(name)
                    .ok()
                    .flatten()
                    .map(|saved| *value = saved)
                    .is_some()
            });
        }
    }

    /// A memory stays until it fades, since the agent does not know that its object is gone.
    pub fn remove_freed(&self) {
        if !self.by_target.borrow().is_empty() {
            self.remove_if(|kind, id, goal| {
                let is_memory = |crowd: &Crowd| self.memory(kind, id, crowd).is_some();
                alive(&goal.target).is_nil() && !self.world.crowd().is_ok_and(|it| is_memory(&it))
            });
        }
    }

    /// Lets go of the goals of a kind that the crowd no longer has, as when they have faded.
    pub fn forget_lost(&self, kind: Kind) {
        if self.by_target.borrow().is_empty() {
            return;
        }
        let Ok(crowd) = self.world.crowd() else {
            return;
        };
        let present = self.in_crowd(kind, &crowd);
        drop(crowd);
        let keys = Vec::from_iter(self.by_target.borrow().keys().copied());
        for (_, id) in keys.into_iter().filter(|&(other, _)| other == kind) {
            if present.binary_search(&id.into()).is_err() {
                self.forget(kind, id);
            }
        }
    }

    /// Whether an action that is done has consumed its goal is the crowd's to say.
    pub fn forget_if_consumed(&self, kind: Kind, id: TargetId, crowd: &Crowd) {
        if self.by_target.borrow().contains_key(&(kind, id.get()))
            && !self.in_crowd(kind, crowd).contains(&id)
        {
            self.forget(kind, id.get());
        }
    }

    pub fn remove_if(&self, is_over: impl Fn(Kind, u64, &Goal) -> bool) {
        let is_over = |&(kind, id): &(Kind, u64), goal: &mut Goal| is_over(kind, id, goal);
        let mut removed = Vec::from_iter(self.by_target.borrow_mut().extract_if(is_over));
        removed.sort_by_key(|&((_, id), _)| id);
        for ((kind, id), _) in removed {
            if let Ok(mut crowd) = self.world.crowd_mut() {
                // The kind may have gone from every brain.
                _ = crowd.remove_goal(self.agent, kind, id);
            }
            self.world.watchers.goal_changed(id, self.agent);
            self.world.ids.release(id);
        }
    }

    fn forget(&self, kind: Kind, id: u64) {
        // The payload is dropped after the borrow has ended, since dropping may run its script.
        let goal = self.by_target.borrow_mut().remove(&(kind, id));
        if goal.is_some() {
            self.world.watchers.goal_changed(id, self.agent);
            self.world.ids.release(id);
        }
    }

    /// By id.
    fn in_crowd(&self, kind: Kind, crowd: &Crowd) -> Vec<TargetId> {
        let goals = crowd.agent(self.agent).and_then(|agent| agent.goals(kind));
        goals.unwrap_or_default()
    }

    pub fn memory(&self, kind: Kind, id: u64, crowd: &Crowd) -> Option<Memory> {
        let agent = crowd.agent(self.agent).ok()?;
        agent.target(kind, id).ok()??.memory()
    }

    /// Whether a goal is a memory that the agent has by its own senses.
    fn is_sensed(&self, kind: Kind, id: u64, crowd: &Crowd) -> bool {
        self.memory(kind, id, crowd).is_some_and(|memory| {
            let goals = self.by_target.borrow();
            memory.seen || goals.get(&(kind, id)).is_none_or(|goal| goal.was_sensed)
        })
    }

    fn insert(&self, kind: Kind, kind_name: &str, spec: GoalSpec) -> Outcome<u64> {
        let mut crowd = self.world.crowd_mut()?;
        let id = match self.world.targets.kinds.grid(kind_name) {
            Some(_) => self.world.target_id(kind_name, &spec.target)?.get(),
            None => self.world.ids.acquire(&spec.target, &spec.stable_id),
        };
        self.world.watchers.goal_changed(id, self.agent);
        let was_sensed = self.memory(kind, id, &crowd).is_some();
        let fields = borrowed(&spec.fields);
        let update = Target::new(kind, id).goal_of(self.agent).fields(&fields);
        let update = spec.position.map_or(update, |position| update.at(position));
        let update = spec.capacity.map_or(update, |room| update.capacity(room));
        let mut outcome = crowd.set_target(update);
        let old = self.by_target.borrow().get(&(kind, id)).cloned();
        // Only removing a goal clears the values that would hide those of the target that it now follows.
        let is_cleared = spec.follows && old.as_ref().is_some_and(|old| !old.follows);
        if is_cleared && outcome.is_ok() {
            outcome = crowd
                .remove_goal(self.agent, kind, id)
                .and_then(|()| crowd.set_target(update));
        }
        drop(crowd);
        if outcome.is_err() || old.is_some() {
            self.world.ids.release(id);
        }
        outcome?;
        let mut goal = old.filter(|_| !is_cleared).unwrap_or(Goal {
            payload: spec.target.clone(),
            target: spec.target,
            fields: BTreeMap::new(),
            position: None,
            capacity: None,
            follows: false,
            was_sensed,
        });
        goal.payload = spec.payload.unwrap_or(goal.payload);
        goal.fields.extend(spec.fields);
        goal.position = spec.position.or(goal.position);
        goal.capacity = spec.capacity.or(goal.capacity);
        goal.follows = spec.follows;
        // The old payload is dropped after the borrow has ended, since dropping may run its script.
        let _replaced = self.by_target.borrow_mut().insert((kind, id), goal);
        Ok(id)
    }
}
