//! Keeps the ids that agents may remember, after their targets and goals have let go of them.
//!
//! The crowd makes and forgets memories by itself, so it is asked now and then which are left.

use super::ids::Ids;
use appetite::Crowd;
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

    /// Lets a tick's time pass, and says whether to call `release_all_but` now.
    pub fn is_due_after(&self, length: Duration) -> bool {
        self.since_check.update(|time| time + length);
        self.since_check.get() >= CHECK_INTERVAL && !self.kept.borrow().is_empty()
    }

    pub fn release_all_but(&self, remembered: &BTreeSet<u64>, ids: &Ids) {
        self.since_check.take();
        let forgotten = Vec::from_iter(self.kept.borrow().difference(remembered).copied());
        forgotten.into_iter().for_each(|id| self.release(id, ids));
    }
}

/// Every id on which some agent has a goal of one of these kinds.
pub fn goal_ids(crowd: &Crowd, kinds: &[appetite::Kind]) -> BTreeSet<u64> {
    let goals = crowd
        .agents()
        .flat_map(|agent| kinds.iter().flat_map(move |&kind| agent.goals(kind)));
    goals.flatten().map(|id| id.get()).collect()
}
