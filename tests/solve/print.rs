//! Pictures fit to print, and places in millimetres.

use image::{Rgb, RgbImage};
use mazeflood::generate::{Photo, Recipe};

use crate::{ENDS, GRID, assert_near, common::Sandbox, mazes, open_picture, picture, points};

fn grey(pixel: &Rgb<u8>) -> i32 {
    pixel.0.iter().zip([299, 587, 114]).map(|(&value, weight)| i32::from(value) * weight).sum::<i32>() / 1000
}

/// A maze of 994 by 690 pixels, seen at a slant in uneven light.
fn slanted() -> Sandbox {
    let photo = Some(Photo { perspective: 0.8, wobble: 0.0, shading: 0.5, ..Photo::default() });
    let sandbox = Sandbox::default();
    Recipe { seed: 3, photo, margin: Some(100), ..Recipe::default() }
        .build()
        .unwrap()
        .image()
        .save(sandbox.path("photo.png"))
        .unwrap();
    sandbox
}

#[test]
fn a_tidy_picture_is_upright_and_white_and_its_line_still_keeps_off_the_walls() {
    let sandbox = slanted();
    sandbox
        .run("solve photo.png --tidy -o tidy.png -o tidy.gif -o tidy.svg --line-width 1 --colour red")
        .exits(0);
    let tidy = open_picture(&sandbox, "tidy.png");
    let (width, height) = tidy.dimensions();
    let dark_share = |pixels: Vec<(u32, u32)>| {
        pixels.iter().filter(|&&at| grey(&tidy[at]) < 128).count() as f32 / pixels.len() as f32
    };
    let rows = Vec::from_iter((0..height).map(|y| dark_share((0..width).map(|x| (x, y)).collect())));
    let columns = Vec::from_iter((0..width).map(|x| dark_share((0..height).map(|y| (x, y)).collect())));
    for shares in [rows, columns] {
        let edge = shares.len() / 14;
        assert!(
            [&shares[..edge], &shares[shares.len() - edge..]]
                .iter()
                .all(|side| side.iter().any(|&share| share > 0.88))
        );
    }
    assert!(2 * tidy.pixels().filter(|pixel| pixel.0 == [255; 3]).count() > tidy.pixels().len());
    let line = Vec::from_iter(tidy.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 200 && pixel[1] < 90));
    let touches = |&&(x, y, _): &&(u32, u32, _)| {
        [(x + 2, y), (x, y + 2)].iter().any(|&at| tidy[at].0.iter().all(|&value| value < 60))
    };
    assert!(line.len() > 1000 && line.iter().filter(touches).count() == 0);
}

#[test]
fn a_crop_crops_the_picture_and_not_the_numbers() {
    let sandbox = mazes();
    let whole = sandbox.run(&format!("solve maze.png {ENDS} --json -o whole.png --line-width 3")).json();
    let cropped = sandbox
        .run(&format!("solve maze.png {ENDS} --json -o part.png --line-width 3 --crop 10,15,130,999"))
        .json();
    assert_eq!(whole["vector"], cropped["vector"]);
    let part = image::imageops::crop_imm(&open_picture(&sandbox, "whole.png"), 10, 15, 130, 132).to_image();
    assert!(open_picture(&sandbox, "part.png") == part);
    sandbox.run(&format!("solve shut.png {ENDS} -o part.png --crop 10,15,130,999")).exits(1);
    let flooded = open_picture(&sandbox, "part.png");
    assert!(flooded[(60, 55)][0] > flooded[(60, 55)][2] + 50 && flooded[(80, 30)].0 == [10, 20, 60]);
}

#[test]
fn the_line_stands_out_in_grey_from_any_walls_and_floor() {
    let sandbox = Sandbox::default();
    for (wall, floor) in [
        ([0; 3], [255; 3]),
        ([226, 0, 150], [255; 3]),
        ([110; 3], [240; 3]),
        ([255; 3], [90; 3]),
        ([40, 110, 40], [20; 3]),
    ] {
        let plain = picture(GRID);
        RgbImage::from_fn(147, 147, |x, y| Rgb(if plain[(x, y)][0] < 128 { wall } else { floor }))
            .save(sandbox.path("in.png"))
            .unwrap();
        sandbox.run("solve in.png --start 31,31 --finish 115,31 -o out.png").exits(0);
        let line = grey(&open_picture(&sandbox, "out.png")[(115, 73)]);
        assert!(
            [wall, floor].iter().all(|&other| (line - grey(&Rgb(other))).abs() > 45),
            "{wall:?} on {floor:?}"
        );
    }
    sandbox.run("solve in.png --colour nonsense").fails_with("opaque colour");
}

#[test]
fn a_scale_counts_in_json_and_csv() {
    let sandbox = mazes();
    let answer = sandbox.run(&format!("solve maze.png {ENDS} --mm-per-pixel 0.5 --json -o cells.csv")).json();
    assert_near(&points(&answer["millimetres"]["path"])[..1], &[[15.5, 15.5]], 0.0);
    assert_eq!(answer["millimetres"]["length"].as_f64(), answer["steps"].as_f64().map(|steps| steps / 2.0));
    assert!(
        sandbox
            .text("cells.csv")
            .starts_with("step,x,y,column,row,x_millimetres,y_millimetres\n0,31,31,31,31,15.5,15.5\n")
    );
    sandbox.run(&format!("solve maze.png {ENDS} --mm-per-pixel 0.5 --line centred -o line.csv")).exits(0);
    let rows = csv::Reader::from_path(sandbox.path("line.csv")).unwrap().into_deserialize();
    let line = Vec::from_iter(rows.map(|row: csv::Result<[f64; 5]>| row.map(|[.., x, y]| [x, y]).unwrap()));
    assert_near(&line, &points(&answer["millimetres"]["vector"]), 0.0);
}

#[test]
fn corners_and_a_size_remove_the_perspective() {
    let sandbox = mazes();
    sandbox.write("room.txt", format!("{}\n", ".".repeat(101)).repeat(61));
    // The diagonals of this trapezium cross at 50,20, which is therefore the middle.
    let given = "solve room.txt --start 50,20 --finish 100,60 --size-mm 300x200 --json --corners";
    let real =
        &sandbox.run(&format!("{given} 25,0,75,0,100,60,0,60 -o cut.gcode")).exits(0).json()["millimetres"];
    assert_near(
        &points(&serde_json::json!([real["start"], real["finish"]])),
        &[[150.0, 100.0], [300.0, 200.0]],
        0.001,
    );
    assert!(
        sandbox.text("cut.gcode").contains("G0 X150 Y100")
            && sandbox.text("cut.gcode").contains("G1 X300 Y0")
    );
    sandbox.run(&format!("{given} 25,0,0,60,100,60,75,0")).fails_with("clockwise");
    sandbox.run("solve room.txt --corners 25,0,75,0,100,60,0,60").fails_with("--size-mm");

    // Without corners, those of the outer wall are found. The dots are 22 pixels in from them.
    let real = &slanted()
        .run("solve photo.png --start 267,193 --finish 976,740 --size-mm 994x690 --json")
        .exits(0)
        .json()["millimetres"];
    assert_near(
        &points(&serde_json::json!([real["start"], real["finish"]])),
        &[[22.0, 22.0], [972.0, 668.0]],
        5.0,
    );
}
