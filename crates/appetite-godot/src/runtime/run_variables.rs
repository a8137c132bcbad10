//! Keeps a copy of a run's properties in a script on its `AppetiteRun`.
//!
//! With godot-rust's support for threads, a native getter makes a system call, and costs as much as ten reads of a script's variable.

use super::agent::Agent;
use super::prefetch::Lines;
use super::run::Run;
use godot::classes::GDScript;
use godot::prelude::*;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::Duration;

pub struct RunVariables {
    script: OnceCell<Gd<GDScript>>,
    /// The time of all ticks in nanoseconds, in an array that all runs share.
    shared_now: Array<i64>,
    fill: StringName,
    locate: StringName,
    started: StringName,
    step_started: StringName,
    is_timed: StringName,
    position: StringName,
    has_position: StringName,
}

impl Default for RunVariables {
    fn default() -> Self {
        Self {
            script: OnceCell::new(),
            shared_now: array![0],
            fill: "_fill".into(),
            locate: "_locate".into(),
            started: "_started".into(),
            step_started: "_step_started".into(),
            is_timed: "_is_timed".into(),
            position: "_position".into(),
            has_position: "_has_position".into(),
        }
    }
}

impl RunVariables {
    pub fn set_now(&self, now: Duration) {
        self.shared_now.clone().set(0, nanoseconds(now));
    }

    pub fn attach(&self, object: &Gd<Object>, run: &Run, agent: &Agent) {
        let mut object = object.clone();
        object.set_script(self.script.get_or_init(compile));
        let values = [
            run.step.action.to_variant(),
            run.step.name.to_variant(),
            (run.step.index as i64).to_variant(),
            run.step.kind.to_variant(),
            run.step.action_meta.to_variant(),
            run.step.meta.to_variant(),
            run.score.to_variant(),
            run.is_resumed.to_variant(),
            run.exit_reason_name().to_variant(),
            run.step_seconds().to_variant(),
            run.job.finishes_by_itself.to_variant(),
            run.agent.clone(),
            run.actor.clone(),
            run.target.clone(),
            self.shared_now.to_variant(),
        ];
        object.call(&self.fill, &values);
        self.follow_clock(&object, run, agent);
    }

    /// Where the variables lie that a script reads on every frame.
    pub fn locate(&self, object: &Gd<Object>) -> Option<Lines> {
        let found = Rc::new(Cell::new(None));
        let note = found.clone();
        // GDScript passes a variable by its address.
        let take = Callable::from_fn("take", move |arguments| {
            note.set(arguments.first().map(|first| Lines::of_variables(first)));
        });
        object.clone().call(&self.locate, &[take.to_variant()]);
        found.get()
    }

    /// To be called when the run ends, and when its agent is paused or goes on.
    pub fn follow_clock(&self, object: &Gd<Object>, run: &Run, agent: &Agent) {
        let mut object = object.clone();
        let is_timed = run.ended.get().is_none() && !agent.is_paused();
        object.set(&self.is_timed, &is_timed.to_variant());
        if is_timed {
            let spawned = nanoseconds(agent.world.now.get()) - nanoseconds(agent.clock());
            let time = |on_clock| (spawned + nanoseconds(on_clock)).to_variant();
            object.set(&self.started, &time(run.started));
            object.set(&self.step_started, &time(run.step_started));
        }
    }

    /// With `None`, the script asks for the position on each read.
    pub fn set_position(&self, object: &Gd<Object>, position: Option<[f32; 3]>) {
        let mut object = object.clone();
        object.set(&self.has_position, &position.is_some().to_variant());
        if let Some(position) = position {
            object.set(&self.position, &Vector3::from_array(position).to_variant());
        }
    }
}

fn nanoseconds(time: Duration) -> i64 {
    time.as_nanos() as i64
}

fn compile() -> Gd<GDScript> {
    let mut script = GDScript::new_gd();
    script.set_source_code(include_str!("run_variables.gd"));
    script.reload();
    script
}
