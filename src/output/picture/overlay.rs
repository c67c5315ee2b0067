//! What goes over the picture, and how large: the line and its ends, or the floods and the gap between them.

use std::borrow::Cow;

use super::{figures, strip::Ink, stroke::Stroke, wash::Wash};
use crate::{
    Error, Point, Result, Size,
    output::{
        Export, ROUTE_COLOUR,
        framing::{Framing, Projection},
    },
    route::{self, Place},
};

/// The line's width, as a share of the corridor's.
const LINE_SHARE: f64 = 0.3;
/// The share of a corridor that the line may fill in order to show in a dense maze.
const DENSE_LINE_SHARE: f64 = 0.7;
// The next five are shares of the picture's longer side, so they look the same when it is fitted to a screen.
const VISIBLE_LINE: f64 = 1.0 / 400.0;
const THICKEST_LINE: f64 = 1.0 / 120.0;
const GLOW_WIDTH: f64 = 1.0 / 200.0;
const MARK_RADIUS: f64 = 1.0 / 160.0;
const GAP_RADIUS: f64 = 1.0 / 40.0;
/// A route whose glow would cover more than this share of the picture shows well enough without one.
const MOST_GLOW: f64 = 0.15;
/// A line or mark narrower than this many pixels has no room for a white rim.
const RIMMED_FROM: f64 = 5.0;
/// A mark this many times as large as suits the line covers corridors.
const HIDING: f64 = 2.0;
/// A longer guess gets longer dashes.
const MOST_DASHES: f64 = 2000.0;

/// Shapes in the pixels of the written picture, lowest first.
#[derive(Default)]
pub(in crate::output) struct Overlay<'a> {
    pub wash: Option<Wash<'a>>,
    pub strokes: Vec<Stroke<'a>>,
    /// That of the route's line.
    pub colour: [u8; 3],
    /// From the framed picture to the input that the wash lies on, if they differ.
    pub to_input: Option<Projection>,
}

impl<'a> Overlay<'a> {
    /// The overlay of a solution that is written at `size`.
    pub fn of(export: &'a Export, framing: &Framing, size: Size) -> Result<Self> {
        let (solution, style, view) = (&export.solution, &export.style, View::new(framing, size));
        let frame = solution.maze.frame();
        let wash = export.floods().map(|floods| Wash::Regions(&floods.regions, frame));
        let wash = wash.or(solution.terrain.varying_costs().map(|costs| Wash::Costs(costs, frame)));
        let mut overlay = Self { wash, colour: style.line_colour(&solution.maze), ..Self::over(framing) };
        let mut width = 0.0;
        if let Some(route) = solution.route() {
            let cells = route::corridor_width(solution.open_cells(), route);
            let corridor = f64::from(cells) * f64::from(frame.cell_size) * view.scale[0];
            width = style.line_width.unwrap_or_else(|| view.line_width(corridor));
            if let Some(stats) = export.stats()?.filter(|stats| !stats.second_way.is_empty()) {
                overlay.dashed(
                    stats.second_way.iter().map(|&pixel| view.pixel(pixel)).collect(),
                    (width / 3.0).max(0.5),
                );
            }
            overlay.line(export.line(), width, corridor, &view);
        }
        if let Some(closest) = export.closest() {
            overlay.gap(closest.map(|pixel| view.pixel(pixel)), &view);
        }
        solution.via().into_iter().for_each(|pixel| overlay.mark(pixel, Ink::Gap, width, &view));
        overlay.mark(solution.start(), Ink::Start, width, &view);
        overlay.mark(solution.finish(), Ink::Finish, width, &view);
        Ok(overlay)
    }

    fn over(framing: &Framing) -> Self {
        Self { colour: ROUTE_COLOUR, to_input: framing.to_input(), ..Self::default() }
    }

    /// The guess dashed with a ring round each doubt, or a numbered disc on each possible endpoint.
    pub fn of_error(error: &Error, framing: &Framing, size: Size) -> Self {
        let (mut overlay, view) = (Self::over(framing), View::new(framing, size));
        let radius = (VISIBLE_LINE * view.longest).max(0.5);
        match error {
            Error::Unsure { guess, doubts } => {
                overlay.dashed(guess.vector.iter().map(|&pixel| view.place(pixel)).collect(), radius);
                doubts.iter().for_each(|doubt| overlay.ring(view.pixel(doubt.at), &view));
                overlay.mark(guess.start, Ink::Start, 0.0, &view);
                overlay.mark(guess.finish, Ink::Finish, 0.0, &view);
            }
            Error::Endpoints { candidates, .. } => {
                let disc = (GAP_RADIUS * view.longest).max(6.0);
                for (number, &pixel) in (1..).zip(candidates) {
                    // Openings often lie on the picture's edge.
                    let [x, y] = view.pixel(pixel);
                    let at = [(x, size.width), (y, size.height)]
                        .map(|(at, end)| at.min(f64::from(end) - disc).max(disc));
                    overlay.push([at], 1.12 * disc, Ink::Label);
                    overlay.push([at], disc, Ink::Gap);
                    figures::number(number, at, disc)
                        .for_each(|digit| overlay.push(digit, disc / 10.0, Ink::Label));
                }
            }
            _ => {}
        }
        overlay
    }

    /// A wash, with a mark at the pixel that it spreads from.
    pub fn around(wash: Wash<'a>, from: Point, framing: &Framing, size: Size) -> Self {
        let mut overlay = Self { wash: Some(wash), ..Self::over(framing) };
        overlay.mark(from, Ink::Start, 0.0, &View::new(framing, size));
        overlay
    }

    pub fn wash_only(&self) -> Self {
        Self { strokes: Vec::new(), ..*self }
    }

    fn dashed(&mut self, line: Vec<Place>, radius: f64) {
        for dash in figures::dashes(&line, (5.0 * radius).max(route::length(&line) / 2.0 / MOST_DASHES)) {
            self.push(dash, radius, Ink::Guess);
        }
    }

    fn push(&mut self, points: impl Into<Vec<Place>>, radius: f64, ink: Ink) {
        self.strokes.push(Stroke { points: points.into().into(), offset: 0.0, scale: [1.0; 2], radius, ink });
    }

    /// `points` are in the input's pixels.
    fn line(&mut self, points: Cow<'a, [Place]>, width: f64, corridor: f64, view: &View) {
        let points = match view.from_input {
            Projection::NONE => points,
            framed => points.iter().map(|&pixel| framed.apply(pixel)).collect(),
        };
        let line = Stroke { points, offset: 0.5, scale: view.scale, radius: width / 2.0, ink: Ink::Route };
        let glow = GLOW_WIDTH * view.longest;
        let is_short = || route::length(&line.points) * view.scale[0] * glow < MOST_GLOW * view.area;
        if width < VISIBLE_LINE * view.longest / 2.0 && is_short() {
            self.strokes.push(Stroke { radius: glow / 2.0, ink: Ink::Glow, ..line.clone() });
        } else if width >= RIMMED_FROM && 2.0 * width <= corridor {
            self.strokes.push(Stroke { radius: 0.65 * width, ink: Ink::Rim, ..line.clone() });
        }
        self.strokes.push(line);
    }

    /// The start is a disc and the finish a ring, so they differ without their colours.
    fn mark(&mut self, pixel: Point, ink: Ink, line_width: f64, view: &View) {
        let beside_line = if line_width >= 2.0 { 1.1 * line_width } else { 0.5 };
        let (at, fitting) = ([view.pixel(pixel)], beside_line.max(0.35 * view.scale[0]));
        let mut radius = fitting.max(MARK_RADIUS * view.longest);
        // A disc that can be found from afar would hide where the route ends, so a ring takes that job.
        if line_width > 0.0 && radius > HIDING * fitting.max(2.0) {
            self.push(figures::ring(at[0], 1.5 * radius), radius / 6.0, ink);
            // It goes under the line.
            self.strokes.rotate_right(1);
            radius = fitting;
        }
        let is_rimmed = 2.0 * radius >= RIMMED_FROM;
        if is_rimmed {
            self.push(at, 1.3 * radius, Ink::Rim);
        }
        self.push(at, if radius < 1.0 { 0.5 } else { radius }, ink);
        if is_rimmed && ink == Ink::Finish {
            self.push(at, 0.4 * radius, Ink::Rim);
        }
    }

    /// A ring that can be found from afar.
    fn ring(&mut self, centre: Place, view: &View) {
        let radius = (GAP_RADIUS * view.longest).max(3.0 * view.scale[0]);
        self.push(figures::ring(centre, radius), (VISIBLE_LINE * view.longest).max(0.5), Ink::Gap);
    }

    /// A bar across the gap, in a ring.
    fn gap(&mut self, [near, far]: [Place; 2], view: &View) {
        self.ring(route::between(near, far, 0.5), view);
        let thickness = VISIBLE_LINE * view.longest;
        self.push([near, far], thickness.min(route::distance(near, far) / 3.0).max(0.5), Ink::Gap);
    }
}

/// How the input's pixels lie on the written picture.
struct View {
    from_input: Projection,
    scale: [f64; 2],
    longest: f64,
    area: f64,
}

impl View {
    fn new(framing: &Framing, size: Size) -> Self {
        let (source, from_input) = (framing.picture.size(), framing.from_input);
        let ratio = |new: u32, old: u32| f64::from(new) / f64::from(old);
        let scale = [ratio(size.width, source.width), ratio(size.height, source.height)];
        Self { from_input, scale, longest: size.width.max(size.height).into(), area: size.area() as f64 }
    }

    #[inline]
    fn place(&self, pixel: Place) -> Place {
        let [x, y] = self.from_input.apply(pixel);
        [(x + 0.5) * self.scale[0], (y + 0.5) * self.scale[1]]
    }

    fn pixel(&self, pixel: Point) -> Place {
        self.place(route::place(pixel))
    }

    fn line_width(&self, corridor: f64) -> f64 {
        let wanted =
            (LINE_SHARE * corridor).max((DENSE_LINE_SHARE * corridor).min(VISIBLE_LINE * self.longest));
        let width = wanted.min((THICKEST_LINE * self.longest).max(3.0));
        if width < 1.5 { 1.0 } else { width }
    }
}
