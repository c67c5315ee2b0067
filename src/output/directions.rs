//! The route in words: by its junctions in a picture, and by its cells in a grid.

use std::io;

use super::{Export, Sink, text::write_each};
use crate::{Point, input::Content, route, structure::Directions};

/// The straight stretches on one line of text.
const LEGS_A_LINE: usize = 5;
const COMPASS: [&str; 8] =
    ["north (up)", "west", "east", "south (down)", "north-west", "north-east", "south-west", "south-east"];

pub(super) fn write(export: &Export, out: &mut Sink) -> io::Result<()> {
    let solution = &export.solution;
    let Some(route) = solution.route() else { return writeln!(out, "There is {}.", export.summary()) };
    let (start, finish) = (solution.start(), solution.maze.frame().centre(route.end()));
    if !solution.is_solved() {
        writeln!(out, "There is {}.\n", export.summary())?;
    }
    let Some((heading, _)) = route.stretches().next() else {
        return match solution.is_solved() {
            true => writeln!(out, "Start and finish are both at {start}."),
            false => writeln!(out, "Stay at {start}."),
        };
    };
    if matches!(solution.maze.input.content, Content::Picture(_))
        && solution.follows_corridors()
        && route::corridor_width(solution.open_cells(), route) * solution.maze.cell_size() > 1
        && let Some(directions) = solution.structure().map_err(io::Error::other)?.directions
    {
        return write_turnings(&directions, [start, finish], out);
    }
    let facing = COMPASS[heading as usize];
    let step = match (solution.maze.input.world(), solution.maze.cell_size()) {
        (Some(world), _) => format!("{} m", world.resolution()),
        (None, 1) => "one cell".to_owned(),
        (None, pixels) => format!("{pixels} pixels"),
    };
    let has_diagonals = route.stretches().any(|(heading, _)| heading.is_diagonal());
    let diagonal = if has_diagonals { ", and √2 times that on a diagonal" } else { "" };
    writeln!(out, "Start at {start}, facing {facing}. A step is {step}{diagonal}.\n")?;
    write_each(out, route.corners().len() - 1, |text, leg| {
        let (turn, steps) = route.turn(leg);
        if leg > 0 {
            text.push(if leg % LEGS_A_LINE == 0 { ",\n" } else { ", " }).push(turn).push(", ");
        }
        text.push("forward ").whole(steps);
    })?;
    writeln!(out, "\n\n{} at {finish}.", if solution.is_solved() { "Finish" } else { "Stop" })
}

fn write_turnings(directions: &Directions, [start, finish]: [Point; 2], out: &mut Sink) -> io::Result<()> {
    let facing = COMPASS[directions.facing as usize];
    writeln!(
        out,
        "Start at {start}, facing {facing}. Follow each bend, and go straight on past other turnings.\n"
    )?;
    let turnings = directions.turnings.iter().map(String::as_str).chain(["on to the finish"]);
    for (index, turning) in turnings.enumerate() {
        let before = match index {
            0 => "",
            _ if index % LEGS_A_LINE == 0 => ",\nthen ",
            _ => ", then ",
        };
        write!(out, "{before}{turning}")?;
    }
    writeln!(out, "\n\nFinish at {finish}.")
}
