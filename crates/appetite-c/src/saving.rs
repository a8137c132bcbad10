//! Saves, snapshots and recordings.

use crate::crowd::{Crowd, make_from, on};
use crate::raw::{Slot, Text, c_string, need, put, put_list, room, slice};
use crate::status::{Status, guard};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::OnceLock;

/// A crowd's seed, shared inputs, agents and targets, by name. It outlives patches to the brains and to Appetite.
pub struct Save {
    inner: appetite::Save,
    /// Asked for twice, by a caller who first learns their length.
    bytes: OnceLock<Vec<u8>>,
}

/// A copy of a whole crowd in memory, for rollback.
pub struct Snapshot(appetite::Snapshot);

/// Gives the new id for an old one. `kind` is NULL for an agent, also where it is a target. It must answer
/// the same each time, and differently for each id. It is not asked about the points of a grid.
pub type Remapper =
    Option<unsafe extern "C" fn(user: *mut c_void, kind: *const c_char, id: u64) -> u64>;

impl From<appetite::Save> for Save {
    fn from(inner: appetite::Save) -> Self {
        Self {
            inner,
            bytes: OnceLock::new(),
        }
    }
}

/// Saves a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_save(
    crowd: Option<&Crowd>,
    save: Option<&mut MaybeUninit<*mut Save>>,
) -> Status {
    make_from(crowd, save, "save", |it| Ok(it.crowd.save().into()))
}

/// Despawns every agent, and takes what a save holds. The crowd needs each brain that a saved agent has.
/// Each running option then gets a start that `is_resumed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_load(crowd: *mut Crowd, save: Option<&Save>) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        Ok(it.crowd.load(&need(save, "save")?.inner)?)
    })
}

/// Lists a save's bytes, for your own save file. Ask with a `capacity` of 0 to learn how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_save_to_bytes(
    save: Option<&Save>,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let save = need(save, "save")?;
        put_list(
            unsafe { room(bytes, capacity, "bytes") }?,
            count,
            save.bytes
                .get_or_init(|| save.inner.to_bytes())
                .iter()
                .copied(),
        )
    })
}

/// Reads those bytes back, and refuses them if they are damaged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_save_from_bytes(
    bytes: *const u8,
    count: usize,
    save: Option<&mut MaybeUninit<*mut Save>>,
) -> Status {
    guard(|| {
        Slot::new(save, "save")?.fill(appetite::Save::from_bytes(unsafe {
            slice(bytes, count, "bytes")
        }?)?)
    })
}

/// Replaces a file atomically: whatever happens, it holds either the old save or the new.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_save_write(save: Option<&Save>, path: Text) -> Status {
    guard(|| Ok(need(save, "save")?.inner.write(path.get("path")?)?))
}

/// Reads such a file.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_save_read(
    path: Text,
    save: Option<&mut MaybeUninit<*mut Save>>,
) -> Status {
    guard(|| Slot::new(save, "save")?.fill(appetite::Save::read(path.get("path")?)?))
}

/// The same save with other ids, for an engine that numbers its entities anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_save_remap(
    old: Option<&Save>,
    remapper: Remapper,
    user: *mut c_void,
    save: Option<&mut MaybeUninit<*mut Save>>,
) -> Status {
    guard(|| {
        let slot = Slot::new(save, "save")?;
        let remap = need(remapper, "remapper")?;
        let save = need(old, "old")?.inner.clone();
        let save =
            save.remap_agents(|id| unsafe { remap(user, std::ptr::null(), id.get()) }.into())?;
        slot.fill(save.remap_targets(|kind, id| {
            unsafe { remap(user, c_string(kind).as_ptr(), id.get()) }.into()
        })?)
    })
}

/// Frees a save.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_save_free(save: Option<Box<Save>>) {
    drop(save);
}

/// A snapshot of an empty crowd, to take others into.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_snapshot_new(
    snapshot: Option<&mut MaybeUninit<*mut Snapshot>>,
) -> Status {
    guard(|| Slot::new(snapshot, "snapshot")?.fill(Snapshot(appetite::Snapshot::default())))
}

/// Copies the crowd into a snapshot, with its brains and unread events. It reuses the snapshot's buffers.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_snapshot(
    crowd: Option<&Crowd>,
    snapshot: Option<&mut Snapshot>,
) -> Status {
    on(crowd, |it| {
        it.crowd.snapshot_into(&mut need(snapshot, "snapshot")?.0);
        Ok(())
    })
}

/// Goes back to a snapshot, with no event. The same commands then give the same events, bit for bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_restore(
    crowd: *mut Crowd,
    snapshot: Option<&Snapshot>,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        it.crowd.restore(&need(snapshot, "snapshot")?.0);
        it.names.forget_handles(&it.crowd);
        Ok(())
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_snapshot_free(snapshot: Option<Box<Snapshot>>) {
    drop(snapshot);
}

/// A hash of the crowd's state, for a lockstep game to detect a desync with. It takes about as long as a save.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_state_hash(
    crowd: Option<&Crowd>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> Status {
    on(crowd, |it| put(hash, "hash", it.crowd.state_hash()))
}

/// Records the crowd to a file from now on, for `appetite replay`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_start_recording(crowd: *mut Crowd, path: Text) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let path = path.get("path")?;
        it.crowd
            .start_recording_to(path)
            .or_else(|cause| Status::System.because(format!("cannot record to {path}: {cause}")))
    })
}

/// Finishes the recording, if there is one, and says whether all of it was written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_stop_recording(crowd: *mut Crowd) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        it.crowd.stop_recording().or_else(|cause| {
            Status::System.because(format!("the recording has stopped short: {cause}"))
        })
    })
}
