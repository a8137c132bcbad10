//! The targets that the whole crowd shares, each for as long as its node is in the tree and enabled.

use super::{Member, Stage};
use crate::convert::{Body, number};
use crate::refusal::Outcome;
use appetite::{Kind, Target};
use godot::classes::Engine;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Place {
    pub id: u64,
    pub kind: String,
    object: Gd<Object>,
    body: Body,
    pub is_dynamic: Cell<bool>,
    pub capacity: Cell<Option<u32>>,
    pub payload: RefCell<Variant>,
    /// The fields that the game has set, and that are therefore not read from the object.
    pub given: RefCell<BTreeMap<String, f32>>,
    /// It is read once more before the next turn, by when its own `_ready` has run.
    pub(super) is_fresh: Cell<bool>,
    is_gone: Cell<bool>,
}

impl Stage {
    /// Takes one place away and adds another, of a kind, an object and a stable id. The same object keeps its id.
    pub fn replace_place(
        &self,
        old: Option<Rc<Place>>,
        new: Option<(&str, Gd<Node>, &str)>,
    ) -> Option<Rc<Place>> {
        let held = new.as_ref().map(|(_, object, stable_id)| {
            self.things
                .borrow_mut()
                .hold(&object.to_variant(), stable_id)
        });
        if let Some(old) = old {
            self.remove_place(old);
        }
        let ((kind, object, _), id) = new.zip(held)?;
        self.add_place(kind, object, id)
    }

    fn add_place(&self, kind: &str, object: Gd<Node>, id: u64) -> Option<Rc<Place>> {
        if self.place(kind, id).is_some() {
            self.release(id);
            self.complain_once(&format!(
                "{} is a `{kind}` twice over: remove one AppetiteTarget",
                object.get_name()
            ));
            return None;
        }
        let place = Rc::new(Place {
            id,
            kind: kind.into(),
            body: Body::of(&object),
            object: object.upcast(),
            is_dynamic: Cell::default(),
            capacity: Cell::default(),
            payload: RefCell::default(),
            given: RefCell::default(),
            is_fresh: Cell::new(true),
            is_gone: Cell::default(),
        });
        self.places
            .borrow_mut()
            .insert((kind.into(), id), place.clone());
        Some(place)
    }

    fn remove_place(&self, place: Rc<Place>) {
        if place.is_gone.replace(true) {
            return;
        }
        self.places
            .borrow_mut()
            .remove(&(place.kind.clone(), place.id));
        self.when_free(move |stage| {
            // Its kind may be one that no brain declares.
            if let Ok(kind) = stage.command(|crowd| {
                crowd.remove_target(&place.kind, place.id)?;
                crowd.handle(&place.kind)
            }) {
                stage.cleared.borrow_mut().insert((kind, place.id));
            }
            stage.release(place.id);
        });
    }

    /// After a tick: lets go of the goals that the crowd had set aside, and has now discarded.
    pub(super) fn drop_discarded_goals(&self) {
        let cleared = self.cleared.take();
        for member in if cleared.is_empty() {
            Vec::new()
        } else {
            self.members()
        } {
            member.drop_goals(self, |kind, id, _| {
                cleared.contains(&(kind, id))
                    && !matches!(
                        member.ask(|agent| Ok(agent.target(kind, id)?.is_some())),
                        Ok(true)
                    )
            });
        }
    }

    pub(super) fn place(&self, kind: &str, id: u64) -> Option<Rc<Place>> {
        self.places.borrow().get(&(kind.into(), id)).cloned()
    }

    /// Where an agent knows a target to be. A shared one that moves is where it is now, even between turns.
    pub fn position_of(
        &self,
        member: &Member,
        kind: Kind,
        kind_name: &str,
        id: u64,
    ) -> Option<[f32; 3]> {
        let is_goal = member.goals.borrow().contains_key(&(kind, id));
        let moving = self
            .place(kind_name, id)
            .filter(|place| place.is_dynamic.get() && !is_goal);
        let kept = || {
            member
                .ask(|agent| Ok(agent.target(kind, id)?.and_then(|target| target.position())))
                .ok()?
        };
        moving.and_then(|place| place.body.position()).or_else(kept)
    }

    pub(super) fn places(&self) -> Vec<Rc<Place>> {
        self.places.borrow().values().cloned().collect()
    }

    pub(super) fn read_places(&self) {
        let is_due = |place: &&Rc<Place>| {
            place.is_fresh.take() || place.is_dynamic.get() || !place.object.is_instance_valid()
        };
        let due = Vec::from_iter(self.places.borrow().values().filter(is_due).cloned());
        due.iter().for_each(|place| place.read(self));
    }

    /// So that asking about many agents does not read every target for each.
    pub(super) fn read_places_once_a_frame(&self) {
        const FEW: usize = 64;
        let frame = Engine::singleton().get_process_frames() + 1;
        if self.places_read_in.replace(frame) != frame || self.places.borrow().len() <= FEW {
            self.read_places();
        }
    }

    /// `None` if it has no such property. This may run a script's getter.
    pub(super) fn property(&self, object: &Gd<Object>, name: &StringName) -> Option<f32> {
        let value = object.is_instance_valid().then(|| object.get(name))?;
        let number = number(&value);
        if number.is_none() && !value.is_nil() {
            self.complain_once(&format!(
                "a brain reads the property `{name}`, which must be a float, an int or a bool"
            ));
        }
        number
    }
}

impl Place {
    /// Brings the crowd up to date on it. It waits if no brain declares its kind yet.
    pub fn read(self: &Rc<Self>, stage: &Stage) {
        // An object that is not its node's ancestor can go without it.
        if !self.object.is_instance_valid() {
            return stage.remove_place(self.clone());
        }
        let Some(kind) = stage.kind(&self.kind) else {
            return;
        };
        let read = kind
            .fields
            .iter()
            .filter_map(|(field, name)| Some((*field, stage.property(&self.object, name)?)));
        let mut fields = Vec::from_iter(read);
        let position = self.body.position();
        if self.is_gone.get() {
            return;
        }
        stage.complain_of(stage.command(|crowd| {
            for (name, &value) in &*self.given.borrow() {
                fields.extend(crowd.handle(name).ok().map(|field| (field, value)));
            }
            let target = Target::new(kind.handle, self.id).fields(&fields);
            let target = position.map_or(target, |position| target.at(position));
            crowd.set_target(
                self.capacity
                    .get()
                    .map_or(target, |capacity| target.capacity(capacity)),
            )
        }));
    }

    pub fn set_field(&self, stage: &Stage, name: &str, value: f32) -> Outcome {
        if stage.kind(&self.kind).is_some() && !self.is_gone.get() {
            stage.command(|crowd| {
                crowd.set_target(Target::new(&self.kind, self.id).fields(&[(name, value)]))
            })?;
        }
        self.given.borrow_mut().insert(name.into(), value);
        Ok(())
    }
}
