//! Tells those who keep a copy of a target's position that it may have changed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeBounds;

type Watcher = Box<dyn FnOnce()>;

/// By the target's id and then the agent's. Each is called once, perhaps while the crowd is borrowed.
#[derive(Default)]
pub struct Watchers(RefCell<BTreeMap<(u64, u64), Watcher>>);

impl Watchers {
    pub fn watch(&self, target: u64, agent: u64, watcher: impl FnOnce() + 'static) {
        self.0
            .borrow_mut()
            .insert((target, agent), Box::new(watcher));
    }

    pub fn target_changed(&self, target: u64) {
        self.call((target, 0)..=(target, u64::MAX));
    }

    pub fn goal_changed(&self, target: u64, agent: u64) {
        self.call((target, agent)..=(target, agent));
    }

    fn call(&self, keys: impl RangeBounds<(u64, u64)>) {
        let called = Vec::from_iter(self.0.borrow_mut().extract_if(keys, |_, _| true));
        called.into_iter().for_each(|(_, watcher)| watcher());
    }
}
