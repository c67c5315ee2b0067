//! Grids of numbers: tables, lists in brackets and NumPy files.

use mazeflood::input::in_folder;

use super::{common::Sandbox, *};

const CSV: &str = "1,1,1,1,1\n0,0,1,0,0\n1,0,0,0,1\n1,1,1,1,1\n";
const DRAWN: &str = "#####/..#../#...#/#####";

/// Each row of the maze in another form.
fn rows(form: impl Fn(usize, &str) -> String) -> String {
    CSV.lines().enumerate().map(|(index, row)| form(index, row) + "\n").collect()
}

fn json() -> String {
    format!("[[{}]]", CSV.trim().replace('\n', "], ["))
}

fn written(one: &str, zero: &str, separator: &str) -> String {
    rows(|_, row| {
        Vec::from_iter(row.split(',').map(|cell| if cell == "1" { one } else { zero })).join(separator)
    })
}

#[test]
fn numbers_however_they_are_written() {
    let texts = [
        written("1", "0", ","),
        written("0", "1", " "),
        written("1", "0", ""),
        written("255", "-1", "\t"),
        written("1,0", "0,0", ";"),
        written("\"1\"", "\"0\"", ", "),
        written("TRUE", "FALSE", ","),
        written("inf", "1", ","),
        written("1", "", ","),
        format!("# a maze\n{}", written("1.000000000000000000e+00", "0.000000000000000000e+00", " ")),
        format!("4 5\n{}", written("1", "0", "")),
        format!("sep=,\nMaze 1,,,,\n,,,,\nA,B,C,D,E\n{CSV},,,,\n"),
        format!("0,1,2,3,4\n{CSV}"),
        format!(",0,1,2,3,4\n{}", rows(|index, row| format!("{index},{row}"))),
        rows(|_, row| format!("{row},\n")),
        rows(|_, row| format!("[{row}]")),
        json(),
        json().replace(',', ",\n  "),
        json().replace('1', "true").replace('0', "false"),
        json().replace("], ", "]\n ").replace(',', ". "),
        format!("{{\"name\": \"a [maze]\", \"start\": [1, 0],\n\"grid\": {}}}", json()),
        format!("# a maze\nmaze = np.array({}, dtype=int)", json()),
        format!("int maze[4][5] = {};", json().replace('[', "{").replace(']', "}")),
    ];
    for file in texts.iter().flat_map(|text| as_saved(text)) {
        let input = open(&file).unwrap_or_else(|error| panic!("{}: {error}", file.escape_ascii()));
        assert_eq!(drawn(&input), DRAWN, "{}", file.escape_ascii());
        assert_eq!(solve(input).steps(), Some(6));
    }
}

#[test]
fn a_wide_table_may_open_with_nothing_but_ones() {
    let (wall, floor) = ("1 ".repeat(10_000), "0 ".repeat(10_000));
    assert_eq!(
        between(open(format!("{wall}\n{floor}\n{wall}")).unwrap(), [0, 1], [9999, 1]).unwrap(),
        Some(9999)
    );
}

#[test]
fn the_number_under_the_endpoints_is_floor() {
    let field = open("0,0,0,0\n0,1,1,0\n0,0,0,0").unwrap();
    assert_eq!(between(&field, [0, 1], [3, 1]).unwrap(), Some(5));
    assert_eq!(between(&field, [1, 1], [2, 1]).unwrap(), Some(1));
    assert_fails(between(&field, [0, 1], [2, 1]), "different numbers");
    assert_eq!(between(open("0,0\n0,0").unwrap(), [0, 0], [1, 1]).unwrap(), Some(2));
}

#[test]
fn marks_among_numbers_stand_on_the_floor() {
    assert_eq!(drawn(open("S000\n0110\n000E").unwrap()), "..../.##./....");
    assert_eq!(drawn(open("11111\n1S0F1\n11111").unwrap()), "#####/#...#/#####");
    assert_fails(open("S,1,0\n0,1,1\n0,0,F"), "unclear which is wall");
}

#[test]
fn faulty_numbers_name_their_place() {
    assert_fails(
        open(CSV.replace("1,0,0,0", "1,0,2,0")),
        "line 3: in cell 2,2, 2 is a third value, after 1 and 0",
    );
    assert_fails(open(CSV.replacen('1', "#N/A", 1)), "line 1: in cell 0,0, \"#N/A\" is not a number");
    assert_fails(open(CSV.replacen("1,", "", 1)), "line 1: row 1 has 4 numbers where 5");
    assert_fails(open(&json()[..30]), "ends before its last bracket");
    assert_fails(open(format!("[{}]", json())), "three deep");
    assert_fails(open(json().repeat(2)), "goes on after the grid");
    assert_fails(open("[0, 1, 0]"), "no rows");
    assert_fails(open(r#"{"walls": [9, 1], "robots": [[0, 0], [1, 0]]}"#), "holds no grid");
    assert_fails(open("0,1\n".repeat(1_000_001)), "past the limit");
}

fn npy(element: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{element}', 'fortran_order': {order}, 'shape': ({shape}), }}  \n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn numpy_arrays_of_every_type_and_order() {
    let walls = Vec::from_iter(CSV.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0'));
    let ones: [(&str, &[u8]); 6] = [
        ("|b1", &[1]),
        ("<i8", &(-1i64).to_le_bytes()),
        (">u2", &[1, 0]),
        ("<f2", &[0, 0x3c]),
        ("<f4", &f32::NAN.to_le_bytes()),
        (">f8", &0.5f64.to_be_bytes()),
    ];
    for (element, one) in ones {
        let data = Vec::from_iter(walls.iter().flat_map(|wall| one.iter().map(move |byte| byte * wall)));
        assert_eq!(drawn(open(npy(element, "False", "4, 5", &data)).unwrap()), DRAWN, "{element}");
    }
    let by_columns = Vec::from_iter((0..20).map(|index| walls[index % 4 * 5 + index / 4]));
    assert_eq!(drawn(open(npy("|u1", "True", "4, 5, 1", &by_columns)).unwrap()), DRAWN);
}

#[test]
fn faulty_numpy_files_name_the_cause() {
    assert_fails(open(npy("|u1", "False", "4, 5", &[0; 19])), "truncated");
    assert_fails(open(npy("|u1", "False", "4, 5, 3", &[0; 60])), "shape is [4, 5, 3]");
    assert_fails(open(npy("|u1", "False", "0, 5", &[])), "holds nothing");
    assert_fails(open(npy("|u1", "False", "900000, 900000", &[])), "past the limit");
    assert_fails(open(npy("|O", "False", "4, 5", &[])), "type is");
    assert_fails(open(npy("|i1", "False", "1, 3", &[0, 100, 255])), "cell 2,0: -1 is a third value");
}

#[test]
fn a_folder_gives_only_the_tables_that_are_grids() {
    let sandbox = Sandbox::default();
    sandbox.write("maze.csv", CSV);
    sandbox.write("route.csv", "step,x,y\n0,5,5\n1,6,5\n");
    sandbox.write("settings.json", r#"{"size": 3}"#);
    assert_eq!(in_folder(sandbox.path("")).unwrap(), [sandbox.path("maze.csv")]);
}
