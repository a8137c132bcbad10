//! Getting a brain.

use crate::describe::Description;
use crate::raw::{Slot, Text, c_string, need, slice, utf8};
use crate::status::{Status, guard};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::OnceLock;

/// What an agent can do, and how much it wants each thing. It never changes.
pub struct Brain {
    pub(crate) inner: appetite::Brain,
    description: OnceLock<Description>,
}

/// Notices when a brain's file, or one that it includes, has changed.
pub struct Watcher(appetite::Watcher);

/// Gives the contents of an included file, and returns whether there is one. They must last until it is
/// called again, or the parsing is over.
pub type Resolver = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        path: *const c_char,
        contents: *mut *const c_char,
        length: *mut usize,
    ) -> bool,
>;

impl From<appetite::Brain> for Brain {
    fn from(inner: appetite::Brain) -> Self {
        Self {
            inner,
            description: OnceLock::new(),
        }
    }
}

impl Brain {
    pub(crate) fn description(&self) -> &Description {
        self.description
            .get_or_init(|| Description::new(&self.inner))
    }
}

/// Reads a brain file, and the files that it includes.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_brain_load(
    path: Text,
    brain: Option<&mut MaybeUninit<*mut Brain>>,
) -> Status {
    guard(|| Slot::new(brain, "brain")?.fill(appetite::Brain::load(path.get("path")?)?))
}

/// Reads a brain from text that includes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_brain_parse(
    text: Text,
    brain: Option<&mut MaybeUninit<*mut Brain>>,
) -> Status {
    guard(|| Slot::new(brain, "brain")?.fill(appetite::Brain::parse(text.get("text")?)?))
}

/// Reads a brain from the bytes of a file, for a game whose files are packed.
///
/// `path` stands for the file in messages, and its stem is the brain's default name. `resolver`, which may
/// be NULL, is asked for each include, by its path joined to the folder of the file that names it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_parse_with(
    path: Text,
    contents: *const c_char,
    length: usize,
    resolver: Resolver,
    user: *mut c_void,
    brain: Option<&mut MaybeUninit<*mut Brain>>,
) -> Status {
    guard(|| {
        let slot = Slot::new(brain, "brain")?;
        let contents = unsafe { slice(contents.cast::<u8>(), length, "contents") }?;
        let resolve = |path: &str| {
            let mut contents = std::ptr::null();
            let mut length = 0;
            let resolver = resolver.ok_or("no resolver was given")?;
            let found =
                unsafe { resolver(user, c_string(path).as_ptr(), &mut contents, &mut length) };
            found.then_some(()).ok_or("the game has no such file")?;
            unsafe { slice(contents.cast::<u8>(), length, "contents") }
                .map(Vec::from)
                .or(Err("the resolver gave NULL"))
        };
        slot.fill(appetite::Brain::parse_with(
            path.get("path")?,
            contents,
            resolve,
        )?)
    })
}

/// The brain that some TOML would be if it began by including `base`. It does not inherit the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_with_layer(
    base: Option<&Brain>,
    text: *const c_char,
    length: usize,
    brain: Option<&mut MaybeUninit<*mut Brain>>,
) -> Status {
    guard(|| {
        let slot = Slot::new(brain, "brain")?;
        let text = unsafe { slice(text.cast::<u8>(), length, "text") }?;
        slot.fill(need(base, "base")?.inner.with_layer(utf8(text, "text")?)?)
    })
}

/// The same brain under another name, which must not be empty or hold a `/`.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_brain_with_name(
    base: Option<&Brain>,
    name: Text,
    brain: Option<&mut MaybeUninit<*mut Brain>>,
) -> Status {
    guard(|| {
        Slot::new(brain, "brain")?.fill(need(base, "base")?.inner.with_name(name.get("name")?)?)
    })
}

/// Frees a brain. A crowd that has it keeps its own copy.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_brain_free(brain: Option<Box<Brain>>) {
    drop(brain);
}

/// Watches a brain's file, which need not exist yet. It has no thread.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_watcher_new(
    path: Text,
    watcher: Option<&mut MaybeUninit<*mut Watcher>>,
) -> Status {
    guard(|| {
        Slot::new(watcher, "watcher")?.fill(Watcher(appetite::Watcher::new(path.get("path")?)))
    })
}

/// Loads the brain now. Whether or not that works, later polls report changes from here on.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_watcher_load(
    watcher: Option<&mut Watcher>,
    brain: Option<&mut MaybeUninit<*mut Brain>>,
) -> Status {
    guard(|| Slot::new(brain, "brain")?.fill(need(watcher, "watcher")?.0.load()?))
}

/// Gives the brain anew, or its mistakes, once for each change, and otherwise NULL. Call it a few times a
/// second: a change counts once two polls in a row have seen it.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_watcher_poll(
    watcher: Option<&mut Watcher>,
    brain: Option<&mut MaybeUninit<*mut Brain>>,
) -> Status {
    guard(|| {
        let slot = Slot::new(brain, "brain")?;
        need(watcher, "watcher")?
            .0
            .poll()
            .map_or(Ok(()), |brain| slot.fill(brain?))
    })
}

/// Frees a watcher. The brains that it gave stay yours.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_watcher_free(watcher: Option<Box<Watcher>>) {
    drop(watcher);
}
