//! One agent's goals, with the game's own objects behind them.

use super::crowd_cell::CrowdCell;
use super::ids::Ids;
use super::targets::Targets;
use crate::convert::{self, is_freed, label};
use crate::refusal::{Outcome, Refusal};
use appetite::{Kind, Pursued, Target, TargetId};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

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
    pub fn new(agent: u64) -> Self {
        Self {
            agent,
            by_target: RefCell::default(),
        }
    }

    /// Adds or updates goals. With `replace`, the agent's other goals of the kind are removed.
    pub fn set(
        &self,
        kind_name: &str,
        goals: &[Variant],
        replace: Option<Pursued>,
        crowd: &CrowdCell,
        ids: &Ids,
        targets: &Targets,
    ) -> Outcome {
        let kind: Kind = crowd.write()?.handle(kind_name)?;
        // A list that was made a frame ago may well hold an object that has been freed since.
        let parse = |goal| GoalSpec::parse(goal, kind_name, ids, targets).transpose();
        let specs: Outcome<Vec<_>> = goals.iter().filter_map(parse).collect();
        let mut listed = HashSet::new();
        for spec in specs? {
            listed.insert(self.insert(kind, spec, crowd, ids)?);
        }
        if let Some(pursued) = replace {
            let is_listed = |id: TargetId| listed.contains(&id.get());
            crowd
                .write()?
                .retain_goals(self.agent, kind, is_listed, pursued)?;
            let kept = crowd.read()?.agent(self.agent)?.goals(kind)?;
            self.remove_if(crowd, ids, |other_kind, id, _| {
                other_kind == kind
                    && !listed.contains(&id)
                    && kept.binary_search(&id.into()).is_err()
            });
        }
        Ok(())
    }

    pub fn remove_freed(&self, crowd: &CrowdCell, ids: &Ids) {
        if !self.by_target.borrow().is_empty() {
            self.remove_if(crowd, ids, |_, _, goal| is_freed(&goal.target));
        }
    }

    pub fn remove_if(
        &self,
        crowd: &CrowdCell,
        ids: &Ids,
        is_over: impl Fn(Kind, u64, &Goal) -> bool,
    ) {
        let is_over = |&(kind, id): &(Kind, u64), goal: &mut Goal| is_over(kind, id, goal);
        let mut removed = Vec::from_iter(self.by_target.borrow_mut().extract_if(is_over));
        removed.sort_by_key(|&((_, id), _)| id);
        for ((kind, id), _) in removed {
            // The kind may have gone from every brain.
            _ = crowd
                .write()
                .map(|mut crowd| crowd.remove_goal(self.agent, kind, id));
            ids.release(id);
        }
    }

    fn insert(&self, kind: Kind, spec: GoalSpec, crowd: &CrowdCell, ids: &Ids) -> Outcome<u64> {
        let id = ids.acquire(&spec.target, &spec.stable_id);
        let fields = Vec::from_iter(spec.fields.iter().map(|(name, value)| (name, *value)));
        let update = Target::new(kind, id).goal_of(self.agent).fields(&fields);
        let update = spec.position.map_or(update, |position| update.at(position));
        let update = spec
            .capacity
            .map_or(update, |capacity| update.capacity(capacity));
        let outcome = crowd
            .write()
            .and_then(|mut crowd| Ok(crowd.set_target(update)?));
        let old = self.by_target.borrow().get(&(kind, id)).cloned();
        if outcome.is_err() || old.is_some() {
            ids.release(id);
        }
        outcome?;
        let mut goal = old.unwrap_or(Goal {
            payload: spec.target.clone(),
            target: spec.target,
            fields: BTreeSet::new(),
        });
        goal.payload = spec.payload.unwrap_or(goal.payload);
        goal.fields
            .extend(spec.fields.into_iter().map(|(name, _)| name));
        // The old payload is dropped after the borrow has ended, since dropping may run its script.
        let _replaced = self.by_target.borrow_mut().insert((kind, id), goal);
        Ok(id)
    }
}

impl GoalSpec {
    /// `None` if the goal's object has been freed.
    fn parse(goal: &Variant, kind: &str, ids: &Ids, targets: &Targets) -> Outcome<Option<Self>> {
        let entries = goal.try_to::<AnyDictionary>().ok();
        let entry = |key: &str| {
            entries
                .as_ref()?
                .get(&key.to_variant())
                .filter(|value| !value.is_nil())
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
        let is_shared = ids
            .find(&target)
            .is_some_and(|id| targets.get(kind, id).is_some());
        let position = match entry("position") {
            Some(position) => Some(
                convert::position(&position)
                    .ok_or_else(|| wrong("position", "a Vector2 or a Vector3"))?,
            ),
            None => convert::position(&target).filter(|_| !is_shared),
        };
        let mut fields = Vec::new();
        if !is_shared
            && let Ok(object) = target.try_to::<Gd<Object>>()
            && let Some(kind) = targets.kinds.get(kind)
        {
            for name in kind.fields.iter().map(|field| &field.property) {
                fields.extend(
                    convert::property(&object, name).map(|value| (name.to_string(), value)),
                );
            }
        }
        if let Some(given) = entry("fields") {
            let wrong = || wrong("fields", "a dictionary of numbers");
            let given: AnyDictionary = given.try_to().map_err(|_| wrong())?;
            for (name, value) in given.iter_shared() {
                fields.push((name.to_string(), convert::number(&value).ok_or_else(wrong)?));
            }
        }
        let capacity = entry("capacity")
            .map(|capacity| capacity.try_to())
            .transpose();
        Ok(Some(Self {
            payload: entry("payload"),
            capacity: capacity.map_err(|_| wrong("capacity", "a whole number from 0"))?,
            stable_id: entry("stable_id").map_or(String::new(), |id| id.to_string()),
            position,
            fields,
            target,
        }))
    }
}
