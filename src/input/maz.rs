//! Micromouse `.maz` files: a byte for each square, and no header.

use super::{
    GridMap,
    contest::{self, SOUTH, WEST},
};
use crate::{Error, Result};

const WALL_BITS: u8 = 0xf;

/// With no signature, the walls themselves must tell.
pub(super) fn is_maze(head: &[u8]) -> bool {
    let starts_in_a_corner = head.first().is_some_and(|walls| walls & (SOUTH | WEST) == SOUTH | WEST);
    let is_only_walls = || head.iter().all(|&byte| byte <= WALL_BITS) && !head.trim_ascii().is_empty();
    // Some mice leave their own flags in the high bits. Text has those too, but its "walls" do not agree.
    let is_contest_maze =
        || [256, 1024].contains(&head.len()) && parse(head).is_ok_and(|maze| contest::is_closed(&maze.open));
    starts_in_a_corner && (is_only_walls() || is_contest_maze())
}

pub(super) fn parse(file: &[u8]) -> Result<GridMap> {
    let side = file.len().isqrt();
    if side < 2 || side * side != file.len() {
        return Err(Error::Malformed(format!(
            "the micromouse maze has {} bytes, where one of 16×16 squares has 256; copy it again",
            file.len()
        )));
    }
    contest::of_squares(file, side)
}
