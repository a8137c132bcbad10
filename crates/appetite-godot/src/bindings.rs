//! Where inputs and fields are read from, if not from the property of their own name.

use crate::convert::{alive, label};
use crate::refusal::{Outcome, Refusal};
use godot::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

/// By the name of the input or the field. An empty path is kept, so that a scene can undo a binding that it inherits.
#[derive(Default)]
pub struct Bindings(RefCell<Vec<(StringName, Rc<Binding>)>>);

/// A path such as `Health:current`, `stats:speed` or `/root/Game:alarm`.
pub struct Binding {
    /// As the user wrote it.
    pub text: GString,
    /// What the path starts from, or null for the actor or the target's object.
    from: Variant,
    /// The part before the first colon, if there is a part after it.
    node: Option<NodePath>,
    /// The properties to follow from that node.
    of_node: NodePath,
    /// The whole path as properties, for when there is no such node.
    of_start: NodePath,
}

impl Bindings {
    pub fn set(&self, name: StringName, binding: Binding) {
        let mut all = self.0.borrow_mut();
        let place = all.iter().position(|(other, _)| *other == name);
        // The old binding is dropped after the borrow has ended, since dropping its object may run a script.
        let _replaced = place.map(|place| all.remove(place));
        all.push((name, Rc::new(binding)));
        drop(all);
    }

    pub fn get(&self, name: &StringName) -> Option<Rc<Binding>> {
        let all = self.0.borrow();
        let (_, binding) = all.iter().find(|(other, _)| other == name)?;
        (!binding.text.is_empty()).then(|| binding.clone())
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// The names whose binding a scene can store.
    pub fn stored_names(&self) -> Vec<StringName> {
        let all = self.0.borrow();
        let stored = all.iter().filter(|(_, binding)| binding.from.is_nil());
        stored.map(|(name, _)| name.clone()).collect()
    }

    /// Null if there is no such property. This may run a script's getter.
    pub fn read(&self, owner: &Gd<Object>, name: &StringName) -> Variant {
        if !owner.is_instance_valid() {
            return Variant::nil();
        }
        let Some(binding) = self.get(name) else {
            return owner.get(name);
        };
        let found = binding.locate(owner);
        found.map_or_else(Variant::nil, |(holder, path)| holder.get_indexed(path))
    }
}

impl Binding {
    /// A path may also be spelled as a script would, such as `$Health.current`.
    pub fn new(text: GString) -> Self {
        let written = text.to_string().replace('"', "");
        let written = written.trim().trim_start_matches('$');
        let (parents, last) = written.split_at(written.rfind('/').map_or(0, |slash| slash + 1));
        let dots = last.len() - last.trim_start_matches('.').len();
        let last = format!("{}{}", &last[..dots], last[dots..].replace('.', ":"));
        // Godot logs an error for a path with an empty part.
        let properties = |path: &str| {
            let parts = path.split(':').filter(|part| !part.is_empty());
            NodePath::from(&String::from_iter(parts.flat_map(|part| [":", part])))
        };
        let (node, rest) = last.split_once(':').unwrap_or_default();
        Self {
            text,
            from: Variant::nil(),
            node: (!node.is_empty()).then(|| NodePath::from(&format!("{parents}{node}"))),
            of_node: properties(rest),
            of_start: properties(&format!("{parents}{last}")),
        }
    }

    /// As a script gives it to `bind_input` or `bind_field`.
    pub fn given(text: GString, from: Option<&Variant>) -> Outcome<Self> {
        let from = from.cloned().unwrap_or_default();
        if !from.is_nil() && from.try_to::<Gd<Object>>().is_err() {
            return Refusal::because(format!(
                "the path `{text}` must start from a node or another object, not from {}",
                label(&from)
            ));
        }
        Ok(Self {
            from,
            ..Self::new(text)
        })
    }

    /// The object that has the property, and the path of properties from it. The node is looked up each time, so it may be replaced.
    pub fn locate(&self, owner: &Gd<Object>) -> Option<(Gd<Object>, &NodePath)> {
        let start: Gd<Object> = match self.from.is_nil() {
            true => owner.clone(),
            false => alive(&self.from).try_to().ok()?,
        };
        let node = self.node.as_ref().and_then(|path| {
            let start = start.clone().try_cast::<Node>().ok()?;
            (!path.is_absolute() || start.is_inside_tree()).then(|| start.get_node_or_null(path))?
        });
        Some(match node {
            Some(node) => (node.upcast(), &self.of_node),
            None => (start, &self.of_start),
        })
    }
}
