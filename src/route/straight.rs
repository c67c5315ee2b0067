//! The straight line: the route pulled taut, at any angle.
//!
//! It stays between the centres of open cells, so it keeps the route's clearance, and it bends only at centres.

use super::{
    line::is_clear,
    square::{has_any_room, run_end, run_start},
};
use crate::{Grid, Point, Route, grid::Costs};

/// Half a cell, less what lets a line run along a wall.
const MARGIN: f64 = 0.5 - 1e-7;
/// A shortcut passes at most so many bends, unless it leads to the end.
const FARTHEST_SHORTCUT: usize = 64;
/// Later rounds of pulling gain next to nothing.
const MOST_ROUNDS: usize = 4;

/// The line's ends and bends, in cells. Over `costs`, it takes no shortcut that costs more than the route does.
pub(crate) fn straight(open: &Grid, costs: Option<&Costs>, route: &Route) -> Vec<Point> {
    if let Some(costs) = costs {
        return over_costs(open, costs, route);
    }
    if !has_any_room(open) {
        return route.corners().to_vec();
    }
    let mut line = taut(open, route.corners());
    for _ in 0..MOST_ROUNDS {
        let shorter = with_shortcuts(open, &line);
        if shorter.len() == line.len() {
            break;
        }
        line = taut(open, &shorter);
    }
    line
}

fn sees(open: &Grid, from: Point, to: Point) -> bool {
    let centre = |cell: Point| super::place(cell).map(|along| along + 0.5);
    is_clear(open, centre(from), centre(to), MARGIN)
}

/// Pulling never lifts the line over an obstacle. This does, where the other side is in plain sight.
fn with_shortcuts(open: &Grid, line: &[Point]) -> Vec<Point> {
    let (mut kept, mut at, last) = (vec![line[0]], 0, line.len() - 1);
    while at < last {
        let near = (1..=FARTHEST_SHORTCUT.ilog2()).rev().map(|power| at + (1 << power));
        let mut further = std::iter::once(last).chain(near.filter(|&to| to < last));
        at = further.find(|&to| sees(open, line[at], line[to])).unwrap_or(at + 1);
        kept.push(line[at]);
    }
    kept
}

/// The columns of one row between which the line must cross it.
#[derive(Clone, Copy)]
struct Gate {
    y: u32,
    west: u32,
    east: u32,
}

impl Gate {
    fn of_cell(cell: Point) -> Self {
        Self { y: cell.y, west: cell.x, east: cell.x }
    }

    /// The run of open cells around column `x` that rows `y` and `other` share.
    fn between_rows(open: &Grid, x: u32, y: u32, other: u32) -> Self {
        let rows = [open.row(y), open.row(other)];
        let west = rows.iter().fold(0, |limit, row| run_start(row, x, limit));
        let end = rows.iter().fold(open.size().width, |limit, row| run_end(row, x, limit));
        Self { y, west, east: end - 1 }
    }

    fn nearest(self, x: u32) -> Point {
        Point::new(x.clamp(self.west, self.east), self.y)
    }
}

/// The shortest line that passes every wall on the same side as `line` does.
fn taut(open: &Grid, line: &[Point]) -> Vec<Point> {
    let (mut bends, mut gates) = (vec![line[0]], vec![Gate::of_cell(line[0])]);
    let last = Gate::of_cell(line[line.len() - 1]);
    for gate in crossings(open, line).into_iter().flatten().chain([last]) {
        let before = gates.len() - 1;
        let shared =
            Gate { west: gate.west.max(gates[before].west), east: gate.east.min(gates[before].east), ..gate };
        if gate.y != gates[before].y {
            gates.push(gate);
        } else if shared.west <= shared.east {
            gates[before] = shared;
            // The line may turn back from a single cell, and a funnel leads one way.
            if shared.west == shared.east {
                funnel(&gates, &mut bends);
                gates.drain(..before);
            }
        } else {
            // The line runs along this row from one gate to the next, so it bends at their near ends.
            let from = gates[before].nearest(gate.west);
            gates[before] = Gate::of_cell(from);
            funnel(&gates, &mut bends);
            gates.splice(.., [Gate::of_cell(gate.nearest(from.x))]);
            push_bend(&mut bends, gate.nearest(from.x));
        }
    }
    funnel(&gates, &mut bends);
    bends
}

/// The gates on both sides of each step from row to row, less the steps that are taken straight back.
fn crossings(open: &Grid, line: &[Point]) -> Vec<[Gate; 2]> {
    let mut crossings: Vec<[Gate; 2]> = Vec::new();
    for &[from, to] in line.array_windows() {
        let rows = from.y.abs_diff(to.y);
        let row = |step: u32| if to.y > from.y { from.y + step } else { from.y - step };
        let slope = (f64::from(to.x) - f64::from(from.x)) / f64::from(rows);
        for step in 0..rows {
            let (y, next) = (row(step), row(step + 1));
            let column = |share: f64| f64::from(from.x) + slope * (f64::from(step) + share);
            let sides = [column(0.5).floor() as u32, column(0.5).ceil() as u32];
            if slope.abs() == 1.0
                && !sides.iter().all(|&x| open.get([x, y].into()) && open.get([x, next].into()))
            {
                // A diagonal that cuts a corner stays as it is.
                let ends = [(column(0.0), y), (column(1.0), next)];
                crossings.push(ends.map(|(x, y)| Gate::of_cell(Point::new(x as u32, y))));
                continue;
            }
            let gate = Gate::between_rows(open, column(0.5).round() as u32, y, next);
            let is_undone = |[back, near]: &mut [Gate; 2]| {
                back.y == next
                    && [*back, *near].iter().all(|old| (old.west, old.east) == (gate.west, gate.east))
            };
            if crossings.pop_if(is_undone).is_none() {
                crossings.push([gate, Gate { y: next, ..gate }]);
            }
        }
    }
    crossings
}

/// Appends the bends of the shortest line through gates on one row after another. The first and last are cells.
fn funnel(gates: &[Gate], bends: &mut Vec<Point>) {
    let (mut apex, mut x) = (0, gates[0].west);
    while apex + 1 < gates.len() {
        // The slope of a sight line from the apex, as columns over rows.
        let slope = |to: u32, gate: usize| (f64::from(to) - f64::from(x)) / (gate - apex) as f64;
        let (mut west, mut east, mut bend) = (apex + 1, apex + 1, None);
        for (index, gate) in gates.iter().enumerate().skip(apex + 2) {
            let (least, most) = (slope(gates[west].west, west), slope(gates[east].east, east));
            if slope(gate.west, index) > most {
                bend = Some((east, gates[east].east));
                break;
            } else if slope(gate.east, index) < least {
                bend = Some((west, gates[west].west));
                break;
            }
            west = if slope(gate.west, index) >= least { index } else { west };
            east = if slope(gate.east, index) <= most { index } else { east };
        }
        (apex, x) = bend.unwrap_or((gates.len() - 1, gates[gates.len() - 1].west));
        push_bend(bends, Point::new(x, gates[apex].y));
    }
}

/// Leaves out a bend that has turned out to lie on a straight line.
fn push_bend(bends: &mut Vec<Point>, next: Point) {
    let offset =
        |from: Point, to: Point| [(from.x, to.x), (from.y, to.y)].map(|(a, b)| i64::from(b) - i64::from(a));
    if let [.., before, last] = bends[..] {
        let (arrival, departure) = (offset(before, last), offset(last, next));
        if arrival[0] * departure[1] == arrival[1] * departure[0] {
            bends.pop();
        }
    }
    if bends.last() != Some(&next) {
        bends.push(next);
    }
}

/// From each bend, the farthest cell of the route that a line reaches for no more, by doubling and halving.
fn over_costs(open: &Grid, costs: &Costs, route: &Route) -> Vec<Point> {
    let cells = Vec::from_iter(route.cells());
    let mut spent = vec![0.0];
    for &[from, to] in cells.array_windows() {
        spent.push(spent[spent.len() - 1] + line_cost(costs, from, to));
    }
    let (mut bends, mut at) = (vec![cells[0]], 0);
    while at + 1 < cells.len() {
        let pays = |to: usize| {
            sees(open, cells[at], cells[to])
                && line_cost(costs, cells[at], cells[to]) <= (spent[to] - spent[at]) * (1.0 + 1e-9)
        };
        let (mut reach, mut stride, mut has_overshot) = (at + 1, 1, false);
        while stride != 0 {
            let is_reached = reach + stride < cells.len() && pays(reach + stride);
            reach += if is_reached { stride } else { 0 };
            has_overshot |= !is_reached;
            stride = if has_overshot { stride / 2 } else { stride * 2 };
        }
        at = reach;
        push_bend(&mut bends, cells[at]);
    }
    bends
}

/// As for a move: each step along the longer axis costs its length times the cell that it ends in.
fn line_cost(costs: &Costs, from: Point, to: Point) -> f64 {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let [from, to] = [from, to].map(super::place);
    let entered = (1..=steps).map(|step| {
        let [x, y] = super::between(from, to, f64::from(step) / f64::from(steps));
        f64::from(costs.at(Point::new((x + 0.5) as u32, (y + 0.5) as u32)))
    });
    entered.sum::<f64>() * super::distance(from, to) / f64::from(steps)
}
