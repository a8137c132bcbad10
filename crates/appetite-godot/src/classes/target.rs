//! `AppetiteTarget`

use super::{AppetiteAgent, is_in_editor};
use crate::convert::{living, strings};
use crate::refusal::{answer, status};
use crate::stage::{Place, stage};
use crate::warnings;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Makes its parent something that agents can act on: a bed, a bush, an enemy.
///
/// The fields that brains declare for its kind are read from the parent's properties of the same
/// names, and the position from its transform, in 2D or 3D. It goes when it leaves the tree.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct AppetiteTarget {
    /// One that a brain declares under `targets`.
    #[export]
    #[var(set)]
    kind: StringName,
    /// How many agents may claim it at once. With -1, as their brains say.
    #[export(range = (-1.0, 100.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    capacity: i32,
    /// While this is off, agents do not know of it, and actions on it end.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// Whether it is read again whenever any agent thinks. Turn this off for what never changes, or call `refresh`.
    #[export]
    #[var(set)]
    #[init(val = true)]
    dynamic: bool,
    /// The node that it stands for, if not its parent.
    #[export]
    #[var(get, set)]
    object: Option<Gd<Node>>,
    /// What a save knows it by, if not its object's path.
    #[export]
    #[var(set)]
    stable_id: GString,
    /// Anything of yours, which a run on this target carries as its `payload`.
    #[var(set, usage_flags = [NIL_IS_VARIANT])]
    payload: Variant,
    /// The fields that the game has set, which outlast being switched off.
    fields: BTreeMap<String, f32>,
    place: Option<Rc<Place>>,
    is_inside: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for AppetiteTarget {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE | NodeNotification::EXIT_TREE => {
                self.is_inside = what == NodeNotification::ENTER_TREE;
                self.place_anew();
            }
            NodeNotification::EDITOR_PRE_SAVE | NodeNotification::APPLICATION_FOCUS_IN
                if is_in_editor() =>
            {
                self.place_anew()
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

impl AppetiteTarget {
    /// Removing a target and putting it back between two ticks interrupts nothing, as long as it keeps its id.
    fn place_anew(&mut self) {
        if is_in_editor() {
            return self.base_mut().update_configuration_warnings();
        }
        let object = self
            .get_object_node()
            .filter(|_| self.is_inside && self.enabled && !self.kind.is_empty());
        if object.is_none() && self.place.is_none() {
            return;
        }
        let stage = stage();
        let kind = self.kind.to_string();
        let stable_id = self.stable_id.to_string();
        let old = self.place.take();
        let reentrant = self.base_mut();
        let place = stage.replace_place(old, object.map(|object| (&*kind, object, &*stable_id)));
        drop(reentrant);
        self.place = place;
        self.describe();
    }

    fn describe(&mut self) {
        let Some(place) = self.place.clone() else {
            return;
        };
        place.is_dynamic.set(self.dynamic);
        place.capacity.set(self.capacity.try_into().ok());
        place.payload.replace(self.payload.clone());
        place.given.replace(self.fields.clone());
        let _reentrant = self.base_mut();
        stage().when_free(move |stage| place.read(stage));
    }
}

#[godot_api]
impl AppetiteTarget {
    #[func]
    fn set_kind(&mut self, kind: StringName) {
        self.kind = kind;
        self.place_anew();
    }

    #[func]
    fn set_capacity(&mut self, capacity: i32) {
        // The crowd keeps a capacity that it was once given.
        let is_unset = capacity < 0 && self.capacity >= 0;
        self.capacity = capacity;
        if is_unset {
            self.place_anew()
        } else {
            self.describe()
        }
    }

    #[func]
    fn set_enabled(&mut self, on: bool) {
        if std::mem::replace(&mut self.enabled, on) != on {
            self.place_anew();
        }
    }

    #[func]
    fn set_dynamic(&mut self, on: bool) {
        self.dynamic = on;
        self.describe();
    }

    #[func]
    fn set_stable_id(&mut self, stable_id: GString) {
        if let Some(place) = &self.place {
            stage().rename(place.id, &stable_id.to_string());
        }
        self.stable_id = stable_id;
    }

    #[func]
    fn get_object(&self) -> Option<Gd<Node>> {
        living(self.object.as_ref()?)
    }

    #[func]
    fn set_object(&mut self, object: Option<Gd<Node>>) {
        self.object = object;
        self.place_anew();
    }

    #[func]
    fn set_payload(&mut self, payload: Variant) {
        self.payload = payload;
        self.describe();
    }

    /// Gives a field a value. From then on, the object's property of that name is not read.
    #[func(gd_self)]
    fn set_field(mut this: Gd<Self>, name: String, value: f32) -> Error {
        let place = this.bind().place.clone();
        let outcome = place.map_or(Ok(()), |place| place.set_field(&stage(), &name, value));
        status(outcome.map(|()| _ = this.bind_mut().fields.insert(name, value)))
    }

    /// Reads its position and fields again, for one that is not `dynamic`.
    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        let place = this.bind().place.clone();
        if let Some(place) = place {
            stage().when_free(move |stage| place.read(stage));
        }
    }

    /// The agents that have a place on it.
    #[func]
    fn get_claimants(&self) -> Array<Gd<AppetiteAgent>> {
        let Some(place) = &self.place else {
            return Array::new();
        };
        let stage = stage();
        let ids = answer(
            stage
                .crowd()
                .map(|crowd| crowd.claimants(&place.kind, place.id).unwrap_or_default()),
        );
        ids.into_iter()
            .filter_map(|id| Some(stage.member(id.get())?.node.clone()))
            .collect()
    }

    /// The node that it stands for: its `object`, or else its parent.
    #[func]
    fn get_object_node(&self) -> Option<Gd<Node>> {
        self.object
            .as_ref()
            .map_or_else(|| self.base().get_parent(), living)
    }

    /// What the editor would warn of.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        strings(warnings::of_target(
            &self.kind.to_string(),
            stage().kind_names(),
        ))
    }
}
