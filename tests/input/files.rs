//! Folders, streams, buffers and large files.

use std::io::{self, BufReader, Cursor, Read};

use image::{DynamicImage, ImageFormat, RgbImage};
use mazeflood::{
    Size,
    input::{Frames, in_folder},
};

use super::{common::Sandbox, *};

fn stripes(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| image::Rgb([if (x / 8 + y / 8) % 3 == 0 { 0 } else { 255 }; 3]))
}

fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    if format == ImageFormat::Pnm {
        return [format!("P6\n{} {}\n255\n", image.width(), image.height()).as_bytes(), image].concat();
    }
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn buffers_and_files_of_any_name_give_the_same_cells() {
    let (sandbox, image) = (Sandbox::default(), DynamicImage::from(stripes(70, 30)));
    sandbox.write("really a png.jpg", encoded(&image.to_rgb8(), ImageFormat::Png));
    let wanted = cells(&image);
    assert_eq!((wanted.get([0, 0].into()), wanted.get([8, 0].into())), (false, true));
    let others =
        [cells(image.to_luma8()), cells(image.to_rgba8()), cells(DynamicImage::from(image.to_rgb32f()))];
    for found in others.into_iter().chain([cells(sandbox.path("really a png.jpg")), cells(&wanted)]) {
        assert_eq!(found, wanted);
    }
    assert_fails(RgbImage::new(0, 5).into_input(), "holds nothing");
}

#[test]
fn a_large_file_is_read_in_place() {
    let (sandbox, image) = (Sandbox::default(), stripes(3000, 2000));
    sandbox.write("large.ppm", encoded(&image, ImageFormat::Pnm));
    assert!(cells(sandbox.path("large.ppm")) == cells(image));
}

#[test]
fn a_folder_gives_its_mazes_and_its_damaged_pictures() {
    let (sandbox, png) = (Sandbox::default(), encoded(&stripes(9, 9), ImageFormat::Png));
    let taken: [(&str, &[u8]); 6] = [
        ("A.PNG", &png),
        ("broken.jpg", b""),
        ("floor.yaml", b"image: floor.png\nresolution: 1"),
        ("grid.txt", b"#S.F#"),
        ("phone.heic", b"\0\0\0\x18ftypheic\0\0\0\0"),
        ("scan", &png),
    ];
    let left: [(&str, &[u8]); 7] = [
        (".hidden.png", &png),
        ("A.solved.png", &png),
        ("floor.png", &png),
        ("inner/deep.png", &png),
        ("notes.txt", b"Mazes from the fair"),
        ("a.map.scen", b"version 1\n"),
        ("compose.yml", b"image: nginx\n"),
    ];
    taken.iter().chain(&left).for_each(|(name, bytes)| sandbox.write(name, bytes));
    assert_eq!(in_folder(sandbox.path("")).unwrap(), taken.map(|(name, _)| sandbox.path(name)));
}

/// Stands for the frames that a camera has yet to send.
struct NotYet;

impl Read for NotYet {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("waited for more than the frame")
    }
}

#[test]
fn frames_come_as_soon_as_they_end() {
    let formats =
        [ImageFormat::Jpeg, ImageFormat::Pnm, ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Pnm];
    let images: Vec<_> = (1..=5).map(|index| stripes(16 * index, 24)).collect();
    let mut files: Vec<_> =
        images.iter().zip(formats).map(|(image, format)| encoded(image, format)).collect();
    // A thumbnail's end marker does not end the frame, and padding starts none.
    files[0].splice(2..2, *b"\xff\xe1\0\x06\xff\xd8\xff\xd9");
    files[0].extend([0; 3]);
    let stream = files.concat();
    let mut frames = Frames::new(BufReader::with_capacity(7, stream.chain(NotYet)));
    for image in images {
        assert_eq!(cells(frames.next().unwrap().unwrap()), cells(image));
    }
    assert_eq!(Frames::new(&stream[..]).count(), 5);
    assert_fails(Frames::new(&stream[..stream.len() - 1]).last().unwrap(), "in the middle of a frame");
    let sizes: Vec<_> = Frames::new(&b"#S.F#\n#####\n"[..]).map(|frame| frame.unwrap().size()).collect();
    assert_eq!(sizes, [Size::new(5, 2)]);
}

#[cfg(target_os = "linux")]
#[test]
fn vast_inputs_end_in_a_message_under_a_4_gb_cap() {
    let sandbox = Sandbox::default();
    sandbox.write("past.pgm", "P5 100000 100000 255\n");
    sandbox.write("hollow.ppm", "P6 49000 49000 255\n");
    sandbox.write("poster.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="90000" height="90000"/>"#);
    sandbox.write("long.txt", "#.".repeat(10_000));
    std::fs::File::options().write(true).open(sandbox.path("long.txt")).unwrap().set_len(5 << 30).unwrap();
    let cases =
        [("past.pgm", "limit"), ("hollow.ppm", "truncated"), ("poster.svg", "limit"), ("long.txt", "limit")];
    for (name, words) in
        cases.into_iter().filter(|(name, _)| cfg!(feature = "svg") || !name.ends_with(".svg"))
    {
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            r#"ulimit -v 4000000 && exec "$0" solve "$1""#,
            env!("CARGO_BIN_EXE_mazeflood"),
            name,
        ]);
        common::Run::from(shell.current_dir(sandbox.path("")).output().unwrap()).fails_with(words);
    }
}

#[test]
fn a_sliver_of_noise_is_soon_refused() {
    let (sandbox, mut random) = (Sandbox::default(), fastrand::Rng::with_seed(1));
    let noise = image::GrayImage::from_fn(1, 30_000, |_, _| image::Luma([random.u8(..)]));
    noise.save(sandbox.path("sliver.png")).unwrap();
    sandbox.run("solve sliver.png --json").exits(2);
}
