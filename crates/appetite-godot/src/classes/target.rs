//! `AppetiteTarget`

use super::optional::Optional;
use super::{AppetiteAgent, binding_rows, is_in_editor};
use crate::bindings::{Binding, Bindings};
use crate::convert::{living, strings};
use crate::global::runtime;
use crate::refusal::{answer, log_once, status};
use crate::runtime::SharedTarget;
use crate::value::Value;
use crate::{declarations, warnings};
use appetite::{AgentId, Crowd};
use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use std::cell::Ref;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Makes its parent something that agents can act on: a bed, a bush, an enemy.
///
/// The fields that brains declare for its kind are read from the parent's properties of the same
/// names, and the position from its transform, in 2D or 3D. The target is removed when this node leaves the tree,
/// and for as long as its process mode is disabled. To read a field from elsewhere, bind it.
///
/// Actions on a disabled target end when any agent next thinks, so a level that is disabled as a whole goes on where it was.
/// To keep a target under a disabled node, set this node's own process mode to Pausable. Hiding a target changes nothing.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct AppetiteTarget {
    /// A kind that a brain declares under `targets`.
    #[export]
    #[var(set)]
    kind: StringName,
    /// How many agents may claim the target at once. With -1, their brains decide.
    #[export(range = (-1.0, 100.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    capacity: i32,
    /// While this is off, agents do not know of the target, and actions on it end. Memories of it fade as usual, unless it was in sight.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// Whether the target is read again whenever any agent thinks. Turn this off for what never changes, or call `refresh`.
    #[export]
    #[var(set)]
    #[init(val = true)]
    dynamic: bool,
    /// The node that the target stands for, if not its parent.
    #[export]
    #[var(get, set)]
    object: Option<Gd<Node>>,
    /// What a save knows the target by, if not its object's path.
    #[export]
    #[var(set)]
    stable_id: GString,
    /// Anything of yours, which a run on this target carries as its `payload`.
    #[var(set, usage_flags = [NIL_IS_VARIANT])]
    payload: Variant,
    /// The fields that the game has set, which outlast being switched off.
    fields: BTreeMap<String, Value>,
    bindings: Rc<Bindings>,
    target: Option<Rc<SharedTarget>>,
    is_inside: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for AppetiteTarget {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE | NodeNotification::EXIT_TREE => {
                self.is_inside = what == NodeNotification::ENTER_TREE;
                self.register();
                if !self.is_inside && !is_in_editor() {
                    self.leave_memories();
                }
            }
            NodeNotification::DISABLED | NodeNotification::ENABLED => self.push_process_mode(),
            NodeNotification::EDITOR_PRE_SAVE | NodeNotification::APPLICATION_FOCUS_IN
                if is_in_editor() =>
            {
                self.register()
            }
            _ => {}
        }
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        binding_rows::get(&self.bindings, &property)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let is_binding = binding_rows::set(&self.bindings, &property, &value);
        if is_binding {
            self.follow_bindings();
        }
        is_binding
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        binding_rows::default(&property)
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        let this = this.bind();
        let fields = || declarations::of_project().remove(&this.kind.to_string());
        binding_rows::list(&this.bindings, this.get_object_node(), || {
            fields().into_iter().flatten().collect()
        })
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

impl AppetiteTarget {
    /// Removing a target and putting it back between two ticks interrupts nothing, as long as the target keeps its id.
    fn register(&mut self) {
        if is_in_editor() {
            return self.base_mut().update_configuration_warnings();
        }
        let object = self
            .get_object_node()
            .filter(|_| self.is_inside && self.enabled && !self.kind.is_empty());
        if object.is_none() && self.target.is_none() {
            return;
        }
        let world = runtime().world.clone();
        let stable_id = self.stable_id.to_string();
        // The id is acquired before the old target releases it, so that the object keeps its id.
        let acquire = |object: &Gd<Node>| world.ids.acquire(&object.to_variant(), &stable_id);
        let id = object.as_ref().map(acquire);
        if let Some(old) = self.target.take().filter(|old| world.targets.remove(old)) {
            let _reentrant = self.base_mut();
            runtime().now_or_later(move |runtime| runtime.world.remove_target(&old));
        }
        let Some((id, object)) = id.zip(object) else {
            return;
        };
        let kind = self.kind.to_string();
        if world.targets.get(&kind, id).is_some() {
            world.ids.release(id);
            let name = object.get_name();
            return log_once(&format!(
                "{name} is a `{kind}` twice over: remove one AppetiteTarget"
            ));
        }
        let is_ancestor = object.is_ancestor_of(&self.to_gd());
        let target = world.targets.add(&kind, object, id, self.bindings.clone());
        target.is_freed_with_node.set(is_ancestor);
        self.target = Some(target);
        self.push_properties();
        self.push_process_mode();
    }

    fn follow_bindings(&mut self) {
        match is_in_editor() {
            true => self.base_mut().update_configuration_warnings(),
            false => self.push_properties(),
        }
    }

    fn push_process_mode(&mut self) {
        let Some(target) = self.target.clone().filter(|_| self.base().is_inside_tree()) else {
            return;
        };
        let is_disabled = is_disabled(self.to_gd().upcast());
        let _reentrant = self.base_mut();
        runtime().now_or_later(move |runtime| runtime.world.set_disabled(&target, is_disabled));
    }

    /// A target that is only switched off is the same one when it is back. One that has left the tree is not.
    fn leave_memories(&mut self) {
        let object = self.get_object_node();
        if let Some(id) = object.and_then(|it| runtime().world.ids.find(&it.to_variant())) {
            let _reentrant = self.base_mut();
            runtime().now_or_later(move |runtime| {
                runtime.world.remembered.release(id, &runtime.world.ids);
            });
        }
    }

    fn push_properties(&mut self) {
        let Some(target) = self.target.clone() else {
            return;
        };
        target.is_dynamic.set(self.dynamic);
        runtime().world.targets.poll(&target);
        target.capacity.set(self.capacity.try_into().ok());
        target.payload.replace(self.payload.clone());
        target.given_fields.replace(self.fields.clone());
        let _reentrant = self.base_mut();
        runtime().now_or_later(move |runtime| runtime.world.read_target(&target));
    }
}

#[godot_api]
impl AppetiteTarget {
    #[func]
    fn set_kind(&mut self, kind: StringName) {
        self.kind = kind;
        self.register();
        if is_in_editor() {
            self.base_mut()
                .call_deferred("notify_property_list_changed", &[]);
        }
    }

    #[func]
    fn set_capacity(&mut self, capacity: i32) {
        // Only removing the target clears its capacity in the crowd.
        let is_unset = capacity < 0 && self.capacity >= 0;
        self.capacity = capacity;
        if is_unset {
            self.register()
        } else {
            self.push_properties()
        }
    }

    #[func]
    fn set_enabled(&mut self, on: bool) {
        if std::mem::replace(&mut self.enabled, on) != on {
            self.register();
        }
    }

    #[func]
    fn set_dynamic(&mut self, on: bool) {
        self.dynamic = on;
        self.push_properties();
    }

    #[func]
    fn set_stable_id(&mut self, stable_id: GString) {
        if let Some(target) = &self.target {
            runtime().world.ids.set_stable_id(target.id, &stable_id);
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
        self.register();
    }

    #[func]
    fn set_payload(&mut self, payload: Variant) {
        self.payload = payload;
        self.push_properties();
    }

    /// Gives a field a number, a bool, or the name of one of its `values`. From then on, the object's property of that name is not read.
    #[func(gd_self)]
    fn set_field(mut this: Gd<Self>, name: String, value: Variant) -> Error {
        let target = this.bind().target.clone();
        status(Value::given(&name, &value).and_then(|value| {
            if let Some(target) = target {
                runtime().world.set_field(&target, &name, value.clone())?;
            }
            this.bind_mut().fields.insert(name, value);
            Ok(())
        }))
    }

    /// Has a field read from a path such as `Health:current`, which starts at the object or at `from`.
    /// An empty path is the object's property of the field's name. Either undoes `set_field`.
    #[func]
    fn bind_field(
        &mut self,
        name: String,
        path: GString,
        #[opt(default = Optional::default())] from: Optional,
    ) -> Error {
        status(Binding::given(path, from.given()).and_then(|binding| {
            if let Some(target) = &self.target {
                runtime().world.check_field(&target.kind, &name)?;
            }
            self.fields.remove(&name);
            self.bindings.set((&name).into(), binding);
            self.follow_bindings();
            Ok(())
        }))
    }

    /// Reads the position and fields again, for a target that is not `dynamic`.
    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        let target = this.bind().target.clone();
        if let Some(target) = target {
            runtime().now_or_later(move |runtime| runtime.world.read_target(&target));
        }
    }

    /// The agents that have claimed this target.
    #[func]
    fn get_claimants(&self) -> Array<Gd<AppetiteAgent>> {
        let Some(target) = &self.target else {
            return Array::new();
        };
        let runtime = runtime();
        let claimants = |crowd: Ref<Crowd>| crowd.claimants(&target.kind, target.id);
        let ids = answer(runtime.world.crowd().map(claimants).map(Result::ok));
        let agent = |id: AgentId| runtime.agents.get(id.get());
        let agents = ids.into_iter().flatten().filter_map(agent);
        agents.map(|agent| agent.node.clone().cast()).collect()
    }

    /// The node that the target stands for: its `object`, or else its parent.
    #[func]
    fn get_object_node(&self) -> Option<Gd<Node>> {
        self.object
            .as_ref()
            .map_or_else(|| self.base().get_parent(), living)
    }

    /// What the editor would warn of.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        let kinds = runtime().world.targets.kinds.names();
        let mut all = warnings::of_target(&self.kind.to_string(), kinds);
        if let Some(object) = self.get_object_node() {
            all.extend(warnings::of_bindings(
                &object.upcast(),
                &self.bindings,
                None,
            ));
        }
        strings(all)
    }
}

/// A node that cannot process may be only paused.
fn is_disabled(node: Gd<Node>) -> bool {
    let is_stopped = !node.can_process();
    let mut modes = std::iter::successors(Some(node), |node| node.get_parent())
        .map(|node| node.get_process_mode());
    is_stopped && modes.find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
}
