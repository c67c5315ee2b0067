//! Counts of the work that goes to a device.

use std::sync::{Arc, Mutex};

/// The work that an answer took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Counters {
    /// Generations of the flood or the automaton.
    pub generations: u64,
    /// The search's compute dispatches.
    pub dispatches: u64,
    /// The search's transfers from the device to the host.
    pub readbacks: u64,
    /// Bytes sent to the device, in reading and searching.
    pub bytes_up: u64,
    /// Bytes read back from it, likewise.
    pub bytes_down: u64,
}

impl Counters {
    /// These, and the bytes that some `earlier` work moved.
    pub(crate) fn after(self, earlier: Self) -> Self {
        Self {
            bytes_up: self.bytes_up + earlier.bytes_up,
            bytes_down: self.bytes_down + earlier.bytes_down,
            ..self
        }
    }
}

/// Counters that clones share.
#[derive(Clone, Default)]
pub(crate) struct Tally(Arc<Mutex<Counters>>);

impl Tally {
    pub(super) fn add(&self, change: impl FnOnce(&mut Counters)) {
        change(&mut self.0.lock().unwrap());
    }

    pub fn total(&self) -> Counters {
        *self.0.lock().unwrap()
    }
}
