//! What is timed. `{name}` stands for a fixture at the scale in hand.

/// One row.
pub struct Feature {
    pub name: &'static str,
    /// The arguments of `mazeflood`, or `entry NAME FILE` for a call of the library.
    pub line: &'static str,
    /// The least that the same files cost with the codecs alone.
    pub codec: Option<&'static str>,
}

type Line = (&'static str, &'static str, Option<&'static str>);

#[rustfmt::skip]
const PICTURES: &[Line] = &[
    ("JPEG", "solve --json {photo.jpg}", Some("entry decode {photo.jpg}")),
    ("JPEG, progressive", "solve --json {progressive.jpg}", Some("entry decode {progressive.jpg}")),
    ("JPEG, `--preset paper`", "solve --json --preset paper {few-corridors.jpg}", Some("entry decode {few-corridors.jpg}")),
    ("JPEG, openings", "solve --json {openings.jpg}", Some("entry decode {openings.jpg}")),
    ("PNG, photo", "solve --json {third.png}", Some("entry decode {third.png}")),
    ("PNG, drawing", "solve --json {drawing.png}", Some("entry decode {drawing.png}")),
    ("PNG, one bit", "solve --json {one-bit.png}", Some("entry decode-grey {one-bit.png}")),
    ("TIFF, photo", "solve --json {third.tif}", Some("entry decode-grey {third.tif}")),
    ("TIFF, G4", "solve --json {fax.tif}", Some("entry decode-grey {fax.tif}")),
    ("WebP, photo", "solve --json {third.webp}", Some("entry decode {third.webp}")),
    ("BMP, photo", "solve --json {third.bmp}", Some("entry decode {third.bmp}")),
    ("PNM, photo", "solve --json {third.ppm}", Some("entry decode {third.ppm}")),
    ("GIF, drawing", "solve --json {drawing.gif}", Some("entry decode {drawing.gif}")),
    ("SVG, lines", "solve --json {lines.svg}", None),
    ("PDF, lines", "solve --json {lines.pdf}", None),
    ("a batch of JPEGs", "solve --json {batch}", Some("entry decode {batch}")),
];

#[rustfmt::skip]
const GRIDS: &[Line] = &[
    ("ASCII grid", "solve --json {grid.txt}", None),
    ("Moving AI map", "solve --json {grid.map} {grid-ends}", None),
    ("ROS map", "solve --json {grid.yaml} {grid-ends}", None),
    ("micromouse maze", "solve --json {micromouse.txt}", None),
    ("grid to CSV", "solve {grid.txt} -o out.csv", None),
    ("grid to directions", "solve {grid.txt} -o out.txt", None),
    ("grid to SVG", "solve {grid.txt} -o out.svg", None),
    ("grid to PNG", "solve {grid.txt} -o out.png", None),
    ("`--algorithm astar`", "solve --json --algorithm astar {grid.txt}", None),
    ("`--algorithm automaton`, on a hundredth of the cells", "solve --json --algorithm automaton {little.txt}", None),
    ("`--scenarios`; the last column is a queue BFS a query", "solve {queries.map} --scenarios {queries.scen}", Some("entry queue-bfs {queries.scen}")),
];

#[rustfmt::skip]
const OUTPUTS: &[Line] = &[
    ("to PNG", "solve {photo.jpg} -o out.png", Some("entry to-png {photo.jpg}")),
    ("to JPEG", "solve {photo.jpg} -o out.jpg", Some("entry to-jpeg {photo.jpg}")),
    ("to JPEG, `--max-size 1600`", "solve {photo.jpg} -o out.jpg --max-size 1600", Some("entry decode {photo.jpg}")),
    ("to SVG", "solve {photo.jpg} -o out.svg", Some("entry decode {photo.jpg}")),
    ("to GIF", "solve {photo.jpg} -o out.gif", None),
    ("to CSV", "solve {photo.jpg} -o out.csv", Some("entry decode {photo.jpg}")),
    ("to directions", "solve {photo.jpg} -o out.txt", Some("entry decode {photo.jpg}")),
    ("to G-code", "solve {photo.jpg} -o out.gcode --mm-per-pixel 0.1", Some("entry decode {photo.jpg}")),
    ("`--save-grid`", "solve --json {photo.jpg} --save-grid out.png", Some("entry decode {photo.jpg}")),
    ("`--explain`", "solve --json {photo.jpg} --explain out.png", None),
    ("`--heat-map`", "solve --json {photo.jpg} --heat-map out.png", None),
    ("`--clearance`", "solve --json {photo.jpg} --clearance 10", Some("entry decode {photo.jpg}")),
    ("`--edits`", "solve --json {photo.jpg} --edits {edits.json}", Some("entry decode {photo.jpg}")),
];

#[rustfmt::skip]
const COMMANDS: &[Line] = &[
    ("`generate`, photo", "generate --photo --corridor 70 --size {size} -o out.jpg", None),
    ("`generate`, 1 px corridors", "generate --corridor 1 --ends unmarked --size {size} -o out.png", None),
    ("`generate`, circular", "generate --shape circular --size {size} -o out.png", None),
    ("`robots`, 8 moves, to JSON", "robots --json {robots.txt}", None),
    ("`robots`, 8 moves, to PNG", "robots {robots.txt} -o out.png", None),
    ("`robots`, 8 moves, to SVG", "robots {robots.txt} -o out.svg", None),
    ("`devices`", "devices", None),
    ("`completions`", "completions bash", None),
    ("`man`", "man", None),
];

#[rustfmt::skip]
const LIBRARY: &[Line] = &[
    ("`solve`, a path", "entry solve-path {photo.jpg}", None),
    ("`solve`, an `image` buffer", "entry solve-image {photo.jpg}", None),
    ("`solve`, a `Grid`", "entry solve-grid {grid.txt}", None),
    ("`Solver::routes`, 16 pairs", "entry routes {photo.jpg}", None),
    ("`Solver::distances`", "entry distances {grid.txt}", None),
    ("`Automaton::advance`, 1000 generations", "entry advance {grid.txt}", None),
    ("`Solution::vector`, photo", "entry vector {photo.jpg}", None),
    ("`Solution::vector`, grid", "entry vector {grid.txt}", None),
    ("`Route::turns`", "entry turns {grid.txt}", None),
];

/// Each table's title, what its sizes are, and its rows.
pub fn groups() -> [(&'static str, &'static str, Vec<Feature>); 5] {
    [
        (
            "Pictures in",
            "The whole process, to JSON, with no options. Pictures have 0.5, 12 and 120 MP, and lossless photos a \
             third of that. A batch has 2, 20 and 200 photos of 12 MP.",
            PICTURES,
        ),
        ("Grids in", "The whole process. Grids have 0.04, 1 and 10 million cells; scenario files 8, 200 and 2000 queries.", GRIDS),
        ("Outputs", "The whole process, from a JPEG of 0.5, 12 and 120 MP.", OUTPUTS),
        ("Other commands", "The whole process. Pictures have 0.5, 12 and 120 MP.", COMMANDS),
        ("Library", "The call alone, on the same photos and grids; the memory is the whole process's.", LIBRARY),
    ]
    .map(|(title, method, lines)| {
        (title, method, lines.iter().map(|&(name, line, codec)| Feature { name, line, codec }).collect())
    })
}
