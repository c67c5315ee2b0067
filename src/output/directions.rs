//! The route in words: forward 12, left, forward 3.

use std::io;

use super::{Export, Sink, text::write_each};

/// The straight stretches on one line of text.
const LEGS_A_LINE: usize = 5;

pub(super) fn write(export: &Export, out: &mut Sink) -> io::Result<()> {
    let solution = &export.solution;
    let Some(route) = solution.route() else { return writeln!(out, "There is {}.", export.summary()) };
    let (start, finish) = (solution.start(), solution.finish());
    let Some(heading) = route.heading() else {
        return writeln!(out, "Start and finish are both at {start}.");
    };
    let facing = ["north (up)", "west", "east", "south (down)"][heading as usize];
    let step = match (solution.maze.input.world(), solution.maze.cell_size()) {
        (Some(world), _) => format!("{} m", world.resolution()),
        (None, 1) => "one cell".to_owned(),
        (None, pixels) => format!("{pixels} pixels"),
    };
    writeln!(out, "Start at {start}, facing {facing}. A step is {step}.\n")?;
    write_each(out, route.corners().len() - 1, |text, leg| {
        let (turn, steps) = route.turn(leg);
        if leg > 0 {
            text.push(if leg % LEGS_A_LINE == 0 { ",\n" } else { ", " }).push(turn.name()).push(", ");
        }
        text.push("forward ").whole(steps);
    })?;
    writeln!(out, "\n\nFinish at {finish}.")
}
