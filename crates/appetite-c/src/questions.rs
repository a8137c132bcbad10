//! What a game can ask a crowd. None of it changes anything.

use crate::crowd::{Crowd, Inner, Name, make_from, on};
use crate::explanation::Explanation;
use crate::raw::{Answer, duration, nth, put, put_list, room};
use crate::sensor::{Sensor, consult};
use crate::status::{Result, Status};
use crate::tick::Run;
use crate::{id_or_none, some};
use appetite::{Field, Input, Kind, Switch, TargetView};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

/// How one agent stands.
#[repr(C)]
pub struct AgentInfo {
    pub size: u32,
    pub brain: Name,
    /// Its `action` is 0 if the agent is idle.
    pub run: Run,
    /// Seconds since its action started, pauses aside.
    pub elapsed: f64,
    pub position: [f32; 3],
    pub is_locked: bool,
    pub is_ordered: bool,
    pub is_paused: bool,
}

/// What the game has said of a target.
#[repr(C)]
pub struct TargetInfo {
    pub size: u32,
    pub is_known: bool,
    pub has_position: bool,
    pub has_capacity: bool,
    pub position: [f32; 3],
    pub capacity: u32,
}

/// A target, and how far off it is.
#[repr(C)]
pub struct Nearby {
    pub target: u64,
    pub distance: f32,
}

/// An option that could not be scored.
#[repr(C)]
pub struct Invalid {
    pub size: u32,
    pub action: Name,
    pub agent: u64,
    /// Or APPETITE_NONE.
    pub target: u64,
    /// Which value is at fault. It lasts until the next call of appetite_crowd_invalid.
    pub message: *const c_char,
}

/// Lists all its agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_agents(
    crowd: Option<&Crowd>,
    agents: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        it.due.clear();
        it.due.extend(it.crowd.agents().map(|agent| agent.id()));
        put_list(
            unsafe { room(agents, capacity, "agents") }?,
            count,
            it.due.drain(..),
        )
    })
}

/// Lists, by id, the agents that the next tick of this length will find due, so that a game can update just their inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_due(
    crowd: Option<&Crowd>,
    seconds: f64,
    agents: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        it.crowd.due(duration(seconds)?, &mut it.due)?;
        put_list(
            unsafe { room(agents, capacity, "agents") }?,
            count,
            it.due.drain(..),
        )
    })
}

/// What an agent is doing, and where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_agent(
    crowd: Option<&Crowd>,
    agent: u64,
    info: *mut AgentInfo,
) -> Status {
    on(crowd, |it| {
        let answer = unsafe { Answer::new(info, "info") }?;
        let view = it.crowd.agent(agent)?;
        let (brain, doing) = (view.brain(), view.doing());
        answer.give(AgentInfo {
            size: 0,
            elapsed: view.elapsed().unwrap_or_default().as_secs_f64(),
            position: view.position(),
            is_locked: view.is_locked(),
            is_ordered: view.is_ordered(),
            is_paused: view.is_paused(),
            brain: it.name(brain),
            run: Run::new(it, agent, doing),
        })
    })
}

/// Seconds since an agent's current step began, pauses aside. 0 if it is idle.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_step_elapsed(
    crowd: Option<&Crowd>,
    agent: u64,
    seconds: Option<&mut MaybeUninit<f64>>,
) -> Status {
    on(crowd, |it| {
        put(
            seconds,
            "seconds",
            it.crowd
                .agent(agent)?
                .step_elapsed()
                .unwrap_or_default()
                .as_secs_f64(),
        )
    })
}

/// Seconds since an agent was spawned, pauses aside.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_clock(
    crowd: Option<&Crowd>,
    agent: u64,
    seconds: Option<&mut MaybeUninit<f64>>,
) -> Status {
    on(crowd, |it| {
        put(
            seconds,
            "seconds",
            it.crowd.agent(agent)?.clock().as_secs_f64(),
        )
    })
}

/// Lists, by id, all that an agent knows of a kind, or with APPETITE_NONE the shared targets. Of a grid, an agent
/// knows the points within the kind's `within`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_targets(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    ids: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let kind: Kind = it.handle(kind)?;
        let targets = match some(agent) {
            Some(agent) => it.crowd.agent(agent)?.targets(kind)?,
            None => it.crowd.targets(kind)?,
        };
        put_list(unsafe { room(ids, capacity, "ids") }?, count, targets)
    })
}

/// Lists, by id, an agent's goals of a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_goals(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    ids: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let kind: Kind = it.handle(kind)?;
        let goals = it.crowd.agent(agent)?.goals(kind)?;
        put_list(unsafe { room(ids, capacity, "ids") }?, count, goals)
    })
}

/// Whether an agent has a goal. An action that `consumes` removes one when it is done, unless it is a memory that is seen.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_has_goal(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    id: u64,
    has_goal: Option<&mut MaybeUninit<bool>>,
) -> Status {
    on(crowd, |it| {
        let kind: Kind = it.handle(kind)?;
        let goals = it.crowd.agent(agent)?.goals(kind)?;
        put(has_goal, "has_goal", goals.contains(&id.into()))
    })
}

/// A number that tells an agent from earlier ones that had its id. A change of brain keeps it.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_generation(
    crowd: Option<&Crowd>,
    agent: u64,
    generation: Option<&mut MaybeUninit<u32>>,
) -> Status {
    on(crowd, |it| {
        put(
            generation,
            "generation",
            it.crowd.agent(agent)?.generation(),
        )
    })
}

/// An agent's input, or with APPETITE_NONE a shared one: as last set, or its default. NaN if it has neither.
/// A measured input is worked out now.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_get(
    crowd: Option<&Crowd>,
    agent: u64,
    input: Name,
    value: Option<&mut MaybeUninit<f32>>,
) -> Status {
    on(crowd, |it| {
        let input: Input = it.handle(input)?;
        let found = match some(agent) {
            Some(agent) => it.crowd.agent(agent)?.input(input)?.unwrap_or(f32::NAN),
            None => it.crowd.shared(input)?,
        };
        put(value, "value", found)
    })
}

/// Whether an agent's switch for an action or a group is on.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_is_enabled(
    crowd: Option<&Crowd>,
    agent: u64,
    name: Name,
    is_on: Option<&mut MaybeUninit<bool>>,
) -> Status {
    on(crowd, |it| {
        let switch: Switch = it.handle(name)?;
        put(is_on, "is_on", it.crowd.agent(agent)?.is_enabled(switch)?)
    })
}

pub(crate) fn view(
    it: &mut Inner,
    agent: u64,
    kind: Name,
    id: u64,
) -> Result<Option<TargetView<'_>>> {
    let kind: Kind = it.handle(kind)?;
    Ok(match some(agent) {
        Some(agent) => it.crowd.agent(agent)?.target(kind, id),
        None => it.crowd.target(kind, id),
    }?)
}

/// A target as an agent knows it, or with APPETITE_NONE the shared one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_target(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    id: u64,
    info: *mut TargetInfo,
) -> Status {
    on(crowd, |it| {
        let answer = unsafe { Answer::new(info, "info") }?;
        let view = view(it, agent, kind, id)?;
        let position = view.and_then(|view| view.position());
        let capacity = view.and_then(|view| view.capacity());
        answer.give(TargetInfo {
            size: 0,
            is_known: view.is_some(),
            has_position: position.is_some(),
            has_capacity: capacity.is_some(),
            position: position.unwrap_or_default(),
            capacity: capacity.unwrap_or_default(),
        })
    })
}

/// A field of that target. NaN if there is no such target, or the field was never given.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_field(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    id: u64,
    field: Name,
    value: Option<&mut MaybeUninit<f32>>,
) -> Status {
    on(crowd, |it| {
        let field: Field = it.handle(field)?;
        let found = view(it, agent, kind, id)?
            .map(|view| view.field(field))
            .transpose()?;
        put(value, "value", found.flatten().unwrap_or(f32::NAN))
    })
}

/// Lists, by id, the agents that have a place on a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_claimants(
    crowd: Option<&Crowd>,
    kind: Name,
    id: u64,
    agents: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let kind: Kind = it.handle(kind)?;
        put_list(
            unsafe { room(agents, capacity, "agents") }?,
            count,
            it.crowd.claimants(kind, id)?,
        )
    })
}

/// Lists up to `capacity` targets of a kind that have room for an agent, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_nearest(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    targets: *mut Nearby,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let kind = it.handle::<Kind>(kind)?;
        let room = unsafe { room(targets, capacity, "targets") }?;
        let nearest = it.crowd.agent(agent)?.nearest(kind, capacity)?.into_iter();
        put_list(
            room,
            count,
            nearest.map(|(id, distance)| Nearby {
                target: id.get(),
                distance,
            }),
        )
    })
}

/// One of the invalid options that the last tick's report counted. Only the first 1,000 are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_invalid(
    crowd: Option<&Crowd>,
    index: usize,
    invalid: *mut Invalid,
) -> Status {
    on(crowd, |it| {
        let answer = unsafe { Answer::new(invalid, "invalid") }?;
        let found = nth(it.crowd.invalid(), index, "invalid option")?;
        it.texts = Default::default();
        answer.give(Invalid {
            size: 0,
            agent: found.agent().get(),
            target: id_or_none(found.target()),
            message: it.texts.keep(&found.to_string()),
            action: it.names.of_any(&it.crowd, Some(found.action())),
        })
    })
}

/// What an agent would choose now, and why. If there is a `sensor`, it is asked for every lazy value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_explain(
    crowd: Option<&Crowd>,
    agent: u64,
    sensor: Sensor,
    user: *mut c_void,
    explanation: Option<&mut MaybeUninit<*mut Explanation>>,
) -> Status {
    make_from(crowd, explanation, "explanation", |it| {
        let ask = |sense: appetite::Sense| consult(&mut it.names, sensor, user, sense);
        Ok(Explanation::new(&it.crowd.agent(agent)?.explain_with(ask)))
    })
}
