//! The results, as plain data.

use serde::Serialize;

use super::{Miss, Sample};

/// Everything that one command measured.
#[derive(Serialize)]
pub struct Report {
    version: u32,
    /// The processor, and how many threads it runs.
    pub processor: String,
    /// The adapter that the GPU columns ran on.
    pub adapter: Option<crate::Adapter>,
    /// One or more for each suite.
    pub tables: Vec<Table>,
}

/// Workloads down, contestants across.
#[derive(Serialize)]
pub struct Table {
    /// A few words.
    pub title: String,
    /// What the times cover.
    pub method: String,
    /// The contestants.
    pub columns: Vec<String>,
    /// The workloads.
    pub rows: Vec<Row>,
}

/// One workload.
#[derive(Serialize)]
pub struct Row {
    /// Its name.
    pub workload: String,
    /// One for each column.
    pub cells: Vec<Cell>,
    /// What concerns the whole row, such as its target.
    pub remark: String,
}

/// One contestant on one workload.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Cell {
    /// Every run gave the right answer.
    Measured(Figure),
    /// There is no figure.
    Missing(Miss),
}

/// The runs of one contestant, summed up.
#[derive(Serialize)]
pub struct Figure {
    /// The middle run.
    pub median_ms: f64,
    /// The quickest run.
    pub min_ms: f64,
    /// The slowest run.
    pub max_ms: f64,
    /// How many there were.
    pub runs: usize,
    /// The most memory that any run's process held.
    pub peak_bytes: Option<u64>,
    /// The opponent's median over this one.
    pub speedup: Option<f64>,
    /// What else is worth showing, such as counters.
    pub note: String,
}

impl Figure {
    /// Sums up at least one sample.
    fn of(mut samples: Vec<Sample>) -> Self {
        samples.sort_by_key(|sample| sample.time);
        let (runs, ms) = (samples.len(), |index: usize| samples[index].time.as_secs_f64() * 1e3);
        Self {
            median_ms: (ms((runs - 1) / 2) + ms(runs / 2)) / 2.0,
            min_ms: ms(0),
            max_ms: ms(runs - 1),
            runs,
            peak_bytes: samples.iter().filter_map(|sample| sample.peak_bytes).max(),
            speedup: None,
            note: samples[runs / 2].note.clone(),
        }
    }
}

impl Cell {
    pub(super) fn of(runs: Result<Vec<Sample>, Miss>) -> Self {
        runs.map_or_else(Self::Missing, |samples| Self::Measured(Figure::of(samples)))
    }

    /// The figure, if there is one.
    pub fn figure(&self) -> Option<&Figure> {
        if let Self::Measured(figure) = self { Some(figure) } else { None }
    }
}

impl Row {
    /// A row with no remark.
    pub fn new(workload: impl Into<String>, cells: Vec<Cell>) -> Self {
        Self { workload: workload.into(), cells, remark: String::new() }
    }

    /// Gives every figure its speed-up over the first column's.
    pub(super) fn against_first(mut self) -> Self {
        let opponent = self.cells[0].figure().map(|figure| figure.median_ms);
        for cell in &mut self.cells[1..] {
            if let Cell::Measured(figure) = cell {
                figure.speedup = opponent.map(|opponent| opponent / figure.median_ms);
            }
        }
        self
    }

    /// Remarks on whether the speed-up in `column` reaches `target`, if it was measured.
    pub(super) fn judge(&mut self, column: usize, label: &str, target: f64) {
        if let Some(speedup) = self.cells[column].figure().and_then(|figure| figure.speedup) {
            self.add_remark(format!("{label} {target}× {}", verdict(speedup >= target)));
        }
    }

    /// Adds to the remark.
    pub fn add_remark(&mut self, remark: impl AsRef<str>) {
        self.remark += if self.remark.is_empty() { "" } else { "; " };
        self.remark += remark.as_ref();
    }
}

pub(super) fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

impl Table {
    /// A table with no rows yet.
    pub fn new(title: &str, method: &str, columns: impl IntoIterator<Item: Into<String>>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { title: title.to_owned(), method: method.to_owned(), columns, rows: Vec::new() }
    }
}

impl Report {
    /// A report from this machine. Empty tables are left out.
    pub fn new(adapter: Option<crate::Adapter>, mut tables: Vec<Table>) -> Self {
        tables.retain(|table| !table.rows.is_empty());
        let about = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = about.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1));
        let model = model.unwrap_or(std::env::consts::ARCH).trim();
        let processor =
            format!("{model}, {} threads, {}", rayon::current_num_threads(), std::env::consts::OS);
        Self { version: 1, processor, adapter, tables }
    }

    /// How many contestants failed or gave a wrong answer.
    pub fn failures(&self) -> usize {
        let cells = self.tables.iter().flat_map(|table| &table.rows).flat_map(|row| &row.cells);
        cells.filter(|cell| matches!(cell, Cell::Missing(Miss::Failed(_)))).count()
    }
}
