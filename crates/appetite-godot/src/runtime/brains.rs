//! The sources of all brains: sharing them among agents, naming them, and finding which have changed.

use super::brain_source::BrainSource;
use crate::brain_files;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// How often brains' files are checked for edits, in real time.
const CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// Each source has a serial number, which keeps them in their order of arrival.
#[derive(Default)]
pub struct Brains {
    entries: RefCell<BTreeMap<u64, Entry>>,
    serials: RefCell<HashMap<(String, Option<InstanceId>), u64>>,
    last_serial: Cell<u64>,
    /// The numbers that tell apart the sources of one path, by that path.
    suffixes: RefCell<HashMap<String, Suffixes>>,
    /// The sources that have changed or lost an agent. A tick visits no others.
    dirty: Rc<RefCell<BTreeSet<u64>>>,
    last_check: Cell<Option<Instant>>,
}

struct Entry {
    source: Rc<BrainSource>,
    path: String,
    suffix: usize,
}

#[derive(Default)]
struct Suffixes {
    count: usize,
    free: BTreeSet<usize>,
}

/// An agent's share in a source. A resource is let go in the tick after its last handle is dropped.
pub struct BrainHandle {
    pub source: Rc<BrainSource>,
    serial: u64,
    dirty: Rc<RefCell<BTreeSet<u64>>>,
}

impl Drop for BrainHandle {
    fn drop(&mut self) {
        self.dirty.borrow_mut().insert(self.serial);
    }
}

impl Brains {
    /// Also returns whether the source is new, and so has yet to be compiled.
    pub fn open(&self, file: &str, resource: Option<Gd<Resource>>) -> (BrainHandle, bool) {
        let key = (
            brain_files::full_path(file),
            resource.as_ref().map(Gd::instance_id),
        );
        let known = self.serials.borrow().get(&key).copied();
        let serial = known.unwrap_or_else(|| self.add(key.0.clone(), resource));
        self.serials.borrow_mut().insert(key, serial);
        let source = self.entries.borrow()[&serial].source.clone();
        (
            BrainHandle {
                source,
                serial,
                dirty: self.dirty.clone(),
            },
            known.is_none(),
        )
    }

    pub fn all(&self) -> Vec<Rc<BrainSource>> {
        Vec::from_iter(
            self.entries
                .borrow()
                .values()
                .map(|entry| entry.source.clone()),
        )
    }

    /// Lets go of the resources that no agent uses, and returns the sources that need compiling.
    pub fn take_changed(&self, watches_files: bool) -> Vec<Rc<BrainSource>> {
        let mut changed = BTreeMap::new();
        for serial in self.dirty.take() {
            self.remove_if_unused(serial);
            if let Some(entry) = self.entries.borrow().get(&serial)
                && entry.source.is_stale.get()
            {
                changed.insert(serial, entry.source.clone());
            }
        }
        let is_long_ago = |check: Instant| check.elapsed() >= CHECK_INTERVAL;
        if watches_files && self.last_check.get().is_none_or(is_long_ago) {
            self.last_check.set(Some(Instant::now()));
            for (&serial, Entry { source, .. }) in &*self.entries.borrow() {
                if Rc::strong_count(source) > 1 && source.has_changed_files() {
                    changed.insert(serial, source.clone());
                }
            }
        }
        changed.into_values().collect()
    }

    /// A brain is named by its paths. A resource that was made in code has no path, and gets the lowest free number.
    fn add(&self, file: String, resource: Option<Gd<Resource>>) -> u64 {
        let path = match &resource {
            Some(resource) => format!("{file}+{}", resource.get_path()),
            None => file.clone(),
        };
        let mut suffixes = self.suffixes.borrow_mut();
        let suffixes = suffixes.entry(path.clone()).or_default();
        let suffix = suffixes.free.pop_first().unwrap_or(suffixes.count);
        suffixes.count = suffixes.count.max(suffix + 1);
        let name = match suffix + usize::from(path.is_empty() || path.ends_with('+')) {
            0 => path.clone(),
            number => format!("{path}#{number}"),
        };
        self.last_serial.update(|serial| serial + 1);
        let serial = self.last_serial.get();
        let dirty = self.dirty.clone();
        let notify = move || _ = dirty.borrow_mut().insert(serial);
        let source = Rc::new(BrainSource::new(name, file, resource, notify));
        self.entries.borrow_mut().insert(
            serial,
            Entry {
                source,
                path,
                suffix,
            },
        );
        serial
    }

    /// A source that is only a file stays, so that its next agent need not compile it.
    fn remove_if_unused(&self, serial: u64) {
        let is_unused = |_: &u64, entry: &mut Entry| {
            Rc::strong_count(&entry.source) == 1 && entry.source.resource.is_some()
        };
        let unused = self
            .entries
            .borrow_mut()
            .extract_if(serial..=serial, is_unused)
            .next();
        if let Some((
            _,
            Entry {
                source,
                path,
                suffix,
            },
        )) = unused
        {
            let key = (
                source.file.clone(),
                source.resource.as_ref().map(Gd::instance_id),
            );
            self.serials.borrow_mut().remove(&key);
            self.suffixes
                .borrow_mut()
                .entry(path)
                .or_default()
                .free
                .insert(suffix);
        }
    }
}
