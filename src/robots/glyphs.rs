//! Digits and the robots' letters as strokes, so that a picture looks the same on a machine without fonts.

/// Each path fills a box of 6 by 10.
const GLYPHS: [(char, &str); 16] = [
    ('0', "M3 0C.6 0 0 2.5 0 5S.6 10 3 10 6 7.5 6 5 5.4 0 3 0Z"),
    ('1', "M1 2L3.6 0V10"),
    ('2', "M.3 2.4C.5-.8 5.8-.8 5.7 2.7 5.6 5 2 7 .2 10H6"),
    (
        '3',
        "M.4 1.6C1.6-.8 5.6-.4 5.5 2.4 5.5 4 4 4.8 2.6 4.8 4.4 4.8 5.9 5.6 5.9 7.3 5.9 10.5 1.3 10.9.1 8.3",
    ),
    ('4', "M4.6 10V0L0 7.2H6.3"),
    ('5', "M5.4 0H1L.6 4.5C2.5 3 5.9 3.7 5.9 6.8 5.9 10.5 1.4 10.9.2 8.4"),
    ('6', "M5.2.8C2.5-1.2.1 1 .1 5.5.1 8.5 1.2 10 3.1 10 6.9 10 6.9 3.9 3.1 3.9 1.6 3.9.2 5 .1 6.5"),
    ('7', "M0 0H6L2 10"),
    ('8', "M3 4.6C-.4 4.6-.4 0 3 0S6.4 4.6 3 4.6C-.9 4.6-.9 10 3 10S6.9 4.6 3 4.6"),
    ('9', "M.8 9.2C3.5 11.2 5.9 9 5.9 4.5 5.9 1.5 4.8 0 2.9 0-.9 0-.9 6.1 2.9 6.1 4.4 6.1 5.8 5 5.9 3.5"),
    ('A', "M-1 9.6L3-.4 7 9.6M.3 6.6H5.7"),
    ('B', "M0 4.7H3.2C6.8 4.7 6.8 0 3.2 0H0V10H3.5C7.6 10 7.6 4.7 3.2 4.7"),
    ('C', "M6.6 1.7C4.5-1.3-1.2-.5-1.2 5S4.5 11.3 6.6 8.3"),
    ('D', "M0 0H2.4C8.8 0 8.8 10 2.4 10H0Z"),
    ('E', "M5.8 0H.2V10H5.8M.2 4.9H5"),
    ('…', "M-2 5h.1M3 5h.1M8 5h.1"),
];
const ADVANCE: f32 = 8.4;

/// SVG for `text`, `height` pixels high and centred on a point.
pub(super) fn lettering(text: impl ToString, [x, y]: [f32; 2], height: f32, colour: &str) -> String {
    let text = text.to_string();
    let left = -3.0 - ADVANCE * (text.chars().count() as f32 - 1.0) / 2.0;
    let strokes = text.chars().enumerate().filter_map(|(index, symbol)| {
        let (_, path) = GLYPHS.iter().find(|(known, _)| *known == symbol)?;
        Some(format!(r#"<path transform="translate({:.1} -5)" d="{path}"/>"#, left + ADVANCE * index as f32))
    });
    let (strokes, scale) = (strokes.collect::<String>(), height / 10.0);
    format!(
        r#"<g aria-label="{text}" transform="translate({x:.1} {y:.1}) scale({scale})" stroke="{colour}" stroke-width="1.7">{strokes}</g>"#
    )
}
