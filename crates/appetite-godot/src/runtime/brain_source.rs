//! Where one brain comes from, and compiling it again when that changes.

use super::brain_view::BrainView;
use super::world::World;
use crate::refusal::{Outcome, log_error};
use crate::{brain_files, convert};
use appetite::{Brain, Crowd, Error};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

/// A shared set of sources, by serial number.
pub type Serials = Rc<RefCell<BTreeSet<u64>>>;

/// A file, a resource, or a resource laid over a file.
pub struct BrainSource {
    pub serial: u64,
    /// The paths of the file and the resource, as Godot writes them.
    pub path: String,
    /// Tells apart the sources of one path, counting from 0.
    pub number: usize,
    pub file: String,
    pub resource: Option<Gd<Resource>>,
    on_change: Callable,
    /// Has this source whenever its resource has changed since compiling began.
    stale: Serials,
    /// The last brain that had no mistakes.
    view: RefCell<Option<Rc<BrainView>>>,
    files: RefCell<Vec<brain_files::File>>,
    mistakes: RefCell<String>,
}

impl BrainSource {
    pub fn new(
        serial: u64,
        path: String,
        number: usize,
        file: String,
        mut resource: Option<Gd<Resource>>,
        stale: Serials,
    ) -> Self {
        let serials = stale.clone();
        let mark_stale = move |_: &[&Variant]| _ = serials.borrow_mut().insert(serial);
        let on_change = Callable::from_fn("on_change", mark_stale);
        if let Some(resource) = &mut resource {
            resource.connect("changed", &on_change);
        }
        Self {
            serial,
            path,
            number,
            file,
            resource,
            on_change,
            stale,
            view: RefCell::default(),
            files: RefCell::default(),
            mistakes: RefCell::default(),
        }
    }

    /// A brain is named by its paths. A resource that was made in code has no path, so it always shows a number.
    pub fn name(&self) -> String {
        match self.number + usize::from(self.path.is_empty() || self.path.ends_with('+')) {
            0 => self.path.clone(),
            number => format!("{}#{number}", self.path),
        }
    }

    pub fn view(&self) -> Option<Rc<BrainView>> {
        self.view.borrow().clone()
    }

    pub fn has_changed_files(&self) -> bool {
        brain_files::have_changed(&mut self.files.borrow_mut())
    }

    /// Gives the crowd the brain, and returns whether that is news. After a mistake, the old brain runs on.
    pub fn compile(&self, world: &World) -> Outcome<bool> {
        self.stale.borrow_mut().remove(&self.serial);
        let loaded = brain_files::compose(&self.file, self.resource.as_ref());
        let sensors = convert::call_for_dictionary(self.resource.as_ref(), "_get_sensors");
        let handlers = convert::call_for_dictionary(self.resource.as_ref(), "_get_handlers");
        let unit_inputs = convert::call_for_dictionary(self.resource.as_ref(), "_get_unit_inputs");
        // The editor's edits arrive between a script's lines, so the resource may have been read half changed.
        if self.stale.borrow().contains(&self.serial) && loaded.brain.is_err() {
            return Ok(false);
        }
        self.files.replace(loaded.files);
        // A name in the crowd cannot hold a slash.
        let name = self.name().replace("res://", "").replace('/', "\\");
        let rename = |brain: Brain| brain.with_name(&name).map_err(|error| error.to_string());
        let brain = loaded.brain.and_then(rename);
        let Ok(brain) = brain.inspect_err(|mistakes| self.report(mistakes)) else {
            return Ok(false);
        };
        // A brain with no mistakes can still disagree with another on a grid.
        let installed = install(&mut *world.crowd_mut()?, &brain);
        if let Err(error) = installed {
            self.report(&format!("{}: {error}", self.name()));
            return Ok(false);
        }
        let was_broken = !self.mistakes.take().is_empty();
        let is_new = self.view().is_none_or(|view| view.brain != brain);
        let view = BrainView::new(brain, &*world.crowd()?, &sensors, handlers, &unit_inputs)?;
        self.view.replace(Some(Rc::new(view)));
        Ok(is_new || was_broken)
    }

    fn report(&self, mistakes: &str) {
        if self.mistakes.replace(mistakes.into()) != mistakes {
            log_error(&match self.view() {
                Some(_) => format!("the old brain runs on: {mistakes}"),
                None => format!("an agent waits for its brain: {mistakes}"),
            });
            let arguments = [self.name().to_variant(), mistakes.to_variant()];
            convert::singleton().emit_signal("brain_failed", &arguments);
        }
    }
}

impl Drop for BrainSource {
    fn drop(&mut self) {
        if let Some(resource) = &mut self.resource {
            resource.disconnect("changed", &self.on_change);
        }
    }
}

/// Adds a brain to the crowd, or reloads the brain of the same name.
/// Brains with no agents make way if they disagree with it on a grid, as the last level's may.
pub fn install(crowd: &mut Crowd, brain: &Brain) -> Result<(), Error> {
    loop {
        let outcome = add_or_reload(crowd, brain);
        let Err(Error::GridsDiffer(kind)) = &outcome else {
            return outcome;
        };
        let rivals = crowd
            .brains()
            .filter(|it| it.name() != brain.name() && it.kind(kind).is_some());
        let rivals = Vec::from_iter(rivals.map(|it| it.name().to_owned()));
        // The crowd refuses to remove a brain that has agents.
        if !rivals.iter().any(|name| crowd.remove_brain(name).is_ok()) {
            return outcome;
        }
    }
}

fn add_or_reload(crowd: &mut Crowd, brain: &Brain) -> Result<(), Error> {
    match crowd.add_brain(brain.clone()) {
        Err(Error::BrainExists(_)) if crowd.brain(brain.name())? == brain => Ok(()),
        Err(Error::BrainExists(_)) => crowd.reload(brain.clone()).map(drop),
        added => added.map(drop),
    }
}
