//! The sources of all brains: sharing them among agents, naming them, and finding which have changed.

use super::brain_source::{BrainSource, Serials};
use crate::brain_files;
use godot::prelude::*;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// How often brains' files are checked for edits, in real time.
const CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// A file and a resource.
type Origin = (String, Option<InstanceId>);

#[derive(Default)]
pub struct Brains {
    /// By serial number, which is their order of arrival.
    sources: BTreeMap<u64, Rc<BrainSource>>,
    serials: HashMap<Origin, u64>,
    last_serial: u64,
    /// For each path, the next number to give a source of that path, and the lower numbers that are free again.
    numbers: HashMap<String, (usize, BTreeSet<usize>)>,
    /// The sources whose resource has changed, and those that have lost an agent. A tick visits no others.
    stale: Serials,
    released: Serials,
    last_check: Option<Instant>,
}

/// An agent's share in a source. A resource is let go in the tick after its last handle is dropped.
pub struct BrainHandle {
    pub source: Rc<BrainSource>,
    released: Serials,
}

impl Drop for BrainHandle {
    fn drop(&mut self) {
        self.released.borrow_mut().insert(self.source.serial);
    }
}

impl Brains {
    /// Also returns whether the source is new, and so has yet to be compiled.
    pub fn open(&mut self, file: &str, resource: Option<Gd<Resource>>) -> (BrainHandle, bool) {
        let file = brain_files::full_path(file);
        let origin = (file.clone(), resource.as_ref().map(Gd::instance_id));
        let known = self.serials.get(&origin).copied();
        let serial = known.unwrap_or_else(|| self.add(file, resource));
        self.serials.insert(origin, serial);
        let source = self.sources[&serial].clone();
        let released = self.released.clone();
        (BrainHandle { source, released }, known.is_none())
    }

    pub fn all(&self) -> Vec<Rc<BrainSource>> {
        self.sources.values().cloned().collect()
    }

    /// Removes the resources that no agent uses. A plain file stays, so that its next agent need not compile it.
    pub fn take_unused(&mut self) -> Vec<Rc<BrainSource>> {
        let mut unused = Vec::new();
        for serial in self.released.take() {
            let source = &self.sources[&serial];
            if let Some(resource) = &source.resource
                && Rc::strong_count(source) == 1
            {
                let origin = (source.file.clone(), Some(resource.instance_id()));
                self.serials.remove(&origin);
                let (_, free) = self.numbers.entry(source.path.clone()).or_default();
                free.insert(source.number);
                unused.extend(self.sources.remove(&serial));
            }
        }
        unused
    }

    /// The sources that need compiling. Only the files of brains that have agents are checked.
    pub fn take_changed(&mut self, watches_files: bool) -> Vec<Rc<BrainSource>> {
        let mut changed = self.stale.take();
        let is_long_ago = |check: Instant| check.elapsed() >= CHECK_INTERVAL;
        if watches_files && self.last_check.is_none_or(is_long_ago) {
            self.last_check = Some(Instant::now());
            for (&serial, source) in &self.sources {
                if Rc::strong_count(source) > 1 && source.has_changed_files() {
                    changed.insert(serial);
                }
            }
        }
        let source = |serial| self.sources.get(serial).cloned();
        changed.iter().filter_map(source).collect()
    }

    fn add(&mut self, file: String, resource: Option<Gd<Resource>>) -> u64 {
        let path = match &resource {
            Some(resource) => format!("{file}+{}", resource.get_path()),
            None => file.clone(),
        };
        let (next, free) = self.numbers.entry(path.clone()).or_default();
        let number = free.pop_first().unwrap_or(*next);
        *next = (*next).max(number + 1);
        self.last_serial += 1;
        let serial = self.last_serial;
        let source = BrainSource::new(serial, path, number, file, resource, self.stale.clone());
        self.sources.insert(serial, Rc::new(source));
        serial
    }
}
