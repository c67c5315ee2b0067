//! The gates and the marks that the net saw.

use super::{
    field::Field,
    look::{Look, in_field, in_picture},
};
use crate::{
    Grid, Point, Rect, Why,
    grid::Frame,
    input::Blend,
    shape::{self, Components, Touch},
    vision::{
        Floor, border,
        ends::{self, Candidates, Mark},
    },
};

/// The score from which a place is an end, and the share of the weaker end's from which another is its rival.
const SEEN: f32 = 0.32;
const RIVAL: f32 = 0.7;

/// Where two gates offer themselves, a mark needs this score.
const PLAIN_MARK: f32 = 0.75;

/// What the pixels add to the net's chance: a way out for a gate, and a colour of its own for a mark.
const BORNE_OUT: f32 = 0.3;

/// The share of its chance that a gate keeps where the pixels show no way out.
const LONE: f32 = 0.8;

/// Peaks within so many pitches are one place.
const APART: f32 = 1.5;

/// A cell, and its score.
type Peak = (Point, f32);

/// The floor that belongs to the maze proper, and where that can be left.
pub(super) struct Corridors {
    cells: Grid,
    ways_out: Vec<Point>,
    /// The length of outline along which floor meets the outside.
    pub unwalled: u32,
}

impl Corridors {
    pub fn of(floor: &Floor, [body, deep]: [&Grid; 2]) -> Self {
        // What a hand covers may join them, and is no way out.
        let covered = floor.doubtful.iter().filter(|(why, _)| *why == Why::Covered);
        let open = covered.fold(Grid::clone(&floor.open), |open, (_, cells)| open | cells);
        let pieces = Components::of(&open, Touch::Sides);
        let mut depths = vec![0; pieces.parts.len()];
        for (y, columns, label) in pieces.spans() {
            depths[label] += columns.filter(|&x| deep.get(Point::new(x, y))).count();
        }
        let deepest = depths.iter().copied().max().unwrap_or(0);
        let cells = pieces.select(|label, _| 50 * depths[label] > deepest) & &floor.open;
        let (mut outside, reach) =
            (outside(&open, &floor.clear, body, floor.corridor), (floor.corridor / 3.0) as u32);
        let stretches = Components::of(&shape::grow(&(outside.clone() & &floor.open), reach), Touch::Corners);
        let unwalled = stretches.parts.iter().map(|part| part.extent().saturating_sub(2 * reach)).sum();
        border::outline(Rect::of(open.size())).into_iter().for_each(|cell| outside.set(cell, true));
        Self { ways_out: ends::middles(&(outside & &cells), reach), unwalled, cells }
    }
}

/// `drawn` are the openings of a clean drawing, which count in full where they lead into the corridors.
pub(super) fn find(
    looks: &[Look],
    floor: &Floor,
    Corridors { cells: corridors, ways_out, .. }: &Corridors,
    frame: Frame,
    drawn: &[Point],
) -> Candidates {
    let (last, pitch, open) = (&looks[looks.len() - 1], floor.corridor, &*floor.open);
    let peaks = |field: fn(&Look) -> &Field| {
        let chances = |look| Field::of(field(look).size, |at| 1.0 / (1.0 + (-field(look).values[at]).exp()));
        let heat = Field::mean(&Vec::from_iter(looks.iter().map(chances)), last.gate.size);
        let cell = |pixel: Point| Point::new(pixel.x / frame.cell_size, pixel.y / frame.cell_size);
        let warm = heat.above(SEEN / 5.0);
        let peaks = best(
            warm.ones().map(|place| (cell(in_picture(place, last.window, heat.size)), heat.at(place))),
            pitch,
        );
        peaks
            .into_iter()
            .filter(|&(at, _)| open.around(at, (pitch * 0.6) as u32).any(|cell| corridors.get(cell)))
    };
    let heat = Vec::from_iter(peaks(|look| &look.gate));
    let borne_out = ways_out.iter().map(|&way| {
        let (at, chance) =
            heat.iter().copied().find(|(at, _)| at.distance(way) < APART * pitch).unwrap_or((way, 0.0));
        (at, chance + BORNE_OUT)
    });
    let is_way_in = |at: &&Point| open.around(**at, (pitch / 2.0) as u32).any(|cell| corridors.get(cell));
    let mut gates = Vec::from_iter(drawn.iter().filter(is_way_in).map(|&at| (at, 1.0)));
    let is_new = |(at, _): &Peak| gates.iter().all(|gate| gate.0.distance(*at) > APART * pitch);
    let seen =
        best(borne_out.chain(heat.iter().map(|&(at, chance)| (at, chance * LONE))).filter(is_new), pitch);
    gates.extend(seen);
    gates.sort_by(|a, b| b.1.total_cmp(&a.1));
    let colour = |at: Point| {
        colour(
            last,
            in_field(frame.centre(at), last.window, last.floor.size),
            pitch * frame.cell_size as f32 * last.zoom(),
        )
    };
    let marks = best(
        peaks(|look| &look.mark)
            .map(|(at, chance)| (at, chance + if colour(at).1 { BORNE_OUT } else { 0.0 })),
        pitch,
    );
    let second = |peaks: &[Peak]| peaks.get(1).map_or(0.0, |second| second.1);
    let from = |peaks: &[Peak], least: f32| {
        let least = if second(peaks) >= least { RIVAL * second(peaks) } else { least };
        Vec::from_iter(peaks.iter().filter(|peak| peak.1 >= least).map(|peak| peak.0))
    };
    let mark = |at| Mark { at, colour: colour(at).0 };
    let is_named =
        matches!(marks[..], [one, other, ..] if Mark::are_red_and_blue([one.0, other.0].map(mark)));
    let marks_from = if is_named {
        1.5 * SEEN
    } else if second(&gates) >= SEEN {
        PLAIN_MARK
    } else {
        2.0 * SEEN
    };
    let is_lone =
        gates.iter().chain(&marks).filter(|peak| peak.1 > SEEN / 2.0).count() == 1 && drawn.len() < 2;
    let centre = corridors.bounds().map(Rect::centre).filter(|_| is_lone);
    Candidates::choose(
        from(&marks, marks_from).into_iter().map(mark).collect(),
        from(&gates, SEEN),
        centre,
        pitch,
    )
}

/// The best of each cluster, from the best down.
fn best(places: impl Iterator<Item = Peak>, pitch: f32) -> Vec<Peak> {
    let (mut places, mut peaks) = (Vec::from_iter(places), Vec::<Peak>::new());
    places.sort_by(|a, b| b.1.total_cmp(&a.1));
    for place in places {
        if peaks.iter().all(|peak| peak.0.distance(place.0) > APART * pitch) {
            peaks.push(place);
        }
    }
    peaks
}

/// The clear cells outside the maze, and those beside them.
fn outside(open: &Grid, clear: &Grid, body: &Grid, pitch: f32) -> Grid {
    let radius = (pitch / 8.0) as u32 + 1;
    let wide = Components::of(&shape::shrink(&(clear.clone() - open), radius), Touch::Sides);
    let is_outside = |label: usize| wide.cells_of(label).any(|cell| !body.get(cell));
    shape::grow(&wide.select(|label, _| is_outside(label)), radius + 1)
}

/// A mark's colour, with the floor's cast taken out, and whether it differs in hue from floor and walls alike.
fn colour(look: &Look, at: Point, pitch: f32) -> ([u8; 3], bool) {
    const VIVID: f32 = 25.0;
    let (size, flip) = (look.floor.size, if look.negative { u8::MAX } else { 0 });
    let colour =
        |place: Point| [0, 1, 2].map(|channel| f32::from(look.colours[size.index(place)][channel] ^ flip));
    let near =
        |pitches: f32| Rect::spanning(at, at).widened((pitches * pitch) as u32, Rect::of(size)).cells();
    let [floor, wall] = [true, false].map(|is_floor| {
        let mut colours =
            Vec::from_iter(near(APART).filter(|&place| (look.floor.at(place) > 0.0) == is_floor).map(colour));
        [0, 1, 2].map(|channel| {
            colours.sort_unstable_by(|a, b| a[channel].total_cmp(&b[channel]));
            colours.get(colours.len() / 2).map_or(0.0, |colour| colour[channel])
        })
    });
    let blend = Blend {
        paper: floor.map(|level| level as u8),
        ink: wall.map(|level| level as u8),
        shares: [0.0; 3],
        stray: 0.0,
    };
    let mut own = Vec::from_iter(
        near(0.25).map(colour).map(|colour| (blend.split(colour.map(|level| level as u8)).1, colour)),
    );
    own.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (apart, colour) = own[own.len() / 20];
    let white = if look.negative { [255.0; 3] } else { floor };
    (
        [0, 1, 2].map(|channel| (colour[channel] * 200.0 / white[channel].max(1.0)) as u8),
        apart > VIVID * VIVID,
    )
}
