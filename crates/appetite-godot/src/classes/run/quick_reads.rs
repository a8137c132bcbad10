//! Lets scripts read a run without binding its object.
//!
//! With godot-rust's support for threads, each bind makes a system call, which costs as much as ten reads of a script's variable.
//! So the properties that never change are variables of a script on the object, and the others find the run in a table.

use super::{AppetiteRun, State, exit_reason, step_seconds};
use crate::convert::alive;
use godot::classes::GDScript;
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

thread_local! {
    static STATES: RefCell<HashMap<InstanceId, Weak<State>>> = RefCell::default();
    static SCRIPT: RefCell<Option<(Gd<GDScript>, StringName)>> = const { RefCell::new(None) };
}

/// Takes a run out of the table when it is dropped.
pub struct Entry(InstanceId);

impl Drop for Entry {
    fn drop(&mut self) {
        _ = STATES.try_with(|states| states.borrow_mut().remove(&self.0));
    }
}

impl State {
    /// Only the main thread has the table.
    pub fn of(object: &Gd<AppetiteRun>) -> Rc<Self> {
        let id = object.instance_id_unchecked();
        let listed = STATES.with_borrow(|states| states.get(&id)?.upgrade());
        listed.unwrap_or_else(|| object.bind().state.clone())
    }
}

pub fn prepare(object: &Gd<AppetiteRun>, state: &Rc<State>) {
    let id = object.instance_id_unchecked();
    STATES.with_borrow_mut(|states| states.insert(id, Rc::downgrade(state)));
    state.entry.get_or_init(|| Entry(id));

    let (script, fill) = SCRIPT.with_borrow_mut(|it| it.get_or_insert_with(compile).clone());
    let run = &state.run;
    let mut object = object.clone().upcast::<RefCounted>();
    object.set_script(&script);
    object.call(
        &fill,
        vslice![
            run.step.action,
            run.step.name,
            run.step.index as i64,
            run.step.kind,
            run.step.action_meta,
            run.step.meta,
            run.score,
            run.is_resumed,
            exit_reason(run),
            step_seconds(run),
            run.job.finishes_by_itself,
        ],
    );
}

/// The properties that handlers read on every frame. `None` leaves a property to its getter.
pub fn changing_property(object: &Gd<AppetiteRun>, property: &StringName) -> Option<Variant> {
    let name = property.chars();
    let is = |other: &str| name.len() == other.len() && other.chars().eq(name.iter().copied());
    let state = State::of(object);
    let run = &state.run;
    Some(match () {
        () if is("actor") => alive(&run.actor),
        () if is("agent") => alive(&run.agent),
        () if is("target") => alive(&run.target),
        () if is("payload") => state.payload(),
        () if is("elapsed") => state.seconds_since(run.started).to_variant(),
        () if is("step_elapsed") => state.seconds_since(run.step_started).to_variant(),
        () if is("target_position") => state.target_position().to_variant(),
        () if is("destination_position") => state.destination_position().to_variant(),
        () => return None,
    })
}

/// The script must go before the engine shuts GDScript down.
pub fn forget_run_script() {
    drop(SCRIPT.take());
}

fn compile() -> (Gd<GDScript>, StringName) {
    let mut script = GDScript::new_gd();
    script.set_source_code(include_str!("variables.gd"));
    script.reload();
    (script, "_fill".into())
}
