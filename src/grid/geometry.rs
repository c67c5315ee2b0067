//! Points, sizes and directions. The origin is the top left; y grows downwards.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A pixel or a cell. In JSON it is `[x, y]`, in text `x,y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Point {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The neighbour. Past the top or left edge it wraps, and so lies outside every grid.
    #[inline]
    pub(crate) fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The steps to `other` with no walls in the way.
    #[inline]
    pub(crate) fn manhattan(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    #[inline]
    pub(crate) fn squared_distance(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2) + u64::from(self.y.abs_diff(other.y)).pow(2)
    }

    /// The length of the straight line to `other`.
    pub(crate) fn distance(self, other: Self) -> f32 {
        (self.x.abs_diff(other.x) as f32).hypot(self.y.abs_diff(other.y) as f32)
    }
}

impl From<[u32; 2]> for Point {
    fn from([x, y]: [u32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [u32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}

/// A width and a height, in pixels or cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Columns times rows.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Whether `point` lies inside.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// The size in blocks of `side`; the last row and column of blocks may be partial.
    pub(crate) fn in_blocks(self, side: u32) -> Self {
        Self::new(self.width.div_ceil(side), self.height.div_ceil(side))
    }

    /// The row-major index of `point`.
    #[inline]
    pub(crate) fn index(self, point: Point) -> usize {
        point.y as usize * self.width as usize + point.x as usize
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}×{}", self.width, self.height)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: u32,
    /// The top row.
    pub y: u32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Rect {
    /// All of a grid of `size`.
    pub(crate) fn of(size: Size) -> Self {
        Self { x: 0, y: 0, width: size.width, height: size.height }
    }

    /// The smallest rectangle that holds both points.
    pub(crate) fn spanning(one: Point, other: Point) -> Self {
        let (width, height) = (one.x.abs_diff(other.x) + 1, one.y.abs_diff(other.y) + 1);
        Self { x: one.x.min(other.x), y: one.y.min(other.y), width, height }
    }

    pub(crate) fn area(self) -> u64 {
        Size::new(self.width, self.height).area()
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// The bottom right cell.
    pub(crate) fn last(self) -> Point {
        Point::new(self.x + self.width - 1, self.y + self.height - 1)
    }

    /// With `margin` more on every side, and then cut down to `limits`.
    pub(crate) fn widened(self, margin: u32, limits: Self) -> Self {
        let (last, most) = (self.last(), limits.last());
        let within = |x: u32, y: u32| Point::new(x.clamp(limits.x, most.x), y.clamp(limits.y, most.y));
        Self::spanning(
            within(self.x.saturating_sub(margin), self.y.saturating_sub(margin)),
            within(last.x.saturating_add(margin), last.y.saturating_add(margin)),
        )
    }

    /// The blocks of `side` that it touches.
    pub(crate) fn in_blocks(self, side: u32) -> Self {
        Self::spanning(
            Point::new(self.x / side, self.y / side),
            Point::new(self.last().x / side, self.last().y / side),
        )
    }

    /// The cells that its blocks of `side` cover.
    pub(crate) fn of_blocks(self, side: u32) -> Self {
        Self { x: self.x * side, y: self.y * side, width: self.width * side, height: self.height * side }
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn with(self, other: Self) -> Self {
        let (last, other_last) = (self.last(), other.last());
        let first = Point::new(self.x.min(other.x), self.y.min(other.y));
        Self::spanning(first, Point::new(last.x.max(other_last.x), last.y.max(other_last.y)))
    }

    /// How many cells both hold.
    pub(crate) fn overlap(self, other: Self) -> u64 {
        let width = (self.x + self.width).min(other.x + other.width).saturating_sub(self.x.max(other.x));
        let height = (self.y + self.height).min(other.y + other.height).saturating_sub(self.y.max(other.y));
        Size::new(width, height).area()
    }

    /// Its cells in row-major order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Point> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| Point::new(x, y)))
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.holds(Point::new(other.x, other.y)) && self.holds(other.last())
    }

    pub(crate) fn holds(self, cell: Point) -> bool {
        (self.x..self.x + self.width).contains(&cell.x) && (self.y..self.y + self.height).contains(&cell.y)
    }

    /// Whether it touches the edge of a grid of `size`.
    pub(crate) fn reaches_edge(self, size: Size) -> bool {
        self.x == 0 || self.y == 0 || self.x + self.width == size.width || self.y + self.height == size.height
    }
}

/// A move to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Up.
    North,
    /// Left.
    West,
    /// Right.
    East,
    /// Down.
    South,
}

impl Direction {
    /// All four, in the order that the canonical route prefers them.
    pub const ALL: [Self; 4] = [Self::North, Self::West, Self::East, Self::South];

    /// The change in x and y.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (1, 0), (0, 1)][self as usize]
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

/// How the cells lie over the upright picture: squares from the top left, the last ones partial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub pixels: Size,
    pub cell_size: u32,
}

impl Frame {
    pub fn cells(self) -> Size {
        self.pixels.in_blocks(self.cell_size)
    }

    /// The pixel at the centre of `cell`, kept on the picture.
    #[inline]
    pub fn centre(self, cell: Point) -> Point {
        let along = |cell: u32, pixels: u32| (cell * self.cell_size + self.cell_size / 2).min(pixels - 1);
        Point::new(along(cell.x, self.pixels.width), along(cell.y, self.pixels.height))
    }
}
