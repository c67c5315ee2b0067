//! Moving AI maps with their scenarios, and ROS maps.

use mazeflood::{Size, input::Scenario};

use super::{common::Sandbox, *};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const SCENARIOS: &str = "version 1\n3\tmy maps/a.map\t4\t2\t0\t0\t2\t1\t2.41421\n";
const YAML: &str = "# A small map\nimage: \"floor 1.pgm\"\nresolution: 0.1\norigin: [-1.0, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

#[test]
fn a_moving_ai_map_and_its_scenarios_however_they_are_saved() {
    for file in as_saved(MAP) {
        assert_eq!(drawn(open(file).unwrap()), "...#/###.");
    }
    for file in
        as_saved(SCENARIOS).into_iter().chain([SCENARIOS.replace('\t', " ").replace("n 1", "n 1.0").into()])
    {
        let [query] = Scenario::parse(&file, Size::new(4, 2)).unwrap()[..] else { panic!() };
        assert_eq!(
            (query.bucket, query.start, query.finish, query.length),
            (3, Point::new(0, 0), Point::new(2, 1), 2.41421)
        );
    }
}

#[test]
fn a_route_keeps_to_the_terrain_of_its_ends() {
    let map = open("type octile\nheight 3\nwidth 5\nmap\n.W.WT\n.WWWT\n...@@\n").unwrap();
    assert_eq!(between(&map, [1, 0], [3, 0]).unwrap(), Some(4));
    assert_eq!(between(&map, [0, 0], [2, 0]).unwrap(), None);
    assert_eq!(between(&map, [4, 0], [4, 1]).unwrap(), Some(1));
    assert_fails(between(&map, [1, 0], [0, 0]), "different numbers or terrains");
    assert_fails(between(&map, [3, 2], [4, 2]), "is a wall");
}

#[test]
fn scenarios_for_another_size_scale_a_moving_ai_map_only() {
    let sandbox = Sandbox::default();
    let with_map = |size: &str, map: &str| {
        sandbox.write("a.scen", SCENARIOS.replace("4\t2\t0", &format!("{size} 0")));
        Scenario::open_with_map(sandbox.path("a.scen"), &open(map).unwrap()).map(|(_, map)| map)
    };
    let map = with_map("6 3", MAP).unwrap();
    assert_eq!(drawn(&map), ".....#/.....#/#####.");
    assert_eq!(between(&map, [3, 2], [4, 2]).unwrap(), Some(1));
    assert_fails(with_map("900000 900000", MAP), "past the limit");
    assert_fails(with_map("6 3", "...#\n###."), "is for a 6×3 map");
}

#[test]
fn faulty_moving_ai_files_name_their_line() {
    assert_fails(open(MAP.replace("OTW.", "OTW")), "line 6: the row has 3 characters where 4");
    assert_fails(open(MAP.replace('W', "?")), "line 6: '?' in column 3");
    assert_fails(open(MAP.replace("height 2", "height 3")), "ends after 2 of its 3 rows");
    assert_fails(open(MAP.replace("height 2", "height 1")), "line 6: the map goes on");
    assert_fails(open(MAP.replace("height 2", "height -2")), "line 2");
    assert_fails(open(MAP.replace(['2', '4'], "900000")), "past the limit");
    assert_fails(open(SCENARIOS), "as its scenarios");
    let parse = |text: &str| Scenario::parse(text.as_bytes(), Size::new(4, 2));
    assert_fails(parse(MAP), "line 1");
    assert_fails(parse(&SCENARIOS.replace("\t4\t", "\t5\t")), "line 2: the query is for a 5×2 map");
    assert_fails(parse(&SCENARIOS.replace("\t2\t1\t", "\t2\t2\t")), "line 2: 2,2 is off");
    assert_fails(parse("version 1\n0 a.map 4 2 0 0 1 1"), "line 2: a query has nine fields");
}

/// Black, grey, unknown, and just free; then white, and values that matter to the other modes.
fn ros_map(yaml: impl AsRef<[u8]>) -> mazeflood::Result<Input> {
    let sandbox = Sandbox::default();
    sandbox.write("maps/floor 1.pgm", [&b"P5 4 2 255\n"[..], &[0, 128, 205, 206, 255, 19, 49, 50]].concat());
    sandbox.write("maps/floor.yaml", yaml);
    let input = Input::open(sandbox.path("maps/floor.yaml"))?;
    assert_eq!(input.files(), ["maps/floor.yaml", "maps/floor 1.pgm"].map(|name| sandbox.path(name)));
    Ok(input)
}

#[test]
fn only_the_free_cells_of_a_ros_map_are_open() {
    let spellings = [
        YAML.replace("[-1.0, 2, 0]", "\n  - -1\n  - 2.\n  - 0e0"),
        format!("---\n{YAML}mode: scale\nnotes: {{by: [me]}}\n"),
    ];
    for file in as_saved(YAML).into_iter().chain(spellings.map(String::into_bytes)) {
        assert_eq!(drawn(ros_map(file).unwrap()), "###./.###");
    }
    for negate in ["negate: 1", "negate: true"] {
        assert_eq!(drawn(ros_map(YAML.replace("negate: 0", negate)).unwrap()), ".###/#..#");
    }
    assert_eq!(drawn(ros_map(format!("{YAML}mode: raw")).unwrap()), ".###/#.##");
}

#[test]
fn a_savers_grey_is_unknown_in_a_trinary_map_only() {
    let saved = YAML.replace("0.196", "0.25");
    assert_eq!(drawn(ros_map(&saved).unwrap()), "###./.###");
    assert_eq!(drawn(ros_map(format!("{saved}mode: scale")).unwrap()), "##../.###");
}

#[test]
fn a_cell_on_the_threshold_is_free() {
    assert_eq!(drawn(ros_map(YAML.replace("0.196", "0")).unwrap()), "####/.###");
}

#[test]
fn colours_of_a_ros_map_count_by_their_luma() {
    let sandbox = Sandbox::default();
    let colours = [[255, 128, 255], [255, 255, 0]];
    image::RgbImage::from_fn(2, 1, |x, _| image::Rgb(colours[x as usize]))
        .save(sandbox.path("a.png"))
        .unwrap();
    sandbox.write("a.yaml", YAML.replace("floor 1.pgm", "a.png"));
    assert_eq!(drawn(sandbox.path("a.yaml")), "#.");
}

#[test]
fn a_yaw_of_nan_is_no_turn() {
    for yaw in ["nan", "-nan", ".nan", ".NaN"] {
        let map = ros_map(YAML.replace("2, 0]", &format!("2, {yaw}]"))).unwrap();
        assert_eq!(map.world(), ros_map(YAML).unwrap().world());
    }
    assert_fails(ros_map(YAML.replace("2, 0]", "nan, 0]")), "`origin`");
}

#[test]
fn transparent_cells_of_a_ros_map_are_unknown() {
    let sandbox = Sandbox::default();
    image::RgbaImage::from_fn(2, 1, |x, _| image::Rgba([255, 255, 255, 255 * x as u8]))
        .save(sandbox.path("a.png"))
        .unwrap();
    sandbox.write("a.yaml", YAML.replace("floor 1.pgm", "a.png"));
    assert_eq!(drawn(sandbox.path("a.yaml")), "#.");
}

#[test]
fn metres_start_at_the_bottom_left_and_follow_the_yaw() {
    let near = |found: [f64; 2], wanted: [f64; 2]| (found[0] - wanted[0]).hypot(found[1] - wanted[1]) < 1e-6;
    let world = ros_map(YAML).unwrap().world().unwrap();
    assert!(near(world.metres([0.0, 1.0]), [-0.95, 2.05]));
    assert_eq!(world.cell_at([-1.0, 2.0]).unwrap(), Point::new(0, 1));
    assert_eq!(world.cell_at([-0.8, 2.1]).unwrap(), Point::new(2, 0));
    assert_fails(world.cell_at([-0.6, 2.0]), "runs from -1.000,2.000 to -0.600,2.200 metres");
    assert!(world.cell_at([f64::NAN, 2.0]).is_err());
    let turned = ros_map(YAML.replace("2, 0]", "2, 1.5707963]")).unwrap().world().unwrap();
    assert!(near(turned.metres([3.0, 0.0]), [-1.15, 2.35]));
    assert_eq!(turned.cell_at([-1.15, 2.35]).unwrap(), Point::new(3, 0));
}

#[test]
fn a_faulty_ros_map_names_the_key() {
    assert_fails(ros_map(YAML.replace("0.1\n", "0,1\n")), "line 3: `resolution` is \"0,1\"");
    assert_fails(ros_map(YAML.replace("0.1\n", "0\n")), "above 0");
    assert_fails(ros_map(YAML.replace("2, 0]", "2]")), "line 4: `origin`");
    assert_fails(ros_map(YAML.replace("free_thresh", "free")), "no `free_thresh`");
    assert_fails(ros_map(format!("{YAML}mode: binary")), "trinary, scale or raw");
    assert_fails(ros_map(format!("{YAML}negate: 1")), "line 8: \"negate\" is given twice");
    assert_fails(ros_map(format!("{YAML}[")), "not valid YAML");
    assert_fails(ros_map(YAML.replace("floor 1", "cellar")), "cellar.pgm");
    assert_fails(ros_map(YAML.replace("floor 1.pgm", "floor.yaml")), "not a picture");
}

#[test]
fn yaml_aliases_are_not_expanded() {
    let level = |depth: usize| format!("a{0}: &a{0} [{1}]\n", depth + 1, format!("*a{depth},").repeat(9));
    assert!(ros_map(format!("{YAML}a0: &a0 x\n{}", (0..30).map(level).collect::<String>())).is_ok());
}

#[test]
#[ignore = "needs ../shared"]
fn shared_scenarios_give_the_published_lengths() {
    let solver = Solver::new(Backend::Cpu);
    for name in ["maze512-1-0", "maze512-8-0", "16room_000", "random512-40-0"] {
        let path = format!("../shared/maps/movingai/{name}.map");
        let maze = solver.read(&path, &Settings::default()).unwrap();
        let queries = Scenario::open(format!("{path}.scen"), maze.size()).unwrap();
        let ends: Vec<_> = queries.iter().map(|query| (query.start, query.finish)).collect();
        assert!(queries.len() > 40);
        for (query, solution) in queries.iter().zip(solver.routes(&maze, &ends, &Options::default())) {
            let steps = solution.unwrap().steps().unwrap() as f64;
            let stretch = if name == "maze512-1-0" { 1.0 } else { std::f64::consts::SQRT_2 };
            // The lengths are published to six figures.
            assert!(
                (query.length - 0.01..query.length * stretch + 0.01).contains(&steps),
                "{name}: {steps} for {query:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_ros_maps_keep_to_their_own_thresholds() {
    for (name, darkest_free) in [("depot", 192), ("tb3_sandbox", 206)] {
        let image = image::open(format!("../shared/maps/ros/{name}.pgm")).unwrap().into_luma8();
        let free = Grid::from_fn(Size::new(image.width(), image.height()), |at| {
            image[(at.x, at.y)].0[0] >= darkest_free && image[(at.x, at.y)].0[0] != 205
        });
        assert!(cells(format!("../shared/maps/ros/{name}.yaml")) == free, "{name}");
    }
}
