//! SVG and PDF.

use std::io::Write;

use super::*;

fn svg(size: &str, body: &str) -> Vec<u8> {
    format!(
        r#"<?xml version="1.0"?><!-- a maze --><svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>"#
    )
    .into()
}

/// A PDF whose pages measure 72 by 36 points and may draw `/Scan`, a grey picture of 8 by 4 pixels.
fn pdf(pages: &[&[u8]], scan_entries: &str, scan: &[u8]) -> Vec<u8> {
    let stream = |entries: &str, bytes: &[u8]| {
        [format!("<< {entries} /Length {} >>\nstream\n", bytes.len()).as_bytes(), bytes, b"\nendstream"]
            .concat()
    };
    let kids: Vec<_> = (0..pages.len()).map(|page| format!("{} 0 R", 4 + 2 * page)).collect();
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(),
        format!("<< /Type /Pages /Kids [{}] /Count {} >>", kids.join(" "), pages.len()).into(),
        stream(&format!("/Subtype /Image /ColorSpace /DeviceGray /BitsPerComponent 8 {scan_entries}"), scan),
    ];
    for drawing in pages {
        let resources = "/MediaBox [0 0 72 36] /Resources << /XObject << /Scan 3 0 R >> >>";
        objects.push(
            format!("<< /Type /Page /Parent 2 0 R {resources} /Contents {} 0 R >>", objects.len() + 2).into(),
        );
        objects.push(stream("/Filter /FlateDecode", drawing));
    }
    let (mut file, mut table) =
        (b"%PDF-1.4\n".to_vec(), format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1));
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let trailer =
        format!("trailer << /Size {} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", objects.len() + 1, file.len());
    [file, table.into(), trailer.into()].concat()
}

const SCAN_SIZE: &str = "/Width 8 /Height 4";
const WHOLE_PAGE_SCAN: &[u8] = b"72 0 0 36 0 0 cm /Scan Do";

fn left_half_black(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, _| Rgb([if x < width / 2 { 0 } else { 255 }; 3]))
}

#[test]
fn svg_is_drawn_at_its_own_size_on_white() {
    let file = svg(r#"width="20" height="10""#, r#"<rect width="10" height="10"/>"#);
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(&file).unwrap();
    for form in [file.clone(), [b"\xef\xbb\xbf\r\n", &file[..]].concat(), zipped.finish().unwrap()] {
        assert_close(&pixels(&form), &left_half_black(20, 10), 0);
    }
    assert_no_part_is_taken(&file);
}

#[test]
fn svg_in_units_of_a_cell_is_enlarged_until_its_walls_show() {
    let drawn =
        pixels(&svg(r#"viewBox="0 0 10 5""#, r#"<path d="M5 0V5" stroke="black" stroke-width="0.1"/>"#));
    assert_eq!(drawn.dimensions(), (200, 100));
    assert_eq!([98, 99, 100, 101].map(|x| drawn.get_pixel(x, 50).0[0]), [255, 0, 0, 255]);
}

#[test]
fn svg_and_pdf_read_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (secret, shapes) = (folder.path().join("secret.png"), folder.path().join("shapes.svg"));
    RgbImage::new(8, 4).save(&secret).unwrap();
    std::fs::write(&shapes, svg("", r#"<rect id="all" width="8" height="4"/>"#)).unwrap();
    let (secret, shapes, size) = (secret.display(), shapes.display(), r#"width="8" height="4""#);
    let links = [
        format!(r#"<image href="{secret}" {size}/>"#),
        format!(r#"<filter id="f"><feImage href="{secret}"/></filter><rect filter="url(#f)" {size}/>"#),
    ];
    for link in links {
        assert_refused(&svg(size, &link), "links are never followed");
    }
    let entity = format!(r#"<!DOCTYPE svg [<!ENTITY shapes SYSTEM "{shapes}">]><svg {size}>&shapes;</svg>"#);
    let outside_stream = format!("{SCAN_SIZE} /F ({secret})");
    let others = [svg(size, &format!(r#"<use href="{shapes}#all"/>"#)), entity.into()];
    for file in others {
        assert!(page_pixels(&file, 1).map_or(true, |drawn| drawn.iter().all(|&sample| sample == 255)));
    }
    assert_refused(&pdf(&[&deflated(WHOLE_PAGE_SCAN)], &outside_stream, &[]), "cannot be decoded");
}

#[test]
fn svg_limits() {
    let nested = |depth| {
        svg(
            r#"width="4" height="4""#,
            &format!(
                "{}<rect width='2' height='4'/>{}",
                "<g opacity='.9999'>".repeat(depth),
                "</g>".repeat(depth)
            ),
        )
    };
    assert_close(&pixels(&nested(250)), &left_half_black(4, 4), 10);
    for file in [nested(300), nested(100_000), svg(r#"width="1e5" height="1e5""#, "")] {
        assert!(matches!(assert_refused(&file, "limit"), Error::Limit(_)));
    }
}

#[test]
fn svg_whose_layers_or_patterns_would_exhaust_memory_is_refused() {
    let page = r#"<rect width="3000" height="3000" fill="url(#tile) black"/>"#;
    let layers = format!("{}{page}{}", "<g opacity='.9'>".repeat(200), "</g>".repeat(200));
    let pattern = format!(r#"<pattern id="tile" width="40" height="40"><circle r="9"/></pattern>{page}"#);
    for body in [layers, pattern] {
        assert_refused(&svg(r#"width="3000" height="3000""#, &body), "past the limit");
    }
}

#[test]
fn a_picture_embedded_in_svg_is_drawn_unless_it_is_damaged() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let (image, size) = (squares(64, 32), r#"width="64" height="32""#);
    let embedding = |png: &[u8]| {
        svg(size, &format!(r#"<image {size} href="data:image/png;base64,{}"/>"#, BASE64_STANDARD.encode(png)))
    };
    let png = encoded(image.clone(), ImageFormat::Png);
    assert_close(&pixels(&embedding(&png)), &image, 0);
    assert_refused(&embedding(&png[..png.len() / 2]), "truncated or corrupt");
}

#[test]
fn pdf_drawings_are_printed_and_scans_keep_their_pixels() {
    let scan = [0, 0, 0, 0, 255, 255, 255, 255].repeat(4);
    let file = pdf(&[&deflated(b"0 0 36 36 re f"), &deflated(WHOLE_PAGE_SCAN)], SCAN_SIZE, &scan);
    assert_close(&pixels(&file), &left_half_black(300, 150), 0);
    assert_eq!(picture(&file, 1).unwrap().dpi(), Some([300.0; 2]));
    assert_close(&page_pixels(&file, 2).unwrap(), &left_half_black(8, 4), 0);
    assert!(page_pixels(&file, 3).unwrap_err().to_string().contains("give --page from 1 to 2"));
    assert_no_part_is_taken(&file);
}

#[test]
fn damaged_or_vast_pdf_pages_are_refused() {
    let drawing = deflated(&b"0 0 36 36 re f 40 0 2 36 re f ".repeat(50));
    assert_refused(&pdf(&[&drawing[..drawing.len() / 2]], SCAN_SIZE, &[]), "truncated or corrupt");
    let scan_page = deflated(WHOLE_PAGE_SCAN);
    assert_refused(
        &pdf(&[&scan_page], &format!("{SCAN_SIZE} /Filter /DCTDecode"), b"no JPEG"),
        "truncated or corrupt",
    );
    let photo = jpeg(&squares(320, 160), |_| {});
    let half = [&photo[..photo.len() / 2], b"\xff\xd9"].concat();
    assert_refused(
        &pdf(&[&scan_page], "/Width 320 /Height 160 /Filter /DCTDecode", &half),
        "truncated or corrupt",
    );
    assert_refused(&pdf(&[&scan_page], "/Width 60000 /Height 60000", &[]), "past the limit");
    assert_refused(&pdf(&[&deflated(&vec![b' '; 101_000_000])], SCAN_SIZE, &[]), "past the limit");
}
