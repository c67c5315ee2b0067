//! What a page draws, and so how many pixels it needs.

use hayro::{
    hayro_interpret::{
        BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
        InterpreterSettings, Paint, SoftMask,
        font::{Glyph, GlyphRun},
        interpret_page,
    },
    hayro_syntax::{
        object::{
            Stream,
            dict::keys::{HEIGHT, MASK, SMASK, WIDTH},
        },
        page::Page,
    },
    kurbo::{Affine, BezPath, Rect, Shape},
};

use super::streams;
use crate::{Error, Result, Size};

/// The resolution of print: what survives printing survives this.
const DRAWING_DPI: f64 = 300.0;
/// A poster is drawn at a lower resolution, to stay within this many pixels.
const POSTER_PIXELS: f64 = 64e6;
/// A picture that covers this share of a page may be a scan of it.
const SCAN_COVER: f64 = 0.9;
/// Fine pictures that cover less are logos, and do not raise the resolution.
const LOGO_COVER: f64 = 0.02;
/// A move, four sides and a close.
const RECTANGLE_ELEMENTS: usize = 6;

#[derive(Default)]
pub(super) struct Survey {
    /// In square units of the page, as all areas here.
    page_area: f64,
    pictures: Vec<Placed>,
    /// Whether anything but pictures and blank paper is drawn.
    has_lines: bool,
    /// Whether anything may be drawn in other than grey.
    pub has_colour: bool,
    fault: Option<Error>,
}

struct Placed {
    area: f64,
    /// Pixels a unit, along the picture's finer side.
    density: f64,
}

impl Survey {
    pub fn of(page: &Page, page_area: f64) -> Result<Self> {
        let (cache, settings) = (InterpreterCache::new(), InterpreterSettings::default());
        let everywhere = Rect::new(-1e9, -1e9, 1e9, 1e9);
        let mut survey = Self { page_area, ..Self::default() };
        interpret_page(
            page,
            &mut Context::new(Affine::IDENTITY, everywhere, &cache, page.xref(), settings),
            &mut survey,
        );
        survey.pictures.sort_by(|left, right| right.density.total_cmp(&left.density));
        survey.fault.take().map_or(Ok(survey), Err)
    }

    /// A scan keeps its own pixels. Anything else is drawn as for print, or as finely as its pictures.
    pub fn pixels_a_unit(&self, units_an_inch: f64) -> f64 {
        let covers = |picture: &Placed| picture.area >= SCAN_COVER * self.page_area;
        let scan = self.pictures.iter().find(|picture| covers(picture)).map(|scan| scan.density);
        if let Some(scan) = scan.filter(|_| !self.has_lines && self.pictures.iter().all(covers)) {
            return scan;
        }
        let mut covered = 0.0;
        let finest = self.pictures.iter().find(|picture| {
            covered += picture.area;
            covered >= LOGO_COVER * self.page_area
        });
        let wanted = finest.map_or(0.0, |picture| picture.density).max(DRAWING_DPI / units_an_inch);
        wanted.min((POSTER_PIXELS / self.page_area).sqrt()).max(scan.unwrap_or(0.0))
    }
}

/// A picture's detail may all be in its mask, which has a size of its own.
fn finest_size(stream: &Stream, own: Size) -> Size {
    let mask = stream.dict().get::<Stream>(SMASK).or_else(|| stream.dict().get(MASK));
    let side = |key| mask.as_ref().and_then(|mask| mask.dict().get::<u32>(key)).unwrap_or(0);
    Size::new(own.width.max(side(WIDTH)), own.height.max(side(HEIGHT)))
}

fn is_grey(paint: &Paint) -> bool {
    let Paint::Color(colour) = paint else { return false };
    let [red, green, blue, _] = colour.to_rgba().to_rgba8();
    red == green && green == blue
}

impl<'a> Device<'a> for Survey {
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let stream = match &image {
            Image::Stencil(stencil) => stencil.stream(),
            Image::Raster(raster) => raster.stream(),
        };
        self.has_colour = true;
        let own = Size::new(image.width(), image.height());
        let size = finest_size(stream, own);
        if self.fault.is_none() {
            self.fault = streams::check_picture(stream, size).err();
        }
        // The transform takes the picture's own pixels to the page.
        let [across_x, across_y, down_x, down_y, ..] = props.transform.as_coeffs();
        let across = f64::from(size.width) / f64::from(own.width) / across_x.hypot(across_y);
        let down = f64::from(size.height) / f64::from(own.height) / down_x.hypot(down_y);
        let area = props.transform.determinant().abs() * own.area() as f64;
        if area > 0.0 {
            self.pictures.push(Placed { area, density: across.max(down) });
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        let is_paper = || {
            self.pictures.is_empty()
                && path.elements().len() <= RECTANGLE_ELEMENTS
                && (path.area() * props.transform.determinant()).abs() >= SCAN_COVER * self.page_area
        };
        self.has_lines = self.has_lines || !is_paper();
        self.has_colour |= !is_grey(&props.paint);
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        // A Type 3 glyph is a drawing, with colours of its own.
        self.has_colour |=
            !is_grey(&props.paint) || run.glyphs().iter().any(|glyph| matches!(**glyph, Glyph::Type3(_)));
        // Recognised text lies invisibly over a scan.
        self.has_lines |= !matches!(mode, DrawMode::Invisible);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.has_lines |= clip.path.elements().len() > RECTANGLE_ELEMENTS;
    }

    fn push_transparency_group(
        &mut self,
        _: f32,
        mask: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.has_lines |= mask.is_some();
    }

    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
