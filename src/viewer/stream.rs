//! The camera: frames from a pipe, of which only the newest is kept.

use std::{
    io::BufRead,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use crate::{
    Result,
    input::{Frames, Input},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamState {
    Live,
    Frozen,
    Ended,
}

pub struct Stream {
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    newest: Mutex<Option<Result<Input>>>,
    is_frozen: AtomicBool,
    has_ended: AtomicBool,
}

impl Stream {
    /// Reads on, frozen or not, so that the sender never stalls and no old frames queue up in the pipe.
    pub fn read(window: egui::Context, pipe: Box<dyn BufRead + Send>) -> Self {
        let shared = Arc::new(Shared::default());
        let for_window = shared.clone();
        std::thread::spawn(move || {
            for frame in Frames::new(pipe) {
                let mut newest = shared.newest.lock().unwrap();
                // A stream that is cut off ends in half a frame, which must not displace a whole one.
                if frame.is_ok() || newest.is_none() {
                    let was_taken = newest.replace(frame).is_none();
                    if was_taken && !shared.is_frozen.load(Ordering::Relaxed) {
                        window.request_repaint();
                    }
                }
            }
            shared.has_ended.store(true, Ordering::Release);
            window.request_repaint();
        });
        Self { shared: for_window }
    }

    pub fn state(&self) -> StreamState {
        if self.shared.has_ended.load(Ordering::Acquire) && self.shared.newest.lock().unwrap().is_none() {
            StreamState::Ended
        } else if self.shared.is_frozen.load(Ordering::Relaxed) {
            StreamState::Frozen
        } else {
            StreamState::Live
        }
    }

    pub fn set_frozen(&self, is_frozen: bool) {
        self.shared.is_frozen.store(is_frozen, Ordering::Relaxed);
    }

    /// The newest frame, once, while the stream is live.
    pub fn take(&self) -> Option<Result<Input>> {
        if self.state() == StreamState::Live { self.shared.newest.lock().unwrap().take() } else { None }
    }
}
