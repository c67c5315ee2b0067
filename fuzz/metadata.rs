//! No style sheet of an SVG and no Exif segment of a JPEG panics.
#![no_main]

use mazeflood::{Input, image};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let css = String::from_utf8_lossy(bytes);
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><style><![CDATA[{css}]]></style><path d="M1 1H8"/></svg>"#
    );
    drop(Input::from_bytes(svg.into_bytes(), 1));

    let mut jpeg = Vec::new();
    image::codecs::jpeg::JpegEncoder::new(&mut jpeg).encode_image(&image::GrayImage::new(8, 4)).unwrap();
    let Ok(length) = u16::try_from(bytes.len() + 8) else { return };
    jpeg.splice(2..2, [b"\xff\xe1", &length.to_be_bytes()[..], b"Exif\0\0", bytes].concat());
    Input::from_bytes(jpeg, 1).unwrap();
});
