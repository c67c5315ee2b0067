//! One page of a PDF, drawn by hayro, which has its fonts built in and reads no other file.

mod streams;
mod survey;

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use hayro::{
    PixmapSettings, RenderCache, RenderSettings,
    hayro_interpret::{InterpreterSettings, InterpreterWarning},
    hayro_syntax::{LoadPdfError, Pdf, object::dict::keys::USER_UNIT},
    vello_cpu::color::palette::css::WHITE,
};
use survey::Survey;

use crate::{
    Error, Result, Size,
    input::{
        limits,
        picture::{Alpha, Bands, Channels, Decode, Header, Model, Samples, Word},
        source::Source,
    },
};

const POINTS_AN_INCH: f64 = 72.0;
/// The renderer counts pixels in 16 bits, and pads them to tiles.
const LONGEST_SIDE: f64 = 65_000.0;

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
    if !is_complete(&bytes) {
        return Err(damaged("it has no end marker"));
    }
    let pdf = load(&bytes)?;
    let index = limits::page_index(page, pdf.pages().len())?;
    let page = &pdf.pages()[index];
    streams::check_contents(page)?;
    // A page too large to be stated in points has a larger unit.
    let points_a_unit = page.raw().get::<f64>(USER_UNIT).filter(|&points| points > 0.0).unwrap_or(1.0);
    let units_an_inch = POINTS_AN_INCH / points_a_unit;
    let sides = <[f32; 2]>::from(page.render_dimensions()).map(f64::from);
    let survey = Survey::of(page, sides[0] * sides[1])?;
    let scale = survey.pixels_a_unit(units_an_inch).min(LONGEST_SIDE / sides[0].max(sides[1]));
    let [width, height] = sides.map(|side| (side * scale).round().max(1.0) as u32);
    let size = Size::new(width, height);
    limits::check_drawing_size("the page", size)?;
    let samples =
        Samples::Direct(Channels { model: Model::Rgb, alpha: Alpha::Opaque, count: 4, word: Word::Byte });
    let header = Header::new(size, samples, PdfPage { bytes, index, size });
    Ok((
        Header {
            dpi: Some([scale * units_an_inch; 2]),
            costly: true,
            is_rendered: true,
            may_stream_a_scan: false,
            ..header
        },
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

/// Whether the file's closing lines follow its last object. Padding or a web page may follow them.
fn is_complete(bytes: &[u8]) -> bool {
    let closing =
        memchr::memmem::rfind(bytes, b"startxref").or_else(|| memchr::memmem::rfind(bytes, b"%%EOF"));
    closing.is_some_and(|at| memchr::memmem::find(&bytes[at..], b" 0 obj").is_none())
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
