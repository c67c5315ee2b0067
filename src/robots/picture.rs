//! The board with its numbered moves, as SVG, and that rendered as PNG.

#[cfg(feature = "svg")]
use resvg::{tiny_skia, usvg};

use super::{
    Answer, Board, Colour, GoalRobot, Move, Setup,
    arrows::{Arrow, BADGE_RADIUS, CELL, Pixel, ROBOT_RADIUS, advanced, centre, lay_out},
    glyphs::lettering,
};
use crate::{Direction, Error, Point, Result};

const PAPER: &str = "#ffffff";
const TILE: &str = "#f6f2e9";
const SEAM: &str = "#e0d9c8";
const WALL: &str = "#2b3240";
const FAINT: &str = "#7b8494";
/// For each robot: its colour, and what reads well on that.
const COLOURS: [(&str, &str); 5] =
    [("#d6332b", PAPER), ("#2166c9", PAPER), ("#0b8a62", PAPER), ("#eda600", WALL), ("#8b95a3", WALL)];

/// Around the board, with room for the coordinates.
const MARGIN: f32 = 40.0;
/// The space of one move in the list under the board.
const CHIP: Pixel = [96.0, 38.0];
const ARROWHEAD: f32 = 14.0;

impl Answer {
    /// The most moves that a picture shows; more could not be told apart.
    pub const MOVES_DRAWN: usize = 199;

    /// The board with the moves as numbered arrows, and their list under it. It needs no fonts.
    pub fn svg(&self) -> String {
        let (board, all) = (self.board(), self.moves.as_deref().unwrap_or_default());
        let moves = &all[..all.len().min(Self::MOVES_DRAWN)];
        let [across, down] = [board.size().width, board.size().height].map(|cells| cells as f32 * CELL);
        let (list, list_height) = list(moves, moves.len() < all.len(), across);
        let (width, height) = (across + 2.0 * MARGIN, down + list_height + 2.0 * MARGIN);
        let arrows = lay_out(board, moves);
        let numbered = || (1..).zip(moves.iter().zip(&arrows));
        let title = match &self.moves {
            Some(moves) => format!("Ricochet Robots, solved; moves: {}", moves.len()),
            None => "Ricochet Robots, with no solution".to_owned(),
        };
        [
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#),
            format!(r#"<title>{title}</title><rect width="{width}" height="{height}" fill="{PAPER}"/>"#),
            format!(r#"<g transform="translate({MARGIN} {MARGIN})" fill="none" stroke-linecap="round" stroke-linejoin="round">"#),
            floor(board, across, down),
            coordinates(board),
            walls(board),
            target(centre(board.goal()), board.goal_robot()),
            last_stops(moves, board.goal()),
            numbered().map(|(number, (step, arrow))| shaft(number, step, arrow)).collect(),
            board.colours().iter().zip(board.robots()).map(|(&colour, &cell)| robot(colour, centre(cell), ROBOT_RADIUS)).collect(),
            numbered().map(|(_, (step, arrow))| head(arrow.tip, step.direction, colours(step.colour).0)).collect(),
            numbered().map(|(number, (step, arrow))| badge(number, step.colour, arrow.badge)).collect(),
            format!(r#"<g transform="translate(0 {})">{list}</g>"#, down + MARGIN / 2.0),
            "</g></svg>\n".to_owned(),
        ]
        .join("\n")
    }

    /// The picture of [`svg`](Self::svg) as the bytes of a PNG file.
    #[cfg(feature = "svg")]
    pub fn png(&self) -> Result<Vec<u8>> {
        let fault =
            |cause: &dyn ToString| Error::Internal(format!("the board was not drawn: {}", cause.to_string()));
        let tree = usvg::Tree::from_str(&self.svg(), &Default::default(), &Default::default())
            .map_err(|cause| fault(&cause))?;
        let size = tree.size().to_int_size();
        let mut pixels =
            tiny_skia::Pixmap::new(size.width(), size.height()).ok_or_else(|| fault(&"it is empty"))?;
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, size.width(), size.height());
        // Every pixel is opaque, so premultiplied colours are plain ones.
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels.data()));
        written.map_err(|cause| fault(&cause))?;
        Ok(file)
    }

    /// Fails, because the picture is drawn by the Cargo feature `svg`.
    #[cfg(not(feature = "svg"))]
    pub fn png(&self) -> Result<Vec<u8>> {
        Err(Error::Unsupported(
            "this build draws no board as a PNG; build it with the Cargo feature `svg`, or save an SVG"
                .to_owned(),
        ))
    }
}

fn colours(robot: Colour) -> (&'static str, &'static str) {
    COLOURS[robot as usize]
}

fn corner(cell: Point) -> Pixel {
    centre(cell).map(|middle| middle - CELL / 2.0)
}

fn floor(board: &Board, across: f32, down: f32) -> String {
    let columns = (1..board.size().width).map(|x| format!("M{} 0v{down}", x as f32 * CELL));
    let rows = (1..board.size().height).map(|y| format!("M0 {}h{across}", y as f32 * CELL));
    let square = |[x, y]: Pixel| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
    let blocked: String =
        board.layout().cells().filter(|&cell| board.is_blocked(cell)).map(corner).map(square).collect();
    let seams: String = columns.chain(rows).collect();
    format!(
        r#"<rect width="{across}" height="{down}" fill="{TILE}"/><path d="M0 0{seams}" stroke="{SEAM}" stroke-width="2"/><path d="M0 0{blocked}" fill="{WALL}"/>"#
    )
}

fn coordinates(board: &Board) -> String {
    let middle = |index: u32| (index as f32 + 0.5) * CELL;
    let columns = (0..board.size().width).map(|x| lettering(x, [middle(x), -MARGIN / 2.0], 11.0, FAINT));
    columns
        .chain((0..board.size().height).map(|y| lettering(y, [-MARGIN / 2.0, middle(y)], 11.0, FAINT)))
        .collect()
}

fn walls(board: &Board) -> String {
    let (size, mut path) = (board.size(), String::new());
    for cell in (0..=size.height).flat_map(|y| (0..=size.width).map(move |x| Point::new(x, y))) {
        let [x, y] = corner(cell);
        if cell.x < size.width && board.has_wall(cell, Direction::North) {
            path += &format!("M{x} {y}h{CELL}");
        }
        if cell.y < size.height && board.has_wall(cell, Direction::West) {
            path += &format!("M{x} {y}v{CELL}");
        }
    }
    format!(r#"<path d="{path}" stroke="{WALL}" stroke-width="7"/>"#)
}

fn disc([x, y]: Pixel, radius: f32, paint: &str) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {paint}/>"#)
}

/// Rings in the colour of the goal's robot, or in all colours. The outer one shows round a robot; the
/// inner ones are pale, so that an arrow shows on them.
fn target(middle: Pixel, robot: GoalRobot) -> String {
    let owners = match &robot {
        GoalRobot::Only(colour) => std::slice::from_ref(colour),
        GoalRobot::Any => &Colour::ALL[..Setup::USUAL_ROBOTS],
    };
    let ring = |(radius, opacity): (f32, f32)| {
        let round = std::f32::consts::TAU * radius;
        let arc = round / owners.len() as f32;
        let arcs = owners.iter().enumerate().map(|(index, &owner)| {
            let dashes = format!(
                r#"stroke-dasharray="{arc:.1} {:.1}" stroke-dashoffset="{:.1}""#,
                round - arc,
                arc * index as f32
            );
            let paint = format!(
                r#"stroke="{}" stroke-opacity="{opacity}" stroke-width="4" stroke-linecap="butt" {dashes}"#,
                colours(owner).0
            );
            disc(middle, radius, &paint)
        });
        disc(middle, radius, &format!(r#"fill="{PAPER}""#)) + &arcs.collect::<String>()
    };
    [(21.5, 1.0), (13.0, 0.35), (4.0, 0.35)].map(ring).concat()
}

/// A pale disc where each helper ends.
fn last_stops(moves: &[Move], goal: Point) -> String {
    let last = Colour::ALL.into_iter().filter_map(|robot| moves.iter().rfind(|step| step.colour == robot));
    let last = last.filter(|step| step.to != goal);
    last.map(|step| {
        disc(
            centre(step.to),
            ROBOT_RADIUS,
            &format!(r#"fill="{}" fill-opacity=".3""#, colours(step.colour).0),
        )
    })
    .collect()
}

fn robot(robot: Colour, middle: Pixel, radius: f32) -> String {
    let (colour, ink) = colours(robot);
    disc(middle, radius, &format!(r#"fill="{colour}" stroke="{PAPER}" stroke-width="2""#))
        + &lettering(robot.letter(), middle, radius * 0.9, ink)
}

fn line([x1, y1]: Pixel, [x2, y2]: Pixel, colour: &str, width: f32) -> String {
    format!(r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="{width}"/>"#)
}

fn shaft(number: usize, step: &Move, arrow: &Arrow) -> String {
    let neck = advanced(arrow.tip, step.direction, -ARROWHEAD / 2.0);
    let shaft = line(arrow.tail, neck, colours(step.colour).0, 4.0);
    format!("<g class=\"move\"><title>{number}. {step}</title>{shaft}</g>\n")
}

fn head([x, y]: Pixel, direction: Direction, colour: &str) -> String {
    let ((dx, dy), half) = (direction.offset(), ARROWHEAD / 2.0);
    format!(
        r#"<path transform="matrix({dx} {dy} {dy} {dx} {x} {y})" d="M1 0l-{ARROWHEAD} {half}v-{ARROWHEAD}z" fill="{colour}"/>"#
    )
}

fn badge(number: usize, robot: Colour, middle: Pixel) -> String {
    let paint = format!(r#"fill="{PAPER}" stroke="{}" stroke-width="2.5""#, colours(robot).0);
    let height = [11.0, 9.0, 6.5][number.ilog10().min(2) as usize];
    disc(middle, BADGE_RADIUS, &paint) + &lettering(number, middle, height, WALL)
}

/// The moves in reading order, and the height that they take.
fn list(moves: &[Move], cut_short: bool, width: f32) -> (String, f32) {
    let columns = ((width / CHIP[0]) as usize).max(1);
    let pitch = width / columns as f32;
    let middle =
        |index: usize| [((index % columns) as f32 + 0.5) * pitch, ((index / columns) as f32 + 0.5) * CHIP[1]];
    let chip = |(index, step): (usize, &Move)| {
        let ([x, y], colour) = (middle(index), colours(step.colour).0);
        let [tail, neck, tip] =
            [-9.0, 0.0, 10.0].map(|pixels| advanced([x + 28.0, y], step.direction, pixels));
        [
            format!(
                r#"<rect x="{}" y="{}" width="90" height="32" rx="16" fill="{TILE}"/>"#,
                x - 45.0,
                y - 16.0
            ),
            lettering(index + 1, [x - 27.0, y], if index < 99 { 11.0 } else { 9.0 }, WALL),
            robot(step.colour, [x, y], 12.0),
            line(tail, neck, colour, 4.0),
            head(tip, step.direction, colour),
        ]
        .concat()
    };
    let more = cut_short.then(|| lettering('…', middle(moves.len()), 22.0, WALL));
    let chips: Vec<String> = moves.iter().enumerate().map(chip).chain(more).collect();
    (chips.join("\n"), chips.len().div_ceil(columns) as f32 * CHIP[1])
}
