//! Convex hulls of cells.

use std::ops::Range;

use crate::{Grid, Point, Rect, Size};

/// The convex hull of some cells' centres, as the columns that it covers in each row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hull {
    top: u32,
    rows: Vec<Range<u32>>,
}

impl Hull {
    /// The hull of runs, given as row and columns in any order.
    pub fn of(spans: impl IntoIterator<Item = (u32, Range<u32>)>) -> Self {
        let mut spans: Vec<_> = spans.into_iter().filter(|span| !span.1.is_empty()).collect();
        spans.sort_by_key(|span| span.0);
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for row in spans.chunk_by(|a, b| a.0 == b.0) {
            let (start, end) = row.iter().fold((u32::MAX, 0), |(start, end), (_, columns)| {
                (start.min(columns.start), end.max(columns.end))
            });
            extend_chain(&mut left, [i64::from(row[0].0), i64::from(start)]);
            extend_chain(&mut right, [i64::from(row[0].0), -i64::from(end)]);
        }
        let rows = along(&left).zip(along(&right)).map(|(start, end)| start as u32..-end as u32).collect();
        Self { top: spans.first().map_or(0, |span| span.0), rows }
    }

    pub fn spans(&self) -> impl Iterator<Item = (u32, Range<u32>)> + '_ {
        (self.top..).zip(self.rows.iter().cloned())
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        self.spans().flat_map(|(y, columns)| columns.map(move |x| Point::new(x, y)))
    }

    pub fn area(&self) -> u64 {
        self.rows.iter().map(|columns| columns.len() as u64).sum()
    }

    pub fn bounds(&self) -> Rect {
        let used = || self.rows.iter().filter(|columns| !columns.is_empty());
        let x = used().map(|columns| columns.start).min().unwrap_or(0);
        let right = used().map(|columns| columns.end).max().unwrap_or(0);
        Rect { x, y: self.top, width: right - x, height: self.rows.len() as u32 }
    }

    /// This hull with `margin` more cells on every side, as far as the top and left edges allow.
    pub fn widened(&self, margin: u32) -> Self {
        Self::of(self.spans().filter(|span| !span.1.is_empty()).flat_map(|(y, columns)| {
            let columns = columns.start.saturating_sub(margin)..columns.end + margin;
            [(y.saturating_sub(margin), columns.clone()), (y + margin, columns)]
        }))
    }

    pub fn contains(&self, cell: Point) -> bool {
        self.columns(cell.y).contains(&cell.x)
    }

    /// Whether the two come within about `margin` cells of each other.
    pub fn is_near(&self, other: &Self, margin: u32) -> bool {
        self.spans().any(|(y, ours)| {
            [y.saturating_sub(margin), y, y + margin].into_iter().map(|y| other.columns(y)).any(|theirs| {
                !theirs.is_empty() && theirs.start < ours.end + margin && ours.start < theirs.end + margin
            })
        })
    }

    /// The cells that lie in both.
    pub fn overlap(&self, other: &Self) -> u64 {
        let shared = |(y, ours): (u32, Range<u32>)| {
            let theirs = other.columns(y);
            u64::from(ours.end.min(theirs.end).saturating_sub(ours.start.max(theirs.start)))
        };
        self.spans().map(shared).sum()
    }

    fn columns(&self, y: u32) -> Range<u32> {
        self.rows.get(y.wrapping_sub(self.top) as usize).cloned().unwrap_or(0..0)
    }

    /// The cells on its outline, in no useful order.
    pub fn outline(&self) -> impl Iterator<Item = Point> + '_ {
        self.spans().flat_map(|(y, columns)| {
            let (above, below) = (self.columns(y.wrapping_sub(1)), self.columns(y + 1));
            let inner_start = above.start.max(below.start).max(columns.start + 1).min(columns.end);
            let inner_end = above.end.min(below.end).min(columns.end.saturating_sub(1)).max(inner_start);
            (columns.start..inner_start).chain(inner_end..columns.end).map(move |x| Point::new(x, y))
        })
    }

    pub fn to_grid(&self, size: Size) -> Grid {
        let mut grid = Grid::new(size);
        self.spans()
            .take_while(|span| span.0 < size.height)
            .for_each(|(y, columns)| grid.fill(y, columns, true));
        grid
    }
}

/// Adds `[row, value]` to the lower convex envelope of the values so far.
fn extend_chain(chain: &mut Vec<[i64; 2]>, next: [i64; 2]) {
    while let [.., before, last] = chain[..]
        && (last[1] - before[1]) * (next[0] - before[0]) >= (next[1] - before[1]) * (last[0] - before[0])
    {
        chain.pop();
    }
    chain.push(next);
}

/// The envelope's value in every row, rounded up.
fn along(chain: &[[i64; 2]]) -> impl Iterator<Item = i64> + '_ {
    let between = chain.windows(2).flat_map(|pair| {
        let (rows, first, rise) = (pair[1][0] - pair[0][0], pair[0][1], pair[1][1] - pair[0][1]);
        (0..rows).map(move |row| first + (rise * row + rows - 1).div_euclid(rows))
    });
    between.chain(chain.last().map(|last| last[1]))
}
