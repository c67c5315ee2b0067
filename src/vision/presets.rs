//! What each preset does with a picture, and how the settings override it.

use std::sync::Arc;

use super::{
    Given, Plane, Reading, WallTest, Walls, auto,
    dots::{DotSource, Dots},
    learned::Sighting,
    plain::Plain,
    source::{MOST_CELLS, Source, area, cells},
    walls::{LARGEST_RADIUS, WHITE},
};
use crate::{
    Error, Grid, Result, Size, Watch,
    backend::Job,
    grid::Frame,
    input::{Cells, Picture},
    shape,
    vision::{Preset, Settings},
};

/// The paper's constants.
const PAPER_ROWS: u32 = 120;
const PAPER_TEST: WallTest = WallTest { radius: 5, threshold: 20 };

pub(super) fn read(
    picture: &Picture,
    settings: &Settings,
    given: Given,
    sighting: Option<Sighting>,
    job: &Job,
) -> Result<Reading> {
    check(settings, picture.size())?;
    let tested = settings.neighborhood.is_some() || settings.wall_threshold.is_some();
    match settings.preset {
        Preset::Auto => auto::read(&Source::new(picture, settings, job), given, sighting),
        Preset::Paper => paper(picture, settings, (picture.size().height / PAPER_ROWS).max(1), job),
        Preset::Exact if tested => paper(picture, settings, 1, job),
        Preset::Exact => exact(picture, settings, job),
    }
}

fn check(settings: &Settings, pixels: Size) -> Result<()> {
    let complaint = if settings.cell_size == Some(0) {
        "the cell size must be at least 1".to_owned()
    } else if settings.invert && settings.no_invert {
        "walls cannot be both lighter and darker than corridors".to_owned()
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
    Err(Error::invalid_option(complaint))
}

/// Looks for dots on the job's device, whenever they are wanted.
fn dots(job: &Job, cells: impl Fn(&Job) -> Result<Option<Arc<Cells>>> + Send + Sync + 'static) -> DotSource {
    let job = job.sequel(Watch::default());
    Arc::new(move || {
        job.despite_faults(|| {
            cells(&job)?.map_or_else(|| Ok(Dots::default()), |cells| Dots::find(&cells, &job))
        })
    })
}

fn plain_reading(open: Arc<Grid>, dots: DotSource, frame: Frame, used: Settings) -> Reading {
    Reading::new(frame, Walls::Plain(Plain::from_picture(open, area(&used, frame), dots)), used)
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
    Ok(plain_reading(Arc::new(open), dots(job, move |_| Ok(Some(cells.clone()))), frame, used))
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
    let dots = dots(job, move |job| coloured.then(|| cells(&picture, frame.cell_size, job)).transpose());
    Ok(plain_reading(open, dots, frame, *settings))
}
