//! What each preset does with a picture, and how the settings override it.

use std::sync::Arc;

use super::{
    Layout, Plane, Reading, WallTest,
    dots::{DotSource, Dots},
    drawing::Drawing,
    ink::{self, Ink, two_tone},
    plain::Plain,
    walls::{LARGEST_RADIUS, WHITE},
};
use crate::{
    Error, Grid, Preset, Rect, Result, Settings, Size, Watch,
    gpu::Starter,
    grid::Frame,
    input::{Cells, Picture},
    job::Job,
    shape,
    watch::Stage,
};

/// The paper's constants.
const PAPER_ROWS: u32 = 120;
const PAPER_TEST: WallTest = WallTest { radius: 5, threshold: 20 };

/// The most cells in a first look: enough for a hundred corridors across, and read in milliseconds.
const FIRST_LOOK: u64 = 800_000;

/// Cells of this size cost far less to read than the pixels cost to decode again for a closer look.
const COARSEST_FIRST_CELL: u32 = 8;

/// The most coloured cells held at once, at five bytes each and as much again to analyse them.
const MOST_CELLS: u64 = 150_000_000;

/// Corridors narrower than so many cells are looked at again, more closely.
const FEWEST_ACROSS: f32 = 6.5;

pub(super) fn read(picture: &Picture, settings: &Settings, job: &Job) -> Result<Reading> {
    check(settings, picture.size())?;
    let tested = settings.neighborhood.is_some() || settings.wall_threshold.is_some();
    match settings.preset {
        Preset::Auto if picture.is_bilevel() => auto_on_bits(picture, settings, job),
        Preset::Auto => auto_on_cells(picture, settings, job),
        Preset::Paper => paper(picture, settings, (picture.size().height / PAPER_ROWS).max(1), job),
        Preset::Exact if tested => paper(picture, settings, 1, job),
        Preset::Exact => exact(picture, settings, job),
    }
}

fn check(settings: &Settings, pixels: Size) -> Result<()> {
    let complaint = if settings.cell_size == Some(0) {
        "the cell size must be at least 1".to_owned()
    } else if settings.neighborhood.is_some_and(|radius| !(1..=LARGEST_RADIUS).contains(&radius)) {
        format!("the neighbourhood must be from 1 to {LARGEST_RADIUS} cells")
    } else if settings.wall_threshold.is_some_and(|threshold| threshold > WHITE) {
        format!("the wall threshold must be from 0 to {WHITE}")
    } else if settings.crop.is_some_and(|crop| {
        crop.width == 0 || crop.height == 0 || crop.x >= pixels.width || crop.y >= pixels.height
    }) {
        format!("the crop holds none of the {pixels} picture")
    } else {
        return Ok(());
    };
    Err(Error::InvalidOption(complaint))
}

/// The cells that the crop touches, or all of them.
fn area(settings: &Settings, frame: Frame) -> Rect {
    let crop = settings.crop.unwrap_or(Rect { x: 0, y: 0, width: u32::MAX, height: u32::MAX });
    let (width, height) =
        (crop.width.min(frame.pixels.width - crop.x), crop.height.min(frame.pixels.height - crop.y));
    ink::in_blocks(Rect { width, height, ..crop }, frame.cell_size)
}

fn cells(picture: &Picture, cell_size: u32, job: &Job) -> Result<Arc<Cells>> {
    if picture.size().in_blocks(cell_size).area() > MOST_CELLS {
        let least = smallest_cell(picture.size(), MOST_CELLS);
        let millions = MOST_CELLS / 1_000_000;
        return Err(Error::Limit(format!(
            "that makes over {millions} million cells; pass --cell-size {least} or more"
        )));
    }
    picture.cells(cell_size, job).map(Arc::new)
}

fn smallest_cell(pixels: Size, most_cells: u64) -> u32 {
    (1..).find(|&side| pixels.in_blocks(side).area() <= most_cells).unwrap_or(1)
}

/// Looks for dots on the job's device, whenever they are wanted.
fn dots(
    job: &Job,
    cells: impl Fn(&Job) -> Result<Option<Arc<Cells>>> + Send + Sync + 'static,
) -> Result<DotSource> {
    let gpu = job.gpu()?;
    Ok(Arc::new(move || {
        let job = Job::new(gpu.clone().map(Starter::ready), Watch::default());
        cells(&job)?.map_or_else(|| Ok(Dots::default()), |cells| Dots::find(&cells, &job))
    }))
}

fn plain_reading(open: Arc<Grid>, dots: DotSource, frame: Frame, used: Settings) -> Reading {
    let plain = Plain::from_picture(open, area(&used, frame), used.preset == Preset::Auto, dots);
    let used = Settings { cell_size: Some(frame.cell_size), ..used };
    Reading { frame, layout: Layout::Plain(plain), used, contrast: None }
}

fn paper(picture: &Picture, settings: &Settings, cell_size: u32, job: &Job) -> Result<Reading> {
    let frame = Frame { pixels: picture.size(), cell_size: settings.cell_size.unwrap_or(cell_size) };
    let test = WallTest {
        radius: settings.neighborhood.unwrap_or(PAPER_TEST.radius),
        threshold: settings.wall_threshold.unwrap_or(PAPER_TEST.threshold),
    };
    let cells = cells(picture, frame.cell_size, job)?;
    let open = !test.apply(&Plane::tones(&cells, settings.invert), job)?;
    let used =
        Settings { neighborhood: Some(test.radius), wall_threshold: Some(test.threshold), ..*settings };
    Ok(plain_reading(Arc::new(open), dots(job, move |_| Ok(Some(cells.clone())))?, frame, used))
}

fn exact(picture: &Picture, settings: &Settings, job: &Job) -> Result<Reading> {
    let frame = Frame { pixels: picture.size(), cell_size: settings.cell_size.unwrap_or(1) };
    let mut open = picture.light_pixels(job)?;
    if settings.invert {
        open = Arc::new(!Arc::unwrap_or_clone(open));
    }
    if frame.cell_size > 1 {
        open = Arc::new(shape::whole_blocks(&open, frame.cell_size));
    }
    let coloured = !picture.is_bilevel() && !picture.is_grey() && frame.cells().area() <= MOST_CELLS;
    let picture = picture.clone();
    let dots = dots(job, move |job| coloured.then(|| cells(&picture, frame.cell_size, job)).transpose())?;
    Ok(plain_reading(open, dots, frame, *settings))
}

/// A one-bit picture stays bits throughout.
fn auto_on_bits(picture: &Picture, settings: &Settings, job: &Job) -> Result<Reading> {
    let pixels = Frame { pixels: picture.size(), cell_size: 1 };
    let light = picture.light_pixels(job)?;
    let coarsest = smallest_cell(picture.size(), FIRST_LOOK);
    let (ink, cell_size) = two_tone::from_pixels(light, area(settings, pixels), coarsest, settings);
    assemble(ink, Frame { cell_size, ..pixels }, settings, job)
}

fn auto_on_cells(picture: &Picture, settings: &Settings, job: &Job) -> Result<Reading> {
    let finest = settings.cell_size.unwrap_or_else(|| smallest_cell(picture.size(), MOST_CELLS));
    let first_look = || smallest_cell(picture.size(), FIRST_LOOK).min(COARSEST_FIRST_CELL);
    let cell_size = settings.cell_size.unwrap_or_else(first_look);
    let mut frame = Frame { pixels: picture.size(), cell_size };
    loop {
        let cells = cells(picture, frame.cell_size, job)?;
        job.watch.report(Stage::Analyze, 0, Some(1))?;
        let ink = ink::read(&cells, area(settings, frame), settings, job)?;
        let cell_size = ink.cells.as_ref().map_or(frame.cell_size, |cells| cells.cell_size);
        let across = ink.scale.map_or(0.0, |scale| scale.corridor) * (cell_size / frame.cell_size) as f32;
        if across >= FEWEST_ACROSS || frame.cell_size == finest || !ink::hides_detail(&cells) {
            return assemble(ink, Frame { cell_size, ..frame }, settings, job);
        }
        // Under four cells across, the measurement may be of a blur of many corridors.
        frame.cell_size = (frame.cell_size / if across < 4.0 { 4 } else { 2 }).max(finest);
    }
}

fn assemble(mut ink: Ink, frame: Frame, settings: &Settings, job: &Job) -> Result<Reading> {
    let area = area(settings, frame);
    let used = Settings {
        cell_size: Some(frame.cell_size),
        neighborhood: ink.test.map(|test| test.radius),
        wall_threshold: ink.test.map(|test| test.threshold),
        invert: ink.light_walls,
        ..*settings
    };
    let contrast = ink.contrast.take();
    if let Some(outlined) = ink.outlined.take() {
        return Ok(Reading {
            frame,
            layout: Layout::Drawing(Drawing::new(outlined, ink, area)),
            used,
            contrast,
        });
    }
    let cells = ink.cells;
    Ok(Reading { contrast, ..plain_reading(ink.open, dots(job, move |_| Ok(cells.clone()))?, frame, used) })
}
