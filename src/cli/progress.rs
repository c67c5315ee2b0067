//! A progress bar on standard error, for work that takes long, if that is a terminal.

use std::{
    io::{self, IsTerminal},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mazeflood::{Progress, Stage, Watch};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const WITH_TOTAL: &str = "{msg:9} [{bar:40}] {percent:>3}%  {elapsed}";
const WITHOUT_TOTAL: &str = "{msg:9} {spinner}  {elapsed}";

/// Shows either the files of a batch or the stages of one file.
pub(super) struct Meter {
    display: Option<Arc<Display>>,
    files: Option<u64>,
    files_done: AtomicU64,
}

impl Meter {
    pub fn of_stages() -> Self {
        let display = || Arc::new(Display { began: Instant::now(), bar: Mutex::new(None) });
        Self { display: io::stderr().is_terminal().then(display), files: None, files_done: AtomicU64::new(0) }
    }

    pub fn of_files(count: usize) -> Self {
        Self { files: Some(count as u64), ..Self::of_stages() }
    }

    /// What the solver and the outputs report to.
    pub fn watch(&self) -> Watch {
        let Some(display) = self.display.clone().filter(|_| self.files.is_none()) else {
            return Watch::default();
        };
        Watch::new(move |Progress { stage, done, total }| {
            let label = match stage {
                Stage::Decode => "decoding",
                Stage::Analyze => "reading",
                Stage::Search => "searching",
                _ => "writing",
            };
            display.show(label, done, total);
        })
    }

    pub fn file_done(&self) {
        let done = self.files_done.fetch_add(1, Ordering::Relaxed) + 1;
        self.display.iter().for_each(|display| display.show("solving", done, self.files));
    }

    /// Takes the bar off the screen, for `print` to use it. The next report brings the bar back.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.display
            .iter()
            .for_each(|display| *display.bar.lock().unwrap_or_else(PoisonError::into_inner) = None);
        print()
    }
}

struct Display {
    began: Instant,
    /// Dropping the bar erases it.
    bar: Mutex<Option<ProgressBar>>,
}

impl Display {
    fn show(&self, label: &'static str, done: u64, total: Option<u64>) {
        if self.began.elapsed() < PATIENCE {
            return;
        }
        let mut slot = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        if slot.as_ref().is_some_and(|bar| bar.length() != total || bar.message() != label) {
            *slot = None;
        }
        slot.get_or_insert_with(|| self.new_bar(label, total)).set_position(done);
    }

    fn new_bar(&self, label: &'static str, total: Option<u64>) -> ProgressBar {
        let style = ProgressStyle::with_template(if total.is_some() { WITH_TOTAL } else { WITHOUT_TOTAL });
        let bar = total
            .map_or_else(ProgressBar::no_length, ProgressBar::new)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "))
            .with_message(label)
            .with_elapsed(self.began.elapsed())
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(TICK);
        bar
    }
}
