//! Progress reports and cancellation.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use crate::{Error, Result};

/// The part of the work that a [`Progress`] report is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Decoding the file, counted in rows.
    Decode,
    /// Finding walls and endpoints.
    Analyze,
    /// Searching, counted in generations or states.
    Search,
    /// Writing an output, counted in rows.
    Output,
}

/// How far one stage has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The stage at work.
    pub stage: Stage,
    /// Units done.
    pub done: u64,
    /// Units in all, where that is known in advance.
    pub total: Option<u64>,
}

/// Receives progress and cancels work. Clones share one cancellation.
#[derive(Clone, Default)]
pub struct Watch {
    cancelled: Arc<AtomicBool>,
    parent: Option<Arc<Watch>>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Watch {
    /// A watch that calls `listener`, from any thread, as the work advances.
    pub fn new(listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..Self::default() }
    }

    /// Makes current and later work end with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
            || self.parent.as_ref().is_some_and(|parent| parent.is_cancelled())
    }

    /// A watch that is cancelled with this one, and can also be cancelled alone.
    pub(crate) fn child(&self) -> Self {
        Self {
            cancelled: Arc::default(),
            parent: Some(Arc::new(self.clone())),
            listener: self.listener.clone(),
        }
    }

    /// Reports progress. Long loops call this and stop on its error.
    pub(crate) fn report(&self, stage: Stage, done: u64, total: Option<u64>) -> Result<()> {
        if let Some(listener) = &self.listener {
            listener(Progress { stage, done, total });
        }
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}
