//! One choice from given values, with no crowd.

use crate::brain::Brain;
use crate::explanation::Explanation;
use crate::raw::{Answer, Slot, Text, need, read_struct, slice};
use crate::status::{Result, Status, guard};
use crate::{id_or_none, some};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A value, by name. For a switch, 0 is off.
#[repr(C)]
pub struct Setting {
    pub name: Text,
    pub value: f32,
}

/// A target of a situation.
#[repr(C)]
pub struct GivenTarget {
    pub kind: Text,
    pub id: u64,
    pub distance: f32,
    pub fields: *const Setting,
    pub field_count: usize,
}

/// The values for one choice. What is not given has its default.
#[repr(C)]
pub struct Situation {
    pub size: u32,
    pub inputs: *const Setting,
    pub input_count: usize,
    pub targets: *const GivenTarget,
    pub target_count: usize,
    /// Of actions and groups.
    pub switches: *const Setting,
    pub switch_count: usize,
    /// An action that the agent has just started, or NULL.
    pub running: Text,
    /// Its target, if it takes one.
    pub running_target: u64,
    /// Decides the draw, in a brain that has `variety`.
    pub seed: u64,
}

/// What was chosen.
#[repr(C)]
pub struct Chosen {
    pub size: u32,
    /// NULL if nothing is eligible. It lasts as long as the brain.
    pub action: *const c_char,
    /// Or APPETITE_NONE.
    pub target: u64,
    pub score: f32,
}

unsafe fn settings<'a>(
    first: *const Setting,
    count: usize,
    name: &str,
) -> Result<Vec<(&'a str, f32)>> {
    let settings = unsafe { slice(first, count, name) }?.iter();
    settings
        .map(|setting| Ok((setting.name.get("name")?, setting.value)))
        .collect()
}

unsafe fn read<'a>(brain: &Brain, given: *const Situation) -> Result<appetite::Situation<'a>> {
    let given: &'a Situation = unsafe { read_struct(given, "situation") }?;
    let mut situation = appetite::Situation::new().seed(given.seed);
    for (input, value) in unsafe { settings(given.inputs, given.input_count, "inputs") }? {
        situation = situation.set(input, value);
    }
    for (switch, value) in unsafe { settings(given.switches, given.switch_count, "switches") }? {
        situation = situation.enable(switch, value != 0.0);
    }
    for target in unsafe { slice(given.targets, given.target_count, "targets") }? {
        let fields = unsafe { settings(target.fields, target.field_count, "fields") }?;
        situation = situation.target(
            target.kind.get("kind")?,
            target.id,
            target.distance,
            &fields,
        );
    }
    let Some(running) = given.running.optional("running")? else {
        return Ok(situation);
    };
    let takes_target = brain
        .inner
        .action(running)
        .and_then(|action| action.target())
        .is_some();
    Ok(situation.running(
        running,
        some(given.running_target)
            .filter(|_| takes_target)
            .map(Into::into),
    ))
}

/// One choice, for a behaviour tree's node or a turn-based game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_decide(
    brain: Option<&Brain>,
    situation: *const Situation,
    choice: *mut Chosen,
) -> Status {
    guard(|| {
        let brain = need(brain, "brain")?;
        let answer = unsafe { Answer::new(choice, "choice") }?;
        let chosen = brain.inner.decide(unsafe { read(brain, situation) }?)?;
        let chosen = chosen.as_ref();
        let mut actions = brain.inner.actions().zip(&brain.description().actions);
        let action = chosen.and_then(|it| actions.find(|(action, _)| action.name() == it.action));
        answer.give(Chosen {
            size: 0,
            action: action.map_or(std::ptr::null(), |(_, (info, _))| info.name),
            target: id_or_none(chosen.and_then(|it| it.target)),
            score: chosen.map_or(0.0, |it| it.score),
        })
    })
}

/// The same choice, with every option and every value behind it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_explain(
    brain: Option<&Brain>,
    situation: *const Situation,
    explanation: Option<&mut MaybeUninit<*mut Explanation>>,
) -> Status {
    guard(|| {
        let slot = Slot::new(explanation, "explanation")?;
        let brain = need(brain, "brain")?;
        slot.fill(Explanation::new(
            &brain.inner.explain(unsafe { read(brain, situation) }?)?,
        ))
    })
}
