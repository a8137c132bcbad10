//! The kinds of target that the brains declare, and the fields to read for each.

use appetite::{Brain, Crowd, Field, Kind};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Declarations are counted, so that adding or replacing a brain never visits the other brains.
#[derive(Default)]
pub struct Kinds {
    by_name: RefCell<HashMap<String, Rc<KindView>>>,
    /// The brains that have been counted, by name.
    brains: RefCell<HashMap<String, Brain>>,
}

#[derive(Clone)]
pub struct KindView {
    pub handle: Kind,
    /// The fields that are not lazy in at least one brain.
    pub fields: Vec<FieldView>,
    brain_count: usize,
}

#[derive(Clone)]
pub struct FieldView {
    pub handle: Field,
    pub property: StringName,
    brain_count: usize,
}

impl Kinds {
    pub fn get(&self, name: &str) -> Option<Rc<KindView>> {
        self.by_name.borrow().get(name).cloned()
    }

    pub fn names(&self) -> Vec<String> {
        self.by_name.borrow().keys().cloned().collect()
    }

    /// Counts a brain in place of any of the same name. Returns whether a kind or a field is new.
    pub fn declare(&self, brain: &Brain, crowd: &Crowd) -> bool {
        let mut by_name = self.by_name.borrow_mut();
        let mut has_grown = false;
        for kind in brain.kinds() {
            let Ok(handle) = crowd.handle(kind.name()) else {
                continue;
            };
            let view = by_name.entry(kind.name().into()).or_insert_with(|| {
                has_grown = true;
                Rc::new(KindView {
                    handle,
                    fields: Vec::new(),
                    brain_count: 0,
                })
            });
            let view = Rc::make_mut(view);
            view.brain_count += 1;
            for field in kind.fields().filter(|field| !field.is_lazy()) {
                let property = StringName::from(field.name());
                if let Some(known) = view.field_mut(&property) {
                    known.brain_count += 1;
                } else if let Ok(handle) = crowd.handle(field.name()) {
                    has_grown = true;
                    view.fields.push(FieldView {
                        handle,
                        property,
                        brain_count: 1,
                    });
                }
            }
        }
        let replaced = self
            .brains
            .borrow_mut()
            .insert(brain.name().into(), brain.clone());
        for kind in replaced.iter().flat_map(Brain::kinds) {
            let Some(view) = by_name.get_mut(kind.name()).map(Rc::make_mut) else {
                continue;
            };
            for field in kind.fields().filter(|field| !field.is_lazy()) {
                if let Some(known) = view.field_mut(&field.name().into()) {
                    known.brain_count -= 1;
                }
            }
            view.fields.retain(|field| field.brain_count > 0);
            view.brain_count -= 1;
            if view.brain_count == 0 {
                by_name.remove(kind.name());
            }
        }
        has_grown
    }
}

impl KindView {
    fn field_mut(&mut self, property: &StringName) -> Option<&mut FieldView> {
        self.fields
            .iter_mut()
            .find(|field| field.property == *property)
    }
}
