//! Pictures of what was read.

use image::{Rgb, RgbImage, imageops};

use crate::{
    Error, Grid, Point, Result, Size,
    backend::Job,
    input::Content,
    solver::{Maze, Options},
    vision::{Plane, Reading},
};

const WALL: Rgb<u8> = Rgb([0, 0, 0]);
const OPEN: Rgb<u8> = Rgb([255, 255, 255]);
const OUTSIDE: Rgb<u8> = Rgb([150, 190, 225]);
const DOUBTFUL: Rgb<u8> = Rgb([255, 170, 60]);
const START: Rgb<u8> = Rgb([213, 40, 30]);
const FINISH: Rgb<u8> = Rgb([0, 80, 220]);
const CANDIDATE: Rgb<u8> = Rgb([0, 170, 70]);
const PAGE: Rgb<u8> = Rgb([48, 48, 52]);

/// A panel's longer side, in pixels, is brought within this range.
const PANEL_SIDE: std::ops::RangeInclusive<u32> = 400..=1400;

/// Room above a panel for its name, and between panels.
const HEADING: u32 = 36;
const GUTTER: u32 = 12;

/// One step on the way from a picture to its open cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    /// Each cell's mean colour.
    Cells,
    /// How far each cell stands out from the paper.
    Contrast,
    /// The cells that hold ink.
    Walls,
    /// The walls, with doubtful cells in orange and the outside in blue.
    Fence,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Cells, Self::Contrast, Self::Walls, Self::Fence];

    pub fn name(self) -> &'static str {
        ["cells", "contrast", "walls", "fence"][self as usize]
    }
}

/// The colour of a cell, among these open ones.
fn colour(reading: &Reading, open: &Grid, cell: Point) -> Rgb<u8> {
    let kinds =
        [(open.get(cell), OPEN), (reading.is_doubtful(cell), DOUBTFUL), (reading.clear().get(cell), OUTSIDE)];
    kinds.into_iter().find(|(applies, _)| *applies).map_or(WALL, |(_, colour)| colour)
}

impl Maze {
    /// One picture of what was read: the cells, their contrast, the walls, the fence and the endpoints.
    ///
    /// Where the endpoints are not settled, the last panel shows the candidates instead.
    pub fn explain(&self, options: &Options) -> Result<RgbImage> {
        self.for_ends([options.start, options.finish], &Job::default())?.panels(options)
    }

    fn panels(&self, options: &Options) -> Result<RgbImage> {
        let cells = self.frame().cells();
        let step = cells.width.max(cells.height).div_ceil(*PANEL_SIDE.end());
        let zoom = PANEL_SIDE.start().div_ceil(cells.width.max(cells.height));
        let mut panels = Vec::new();
        for layer in Layer::ALL {
            panels.push((layer.name(), enlarged(&self.layer(layer, step)?, zoom)));
        }
        let (open, places) = match self.pose(options) {
            Ok(puzzle) => (puzzle.open, vec![(puzzle.start, START), (puzzle.finish, FINISH)]),
            Err(Error::Endpoints { candidates, .. }) => {
                let cell = |pixel| self.frame().cell_at(pixel).map(|cell| (cell, CANDIDATE));
                (self.reading.open().clone(), candidates.into_iter().map(cell).collect::<Result<_>>()?)
            }
            Err(_) => (self.reading.open().clone(), Vec::new()),
        };
        let mut ends = enlarged(&mixed(cells, step, |cell| colour(&self.reading, &open, cell)), zoom);
        for (cell, colour) in places {
            ring(&mut ends, [cell.x, cell.y].map(|along| along / step * zoom + zoom / 2), colour);
        }
        panels.push(("endpoints", ends));
        Ok(page(&panels))
    }

    /// One layer, with a pixel for every `step` cells each way.
    pub(crate) fn layer(&self, layer: Layer, step: u32) -> Result<RgbImage> {
        let (reading, size) = (&self.reading, self.frame().cells());
        let grey =
            |plane: &Plane, step, flip: u8| sampled(plane.size, step, |cell| Rgb([plane.at(cell) ^ flip; 3]));
        match (layer, &self.input.content, &reading.contrast) {
            (Layer::Contrast, _, Some(contrast)) => Ok(grey(contrast, step, u8::MAX)),
            (Layer::Cells | Layer::Contrast, Content::Picture(picture), _) => {
                let cells = picture.cells(self.cell_size() * step, &Job::default())?;
                Ok(match layer {
                    Layer::Cells => sampled(cells.size, 1, |cell| {
                        let [red, green, blue, _] = cells.values[cells.size.index(cell)];
                        Rgb([red, green, blue])
                    }),
                    _ => grey(&Plane::tones(&cells, reading.used().invert), 1, 0),
                })
            }
            (Layer::Fence, ..) => Ok(mixed(size, step, |cell| colour(reading, reading.open(), cell))),
            _ => Ok(mixed(size, step, |cell| if reading.clear().get(cell) { OPEN } else { WALL })),
        }
    }
}

fn sampled(size: Size, step: u32, colour: impl Fn(Point) -> Rgb<u8>) -> RgbImage {
    let shrunk = size.in_blocks(step);
    RgbImage::from_fn(shrunk.width, shrunk.height, |x, y| colour(Point::new(x * step, y * step)))
}

/// Each pixel mixes the cells along its diagonal, so that no thin wall drops out.
fn mixed(size: Size, step: u32, colour: impl Fn(Point) -> Rgb<u8>) -> RgbImage {
    sampled(size, step, |corner| {
        let diagonal = (0..step).map(|along| Point::new(corner.x + along, corner.y + along));
        let colours = diagonal.filter(|&cell| size.contains(cell)).map(&colour);
        let (sums, count) = colours.fold(([0; 3], 0), |(sums, count), Rgb(colour)| {
            ([0, 1, 2].map(|channel| sums[channel] + u32::from(colour[channel])), count + 1)
        });
        Rgb(sums.map(|sum| (sum / count) as u8))
    })
}

fn enlarged(picture: &RgbImage, zoom: u32) -> RgbImage {
    RgbImage::from_fn(picture.width() * zoom, picture.height() * zoom, |x, y| picture[(x / zoom, y / zoom)])
}

fn ring(picture: &mut RgbImage, [centre_x, centre_y]: [u32; 2], colour: Rgb<u8>) {
    let radius = f64::from(picture.width().max(picture.height())) / 50.0;
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let distance = (f64::from(x.abs_diff(centre_x)).powi(2) + f64::from(y.abs_diff(centre_y)).powi(2))
            .sqrt()
            / radius;
        if distance < 0.25 || (0.7..1.0).contains(&distance) {
            *pixel = colour;
        }
    }
}

/// Lays the panels out three to a row, each under its name.
fn page(panels: &[(&str, RgbImage)]) -> RgbImage {
    const COLUMNS: u32 = 3;
    let (width, height) = panels[0].1.dimensions();
    let (across, down) = (width.max(PANEL_SIDE.start() / 2) + GUTTER, height + HEADING);
    let rows = (panels.len() as u32).div_ceil(COLUMNS);
    let mut page = RgbImage::from_pixel(COLUMNS * across + GUTTER, rows * down + GUTTER, PAGE);
    for (index, (name, panel)) in (0..).zip(panels) {
        let (x, y) = (GUTTER + index % COLUMNS * across, index / COLUMNS * down);
        imageops::replace(&mut page, panel, x.into(), (y + HEADING).into());
        for (place, letter) in (0..).zip(name.chars()) {
            imageops::replace(
                &mut page,
                &enlarged(&glyph(letter), 3),
                (x + 18 * place).into(),
                (y + 9).into(),
            );
        }
    }
    page
}

/// The capitals that the panels' names need, five pixels by seven.
fn glyph(letter: char) -> RgbImage {
    let rows: [u8; 7] = match letter {
        'a' => [14, 17, 17, 31, 17, 17, 17],
        'c' => [14, 17, 16, 16, 16, 17, 14],
        'd' => [30, 17, 17, 17, 17, 17, 30],
        'e' => [31, 16, 16, 30, 16, 16, 31],
        'f' => [31, 16, 16, 30, 16, 16, 16],
        'i' => [14, 4, 4, 4, 4, 4, 14],
        'l' => [16, 16, 16, 16, 16, 16, 31],
        'n' => [17, 25, 25, 21, 19, 19, 17],
        'o' => [14, 17, 17, 17, 17, 17, 14],
        'p' => [30, 17, 17, 30, 16, 16, 16],
        'r' => [30, 17, 17, 30, 20, 18, 17],
        's' => [15, 16, 16, 14, 1, 1, 30],
        't' => [31, 4, 4, 4, 4, 4, 4],
        'w' => [17, 17, 17, 21, 21, 27, 17],
        _ => [0; 7],
    };
    RgbImage::from_fn(5, 7, |x, y| if rows[y as usize] >> (4 - x) & 1 == 1 { OPEN } else { PAGE })
}
