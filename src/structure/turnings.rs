//! The route as a passer-by would give it: second left, then right.

use std::f32::consts::FRAC_PI_4;

use super::Network;
use crate::{Direction, Point};

/// A way's direction is judged so many corridors along it, before it can bend.
const SIGHT: f32 = 0.7;

pub(crate) struct Directions {
    pub facing: Direction,
    /// What to do, at each junction where going straight on is wrong.
    pub turnings: Vec<String>,
}

impl Directions {
    pub(super) fn along(way: &[Point], network: &Network) -> Option<Self> {
        let (skeleton, mut passed) = (network.skeleton, network.passed(way));
        let sight = |from: Point, cells: &mut dyn Iterator<Item = Point>| {
            let mut last = from;
            _ = cells
                .inspect(|&cell| last = cell)
                .find(|cell| cell.distance(from) >= SIGHT * skeleton.corridor);
            [last.x as f32 - from.x as f32, last.y as f32 - from.y as f32]
        };
        // The walker sets out facing the right way, and sees the finish from its own junction.
        let first =
            passed.first().filter(|stretch| *stretch.start() == 0).map_or(0, |stretch| *stretch.end());
        passed.retain(|stretch| *stretch.start() > 0 && stretch.end() + 1 < way.len());
        let facing = match sight(*way.get(first)?, &mut way[first..].iter().copied()) {
            [0.0, 0.0] => return None,
            [x, y] if x.abs() >= y.abs() => [Direction::East, Direction::West][usize::from(x < 0.0)],
            [_, y] => [Direction::South, Direction::North][usize::from(y < 0.0)],
        };

        // The turnings that have gone by, on the left and on the right.
        let (mut turnings, mut ignored) = (Vec::new(), [0; 2]);
        for (arrival, departure) in passed.into_iter().map(|stretch| stretch.into_inner()) {
            let [back_x, back_y] = sight(way[arrival], &mut way[..arrival].iter().rev().copied());
            let angle = |(from, next)| {
                let [x, y] = sight(from, &mut skeleton.branch(from, next));
                (back_y * x - back_x * y).atan2(-back_x * x - back_y * y)
            };
            let taken = angle((way[departure], way[departure + 1]));
            let others = network.exits(way[arrival]).into_iter();
            let others = others.filter(|&(_, next)| next != way[arrival - 1] && next != way[departure + 1]);
            let others = Vec::from_iter(others.map(angle));
            let has = |wanted| others.iter().filter(|&&angle| side(angle) == wanted).count();
            let turning = match side(taken) {
                own if has(own) > 0 => {
                    let from_left = others.iter().filter(|&&angle| angle < taken).count();
                    format!("the {} way from the left at the fork", ordinal(from_left))
                }
                None => {
                    ignored = [0, 1].map(|hand| ignored[hand] + has(Some(hand)));
                    continue;
                }
                Some(hand) if ignored[hand] == 0 => HANDS[hand].to_owned(),
                Some(hand) => format!("{} {}", ordinal(ignored[hand]), HANDS[hand]),
            };
            turnings.push(turning);
            ignored = [0; 2];
        }
        Some(Self { facing, turnings })
    }
}

const HANDS: [&str; 2] = ["left", "right"];

/// An index into [`HANDS`], or `None` for straight on. Angles to the right are positive.
fn side(angle: f32) -> Option<usize> {
    (angle.abs() > FRAC_PI_4).then_some(usize::from(angle > 0.0))
}

/// The word for what comes after so many others.
fn ordinal(before: usize) -> String {
    const WORDS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let number = before + 1;
    let ending = match (number % 10, number / 10 % 10) {
        (_, 1) | (0 | 4.., _) => "th",
        (last, _) => ["st", "nd", "rd"][last - 1],
    };
    WORDS.get(before).map_or_else(|| format!("{number}{ending}"), |word| (*word).to_owned())
}
