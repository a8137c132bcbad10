//! One step of one action, as scripts are told of it.

use super::brain_view::StepView;
use super::job::Job;
use appetite::{Kind, Reason, TargetId};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

#[derive(Clone)]
pub struct Run {
    pub agent: Variant,
    pub actor: Variant,
    pub target_key: Option<(Kind, TargetId)>,
    pub target: Variant,
    pub has_lost_target: Cell<bool>,
    /// The payload as last seen, which outlasts its goal or target.
    pub payload: RefCell<Variant>,
    pub in_crowd: appetite::Run,
    /// As it was when the step began.
    pub job: Job,
    pub exit_reason: Option<Reason>,
    pub step: Rc<StepView>,
    pub score: f32,
    pub is_resumed: bool,
    /// These three are readings of the crowd's clock for the agent, since a script can keep a run after its end.
    pub started: Duration,
    pub step_started: Duration,
    pub ended: Cell<Option<Duration>>,
}

/// A run, with the `AppetiteRun` that stands for it in scripts.
#[derive(Clone)]
pub struct ScriptRun {
    pub run: Rc<Run>,
    pub object: Variant,
    /// These two are copied from the run, since every frame asks them of every agent.
    pub has_handler: bool,
    pub is_untimed_exit: bool,
}
