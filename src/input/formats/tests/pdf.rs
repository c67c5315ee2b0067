//! PDF.

use super::*;

/// A PDF whose pages measure 72 by 36 points and may draw `/Scan`, a grey picture of 8 by 4 pixels.
fn pdf(pages: &[&[u8]], scan_entries: &str, scan: &[u8]) -> Vec<u8> {
    pdf_with("", pages, scan_entries, scan)
}

fn pdf_with(page_entries: &str, pages: &[&[u8]], scan_entries: &str, scan: &[u8]) -> Vec<u8> {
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
            format!(
                "<< /Type /Page /Parent 2 0 R {resources} {page_entries} /Contents {} 0 R >>",
                objects.len() + 2
            )
            .into(),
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

#[test]
fn pdf_drawings_are_printed_and_scans_keep_their_pixels() {
    let scan = [0, 0, 0, 0, 255, 255, 255, 255].repeat(4);
    let file = pdf(&[&deflated(b"0 0 36 36 re f"), &deflated(WHOLE_PAGE_SCAN)], SCAN_SIZE, &scan);
    assert_close(&pixels(&file), &left_half_black(300, 150), 0);
    assert_eq!(picture(&file, 1).unwrap().dpi(), Some([300.0; 2]));
    assert_close(&page_pixels(&file, 2).unwrap(), &left_half_black(8, 4), 0);
    assert!(page_pixels(&file, 3).unwrap_err().to_string().contains("the file has 2 pages"));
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

#[test]
fn pdf_reads_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let secret = folder.path().join("secret");
    std::fs::write(&secret, [0; 32]).unwrap();
    let outside_stream = format!("{SCAN_SIZE} /F ({})", secret.display());
    assert_refused(&pdf(&[&deflated(WHOLE_PAGE_SCAN)], &outside_stream, &[]), "cannot be decoded");
}

#[test]
fn a_coarse_picture_sets_the_resolution_only_of_a_page_with_nothing_else() {
    let (scan, wall) = ("q 72 0 0 36 0 0 cm /Scan Do Q", "30 0 1 36 re f");
    for (drawing, width) in [
        (format!("1 g 0 0 72 36 re f {scan}"), 8),
        (format!("{scan} {wall}"), 300),
        (format!("{wall} {scan}"), 300),
        (format!("{scan} 20 0 0 10 0 0 cm /Scan Do"), 300),
        (format!("{scan} BT /F 9 Tf (###) Tj ET"), 300),
        (format!("{scan} BT /F 9 Tf 3 Tr (###) Tj ET"), 8),
    ] {
        let file = pdf(&[&deflated(drawing.as_bytes())], SCAN_SIZE, &[200; 32]);
        assert_eq!(pixels(&file).width(), width, "{drawing}");
    }
}

#[test]
fn a_fine_picture_raises_the_resolution_unless_it_is_a_logo() {
    for (drawing, width) in [("36 0 0 18 0 0 cm /Scan Do", 800), ("4 0 0 2 0 0 cm /Scan Do", 300)] {
        let file = pdf(&[&deflated(drawing.as_bytes())], "/Width 400 /Height 200", &[0; 80_000]);
        assert_eq!(pixels(&file).width(), width);
    }
}

#[test]
fn a_larger_unit_makes_a_larger_page() {
    let pages = [&deflated(b"0 0 36 36 re f")[..], &deflated(WHOLE_PAGE_SCAN)];
    let file = pdf_with("/UserUnit 2", &pages, SCAN_SIZE, &[0; 32]);
    assert_close(&pixels(&file), &left_half_black(600, 300), 0);
    assert_eq!([1, 2].map(|page| picture(&file, page).unwrap().dpi()), [Some([300.0; 2]), Some([4.0; 2])]);
}

#[test]
fn a_whole_pdf_may_be_padded_or_lack_a_checksum_or_its_last_line() {
    let drawing = deflated(b"0 0 36 36 re f");
    let (data, file) = (&drawing[..drawing.len() - 4], |drawing: &[u8]| pdf(&[drawing], SCAN_SIZE, &[]));
    let mut unclosed = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut unclosed, b"0 0 36 36 re f").unwrap();
    std::io::Write::flush(&mut unclosed).unwrap();
    let whole = file(&drawing);
    for form in [
        file(data),
        file(&[data, b"\r\n"].concat()),
        file(unclosed.get_ref()),
        [&whole[..], &[0; 9000]].concat(),
        [&whole[..], &b"<p>Thank you</p>".repeat(900)].concat(),
        whole[..whole.len() - 6].to_vec(),
    ] {
        assert_close(&pixels(&form), &left_half_black(300, 150), 0);
    }
    assert_refused(&file(&[data, b"fail"].concat()), "truncated or corrupt");
    assert_refused(&[&whole[..], b"5 0 obj\n<< /Length 99 >>\nstream\n0 0"].concat(), "truncated or corrupt");
}
