//! What a brain declares of jobs and of kinds of value. These are structs of their own, so that those of `describe` keep their sizes.

use crate::brain::Brain;
use crate::describe::tell;
use crate::raw::{Texts, nth};
use crate::status::Status;
use std::ffi::c_char;

/// The values that an input or a field can have.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ValuesInfo {
    pub size: u32,
    /// It is only ever 0 or 1.
    pub is_flag: bool,
    /// It is only ever a whole number, as a flag and a named value are too.
    pub is_whole: bool,
    /// The crowd works it out, so the game cannot set it.
    pub is_measured: bool,
    /// The names of its `values`, each of which stands for its index. There are none for a plain number.
    pub names: *const *const c_char,
    pub name_count: usize,
}

/// An action's partner, needs and exit steps.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ActionJobInfo {
    pub size: u32,
    /// It starts only by invitation or by order.
    pub is_invited: bool,
    /// The action that it invites its target to, or NULL.
    pub partner: *const c_char,
    pub need_count: usize,
    /// The names of its exit steps, each once.
    pub exits: *const *const c_char,
    pub exit_count: usize,
}

/// Where a step takes place, and who finishes it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StepJobInfo {
    pub size: u32,
    /// By `seconds` or by `meet`.
    pub finishes_by_itself: bool,
    /// The label of the need at whose first pick it takes place, or NULL.
    pub to: *const c_char,
}

/// One of an action's needs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NeedInfo {
    pub size: u32,
    pub label: *const c_char,
    pub kind: *const c_char,
    /// The action that it invites each pick to, or NULL.
    pub action: *const c_char,
    /// How many it picks.
    pub count: usize,
}

pub(crate) struct JobDescription {
    inputs: Vec<Values>,
    fields: Vec<Vec<Values>>,
    actions: Vec<Job>,
}

struct Values {
    info: ValuesInfo,
    _names: Vec<*const c_char>,
}

struct Job {
    info: ActionJobInfo,
    steps: Vec<StepJobInfo>,
    needs: Vec<NeedInfo>,
    _exits: Vec<*const c_char>,
}

impl JobDescription {
    pub fn new(brain: &appetite::Brain, texts: &mut Texts) -> Self {
        Self {
            inputs: brain.inputs().map(|it| Values::new(it, texts)).collect(),
            fields: brain
                .kinds()
                .map(|kind| kind.fields().map(|it| Values::new(it, texts)).collect())
                .collect(),
            actions: brain.actions().map(|it| Job::new(it, texts)).collect(),
        }
    }
}

impl Values {
    fn new(input: appetite::InputInfo, texts: &mut Texts) -> Self {
        let names = Vec::from_iter(input.values().map(|name| texts.keep(name)));
        Self {
            info: ValuesInfo {
                size: 0,
                is_flag: input.is_flag(),
                is_whole: input.is_whole(),
                is_measured: input.is_measured(),
                names: names.as_ptr(),
                name_count: names.len(),
            },
            _names: names,
        }
    }
}

impl Job {
    fn new(action: appetite::ActionInfo, texts: &mut Texts) -> Self {
        let exits = Vec::from_iter(action.exits().iter().map(|name| texts.keep(name)));
        let steps = Vec::from_iter(action.steps().map(|step| StepJobInfo {
            size: 0,
            finishes_by_itself: step.finishes_by_itself(),
            to: texts.keep_any(step.to()),
        }));
        let needs = Vec::from_iter(action.needs().map(|need| NeedInfo {
            size: 0,
            label: texts.keep(need.label()),
            kind: texts.keep(need.kind().name()),
            action: texts.keep_any(need.action()),
            count: need.count(),
        }));
        Self {
            info: ActionJobInfo {
                size: 0,
                is_invited: action.is_invited(),
                partner: texts.keep_any(action.partner()),
                need_count: needs.len(),
                exits: exits.as_ptr(),
                exit_count: exits.len(),
            },
            steps,
            needs,
            _exits: exits,
        }
    }
}

/// The values of one of a brain's inputs. The texts in this and the following last as long as the brain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_input_values(
    brain: Option<&Brain>,
    input: usize,
    info: *mut ValuesInfo,
) -> Status {
    unsafe {
        tell(brain, info, |it| {
            Ok(nth(&it.jobs.inputs, input, "input")?.info)
        })
    }
}

/// The values of one field of one of its kinds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_field_values(
    brain: Option<&Brain>,
    kind: usize,
    field: usize,
    info: *mut ValuesInfo,
) -> Status {
    unsafe {
        tell(brain, info, |it| {
            Ok(nth(nth(&it.jobs.fields, kind, "kind")?, field, "field")?.info)
        })
    }
}

/// The partner, needs and exit steps of one of its actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_action_job(
    brain: Option<&Brain>,
    action: usize,
    info: *mut ActionJobInfo,
) -> Status {
    unsafe {
        tell(brain, info, |it| {
            Ok(nth(&it.jobs.actions, action, "action")?.info)
        })
    }
}

/// Where one step of one of its actions takes place, and who finishes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_step_job(
    brain: Option<&Brain>,
    action: usize,
    step: usize,
    info: *mut StepJobInfo,
) -> Status {
    unsafe {
        tell(brain, info, |it| {
            nth(
                &nth(&it.jobs.actions, action, "action")?.steps,
                step,
                "step",
            )
            .copied()
        })
    }
}

/// One need of one of its actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_need(
    brain: Option<&Brain>,
    action: usize,
    need: usize,
    info: *mut NeedInfo,
) -> Status {
    unsafe {
        tell(brain, info, |it| {
            nth(
                &nth(&it.jobs.actions, action, "action")?.needs,
                need,
                "need",
            )
            .copied()
        })
    }
}
