//! What a brain declares. All its texts last as long as the brain.

use crate::brain::Brain;
use crate::describe_jobs::JobDescription;
use crate::describe_senses::KindSensesInfo;
use crate::raw::{Answer, Texts, need, nth};
use crate::status::{Status, guard};
use appetite::Meta;
use serde_json::Value;
use std::ffi::c_char;

/// A brain as a whole.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BrainInfo {
    pub size: u32,
    pub name: *const c_char,
    /// One file with no includes, which loads as an equal brain.
    pub toml: *const c_char,
    /// Its `meta` as JSON, or NULL. So it is wherever there is a `meta`.
    pub meta: *const c_char,
    /// The seconds between an agent's regular turns.
    pub interval: f64,
    pub input_count: usize,
    pub kind_count: usize,
    pub action_count: usize,
    pub group_count: usize,
}

/// An input, or a field of a kind of target.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct InputInfo {
    pub size: u32,
    pub name: *const c_char,
    pub meta: *const c_char,
    pub low: f32,
    pub high: f32,
    pub default_value: f32,
    pub is_lazy: bool,
    pub is_shared: bool,
}

/// A kind of target.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct KindInfo {
    pub size: u32,
    pub name: *const c_char,
    pub meta: *const c_char,
    pub field_count: usize,
    /// -1 for no limit.
    pub capacity: i64,
    /// Its ids are the ids of agents.
    pub is_agents: bool,
}

/// An action.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ActionInfo {
    pub size: u32,
    pub name: *const c_char,
    pub meta: *const c_char,
    /// The kind of target that it takes, or NULL.
    pub kind: *const c_char,
    /// 0 if it has no `steps`.
    pub step_count: usize,
}

/// A step of an action.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StepInfo {
    pub size: u32,
    pub name: *const c_char,
    pub meta: *const c_char,
}

/// A switch over several actions.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GroupInfo {
    pub size: u32,
    pub name: *const c_char,
    /// For a new agent.
    pub is_enabled: bool,
}

pub(crate) struct Description {
    whole: BrainInfo,
    inputs: Vec<InputInfo>,
    kinds: Vec<(KindInfo, Vec<InputInfo>)>,
    pub actions: Vec<(ActionInfo, Vec<StepInfo>)>,
    groups: Vec<GroupInfo>,
    pub jobs: JobDescription,
    /// For each kind.
    pub senses: Vec<KindSensesInfo>,
    _texts: Texts,
}

impl Description {
    pub fn new(brain: &appetite::Brain) -> Self {
        let mut kept = Texts::default();
        let size = 0;
        let texts = &mut kept;
        let meta = |texts: &mut Texts, meta: Option<&Meta>| {
            texts.keep_any(meta.map(|meta| json(meta).to_string()).as_deref())
        };
        let value = |texts: &mut Texts, it: appetite::InputInfo| InputInfo {
            size,
            name: texts.keep(it.name()),
            meta: meta(texts, it.meta()),
            low: *it.range().start(),
            high: *it.range().end(),
            default_value: it.default(),
            is_lazy: it.is_lazy(),
            is_shared: it.is_shared(),
        };
        let kinds = Vec::from_iter(brain.kinds().map(|it| {
            let kind = KindInfo {
                size,
                name: texts.keep(it.name()),
                meta: meta(texts, it.meta()),
                field_count: it.fields().len(),
                capacity: it.capacity().map_or(-1, i64::from),
                is_agents: it.is_agents(),
            };
            (kind, it.fields().map(|field| value(texts, field)).collect())
        }));
        let actions = Vec::from_iter(brain.actions().map(|it| {
            let action = ActionInfo {
                size,
                name: texts.keep(it.name()),
                meta: meta(texts, it.meta()),
                kind: texts.keep_any(it.target().map(|kind| kind.name())),
                step_count: it.steps().len(),
            };
            (
                action,
                it.steps()
                    .map(|step| StepInfo {
                        size,
                        name: texts.keep(step.name()),
                        meta: meta(texts, step.meta()),
                    })
                    .collect(),
            )
        }));
        Self {
            whole: BrainInfo {
                size,
                name: texts.keep(brain.name()),
                toml: texts.keep(&brain.to_toml()),
                meta: meta(texts, brain.meta()),
                interval: brain.interval().as_secs_f64(),
                input_count: brain.inputs().len(),
                kind_count: kinds.len(),
                action_count: actions.len(),
                group_count: brain.groups().len(),
            },
            inputs: brain.inputs().map(|input| value(texts, input)).collect(),
            groups: brain
                .groups()
                .map(|it| GroupInfo {
                    size,
                    name: texts.keep(it.name()),
                    is_enabled: it.is_enabled(),
                })
                .collect(),
            kinds,
            actions,
            jobs: JobDescription::new(brain, texts),
            senses: brain
                .kinds()
                .map(|it| KindSensesInfo::new(it, texts))
                .collect(),
            _texts: kept,
        }
    }
}

fn json(meta: &Meta) -> Value {
    match meta {
        Meta::Bool(flag) => (*flag).into(),
        Meta::Integer(number) => (*number).into(),
        Meta::Float(number) => (*number).into(),
        Meta::Text(text) | Meta::Datetime(text) => text.as_str().into(),
        Meta::List(items) => items.iter().map(json).collect(),
        table => table
            .as_table()
            .unwrap_or_default()
            .iter()
            .map(|(key, value)| (key.as_str(), json(value)))
            .collect(),
    }
}

pub(crate) unsafe fn tell<T>(
    brain: Option<&Brain>,
    info: *mut T,
    find: impl FnOnce(&Description) -> crate::status::Result<T>,
) -> Status {
    guard(|| unsafe { Answer::new(info, "info") }?.give(find(need(brain, "brain")?.description())?))
}

/// A brain's name, and how many of each thing it has. The texts in this and the following last as long as the brain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_info(
    brain: Option<&Brain>,
    info: *mut BrainInfo,
) -> Status {
    unsafe { tell(brain, info, |it| Ok(it.whole)) }
}

/// One of its inputs, in file order, as all these are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_input(
    brain: Option<&Brain>,
    input: usize,
    info: *mut InputInfo,
) -> Status {
    unsafe { tell(brain, info, |it| nth(&it.inputs, input, "input").copied()) }
}

/// One of its kinds of target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_kind(
    brain: Option<&Brain>,
    kind: usize,
    info: *mut KindInfo,
) -> Status {
    unsafe { tell(brain, info, |it| Ok(nth(&it.kinds, kind, "kind")?.0)) }
}

/// One field of one of its kinds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_field(
    brain: Option<&Brain>,
    kind: usize,
    field: usize,
    info: *mut InputInfo,
) -> Status {
    unsafe {
        tell(brain, info, |it| {
            nth(&nth(&it.kinds, kind, "kind")?.1, field, "field").copied()
        })
    }
}

/// One of its actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_action(
    brain: Option<&Brain>,
    action: usize,
    info: *mut ActionInfo,
) -> Status {
    unsafe { tell(brain, info, |it| Ok(nth(&it.actions, action, "action")?.0)) }
}

/// One step of one of its actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_step(
    brain: Option<&Brain>,
    action: usize,
    step: usize,
    info: *mut StepInfo,
) -> Status {
    unsafe {
        tell(brain, info, |it| {
            nth(&nth(&it.actions, action, "action")?.1, step, "step").copied()
        })
    }
}

/// One of its groups.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_group(
    brain: Option<&Brain>,
    group: usize,
    info: *mut GroupInfo,
) -> Status {
    unsafe { tell(brain, info, |it| nth(&it.groups, group, "group").copied()) }
}
