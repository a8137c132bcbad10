//! The kinds of target that the brains declare, and the fields to read for each.

use appetite::{Brain, Crowd, Field, Grid, InputInfo, Kind};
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
    /// The fields that are neither lazy nor measured in at least one brain.
    pub fields: Vec<FieldView>,
    /// The crowd's brains all agree on this.
    pub grid: Option<Grid>,
    /// Whether any brain has given the kind `forget` or `sight`.
    pub is_remembered: bool,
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

    pub fn name(&self, handle: Kind) -> Option<String> {
        let all = self.by_name.borrow();
        Some(
            all.iter()
                .find(|(_, kind)| kind.handle == handle)?
                .0
                .clone(),
        )
    }

    /// Lazy fields count too.
    pub fn has_field(&self, kind: &str, field: &str) -> bool {
        let brains = self.brains.borrow();
        let mut kinds = brains.values().flat_map(Brain::kinds);
        kinds.any(|it| it.name() == kind && it.fields().any(|it| it.name() == field))
    }

    pub fn grid(&self, name: &str) -> Option<Grid> {
        self.by_name.borrow().get(name)?.grid
    }

    pub fn remembered(&self) -> Vec<Kind> {
        let all = self.by_name.borrow();
        let kinds = all.values().filter(|kind| kind.is_remembered);
        kinds.map(|kind| kind.handle).collect()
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
                    grid: None,
                    is_remembered: false,
                    brain_count: 0,
                })
            });
            let view = Rc::make_mut(view);
            view.brain_count += 1;
            view.grid = kind.grid();
            view.is_remembered |= kind.forget().is_some();
            for field in kind.fields().filter(is_read) {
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
            for field in kind.fields().filter(is_read) {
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

fn is_read(field: &InputInfo) -> bool {
    !field.is_lazy() && !field.is_measured()
}

impl KindView {
    fn field_mut(&mut self, property: &StringName) -> Option<&mut FieldView> {
        self.fields
            .iter_mut()
            .find(|field| field.property == *property)
    }
}
