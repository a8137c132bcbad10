//! The targets that the whole crowd shares, each for as long as its node is in the tree and enabled.

use super::crowd_cell::CrowdCell;
use super::ids::Ids;
use super::kinds::Kinds;
use crate::convert::{Body, property};
use crate::refusal::{Outcome, log_once, log_refusal_once};
use appetite::{Kind, Target};
use godot::classes::Engine;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

#[derive(Default)]
pub struct Targets {
    pub kinds: Kinds,
    by_kind_and_id: RefCell<BTreeMap<(String, u64), Rc<SharedTarget>>>,
    /// The targets that were removed since the last tick. The crowd keeps the goals on them until the next.
    pub removed: RefCell<HashSet<(Kind, u64)>>,
    read_in_frame: Cell<Option<u64>>,
}

pub struct SharedTarget {
    pub id: u64,
    pub kind: String,
    object: Gd<Object>,
    pub body: Body,
    pub is_dynamic: Cell<bool>,
    pub capacity: Cell<Option<u32>>,
    pub payload: RefCell<Variant>,
    /// The fields that the game has set, which are not read from the object.
    pub given_fields: RefCell<BTreeMap<String, f32>>,
    /// A new target is read again before the next turn, by when its `_ready` has run.
    is_new: Cell<bool>,
    is_removed: Cell<bool>,
}

impl Targets {
    pub fn get(&self, kind: &str, id: u64) -> Option<Rc<SharedTarget>> {
        self.by_kind_and_id
            .borrow()
            .get(&(kind.into(), id))
            .cloned()
    }

    pub fn all(&self) -> Vec<Rc<SharedTarget>> {
        self.by_kind_and_id.borrow().values().cloned().collect()
    }

    /// Takes over an id that the caller has acquired. The crowd learns of the target when it is first read.
    pub fn add(
        &self,
        kind: &str,
        object: Gd<Node>,
        id: u64,
        ids: &Ids,
    ) -> Option<Rc<SharedTarget>> {
        if self.get(kind, id).is_some() {
            ids.release(id);
            let name = object.get_name();
            log_once(&format!(
                "{name} is a `{kind}` twice over: remove one AppetiteTarget"
            ));
            return None;
        }
        let target = Rc::new(SharedTarget {
            id,
            kind: kind.into(),
            body: Body::of(&object),
            object: object.upcast(),
            is_dynamic: Cell::default(),
            capacity: Cell::default(),
            payload: RefCell::default(),
            given_fields: RefCell::default(),
            is_new: Cell::new(true),
            is_removed: Cell::default(),
        });
        self.by_kind_and_id
            .borrow_mut()
            .insert((kind.into(), id), target.clone());
        Some(target)
    }

    /// The half of a removal that is allowed in a sensor. If this returns true, `remove_from_crowd` must follow.
    pub fn unlist(&self, target: &SharedTarget) -> bool {
        let key = (target.kind.clone(), target.id);
        !target.is_removed.replace(true) && self.by_kind_and_id.borrow_mut().remove(&key).is_some()
    }

    pub fn remove_from_crowd(&self, target: &SharedTarget, crowd: &CrowdCell, ids: &Ids) {
        if let Ok(mut crowd) = crowd.write()
            && let Ok(kind) = crowd.handle(&target.kind)
        {
            _ = crowd.remove_target(kind, target.id);
            self.removed.borrow_mut().insert((kind, target.id));
        }
        ids.release(target.id);
    }

    /// Reads the targets that may have changed, and removes those whose object has been freed.
    pub fn read_changed(&self, crowd: &CrowdCell, ids: &Ids) {
        let is_due = |target: &&Rc<SharedTarget>| {
            target.is_new.take() || target.is_dynamic.get() || !target.object.is_instance_valid()
        };
        let due = Vec::from_iter(
            self.by_kind_and_id
                .borrow()
                .values()
                .filter(is_due)
                .cloned(),
        );
        for target in due {
            // An object can be freed without its AppetiteTarget, if it is not that node's ancestor.
            if target.object.is_instance_valid() {
                self.read(&target, crowd);
            } else if self.unlist(&target) {
                self.remove_from_crowd(&target, crowd, ids);
            }
        }
    }

    /// Keeps questions about many agents from reading every target for each agent.
    pub fn read_once_a_frame(&self, crowd: &CrowdCell, ids: &Ids) {
        const FEW: usize = 64;
        let frame = Some(Engine::singleton().get_process_frames());
        if self.read_in_frame.replace(frame) != frame || self.by_kind_and_id.borrow().len() <= FEW {
            self.read_changed(crowd, ids);
        }
    }

    /// Copies a target's position and fields to the crowd, if some brain declares its kind.
    pub fn read(&self, target: &SharedTarget, crowd: &CrowdCell) {
        let Some(kind) = self.kinds.get(&target.kind) else {
            return;
        };
        let mut fields =
            Vec::from_iter(kind.fields.iter().filter_map(|field| {
                Some((field.handle, property(&target.object, &field.property)?))
            }));
        let position = target.body.position();
        // A property's getter may have removed the target.
        if target.is_removed.get() {
            return;
        }
        log_refusal_once(crowd.write().and_then(|mut crowd| {
            for (name, &value) in &*target.given_fields.borrow() {
                fields.extend(crowd.handle(name).ok().map(|field| (field, value)));
            }
            let update = Target::new(kind.handle, target.id).fields(&fields);
            let update = position.map_or(update, |position| update.at(position));
            let capacity = target.capacity.get();
            Ok(crowd.set_target(capacity.map_or(update, |capacity| update.capacity(capacity)))?)
        }));
    }

    pub fn set_field(
        &self,
        target: &SharedTarget,
        name: &str,
        value: f32,
        crowd: &CrowdCell,
    ) -> Outcome {
        if self.kinds.get(&target.kind).is_some() && !target.is_removed.get() {
            let fields = [(name, value)];
            crowd
                .write()?
                .set_target(Target::new(&target.kind, target.id).fields(&fields))?;
        }
        target.given_fields.borrow_mut().insert(name.into(), value);
        Ok(())
    }
}
