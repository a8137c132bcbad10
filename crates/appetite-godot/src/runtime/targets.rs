//! The targets that the whole crowd shares, each for as long as its node is in the tree and enabled.

use super::kinds::Kinds;
use crate::bindings::Bindings;
use crate::body::Body;
use crate::value::Value;
use appetite::Kind;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

#[derive(Default)]
pub struct Targets {
    pub kinds: Kinds,
    /// By kind and id.
    by_key: RefCell<BTreeMap<(String, u64), Rc<SharedTarget>>>,
    /// Those of them that may need reading. Scenery drops out after its first tick, and then costs nothing.
    polled: RefCell<BTreeMap<(String, u64), Rc<SharedTarget>>>,
    /// The targets that were removed since the last tick. The crowd keeps the goals on them until the next.
    pub removed: RefCell<HashSet<(Kind, u64)>>,
    /// The targets whose node has been disabled since anybody last thought, by kind and id.
    pub newly_disabled: RefCell<BTreeSet<(String, u64)>>,
}

pub struct SharedTarget {
    pub id: u64,
    pub kind: String,
    pub object: Gd<Object>,
    pub body: Body,
    pub is_dynamic: Cell<bool>,
    /// Whether the object is the node's ancestor, and so cannot be freed without it.
    pub is_freed_with_node: Cell<bool>,
    pub capacity: Cell<Option<u32>>,
    pub payload: RefCell<Variant>,
    /// The fields that the game has set, which are not read from the object.
    pub given_fields: RefCell<BTreeMap<String, Value>>,
    pub bindings: Rc<Bindings>,
    /// Whether the node's process mode is disabled.
    pub is_disabled: Cell<bool>,
    /// Whether the crowd has lost the target for that. It keeps its id, so a paused agent can go on with it later.
    pub is_withdrawn: Cell<bool>,
    /// A new target is read again before the next turn, by when its `_ready` has run.
    pub is_new: Cell<bool>,
    pub is_removed: Cell<bool>,
}

impl Targets {
    pub fn get(&self, kind: &str, id: u64) -> Option<Rc<SharedTarget>> {
        self.by_key.borrow().get(&(kind.into(), id)).cloned()
    }

    pub fn len(&self) -> usize {
        self.by_key.borrow().len()
    }

    pub fn filter(&self, is_wanted: impl Fn(&SharedTarget) -> bool) -> Vec<Rc<SharedTarget>> {
        let all = self.by_key.borrow();
        Vec::from_iter(all.values().filter(|target| is_wanted(target)).cloned())
    }

    /// To be called when a target has become new or dynamic.
    pub fn poll(&self, target: &Rc<SharedTarget>) {
        if !target.is_removed.get() {
            let key = (target.kind.clone(), target.id);
            self.polled.borrow_mut().insert(key, target.clone());
        }
    }

    /// The targets to read now, and those whose object has been freed.
    pub fn take_due(&self) -> Vec<Rc<SharedTarget>> {
        let mut due = Vec::new();
        self.polled.borrow_mut().retain(|_, target| {
            due.extend(target.take_is_due().then(|| target.clone()));
            target.is_dynamic.get() || !target.is_freed_with_node.get()
        });
        due
    }

    /// Takes over an id that the caller has acquired. The crowd learns of the target when it is first read.
    pub fn add(
        &self,
        kind: &str,
        object: Gd<Node>,
        id: u64,
        bindings: Rc<Bindings>,
    ) -> Rc<SharedTarget> {
        let target = Rc::new(SharedTarget {
            id,
            kind: kind.into(),
            body: Body::of(&object),
            object: object.upcast(),
            is_dynamic: Cell::default(),
            is_freed_with_node: Cell::default(),
            capacity: Cell::default(),
            payload: RefCell::default(),
            given_fields: RefCell::default(),
            bindings,
            is_disabled: Cell::default(),
            is_withdrawn: Cell::default(),
            is_new: Cell::new(true),
            is_removed: Cell::default(),
        });
        let key = (kind.into(), id);
        self.by_key.borrow_mut().insert(key, target.clone());
        target
    }

    /// The half of a removal that is allowed in a sensor. If this returns true, `World::remove_target` must follow.
    pub fn remove(&self, target: &SharedTarget) -> bool {
        let key = (target.kind.clone(), target.id);
        self.newly_disabled.borrow_mut().remove(&key);
        if target.is_removed.replace(true) {
            return false;
        }
        self.polled.borrow_mut().remove(&key);
        self.by_key.borrow_mut().remove(&key).is_some()
    }
}

impl SharedTarget {
    pub fn given_field(&self, name: &str) -> Option<Value> {
        self.given_fields.borrow().get(name).cloned()
    }

    /// Whether the crowd is to know of the target.
    pub fn is_offered(&self) -> bool {
        !self.is_removed.get() && !self.is_withdrawn.get()
    }

    pub fn take_is_due(&self) -> bool {
        self.is_new.take() || self.is_dynamic.get() || !self.object.is_instance_valid()
    }
}
