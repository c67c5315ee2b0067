//! The route as a path over the picture, which is embedded so that the file stands alone.

use std::io;

use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};

use super::{
    Export, Format, Sink, Style,
    picture::{Ink, Overlay, Raster, Stroke},
    text::{printable, write_each},
};
use crate::{
    Size, Watch,
    input::{Content, Input},
};

const DECIMALS: u32 = 2;
/// XML parsers refuse an attribute over ten million bytes, which a photo of this side stays under.
const LONGEST_PHOTO_SIDE: u32 = 4096;
/// Browsers do not show a longer picture.
const LONGEST_TWO_COLOUR_SIDE: u32 = 16_384;
/// Up to this many pixels, a picture is embedded without loss.
const LOSSLESS_PIXELS: u64 = 2_000_000;

pub(super) fn write(export: &Export, out: &mut Sink) -> io::Result<()> {
    let framing = export.framing().map_err(io::Error::other)?;
    let (input, name) = (&framing.picture, export.name.as_ref().map(|name| format!("{name}: ")));
    let overlay = Overlay::of(export, framing, export.style.picture_size(input)).map_err(io::Error::other)?;
    write_over(
        input,
        &export.style,
        &(name.unwrap_or_default() + &export.summary()),
        &overlay,
        &export.watch,
        out,
    )
}

pub(super) fn write_over(
    input: &Input,
    style: &Style,
    title: &str,
    overlay: &Overlay,
    watch: &Watch,
    out: &mut Sink,
) -> io::Result<()> {
    let (Size { width, height }, shown) = (input.size(), style.picture_size(input));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="0 0 {width} {height}">"#,
        shown.width, shown.height
    )?;
    writeln!(out, "<title>{}</title>", escaped(&printable(title)))?;
    write_picture(input, style, overlay, watch, out)?;
    writeln!(out, r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
    for stroke in &overlay.strokes {
        write_stroke(stroke, overlay.colour, f64::from(width) / f64::from(shown.width), out)?;
    }
    writeln!(out, "</g>\n</svg>")
}

fn write_picture(
    input: &Input,
    style: &Style,
    overlay: &Overlay,
    watch: &Watch,
    out: &mut Sink,
) -> io::Result<()> {
    let shown = style.picture_size(input);
    let Size { width, height } = input.size();
    let is_enlarged = shown.width > width;
    let rendering = if is_enlarged {
        r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#
    } else {
        ""
    };
    write!(
        out,
        r#"<image width="{width}" height="{height}" preserveAspectRatio="none"{rendering} xlink:href="data:"#
    )?;

    // The file itself is never copied in, since its metadata can say where a photo was taken.
    let has_two_colours = !matches!(&input.content, Content::Picture(picture) if !picture.is_bilevel());
    let longest = width.max(height);
    let is_flat = has_two_colours && shown.width >= width && longest <= LONGEST_TWO_COLOUR_SIDE;
    let max_size = if is_flat { longest } else { LONGEST_PHOTO_SIDE.min(shown.width.max(shown.height)) };
    let size = Style { max_size: Some(max_size), zoom: Some(1), ..*style }.picture_size(input);
    let is_lossless = has_two_colours || size.area() <= LOSSLESS_PIXELS;
    let (format, media_type) = if is_lossless { (Format::Png, "png") } else { (Format::Jpg, "jpeg") };
    write!(out, "image/{media_type};base64,")?;
    let mut encoder = EncoderWriter::new(&mut *out, &STANDARD);
    Raster::new(input, size, &overlay.wash_only(), watch).write(format, &mut encoder)?;
    writeln!(encoder.finish()?, r#""/>"#)
}

/// `scale` takes the overlay's pixels to the input's.
fn write_stroke(stroke: &Stroke, line: [u8; 3], scale: f64, out: &mut Sink) -> io::Result<()> {
    let Stroke { points, radius, ink, .. } = stroke;
    let [red, green, blue] = ink.colour(line);
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    let id = match ink {
        Ink::Route => r#" id="route""#,
        Ink::Start if points.len() == 1 => r#" id="start""#,
        Ink::Finish if points.len() == 1 => r#" id="finish""#,
        Ink::Glow => r#" opacity="0.6""#,
        _ => "",
    };
    if points.len() == 1 {
        let [x, y] = stroke.place(0);
        let [x, y, radius] = [x, y, *radius].map(|length| length * scale);
        return writeln!(out, r#"<circle{id} cx="{x:.2}" cy="{y:.2}" r="{radius:.2}" fill="{colour}"/>"#);
    }
    write!(out, r#"<path{id} stroke="{colour}" stroke-width="{:.2}" d=""#, 2.0 * radius * scale)?;
    write_each(out, points.len(), |text, index| {
        let [x, y] = stroke.place(index);
        text.push(if index == 0 { "M" } else { "L" })
            .decimal(x * scale, DECIMALS)
            .push(" ")
            .decimal(y * scale, DECIMALS);
    })?;
    writeln!(out, r#""/>"#)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
