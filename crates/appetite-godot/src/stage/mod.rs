//! The game's one crowd, and which of Godot's objects stand behind its ids.

mod goals;
mod member;
mod memory;
mod minds;
mod places;
mod post;
mod saving;
mod sensing;
mod things;
mod tick;

pub use member::Member;
pub use minds::StepView;
pub use places::Place;
pub use saving::Moment;
pub use tick::{Settings, Stats};

use crate::refusal::{Outcome, Refusal, complain};
use appetite::{Crowd, Kind};
use godot::classes::Os;
use godot::obj::Singleton;
use minds::{KindView, Mind};
use post::{Letter, Signals};
use sensing::Watch;
use std::cell::{Cell, Ref, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::rc::Rc;
use things::Things;
use tick::Hooks;

type Chore = Box<dyn FnOnce(&Stage)>;

/// Each part is borrowed by itself, and only for a moment.
#[derive(Default)]
pub struct Stage {
    pub settings: Cell<Settings>,
    pub stats: Cell<Stats>,
    crowd: RefCell<Crowd>,
    things: RefCell<Things>,
    members: RefCell<BTreeMap<u64, Rc<Member>>>,
    /// By kind and id.
    places: RefCell<BTreeMap<(String, u64), Rc<Place>>>,
    /// The shared targets that have been removed since the last tick. The goals over one come back if it does.
    cleared: RefCell<HashSet<(Kind, u64)>>,
    minds: RefCell<Vec<Rc<Mind>>>,
    kinds: RefCell<HashMap<String, Rc<KindView>>>,
    /// Shared inputs that were set before any brain declared them.
    early: RefCell<BTreeMap<String, f32>>,
    post: RefCell<VecDeque<Letter>>,
    signals: Signals,
    thread: Thread,
    /// What a sensor brought about, such as a node leaving the tree, and must wait until the crowd has chosen.
    chores: RefCell<VecDeque<Chore>>,
    complaints: RefCell<HashSet<String>>,
    watch: Watch,
    hooks: RefCell<Option<Hooks>>,
    is_ticking: Cell<bool>,
    pub is_recording: Cell<bool>,
    /// The frame, counted from 1.
    places_read_in: Cell<u64>,
}

/// Any thread but the main one gets an empty stage of its own, which refuses everything.
struct Thread {
    is_main: bool,
}

impl Default for Thread {
    fn default() -> Self {
        let os = Os::singleton();
        Self {
            is_main: os.get_thread_caller_id() == os.get_main_thread_id(),
        }
    }
}

impl Thread {
    fn check(&self) -> Outcome {
        match self.is_main {
            true => Ok(()),
            false => Refusal::because("the crowd serves only the main thread: use `call_deferred`"),
        }
    }
}

thread_local!(static STAGE: RefCell<Option<Rc<Stage>>> = const { RefCell::new(None) });

pub fn stage() -> Rc<Stage> {
    STAGE.with_borrow_mut(|stage| stage.get_or_insert_default().clone())
}

impl Stage {
    /// Lets go of everything.
    pub fn strike() {
        drop(STAGE.take());
    }

    pub fn is_empty(&self) -> bool {
        self.members.borrow().is_empty()
            && self.places.borrow().is_empty()
            && !self.is_ticking.get()
    }

    /// Gives the crowd a command, and posts the events that come of it. `work` must call no script.
    pub fn command<T, E>(&self, work: impl FnOnce(&mut Crowd) -> Result<T, E>) -> Outcome<T>
    where
        Refusal: From<E>,
    {
        self.thread.check()?;
        let mut crowd = self.crowd.try_borrow_mut().map_err(|_| Refusal::InSensor)?;
        let result = work(&mut crowd);
        self.collect(&mut crowd);
        Ok(result?)
    }

    /// The crowd, for a question.
    pub fn crowd(&self) -> Outcome<Ref<'_, Crowd>> {
        self.thread.check()?;
        self.crowd.try_borrow().map_err(|_| Refusal::InSensor)
    }

    pub fn must_be_free(&self) -> Outcome {
        (!self.is_choosing()).then_some(()).ok_or(Refusal::InSensor)
    }

    fn is_choosing(&self) -> bool {
        self.crowd.try_borrow_mut().is_err()
    }

    /// For what cannot be refused, since Godot has done it already.
    pub fn when_free(&self, chore: impl FnOnce(&Self) + 'static) {
        self.chores.borrow_mut().push_back(Box::new(chore));
        self.do_chores();
    }

    fn do_chores(&self) {
        let next = || self.chores.borrow_mut().pop_front();
        while !self.is_choosing()
            && let Some(chore) = next()
        {
            chore(self);
        }
    }

    /// It waits if there is no agent yet, whose brain could declare the input.
    pub fn set_shared(&self, name: &str, value: f32) -> Outcome {
        match self.command(|crowd| crowd.set_shared(name, value)) {
            Err(Refusal::Because(_)) if self.members.borrow().is_empty() => {
                _ = self.early.borrow_mut().insert(name.into(), value)
            }
            outcome => outcome?,
        }
        Ok(())
    }

    pub fn shared(&self, name: &str) -> Outcome<f32> {
        let early = self.early.borrow().get(name).copied();
        early.map_or_else(|| Ok(self.crowd()?.shared(name)?), Ok)
    }

    pub fn member(&self, id: u64) -> Option<Rc<Member>> {
        self.members.borrow().get(&id).cloned()
    }

    /// In the order of their ids.
    pub fn members(&self) -> Vec<Rc<Member>> {
        self.members.borrow().values().cloned().collect()
    }

    /// For a fault that would otherwise be reported on every frame, or by every agent.
    pub fn complain_once(&self, message: &str) {
        if self.complaints.borrow_mut().insert(message.into()) {
            complain(message);
        }
    }

    fn complain_of(&self, outcome: Outcome) {
        if let Err(Refusal::Because(message)) = outcome {
            self.complain_once(&message);
        }
    }
}
