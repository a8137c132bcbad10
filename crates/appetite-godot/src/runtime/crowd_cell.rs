//! The crowd, guarded against calls from sensors and from other threads.

use crate::refusal::{Outcome, Refusal};
use appetite::Crowd;
use godot::classes::{Os, ProjectSettings};
use godot::obj::Singleton;
use std::cell::{Cell, Ref, RefCell, RefMut};

pub struct CrowdCell {
    crowd: RefCell<Crowd>,
    /// Every thread gets its own runtime, and all but the main thread's refuse everything.
    is_main_thread: bool,
    pub is_recording: Cell<bool>,
}

impl Default for CrowdCell {
    fn default() -> Self {
        let os = Os::singleton();
        Self {
            crowd: RefCell::default(),
            is_main_thread: os.get_thread_caller_id() == os.get_main_thread_id(),
            is_recording: Cell::default(),
        }
    }
}

impl CrowdCell {
    pub fn read(&self) -> Outcome<Ref<'_, Crowd>> {
        self.check_thread()?;
        self.crowd.try_borrow().map_err(|_| Refusal::InSensor)
    }

    /// For changes that cause no events. `Runtime::command` also collects the events.
    pub fn write(&self) -> Outcome<RefMut<'_, Crowd>> {
        self.check_thread()?;
        self.crowd.try_borrow_mut().map_err(|_| Refusal::InSensor)
    }

    pub fn check_writable(&self) -> Outcome {
        self.write().map(drop)
    }

    /// Whether the crowd is waiting for a sensor's answer.
    pub fn is_busy(&self) -> bool {
        self.crowd.try_borrow_mut().is_err()
    }

    pub fn start_recording(&self, path: &str) -> Outcome {
        let file = ProjectSettings::singleton().globalize_path(path);
        let started = self.write()?.start_recording_to(file.to_string());
        started.or_else(|cause| Refusal::because(format!("cannot record to {path}: {cause}")))?;
        self.is_recording.set(true);
        Ok(())
    }

    pub fn stop_recording(&self) -> Outcome {
        let stopped = self.write()?.stop_recording();
        self.is_recording.set(false);
        stopped
            .or_else(|cause| Refusal::because(format!("the recording has stopped short: {cause}")))
    }

    fn check_thread(&self) -> Outcome {
        match self.is_main_thread {
            true => Ok(()),
            false => Refusal::because("the crowd serves only the main thread: use `call_deferred`"),
        }
    }
}
