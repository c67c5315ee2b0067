//! The edits file, and what edits do to a route.

use mazeflood::{
    Grid, Options, Point, Preset, Rect, Settings, Size, Solver,
    edits::{Brush, Edits, Stroke},
};

/// Users keep files like this one. It must open, with this meaning, in every release.
const VERSION_1: &str = r#"{
  "format": "mazeflood-edits",
  "version": 1,
  "picture": {"width": 40, "height": 30},
  "settings": {"preset": "exact", "cell_size": 1, "neighborhood": 5, "wall_threshold": 20, "invert": false},
  "start": [5, 5],
  "finish": [30, 5],
  "crop": {"x": 1, "y": 1, "width": 38, "height": 28},
  "box": {"x": 2, "y": 2, "width": 34, "height": 24},
  "strokes": [
    {"brush": "wall", "width": 3, "points": [[20, 2], [20, 25]]},
    {"brush": "erase", "width": 1, "points": [[17, 15], [23, 15]]}
  ]
}"#;

fn room() -> Grid {
    Grid::from_fn(Size::new(40, 30), |_| true)
}

fn version_1() -> Edits {
    Edits::from_json(VERSION_1.as_bytes()).unwrap()
}

fn steps(edits: &Edits) -> Option<u64> {
    Solver::default().solve_edited(room(), edits, &Options::default()).unwrap().steps()
}

#[test]
fn a_version_1_file_keeps_its_meaning() {
    let mut expected = Edits::new(Size::new(40, 30));
    expected.settings = Settings {
        preset: Preset::Exact,
        cell_size: Some(1),
        neighborhood: Some(5),
        wall_threshold: Some(20),
        invert: false,
        no_invert: false,
        crop: Some(Rect { x: 1, y: 1, width: 38, height: 28 }),
    };
    (expected.start, expected.finish) = (Some(Point::new(5, 5)), Some(Point::new(30, 5)));
    expected.boxed = Some(Rect { x: 2, y: 2, width: 34, height: 24 });
    expected.strokes = vec![
        Stroke::new(Brush::Wall, 3, [Point::new(20, 2), Point::new(20, 25)]),
        Stroke::new(Brush::Erase, 1, [Point::new(17, 15), Point::new(23, 15)]),
    ];
    assert_eq!(version_1(), expected);
    assert_eq!(steps(&expected), Some(10 + 25 + 10), "down to the erased gap, across and up");
}

#[test]
fn the_box_and_the_crop_each_stop_a_detour() {
    let mut edits = version_1();
    edits.strokes.pop();
    assert_eq!(steps(&edits), None);
    edits.boxed = None;
    assert_eq!(steps(&edits), Some(22 + 25 + 22), "round the wall's lower end");
    edits.settings.crop = Some(Rect { x: 1, y: 1, width: 38, height: 25 });
    assert_eq!(steps(&edits), None);
}

#[test]
fn saved_edits_load_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.edits.json");
    let mut dark_walls = version_1();
    dark_walls.settings.no_invert = true;
    assert!(
        dark_walls.to_json().contains(r#""version":2"#) && version_1().to_json().contains(r#""version":1"#)
    );
    for edits in [version_1(), dark_walls, Edits::new(Size::new(1, 1))] {
        edits.save(&path).unwrap();
        assert_eq!(Edits::load(&path).unwrap(), edits);
    }
}

#[test]
fn a_file_saved_by_a_windows_editor_reads_the_same() {
    let text = format!("\u{feff}{}\r\n\r\n", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(Edits::from_json(text.as_bytes()).unwrap(), version_1());
}

#[test]
fn given_options_win_over_the_file() {
    let given = Options { finish: Some(Point::new(7, 5)), ..Options::default() };
    assert_eq!(Solver::default().solve_edited(room(), &version_1(), &given).unwrap().steps(), Some(2));
}

#[test]
fn edits_for_another_picture_are_refused() {
    let other = Grid::from_fn(Size::new(30, 40), |_| true);
    let error = Solver::default().solve_edited(other, &version_1(), &Options::default()).err().unwrap();
    assert!(error.to_string().contains("made for a 40×30 picture, and this one is 30×40"), "{error}");
    let larger = image::GrayImage::new(80, 60);
    assert!(Solver::default().solve_edited(larger, &version_1(), &Options::default()).is_err());
}

#[cfg(feature = "svg")]
#[test]
fn edits_follow_a_drawing_to_another_size_but_not_to_another_shape() {
    let drawing = |width: u32, height: u32| {
        let text = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"/>"#);
        mazeflood::input::Input::from_bytes(text.into(), 1).unwrap()
    };
    let fitted = version_1().fitted_to(&drawing(120, 90)).unwrap();
    assert_eq!((fitted.start, fitted.settings.cell_size), (Some(Point::new(16, 16)), Some(3)));
    assert_eq!(fitted.boxed, Some(Rect { x: 6, y: 6, width: 102, height: 72 }));
    assert_eq!(fitted.strokes[0], Stroke::new(Brush::Wall, 9, [Point::new(61, 7), Point::new(61, 76)]));
    let solution = Solver::default().solve_edited(drawing(120, 90), &version_1(), &Options::default());
    assert_eq!(solution.unwrap().steps(), steps(&version_1()));
    for (width, height) in [(13, 10), (333, 250)] {
        let fitted = version_1().fitted_to(&drawing(width, height)).unwrap();
        assert_eq!(Edits::from_json(fitted.to_json().as_bytes()).unwrap(), fitted);
    }
    assert!(version_1().fitted_to(&drawing(120, 100)).is_err());
}

#[test]
fn each_fault_is_named() {
    for (good, bad, message) in [
        (r#""version": 1,"#, r#""version": 3, "layers": [],"#, "version 3, and this mazeflood reads up to"),
        (r#""version": 1,"#, "", "needs a \"version\""),
        ("mazeflood-edits", "other", "is not marked"),
        ("cell_size", "cellsize", "unknown field `cellsize`"),
        ("[5, 5]", "[40, 5]", "the start 40,5 is off its 40×30 picture"),
        ("[30, 5]", "[-1, 5]", "line 7"),
        ("[23, 15]", "[23, 30]", "in stroke 2, the point 23,30 is off"),
        (r#""width": 3,"#, r#""width": 0,"#, "stroke 1 needs a width"),
        (r#""width": 38"#, r#""width": 4294967295"#, "the crop is empty or reaches off"),
        (r#""height": 24"#, r#""height": 0"#, "the box is empty"),
    ] {
        let error = Edits::from_json(VERSION_1.replace(good, bad).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn edits_in_the_characters_of_a_contest_maze_fit_its_squares() {
    use mazeflood::{Input, Options, Point, Size, Solver, edits::Edits};
    let (rim, row, posts) = ("+---".repeat(16) + "+\n", format!("|{:63}|\n", ""), "+   ".repeat(16) + "+\n");
    let text = rim.clone() + &(row.clone() + &posts).repeat(15) + &row + &rim;
    let mut edits = Edits::new(Size::new(65, 33));
    (edits.start, edits.finish) = (Some(Point::new(2, 31)), Some(Point::new(62, 1)));
    let input = Input::from_bytes(text.into_bytes(), 1).unwrap();
    let solution = Solver::default().solve_edited(input, &edits, &Options::default()).unwrap();
    assert_eq!([solution.start(), solution.finish()], [Point::new(1, 31), Point::new(31, 1)]);
}
