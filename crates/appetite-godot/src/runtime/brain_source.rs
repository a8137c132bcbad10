//! Where one brain comes from, and compiling it again when that changes.

use super::brain_view::BrainView;
use super::crowd_cell::CrowdCell;
use crate::refusal::{Outcome, log_error};
use crate::{brain_files, convert};
use appetite::{Brain, Crowd, Error};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A file, a resource, or a resource laid over a file.
pub struct BrainSource {
    /// The paths of the file and the resource, as Godot writes them.
    pub name: String,
    pub file: String,
    pub resource: Option<Gd<Resource>>,
    on_change: Callable,
    /// Whether the resource has changed since compiling began.
    pub is_stale: Rc<Cell<bool>>,
    /// The last brain that had no mistakes.
    view: RefCell<Option<Rc<BrainView>>>,
    files: RefCell<Vec<WatchedFile>>,
    mistakes: RefCell<String>,
}

struct WatchedFile {
    path: String,
    when_compiled: Option<Vec<u8>>,
    when_last_checked: Option<Vec<u8>>,
}

impl BrainSource {
    /// `notify` is called whenever the resource changes.
    pub fn new(
        name: String,
        file: String,
        mut resource: Option<Gd<Resource>>,
        notify: impl Fn() + 'static,
    ) -> Self {
        let is_stale = Rc::new(Cell::new(false));
        let flag = is_stale.clone();
        let on_change = Callable::from_fn("on_change", move |_| {
            flag.set(true);
            notify();
        });
        if let Some(resource) = &mut resource {
            resource.connect("changed", &on_change);
        }
        Self {
            name,
            file,
            resource,
            on_change,
            is_stale,
            view: RefCell::default(),
            files: RefCell::default(),
            mistakes: RefCell::default(),
        }
    }

    pub fn view(&self) -> Option<Rc<BrainView>> {
        self.view.borrow().clone()
    }

    /// A change counts once two checks in a row have seen it, so a half-written file is never compiled.
    pub fn has_changed_files(&self) -> bool {
        let mut has_changed = false;
        let mut is_steady = true;
        for file in &mut *self.files.borrow_mut() {
            let contents = brain_files::contents(&file.path);
            has_changed |= contents != file.when_compiled;
            is_steady &= contents == file.when_last_checked;
            file.when_last_checked = contents;
        }
        has_changed && is_steady
    }

    /// Gives the crowd the brain, and returns whether that is news. After a mistake, the old brain runs on.
    pub fn compile(&self, crowd: &CrowdCell) -> Outcome<bool> {
        self.is_stale.set(false);
        let loaded = brain_files::compose(&self.file, self.resource.as_ref());
        let sensors = convert::call_for_dictionary(self.resource.as_ref(), "_get_sensors");
        let handlers = convert::call_for_dictionary(self.resource.as_ref(), "_get_handlers");
        // The editor's edits arrive between a script's lines, so the resource may have been read half changed.
        if self.is_stale.get() && loaded.brain.is_err() {
            return Ok(false);
        }
        let watch = |path: String| {
            let contents = brain_files::contents(&path);
            WatchedFile {
                when_compiled: contents.clone(),
                when_last_checked: contents,
                path,
            }
        };
        self.files
            .replace(loaded.files.into_iter().map(watch).collect());
        // A name in the crowd cannot hold a slash.
        let name = self.name.replace("res://", "").replace('/', "\\");
        let rename = |brain: Brain| brain.with_name(&name).map_err(|error| error.to_string());
        let Ok(brain) = loaded
            .brain
            .and_then(rename)
            .inspect_err(|mistakes| self.report(mistakes))
        else {
            return Ok(false);
        };
        let was_broken = !self.mistakes.take().is_empty();
        let is_new = self.view().is_none_or(|view| view.brain != brain);
        install(&mut *crowd.write()?, &brain)?;
        let view = BrainView::new(brain, &*crowd.read()?, &sensors, &handlers)?;
        self.view.replace(Some(Rc::new(view)));
        Ok(is_new || was_broken)
    }

    fn report(&self, mistakes: &str) {
        if self.mistakes.replace(mistakes.into()) != mistakes {
            log_error(&match self.view() {
                Some(_) => format!("the old brain runs on: {mistakes}"),
                None => format!("an agent waits for its brain: {mistakes}"),
            });
            let arguments = [self.name.to_variant(), mistakes.to_variant()];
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
pub fn install(crowd: &mut Crowd, brain: &Brain) -> Result<(), Error> {
    match crowd.add_brain(brain.clone()) {
        Err(Error::BrainExists(_)) if crowd.brain(brain.name())? == brain => Ok(()),
        Err(Error::BrainExists(_)) => crowd.reload(brain.clone()).map(drop),
        added => added.map(drop),
    }
}
