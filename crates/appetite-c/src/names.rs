//! One number for each name, whatever it names. So a step and an action of the same name are equal.

use crate::crowd::Name;
use crate::raw::c_string;
use crate::status::{Result, Status};
use appetite::{Action, Brain, BrainId, Crowd, Field, Handle, Input, Kind, Need, Step, Switch};
use std::collections::HashMap;
use std::ffi::CString;
use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

/// Apart from the crowd's lock, so that a sensor can read them.
pub type Spellings = Arc<RwLock<Vec<CString>>>;

#[derive(Default)]
pub struct Names {
    pub spellings: Spellings,
    texts: Vec<String>,
    numbers: HashMap<String, Name>,
    inputs: Known<Input>,
    actions: Known<Action>,
    steps: Known<Step>,
    kinds: Known<Kind>,
    fields: Known<Field>,
    needs: Known<Need>,
    switches: Known<Switch>,
    brains: Known<BrainId>,
}

/// The library's handles of one sort, as far as they have been met.
pub struct Known<H> {
    handles: Vec<Option<H>>,
    numbers: HashMap<H, Name>,
}

pub trait Named: Handle + Copy + Eq + Hash {
    fn known(names: &mut Names) -> &mut Known<Self>;
}

macro_rules! named {
    ($($handle:ty => $field:ident),*) => {$(
        impl Named for $handle {
            fn known(names: &mut Names) -> &mut Known<Self> {
                &mut names.$field
            }
        }
    )*};
}
named!(Input => inputs, Action => actions, Step => steps, Kind => kinds, Field => fields, Need => needs, Switch => switches, BrainId => brains);

impl Names {
    pub fn number(&mut self, text: &str) -> Name {
        if let Some(&number) = self.numbers.get(text) {
            return number;
        }
        self.texts.push(text.into());
        self.spellings
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .push(c_string(text));
        self.numbers.insert(text.into(), self.texts.len() as Name);
        self.texts.len() as Name
    }

    #[inline]
    pub fn handle<H: Named>(&mut self, crowd: &Crowd, name: Name) -> Result<H> {
        let place = (name as usize).wrapping_sub(1);
        if let Some(&Some(handle)) = H::known(self).handles.get(place) {
            return Ok(handle);
        }
        let Some(text) = self.texts.get(place) else {
            return Status::BadArgument.because(format!(
                "{name} is no name of this crowd: get one from appetite_crowd_find"
            ));
        };
        let handle = crowd.handle(text)?;
        let handles = &mut H::known(self).handles;
        handles.resize(handles.len().max(place + 1), None);
        Ok(*handles[place].insert(handle))
    }

    /// `text` is asked only the first time.
    pub fn of<'a, H: Named>(&mut self, handle: H, text: impl FnOnce() -> &'a str) -> Name {
        if let Some(&number) = H::known(self).numbers.get(&handle) {
            return number;
        }
        let number = self.number(text());
        H::known(self).numbers.insert(handle, number);
        number
    }

    /// 0 for none.
    pub fn of_any<H: Named>(&mut self, crowd: &Crowd, handle: Option<H>) -> Name {
        handle.map_or(0, |handle| self.of(handle, || crowd.name(handle)))
    }

    /// A snapshot may be of another crowd, whose handles differ.
    pub fn forget_handles(&mut self, crowd: &Crowd) {
        self.inputs.clear();
        self.actions.clear();
        self.steps.clear();
        self.kinds.clear();
        self.fields.clear();
        self.needs.clear();
        self.switches.clear();
        self.brains.clear();
        for brain in crowd.brains() {
            self.meet_kinds(crowd, brain);
        }
    }

    /// Before a tick, in which the crowd cannot be asked what a kind is called.
    pub fn meet_kinds(&mut self, crowd: &Crowd, brain: &Brain) {
        for kind in brain.kinds() {
            self.of_any(crowd, crowd.handle::<Kind>(kind.name()).ok());
        }
    }
}

impl<H> Known<H> {
    fn clear(&mut self) {
        self.handles.clear();
        self.numbers.clear();
    }
}

impl<H> Default for Known<H> {
    fn default() -> Self {
        Self {
            handles: Vec::new(),
            numbers: HashMap::new(),
        }
    }
}
