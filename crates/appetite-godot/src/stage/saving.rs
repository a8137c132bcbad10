//! Saves, snapshots and recordings: the crowd's own, and what ties their ids to the game's objects.
//!
//! A save is `APGD`, a CRC-32 of the rest, and a dictionary in Godot's binary form.

use super::goals::Goal;
use super::memory::Memory;
use super::things::revive;
use super::tick::scene_tree;
use super::{Member, Stage};
use crate::convert::{dictionary, list, strings};
use crate::refusal::{Outcome, Refusal};
use appetite::{Brain, Crowd, Error, Kind, Save, Snapshot};
use godot::classes::ProjectSettings;
use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use std::collections::{BTreeMap, HashMap};

const MAGIC: &[u8] = b"APGD";
const FORMAT: i64 = 1;

/// A moment to roll back to.
pub struct Moment {
    crowd: Snapshot,
    goals: Vec<(Link, Goal)>,
    places: Vec<Link>,
    memories: HashMap<u64, Memory>,
}

/// A target's kind and id, and if it is a goal, whose.
#[derive(Clone)]
struct Link {
    kind: String,
    id: u64,
    agent: Option<u64>,
}

impl Link {
    fn to_row(&self, goal: Option<&Goal>) -> VarDictionary {
        // A payload that is or holds an object would not come back as itself.
        let is_plain = |value: &Variant| bytes_to_var(&var_to_bytes(value)) == *value;
        dictionary! {
            kind: self.kind,
            id: self.id as i64,
            agent: self.agent.unwrap_or(0) as i64,
            payload: goal.map(|goal| goal.payload.clone()).filter(is_plain).unwrap_or_default(),
            fields: strings(goal.iter().flat_map(|goal| &goal.fields)),
        }
    }
}

impl Stage {
    pub fn save(&self) -> Outcome<Vec<u8>> {
        let goals = self.goal_links()?;
        let goals = goals.iter().map(|(link, goal)| link.to_row(Some(goal)));
        let places = self.place_links();
        let members = self.members();
        let names = self
            .things
            .borrow()
            .names()
            .map(|(id, name)| dictionary! { id: id as i64, name: name })
            .collect::<Vec<_>>();
        let contents = dictionary! {
            format: FORMAT,
            crowd: PackedByteArray::from(self.crowd()?.save().to_bytes()),
            names: list(names),
            links: list(goals.chain(places.iter().map(|link| link.to_row(None)))),
            memories: list(members.iter().map(|it| Memory::of(it).to_row(it.id))),
        };
        let rest = var_to_bytes(&contents.to_variant());
        Ok([
            MAGIC,
            &crc32fast::hash(rest.as_slice()).to_le_bytes(),
            rest.as_slice(),
        ]
        .concat())
    }

    pub fn load(&self, bytes: &[u8]) -> Outcome {
        self.must_be_free()?;
        let contents = unwrap(bytes)?;
        let rows = |key: &str| {
            let rows = contents
                .get_or_nil(key)
                .try_to::<VarArray>()
                .unwrap_or_default();
            Vec::from_iter(
                rows.iter_shared()
                    .filter_map(|row| row.try_to::<VarDictionary>().ok()),
            )
        };
        let number = |row: &VarDictionary, key: &str| {
            row.get_or_nil(key).try_to::<i64>().unwrap_or(0) as u64
        };
        let names = HashMap::<_, _>::from_iter(
            rows("names")
                .iter()
                .map(|row| (number(row, "id"), row.get_or_nil("name").to_string())),
        );
        let save = contents
            .get_or_nil("crowd")
            .try_to::<PackedByteArray>()
            .unwrap_or_default();
        let save = Save::from_bytes(save.as_slice())?;

        // What the game has now is matched by name. A node or a value that is only a goal is found again.
        let mut known =
            HashMap::<_, _>::from_iter(self.things.borrow().names().map(|(id, name)| (name, id)));
        let root = scene_tree()
            .and_then(|tree| tree.get_root())
            .map(Gd::upcast);
        let mut revived = Vec::new();
        let mut new_ids = HashMap::new();
        let mut new_id = |old: u64| {
            *new_ids.entry(old).or_insert_with(|| {
                let name = names.get(&old);
                if let Some(id) = name.and_then(|name| known.remove(name)) {
                    return id;
                }
                let value = name
                    .zip(root.as_ref())
                    .and_then(|(name, root)| revive(name, root));
                let mut things = self.things.borrow_mut();
                match value.filter(|value| things.find(value).is_none()) {
                    Some(value) => {
                        let id = things.hold(&value, "");
                        revived.push(id);
                        id
                    }
                    None => things.unused_id(),
                }
            })
        };
        let save = save.remap_agents(|old| new_id(old.get()).into());
        let save = save.and_then(|save| save.remap_targets(|_, old| new_id(old.get()).into()));
        let memories = Vec::from_iter(
            rows("memories")
                .iter()
                .map(|row| (new_id(number(row, "id")), Memory::from_row(row))),
        );
        let link_rows = rows("links");
        let links = Vec::from_iter(link_rows.iter().map(|row| {
            Link {
                kind: row.get_or_nil("kind").to_string(),
                id: new_id(number(row, "id")),
                agent: Some(number(row, "agent"))
                    .filter(|&agent| agent != 0)
                    .map(&mut new_id),
            }
        }));

        let outcome = save.map_err(Refusal::from).and_then(|save| {
            let mut crowd = self.crowd.borrow_mut();
            stand_in_for_missing_brains(&mut crowd, &save)?;
            crowd.load(&save)?;
            let goals = links
                .iter()
                .zip(&link_rows)
                .map(|(link, row)| (link.clone(), self.saved_goal(link, row, &crowd)));
            let goals = Vec::from_iter(goals);
            drop(crowd);
            self.reconcile(goals);
            for (id, memory) in &memories {
                self.member(*id).inspect(|member| memory.restore(member));
            }
            Ok(())
        });
        revived.into_iter().for_each(|id| self.release(id));
        outcome
    }

    pub fn snapshot(&self) -> Outcome<Moment> {
        Ok(Moment {
            crowd: self.crowd()?.snapshot(),
            goals: self.goal_links()?,
            places: self.place_links(),
            memories: self
                .members()
                .iter()
                .map(|member| (member.id, Memory::of(member)))
                .collect(),
        })
    }

    /// No signal tells of it: the game rewinds its own side.
    pub fn restore(&self, moment: &Moment) -> Outcome {
        self.command(|crowd| {
            crowd.restore(&moment.crowd);
            Ok::<_, Error>(())
        })?;
        self.post.take();
        self.reinstall_minds();
        let goals = moment
            .goals
            .iter()
            .map(|(link, goal)| (link.clone(), Some(goal.clone())));
        self.reconcile(
            goals
                .chain(moment.places.iter().map(|link| (link.clone(), None)))
                .collect(),
        );
        self.post.take();
        for member in self.members() {
            let crowd = self.crowd()?;
            let doing = crowd.agent(member.id).ok().and_then(|agent| agent.doing());
            let run = doing.and_then(|run| self.new_run(&member, run, &crowd, None, true));
            drop(crowd);
            member.run.replace(run.clone());
            member.tell_of(run);
            if let Some(memory) = moment.memories.get(&member.id) {
                memory.restore(&member);
            }
        }
        Ok(())
    }

    pub fn record(&self, path: &str) -> Outcome {
        self.must_be_free()?;
        let file = ProjectSettings::singleton().globalize_path(path);
        let started = self.crowd.borrow_mut().start_recording_to(file.to_string());
        started.or_else(|cause| Refusal::because(format!("cannot record to {path}: {cause}")))?;
        self.is_recording.set(true);
        Ok(())
    }

    pub fn stop_recording(&self) -> Outcome {
        self.command(|crowd| {
            self.is_recording.set(false);
            crowd.stop_recording().map_err(|cause| {
                Refusal::Because(format!("the recording has stopped short: {cause}"))
            })
        })
    }

    /// Makes a crowd from another time agree with the nodes that there are now. `links` are its targets and goals.
    fn reconcile(&self, links: Vec<(Link, Option<Goal>)>) {
        let mut crowd = self.crowd.borrow_mut();
        let members = self.members();
        let old = Vec::from_iter(members.iter().flat_map(|member| member.goals.take()));
        for (Link { kind, id, agent }, goal) in links {
            let goal = goal.filter(|_| !self.thing(id).is_nil());
            match (
                agent,
                agent.and_then(|agent| self.member(agent)),
                goal,
                crowd.handle::<Kind>(&kind),
            ) {
                (_, Some(member), Some(goal), Ok(kind)) => {
                    self.things.borrow_mut().hold(&goal.target, "");
                    member.goals.borrow_mut().insert((kind, id), goal);
                    // It may be one that was set aside.
                    self.cleared.borrow_mut().insert((kind, id));
                }
                (Some(agent), ..) => _ = crowd.remove_goal(agent, &kind, id),
                (None, ..) if self.place(&kind, id).is_none() => _ = crowd.remove_target(&kind, id),
                (None, ..) => {}
            }
        }
        let strangers = Vec::from_iter(
            crowd
                .agents()
                .map(|agent| agent.id())
                .filter(|id| self.member(id.get()).is_none()),
        );
        strangers.into_iter().for_each(|agent| crowd.despawn(agent));
        let is_missing = |place: &super::Place| {
            crowd
                .target(&place.kind, place.id)
                .is_ok_and(|it| it.is_none())
        };
        let missing = Vec::from_iter(self.places().into_iter().filter(|place| is_missing(place)));
        self.collect(&mut crowd);
        drop(crowd);
        old.into_iter().for_each(|((_, id), _)| self.release(id));
        members.iter().for_each(|member| member.settle(self));
        missing.iter().for_each(|place| place.read(self));
    }

    /// In place of a payload that could not be saved, it has the one that the game has given it since.
    fn saved_goal(&self, link: &Link, row: &VarDictionary, crowd: &Crowd) -> Option<Goal> {
        let member: &Member = &*self.member(link.agent?)?;
        let known = member
            .goals
            .borrow()
            .get(&(crowd.handle(&link.kind).ok()?, link.id))
            .cloned();
        let target = self.thing(link.id);
        let saved = row.get("payload").filter(|payload| !payload.is_nil());
        let fields: PackedStringArray = row.get_or_nil("fields").try_to().unwrap_or_default();
        Some(Goal {
            payload: saved
                .or(known.map(|goal| goal.payload))
                .unwrap_or(target.clone()),
            target,
            fields: fields.as_slice().iter().map(GString::to_string).collect(),
        })
    }

    fn goal_links(&self) -> Outcome<Vec<(Link, Goal)>> {
        let crowd = self.crowd()?;
        let mut links = BTreeMap::new();
        for member in self.members() {
            for (&(kind, id), goal) in &*member.goals.borrow() {
                links.insert((member.id, crowd.name(kind).to_owned(), id), goal.clone());
            }
        }
        Ok(links
            .into_iter()
            .map(|((agent, kind, id), goal)| {
                (
                    Link {
                        kind,
                        id,
                        agent: Some(agent),
                    },
                    goal,
                )
            })
            .collect())
    }

    fn place_links(&self) -> Vec<Link> {
        self.places()
            .iter()
            .map(|place| Link {
                kind: place.kind.clone(),
                id: place.id,
                agent: None,
            })
            .collect()
    }
}

fn unwrap(bytes: &[u8]) -> Outcome<VarDictionary> {
    let Some((checksum, rest)) = bytes
        .strip_prefix(MAGIC)
        .and_then(|rest| rest.split_first_chunk())
    else {
        return Refusal::because("these bytes are not from `Appetite.save_state`");
    };
    if u32::from_le_bytes(*checksum) != crc32fast::hash(rest) {
        return Refusal::because("the save is damaged, or cut short");
    }
    let contents: VarDictionary = bytes_to_var(&rest.into()).try_to().unwrap_or_default();
    match contents.get_or_nil("format").try_to() {
        Ok(FORMAT) => Ok(contents),
        _ => Refusal::because("the save is from a newer Appetite: upgrade the addon"),
    }
}

/// A saved agent whose brain no node has is about to be despawned, or given its node's brain.
fn stand_in_for_missing_brains(crowd: &mut Crowd, save: &Save) -> Outcome {
    for name in save.brains() {
        if crowd.brain(name).is_err() {
            let brain = Brain::parse("[actions.missing]").and_then(|brain| brain.with_name(name));
            crowd.add_brain(brain.map_err(|error| Refusal::Because(error.to_string()))?)?;
        }
    }
    Ok(())
}
