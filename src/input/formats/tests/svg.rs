//! SVG.

use std::io::Write;

use super::*;

fn svg(size: &str, body: &str) -> Vec<u8> {
    format!(
        r#"<?xml version="1.0"?><!-- a maze --><svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>"#
    )
    .into()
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
fn svg_reads_no_other_file() {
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
    let others = [svg(size, &format!(r#"<use href="{shapes}#all"/>"#)), entity.into()];
    for file in others {
        assert!(page_pixels(&file, 1).map_or(true, |drawn| drawn.iter().all(|&sample| sample == 255)));
    }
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
fn css_that_browsers_know_draws_the_same_wall() {
    let wall =
        |attributes: &str| format!(r#"<path class="wall" d="M5 0V10" stroke-width="10" {attributes}/>"#);
    let styled = |sheet: &str| format!("<style>{sheet}</style><g>{}</g>", wall(""));
    for body in [
        wall(r#"style="stroke: light-dark(rgb(0, 0, 0), var(--dark, #fff)); opacity: 1""#),
        wall(r#"stroke="var(--ink, black)""#),
        wall(r#"style="--ink: black; stroke: var(--ink)""#),
        wall(r#"style="stroke: black; stroke: color(display-p3 0 0 0)""#),
        styled(":root { --ink: #000 } /* walls */ path { stroke: var(--ink) }"),
        styled("svg { --ink: red } g { --ink: var(--black); --black: #000 } .wall { stroke: var(--ink) }"),
        styled(
            ":root { --a: #000 } @media (prefers-color-scheme: dark) { :root { --a: #fff } } * { stroke: var(--a) }",
        ),
        styled(
            "@layer base { :root { --a: #000 } } path { stroke: var(--a) !important } .wall { stroke: red }",
        ),
        format!(
            r##"<defs><g id="a">{}</g></defs><use xmlns:x="http://www.w3.org/1999/xlink" x:href="#a"/>"##,
            wall(r#"stroke="light-dark(black, white)""#)
        ),
    ] {
        assert!(pixels(&svg(r#"width="20" height="10""#, &body)) == left_half_black(20, 10), "{body}");
    }
    for stroke in ["var(--nowhere)", "var(--loop)", "oklch(0 0 0)"] {
        let file = svg("", &wall(&format!(r#"style="--loop: var(--loop); stroke: {stroke}""#)));
        assert!(matches!(assert_refused(&file, stroke), Error::Unsupported(_)));
    }
}

/// The picture's width, and the dark pixels in its middle row.
fn width_and_ink(size: &str, body: &str) -> (u32, usize) {
    let drawn = pixels(&svg(size, body));
    (drawn.width(), (0..drawn.width()).filter(|&x| drawn[(x, drawn.height() / 2)][0] < 128).count())
}

#[test]
fn a_non_scaling_stroke_keeps_its_width() {
    let wall = r#"<path d="M5 2V3" stroke="black" stroke-width="2" vector-effect="non-scaling-stroke"/>"#;
    assert_eq!(width_and_ink(r#"width="200" height="100" viewBox="0 0 10 5""#, wall), (200, 2));
    assert_eq!(width_and_ink(r#"viewBox="0 0 10 5""#, wall), (120, 2));
    let by_sheet = r#"<style>path { vector-effect: non-scaling-stroke }</style>
        <path transform="scale(.01)" d="M5000 0V9000" stroke="black" stroke-width="4"/>"#;
    assert_eq!(width_and_ink(r#"width="200" height="100""#, by_sheet), (200, 4));
    assert_refused(
        &svg(r#"width="99" height="9""#, &format!("<g transform='scale(9 1)'>{wall}</g>")),
        "non-scaling",
    );
}

#[test]
fn hairlines_and_crisp_lines_show() {
    let line =
        |x, width, rest| format!(r#"<path d="M{x} 0V200" stroke="black" stroke-width="{width}" {rest}/>"#);
    let thick = [20, 40, 60].map(|x| line(x, 2.0, "")).concat();
    let size = r#"width="200" height="200""#;
    for thin in [line(100, 0.6, r#"shape-rendering="crispEdges""#), line(100, 0.001, "")] {
        assert!(matches!(width_and_ink(size, &format!("{thick}{thin}")), (200, 7..=8)), "{thin}");
    }
    assert!(matches!(
        width_and_ink(r#"width="3000" height="3000" viewBox="0 0 200 200""#, &line(100, 0.001, "")),
        (3000, 1..=2)
    ));
    assert_eq!(width_and_ink(size, &line(100, 0.5, r#"shape-rendering="crispEdges""#)), (800, 2));
}

#[test]
fn thin_filled_walls_are_enlarged_or_refused() {
    let floor = r#"<rect width="10" height="5" fill="white"/>"#;
    let wall = |width| format!(r#"{floor}<rect x="5" width="{width}" height="5"/>"#);
    assert_eq!(width_and_ink(r#"viewBox="0 0 10 5""#, &wall(0.1)), (200, 2));
    assert_eq!(width_and_ink(r#"viewBox="0 0 10 5""#, &wall(1.0)), (10, 1));
    assert_refused(&svg(r#"viewBox="0 0 4000 4000""#, &wall(0.01)), "too thin");
}
