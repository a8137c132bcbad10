//! Finds a run by its object's id, since binding the object makes a system call.

use super::{AppetiteRun, State};
use crate::global::runtime;
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

thread_local!(static STATES: RefCell<HashMap<InstanceId, Weak<State>>> = RefCell::default());

/// Takes a run out of the table when it is dropped.
pub struct Entry(InstanceId);

impl Drop for Entry {
    fn drop(&mut self) {
        _ = STATES.try_with(|states| states.borrow_mut().remove(&self.0));
    }
}

impl State {
    pub fn list(self: &Rc<Self>, id: InstanceId) {
        STATES.with_borrow_mut(|states| states.insert(id, Rc::downgrade(self)));
        self.entry.get_or_init(|| Entry(id));
    }

    pub fn of(object: &Gd<AppetiteRun>) -> Rc<Self> {
        Self::by_id(object.instance_id_unchecked())
    }

    fn by_id(id: InstanceId) -> Rc<Self> {
        let listed = STATES.with_borrow(|states| states.get(&id)?.upgrade());
        // Only the main thread has the table.
        listed.unwrap_or_else(|| Gd::<AppetiteRun>::from_instance_id(id).bind().state.clone())
    }

    /// A position that will stand still is also copied to the run's script, which then asks no more.
    fn share_position(&self) {
        if let Some(agent) = self.performer()
            && self.run.keeps_position(&agent)
        {
            runtime().steps.share_position(&self.run);
        }
    }
}

// For `run_variables.gd`. Names that begin with `_` are left out of the editor's help.
#[godot_api(secondary)]
impl AppetiteRun {
    #[func]
    fn _find_payload(id: InstanceId) -> Variant {
        State::by_id(id).payload()
    }

    #[func]
    fn _find_target_position(id: InstanceId) -> Vector3 {
        let state = State::by_id(id);
        state.share_position();
        state.target_position()
    }

    #[func]
    fn _find_destination_position(id: InstanceId) -> Vector3 {
        let state = State::by_id(id);
        state.share_position();
        state.destination_position()
    }
}
