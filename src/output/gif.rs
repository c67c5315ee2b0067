//! The automaton's run as an animated GIF: its cells tint the picture, which is shown in grey.

use std::{borrow::Cow, io};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use rayon::prelude::*;

use super::{
    Export, FINISH_COLOUR, ROUTE_COLOUR, START_COLOUR, Sink, Style,
    picture::{Overlay, Raster, mix},
};
use crate::{
    Point, Result, Size, Stage,
    automaton::{Automaton, CellState, MachineState},
};

const DEFAULT_SIDE: u32 = 800;
/// Every frame is held until the run ends, so this bounds the memory at 480 MB.
const LONGEST_SIDE: u32 = 2000;
/// The frames that the flood gets, where its length is known.
const FLOOD_FRAMES: u64 = 45;
/// At this many frames, every other one is dropped and the rest of the run is sampled half as often.
const MOST_FRAMES: usize = 120;
/// Hundredths of a second for a frame, and for the last one.
const DELAYS: [u16; 2] = [6, 250];
/// The route is drawn at least this share of the picture's side wide, if the corridors allow.
const ROUTE_WIDTH: f64 = 1.0 / 200.0;
/// A pixel is `tint * GREYS + grey`, and the one after those lets the frame before show.
const GREYS: u8 = 32;
const UNCHANGED: u8 = TINTS.len() as u8 * GREYS;
/// Each tint's colour and opacity out of 256, in the order of [`tint`].
const TINTS: [([u8; 3], u16); 6] = [
    ([0; 3], 0),
    (START_COLOUR, 140),
    (FINISH_COLOUR, 140),
    ([110, 110, 120], 70),
    ([255, 200, 0], 256),
    (ROUTE_COLOUR, 256),
];

fn tint(state: CellState) -> u8 {
    match state {
        CellState::Empty | CellState::Wall => 0,
        CellState::Start => 1,
        CellState::Finish => 2,
        CellState::Dead => 3,
        CellState::Flux => 4,
        CellState::Path => 5,
    }
}

pub(super) fn write(export: &Export, out: &mut Sink) -> io::Result<()> {
    let camera = Camera::new(export).map_err(io::Error::other)?;
    let frames = film(export, &camera).map_err(io::Error::other)?;
    let (width, height) = (camera.size.width as u16, camera.size.height as u16);
    let compressed: Vec<Frame> = (0..frames.len())
        .into_par_iter()
        .map(|index| {
            let mut frame = Frame {
                width,
                height,
                delay: DELAYS[usize::from(index + 1 == frames.len())],
                dispose: DisposalMethod::Keep,
                transparent: (index > 0).then_some(UNCHANGED),
                buffer: changes(&frames, index),
                ..Frame::default()
            };
            frame.make_lzw_pre_encoded();
            frame
        })
        .collect();
    let encode = || {
        let mut encoder = Encoder::new(out, width, height, &palette())?;
        encoder.set_repeat(Repeat::Infinite)?;
        compressed.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner().map(drop)
    };
    encode()
        .map_err(|error| if let EncodingError::Io(cause) = error { cause } else { io::Error::other(error) })
}

/// Runs the automaton to its end, and takes a frame now and then.
fn film(export: &Export, camera: &Camera) -> Result<Vec<Vec<u8>>> {
    let mut automaton = Automaton::new(&export.solution.puzzle, None)?;
    let mut stride = (export.solution.steps().unwrap_or(0) / 2 / FLOOD_FRAMES).max(1);
    let mut frames = vec![camera.shoot(&automaton)];
    while !automaton.state().is_final() {
        export.watch.report(Stage::Search, automaton.generation(), None)?;
        if frames.len() == MOST_FRAMES {
            frames = frames.into_iter().step_by(2).collect();
            stride *= 2;
        }
        // The later states run for longer than the flood and show less.
        let haste = match automaton.state() {
            MachineState::Blobs | MachineState::Seek => 1,
            MachineState::Retrace => 2,
            _ => 6,
        };
        automaton.advance(stride * haste)?;
        frames.push(camera.shoot(&automaton));
        frames.dedup();
    }
    Ok(frames)
}

fn changes(frames: &[Vec<u8>], index: usize) -> Cow<'_, [u8]> {
    let Some(before) = index.checked_sub(1) else { return Cow::from(&frames[0]) };
    frames[index]
        .iter()
        .zip(&frames[before])
        .map(|(&new, &old)| if new == old { UNCHANGED } else { new })
        .collect()
}

fn palette() -> Vec<u8> {
    let shade = |(colour, opacity), grey: u8| {
        let mut pixel = [(u16::from(grey) * 255 / u16::from(GREYS - 1)) as u8; 3];
        mix(&mut pixel, colour, opacity);
        pixel
    };
    let shades = TINTS.into_iter().flat_map(|tint| (0..GREYS).flat_map(move |grey| shade(tint, grey)));
    shades.chain([0; 3]).collect()
}

/// Turns the automaton's cells into a frame.
struct Camera {
    size: Size,
    greys: Vec<u8>,
    pixels_a_cell: [f64; 2],
    /// The route's cells, which would be lost between pixels if they were sampled like the rest.
    route: Vec<Point>,
    route_radius: f64,
}

impl Camera {
    fn new(export: &Export) -> Result<Self> {
        let (solution, input) = (&export.solution, &export.solution.maze.input);
        let max_size = export.style.max_size.unwrap_or(DEFAULT_SIDE).min(LONGEST_SIDE);
        let zoom = export.style.zoom.or(Some(DEFAULT_SIDE));
        let size = Style { max_size: Some(max_size), zoom, ..export.style }.picture_size(input);
        let mut greys = Vec::new();
        Raster::new(input, size, &Overlay::default(), &export.watch).resized_rows(&mut |rows| {
            let sums = rows
                .as_chunks::<3>()
                .0
                .iter()
                .map(|pixel| pixel.iter().map(|&value| u32::from(value)).sum::<u32>());
            greys.extend(sums.map(|sum| (sum * u32::from(GREYS) / 768) as u8));
            Ok(())
        })?;
        let scale =
            |new: u32, old: u32| f64::from(new) / f64::from(old) * f64::from(solution.maze.cell_size());
        let pixels_a_cell = [scale(size.width, input.size().width), scale(size.height, input.size().height)];
        let corridor =
            solution.route().map_or(1, |route| crate::route::corridor_width(solution.open_cells(), route));
        let widest = f64::from(corridor) * pixels_a_cell[0] / 2.0;
        let route_radius = (ROUTE_WIDTH * f64::from(size.width.max(size.height))).min(widest).max(1.0) / 2.0;
        let route = solution.route().map(|route| route.cells().collect()).unwrap_or_default();
        Ok(Self { size, greys, pixels_a_cell, route, route_radius })
    }

    fn shoot(&self, automaton: &Automaton) -> Vec<u8> {
        let (cells, stride) = (automaton.host_cells().unwrap_or_default(), automaton.stride());
        let (width, [across, down]) = (self.size.width as usize, self.pixels_a_cell);
        let cell_at = |pixel: usize, scale: f64| ((pixel as f64 + 0.5) / scale) as usize;
        let columns: Vec<usize> = (0..width).map(|x| cell_at(x, across)).collect();
        let mut frame = self.greys.clone();
        frame.par_chunks_mut(width).enumerate().with_min_len(64).for_each(|(y, pixels)| {
            let row = &cells[cell_at(y, down) * stride..];
            pixels.iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel += tint(row[x].state()) * GREYS);
        });
        let covered = |cell: u32, scale: f64, limit: u32| {
            let centre = (f64::from(cell) + 0.5) * scale;
            let edge = |at: f64| ((at + 0.5) as usize).min(limit as usize);
            edge(centre - self.route_radius)..edge(centre + self.route_radius)
        };
        for cell in &self.route {
            let state = cells[cell.y as usize * stride + cell.x as usize].state();
            if matches!(state, CellState::Flux | CellState::Path) {
                for y in covered(cell.y, down, self.size.height) {
                    frame[y * width..][covered(cell.x, across, self.size.width)].fill(tint(state) * GREYS);
                }
            }
        }
        frame
    }
}
