//! Colours as they would look on white paper under white light.

use crate::{
    Grid, Point, Rect, Size,
    input::Cells,
    vision::{
        Plane,
        scale::{Scale, scattered},
    },
};

/// What each channel of the paper becomes.
pub(super) const PAPER: f32 = 1.0;

/// Added to a colour's brightest channel before dividing by it, so that the noise in black has no hue.
const DARK_DAMPING: f32 = 0.25;

/// Added to every channel, so that a sensor's noise has no hue where the paper itself is nearly black.
const FOG: f32 = 12.0;

/// The same under light walls, where the paper is too dark to say much about the light's colour.
const DARK_PAPER_FOG: f32 = 75.0;

/// Blocks along the picture's longer side, each with a paper colour of its own.
const MOST_BLOCKS: u32 = 40;

/// Cells, with the paper's colour divided out.
pub(super) struct Tints<'a> {
    cells: &'a Cells,
    side: u32,
    blocks: Size,
    gains: Vec<[f32; 3]>,
    fog: f32,
}

impl<'a> Tints<'a> {
    /// Takes the paper's colour from the cells of `bare`.
    pub fn new(cells: &'a Cells, bare: &Grid, scale: Scale, light_walls: bool) -> Self {
        let (size, fog) = (cells.size, if light_walls { DARK_PAPER_FOG } else { FOG });
        let side = scale.corridors(0.8).max(size.width.max(size.height) / MOST_BLOCKS).max(8);
        let blocks = size.in_blocks(side);
        let every = !Grid::new(blocks);
        let papers: Vec<Option<[u8; 3]>> = every
            .ones()
            .map(|block| {
                let (x, y) = (block.x * side, block.y * side);
                let area = Rect { x, y, width: side.min(size.width - x), height: side.min(size.height - y) };
                median(scattered(area).take(12).filter(|&cell| bare.get(cell)).map(|cell| rgb(cells, cell)))
            })
            .collect();
        // The median of the blocks around is the paper's even under a mark that fills a block.
        let overall = median(papers.iter().flatten().copied());
        let gain = |block| {
            let paper =
                median(every.around(block, 2).filter_map(|other| papers[blocks.index(other)])).or(overall);
            paper.unwrap_or([u8::MAX; 3]).map(|channel| PAPER / (f32::from(channel) + fog))
        };
        Self { cells, side, blocks, gains: every.ones().map(gain).collect(), fog }
    }

    /// The colour of `cell` as it would look on the paper at `beside`.
    pub fn seen_from(&self, beside: Point, cell: Point) -> [f32; 3] {
        let gains = self.gains[self.blocks.index(Point::new(beside.x / self.side, beside.y / self.side))];
        balanced(self.cells.values[self.cells.size.index(cell)], gains, self.fog)
    }

    /// For each cell: 0 if it is less vivid than `least`, or else 1 plus its brightest channel.
    pub fn leading_channels(&self, least: f32) -> Plane {
        Plane::by_rows(self.cells.size, |y, row| {
            let gains = &self.gains[self.blocks.index(Point::new(0, y / self.side))..];
            lead_row(
                &self.cells.values[self.cells.size.index(Point::new(0, y))..],
                gains,
                self.fog,
                self.side as usize,
                least,
                row,
            );
        })
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn lead_row(cells: &[[u8; 4]], gains: &[[f32; 3]], fog: f32, side: usize, least: f32, row: &mut [u8]) {
    for ((row, cells), &gains) in row.chunks_mut(side).zip(cells.chunks(side)).zip(gains) {
        for (lead, &cell) in row.iter_mut().zip(cells) {
            let tint = balanced(cell, gains, fog);
            let [high, low] = extremes(tint);
            let channel = if tint[0] == high { 1 } else { 2 + u8::from(tint[1] != high) };
            *lead = if high - low > least * (high + DARK_DAMPING) { channel } else { 0 };
        }
    }
}

#[inline(always)]
fn balanced(cell: [u8; 4], gains: [f32; 3], fog: f32) -> [f32; 3] {
    let cell = u32::from_le_bytes(cell);
    let channel =
        |index: usize| (cell >> (8 * index) & 255) as i32 as f32 * gains[index] + fog * gains[index];
    [channel(0), channel(1), channel(2)]
}

#[inline(always)]
pub(super) fn extremes([red, green, blue]: [f32; 3]) -> [f32; 2] {
    let (high, low) = if red > green { (red, green) } else { (green, red) };
    [if blue > high { blue } else { high }, if blue < low { blue } else { low }]
}

/// From 0 for grey to 0.8 for a pure colour.
pub(super) fn vividness(tint: [f32; 3]) -> f32 {
    let [high, low] = extremes(tint);
    (high - low) / (high + DARK_DAMPING)
}

/// In degrees from red, through green at 120 and blue at 240.
pub(super) fn hue([red, green, blue]: [f32; 3]) -> f32 {
    (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0)
}

/// Whether a cell is plainly not grey, in whatever light.
pub(super) fn is_coloured(cells: &Cells, cell: Point) -> bool {
    vividness(rgb(cells, cell).map(|channel| f32::from(channel) / 255.0)) > 0.2
}

fn rgb(cells: &Cells, cell: Point) -> [u8; 3] {
    let [red, green, blue, _] = cells.values[cells.size.index(cell)];
    [red, green, blue]
}

/// Each channel's median.
pub(super) fn median<T: Copy + PartialOrd>(colours: impl Iterator<Item = [T; 3]>) -> Option<[T; 3]> {
    let mut colours: Vec<[T; 3]> = colours.collect();
    let middle = colours.len().checked_sub(1)? / 2;
    Some([0, 1, 2].map(|channel| {
        let order =
            |a: &[T; 3], b: &[T; 3]| a[channel].partial_cmp(&b[channel]).unwrap_or(std::cmp::Ordering::Equal);
        colours.select_nth_unstable_by(middle, order).1[channel]
    }))
}
