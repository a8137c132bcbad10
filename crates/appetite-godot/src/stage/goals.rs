//! What one agent alone knows of, with the game's own objects behind it.

use super::{Member, Stage, stage};
use crate::convert::{self, is_freed, label};
use crate::refusal::{Outcome, Refusal};
use appetite::{Kind, Target};
use godot::prelude::*;
use std::collections::HashSet;

const KEYS: [&str; 6] = [
    "target",
    "position",
    "fields",
    "payload",
    "capacity",
    "stable_id",
];

#[derive(Clone)]
pub struct Goal {
    pub target: Variant,
    pub payload: Variant,
    /// The fields that the game has given it.
    pub fields: Vec<String>,
}

/// A goal as a script gave it, checked.
struct Wish {
    target: Variant,
    payload: Option<Variant>,
    position: Option<[f32; 3]>,
    fields: Vec<(String, f32)>,
    capacity: Option<u32>,
    stable_id: String,
}

impl Member {
    /// With `replace`, it keeps no others of the kind, but for the one that it is acting on.
    pub fn set_goals(&self, kind: &str, goals: &[Variant], replace: bool) -> Outcome {
        let stage = stage();
        let handle: Kind = self.command(|crowd, _| crowd.handle(kind))?;
        // A list that was made a frame ago may well hold something that has gone since.
        let wishes = goals
            .iter()
            .filter_map(|goal| Wish::new(goal, kind, &stage).transpose());
        let wishes = wishes.collect::<Outcome<Vec<_>>>()?;
        let mut kept = HashSet::new();
        for wish in wishes {
            kept.insert(self.put_goal(&stage, handle, wish)?);
        }
        if replace {
            let running = self
                .ask(|agent| Ok(agent.doing()))?
                .filter(|run| run.kind() == Some(handle));
            kept.extend(running.and_then(|run| run.target()).map(|id| id.get()));
            self.drop_goals(&stage, |kind, id, _| kind == handle && !kept.contains(&id));
        }
        Ok(())
    }

    /// With no target, all of the kind.
    pub fn remove_goals(&self, kind: &str, target: Option<&Variant>) -> Outcome {
        let stage = stage();
        let handle: Kind = self.command(|crowd, _| crowd.handle(kind))?;
        let only = target.map(|target| stage.things.borrow().find(target));
        self.drop_goals(&stage, |kind, id, _| {
            kind == handle && only.is_none_or(|only| only == Some(id))
        });
        Ok(())
    }

    pub(super) fn drop_freed_goals(&self, stage: &Stage) {
        if !self.goals.borrow().is_empty() {
            self.drop_goals(stage, |_, _, goal| is_freed(&goal.target));
        }
    }

    pub(super) fn drop_goals(&self, stage: &Stage, is_over: impl Fn(Kind, u64, &Goal) -> bool) {
        let mut dropped = Vec::from_iter(
            self.goals
                .borrow_mut()
                .extract_if(|&(kind, id), goal| is_over(kind, id, goal)),
        );
        dropped.sort_by_key(|&((_, id), _)| id);
        for ((kind, id), _) in dropped {
            // Its kind may have gone from every brain.
            _ = self.command(|crowd, agent| crowd.remove_goal(agent, kind, id));
            stage.release(id);
        }
    }

    fn put_goal(&self, stage: &Stage, kind: Kind, wish: Wish) -> Outcome<u64> {
        let id = stage
            .things
            .borrow_mut()
            .hold(&wish.target, &wish.stable_id);
        let fields = Vec::from_iter(wish.fields.iter().map(|(name, value)| (name, *value)));
        let put = self.command(|crowd, agent| {
            let target = Target::new(kind, id).goal_of(agent).fields(&fields);
            let target = wish.position.map_or(target, |position| target.at(position));
            crowd.set_target(
                wish.capacity
                    .map_or(target, |capacity| target.capacity(capacity)),
            )
        });
        let old = self.goals.borrow().get(&(kind, id)).cloned();
        if put.is_err() || old.is_some() {
            stage.release(id);
        }
        put?;
        let mut goal = old.unwrap_or(Goal {
            payload: wish.target.clone(),
            target: wish.target,
            fields: Vec::new(),
        });
        goal.payload = wish.payload.unwrap_or(goal.payload);
        for (name, _) in wish.fields {
            goal.fields
                .extend((!goal.fields.contains(&name)).then_some(name));
        }
        let replaced = self.goals.borrow_mut().insert((kind, id), goal);
        drop(replaced);
        Ok(id)
    }
}

impl Wish {
    /// `None` if its object has been freed.
    fn new(goal: &Variant, kind: &str, stage: &Stage) -> Outcome<Option<Self>> {
        let entries = goal.try_to::<AnyDictionary>().ok();
        let entry = |key: &str| {
            entries
                .as_ref()?
                .get(&key.to_variant())
                .filter(|value| !value.is_nil())
        };
        let keys = entries.iter().flat_map(|entries| entries.iter_shared());
        if let Some(key) = keys
            .map(|(key, _)| key.to_string())
            .find(|key| !KEYS.contains(&&**key))
        {
            return Refusal::because(format!(
                "a goal has no key `{key}`: pick from {}",
                KEYS.join(", ")
            ));
        }
        let target = if entries.is_some() {
            entry("target")
        } else {
            Some(goal.clone())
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
            Refusal::Because(format!(
                "the `{key}` of the goal {} must be {right}",
                label(&target)
            ))
        };
        // Over a shared target, a goal says only what this agent knows otherwise.
        let id = stage.things.borrow().find(&target);
        let is_shared = id.is_some_and(|id| stage.place(kind, id).is_some());
        let position = match entry("position") {
            Some(position) => Some(
                convert::position(&position)
                    .ok_or_else(|| wrong("position", "a Vector2 or a Vector3"))?,
            ),
            None => convert::position(&target).filter(|_| !is_shared),
        };
        let mut fields = Vec::new();
        if let (Ok(object), Some(kind), false) =
            (target.try_to::<Gd<Object>>(), stage.kind(kind), is_shared)
        {
            fields.extend(
                kind.fields.iter().filter_map(|(_, name)| {
                    Some((name.to_string(), stage.property(&object, name)?))
                }),
            );
        }
        if let Some(given) = entry("fields") {
            let wrong = || wrong("fields", "a dictionary of numbers");
            for (name, value) in given
                .try_to::<AnyDictionary>()
                .map_err(|_| wrong())?
                .iter_shared()
            {
                fields.push((name.to_string(), convert::number(&value).ok_or_else(wrong)?));
            }
        }
        let capacity = entry("capacity").map(|it| {
            it.try_to()
                .map_err(|_| wrong("capacity", "a whole number from 0"))
        });
        Ok(Some(Self {
            payload: entry("payload"),
            capacity: capacity.transpose()?,
            stable_id: entry("stable_id").map_or(String::new(), |id| id.to_string()),
            position,
            fields,
            target,
        }))
    }
}
