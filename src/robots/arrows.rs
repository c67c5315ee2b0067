//! Where each move's arrow and number go in a picture, so that none hides another.

use super::{Board, Move};
use crate::{Direction, Point};

/// Pixels along a cell's side.
pub(super) const CELL: f32 = 56.0;
pub(super) const ROBOT_RADIUS: f32 = 17.0;
pub(super) const BADGE_RADIUS: f32 = 11.0;
/// How far beside the middle of a row or column the arrows that share it run.
const LANES: [f32; 5] = [0.0, -11.0, 11.0, -20.0, 20.0];
/// Places that are tried for a number, along its arrow.
const BADGE_PLACES: u16 = 32;
/// How far a number may move off a short, crowded arrow, and how much crowding each pixel must save.
const ASIDES: [f32; 5] = [0.0, -7.0, 7.0, -14.0, 14.0];
const ASIDE_COST: f32 = 4.0;

pub(super) type Pixel = [f32; 2];

pub(super) struct Arrow {
    pub tail: Pixel,
    pub tip: Pixel,
    pub badge: Pixel,
}

pub(super) fn centre(cell: Point) -> Pixel {
    [cell.x, cell.y].map(|index| (index as f32 + 0.5) * CELL)
}

pub(super) fn advanced([x, y]: Pixel, direction: Direction, pixels: f32) -> Pixel {
    let (dx, dy) = direction.offset();
    [x + dx as f32 * pixels, y + dy as f32 * pixels]
}

/// An arrow for each move. Those of one robot join up.
pub(super) fn lay_out(board: &Board, moves: &[Move]) -> Vec<Arrow> {
    let shifts = shifts(moves);
    let ends = |index: usize| {
        let step = moves[index];
        let same_robot = |&other: &usize| moves[other].robot == step.robot;
        // At a turn, the end moves over to the lane of the other arrow.
        let joint = |cell: Point, other: Option<usize>| {
            let turn = other.filter(|&other| moves[other].is_level() != step.is_level());
            let (middle, turn) = (centre(cell), turn.map_or([0.0; 2], |other| shifts[other]));
            [0, 1].map(|axis| middle[axis] + shifts[index][axis] + turn[axis])
        };
        [
            joint(step.from, (0..index).rfind(same_robot)),
            joint(step.to, (index + 1..moves.len()).find(same_robot)),
        ]
    };
    let lines: Vec<[Pixel; 2]> = (0..moves.len()).map(ends).collect();
    let mut taken: Vec<(Pixel, f32)> =
        board.robots().iter().chain([&board.goal()]).map(|&cell| (centre(cell), ROBOT_RADIUS)).collect();
    taken.extend(lines.iter().map(|&[_, tip]| (tip, BADGE_RADIUS / 2.0)));
    let arrow = |(index, &[tail, tip]): (usize, &[Pixel; 2])| {
        let badge = clearest_place(index, &lines, &taken);
        // Covering a number is worse than covering anything else, so it counts as larger than it is.
        taken.push((badge, 1.3 * BADGE_RADIUS));
        Arrow { tail, tip, badge }
    };
    lines.iter().enumerate().map(arrow).collect()
}

/// Each move's offset to the lane that the fewest earlier ones take on the same cells.
fn shifts(moves: &[Move]) -> Vec<Pixel> {
    let covers = |step: Move, cell: Point| {
        step.from.manhattan(cell) + cell.manhattan(step.to) == step.from.manhattan(step.to)
    };
    let overlap = |one: Move, other: Move| {
        one.is_level() == other.is_level()
            && (covers(one, other.from) || covers(one, other.to) || covers(other, one.to))
    };
    let mut shifts: Vec<Pixel> = Vec::new();
    for &step in moves {
        let users = |shift: &Pixel| {
            moves
                .iter()
                .zip(&shifts)
                .filter(|&(&earlier, used)| used == shift && overlap(earlier, step))
                .count()
        };
        let lanes = LANES.map(|lane| if step.is_level() { [0.0, lane] } else { [lane, 0.0] });
        shifts.push(lanes.into_iter().min_by_key(users).unwrap_or_default());
    }
    shifts
}

/// The point on or beside line `index` that keeps best clear of the `taken` discs and the other lines.
/// Of equals, it is the one nearest the line's middle.
fn clearest_place(index: usize, lines: &[[Pixel; 2]], taken: &[(Pixel, f32)]) -> Pixel {
    let [tail, tip] = lines[index];
    let across = usize::from(tail[1] == tip[1]);
    let crowding = |place: Pixel| {
        let intrusion = |[x, y]: Pixel, radius: f32| {
            (radius + BADGE_RADIUS + 3.0 - (x - place[0]).hypot(y - place[1])).max(0.0)
        };
        let nearest = |[from, to]: [Pixel; 2]| {
            [0, 1].map(|axis| place[axis].clamp(from[axis].min(to[axis]), from[axis].max(to[axis])))
        };
        let on_discs: f32 = taken.iter().map(|&(disc, radius)| intrusion(disc, radius).powi(2)).sum();
        let others = lines.iter().enumerate().filter(|&(other, _)| other != index);
        on_discs + others.map(|(_, &line)| intrusion(nearest(line), 0.0)).sum::<f32>()
    };
    let candidate = |step: u16, aside: f32| {
        let share = f32::from(step) / f32::from(BADGE_PLACES);
        let mut place = [0, 1].map(|axis| tail[axis] + (tip[axis] - tail[axis]) * share);
        place[across] += aside;
        (crowding(place) + (share - 0.5).abs() + ASIDE_COST * aside.abs(), place)
    };
    let candidates = (1..BADGE_PLACES).flat_map(|step| ASIDES.map(|aside| candidate(step, aside)));
    candidates.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(tail, |(_, place)| place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{backend::Backend, solver::Solver, strategy::Algorithm};

    #[test]
    fn no_number_covers_another() {
        // The last deal has two one-cell moves side by side, next to a robot.
        for board in (0..300).chain([2192]).map(Board::random) {
            let answer = Solver::new(Backend::Cpu).robots(&board, Algorithm::Fast, None).unwrap();
            let badges: Vec<Pixel> =
                lay_out(&board, &answer.moves.unwrap()).iter().map(|arrow| arrow.badge).collect();
            for (index, [x, y]) in badges.iter().enumerate() {
                let clear = |other: &Pixel| (x - other[0]).hypot(y - other[1]) > 1.7 * BADGE_RADIUS;
                assert!(badges[..index].iter().all(clear), "move {}\n{board}", index + 1);
            }
        }
    }
}
