//! The search as an animated GIF: its cells tint the picture, which is shown in grey.

use std::{borrow::Cow, io};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use rayon::prelude::*;

use super::{
    Export, FINISH_COLOUR, ROUTE_COLOUR, START_COLOUR, Sink, Style,
    picture::{Overlay, Raster, Sampler, mix},
};
use crate::{
    Point, Rect, Result, Size, Stage,
    automaton::{CellState, MachineState},
    route::{self, Place},
    search::Distances,
    strategy::Show,
};

const DEFAULT_SIDE: u32 = 800;
/// Every frame is held until the run ends, so this bounds the memory at 480 MB.
const LONGEST_SIDE: u32 = 2000;
/// The frames that the flood gets, where its length is known.
const FLOOD_FRAMES: u64 = 45;
const ROUTE_FRAMES: u64 = 20;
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
    let solution = &export.solution;
    let is_the_automatons = !solution.is_priced()
        && solution.via().is_empty()
        && solution.is_solved() == solution.route().is_some();
    let film = if is_the_automatons { film } else { film_flood };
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
        let mut encoder =
            Encoder::new(out, width, height, &palette(export.style.line_colour(&export.solution.maze)))?;
        encoder.set_repeat(Repeat::Infinite)?;
        compressed.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner().map(drop)
    };
    encode()
        .map_err(|error| if let EncodingError::Io(cause) = error { cause } else { io::Error::other(error) })
}

/// Runs the search to its end, and takes a frame now and then.
fn film(export: &Export, camera: &Camera) -> Result<Vec<Vec<u8>>> {
    let solution = &export.solution;
    let mut show = Show::new(solution.algorithm, &solution.puzzle, None, &export.watch)?;
    let shoot = |show: &Show| {
        let (cells, stride) = show.host_cells().unwrap_or_default();
        let state = |cell: Point| cells[cell.y as usize * stride + cell.x as usize].state();
        camera.shoot(state, |_, cell| state(cell))
    };
    let mut stride = (show.length().or(solution.steps()).unwrap_or(0) / 2 / FLOOD_FRAMES).max(1);
    let mut frames = vec![shoot(&show)];
    while !show.state().is_final() {
        export.watch.report(Stage::Search, show.generation(), None)?;
        if frames.len() == MOST_FRAMES {
            frames = frames.into_iter().step_by(2).collect();
            stride *= 2;
        }
        // The later states run for longer than the flood and show less.
        let haste = match show.state() {
            MachineState::Blobs | MachineState::Seek => 1,
            MachineState::Retrace => 2,
            _ => 6,
        };
        show.advance(stride * haste)?;
        frames.push(shoot(&show));
        frames.dedup();
    }
    Ok(frames)
}

/// For a route that the automaton would not find: the flood from the start by cost, and then the route.
fn film_flood(export: &Export, camera: &Camera) -> Result<Vec<Vec<u8>>> {
    let (solution, steps) = (&export.solution, camera.route.len() as u64);
    let distances = Distances::over(&solution.terrain, solution.puzzle.start, &export.watch)?;
    let on_the_route = camera.route.iter().filter_map(|&(cell, _)| distances.cost(cell)).reduce(f32::max);
    let farthest = on_the_route.filter(|_| solution.is_solved()).unwrap_or(distances.highest_cost());
    let shoot = |frame: u64| {
        export.watch.report(Stage::Output, frame, Some(FLOOD_FRAMES + ROUTE_FRAMES))?;
        let level = farthest * (frame.min(FLOOD_FRAMES) as f32 / FLOOD_FRAMES as f32);
        let drawn = frame.saturating_sub(FLOOD_FRAMES) * steps / ROUTE_FRAMES;
        let is_flooded = |cell| distances.cost(cell).is_some_and(|cost| cost <= level);
        Ok(camera.shoot(
            |cell| if is_flooded(cell) { CellState::Start } else { CellState::Empty },
            |step, _| if (step as u64) < drawn { CellState::Path } else { CellState::Empty },
        ))
    };
    let mut frames = (0..=FLOOD_FRAMES + ROUTE_FRAMES).map(shoot).collect::<Result<Vec<_>>>()?;
    frames.dedup();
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

fn palette(line: [u8; 3]) -> Vec<u8> {
    let shade = |(colour, opacity), grey: u8| {
        let mut pixel = [(u16::from(grey) * 255 / u16::from(GREYS - 1)) as u8; 3];
        mix(&mut pixel, colour, opacity);
        pixel
    };
    let mut tints = TINTS;
    tints[usize::from(tint(CellState::Path))].0 = line;
    let shades = tints.into_iter().flat_map(|tint| (0..GREYS).flat_map(move |grey| shade(tint, grey)));
    shades.chain([0; 3]).collect()
}

/// Turns the cells into a frame.
struct Camera {
    size: Size,
    greys: Vec<u8>,
    /// The cell under each pixel, if there is one.
    cells: Vec<Option<Point>>,
    /// The route's cells and their places, since they would be lost between pixels if they were sampled like the rest.
    route: Vec<(Point, Place)>,
    route_radius: f64,
}

impl Camera {
    fn new(export: &Export) -> Result<Self> {
        let (solution, framing) = (&export.solution, export.framing()?);
        let (picture, frame) = (&framing.picture, solution.maze.frame());
        let max_size = export.style.max_size.unwrap_or(DEFAULT_SIDE).min(LONGEST_SIDE);
        let zoom = export.style.zoom.or(Some(DEFAULT_SIDE));
        let size = Style { max_size: Some(max_size), zoom, ..export.style }.picture_size(picture);
        let mut greys = Vec::new();
        Raster::new(picture, size, &Overlay::default(), &export.watch).resized_rows(&mut |rows| {
            let sums = rows
                .as_chunks::<3>()
                .0
                .iter()
                .map(|pixel| pixel.iter().map(|&value| u32::from(value)).sum::<u32>());
            greys.extend(sums.map(|sum| (sum * u32::from(GREYS) / 768) as u8));
            Ok(())
        })?;
        let sampler = Sampler::new(size, picture.size(), framing.to_input(), frame);
        let cell =
            |pixel: Point| Some(sampler.cell(pixel.x, pixel.y)).filter(|&cell| frame.cells().contains(cell));
        let scale = f64::from(size.width) / f64::from(picture.size().width);
        let placed = |cell: Point| {
            (
                cell,
                framing.from_input.apply(route::place(frame.centre(cell))).map(|along| (along + 0.5) * scale),
            )
        };
        let corridor =
            solution.route().map_or(1, |route| route::corridor_width(solution.open_cells(), route));
        let widest = f64::from(corridor * frame.cell_size) * scale / 2.0;
        let width = (ROUTE_WIDTH * f64::from(size.width.max(size.height))).min(widest);
        Ok(Self {
            size,
            greys,
            cells: Rect::of(size).cells().map(cell).collect(),
            route: solution.route().into_iter().flat_map(|route| route.cells()).map(placed).collect(),
            route_radius: export.style.line_width.unwrap_or(width).max(1.0) / 2.0,
        })
    }

    /// `on_route` gives the state of the route's cell after so many steps.
    fn shoot(
        &self,
        state: impl Fn(Point) -> CellState + Sync,
        on_route: impl Fn(usize, Point) -> CellState,
    ) -> Vec<u8> {
        let width = self.size.width as usize;
        let tinted =
            |(grey, cell): (&u8, &Option<Point>)| grey + cell.map_or(0, |cell| tint(state(cell))) * GREYS;
        let mut frame: Vec<u8> =
            self.greys.par_iter().zip(&self.cells).with_min_len(1 << 15).map(tinted).collect();
        let covered = |centre: f64, limit: u32| {
            let edge = |at: f64| ((at + 0.5) as usize).min(limit as usize);
            edge(centre - self.route_radius)..edge(centre + self.route_radius)
        };
        let states =
            self.route.iter().enumerate().map(|(step, &(cell, place))| (on_route(step, cell), place));
        for (state, [x, y]) in states.filter(|(state, _)| matches!(state, CellState::Flux | CellState::Path))
        {
            for y in covered(y, self.size.height) {
                frame[y * width..][covered(x, self.size.width)].fill(tint(state) * GREYS);
            }
        }
        frame
    }
}
