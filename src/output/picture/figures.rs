//! Lines for an overlay: rings, dashes and numbers.

use std::f64::consts::TAU;

use crate::route::{self, Place};

pub(super) fn ring(centre: Place, radius: f64) -> Vec<Place> {
    const PIECES: u32 = 48;
    let corner = |piece| {
        let (sine, cosine) = (TAU * f64::from(piece) / f64::from(PIECES)).sin_cos();
        [centre[0] + radius * cosine, centre[1] + radius * sine]
    };
    (0..=PIECES).map(corner).collect()
}

/// Every other stretch of `length` along a line.
pub(super) fn dashes(line: &[Place], length: f64) -> Vec<Vec<Place>> {
    let (mut stretches, mut left) = (vec![Vec::from(&line[..line.len().min(1)])], length);
    for piece in line.windows(2) {
        let (whole, mut done) = (route::distance(piece[0], piece[1]), 0.0);
        while whole - done > left {
            (done, left) = (done + left, length);
            let cut = route::between(piece[0], piece[1], done / whole);
            stretches.last_mut().into_iter().for_each(|stretch| stretch.push(cut));
            stretches.push(vec![cut]);
        }
        left -= whole - done;
        stretches.last_mut().into_iter().for_each(|stretch| stretch.push(piece[1]));
    }
    stretches.into_iter().step_by(2).filter(|stretch| !stretch.is_empty()).collect()
}

/// One line for each digit, `height` tall, with the whole number centred.
pub(super) fn number(number: usize, centre: Place, height: f64) -> impl Iterator<Item = Vec<Place>> {
    /// The corners that each digit passes, numbered across and then down on a lattice of two by three.
    const DIGITS: [&str; 10] =
        ["01540", "15", "013245", "0132354", "02315", "102354", "104532", "015", "20132453", "320154"];
    let digits = number.to_string().into_bytes();
    let count = digits.len() as f64;
    (0..).zip(digits).map(move |(place, digit)| {
        let is_one = digit == b'1';
        let middle = centre[0] + (f64::from(place) - (count - 1.0) / 2.0) * 0.8 * height;
        let corner = |corner: u8| {
            let across = if is_one { 0.0 } else { f64::from(corner % 2) - 0.5 };
            [middle + across * height / 2.0, centre[1] + (f64::from(corner / 2) - 1.0) * height / 2.0]
        };
        DIGITS[usize::from(digit - b'0')].bytes().map(|byte| corner(byte - b'0')).collect()
    })
}
