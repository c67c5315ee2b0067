//! Inputs that get no answer say why, and show where.

use std::io::Cursor;

use image::{Rgb, RgbImage};

use crate::common::Sandbox;

const RING: [u8; 3] = [255, 200, 0];

/// Two rooms with a grey line across their door, and `openings` in the top wall.
fn rooms(openings: &[u32]) -> Sandbox {
    let picture = RgbImage::from_fn(400, 200, |x, y| {
        let is_opening = y < 100 && openings.iter().any(|middle| middle.abs_diff(x) < 15);
        let is_outer = x.min(y).min(399 - x).min(199 - y) < 4 && !is_opening;
        let is_middle = x.abs_diff(200) < 2;
        Rgb([if is_outer || is_middle && y.abs_diff(100) > 15 {
            0
        } else if is_middle {
            175
        } else {
            255
        }; 3])
    });
    let (sandbox, mut png) = (Sandbox::default(), Cursor::new(Vec::new()));
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    sandbox.write("rooms.png", png.into_inner());
    sandbox
}

fn written(sandbox: &Sandbox) -> RgbImage {
    image::load_from_memory(&sandbox.read("out.png")).unwrap().to_rgb8()
}

#[test]
fn an_unsure_answer_is_status_2_with_a_guess_and_a_picture() {
    let sandbox = rooms(&[]);
    let run = sandbox
        .run("solve rooms.png --start 50,100 --finish 350,100 --json -o out.png -o out.svg -o out.csv");
    let answer = run.fails_with("mazeflood view").json();
    assert_eq!((&answer["status"], &answer["reason"]), (&"error".into(), &"unsure".into()));
    assert_eq!(answer["guess"]["finish"], serde_json::json!([350, 100]));
    let [x, y]: [u32; 2] = serde_json::from_value(answer["doubts"][0]["at"].clone()).unwrap();
    assert!(x.abs_diff(200) < 3 && answer["doubts"][0]["why"].is_string(), "{answer}");
    assert_eq!(written(&sandbox)[(x, y - 10)].0, RING);
    assert_eq!(sandbox.list("."), ["out.png", "out.svg", "rooms.png"]);
}

#[test]
fn candidates_are_numbered_in_the_message_and_the_picture() {
    let sandbox = rooms(&[60, 140, 300]);
    let answer = sandbox.run("solve rooms.png --json -o out.png --preset exact").fails_with("3 at 30").json();
    assert_eq!(answer["reason"], "no-endpoints");
    assert_eq!(written(&sandbox)[(133, 10)].0, RING);
}

#[test]
fn a_crop_and_a_polarity_can_be_given() {
    let sandbox = rooms(&[]);
    sandbox
        .run("solve rooms.png --crop 0,0,190,200 --no-invert --start 50,100 --finish 150,50 --json")
        .exits(0);
    sandbox.run("solve rooms.png --crop 0,0,190 --json").fails_with("X,Y,W,H");
    sandbox.run("solve rooms.png --invert --no-invert").fails_with("--no-invert");
    assert_eq!(sandbox.run("solve missing.png --json").exits(2).json()["reason"], "bad-file");
}
