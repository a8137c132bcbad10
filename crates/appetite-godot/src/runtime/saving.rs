//! Saves, snapshots and recordings: the crowd's own, and what ties their ids to the game's objects.
//!
//! A save is `APGD`, a CRC-32 of the rest, and a dictionary in Godot's binary form.

use super::Runtime;
use super::brain_source::install;
use super::goals::Goal;
use super::ids::{label_of_saved_name, value_of_saved_name};
use super::world::World;
use crate::convert::{by_name, dictionary, list, strings};
use crate::refusal::{Outcome, Refusal, log_refusal_once};
use crate::value::Value;
use appetite::{Brain, Crowd, Kind, Save};
use godot::classes::ProjectSettings;
use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

const MAGIC: &[u8] = b"APGD";
const FORMAT: i64 = 1;

pub struct Snapshot {
    crowd: appetite::Snapshot,
    goals: SavedGoals,
    remembered: Vec<(u64, Variant)>,
    /// By agent.
    given: HashMap<u64, Given>,
}

/// What the game has set for an agent.
struct Given {
    inputs: BTreeMap<String, Value>,
    facing: Option<[f32; 3]>,
    switches: BTreeMap<String, bool>,
}

/// By agent, kind and target.
type SavedGoals = BTreeMap<(u64, String, u64), Goal>;

impl Runtime {
    pub fn save(&self) -> Outcome<Vec<u8>> {
        self.give_all_waiting();
        // A payload that is or holds an object would not come back as itself.
        let is_plain = |value: &Variant| bytes_to_var(&var_to_bytes(value)) == *value;
        let goals = self.all_goals()?.into_iter();
        let goals = goals.map(|((agent, kind, id), goal)| {
            let payload = Some(goal.payload).filter(is_plain).unwrap_or_default();
            dictionary! { kind: kind, id: id as i64, agent: agent as i64, payload: payload, fields: strings(goal.fields.keys()), sensed: goal.was_sensed, follows: goal.follows }
        });
        let agents = self.agents.all().into_iter().map(|agent| {
            let given = agent.setup.inputs.borrow();
            let given = by_name(given.iter().map(|(name, value)| (&**name, value.variant())));
            let facing = agent.setup.facing.get().map(Vector3::from_array);
            dictionary! { id: agent.id as i64, given: given, facing: facing.map(|it| it.to_variant()).unwrap_or_default() }
        });
        let names = self.world.ids.saved_names().into_iter();
        let crowd = self.world.crowd()?.save().to_bytes();
        let contents = dictionary! {
            format: FORMAT,
            crowd: PackedByteArray::from(crowd),
            names: list(names.map(|(id, name)| dictionary! { id: id as i64, name: name })),
            links: list(goals),
            memories: list(agents),
        };
        let body = var_to_bytes(&contents.to_variant());
        let checksum = crc32fast::hash(body.as_slice());
        Ok([MAGIC, &checksum.to_le_bytes(), body.as_slice()].concat())
    }

    /// Gives the names of the saved agents that match none of the game's.
    pub fn load(&self, bytes: &[u8]) -> Outcome<Vec<String>> {
        self.world.check_free()?;
        self.give_all_waiting();
        let contents = decode(bytes)?;
        let save = Save::from_bytes(entry::<PackedByteArray>(&contents, "crowd").as_slice())?;
        let saved_names: HashMap<u64, String> = rows(&contents, "names")
            .iter()
            .map(|row| (id_entry(row, "id"), entry(row, "name")))
            .collect();

        // The game's present objects are matched by name. A node or value that is only a goal is looked up afresh.
        let present = self.world.ids.saved_names().into_iter();
        let mut present: HashMap<_, _> = present.map(|(id, name)| (name, id)).collect();
        let ids = &self.world.ids;
        let mut acquired = Vec::new();
        let mut find_id = |name: &String| {
            present.remove(name).or_else(|| {
                let value = value_of_saved_name(name).filter(|value| ids.find(value).is_none())?;
                acquired.push(ids.acquire(&value, ""));
                acquired.last().copied()
            })
        };
        let saved_agents = Vec::from_iter(save.agents().map(|id| id.get()));
        let mut new_ids = HashMap::new();
        let outcome = self.load_remapped(save, &contents, |old| {
            *new_ids.entry(old).or_insert_with(|| {
                let found = saved_names.get(&old).and_then(&mut find_id);
                found.unwrap_or_else(|| ids.unused_id())
            })
        });
        let outcome = outcome.and_then(|()| self.keep_remembered());
        acquired.into_iter().for_each(|id| ids.release(id));
        let is_unmatched = |old: &u64| {
            new_ids
                .get(old)
                .is_none_or(|&id| self.agents.get(id).is_none())
        };
        let name = |old| {
            saved_names
                .get(&old)
                .map_or("one with no path", |name| label_of_saved_name(name))
                .into()
        };
        outcome.map(|()| {
            saved_agents
                .into_iter()
                .filter(is_unmatched)
                .map(name)
                .collect()
        })
    }

    pub fn snapshot(&self) -> Outcome<Snapshot> {
        self.give_all_waiting();
        let given = self.agents.all().into_iter().map(|agent| {
            let inputs = agent.setup.inputs.borrow().clone();
            let facing = agent.setup.facing.get();
            let switches = agent.setup.switches.borrow().clone();
            (
                agent.id,
                Given {
                    inputs,
                    facing,
                    switches,
                },
            )
        });
        Ok(Snapshot {
            crowd: self.world.crowd()?.snapshot(),
            goals: self.all_goals()?,
            remembered: self.world.remembered.values(&self.world.ids),
            given: given.collect(),
        })
    }

    /// Emits no signal, since the game rewinds its own side.
    pub fn restore(&self, snapshot: &Snapshot) -> Outcome {
        self.world.crowd_mut()?.restore(&snapshot.crowd);
        // The snapshot has the brains of its own time.
        let sources = self.brains.borrow().all();
        for view in sources.iter().filter_map(|source| source.view()) {
            log_refusal_once(self.command(|crowd| Ok(install(crowd, &view.brain)?)));
        }
        let world = &self.world;
        world.remembered.replace(&snapshot.remembered, &world.ids);
        self.reconcile(snapshot.goals.clone())?;
        self.keep_remembered()?;
        self.events.clear();
        for agent in self.agents.all() {
            let crowd = self.world.crowd()?;
            let doing = crowd.agent(agent.id).ok().and_then(|agent| agent.doing());
            let run = doing.and_then(|run| agent.start_run(run, None, &crowd));
            drop(crowd);
            self.events.restore(&agent, run, &self.steps);
            if let Some(given) = snapshot.given.get(&agent.id) {
                agent.setup.inputs.replace(given.inputs.clone());
                agent.setup.facing.set(given.facing);
                agent.setup.switches.replace(given.switches.clone());
            }
        }
        Ok(())
    }

    pub fn start_recording(&self, path: &str) -> Outcome {
        let file = ProjectSettings::singleton().globalize_path(path);
        let started = self.world.crowd_mut()?.start_recording_to(file.to_string());
        started.or_else(|cause| Refusal::because(format!("cannot record to {path}: {cause}")))?;
        self.is_recording.set(true);
        Ok(())
    }

    pub fn stop_recording(&self) -> Outcome {
        let stopped = self.world.crowd_mut()?.stop_recording();
        self.is_recording.set(false);
        let refuse = |cause| Refusal::because(format!("the recording has stopped short: {cause}"));
        stopped.or_else(refuse)
    }

    fn load_remapped(
        &self,
        save: Save,
        contents: &VarDictionary,
        mut new_id: impl FnMut(u64) -> u64,
    ) -> Outcome {
        // The first release kept each step's time in the agent's row, and not in the crowd's save.
        let agent_rows = rows(contents, "memories");
        let step_times = HashMap::<_, _>::from_iter(agent_rows.iter().filter_map(|row| {
            let elapsed = Duration::try_from_secs_f64(row.get("step_elapsed")?.try_to().ok()?);
            Some((id_entry(row, "id"), elapsed.ok()?))
        }));
        let save = save
            .with_step_elapsed(|agent| step_times.get(&agent.get()).copied())
            .remap_agents(|old| new_id(old.get()).into())?
            .remap_targets(|_, old| new_id(old.get()).into())?
            .retain_agents(|id| self.agents.get(id.get()).is_some());
        let saved_agents = HashSet::<_>::from_iter(save.agents().map(|id| id.get()));
        let present_goals = self.all_goals()?;
        let mut goals = present_goals.clone();
        goals.retain(|(agent, ..), _| !saved_agents.contains(agent));
        // The first release also listed the shared targets here, under agent 0.
        let links = rows(contents, "links");
        for row in links.iter().filter(|row| id_entry(row, "agent") != 0) {
            let Some(agent) = self.agents.get(new_id(id_entry(row, "agent"))) else {
                continue;
            };
            let kind: String = entry(row, "kind");
            let id = match self.world.targets.kinds.grid(&kind) {
                Some(_) => id_entry(row, "id"),
                None => new_id(id_entry(row, "id")),
            };
            let target = agent.target_value(&kind, id.into());
            let key = (agent.id, kind, id);
            // A payload that could not be saved is replaced by the one that the goal has now.
            let saved_payload = row.get("payload").filter(|payload| !payload.is_nil());
            let present_payload = present_goals.get(&key).map(|goal| goal.payload.clone());
            let fields: PackedStringArray = entry(row, "fields");
            let goal = Goal {
                payload: saved_payload.or(present_payload).unwrap_or(target.clone()),
                target,
                fields: fields
                    .as_slice()
                    .iter()
                    .map(|name| (name.to_string(), 0.0))
                    .collect(),
                position: None,
                capacity: None,
                follows: entry(row, "follows"),
                was_sensed: entry(row, "sensed"),
            };
            goals.insert(key, goal);
        }
        // The running actions' ends need the time, and the load replaces the clocks.
        for agent in self.agents.all() {
            agent.clock();
        }
        add_missing_brains(&mut *self.world.crowd_mut()?, &save)?;
        self.world.crowd_mut()?.load_keeping_others(&save)?;
        self.reconcile(goals)?;
        for row in agent_rows {
            let Some(agent) = self.agents.get(new_id(id_entry(&row, "id"))) else {
                continue;
            };
            let crowd = self.world.crowd()?;
            agent.goals.read_back(&crowd);
            agent.note_switches(&crowd);
            let facing = crate::body::coordinates(&row.get_or_nil("facing"));
            agent.setup.facing.set(facing);
            agent.setup.inputs.take();
            for (name, value) in entry::<VarDictionary>(&row, "given").iter_shared() {
                let input = Value::of(&value).map(|value| (name.to_string(), value));
                agent.setup.inputs.borrow_mut().extend(input);
            }
        }
        Ok(())
    }

    /// Makes a crowd from another time agree with the nodes that exist now. `goals` are that crowd's goals.
    fn reconcile(&self, goals: SavedGoals) -> Outcome {
        let agents = self.agents.all();
        let old_goals =
            Vec::from_iter(agents.iter().flat_map(|agent| agent.goals.by_target.take()));
        let World { ids, targets, .. } = &*self.world;
        let missing_targets = self.command(|crowd| {
            for ((agent_id, kind, id), goal) in goals {
                let is_point = targets.kinds.grid(&kind).is_some();
                if let Some(agent) = self.agents.get(agent_id)
                    && let Ok(kind) = crowd.handle::<Kind>(&kind)
                    && (is_point
                        || !ids.value(id).is_nil()
                        || agent.goals.memory(kind, id, crowd).is_some())
                {
                    if !is_point {
                        ids.acquire_id(id, &goal.target);
                    }
                    agent.goals.by_target.borrow_mut().insert((kind, id), goal);
                    // The goal may be on a removed target, so the next tick must check it.
                    targets.removed.borrow_mut().insert((kind, id));
                } else {
                    _ = crowd.remove_goal(agent_id, &kind, id);
                }
            }
            // The points of a grid have no nodes.
            let kinds = targets.kinds.names().into_iter();
            for kind in kinds.filter(|kind| targets.kinds.grid(kind).is_none()) {
                for id in crowd.targets(&kind).unwrap_or_default() {
                    if targets.get(&kind, id.get()).is_none() {
                        crowd.remove_target(&kind, id)?;
                    }
                }
            }
            for id in Vec::from_iter(crowd.agents().map(|agent| agent.id())) {
                if self.agents.get(id.get()).is_none() {
                    crowd.despawn(id);
                }
            }
            Ok(targets.filter(|target| matches!(crowd.target(&target.kind, target.id), Ok(None))))
        })?;
        old_goals
            .into_iter()
            .for_each(|((_, id), _)| ids.release(id));
        agents.iter().for_each(|agent| self.sync(agent));
        for target in missing_targets {
            self.world.read_target(&target);
        }
        // The other time may have had a target that is disabled now.
        for target in targets.filter(|target| target.is_withdrawn.take()) {
            target.is_disabled.set(false);
            self.world.set_disabled(&target, true);
        }
        let crowd = self.world.crowd()?;
        for agent in agents {
            agent.note_order_targets(&crowd);
        }
        Ok(())
    }

    /// Keeps the objects of all the memories that a crowd from another time has brought.
    fn keep_remembered(&self) -> Outcome {
        let world = &self.world;
        for kind in world.targets.kinds.remembered() {
            for agent in world.crowd()?.agents() {
                for id in agent.goals(kind)?.into_iter().map(|id| id.get()) {
                    world.remembered.keep(id, &world.ids.value(id), &world.ids);
                }
            }
        }
        Ok(())
    }

    fn all_goals(&self) -> Outcome<SavedGoals> {
        let crowd = self.world.crowd()?;
        let mut goals = SavedGoals::new();
        for agent in self.agents.all() {
            for (&(kind, id), goal) in &*agent.goals.by_target.borrow() {
                goals.insert((agent.id, crowd.name(kind).into(), id), goal.clone());
            }
        }
        Ok(goals)
    }
}

fn decode(bytes: &[u8]) -> Outcome<VarDictionary> {
    let rest = bytes.strip_prefix(MAGIC).unwrap_or_default();
    let Some((checksum, body)) = rest.split_first_chunk() else {
        return Refusal::because("these bytes are not from `Appetite.save_state`");
    };
    if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
        return Refusal::because("the save is damaged, or cut short");
    }
    let contents: VarDictionary = bytes_to_var(&body.into()).try_to().unwrap_or_default();
    match entry(&contents, "format") {
        FORMAT => Ok(contents),
        _ => Refusal::because("the save is from a newer Appetite: upgrade the addon"),
    }
}

fn entry<T: FromGodot + Default>(row: &VarDictionary, key: &str) -> T {
    row.get_or_nil(key).try_to().unwrap_or_default()
}

fn id_entry(row: &VarDictionary, key: &str) -> u64 {
    entry::<i64>(row, key) as u64
}

fn rows(contents: &VarDictionary, key: &str) -> Vec<VarDictionary> {
    let rows: VarArray = entry(contents, key);
    rows.iter_shared()
        .filter_map(|row| row.try_to().ok())
        .collect()
}

/// Adds a placeholder for each saved brain that no node has. Its agents are swapped right after the load.
fn add_missing_brains(crowd: &mut Crowd, save: &Save) -> Outcome {
    for name in save.brains() {
        if crowd.brain(name).is_err() {
            let brain = Brain::parse("[actions.missing]").and_then(|brain| brain.with_name(name));
            crowd.add_brain(brain.map_err(|error| Refusal::Because(error.to_string()))?)?;
        }
    }
    Ok(())
}
