//! A report as text for a terminal, as Markdown or as JSON.

use super::{Cell, Figure, Miss, Report, Table};

const LEGEND: &str = "A figure is the median time ± half the range of the runs, then the peak memory of the \
                      process, then the first column's time over this one.";

impl Report {
    /// One line for each contestant.
    pub fn text(&self) -> String {
        let tables = self.tables.iter().flat_map(text_table);
        [self.machine(), LEGEND.to_owned()].into_iter().chain(tables).collect::<Vec<_>>().join("\n")
    }

    /// One line for each workload.
    pub fn markdown(&self) -> String {
        let tables = self.tables.iter().flat_map(markdown_table);
        [self.machine()].into_iter().chain(tables).collect::<Vec<_>>().join("\n")
    }

    /// Everything, unrounded.
    pub fn json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub(super) fn machine(&self) -> String {
        let adapter = self.adapter.as_ref().map_or("not measured".to_owned(), |adapter| {
            let kind =
                if adapter.software { "software, so its times say nothing about a GPU" } else { "hardware" };
            format!("{} ({}), {kind}", adapter.name, adapter.driver)
        });
        format!("CPU: {}. GPU: {adapter}.", self.processor)
    }
}

fn text_table(table: &Table) -> Vec<String> {
    let mut reasons = Reasons::default();
    let mut lines = vec![String::new(), table.title.to_uppercase(), table.method.clone()];
    let width = table.columns.iter().map(|column| column.chars().count()).max().unwrap_or_default();
    for row in &table.rows {
        let remark = if row.remark.is_empty() { String::new() } else { format!("  ({})", row.remark) };
        lines.push(format!("\n{}{remark}", row.workload));
        for (column, cell) in table.columns.iter().zip(&row.cells) {
            let value = match cell {
                Cell::Measured(figure) => {
                    let [time, spread, peak, speedup] = parts(figure);
                    format!("{time:>9} {spread:>5} {peak:>8} {speedup:>7}  {}", figure.note)
                }
                Cell::Missing(miss) => reasons.mark(miss),
            };
            lines.push(format!("  {column:width$}  {}", value.trim_end()));
        }
    }
    lines.extend(reasons.footnotes());
    lines
}

fn markdown_table(table: &Table) -> Vec<String> {
    let mut reasons = Reasons::default();
    let has_remarks = table.rows.iter().any(|row| !row.remark.is_empty());
    let line = |first: &str, middle: &[String], last: &str| {
        let fields =
            [first].into_iter().chain(middle.iter().map(String::as_str)).chain(has_remarks.then_some(last));
        fields.fold("|".to_owned(), |line, field| format!("{line} {} |", field.replace('|', "\\|")))
    };
    let mut lines = vec![format!("\n### {}\n\n{}\n", table.title, table.method)];
    lines.push(line("workload", &table.columns, "remarks"));
    lines.push(line("---", &vec!["---".to_owned(); table.columns.len()], "---"));
    for row in &table.rows {
        let field = |cell: &Cell| match cell {
            Cell::Measured(figure) => {
                let [time, spread, peak, speedup] = parts(figure);
                let speedup = if speedup.is_empty() { speedup } else { format!("**{speedup}**") };
                let parts =
                    [format!("{time} {spread}").trim().to_owned(), peak, speedup, figure.note.clone()];
                parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
            }
            Cell::Missing(miss) => reasons.mark(miss),
        };
        lines.push(line(&row.workload, &row.cells.iter().map(field).collect::<Vec<_>>(), &row.remark));
    }
    lines.extend(reasons.footnotes());
    lines
}

/// Time, spread, peak memory and speed-up; empty where unknown.
fn parts(figure: &Figure) -> [String; 4] {
    let spread = (figure.runs > 1).then(|| 50.0 * (figure.max_ms - figure.min_ms) / figure.median_ms);
    [
        time(figure.median_ms),
        spread.map(|percent| format!("±{percent:.0}%")).unwrap_or_default(),
        figure.peak_bytes.map(|bytes| format!("{:.0} MB", bytes as f64 / 1e6)).unwrap_or_default(),
        figure.speedup.map(|ratio| format!("{}×", rounded(ratio))).unwrap_or_default(),
    ]
}

pub(super) fn time(ms: f64) -> String {
    match ms {
        ..0.1 => format!("{} µs", rounded(ms * 1e3)),
        ..1e3 => format!("{} ms", rounded(ms)),
        _ => format!("{} s", rounded(ms / 1e3)),
    }
}

/// About three digits, which is more than timings deserve, and at least one that is not zero.
pub(super) fn rounded(number: f64) -> String {
    let decimals = [100.0, 10.0, 0.1, 0.01, 0.001].iter().filter(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}

/// The distinct reasons for a table's missing figures, numbered from 1.
#[derive(Default)]
struct Reasons(Vec<String>);

impl Reasons {
    fn mark(&mut self, miss: &Miss) -> String {
        let (word, reason) = match miss {
            Miss::Inapplicable => return String::new(),
            Miss::Skipped(reason) => ("not measured", reason),
            Miss::Failed(reason) => ("FAILED", reason),
        };
        let index = self.0.iter().position(|known| known == reason).unwrap_or_else(|| {
            self.0.push(reason.clone());
            self.0.len() - 1
        });
        format!("{word} ({})", index + 1)
    }

    fn footnotes(self) -> impl Iterator<Item = String> {
        let gap = (!self.0.is_empty()).then(String::new);
        gap.into_iter().chain((1..).zip(self.0).map(|(number, reason)| format!("{number}. {reason}")))
    }
}
