//! What to generate.

use crate::{Error, Result, Size};

/// Positions are `f32`, which holds half pixels exactly up to here and some way past.
const LONGEST_SIDE: u32 = 1 << 20;
/// Four gigapixels.
const MOST_PIXELS: u64 = 1 << 32;
/// The sum over a wider box of pixels would not fit 16 bits.
const WIDEST_BLUR: u32 = 7;

/// The plan of the walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// A depth-first maze, from the top left to the bottom right
    #[default]
    Rectangular,
    /// A depth-first maze of rings, from the rim to the centre
    Circular,
    /// Square obstacles scattered at random, each a corridor wide
    Obstacles,
    /// One corridor that winds to the centre
    Spiral,
    /// An empty room
    Room,
}

/// How the picture shows the endpoints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Ends {
    /// A red dot at the start and a blue one at the finish
    #[default]
    Dots,
    /// Gaps in the outer wall; only one where the finish is the centre
    Openings,
    /// Not at all
    Unmarked,
}

/// What is printed on the paper of a photo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Paper {
    /// Nothing
    #[default]
    Plain,
    /// Pale blue lines, and a red one down the margin
    Ruled,
    /// Pale blue squares
    Squared,
}

/// The defects of a photo of a drawing. Shares run from 0, for none, to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Photo {
    /// The radius of the blur in pixels, up to 7.
    pub blur: u32,
    /// The most grey levels that sensor noise adds or takes.
    pub noise: u8,
    /// The share of the light that is lost towards the darkest corner.
    pub shading: f32,
    /// The share of the light that a hard-edged shadow takes.
    pub shadow: f32,
    /// How far lines stray, as a share of half a corridor and wall.
    pub wobble: f32,
    /// How far the camera tilts and turns. Any at all shows the table around the paper.
    pub perspective: f32,
    /// Grey, grainy strokes instead of black ink.
    pub pencil: bool,
    /// What is printed on the paper.
    pub paper: Paper,
}

impl Default for Photo {
    fn default() -> Self {
        Self {
            blur: 1,
            noise: 6,
            shading: 0.35,
            shadow: 0.0,
            wobble: 0.3,
            perspective: 0.0,
            pencil: false,
            paper: Paper::Plain,
        }
    }
}

impl Photo {
    /// A flatbed scan: straight lines, even light and a little noise.
    pub fn scan() -> Self {
        Self { noise: 4, shading: 0.05, wobble: 0.0, ..Self::default() }
    }
}

/// Everything that decides a generated maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The size of the picture. The maze has as many corridors as fit.
    pub size: Size,
    /// Picks the maze, and the defects of its photo.
    pub seed: u64,
    /// The plan of the walls.
    pub layout: Layout,
    /// The width of a corridor in pixels.
    pub corridor: u32,
    /// The width of a wall in pixels.
    pub wall: u32,
    /// The least paper around the maze, in pixels. With 0 the outer wall reaches the picture's edge.
    /// `None` leaves what suits the look, and nothing around one-pixel corridors.
    pub margin: Option<u32>,
    /// The share of a depth-first maze's inner walls that are removed, each making a loop.
    pub loops: f64,
    /// The share of the floor that [`Layout::Obstacles`] covers.
    pub obstacles: f64,
    /// How the picture shows the endpoints.
    pub ends: Ends,
    /// Whether a route exists.
    pub solvable: bool,
    /// `None` draws clean black on white.
    pub photo: Option<Photo>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            size: Size::new(1200, 900),
            seed: 1,
            layout: Layout::Rectangular,
            corridor: 32,
            wall: 6,
            margin: None,
            loops: 0.0,
            obstacles: 0.3,
            ends: Ends::Dots,
            solvable: true,
            photo: None,
        }
    }
}

impl Recipe {
    /// A black and white maze with one-pixel corridors and walls, and no marks.
    pub fn pixels(size: Size, seed: u64) -> Self {
        Self { size, seed, corridor: 1, wall: 1, ends: Ends::Unmarked, ..Self::default() }
    }

    /// The distance from one wall to the next.
    pub(super) fn pitch(&self) -> u32 {
        self.corridor + self.wall
    }

    pub(super) fn margin(&self) -> u32 {
        let shorter = self.size.width.min(self.size.height);
        self.margin.unwrap_or(match self.photo {
            Some(_) => shorter / 12,
            None if self.corridor == 1 => 0,
            None => self.corridor.min(shorter / 12),
        })
    }

    /// The part of the picture inside the margin.
    pub(super) fn inner(&self) -> Size {
        let inside = |side: u32| side.saturating_sub(self.margin().saturating_mul(2));
        Size::new(inside(self.size.width), inside(self.size.height))
    }

    pub(super) fn check(&self) -> Result<()> {
        let Size { width, height } = self.size;
        if width.max(height) > LONGEST_SIDE || self.size.area() > MOST_PIXELS {
            return Err(Error::limit(format!(
                "{} is too large to generate; keep to {LONGEST_SIDE} pixels a side and {MOST_PIXELS} in all",
                self.size
            )));
        }
        let invalid = |message| Err(Error::invalid_option(message));
        if ![self.corridor, self.wall].iter().all(|width| (1..=LONGEST_SIDE).contains(width)) {
            return invalid(format!("corridors and walls must be from 1 to {LONGEST_SIDE} pixels wide"));
        }
        let photo = self.photo.unwrap_or_default();
        let shares = [
            ("loops", self.loops),
            ("obstacles", self.obstacles),
            ("shading", photo.shading.into()),
            ("shadow", photo.shadow.into()),
            ("wobble", photo.wobble.into()),
            ("perspective", photo.perspective.into()),
        ];
        if let Some((name, _)) = shares.iter().find(|(_, share)| !(0.0..=1.0).contains(share)) {
            return invalid(format!("{name} is a share; give a number from 0 to 1"));
        }
        if photo.blur > WIDEST_BLUR {
            return invalid(format!("the blur can be {WIDEST_BLUR} pixels at most"));
        }
        let circular = self.layout == Layout::Circular;
        if circular && self.corridor.min(self.wall) < 2 {
            return invalid("a circular maze needs corridors and walls at least 2 pixels wide".to_owned());
        }
        let least =
            if circular { 4 * self.pitch() + 2 * self.wall + 2 } else { 3 * self.pitch() + self.wall };
        let inner = self.inner();
        if inner.width.min(inner.height) < least {
            return invalid(format!(
                "the smallest such maze needs {least} pixels each way, and there are {inner} inside the margin; \
                 give a larger size or narrower corridors"
            ));
        }
        Ok(())
    }
}
