//! The paper's four screens, and the tour that shows them in turn.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Picture,
    Reading,
    Automaton,
    Route,
}

impl Screen {
    pub const ALL: [Self; 4] = [Self::Picture, Self::Reading, Self::Automaton, Self::Route];

    pub fn name(self) -> &'static str {
        ["Picture", "Reading", "Search", "Route"][self as usize]
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

/// A newly opened maze goes through the screens by itself, until the user takes over.
#[derive(Default)]
pub struct Tour {
    /// Since when the present screen has had all that it shows.
    complete_since: Option<Instant>,
}

impl Tour {
    /// How long each screen stays once it is complete.
    const PAUSE: Duration = Duration::from_millis(600);

    /// Whether to go on to the next screen now. If it is too soon, the window is woken when it is time.
    pub fn moves_on(&mut self, window: &egui::Context) -> bool {
        let left = Self::PAUSE.saturating_sub(self.complete_since.get_or_insert_with(Instant::now).elapsed());
        window.request_repaint_after(left);
        self.complete_since.take_if(|_| left.is_zero()).is_some()
    }
}
