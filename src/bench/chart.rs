//! A report as an SVG bar chart. Each workload has its own scale, so that ratios show at any size.

use super::{Report, Row, Table, render};

const WIDTH: f64 = 900.0;
const EDGE: f64 = 16.0;
const BARS_LEFT: f64 = 230.0;
const LONGEST_BAR: f64 = 520.0;
const LINE: f64 = 17.0;
/// Grey for the first column, then colours that colour-blind readers can tell apart.
const COLOURS: [&str; 7] = ["#999999", "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];

impl Report {
    /// Medians as bars, with a whisker from the quickest run to the slowest.
    pub fn chart(&self) -> String {
        let mut page = Page { body: String::new(), y: EDGE };
        page.line(&self.machine(), "");
        for table in &self.tables {
            page.y += LINE;
            page.line(&table.title, r#"font-size="17" font-weight="bold""#);
            table.rows.iter().for_each(|row| page.row(table, row));
        }
        let (body, height) = (page.body, page.y + EDGE);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>"
        )
    }
}

struct Page {
    body: String,
    /// The baseline of the last line.
    y: f64,
}

impl Page {
    fn line(&mut self, text: &str, style: &str) {
        self.y += LINE;
        self.text(EDGE, text, style);
    }

    fn text(&mut self, x: f64, text: &str, style: &str) {
        self.body += &format!("<text x=\"{x:.1}\" y=\"{}\" {style}>{}</text>\n", self.y, escaped(text));
    }

    fn row(&mut self, table: &Table, row: &Row) {
        self.y += LINE / 2.0;
        self.line(&row.workload, r#"font-weight="bold""#);
        let longest = row
            .cells
            .iter()
            .filter_map(|cell| cell.figure())
            .map(|figure| figure.max_ms)
            .fold(1e-9, f64::max);
        let length = |ms: f64| ms / longest * LONGEST_BAR;
        for ((column, cell), colour) in table.columns.iter().zip(&row.cells).zip(COLOURS.iter().cycle()) {
            let Some(figure) = cell.figure() else { continue };
            self.y += LINE;
            self.text(BARS_LEFT - 8.0, column, r#"text-anchor="end""#);
            let (top, middle, bar) = (self.y - 11.0, self.y - 4.5, length(figure.median_ms).max(1.0));
            let [from, to] = [figure.min_ms, figure.max_ms].map(|ms| BARS_LEFT + length(ms));
            self.body += &format!(
                "<rect x=\"{BARS_LEFT}\" y=\"{top}\" width=\"{bar:.1}\" height=\"13\" fill=\"{colour}\"/>\
                 <path d=\"M{from:.1} {middle}H{to:.1}\" stroke=\"black\"/>\n"
            );
            let speedup =
                figure.speedup.map(|ratio| format!(", {}×", render::rounded(ratio))).unwrap_or_default();
            self.text(to + 6.0, &(render::time(figure.median_ms) + &speedup), "");
        }
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(char::is_control, " ")
}
