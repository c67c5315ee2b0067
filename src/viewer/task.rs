//! Work done off the window's thread.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, mpsc},
    time::{Duration, Instant},
};

use crate::{Error, Progress, Result, Watch};

/// One job on a thread of its own. It wakes the window when it ends, and is cancelled if dropped before.
pub struct Task<T> {
    result: mpsc::Receiver<Result<T>>,
    /// `None` once the result has been taken.
    watch: Option<Watch>,
    progress: Arc<Mutex<Option<Progress>>>,
    began: Instant,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(window: &egui::Context, work: impl FnOnce(Watch) -> Result<T> + Send + 'static) -> Self {
        let progress = Arc::new(Mutex::new(None));
        let reported = progress.clone();
        let watch = Watch::new(move |progress| *reported.lock().unwrap() = Some(progress));
        let (sender, result) = mpsc::channel();
        let (window, watched) = (window.clone(), watch.clone());
        std::thread::spawn(move || {
            // A fault in one job must not take the user's unsaved edits with it.
            let outcome = catch_unwind(AssertUnwindSafe(|| work(watched)))
                .unwrap_or_else(|_| Err(Error::Internal("a background job stopped".to_owned())));
            if sender.send(outcome).is_ok() {
                window.request_repaint();
            }
        });
        Self { result, watch: Some(watch), progress, began: Instant::now() }
    }

    /// The result, if it comes within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<Result<T>> {
        let outcome = self.result.recv_timeout(patience).ok()?;
        self.watch = None;
        Some(outcome)
    }

    /// Empties `slot` if its task has ended, and gives the result.
    pub fn take_ended(slot: &mut Option<Self>, patience: Duration) -> Option<Result<T>> {
        let outcome = slot.as_mut()?.wait(patience)?;
        *slot = None;
        Some(outcome)
    }

    pub fn age(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn activity(&self, verb: &'static str) -> Activity {
        let share = |progress: Progress| Some(progress.done as f32 / progress.total?.max(1) as f32);
        Activity { verb, share: self.progress.lock().unwrap().and_then(share), age: self.age() }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        if let Some(watch) = &self.watch {
            watch.cancel();
        }
    }
}

/// What the window says about a running task.
pub struct Activity {
    pub verb: &'static str,
    /// How much of its current stage is done, where that is known.
    pub share: Option<f32>,
    pub age: Duration,
}
