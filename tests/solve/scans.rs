//! The pictures of large, dense mazes.

use std::io::Cursor;

use image::{GrayImage, Luma};

use crate::common::Sandbox;

#[test]
fn a_grey_scan_stays_a_byte_a_pixel_and_its_marks_hide_no_corridor() {
    let is_wall = |x: u32, y: u32| y % 8 < 2 && [8..2900, 0..2892][y as usize / 8 % 2].contains(&x);
    let scan =
        GrayImage::from_fn(2900, 2900, |x, y| Luma([if is_wall(x, y) { 30 } else { 180 + (x % 70) as u8 }]));
    let (sandbox, mut file) = (Sandbox::default(), Cursor::new(Vec::new()));
    scan.write_to(&mut file, image::ImageFormat::Png).unwrap();
    sandbox.write("scan.png", file.into_inner());
    sandbox.run("solve scan.png --preset exact --start 1000,1005 --finish 1000,1805 -o out.png").exits(0);

    let file = sandbox.read("out.png");
    assert_eq!(file[24..26], [8, 3], "a palette of eight bits");
    let solved = image::load_from_memory(&file).unwrap().to_rgb8();
    let is_as_scanned = |x, y| solved[(x, y)].0.iter().all(|channel| channel.abs_diff(scan[(x, y)][0]) <= 4);
    assert!((0..2900).all(|x| is_as_scanned(x, 100) && is_as_scanned(x, 104)));
    assert!(!is_as_scanned(1000, 1005) && is_as_scanned(1000, 996) && !is_as_scanned(1000, 978));
}
