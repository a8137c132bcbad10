//! Ticking a crowd, and reading its events.

use crate::crowd::{Crowd, Inner, Name, on};
use crate::id_or_none;
use crate::raw::{Answer, Slot, check_size, duration, need, read_struct, room};
use crate::sensor::{Sensor, consult};
use crate::status::{Status, guard};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::Arc;

/// Threads that a game lends to ticks. They sleep in between.
pub struct Threads(Arc<appetite::Threads>);

/// More is a slip, such as a count of -1, that would bring the machine to its knees.
const MOST_THREADS: usize = 1024;

/// More for a tick.
#[repr(C)]
pub struct TickOptions {
    pub size: u32,
    pub has_budget: bool,
    /// The most agents that take a turn. The others stay due.
    pub budget: usize,
    /// Or NULL, and then a lazy value reads as it was last set.
    pub sensor: Sensor,
    pub user: *mut c_void,
    /// Or NULL.
    pub threads: *const Threads,
}

/// What one tick did.
#[repr(C)]
pub struct TickReport {
    pub size: u32,
    /// The recording has stopped short. appetite_crowd_stop_recording says why.
    pub recording_failed: bool,
    pub turns: usize,
    /// How many lazy values were fetched.
    pub sensed: usize,
    /// How many options could not be scored: see appetite_crowd_invalid.
    pub invalid: usize,
}

/// What an event tells of. Pass over any that a later version adds.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Moment {
    Start = 1,
    /// The next step begins.
    Step = 2,
    End = 3,
    /// A waiting order could not start, as its target or its action is gone. It is no part of a run, and its ticket is never current.
    Dropped = 4,
}

/// Why an action ended. Later versions may add more.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Reason {
    /// It has not.
    None = 0,
    Done = 1,
    Failed = 2,
    Timeout = 3,
    Outscored = 4,
    Lapsed = 5,
    TargetLost = 6,
    Disabled = 7,
    Overridden = 8,
    Cancelled = 9,
    Reloaded = 10,
    Removed = 11,
    Abandoned = 12,
}

const REASONS: [(Reason, appetite::Reason, &std::ffi::CStr); 12] = {
    use appetite::Reason as It;
    [
        (Reason::Done, It::Done, c"done"),
        (Reason::Failed, It::Failed, c"failed"),
        (Reason::Timeout, It::Timeout, c"timeout"),
        (Reason::Outscored, It::Outscored, c"outscored"),
        (Reason::Lapsed, It::Lapsed, c"lapsed"),
        (Reason::TargetLost, It::TargetLost, c"target_lost"),
        (Reason::Disabled, It::Disabled, c"disabled"),
        (Reason::Overridden, It::Overridden, c"overridden"),
        (Reason::Cancelled, It::Cancelled, c"cancelled"),
        (Reason::Reloaded, It::Reloaded, c"reloaded"),
        (Reason::Removed, It::Removed, c"removed"),
        (Reason::Abandoned, It::Abandoned, c"abandoned"),
    ]
};

/// One step of one action of one agent. It is part of other structs, and will not grow.
#[repr(C)]
pub struct Run {
    pub agent: u64,
    /// Names this step, for appetite_crowd_finish.
    pub ticket: u64,
    /// Or APPETITE_NONE.
    pub target: u64,
    pub action: Name,
    /// 0 if the action takes no target.
    pub kind: Name,
    /// 0 if the action has no `steps`.
    pub step: Name,
    pub step_index: u32,
}

/// Something that has happened. Each start is followed by exactly one end before that agent's next.
#[repr(C)]
pub struct Event {
    pub run: Run,
    pub moment: Moment,
    /// For an end. For the beginning of an exit step, or a resumed start during one: the reason that the end will have.
    pub reason: Reason,
    /// For a start that was chosen: its score. Otherwise NaN.
    pub score: f32,
    /// It is a start that a load has set going again.
    pub is_resumed: bool,
}

impl Reason {
    pub(crate) fn new(reason: Option<appetite::Reason>) -> Self {
        let row = REASONS.iter().find(|(_, known, _)| reason == Some(*known));
        row.map_or(Self::None, |&(reason, ..)| reason)
    }
}

impl Run {
    pub(crate) fn new(it: &mut Inner, agent: u64, run: Option<appetite::Run>) -> Self {
        Self {
            agent,
            ticket: run.map_or(0, |run| run.ticket().count()),
            target: id_or_none(run.and_then(|run| run.target())),
            action: it.name::<appetite::Action>(run.map(|run| run.action())),
            kind: it.name::<appetite::Kind>(run.and_then(|run| run.kind())),
            step: it.name::<appetite::Step>(run.and_then(|run| run.step())),
            step_index: run.map_or(0, |run| run.step_index() as u32),
        }
    }
}

/// Advances the clocks by up to 1e6 seconds, and lets every agent that is due take its turn. `options` and `report` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_tick(
    crowd: *mut Crowd,
    seconds: f64,
    options: *const TickOptions,
    report: *mut TickReport,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let given = (!options.is_null())
            .then(|| unsafe { read_struct(options, "options") })
            .transpose()?;
        let answer = (!report.is_null())
            .then(|| unsafe { Answer::new(report, "report") })
            .transpose()?;
        let (sensor, user) = given.map_or((None, std::ptr::null_mut()), |given| {
            (given.sensor, given.user)
        });
        let mut ask = |sense: appetite::Sense| consult(&mut it.names, sensor, user, sense);
        // A share of its own, in case the sensor frees them.
        let threads = given.and_then(|given| unsafe { given.threads.as_ref() });
        let threads = threads.map(|threads| Arc::clone(&threads.0));
        let mut options = appetite::TickOptions::new();
        if sensor.is_some() {
            options = options.sensor(&mut ask);
        }
        if let Some(given) = given.filter(|given| given.has_budget) {
            options = options.budget(given.budget);
        }
        if let Some(threads) = &threads {
            options = options.threads(threads);
        }
        let appetite::TickReport {
            recording_failed,
            turns,
            sensed,
            invalid,
            ..
        } = it.crowd.tick_with(duration(seconds)?, options)?;
        it.starts.forget_old(&it.crowd);
        answer.map_or(Ok(()), |answer| {
            answer.give(TickReport {
                size: 0,
                recording_failed,
                turns,
                sensed,
                invalid,
            })
        })
    })
}

/// Takes up to `capacity` events, oldest first, and leaves the rest. Call it until `count` is 0. Commands may be
/// given in between, and add their own. `event_size` is sizeof(AppetiteEvent).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_take_events(
    crowd: *mut Crowd,
    events: *mut Event,
    event_size: usize,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let count = need(count, "count")?.write(0);
        check_size::<Event>(event_size, "events")?;
        let bytes = unsafe {
            room(
                events.cast::<u8>(),
                event_size.saturating_mul(capacity),
                "events",
            )
        }?;
        for place in bytes.chunks_exact_mut(event_size) {
            let Some(event) = it.crowd.next_event() else {
                break;
            };
            it.starts.note(&it.crowd, event);
            let event = Event {
                run: Run::new(it, event.agent().get(), Some(event.run())),
                moment: match event.moment() {
                    appetite::Moment::Start => Moment::Start,
                    appetite::Moment::Step => Moment::Step,
                    appetite::Moment::End(_) => Moment::End,
                    appetite::Moment::Dropped => Moment::Dropped,
                    other => unreachable!("the moment `{}` has no number", other.name()),
                },
                reason: Reason::new(event.moment().reason().or(event.exit_reason())),
                score: event.score().unwrap_or(f32::NAN),
                is_resumed: event.is_resumed(),
            };
            // A later version's fields, which this one does not know, read as 0.
            place[size_of::<Event>()..].fill(MaybeUninit::new(0));
            // SAFETY: each place has room for one.
            unsafe { place.as_mut_ptr().cast::<Event>().write_unaligned(event) };
            *count += 1;
        }
        Ok(())
    })
}

/// How many events your handlers should be given in one go, when this many were waiting at first. Handlers can feed
/// each other for ever, so let the rest wait.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_delivery_limit(waiting: usize) -> usize {
    appetite::delivery_limit(waiting)
}

/// The word for an AppetiteReason, such as "target_lost", or "" for none.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_reason_name(reason: u32) -> *const c_char {
    REASONS
        .iter()
        .find(|&&(known, ..)| known as u32 == reason)
        .map_or(c"", |(.., name)| name)
        .as_ptr()
}

/// Starts this many threads, up to 1,024, or with 0 one for each core. The events are the same for any number of them.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_threads_new(
    count: usize,
    threads: Option<&mut MaybeUninit<*mut Threads>>,
) -> Status {
    guard(|| {
        let slot = Slot::new(threads, "threads")?;
        if count > MOST_THREADS {
            return Status::BadArgument.because(format!(
                "{count} threads are too many: the most is {MOST_THREADS}"
            ));
        }
        match appetite::Threads::new(count) {
            Ok(started) => slot.fill(Threads(Arc::new(started))),
            Err(cause) => Status::System.because(format!("cannot start the threads: {cause}")),
        }
    })
}

/// Stops the threads. No tick may still be using them.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_threads_free(threads: Option<Box<Threads>>) {
    drop(threads);
}
