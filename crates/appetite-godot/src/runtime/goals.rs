//! One agent's goals, with the game's own objects behind them.

use super::world::World;
use crate::convert::{self, is_freed, label};
use crate::refusal::{Outcome, Refusal};
use crate::value::{Value, property};
use appetite::{Crowd, Kind, Pursued, Target, TargetId};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

const KEYS: [&str; 6] = [
    "target",
    "position",
    "fields",
    "payload",
    "capacity",
    "stable_id",
];

/// Each goal here has acquired its target's id.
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
    /// The names of the fields that the game has given.
    pub fields: BTreeSet<String>,
}

/// A goal as a script described it, checked.
struct GoalSpec {
    target: Variant,
    payload: Option<Variant>,
    position: Option<[f32; 3]>,
    fields: Vec<(String, f32)>,
    capacity: Option<u32>,
    stable_id: String,
}

impl Goals {
    pub fn new(agent: u64, world: Rc<World>) -> Self {
        Self {
            agent,
            world,
            by_target: RefCell::default(),
        }
    }

    /// Adds or updates goals. With `replace`, the agent's other goals of the kind are removed.
    pub fn set(&self, kind_name: &str, goals: &[Variant], replace: Option<Pursued>) -> Outcome {
        let kind: Kind = self.world.crowd_mut()?.handle(kind_name)?;
        // A list that was made a frame ago may well hold an object that has been freed since.
        let parse = |goal| GoalSpec::parse(goal, kind_name, &self.world).transpose();
        let specs: Outcome<Vec<_>> = goals.iter().filter_map(parse).collect();
        let mut kept = HashSet::<TargetId>::new();
        for spec in specs? {
            kept.insert(self.insert(kind, spec)?.into());
        }
        if let Some(pursued) = replace {
            let mut crowd = self.world.crowd_mut()?;
            crowd.retain_goals(self.agent, kind, |id| kept.contains(&id), pursued)?;
            kept.extend(crowd.agent(self.agent)?.goals(kind)?);
            drop(crowd);
            self.remove_if(|other_kind, id, _| other_kind == kind && !kept.contains(&id.into()));
        }
        Ok(())
    }

    pub fn remove(&self, kind: &str, target: &Variant) -> Outcome {
        let kind = self.world.crowd_mut()?.handle(kind)?;
        let id = self.world.ids.find(target);
        self.remove_if(|other_kind, other_id, _| other_kind == kind && Some(other_id) == id);
        Ok(())
    }

    pub fn remove_freed(&self) {
        if !self.by_target.borrow().is_empty() {
            self.remove_if(|_, _, goal| is_freed(&goal.target));
        }
    }

    /// An action that `consumes` has the crowd remove its goal when it is done.
    pub fn forget_if_consumed(&self, kind: Kind, id: TargetId, crowd: &Crowd) {
        let key = (kind, id.get());
        let in_crowd = || crowd.agent(self.agent)?.goals(kind);
        if self.by_target.borrow().contains_key(&key)
            && in_crowd().is_ok_and(|ids| !ids.contains(&id))
        {
            let _consumed = self.by_target.borrow_mut().remove(&key);
            self.world.ids.release(id.get());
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
            self.world.ids.release(id);
        }
    }

    fn insert(&self, kind: Kind, spec: GoalSpec) -> Outcome<u64> {
        let mut crowd = self.world.crowd_mut()?;
        let id = self.world.ids.acquire(&spec.target, &spec.stable_id);
        let fields = Vec::from_iter(spec.fields.iter().map(|(name, value)| (name, *value)));
        let update = Target::new(kind, id).goal_of(self.agent).fields(&fields);
        let update = spec.position.map_or(update, |position| update.at(position));
        let update = spec.capacity.map_or(update, |room| update.capacity(room));
        let outcome = crowd.set_target(update);
        drop(crowd);
        let old = self.by_target.borrow().get(&(kind, id)).cloned();
        if outcome.is_err() || old.is_some() {
            self.world.ids.release(id);
        }
        outcome?;
        let mut goal = old.unwrap_or(Goal {
            payload: spec.target.clone(),
            target: spec.target,
            fields: BTreeSet::new(),
        });
        goal.payload = spec.payload.unwrap_or(goal.payload);
        let names = spec.fields.into_iter().map(|(name, _)| name);
        goal.fields.extend(names);
        // The old payload is dropped after the borrow has ended, since dropping may run its script.
        let _replaced = self.by_target.borrow_mut().insert((kind, id), goal);
        Ok(id)
    }
}

impl GoalSpec {
    /// `None` if the goal's object has been freed.
    fn parse(goal: &Variant, kind: &str, world: &World) -> Outcome<Option<Self>> {
        let entries = goal.try_to::<AnyDictionary>().ok();
        let entry = |key: &str| {
            let value = entries.as_ref()?.get(&key.to_variant())?;
            (!value.is_nil()).then_some(value)
        };
        for (key, _) in entries.iter().flat_map(|entries| entries.iter_shared()) {
            if !KEYS.contains(&&*key.to_string()) {
                let keys = KEYS.join(", ");
                return Refusal::because(format!("a goal has no key `{key}`: pick from {keys}"));
            }
        }
        let target = match entries {
            Some(_) => entry("target"),
            None => Some(goal.clone()),
        };
        let Some(target) = target.filter(|target| !target.is_nil()) else {
            return Refusal::because(
                "a goal needs a `target`: a node, or any other value that stands for it",
            );
        };
        if is_freed(&target) {
            return Ok(None);
        }
        let wrong = |key: &str, right: &str| {
            let goal = label(&target);
            Refusal::Because(format!("the `{key}` of the goal {goal} must be {right}"))
        };
        // A goal on a shared target holds only what this agent knows differently, so nothing is read from the node.
        let id = world.ids.find(&target);
        let is_shared = id.is_some_and(|id| world.targets.get(kind, id).is_some());
        let not_a_vector = || wrong("position", "a Vector2 or a Vector3");
        let position = match entry("position") {
            Some(position) => Some(convert::position(&position).ok_or_else(not_a_vector)?),
            None => convert::position(&target).filter(|_| !is_shared),
        };
        let find = |field: &str, name: &str| Ok(world.crowd()?.field_value(kind, field, name)?);
        let mut fields = Vec::new();
        if !is_shared
            && let Ok(object) = target.try_to::<Gd<Object>>()
            && let Some(kind) = world.targets.kinds.get(kind)
        {
            for name in kind.fields.iter().map(|field| &field.property) {
                let field = name.to_string();
                let value = property(&object, name, |value| find(&field, value));
                fields.extend(value.map(|value| (field, value)));
            }
        }
        if let Some(given) = entry("fields") {
            let wrong = || wrong("fields", "a dictionary of numbers, or names of values");
            let given: AnyDictionary = given.try_to().map_err(|_| wrong())?;
            for (name, value) in given.iter_shared() {
                let field = name.to_string();
                let value = Value::of(&value).ok_or_else(wrong)?;
                let number = value.number(|value| find(&field, value))?;
                fields.push((field, number));
            }
        }
        let not_whole = |_| wrong("capacity", "a whole number from 0");
        let capacity = entry("capacity").map(|capacity| capacity.try_to());
        Ok(Some(Self {
            payload: entry("payload"),
            capacity: capacity.transpose().map_err(not_whole)?,
            stable_id: entry("stable_id").map_or(String::new(), |id| id.to_string()),
            position,
            fields,
            target,
        }))
    }
}
