//! A crowd, its brains and its names.

use crate::brain::Brain;
use crate::jobs::Starts;
use crate::names::{Named, Names, Spellings};
use crate::raw::{Slot, Text, Texts, need, slice};
use crate::status::{Result, Status, guard};
use appetite::{Action, AgentId, BrainId, Field, Input, Kind, Step, Switch};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, TryLockError};

/// A name, as a number that one crowd has given out. It never expires, and 0 is none.
///
/// The same text has the same number, whatever it names.
pub type Name = u32;

/// What a name is looked up as.
#[repr(u32)]
#[expect(
    dead_code,
    reason = "it is for the header: a caller could pass any number"
)]
pub enum Sort {
    Brain = 0,
    Input = 1,
    Action = 2,
    Step = 3,
    Kind = 4,
    Field = 5,
    /// An action or a group.
    Switch = 6,
    /// Anything, even what no brain has yet. It is then checked where it is used.
    Any = 7,
}

/// Brains, agents and targets that are ticked together.
pub struct Crowd {
    inner: Mutex<Inner>,
    spellings: Spellings,
}

#[derive(Default)]
pub(crate) struct Inner {
    pub crowd: appetite::Crowd,
    pub names: Names,
    pub starts: Starts,
    // Kept so that a warm call allocates nothing.
    pub due: Vec<AgentId>,
    pub inputs: Vec<Option<Input>>,
    pub fields: Vec<(Field, f32)>,
    // What the last `Invalid` and the last `ExplainedSight` point at.
    pub texts: Texts,
    pub sight_texts: Texts,
}

impl Crowd {
    /// Lends the crowd to a game's own Rust library, which was handed this by its C or C# side.
    ///
    /// `None` if it is in another call.
    pub fn with<T>(&self, work: impl FnOnce(&mut appetite::Crowd) -> T) -> Option<T> {
        let mut inner = self.lock().ok()?;
        let result = work(&mut inner.crowd);
        let inner = &mut *inner;
        inner.names.forget_handles(&inner.crowd);
        inner.starts.forget_old(&inner.crowd);
        Some(result)
    }

    #[inline]
    fn lock(&self) -> Result<MutexGuard<'_, Inner>> {
        self.inner.try_lock().or_else(|error| match error {
            TryLockError::WouldBlock => Status::Busy.because("the crowd is in another call: a sensor can only answer, and threads must take turns"),
            TryLockError::Poisoned(_) => Status::Internal.because("the crowd met a fault in Appetite earlier, and can only be freed"),
        })
    }
}

impl Inner {
    #[inline]
    pub fn handle<H: Named>(&mut self, name: Name) -> Result<H> {
        self.names.handle(&self.crowd, name)
    }

    pub fn name<H: Named>(&mut self, handle: impl Into<Option<H>>) -> Name {
        self.names.of_any(&self.crowd, handle.into())
    }

    /// Replaces `fields` with the pairs of a caller's two arrays.
    pub unsafe fn read_fields(
        &mut self,
        fields: *const Name,
        values: *const f32,
        count: usize,
    ) -> Result {
        let fields = unsafe { slice(fields, count, "fields") }?;
        let values = unsafe { slice(values, count, "values") }?;
        self.fields.clear();
        for (&field, &value) in fields.iter().zip(values) {
            let field = self.handle(field)?;
            self.fields.push((field, value));
        }
        Ok(())
    }
}

#[inline]
pub(crate) fn on(crowd: Option<&Crowd>, work: impl FnOnce(&mut Inner) -> Result) -> Status {
    guard(|| work(&mut *need(crowd, "crowd")?.lock()?))
}

/// As `on`, for a command that takes one name.
#[inline]
pub(crate) unsafe fn command<H: Named>(
    crowd: *mut Crowd,
    name: Name,
    work: impl FnOnce(&mut appetite::Crowd, H) -> std::result::Result<(), appetite::Error>,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let handle = it.handle(name)?;
        Ok(work(&mut it.crowd, handle)?)
    })
}

/// As `on`, for a call that makes an object. Its place is cleared even if the crowd cannot be had.
pub(crate) fn make_from<T>(
    crowd: Option<&Crowd>,
    out: Option<&mut MaybeUninit<*mut T>>,
    name: &str,
    make: impl FnOnce(&mut Inner) -> Result<T>,
) -> Status {
    guard(|| Slot::new(out, name)?.fill(make(&mut *need(crowd, "crowd")?.lock()?)?))
}

/// An empty crowd. The seed decides the draws of brains that have `variety`.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_new(
    seed: u64,
    crowd: Option<&mut MaybeUninit<*mut Crowd>>,
) -> Status {
    guard(|| {
        let inner = Inner {
            crowd: appetite::Crowd::new(seed),
            ..Inner::default()
        };
        Slot::new(crowd, "crowd")?.fill(Crowd {
            spellings: inner.names.spellings.clone(),
            inner: Mutex::new(inner),
        })
    })
}

/// Frees a crowd. From its own sensor, this is refused, and the crowd is still yours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_free(crowd: *mut Crowd) -> Status {
    guard(|| {
        match unsafe { crowd.as_ref() }.map(|crowd| crowd.lock().map(drop)) {
            Some(Err(busy)) if busy.0 == Status::Busy => return Err(busy),
            Some(_) => drop(unsafe { Box::from_raw(crowd) }),
            None => {}
        }
        Ok(())
    })
}

/// Sets the seed for later draws.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_seed(crowd: *mut Crowd, seed: u64) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        it.crowd.set_seed(seed);
        Ok(())
    })
}

/// Adds a brain under its name, which must not be in use, and gives that name unless `name` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_add_brain(
    crowd: *mut Crowd,
    brain: Option<&Brain>,
    name: Option<&mut MaybeUninit<Name>>,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let brain = &need(brain, "brain")?.inner;
        let handle = it.crowd.add_brain(brain.clone())?;
        it.names.meet_kinds(&it.crowd, brain);
        if let Some(name) = name {
            name.write(it.name(handle));
        }
        Ok(())
    })
}

/// Removes a brain, which must have no agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_remove_brain(crowd: *mut Crowd, brain: Name) -> Status {
    unsafe { command(crowd, brain, |it, brain: BrainId| it.remove_brain(brain)) }
}

/// Replaces the brain of this name, for all its agents. What they have carries over by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_reload(crowd: *mut Crowd, brain: Option<&Brain>) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let brain = &need(brain, "brain")?.inner;
        it.crowd.reload(brain.clone())?;
        it.names.meet_kinds(&it.crowd, brain);
        Ok(())
    })
}

/// A copy of one of its brains.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_brain(
    crowd: Option<&Crowd>,
    name: Name,
    brain: Option<&mut MaybeUninit<*mut Brain>>,
) -> Status {
    make_from(crowd, brain, "brain", |it| {
        let handle: BrainId = it.handle(name)?;
        Ok(it.crowd.brain(handle)?.clone().into())
    })
}

/// Looks a name up, once. `sort` is an AppetiteSort. One that no brain has is refused, with the nearest that is known.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_find(
    crowd: Option<&Crowd>,
    sort: u32,
    text: Text,
    name: Option<&mut MaybeUninit<Name>>,
) -> Status {
    fn check<H: Named>(crowd: &appetite::Crowd, text: &str) -> Result {
        Ok(crowd.handle::<H>(text).map(drop)?)
    }
    // In the order of `Sort`.
    let checks = [
        check::<BrainId>,
        check::<Input>,
        check::<Action>,
        check::<Step>,
        check::<Kind>,
        check::<Field>,
        check::<Switch>,
        |_: &_, _: &_| Ok(()),
    ];
    on(crowd, |it| {
        let name = need(name, "name")?;
        let text = text.get("text")?;
        crate::raw::nth(&checks, sort as usize, "sort")?(&it.crowd, text)?;
        name.write(it.names.number(text));
        Ok(())
    })
}

/// The text of a name, which lasts as long as the crowd, or "" if it is none. A sensor may call this.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_spell(crowd: Option<&Crowd>, name: Name) -> *const c_char {
    let spell = |crowd: &Crowd| {
        Some(
            crowd
                .spellings
                .read()
                .ok()?
                .get((name as usize).wrapping_sub(1))?
                .as_ptr(),
        )
    };
    crowd.and_then(spell).unwrap_or(c"".as_ptr())
}
