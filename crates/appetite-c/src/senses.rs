//! Facing, hearing, memories, cones and grids.

use crate::crowd::{Crowd, Inner, Name, command, on};
use crate::questions::view;
use crate::raw::{Answer, need, put, put_list, read_struct, room, slice};
use crate::status::{Result, Status};
use crate::tick::Run;
use crate::{NONE, id_or_none, some};
use appetite::{AgentView, Grid, Key, Kind, KindInfo, TargetView};
use std::mem::MaybeUninit;

/// A position or a direction, if there is one.
#[repr(C)]
pub struct Vector {
    pub size: u32,
    pub exists: bool,
    /// All 0 if there is none.
    pub xyz: [f32; 3],
}

/// News of a target for everybody in earshot, such as a gunshot or a footstep.
#[repr(C)]
pub struct Stimulus {
    pub size: u32,
    pub kind: Name,
    /// There need be no shared target of this id.
    pub id: u64,
    pub position: [f32; 3],
    /// It reaches this far, times an agent's `hearing`.
    pub radius: f32,
    /// Without one, each hearer becomes fully aware.
    pub has_awareness: bool,
    /// How much each hearer gains: above 0, and at most 1.
    pub awareness: f32,
    /// Two arrays of `field_count`.
    pub fields: *const Name,
    pub values: *const f32,
    pub field_count: usize,
}

/// What an agent remembers of a target.
#[repr(C)]
pub struct Memory {
    /// APPETITE_NONE if it remembers nothing of it, and then the rest is 0.
    pub target: u64,
    /// Seconds since it was last seen, heard or set.
    pub age: f64,
    /// How sure the agent is, from 0 to 1.
    pub awareness: f32,
    /// Where the agent believes it to be.
    pub position: [f32; 3],
    pub has_position: bool,
    /// It was in sight at the agent's last turn.
    pub is_seen: bool,
}

/// What an agent can see of a kind now. The cone's axis is appetite_crowd_facing.
#[repr(C)]
pub struct Cone {
    pub size: u32,
    /// Its brain gives the kind `sight`. Otherwise the rest is 0.
    pub has_sight: bool,
    pub range: f32,
    /// The whole cone, in degrees.
    pub angle: f32,
    /// The brain's `near`: within this, the angle does not matter.
    pub near_range: f32,
}

impl From<Option<[f32; 3]>> for Vector {
    fn from(vector: Option<[f32; 3]>) -> Self {
        Self {
            size: 0,
            exists: vector.is_some(),
            xyz: vector.unwrap_or_default(),
        }
    }
}

impl Memory {
    const NOTHING: Self = Self {
        target: NONE,
        age: 0.0,
        awareness: 0.0,
        position: [0.0; 3],
        has_position: false,
        is_seen: false,
    };

    pub(crate) fn all(agent: AgentView, kind: impl Key<Kind> + Copy) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for id in agent.goals(kind)? {
            found.extend(agent.target(kind, id)?.and_then(Self::of));
        }
        Ok(found)
    }

    fn of(target: TargetView) -> Option<Self> {
        let (memory, position) = (target.memory()?, target.position());
        Some(Self {
            target: target.id().get(),
            age: memory.age.as_secs_f64(),
            awareness: memory.awareness,
            position: position.unwrap_or_default(),
            has_position: position.is_some(),
            is_seen: memory.seen,
        })
    }
}

/// Turns an agent, which wakes nobody. The direction can have any length but 0. In 2D, give 0 for z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_facing(
    crowd: *mut Crowd,
    agent: u64,
    x: f32,
    y: f32,
    z: f32,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        Ok(it.crowd.set_facing(agent, [x, y, z])?)
    })
}

/// Turns several agents. `facings` has x, y and z for each. Refusals are as in appetite_crowd_set_many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_facings(
    crowd: *mut Crowd,
    agents: *const u64,
    count: usize,
    facings: *const f32,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let agents = unsafe { slice(agents, count, "agents") }?;
        let facings = unsafe { slice(facings.cast::<[f32; 3]>(), count, "facings") }?;
        let mut outcome = Ok(());
        for (&agent, &facing) in agents.iter().zip(facings) {
            outcome = outcome.and(it.crowd.set_facing(agent, facing));
        }
        Ok(outcome?)
    })
}

/// Wakes each agent in earshot, and gives it a memory of the target or adds to the one that it has. Some brain must
/// give the kind `forget` or `sight`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_emit(
    crowd: *mut Crowd,
    stimulus: *const Stimulus,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let given = unsafe { read_struct(stimulus, "stimulus") }?;
        unsafe { it.read_fields(given.fields, given.values, given.field_count) }?;
        let kind: Kind = it.handle(given.kind)?;
        let mut stimulus = appetite::Stimulus::new(kind, given.id, given.position, given.radius);
        if given.has_awareness {
            stimulus = stimulus.awareness(given.awareness);
        }
        Ok(it.crowd.emit(stimulus.fields(&it.fields))?)
    })
}

/// A shout: passes an agent's memory of a target on to those in earshot who know less. With no such memory, nothing happens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_tell(
    crowd: *mut Crowd,
    agent: u64,
    kind: Name,
    id: u64,
    radius: f32,
) -> Status {
    unsafe {
        command(crowd, kind, |it, kind: Kind| {
            it.tell(agent, kind, id, radius)
        })
    }
}

/// The way that an agent faces, with a length of 1. There is none until it is given one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_facing(
    crowd: Option<&Crowd>,
    agent: u64,
    facing: *mut Vector,
) -> Status {
    on(crowd, |it| {
        unsafe { Answer::new(facing, "facing") }?.give(it.crowd.agent(agent)?.facing().into())
    })
}

/// How far and how wide an agent sees a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_cone(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    cone: *mut Cone,
) -> Status {
    on(crowd, |it| {
        let answer = unsafe { Answer::new(cone, "cone") }?;
        let kind: Kind = it.handle(kind)?;
        let range = it.crowd.agent(agent)?.sight_range(kind)?;
        let sight = as_declared_for(it, agent, kind)?.and_then(KindInfo::sight);
        answer.give(Cone {
            size: 0,
            has_sight: sight.is_some(),
            range: range.unwrap_or_default(),
            angle: sight.map_or(0.0, |sight| sight.angle()),
            near_range: sight.map_or(0.0, |sight| sight.near()),
        })
    })
}

/// Where to go for the `run` of an event or an agent: where the agent now believes the step's target or pick to be, which may be
/// a memory or a point of a grid. Once the step is over, it is where the agent believes the action's target to be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_run_position(
    crowd: Option<&Crowd>,
    run: Option<&Run>,
    position: *mut Vector,
) -> Status {
    on(crowd, |it| {
        let answer = unsafe { Answer::new(position, "position") }?;
        let run = need(run, "run")?;
        let Ok(agent) = it.crowd.agent(run.agent) else {
            return answer.give(None.into());
        };
        let found = match agent.doing() {
            Some(doing) if doing.ticket().count() == run.ticket => agent.destination_position(),
            _ if run.kind == 0 => None,
            _ => view(it, run.agent, run.kind, run.target)?.and_then(|target| target.position()),
        };
        answer.give(found.into())
    })
}

/// What an agent remembers of one target.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_memory(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    id: u64,
    memory: Option<&mut MaybeUninit<Memory>>,
) -> Status {
    on(crowd, |it| {
        let kind: Kind = it.handle(kind)?;
        let found = it.crowd.agent(agent)?.target(kind, id)?;
        let found = found.and_then(Memory::of);
        put(memory, "memory", found.unwrap_or(Memory::NOTHING))
    })
}

/// Lists, by id, an agent's memories of a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_memories(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    memories: *mut Memory,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let room = unsafe { room(memories, capacity, "memories") }?;
        let kind: Kind = it.handle(kind)?;
        put_list(room, count, Memory::all(it.crowd.agent(agent)?, kind)?)
    })
}

/// Whether an agent's goals of a kind are memories, or with APPETITE_NONE those of any brain's agents.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_remembers(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    remembers: Option<&mut MaybeUninit<bool>>,
) -> Status {
    on(crowd, |it| {
        let kind: Kind = it.handle(kind)?;
        let fades = |declared: KindInfo| declared.forget().is_some();
        let found = match some(agent) {
            Some(agent) => as_declared_for(it, agent, kind)?.is_some_and(fades),
            None => declarations(it, kind).any(fades),
        };
        put(remembers, "remembers", found)
    })
}

/// Whether anybody has a memory of a target, or a goal on it. A memory can outlive its target, so keep what you know of a
/// removed target, and its id, until this says no.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_is_remembered(
    crowd: Option<&Crowd>,
    kind: Name,
    id: u64,
    is_remembered: Option<&mut MaybeUninit<bool>>,
) -> Status {
    on(crowd, |it| {
        let kind: Kind = it.handle(kind)?;
        let owners = it.crowd.goal_owners(kind, id)?;
        put(is_remembered, "is_remembered", !owners.is_empty())
    })
}

/// The id of the point of a grid that is nearest to a position. APPETITE_NONE beyond the grid's last point.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_nearest_point(
    crowd: Option<&Crowd>,
    kind: Name,
    x: f32,
    y: f32,
    z: f32,
    point: Option<&mut MaybeUninit<u64>>,
) -> Status {
    on(crowd, |it| {
        put(point, "point", id_or_none(grid(it, kind)?.point([x, y, z])))
    })
}

/// Where a point of a grid is, with `height` as the coordinate that is off its plane. There is none if the id is no point's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_point_position(
    crowd: Option<&Crowd>,
    kind: Name,
    point: u64,
    height: f32,
    position: *mut Vector,
) -> Status {
    on(crowd, |it| {
        let answer = unsafe { Answer::new(position, "position") }?;
        answer.give(grid(it, kind)?.position(point, [height; 3]).into())
    })
}

/// A kind as each of the crowd's brains declares it.
fn declarations(it: &Inner, kind: Kind) -> impl Iterator<Item = KindInfo<'_>> {
    let name = it.crowd.name(kind);
    it.crowd.brains().filter_map(move |brain| brain.kind(name))
}

fn as_declared_for(it: &Inner, agent: u64, kind: Kind) -> Result<Option<KindInfo<'_>>> {
    let brain = it.crowd.brain(it.crowd.agent(agent)?.brain())?;
    Ok(brain.kind(it.crowd.name(kind)))
}

fn grid(it: &mut Inner, kind: Name) -> Result<Grid> {
    let kind: Kind = it.handle(kind)?;
    match declarations(it, kind).find_map(KindInfo::grid) {
        Some(grid) => Ok(grid),
        None => Status::Refused.because(format!(
            "`{}` has no points: no brain gives that kind a `grid`",
            it.crowd.name(kind)
        )),
    }
}
