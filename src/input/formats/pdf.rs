//! One page of a PDF, drawn by hayro, which has its fonts built in and reads no other file.

use std::{
    io::{self, Read},
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use hayro::{
    PixmapSettings, RenderCache, RenderSettings,
    hayro_interpret::{
        BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
        InterpreterSettings, InterpreterWarning, SoftMask, font::GlyphRun, interpret_page,
    },
    hayro_syntax::{
        Filter, LoadPdfError, Pdf,
        object::{Array, Stream, dict::keys::CONTENTS},
        page::Page,
    },
    kurbo::{Affine, BezPath, Rect},
    vello_cpu::color::palette::css::WHITE,
};

use crate::{
    Error, Result, Size,
    input::{
        limits,
        picture::{Alpha, Bands, Channels, Decode, Header, Model, Picture, Samples, Word},
        source::Source,
    },
};

const POINTS_AN_INCH: f64 = 72.0;
/// The resolution of print: what survives printing survives this.
const DRAWING_DPI: f64 = 300.0;
/// A poster is drawn at a lower resolution, to stay within this many pixels.
const POSTER_PIXELS: f64 = 64e6;
/// The renderer counts pixels in 16 bits, and pads them to tiles.
const LONGEST_SIDE: f64 = 65_000.0;
/// One picture that covers this share of a page makes the page a scan.
const SCAN_COVER: f64 = 0.9;
/// The end marker stands within this many bytes of the end.
const TAIL_BYTES: usize = 4096;

struct PdfPage {
    bytes: Arc<Vec<u8>>,
    index: usize,
    size: Size,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("PDF", cause)
}

/// The page, and how many there are.
pub(super) fn open(source: &Source, page: u32) -> Result<(Header, u32)> {
    let bytes = Arc::new(source.bytes()?.to_vec());
    // The parser would repair a truncated file, and draw what is left of the page.
    if !bytes.windows(5).rev().take(TAIL_BYTES).any(|window| window == b"%%EOF") {
        return Err(damaged("it has no end marker"));
    }
    let pdf = load(&bytes)?;
    let index = limits::page_index(page, pdf.pages().len())?;
    let page = &pdf.pages()[index];
    check_contents(page)?;
    let points = <[f32; 2]>::from(page.render_dimensions()).map(f64::from);
    let scale = pixels_a_point(page, points)?.min(LONGEST_SIDE / points[0].max(points[1]));
    let [width, height] = points.map(|side| (side * scale).round().max(1.0) as u32);
    let size = Size::new(width, height);
    limits::check_drawing_size("the page", size)?;
    let samples =
        Samples::Direct(Channels { model: Model::Rgb, alpha: Alpha::Opaque, count: 4, word: Word::Byte });
    let header = Header::new(size, samples, PdfPage { bytes, index, size });
    Ok((
        Header { dpi: Some([scale * POINTS_AN_INCH; 2]), costly: true, may_stream_a_scan: false, ..header },
        pdf.pages().len() as u32,
    ))
}

fn load(bytes: &Arc<Vec<u8>>) -> Result<Pdf> {
    Pdf::new(bytes.clone()).map_err(|cause| match cause {
        LoadPdfError::Decryption(_) => Error::Unsupported(
            "the PDF needs a password; save a copy without one, for example with `qpdf --decrypt`".to_owned(),
        ),
        LoadPdfError::Invalid => damaged(cause),
    })
}

fn check_contents(page: &Page) -> Result<()> {
    let array = page.raw().get::<Array>(CONTENTS);
    let several = array.iter().flat_map(Array::filter_iter::<Stream>);
    let mut bytes = 0;
    for stream in page.raw().get::<Stream>(CONTENTS).into_iter().chain(several) {
        bytes += unpacked_length(&stream, limits::DRAWING_BYTES)?;
        limits::check_drawing_bytes("the page's drawing", bytes)?;
    }
    if page.raw().contains_key(CONTENTS) && page.page_stream().is_none() {
        return Err(damaged("the page's drawing is missing"));
    }
    Ok(())
}

/// Counts just past `most`. The parser would unpack any amount, and take a damaged stream's first part.
fn unpacked_length(stream: &Stream, most: u64) -> Result<u64> {
    let packed = stream.raw_data();
    if stream.filters().first() != Some(&Filter::FlateDecode) || packed.is_empty() {
        return Ok(packed.len() as u64);
    }
    io::copy(&mut flate2::bufread::ZlibDecoder::new(&packed[..]).take(most + 1), &mut io::sink())
        .map_err(damaged)
}

/// The renderer would fill in what a damaged JPEG lacks. It also mends headers, so those are left to it.
fn check_jpeg(stream: &Stream) -> Result<()> {
    if stream.filters()[..] != [Filter::DctDecode] {
        return Ok(());
    }
    super::jpeg::open(stream.raw_data().into_owned().into())
        .and_then(Picture::new)
        .map_or(Ok(()), |jpeg| jpeg.verify())
}

/// A scan keeps its own pixels. Anything else is drawn as for print.
fn pixels_a_point(page: &Page, [width, height]: [f64; 2]) -> Result<f64> {
    let (cache, settings) = (InterpreterCache::new(), InterpreterSettings::default());
    let everywhere = Rect::new(-1e9, -1e9, 1e9, 1e9);
    let mut survey = Survey::default();
    interpret_page(
        page,
        &mut Context::new(Affine::IDENTITY, everywhere, &cache, page.xref(), settings),
        &mut survey,
    );
    if let Some(fault) = survey.fault {
        return Err(fault);
    }
    Ok(match survey.finest_density(SCAN_COVER * width * height) {
        Some(density) if !survey.has_lines => density,
        _ => (DRAWING_DPI / POINTS_AN_INCH).min((POSTER_PIXELS / (width * height)).sqrt()),
    })
}

/// What a page draws.
#[derive(Default)]
struct Survey {
    /// The area of each picture in square points, and its pixels a point along its finer side.
    pictures: Vec<(f64, f64)>,
    /// Whether anything is drawn over the first picture.
    has_lines: bool,
    fault: Option<Error>,
}

impl Survey {
    fn finest_density(&self, least_area: f64) -> Option<f64> {
        self.pictures
            .iter()
            .filter(|(area, _)| *area >= least_area)
            .map(|&(_, density)| density)
            .reduce(f64::max)
    }
}

impl<'a> Device<'a> for Survey {
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let size = Size::new(image.width(), image.height());
        let stream = match &image {
            Image::Stencil(stencil) => stencil.stream(),
            Image::Raster(raster) => raster.stream(),
        };
        if self.fault.is_none() {
            let sound = limits::check_drawing_size("a picture in the PDF", size)
                .and_then(|()| check_jpeg(stream))
                .and_then(|()| unpacked_length(stream, limits::MEMORY_BYTES))
                .and_then(|bytes| limits::check_memory("a picture in the PDF", bytes));
            self.fault = sound.err();
        }
        // The transform takes the picture's pixels to points.
        let [across_x, across_y, down_x, down_y, ..] = props.transform.as_coeffs();
        let pixel_side = across_x.hypot(across_y).min(down_x.hypot(down_y));
        self.pictures.push((props.transform.determinant().abs() * size.area() as f64, 1.0 / pixel_side));
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {
        self.has_lines |= !self.pictures.is_empty();
    }

    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}

impl Decode for PdfPage {
    fn decode(&self, _rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let pdf = load(&self.bytes)?;
        let page = &pdf.pages()[self.index];
        let lost_picture = Arc::new(AtomicBool::new(false));
        let warned = lost_picture.clone();
        let warning_sink = Arc::new(move |warning| {
            warned.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
        });
        let (width, height) = page.render_dimensions();
        let canvas = PixmapSettings {
            x_scale: scale_to(self.size.width, width),
            y_scale: scale_to(self.size.height, height),
            bg_color: WHITE,
        };
        let interpreter = InterpreterSettings { warning_sink, ..Default::default() };
        let drawn =
            hayro::render(page, &RenderCache::new(), &interpreter, &RenderSettings::default(), &canvas);
        if lost_picture.load(Ordering::Relaxed) {
            return Err(damaged("a picture on the page cannot be decoded"));
        }
        bands.copy(drawn.data_as_u8_slice())
    }
}

/// The renderer rounds the scaled side down, so the factor must not fall short by a rounding error.
fn scale_to(pixels: u32, points: f32) -> f32 {
    let scale = pixels as f32 / points;
    if scale * points < pixels as f32 { scale.next_up() } else { scale }
}
