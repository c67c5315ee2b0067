//! The answer key: a PDF of the pages as they were, with the routes as lines on top.

use std::{fmt::Write as _, io};

use lopdf::{Document, Object, ObjectId, Stream, dictionary};

use super::{
    Export, Format, Question, Sink, Style,
    framing::Framing,
    picture::{Ink, Overlay, Raster},
};
use crate::{
    Error, Result, Size, Watch,
    input::{Content, Input, PdfPage},
};

const POINTS_AN_INCH: f64 = 72.0;
/// The longer side of A4, which a picture gets if it states no size that paper has.
const USUAL_SIDE: f64 = 842.0;
/// In points: from a postcard to the largest page that readers open.
const SIDES: std::ops::Range<f64> = 280.0..14_400.0;
/// The ends' marks are this much smaller than on a screen, so as to leave the words beside an opening.
const MARKS: f64 = 0.55;
/// Pictures are shrunk to fit a JPEG.
const LONGEST_SIDE: u32 = 65_500;

/// Collects pages and their answers. A PDF keeps all of its pages, and any other input gets a page for each picture.
pub struct Key {
    style: Style,
    document: Option<Document>,
    /// The pages that were made from pictures.
    made: Vec<ObjectId>,
}

impl Key {
    /// An empty key, to be drawn in `style`.
    pub fn new(style: Style) -> Self {
        Self { style, document: None, made: Vec::new() }
    }

    /// Adds a page of the key's one file, with its solutions and its open questions. There may be none of either.
    pub fn add(&mut self, page: &Input, solved: &[&Export], asked: &[Question]) -> Result<()> {
        if !self.style.tidy {
            return self.add_framed(&Framing::whole(page), solved, asked);
        }
        solved.iter().try_for_each(|&export| self.add_framed(export.framing()?, &[export], &[]))?;
        asked.chunks(1).try_for_each(|question| self.add_framed(&question[0].framing()?, &[], question))
    }

    fn add_framed(&mut self, framing: &Framing, solved: &[&Export], asked: &[Question]) -> Result<()> {
        let (picture, size) = (&framing.picture, self.style.picture_size(&framing.picture));
        let mut lines = String::new();
        solved.iter().try_for_each(|export| {
            Overlay::of(export, framing, size).map(|overlay| draw(&overlay, &mut lines))
        })?;
        asked.iter().for_each(|question| draw(&question.overlay(framing, size), &mut lines));
        let Size { width, height } = picture.size();
        let [across, down] = [(width, size.width), (height, size.height)]
            .map(|(own, shown)| f64::from(own) / f64::from(shown));
        let lines = format!("{across} 0 0 {down} 0 0 cm 1 J 1 j\n{lines}");
        match &picture.pdf {
            Some(page) => self.draw_over(page, &lines),
            None => self.add_picture(picture, &lines),
        }
    }

    fn draw_over(&mut self, page: &PdfPage, lines: &str) -> Result<()> {
        let document = match &mut self.document {
            Some(document) => document,
            none => none.insert(Document::load_mem(page.bytes()).map_err(cannot_copy)?),
        };
        // The page's own drawing may leave any colour, clip or matrix behind.
        let canvas = page.canvas()?;
        let [lacking, saved] = canvas.unbalanced;
        let matrix = canvas.from_pixels.map(|entry| format!("{entry:.8}")).join(" ");
        let [before, after] =
            ["q\n".repeat(1 + lacking), format!("{}\nq {matrix} cm {lines}Q", "\nQ".repeat(1 + saved))];
        let own = document.get_page_contents(canvas.object);
        let [before, after] =
            [before, after].map(|text| document.add_object(packed(dictionary! {}, text.into_bytes())));
        let contents = Vec::from_iter([before].into_iter().chain(own).chain([after]).map(Object::from));
        document.get_dictionary_mut(canvas.object).map_err(cannot_copy)?.set("Contents", contents);
        Ok(())
    }

    fn add_picture(&mut self, picture: &Input, lines: &str) -> Result<()> {
        let image = self.image(picture)?;
        let [width, height] = [picture.size().width, picture.size().height].map(f64::from);
        let stated = picture.dpi().map(|dpi| dpi.map(|dots| POINTS_AN_INCH / dots));
        let stated = stated
            .filter(|&[across, down]| across < 1.0 && SIDES.contains(&(across * width).max(down * height)));
        let [across, down] = stated.unwrap_or([USUAL_SIDE / width.max(height); 2]);
        let drawing = format!(
            "{across} 0 0 -{down} 0 {} cm q {width} 0 0 -{height} 0 {height} cm /Maze Do Q {lines}",
            down * height
        );
        let document = self.document.get_or_insert_with(|| Document::with_version("1.5"));
        let (image, contents) =
            (document.add_object(image), document.add_object(packed(dictionary! {}, drawing.into_bytes())));
        self.made.push(document.add_object(dictionary! {
            "Type" => "Page",
            "MediaBox" => [0.0, 0.0, across * width, down * height].map(Object::from).to_vec(),
            "Resources" => dictionary! { "XObject" => dictionary! { "Maze" => image } },
            "Contents" => contents,
        }));
        Ok(())
    }

    /// One bit a pixel if the input has no more, and otherwise a JPEG.
    fn image(&self, input: &Input) -> Result<Stream> {
        let entries = |size: Size, space: &str, bits: u8| {
            dictionary! {
                "Subtype" => "Image",
                "Width" => size.width,
                "Height" => size.height,
                "ColorSpace" => Object::Name(space.into()),
                "BitsPerComponent" => bits,
            }
        };
        let max_size = self.style.max_size.unwrap_or(LONGEST_SIDE).min(LONGEST_SIDE);
        let size = Style { max_size: Some(max_size), ..self.style }.picture_size(input);
        let (overlay, watch) = (Overlay::default(), Watch::default());
        let raster = Raster::new(input, size, &overlay, &watch);
        if !matches!(&input.content, Content::Picture(picture) if !picture.is_bilevel()) {
            let (bits, row_bytes) = (raster.bits()?, input.size().width.div_ceil(8) as usize);
            let row = |y| {
                bits.row(y).iter().flat_map(|word| word.to_le_bytes().map(u8::reverse_bits)).take(row_bytes)
            };
            return Ok(packed(
                entries(input.size(), "DeviceGray", 1),
                (0..input.size().height).flat_map(row).collect(),
            ));
        }
        let (mut jpeg, mut entries) = (Vec::new(), entries(size, "DeviceRGB", 8));
        raster
            .write(Format::Jpg, &mut jpeg)
            .map_err(|cause| crate::file::write_error("the key".as_ref(), cause))?;
        entries.set("Filter", "DCTDecode");
        Ok(Stream::new(entries, jpeg))
    }

    /// Writes the PDF. An [`Error`] comes wrapped in the I/O error.
    pub fn write(self, mut out: &mut Sink) -> io::Result<()> {
        let nothing = || io::Error::other(Error::invalid_option("there is no maze to put in the key"));
        let mut document = self.document.ok_or_else(nothing)?;
        if !self.made.is_empty() {
            let kids = Vec::from_iter(self.made.iter().copied().map(Object::from));
            let tree = document
                .add_object(dictionary! { "Type" => "Pages", "Count" => kids.len() as u32, "Kids" => kids });
            for page in self.made {
                document.get_dictionary_mut(page).map_err(io::Error::other)?.set("Parent", tree);
            }
            let catalogue = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
            document.trailer.set("Root", catalogue);
        }
        // Writing to memory first keeps the kind of an I/O error, which says whether a pipe closed.
        let mut bytes = Vec::new();
        document.save_to(&mut bytes).map_err(io::Error::other)?;
        io::Write::write_all(&mut out, &bytes)
    }
}

fn cannot_copy(cause: lopdf::Error) -> Error {
    Error::Malformed(format!(
        "the PDF's pages cannot be copied ({cause}); mend it first, for example with `qpdf in.pdf out.pdf`"
    ))
}

fn packed(entries: lopdf::Dictionary, bytes: Vec<u8>) -> Stream {
    let mut stream = Stream::new(entries, bytes);
    // It is as good a stream unpacked.
    _ = stream.compress();
    stream
}

/// A page can be enlarged at will, so a thin line needs no glow.
fn draw(overlay: &Overlay, lines: &mut String) {
    for stroke in overlay.strokes.iter().filter(|stroke| stroke.ink != Ink::Glow) {
        let [red, green, blue] = stroke.ink.colour(overlay.colour).map(|value| f32::from(value) / 255.0);
        let share = if stroke.points.len() == 1 && matches!(stroke.ink, Ink::Start | Ink::Finish | Ink::Rim) {
            MARKS
        } else {
            1.0
        };
        _ = write!(lines, "{red:.3} {green:.3} {blue:.3} RG {:.2} w", 2.0 * share * stroke.radius);
        // A line of no length is a disc.
        for index in 0..stroke.points.len().max(2) {
            let [x, y] = stroke.place(index.min(stroke.points.len() - 1));
            _ = write!(lines, " {x:.2} {y:.2} {}", if index == 0 { 'm' } else { 'l' });
        }
        lines.push_str(" S\n");
    }
}
