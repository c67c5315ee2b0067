//! The order of precedence among marks and openings.

use super::{
    Sheet,
    marks::{self, Colour, Mark},
    openings::{self, Rooms},
    passages::cheapest_walk,
};
use crate::{
    Grid, Point,
    vision::ends::{self, Found},
};

/// A mark this much weaker than its rival is a stain.
const OUTSHONE: f32 = 0.55;

/// The strength, for each cell of corridor width, from which a mark is surely meant.
const PLAIN_MARK: f32 = 0.2;

const SIDE_BY_SIDE: &str = "the only two openings lie side by side, so one may be a break in the wall";

/// Red and blue dots; another pair of marks; two openings; one opening and a mark or the centre.
pub(super) fn choose(sheet: &Sheet) -> Found {
    let (outlined, scale) = (&sheet.outlined, sheet.outlined.scale);
    let fence = outlined.fences.first();
    let inside = fence.map_or(&sheet.area, |fence| &fence.inside);
    let rooms = Rooms::new(&sheet.passable, inside, &(outlined.ink.clone() - &outlined.glyphs), scale);
    let framed = fence.and_then(|fence| fence.framed.as_ref());
    // A dot between the maze and a ring round it makes that ring the outer wall.
    let is_ringed = framed.is_some_and(|framed| {
        sheet.marks().iter().any(|mark| mark.is_dot && mark.is_within(framed) && !mark.is_within(inside))
    });
    let entrances = fence.filter(|_| !is_ringed).map_or(Vec::new(), |_| rooms.entrances(scale, sheet.door));
    let corridors = rooms.main_corridors();
    let [within, beyond] = places(sheet, &corridors, framed.unwrap_or(inside), &entrances);

    let only = |colour| {
        let of = |places: &[Place]| {
            clear(places.iter().copied().filter(|place| place.colour == colour).collect(), 0)
        };
        let found = Some(of(&within)).filter(|found| !found.is_empty()).unwrap_or_else(|| of(&beyond));
        (found.len() == 1).then(|| found[0].cell)
    };
    if let (Some(red), Some(blue)) = (only(Colour::Red), only(Colour::Blue)) {
        return Found::Named([red, blue]);
    }
    let mut marks =
        if within.len() < 2 && entrances.len() != 2 { clear([within, beyond].concat(), 1) } else { within };
    marks.sort_by_key(|mark| mark.colour);
    let are_doors = entrances.len() == 2 && entrances.iter().all(|&entrance| corridors.get(entrance));
    if (marks.len() < 2 && entrances.is_empty()) || (marks.is_empty() && !are_doors) {
        let found = with_blots(sheet, &corridors, inside, &marks);
        if entrances.is_empty() || found.places().len() == 2 {
            return found;
        }
    }
    let cells = marks.iter().map(|mark| mark.cell);
    let nearest_pair =
        inside.bounds().map_or(0, |bounds| bounds.width.min(bounds.height) / 8).min(scale.corridors(5.0));
    match (&marks[..], &entrances[..]) {
        ([start, finish], _) if start.colour != finish.colour => Found::Named([start.cell, finish.cell]),
        ([_, _], _) | (_, []) => Found::among(cells.collect()),
        (_, [first, second]) if first.manhattan(*second) < nearest_pair => {
            Found::Unsettled(SIDE_BY_SIDE, entrances)
        }
        (_, [_, _]) => Found::among(entrances),
        ([mark], &[entrance]) if mark.cell.manhattan(entrance) > scale.corridors(6.0) => {
            Found::Pair([entrance, mark.cell])
        }
        ([] | [_], &[entrance]) => match centre_from(entrance, sheet, &rooms) {
            Some(centre) => Found::Pair([entrance, centre]),
            None => Found::Unsettled(ends::ONLY_ONE, entrances),
        },
        _ => Found::Unsettled(ends::TOO_MANY, cells.chain(entrances).collect()),
    }
}

/// The coloured marks together with those as dark as the walls, which show only by their shape.
fn with_blots(sheet: &Sheet, corridors: &Grid, inside: &Grid, marks: &[Place]) -> Found {
    let mut blots = marks::blots(&sheet.outlined.ink, corridors, inside, sheet.outlined.scale);
    let beside = sheet.outlined.scale.corridors(2.0);
    blots.retain(|&blot| {
        !sheet.marks().iter().any(|mark| mark.covers(blot) || mark.centre.manhattan(blot) <= beside)
    });
    match (marks, &blots[..]) {
        ([mark], &[blot]) if mark.colour == Colour::Red => Found::Named([mark.cell, blot]),
        _ => Found::among(marks.iter().map(|mark| mark.cell).chain(blots).collect()),
    }
}

/// The centre, if nothing suggests another end than that.
fn centre_from(entrance: Point, sheet: &Sheet, rooms: &Rooms) -> Option<Point> {
    let (outlined, scale) = (&sheet.outlined, sheet.outlined.scale);
    let fence = outlined.fences.first().filter(|fence| fence.is_intricate())?;
    let is_far = |cell: Point, corridors| cell.manhattan(entrance) > scale.corridors(corridors);
    // An arrow or a dot far from the only entrance shows another, which it may have blocked.
    let points_elsewhere =
        |mark: &Mark| mark.strength > PLAIN_MARK * scale.corridor && is_far(mark.centre, 8.0);
    if rooms.ways_out(scale).any(|way| is_far(way, 2.0)) || sheet.marks().iter().any(points_elsewhere) {
        return None;
    }
    openings::centre(entrance, &sheet.passable, &fence.inside, &outlined.ink, scale)
}

/// Where a mark says that an end is.
#[derive(Clone, Copy)]
struct Place {
    cell: Point,
    colour: Colour,
    strength: f32,
}

/// The marks in the maze, and those outside it that stand by an entrance or point into it.
fn places(sheet: &Sheet, corridors: &Grid, inside: &Grid, entrances: &[Point]) -> [Vec<Place>; 2] {
    let scale = sheet.outlined.scale;
    let place = |mark: &Mark, cell| Place { cell, colour: mark.colour, strength: mark.strength };
    let marks = sheet.marks().iter().filter(|mark| sheet.area.get(mark.centre));
    let (within, rest): (Vec<&Mark>, Vec<&Mark>) = marks.partition(|mark| mark.touches(corridors));
    let mut within: Vec<Place> = within.into_iter().map(|mark| place(mark, mark.centre)).collect();
    let (shut_in, rest): (Vec<&Mark>, Vec<&Mark>) = rest.into_iter().partition(|mark| mark.is_within(inside));
    // A mark in a corner that is sealed off counts only where the main corridors lack an end.
    if clear(within.clone(), 1).len() < 2 {
        within.extend(shut_in.into_iter().map(|mark| place(mark, mark.centre)));
    }
    let beyond = rest.into_iter().filter_map(|mark| {
        let by_entrance =
            entrances.iter().any(|entrance| entrance.manhattan(mark.centre) <= scale.corridors(6.0));
        let anywhere = |cell| inside.size().contains(cell).then_some(1);
        let pointed_at =
            || cheapest_walk(mark.centre, scale.corridors(5.0), anywhere, |cell| corridors.get(cell));
        let cell =
            if mark.is_dot { by_entrance.then_some(mark.centre) } else { pointed_at().map(|walk| walk[0]) };
        Some(place(mark, cell?))
    });
    let all = clear(within.iter().copied().chain(beyond).collect(), 1);
    let (within, beyond) =
        all.into_iter().partition(|place| within.iter().any(|other| other.cell == place.cell));
    [within, beyond]
}

/// Drops the marks that are outshone by the one at `rank`, counting from the strongest.
fn clear(mut places: Vec<Place>, rank: usize) -> Vec<Place> {
    places.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let strength = |rank: usize| places.get(rank).map_or(0.0, |place| place.strength);
    let bar = (strength(rank) * OUTSHONE).max(strength(0) / 4.0);
    places.retain(|place| place.strength >= bar);
    places
}
