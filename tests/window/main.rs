//! Drives the real window with the keyboard and the mouse, and looks at its pixels and its files.
#![cfg(all(feature = "viewer", feature = "cli", target_os = "linux"))]

#[path = "../common/mod.rs"]
pub mod common;
mod desktop;

use std::{
    io::{Cursor, Write},
    process::{Command, Stdio},
};

use common::{Run, Sandbox};
use desktop::{Desktop, Guard, view, x_server};
use serde_json::Value;

const PAPER: [u8; 3] = [255, 246, 200];
const ROUTE: [u8; 3] = [226, 0, 150];
const HAND_DRAWN: [u8; 3] = [74, 40, 130];
const WARNING: [u8; 3] = [255, 190, 110];

const SIZE: [usize; 2] = [600, 400];
const START: [usize; 2] = [100, 100];
const FINISH: [usize; 2] = [500, 100];
const UPPER_DOOR: [usize; 2] = [300, 100];
const LOWER_DOOR: [usize; 2] = [300, 300];
const GIVEN: &str = "--preset exact --start 100,100 --finish 500,100";

/// Two closed rooms side by side, with these doors between them, as a PNG.
fn rooms(doors: &[[usize; 2]]) -> Vec<u8> {
    let picture = image::RgbImage::from_fn(SIZE[0] as u32, SIZE[1] as u32, |x, y| {
        let from_edge = x.min(y).min(599 - x).min(399 - y);
        let is_door = doors.iter().any(|door| door[1].abs_diff(y as usize) < 30);
        let is_wall = (20..28).contains(&from_edge) || from_edge >= 20 && x.abs_diff(300) < 5 && !is_door;
        image::Rgb(if is_wall { [0; 3] } else { PAPER })
    });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn two_doors() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("rooms.png", rooms(&[UPPER_DOOR, LOWER_DOOR]));
    sandbox
}

/// Finds the picture by its paper, and gives the map from its pixels to the screen's.
fn on_screen(desktop: &Desktop) -> impl Fn([usize; 2]) -> [usize; 2] + use<> {
    let corners = || {
        let paper = desktop.places_of(|pixel| pixel == PAPER);
        let (first, last) = (*paper.first()?, *paper.last()?);
        let [width, height] = [0, 1].map(|axis| last[axis].saturating_sub(first[axis]));
        (width > 500 && (2 * width).abs_diff(3 * height) < 9).then_some((first, width))
    };
    let (corner, width) = desktop.until("the whole picture", corners);
    move |pixel| [0, 1].map(|axis| corner[axis] + pixel[axis] * (width + 1) / SIZE[0])
}

fn point(value: &Value) -> [usize; 2] {
    serde_json::from_value(value.clone()).unwrap()
}

fn is_near(one: [usize; 2], other: [usize; 2], within: usize) -> bool {
    (0..2).all(|axis| one[axis].abs_diff(other[axis]) <= within)
}

/// Whether an exported route crosses the middle wall at `door`.
fn passes(route: &Value, door: [usize; 2]) -> bool {
    let path: Vec<_> = route["path"].as_array().unwrap().iter().map(point).collect();
    path.windows(2)
        .any(|leg| leg[0][0] <= door[0] && door[0] < leg[1][0] && leg[0][1].abs_diff(door[1]) <= 32)
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_opens_edits_undoes_and_exports() {
    let sandbox = two_doors();
    let desktop = Desktop::open(&sandbox, view(&sandbox, "--preset exact"));
    desktop.press("ctrl+o");
    desktop.choose("Open a maze", "rooms.png");
    desktop.until_title("Click the start");
    let at = on_screen(&desktop);
    desktop.drag(at(START), at(START));
    desktop.until_title("Click the finish");
    desktop.drag(at(FINISH), at(FINISH));
    desktop.until_shown(ROUTE, at(UPPER_DOOR), true);
    let first = desktop.export("first.json");
    assert!(
        is_near(point(&first["start"]), START, 2) && is_near(point(&first["finish"]), FINISH, 2),
        "{first}"
    );
    assert!(passes(&first, UPPER_DOOR), "{first}");

    desktop.press("w");
    desktop.drag(at([300, 60]), at([300, 140]));
    desktop.until_shown(HAND_DRAWN, at(UPPER_DOOR), true);
    desktop.until_shown(ROUTE, at(LOWER_DOOR), true);
    let walled = desktop.export("walled.json");
    assert!(passes(&walled, LOWER_DOOR) && !passes(&walled, UPPER_DOOR), "{walled}");

    desktop.press("ctrl+z");
    desktop.until_shown(ROUTE, at(UPPER_DOOR), true);
    desktop.until_shown(ROUTE, at(LOWER_DOOR), false);
    desktop.until_shown(HAND_DRAWN, at(UPPER_DOOR), false);
    assert_eq!(desktop.export("undone.json")["path"], first["path"]);

    desktop.press("ctrl+shift+z ctrl+q");
    desktop.until_title("Unsaved edits");
    desktop.press("Return");
    desktop.choose("Save the edits", "saved.json");
    desktop.ended().exits(0);
    assert_eq!(
        sandbox.run("solve rooms.png --edits saved.json --json").exits(0).json()["path"],
        walled["path"]
    );
    assert_eq!(sandbox.read("rooms.png"), rooms(&[UPPER_DOOR, LOWER_DOOR]));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_settles_a_doubt_with_one_click() {
    let (sandbox, mut picture) =
        (Sandbox::default(), image::load_from_memory(&rooms(&[UPPER_DOOR])).unwrap().to_rgb8());
    (71..130).for_each(|y| (298..302).for_each(|x| picture[(x, y)].0 = PAPER.map(|channel| channel / 3 * 2)));
    picture.save(sandbox.path("faint.png")).unwrap();
    let desktop = Desktop::open(&sandbox, view(&sandbox, "faint.png --start 100,100 --finish 500,100"));
    desktop.until_title("Unsure");
    desktop.press("Return");
    let [x, y] = on_screen(&desktop)(UPPER_DOOR);
    desktop.drag([x - 12, y], [x - 12, y]);
    desktop.until_title("No route");
    desktop.press("ctrl+z");
    desktop.until_title("Unsure");
    desktop.drag([x + 12, y], [x + 12, y]);
    desktop.until_title("400 steps");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_follows_a_dragged_endpoint_and_survives_a_bad_file() {
    let sandbox = two_doors();
    sandbox.write("cut.png", &rooms(&[])[..900]);
    let desktop = Desktop::open(&sandbox, view(&sandbox, &format!("rooms.png {GIVEN} --json")));
    desktop.until_title("400 steps");
    desktop.press("Return");
    let at = on_screen(&desktop);
    let ([x, y], [to_x, to_y]) = (at(FINISH), at([200, 350]));
    desktop.xdotool(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y}"));
    desktop.until("a new route", || (!desktop.title().contains("400 steps")).then_some(()));
    desktop.until_shown(ROUTE, at(UPPER_DOOR), false);
    desktop.xdotool("mouseup 1");

    desktop.press("ctrl+o");
    desktop.choose("Open a maze", "cut.png");
    desktop.until("the message", || (desktop.places_of(|pixel| pixel == WARNING).len() > 200).then_some(()));
    desktop.press("ctrl+q");
    desktop.until_title("Unsaved edits");
    desktop.press("d");
    let last = desktop.ended().exits(0).json();
    assert_eq!(last["input"], "rooms.png");
    assert!(is_near(point(&last["finish"]), [200, 350], 3), "{last}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_crops_boxes_and_erases() {
    let sandbox = two_doors();
    let desktop = Desktop::open(&sandbox, view(&sandbox, &format!("rooms.png {GIVEN}")));
    desktop.until_title("400 steps");
    desktop.press("4 b");
    let at = on_screen(&desktop);
    desktop.drag(at([50, 50]), at([200, 200]));
    desktop.until_title("No route");
    desktop.press("e");
    desktop.drag(at([120, 180]), at([120, 220]));
    desktop.until_title("steps");
    desktop.press("w");
    desktop.drag(at([300, 60]), at([300, 140]));
    assert!(passes(&desktop.export("detour.json"), LOWER_DOOR));
    desktop.press("c");
    desktop.drag(at([10, 10]), at([590, 250]));
    desktop.until_title("No route");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_tours_the_four_screens_and_steps_the_automaton() {
    let sandbox = two_doors();
    let desktop =
        Desktop::open(&sandbox, view(&sandbox, &format!("rooms.png {GIVEN} --cell-size 8 --backend gpu")));
    desktop.until_title("steps - Route");
    // A step pauses the run that the restart began.
    desktop.press("r Right");
    let count = |channel: usize| {
        desktop
            .places_of(|pixel| {
                pixel[channel] > 100 && pixel[channel] / 2 > pixel[1].max(pixel[2 - channel]) / 4 * 3
            })
            .len()
    };
    desktop.until("two seeds", || (desktop.title().contains("Search") && count(0) < 4000).then_some(()));
    desktop.press("--repeat 12 Right");
    desktop.until("two floods", || (count(0) > 20_000 && count(2) > 20_000).then_some(()));
    desktop.press("space");
    desktop.until("the path", || (desktop.places_of(|pixel| pixel == ROUTE).len() > 4000).then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_turns_pages_chooses_a_maze_and_plays_a_textbook_search() {
    use mazeflood::generate::{Ends, Recipe};
    let (sandbox, mut file) = (Sandbox::default(), Cursor::new(Vec::new()));
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut file).unwrap();
    for seeds in [&[3][..], &[2, 3]] {
        let mut page = image::RgbImage::from_pixel(800, 400, image::Rgb([255; 3]));
        for (left, &seed) in (0..).step_by(400).zip(seeds) {
            let maze = Recipe {
                size: mazeflood::Size::new(400, 400),
                seed,
                ends: Ends::Openings,
                ..Recipe::default()
            };
            image::imageops::replace(&mut page, &maze.build().unwrap().image(), left, 0);
        }
        encoder.write_image::<tiff::encoder::colortype::RGB8>(800, 400, &page).unwrap();
    }
    sandbox.write("book.tif", file.into_inner());
    let answers = sandbox.run("solve book.tif --all --json").json_lines();
    let desktop = Desktop::open(&sandbox, view(&sandbox, "book.tif --json"));
    for (answer, key) in answers.iter().zip(["Next", "period", "a a 3"]) {
        let steps = format!(" {} steps", answer["steps"]);
        desktop.until(&steps, || desktop.title().replace(',', "").contains(&steps).then_some(()));
        desktop.press(key);
    }
    let is_flood = |[red, green, blue]: [u8; 3]| red > 150 && red / 4 * 3 > green.max(blue);
    desktop.until("a flood", || (desktop.places_of(is_flood).len() > 20_000).then_some(()));
    desktop.press("ctrl+q");
    let last = desktop.ended().exits(0).json();
    assert!(
        last["page"] == 2 && last["start"] == answers[2]["start"] && last["effort"]["expanded"].is_u64(),
        "{last}"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_solves_the_last_frame_of_a_piped_video() {
    let sandbox = Sandbox::default();
    for (number, door) in [UPPER_DOOR, UPPER_DOOR, LOWER_DOOR].into_iter().enumerate() {
        sandbox.write(format!("{number}.png"), rooms(&[door]));
    }
    let ffmpeg = |arguments: &str| {
        let mut command = Command::new("ffmpeg");
        command.current_dir(sandbox.path("")).args(["-nostdin", "-v", "error"]).args(arguments.split(' '));
        command
    };
    assert!(ffmpeg("-framerate 3 -i %d.png -r 30 -c:v mpeg4 -q:v 2 clip.mp4").status().unwrap().success());
    let mut camera =
        Guard(Some(ffmpeg("-re -i clip.mp4 -f mjpeg -q:v 3 -").stdout(Stdio::piped()).spawn().unwrap()));
    let mut command = view(&sandbox, &format!("- {GIVEN}"));
    command.stdin(camera.0.as_mut().unwrap().stdout.take().unwrap());
    let desktop = Desktop::open(&sandbox, command);
    desktop.until("the last frame", || {
        Some(()).filter(|()| desktop.title().contains("steps") && desktop.title().contains("Ended"))
    });
    assert!(passes(&desktop.export("last.json"), LOWER_DOOR));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_freezes_the_camera_and_resumes_at_the_newest_frame() {
    let sandbox = Sandbox::default();
    let mut command = view(&sandbox, &format!("- {GIVEN}"));
    command.stdin(Stdio::piped());
    let mut desktop = Desktop::open(&sandbox, command);
    let mut pipe = desktop.stdin();
    pipe.write_all(&rooms(&[UPPER_DOOR])).unwrap();
    desktop.until_title("400 steps - Route - Live");
    desktop.press("k");
    desktop.until_title("Frozen");
    // Far more than a pipe holds, so this ends only if a frozen window reads on.
    pipe.write_all(&rooms(&[]).repeat(200)).unwrap();
    pipe.write_all(&rooms(&[LOWER_DOOR])).unwrap();
    assert!(passes(&desktop.export("frozen.json"), UPPER_DOOR));
    desktop.press("k");
    desktop.until_title("742 steps - Route - Live");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_without_an_adapter_points_to_solve() {
    let sandbox = two_doors();
    let (_server, display) = x_server(&sandbox);
    let output =
        view(&sandbox, "rooms.png").env("DISPLAY", display).env("WGPU_ADAPTER_NAME", "absent").output();
    Run::from(output.unwrap()).fails_with("no GPU adapter").fails_with("mazeflood solve");
}

#[test]
fn a_missing_display_or_a_bad_argument_is_an_error_that_says_what_to_do() {
    let sandbox = two_doors();
    let run = |arguments| Run::from(view(&sandbox, arguments).output().unwrap());
    run("rooms.png").fails_with("no display").fails_with("mazeflood solve");
    run("absent.png").fails_with("cannot read absent.png");
    run("rooms.png --start 600,0").fails_with("off the 600×400 image");
    run("rooms.png -o rooms.png").fails_with("input");
}
