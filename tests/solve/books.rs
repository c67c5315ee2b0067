//! Books, pages of several mazes, and clips.

use std::io::{BufRead, BufReader, Cursor, Write};

use image::{DynamicImage, GenericImage, ImageFormat, Rgb, RgbImage};
use mazeflood::{
    Point, Size,
    generate::{Ends, Generated, Layout, Photo, Recipe},
};
use serde_json::{Value, json};

use crate::{common::Sandbox, points};

const SIDE: u32 = 300;

fn maze(seed: u64) -> Recipe {
    Recipe {
        size: Size::new(SIDE, SIDE),
        seed,
        corridor: 20,
        wall: 3,
        ends: Ends::Openings,
        ..Recipe::default()
    }
}

/// Where the mazes of a page lie. Those of one row are not quite level.
fn corner(index: usize) -> [u32; 2] {
    [[20, 70], [320, 60], [20, 380], [320, 370]][index]
}

/// With a heading of small blocks.
fn page(mazes: &[Recipe], is_framed: bool) -> RgbImage {
    let mut page = RgbImage::from_fn(640, 720, |x, y| {
        let is_frame = is_framed && (4..7).contains(&x.min(y).min(639 - x).min(719 - y));
        Rgb([if is_frame || (20..40).contains(&y) && (200..400).contains(&x) && x % 20 < 12 {
            0
        } else {
            255
        }; 3])
    });
    for (index, maze) in mazes.iter().enumerate() {
        let [x, y] = corner(index);
        page.copy_from(&DynamicImage::from(maze.build().unwrap().image()).to_rgb8(), x, y).unwrap();
    }
    page
}

/// A cover, a page of one maze, a page of four, and a maze with no route.
fn book() -> Sandbox {
    let (sandbox, mut file) = (Sandbox::default(), Cursor::new(Vec::new()));
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut file).unwrap();
    for mazes in [&[][..], &[maze(1)], &[2, 3, 4, 5].map(maze), &[Recipe { solvable: false, ..maze(6) }]] {
        encoder.write_image::<tiff::encoder::colortype::RGB8>(640, 720, &page(mazes, false)).unwrap();
    }
    sandbox.write("book.tif", file.into_inner());
    sandbox
}

fn location(answer: &Value) -> Value {
    json!([answer["page"], answer["pages"], answer["maze"], answer["mazes"], answer["status"]])
}

#[track_caller]
fn assert_solves(answer: &Value, maze: &Generated, [left, top]: [u32; 2]) {
    let path = points(&answer["path"]).into_iter().map(|[x, y]| Point::new(x as u32 - left, y as u32 - top));
    assert!(maze.accepts(&Vec::from_iter(path)), "{answer}");
}

#[test]
fn every_maze_of_every_page_is_answered_in_order_and_gets_its_own_files() {
    let sandbox = book();
    std::fs::create_dir(sandbox.path("out")).unwrap();
    let run = sandbox.run("solve book.tif --all --json --out-dir out -o out/route.csv").exits(1);
    let answers = run.json_lines();
    let mut expected = Vec::from_iter((1..=4).map(|maze| json!([3, 4, maze, 4, "solved"])));
    expected.insert(0, json!([2, 4, 1, 1, "solved"]));
    expected.push(json!([4, 4, 1, 1, "unsolvable"]));
    assert_eq!(Vec::from_iter(answers.iter().map(location)), expected);
    assert!(run.stderr.contains("page 1: no maze"));
    (0..4).for_each(|index| {
        assert_solves(&answers[1 + index], &maze(2 + index as u64).build().unwrap(), corner(index))
    });
    assert_eq!(answers[2]["bounds"], json!([342, 82, 256, 256]));

    let files = sandbox.list("out");
    assert_eq!(files.len(), 12);
    assert!(
        ["book.page-3.maze-2.solved.png", "route.page-2.csv"]
            .iter()
            .all(|name| files.contains(&name.to_string()))
    );
    assert!(crate::open_picture(&sandbox, "out/book.page-3.maze-2.solved.png").width() < 340);
    assert_eq!(sandbox.run("solve book.tif --all --page 3 --json").exits(0).json_lines().len(), 4);
    sandbox.run("solve book.tif --all --page 5 --json").fails_with("no page 5");
    assert_eq!(sandbox.pipe("solve - --all --json", &sandbox.read("book.tif")).json_lines().len(), 6);
}

#[test]
fn without_all_the_answer_says_that_there_is_more() {
    let sandbox = book();
    let said = sandbox.run("solve book.tif --page 3").exits(0).stdout;
    assert!(said.contains("page 3 of 4, maze 1 of 4") && said.contains("--all"), "{said}");
    sandbox.run("solve book.tif --page 2").exits(0);
    assert_eq!(sandbox.list("."), ["book.page-2.solved.png", "book.page-3.solved.png", "book.tif"]);
    assert_eq!(sandbox.run("solve book.tif --json").fails_with("--all").json()["pages"], 4);
    let chosen = sandbox.run("solve book.tif --page 3 --start 355,395 --finish 580,640 --json").json();
    assert_eq!(chosen["maze"], 4);
}

#[test]
fn mazes_are_told_apart_in_a_frame_and_when_round_or_closed() {
    let sandbox = Sandbox::default();
    let round = |seed| Recipe { layout: Layout::Circular, ends: Ends::Dots, ..maze(seed) };
    let closed = |seed| Recipe { ends: Ends::Dots, loops: 0.3, ..maze(seed) };
    for (mazes, is_framed) in [
        (&[1, 2, 3].map(maze)[..], true),
        (&[4, 5].map(round), false),
        (&[6, 7].map(closed), false),
        (&[closed(8)], true),
    ] {
        page(mazes, is_framed).save(sandbox.path("page.png")).unwrap();
        let answers = sandbox.run("solve page.png --all --json").exits(0).json_lines();
        assert_eq!(answers.len(), mazes.len());
        (0..mazes.len())
            .for_each(|index| assert_solves(&answers[index], &mazes[index].build().unwrap(), corner(index)));
    }
    page(&[], true).save(sandbox.path("page.png")).unwrap();
    assert_eq!(sandbox.run("solve page.png --all --json").fails_with("no maze").stdout, "");
}

#[cfg(feature = "pdf")]
#[test]
fn a_key_has_every_page_with_the_routes_where_they_belong() {
    use lopdf::{Document, Object, Stream, dictionary};

    let sandbox = book();
    sandbox.run("solve book.tif --all -o key.pdf").exits(1);
    assert_eq!(mazeflood::Input::open(sandbox.path("key.pdf")).unwrap().pages(), 4);

    // A turned page with a crop box, whose drawing leaves a matrix, a clip and a saved state behind.
    let (mut document, truth) = (Document::with_version("1.4"), maze(9).build().unwrap().grid());
    let is_wall = |&(x, y): &(u32, u32)| {
        (22..278).contains(&x.min(y)) && x.max(y) < 278 && !truth.get(Point::new(x, y))
    };
    let walls = (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)).filter(is_wall);
    let drawing = format!(
        "0.24 0 0 0.24 10 20 cm q {} f 0 0 1 1 re W n",
        String::from_iter(walls.map(|(x, y)| format!("{x} {y} 1 1 re ")))
    );
    let (contents, tree) =
        (document.add_object(Stream::new(dictionary! {}, drawing.into())), document.new_object_id());
    let boxed = |sides: [i32; 4]| sides.map(Object::from).to_vec();
    let page = document.add_object(dictionary! {
        "Type" => "Page", "Parent" => tree, "Contents" => contents, "Rotate" => 90,
        "MediaBox" => boxed([0, 0, 200, 200]), "CropBox" => boxed([10, 20, 82, 116]),
    });
    document.set_object(tree, dictionary! { "Type" => "Pages", "Count" => 1, "Kids" => vec![page.into()] });
    let catalogue = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", catalogue);
    document.save(sandbox.path("turned.pdf")).unwrap();

    let answer = sandbox.run("solve turned.pdf --json -o key.pdf --colour 0,200,0").exits(0).json();
    // A question with no line of its own shows the key's pixels.
    sandbox.run("solve key.pdf --preset exact --start 1,1 --finish 2,1 -o key.png").exits(0);
    let (drawn, line) = (crate::open_picture(&sandbox, "key.png"), points(&answer["vector"]));
    assert_eq!(drawn.dimensions(), (400, 300));
    for [x, y] in &line[2..line.len() - 2] {
        assert_eq!(drawn[(x.round() as u32, y.round() as u32)].0, [0, 200, 0], "{x},{y}");
    }
    assert!(sandbox.read("key.pdf").len() < sandbox.read("turned.pdf").len() + 5000);
}

fn frame(seed: u64, margin: u32) -> (Generated, Vec<u8>) {
    let photo = Some(Photo { perspective: 0.4, pencil: true, ..Photo::default() });
    let maze = Recipe { size: Size::new(640, 480), seed, margin: Some(margin), photo, ..Recipe::default() }
        .build()
        .unwrap();
    let mut jpeg = Cursor::new(Vec::new());
    maze.image().write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    (maze, jpeg.into_inner())
}

#[test]
fn each_frame_is_answered_before_the_next_arrives_even_if_the_scene_changes() {
    let sandbox = Sandbox::default();
    let mut child = sandbox
        .command(["solve", "-", "--all", "--json"])
        .stdin(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let (mut camera, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for number in 1..=12 {
        let (maze, jpeg) = frame(number / 3, if number < 8 { 130 } else { 40 });
        camera.write_all(&jpeg).unwrap();
        let answer: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        assert_eq!(location(&answer), json!([number, null, 1, 1, "solved"]));
        assert_solves(&answer, &maze, [0, 0]);
    }
    drop(camera);
    assert!(lines.next().is_none() && child.wait().unwrap().success());
}

#[test]
fn a_clip_has_pages_and_a_broken_frame_costs_only_itself() {
    let (sandbox, [(_, one), (second, other)]) = (Sandbox::default(), [1, 2].map(|seed| frame(seed, 60)));
    let clip = [&one[..], &other, &one[..one.len() / 2]].concat();
    let answer = sandbox.pipe("solve - --page 2 --json", &clip).exits(0).json();
    assert_eq!(location(&answer), json!([2, 2, 1, 1, "solved"]));
    assert_solves(&answer, &second, [0, 0]);
    let answers = sandbox.pipe("solve - --all --json", &clip).fails_with("frame 3").json_lines();
    assert_eq!(Vec::from_iter(answers.iter().map(|answer| &answer["status"])), ["solved", "solved", "error"]);
}

#[cfg(feature = "pdf")]
#[test]
#[ignore = "needs ../shared"]
fn shared_book_has_34_mazes_of_which_one_is_shut_and_one_has_loops() {
    let (sandbox, book) =
        (Sandbox::default(), concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/book.pdf"));
    let run =
        sandbox.command(["solve", book, "--all", "--stats", "--json", "-o", "key.pdf"]).output().unwrap();
    let answers = crate::common::Run::from(run).exits(1).json_lines();
    let pages =
        |test: fn(&&Value) -> bool| Vec::from_iter(answers.iter().filter(test).map(|answer| &answer["page"]));
    assert_eq!(answers.len(), 34);
    assert_eq!(pages(|answer| answer["status"] != "solved"), [11]);
    assert_eq!(pages(|answer| answer["stats"]["unique"] == false), [7, 11]);
    assert_eq!(pages(|answer| answer["maze"] == 4), [4, 8, 12, 16, 20]);
}

#[test]
fn a_photographed_page_gives_each_of_its_mazes() {
    let sandbox = Sandbox::default();
    let photo = Some(Photo { shading: 0.0, pencil: true, ..Photo::default() });
    let mazes = [1, 2, 3, 4].map(|seed| Recipe {
        photo,
        ends: Ends::Dots,
        margin: Some(20),
        corridor: 28,
        ..maze(seed)
    });
    let mut photo = RgbImage::new(2 * SIDE, 2 * SIDE);
    let corner = |index: usize| [index as u32 % 2 * SIDE, index as u32 / 2 * SIDE];
    for (index, maze) in mazes.iter().enumerate() {
        photo.copy_from(&maze.build().unwrap().image(), corner(index)[0], corner(index)[1]).unwrap();
    }
    photo.save(sandbox.path("page.jpg")).unwrap();
    let answers = sandbox.run("solve page.jpg --all --json").exits(0).json_lines();
    assert_eq!(answers.len(), 4);
    (0..4).for_each(|index| assert_solves(&answers[index], &mazes[index].build().unwrap(), corner(index)));
}
