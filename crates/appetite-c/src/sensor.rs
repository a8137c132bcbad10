//! Asking the game for a lazy value.

use crate::crowd::Name;
use crate::id_or_none;
use crate::names::Names;
use crate::raw::{Answer, Text, put_list, room};
use crate::senses::Memory;
use crate::status::{Result, Status, guard};
use std::cell::Cell;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// A lazy value that a choice depends on.
#[repr(C)]
pub struct Sense {
    pub size: u32,
    /// Of the input or the field.
    pub name: Name,
    pub agent: u64,
    /// For a field, its target. For an input, APPETITE_NONE and 0.
    pub target: u64,
    pub kind: Name,
    /// What the value would be with no sensor. Return this if you have no answer.
    pub last_set: f32,
}

/// The two ends of a ray, for a sensor.
#[repr(C)]
pub struct SensePositions {
    pub size: u32,
    /// It is a field that is asked for, and its target has a position.
    pub has_target: bool,
    pub agent: [f32; 3],
    /// It may be a point of a grid. In a kind with `sight` it is where the shared target truly is, while there is one.
    pub target: [f32; 3],
}

/// Answers for a lazy value, on the thread that called. Of the crowd it may ask only appetite_crowd_spell,
/// appetite_sense_positions and appetite_sense_memories.
pub type Sensor = Option<unsafe extern "C" fn(user: *mut c_void, sense: *const Sense) -> f32>;

// The `appetite::Sense` that this thread's sensor is answering, or null. It is not reached through the
// caller's `Sense`, which may be a copy.
thread_local!(static ASKED: Cell<*const c_void> = const { Cell::new(std::ptr::null()) });

/// Calls the game's sensor, if it has one.
pub(crate) fn consult(
    names: &mut Names,
    sensor: Sensor,
    user: *mut c_void,
    asked: appetite::Sense,
) -> f32 {
    let Some(sensor) = sensor else {
        return asked.last_set();
    };
    let name = match (asked.input(), asked.field()) {
        (Some(input), _) => names.of(input, || asked.name()),
        (_, field) => field.map_or(0, |field| names.of(field, || asked.name())),
    };
    let sense = Sense {
        size: size_of::<Sense>() as u32,
        name,
        agent: asked.agent().get(),
        target: id_or_none(asked.target()),
        kind: asked.kind().map_or(0, |kind| {
            names.of(kind, || unreachable!("every brain's kinds are met"))
        }),
        last_set: asked.last_set(),
    };
    // A sensor may tick another crowd, whose sensor then runs inside it.
    let outer = ASKED.replace((&raw const asked).cast());
    // SAFETY: the caller vouches for its own function, which must return.
    let value = unsafe { sensor(user, &sense) };
    ASKED.set(outer);
    value
}

/// Runs some work on the sense that this thread's sensor is answering.
fn on_asked(work: impl FnOnce(&appetite::Sense) -> Result) -> Status {
    // SAFETY: it is null unless `consult` is further up this thread's stack, with that sense.
    guard(
        || match unsafe { ASKED.get().cast::<appetite::Sense>().as_ref() } {
            Some(asked) => work(asked),
            None => Status::Refused.because("only a sensor can ask about a sense"),
        },
    )
}

/// From inside a sensor: where the agent that asks is, and the target that it asks about. Anywhere else it is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_sense_positions(positions: *mut SensePositions) -> Status {
    on_asked(|asked| {
        let target = asked.position();
        unsafe { Answer::new(positions, "positions") }?.give(SensePositions {
            size: 0,
            has_target: target.is_some(),
            agent: asked.agent_position(),
            target: target.unwrap_or_default(),
        })
    })
}

/// From inside a sensor: as appetite_crowd_memories for the agent that asks, so that it can tell whether a point is hidden
/// from them. The kind is text, since a sensor cannot look a name up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_sense_memories(
    kind: Text,
    memories: *mut Memory,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on_asked(|asked| {
        let room = unsafe { room(memories, capacity, "memories") }?;
        put_list(room, count, Memory::all(asked.view(), kind.get("kind")?)?)
    })
}
