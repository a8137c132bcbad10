//! The names behind a crowd's handles.

use crate::error::Error;
use crate::event::Label;
use crate::hash::Map;
use crate::ids::{Action, Handle, Key, Kind, LISTS, Step};
use crate::store::clone_in_place;
use std::sync::Arc;

/// Names are only ever added, so that no handle expires. One can be *forgotten*: commands then
/// refuse it, until it is declared again.
#[derive(Clone, Default)]
pub(crate) struct Names {
    lists: [List; LISTS],
    /// What events can be about. The queue holds only their numbers.
    pub labels: Vec<Label>,
    label_numbers: Map<(Action, Option<Kind>, Option<Step>, u8), usize>,
}

#[derive(Clone, Default)]
struct List {
    names: Vec<Arc<str>>,
    known: Vec<bool>,
    indices: Map<Arc<str>, usize>,
}

impl Names {
    pub fn declare<H: Handle>(&mut self, name: &str) -> H {
        let handle: H = self.mention(name);
        self.lists[H::LIST].known[handle.index()] = true;
        handle
    }

    /// Gives a name a handle, without making it known.
    pub fn mention<H: Handle>(&mut self, name: &str) -> H {
        H::at(self.lists[H::LIST].mention(name))
    }

    pub fn label(
        &mut self,
        action: Action,
        kind: Option<Kind>,
        step: Option<Step>,
        step_index: u8,
    ) -> Label {
        let number = *self
            .label_numbers
            .entry((action, kind, step, step_index))
            .or_insert_with(|| {
                let code = (self.labels.len() as u32) << 8 | u32::from(step_index);
                self.labels.push(Label {
                    action,
                    kind,
                    step,
                    code,
                });
                self.labels.len() - 1
            });
        self.labels[number]
    }

    pub fn mention_all(&mut self, other: &Self) {
        for (list, other) in self.lists.iter_mut().zip(&other.lists) {
            other.names.iter().for_each(|name| _ = list.mention(name));
        }
    }

    pub fn forget<H: Handle>(&mut self, handle: H) {
        self.lists[H::LIST].known[handle.index()] = false;
    }

    #[inline]
    pub fn resolve<H: Handle>(&self, key: &impl Key<H>) -> Result<H, Error> {
        let list = &self.lists[H::LIST];
        match key.handle_or_name() {
            Ok(handle) if list.known.get(handle.index()) == Some(&true) => Ok(handle),
            Ok(_) => Err(Error::UnknownHandle(H::NOUN)),
            Err(name) => self.find(name).ok_or_else(|| {
                Error::unknown(H::NOUN, name, self.known::<H>().map(|(_, name)| name))
            }),
        }
    }

    pub fn find<H: Handle>(&self, name: &str) -> Option<H> {
        let list = &self.lists[H::LIST];
        list.indices
            .get(name)
            .filter(|&&index| list.known[index])
            .map(|&index| H::at(index))
    }

    pub fn known<H: Handle>(&self) -> impl Iterator<Item = (H, &str)> + Clone {
        let list = &self.lists[H::LIST];
        let all = list.names.iter().enumerate();
        all.filter(|&(index, _)| list.known[index])
            .map(|(index, name)| (H::at(index), &**name))
    }

    /// The name is empty for a handle of another crowd that this crowd lacks.
    #[inline]
    pub fn name<H: Handle>(&self, handle: H) -> &str {
        self.lists[H::LIST]
            .names
            .get(handle.index())
            .map_or("", |name| name)
    }

    /// A name for an error to keep, with no allocation.
    pub fn shared<H: Handle>(&self, handle: H) -> Arc<str> {
        self.lists[H::LIST].names[handle.index()].clone()
    }
}

impl List {
    fn mention(&mut self, name: &str) -> usize {
        self.indices.get(name).copied().unwrap_or_else(|| {
            let name: Arc<str> = name.into();
            self.indices.insert(name.clone(), self.names.len());
            self.names.push(name);
            self.known.push(false);
            self.names.len() - 1
        })
    }
}

/// A value for some of the handles of one sort.
pub(crate) struct ByHandle<T> {
    low: Vec<Option<T>>,
    /// Each brain has several of these maps, so in one list, many brains with names of their own would take quadratic memory.
    high: Map<usize, T>,
}
clone_in_place!(ByHandle<T> { low, high });

/// How many handles are found with no hashing.
const LOW_HANDLES: usize = 256;

impl<T> Default for ByHandle<T> {
    fn default() -> Self {
        Self {
            low: Vec::new(),
            high: Map::default(),
        }
    }
}

impl<T: Copy> ByHandle<T> {
    #[inline]
    pub fn get(&self, handle: impl Handle) -> Option<T> {
        match self.low.get(handle.index()) {
            Some(&value) => value,
            None => self.get_high(handle.index()),
        }
    }

    #[inline(never)]
    fn get_high(&self, index: usize) -> Option<T> {
        self.high.get(&index).copied()
    }

    #[inline(never)]
    pub fn set(&mut self, handle: impl Handle, value: T) {
        let index = handle.index();
        if index < LOW_HANDLES {
            self.low.resize(self.low.len().max(index + 1), None);
            self.low[index] = Some(value);
        } else {
            self.high.insert(index, value);
        }
    }

    pub fn take(&mut self, handle: impl Handle) -> Option<T> {
        match self.low.get_mut(handle.index()) {
            Some(value) => value.take(),
            None => self.high.remove(&handle.index()),
        }
    }
}

impl ByHandle<()> {
    #[inline]
    pub fn contains(&self, handle: impl Handle) -> bool {
        self.get(handle).is_some()
    }

    #[inline]
    pub fn insert(&mut self, handle: impl Handle) {
        if !self.contains(handle) {
            self.set(handle, ());
        }
    }
}
