//! Each output, read back by a parser that is not ours.

use base64::{Engine, engine::general_purpose::STANDARD};
use mazeflood::generate::Recipe;

use super::*;

const ROUTE: Rgb<u8> = Rgb([226, 0, 150]);

fn is_like(found: &Rgb<u8>, expected: Rgb<u8>) -> bool {
    found.0.iter().zip(expected.0).all(|(a, b)| a.abs_diff(b) < 50)
}

/// Solves `maze.png` with more arguments, and returns the JSON.
fn solve(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("solve maze.png {ENDS} --json {arguments}")).exits(0).json()
}

#[test]
fn a_png_is_the_picture_with_the_line_and_its_ends() {
    let sandbox = mazes();
    solve(&sandbox, "-o centred.png");
    solve(&sandbox, "-o shortest.png --line shortest");
    let (original, centred, shortest) =
        (picture(GRID), open_picture(&sandbox, "centred.png"), open_picture(&sandbox, "shortest.png"));
    assert_eq!(centred.dimensions(), original.dimensions());
    assert_eq!([centred[(73, 115)], centred[(73, 105)]], [ROUTE, original[(73, 105)]]);
    assert_eq!([shortest[(73, 115)], shortest[(73, 105)]], [original[(73, 115)], ROUTE]);
    assert_eq!([centred[(31, 31)], centred[(115, 29)]], [Rgb([230, 40, 30]), Rgb([20, 100, 240])]);
    assert!(
        original.pixels().zip(centred.pixels()).all(|(old, new)| old[0] > 100 || old == new),
        "a wall changed"
    );
}

#[test]
fn a_picture_of_many_strips_survives_as_png_and_jpeg() {
    let sandbox = Sandbox::default();
    let mut random = fastrand::Rng::with_seed(4);
    let original = RgbImage::from_fn(3001, 700, |x, y| {
        Rgb([150 + (x / 40) as u8, 150 + (y / 8) as u8, random.u8(180..190)])
    });
    original.save(sandbox.path("wide.bmp")).unwrap();
    sandbox.run("solve wide.bmp --preset exact --start 0,0 --finish 2,0 -o a.png -o a.jpg").exits(0);
    let (lossless, lossy) = (open_picture(&sandbox, "a.png"), open_picture(&sandbox, "a.jpg"));
    assert_eq!([lossless.dimensions(), lossy.dimensions()], [(3001, 700); 2]);
    for (x, y, pixel) in original.enumerate_pixels().filter(|&(x, y, _)| x > 80 || y > 80) {
        assert_eq!(lossless[(x, y)], *pixel);
        assert!(lossy[(x, y)].0.iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) < 16), "{x},{y}");
    }
}

#[test]
fn a_one_bit_picture_gets_a_palette_and_exactly_the_routes_pixels() {
    let sandbox = Sandbox::default();
    let maze = Recipe::pixels(mazeflood::Size::new(301, 501), 5).build().unwrap();
    maze.save(sandbox.path("bits.png")).unwrap();
    let (start, finish) = (maze.start(), maze.finish());
    sandbox
        .run(&format!("solve bits.png --preset exact --start {start} --finish {finish} -o a.png -o a.csv"))
        .exits(0);
    let header = png::Decoder::new(std::io::Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
    assert_eq!(header.info().color_type, png::ColorType::Indexed);

    let mut expected = open_picture(&sandbox, "bits.png");
    for row in csv::Reader::from_path(sandbox.path("a.csv")).unwrap().deserialize() {
        let [_, x, y, _, _]: [u32; 5] = row.unwrap();
        expected[(x, y)] = ROUTE;
    }
    let is_by_a_mark =
        |x: u32, y: u32| [start, finish].iter().any(|end| end.x.abs_diff(x) < 7 && end.y.abs_diff(y) < 7);
    for (x, y, pixel) in open_picture(&sandbox, "a.png").enumerate_pixels() {
        assert!(*pixel == expected[(x, y)] || is_by_a_mark(x, y), "{x},{y}");
    }
}

#[test]
fn a_line_one_pixel_wide_keeps_its_colour_in_a_jpeg() {
    let sandbox = Sandbox::default();
    let maze = Recipe::pixels(mazeflood::Size::new(301, 501), 5).build().unwrap();
    maze.save(sandbox.path("bits.png")).unwrap();
    let (start, finish) = (maze.start(), maze.finish());
    sandbox
        .run(&format!("solve bits.png --preset exact --start {start} --finish {finish} -o a.png -o a.jpg"))
        .exits(0);
    let (lossless, lossy) = (open_picture(&sandbox, "a.png"), open_picture(&sandbox, "a.jpg"));
    let line = Vec::from_iter(lossless.pixels().zip(lossy.pixels()).filter(|(exact, _)| **exact == ROUTE));
    assert!(
        !line.is_empty() && line.iter().all(|(_, Rgb([red, green, _]))| red.saturating_sub(*green) > 100)
    );
}

#[test]
fn max_size_shrinks_and_never_enlarges_while_zoom_does() {
    let sandbox = mazes();
    for (option, side) in [
        ("--max-size 100", 100),
        ("--max-size 29", 29),
        ("--max-size 1", 1),
        ("--max-size 999", 147),
        ("--zoom 3", 441),
    ] {
        solve(&sandbox, &format!("-o a.png -o a.jpg -o a.gif -o a.svg {option}"));
        assert_eq!(open_picture(&sandbox, "a.jpg").dimensions(), (side, side));
        let found = open_picture(&sandbox, "a.png");
        assert_eq!(found.dimensions(), (side, side));
        assert!(
            side == 1
                || is_like(&found[(side / 2, side * 231 / 294)], ROUTE) && found[(0, 0)] == Rgb([10, 20, 60])
        );
    }
}

#[test]
fn no_route_shows_both_floods_and_the_gap() {
    let sandbox = mazes();
    let summary = sandbox.run(&format!("solve shut.png {ENDS} -o a.png")).exits(1).stdout;
    let found = open_picture(&sandbox, "a.png");
    let (near_start, near_finish) = (found[(31, 115)], found[(115, 115)]);
    assert!(near_start[0] > near_start[2] + 60 && near_finish[2] > near_finish[0] + 60);
    assert!(summary.contains("weakest between 83,31 and 105,31"), "{summary}");
    assert_eq!(found[(94, 31)], Rgb([255, 200, 0]));
}

#[test]
fn the_heat_map_darkens_with_distance_and_needs_no_finish() {
    let sandbox = mazes();
    sandbox.run("solve maze.png --preset exact --start 31,31 --heat-map heat.png").exits(0);
    let heat = open_picture(&sandbox, "heat.png");
    let lightness =
        [(52, 31), (73, 73), (31, 115), (115, 115), (115, 31)].map(|at| image::Pixel::to_luma(&heat[at])[0]);
    assert!(lightness.is_sorted_by(|near, far| near > far), "{lightness:?}");
    assert_eq!(heat[(5, 5)], Rgb([10, 20, 60]));
}

#[test]
fn an_svg_holds_the_picture_and_the_line_as_a_path() {
    let sandbox = mazes();
    let vector = points(&solve(&sandbox, "-o a.svg")["vector"]);
    let text = sandbox.text("a.svg");
    let document = roxmltree::Document::parse(&text).unwrap();
    let data = document
        .descendants()
        .find(|node| node.attribute("id") == Some("route"))
        .unwrap()
        .attribute("d")
        .unwrap();
    let numbers: Vec<f64> =
        data.split(['M', 'L', ' ']).skip(1).map(|number| number.parse::<f64>().unwrap() - 0.5).collect();
    assert_near(numbers.as_chunks().0, &vector, 0.011);

    let image = document.descendants().find(|node| node.has_tag_name("image")).unwrap();
    let link = image.attribute(("http://www.w3.org/1999/xlink", "href")).unwrap();
    let embedded = STANDARD.decode(link.strip_prefix("data:image/png;base64,").unwrap()).unwrap();
    assert!(image::load_from_memory(&embedded).unwrap().into_rgb8() == picture(GRID));
}

#[test]
fn a_gif_floods_from_both_ends_and_finishes_on_the_route() {
    use image::AnimationDecoder;
    let sandbox = mazes();
    sandbox.run("solve maze.txt -o run.gif --max-size 70").exits(0);
    let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(sandbox.read("run.gif"))).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    let cell = |frame: usize, x: u32, y: u32| {
        image::Pixel::to_rgb(&frames[frame].buffer()[(x * 10 + 5, y * 10 + 5)])
    };
    assert!(frames.len() > 8);
    assert_eq!(cell(0, 2, 1), Rgb([255; 3]));
    assert!(cell(3, 2, 1)[0] > cell(3, 2, 1)[2] + 80 && cell(3, 5, 2)[2] > cell(3, 5, 2)[0] + 80);
    for (y, row) in (0..).zip(GRID.lines()) {
        for (x, symbol) in (0..).zip(row.chars()) {
            assert_eq!(cell(frames.len() - 1, x, y) == ROUTE, symbol != '#', "{x},{y}");
        }
    }
}

#[test]
fn csv_lists_every_cell_and_a_json_file_matches_standard_output() {
    let sandbox = mazes();
    let mut printed = solve(&sandbox, "-o a.csv -o a.json");
    let mut reader = csv::Reader::from_path(sandbox.path("a.csv")).unwrap();
    assert_eq!(reader.headers().unwrap(), vec!["step", "x", "y", "column", "row"]);
    let rows: Vec<[u32; 5]> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len() as u64, printed["steps"].as_u64().unwrap() + 1);
    assert_eq!(
        [rows[0], rows[rows.len() - 1]],
        [[0, 31, 31, 31, 31], [rows.len() as u32 - 1, 115, 31, 115, 31]]
    );
    assert!(
        rows.windows(2).all(|pair| pair[0][1].abs_diff(pair[1][1]) + pair[0][2].abs_diff(pair[1][2]) == 1)
    );

    let saved: Value = serde_json::from_slice(&sandbox.read("a.json")).unwrap();
    printed["timings_ms"] = saved["timings_ms"].clone();
    assert_eq!(saved, printed);
}

#[test]
fn directions_are_in_words() {
    let sandbox = mazes();
    sandbox.run("solve maze.txt -o way.txt").exits(0);
    let expected = "Start at 1,1, facing east. A step is one cell.\n\n\
        forward 2, right, forward 2, right, forward 2, left, forward 2, left, forward 4,\nleft, forward 4\n\n\
        Finish at 5,1.\n";
    assert_eq!(sandbox.text("way.txt"), expected);
}

#[test]
fn gcode_follows_the_line_at_the_given_scale_or_the_files() {
    let sandbox = mazes();
    let mut encoder = png::Encoder::new(std::fs::File::create(sandbox.path("maze.png")).unwrap(), 147, 147);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: 10_000, yppu: 5_000, unit: png::Unit::Meter }));
    encoder.write_header().unwrap().write_image_data(&picture(GRID)).unwrap();
    for (option, scale) in [("", [0.1, 0.2]), ("--mm-per-pixel 2 --cut-depth 1.5 --feed 300", [2.0, 2.0])] {
        let vector = points(&solve(&sandbox, &format!("-o a.gcode {option}"))["vector"]);
        let expected: Vec<_> =
            vector.iter().map(|[x, y]| [(x + 0.5) * scale[0], (146.5 - y) * scale[1]]).collect();
        let (moves, heights) = read_gcode(&sandbox.text("a.gcode"));
        assert_near(&moves, &expected, 0.002);
        assert_eq!(heights, if option.is_empty() { vec![] } else { vec![5.0, -1.5, 5.0] });
    }
}

/// The places that a program moves to, and the heights.
fn read_gcode(text: &str) -> (Vec<[f64; 2]>, Vec<f64>) {
    use gcode::{Code, Value};
    let (mut moves, mut heights) = (Vec::new(), Vec::new());
    for code in gcode::parse(text).unwrap().blocks.iter().flat_map(|block| &block.codes) {
        let Code::General(code) = code else { continue };
        let word = |letter: char| match code.args.iter().find(|argument| argument.letter == letter)?.value {
            Value::Literal(number) => Some(f64::from(number)),
            _ => None,
        };
        moves.extend(word('X').zip(word('Y')).map(<[f64; 2]>::from));
        heights.extend(word('Z'));
    }
    (moves, heights)
}

#[test]
fn a_saved_grid_gives_the_same_route() {
    let sandbox = mazes();
    for name in ["grid.txt", "grid.png"] {
        for options in ["", "--clearance 4"] {
            let first = solve(&sandbox, &format!("--save-grid {name} {options}"));
            let again = sandbox.run(&format!("solve {name} --json")).exits(0).json();
            assert_eq!((&again["path"], &again["steps"]), (&first["path"], &first["steps"]));
        }
        sandbox.run(&format!("solve maze.txt --finish 1,1 --json --save-grid {name}")).exits(0);
        assert_eq!(
            sandbox.run(&format!("solve {name} --json")).exits(0).json()["path"],
            serde_json::json!([[1, 1]])
        );
    }
}

#[test]
fn a_route_of_no_steps_can_be_written_in_every_format() {
    let sandbox = mazes();
    let outputs = "-o a.png -o a.jpg -o a.svg -o a.gif -o a.csv -o a.txt -o a.gcode --mm-per-pixel 1";
    let answer = sandbox.run(&format!("solve maze.txt --finish 1,1 --json {outputs}")).exits(0).json();
    assert_eq!((answer["steps"].as_u64(), points(&answer["vector"])), (Some(0), vec![[1.0, 1.0]]));
    assert_eq!(read_gcode(&sandbox.text("a.gcode")).0, [[1.5, 5.5]]);
}

#[test]
fn a_gif_shows_the_search_that_was_asked_for() {
    let sandbox = crate::common::Sandbox::default();
    sandbox.write("room.txt", format!("{}\n", ".".repeat(40)).repeat(40));
    // The pixels that end red, and those that end blue.
    let flooded = |algorithm: &str| {
        sandbox
            .run(&format!("solve room.txt --start 5,5 --finish 30,30 --algorithm {algorithm} -o run.gif"))
            .exits(0);
        let film =
            image::codecs::gif::GifDecoder::new(std::io::Cursor::new(sandbox.read("run.gif"))).unwrap();
        let last = image::AnimationDecoder::into_frames(film).last().unwrap().unwrap().into_buffer();
        let count = |[strong, weak]: [usize; 2]| {
            last.pixels()
                .filter(|pixel| pixel[1] > 100 && i32::from(pixel[strong]) > i32::from(pixel[weak]) + 60)
                .count()
        };
        [[0, 2], [2, 0]].map(|hue| count(hue) * 1600 / last.pixels().len())
    };
    assert!(matches!(flooded("bfs-pruned"), [1300..1500, 0]));
    assert!(matches!(flooded("astar"), [0..60, 0]));
    assert!(matches!(flooded("human"), [900..1200, 150..400]));
}
