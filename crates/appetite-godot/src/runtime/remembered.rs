//! Keeps the ids that agents may remember, after their targets and goals have let go of them.
//!
//! The crowd makes and forgets memories by itself, so it is asked now and then which are left.

use super::ids::Ids;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::time::Duration;

/// In the crowd's time, so that a game repeats exactly.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Remembered {
    /// Each of these has been acquired once.
    kept: RefCell<BTreeSet<u64>>,
    since_check: Cell<Duration>,
}

impl Remembered {
    pub fn keep(&self, id: u64, value: &Variant, ids: &Ids) {
        if self.kept.borrow_mut().insert(id) {
            ids.acquire_id(id, value);
        }
    }

    /// The memories of this id stay, with no object. So a node that comes back from a pool is new to everybody.
    pub fn release(&self, id: u64, ids: &Ids) {
        if self.kept.borrow_mut().remove(&id) {
            ids.release(id);
        }
    }

    pub fn values(&self, ids: &Ids) -> Vec<(u64, Variant)> {
        let kept = self.kept.borrow();
        kept.iter().map(|&id| (id, ids.value(id))).collect()
    }

    /// Keeps these ids in place of the present ones, for a crowd from another time.
    pub fn replace(&self, values: &[(u64, Variant)], ids: &Ids) {
        self.kept.take().into_iter().for_each(|id| ids.release(id));
        for (id, value) in values {
            self.keep(*id, value, ids);
        }
    }

    /// Lets a tick's time pass, and now and then releases the ids that nobody remembers.
    pub fn release_forgotten(
        &self,
        length: Duration,
        is_remembered: impl Fn(u64) -> bool,
        ids: &Ids,
    ) {
        self.since_check.update(|time| time + length);
        if self.since_check.get() >= CHECK_INTERVAL {
            self.since_check.take();
            let mut forgotten = Vec::from_iter(self.kept.borrow().iter().copied());
            forgotten.retain(|&id| !is_remembered(id));
            forgotten.into_iter().for_each(|id| self.release(id, ids));
        }
    }
}
