//! One page of a PDF, drawn by hayro, which has its fonts built in and reads no other file.

mod draw;
mod streams;
mod survey;

use std::sync::Arc;

use hayro::{
    hayro_interpret::util::TransformExt,
    hayro_syntax::{LoadPdfError, Pdf, object::dict::keys::USER_UNIT, page::Page},
    kurbo::Affine,
};
use survey::Survey;

use crate::{
    Error, Result, Size,
    input::{
        Input, limits,
        picture::{Header, Samples, Word},
        source::Source,
    },
};

const POINTS_AN_INCH: f64 = 72.0;
/// The renderer counts pixels in 16 bits, and pads them to tiles.
const LONGEST_SIDE: f64 = 65_000.0;

/// Cloning is cheap.
#[derive(Clone)]
pub(crate) struct PdfPage {
    file: Arc<File>,
    index: usize,
    size: Size,
}

/// A source that is all in memory, so that its pages share it.
struct File(Source);

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        self.0.bytes().unwrap_or_default()
    }
}

/// What it takes to draw over a page in its own file.
pub(crate) struct Canvas {
    /// The page's number and generation among the file's objects.
    pub object: (u32, u16),
    /// The matrix from the picture's pixels to the page's units.
    pub from_pixels: [f64; 6],
    /// The graphics states that its drawing restores without having saved them, and then those that it leaves saved.
    pub unbalanced: [usize; 2],
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("PDF", cause)
}

pub(super) fn count_pages(source: &Source) -> Result<usize> {
    Ok(load(&whole(source.clone())?)?.pages().len())
}

fn whole(source: Source) -> Result<Arc<File>> {
    // The parser would repair a truncated file, and draw what is left of the page.
    if is_complete(source.bytes()?) {
        Ok(Arc::new(File(source)))
    } else {
        Err(damaged("it has no end marker"))
    }
}

pub(super) fn open(source: Source, page: u32) -> Result<Input> {
    let file = whole(source)?;
    let pdf = load(&file)?;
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
    let samples = Samples::interleaved(if survey.has_colour { 3 } else { 1 }, Word::Byte);
    let page = PdfPage { file, index, size };
    let header = Header {
        dpi: Some([scale * units_an_inch; 2]),
        costly: true,
        is_rendered: true,
        may_stream_a_scan: false,
        ..Header::new(size, samples, page.clone())
    };
    Ok(Input { pages: Some(pdf.pages().len() as u32), pdf: Some(page), ..Input::of_picture(header)? })
}

fn load(file: &Arc<File>) -> Result<Pdf> {
    Pdf::new(file.clone()).map_err(|cause| match cause {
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

impl PdfPage {
    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        File::as_ref(&self.file)
    }

    pub fn canvas(&self) -> Result<Canvas> {
        let pdf = load(&self.file)?;
        let page = &pdf.pages()[self.index];
        let id = page.raw().obj_id().ok_or_else(|| damaged("a page is not an object of its own"))?;
        let (mut operations, [mut lacking, mut saved]) = (page.operations(), [0, 0]);
        while let Some(operation) = operations.next() {
            match &**operation.operator {
                b"q" => saved += 1,
                b"Q" if saved > 0 => saved -= 1,
                b"Q" => lacking += 1,
                _ => {}
            }
        }
        let from_pixels = self.to_pixels(page).inverse().as_coeffs();
        Ok(Canvas {
            object: (id.obj_number, id.gen_number as u16),
            from_pixels,
            unbalanced: [lacking, saved],
        })
    }

    fn to_pixels(&self, page: &Page) -> Affine {
        let (width, height) = page.render_dimensions();
        let scale = |pixels: u32, units: f32| f64::from(pixels) / f64::from(units);
        Affine::scale_non_uniform(scale(self.size.width, width), scale(self.size.height, height))
            * page.initial_transform(true).to_kurbo()
    }
}
