//! Work that is done off the interface's thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// Starts tasks, and repaints the window when a task is done.
#[derive(Clone)]
pub struct Workers {
    context: egui::Context,
    threads: Arc<Mutex<Vec<JoinHandle<()>>>>,
}

/// One piece of work at a time. The work owns its data, and returns the data with the result.
pub struct Task<T>(Option<Receiver<Result<T, String>>>);

/// A long task that says how far it has come. It is asked to stop when it is dropped.
pub struct Job<T> {
    task: Task<T>,
    control: Arc<Control>,
}

/// What a [`Job`] and its work share.
#[derive(Default)]
pub struct Control {
    must_stop: AtomicBool,
    /// From 0 to 1, and in words.
    progress: Mutex<(f32, String)>,
}

/// The answer to a question that keeps changing. Questions asked while a task runs are skipped.
pub struct Latest<K, V> {
    asked: Option<K>,
    task: Task<(K, V)>,
    answer: Option<(K, V)>,
}

impl Workers {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            context: context.clone(),
            threads: Arc::default(),
        }
    }

    /// Waits for the tasks under way, and says whether any was started since the last wait.
    pub fn wait(&self) -> bool {
        let threads = std::mem::take(&mut *self.threads.lock().expect("no panic holds it"));
        threads.into_iter().map(JoinHandle::join).count() > 0
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(&mut self, workers: &Workers, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = channel();
        let context = workers.context.clone();
        let thread = thread::spawn(move || {
            // A panic in a task must not close the window and lose the user's edits.
            let result = catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
                let message = (panic.downcast_ref::<String>().map(String::as_str))
                    .or(panic.downcast_ref::<&str>().copied());
                format!("a fault in the studio: {}", message.unwrap_or("unknown"))
            });
            drop(sender.send(result));
            context.request_repaint();
        });
        let mut threads = workers.threads.lock().expect("no panic holds it");
        threads.retain(|thread| !thread.is_finished());
        threads.push(thread);
        self.0 = Some(receiver);
    }

    /// Takes the result, if the work is done.
    pub fn finish(&mut self) -> Option<Result<T, String>> {
        let result = self.0.as_ref()?.try_recv().ok()?;
        self.0 = None;
        Some(result)
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(workers: &Workers, work: impl FnOnce(&Control) -> T + Send + 'static) -> Self {
        let control = Arc::<Control>::default();
        let shared = control.clone();
        let mut task = Task::default();
        task.start(workers, move || work(&shared));
        Self { task, control }
    }

    /// Takes the result, if the work is done.
    pub fn finish(&mut self) -> Option<Result<T, String>> {
        self.task.finish()
    }
}

impl<T> Job<T> {
    /// Asks the work to end early. It still gives a result.
    pub fn stop(&self) {
        self.control.must_stop.store(true, Ordering::Relaxed);
    }

    pub fn progress(&self) -> (f32, String) {
        self.control
            .progress
            .lock()
            .expect("no panic holds it")
            .clone()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Control {
    pub fn may_go_on(&self) -> bool {
        !self.must_stop.load(Ordering::Relaxed)
    }

    pub fn report(&self, share: f32, status: String) {
        *self.progress.lock().expect("no panic holds it") = (share, status);
    }
}

impl<K: Clone + PartialEq + Send + 'static, V: Send + 'static> Latest<K, V> {
    /// The newest answer and its key. While `work` is under way, both belong to an older question.
    pub fn ask<W: FnOnce() -> V + Send + 'static>(
        &mut self,
        workers: &Workers,
        key: K,
        work: impl FnOnce() -> W,
    ) -> Option<&(K, V)> {
        if let Some(result) = self.task.finish() {
            self.answer = result.ok();
        }
        if !self.task.is_running() && self.asked.as_ref() != Some(&key) {
            self.asked = Some(key.clone());
            let work = work();
            self.task.start(workers, move || (key, work()));
        }
        self.answer.as_ref()
    }
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K, V> Default for Latest<K, V> {
    fn default() -> Self {
        Self {
            asked: None,
            task: Task::default(),
            answer: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn a_job_that_is_dropped_is_told_to_stop() {
        let workers = Workers::new(&egui::Context::default());
        let (sender, receiver) = channel();
        drop(Job::start(&workers, move |control| {
            while control.may_go_on() {
                thread::yield_now();
            }
            sender.send(())
        }));
        assert_eq!(receiver.recv_timeout(Duration::from_secs(60)), Ok(()));
    }
}
